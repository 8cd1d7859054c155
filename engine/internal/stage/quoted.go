package stage

import (
	"iter"
	"strconv"
	"strings"
	"unicode"

	"awstest/internal/text"
)

// controlNames are Haskell's names for the characters from 0 to 32. SOH comes before SO, so it is matched first.
var controlNames = strings.Fields(`NUL SOH STX ETX EOT ENQ ACK BEL BS HT LF VT FF CR SO SI
	DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC FS GS RS US SP`)

// unquote decodes the Haskell string literal that starts a text, and returns
// its length. If it is malformed, flaw says how, and n is the offset of the flaw.
func unquote(s string) (value string, n int, flaw string) {
	const lastControl = 26 // the authors' engine refuses raw characters up to this one
	var out strings.Builder
	for n = 1; n < len(s) && s[n] != '\n'; {
		switch c := s[n]; {
		case c == '"':
			return out.String(), n + 1, ""
		case c == '\\':
			decoded, size := unescape(s[n+1:])
			if size == 0 {
				return "", n, `expected an escape such as \n, \" or \65; write \\ for a backslash`
			}
			out.WriteString(decoded)
			n += 1 + size
		case c <= lastControl:
			return "", n, `a string cannot hold a tab or a control character; write an escape such as \t`
		default:
			out.WriteByte(c)
			n++
		}
	}
	return "", n, `expected a closing " before the end of the line; close the string, and write \n for a line break`
}

// unescape decodes what follows a backslash. The size is 0 if that is no escape.
func unescape(s string) (decoded string, size int) {
	if s == "" {
		return "", 0
	}
	if i := strings.IndexByte(`ntrabfv\"'`, s[0]); i >= 0 {
		return "\n\t\r\a\b\f\v\\\"'"[i : i+1], 1
	}
	switch afterGap := strings.TrimLeftFunc(s, unicode.IsSpace); {
	case s[0] == '&':
		return "", 1
	case strings.HasPrefix(afterGap, `\`):
		return "", len(s) - len(afterGap) + 1
	case s[0] == '^' && len(s) > 1 && '@' <= s[1] && s[1] <= '_':
		return string(rune(s[1] - '@')), 2
	case strings.HasPrefix(s, "DEL"):
		return "\x7f", 3
	}
	for code, name := range controlNames {
		if strings.HasPrefix(s, name) {
			return string(rune(code)), len(name)
		}
	}
	return numericEscape(s)
}

func numericEscape(s string) (decoded string, size int) {
	base, prefix := radix(s[0]), 0
	if base != 10 {
		prefix = 1
	}
	size = prefix + countDigits(s[prefix:], base)
	code, err := strconv.ParseInt(s[prefix:size], base, 32)
	if err != nil || code > unicode.MaxRune {
		return "", 0
	}
	return string(rune(code)), size
}

// quotedOrComment is a string or a comment within a text.
type quotedOrComment struct {
	from, to int
	quoted   bool
}

// stringsAndComments yields the strings and comments of a text, in order, as far as they are well formed.
func stringsAndComments(s string) iter.Seq[quotedOrComment] {
	return func(yield func(quotedOrComment) bool) {
		for i := 0; i < len(s); {
			n := commentLength(s[i:])
			if s[i] == '"' {
				_, n, _ = unquote(s[i:])
			}
			if n < 0 || n > 0 && !yield(quotedOrComment{i, i + n, s[i] == '"'}) {
				return
			}
			i += max(n, 1)
		}
	}
}

// oneLine returns a piece of a game on one line, without its comments.
func oneLine(s string) string {
	var out strings.Builder
	done := 0
	for part := range stringsAndComments(s) {
		if !part.quoted {
			out.WriteString(s[done:part.from] + " ")
			done = part.to
		}
	}
	out.WriteString(s[done:])
	return text.Fold(out.String())
}
