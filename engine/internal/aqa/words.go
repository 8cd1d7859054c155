package aqa

import (
	"slices"
	"strconv"
	"strings"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// verb is what an input line asks for.
type verb int

// The verbs from verbGet to verbClose are those that an item can list. The last two are answers to questions.
const (
	verbUnknown verb = iota
	verbGet
	verbUse
	verbRead
	verbMove
	verbOpen
	verbClose
	verbGo
	verbExamine
	verbPlayDice
	verbSay
	verbQuit
	answerNumber
	answerName
)

// idle stands for every verb that the engine does not know.
const idle = "wait"

var (
	verbs = [...]string{
		idle, "get", "use", "read", "move", "open", "close", "go", "examine", "playdice", "say", "quit",
	}
	itemVerbs = []verb{verbGet, verbUse, verbRead, verbMove, verbOpen, verbClose}
)

func (v verb) String() string { return verbs[v] }

// An answerNumber has a number from 0 to highestBound in place of a noun, or one of these.
const (
	outOfRange = highestBound + 1 + iota
	blankLine
	notANumber
	numberAnswers
)

// commandVar is the one Word variable. It holds a verb and a noun.
const commandVar machine.Var = 0

// noun is a name, with all that it can mean.
type noun struct {
	name      string
	things    []*thing
	people    []int // positions in the table of characters
	direction int   // or -1
}

// first returns the item that the name means to every verb but open and close, or nil.
func (n *noun) first() *thing {
	if len(n.things) == 0 {
		return nil
	}
	return n.things[0]
}

// vocabulary numbers the inputs. Noun 0 stands for every name that means nothing.
type vocabulary struct {
	nouns    []noun
	numbered map[string]int
}

const inventory = "inventory"

func (w *vocabulary) noun(name string) *noun {
	n, ok := w.numbered[name]
	if !ok {
		n = len(w.nouns)
		w.numbered[name], w.nouns = n, append(w.nouns, noun{name: name, direction: slices.Index(directions[:], name)})
	}
	return &w.nouns[n]
}

func (g *game) listNouns() {
	g.vocabulary = vocabulary{nouns: []noun{{direction: -1}}, numbered: map[string]int{}}
	for _, name := range append(directions[:], inventory) {
		g.noun(name)
	}
	for i := range g.things {
		n := g.noun(g.things[i].name)
		n.things = append(n.things, &g.things[i])
	}
	for i := range g.characters {
		n := g.noun(g.characters[i].name)
		n.people = append(n.people, i)
	}
	unknown := "nothing"
	for i := 2; g.numbered[unknown] != 0; i++ {
		unknown = "nothing" + strconv.Itoa(i)
	}
	g.nouns[0].name = unknown
}

func (w *vocabulary) stride() int              { return max(len(w.nouns), numberAnswers) }
func (w *vocabulary) encode(v verb, n int) int { return int(v)*w.stride() + n }
func (w *vocabulary) decode(command int) (verb, int) {
	return verb(command / w.stride()), command % w.stride()
}

// expected returns the range of the inputs that make sense at a waiting point.
func (w *vocabulary) expected(at machine.Point) (first, last int) {
	switch at.Phase {
	case phaseMinimum, phaseMaximum:
		return w.encode(answerNumber, 0), w.encode(answerNumber, numberAnswers-1)
	case phasePrize:
		return w.encode(answerName, 0), w.encode(answerName, len(w.nouns)-1)
	}
	return 0, w.encode(verbQuit, 0)
}

// offered returns every input that can do or show something, and one for each way of being refused.
func (g *game) offered() machine.Set {
	var commands []int
	offer := func(v verb, n int) { commands = append(commands, g.encode(v, n)) }
	for v := range verbQuit + 1 {
		offer(v, 0)
	}
	for bound := range highestBound + 1 {
		offer(answerNumber, bound)
	}
	offer(answerName, 0)
	var refused [verbClose + 1]bool
	for n := 1; n < len(g.nouns); n++ {
		noun := &g.nouns[n]
		if len(noun.things) > 0 && !strings.ContainsAny(noun.name, "\r\n") {
			offer(answerName, n)
		}
		if !canBeTyped(noun.name) {
			continue
		}
		if noun.direction >= 0 {
			offer(verbGo, n)
		}
		if len(noun.people) > 0 {
			offer(verbPlayDice, n)
		}
		if len(noun.things)+len(noun.people) > 0 || noun.name == inventory {
			offer(verbExamine, n)
		}
		for _, v := range itemVerbs {
			acts := slices.ContainsFunc(noun.things, func(t *thing) bool { return t.actions[v] != nil })
			// The way in which get and move are refused depends on where the item is.
			if acts || len(noun.things) > 0 && (!refused[v] || v == verbGet || v == verbMove) {
				offer(v, n)
				refused[v] = refused[v] || !acts
			}
		}
	}
	return machine.SetOf(commands...)
}

// canBeTyped reports whether a name can come out of parse.
func canBeTyped(name string) bool {
	return name == text.LowerASCII(name) && !strings.HasPrefix(name, " ") && !strings.ContainsAny(name, "\r\n")
}

// parse cuts a command into its verb and the rest. A single word is both.
func parse(line string) (word, rest string) {
	word, rest, spaced := strings.Cut(text.LowerASCII(line), " ")
	if !spaced {
		return word, word
	}
	return word, strings.TrimLeft(rest, " ")
}

func parseNumber(line string) int {
	word, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	switch n, err := strconv.Atoi(word); {
	case word == "":
		return blankLine
	case err != nil:
		return notANumber
	case n < 0 || n > highestBound:
		return outOfRange
	default:
		return n
	}
}

func (g *game) Split(line string) []string { return []string{line} }

func (g *game) Hear(s machine.State, at machine.Point, phrase string) {
	switch at.Phase {
	case phaseMinimum, phaseMaximum:
		s.Set(commandVar, g.encode(answerNumber, parseNumber(phrase)))
	case phasePrize:
		s.Set(commandVar, g.encode(answerName, g.numbered[phrase]))
	default:
		word, rest := parse(phrase)
		v, n := verb(max(0, slices.Index(verbs[:], word))), g.numbered[rest]
		if v == verbUnknown || v == verbSay || v == verbQuit {
			n = 0
		}
		s.Set(commandVar, g.encode(v, n))
	}
}

func (g *game) Spell(at machine.Point, words []machine.Set) (phrase string, cost int) {
	const nonsense = 1
	first, last := g.expected(at)
	phrase = idle
	for command := range words[0].Intersect(machine.Range(first, last)).All() {
		phrase = g.spell(command)
		if v, n := g.decode(command); n != 0 || v == verbQuit {
			return phrase, 0
		}
	}
	return phrase, nonsense
}

func (g *game) spell(command int) string {
	switch v, n := g.decode(command); v {
	case answerNumber:
		return strconv.Itoa(n)
	case answerName:
		return g.nouns[n].name
	case verbUnknown, verbQuit:
		return v.String()
	default:
		return v.String() + " " + g.nouns[n].name
	}
}

func (g *game) Meanings(word string) []machine.Choice {
	var commands []int
	for command := range g.world.Variables[commandVar].Values.All() {
		if strings.Contains(" "+text.LowerASCII(g.spell(command))+" ", " "+text.LowerASCII(word)+" ") {
			commands = append(commands, command)
		}
	}
	return machine.ChoiceOf(commandVar, commands)
}
