package learn

import (
	"slices"

	"awstest/internal/machine"
)

// MayReach repeats the value analysis from a position, without shortcuts, and reports whether it
// comes to a point that passes a test. If it does not, no play does. It takes milliseconds, and is
// enough to show that the game is lost once something that the win needs is gone for good.
func (m *Model) MayReach(from Position, wanted func(*Key) bool) bool {
	a := &reachAnalysis{Model: m, wanted: wanted, reached: make([]bool, len(m.Points))}
	a.blocked, a.grown = make([][]*Move, len(m.Levels)), make([]bool, len(m.Levels))
	for _, x := range from.Values {
		a.values = append(a.values, machine.Range(x, x))
	}
	a.reach(from.Point)
	for len(a.due) > 0 && !a.found {
		edges := a.due[len(a.due)-1]
		a.due = a.due[:len(a.due)-1]
		for _, edge := range edges {
			a.try(edge)
		}
		// A level often gains many values in a row, so its edges wait until there is nothing else to do.
		if len(a.due) == 0 {
			a.unblock()
		}
	}
	return a.found
}

type reachAnalysis struct {
	*Model
	wanted  func(*Key) bool
	found   bool
	reached []bool // by point
	due     [][]*Move

	// By level: the values so far, the edges that need another, and whether there is one since they were tried.
	values  []machine.Set
	blocked [][]*Move
	grown   []bool
}

func (a *reachAnalysis) reach(point int32) {
	a.reached[point], a.due = true, append(a.due, a.Points[point].Edges)
}

func (a *reachAnalysis) unblock() {
	for level, grown := range a.grown {
		if grown {
			a.due, a.blocked[level], a.grown[level] = append(a.due, a.blocked[level]), nil, false
		}
	}
}

// written returns the values that a change may leave.
func (a *reachAnalysis) written(c *Change) machine.Set {
	if c.Op == Assign {
		return machine.Range(c.X, c.X)
	}
	return a.Levels[c.Level].Values
}

func (a *reachAnalysis) addsValue(c Change) bool {
	if c.Op == Assign {
		return !a.values[c.Level].Has(c.X)
	}
	return c.X != 0 && !a.values[c.Level].Covers(a.written(&c))
}

func (a *reachAnalysis) try(edge *Move) {
	if a.reached[edge.To] && !slices.ContainsFunc(edge.Changes, a.addsValue) {
		return
	}
	for _, c := range edge.Changes {
		if c.Guard != nil && !c.Guard.Overlaps(a.values[c.Level]) {
			a.blocked[c.Level] = append(a.blocked[c.Level], edge)
			return
		}
	}
	to := a.Points[edge.To]
	a.found = a.found || !to.Detour && a.wanted(&to.Key)
	if to.Detour || to.Final() {
		return // What a restart puts back is of no use to the player who did not restart.
	}
	for _, c := range edge.Changes {
		if a.addsValue(c) {
			a.values[c.Level], a.grown[c.Level] = a.values[c.Level].Union(a.written(&c)), true
		}
	}
	if !a.reached[edge.To] {
		a.reach(edge.To)
	}
}
