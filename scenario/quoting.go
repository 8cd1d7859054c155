package scenario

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

// quotedText matches text in quotes of any kind that a keyboard or word
// processor gives. A quotation inside it needs no escape. Two texts side by
// side, as in `"a" or "b"`, are not one: a step about absence would pass on it.
const quotedText = `"(?:"[^"\s][^"]*")?(?:[^"\\]|\\.|[ (]"[^"\s][^"]*")*\\?"` +
	`|[“„”](?:[^“„”"\\]|\\.|“[^“”]*”|"[^"]*")*\\?[”“"]` +
	`|"[^"“”]*”|«[^»]*»`

var (
	straighten = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'").Replace
	escape     = regexp.MustCompile(`\\(?:["\\]|x[[:xdigit:]]{2}|u[[:xdigit:]]{4})`)
)

// inner returns text without its quotes.
func inner(quoted string) string {
	_, opening := utf8.DecodeRuneInString(quoted)
	_, closing := utf8.DecodeLastRuneInString(quoted)
	return quoted[opening : len(quoted)-closing]
}

// unescape reads \", \\, \x1b and \u201c. Any other backslash is itself.
func unescape(s string) string {
	return escape.ReplaceAllStringFunc(s, func(sequence string) string {
		if code, err := strconv.ParseUint(sequence[2:], 16, 16); err == nil {
			return string(rune(code))
		}
		return sequence[1:]
	})
}

// unquote returns the text that a step gives in quotes.
func unquote(quoted string) string { return unescape(inner(quoted)) }

// quote returns text as a step gives it. It survives reading exactly, and cannot command a terminal.
func quote(s string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			out.WriteByte('\\')
			out.WriteRune(r)
		case unicode.IsControl(r):
			fmt.Fprintf(&out, `\x%02x`, r)
		case r != ' ' && unicode.IsSpace(r), unicode.Is(unicode.Bidi_Control, r), straighten(string(r)) != string(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	out.WriteByte('"')
	return out.String()
}

// plain is the form in which a step's text meets the game's.
func plain(s string) string { return straighten(text.Fold(s)) }

// readings returns the ways in which a name in a step may be spelled in the game, most literal first.
func readings(name string) []string {
	return []string{name, straighten(name), strings.ReplaceAll(name, "'", "’")}
}

// compile is regexp.Compile with an error for an author.
func compile(pattern string) (*regexp.Regexp, error) {
	compiled, err := regexp.Compile(pattern)
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, fmt.Errorf("`%s` is not a regular expression (%s); put \\ before a sign that stands for itself", text.Clip(pattern, mostQuoted), fault.Code)
	}
	return compiled, err
}
