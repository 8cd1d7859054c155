package wander

import (
	"slices"
	"strconv"
	"strings"
)

// This file puts the words of a command in order, in each way that the actions can tell apart.

// draft is a command under construction: the words that it must have, before they are put in order.
// Its methods return copies.
type draft struct {
	words []draftWord
	// verb is the word that must come first, or noBuiltin, or 0 for any.
	verb int
	// modified says that some of the words are for a modifier, and several that they name several objects.
	modified, several bool
	// local says that one of the modifiers is a location's own.
	local bool
	// rewrittenTo holds the words that a modifier puts first with c=.
	rewrittenTo []int
	// positions holds what has been decided about each: a word, or untestedWord, or 0 for nothing yet.
	positions [commandLength]int
}

const (
	noBuiltin    = -1
	untestedWord = -1
)

type draftWord struct {
	root     int
	spelling string // the author's own, if a pattern gives one that can be typed
	// afterRewrite says that the word must come third or later, where c= leaves it.
	afterRewrite bool
}

func (d draft) plain() bool { return !d.modified && !d.several }

func (d draft) withWord(root int, spelling string) draft {
	if root == wordAny || slices.Contains(d.rewrittenTo, root) {
		return d
	}
	word := draftWord{root, spelling, d.rewrittenTo != nil}
	d.words = slices.Clone(d.words)
	if i := slices.IndexFunc(d.words, func(w draftWord) bool { return w.root == root }); i >= 0 {
		d.words[i].afterRewrite = word.afterRewrite
		return d
	}
	if root == wordN2 {
		d = d.withWord(wordN1, "")
	}
	d.words = append(d.words, word)
	return d
}

// with adds the words of a pattern.
func (d draft) with(p *pattern) draft {
	for i, root := range p.words {
		d = d.withWord(root, p.spelling(i))
	}
	return d
}

func (d draft) modifiedBy(p *pattern) draft {
	d = d.with(p)
	d.modified, d.local = true, d.local || p.action.local
	if rewrite := p.action.rewrite(); p.action.keepsLaterWords() {
		d.rewrittenTo = []int{rewrite.a.n, rewrite.b.n}
	}
	return d
}

// withVerb makes the command end in a built-in verb, which is the first word that is typed or that c= gives.
func (d draft) withVerb(verb int, objects ...int) draft {
	if !slices.Contains(d.rewrittenTo, verb) {
		d = d.withWord(verb, "")
		d.verb = verb
	}
	for _, object := range objects {
		d = d.withWord(object, "")
	}
	d.several = len(objects) > 1
	return d
}

func (d draft) withoutVerb() draft {
	d.verb = noBuiltin
	return d
}

func (d draft) roots() []int {
	var roots []int
	for _, word := range d.words {
		roots = append(roots, word.root)
	}
	for _, word := range d.positions {
		if word > 0 {
			roots = append(roots, word)
		}
	}
	return roots
}

// findTestedWords lists the words that the actions in scope tell from others, in each position.
func (e *enumerator) findTestedWords() {
	for _, a := range actionsOf(e.patterns) {
		if !a.readsWords() {
			continue
		}
		for _, f := range a.fields() {
			for i := range e.unoffered.tested {
				if e.notices(&f, inpW1+i) {
					e.unoffered.tested[i] = sortedDistinct(append(e.unoffered.tested[i], e.wordsTestedBy(&f, inpW1+i)...))
				}
			}
		}
	}
}

func (e *enumerator) wordsTestedBy(f *field, n int) []int {
	var words []int
	switch {
	case f.comparesWithConstant() && (f.operator == '?' || f.operator == '~'):
		words = []int{f.b.n}
	case f.picksObjectWith(n):
		words = e.typableObjects()
	default:
		for word := range e.words.entries {
			words = append(words, word)
		}
	}
	e.work += len(words)
	return slices.DeleteFunc(words, func(word int) bool {
		if e.view != nil && e.words.entry(word).late && !e.canType(word) && e.spellWord(word) != "" {
			e.unoffered.gap = lateWordGap
		}
		return !e.canType(word)
	})
}

// canType reports whether a word is a root that the parser knows here.
// An object that only other locations mention counts: [turn.offered] withholds it until it is known.
func (e *enumerator) canType(word int) bool {
	entry := e.words.entry(word)
	known := !entry.late || entry.object != nil || e.view != nil && e.view.mentions(word)
	return word > 0 && entry.root == word && e.spellWord(word) != "" && known
}

// reachedBy returns the actions that a command with some words can come to, even by way of c=.
func (e *enumerator) reachedBy(words []int) (actions []*action) {
	e.work += len(e.patterns)/4 + 1
	for _, p := range e.patterns {
		if !p.fits(words) {
			continue
		}
		actions = append(actions, p.action)
		if rewrite := p.action.rewrite(); rewrite != nil {
			words = append(slices.Clip(words), rewrite.a.n, rewrite.b.n)
		}
	}
	return actions
}

