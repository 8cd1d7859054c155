package learn

import (
	"context"
	"slices"

	"awstest/explorer/internal/parallel"
	"awstest/internal/machine"
)

// Slice returns a relaxed model that has only the levels in the cone of influence, or the model itself if all are.
// The same states can be won in both, but the slice may show facts that play does not.
// It returns nil if an opaque variable is in the cone.
func (m *Model) Slice(ctx context.Context) *Model {
	var inert []machine.Var
	for level, inside := range m.cone(ctx) {
		switch v := m.Levels[level].Var; {
		case !inside:
			inert = append(inert, v)
		case slices.Contains(m.Config.Opaque, v):
			return nil
		}
	}
	if len(inert) == 0 {
		return m
	}
	slice := *m
	slice.Config.Relaxed, slice.SlicedOut = true, inert
	slice.Levels, slice.levelOf = nil, slices.Repeat([]int32{-1}, len(m.levelOf))
	for _, level := range m.Levels {
		if !slices.Contains(inert, level.Var) {
			slice.levelOf[level.Var], slice.Levels = int32(len(slice.Levels)), append(slice.Levels, level)
		}
	}
	slice.Start = slice.project(m.Config.Variables)
	slice.Points = make([]*Point, len(m.Points))
	parallel.Do(m.Config.Workers, len(m.Points), func(i int) {
		point := *m.Points[i]
		point.Moves, point.Sights = slice.takeOver(m, point.Moves), slice.takeOver(m, point.Sights)
		point.Edges = slice.simplify(slice.takeOver(m, point.Edges))
		slice.Points[i] = &point
	})
	return &slice
}

// IsSlice reports whether the model is the result of [Model.Slice], other than the whole.
func (m *Model) IsSlice() bool { return len(m.SlicedOut)+len(m.Config.Opaque) > 0 }

// takeOver rewrites another model's moves in terms of this one's levels, which are some of the other's.
func (m *Model) takeOver(other *Model, moves []*Move) []*Move {
	rewritten := make([]*Move, len(moves))
	for i, move := range moves {
		rewritten[i] = new(*move)
		rewritten[i].Changes = nil
		for _, c := range move.Changes {
			if level, kept := m.Level(other.Levels[c.Level].Var); kept {
				c.Level = level
				rewritten[i].Changes = append(rewritten[i].Changes, c)
			}
		}
	}
	return rewritten
}
