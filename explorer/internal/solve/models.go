package solve

import (
	"cmp"
	"context"
	"slices"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// This file makes the models of relaxed games.

// relax returns a model that has forgotten some variables, or nil if there is none to be had.
func (s *Solver) relax(ctx context.Context, forget []machine.Var) *learn.Model {
	if base := s.base(ctx); base != nil {
		return base.Without(forget)
	}
	return nil
}

// base returns the model that relaxed ones are made from, or nil. It is the exact one unless that may have a gap.
// Otherwise it has forgotten as little as it could.
func (s *Solver) base(ctx context.Context) *learn.Model {
	if s.relaxable != nil {
		return s.relaxable
	}
	model := s.learned(ctx)
	switch {
	case model == nil:
	case model.Config.Interpret || len(s.unforeseen(model)) > 0:
		model = s.learnWithout(ctx, nil)
	case hasNamelessGap(model):
		// Guesses close such a gap. No resource can then be shown harmless, and learning is quicker without them.
		model = s.learnWithout(ctx, variablesOf(s.Resources))
	}
	if model == nil || hasNamelessGap(model) {
		model = cmp.Or(s.learnWithout(ctx, s.counters()), model)
	}
	s.relaxable = model
	return model
}

// learnWithout learns a model that has forgotten some variables, and any other whose values it would have to foresee.
// It returns nil if there is none to be had.
func (s *Solver) learnWithout(ctx context.Context, forget []machine.Var) *learn.Model {
	config := s.config
	config.Relaxed, config.Forget, config.Interpret = true, forget, false
	model, err := s.problem.Shared.Learn(ctx, config)
	if err != nil {
		return nil
	}
	if more := s.unforeseen(model); len(more) > 0 {
		return s.learnWithout(ctx, slices.Concat(model.Config.Forget, more))
	}
	return model
}

// unforeseen returns the gap variables that had better be forgotten. The values that have
// been found for an object's place are kept, since they are usually all that it takes.
func (s *Solver) unforeseen(model *learn.Model) []machine.Var {
	return slices.DeleteFunc(gapVariables(model), func(v machine.Var) bool {
		return s.config.Known[v] != nil && model.World().Variables[v].Kind != machine.Number
	})
}

// hasNamelessGap reports whether the value analysis comes to a gap that forgetting no one variable would close.
func hasNamelessGap(model *learn.Model) bool {
	return evidence.Reaches(model.Estimate(), func(key *learn.Key) bool {
		return key.IsGap() && (key.Var == learn.NoVar || slices.Contains(model.Config.Forget, key.Var))
	})
}

// gapVariables returns the variables, not yet forgotten, that the value
// analysis finds taking values which were not learned.
func gapVariables(model *learn.Model) (vars []machine.Var) {
	estimate := model.Estimate()
	for i, point := range model.Points {
		isNew := point.Var != learn.NoVar && !slices.Contains(vars, point.Var) &&
			!slices.Contains(model.Config.Forget, point.Var)
		if isNew && point.IsGap() && estimate.Reached(int32(i)) {
			vars = append(vars, point.Var)
		}
	}
	return vars
}
