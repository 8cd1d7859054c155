package machine

import "strings"

// composition decides whether a phrase can be printed in pieces: the end of one, any
// number of whole ones, and the start of another. Any piece may follow any other, with
// or without white space between, and every number is a piece. So it may say that a
// phrase is possible which no turn prints, but never the opposite.
//
// This is the word break problem. The phrase and the pieces are folded, and positions are in bytes.
type composition struct {
	phrase string
	// heads[i] says that some piece ends with phrase[:i], and tails[i] that some piece starts with phrase[i:].
	heads, tails []bool
	// inner are the pieces that the phrase contains.
	inner map[string]bool
}

func newComposition(phrase string) *composition {
	return &composition{
		phrase: phrase,
		heads:  make([]bool, len(phrase)+1),
		tails:  make([]bool, len(phrase)+1),
		inner:  map[string]bool{},
	}
}

// add notes where a piece could be a part of the phrase, short of all of it.
func (c *composition) add(piece string) {
	length := len(c.phrase)
	for n := 1; n < length && n <= len(piece); n++ {
		c.heads[n] = c.heads[n] || strings.HasSuffix(piece, c.phrase[:n])
		c.tails[length-n] = c.tails[length-n] || strings.HasPrefix(piece, c.phrase[length-n:])
	}
	if piece != "" && len(piece) < length && strings.Contains(c.phrase, piece) {
		c.inner[piece] = true
	}
}

// possible reports whether the pieces added, and numbers, can make the phrase.
func (c *composition) possible() bool {
	// made[i] says that output can end with phrase[:i] just as a piece ends.
	made := append([]bool{true}, c.heads[1:]...)
	for i := range len(c.phrase) {
		if !made[i] {
			continue
		}
		if c.tails[i] {
			return true
		}
		rest := c.phrase[i:]
		if rest[0] == ' ' || startsNumber(rest) {
			made[i+1] = true
		}
		for piece := range c.inner {
			if strings.HasPrefix(rest, piece) {
				made[i+len(piece)] = true
			}
		}
	}
	return made[len(c.phrase)]
}

// startsNumber reports whether the first byte of the rest of a phrase could be a digit or the sign of a number.
func startsNumber(rest string) bool {
	digits := strings.TrimPrefix(rest, "-")
	return digits == "" || '0' <= digits[0] && digits[0] <= '9'
}
