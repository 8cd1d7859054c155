package solve

import (
	"context"
	"slices"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
)

// A slice leaves out the variables that no puzzle depends on. That loses nothing of what can be won, but less is
// proved of the rules that test them. So a game is sliced only when it is too large.

// slice returns the slice of a model, which may be the model itself. If it can, it leaves out even the
// variables whose values cannot be foreseen, such as the place of a creature that wanders by arithmetic.
func (s *Solver) slice(ctx context.Context, model *learn.Model) *learn.Model {
	if slice := s.sliceUnforeseen(ctx, model); slice != nil {
		return slice
	}
	return model.Slice(ctx)
}

// sliceUnforeseen returns a slice that leaves out each variable, other than a resource, that a
// model has forgotten or has too few values for. It returns nil if there is none, or if one matters.
func (s *Solver) sliceUnforeseen(ctx context.Context, model *learn.Model) *learn.Model {
	config, resources := model.Config, variablesOf(s.Resources)
	config.Relaxed, config.Forget, config.Opaque = true, nil, gapVariables(model)
	for _, v := range model.Config.Forget {
		if slices.Contains(resources, v) {
			config.Forget = append(config.Forget, v)
		} else {
			config.Opaque = append(config.Opaque, v)
		}
	}
	if len(config.Opaque) == 0 {
		return nil
	}
	if slice := s.learnSlice(ctx, config); slice != nil && !slice.Guesses {
		return slice
	}
	return nil
}

// learnSlice learns a model with opaque variables. It returns nil if they matter, or if the model may have a gap.
func (s *Solver) learnSlice(ctx context.Context, config learn.Config) *learn.Model {
	model, err := s.problem.Shared.Learn(ctx, config)
	if err != nil || evidence.HasGaps(model.Estimate()) {
		return nil
	}
	return model.Slice(ctx)
}
