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

func (x *exploration) learnWithout(forget []machine.Var) *learn.Model {
	config := x.config
	config.Forget, config.Interpret = forget, false
	model, _ := learn.Learn(x.ctx, config) // Without a model there is no bound, which is allowed.
	return model
}

// relax proves what it can of the game without counters. While that leaves a
// verdict open, it brings them back one at a time, those with the fewest values first.
func (x *exploration) relax(s *search.Search) {
	// A relaxed result is never complete, so the clock may decide when to give up on it.
	deadline, _ := x.ctx.Deadline()
	ctx, cancel := context.WithTimeout(x.ctx, time.Until(deadline)*7/10)
	defer cancel()
	if x.Method == Auto {
		defer x.under(ctx)()
	}
	if x.relaxed == nil || len(x.relaxed.Config.Forget) == 0 || !x.proveRelaxed(x.relaxed, s, false) || s == nil {
		return
	}
	counters := slices.Clone(x.relaxed.Config.Forget)
	slices.SortStableFunc(counters, func(a, b machine.Var) int { return cmp.Compare(s.Variety(a), s.Variety(b)) })
	const mostFailures = 2
	failures := 0
	for _, v := range counters {
		if x.decided() || failures == mostFailures || !x.hasGoal() || x.ctx.Err() != nil {
			return
		}
		forget := slices.DeleteFunc(slices.Clone(x.bound.Model().Config.Forget), func(other machine.Var) bool { return other == v })
		if len(forget) == 0 || !x.proveRelaxed(x.learnWithout(forget), s, true) {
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
	if i := firstReached(proof, isStuck); i >= 0 {
		v, forget := model.Points[i].Var, model.Config.Forget
		return v != learn.NoVar && !slices.Contains(forget, v) && x.proveRelaxed(x.learnWithout(append(slices.Clip(forget), v)), s, rationed)
	}
	if proof.Err() != nil {
		debug.FreeOSMemory()
		return false
	}
	x.bound, x.relaxedJudge = proof, nil
	x.consult(s)
	return true
}

// consult has the bound judge the states of a search.
func (x *exploration) consult(s *search.Search) {
	proof, proved := x.bound.(*prove.Proof)
	if !proved || s == nil || x.winnable() != Yes || x.decided() {
		return
	}
	if x.relaxedJudge == nil {
		judge := proof.Solve(x.isWin)
		if proof.Err() != nil {
			return
		}
		x.relaxedJudge = judge
	}
	if !x.relaxedJudge.Any() {
		return
	}
	if losses, err := s.Consult(x.ctx, x.relaxedJudge); err == nil {
		x.losses = losses
	}
}
