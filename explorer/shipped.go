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
	"awstest/explorer/internal/search"
	"awstest/explorer/internal/solve"
	"awstest/explorer/internal/verdict"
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
	for i := range r.Findings {
		f := &r.Findings[i]
		route, found := r.Routes[f.ID], plain
		if q.isPortable(route) || f.Kind == findings.ProgramDiffers {
			continue
		}
		if f.Kind == findings.ShortcutTrap {
			found = shortcuts.evidence()
		}
		if route, ok := portableRoute(ctx, narrow, found, *f, route, r.Walkthrough); ok {
			f.Commands, f.Draws, r.Routes[f.ID] = route.Commands, route.Draws, route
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

// commandsOf returns the commands of some turns from the origin on. The first stands for the opening.
func (q *question) commandsOf(turns []engine.Turn) (commands []learn.Command) {
	if q.origin.Later() {
		commands = append(commands, learn.Command{})
	}
	for _, turn := range turns[min(q.firstOwnTurn(), len(turns)):] {
		commands = append(commands, learn.Command{Phrase: turn.Input, Draws: turn.Draws})
	}
	return commands
}

func (q *question) winTarget() witness.Target {
	if q.config.Goal == nil {
		return endingTarget(q.world, q.goal.ending)
	}
	return witness.Target{Holds: func(m *witness.Moment) bool { return m.Won }}
}

// portableWin is what is known of portable ways to win.
type portableWin struct {
	// commands are one, not yet shortened, or nil.
	commands []learn.Command
	// none says that there is proved to be none.
	none bool
}

// findPortableWin tries the cheapest means first: the win in hand, a detour, a short search, and for a shipped game
// a proof. The last two go on beside other work, and the function that it returns waits for them.
func findPortableWin(ctx context.Context, q question, plain *attempt) func() portableWin {
	found := func(commands []learn.Command) func() portableWin {
		return func() portableWin { return portableWin{commands: commands} }
	}
	if plain.Under == nil || q.goal.won() == nil || ctx.Err() != nil {
		return found(nil)
	}
	model := plain.Under.Model()
	unmonitored, target := q.finderOn(model), q.winTarget()
	plain.firstWin = unmonitored.Cut(q.solutionCommands(), target)
	if plain.firstWin == nil {
		plain.firstWin = unmonitored.Cut(evidence.WayTo(plain.Under, q.goal.won()), target)
	}
	works := func(commands []learn.Command) bool {
		route, ok := unmonitored.Verify(commands, target)
		return ok && q.isPortable(routeOf(route))
	}
	if plain.firstWin == nil || works(plain.firstWin) {
		return found(plain.firstWin)
	}
	narrow, short := q.avoidingDifferences(), unmonitored.Shorten(ctx, plain.firstWin, target)
	narrow.config.Known, narrow.Solution, plain.firstWin = model.Config.Known, nil, short
	if commands := narrow.finderOn(model).Detour(ctx, short, len(short), nil, target, maxDetourTurns); works(commands) {
		return found(commands)
	}
	result := parallel.Start(q.Workers, func() portableWin {
		if commands := searchForWin(ctx, narrow, short); works(commands) {
			return portableWin{commands: commands}
		}
		if !q.origin.Game.IsShipped() {
			return portableWin{}
		}
		solved := solve.New(narrow.problem(), q.budget()).Reach(ctx)
		return portableWin{evidence.WayTo(solved.Under, solved.Won), verdict.From(&solved).Winnable() == verdict.No}
	})
	if q.Workers == 1 {
		result() // What comes next may take all the time that is left.
	}
	return result
}

// makeWinPortable replaces the walkthrough. If it cannot, a shipped game has an error or an unknown verdict.
func (r *Result) makeWinPortable(ctx context.Context, q question, model *learn.Model, win portableWin) {
	_, route, ok := q.finderOn(model).Route(ctx, win.commands, q.winTarget())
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

// searchForWin returns commands that win in the question's model, or nil if a short search finds none.
// It begins along some commands, for as long as the monitor allows them.
func searchForWin(ctx context.Context, q question, seed []learn.Command) []learn.Command {
	const patience, modelShare, searchShare = 20_000, 5, 3
	problem := q.problem()
	problem.Config.Workers, problem.Config.Memory = q.Workers, q.Memory/modelShare
	model, err := learn.Learn(ctx, problem.Config)
	if err != nil {
		return nil
	}
	s := search.New(model, search.Limits{Workers: q.Workers, Memory: q.Memory / searchShare, States: q.States})
	err = s.Follow(q.finderOn(model).States(seed))
	for err == nil && ctx.Err() == nil && !s.Done() && !evidence.Reaches(s, problem.Won) {
		if all, atLastNews := s.Expansions(); all-atLastNews > patience {
			break
		}
		err = s.Guide()
	}
	return evidence.WayTo(s, problem.Won)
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
