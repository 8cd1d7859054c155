package learn

import (
	"encoding/binary"
	"slices"

	"awstest/internal/machine"
)

// simplify returns edges that lead wherever some moves do. Most moves differ only in what they print, so few are left.
func (m *Model) simplify(moves []*Move) []*Move {
	var groups [][]*Move
	byEffect, seen := map[string]int{}, map[string]bool{}
	var key []byte
	var last *Move
	for _, move := range withoutSubsumed(moves) {
		if last != nil && move.To == last.To && move.Mover == last.Mover &&
			slices.EqualFunc(move.Changes, last.Changes, Change.equal) {
			continue
		}
		last = move
		for _, changes := range m.Cases(move) {
			key = binary.AppendVarint(binary.AppendVarint(key[:0], int64(move.To)), int64(move.Mover))
			for _, c := range changes {
				if c.Writes() {
					key = appendChange(binary.AppendVarint(key, int64(c.Rule)), Change{Level: c.Level, Op: c.Op, X: c.X})
				}
			}
			effect := len(key)
			key = append(key, 0xff)
			for _, c := range changes {
				key = appendChange(key, c)
			}
			if seen[string(key)] {
				continue
			}
			seen[string(key)] = true
			group, ok := byEffect[string(key[:effect])]
			if !ok {
				group, groups = len(groups), append(groups, nil)
				byEffect[string(key[:effect])] = group
			}
			groups[group] = m.absorb(groups[group], &Move{To: move.To, Mover: move.Mover, Changes: changes})
		}
	}
	return slices.Concat(groups...)
}

// withoutSubsumed leaves out the moves that change nothing, where another goes the same way in every state.
func withoutSubsumed(moves []*Move) []*Move {
	var unconditional []*Move
	isSubsumed := func(move *Move) bool {
		return !move.Writes() && slices.ContainsFunc(unconditional, func(other *Move) bool {
			return other != move && other.To == move.To && other.Mover == move.Mover
		})
	}
	for _, move := range moves {
		if len(move.Changes) == 0 && !isSubsumed(move) {
			unconditional = append(unconditional, move)
		}
	}
	return slices.DeleteFunc(slices.Clone(moves), isSubsumed)
}

// Cases splits a move into cases, so that none takes a level past its floor or ceiling.
func (m *Model) Cases(move *Move) [][]Change {
	if !slices.ContainsFunc(move.Changes, m.needsNarrowing) {
		return [][]Change{move.Changes}
	}
	cases := [][]Change{make([]Change, 0, len(move.Changes))}
	var longer [][]Change
	for _, c := range move.Changes {
		level := &m.Levels[c.Level]
		if c.Guard == nil {
			c.Guard = level.Values
		}
		if !level.Values.Covers(c.Guard) {
			c.Guard = c.Guard.Intersect(level.Values)
		}
		parts := []Change{c}
		if c.Op == Assign {
			parts[0].X = level.clamp(c.X)
		} else if c.X != 0 {
			parts[0].Guard = c.Guard.Intersect(machine.Range(level.Floor, level.Ceiling).Shift(-c.X))
			edge := level.Floor
			if c.X > 0 {
				edge = level.Ceiling
			}
			parts = append(parts, Change{c.Level, c.Rule, c.Guard.Minus(parts[0].Guard), Assign, edge})
		}
		longer = longer[:0]
		for _, part := range parts {
			if len(part.Guard) == 0 {
				continue
			}
			if part.Guard.Covers(level.Values) {
				part.Guard = nil
			}
			for _, changes := range cases {
				if len(parts) > 1 {
					changes = slices.Clip(changes)
				}
				if part.Guard != nil || part.Writes() {
					changes = append(changes, part)
				}
				longer = append(longer, changes)
			}
		}
		cases, longer = longer, cases
	}
	return cases
}

// needsNarrowing reports whether a change may pass a floor or a ceiling, or its guard has values that its level lacks.
func (m *Model) needsNarrowing(c Change) bool {
	level := &m.Levels[c.Level]
	isCapped := level.Floor != machine.Min || level.Ceiling != machine.Max
	return isCapped || !level.Values.Covers(c.Guard)
}

// absorb adds an edge to others with the same effect, joining it with any that it can.
func (m *Model) absorb(edges []*Move, edge *Move) []*Move {
	const mostCompared = 200
	for i := len(edges) - 1; i >= max(len(edges)-mostCompared, 0); i-- {
		if joined := m.join(edges[i], edge); joined != nil {
			edges, edge = slices.Delete(edges, i, i+1), joined
			i = len(edges)
		}
	}
	return append(edges, edge)
}

// join returns one edge that does what two with the same effect do, or nil:
// if one includes the other, or their guards differ on only one level.
func (m *Model) join(a, b *Move) *Move {
	aCovers, bCovers, differences, differing := true, true, 0, int32(0)
	for x, y := a.Changes, b.Changes; len(x)+len(y) > 0; {
		var level int32
		var guardA, guardB machine.Set
		switch {
		case len(y) == 0 || len(x) > 0 && x[0].Level < y[0].Level:
			level, guardA, x = x[0].Level, x[0].Guard, x[1:]
		case len(x) == 0 || y[0].Level < x[0].Level:
			level, guardB, y = y[0].Level, y[0].Guard, y[1:]
		default:
			level, guardA, guardB, x, y = x[0].Level, x[0].Guard, y[0].Guard, x[1:], y[1:]
		}
		if slices.Equal(guardA, guardB) {
			continue
		}
		aCovers = aCovers && (guardA == nil || guardB != nil && guardA.Covers(guardB))
		bCovers = bCovers && (guardB == nil || guardA != nil && guardB.Covers(guardA))
		differences, differing = differences+1, level
		if differences > 1 && !aCovers && !bCovers {
			return nil
		}
	}
	switch {
	case aCovers:
		return a
	case bCovers:
		return b
	}
	at := func(c Change) bool { return c.Level == differing }
	changes, i := slices.Clone(a.Changes), slices.IndexFunc(a.Changes, at)
	changes[i].Guard = changes[i].Guard.Union(b.Changes[slices.IndexFunc(b.Changes, at)].Guard)
	if changes[i].Guard.Covers(m.Levels[differing].Values) {
		changes[i].Guard = nil
		if !changes[i].Writes() {
			changes = slices.Delete(changes, i, i+1)
		}
	}
	return &Move{To: a.To, Mover: a.Mover, Changes: changes}
}
