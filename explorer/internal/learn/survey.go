package learn

import (
	"cmp"
	"slices"

	"awstest/explorer/internal/parallel"
	"awstest/internal/machine"
)

// survey is a quick and generous estimate of what play can do. It takes each
// variable on its own, as if it kept every value that it ever had.
type survey struct {
	values  []machine.Set // by variable
	blurred []bool
	// changed lists the variables in the order of their first change.
	changed []machine.Var
	reached []bool // by point

	// due are the moves to look at, and blocked those that wait for a variable to take a new value.
	due     []step
	blocked [][]step
	shifts  [][]Change
	current step
	supports
}

func (m *Model) survey() *survey {
	s := &survey{blurred: make([]bool, len(m.world.Variables)), reached: make([]bool, len(m.Points))}
	for _, x := range m.Config.Variables {
		s.values = append(s.values, machine.SetOf(x))
	}
	s.blocked, s.shifts = make([][]step, len(s.values)), make([][]Change, len(s.values))
	s.supports = supports{ofPoint: make([]step, len(m.Points)), ofValues: make([][]support, len(s.values))}
	reach := func(point int32) {
		s.reached[point], s.ofPoint[point], s.order = true, s.current, append(s.order, point)
		for _, move := range m.Points[point].Moves {
			s.due = append(s.due, step{point, move})
		}
	}
	reach(0)
	for ; len(s.due) > 0; s.due = s.due[1:] {
		s.current = s.due[0]
		move := s.current.move
		if v := s.obstacle(move); v >= 0 {
			s.blocked[v] = append(s.blocked[v], s.current)
			continue
		}
		for _, c := range move.Changes {
			s.apply(c)
		}
		if !s.reached[move.To] {
			reach(move.To)
		}
	}
	return s
}

// apply takes in a change, and repeats the variable's shifts until they add nothing.
func (s *survey) apply(c Change) {
	grown := false
	switch {
	case c.Op == blur:
		s.blurred[c.Level] = true
	case c.Op == Assign:
		grown = !s.values[c.Level].Has(c.X) && s.add(c.Level, machine.Range(c.X, c.X))
	case c.X != 0 && !slices.ContainsFunc(s.shifts[c.Level], c.equal):
		s.shifts[c.Level], grown = append(s.shifts[c.Level], c), true
	}
	for grown {
		grown = false
		for _, shift := range s.shifts[c.Level] {
			grown = s.shift(shift) || grown
		}
	}
}

func (c Change) equal(other Change) bool {
	return c.Level == other.Level && c.Op == other.Op && c.X == other.X && slices.Equal(c.Guard, other.Guard)
}

// obstacle returns a variable that has no value that a move needs, or -1.
func (s *survey) obstacle(move *Move) int32 {
	for _, c := range move.Changes {
		if !slices.ContainsFunc(s.values[c.Level], func(span machine.Span) bool { return c.Guard.Meets(span.Lo, span.Hi) }) {
			return c.Level
		}
	}
	return -1
}

func (s *survey) add(v int32, values machine.Set) bool {
	if s.values[v].Covers(values) {
		return false
	}
	if s.values[v].Single() {
		s.changed = append(s.changed, machine.Var(v))
	}
	s.values[v] = s.values[v].Union(values)
	s.ofValues[v] = append(s.ofValues[v], support{s.current, values})
	s.due, s.blocked[v] = append(s.due, s.blocked[v]...), nil
	return true
}

// shift adds the values that a shift could lead to if it were repeated as far as its guard allows.
func (s *survey) shift(c Change) (grown bool) {
	for _, span := range c.Guard {
		from := s.values[c.Level].Intersect(machine.Set{span})
		switch {
		case len(from) == 0:
			continue
		case c.X > 0:
			span.Lo = from.Lowest()
		default:
			span.Hi = from.Highest()
		}
		grown = s.add(c.Level, machine.Set{span}.Shift(c.X)) || grown
	}
	return grown
}

// settle drops the moves that a survey rules out, chooses the levels, and rewrites the moves in terms of them.
func (m *Model) settle(s *survey) {
	var all []*Move
	sights := map[int32][]*Move{}
	impossible := func(move *Move) bool { return s.obstacle(move) >= 0 }
	for i, point := range m.Points {
		if !s.reached[i] {
			point.Moves, point.Sights = nil, nil
			continue
		}
		point.Moves = slices.DeleteFunc(point.Moves, impossible)
		all = append(all, point.Moves...)
		if _, done := sights[point.At.Room]; !done && point.InRoom() {
			sights[point.At.Room] = slices.DeleteFunc(point.Sights, impossible)
			all = append(all, sights[point.At.Room]...)
		}
		if point.InRoom() {
			point.Sights = sights[point.At.Room]
		}
	}
	tested := make([]bool, len(s.values))
	for _, move := range all {
		for i := range move.Changes {
			if c := &move.Changes[i]; c.Guard.Covers(s.values[c.Level]) {
				c.Guard = nil
			} else {
				tested[c.Level] = true
			}
		}
	}
	kept := slices.DeleteFunc(s.changed, func(v machine.Var) bool { return !tested[v] })
	m.setLevels(m.order(kept), func(v machine.Var) machine.Set { return s.values[v] })
	for _, move := range all {
		move.Changes = m.byLevel(move.Changes)
	}
	m.findCaps(all)
	m.supports = s.supports
	m.Start = m.project(m.Config.Variables)
	parallel.Do(m.Config.Workers, len(m.Points), func(i int) { m.Points[i].Edges = m.simplify(m.Points[i].Moves) })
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
		if c.Level = m.levelOf[c.Level]; c.Level < 0 {
			continue
		}
		if c.Op == Assign && c.Guard.Single() && c.Guard.Lowest() == c.X {
			c.Op, c.X = Shift, 0
		}
		if c.Guard != nil || c.Writes() {
			kept = append(kept, c)
		}
	}
	slices.SortFunc(kept, func(a, b Change) int { return cmp.Compare(a.Level, b.Level) })
	return slices.Clone(kept)
}

// findCaps bounds the counters that run away. Beyond the last constant that a
// counter is compared with, its values are alike, but only if nothing shifts them back.
func (m *Model) findCaps(moves []*Move) {
	floors, ceilings := slices.Repeat([]int{machine.Max}, len(m.Levels)), slices.Repeat([]int{machine.Min}, len(m.Levels))
	rises, falls := make([]bool, len(m.Levels)), make([]bool, len(m.Levels))
	boundary := func(level int32, below int) {
		floors[level], ceilings[level] = min(floors[level], below), max(ceilings[level], below+1)
	}
	for _, move := range moves {
		for _, c := range move.Changes {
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
			level.Values = level.Values.Intersect(machine.Range(machine.Min, level.Ceiling)).Union(machine.SetOf(level.Ceiling))
		}
	}
}
