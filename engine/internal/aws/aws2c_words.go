package aws

import (
	"slices"
	"strings"

	"awstest/internal/text"
)

// compileWords builds the dictionary as the compiled game has it, if that differs.
func (g *game) compileWords() {
	kept := g.words[:len(g.words)-g.lostEntries()]
	if len(kept) == len(g.words) && !g.options.hashedWords && !g.options.packedWords {
		return
	}
	g.compiledWords = map[string]*word{}
	for i := range kept {
		if key := g.wordKey(kept[i].text); g.compiledWords[key] == nil {
			g.compiledWords[key] = &kept[i]
		}
	}
}

func (g *game) findLostMeanings() {
	isHeard := func(spelling string) bool {
		_, differs := g.misheard(spelling)
		return !differs
	}
	for i := 0; g.compiledWords != nil && i < len(g.words); i++ {
		m := g.words[i].meaning()
		spellings := g.spellings[m]
		if m.code != 0 && len(spellings) > 0 && !slices.ContainsFunc(spellings, isHeard) {
			g.lostMeanings = append(g.lostMeanings, m)
		}
	}
}

// lostEntries returns how many entries aws2c leaves off the end of the dictionary.
// It takes the number of entries to be a third of the lines, but an entry that lacks its word has only two lines.
func (g *game) lostEntries() int {
	short, extra := 0, 0
	for _, o := range g.oddities {
		short += boolToInt(o.kind == wordless)
		extra += boolToInt(o.kind == strayType)
	}
	return min(max(short-(2*short+extra)/3, 0), len(g.words))
}

// wordKey returns what the compiled game keeps of a word in capitals. Words with one key are one word to it.
func (g *game) wordKey(word string) string {
	switch {
	case g.options.hashedWords:
		var hash [3]byte
		copy(hash[:], word)
		for i := len(hash); i < len(word); i++ {
			slot := i % len(hash)
			hash[slot] ^= word[i] ^ byte(0xFF-slot)
		}
		return string(hash[:])
	case g.options.packedWords:
		// Five bits of each letter are packed into a C string, which a zero byte ends.
		const bits = 5
		packed := make([]byte, len(word)*bits/8+2)
		for i := range len(word) {
			shifted := int(word[i]%(1<<bits)) << (i * bits % 8)
			packed[i*bits/8] |= byte(shifted)
			packed[i*bits/8+1] |= byte(shifted >> 8)
		}
		key, _, _ := strings.Cut(string(packed), "\x00")
		return key
	}
	return word
}

// misheard returns the entry that the compiled game finds for a word, or nil,
// and whether that has another meaning than the entry that awstest finds.
func (g *game) misheard(spelling string) (taken *word, differs bool) {
	if g.compiledWords == nil {
		return nil, false
	}
	upper := text.UpperASCII(spelling)
	meant, taken := g.entries[upper], g.compiledWords[g.wordKey(upper)]
	if meant == nil || taken == nil {
		return taken, meant != taken
	}
	return taken, meant.meaning() != taken.meaning() && (meant.kind != separator || taken.kind != separator)
}

// mishearing says what becomes of a word that is misheard.
func (g *game) mishearing(spelling string, taken *word) string {
	switch {
	case taken == nil:
		return "aws2c loses " + quoted(spelling) + ", at the end of a dictionary that has an entry without its word"
	case g.options.hashedWords:
		return "aws2c -3 takes " + quoted(spelling) + " for " + quoted(taken.text)
	}
	return "aws2c -5 takes " + quoted(spelling) + " for " + quoted(taken.text)
}
