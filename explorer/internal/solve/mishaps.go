package solve

import (
	"context"
	"slices"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/explorer/internal/search"
	"awstest/explorer/internal/verdict"
	"awstest/internal/machine"
)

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
	if len(mishaps) == 0 {
		return nil
	}
	// A search of only these routes blames their turns. That is quick, so it goes on even if the time has run out.
	routes := search.New(s.search.Model(), s.budget.searchLimits())
	for _, commands := range mishaps {
		if routes.Follow(finder.States(commands[:len(commands)-1])) == nil {
			prompts = append(prompts, finder.After(commands).At)
		}
	}
	losses := s.consult(context.WithoutCancel(ctx), routes, model, analysis.SoFar())
	if losses == nil {
		return nil
	}
	// The search took a state that had not been analysed to be hopeful, and some of those are lost already.
	losses.Oracle = analysis.At(prompts...)
	losses.Classes = slices.DeleteFunc(losses.Classes, func(class loss.Class) bool {
		return finder.Cut(class.Example(), finder.Losing(losses.Oracle, class)) == nil
	})
	return losses
}
