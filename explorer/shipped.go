package explorer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"awstest/engine"
	"awstest/explorer/internal/diagnose"
	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/parallel"
	"awstest/explorer/internal/witness"
	"awstest/internal/findings"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// Players get the format's own program, which plays some turns differently. Such a turn
// has warnings. A route is portable if it has none, and so works on that program too.

// makePortable replaces the routes that are not portable, where it finds others that are.
// Of a game that is shipped, it reports when no way to win is.
func (r *Result) makePortable(
	ctx context.Context, q question, plain *evidence.Evidence, shortcuts shortcutPlay, win portableWin,
) {
	if plain.Under == nil {
		return
	}
	narrow := q.avoidingDifferences()
	if r.Winnable == Yes && !q.isPortable(r.Walkthrough) {
		r.makeWinPortable(ctx, narrow, plain.Under.Model(), win)
	}
	routes := make([]*Route, len(r.Findings))
	parallel.Do(q.workersFor(plain.Under.Model()), len(routes), func(i int) {
		f, found := r.Findings[i], plain
		if q.isPortable(r.Routes[f.ID]) || f.Kind == findings.ProgramDiffers {
			return
		}
		if f.Kind == findings.ShortcutTrap {
			found = shortcuts.evidence()
		}
		if route, ok := portableRoute(ctx, narrow, found, f, r.Routes[f.ID], r.Walkthrough); ok {
			routes[i] = &route
		}
	})
	for i, route := range routes {
		if f := &r.Findings[i]; route != nil {
			f.Commands, f.Draws, r.Routes[f.ID] = route.Commands, route.Draws, *route
		}
	}
}

// avoidingDifferences returns the same question about portable play.
func (q question) avoidingDifferences() question {
	q.config.Monitor.AvoidDifferences = true
	if native, ok := q.config.Game.(machine.Native); ok {
		q.config.Keep = slices.Concat(q.config.Keep, native.Watched())
	}
	q.origin.Row = q.origin.Row.Clone()
	q.origin.Row.Watchful = true
	return q
}

// finderOn returns a finder that takes its moves from a model, and obeys the question's own monitor.
func (q *question) finderOn(model *learn.Model) *witness.Finder {
	monitored := *model
	monitored.Config.Monitor, monitored.Config.Keep = q.config.Monitor, q.config.Keep
	return &witness.Finder{Origin: q.origin, Model: &monitored}
}

// firstOwnTurn is the first turn of a route that the explorer chose, and that was not given to it.
func (q *question) firstOwnTurn() int {
	if q.origin.Later() {
		return len(q.origin.Prefix.Commands) + 1
	}
	return 0
}

// differingTurns returns the numbers of a route's own turns that have warnings.
func (q *question) differingTurns(route Route) (numbers []int) {
	for i := q.firstOwnTurn(); i < len(route.Transcript); i++ {
		if len(route.Transcript[i].Warnings) > 0 {
			numbers = append(numbers, i)
		}
	}
	return numbers
}

func (q *question) isPortable(route Route) bool { return len(q.differingTurns(route)) == 0 }

// commandsOf returns a route's commands from the origin on. The first stands for the opening.
func (q *question) commandsOf(route Route) (commands []learn.Command) {
	if q.origin.Later() {
		commands = append(commands, learn.Command{})
	}
	for _, turn := range route.Transcript[min(q.firstOwnTurn(), len(route.Transcript)):] {
		isOdd := len(commands) > 0 && slices.Contains(route.Odd, turn.Input)
		commands = append(commands, learn.Command{Phrase: turn.Input, Draws: turn.Draws, Odd: isOdd})
	}
	return commands
}

func (q *question) winTarget() witness.Target {
	if q.config.Goal == nil {
		return endingTarget(q.world, q.goal.ending)
	}
	return witness.Target{Holds: func(m *witness.Moment) bool { return m.Won }}
}

