package stage

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// scanner reads tokens, each with the space and comments after it. A method
// that fails consumes nothing, and notes what it wanted for the error message.
type scanner struct {
	src string
	at  int
	end int // of the last token, before its space
	// work counts the bytes that were looked at, including those given back.
	work int

	furthest int
	expected []expectation
}

// expectation is a phrase of the language, or else the name of a kind of token.
type expectation struct {
	text   string
	phrase bool
}

func (s *scanner) rest() string { return s.src[s.at:] }

func (s *scanner) expect(e expectation) {
	if s.at > s.furthest {
		s.furthest, s.expected = s.at, s.expected[:0]
	}
	if s.at == s.furthest && !slices.Contains(s.expected, e) {
		s.expected = append(s.expected, e)
	}
}

// take consumes a token of n bytes.
func (s *scanner) take(n int) string {
	token := s.src[s.at : s.at+n]
	s.at += n
	s.end = s.at
	s.work += n
	s.skip()
	return token
}

// skip passes space and comments. It stops at a comment that is never closed, where no token can match.
func (s *scanner) skip() {
	for {
		rest := s.rest()
		n := len(rest) - len(strings.TrimLeftFunc(rest, unicode.IsSpace))
		if n == 0 {
			n = commentLength(rest)
		}
		if n < 0 {
			s.work += len(rest)
		}
		if n <= 0 {
			return
		}
		s.at += n
		s.work += n
	}
}

// commentLength measures the comment that starts a text: 0 if there is none, and -1 if it is never closed.
func commentLength(s string) int {
	if strings.HasPrefix(s, "--") {
		line, _, _ := strings.Cut(s, "\n")
		return len(line)
	}
	if !strings.HasPrefix(s, "{-") {
		return 0
	}
	depth := 0
	for i := 0; i+1 < len(s); i++ {
		switch s[i : i+2] {
		case "{-":
			depth, i = depth+1, i+1
		case "-}":
			depth, i = depth-1, i+1
			if depth == 0 {
				return i + 1
			}
		}
	}
	return -1
}

// attempt keeps what read consumes only if it succeeds.
func (s *scanner) attempt(read func() bool) bool {
	at, end := s.at, s.end
	if read() {
		return true
	}
	s.at, s.end = at, end
	return false
}

// words reads the words of a phrase. Each is matched as a prefix: STAGE has no word boundaries.
func (s *scanner) words(phrase string) bool {
	return s.attempt(func() bool {
		for phrase != "" {
			word, others, _ := strings.Cut(phrase, " ")
			if !strings.HasPrefix(s.rest(), word) {
				s.expect(expectation{phrase, true})
				return false
			}
			s.take(len(word))
			phrase = others
		}
		return true
	})
}

// ahead reports whether a phrase comes next.
func (s *scanner) ahead(phrase string) (found bool) {
	s.attempt(func() bool { found = s.words(phrase); return false })
	return found
}

func isIDRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) || r == '_' }

// token is a piece of text and where it starts.
type token struct {
	text string
	at   int
}

// id reads an identifier into t. What says whose it would be.
func (s *scanner) id(t *token, what string) bool {
	rest := s.rest()
	if first, _ := utf8.DecodeRuneInString(rest); !unicode.IsLetter(first) {
		s.expect(expectation{text: what})
		return false
	}
	t.at = s.at
	t.text = s.take(len(rest) - len(strings.TrimLeftFunc(rest, isIDRune)))
	return true
}

// digits reads a natural number.
func (s *scanner) digits() (digits string, base int, ok bool) {
	rest := s.rest()
	base, prefix := 10, 0
	if len(rest) > 2 && rest[0] == '0' {
		if b := radix(rest[1] | 0x20); b != 10 && countDigits(rest[2:3], b) > 0 {
			base, prefix = b, 2
		}
	}
	n := countDigits(rest[prefix:], base)
	if n == 0 {
		s.expect(expectation{text: "a number"})
		return "", 0, false
	}
	return s.take(prefix + n)[prefix:], base, true
}

// radix returns the base that a letter announces.
func radix(letter byte) int {
	switch letter {
	case 'x':
		return 16
	case 'o':
		return 8
	}
	return 10
}

func countDigits(s string, base int) int {
	digits := "0123456789abcdefABCDEF"
	if base < 16 {
		digits = digits[:base]
	}
	return len(s) - len(strings.TrimLeft(s, digits))
}
