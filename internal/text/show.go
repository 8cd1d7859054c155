package text

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Fold turns each run of white space into one space, and trims the ends.
func Fold(s string) string {
	// The list that strings.Fields makes would be several times the size of a long text.
	var folded strings.Builder
	folded.Grow(len(s))
	for word := range strings.FieldsSeq(s) {
		if folded.Len() > 0 {
			folded.WriteByte(' ')
		}
		folded.WriteString(word)
	}
	return folded.String()
}

var straightQuotes = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'")

// Straighten replaces curly quotes and apostrophes with straight ones.
func Straighten(s string) string {
	if !strings.Contains(s, "\xe2\x80") { // Each of them begins so in UTF-8. Most texts need no copy.
		return s
	}
	return straightQuotes.Replace(s)
}

// Clip folds text and cuts it to a number of characters, with an ellipsis if it was longer.
func Clip(s string, most int) string {
	s = Fold(s)
	count := 0
	for i := range s {
		if count >= most {
			return strings.TrimRight(s[:i], " ") + "..."
		}
		count++
	}
	return s
}

// Printable writes out, as escapes, the control characters that could command a
// terminal or reorder what it shows. Line feeds and tabs stay.
func Printable(s string) string {
	var out strings.Builder
	for _, r := range s {
		switch {
		case r == '\n' || r == '\t':
			out.WriteRune(r)
		case unicode.IsControl(r):
			fmt.Fprintf(&out, `\x%02x`, r)
		case unicode.Is(unicode.Bidi_Control, r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// LowerASCII is strings.ToLower for the letters A to Z only, as in the parsers of old programs.
func LowerASCII(s string) string { return shiftLetters(s, 'A', 'a') }

// UpperASCII is strings.ToUpper for the letters a to z only.
func UpperASCII(s string) string { return shiftLetters(s, 'a', 'A') }

func shiftLetters(s string, from, to rune) string {
	return strings.Map(func(r rune) rune {
		if from <= r && r < from+26 {
			return r - from + to
		}
		return r
	}, s)
}

// Words returns the runs of letters and digits in a text, in lower case.
func Words(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./:-]+$`)

// ShellWord quotes a word so that it can be pasted into a command.
// It prefers double quotes, because the shells of Windows understand them too.
func ShellWord(word string) string {
	switch {
	case plainWord.MatchString(word):
		return word
	case !strings.ContainsAny(word, "\"$`\\!"):
		return `"` + word + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// ShellPath is ShellWord for a path, which it also keeps from being read as a flag.
func ShellPath(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return ShellWord(filepath.ToSlash(path))
}

// Count returns a number with its noun: "1 room", "2 rooms".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Capital returns text with its first letter in upper case.
func Capital(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	if size == 0 {
		return s
	}
	return string(unicode.ToUpper(first)) + s[size:]
}

// Quote makes a name from a game fit to stand in a message.
func Quote(s string) string { return `"` + Printable(Clip(s, 60)) + `"` }
