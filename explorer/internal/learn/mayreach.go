package learn

import (
	"slices"

	"awstest/internal/machine"
)

// MayReach repeats the value analysis from a position, without shortcuts, and reports whether it
// comes to a point that passes a test. If it does not, no play does. It takes milliseconds, and is
// enough to show that the game is lost once something that the win needs is gone for good.
func (m *Model) MayReach(from Position, wanted func(*Key) bool) bool {
	values := make([]machine.Set, len(m.Levels))
	for level, x := range from.Values {
		values[level] = machine.Range(x, x)
	}
	reached, blocked := make([]bool, len(m.Points)), make([][]*Move, len(m.Levels))
	reached[from.Point] = true
	isUnmet := func(c Change) bool {
		return c.Guard != nil && !slices.ContainsFunc(values[c.Level], func(s machine.Span) bool {
			return c.Guard.Meets(s.Lo, s.Hi)
		})
	}
	for due := slices.Clone(m.Points[from.Point].Edges); len(due) > 0; {
		edge := due[len(due)-1]
		due = due[:len(due)-1]
		if i := slices.IndexFunc(edge.Changes, isUnmet); i >= 0 {
			blocked[edge.Changes[i].Level] = append(blocked[edge.Changes[i].Level], edge)
			continue
		}
		to := m.Points[edge.To]
		if to.Detour {
			continue
		}
		if wanted(&to.Key) {
			return true
		}
		if to.Final() {
			continue // What a restart puts back is of no use to the player who did not restart.
		}
		for _, c := range edge.Changes {
			more := m.Levels[c.Level].Values
			if c.Op == Assign {
				more = machine.Range(c.X, c.X)
			}
			if c.Writes() && !values[c.Level].Covers(more) {
				values[c.Level], due, blocked[c.Level] = values[c.Level].Union(more), append(due, blocked[c.Level]...), nil
			}
		}
		if !reached[edge.To] {
			reached[edge.To], due = true, append(due, to.Edges...)
		}
	}
	return false
}
