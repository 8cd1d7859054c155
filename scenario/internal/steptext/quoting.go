// Package steptext reads and writes the values in steps: quoted text, names, numbers and regular expressions.
package steptext

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"awstest/internal/text"
)

// QuotedText matches text in quotes of any kind that a keyboard or word
// processor gives. A quotation inside it needs no escape. Two texts side by
// side, as in `"a" or "b"`, are not one: a step about absence would pass on it.
const QuotedText = `"(?:"[^"\s][^"]*")?(?:[^"\\]|\\.|[ (]"[^"\s][^"]*")*\\?"` +
	`|[“„”](?:[^“„”"\\]|\\.|“[^“”]*”|"[^"]*")*\\?[”“"]` +
	`|"[^"“”]*”|«[^»]*»`

// MaxQuoted is the most characters of a name or a line that a message quotes.
const MaxQuoted = 100

// Shown returns text in quotes, for a message.
func Shown(s string) string { return `"` + text.Clip(s, 2*MaxQuoted) + `"` }

var escape = regexp.MustCompile(`\\(?:["\\]|x[[:xdigit:]]{2}|u[[:xdigit:]]{4})`)

// Inner returns text without its quotes.
func Inner(quoted string) string {
	_, opening := utf8.DecodeRuneInString(quoted)
	_, closing := utf8.DecodeLastRuneInString(quoted)
	return quoted[opening : len(quoted)-closing]
}

// Unescape reads \", \\, \x1b and \u201c. Any other backslash is itself.
func Unescape(s string) string {
	return escape.ReplaceAllStringFunc(s, func(sequence string) string {
		if code, err := strconv.ParseUint(sequence[2:], 16, 16); err == nil {
			return string(rune(code))
		}
		return sequence[1:]
	})
}

// Unquote returns the text that a step gives in quotes.
func Unquote(quoted string) string { return Unescape(Inner(quoted)) }

// Quote returns text as a step gives it. It survives reading exactly, and cannot command a terminal.
func Quote(s string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			out.WriteByte('\\')
			out.WriteRune(r)
		case unicode.IsControl(r):
			fmt.Fprintf(&out, `\x%02x`, r)
		case r != ' ' && unicode.IsSpace(r), unicode.Is(unicode.Bidi_Control, r), text.Straighten(string(r)) != string(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	out.WriteByte('"')
	return out.String()
}

// Plain folds white space and straightens quotes, so that a step's text can be compared with the game's.
func Plain(s string) string { return text.Straighten(text.Fold(s)) }

// Readings returns the ways in which a name in a step may be spelled in the game, most literal first.
func Readings(name string) []string {
	return []string{name, text.Straighten(name), strings.ReplaceAll(name, "'", "’")}
}

// Compile is regexp.Compile with an error for an author.
func Compile(pattern string) (*regexp.Regexp, error) {
	compiled, err := regexp.Compile(pattern)
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, fmt.Errorf("`%s` is not a regular expression (%s); put \\ before a sign that stands for itself",
			text.Clip(pattern, MaxQuoted), fault.Code)
	}
	return compiled, err
}

// Matcher returns a test for output that fits a regular expression. It tries
// the output both folded and as printed, where ^ and $ hold at each line.
func Matcher(written string) (func(output string) bool, error) {
	if _, err := Compile(written); err != nil {
		return nil, err
	}
	pattern, err := Compile("(?m)" + written)
	return func(output string) bool {
		return pattern.MatchString(text.Straighten(output)) || pattern.MatchString(Plain(output))
	}, err
}
