package explorer

import (
	"context"
	"sync"
	"time"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/parallel"
	"awstest/explorer/internal/solve"
	"awstest/explorer/internal/verdict"
)

// attempt is the evidence of play without shortcuts, and the solver that is gathering it.
type attempt struct {
	solver *solve.Solver
	evidence.Evidence
	// openingRoom, if set, is a room in which shortcuts had to be followed.
	openingRoom *int32
	wins        wins
}

// reach finds out what play can reach. If only a shortcut leads out of the
// opening room, and the game cannot be won in it, it follows shortcuts there.
func reach(ctx context.Context, q question, shared *learn.Shared) *attempt {
	found := reachAsAsked(ctx, q, shared)
	room, confined := found.onlyRoom()
	if !confined || !q.hasShortcuts() {
		return found
	}
	// The question is whether the game can leave that room, and not whether this player still can.
	if q.origin.Later() {
		opening, confined := reachAsAsked(ctx, q.fromTheStart(), nil).onlyRoom()
		if !confined || opening != room {
			return found
		}
	}
	q.openingRoom = &room
	return reachAsAsked(ctx, q, nil)
}

func reachAsAsked(ctx context.Context, q question, shared *learn.Shared) *attempt {
	problem := q.problem()
	problem.Shared = shared
	solver := solve.New(problem, q.budget())
	return &attempt{solver: solver, Evidence: solver.Reach(ctx), openingRoom: q.openingRoom}
}

// onlyRoom returns the room in which play waits for commands, if it is proved that there is just one and no win.
func (a *attempt) onlyRoom() (room int32, confined bool) {
	verdicts := verdict.From(&a.Evidence)
	bound, rooms := verdicts.Bound(), map[int32]bool{}
	if bound == nil || verdicts.Winnable() == verdict.Yes {
		return 0, false
	}
	for i, point := range bound.Model().Points {
		if (point.Kind == learn.Waiting || point.Kind == learn.CutShort) && bound.Reached(int32(i)) {
			room, rooms[point.At.Room] = point.At.Room, true
		}
	}
	return room, len(rooms) == 1
}

// lose finds what loses the game, unless the goal is missing or in doubt.
func (a *attempt) lose(ctx context.Context, g goal) {
	if won := g.won(); won != nil {
		a.Evidence = a.solver.Lose(ctx, won)
	}
}

// shortcutPlay is the evidence of play in which shortcuts are typed. It is gathered beside that of plain play.
type shortcutPlay struct {
	// evidence waits for it. It is nil in a game without shortcuts.
	evidence func() *evidence.Evidence
	cancel   func()
}

func typeShortcuts(ctx context.Context, q question, shared *learn.Shared) shortcutPlay {
	if !q.hasShortcuts() {
		return shortcutPlay{func() *evidence.Evidence { return nil }, func() {}}
	}
	ctx, cancel := context.WithCancel(ctx)
	problem := q.problem()
	problem.Config.TypeShortcuts, problem.Shared = true, shared
	result := parallel.Start(q.Workers, func() *evidence.Evidence {
		solver := solve.New(problem, q.budget())
		solver.Reach(ctx)
		return new(solver.Lose(ctx, problem.Won))
	})
	return shortcutPlay{result, cancel}
}

// reachUnignored finds out what play can reach with every word, if the ignored ones may be why some room is not reached.
func reachUnignored(ctx context.Context, q question, plain *evidence.Evidence) *evidence.Evidence {
	reachability := verdict.From(plain).Reachability()
	for _, room := range q.world.Rooms {
		if len(q.Ignore) > 0 && reachability.Room(room.Number) == verdict.No {
			problem := q.problem()
			problem.Config.Ignore, problem.Config.Goal, problem.Won, problem.Config.TypeShortcuts = nil, nil, nil, true
			return new(solve.New(problem, q.budget()).Reach(ctx))
		}
	}
	return nil
}

var methods = map[Method]solve.Method{
	Auto: solve.Auto, Prove: solve.Prove, Search: solve.Search, relaxed: solve.Relax, sliced: solve.Slice,
}

func (q *question) budget() solve.Budget {
	budget := solve.Budget{Method: methods[q.Method], Time: q.Time, Memory: q.Memory, States: q.States,
		Workers: q.Workers, Progress: q.Progress}
	if q.hasShortcuts() {
		budget.Memory /= 2
	}
	return budget
}

// throttled returns a function that passes on a few lines a second, and that several goroutines may call.
func throttled(progress func(string)) func(string) {
	if progress == nil {
		return nil
	}
	var lock sync.Mutex
	last := time.Now()
	return func(line string) {
		lock.Lock()
		defer lock.Unlock()
		if time.Since(last) > 200*time.Millisecond {
			last = time.Now()
			progress(line)
		}
	}
}
