package statuses

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"awstest/internal/machine"
)

// sentenceType is the sort of sentence that a line is.
type sentenceType uint8

const (
	// ignored is an empty line, or one that Aftertaste answers with silence.
	ignored sentenceType = iota
	// ungrammatical has known words in an order that means nothing.
	ungrammatical
	// unknownWord has an unknown or ambiguous word.
	unknownWord
	metaCommand
	movement
	oneName
	twoNames
)

// command is a line as the parser understood it. In a movement, first is the
// direction, and is the verb as well if it stands alone.
type command struct {
	sentence                         sentenceType
	verb, first, preposition, second *word
	number                           int
}

// token is one to three typed words that the parser takes as a unit.
type token struct {
	spelling
	typed   string
	class   class
	number  int
	unknown bool
}

const longestRun = 3

// tokens cuts a line into its words, apart from stop words.
func (v *vocabulary) tokens(line string) []token {
	var tokens []token
	line = strings.TrimRight(line, " ")
	if line == "" {
		return nil
	}
	for pieces := strings.Split(line, " "); len(pieces) > 0; {
		t, length := v.nextToken(pieces)
		if t.class != stopWord || t.clash.present() {
			tokens = append(tokens, t)
		}
		pieces = pieces[length:]
	}
	if len(tokens) == 2 && tokens[0].class == commandWord && tokens[1].unknown &&
		strings.HasPrefix(tokens[1].typed, ".") {
		tokens[1].class, tokens[1].unknown = entityMark, false
	}
	return tokens
}

func (v *vocabulary) nextToken(pieces []string) (t token, length int) {
	if n, err := strconv.Atoi(pieces[0]); err == nil && 1 <= n && n <= math.MaxInt16 {
		return token{typed: pieces[0], class: number, number: n}, 1
	}
	for length = min(longestRun, len(pieces)); length > 0; length-- {
		run := strings.Join(pieces[:length], " ")
		if s, ok := v.table[run]; ok {
			return token{spelling: s, typed: run, class: s.class}, length
		}
	}
	return token{typed: pieces[0], unknown: true}, 1
}

func (v *vocabulary) parse(line string) command {
	if line == "" {
		return command{sentence: ignored}
	}
	return parseTokens(v.tokens(line))
}

func parseTokens(tokens []token) command {
	if slices.ContainsFunc(tokens, func(t token) bool { return t.unknown || t.clash.present() }) {
		return command{sentence: unknownWord}
	}
	are := func(classes ...class) bool {
		return slices.EqualFunc(tokens, classes, func(t token, c class) bool { return t.class == c })
	}
	switch {
	case are(commandWord), are(commandWord, number), are(commandWord, name, number):
		return command{sentence: metaCommand, verb: tokens[0].word, number: tokens[len(tokens)-1].number}
	case are(commandWord, name), are(commandWord, entityMark):
		if tokens[0].text == "memory" {
			return command{sentence: ignored}
		}
		return command{sentence: metaCommand, verb: tokens[0].word}
	case are(direction), are(directionAction, direction) && tokens[0].travels():
		return command{sentence: movement, verb: tokens[0].word, first: tokens[len(tokens)-1].word}
	case are(directionAction, direction), are(zeroAction):
		return command{sentence: ignored}
	case are(oneAction, name):
		return command{sentence: oneName, verb: tokens[0].word, first: tokens[1].word}
	case are(twoAction, name, preposition, name):
		return command{
			sentence: twoNames, verb: tokens[0].word, first: tokens[1].word, preposition: tokens[2].word,
			second: tokens[3].word,
		}
	}
	return command{sentence: ungrammatical}
}

// Hear gives a command that is on offer its number, and spells out any other in scratch variables.
func (g *game) Hear(s machine.State, _ machine.Point, phrase string) {
	c := g.parse(phrase)
	if n, ok := g.offered[c]; ok {
		s.Set(g.vars.command, n)
		return
	}
	s.Set(g.vars.sentence, int(c.sentence))
	s.Set(g.vars.number, c.number)
	for i, w := range [...]*word{c.verb, c.first, c.preposition, c.second} {
		if w != nil {
			s.Set(g.vars.words[i], w.index+1)
		}
	}
}

// command returns what Hear or the explorer put in the variables.
func (t turn) command() command {
	if n := t.s.Get(t.vars.command); n > 0 {
		return t.offers[n-1].command
	}
	var words [len(t.vars.words)]*word
	for i, v := range t.vars.words {
		if n := t.s.Get(v); n > 0 {
			words[i] = t.words[n-1]
		}
	}
	return command{sentenceType(t.s.Get(t.vars.sentence)), words[0], words[1], words[2], words[3], t.s.Get(t.vars.number)}
}

// typed returns the words of the command as the player spelled them. It is for text only.
func (t turn) typed() []token {
	if n := t.s.Get(t.vars.command); n > 0 {
		if phrase, _ := t.s.Typed(); t.parse(phrase) != t.offers[n-1].command {
			return t.tokens(t.offers[n-1].phrase)
		}
	}
	phrase, _ := t.s.Typed()
	return t.tokens(phrase)
}
