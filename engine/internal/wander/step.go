package wander

import "awstest/internal/machine"

// This file runs a turn as a series of phases, each of which is one Step.

// A Point's Phase holds a phase and some flags. Its Extra is the loaded view, which is
// not always the player's location's: a location is loaded only when it is described.
type phase int32

const (
	prompting    phase = iota
	opening            // before the introduction
	resuming           // before the introduction and a restore
	searching          // Rule is the pattern to try
	concluding         // the search has run to its end
	expanding          // Item is how many objects an "all" has considered
	guessingStep       // Rule is the verb of a guessed command
	resetting          // Item is how many objects an init has put back
	describing         // the location is to be loaded
	showing            // the location is loaded, and is to be shown
	phaseMask    = 0xff
)

type flags int32

const (
	// unpacked says that the INP variables hold the command. Until a step needs
	// that, the learner carries a whole set of offers along one path.
	unpacked flags = 1 << (8 + iota)
	// moved says that origin holds where the command began.
	moved
	// asksDescription says that the command, or a part of it, has asked for a description.
	asksDescription
	// narrowed says that a pattern has fitted, so that few commands are left to tell apart.
	narrowed
	// guessing says that nothing is known of the command. See unoffered_steps.go.
	guessing
	// done says that an action marked "..." has fired, which counts as an answer.
	done
	// partial says that only the start of some pattern has fitted, and matched that a whole one has.
	partial
	matched
)

// turn is what one Step works with: the state, and the Point taken apart.
type turn struct {
	*game
	s     machine.State
	notes machine.Notes // nil in the learner
	room  int
	view  *view
	flags flags
	rule  int32
	item  int32
	fault string
}

func (g *game) resume(s machine.State, at machine.Point) turn {
	return turn{
		game: g, s: s, notes: s.Notes(), room: int(at.Room), view: g.viewAt(at),
		flags: flags(at.Phase &^ phaseMask), rule: at.Rule, item: at.Item,
	}
}

func (g *game) viewAt(at machine.Point) *view {
	if at.Extra < 0 || int(at.Extra) >= len(g.views) {
		return nil
	}
	return g.views[at.Extra]
}

func (t *turn) has(f flags) bool { return t.flags&f != 0 }

func (t *turn) is(v machine.Var, x int) bool { return t.s.In(v, x, x) }

func (t *turn) say(what staticText) { t.s.Say(what.id, what.content) }

// next returns the point at which the turn goes on, unless something has broken it.
func (t *turn) next(stop machine.Stop, p phase) machine.Point {
	at := machine.Point{Room: int32(t.room), Stop: stop, Phase: int32(p) | int32(t.flags), Rule: t.rule, Item: t.item}
	if t.fault != "" {
		t.s.DropWords()
		return t.s.Break(at, t.fault)
	}
	if t.view != nil {
		at.Extra = t.view.id
	}
	return at
}

func (t *turn) prompt() machine.Point {
	t.s.DropWords()
	delete(t.notes, notePart)
	t.flags, t.rule, t.item = 0, 0, 0
	return t.next(machine.Prompt, prompting)
}

func (t *turn) end(how machine.Stop) machine.Point {
	t.s.DropWords()
	return machine.Point{Room: int32(t.room), Stop: how}
}

// notOffered tells the learner to drop the path.
func (t *turn) notOffered() machine.Point {
	return machine.Point{Room: int32(t.room), Stop: machine.Unoffered}
}

// Start implements [machine.Game].
func (g *game) Start(s machine.State, room int32) machine.Point {
	s.Set(curLoc, int(room))
	return machine.Point{Room: room, Phase: int32(opening)}
}

// Step implements [machine.Game].
func (g *game) Step(s machine.State, at machine.Point) machine.Point {
	t := g.resume(s, at)
	switch phase(at.Phase & phaseMask) {
	case opening:
		t.say(g.stock.opening)
		return t.next(machine.Running, describing)
	case resuming:
		t.say(g.stock.opening)
		return t.restore()
	case searching:
		return t.search()
	case concluding:
		return t.conclude()
	case expanding:
		return t.expand()
	case guessingStep:
		return t.guessStep()
	case resetting:
		return t.reset()
	case describing:
		return t.describe()
	case showing:
		return t.show()
	}
	return t.begin()
}

// begin starts on a command.
func (t *turn) begin() machine.Point {
	switch {
	case t.is(command, typedCommand):
		t.flags |= unpacked
	case t.view != nil && t.standsForOtherWords():
		t.setClock()
		return t.beginGuessing()
	case !t.offered():
		return t.notOffered()
	}
	t.addToHistory(t.commandText())
	t.setClock()
	if t.has(unpacked) && t.is(inpW1+1, wordAll) || !t.has(unpacked) && t.among(t.index().all) {
		t.setInput(t.input())
		return t.next(machine.Running, expanding)
	}
	return t.execute()
}

func (t *turn) setClock() {
	for i, x := range clock {
		if v := machine.Var(nowYear + i); t.tracks(v) {
			t.s.Set(v, x)
		}
	}
}

func (t *turn) execute() machine.Point {
	if t.has(unpacked) && t.is(inpWC, 0) {
		t.say(t.stock.notUnderstood)
		t.s.Echo(t.commandText())
		t.s.Print(unfinished)
		return t.executed(false)
	}
	return t.next(machine.Running, searching)
}

// executed ends a command, or a part of an "all".
func (t *turn) executed(describe bool) machine.Point {
	t.rule, t.flags = 0, t.flags&^(narrowed|done|partial|matched)
	if describe {
		t.flags |= asksDescription
	}
	if t.item > 0 {
		t.setInput(input{words: [commandLength]int{t.s.Get(inpW1)}})
		return t.next(machine.Pause, expanding)
	}
	return t.finish()
}

// expand considers the next object for an "all".
func (t *turn) expand() machine.Point {
	objects := t.objectsInOrder()
	if int(t.item) >= len(objects) {
		t.item = 0
		return t.finish()
	}
	o, verb := objects[t.item], t.s.Get(inpW1)
	t.item++
	if !t.canHandle(verb, o) {
		return t.next(machine.Pause, expanding)
	}
	name := t.words.displayEntry(o.word)
	if int(t.item) < len(objects) && objects[t.item].word == name {
		t.item++
	}
	part := t.partText(verb, o)
	t.notes.Keep(notePart, []string{part})
	t.s.Print(part + partSeparator)
	in, _ := t.words.parse(part, t.knows)
	t.setInput(in)
	return t.execute()
}

// partText returns the command that an "all" makes for an object.
func (g *game) partText(verb int, o *object) string {
	return g.words.entry(verb).text + " " + g.words.entry(g.words.displayEntry(o.word)).text
}

// finish ends the execution of a whole command.
func (t *turn) finish() machine.Point {
	if t.has(moved) {
		if from := t.s.Get(origin); from != t.room {
			t.s.Set(prevLoc, from)
		}
	}
	if !t.has(asksDescription) {
		return t.prompt()
	}
	t.count(numMoves, 1)
	t.flags &= unpacked | guessing
	if !t.loadReadsInput && !t.s.WantsText() {
		t.s.DropWords()
		t.flags = 0
	}
	if t.view != nil && t.view.location.number != t.room {
		t.unload()
	}
	if l := t.numbered[t.room]; l != nil && (l.hasIndirectExit || t.tracks(locView) || t.tracksVisits(l)) {
		return t.next(machine.Pause, describing)
	}
	return t.next(machine.Running, describing)
}
