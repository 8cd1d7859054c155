package solve

import (
	"context"
	"errors"
	"slices"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/explorer/internal/prove"
	"awstest/explorer/internal/verdict"
	"awstest/internal/machine"
)

// findLosses works out the losing turns afresh, from the best that is known of what play can reach.
func (s *Solver) findLosses(ctx context.Context) {
	before, witnessedBefore := s.Losses, s.witnessed
	s.Losses, s.witnessed = nil, verdict.Witnessed{Win: true, Causes: map[loss.Cause]bool{}}
	for _, trap := range s.shortcutTraps {
		s.addReal(&trap)
	}
	if proof, ok := s.Under.(*prove.Proof); ok && proof.Err() == nil {
		s.addReal(s.solveProof(ctx, proof))
	}
	if !s.verdicts().Exact() {
		s.findRelaxedLosses(ctx)
	}
	if s.Searched && (s.search.Done() || !slices.ContainsFunc(s.Losses, isWhole)) {
		s.addReal(s.solveSearch(ctx))
	}
	if !s.keepGoing(ctx) && len(before) > 0 {
		s.Losses, s.witnessed = before, witnessedBefore
	}
}

func isWhole(losses evidence.Losses) bool { return losses.Of != nil }

// addReal adds losses, if there are any, whose examples are sure to work.
func (s *Solver) addReal(losses *evidence.Losses) {
	if losses == nil {
		return
	}
	s.Losses = append(s.Losses, *losses)
	for _, class := range losses.Classes {
		s.witnessed.Causes[class.Cause] = true
	}
}

// solveProof returns the losses of a finished proof, or nil.
func (s *Solver) solveProof(ctx context.Context, proof *prove.Proof) *evidence.Losses {
	if losses, done := s.solved[proof]; done {
		return losses
	}
	s.solved[proof] = nil
	solved, err := proof.Solve(ctx, s.Won)
	if err != nil {
		s.Stopped = err
		return nil
	}
	losses := &evidence.Losses{Model: proof.Model(), Oracle: solved, DeadEnds: solved.DeadEnds(), Of: proof}
	if s.verdicts().Winnable() == verdict.Yes {
		losses.Classes, err = solved.Classes(ctx, s.Resources)
	}
	if err != nil {
		s.Stopped, losses.Of = err, nil
	}
	s.solved[proof] = losses
	return losses
}

// solveSearch returns the losses that the search's own graph proves, or nil.
func (s *Solver) solveSearch(ctx context.Context) *evidence.Losses {
	solved, err := s.search.Solve(ctx, s.Won)
	if err != nil {
		return nil
	}
	losses := &evidence.Losses{Model: s.search.Model(), Oracle: solved.Oracle, DeadEnds: solved.DeadEnds()}
	blamer := &loss.Blamer{Model: losses.Model, Oracle: losses.Oracle, Resources: s.Resources}
	wants := &wants{Solver: s, byForgotten: map[string]loss.Oracle{}}
	if s.verdicts().Winnable() == verdict.Yes {
		wanting := func(state loss.State) ([]*learn.Resource, bool) { return wants.of(ctx, state) }
		losses.Classes, err = solved.Classes(ctx, blamer, wanting)
	}
	if err == nil && s.search.Done() {
		losses.Of = s.search
	}
	return losses
}

// findRelaxedLosses lists the causes of the relaxed game, looks for real commands for each, and then judges each forgotten resource.
func (s *Solver) findRelaxedLosses(ctx context.Context) {
	switch over := s.Over.(type) {
	case *learn.Estimate:
		if s.Searched {
			s.addReal(s.consult(ctx, over.Model(), loss.ByPoints(over, s.Won)))
			s.addReal(s.analyseMishaps(ctx, over.Model()))
		}
	case *prove.Proof:
		if evidence.Space(s.Under) == s.Over {
			return
		}
		relaxed := s.solveProof(ctx, over)
		if relaxed == nil {
			return
		}
		loops, err := over.Loops(ctx)
		s.MayLoop = len(loops) > 0 || err != nil
		whole := *relaxed
		if s.verdicts().Winnable() == verdict.Yes {
			s.realise(ctx, relaxed)
			s.judgeResources(ctx, &whole)
		}
		s.Losses = append(s.Losses, whole)
	}
}

