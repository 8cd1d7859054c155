package wander

import (
	"maps"
	"slices"

	"awstest/internal/machine"
)

// This file chooses the commands that the explorer is offered.
//
// A command is any five words, and a pattern fits if its words are among them. In one
// turn some actions fire and keep searching; then one action ends the search, or a
// built-in verb runs. The command that has only the words which those needed does the
// same, since every other action that it fits was tried before, and failed. So it is
// enough to offer each such last action or verb alone, and with each choice of the modifiers before it.
// The order of the words, and the numbers, are then varied where actions read them.
//
// In a large world that is too many. The interpreter then guesses at the rest: see unoffered.go.

// The cost of a phrase is its number of words, plus one of these.
const (
	natural   = 0
	unusual   = 4  // drop all
	contrived = 20 // north take lamp
)

// Limits that keep a world quick to open.
const (
	// maxWork is about how many patterns and words one attempt may look at.
	maxWork = 600_000
	// workPerOffer is what it costs to spell a command and compare it with the others.
	workPerOffer = 40
)

// offerLimits bound the commands beyond single patterns.
type offerLimits struct {
	// moves is about how many the commands with modifiers or several objects may add to the learner's.
	moves int
	// allSteps is how many objects the commands with "all" may go through, in all views together.
	allSteps int
}

var usualLimits = offerLimits{moves: 12_000, allSteps: 300}

// thoroughness is how much an attempt offers. Each level includes the ones before.
type thoroughness int

const (
	singlePatterns thoroughness = iota
	withModifiers
	// withLists adds several objects after take and drop, where that can change the course of the game.
	withLists
	// withAllLists adds them even where they can only change which messages are printed.
	withAllLists
)

// enumerator is one attempt to list the offers.
type enumerator struct {
	*game
	*influence
	limits offerLimits
	level  thoroughness
	filler int // a word that fits no pattern but *
	// numberUses remembers what is done with a number once it is in a variable.
	numberUses map[machine.Var]*numberUse
	globals    map[input]bool // the offers for every location
	// nameless are the objects that only "all" can name.
	nameless []int

	scope
	work, extraMoves int
	// allowance is further work that the size of the world justifies.
	allowance int
}

// scope is the enumerator's work on one view, or on what holds in every location.
type scope struct {
	view       *view // nil for every location
	patterns   []*pattern
	signatures map[string]bool
	inputs     map[input]bool
	batch      []offer
	unoffered  *unoffered
}

// makeOffers lists the offers, as thoroughly as the limits allow. It returns the numbers in them.
func (g *game) makeOffers(limits offerLimits) machine.Set {
	e := &enumerator{game: g, limits: limits, influence: g.findInfluence(), numberUses: map[machine.Var]*numberUse{}}
	e.chooseIdle()
	e.findObjectNames()
	e.allowance = min(len(g.views)*10_000+len(g.objects)*200, 10*maxWork)
	e.level = withAllLists
	for !e.attempt() {
		e.level--
	}
	numbers := []int{0}
	for _, o := range g.offers {
		numbers = append(numbers, o.numbers[:]...)
	}
	return machine.SetOf(numbers...)
}

// attempt lists the offers at one level, and reports whether it kept within the limits.
func (e *enumerator) attempt() bool {
	e.offers, e.globals, e.work, e.extraMoves = make([]offer, 1), nil, 0, 0
	e.enter(nil, &e.pre, &e.post)
	e.enumerate()
	e.globalOffers, e.globals = e.addOffers(e.batch), e.inputs
	everywhere := e.unoffered
	all := e.planAll()
	for _, v := range e.views[1:] {
		if e.overLimit() {
			return false
		}
		scripts := e.scripts(v)
		e.enter(v, scripts[:]...)
		e.enumerate()
		e.offerAll(all)
		v.offers, v.unoffered = e.addOffers(e.batch), e.unoffered
		maps.Copy(v.unoffered.otherNumbers, everywhere.otherNumbers)
	}
	return !e.overLimit()
}

func (e *enumerator) outOfWork() bool { return e.work > maxWork+e.allowance }

func (e *enumerator) overLimit() bool {
	return e.level > singlePatterns && (e.outOfWork() || e.extraMoves > e.limits.moves)
}

func (e *enumerator) enter(v *view, scripts ...*script) {
	e.scope = scope{
		view: v, patterns: patternsOf(scripts...),
		signatures: map[string]bool{}, inputs: map[input]bool{}, unoffered: &unoffered{otherNumbers: map[input]bool{}},
	}
	e.findTestedWords()
}

func patternsOf(scripts ...*script) (patterns []*pattern) {
	for _, s := range scripts {
		for i := range s.patterns {
			patterns = append(patterns, &s.patterns[i])
		}
	}
	return patterns
}

// enumerate lists the offers of the present scope.
func (e *enumerator) enumerate() {
	e.offerEndings(draft{}, 0)
	if e.level >= withModifiers {
		e.addModifiers(draft{}, 0, nil)
	} else if slices.ContainsFunc(e.patterns, e.isModifier) {
		e.unoffered.leaveOut(needed)
	}
	for _, verb := range []int{wordTake, wordDrop} {
		if n := e.importanceOfLists(verb); !e.offersLists(n) {
			e.unoffered.leaveOut(n)
		}
	}
	if e.outOfWork() {
		e.unoffered.leaveOut(needed)
	}
}

