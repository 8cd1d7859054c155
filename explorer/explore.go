// Package explorer finds out everything that a player could do in a game.
//
// It learns the game's moves from its interpreter, and then tries, in turn, an
// exact proof over sets of states, a guided search, and proofs about a relaxed
// game that has forgotten some counters. Whatever it reports as a route has
// been replayed on the interpreter, and whatever it has not proved is unknown.
package explorer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"runtime"
	"time"

	"awstest/engine"
	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// extent is the points and facts of a model that can be reached.
type extent interface {
	Model() *learn.Model
	Reached(point int32) bool
	Shown(fact learn.Fact) bool
}

// space is real states of the game, found by a proof or by a search.
type space interface {
	extent
	Count() *big.Int
	// Values returns values of a variable at a point where play got stuck for want of them.
	Values(point int32, v machine.Var) machine.Set
	ToPoint(point int32) learn.Trail
	ToFact(fact learn.Fact) learn.Trail
}

// exploration is one call of Explore.
type exploration struct {
	Options
	game  *engine.Game
	world *machine.World
	// setup and prefix lead to origin, where exploring starts.
	setup  engine.Setup
	prefix Route
	origin *machine.Row
	config learn.Config
	// openingRoom, if set, is a room in which shortcuts are followed.
	openingRoom *int32
	// guessed is the ending that was taken as the win.
	guessed *ending

	// exploring ends a little before the time allowed, and reporting a little after. Ctx is the one in force.
	ctx, exploring, reporting context.Context
	lastProgress              time.Time

	knowledge
	result *Result
	// winning are the commands of the result's walkthrough.
	winning []learn.Command
}

// knowledge is what the stages of an exploration have found out.
type knowledge struct {
	model *learn.Model // of config, once learned
	seen  space
	// exact says that seen is every state. Otherwise bound, if set, is at least all that play can reach.
	exact bool
	bound extent
	// relaxed is the game without its counters, and relaxedJudge what the bound can tell of lost states.
	relaxed      *learn.Model
	relaxedJudge learn.Judge
	// losses are those of seen, and allLosses says that it lacks none.
	losses    learn.Losses
	allLosses bool
	endings   []*ending
	guess     *ending
	stopped   error
}

// Explore decides whether a game can be won and whether it can strand its
// player. When the budget runs out or ctx ends, it returns what it has.
func Explore(ctx context.Context, game *engine.Game, options Options) (*Result, error) {
	options.Method = cmp.Or(options.Method, Auto)
	options.Time, options.Memory = cmp.Or(options.Time, DefaultTime), cmp.Or(options.Memory, DefaultMemory)
	options.Workers = cmp.Or(options.Workers, runtime.GOMAXPROCS(0))
	switch {
	case options.Method != Auto && options.Method != Search && options.Method != Prove:
		return nil, fmt.Errorf("there is no method %q; write auto, search or prove", options.Method)
	case options.Time < 0 || options.Memory < 0 || options.States < 0 || options.Workers < 0:
		return nil, errors.New("the time, memory, states and workers cannot be negative")
	}
	x := &exploration{Options: options, game: game, world: game.Machine().World()}
	if err := x.configure(); err != nil {
		return nil, err
	}
	defer x.startClock(ctx)()
	if err := x.guessFromTheStart(); err != nil {
		return nil, err
	}
	x.gather()
	if x.trappedInOpeningRoom() {
		x.knowledge = knowledge{}
		x.gather()
	}
	if x.guessed = cmp.Or(x.guessed, x.guess); x.guessIsPrintedElsewhere() {
		x.knowledge = knowledge{}
		x.gather()
	}
	x.ctx = x.reporting
	return x.report(), nil
}

// startClock makes the contexts, and returns a function that ends them.
func (x *exploration) startClock(ctx context.Context) (stop func()) {
	const grace = time.Second
	exploring, endExploring := context.WithTimeout(ctx, x.Time-min(x.Time/20, 3*time.Second))
	reporting, endReporting := context.WithTimeout(context.WithoutCancel(ctx), x.Time+grace)
	forget := context.AfterFunc(ctx, func() { time.AfterFunc(grace, endReporting) })
	x.ctx, x.exploring, x.reporting, x.lastProgress = exploring, exploring, reporting, time.Now()
	return func() {
		forget()
		endExploring()
		endReporting()
	}
}

// under puts another context in force, until the function that it returns is called.
func (x *exploration) under(ctx context.Context) (restore func()) {
	before := x.ctx
	x.ctx = ctx
	return func() { x.ctx = before }
}

func (x *exploration) progress(format string, count int64) {
	if x.Progress != nil && time.Since(x.lastProgress) > 200*time.Millisecond {
		x.lastProgress = time.Now()
		x.Progress(fmt.Sprintf(format, count))
	}
}
