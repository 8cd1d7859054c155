package aws

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"awstest/internal/machine"
)

// usualWords are what players type when a game has synonyms, the most usual first.
//
//nolint:misspell // Some are Italian.
var usualWords = strings.Fields(`wait look north south east west up down northeast northwest southeast southwest
	take drop examine open close go enter read talk give wear push pull inventory quit
	aspetta guarda nord sud est ovest prendi lascia esamina apri chiudi vai entra leggi parla dai inventario`)

// speller chooses among synonyms.
type speller struct {
	best map[meaning]string
	// transitive holds the verbs whose rules act on the object that NO1 names.
	transitive map[int]bool
}

// newSpeller puts off the work until a command has to be spelled, which play never needs.
func newSpeller(g *game) func() *speller {
	return sync.OnceValue(func() *speller {
		sp := &speller{map[meaning]string{}, map[int]bool{}}
		inText, inComments := g.countWords()
		for m, spellings := range g.spellings {
			score := func(word string) int {
				score := min(inText[word], 9) + 10*min(inComments[m][word], 99)
				if i := slices.Index(usualWords, word); i >= 0 {
					score += 2000 - i
				}
				if i, defined := g.objectIndex.find(m.code); defined && m.kind != verb && slices.Contains(wordsOf(g.objects[i].name), word) {
					score += 1000
				}
				if len(word) < 3 {
					score -= 3000
				}
				return score
			}
			sp.best[m] = slices.MaxFunc(spellings, func(a, b string) int { return score(a) - score(b) })
		}
		for a, r := range g.actionsWith(opGet, opDrop, opWear, opUnwear) {
			for _, m := range r.meanings() {
				if m.kind == verb && a.args[0].isWord() {
					sp.transitive[m.code] = true
				}
			}
		}
		return sp
	})
}

// countWords counts each word in the game's text, and in the comments of the rules that test each meaning.
func (g *game) countWords() (inText map[string]int, inComments map[meaning]map[string]int) {
	inText, inComments = map[string]int{}, map[meaning]map[string]int{}
	for _, t := range g.world.Texts {
		for _, word := range wordsOf(t.Content) {
			inText[word]++
		}
	}
	for _, r := range g.rules {
		for _, word := range wordsOf(r.comment) {
			if entry, _, _ := g.nextWord(word, 0); entry != nil {
				m := meaning{entry.kind, entry.code}
				if inComments[m] == nil {
					inComments[m] = map[string]int{}
				}
				inComments[m][word]++
			}
		}
	}
	return inText, inComments
}

func wordsOf(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// meanings returns the words that a rule asks for by their code.
func (r *rule) meanings() []meaning {
	var found []meaning
	for _, p := range r.condition {
		for _, d := range p {
			if d.left.isWord() && d.compare == equal && d.right.isNumber() && d.right.number != 0 {
				found = append(found, meaning{slotTypes[d.left.function], d.right.number})
			}
		}
	}
	return found
}

func (g *game) Spell(_ machine.Point, sets []machine.Set) (phrase string, cost int) {
	sp := g.speller()
	var words []string
	var codes [len(slotTypes)]int
	for _, slot := range []varID{varVerb, varAdverb, varAdjective, varNoun1, varNoun2, varActor} {
		if sets[slot].Has(0) || slot == varNoun2 && codes[varNoun1] == 0 {
			continue
		}
		best := -1
		for code := range sets[slot].All() {
			if c := wordCost(sp.best[meaning{slotTypes[slot], code}]); best < 0 || c < best {
				best, codes[slot] = c, code
			}
		}
		words, cost = append(words, sp.best[meaning{slotTypes[slot], codes[slot]}]), cost+best
	}
	// A bare `take`, or one with a noun that is no object, reaches the first object only by accident.
	if _, defined := g.objectIndex.find(codes[varNoun1]); len(words) == 0 || sp.transitive[codes[varVerb]] && !defined {
		cost += 150
	}
	return strings.Join(words, " "), cost
}

func wordCost(word string) int {
	if i := slices.Index(usualWords, word); i >= 0 {
		return 50 + i
	}
	return 100
}
