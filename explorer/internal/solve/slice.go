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

// sliceUnforeseen returns a slice that leaves out each variable, other than a resource, that the
// learner had to forget or has too few values for. It returns nil if there is none, or if one matters.
func (s *Solver) sliceUnforeseen(ctx context.Context, model *learn.Model) *learn.Model {
	learned, resources := model.Learned(), variablesOf(s.Resources)
	config := learned.Config
	config.Relaxed, config.Forget, config.Opaque = true, nil, gapVariables(learned)
	for _, v := range learned.Config.Forget {
		if slices.Contains(resources, v) {
			config.Forget = append(config.Forget, v)
		} else {
			config.Opaque = append(config.Opaque, v)
		}
	}
	if len(config.Opaque) == 0 {
		return nil
	}
	opaque, err := s.problem.Shared.Learn(ctx, config)
	if err != nil || opaque.Guesses || evidence.HasGaps(opaque.Estimate()) {
		return nil
	}
	return opaque.Without(except(model.Config.Forget, opaque.Config.Opaque)).Slice(ctx)
}