// arrange offers a draft, with every word and number that the actions which it reaches look for.
func (e *enumerator) arrange(d draft) {
	if len(d.words) > commandLength || e.overLimit() || e.outOfWork() && d.positions != [commandLength]int{} {
		return
	}
	var reached []*action
	if !e.outOfWork() {
		reached = e.reachedBy(d.roots())
	}
	noticed := func(n int) bool {
		return slices.ContainsFunc(reached, func(a *action) bool { return e.actionNotices(a, n) })
	}
	readsWords := noticed(inpWC)
	for i, decided := range d.positions {
		if !noticed(inpW1 + i) {
			continue
		}
		readsWords = true
		if decided == 0 {
			for _, word := range append([]int{untestedWord}, e.unoffered.tested[i]...) {
				d.positions[i] = word
				e.arrange(d)
			}
			return
		}
	}
	for length := 1; length <= commandLength; length++ {
		words := e.place(d, length)
		if words == nil {
			continue
		}
		e.offerWithNumbers(d, words, reached)
		if !readsWords {
			break
		}
	}
	switch roots := d.roots(); {
	case !slices.Contains(roots, wordN1) && (noticed(inpN1) || noticed(inpN2)):
		e.arrange(d.withWord(wordN1, ""))
	case !slices.Contains(roots, wordN2) && noticed(inpN2):
		e.arrange(d.withWord(wordN2, ""))
	}
}

// place returns a command of some length that meets a draft, or nil. Places left over have no root.
func (e *enumerator) place(d draft, length int) []draftWord {
	if slices.ContainsFunc(d.positions[length:], func(word int) bool { return word > 0 }) {
		return nil
	}
	placed := make([]draftWord, length)
	for i := range placed {
		placed[i].root = max(d.positions[i], 0)
		if placed[i].root != 0 && !e.allows(d, i, placed[i].root) {
			return nil
		}
	}
	if !e.placeWords(d, d.words, placed) {
		return nil
	}
	return placed
}

// placeWords finds a position for each word, by backtracking.
func (e *enumerator) placeWords(d draft, words, placed []draftWord) bool {
	if len(words) == 0 {
		return d.verb <= 0 || placed[0].root == d.verb
	}
	word := words[0]
	for _, wanted := range []int{word.root, 0} {
		for i, before := range placed {
			if before.root != wanted || word.afterRewrite && i < 2 || !e.allows(d, i, word.root) {
				continue
			}
			placed[i] = word
			if e.placeWords(d, words[1:], placed) {
				return true
			}
			placed[i] = before
		}
	}
	return false
}

// allows reports whether a word may stand in a position. In second place, "all" would be expanded.
func (e *enumerator) allows(d draft, position, word int) bool {
	switch {
	case d.positions[position] == untestedWord && slices.Contains(e.unoffered.tested[position], word):
		return false
	case position == 0:
		return d.verb == 0 || d.verb == word || d.verb == noBuiltin && !e.isBuiltin(word)
	}
	return position != 1 || word != wordAll
}

// spell returns the offer that has some words and numbers, unless nobody can type it.
func (e *enumerator) spell(d draft, words []draftWord, numbers [2]int) (offer, bool) {
	e.work += workPerOffer
	var typed []string
	cost, rest := natural, numbers[:]
	for _, word := range words {
		switch {
		case isNumberWord(word.root) && len(rest) > 0:
			word.spelling, rest = e.spellNumber(rest[0]), rest[1:]
		case word.root == 0 && len(words) == 1:
			word.spelling, cost = e.spellWord(e.filler), unusual
		case word.root == 0:
			word.spelling, cost = e.spellWord(e.filler), contrived
		case word.spelling == "":
			word.spelling = e.spellWord(word.root)
		}
		if !typable(word.spelling) {
			return offer{}, false
		}
		typed = append(typed, word.spelling)
	}
	switch {
	case d.modified:
		cost += contrived
	case d.several:
		cost += unusual
	}
	phrase := strings.Join(typed, " ")
	in := e.words.parseAll(phrase)
	return offer{in, phrase, len(words) + cost}, true
}

// spellNumber writes a number so that it is never one of the world's words.
func (g *game) spellNumber(n int) string {
	sign, digits := "", strconv.Itoa(n)
	if n < 0 {
		sign, digits = "-", digits[1:]
	}
	for g.words.indexes[sign+digits] != 0 {
		digits = "0" + digits
	}
	return sign + digits
}

// add keeps an offer, unless an earlier one plays in the same way. Each pattern that the
// author wrote is kept even so, since the explorer may be told never to type the other.
func (e *enumerator) add(d draft, o offer) (kept bool) {
	signature, _ := e.signature(&o.input)
	asWritten := d.plain() && o.count == len(d.words) && o.numbers == [2]int{} && o.cost < contrived
	if e.signatures[signature] && !asWritten {
		return false
	}
	e.signatures[signature] = true
	if e.globals[o.input] || e.inputs[o.input] {
		return true
	}
	e.inputs[o.input], e.batch = true, append(e.batch, o)
	if !d.plain() {
		moves := 1
		if d.several {
			moves = 1 << o.count
		}
		if e.view == nil {
			moves *= len(e.views) - 1
		}
		e.extraMoves += moves
	}
	return true
}
