package solve

import (
	"cmp"
	"context"
	"slices"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/explorer/internal/parallel"
	"awstest/explorer/internal/prove"
	"awstest/internal/machine"
)

// judgement is what is known of whether one forgotten resource can strand a player.
type judgement struct {
	learn.Resource
	// model is the relaxed game with the resource brought back, or nil.
	model *learn.Model
	// beaten, if set, is the proof in which an opponent who controls the resource can strand the player.
	beaten   *prove.Adversary
	stranded *evidence.Losses
	harmless bool
}

// judgeResources asks of each resource that a relaxed game forgot whether a player can get stuck only for want of it.
func (s *Solver) judgeResources(ctx context.Context, relaxed *evidence.Losses) {
	forgotten := s.verdicts().Forgotten()
	judgements := make([]*judgement, len(forgotten))
	parallel.Do(s.budget.pair(), len(forgotten), func(i int) {
		judgements[i] = &judgement{Resource: forgotten[i], model: bringBack(ctx, relaxed.Model, forgotten[i].Vars)}
	})
	for _, j := range judgements {
		// A loss can be proved in any model, even if harmlessness cannot.
		if model := cmp.Or(j.model, s.exact); !j.Total && j.matters() && model != nil && !model.Config.Interpret {
			j.stranded = s.waitOut(ctx, model, j.Resource, relaxed.Oracle)
		}
	}
	strands := func(j *judgement) bool { return j.stranded != nil }
	if len(forgotten) > 1 && !slices.ContainsFunc(judgements, strands) {
		model := bringBack(ctx, relaxed.Model, variablesOf(forgotten))
		if relaxed.AllHarmless, _ = s.oppose(ctx, model, forgotten); relaxed.AllHarmless {
			return
		}
	}
	parallel.Do(s.budget.pair(), len(judgements), func(i int) {
		switch j := judgements[i]; {
		case !j.matters():
			j.harmless = !j.model.Guesses
		case !strands(j):
			j.harmless, j.beaten = s.oppose(ctx, j.model, []learn.Resource{j.Resource})
		}
	})
	for _, j := range judgements {
		if j.beaten != nil {
			j.stranded = s.leakOut(ctx, j, relaxed.Oracle)
			j.harmless, j.beaten = j.stranded == nil && j.beaten.NeverBeaten(), nil
		}
		switch {
		case j.stranded != nil:
			s.addReal(j.stranded)
		case j.harmless:
			relaxed.Harmless = append(relaxed.Harmless, j.Vars[0])
		case j.model != nil && s.keepGoing(ctx):
			s.proveAlone(ctx, j.model, j.Resource, relaxed)
		}
	}
}

// matters is false if slicing has shown that no puzzle depends on the resource.
func (j *judgement) matters() bool {
	return j.model == nil || len(except(j.Vars, j.model.SlicedOut)) > 0
}

// bringBack returns a relaxed game with some variables remembered again, and otherwise the same moves.
// It returns nil if the learner itself had to forget one of them.
func bringBack(ctx context.Context, relaxed *learn.Model, vars []machine.Var) *learn.Model {
	learned := relaxed.Learned()
	if len(except(vars, learned.Config.Forget)) < len(vars) {
		return nil
	}
	model := learned.Without(except(relaxed.Config.Forget, vars))
	if relaxed.IsSlice() {
		return model.Slice(ctx)
	}
	return model
}

// oppose finds out whether some resources strand nobody even if an opponent controls them.
// If that opponent can strand the player with a total, it also returns the proof.
func (s *Solver) oppose(
	ctx context.Context, model *learn.Model, resources []learn.Resource,
) (harmless bool, beaten *prove.Adversary) {
	if model == nil || model.Guesses {
		return false, nil
	}
	doing := "proving with " + model.World().Variables[resources[0].Vars[0]].Name
	adversary := prove.ReachAgainst(ctx, model, resources, s.budget.proofLimits(determined, pairedShare, doing))
	s.takeShortcuts(ctx, adversary.Proof)
	if adversary.Err() != nil || evidence.HasGaps(adversary) {
		return false, nil
	}
	harmless = adversary.Harmless(ctx, s.Won)
	if !harmless && resources[0].Total && adversary.Err() == nil {
		return false, adversary
	}
	return harmless, nil
}

