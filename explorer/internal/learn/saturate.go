package learn

import (
	"cmp"
	"slices"

	"awstest/internal/machine"
)

// Saturated returns a relaxed model in which each running total that has very many values stops at a bound,
// which stands for every value beyond it. So a total that leaks has few values, and is still exact near zero.
// Only the edges are changed, which is enough to show what cannot be reached. It may return the model itself.
func (m *Model) Saturated() *Model {
	saturated := m
	for level := range int32(len(m.Levels)) {
		bound, ok := m.boundFor(level)
		if !ok {
			continue
		}
		if saturated == m {
			saturated = m.withoutLevels(nil)
		}
		saturated.Start[level] = min(max(m.Start[level], -bound), bound)
		for _, point := range saturated.Points {
			var edges []*Move
			for _, edge := range point.Edges {
				edges = append(edges, saturate(edge, level, bound)...)
			}
			point.Edges = edges
		}
	}
	return saturated
}

// boundFor returns a bound so far out that dropping or taking everything does not lead from it to a small value that is tested.
func (m *Model) boundFor(level int32) (bound int, ok bool) {
	const largest = 500
	if !m.Variable(level).Total || m.Levels[level].Values.Size() <= 2*largest {
		return 0, false
	}
	size := func(x int) int {
		if x < -largest || x > largest {
			return 0
		}
		return max(x, -x)
	}
	tested, step := size(m.Start[level]), 0
	for _, point := range m.Points {
		for _, edge := range point.Edges {
			for _, c := range edge.Changes {
				if c.Level != level {
					continue
				}
				step = max(step, size(c.X))
				for _, span := range c.Guard {
					tested = max(tested, size(span.Lo), size(span.Hi))
				}
			}
		}
	}
	bound = tested + step*(len(m.world.Objects)+1) + 1
	return bound, bound <= 2*largest
}

// saturate returns the edges that do what one does, if a level stops at plus or minus a bound.
func saturate(edge *Move, level int32, bound int) (edges []*Move) {
	i := slices.IndexFunc(edge.Changes, func(c Change) bool { return c.Level == level })
	if i < 0 {
		return []*Move{edge}
	}
	c, all := edge.Changes[i], machine.Range(-bound, bound)
	guard := all
	if c.Guard != nil {
		guard = all.Intersect(c.Guard)
		if c.Guard.Lowest() < -bound {
			guard = guard.Union(machine.SetOf(-bound))
		}
		if c.Guard.Highest() > bound {
			guard = guard.Union(machine.SetOf(bound))
		}
	}
	add := func(from machine.Set, op Op, x int) {
		if from = from.Intersect(guard); len(from) > 0 {
			part := &Move{To: edge.To, Mover: edge.Mover, Changes: slices.Clone(edge.Changes)}
			part.Changes[i] = Change{level, c.Rule, from, op, x}
			edges = append(edges, part)
		}
	}
	if c.Op == Assign {
		add(all, Assign, min(max(c.X, -bound), bound))
		return edges
	}
	sign := cmp.Compare(c.X, 0)
	add(all.Intersect(all.Shift(-c.X)), Shift, c.X)
	add(all.Minus(all.Shift(-c.X)), Assign, sign*bound)
	// From beyond the other bound, the total may come only part of the way.
	for x := 0; x != c.X && x != 2*sign*bound; x += sign {
		add(machine.SetOf(-sign*bound), Assign, x-sign*bound)
	}
	return edges
}
