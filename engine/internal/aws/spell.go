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
	// commented holds the rules with a comment, by a verb and another word that they ask for.
	commented map[[2]meaning][]*rule
}

// newSpeller puts off the work until a command has to be spelled, which play never needs.
func newSpeller(g *game) func() *speller {
	return sync.OnceValue(func() *speller {
		sp := &speller{map[meaning]string{}, map[int]bool{}, g.commentedRules()}
		inText, inComments := g.countWords()
		for m, spellings := range g.spellings {
			score := func(word string) int {
				score := min(inText[word], 9) + 10*min(inComments[m][word], 99)
				if i := slices.Index(usualWords, word); i >= 0 {
					return score + 2000 - i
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

// commentedRules lists local rules before low ones, as a turn tries them.
func (g *game) commentedRules() map[[2]meaning][]*rule {
	const mostMeanings = 16
	rules := map[[2]meaning][]*rule{}
	for _, section := range []section{local, low} {
		for _, r := range g.rules {
			meanings := r.meanings()
			if r.section != section || r.comment == "" || len(meanings) > mostMeanings {
				continue
			}
			for _, first := range meanings {
				for _, second := range meanings {
					if first.kind == verb && second.kind != verb {
						rules[[2]meaning{first, second}] = append(rules[[2]meaning{first, second}], r)
					}
				}
			}
		}
	}
	return rules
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

func (g *game) Spell(at machine.Point, sets []machine.Set) (phrase string, cost int) {
	sp := g.speller()
	var chosen []meaning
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
		chosen, cost = append(chosen, meaning{slotTypes[slot], codes[slot]}), cost+best
	}
	words := g.spellAll(sp, at, chosen)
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
	if len(word) < 3 {
		return 120
	}
	return 100
}

// spellAll prefers the words with which the author's comment describes a rule for this very command: "drive car", not "take car".
func (g *game) spellAll(sp *speller, at machine.Point, chosen []meaning) []string {
	var words []string
	for _, m := range chosen {
		words = append(words, sp.best[m])
	}
	if len(chosen) < 2 {
		return words
	}
	for _, r := range sp.commented[[2]meaning(chosen)] {
		if r.section == local && r.room != int(at.Room) {
			continue
		}
		comment := wordsOf(r.comment)
		for i, m := range chosen {
			named := slices.IndexFunc(comment, func(word string) bool { return len(word) > 2 && slices.Contains(g.spellings[m], word) })
			if named >= 0 && !slices.Contains(comment, words[i]) {
				words[i] = comment[named]
			}
		}
		break
	}
	return words
}
