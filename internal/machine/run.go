package machine

import "cmp"

// Limits on one turn. A turn that takes more steps is an endless loop; output past the limit is dropped.
const (
	MaxSteps  = 1_000_000
	maxOutput = 32 << 20
)

// EndlessLoop is the fault of a turn that takes more than MaxSteps.
const EndlessLoop = "the turn never ends"

// Answer gives a phrase to a waiting game and runs it as [Row.Run] does.
// More says that the phrase is not the last of its line.
func (r *Row) Answer(game Game, at Point, phrase string, more bool) Point {
	r.Listen(game, at, phrase, more)
	return r.Run(game, at)
}

// Listen parses a phrase, for the step that follows a waiting point.
func (r *Row) Listen(game Game, at Point, phrase string, more bool) {
	r.phrase, r.more = phrase, more
	r.DropWords()
	game.Hear(r, at, phrase)
}

// Runner is a Game with its own loop over Step. Where steps are short, copying
// a Point into and out of each takes as long as the steps themselves.
type Runner interface {
	// Run steps until the point is not in mid-turn, but at most so many times, and logs each change of room.
	Run(row *Row, at Point, most int) Point
}

// Run steps a game from a point until it waits, ends or switches.
func (r *Row) Run(game Game, at Point) Point {
	// A restart is slow, since it sets every variable. So restarts are counted between batches of steps,
	// and a loop through one is given up sooner.
	const batch, maxRestarts = 1000, 1000
	r.restarts = 0
	for left := cmp.Or(r.MostSteps, MaxSteps); left > 0 && r.restarts < maxRestarts; left -= batch {
		at = r.steps(game, at, min(left, batch))
		if !at.MidTurn() {
			return at
		}
	}
	return r.blameLoop(game, at)
}

func (r *Row) steps(game Game, at Point, most int) Point {
	if runner, ok := game.(Runner); ok {
		return runner.Run(r, at, most)
	}
	for range most {
		next := game.Step(r, at)
		if next.Room != at.Room {
			r.Log.Rooms = append(r.Log.Rooms, next.Room)
		}
		at = next
		if !at.MidTurn() {
			break
		}
	}
	return at
}

// blameLoop names the rule that sends the turn round again, which is the last to fire before a pause.
func (r *Row) blameLoop(game Game, at Point) Point {
	for steps := 0; steps < MaxSteps && at.Stop == Running; steps++ {
		at = game.Step(r, at)
	}
	// A page of the loop's output is enough to recognise it.
	const shown = 2000
	r.Log.Output = r.Log.Output[:min(len(r.Log.Output), shown)]
	return r.Break(at, EndlessLoop)
}
