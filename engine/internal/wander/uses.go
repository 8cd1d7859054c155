package wander

import (
	"slices"

	"awstest/internal/machine"
)

// assignUses finds what depends on each variable. A test makes its variables
// matter even if the action only prints, because the message may be the goal.
func (g *game) assignUses() {
	sources := map[machine.Var][]machine.Var{}
	needed := append([]machine.Var{maxCarry}, g.watched...)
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
					sources[v] = append(sources[v], machine.Var(r.b.n))
				}
				g.carryDrifts = g.carryDrifts || v == numCarry
			}
		}
		g.carryDrifts = g.carryDrifts || a.world != ""
	})
	g.carryDrifts = g.carryDrifts || g.variable(numCarry).Initial != g.variable(held).Initial
	described := []machine.Var{brevity, locView, objView}
	for _, l := range g.locations {
		sources[l.been] = append(sources[l.been], brevity)
		sources[numPlaces] = append(sources[numPlaces], l.been)
		described = append(described, l.been)
	}
	if g.findViewable() {
		needed = append(needed, locView, lastViewed)
	}
	g.propagateUse(machine.ForDescriptions, described, sources)
	g.propagateUse(machine.ForRules, needed, sources)
	g.variable(numCarry).Total = !g.carryDrifts
	// Rules read the player's location from the Point.
	if !slices.Contains(g.watched, curLoc) {
		g.variable(curLoc).Use = machine.Unread
	}
}

func (g *game) alwaysMatters(v machine.Var) bool {
	return v == curLoc || g.variable(v).Use == machine.ForRules
}

// propagateUse gives a use to some variables, and to all that their values are computed from.
func (g *game) propagateUse(use machine.Use, pending []machine.Var, sources map[machine.Var][]machine.Var) {
	seen := map[machine.Var]bool{}
	for len(pending) > 0 {
		v := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if !seen[v] {
			seen[v] = true
			g.variable(v).Use = min(g.variable(v).Use, use)
			pending = append(pending, sources[v]...)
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
			g.viewable = append(g.viewable, l)
			if l.base != nil {
				sound++
			}
		}
	}
	return len(viewed) > 0 && (compiles || sound < viewed.Size())
}
