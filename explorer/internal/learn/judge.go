package learn

import "awstest/internal/machine"

// Judge knows which states of a real game, waiting for input, can no longer be won.
type Judge interface {
	// Lost and DeadEnd are true only where that is proved.
	Lost(at machine.Point, variables []int) bool
	DeadEnd(at machine.Point, variables []int) bool
	// Repairs returns the values of one variable with which a lost state would not be lost.
	Repairs(at machine.Point, variables []int, v machine.Var) machine.Set
}

// Losses hands out the turns that lose a game: those from a state that is not lost to one that is.
type Losses interface {
	Judge
	// Any reports whether some state at a prompt is lost.
	Any() bool
	// Next returns a trail that ends with a losing turn not yet explained or
	// dismissed. Those whose state has a repair come first.
	Next() (Trail, bool)
	// Explain drops the losses in which a variable has one of some values, and repairs the state.
	// At the prompts where there were any, it also drops those with such a value and no repair.
	Explain(v machine.Var, values machine.Set)
	// Dismiss drops the losses at the prompt where the last trail ended that are of its sort: with a repair, or without.
	Dismiss()
	// Through returns a trail on which a move from a point loses the game, if it can.
	Through(point int32, move *Move) (Trail, bool)
	// DeadEnds returns a trail into a dead end for each room that has one.
	DeadEnds() []Trail
}
