package learn

import (
	"slices"

	"awstest/internal/machine"
)

// Scout repeats the value analysis from one position after another, without shortcuts. That is enough
// to show that the game is lost once something that the win needs is gone for good.
type Scout struct {
	model  *Model
	wanted func(*Key) bool
	// useful holds, by point, the edges that have added to some analysis. They are few, and usually enough for the next.
	useful   [][]*Move
	isUseful map[*Move]bool
	// failures are the analyses that found nothing. Nor would one from any position that they came to.
	failures []*reachAnalysis
}

// NewScout returns a scout that looks for the points that pass a test.
func (m *Model) NewScout(wanted func(*Key) bool) *Scout {
	return &Scout{model: m, wanted: wanted, useful: make([][]*Move, len(m.Points)), isUseful: map[*Move]bool{}}
}

// MayReach reports whether the analysis from a position comes to a wanted point. If it does not, no play does.
func (s *Scout) MayReach(from Position) bool {
	if slices.ContainsFunc(s.failures, func(a *reachAnalysis) bool { return a.cameTo(from) }) {
		return false
	}
	if s.analyse(from, func(point int32) []*Move { return s.useful[point] }).found {
		return true
	}
	all := s.analyse(from, func(point int32) []*Move { return s.model.Points[point].Edges })
	for _, taken := range all.taken {
		if !s.isUseful[taken.move] {
			s.isUseful[taken.move], s.useful[taken.from] = true, append(s.useful[taken.from], taken.move)
		}
	}
	if !all.found {
		s.failures = append(s.failures, &reachAnalysis{reached: all.reached, values: all.values})
	}
	return all.found
}

func (s *Scout) analyse(from Position, edgesOf func(point int32) []*Move) *reachAnalysis {
	m := s.model
	a := &reachAnalysis{Model: m, wanted: s.wanted, edgesOf: edgesOf, reached: make([]bool, len(m.Points))}
	a.blocked, a.grown = make([][]step, len(m.Levels)), make([]bool, len(m.Levels))
	for _, x := range from.Values {
		a.values = append(a.values, machine.Range(x, x))
	}
	a.reach(from.Point)
	for len(a.due) > 0 && !a.found {
		next := a.due[len(a.due)-1]
		a.due = a.due[:len(a.due)-1]
		a.try(next)
		// A level often gains many values in a row, so its edges wait until there is nothing else to do.
		if len(a.due) == 0 {
			a.unblock()
		}
	}
	return a
}

type reachAnalysis struct {
	*Model
	wanted  func(*Key) bool
	found   bool
	reached []bool // by point
	edgesOf func(point int32) []*Move
	// due holds the edges to try, and taken those that have added something.
	due, taken []step

	// By level: the values so far, the edges that need another, and whether there is one since they were tried.
	values  []machine.Set
	blocked [][]step
	grown   []bool
}

func (a *reachAnalysis) reach(point int32) {
	a.reached[point] = true
	for _, edge := range a.edgesOf(point) {
		a.due = append(a.due, step{point, edge})
	}
}

func (a *reachAnalysis) cameTo(at Position) bool {
	for level, x := range at.Values {
		if !a.values[level].Has(x) {
			return false
		}
	}
	return a.reached[at.Point]
}

func (a *reachAnalysis) unblock() {
	for level, grown := range a.grown {
		if grown {
			a.due, a.blocked[level], a.grown[level] = append(a.due, a.blocked[level]...), a.blocked[level][:0], false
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

func (a *reachAnalysis) try(next step) {
	edge := next.move
	if a.reached[edge.To] && !slices.ContainsFunc(edge.Changes, a.addsValue) {
		return
	}
	for _, c := range edge.Changes {
		if c.Guard != nil && !c.Guard.Overlaps(a.values[c.Level]) {
			a.blocked[c.Level] = append(a.blocked[c.Level], next)
			return
		}
	}
	to := a.Points[edge.To]
	a.found = !to.Detour && a.wanted(&to.Key)
	if a.found || !to.Detour && !to.Final() {
		a.taken = append(a.taken, next)
	}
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
