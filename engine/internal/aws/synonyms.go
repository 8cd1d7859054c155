package aws

import (
	"slices"
	"strings"
	"unicode"

	"awstest/internal/text"
)

// usualWords are what players type when a game has synonyms, the most usual first.
//
//nolint:misspell // Some are Italian.
var usualWords = strings.Fields(`wait aspetta attendi look guarda
	north south east west up down northeast northwest southeast southwest nord sud est ovest
	take drop examine open close go enter read talk give wear push pull inventory quit
	prendi lascia esamina apri chiudi vai entra leggi parla dai inventario`)

// handlingVerbs are the usual verbs for what an action does, the most usual first.
//
//nolint:misspell // Some are Italian.
var handlingVerbs = map[opcode][]string{
	opGet:    {"take", "get", "pick", "prendi", "raccogli"},
	opDrop:   {"drop", "leave", "discard", "lascia", "posa"},
	opWear:   {"wear", "don", "indossa"},
	opUnwear: {"remove", "unwear", "doff", "togli", "leva"},
}

// bestSynonyms chooses the word to type for each meaning.
func (g *game) bestSynonyms() map[meaning]string {
	best := map[meaning]string{}
	inText, inComments := g.countWords()
	for m, spellings := range g.spellings {
		score := func(word string) int {
			if _, differs := g.misheard(word); differs {
				return -10000
			}
			score := min(inText[word], 9) + 10*min(inComments[m][word], 99)
			if i := slices.Index(usualWords, word); i >= 0 {
				return score + 2000 - i
			}
			switch {
			case isNumeral(word):
				return score - 5000
			case len(word) < 3:
				return score - 3000
			case m.kind != verb && g.namesObject(word, m.code):
				return score + 1000
			}
			return score
		}
		best[m] = slices.MaxFunc(spellings, func(a, b string) int { return score(a) - score(b) })
	}
	return best
}

// namesObject reports whether a word is part of the name of the object with a number.
func (g *game) namesObject(word string, number int) bool {
	i, defined := g.objectIndex.find(number)
	return defined && slices.Contains(text.Words(g.objects[i].name), word)
}

func isNumeral(word string) bool {
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsDigit(r) })
}

// synonymFor returns the word for a meaning in a command that some rules may answer.
// The author's comment on the rule for this very command may show a better
// one than the usual: "drive car", not "take car".
func (g *game) synonymFor(m meaning, usual string, c command, answers []*rule) string {
	var suggestions []string
	own := slices.IndexFunc(answers, func(r *rule) bool {
		return r.comment != "" && r.asksFor(meaning{noun, c[varNoun1]})
	})
	switch {
	case len(answers) > 0 && len(answers[0].actions) > 0 && m.kind == verb && answers[0].handlesNoun():
		suggestions = handlingVerbs[answers[0].actions[0].op]
	case own >= 0 && c[varVerb] != 0 && c[varActor] == 0:
		suggestions = text.Words(answers[own].comment)
		if slices.Contains(suggestions, usual) {
			return usual
		}
	}
	if c[varNoun2] != 0 {
		suggestions = slices.Concat(suggestions, []string{"put", "metti"})
	}
	for _, word := range suggestions {
		_, misheard := g.misheard(word)
		if len(word) > 2 && !misheard && !isNumeral(word) && slices.Contains(g.spellings[m], word) {
			return word
		}
	}
	return usual
}

// countWords counts each word in the game's text, and in the comments of the rules that test each meaning.
func (g *game) countWords() (inText map[string]int, inComments map[meaning]map[string]int) {
	inText, inComments = map[string]int{}, map[meaning]map[string]int{}
	for _, t := range g.world.Texts {
		for _, word := range text.Words(t.Content) {
			inText[word]++
		}
	}
	for _, r := range g.rules {
		for _, word := range text.Words(r.comment) {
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
