package solve

import (
	"context"
	"slices"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/explorer/internal/prove"
	"awstest/explorer/internal/witness"
	"awstest/internal/machine"
)

// prove finds the states of a model: first those of ordinary play, and then those that its shortcuts lead to.
//
// A password that is typed in the wrong chapter can mix the chapters' states into far more than
// ordinary play has. Such a shortcut is usually a trap, too. So in a large game each shortcut is
// first tried along the way to win, and one that is shown to be a trap is followed no further.
func (s *Solver) prove(ctx context.Context, model *learn.Model, limits prove.Limits) *prove.Proof {
	proof := prove.Reach(ctx, model, limits)
	if !model.Config.TypeShortcuts || proof.Err() != nil {
		return proof
	}
	rooms := evidence.Rooms(proof)
	missesRoom := func(room machine.Room) bool { return !rooms[room.Number] }
	if s.shortcutTraps == nil && s.Won != nil && proof.Work() > smallProof &&
		!slices.ContainsFunc(model.World().Rooms, missesRoom) {
		s.shortcutTraps = s.tryShortcuts(ctx, proof)
	}
	s.takeShortcuts(ctx, proof)
	return proof
}

// takeShortcuts has a proof follow the shortcuts that are typed, but for those that are known to be traps.
func (s *Solver) takeShortcuts(ctx context.Context, proof *prove.Proof) {
	if !proof.Model().Config.TypeShortcuts {
		return
	}
	var traps []machine.RuleID
	for _, losses := range s.shortcutTraps {
		traps = append(traps, losses.Classes[0].Rule)
	}
	proof.TakeShortcuts(ctx, traps)
}

// tryShortcuts types each shortcut at some prompts on a way to win, and returns the losses of those that are traps there.
func (s *Solver) tryShortcuts(ctx context.Context, proof *prove.Proof) (traps []evidence.Losses) {
	model := proof.Model()
	finder := &witness.Finder{Origin: s.problem.Origin, Model: model}
	route, analysis := s.shortWin(ctx, finder, evidence.WayTo(proof, s.Won)), loss.NewAnalysis(model, s.mayWin)
	for id, rule := range model.World().Rules {
		if rule.Role != machine.Shortcut {
			continue
		}
		if trap := s.tryShortcut(ctx, finder, analysis, route, machine.RuleID(id)); trap != nil {
			traps = append(traps, *trap)
		}
	}
	return traps
}

// tryShortcut returns a loss that comes of typing a shortcut on a route, or nil. It tries the cheapest arguments first.
func (s *Solver) tryShortcut(
	ctx context.Context, finder *witness.Finder, analysis *loss.Analysis, route []learn.Command, rule machine.RuleID,
) *evidence.Losses {
	model, samples := finder.Model, typeAlong(finder, route, rule)
	found := func(at sample, oracle loss.Oracle) *evidence.Losses {
		cause := loss.Cause{Kind: loss.ByShortcut, Rule: rule, Var: learn.NoVar, Resource: learn.NoVar}
		return at.losses(model, oracle, cause)
	}
	for _, at := range samples {
		if analysis.Lost(at.state) {
			return found(at, analysis.At(at.state.At))
		}
	}
	// Late in the game little is left to do, so a proof from there is short.
	slices.Reverse(samples)
	for _, at := range samples {
		limits := prove.Limits{Memory: s.budget.share(modelShare), Work: shortcutProof}
		if oracle, _ := s.proveLost(ctx, model, at, limits); oracle != nil {
			return found(at, oracle)
		}
	}
	return nil
}

// typeAlong returns the different states that a shortcut leads to, from prompts that are evenly spread over a route.
func typeAlong(finder *witness.Finder, route []learn.Command, rule machine.RuleID) (samples []sample) {
	model, seen := finder.Model, map[string]bool{}
	for i := 1; i <= shortcutSamples && len(route) > 1; i++ {
		commands := slices.Clone(route[:1+(len(route)-2)*i/shortcutSamples])
		commands = append(commands, learn.Command{Phrase: model.World().Rules[rule].Command})
		p := finder.After(commands)
		at, located := model.Locate(p.At, p.Values)
		followed := model.Config.Follow != nil && model.Config.Follow(rule, p.Before.At.Room)
		if located && !followed && slices.Contains(p.Rules, rule) && !seen[at.Key()] {
			seen[at.Key()], samples = true, append(samples, sample{commands, p.State, at})
		}
	}
	return samples
}
