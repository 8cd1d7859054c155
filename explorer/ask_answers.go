package explorer

import (
	"context"
	"iter"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/verdict"
	"awstest/explorer/internal/witness"
	"awstest/internal/machine"
)

// This file turns the evidence for an Inquiry's question into its answer.

// concludeWin answers a question whose goal is reached only by turns that the explorer follows.
func concludeWin(solving, reporting context.Context, q question, found *attempt) Answer {
	v := verdict.From(&found.Evidence)
	commands, route := q.shortestRoute(reporting, found, tracesToGoal(&found.Evidence))
	answer := Answer{Verdict: Verdict(v.Won(verdict.Witnessed{Win: commands != nil})), Route: route}
	answer.openingRoom = found.openingRoom
	if answer.Verdict == Unknown {
		return undecided(solving, found)
	}
	return answer
}

// concludeEvent is concludeWin for a goal that any turn can reach. A turn that restarts the
// game or takes a shortcut wins nothing, but the player sees what it prints.
func concludeEvent(solving, reporting context.Context, q question, found *attempt) Answer {
	answer := concludeWin(solving, reporting, q, found)
	if answer.Verdict == Yes || q.goal.parsed == nil || found.Under == nil {
		return answer
	}
	reachability := verdict.From(&found.Evidence).Reachability()
	for _, text := range q.goal.parsed.Texts {
		fact := found.Under.Model().TextFact(text)
		shown := reachability.Fact(fact)
		if shown == verdict.Yes {
			trace := func(yield func(learn.Trace) bool) { yield(found.Under.ToFact(fact)) }
			if commands, route := q.shortestRoute(reporting, found, trace); commands != nil {
				return Answer{Verdict: Yes, Route: route}
			}
		}
		if shown != verdict.No {
			answer = undecided(solving, found)
		}
	}
	return answer
}

// tracesToGoal yields a trace to each point of the goal that real states reach.
func tracesToGoal(e *evidence.Evidence) iter.Seq[learn.Trace] {
	return func(yield func(learn.Trace) bool) {
		if e.Under == nil {
			return
		}
		for i, point := range e.Under.Model().Points {
			if e.Won(&point.Key) && e.Under.Reached(int32(i)) && !yield(e.Under.ToPoint(int32(i))) {
				return
			}
		}
	}
}

var winning = witness.Target{Holds: func(m *witness.Moment) bool { return m.Won }}

// shortestRoute shortens and replays the first few traces that reach the goal, and returns the shortest.
// Its commands are nil if none does.
func (q *question) shortestRoute(
	ctx context.Context, found *attempt, traces iter.Seq[learn.Trace],
) (best []learn.Command, bestRoute Route) {
	const maxReplayed = 3
	replayed := 0
	for trace := range traces {
		finder := witness.Finder{Origin: q.origin, Model: found.Under.Model()}
		if commands, route, ok := finder.Route(ctx, finder.Model.Commands(trace), winning); ok {
			if best == nil || len(commands) < len(best) {
				best, bestRoute = commands, routeOf(route)
			}
			replayed++
		}
		if replayed == maxReplayed || ctx.Err() != nil {
			break
		}
	}
	return best, bestRoute
}

// shows reports whether a route prints a goal's text on its way.
func (q *question) shows(route Route, sight *machine.Goal) bool {
	origin := q.origin
	origin.Setup.Win = sight.Spec
	play, err := origin.Replay(witness.Route{Commands: route.Commands, Draws: route.Draws})
	return err != nil || play.Won()
}

// valueAfter returns what a variable holds at the end of a route that is known to replay.
func (q *question) valueAfter(route Route, v machine.Var) string {
	play, _ := q.origin.Replay(witness.Route{Commands: route.Commands, Draws: route.Draws})
	_, row, _ := play.Position()
	return q.world.Variables[v].Show(row.Values[v])
}

func cannotTell(reason string) Answer {
	return Answer{Verdict: Unknown, Stopped: "limit", Gaps: []string{reason}}
}

func undecided(solving context.Context, found *attempt) Answer {
	answer := Answer{Verdict: Unknown, Stopped: limitMet(solving, found.Stopped)}
	for _, gap := range found.Gaps() {
		if gap.Reason != "" {
			answer.Gaps = append(answer.Gaps, gap.Reason)
		}
	}
	return answer
}
