// Package evidence holds what solving a game has shown, and what it has not.
// Nothing here is a conclusion: only package verdict draws those.
package evidence

import (
	"context"
	"math/big"
	"slices"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/internal/machine"
)

// Space is the points and facts of a model that can be reached.
type Space interface {
	Model() *learn.Model
	Reached(point int32) bool
	Shown(fact learn.Fact) bool
}

// States is real states of the game, found by a proof or by a search.
type States interface {
	Space
	Count() *big.Int
	// Values returns values of a variable at a point that could not be followed for want of them.
	Values(point int32, v machine.Var) machine.Set
	ToPoint(point int32) learn.Trace
	ToFact(fact learn.Fact) learn.Trace
	// Loops returns traces into turns that never end.
	Loops(ctx context.Context) ([]learn.Trace, error)
}

// Evidence is what is known of a game.
type Evidence struct {
	// Under is an under-approximation: states that play really reaches. It may be nil.
	Under States
	// Over is all that the moves of some model can reach, or nil. It is an
	// over-approximation of play only if it has no gap. It may be Under.
	Over Space
	// Won says which points reach the goal. It is nil if there is no goal, or the goal is in doubt.
	Won func(*learn.Key) bool
	// Known are the gaps that no model shows. See [Evidence.Gaps].
	Known []Gap
	// Later says that exploring starts from a position, and not from the start of the game.
	Later bool

	// Losses are in order of how likely their examples are to work.
	Losses []Losses
	// Resources are those of the real game.
	Resources []learn.Resource

	// MayLoop says that Over, if it is relaxed, may have a turn that never ends.
	MayLoop bool

	// Stopped is why the last attempt to find out more failed, and Learning says that it was at learning the moves.
	Stopped  error
	Learning bool
	// Searched says that Under comes from a search.
	Searched bool
}

// Losses is the losing turns among the states of one model.
type Losses struct {
	Model    *learn.Model
	Oracle   loss.Oracle
	Classes  []loss.Class
	DeadEnds []loss.DeadEnd
	// Of is the space whose every losing turn is in a class, or nil if the classes are only some.
	Of Space
	// Harmless lists the forgotten resources that were shown, each alone, to lose no state that the oracle calls hopeful.
	Harmless []machine.Var
	// AllHarmless says that the same was shown of all the forgotten resources together.
	AllHarmless bool
}

// Gap is something that real play can do and a model leaves out.
type Gap struct {
	Hides Hidden
	// Reason is a sentence for the author.
	Reason string
}

// Hidden is what a gap leaves out.
type Hidden uint8

const (
	// HidesStates means that play may reach more than the model does.
	HidesStates Hidden = iota
	// HidesWins means that play may reach the goal where the model does not see it.
	HidesWins
	// HidesBehindTraps means that play may reach more, but only by a shortcut that is known to be a trap.
	HidesBehindTraps
)

// Gaps returns the known gaps, and those that play runs into in Over, or else in Under.
func (e *Evidence) Gaps() []Gap {
	switch {
	case e.Over != nil:
		return append(slices.Clip(e.Known), GapsOf(e.Over)...)
	case e.Under != nil:
		return append(slices.Clip(e.Known), GapsOf(e.Under)...)
	}
	return e.Known
}

// HasGaps reports whether a space reaches something that cannot be followed.
func HasGaps(space Space) bool {
	return slices.ContainsFunc(GapsOf(space), func(gap Gap) bool { return gap.Hides == HidesStates })
}

// GapsOf returns a gap for each reason for which a space reaches something that cannot be followed.
func GapsOf(space Space) (gaps []Gap) {
	add := func(what string) {
		if gap := (Gap{HidesStates, "awstest cannot follow " + what + "."}); !slices.Contains(gaps, gap) {
			gaps = append(gaps, gap)
		}
	}
	for i, point := range space.Model().Points {
		if point.IsGap() && space.Reached(int32(i)) {
			add(point.Gap)
		}
	}
	if search, ok := space.(interface{ Overflowed() bool }); ok && search.Overflowed() {
		add("numbers as large as this game's")
	}
	if proof, ok := space.(interface{ SkipsShortcuts() bool }); ok && proof.SkipsShortcuts() {
		gaps = append(gaps, Gap{Hides: HidesBehindTraps})
	}
	return gaps
}

// Reaches reports whether a space, which may be nil, reaches a point that passes a test.
func Reaches(space Space, test func(*learn.Key) bool) bool {
	if space == nil {
		return false
	}
	for i, point := range space.Model().Points {
		if test(&point.Key) && space.Reached(int32(i)) {
			return true
		}
	}
	return false
}

// WayTo returns commands that lead to a final point which passes a test, or nil. The states may be nil.
func WayTo(states States, test func(*learn.Key) bool) []learn.Command {
	if states == nil {
		return nil
	}
	for i, point := range states.Model().Points {
		if point.Final() && test(&point.Key) && states.Reached(int32(i)) {
			return states.Model().Commands(states.ToPoint(int32(i)))
		}
	}
	return nil
}

// Rooms returns the rooms that a space, which may be nil, reaches.
func Rooms(space Space) map[int32]bool {
	rooms := map[int32]bool{}
	if space != nil {
		for i, point := range space.Model().Points {
			if space.Reached(int32(i)) {
				rooms[point.At.Room] = true
			}
		}
	}
	return rooms
}
