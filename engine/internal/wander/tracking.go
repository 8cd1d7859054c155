package wander

import (
	"slices"

	"awstest/internal/machine"
)

// The interpreter is the same in play and for the explorer, with the exceptions in this file.
// Each spares the explorer something that would multiply its states. Nothing else asks which
// of the two is running, and TestOffersPlayAsTyped checks that they agree.

// playing reports whether this is real play, which alone has notes.
func (t *turn) playing() bool { return t.notes != nil }

// Exception 1: play keeps every variable up to date, and the explorer only those that it needs.

// tracks reports whether to keep a variable up to date.
func (t *turn) tracks(v machine.Var) bool {
	switch use := t.variable(v).Use; {
	case t.playing() || use == machine.ForRules:
		return true
	case use == machine.ForDescriptions:
		return t.s.Wants(t.firstShown, t.locations[len(t.locations)-1].lastText)
	}
	// A goal in computed text can depend on these.
	return t.s.WantsText() && (v < curLoc || v < variableCount && t.printed[v])
}

// tracksVisits is tracks for a been counter.
// A goal in one description needs the counters only of the locations that show it.
func (t *turn) tracksVisits(l *location) bool {
	return t.playing() || t.variable(l.been).Use == machine.ForRules ||
		t.wantsDescriptionOf(l) || slices.ContainsFunc(t.viewable, t.wantsDescriptionOf)
}

// carryMayDrift reports whether NUM_CARRY may differ from the true count. In play an init can make it.
func (t *turn) carryMayDrift() bool { return t.playing() || t.carryDrifts && t.tracks(numCarry) }

// count adds to one of the counters that the interpreter keeps.
func (t *turn) count(v machine.Var, d int) {
	if t.tracks(v) {
		t.s.Add(v, d)
	}
}

// Exception 2: play keeps the word table as it grows. The explorer knows the words that
// the player must have met, and guesses where the others, or their order, could matter.

func (t *turn) keepsWordTable() bool { return t.playing() }

// knows reports whether the parser knows a word.
func (t *turn) knows(index int) bool {
	e := &t.words.entries[index]
	switch {
	case !e.late:
		return true
	case t.keepsWordTable():
		return slices.Contains(t.notes[noteWords], e.text)
	}
	return e.object != nil || t.view != nil && t.view.mentions(index)
}

// objectsInOrder returns the objects in the order of the word table. Without one, late objects come in file order.
func (t *turn) objectsInOrder() []*object {
	late := func(o *object) bool { return t.words.entries[o.word].late }
	if !t.keepsWordTable() || !slices.ContainsFunc(t.objects, late) {
		return t.objects
	}
	objects := slices.DeleteFunc(slices.Clone(t.objects), late)
	for _, word := range t.notes[noteWords] {
		if e := t.words.entry(t.words.indexes[word]); e.late && e.object != nil {
			objects = append(objects, e.object)
		}
	}
	return objects
}

// Exception 3: the explorer lets a sum wrap round only where the world has large numbers.
// Otherwise every counter would have four thousand million values that play differently.

// largeNumber is the least step that counts as large. Smaller ones take at least half a million turns to wrap round.
const largeNumber = 1 << 11

func (t *turn) mayWrap(v machine.Var, d int) bool {
	return t.playing() || max(d, -d) >= largeNumber || t.large[v]
}

// Exception 4: a missing saved game is fatal in play. The explorer never has one, and does not follow a restore.

func (t *turn) hasSavedGames() bool { return t.playing() }
