package aws

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// What is added to the cost of a phrase's words.
const (
	// costUnpaired is for a verb and a noun that no rule asks for together: `sleep paper`.
	costUnpaired = 60
	// costAccident is for a phrase that has a rule of its own, but may also reach the first object by accident.
	costAccident = 150
	// costUnknown is for a word that the game does not know, typed to let a turn pass.
	costUnknown = 300
	// costAside is for quitting, saving, loading and shortcuts, which nobody types to let a turn pass.
	costAside = 600
	// costOdd is for a phrase that works though no player would think of it. Any other costs less.
	costOdd = machine.OddPhrase
)

// command holds the code of each word variable.
type command [len(slotTypes)]int

// spokenOrder is the order of the words in a phrase.
var spokenOrder = []varID{varVerb, varAdverb, varAdjective, varNoun1, varNoun2, varActor}

// speller turns codes into what a player would type.
type speller struct {
	*game
	best map[meaning]string
	// ranked holds the codes of each word variable, those with the most natural words first.
	ranked [len(slotTypes)][]int
	// waitWord is a word for waiting that the game does not know, and so takes as an empty line.
	waitWord string
}

// newSpeller puts off the work until a command has to be spelled, which play never needs.
func newSpeller(g *game) func() *speller {
	return sync.OnceValue(func() *speller {
		sp := &speller{game: g, best: g.bestSynonyms()}
		for _, slot := range spokenOrder {
			sp.ranked[slot] = sp.rank(slot)
		}
		waitWords := []string{"wait", "z"}
		if g.entries["PRENDI"] != nil || g.entries["NORD"] != nil {
			waitWords = []string{"aspetta", "attendi", "z"}
		}
		unknown := func(word string) bool { return g.entries[text.UpperASCII(word)] == nil }
		if i := slices.IndexFunc(waitWords, unknown); i >= 0 {
			sp.waitWord = waitWords[i]
		}
		return sp
	})
}

func (g *game) Spell(at machine.Point, sets []machine.Set) (phrase string, cost int) {
	sp := g.speller()
	var plain command
	for _, slot := range spokenOrder {
		if !sets[slot].Has(0) {
			plain[slot] = sp.candidates(slot, sets[slot])[0]
		}
	}
	// Only the verb and the first noun decide whether a phrase makes sense.
	cost = machine.Max
	nouns := sp.candidates(varNoun1, sets[varNoun1])
	for _, verb := range sp.candidates(varVerb, sets[varVerb]) {
		for _, noun := range nouns {
			c := plain
			c[varVerb], c[varNoun1] = verb, noun
			if noun == 0 && c[varNoun2] != 0 {
				if len(nouns) > 1 {
					continue
				}
				c[varNoun2] = 0 // No command has a second noun without a first.
			}
			if p, price := sp.spell(c, int(at.Room)); price < cost {
				phrase, cost = p, price
			}
		}
	}
	return phrase, cost
}

func (sp *speller) rank(slot varID) []int {
	costs := map[int]int{}
	for code := range sp.codes(slotTypes[slot]).All() {
		costs[code] = 0
		if code != 0 {
			costs[code] = wordCost(sp.best[meaning{slotTypes[slot], code}])
		}
		if slot == varNoun1 && sp.objectIndex.has(code) {
			costs[code] -= 55 // so that directions do not crowd out the objects
		}
	}
	return slices.SortedFunc(maps.Keys(costs), func(a, b int) int { return cmp.Or(costs[a]-costs[b], a-b) })
}

// candidates returns a few codes from a set, those with the most natural words first.
func (sp *speller) candidates(slot varID, codes machine.Set) []int {
	const most = 5
	if codes.Single() {
		return []int{codes.Lowest()}
	}
	found, wanted := make([]int, 0, most), min(most, codes.Size())
	for _, code := range sp.ranked[slot] {
		if len(found) == wanted {
			break
		}
		if codes.Has(code) {
			found = append(found, code)
		}
	}
	if len(found) == 0 {
		return []int{0}
	}
	return found
}

func wordCost(word string) int {
	switch i := slices.Index(usualWords, word); {
	case i >= 0:
		return 50 + i
	case isNumeral(word):
		return 200
	case len(word) < 3:
		return 120
	}
	return 100
}

