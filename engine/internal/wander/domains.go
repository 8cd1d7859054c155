package wander

import (
	"math"
	"slices"

	"awstest/internal/machine"
)

// This file turns the results of the value analysis into what the World says of each variable.

// assignValues gives each variable its Values, and makes a Flag of one that is only ever set to constants.
func (g *game) assignValues() {
	computed := map[machine.Var]bool{curLoc: true, prevLoc: true, numCarry: true, numMoves: true, numPlaces: true}
	var places []int
	g.eachAction(func(a *action, _ *location) {
		for _, r := range a.results {
			for _, v := range r.targets {
				if r.subject == 'v' && (r.operator == '*' || r.operator == '=' && hasLarge(g.valuesOf(r.b))) {
					g.large[v] = true
				}
				computed[v] = computed[v] || r.operator != '=' || r.b.indirect
			}
			if r.is("o+") && !r.b.indirect {
				places = append(places, max(r.b.n, carried))
			} else if r.is("o+") && isVariable(r.b.n) && g.values[r.b.n].Size() <= maxValues {
				places = slices.AppendSeq(places, g.values[r.b.n].Intersect(machine.Range(1, machine.Max)).All())
			}
		}
	})
	for _, l := range g.locations {
		g.values[l.state], g.values[l.been] = g.values[l.state].Intersect(anyByte), anyByte
		places = append(places, l.number)
		if l.hasIndirectExit {
			g.values[compiledState] = g.values[compiledState].Union(g.values[l.state])
		}
	}
	everywhere := machine.SetOf(append(places, carried, nowhere)...)
	lying := everywhere.Intersect(machine.Range(1, machine.Max))
	for _, o := range g.objects {
		g.values[o.place], g.variable(o.place).Lying = everywhere, lying
		if start := g.variable(o.place).Initial; !everywhere.Has(start) {
			g.values[o.place] = everywhere.Union(machine.SetOf(start))
		}
	}
	g.values[held] = machine.Range(0, len(g.objects))
	if !g.carryDrifts {
		g.values[numCarry] = g.values[held]
	}
	g.values[lastViewed] = g.values[locView].Union(machine.SetOf(0))
	g.values[fetchedView] = g.fetchable()
	g.values[standsFor] = machine.Range(asOffered, otherWords)
	g.values[command] = machine.Range(1, len(g.offers)-1)
	for v, set := range g.values {
		variable := &g.world.Variables[v]
		if variable.Kind != machine.Scratch && set.Size() < machine.Max {
			variable.Values = set
		}
		if v < variableCount && hasLarge(machine.SetOf(variable.Initial)) {
			g.large[v] = true
		}
		if v < variableCount && variable.Kind == machine.Number && !computed[machine.Var(v)] {
			variable.Kind = machine.Flag
		}
	}
}

// fetchable returns the views whose descriptions LOC_VIEW can fetch, and 0.
func (g *game) fetchable() machine.Set {
	ids := []int{0}
	for _, l := range g.viewable {
		for _, v := range l.views {
			ids = append(ids, int(v.id))
		}
	}
	return machine.SetOf(ids...)
}

// hasLarge reports whether a finite set has a value that is more than half way to wrapping round.
func hasLarge(values machine.Set) bool {
	return values.Size() < machine.Max && !machine.Range(math.MinInt32/2, math.MaxInt32/2).Covers(values)
}
