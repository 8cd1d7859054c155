package explorer

import (
	"context"
	"fmt"
	"slices"

	"awstest/explorer/internal/diagnose"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/verdict"
	"awstest/explorer/internal/witness"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// goal is what counts as winning, and how that was settled.
type goal struct {
	// settled says that the goal was given or has been chosen, even if none could be.
	settled bool
	// spec is as --win takes it, and parsed is that resolved. Both are empty for an ending that nothing names.
	spec   string
	parsed *machine.Goal
	// ending is set if the goal is one of the game's endings, and not a message wherever it is printed.
	ending *learn.Key
	// test, if set, alone says which points reach the goal.
	test func(*learn.Key) bool

	guessed bool
	message string
	// printedElsewhere says that the guessed ending's message is also printed without it. Then the
	// message is the goal, so that the result means what it says.
	printedElsewhere bool
	// tracksMessages says that it took Config.TrackMessages to tell the endings apart.
	tracksMessages bool
	// doubts are the endings that were not reached and could be the win.
	doubts []Candidate
	// endings are those that it was chosen from, if they are routes from the origin.
	endings []ending
}

// won returns a test for the points that reach the goal, or nil if there is no goal or it is in doubt.
func (g goal) won() func(*learn.Key) bool {
	if g.test != nil {
		return g.test
	}
	if g.parsed == nil && g.ending == nil || len(g.doubts) > 0 {
		return nil
	}
	return func(key *learn.Key) bool { return key.Won || g.ending != nil && key.SameEnding(g.ending) }
}

// namedGoal returns the goal that the options give, or the ending of the author's solution.
func (q *question) namedGoal() (g goal, err error) {
	g.spec, g.settled = q.Win, q.Win != "" || q.Solution != nil
	if g.spec == "" && q.Solution != nil {
		if g.ending, err = q.solutionEnding(); err != nil {
			return g, err
		}
		g.spec = nameEnding(q.world, g.ending, q.Solution.Play.Last()).Goal
	}
	if g.spec == "" {
		return g, nil
	}
	if g.parsed, err = machine.ParseGoal(q.world, g.spec); err != nil {
		return g, fmt.Errorf("%s: %w", q.origin.Game.Path(), err)
	}
	if g.ending != nil && !g.parsed.Computed() {
		g.ending = nil
	}
	return g, q.checkSolution(g.spec)
}

func (q *question) solutionError(message string) error {
	s, line := q.Solution, 0
	if played := len(s.Play.Transcript()) - 1; 0 < played && played <= len(s.Lines) {
		line = s.Lines[played-1]
	}
	return text.Errorf(s.File, line, "%s; see why with `awstest play --script`", message)
}

// solutionEnding returns the ending that the author's solution comes to.
func (q *question) solutionEnding() (*learn.Key, error) {
	last := q.Solution.Play.Last()
	key := &learn.Key{Kind: learn.Ending, Last: lastMessage(q.world, last.Texts), Rule: machine.NoRule}
	for _, id := range last.Rules {
		if int(id) < len(q.world.Rules) && q.world.Rules[id].Ends {
			key.Rule = id
		}
	}
	if key.Rule != machine.NoRule {
		key.Quitting = q.world.Rules[key.Rule].Role == machine.Quitting
	}
	restarts := last.Rewound && key.Rule != machine.NoRule
	if last.Ended == "" && !restarts || last.Fault != "" || key.Quitting {
		return nil, q.solutionError("the solution stops here without an ending that could be the win, so give --win too")
	}
	return key, nil
}

// checkSolution returns an error if the author's solution does not reach a goal.
func (q *question) checkSolution(spec string) error {
	if q.Solution == nil {
		return nil
	}
	origin := witness.Origin{Game: q.origin.Game, Setup: q.Solution.Play.Setup()}
	origin.Setup.Win, origin.Setup.SaveFolder = spec, ""
	var route witness.Route
	for i, turn := range q.Solution.Play.Transcript() {
		route.Draws = append(route.Draws, turn.Draws...)
		if i > 0 {
			route.Commands = append(route.Commands, turn.Input)
		}
	}
	if p, err := origin.Replay(route); err != nil || !p.Won() {
		return q.solutionError("the solution stops here without reaching " + spec)
	}
	return nil
}

// chooseGoal takes as the win the ending whose route changes most, and looks for endings that put that in doubt.
// If some may yet be reached, it has the solver look for them.
func chooseGoal(solving, reporting context.Context, q question, plain *attempt) goal {
	g := guessGoal(reporting, q, plain)
	isOpen := func(c Candidate) bool { return c.Reached == Unknown }
	if slices.ContainsFunc(g.doubts, isOpen) && solving.Err() == nil {
		plain.Evidence = plain.solver.Pursue(solving)
		g = guessGoal(reporting, q, plain)
	}
	return g
}

func guessGoal(ctx context.Context, q question, plain *attempt) goal {
	g := goal{settled: true}
	if plain.Under == nil {
		return g
	}
	d := diagnose.New(q.origin, &plain.Evidence)
	g.endings, g.tracksMessages = findEndings(ctx, d, plain.Under, nil), d.Model.Config.TrackMessages
	var best *ending
	var most progress
	for i, e := range g.endings {
		if made := progressOf(d.Finder, e.commands); !e.Quitting && (best == nil || made.beats(most)) {
			best, most = &g.endings[i], made
		}
	}
	if best != nil {
		g.spec, g.ending, g.message, g.guessed = best.Goal, best.key, best.Message, true
		if parsed, err := machine.ParseGoal(q.world, g.spec); err == nil {
			g.parsed, g.printedElsewhere = parsed, !parsed.Computed() && isPrintedElsewhere(d.Model, parsed, best.key)
		}
	}
	g.doubts = doubts(ctx, d, verdict.From(&plain.Evidence), g)
	g.printedElsewhere = g.printedElsewhere && len(g.doubts) == 0
	return g
}

// progress counts the objects and markers that a route leaves changed: at its end, and before its last command.
// Length is no guide to the win, since waiting long enough is a death.
type progress struct{ atEnd, before int }

func (p progress) beats(other progress) bool {
	return p.atEnd > other.atEnd || p.atEnd == other.atEnd && p.before > other.before
}

func progressOf(f *witness.Finder, commands []learn.Command) progress {
	last := len(commands) - 1
	p := f.After(commands[:last])
	changed := func() (count int) {
		for v, value := range p.Values {
			variable := &f.Model.World().Variables[v]
			isFact := variable.Kind == machine.Flag || variable.Kind == machine.Place
			if value != variable.Initial && isFact && variable.Use != machine.ForDescriptions {
				count++
			}
		}
		return count
	}
	made := progress{changed(), changed()}
	// An ending may put everything back, so the last turn counts at its furthest from the start.
	restarted := false
	p.PlayBySteps(last, commands[last], func(machine.Point) {
		if !restarted {
			made.atEnd = max(made.atEnd, changed())
		}
		restarted = p.Log().Restarted
	})
	return made
}

// isPrintedElsewhere reports whether some move prints a goal without coming to an ending.
func isPrintedElsewhere(model *learn.Model, goal *machine.Goal, ending *learn.Key) bool {
	for _, point := range model.Points {
		for _, move := range point.Moves {
			prints := func(text machine.TextID) bool { return slices.Contains(move.Facts, model.TextFact(text)) }
			if to := &model.Points[move.To].Key; to.InRoom() && !to.SameEnding(ending) &&
				slices.ContainsFunc(goal.Texts, prints) {
				return true
			}
		}
	}
	return false
}
