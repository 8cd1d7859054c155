package wander

import "slices"

// This file covers the commands that the explorer is not offered, because they are too many.
//
// Beside the command, the explorer chooses a value of the variable standsFor. Unless that is asOffered,
// the interpreter guesses what other commands could do: all that they really can, and perhaps more.
// A relaxed proof follows every guess. To an exact proof a guess is a gap, but it still has the
// offers themselves. In play the variable is always asOffered.

// The values of the variable standsFor.
const (
	asOffered = iota
	// otherValues stands for the offer with other numbers, or at another time of day.
	otherValues
	// otherWords stands for any command at all. See unoffered_steps.go.
	otherWords
)

const lateWordGap = "a word that the player may have learned in another location"

// importance says how much it matters that a kind of command is offered: whether it can do what simpler ones cannot.
type importance int

const (
	notNeeded importance = iota
	// forSideMessages says that it can only change which of the game's sideMessages are printed.
	forSideMessages
	needed
)

// unoffered is what players can do in a view, and its offers do not.
type unoffered struct {
	// otherNumbers holds the offers whose numbers stand for others that may play differently.
	otherNumbers map[input]bool
	// otherWords is the greatest importance of a command that is left out.
	otherWords importance
	// tested has, for each position in a command, the words that actions tell from others there.
	tested [commandLength][]int
	// gap names what even guesses do not cover.
	gap string
}

func (u *unoffered) leaveOut(n importance) { u.otherWords = max(u.otherWords, n) }

// standsForOtherWords reports whether the command is one of those that are left out.
func (t *turn) standsForOtherWords() bool {
	u := t.view.unoffered
	matters := u.gap != "" || u.otherWords == needed ||
		u.otherWords == forSideMessages && slices.ContainsFunc(t.sideMessages, t.wants)
	return matters && t.is(standsFor, otherWords)
}

func (t *turn) standsForOtherValues() bool {
	return t.has(guessing) || t.is(standsFor, otherValues)
}

// inputUnknown reports whether an INP variable may hold something other than the offer gives it.
// Compared says that it is only compared with a constant, which the offered numbers allow for.
func (t *turn) inputUnknown(n int, compared bool) bool {
	switch {
	case n < inpN1:
		return false
	case t.has(guessing):
		return true
	case compared || t.view == nil || t.is(command, typedCommand):
		return false
	}
	// Computed text can show any number.
	o := &t.offers[t.s.Get(command)]
	return (t.view.unoffered.otherNumbers[o.input] || t.s.WantsText()) && t.standsForOtherValues()
}

// listAssumptions says what the explorer takes for granted. Only sums are left: see [turn.mayWrap].
func (g *game) listAssumptions() {
	adds := false
	g.eachAction(func(a *action, _ *location) {
		adds = adds || a.hasField(func(f *field) bool {
			return f.is("v+") && slices.ContainsFunc(f.targets, g.alwaysMatters)
		})
	})
	if adds {
		g.world.Assumptions = []string{
			"Nobody raises a variable half a million times, until it wraps round at 32 bits.",
		}
	}
}
