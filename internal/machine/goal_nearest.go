package machine

import (
	"strings"
	"unicode"

	"awstest/internal/text"
)

// maxComparisons keeps a suggestion quick for a long phrase in a huge game. Texts past it are not searched.
const maxComparisons = 200_000_000

// wordingSearch finds the part of some texts that has the least edit distance from
// a phrase, in either letter case. It is Sellers' algorithm for approximate matching.
type wordingSearch struct {
	phrase      []rune // in lower case
	best        string
	maxEdits    int // that a match may need, if it is to replace best
	comparisons int
}

// alignment is the cheapest match of a prefix of the phrase that ends at some place in a text.
type alignment struct{ edits, start int }

func newWordingSearch(phrase string) *wordingSearch {
	lower := []rune(strings.ToLower(phrase))
	return &wordingSearch{phrase: lower, maxEdits: len(lower) / 3}
}

func (s *wordingSearch) scan(content string) {
	s.comparisons += len(content) * len(s.phrase)
	if len(s.phrase) == 0 || s.comparisons > maxComparisons {
		return
	}
	runes := []rune(text.Fold(content))
	column := make([]alignment, len(s.phrase)+1)
	for i := range column {
		column[i].edits = i
	}
	for end, r := range runes {
		s.advance(column, unicode.ToLower(r), end)
		if match := column[len(s.phrase)]; match.edits <= s.maxEdits {
			s.best, s.maxEdits = wholeWords(runes, match.start, end+1), match.edits-1
		}
	}
}

// advance moves the alignments on by the character at a position of the text.
func (s *wordingSearch) advance(column []alignment, r rune, position int) {
	diagonal := column[0]
	column[0] = alignment{start: position + 1}
	for i, wanted := range s.phrase {
		cheapest := diagonal
		if wanted != r {
			cheapest.edits++
		}
		for _, other := range [...]alignment{column[i], column[i+1]} {
			if other.edits+1 < cheapest.edits {
				cheapest = alignment{other.edits + 1, other.start}
			}
		}
		diagonal, column[i+1] = column[i+1], cheapest
	}
}

// wholeWords returns a part of a text, widened so that it cuts no word.
func wholeWords(runes []rune, start, end int) string {
	inWord := func(i int) bool { return unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]) }
	for start > 0 && inWord(start) && inWord(start-1) {
		start--
	}
	for end < len(runes) && inWord(end-1) && inWord(end) {
		end++
	}
	return strings.TrimSpace(string(runes[start:end]))
}
