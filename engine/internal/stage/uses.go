package stage

import (
	"slices"

	"awstest/engine/internal/infer"
	"awstest/internal/machine"
)

// reading is a stat of the player, or of things in general.
type reading struct {
	stat     *stat
	ofPlayer bool
}

// usage finds what depends on each stat, so that the explorer can leave out those that are only shown.
type usage struct {
	*infer.Uses[reading]
	// described is the use of what a description tests.
	described machine.Use
}

func (g *game) markUses() {
	u := &usage{Uses: infer.NewUses[reading](), described: machine.ForDescriptions}
	if g.thingsMayFail || g.view.root.mayFail ||
		slices.ContainsFunc(g.actions, func(a *action) bool { return a.narration.root.mayFail }) {
		u.described = machine.ForRules
	}
	for _, a := range g.actions {
		u.test(a.condition, false, machine.ForRules)
		u.change(a.onPlayer, true)
		u.change(a.onPlace, false)
		u.passage(a.narration.root, false, machine.ForRules)
	}
	for _, c := range g.classes {
		u.passage(c.description, false, u.described)
	}
	u.passage(g.player.description, true, u.described)
	u.passage(g.view.root, false, u.described)

	// A stat that the player is only asked about can still be set by a scenario.
	for _, s := range g.stats {
		if u.IsRead(reading{s, true}) && g.player.variables[s] == nil {
			g.world.Variables[g.statVariable(g.player, s).v].Values = machine.SetOf(0)
		}
	}
	for _, holder := range g.holders() {
		for s, variable := range holder.variables {
			g.world.Variables[variable.v].Use = u.Of(reading{s, holder == g.player})
		}
	}
}

func readings(x *expression, player bool) (list []reading) {
	x.walk(func(x *expression) {
		if x.stat != nil {
			list = append(list, reading{x.stat, x.kind == playerStat || x.kind == ownStat && player})
		}
	})
	return list
}

func (u *usage) test(t *test, player bool, use machine.Use) {
	switch t.kind {
	case compares:
		u.Read(use, append(readings(t.value, player), reading{t.stat, player})...)
	case contains, ofPlayer, ofLocation:
		u.test(t.left, t.kind == ofPlayer, use)
	case either, both:
		u.test(t.left, player, use)
		u.test(t.right, player, use)
	}
}

func (u *usage) change(whole *change, player bool) {
	whole.walk(func(c *change) {
		switch c.kind {
		case setting:
			u.Compute(reading{c.stat, player}, readings(c.value, player)...)
			u.divisors(c.value, player)
		case taking, branching:
			u.test(c.test, player && c.kind == branching, machine.ForRules)
		}
	})
}

// divisors decide whether the game breaks, even if nothing reads the quotient.
func (u *usage) divisors(x *expression, player bool) {
	for i, operand := range x.operands {
		if i == 0 || !divides(x.operators[i-1]) {
			u.divisors(operand, player)
			continue
		}
		u.Read(machine.ForRules, readings(operand, player)...)
	}
}

func (u *usage) passage(p *passage, player bool, use machine.Use) {
	switch p.kind {
	case itsValue:
		u.Read(machine.Unread, reading{p.stat, player})
	case conditional:
		u.test(p.test, player, use)
	case listing:
		player, use = false, u.described
	case aboutPlayer, aboutLocation:
		player = p.kind == aboutPlayer
	}
	for _, part := range p.parts {
		u.passage(part, player, use)
	}
}
