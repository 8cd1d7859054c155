package learn

import (
	"cmp"
	"slices"
	"sync/atomic"

	"awstest/explorer/internal/parallel"
	"awstest/internal/machine"
)

// finish drops the moves that the value analysis rules out, chooses the levels, and rewrites the moves in terms of them.
func (m *Model) finish(s *valueAnalysis) {
	m.resources, m.values = m.findResources(), s.values
	// The points of a room share their sights.
	sights := map[int32]*[]*Move{}
	var lists []*[]*Move
	for i, point := range m.Points {
		if !s.reached[i] {
			point.Moves, point.Sights = nil, nil
			continue
		}
		lists = append(lists, &point.Moves)
		if point.InRoom() && sights[point.At.Room] == nil {
			sights[point.At.Room], lists = &point.Sights, append(lists, &point.Sights)
		}
	}
	tested := make([]atomic.Bool, len(s.values))
	parallel.Do(m.Config.Workers, len(lists), func(i int) { *lists[i] = s.prune(*lists[i], tested) })
	for i, point := range m.Points {
		if s.reached[i] && point.InRoom() {
			point.Sights = *sights[point.At.Room]
		}
	}
	kept := slices.DeleteFunc(s.changed, func(v machine.Var) bool { return !tested[v].Load() })
	m.setLevels(m.order(kept), func(v machine.Var) machine.Set { return s.values[v] })
	parallel.Do(m.Config.Workers, len(lists), func(i int) {
		for _, move := range *lists[i] {
			move.Changes = m.byLevel(move.Changes)
		}
	})
	m.findCaps(lists)
	m.supports = s.supports
	m.Start = m.project([]int{}, m.Config.Variables)
	parallel.Do(m.Config.Workers, len(m.Points), func(i int) { m.Points[i].Edges = m.simplify(m.Points[i].Moves) })
}

// prune drops the moves that are impossible and the guards that always hold. It marks the variables of the other guards.
func (s *valueAnalysis) prune(moves []*Move, tested []atomic.Bool) []*Move {
	moves = slices.DeleteFunc(moves, func(move *Move) bool { return s.obstacle(move) >= 0 })
	for _, move := range moves {
		for i := range move.Changes {
			if c := &move.Changes[i]; c.Guard.Covers(s.values[c.Level]) {
				c.Guard = nil
			} else if !tested[c.Level].Load() {
				tested[c.Level].Store(true)
			}
		}
	}
	return moves
}

// order puts counters on top, since most turns change them, and below them first the variables that change later in play.
// Keeping objects and markers apart costs up to ten times as much.
func (m *Model) order(byFirstChange []machine.Var) []machine.Var {
	var counters, others []machine.Var
	for _, v := range slices.Backward(byFirstChange) {
		if m.world.Variables[v].Kind == machine.Number {
			counters = append(counters, v)
		} else {
			others = append(others, v)
		}
	}
	return append(counters, others...)
}

func (m *Model) setLevels(kept []machine.Var, values func(machine.Var) machine.Set) {
	m.levelOf = slices.Repeat([]int32{-1}, len(m.world.Variables))
	for level, v := range kept {
		m.levelOf[v] = int32(level)
		m.Levels = append(m.Levels, Level{v, values(v), machine.Min, machine.Max})
	}
}

// byLevel rewrites changes of variables as changes of levels, without those that say nothing.
func (m *Model) byLevel(changes []Change) []Change {
	kept := changes[:0]
	for _, c := range changes {
		c.Level = m.levelOf[c.Level]
		if c.Level < 0 {
			continue
		}
		if c.Op == Assign && c.Guard.Single() && c.Guard.Lowest() == c.X {
			c.Op, c.X = Shift, 0
		}
		if !c.Writes() {
			c.Rule = machine.NoRule
		}
		if c.Guard != nil || c.Writes() {
			kept = append(kept, c)
		}
	}
	slices.SortFunc(kept, func(a, b Change) int { return cmp.Compare(a.Level, b.Level) })
	return kept
}

// findCaps bounds the counters that run away. Beyond the last constant that a
// counter is compared with, its values are alike, but only if nothing shifts them back.
func (m *Model) findCaps(lists []*[]*Move) {
	isEndless := make([]bool, len(m.Levels))
	for i, level := range m.Levels {
		isEndless[i] = level.Values.Size() == machine.Max
	}
	var moves []*Move
	for _, list := range lists {
		moves = append(moves, *list...)
	}
	floors, ceilings := slices.Repeat([]int{machine.Max}, len(m.Levels)), slices.Repeat([]int{machine.Min}, len(m.Levels))
	rises, falls := make([]bool, len(m.Levels)), make([]bool, len(m.Levels))
	boundary := func(level int32, below int) {
		floors[level], ceilings[level] = min(floors[level], below), max(ceilings[level], below+1)
	}
	for _, move := range moves {
		for _, c := range move.Changes {
			if !isEndless[c.Level] {
				continue
			}
			for _, span := range c.Guard {
				if span.Lo != machine.Min {
					boundary(c.Level, span.Lo-1)
				}
				if span.Hi != machine.Max {
					boundary(c.Level, span.Hi)
				}
			}
			if c.Op == Shift {
				rises[c.Level] = rises[c.Level] || c.X > 0 && (c.Guard == nil || c.Guard.Lowest() == machine.Min)
				falls[c.Level] = falls[c.Level] || c.X < 0 && (c.Guard == nil || c.Guard.Highest() == machine.Max)
			}
		}
	}
	for i := range m.Levels {
		level := &m.Levels[i]
		if level.Values.Lowest() == machine.Min && !rises[i] {
			level.Floor = floors[i]
			level.Values = level.Values.Intersect(machine.Range(level.Floor, machine.Max)).Union(machine.SetOf(level.Floor))
		}
		if level.Values.Highest() == machine.Max && !falls[i] {
			level.Ceiling = ceilings[i]
			level.Values = level.Values.Intersect(machine.Range(machine.Min, ceilings[i])).Union(machine.SetOf(ceilings[i]))
		}
	}
}
