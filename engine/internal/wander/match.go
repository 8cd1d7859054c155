package wander

import (
	"strconv"

	"awstest/internal/machine"
)

// This file tries a command against the actions, and fires those that answer it.

// pattern returns the pattern that the search has come to, or nil at its end.
func (t *turn) pattern() *pattern {
	i := int(t.rule)
	for _, s := range t.scripts(t.view) {
		if i < len(s.patterns) {
			return &s.patterns[i]
		}
		i -= len(s.patterns)
	}
	return nil
}

// search tries the next pattern that the command can fit.
func (t *turn) search() machine.Point {
	p, fits := t.nextFit()
	if p == nil {
		t.rule = 0
		return t.next(machine.Running, concluding)
	}
	t.rule++
	if fits && !p.fitsAnyCommand() {
		t.flags |= narrowed
	}
	if fits && t.passes(p) {
		at, over := t.fire(p.action)
		if over {
			return at
		}
	}
	if p.pauseAfter && (p.costly || !t.has(narrowed)) {
		return t.next(machine.Pause, searching)
	}
	return t.next(machine.Running, searching)
}

func (t *turn) nextFit() (p *pattern, fits bool) {
	explains := t.s.Wants(t.stock.what.id, t.stock.notHere.id)
	if !t.has(unpacked) && !explains {
		p = t.pattern()
		return p, p != nil && (p.fitsAnyCommand() || t.among(t.index().fits[t.rule]))
	}
	in := t.input()
	words := in.commandWords()
	for p = t.pattern(); p != nil; p = t.pattern() {
		missing := p.missing(words)
		if missing < 0 {
			break
		}
		if missing > 0 && explains {
			t.flags |= partial
		}
		t.missedWords(p, missing, words)
		t.rule++
	}
	if explains && p != nil {
		t.flags |= matched
	}
	return p, true
}

// passes tries the tests of an action whose pattern fits. One that fits any command is not about this one.
func (t *turn) passes(p *pattern) bool {
	a := p.action
	for i := range a.tests {
		if test := &a.tests[i]; !t.holds(test) || t.fault != "" {
			if t.fault != "" {
				t.s.Fired(a.rule)
			} else if t.s.WantsReasons() {
				t.s.Missed(a.rule, t.explain(test), !p.fitsAnyCommand())
			}
			return false
		}
	}
	return true
}

// fire carries out an action, and ends the search unless the action says otherwise.
// While the search goes on there is no point to return.
func (t *turn) fire(a *action) (at machine.Point, over bool) {
	at, over = t.carryOut(a)
	switch {
	case over:
	case a.continuation == "":
		return t.executed(true), true
	case a.continuation == "...":
		t.flags |= done
	}
	return at, over
}

// carryOut applies an action's results, message and destination. It returns a point if that ends the turn.
func (t *turn) carryOut(a *action) (at machine.Point, over bool) {
	t.s.Fired(a.rule)
	for i := range a.results {
		t.apply(&a.results[i])
		if t.fault != "" {
			return t.next(machine.Running, searching), true
		}
	}
	if a.message != nil {
		t.printTemplate(a.message)
	}
	to := a.destination.n
	if a.destination.indirect {
		to = t.readOrGuess(a.destinationVar, t.anyLocation)
	}
	if to < 0 {
		return t.exit(to), true
	}
	if to > 0 {
		t.moveTo(to)
	}
	if a.world != "" {
		return t.initialize(a.world), true
	}
	return at, false
}

func (t *turn) exit(destination int) machine.Point {
	if destination == -1 {
		t.say(t.stock.wandered)
		if t.s.WantsText() {
			places, noun := t.s.Get(numPlaces), placesIn
			if places == 1 {
				noun = onePlaceIn
			}
			t.s.Print(strconv.Itoa(places) + noun + strconv.Itoa(t.s.Get(numMoves)) + movesEnd)
		}
	}
	return t.end(machine.Exit)
}

func (t *turn) moveTo(room int) {
	if room != t.room && !t.has(moved) && t.tracks(prevLoc) {
		t.s.Set(origin, t.room)
		t.flags |= moved
	}
	t.room = room
	if t.tracks(curLoc) {
		t.s.Set(curLoc, room)
	}
}

// conclude answers a command that no action has ended.
func (t *turn) conclude() machine.Point {
	if t.has(unpacked) || t.among(t.index().builtin) {
		in := t.input()
		if rule, ok := t.builtins[in.words[0]]; ok {
			t.s.Fired(rule)
			return t.runVerb(in)
		}
	}
	switch {
	case t.has(done) || !t.s.Wants(t.stock.what.id, t.stock.notHere.id):
	case t.has(partial):
		t.s.Print(t.words.entry(t.input().words[0]).text)
		t.say(t.stock.what)
	case t.has(matched):
		t.say(t.stock.notNow)
	default:
		t.say(t.stock.notHere)
	}
	return t.executed(t.has(done))
}
