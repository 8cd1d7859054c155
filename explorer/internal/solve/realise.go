package solve

import (
	"context"
	"slices"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
)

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
		s.addReal(s.consult(ctx, s.search, relaxed.Model, relaxed.Oracle))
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