// spell returns the phrase for one command in a room, and its cost.
func (sp *speller) spell(c command, room int) (phrase string, cost int) {
	answers := sp.answersTo(c, room)
	var words []string
	odd := false
	for _, slot := range spokenOrder {
		if c[slot] == 0 {
			continue
		}
		m := meaning{slotTypes[slot], c[slot]}
		word := sp.synonymFor(m, sp.best[m], c, answers)
		cost += wordCost(sp.best[m])
		if misleads(word, answers) {
			cost += costUnpaired
		}
		// A number that a rule asks for, such as the code of a lock, is the game's own idea.
		odd = odd || isNumeral(word) && !anyAsksFor(answers, m)
		words = append(words, word)
	}
	nounAskedFor := anyAsksFor(answers, meaning{noun, c[varNoun1]})
	switch handled := slices.ContainsFunc(answers, (*rule).handlesNoun); {
	case len(words) == 0 && len(answers) == 0 && sp.waitWord != "":
		return sp.waitWord, costUnknown
	case len(words) == 0:
		odd = true
	case handled && !sp.objectIndex.has(c[varNoun1]):
		// A bare `take`, or one with a noun that is no object, reaches the first object.
		cost += costAccident
		odd = odd || !nounAskedFor
	case handled:
		odd = odd || !nounAskedFor && sp.misnames(c[varNoun1])
	case c[varNoun1] != 0 && !handled && !sp.pairs(answers, c):
		cost += costUnpaired
	}
	isAside := func(r *rule) bool { return r.role != machine.Ordinary || r.does(opLoad, opRAMLoad) }
	if slices.ContainsFunc(answers, isAside) {
		cost += costAside
	}
	return strings.Join(words, " "), min(cost, costOdd-1) + costOdd*boolToInt(odd)
}

// misleads reports whether a word is `drop`, in a command that drops nothing: `drop fibonacci`.
func misleads(word string, answers []*rule) bool {
	return slices.Contains(handlingVerbs[opDrop], word) && len(answers) > 0 &&
		!answers[0].does(opDrop, opDropAll, opTo, opBring)
}

// misnames reports whether the noun with an object's number is about something else,
// as when `floor` has the number of "a large key" and `key` has another.
func (sp *speller) misnames(number int) bool {
	const stem = 3
	i, _ := sp.objectIndex.find(number)
	hasOtherNoun := false
	for _, word := range text.Words(sp.objects[i].name) {
		beginsAlike := func(spelling string) bool { return strings.HasPrefix(word, spelling[:min(len(spelling), stem)]) }
		if slices.ContainsFunc(sp.spellings[meaning{noun, number}], beginsAlike) {
			return false
		}
		entry, _, _ := sp.nextWord(word, 0)
		hasOtherNoun = hasOtherNoun || entry != nil && entry.kind == noun
	}
	return hasOtherNoun
}

// pairs reports whether a command's noun goes with its verb, or stands well alone, as a direction does.
func (sp *speller) pairs(answers []*rule, c command) bool {
	if c[varVerb] == 0 {
		return !sp.objectIndex.has(c[varNoun1])
	}
	m := meaning{verb, c[varVerb]}
	return slices.ContainsFunc(answers, func(r *rule) bool {
		return r.asksFor(m) && r.asksFor(meaning{noun, c[varNoun1]})
	}) ||
		sp.best[m] == "examine" || sp.best[m] == "esamina"
}

// answersTo returns the rules that test the words and may answer a command in a room, in the order of a turn.
func (g *game) answersTo(c command, room int) []*rule {
	lowRules, listed := g.lowByVerb.find(c[varVerb])
	if !listed {
		lowRules = allLow
	}
	var answers []*rule
	for _, list := range []int{g.localByRoom.index(room), lowRules} {
		for _, id := range g.lists[list] {
			r := g.rules[id]
			if !r.fits(c, room) || !r.testsWords() {
				continue
			}
			answers = append(answers, r)
			if r.cheapClauses == len(r.ordered) && slices.ContainsFunc(r.actions, action.endsPass) {
				return answers
			}
		}
	}
	return answers
}

// fits reports whether a command and a room pass those of a rule's tests that look at nothing else.
func (r *rule) fits(c command, room int) bool {
	value := func(e *expr) int {
		switch {
		case e.isWord():
			return c[e.function]
		case e.function == fnRoom:
			return room
		}
		return e.number
	}
	fails := func(d *decision) bool {
		lo, hi := d.compare.bounds(value(d.right))
		return (lo <= value(d.left) && value(d.left) <= hi) == d.negated
	}
	return !slices.ContainsFunc(r.ordered[:r.cheapClauses], func(p clause) bool { return p.all(fails) })
}

func (r *rule) testsWords() bool {
	return slices.ContainsFunc(r.condition, func(p clause) bool { return p.all((*decision).testsWord) })
}

// handlesNoun reports whether a rule moves the object that the first noun stands for.
func (r *rule) handlesNoun() bool {
	return slices.ContainsFunc(r.actions, func(a action) bool {
		return (handlingVerbs[a.op] != nil || a.op == opTo || a.op == opBring) && a.args[0].function == fnNoun1
	})
}

func (r *rule) asksFor(m meaning) bool { return slices.Contains(r.meanings(), m) }

func anyAsksFor(rules []*rule, m meaning) bool {
	return slices.ContainsFunc(rules, func(r *rule) bool { return r.asksFor(m) })
}
