package explorer

import (
	"context"
	"sync"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/parallel"
	"awstest/explorer/internal/search"
	"awstest/explorer/internal/solve"
	"awstest/explorer/internal/verdict"
	"awstest/explorer/internal/witness"
)

// wins are ways to win, which are worked on beside the search for what loses. Each function waits for its result.
type wins struct {
	// short is the author's solution or else the first win found, shortened. It is nil if there is none.
	short    func() []learn.Command
	portable func() portableWin
}

// portableWin is what is known of portable ways to win.
type portableWin struct {
	// commands are a short one, or nil.
	commands []learn.Command
	// none says that there is proved to be none.
	none bool
}

// findWins traces a win, and starts to improve it. Searches keep to the context solving, and shortening to reporting.
func findWins(solving, reporting context.Context, q question, plain *evidence.Evidence) wins {
	if plain.Under == nil || q.goal.won() == nil || solving.Err() != nil {
		return wins{func() []learn.Command { return nil }, func() portableWin { return portableWin{} }}
	}
	model := plain.Under.Model()
	f := &winFinder{question: q, Finder: q.finderOn(model), model: model, target: q.winTarget()}
	first := f.Cut(q.solutionCommands(), f.target)
	isSolution := first != nil
	if !isSolution {
		first = f.Cut(evidence.WayTo(plain.Under, q.goal.won()), f.target)
	}
	w := wins{short: sync.OnceValue(func() []learn.Command { return f.Shorten(reporting, first, f.target) })}
	workers := q.workersFor(model)
	w.portable = parallel.Start(workers, func() portableWin {
		switch {
		case first == nil || isSolution && f.isPortableWin(first):
			return portableWin{commands: first}
		case f.isPortableWin(w.short()):
			return portableWin{commands: w.short()}
		}
		found := f.findPortable(solving, first, w.short())
		found.commands = f.narrowFinder().Shorten(reporting, found.commands, f.target)
		return found
	})
	if workers == 1 {
		w.portable() // What comes next may take all the time that is left.
	}
	return w
}

// workersFor returns how many goroutines may use a model. One that makes its moves on demand allows only one.
func (q *question) workersFor(model *learn.Model) int {
	if model.Config.Interpret {
		return 1
	}
	return q.Workers
}

type winFinder struct {
	question question
	*witness.Finder
	model  *learn.Model
	target witness.Target
}

func (f *winFinder) isPortableWin(commands []learn.Command) bool {
	route, ok := f.Verify(commands, f.target)
	return ok && f.question.isPortable(routeOf(route))
}

func (f *winFinder) narrowFinder() *witness.Finder {
	narrow := f.question.avoidingDifferences()
	return narrow.finderOn(f.model)
}

// findPortable tries the cheapest means first: the win before it was shortened,
// a detour from the short one, a short search, and for a shipped game a proof.
func (f *winFinder) findPortable(ctx context.Context, long, short []learn.Command) portableWin {
	if f.isPortableWin(long) {
		return portableWin{commands: long}
	}
	detour := f.narrowFinder().Detour(ctx, short, len(short), nil, f.target, maxDetourTurns)
	if f.isPortableWin(detour) {
		return portableWin{commands: detour}
	}
	narrow := f.question.avoidingDifferences()
	narrow.config.Known, narrow.Solution = f.model.Config.Known, nil
	if commands := searchForWin(ctx, narrow, short); f.isPortableWin(commands) {
		return portableWin{commands: commands}
	}
	if !narrow.origin.Game.IsShipped() {
		return portableWin{}
	}
	solved := solve.New(narrow.problem(), narrow.budget()).Reach(ctx)
	return portableWin{evidence.WayTo(solved.Under, solved.Won), verdict.From(&solved).Winnable() == verdict.No}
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
