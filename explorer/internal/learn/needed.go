package learn

import (
	"slices"

	"awstest/internal/machine"
)

// step is a move and the point that it starts from.
type step struct {
	from int32
	move *Move
}

// support is the step by which the value analysis first found some values of a variable.
type support struct {
	step
	values machine.Set
}

// supports records how the value analysis came by what it found.
type supports struct {
	order    []int32 // the points, as they were reached
	ofPoint  []step
	ofValues [][]support // by variable
}

// Needed guesses which levels must change on the way to the goal or, if there
// is none, to the endings. It works back through the steps by which the analysis
// got there, and so leaves out all that is only there to amuse.
func (m *Model) Needed() []bool {
	needed, done := make([]bool, len(m.Levels)), map[*Move]bool{}
	var steps []step
	for _, point := range m.supports.order {
		key := &m.Points[point].Key
		if key.Won && len(steps) == 0 || m.Config.Goal == nil && key.Kind == Ending && !key.Quitting {
			steps = append(steps, m.supports.ofPoint[point])
		}
	}
	for ; len(steps) > 0; steps = steps[1:] {
		move := steps[0].move
		if move == nil || done[move] {
			continue
		}
		done[move], steps = true, append(steps, m.supports.ofPoint[steps[0].from])
		for _, c := range move.Changes {
			if c.Guard == nil || c.Guard.Has(m.Start[c.Level]) {
				continue
			}
			found := m.supports.ofValues[m.Levels[c.Level].Var]
			if i := slices.IndexFunc(found, func(s support) bool { return len(s.values.Intersect(c.Guard)) > 0 }); i >= 0 {
				needed[c.Level], steps = true, append(steps, found[i].step)
			}
		}
	}
	return needed
}
