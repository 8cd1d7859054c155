package wander

import (
	"slices"

	"awstest/engine/internal/infer"
	"awstest/internal/machine"
)

// assignUses finds what depends on each variable. A test makes its variables
// matter even if the action only prints, because the message may be the goal.
func (g *game) assignUses() {
	uses := infer.NewUses[machine.Var]()
	uses.Read(machine.ForRules, maxCarry)
	uses.Read(machine.ForRules, g.watched...)
	need := func(o operand) {
		if o.indirect && isVariable(o.n) {
			uses.Read(machine.ForRules, machine.Var(o.n))
		}
	}
	g.eachAction(func(a *action, _ *location) {
		need(a.destination)
		for _, test := range a.tests {
			uses.Read(machine.ForRules, test.targets...)
			need(test.a)
			need(test.b)
		}
		for _, r := range a.results {
			need(r.a)
			if r.aboutObject() || r.operator == '/' || slices.ContainsFunc(r.targets, g.alwaysMatters) {
				need(r.b)
			}
			for _, v := range r.targets {
				if r.b.indirect && isVariable(r.b.n) {
					uses.Compute(v, machine.Var(r.b.n))
				}
				g.carryDrifts = g.carryDrifts || v == numCarry
			}
		}
		g.carryDrifts = g.carryDrifts || a.world != ""
	})
	g.carryDrifts = g.carryDrifts || g.variable(numCarry).Initial != g.variable(held).Initial
	uses.Read(machine.ForDescriptions, brevity, locView, objView)
	for _, l := range g.locations {
		uses.Compute(l.been, brevity)
		uses.Compute(numPlaces, l.been)
		uses.Read(machine.ForDescriptions, l.been)
	}
	if g.findViewable() {
		uses.Read(machine.ForRules, locView, lastViewed)
	}
	for v := range machine.Var(len(g.world.Variables)) {
		g.variable(v).Use = min(g.variable(v).Use, uses.Of(v))
	}
	g.variable(numCarry).Total = !g.carryDrifts
	// Rules read the player's location from the Point.
	if !slices.Contains(g.watched, curLoc) {
		g.variable(curLoc).Use = machine.Unread
	}
}

func (g *game) alwaysMatters(v machine.Var) bool {
	return v == curLoc || g.variable(v).Use == machine.ForRules
}

// findViewable lists the locations that LOC_VIEW can name, and reports whether fetching their
// descriptions can do more than print: it can fail, and it compiles destinations afresh.
func (g *game) findViewable() (matters bool) {
	viewed := g.values[locView].Minus(machine.SetOf(0))
	compiles, sound := false, 0
	for _, l := range g.locations {
		compiles = compiles || l.hasIndirectExit
		if viewed.Has(l.number) {
			g.viewable = append(g.viewable, l)
			if l.base != nil {
				sound++
			}
		}
	}
	return len(viewed) > 0 && (compiles || sound < viewed.Size())
}
