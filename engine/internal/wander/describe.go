package wander

import (
	"fmt"
	"slices"

	"awstest/internal/machine"
)

// describe loads the player's location, and whatever LOC_VIEW has newly named.
func (t *turn) describe() machine.Point {
	loaded := t.load(t.room)
	if loaded && t.tracks(locView) {
		t.fetchDescriptions()
		return t.next(machine.Pause, showing)
	}
	return t.next(machine.Running, showing)
}

func (t *turn) show() machine.Point {
	here, shown := t.view.location, t.view
	if t.tracks(fetchedView) && !t.is(locView, 0) {
		shown = t.viewAt(machine.Point{Extra: int32(t.s.Get(fetchedView))})
	}
	long := false
	if t.tracksVisits(here) {
		long = t.visit(here)
	}
	switch {
	case shown == nil || !t.wantsDescriptionOf(shown.location):
	case long:
		t.printTemplate(shown.long())
	default:
		t.printTemplate(shown.short())
	}
	t.listObjects()
	return t.prompt()
}

func (t *turn) wantsDescriptionOf(l *location) bool {
	return t.s.WantsText() || l.firstText <= l.lastText && t.s.Wants(l.firstText, l.lastText)
}

// load brings in the blocks of a location for its present state, unless they are in already.
// It reports whether there are any. If not, it has broken the game.
func (t *turn) load(number int) bool {
	v := t.currentView(number)
	if v == nil {
		return false
	}
	l := v.location
	fresh := v != t.view
	if t.tracks(loadedState) {
		fresh = fresh || t.s.Get(l.state) != t.s.Get(loadedState)
		t.s.Copy(loadedState, l.state)
	} else if l.hasIndirectExit && !fresh {
		state := t.s.Get(l.state)
		fresh = !t.is(compiledState, state)
	}
	if !fresh {
		return true
	}
	t.unload()
	t.view = v
	for _, b := range [...]*block{v.own, v.base} {
		t.loadBlock(b, l)
	}
	if l.hasIndirectExit {
		t.s.Copy(compiledState, l.state)
	}
	return true
}

// currentView returns the view of a location in its present state, or else breaks the game.
func (t *turn) currentView(number int) *view {
	if !t.defined(number) {
		t.fault = fmt.Sprintf("location %d is not defined", number)
		return nil
	}
	l := t.numbered[number]
	for i, b := range l.states {
		if t.is(l.state, b.state) {
			return l.views[i]
		}
	}
	if l.base == nil {
		t.fault = fmt.Sprintf("location %d has no block for the state that it is in, and no base block", number)
	}
	return l.baseView()
}

func (t *turn) loadBlock(b *block, l *location) {
	t.addLateWords(b.words)
	if t.s.WantsText() {
		for _, warning := range b.warnings {
			t.s.Print(warning)
		}
	}
	if b == t.view.own && b.lines+t.view.base.lines == 0 && t.tracks(loadedState) && !t.is(numMoves, 0) {
		t.s.Differs(b.source.String() + ": " + b.name + " has no action line, " +
			"so the original program keeps the actions of the location before")
	}
	if !l.hasIndirectExit {
		return
	}
	for _, a := range b.actions {
		if a.destination.indirect {
			t.compileDestination(a)
		}
	}
}

func (t *turn) compileDestination(a *action) {
	x, known := t.value(a.destination)
	if known && (!a.destination.isInput() || !t.standsForOtherValues()) {
		t.s.Set(a.destinationVar, x)
	} else {
		t.s.Havoc(a.destinationVar)
	}
}

// unload forgets the loaded view, and what was compiled for it.
func (t *turn) unload() {
	if t.view != nil && t.view.location.hasIndirectExit {
		for _, a := range slices.Concat(t.view.own.actions, t.view.base.actions) {
			if a.destination.indirect {
				t.s.Set(a.destinationVar, 0)
			}
		}
		t.s.Set(compiledState, 0)
	}
	t.view = nil
}

// fetchDescriptions borrows the descriptions of the location that LOC_VIEW names, unless it was the last to lend them.
func (t *turn) fetchDescriptions() {
	if t.is(locView, 0) {
		return
	}
	number := t.readOrGuess(locView, t.anyLocation)
	if number == 0 || t.is(lastViewed, number) {
		return
	}
	loaded := t.load(number)
	if !loaded {
		return
	}
	t.s.Set(lastViewed, number)
	if t.tracks(fetchedView) {
		t.s.Set(fetchedView, int(t.view.id))
	}
	t.load(t.room)
}

// visit counts a description of a location, and reports whether it is the long one.
func (t *turn) visit(l *location) (long bool) {
	if t.tracks(numPlaces) && t.is(l.been, 0) {
		t.s.Add(numPlaces, 1)
	}
	t.addToByte(l.been, 1)
	been, period := term{variable: l.been, unread: true}, term{variable: brevity, unread: true}
	switch {
	case t.is(brevity, 0):
		return false
	case t.is(l.been, 1):
		return true
	case t.s.In(brevity, 1, machine.Max) && t.compare(been, '>', period):
		t.s.Set(l.been, 1)
		return true
	}
	return false
}

func (t *turn) listObjects() {
	if len(t.objects) == 0 || !t.s.Wants(t.objects[0].listed.id, t.objects[len(t.objects)-1].listed.id) {
		return
	}
	for _, o := range t.objectsInOrder() {
		isRoot := t.words.entries[o.word].root == o.word
		if isRoot && t.s.Wants(o.listed.id, o.listed.id) && t.is(o.place, t.room) && t.is(objView, 0) {
			t.say(o.listed)
		}
	}
}
