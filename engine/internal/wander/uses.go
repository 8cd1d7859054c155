package wander

import (
	"slices"

	"awstest/internal/machine"
)

// settleUses finds what depends on each variable. A test makes its variables
// matter even if the action only prints, because the message may be the goal.
func (g *game) settleUses() {
	feeders := map[machine.Var][]machine.Var{}
	needed := []machine.Var{maxCarry}
	need := func(o operand) {
		if o.indirect && isVariable(o.n) {
			needed = append(needed, machine.Var(o.n))
		}
	}
	g.eachAction(func(a *action, _ *location) {
		need(a.destination)
		for _, test := range a.tests {
			needed = append(needed, test.targets...)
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
					feeders[v] = append(feeders[v], machine.Var(r.b.n))
				}
				g.carryDrifts = g.carryDrifts || v == numCarry
			}
		}
		g.carryDrifts = g.carryDrifts || a.world != ""
	})
	g.carryDrifts = g.carryDrifts || g.variable(numCarry).Initial != g.variable(held).Initial
	described := []machine.Var{brevity, locView, objView}
	for _, l := range g.locations {
		feeders[l.been] = append(feeders[l.been], brevity)
		feeders[numPlaces] = append(feeders[numPlaces], l.been)
		described = append(described, l.been)
	}
	if g.findViewable() {
		needed = append(needed, locView, lastViewed)
	}
	g.spread(machine.ForDescriptions, described, feeders)
	g.spread(machine.ForRules, needed, feeders)
	g.variable(numCarry).Total = !g.carryDrifts
	// Rules read the player's location from the Point.
	g.variable(curLoc).Use = machine.Unread
}

func (g *game) alwaysMatters(v machine.Var) bool {
	return v == curLoc || g.variable(v).Use == machine.ForRules
}

// spread gives a use to some variables, and to all that their values are computed from.
func (g *game) spread(use machine.Use, pending []machine.Var, feeders map[machine.Var][]machine.Var) {
	seen := map[machine.Var]bool{}
	for len(pending) > 0 {
		v := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !seen[v] {
			seen[v] = true
			g.variable(v).Use = min(g.variable(v).Use, use)
			pending = append(pending, feeders[v]...)
		}
	}
}

// findViewable lists the locations that LOC_VIEW can name, and reports whether fetching their
// descriptions can do more than print: it can fail, and it compiles destinations afresh.
func (g *game) findViewable() (matters bool) {
	viewed := g.values[locView].Minus(machine.SetOf(0))
	compiles, sound := false, 0
	for _, l := range g.locations {
		compiles = compiles || l.compiles
		if viewed.Has(l.number) {
			if g.viewable = append(g.viewable, l); l.base != nil {
				sound++
			}
		}
	}
	return len(viewed) > 0 && (compiles || sound < viewed.Size())
}