// proveAlone proves a game in which one resource is brought back, and takes the losses that are put down to it.
func (s *Solver) proveAlone(ctx context.Context, model *learn.Model, r learn.Resource, relaxed *evidence.Losses) {
	if model == s.exact && !s.budget.Method.pretendsLarge() {
		return // That is the exact proof, which comes later.
	}
	doing := "proving with " + model.World().Variables[r.Vars[0]].Name
	proof := s.prove(ctx, model, s.budget.proofLimits(ordinary, sharedShare, doing))
	if proof.Err() != nil || evidence.HasGaps(proof) {
		return
	}
	all := s.solveProof(ctx, proof)
	if all == nil || all.Of == nil {
		return
	}
	own := evidence.Losses{Model: model, Oracle: all.Oracle}
	for _, class := range all.Classes {
		if class.Resource == r.Vars[0] {
			own.Classes = append(own.Classes, class)
		}
	}
	if len(own.Classes) == 0 && !model.Guesses {
		relaxed.Harmless = append(relaxed.Harmless, r.Vars[0])
		return
	}
	missed := s.witnessed.Missed
	s.realise(ctx, &own)
	s.Losses, s.witnessed.Missed = append(s.Losses, own), missed || s.witnessed.Missed
}

// waitOut looks for a real state that is lost for want of a timer, and returns nil if it finds none. It waits
// until the timer has run out, and then proves from that one state, which is cheap once little can happen.
func (s *Solver) waitOut(
	ctx context.Context, model *learn.Model, timer learn.Resource, relaxed loss.Oracle,
) *evidence.Losses {
	finder, tried := s.finder(), map[string]bool{}
	for _, e := range []effort{brief, ordinary} {
		for _, start := range s.tickingStarts(ctx, timer) {
			commands, spent := finder.WaitOut(start, timer.Vars, longestWait)
			from, located := model.Locate(spent.At, spent.Values)
			if !located || tried[from.Key()] || !relaxed.Hopeful(spent) || ctx.Err() != nil {
				continue
			}
			limits := s.budget.proofLimits(e, pairedShare, "waiting for "+model.World().Variables[timer.Vars[0]].Name)
			at := sample{commands, spent, from}
			oracle, err := s.proveLost(ctx, model, at, limits)
			if oracle != nil {
				v := timer.Vars[0]
				return at.losses(model, oracle, loss.Cause{Kind: loss.ByTime, Rule: machine.NoRule, Var: v, Resource: v})
			}
			tried[from.Key()] = !isOutOfWork(err)
		}
	}
	return nil
}

// tickingStarts returns real commands after which waiting runs a timer down. They are taken from the way to win,
// after each time that the timer starts, and from the ways to the rules that test it.
func (s *Solver) tickingStarts(ctx context.Context, timer learn.Resource) (starts [][]learn.Command) {
	finder, model := s.finder(), s.Under.Model()
	var rules []machine.RuleID
	for rule := range machine.RuleID(len(model.Rules)) {
		if slices.Contains(timer.Rules, rule) || model.TestsAny(rule, timer.Vars) {
			rules = append(rules, rule)
		}
	}
	for _, route := range slices.Insert(s.waysToRules(rules), 0, s.winningCommands()) {
		for _, start := range finder.TickingStarts(route, timer.Vars) {
			if len(starts) < mostWaits && ctx.Err() == nil {
				starts = append(starts, start)
			}
		}
	}
	slices.SortStableFunc(starts, func(a, b []learn.Command) int { return len(a) - len(b) })
	return starts
}
