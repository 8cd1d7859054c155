package explorer

import (
	"cmp"
	"context"
	"runtime/debug"
	"slices"
	"time"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/prove"
	"awstest/explorer/internal/search"
	"awstest/internal/machine"
)

// A relaxed game has forgotten some counters, and lets each test of them go both
// ways. It can do all that the real one can. So what it cannot reach is
// unreachable, and a real state from which it cannot win is unwinnable. It shows
// nothing to be reachable or winnable.

// surveyRelaxed learns the game without any counter, and takes the learner's survey of it as a first bound.
func (x *exploration) surveyRelaxed() {
	var counters []machine.Var
	for i := range x.world.Variables {
		v := machine.Var(i)
		if variable := &x.world.Variables[v]; variable.Kind == machine.Number && variable.Use != machine.Unread && x.varies(v) {
			counters = append(counters, v)
		}
	}
	if x.relaxed = x.model; len(counters) > 0 {
		x.relaxed = x.learnWithout(counters)
	}
	if x.relaxed != nil && !getsStuck(x.relaxed.Surveyed()) {
		x.bound = x.relaxed.Surveyed()
	}
}

func getsStuck(s extent) bool { return reachesAny(s, isStuck) }

func isStuck(key *learn.Key) bool { return key.Kind == learn.Stuck && !key.Won }

// learnWithout returns a model that has forgotten some variables, and any other whose values it would have to foresee.
func (x *exploration) learnWithout(forget []machine.Var) *learn.Model {
	config := x.config
	config.Forget, config.Interpret = forget, false
	model, err := learn.Learn(x.ctx, config)
	if err != nil {
		return nil // There is then no bound, which is allowed.
	}
	more, surveyed := slices.Clone(model.Config.Forget), model.Surveyed()
	for i, point := range model.Points {
		if isStuck(&point.Key) && surveyed.Reached(int32(i)) && point.Var != learn.NoVar && !slices.Contains(more, point.Var) {
			more = append(more, point.Var)
		}
	}
	if len(more) > len(model.Config.Forget) {
		return x.learnWithout(more)
	}
	return model
}

// relax proves what it can of the game without counters, and then brings some back:
// all those with a handful of values, and others one at a time while a verdict is open.
func (x *exploration) relax(s *search.Search) {
	// A relaxed result is never complete, so the clock may decide when to give up on it.
	deadline, _ := x.ctx.Deadline()
	ctx, cancel := context.WithTimeout(x.ctx, time.Until(deadline)*7/10)
	defer cancel()
	defer x.under(ctx)()
	if x.relaxed == nil || len(x.relaxed.Config.Forget) == 0 || !x.proveRelaxed(x.relaxed, s, x.decided()) || s == nil {
		return
	}
	const handful, mostFailures = 8, 2
	counters := slices.Clone(x.relaxed.Config.Forget)
	slices.SortStableFunc(counters, func(a, b machine.Var) int { return cmp.Compare(s.Variety(a), s.Variety(b)) })
	bringBack := func(some []machine.Var) bool {
		forget := slices.DeleteFunc(slices.Clone(x.bound.Model().Config.Forget), func(v machine.Var) bool { return slices.Contains(some, v) })
		return len(forget) > 0 && x.proveRelaxed(x.learnWithout(forget), s, true)
	}
	small := slices.DeleteFunc(slices.Clone(counters), func(v machine.Var) bool { return s.Variety(v) > handful })
	if x.hasGoal() && len(small) > 1 && bringBack(small) {
		counters = counters[len(small):]
	}
	for i, failures := 0, 0; i < len(counters) && failures < mostFailures && x.hasGoal() && !x.decided() && x.ctx.Err() == nil; i++ {
		if !bringBack(counters[i : i+1]) {
			failures++
		}
	}
}

// varies reports whether a variable is part of the explored state, as far as is known.
func (x *exploration) varies(v machine.Var) bool {
	if x.model == nil {
		return true
	}
	_, isLevel := x.model.Level(v)
	return isLevel
}

// proveRelaxed reports whether the proof of a relaxed game finishes. If so, it becomes the bound.
func (x *exploration) proveRelaxed(model *learn.Model, s *search.Search, rationed bool) bool {
	if model == nil {
		return false
	}
	limits := x.proofLimits(rationed, "proving without counters")
	limits.NoTrails, limits.Work = true, 3*limits.Work
	proof := prove.Reach(model, limits)
	if proof.Err() != nil || getsStuck(proof) {
		debug.FreeOSMemory()
		return false
	}
	x.bound, x.relaxedJudge = proof, nil
	x.consult(s)
	return true
}

// consult has the bound judge the states of a search.
func (x *exploration) consult(s *search.Search) {
	if s == nil || x.winnable() != Yes {
		return
	}
	switch bound := x.bound.(type) {
	case *learn.Surveyed:
		if !x.decided() {
			x.relaxedJudge = bound.Judge(x.isWin)
		}
	case *prove.Proof:
		if x.relaxedJudge == nil {
			if judge := bound.Solve(x.isWin); bound.Err() == nil && judge.Any() {
				x.relaxedJudge = judge
			}
		}
	}
	if x.relaxedJudge == nil {
		return
	}
	if losses, err := s.Consult(x.ctx, x.relaxedJudge); err == nil && losses.Any() {
		x.losses = losses
	}
}
