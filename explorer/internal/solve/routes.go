package solve

import (
	"context"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/witness"
	"awstest/internal/machine"
)

// winningCommands returns real commands that win, or nil.
func (s *Solver) winningCommands() []learn.Command {
	if s.problem.Solution != nil {
		return s.problem.Solution
	}
	return evidence.WayTo(s.Under, s.Won)
}

// shortWin returns a way to win without its needless commands. The author's solution is left as it is.
func (s *Solver) shortWin(ctx context.Context, finder *witness.Finder, route []learn.Command) []learn.Command {
	if s.problem.Solution != nil {
		return s.problem.Solution
	}
	ends := func(m *witness.Moment) bool { return m.Won || !m.At.Waiting() }
	end := &finder.After(route).Moment
	return finder.Shorten(ctx, route, witness.Target{Ends: ends, Holds: func(m *witness.Moment) bool {
		return m.EndsLike(end)
	}})
}

// waysToRules returns real commands that fire each of some rules, where they are known.
func (s *Solver) waysToRules(rules []machine.RuleID) (ways [][]learn.Command) {
	model := s.Under.Model()
	for _, rule := range rules {
		if fact := model.RuleFact(rule); s.Under.Shown(fact) {
			ways = append(ways, model.Commands(s.Under.ToFact(fact)))
		}
	}
	return ways
}
