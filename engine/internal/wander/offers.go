package wander

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"awstest/internal/machine"
)

// This file holds the commands that the explorer is offered. enumerate.go chooses them.

// offer is a command that the explorer may type.
type offer struct {
	input
	phrase string
	cost   int
}

// short reports whether c= leaves nothing of the command.
func (o *offer) short() bool { return o.count <= 2 && o.numbers == [2]int{} }

// offerRange is a run of the game's offers: those for every location, or those that one view adds.
// The short ones come first.
type offerRange struct{ first, firstLong, end int }

func (r offerRange) values() machine.Set { return machine.Range(r.first, r.end-1) }

func (r offerRange) holds(s machine.State) bool {
	return r.first < r.end && s.In(command, r.first, r.end-1)
}

func (r offerRange) holdsShort(s machine.State) bool {
	return r.first < r.firstLong && s.In(command, r.first, r.firstLong-1)
}

// addOffers numbers some offers. Those with one verb lie together, so that sets of them have few spans.
func (g *game) addOffers(offers []offer) offerRange {
	slices.SortStableFunc(offers, func(a, b offer) int { return cmp.Compare(a.words[0], b.words[0]) })
	r := offerRange{first: len(g.offers)}
	for _, short := range []bool{true, false} {
		r.firstLong = len(g.offers)
		for _, o := range offers {
			if o.short() == short {
				g.offers = append(g.offers, o)
			}
		}
	}
	r.end = len(g.offers)
	return r
}

// commandIndex sorts the offers in a view by what the interpreter asks of them, so that the
// learner can follow many as one. Only the explorer needs it, so it is made on demand.
type commandIndex struct {
	once         sync.Once
	all, builtin machine.Set
	fits         []machine.Set // by the position of a pattern in the search
	// unsure are the offers that name an object which the parser may not know yet, if an action here could tell.
	unsure []unsureOffer

	// guessed holds the steps of a guessed command, by its verb.
	guessed     map[int][]guessedStep
	guessedLock sync.Mutex
}

func (x *commandIndex) steps(g *game, v *view, verb int) []guessedStep {
	x.guessedLock.Lock()
	defer x.guessedLock.Unlock()
	if x.guessed == nil {
		x.guessed = map[int][]guessedStep{anyVerb: g.guessedSteps(v)}
	}
	if _, known := x.guessed[verb]; !known {
		x.guessed[verb] = slices.DeleteFunc(slices.Clone(x.guessed[anyVerb]), func(step guessedStep) bool {
			return slices.ContainsFunc(step.verbs, func(word int) bool { return word != verb })
		})
	}
	return x.guessed[verb]
}

type unsureOffer struct {
	offer  int
	object *object
}

func (t *turn) index() *commandIndex {
	g, v := t.game, t.view
	v.index.once.Do(func() { v.index.fill(g, v) })
	return &v.index
}

func (x *commandIndex) fill(g *game, v *view) {
	here := g.globalOffers.values().Union(v.offers.values())
	those := func(wanted func(*offer) bool) machine.Set {
		var values []int
		for c := range here.All() {
			if wanted(&g.offers[c]) {
				values = append(values, c)
			}
		}
		return machine.SetOf(values...)
	}
	x.all = those(func(o *offer) bool { return o.words[1] == wordAll })
	x.builtin = those(func(o *offer) bool { return g.isBuiltin(o.words[0]) })
	readsWords := false
	for _, s := range g.scripts(v) {
		for _, p := range s.patterns {
			x.fits = append(x.fits, those(func(o *offer) bool { return p.fits(o.commandWords()) }))
		}
		readsWords = readsWords || slices.ContainsFunc(s.actions, (*action).readsWords)
	}
	for c := range here.All() {
		o := &g.offers[c]
		for _, word := range o.commandWords() {
			e := &g.words.entries[word]
			// A skipped word also changes what c= leaves of a long command, and one of digits would be a number.
			noticed := readsWords || !o.short() || isNumber(e.text)
			if noticed && e.late && e.object != nil && !v.mentions(word) {
				x.unsure = append(x.unsure, unsureOffer{c, e.object})
			}
		}
	}
}

// offered reports whether the command is on offer here.
// An object that is somewhere has been mentioned, so the parser knows it.
func (t *turn) offered() bool {
	if t.view == nil || !t.globalOffers.holds(t.s) && !t.view.offers.holds(t.s) {
		return false
	}
	for _, u := range t.index().unsure {
		if t.is(command, u.offer) && t.is(u.object.place, nowhere) {
			if t.placesAnyWord {
				t.s.Gap(lateWordGap)
			}
			return false
		}
	}
	return true
}

// among reports whether the command is one of some offers.
func (t *turn) among(offers machine.Set) bool {
	for _, span := range offers {
		if t.s.In(command, span.Lo, span.Hi) {
			return true
		}
	}
	return false
}

// Spell implements [machine.Game].
func (g *game) Spell(at machine.Point, words []machine.Set) (phrase string, cost int) {
	choices := words[0].Intersect(g.values[command])
	if v := g.viewAt(at); v != nil {
		here := choices.Intersect(g.globalOffers.values().Union(v.offers.values()))
		if len(here) > 0 {
			choices = here
		}
	}
	phrase, cost = g.world.Idle, 100
	for c := range choices.All() {
		if o := &g.offers[c]; o.cost < cost {
			phrase, cost = o.phrase, o.cost
		}
	}
	return phrase, cost
}

// Meanings implements [machine.Game].
func (g *game) Meanings(word string) []machine.Choice {
	index, ok := g.words.indexes[strings.ToLower(word)]
	if !ok {
		return nil
	}
	var values []int
	for c := range g.offers {
		if slices.Contains(g.offers[c].commandWords(), g.words.entries[index].root) {
			values = append(values, c)
		}
	}
	return machine.ChoiceOf(command, values)
}
