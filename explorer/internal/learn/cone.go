package learn

import (
	"context"
	"encoding/binary"
	"slices"

	"awstest/internal/machine"
)

// coneFinder works out the cone of influence: the levels that can decide which prompt or ending a turn comes to,
// or what it does to another level of the cone. Two states that agree on the cone can both be won, or neither can.
// Outside it are the objects that can only be carried about, and the markers and counters that only choose text.
type coneFinder struct {
	*Model
	inside []bool // by level
	// leadsTo holds, for each point, the furthest one to which the turn is sure to go on without changing the cone.
	// It makes no difference by which way the turn gets there.
	leadsTo []int32
	// box holds values for each level. Between calls of covers they are all of the level's.
	box []machine.Set

	workLeft    int
	interrupted func() error
}

// maxConeWork is how many changes may be looked at in finding a cone, which takes about a second.
const maxConeWork = 200_000_000

// cone reports, for each level, whether it is in the cone of influence. If finding out is too much work, all are.
func (m *Model) cone(ctx context.Context) []bool {
	f := &coneFinder{Model: m, inside: make([]bool, len(m.Levels)), workLeft: maxConeWork, interrupted: ctx.Err}
	for _, level := range m.Levels {
		f.box = append(f.box, level.Values)
	}
	for grew := true; grew; {
		grew, f.leadsTo = false, slices.Repeat([]int32{-1}, len(m.Points))
		for i, point := range m.Points {
			if f.givesUp() {
				return slices.Repeat([]bool{true}, len(m.Levels))
			}
			if f.follow(int32(i)) != int32(i) {
				continue
			}
			for _, edges := range f.groupByEffect(point.Edges) {
				grew = f.addSupport(edges) || grew
			}
		}
	}
	return f.inside
}

func (f *coneFinder) givesUp() bool { return f.workLeft < 0 || f.interrupted() != nil }

func (f *coneFinder) changesCone(c Change) bool { return c.Writes() && f.inside[c.Level] }

// follow returns a point's leadsTo, which it works out if need be.
func (f *coneFinder) follow(from int32) int32 {
	if f.leadsTo[from] >= 0 {
		return f.leadsTo[from]
	}
	f.leadsTo[from] = from
	point := f.Points[from]
	if point.Kind != MidTurn || point.Detour || len(point.Edges) == 0 {
		return from
	}
	next := f.follow(point.Edges[0].To)
	differs := func(edge *Move) bool {
		return slices.ContainsFunc(edge.Changes, f.changesCone) || f.follow(edge.To) != next
	}
	if f.Points[next].At.Room == point.At.Room && !slices.ContainsFunc(point.Edges, differs) && f.covers(point.Edges) {
		f.leadsTo[from] = next
	}
	return f.leadsTo[from]
}

// groupByEffect groups the edges that lead to the same point and do the same to the cone.
func (f *coneFinder) groupByEffect(edges []*Move) (groups [][]*Move) {
	index := map[string]int{}
	var key []byte
	for _, edge := range edges {
		key = binary.AppendVarint(key[:0], int64(f.follow(edge.To)))
		for _, c := range edge.Changes {
			if f.changesCone(c) {
				key = appendChange(key, Change{Level: c.Level, Op: c.Op, X: c.X})
			}
		}
		if _, seen := index[string(key)]; !seen {
			index[string(key)], groups = len(groups), append(groups, nil)
		}
		groups[index[string(key)]] = append(groups[index[string(key)]], edge)
		f.workLeft -= len(edge.Changes)
	}
	return groups
}

// addSupport adds to the cone the levels that decide whether any of some edges is enabled. It reports whether it grew.
// A level does not decide that if the edges cover each one's guards without that level's.
func (f *coneFinder) addSupport(edges []*Move) (grew bool) {
	for _, edge := range edges {
		for _, tested := range edge.Changes {
			if tested.Guard == nil || f.inside[tested.Level] {
				continue
			}
			for _, c := range edge.Changes {
				if c.Guard != nil && c.Level != tested.Level {
					f.box[c.Level] = c.Guard
				}
			}
			if !f.covers(edges) {
				f.inside[tested.Level], grew = true, true
			}
			for _, c := range edge.Changes {
				f.box[c.Level] = f.Levels[c.Level].Values
			}
		}
	}
	return grew
}

// covers reports whether each state of the box enables one of some edges. It splits the box along their guards.
// Once it has given up, it says that they do not.
func (f *coneFinder) covers(edges []*Move) bool {
	excludesAll := func(c Change) bool { return c.Guard != nil && !c.Guard.Overlaps(f.box[c.Level]) }
	excludesSome := func(c Change) bool { return c.Guard != nil && !c.Guard.Covers(f.box[c.Level]) }
	if f.givesUp() {
		return false
	}
	var possible []*Move
	for _, edge := range edges {
		f.workLeft -= 1 + len(edge.Changes)
		if !slices.ContainsFunc(edge.Changes, excludesSome) {
			return true
		}
		if !slices.ContainsFunc(edge.Changes, excludesAll) {
			possible = append(possible, edge)
		}
	}
	if len(possible) == 0 {
		return false
	}
	split := possible[0].Changes[slices.IndexFunc(possible[0].Changes, excludesSome)]
	whole := f.box[split.Level]
	defer func() { f.box[split.Level] = whole }()
	for _, part := range []machine.Set{whole.Minus(split.Guard), whole.Intersect(split.Guard)} {
		f.box[split.Level] = part
		if !f.covers(possible) {
			return false
		}
	}
	return true
}
