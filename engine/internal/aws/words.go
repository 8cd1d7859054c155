package aws

import (
	"strings"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// slotTypes gives the type of word that each of the six word variables holds.
var slotTypes = [...]wordType{verb, noun, noun, adverb, adjective, actor}

// meaning is what synonyms share: a type of word and a code.
type meaning struct {
	kind wordType
	code int
}

type dictionary struct {
	// entries holds the first entry for each spelling, which is the only one that counts.
	entries map[string]*word
	// spellings holds the words that a player can type for each meaning, in lower case.
	spellings map[meaning][]string
	// firstSpelling gives the first word of any type with a code.
	firstSpelling map[int]string
	speller       func() *speller
}

func (g *game) indexWords() {
	g.entries, g.spellings, g.firstSpelling = map[string]*word{}, map[meaning][]string{}, map[int]string{}
	for i := range g.words {
		w := &g.words[i]
		if _, taken := g.firstSpelling[w.code]; !taken {
			g.firstSpelling[w.code] = w.text
		}
		if g.entries[w.text] != nil {
			continue
		}
		g.entries[w.text] = w
		if w.typeable() {
			m := meaning{w.kind, w.code}
			g.spellings[m] = append(g.spellings[m], text.LowerASCII(w.text))
		}
	}
	g.speller = newSpeller(g)
}

// typeable reports whether the parser can ever match a word.
func (w *word) typeable() bool {
	return !strings.ContainsFunc(w.text, func(r rune) bool { return splitsWords(r) || 'a' <= r && r <= 'z' })
}

func splitsWords(r rune) bool { return r == ' ' || r == '\'' || r == '\t' }

// codes returns the codes that a phrase can give to a type of word.
func (g *game) codes(kind wordType) machine.Set {
	codes := []int{0}
	for m := range g.spellings {
		if m.kind == kind {
			codes = append(codes, m.code)
		}
	}
	return machine.SetOf(codes...)
}

// nextWord looks up the first word of a line, and returns where it starts and
// ends. It allocates nothing for ordinary words.
func (g *game) nextWord(line string, from int) (entry *word, start, end int) {
	for start = from; start < len(line) && splitsWords(rune(line[start])); start++ {
	}
	upper := make([]byte, 0, 32)
	for end = start; end < len(line) && !splitsWords(rune(line[end])); end++ {
		c := line[end]
		if 'a' <= c && c <= 'z' {
			c -= 'a' - 'A'
		}
		upper = append(upper, c)
	}
	return g.entries[string(upper)], start, end
}

func (g *game) Split(line string) []string {
	var phrases []string
	begun := 0
	for at := 0; at < len(line); {
		entry, start, end := g.nextWord(line, at)
		if entry != nil && entry.kind == separator {
			phrases, begun = append(phrases, line[begun:start]), end
		}
		at = end
	}
	return append(phrases, line[begun:])
}

func (g *game) Hear(s machine.State, _ machine.Point, phrase string) {
	t := turn{game: g, s: s}
	t.warnIfMisheard(phrase)
	t.warnIfSeparatorLost()
	nounSlot := varNoun1
	for at := 0; at < len(phrase); {
		var entry *word
		entry, _, at = g.nextWord(phrase, at)
		if entry == nil {
			continue
		}
		switch entry.kind {
		case verb:
			s.Set(varVerb, entry.code)
		case noun:
			s.Set(nounSlot, entry.code)
			if entry.code != 0 {
				nounSlot = varNoun2
			}
		case adverb:
			s.Set(varAdverb, entry.code)
		case adjective:
			s.Set(varAdjective, entry.code)
		case actor:
			s.Set(varActor, entry.code)
		}
	}
}

func (g *game) Meanings(spelling string) []machine.Choice {
	var choices []machine.Choice
	if entry, _, _ := g.nextWord(spelling, 0); entry != nil && entry.code != 0 {
		for slot, kind := range slotTypes {
			if kind == entry.kind {
				choices = append(choices, machine.Choice{Var: varID(slot), Values: machine.SetOf(entry.code)})
			}
		}
	}
	return choices
}

// meanings returns the words that a rule asks for by their code.
func (r *rule) meanings() []meaning {
	var found []meaning
	for _, p := range r.condition {
		found = append(found, p.meanings()...)
	}
	return found
}

func (p clause) meanings() []meaning {
	var found []meaning
	for _, d := range p {
		if d.left.isWord() && d.compare == equal && d.right.isNumber() && d.right.number != 0 {
			found = append(found, meaning{slotTypes[d.left.function], d.right.number})
		}
	}
	return found
}
