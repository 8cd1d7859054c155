package learn

import (
	"cmp"
	"context"
	"slices"

	"awstest/explorer/internal/parallel"
	"awstest/internal/machine"
)

// Without returns a relaxed model that has this one's moves, but has forgotten some variables.
//
// Learning the game again with them in Config.Forget would allow more: tests of values that they never have, say.
// So only models that are made from one learned model can be compared, to tell what is lost for want of a variable.
func (m *Model) Without(vars []machine.Var) *Model {
	vars = slices.DeleteFunc(slices.Clone(vars), func(v machine.Var) bool { return m.levelOf[v] < 0 })
	if len(vars) == 0 {
		return m
	}
	smaller := m.withoutLevels(vars)
	smaller.Config.Forget = slices.Concat(m.Config.Forget, vars)
	return smaller
}

// Slice returns a relaxed model that has only the levels in the cone of influence, or the model itself if all are.
// The same states can be won in both, but the slice may show facts that play does not.
// It returns nil if an opaque variable is in the cone.
func (m *Model) Slice(ctx context.Context) *Model {
	var outside []machine.Var
	for level, inside := range m.cone(ctx) {
		switch v := m.Levels[level].Var; {
		case !inside:
			outside = append(outside, v)
		case slices.Contains(m.Config.Opaque, v):
			return nil
		}
	}
	if len(outside) == 0 {
		return m
	}
	slice := m.withoutLevels(outside)
	slice.SlicedOut = outside
	return slice
}

// IsSlice reports whether the model is the result of [Model.Slice], other than the whole.
func (m *Model) IsSlice() bool { return len(m.SlicedOut)+len(m.Config.Opaque) > 0 }

// Learned returns the model that this one was made from by [Model.Without] and [Model.Slice], or else itself.
func (m *Model) Learned() *Model { return cmp.Or(m.original, m) }

func (m *Model) withoutLevels(vars []machine.Var) *Model {
	smaller := *m
	smaller.Config.Relaxed, smaller.original = true, m.Learned()
	smaller.Levels, smaller.levelOf = nil, slices.Repeat([]int32{-1}, len(m.levelOf))
	for _, level := range m.Levels {
		if !slices.Contains(vars, level.Var) {
			smaller.levelOf[level.Var], smaller.Levels = int32(len(smaller.Levels)), append(smaller.Levels, level)
		}
	}
	smaller.Start = smaller.project([]int{}, m.Config.Variables)
	smaller.Points = make([]*Point, len(m.Points))
	// The points of a room share their sights.
	sights := map[int32][]*Move{}
	for _, point := range m.Points {
		if len(point.Sights) > 0 && sights[point.At.Room] == nil {
			sights[point.At.Room] = smaller.takeOver(m, point.Sights)
		}
	}
	parallel.Do(m.Config.Workers, len(m.Points), func(i int) {
		point := *m.Points[i]
		point.Moves, point.Edges = smaller.takeOver(m, point.Moves), smaller.simplify(smaller.takeOver(m, point.Edges))
		if len(point.Sights) > 0 {
			point.Sights = sights[point.At.Room]
		}
		smaller.Points[i] = &point
	})
	return &smaller
}

// takeOver rewrites another model's moves in terms of this one's levels, which are some of the other's.
func (m *Model) takeOver(other *Model, moves []*Move) []*Move {
	count := 0
	for _, move := range moves {
		count += len(move.Changes)
	}
	rewritten, copies, changes := make([]*Move, len(moves)), make([]Move, len(moves)), make([]Change, 0, count)
	for i, move := range moves {
		first := len(changes)
		for _, c := range move.Changes {
			if level, kept := m.Level(other.Levels[c.Level].Var); kept {
				c.Level = level
				changes = append(changes, c)
			}
		}
		copies[i] = *move
		copies[i].Changes, rewritten[i] = slices.Clip(changes[first:]), &copies[i]
	}
	return rewritten
}
