package wander

import "strings"

// Protected characters print as themselves and have no syntactic meaning.
// They are held as bytes that never occur in UTF-8.
const (
	protectedSpace   = 0xf8
	protectedNewline = 0xf9
	protectedPercent = 0xfa
)

var unprotect = strings.NewReplacer("\xf8", " ", "\xf9", "\n", "\xfa", "%")

// plain returns part of a logical line as it prints.
func plain(s string) string { return unprotect.Replace(s) }

// line is a logical line: quotes, escapes and comments are gone, and blanks have shrunk.
type line struct {
	text    string
	written string // the physical lines that it came from
	number  int    // of the first of those
	comment string // the comment lines just above it
}

func (l line) indented() bool { return strings.HasPrefix(l.text, " ") }

func (l line) fields() []string {
	return strings.FieldsFunc(l.text, func(r rune) bool { return r == ' ' })
}

// scanner reads logical lines. A copy goes on independently, which is how to look ahead.
type scanner struct {
	rest   string
	number int // of the physical line that rest is in
}

// skipComments returns the words of the comment lines that it skips.
func (s *scanner) skipComments() string {
	var words []string
	for strings.HasPrefix(s.rest, ":") {
		comment, rest, _ := strings.Cut(s.rest[1:], "\n")
		words = append(words, strings.Fields(comment)...)
		s.rest = rest
		s.number++
	}
	return strings.Join(words, " ")
}

// next returns the next logical line, unless the text is at its end.
func (s *scanner) next() (line, bool) {
	comment := s.skipComments()
	if s.rest == "" {
		return line{}, false
	}
	start, number := s.rest, s.number
	var out []byte
	for quoted := false; s.rest != ""; {
		c := s.take()
		if c == '\n' && !quoted {
			break
		}
		switch {
		case c == '"':
			quoted = !quoted
		case c == '\\' && s.rest != "":
			c = s.take()
			if c != '\n' {
				out = append(out, escaped(c))
			}
		case c == '\n':
			out = append(out, protectedNewline)
		case quoted && c == ' ':
			out = append(out, protectedSpace)
		case quoted || c != ' ' && c != '\t':
			out = append(out, c)
		case len(out) == 0 || out[len(out)-1] != ' ':
			out = append(out, ' ')
		}
		if c == '\n' {
			s.skipComments()
		}
	}
	return line{string(out), start[:len(start)-len(s.rest)], number, comment}, true
}

func (s *scanner) take() byte {
	c := s.rest[0]
	s.rest = s.rest[1:]
	if c == '\n' {
		s.number++
	}
	return c
}

func escaped(c byte) byte {
	if i := strings.IndexByte(" n%tbr", c); i >= 0 {
		return []byte{protectedSpace, protectedNewline, protectedPercent, '\t', '\b', '\r'}[i]
	}
	return c
}

// nextIf returns the next logical line if it is wanted, and otherwise leaves it.
func (s *scanner) nextIf(wanted func(line) bool) (line, bool) {
	ahead := *s
	l, ok := ahead.next()
	if !ok || !wanted(l) {
		return line{}, false
	}
	*s = ahead
	return l, true
}

// paragraph reads up to a line that begins with a space or a #.
func (s *scanner) paragraph() string {
	var out strings.Builder
	for {
		l, ok := s.nextIf(func(l line) bool { return !l.indented() && !strings.HasPrefix(l.text, "#") })
		if !ok {
			return out.String()
		}
		out.WriteString(l.text + "\n")
	}
}

// atoi reads a number as C does: a sign and digits, with the rest ignored. It wraps at 32 bits.
func atoi(s string) int {
	digits, negative := strings.CutPrefix(s, "-")
	if !negative {
		digits = strings.TrimPrefix(s, "+")
	}
	var n int32
	for ; startsWithDigit(digits); digits = digits[1:] {
		n = n*10 + int32(digits[0]-'0')
	}
	if negative {
		n = -n
	}
	return int(n)
}

func startsWithDigit(s string) bool { return s != "" && '0' <= s[0] && s[0] <= '9' }

func isNumber(s string) bool { return startsWithDigit(s) || strings.HasPrefix(s, "-") }
