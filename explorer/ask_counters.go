package explorer

import (
	"context"
	"slices"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/witness"
	"awstest/internal/machine"
)

// This file decides whether a counter can exceed a limit. To exceed it is the goal, at which
// play stops, so even a counter that grows for ever has only so many values to explore.

// watcher is a game that hides from the explorer the variables that no rule depends on, but can reveal one on request.
type watcher interface {
	// Watching returns the same game, with one more variable in plain view.
	Watching(v machine.Var) (machine.Game, error)
}

// watching returns the question in which a variable is part of the state, even if no rule tests it.
func (q question) watching(v machine.Var) (question, error) {
	var err error
	if game, ok := q.config.Game.(watcher); ok {
		q.config.Game, err = game.Watching(v)
	}
	q.config.Keep = []machine.Var{v}
	return q, err
}

// exceeding returns the question whose goal is a variable above a limit.
func (q question) exceeding(v machine.Var, limit int) question {
	q = q.withGoal(goal{settled: true, test: wonWhenTurnEnds})
	q.config.Monitor.AfterTurn = func(s machine.State, _ machine.Point) learn.Ruling {
		if s.In(v, limit+1, machine.Max) {
			return learn.Wins
		}
		return learn.Allowed
	}
	return q
}

func (q question) canExceed(ctx context.Context, v machine.Var, limit int) Answer {
	q = q.exceeding(v, limit)
	route, pumped := q.pump(ctx, v, limit)
	answer := Answer{Verdict: Yes, Route: route}
	if !pumped {
		answer = canHappen(ctx, q)
	}
	if answer.Verdict == Yes {
		answer.Value = q.valueAfter(answer.Route, v)
	}
	return answer
}

// Exploring takes a step for each value of a counter. So for a far limit, a short
// search first looks for a way past a near one, whose last commands can be repeated.
const (
	nearLimit      = 50
	farLimit       = 1000
	pumpStates     = 20_000
	pumpTimeShare  = 6 // a sixth of the time allowed
	longestLap     = 12
	longestPumping = 200_000
)

// pump returns a route that exceeds a far limit by going round the same commands, if it finds one quickly.
func (q question) pump(ctx context.Context, v machine.Var, limit int) (Route, bool) {
	start := q.config.Variables[v]
	if limit < start+farLimit {
		return Route{}, false
	}
	near := q.exceeding(v, start+nearLimit)
	near.Method, near.States = Search, pumpStates
	solving, reporting, stop := startClock(ctx, q.Time/pumpTimeShare)
	defer stop()
	found := reachAsAsked(solving, near, nil)
	commands, _ := near.shortestRoute(reporting, found, tracesToGoal(&found.Evidence))
	if commands == nil {
		return Route{}, false
	}
	// The finder plays by the configuration of its model, and needs none of the moves.
	q.config.Interpret = true
	q.config.Follow = q.problem().Config.Follow
	model, err := learn.Learn(ctx, q.config)
	if err != nil {
		return Route{}, false
	}
	finder := &witness.Finder{Origin: q.origin, Model: model}
	for length := 1; length <= min(longestLap, len(commands)-1); length++ {
		longer := repeatUntilWon(finder, commands, commands[len(commands)-length:], v)
		if route, ok := finder.Verify(longer, winning); ok {
			return routeOf(route), true
		}
	}
	return Route{}, false
}

// repeatUntilWon adds laps to some commands until they reach the goal.
// It returns nil if a lap fails to raise a variable.
func repeatUntilWon(finder *witness.Finder, commands, lap []learn.Command, v machine.Var) []learn.Command {
	player := finder.After(commands)
	commands = slices.Clone(commands)
	for before := machine.Min; player.Values[v] > before && len(commands) < longestPumping; {
		before = player.Values[v]
		for _, command := range lap {
			if !player.At.Waiting() {
				return nil
			}
			goesOn := player.Play(len(commands), command)
			command.Draws = slices.Clone(player.Log().Draws)
			commands = append(commands, command)
			switch {
			case player.Won:
				return commands
			case !goesOn:
				return nil
			}
		}
	}
	return nil
}
