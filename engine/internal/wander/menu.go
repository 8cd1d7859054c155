package wander

import (
	"slices"
	"sync"

	"awstest/internal/machine"
)

// offer is a command that the explorer may type.
type offer struct {
	input
	phrase string
	cost   int
}

// short reports whether c= leaves nothing of the command.
func (o *offer) short() bool { return o.count <= 2 && o.numbers == [2]int{} }

// shelf is a run of offers: those for every location, or those for one view. The short ones come first.
type shelf struct{ first, firstLong, end int }

func (s shelf) values() machine.Set { return machine.Range(s.first, s.end-1) }

func (s shelf) holds(state machine.State) bool {
	return s.first < s.end && state.In(command, s.first, s.end-1)
}

func (s shelf) holdsShort(state machine.State) bool {
	return s.first < s.firstLong && state.In(command, s.first, s.firstLong-1)
}

// menu sorts the offers at a view by what the interpreter asks of them, so that the
// learner can follow many as one. Only the explorer needs it, so it is made on demand.
type menu struct {
	once         sync.Once
	all, builtin machine.Set
	fits         []machine.Set // by the position of a pattern in the search
	// unsure are the offers that name an object which the parser may not know yet, if an action here could tell.
	unsure []unsureOffer
}

type unsureOffer struct {
	offer  int
	object *object
}

func (t *turn) menu() *menu {
	g, v := t.game, t.view
	v.menu.once.Do(func() { v.menu.fill(g, v) })
	return &v.menu
}

func (m *menu) fill(g *game, v *view) {
	here := g.anywhere.values().Union(v.shelf.values())
	those := func(wanted func(*offer) bool) machine.Set {
		var values []int
		for c := range here.All() {
			if wanted(&g.offers[c]) {
				values = append(values, c)
			}
		}
		return machine.SetOf(values...)
	}
	m.all = those(func(o *offer) bool { return o.words[1] == wordAll })
	m.builtin = those(func(o *offer) bool { _, ok := g.builtins[o.words[0]]; return ok })
	readsInput := false
	for _, s := range g.scripts(v) {
		for _, p := range s.patterns {
			m.fits = append(m.fits, those(func(o *offer) bool { return p.missing(o.commandWords()) < 0 }))
		}
		readsInput = readsInput || slices.ContainsFunc(s.actions, (*action).readsWords)
	}
	for c := range here.All() {
		// A word that the parser skips also changes what c= leaves of a long command, and one of digits would be a number.
		o := &g.offers[c]
		for _, word := range o.commandWords() {
			if e := &g.words.entries[word]; (readsInput || !o.short() || isNumber(e.text)) && e.late && e.object != nil && !v.mentions(word) {
				m.unsure = append(m.unsure, unsureOffer{c, e.object})
			}
		}
	}
}

// offered reports whether the command is on offer here. An object that is somewhere has been mentioned, so the parser knows it.
func (t *turn) offered() bool {
	if t.view == nil || !t.anywhere.holds(t.s) && !t.view.shelf.holds(t.s) {
		return false
	}
	for _, u := range t.menu().unsure {
		if t.s.In(command, u.offer, u.offer) && t.s.In(u.object.place, nowhere, nowhere) {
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
