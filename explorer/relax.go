package explorer

import (
	"cmp"
	"runtime/debug"
	"slices"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/prove"
	"awstest/explorer/internal/search"
	"awstest/internal/machine"
)

// relax proves things about a game that has forgotten its counters, and lets each test of them go both ways.
//
// That game can do all that the real one can. So what it cannot reach is
// unreachable, and a real state from which it cannot win is unwinnable. It shows
// nothing to be reachable or winnable. While that leaves a verdict open,
// counters are brought back one at a time, those with the fewest values first.
func (x *exploration) relax(s *search.Search) {
	var counters []machine.Var
	for i := range x.world.Variables {
		v := machine.Var(i)
		if variable := &x.world.Variables[v]; variable.Kind == machine.Number && variable.Use != machine.Unread && x.varies(v) {
			counters = append(counters, v)
		}
	}
	if len(counters) == 0 || !x.proveRelaxed(counters, s) || s == nil {
		return
	}
	slices.SortStableFunc(counters, func(a, b machine.Var) int { return cmp.Compare(s.Variety(a), s.Variety(b)) })
	const mostFailures = 2
	failures := 0
	for _, v := range counters {
		if x.decided() || failures == mostFailures || !x.hasGoal() {
			return
		}
		forget := slices.DeleteFunc(slices.Clone(x.bound.Model().Config.Forget), func(other machine.Var) bool { return other == v })
		if len(forget) == 0 || !x.proveRelaxed(forget, s) {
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

// proveRelaxed reports whether the proof finishes with some variables forgotten. If so, it becomes the bound.
func (x *exploration) proveRelaxed(forget []machine.Var, s *search.Search) bool {
	config := x.config
	config.Forget, config.Interpret = forget, false
	model, err := learn.Learn(x.ctx, config)
	if err != nil {
		return false
	}
	limits := x.proofLimits(x.Method == Auto, "proving without counters")
	limits.NoTrails, limits.Work = true, 2*limits.Work
	proof := prove.Reach(model, limits)
	if i := firstReached(proof, func(key *learn.Key) bool { return key.Kind == learn.Stuck && !key.Won }); i >= 0 {
		v := model.Points[i].Var
		return v != learn.NoVar && !slices.Contains(forget, v) && x.proveRelaxed(append(slices.Clip(forget), v), s)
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
	if x.bound == nil || s == nil || x.winnable() != Yes || x.losses != nil && x.losses.Any() {
		return
	}
	if x.relaxedJudge == nil {
		judge := x.bound.Solve(x.isWin)
		if x.bound.Err() != nil {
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
