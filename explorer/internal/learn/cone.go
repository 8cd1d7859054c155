package learn

import (
	"encoding/binary"
	"slices"

	"awstest/internal/machine"
)

// The cone of influence is the levels that can decide which prompt or ending a turn comes to, or what it does to
// another level of the cone. Two states that agree on the cone can both be won, or neither can. Outside it are
// the objects that can only be carried about, and the markers and counters that only choose text.

// cone reports, for each level, whether it is in the cone of influence.
func (m *Model) cone() []bool {
	cone := make([]bool, len(m.Levels))
	for grew := true; grew; {
		grew = false
		leadsTo := m.skipSilentSteps(cone)
		for i, point := range m.Points {
			if leadsTo[i] != int32(i) {
				continue
			}
			for _, edges := range groupByEffect(point.Edges, leadsTo, cone) {
				grew = m.addSupport(edges, cone) || grew
			}
		}
	}
	return cone
}

// skipSilentSteps returns, for each point, the furthest one to which the turn is sure to go on
// without changing the cone. It makes no difference by which way the turn gets there.
func (m *Model) skipSilentSteps(cone []bool) []int32 {
	leadsTo := slices.Repeat([]int32{-1}, len(m.Points))
	changesCone := func(c Change) bool { return c.Writes() && cone[c.Level] }
	var follow func(from int32) int32
	follow = func(from int32) int32 {
		if leadsTo[from] >= 0 {
			return leadsTo[from]
		}
		leadsTo[from] = from
		point := m.Points[from]
		if point.Kind != MidTurn || point.Detour || len(point.Edges) == 0 {
			return from
		}
		next := follow(point.Edges[0].To)
		differs := func(edge *Move) bool {
			return slices.ContainsFunc(edge.Changes, changesCone) || follow(edge.To) != next
		}
		sameRoom := m.Points[next].At.Room == point.At.Room
		if sameRoom && !slices.ContainsFunc(point.Edges, differs) && covers(point.Edges, m.allValues()) {
			leadsTo[from] = next
		}
		return leadsTo[from]
	}
	for i := range m.Points {
		follow(int32(i))
	}
	return leadsTo
}

// groupByEffect groups the edges that lead to the same point and do the same to the cone.
func groupByEffect(edges []*Move, leadsTo []int32, cone []bool) (groups [][]*Move) {
	index := map[string]int{}
	var key []byte
	for _, edge := range edges {
		key = binary.AppendVarint(key[:0], int64(leadsTo[edge.To]))
		for _, c := range edge.Changes {
			if c.Writes() && cone[c.Level] {
				key = appendChange(key, Change{Level: c.Level, Op: c.Op, X: c.X})
			}
		}
		if _, seen := index[string(key)]; !seen {
			index[string(key)], groups = len(groups), append(groups, nil)
		}
		groups[index[string(key)]] = append(groups[index[string(key)]], edge)
	}
	return groups
}

// addSupport adds to the cone the levels that decide whether any of some edges is enabled. It reports whether it grew.
func (m *Model) addSupport(edges []*Move, cone []bool) (grew bool) {
	for _, edge := range edges {
		for _, tested := range edge.Changes {
			if tested.Guard == nil || cone[tested.Level] {
				continue
			}
			box := m.allValues()
			for _, c := range edge.Changes {
				if c.Guard != nil && c.Level != tested.Level {
					box[c.Level] = c.Guard
				}
			}
			if !covers(edges, box) {
				cone[tested.Level], grew = true, true
			}
		}
	}
	return grew
}

func (m *Model) allValues() []machine.Set {
	box := make([]machine.Set, len(m.Levels))
	for i, level := range m.Levels {
		box[i] = level.Values
	}
	return box
}

// covers reports whether it can show that each state of a box, which gives values for each level, enables one of
// some edges. It splits the box along their guards, and gives up after so many splits.
func covers(edges []*Move, box []machine.Set) bool {
	splitsLeft := 10_000
	var within func(edges []*Move) bool
	within = func(edges []*Move) bool {
		excludesAll := func(c Change) bool { return c.Guard != nil && !c.Guard.Overlaps(box[c.Level]) }
		excludesSome := func(c Change) bool { return c.Guard != nil && !c.Guard.Covers(box[c.Level]) }
		var possible []*Move
		for _, edge := range edges {
			if !slices.ContainsFunc(edge.Changes, excludesSome) {
				return true
			}
			if !slices.ContainsFunc(edge.Changes, excludesAll) {
				possible = append(possible, edge)
			}
		}
		if splitsLeft--; len(possible) == 0 || splitsLeft < 0 {
			return false
		}
		split := possible[0].Changes[slices.IndexFunc(possible[0].Changes, excludesSome)]
		whole := box[split.Level]
		defer func() { box[split.Level] = whole }()
		for _, part := range []machine.Set{whole.Minus(split.Guard), whole.Intersect(split.Guard)} {
			box[split.Level] = part
			if !within(possible) {
				return false
			}
		}
		return true
	}
	return within(edges)
}