// analyseMishaps looks for traps in a game of which no proof finishes. It runs a value analysis wherever
// one more command breaks the way to win, and after each rule has fired. It may return nil.
func (s *Solver) analyseMishaps(ctx context.Context, model *learn.Model) *evidence.Losses {
	if s.verdicts().Winnable() != verdict.Yes {
		return nil
	}
	finder, analysis := s.finder(), loss.NewAnalysis(model, s.mayWin)
	var prompts []machine.Point
	mishaps := finder.Mishaps(ctx, s.shortWin(ctx, finder, s.winningCommands()), analysis.Lost)
	for rule := range machine.RuleID(len(model.Rules)) {
		if fact := model.RuleFact(rule); s.search.Shown(fact) && ctx.Err() == nil {
			if commands := finder.UntilLost(finder.Model.Commands(s.search.ToFact(fact)), analysis.Lost); commands != nil {
				mishaps = append(mishaps, commands)
			}
		}
	}
	for _, commands := range mishaps {
		s.follow(commands[:len(commands)-1])
		prompts = append(prompts, finder.After(commands).At)
	}
	if len(prompts) == 0 {
		return nil
	}
	losses := s.consult(ctx, model, analysis.SoFar())
	if losses != nil {
		losses.Oracle = analysis.At(prompts...)
	}
	return losses
}

// consult returns the losing turns among the search's states that another model's oracle knows of, or nil.
func (s *Solver) consult(ctx context.Context, model *learn.Model, oracle loss.Oracle) *evidence.Losses {
	judged, err := s.search.Consult(ctx, oracle)
	if err != nil {
		return nil
	}
	losses := &evidence.Losses{Model: model, Oracle: oracle, DeadEnds: judged.DeadEnds()}
	losses.Classes, err = judged.Classes(ctx, &loss.Blamer{Model: s.search.Model(), Oracle: oracle, Resources: s.Resources}, nil)
	s.Stopped = errors.Join(s.Stopped, err)
	return losses
}

// realise looks for real commands for each cause of a relaxed game. It tries the relaxed game's own examples,
// then the states that the search has found, then small deviations from the way to win, and at last steering.
func (s *Solver) realise(ctx context.Context, relaxed *evidence.Losses) {
	finder := s.finder()
	tries := map[loss.Cause]int{}
	for _, class := range relaxed.Classes {
		if !s.witnessed.Causes[class.Cause] && tries[class.Cause] < mostTries && ctx.Err() == nil {
			tries[class.Cause]++
			if finder.Cut(class.Example(), finder.Losing(relaxed.Oracle, class)) != nil {
				s.witnessed.Causes[class.Cause] = true
			}
		}
	}
	missing := func() bool {
		return slices.ContainsFunc(relaxed.Classes, func(class loss.Class) bool { return !s.witnessed.Causes[class.Cause] })
	}
	if s.Searched && (missing() || len(relaxed.DeadEnds) > 0) {
		for _, commands := range finder.Deviations(ctx, s.winningCommands(), relaxed.Oracle.Lost) {
			s.follow(commands[:len(commands)-1])
		}
		s.addReal(s.consult(ctx, relaxed.Model, relaxed.Oracle))
	}
	s.steer(ctx, relaxed)
	s.witnessed.Missed = missing()
}

// steer tries the relaxed game's way to each cause that has no commands yet, from each prompt on the way to win.
// The way is short from some of them, and there the lamp is lit and the load is right.
func (s *Solver) steer(ctx context.Context, relaxed *evidence.Losses) {
	finder, tries := s.finder(), map[loss.Cause]int{}
	steered := evidence.Losses{Model: relaxed.Model, Oracle: relaxed.Oracle}
	var route []learn.Command
	for _, class := range relaxed.Classes {
		if s.witnessed.Causes[class.Cause] || class.Approach == nil || tries[class.Cause] == mostTries {
			continue
		}
		tries[class.Cause]++
		if route == nil {
			route = s.shortWin(ctx, finder, s.winningCommands())
		}
		if commands := finder.Approach(ctx, route, class, finder.Losing(relaxed.Oracle, class)); commands != nil {
			class.Example = func() []learn.Command { return commands }
			steered.Classes, s.witnessed.Causes[class.Cause] = append(steered.Classes, class), true
		}
	}
	if len(steered.Classes) > 0 {
		s.addReal(&steered)
	}
}