// offerEndings completes a draft with each pattern from a position on, and with each built-in verb:
// with everything that could end the search.
func (e *enumerator) offerEndings(d draft, from int) {
	// What is listed for every location need not be listed again, unless an action here could tell it apart.
	listed := e.view != nil && !d.local && !e.view.readsInput()
	for _, p := range e.patterns[from:] {
		a := p.action
		if !listed || a.local || a.readsWords() || d.modified && e.view.sharesWords(a, d) {
			e.arrange(d.with(p))
		}
	}
	if !listed || d.modified && e.view.sharesWords(nil, d) {
		e.arrange(d.withoutVerb())
		e.offerVerbs(d)
	}
	e.offerLists(d)
}

// sharesWords reports whether the view's own patterns have a word of a draft, or of an action's patterns.
func (v *view) sharesWords(a *action, d draft) bool {
	words := d.roots()
	if a != nil {
		for _, p := range a.patterns {
			words = append(words, p.words...)
		}
	}
	return slices.ContainsFunc(patternsOf(&v.own.script, &v.base.script), func(p *pattern) bool {
		return slices.ContainsFunc(p.required(), func(word int) bool { return slices.Contains(words, word) })
	})
}

// addModifiers adds to a draft each modifier from a position in the search on, and then further ones.
func (e *enumerator) addModifiers(d draft, from int, last *pattern) {
	for i := from; i < len(e.patterns) && !e.overLimit(); i++ {
		p := e.patterns[i]
		if !e.isModifier(p) || e.isRedundantAlternative(i, last) {
			continue
		}
		modified := d.modifiedBy(p)
		if len(modified.words) > commandLength {
			continue
		}
		if a := p.action; a.rewrite() != nil && !a.keepsLaterWords() && len(a.tests) == 0 {
			// Nothing is left of further words.
			e.arrange(modified)
			continue
		}
		e.offerEndings(modified, i+1)
		e.addModifiers(modified, i+1, p)
	}
}

// isModifier reports whether a pattern's action keeps searching after it changes something, so that
// words for it are worth adding to other commands. An adverb is one, and so is a cost for each direction.
func (e *enumerator) isModifier(p *pattern) bool {
	a := p.action
	return a.continues() && (a.keepsLaterWords() || !p.fitsAnyCommand() && e.changes(a, e.tracked))
}

// isRedundantAlternative is a symmetry reduction. Patterns of one action that are single words with no other meaning
// here are interchangeable, so one is added only straight after the one before it, which is last.
// That saves trying every subset of ten directions.
func (e *enumerator) isRedundantAlternative(i int, last *pattern) bool {
	if !e.meansNothingElse(e.patterns[i]) {
		return false
	}
	for j := i - 1; j >= 0 && e.patterns[j].action == e.patterns[i].action; j-- {
		if e.meansNothingElse(e.patterns[j]) {
			return e.patterns[j] != last
		}
	}
	return false
}

func (e *enumerator) meansNothingElse(p *pattern) bool {
	word := p.words[0]
	e.work += len(e.patterns)
	return len(p.words) == 1 && e.canType(word) && !e.isBuiltin(word) && !isNumberWord(word) && word != wordAll &&
		e.words.entries[word].object == nil &&
		!slices.ContainsFunc(e.unoffered.tested[:], func(words []int) bool { return slices.Contains(words, word) }) &&
		!slices.ContainsFunc(e.patterns, func(q *pattern) bool { return q != p && slices.Contains(q.words, word) })
}

// offerVerbs completes a draft with each built-in verb, and take and drop with each object.
func (e *enumerator) offerVerbs(d draft) {
	verbs := []int{wordLook, wordInventory}
	if d.plain() {
		verbs = append(verbs, wordQuit, wordSave, wordRestore, e.wordInit)
	}
	for _, verb := range verbs {
		e.arrange(d.withVerb(verb))
	}
	for _, verb := range []int{wordTake, wordDrop} {
		for _, object := range e.typableObjects() {
			e.arrange(d.withVerb(verb, object))
		}
	}
}

// typableObjects returns the words of the objects that a player can name.
func (g *game) typableObjects() (words []int) {
	for _, o := range g.objects {
		if e := &g.words.entries[o.word]; e.root == o.word && e.spelling != "" {
			words = append(words, o.word)
		}
	}
	return words
}

// chooseIdle finds a word that fills a place in a command, and a command that only lets a turn pass.
func (e *enumerator) chooseIdle() {
	used := map[int]bool{}
	e.eachAction(func(a *action, _ *location) {
		for _, p := range a.patterns {
			for _, word := range p.words {
				used[word] = true
			}
		}
		for _, f := range a.fields() {
			used[f.b.n] = used[f.b.n] || !f.b.indirect && (f.b.word || f.readsWords())
		}
	})
	wait := e.words.entry(e.words.indexes["wait"])
	candidates := []int{wait.root}
	for index := wordNorth; index < len(e.words.entries); index++ {
		if isDirection(index) || index > wordAll {
			candidates = append(candidates, e.words.entries[index].root)
		}
	}
	e.filler = wordAny
	for _, word := range append(candidates, wordVersion) {
		entry := e.words.entry(word)
		if entry.spelling != "" && !used[word] && !entry.late && entry.object == nil && !e.isBuiltin(word) {
			e.filler = word
			break
		}
	}
	switch {
	case wait.text != "" && !wait.late:
		e.world.Idle = wait.text
	case isDirection(e.filler) || used[wordInventory] && used[wordHistory]:
		e.world.Idle = e.spellWord(e.filler)
	case !used[wordInventory]:
		e.world.Idle = e.spellWord(wordInventory)
	default:
		e.world.Idle = e.spellWord(wordHistory)
	}
}