// makeWinPortable replaces the walkthrough. If it cannot, a shipped game has an error or an unknown verdict.
func (r *Result) makeWinPortable(ctx context.Context, q question, model *learn.Model, win portableWin) {
	route, ok := q.finderOn(model).Verify(win.commands, q.winTarget())
	switch {
	case ok && q.isPortable(routeOf(route)):
		r.replaceWin(routeOf(route))
	case !q.origin.Game.IsShipped():
	case win.none:
		r.addUnportableWin(q, findings.Proved)
	default:
		r.addUnportableWin(q, findings.Suspected)
		r.Winnable, r.Walkthrough = Unknown, Route{Commands: []string{}, Draws: []int{}}
		r.leaveOpen(ctx, "The game can be won as it is written, but no win was found that the shipped game plays "+
			"in the same way.")
	}
}

// replaceWin changes the walkthrough, and the route of the ending that it comes to.
func (r *Result) replaceWin(route Route) {
	world := r.Explored.Machine().World()
	old, now := r.Walkthrough.Transcript[len(r.Walkthrough.Commands)], route.Transcript[len(route.Commands)]
	sameEnding := old.Ended == now.Ended && old.Room == now.Room &&
		lastMessage(world, old.Texts) == lastMessage(world, now.Texts)
	for i, e := range r.Endings {
		if sameEnding && slices.Equal(e.Commands, r.Walkthrough.Commands) {
			r.Endings[i].Route = route
		}
	}
	r.Walkthrough = route
}

// addUnportableWin reports that every win passes a difference, and lists those that the walkthrough passes.
func (r *Result) addUnportableWin(q question, certainty findings.Certainty) {
	var places []findings.Related
	turns := q.differingTurns(r.Walkthrough)
	for _, number := range turns {
		for _, warning := range r.Walkthrough.Transcript[number].Warnings {
			if place := q.placeOf(warning); !slices.Contains(places, place) {
				places = append(places, place)
			}
		}
	}
	which := "every way to win"
	if certainty == findings.Suspected {
		which = "every win that was found"
	}
	message := fmt.Sprintf("%s passes a place that the shipped game plays differently, such as this: %s",
		which, places[0].Message)
	// Accepting some differences must not accept others, so each is part of the id.
	identity := []string{"every win"}
	for _, place := range places {
		identity = append(identity, q.lineAt(place.Source))
	}
	slices.Sort(identity[1:])
	f := findings.New(findings.ProgramDiffers, findings.Error, places[0].Source, message, slices.Compact(identity)...)
	f.Certainty, f.Related, f.Room = certainty, places[1:], r.Walkthrough.Transcript[turns[0]].Room
	r.add(diagnose.Finding{Finding: f, Route: routeUpTo(r.Walkthrough.Transcript, turns[0])})
	r.Findings = findings.Tidy(r.Findings)
}

// routeUpTo returns the route that ends with one turn of a transcript.
func routeUpTo(turns []engine.Turn, last int) *witness.Route {
	route := &witness.Route{Commands: []string{}, Draws: []int{}, Transcript: turns[: last+1 : last+1]}
	for i, turn := range route.Transcript {
		route.Draws = append(route.Draws, turn.Draws...)
		if i > 0 {
			route.Commands = append(route.Commands, turn.Input)
		}
	}
	return route
}

// placeOf splits a turn's warning into the line that it begins with, if any, and the rest.
func (q *question) placeOf(warning string) findings.Related {
	for file := range q.world.Sources {
		place, inFile := strings.CutPrefix(warning, file+":")
		number, message, _ := strings.Cut(place, ": ")
		if line, err := strconv.Atoi(number); inFile && err == nil {
			return findings.Related{Source: engine.Source{File: file, Line: line}, Message: message}
		}
	}
	return findings.Related{Source: engine.Source{File: q.origin.Game.Path()}, Message: warning}
}

// lineAt returns the text of a line of the game, or nothing.
func (q *question) lineAt(source engine.Source) string {
	if lines := text.Lines(q.world.Sources[source.File]); 0 < source.Line && source.Line <= len(lines) {
		return lines[source.Line-1]
	}
	return ""
}

// leaveOpen makes the result undecided, for a reason.
func (r *Result) leaveOpen(ctx context.Context, reason string) {
	if r.Complete || r.Stopped == "decided" {
		stops := map[error]string{context.Canceled: "interrupted", context.DeadlineExceeded: "time"}
		r.Stopped = cmp.Or(stops[ctx.Err()], "limit")
	}
	r.Complete, r.AllCauses, r.Gaps = false, false, append(r.Gaps, reason)
}
