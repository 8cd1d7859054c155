package wander

import (
	"slices"
	"strings"

	"awstest/internal/machine"
)

// typedCommand is the value of the command variable when the INP variables hold the command.
const typedCommand = 0

// input is a parsed command: the values of the INP variables.
type input struct {
	words   [commandLength]int
	count   int
	numbers [2]int
}

// commandWords returns the words up to the first 0.
func (in *input) commandWords() []int {
	if end := slices.Index(in.words[:], 0); end >= 0 {
		return in.words[:end]
	}
	return in.words[:]
}

// slot returns the field that holds an INP variable.
func (in *input) slot(n int) *int {
	switch {
	case n == inpWC:
		return &in.count
	case n >= inpN1:
		return &in.numbers[n-inpN1]
	}
	return &in.words[n-inpW1]
}

var inputVariables = [...]int{inpW1, inpW1 + 1, inpW1 + 2, inpW1 + 3, inpW1 + 4, inpWC, inpN1, inpN2}

// parse returns a command, and its recognised words as they were typed.
func (v *vocabulary) parse(phrase string, known func(index int) bool) (in input, typed [commandLength]string) {
	numbers := 0
	for _, word := range splitWords(phrase) {
		if in.count == commandLength {
			break
		}
		switch index, ok := v.indexes[word]; {
		case ok && known(index):
			in.words[in.count] = v.entries[index].root
		case isNumber(word) && numbers < len(in.numbers):
			in.words[in.count], in.numbers[numbers] = wordN1+numbers, atoi(word)
			numbers++
		default:
			continue
		}
		typed[in.count] = word
		in.count++
	}
	return in, typed
}

// parseAll is parse for a player who has met every word.
func (v *vocabulary) parseAll(phrase string) input {
	in, _ := v.parse(phrase, func(int) bool { return true })
	return in
}

// Split implements [machine.Game].
func (g *game) Split(typed string) []string {
	s := scanner{rest: strings.ToValidUTF8(typed, "\ufffd")}
	l, _ := s.next()
	var phrases []string
	for phrase := range strings.SplitSeq(l.text, ";") {
		phrase = strings.TrimLeft(phrase, " ")
		if phrase != "" {
			phrases = append(phrases, strings.ToLower(plain(phrase)))
		}
	}
	return phrases
}

// Hear implements [machine.Game].
func (g *game) Hear(s machine.State, at machine.Point, phrase string) {
	t := g.resume(s, at)
	in, _ := g.words.parse(phrase, t.knows)
	t.setInput(in)
}

// input returns the command in hand. The learner forks here on each command that is still possible.
func (t *turn) input() (in input) {
	if !t.has(unpacked) {
		return t.offers[t.s.Get(command)].input
	}
	for _, n := range inputVariables {
		*in.slot(n) = t.s.Get(machine.Var(n))
	}
	return in
}

func (t *turn) setInput(in input) {
	for _, n := range inputVariables {
		t.s.Set(machine.Var(n), *in.slot(n))
	}
	t.flags |= unpacked
}

// rewrite carries out c=, which replaces the first two words.
// The learner need not tell apart the commands that have no others.
func (t *turn) rewrite(first, second int) {
	var in input
	if t.has(unpacked) || !t.globalOffers.holdsShort(t.s) && !t.view.offers.holdsShort(t.s) {
		in = t.input()
	}
	in.words[0], in.words[1], in.count = first, second, 2
	if second == 0 {
		in.count = 1
	}
	t.setInput(in)
}

// commandText returns the command as typed, or the part of an "all" that is in hand. The learner has none.
func (t *turn) commandText() string {
	if part := t.notes[notePart]; len(part) > 0 {
		return part[0]
	}
	phrase, _ := t.s.Typed()
	return phrase
}

// argument returns what follows the command's first space.
func (t *turn) argument() string {
	_, argument, _ := strings.Cut(t.commandText(), " ")
	return strings.TrimSpace(argument)
}
