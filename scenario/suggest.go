package scenario

import (
	"regexp"
	"slices"
	"strings"

	"awstest/internal/text"
)

// mostSlips is how far a mistyped step may be from the one that was meant.
const mostSlips = 2

var (
	// A step's values play no part in telling which step it is nearest to.
	stepValue = regexp.MustCompile(`["“„«].*?(?:["”»]|$)|\B'.*?'\B|-?\d+(?:[, ]+\d+)*`)
	// reworded turns what authors often write into the steps' own words.
	reworded = strings.NewReplacer(
		"should not ", "do not ", "should be in", "am in", "should ", "", "don't", "do not", "is not set", "is clear", "is unset", "is clear",
		"is over", "has ended", "i win", "i have won", "the game is won", "i have won", `i have "`, `i carry "`, "am carrying", "carry", "am wearing", "wear",
	).Replace
)

func (f *feature) undefined(s *step) error {
	return f.errorf(s.line, "there is no step `%s`; did you mean `%s`? `awstest steps` lists them all", text.Clip(s.text, mostQuoted), nearestStep(s.text, f.language))
}

// nearestStep returns the step most like a text, with the values that were written if they fit it.
func nearestStep(written, language string) string {
	const otherLanguage = 0.1
	written = text.Clip(written, 4*mostQuoted)
	wanted, best, nearest := skeleton(written), -1.0, ""
	for _, p := range phrasings() {
		score := likeness(wanted, p.skeleton)
		if p.italian != (language == "it") {
			score -= otherLanguage
		}
		if score > best {
			nearest, best = p.example, score
		}
	}
	if step, ok := withQuotes(written); ok && !nearlyAStep(written) {
		return step
	}
	values := stepValue.FindAllString(written, -1)
	if len(values) != len(stepValue.FindAllString(nearest, -1)) {
		return nearest
	}
	filled := stepValue.ReplaceAllStringFunc(nearest, func(string) string {
		value := values[0]
		if values = values[1:]; strings.HasPrefix(value, "'") {
			return `"` + inner(value) + `"`
		}
		return value
	})
	if definition, _ := match(filled); definition != nil {
		return text.Clip(filled, 2*mostQuoted)
	}
	return nearest
}

// nearlyAStep reports whether a text is within a slip or two of a step.
func nearlyAStep(written string) bool {
	wanted := skeleton(written)
	return slices.ContainsFunc(phrasings(), func(p phrasing) bool {
		longer := len(wanted) - len(p.skeleton)
		return max(longer, -longer) <= mostSlips && distance(wanted, p.skeleton) <= mostSlips
	})
}

// withQuotes returns the step that a text would be, if only its last words were in quotes.
func withQuotes(written string) (string, bool) {
	words := strings.Fields(written)
	for i := len(words) - 1; i > 0 && !stepValue.MatchString(written); i-- {
		rest := strings.Join(words[i:], " ")
		step := strings.Join(words[:i], " ") + ` "` + rest + `"`
		// Many steps begin "the game", and only one goes on to a file.
		if definition, _ := match(step); definition != nil && (definition.role != namesGame || strings.ContainsAny(rest[:len(rest)-1], "./")) {
			return step, true
		}
	}
	return "", false
}

func skeleton(step string) []rune {
	masked := stepValue.ReplaceAllStringFunc(text.Clip(step, 4*mostQuoted), func(value string) string {
		if strings.ContainsAny(value[:1], "-0123456789") {
			return "0"
		}
		return `"`
	})
	return []rune(reworded(strings.ToLower(plain(masked))))
}

// likeness is the share of their pairs of neighbouring letters that two texts have in common.
func likeness(a, b []rune) float64 {
	pairs := map[[2]rune]int{}
	for i := 1; i < len(a); i++ {
		pairs[[2]rune(a[i-1:])]++
	}
	shared := 0
	for i := 1; i < len(b); i++ {
		if pair := [2]rune(b[i-1:]); pairs[pair] > 0 {
			pairs[pair]--
			shared++
		}
	}
	// Among texts that share as much, fewer slips decide.
	return (2*float64(shared) - float64(distance(a, b))/2) / float64(len(a)+len(b))
}

// near returns the candidate that a word is, apart from its case and a slip or two.
func near(word string, candidates []string) (nearest string, found bool) {
	typed := []rune(strings.ToLower(text.Clip(word, mostQuoted)))
	fewest := len(typed) + 1
	for _, candidate := range candidates {
		meant := []rune(strings.ToLower(candidate))
		if slips := distance(typed, meant); slips < fewest && slips <= min((len(meant)+1)/3, 2) {
			nearest, fewest, found = candidate, slips, true
		}
	}
	return nearest, found
}

// distance counts the letters to add, drop, change or swap with a neighbour, to turn a into b.
func distance(a, b []rune) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range b {
			change := old[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, old[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
