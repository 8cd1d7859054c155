package learn

import (
	"slices"

	"awstest/internal/machine"
)

// valueAnalysis is a quick over-approximation of what play can do. It takes each
// variable on its own, as if it kept every value that it ever had.
type valueAnalysis struct {
	values   []machine.Set // by variable
	havocked []bool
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

func (m *Model) analyseValues() *valueAnalysis {
	s := &valueAnalysis{havocked: make([]bool, len(m.world.Variables)), reached: make([]bool, len(m.Points))}
	for _, x := range m.Config.Variables {
		s.values = append(s.values, machine.SetOf(x))
	}
	for _, v := range m.Config.Opaque {
		s.values[v], s.changed = everything, append(s.changed, v)
	}
	s.blocked, s.shifts = make([][]step, len(s.values)), make([][]Change, len(s.values))
	s.supports = supports{ofPoint: make([]step, len(m.Points)), ofValues: make([][]support, len(s.values))}
	var shortcuts []step
	reach := func(point int32) {
		s.reached[point], s.ofPoint[point], s.order = true, s.current, append(s.order, point)
		for _, move := range m.Points[point].Moves {
			if to := m.Points[move.To]; to.Detour || to.Kind == Abandoned {
				shortcuts = append(shortcuts, step{point, move})
			} else {
				s.due = append(s.due, step{point, move})
			}
		}
	}
	reach(0)
	// Shortcuts come last, so that it is ordinary play that decides the order of the changes.
	for ; len(s.due)+len(shortcuts) > 0; s.due = s.due[1:] {
		if len(s.due) == 0 {
			s.due, shortcuts = shortcuts, nil
		}
		s.current = s.due[0]
		move := s.current.move
		if s.reached[move.To] && !move.Writes() {
			continue
		}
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
func (s *valueAnalysis) apply(c Change) {
	grown := false
	switch {
	case c.Op == havoc:
		s.havocked[c.Level] = true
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
	return c.Level == other.Level && c.Op == other.Op && c.X == other.X && c.Rule == other.Rule &&
		slices.Equal(c.Guard, other.Guard)
}

// obstacle returns a variable that has no value that a move needs, or -1.
func (s *valueAnalysis) obstacle(move *Move) int32 {
	for _, c := range move.Changes {
		if !c.Guard.Overlaps(s.values[c.Level]) {
			return c.Level
		}
	}
	return -1
}

func (s *valueAnalysis) add(v int32, values machine.Set) bool {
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
func (s *valueAnalysis) shift(c Change) (grown bool) {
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
