package scenario

import (
	"regexp"
	"slices"
	"strings"

	"awstest/internal/text"
	"awstest/scenario/internal/steptext"
)

// maxTypos is how far a mistyped step may be from the one that was meant.
const maxTypos = 2

var (
	// A step's values play no part in telling which step it is nearest to.
	stepValue = regexp.MustCompile(`["“„«].*?(?:["”»]|$)|\B'.*?'\B|-?\d+(?:[, ]+\d+)*`)
	// unquotedSubject matches a text such as `the score is 50`.
	unquotedSubject = regexp.MustCompile(`(?i)^(?:(?:the|il|lo|la|i|gli|le) )?` +
		`([\pL ]+?) ((?:is|starts|è|vale|inizia) .+)$`)
	// reworded turns what authors often write into the steps' own words.
	reworded = strings.NewReplacer(
		"should not ", "do not ", "should be in", "am in", "should ", "", "don't", "do not",
		"is not set", "is clear", "is unset", "is clear",
		"is over", "has ended", "i win", "i have won", "the game is won", "i have won",
		`i have "`, `i carry "`, "am carrying", "carry", "am wearing", "wear",
	).Replace
)

func (f *feature) undefined(s *step) error {
	advice := ""
	if nearest := nearestStep(s.text, f.language); nearest != "" {
		advice = "did you mean `" + nearest + "`? "
	}
	return f.errorf(s.line, "there is no step `%s`; %s`awstest steps` lists them all",
		text.Clip(s.text, maxQuoted), advice)
}

// nearestStep returns the step most like a text, or nothing if none is close.
func nearestStep(written, language string) string {
	const otherLanguage = 0.1
	written = text.Clip(written, 4*maxQuoted)
	if step, ok := withQuotes(written); ok && !nearlyAStep(written) {
		return step
	}
	wanted, best, nearest := skeleton(written), -1.0, ""
	for _, p := range phrasings() {
		if !isClose(wanted, p.skeleton) {
			continue
		}
		score := similarity(wanted, p.skeleton)
		if p.italian != (language == "it") {
			score -= otherLanguage
		}
		if score > best {
			nearest, best = p.example, score
		}
	}
	return withValues(nearest, written)
}

// isClose reports whether a text is much like a step, or is the step with a typo or two, or with some words left out.
func isClose(written, step []rune) bool {
	const minLikeness = 0.5
	if similarity(written, step) >= minLikeness || editDistance(written, step) <= maxTypos {
		return true
	}
	words, stepWords := strings.Fields(string(written)), strings.Fields(string(step))
	missing := func(word string) bool { return !slices.Contains(stepWords, word) }
	return 2*len(words) >= len(stepWords) && !slices.ContainsFunc(words, missing)
}

// withValues returns the example of a step with the values that were written, if they fit it.
func withValues(nearest, written string) string {
	values := stepValue.FindAllString(written, -1)
	if len(values) != len(stepValue.FindAllString(nearest, -1)) {
		return nearest
	}
	filled := stepValue.ReplaceAllStringFunc(nearest, func(string) string {
		value := values[0]
		values = values[1:]
		if strings.HasPrefix(value, "'") {
			return `"` + steptext.Inner(value) + `"`
		}
		return value
	})
	if definition, _ := match(filled); definition != nil {
		return text.Clip(filled, 2*maxQuoted)
	}
	return nearest
}

// nearlyAStep reports whether a text is within a typo or two of a step.
func nearlyAStep(written string) bool {
	wanted := skeleton(written)
	return slices.ContainsFunc(phrasings(), func(p phrasing) bool {
		longer := len(wanted) - len(p.skeleton)
		return max(longer, -longer) <= maxTypos && editDistance(wanted, p.skeleton) <= maxTypos
	})
}

// withQuotes returns the step that a text would be, if only its first or last words were in quotes.
func withQuotes(written string) (string, bool) {
	if parts := unquotedSubject.FindStringSubmatch(written); parts != nil {
		step := `"` + parts[1] + `" ` + parts[2]
		if definition, _ := match(step); definition != nil {
			return step, true
		}
	}
	words := strings.Fields(written)
	for i := len(words) - 1; i > 0 && !stepValue.MatchString(written); i-- {
		rest := strings.Join(words[i:], " ")
		step := strings.Join(words[:i], " ") + ` "` + rest + `"`
		// Many steps begin "the game", and only one goes on to a file.
		definition, _ := match(step)
		if definition != nil && (definition.role != namesGame || strings.ContainsAny(rest[:len(rest)-1], "./")) {
			return step, true
		}
	}
	return "", false
}

// skeleton returns a step in lower case and in the usual wording, with each value replaced by one character.
func skeleton(step string) []rune {
	masked := stepValue.ReplaceAllStringFunc(text.Clip(step, 4*maxQuoted), func(value string) string {
		if strings.ContainsAny(value[:1], "-0123456789") {
			return "0"
		}
		return `"`
	})
	return []rune(reworded(strings.ToLower(steptext.Plain(masked))))
}

// similarity is the Dice coefficient of two texts: the share of their bigrams that they have in common.
func similarity(a, b []rune) float64 {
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
	// Among texts that share as much, fewer typos decide.
	return (2*float64(shared) - float64(editDistance(a, b))/2) / float64(len(a)+len(b))
}

// nearestWord returns the candidate that a word is, apart from its case and a typo or two.
func nearestWord(word string, candidates []string) (nearest string, found bool) {
	typed := []rune(strings.ToLower(text.Clip(word, maxQuoted)))
	fewest := len(typed) + 1
	for _, candidate := range candidates {
		meant := []rune(strings.ToLower(candidate))
		if typos := editDistance(typed, meant); typos < fewest && typos <= min((len(meant)+1)/3, 2) {
			nearest, fewest, found = candidate, typos, true
		}
	}
	return nearest, found
}

// editDistance is the Damerau-Levenshtein distance: the letters to add, drop, change or swap to turn a into b.
func editDistance(a, b []rune) int {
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
