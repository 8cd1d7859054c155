package solve

import (
	"context"
	"runtime/debug"
	"slices"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/verdict"
	"awstest/internal/machine"
)

// A relaxed game has forgotten some counters, and lets each test of them go both
// ways. It can do all that the real one can. So what it cannot reach is
// unreachable, and a real state from which it cannot win is unwinnable. It shows
// nothing to be reachable or winnable.

// estimate takes the learner's value analysis as a first bound, which costs next to nothing.
func (s *Solver) estimate(ctx context.Context) {
	model := s.base(ctx)
	// A proof may never come to a gap that the analysis does. The analysis itself has to do without that variable.
	if model != nil && len(gapVariables(model)) > 0 {
		model = s.learnWithout(ctx, slices.Concat(model.Config.Forget, gapVariables(model)))
	}
	if model != nil {
		s.adoptBound(model.Estimate())
	}
}

// proveRelaxed forgets more and more until a proof finishes: the resources, and then every counter.
func (s *Solver) proveRelaxed(ctx context.Context) {
	if s.verdicts().Winnable() == verdict.No {
		return
	}
	// With no resource to forget, the exact model has had its attempt, and its slice comes next.
	if len(s.Resources) == 0 && s.exactIsOpen && s.exact != nil {
		if slice := s.slice(ctx, s.exact); slice != s.exact && s.attemptRelaxed(ctx, slice, ordinary) {
			return
		}
	}
	resources := variablesOf(s.Resources)
	attempts := slices.CompactFunc([][]machine.Var{resources, s.counters()}, slices.Equal)
	attempts = slices.DeleteFunc(attempts, func(vars []machine.Var) bool { return len(vars) == 0 })
	if len(attempts) == 0 && !s.exactIsOpen {
		attempts = append(attempts, nil) // The exact model may have a gap that a relaxed one has not.
	}
	for _, forget := range attempts {
		// A proof that runs out of work here is taken up again at length, once
		// the quicker ways to find traps have been tried.
		e := ordinary
		if len(forget) > len(resources) && len(s.relaxations) > 0 {
			e = modest
		}
		model := s.relax(ctx, forget)
		if model != nil && s.budget.Method == Slice {
			model = s.slice(ctx, model)
		}
		if model != nil && s.attemptRelaxed(ctx, model, e) {
			break
		}
	}
	s.keepShortTimers(ctx)
}

// keepShortTimers tries for a closer bound, which forgets only the large resources. It is no use where one had to be sliced.
func (s *Solver) keepShortTimers(ctx context.Context) {
	if s.exact == nil || s.relaxable == nil || s.budget.Method.pretendsLarge() || s.Over != nil && s.Over.Model().IsSlice() {
		return
	}
	large, open := variablesOf(largeResources(s.exact)), s.relaxations
	short := except(except(variablesOf(s.Resources), large), s.relaxable.Config.Forget)
	if len(large) > 0 && len(short) > 0 && !s.attemptRelaxed(ctx, s.relax(ctx, large), modest) {
		s.relaxations = open
	}
}

// proveSaturated tries to rule out the goal with the running totals kept, if forgetting them has not.
func (s *Solver) proveSaturated(ctx context.Context) {
	if base := s.base(ctx); base != nil && s.verdicts().Winnable() == verdict.Unknown {
		if model := base.Saturated(); model != base {
			s.proveBound(ctx, model, ordinary)
		}
	}
}

// relaxAtLength gives the rest of the budget to a relaxed proof that ran out of work: the one that forgets all resources.
func (s *Solver) relaxAtLength(ctx context.Context) {
	if len(s.relaxations) == 0 {
		return
	}
	model := s.lastRelaxation()
	if !s.attemptRelaxed(ctx, model, lastEffort(model)) {
		s.exactIsOpen = false // The exact proof is harder still.
	}
}

func (s *Solver) lastRelaxation() *learn.Model {
	model := s.relaxations[len(s.relaxations)-1]
	for _, other := range s.relaxations {
		if slices.Equal(slices.Sorted(slices.Values(other.Config.Forget)), variablesOf(s.Resources)) {
			model = other
		}
	}
	return model
}

// isFutile reports whether more work is not worth its time. That is so once a trap is proved, if the proof that
// is left guesses, and so cannot show that there are no others, and if it ran out of work far from its end.
func (s *Solver) isFutile() bool {
	if len(s.relaxations) == 0 || s.verdicts().Stuck(s.witnessed) != verdict.Found {
		return false
	}
	model := s.lastRelaxation()
	return model.Guesses && 2*s.roomsProved[model] < len(evidence.Rooms(s.Under))
}

// attemptRelaxed reports whether the proof of a relaxed game, or else that of its slice, finishes without a gap.
// Few proofs that need more than a modest effort finish unsliced, so the rest of the effort goes to the slice.
func (s *Solver) attemptRelaxed(ctx context.Context, model *learn.Model, e effort) bool {
	if model.IsSlice() || e != ordinary && e != modest {
		return s.proveBound(ctx, model, e)
	}
	open := s.relaxations
	if s.proveBound(ctx, model, modest) {
		// A proof that has forgotten more than the resources cannot list every cause, but that of a slice can.
		if slice := s.sliceUnforeseen(ctx, model); slice != nil {
			s.proveBound(ctx, slice, e)
		}
		return true
	}
	if e == modest || ctx.Err() != nil {
		return false
	}
	s.relaxations = open
	return s.proveBound(ctx, s.slice(ctx, model), e)
}

// proveBound proves a relaxed game, and reports whether it finished without a gap. If so, it becomes the bound.
func (s *Solver) proveBound(ctx context.Context, model *learn.Model, e effort) bool {
	proof := s.prove(ctx, model, s.budget.proofLimits(e, s.proofShare(), "proving without counters"))
	if err := proof.Err(); err != nil {
		s.Stopped = err
		if isOutOfWork(err) {
			s.relaxations = append(s.relaxations, model)
			s.roomsProved[model] = len(evidence.Rooms(proof))
		}
		debug.FreeOSMemory()
		return false
	}
	s.adoptBound(proof)
	if evidence.HasGaps(proof) {
		return false
	}
	// A proof that had to forget more than the resources cannot list every cause, so the others are still worth finishing.
	if len(model.Config.Forget) <= len(variablesOf(s.Resources)) {
		s.relaxations = nil
	}
	return true
}

// counters returns the numbers that are part of the explored state, as far as is known.
func (s *Solver) counters() (counters []machine.Var) {
	for i, variable := range s.config.Game.World().Variables {
		varies := variable.Use != machine.Unread
		if s.exact != nil {
			_, varies = s.exact.Level(machine.Var(i))
		}
		if variable.Kind == machine.Number && varies {
			counters = append(counters, machine.Var(i))
		}
	}
	return counters
}

// largeResources returns the running totals and the long timers, any of which is likely to defeat the exact proof.
func largeResources(model *learn.Model) []learn.Resource {
	return slices.DeleteFunc(model.Resources(), func(r learn.Resource) bool {
		values := 1
		for _, v := range r.Vars {
			level, _ := model.Level(v)
			values = min(values*min(model.Levels[level].Values.Size(), longTimer+1), longTimer+1)
		}
		return !r.Total && values <= longTimer
	})
}

func variablesOf(resources []learn.Resource) (vars []machine.Var) {
	for _, r := range resources {
		vars = append(vars, r.Vars...)
	}
	slices.Sort(vars)
	return vars
}

// except returns some variables without some others.
func except(vars, others []machine.Var) []machine.Var {
	return slices.DeleteFunc(slices.Clone(vars), func(v machine.Var) bool { return slices.Contains(others, v) })
}
