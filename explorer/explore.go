// Package explorer finds out everything that a player could do in a game.
//
// It learns the game's moves from its interpreter, and gathers evidence with proofs
// over sets of states and with a guided search. Whatever it reports as a route has
// been replayed on the interpreter, and whatever it has not proved is unknown.
package explorer

import (
	"context"
	"time"

	"awstest/engine"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/parallel"
)

// Explore decides whether a game can be won and whether it can strand its
// player. When the budget runs out or ctx ends, it returns what it has.
func Explore(ctx context.Context, game *engine.Game, options Options) (*Result, error) {
	options, err := options.withDefaults()
	if err != nil {
		return nil, err
	}
	q, err := newQuestion(game, options)
	if err != nil {
		return nil, err
	}
	if err := q.checkProgram(ctx); err != nil {
		return nil, err
	}
	solving, reporting, stop := startClock(ctx, options.Time)
	defer stop()

	q, plain, shortcuts := gather(solving, reporting, q)
	defer shortcuts.cancel()
	parallel.Start(q.Workers, q.origin.Lint) // Findings quote it.
	// Finding what loses may take all the time that is left, so it comes last.
	plain.wins = findWins(solving, reporting, q, &plain.Evidence)
	plain.lose(solving, q.goal)

	result := report(solving, reporting, q, plain, shortcuts)
	result.makePortable(reporting, q, &plain.Evidence, shortcuts, plain.wins.portable())
	if q.Program == "" {
		return result, nil
	}
	if err := result.testProgram(ctx, q, &plain.Evidence); err != nil {
		return nil, err
	}
	return result, nil
}

// gather settles the goal, finds what play reaches, and begins to solve the game with its shortcuts.
func gather(solving, reporting context.Context, q question) (question, *attempt, shortcutPlay) {
	// The best ending that is left after some commands may be a death, so the win is chosen from the whole game.
	if q.needsGoal() && q.origin.Later() {
		whole := q.fromTheStart()
		chosen := chooseGoal(solving, reporting, whole, reach(solving, whole, nil))
		chosen.endings = nil
		q = q.withGoal(chosen)
	}
	var plain *attempt
	var shared *learn.Shared
	if q.hasShortcuts() {
		shared = &learn.Shared{}
	}
	if q.needsGoal() {
		plain = reach(solving, q, shared)
		q = q.withGoal(chooseGoal(solving, reporting, q, plain))
		if plain.openingRoom != nil {
			q.openingRoom, shared = plain.openingRoom, nil
		}
	}
	shortcuts := typeShortcuts(solving, q, shared)
	if plain == nil || q.goal.printedElsewhere {
		plain = reach(solving, q, shared)
	}
	if plain.openingRoom != q.openingRoom {
		shortcuts.cancel()
		q.openingRoom = plain.openingRoom
		shortcuts = typeShortcuts(solving, q, nil)
	}
	return q, plain, shortcuts
}

// startClock returns a context for solving, which ends a little before the time allowed,
// and one for reporting, which ends a little after it or after an interruption.
func startClock(ctx context.Context, allowed time.Duration) (solving, reporting context.Context, stop func()) {
	const grace, mostKeptBack = time.Second, 3 * time.Second
	solving, endSolving := context.WithTimeout(ctx, allowed-min(allowed/10, mostKeptBack))
	reporting, endReporting := context.WithTimeout(context.WithoutCancel(ctx), allowed+grace)
	forget := context.AfterFunc(ctx, func() { time.AfterFunc(grace, endReporting) })
	return solving, reporting, func() {
		forget()
		endSolving()
		endReporting()
	}
}
