package stage

import (
	"slices"

	"awstest/engine/internal/infer"
	"awstest/internal/machine"
)

// statRef is a stat of the player, or of things in general.
type statRef struct {
	stat     *stat
	ofPlayer bool
}

// useAnalysis finds what depends on each stat, so that the explorer can leave out those that are only shown.
type useAnalysis struct {
	*infer.Uses[statRef]
	// described is the use of what a description tests.
	described machine.Use
}

func (g *game) markUses() {
	u := &useAnalysis{Uses: infer.NewUses[statRef](), described: machine.ForDescriptions}
	if g.thingsMayFail || g.view.root.mayFail ||
		slices.ContainsFunc(g.actions, func(a *action) bool { return a.narration.root.mayFail }) {
		u.described = machine.ForRules
	}
	for _, a := range g.actions {
		u.test(a.condition, false, machine.ForRules)
		u.change(a.onPlayer, true)
		u.change(a.onPlace, false)
		u.description(a.narration.root, false, machine.ForRules)
	}
	for _, c := range g.classes {
		u.description(c.describedBy, false, u.described)
	}
	u.description(g.player.describedBy, true, u.described)
	u.description(g.view.root, false, u.described)

	// A stat that the player is only asked about can still be set by a scenario.
	for _, s := range g.stats {
		if u.IsRead(statRef{s, true}) && g.player.variables[s] == nil {
			g.world.Variables[g.statVariable(g.player, s).v].Values = machine.SetOf(0)
		}
	}
	for _, holder := range g.holders() {
		for s, variable := range holder.variables {
			g.world.Variables[variable.v].Use = u.Of(statRef{s, holder == g.player})
		}
	}
}

func statsRead(x *expression, player bool) (list []statRef) {
	x.walk(func(x *expression) {
		if x.stat != nil {
			list = append(list, statRef{x.stat, x.kind == playerStat || x.kind == ownStat && player})
		}
	})
	return list
}

func (u *useAnalysis) test(t *test, player bool, use machine.Use) {
	switch t.kind {
	case compares:
		u.Read(use, append(statsRead(t.value, player), statRef{t.stat, player})...)
	case contains, ofPlayer, ofLocation:
		u.test(t.left, t.kind == ofPlayer, use)
	case either, both:
		u.test(t.left, player, use)
		u.test(t.right, player, use)
	}
}

func (u *useAnalysis) change(whole *change, player bool) {
	whole.walk(func(c *change) {
		switch c.kind {
		case setting:
			u.Compute(statRef{c.stat, player}, statsRead(c.value, player)...)
			u.divisors(c.value, player)
		case taking, branching:
			u.test(c.test, player && c.kind == branching, machine.ForRules)
		}
	})
}

// divisors decide whether the game breaks, even if nothing reads the quotient.
func (u *useAnalysis) divisors(x *expression, player bool) {
	for i, operand := range x.operands {
		if i == 0 || !divides(x.operators[i-1]) {
			u.divisors(operand, player)
			continue
		}
		u.Read(machine.ForRules, statsRead(operand, player)...)
	}
}

func (u *useAnalysis) description(p *description, player bool, use machine.Use) {
	switch p.kind {
	case itsValue:
		u.Read(machine.Unread, statRef{p.stat, player})
	case conditional:
		u.test(p.test, player, use)
	case listing:
		player, use = false, u.described
	case aboutPlayer, aboutLocation:
		player = p.kind == aboutPlayer
	}
	for _, part := range p.parts {
		u.description(part, player, use)
	}
}
