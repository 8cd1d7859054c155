package wander

import (
	"slices"
	"strings"

	"awstest/internal/machine"
)

// runVerb carries out a built-in verb.
func (t *turn) runVerb(in input) machine.Point {
	switch in.words[0] {
	case wordTake, wordDrop:
		t.handle(in.words[0], t.named(in))
	case wordInventory:
		t.inventory()
	case wordHistory:
		t.history(in)
	case wordLook:
		t.look()
		return t.executed(true)
	case wordQuit:
		return t.end(machine.Quit)
	case wordSave:
		return t.save()
	case wordRestore:
		return t.restore()
	default:
		if in.words[0] == wordInitialize || t.words.entries[in.words[0]].source.Line == 0 {
			t.s.Differs(`the original program restarts only on "init", and only if the .misc file mentions that word`)
		}
		t.s.Restart()
		return t.initialize(t.argument())
	}
	return t.executed(false)
}

// named returns the objects among the command's words after the first, in table order.
func (t *turn) named(in input) []*object {
	var named []*object
	for _, o := range t.objectsInOrder() {
		if slices.Contains(in.commandWords()[1:], o.word) {
			named = append(named, o)
		}
	}
	return named
}

// canHandle reports whether "all" after a verb includes an object.
func (t *turn) canHandle(verb int, o *object) bool {
	lying := verb != wordDrop && t.room > 0 && t.is(o.place, t.room)
	return lying || verb != wordTake && t.is(o.place, carried)
}

func (t *turn) handle(verb int, named []*object) {
	if verb == wordTake {
		t.take(named)
	} else {
		t.drop(named)
	}
}

func (t *turn) take(named []*object) {
	answered := false
	for _, o := range named {
		switch {
		case t.room > 0 && t.is(o.place, t.room):
			t.pickUp(o)
		case t.is(o.place, carried):
			t.s.Differs(`on taking what is already carried, the original program leaves out "You're already carrying"`)
			t.say(o.inHand)
		default:
			continue
		}
		answered = true
	}
	if !answered {
		t.say(t.stock.cannot)
		t.s.Echo(t.commandText())
		t.s.Print("\n")
	}
}

func (t *turn) pickUp(o *object) {
	if t.carryMayDrift() {
		if count, known := t.s.Read(held); known {
			t.s.Set(numCarry, count)
		} else {
			t.s.Havoc(numCarry)
		}
	}
	// A limit that allows every object at once keeps the count out of the explorer's states.
	limited := !t.s.In(maxCarry, len(t.objects), machine.Max)
	if limited && !t.compare(term{variable: held, unread: true}, '<', term{variable: maxCarry, unread: true}) {
		t.say(t.stock.tooMuch)
		return
	}
	t.s.Fired(o.taking)
	t.put(o, carried)
	t.say(t.stock.done)
}

func (t *turn) drop(named []*object) {
	answered := false
	for _, o := range named {
		if t.is(o.place, carried) {
			t.s.Fired(o.dropping)
			t.put(o, max(t.room, nowhere))
			t.sayHandled(o, o.dropped)
			answered = true
		}
	}
	if !answered {
		t.say(t.stock.wouldLike)
		t.s.Echo(t.commandText())
		t.s.Print(butEnd)
	}
}

// sayHandled prints a text that names an object outside a location's list.
func (t *turn) sayHandled(o *object, what staticText) {
	if e := &t.words.entries[o.word]; e.misnamedInOriginal() {
		t.s.Differs(e.source.String() +
			": the original program uses this text even when the object is carried or dropped")
	}
	t.say(what)
}

func (e *entry) misnamedInOriginal() bool { return e.flags&asIs != 0 && e.flags&listOnly != 0 }

func (t *turn) inventory() {
	if !t.s.WantsText() {
		t.inventoryForGoal()
		return
	}
	first := true
	for _, o := range t.objectsInOrder() {
		if !t.is(o.place, carried) {
			continue
		}
		if first {
			t.say(t.stock.carrying)
		} else {
			t.s.Print(alsoCarrying)
		}
		t.sayHandled(o, o.carrying)
		first = false
	}
	if first {
		t.say(t.stock.emptyHanded)
	}
}

// inventoryForGoal says only those lines of the inventory that are a goal, and tests nothing for the rest.
func (t *turn) inventoryForGoal() {
	if t.s.Wants(t.stock.emptyHanded.id, t.stock.carrying.id) {
		if t.is(held, 0) {
			t.say(t.stock.emptyHanded)
		} else {
			t.say(t.stock.carrying)
		}
	}
	for _, o := range t.objects {
		if t.s.Wants(o.carrying.id, o.carrying.id) && t.is(o.place, carried) {
			t.say(o.carrying)
		}
	}
}

func (t *turn) look() {
	if l := t.numbered[t.room]; l != nil && t.tracksVisits(l) {
		t.s.Set(l.been, 0)
	}
	t.count(numPlaces, -1)
}

func (t *turn) history(in input) {
	commands := t.notes[noteHistory]
	if in.count == 2 {
		commands = commands[len(commands)-min(max(in.numbers[0], 0), len(commands)):]
	}
	if len(commands) > 0 {
		t.s.Echo(strings.Join(commands, "; ") + "\n")
	}
}

// Where implements [machine.Game].
func (g *game) Where(s machine.State, at machine.Point, object int) machine.Whereabouts {
	switch place := g.objects[object].place; {
	case s.In(place, carried, carried):
		return machine.Carried
	case at.Room > 0 && s.In(place, int(at.Room), int(at.Room)):
		return machine.Here
	}
	return machine.Elsewhere
}

// Give implements [machine.Game].
func (g *game) Give(s machine.State, object int) {
	t, o := g.resume(s, machine.Point{}), g.objects[object]
	t.put(o, carried)
	if g.words.entries[o.word].late {
		t.addLateWords([]int{o.word})
	}
}
