package compare

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// commands gives the product one set of Word variables for both games, which may number their commands differently.
//
// Where a format has a variable for each part of speech, each value of the product's is a pair of
// codes that some word has. Where it numbers whole commands, one game drives and the other parses the phrase.
type commands struct {
	*editions
	// variables are the product's first: one for each slot, and then the driver.
	variables []machine.Variable
	driver    machine.Var
	// slots are the Word variables of each game, and offered the values of the first.
	slots   [2][]machine.Var
	offered [2]machine.Set
	// codePairs has the values of each slot, in a format with parts of speech.
	codePairs [][]codePair
	// alike says that the games number their commands in the same way at a prompt.
	alike bool
	// sameWording says that they have the same commands, words and texts.
	sameWording bool
	// words are all that either game may know, and changed those that they take differently.
	words, changed []string
	// spelled are the words of whole commands, which the product types into both games.
	spelled map[string]bool

	encoded sync.Map // from an encoding to a machine.Set
}

// codePair is the code that each game gives to a word, or 0 where it has none.
type codePair struct {
	codes [2]int
	word  string
}

// encoding is the arguments of a call of encode.
type encoding struct {
	side, slot  int
	first, last machine.Span
}

var atPrompt = machine.Point{Stop: machine.Prompt}

func newCommands(e *editions) *commands {
	c := &commands{editions: e, spelled: map[string]bool{}}
	for side, world := range e.worlds {
		for v, variable := range world.Variables {
			if variable.Kind == machine.Word {
				c.slots[side] = append(c.slots[side], machine.Var(v))
			}
		}
		c.offered[side] = world.Variables[c.slots[side][0]].Values
	}
	for slot, v := range c.slots[before] {
		variable, others := e.worlds[before].Variables[v], e.worlds[after].Variables[c.slots[after][slot]].Values
		if e.translation {
			variable.Values = variable.Values.Intersect(others)
		} else {
			variable.Values = variable.Values.Union(others)
		}
		c.variables = append(c.variables, variable)
	}
	c.driver = machine.Var(len(c.variables))
	c.variables = append(c.variables,
		machine.Variable{Name: "the game whose command it is", Kind: machine.Word, Values: machine.Range(before, after)})
	phrases := [2]map[int]string{c.phrases(before), c.phrases(after)}
	c.words = c.vocabulary(phrases)
	switch {
	case e.translation:
	case c.hasPartsOfSpeech():
		c.findCodePairs()
	default:
		c.alike = maps.Equal(phrases[before], phrases[after])
		c.findChangedWords(phrases)
	}
	c.sameWording = !slices.Contains(slices.Concat(e.textEdited[:]...), true) && (e.translation ||
		c.alike && len(c.changed) == 0 && slices.Equal(e.worlds[before].Fragments, e.worlds[after].Fragments))
	return c
}

// sharesWords reports whether both games can read the command from the product's variables.
func (c *commands) sharesWords(at [2]machine.Point) bool {
	return c.translation || c.codePairs != nil ||
		c.alike && at[before].Stop == atPrompt.Stop && at[after].Stop == atPrompt.Stop
}

// phrase spells a value of a game's first slot.
func (c *commands) phrase(side int, at machine.Point, value int) string {
	var words []machine.Set
	for _, v := range c.slots[side] {
		words = append(words, machine.SetOf(c.worlds[side].Variables[v].Initial))
	}
	words[0] = machine.SetOf(value)
	phrase, _ := c.games[side].Spell(at, words)
	return phrase
}

func (c *commands) phrases(side int) map[int]string {
	phrases, at := map[int]string{}, machine.Point{Room: c.worlds[side].First, Stop: machine.Prompt}
	for value := range c.offered[side].All() {
		phrases[value] = c.phrase(side, at, value)
	}
	return phrases
}

// vocabulary returns every word of the games' files and commands, since a format does not list its dictionary.
func (c *commands) vocabulary(phrases [2]map[int]string) []string {
	words := map[string]bool{}
	isPunctuation := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for side, world := range c.worlds {
		for _, written := range slices.AppendSeq(slices.Collect(maps.Values(world.Sources)), maps.Values(phrases[side])) {
			for field := range strings.FieldsSeq(written) {
				for _, word := range append(strings.FieldsFunc(field, isPunctuation), field) {
					words[text.LowerASCII(word)] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(words))
}

func (c *commands) hasPartsOfSpeech() bool {
	return len(c.slots[before]) > 1 && slices.ContainsFunc(c.words, func(word string) bool {
		return slices.ContainsFunc(c.games[before].Meanings(word), func(m machine.Choice) bool {
			return m.Var != c.slots[before][0]
		})
	})
}

// separates reports whether a word cuts a line into two commands.
func (c *commands) separates(side int, word string) bool {
	return len(c.games[side].Split("x "+word+" x")) > 1
}

func (c *commands) knows(side int, word string) bool {
	return len(c.games[side].Meanings(word)) > 0 || c.separates(side, word)
}

func (c *commands) findCodePairs() {
	c.codePairs = make([][]codePair, len(c.slots[before]))
	for _, word := range c.words {
		codes := make([][2]int, len(c.codePairs))
		for side, game := range c.games {
			for _, meaning := range game.Meanings(word) {
				codes[slices.Index(c.slots[side], meaning.Var)][side] = meaning.Values.Lowest()
			}
		}
		changed := c.separates(before, word) != c.separates(after, word)
		for slot, both := range codes {
			changed = changed || (both[before] == 0) != (both[after] == 0)
			if both != [2]int{} {
				c.codePairs[slot] = append(c.codePairs[slot], codePair{both, word})
			}
		}
		if changed {
			c.changed = append(c.changed, word)
		}
	}
	for slot, all := range c.codePairs {
		// A synonym that came or went is tried apart. Here it would make every rule for its meaning differ.
		pairs := slices.DeleteFunc(slices.Clone(all), func(s codePair) bool {
			return slices.Contains(s.codes[:], 0) && slices.ContainsFunc(all, func(other codePair) bool {
				shares := other.codes[before] == s.codes[before] || other.codes[after] == s.codes[after]
				return shares && !slices.Contains(other.codes[:], 0)
			})
		})
		slices.SortStableFunc(pairs, func(a, b codePair) int { return slices.Compare(a.codes[:], b.codes[:]) })
		pairs = slices.CompactFunc(pairs, func(a, b codePair) bool { return a.codes == b.codes })
		c.codePairs[slot] = append([]codePair{{}}, pairs...)
		c.variables[slot].Values = machine.Range(0, len(pairs))
	}
}

// understands returns a test of whether a game's parser tells a word from nonsense, once the opening is over.
func (c *commands) understands(side int) func(word string) bool {
	game, row := c.games[side], machine.NewRow(c.worlds[side])
	row.Detail, row.Dice = machine.WithText, machine.Dice{Luck: machine.Never}
	at := row.Run(game, game.Start(row, c.worlds[side].First))
	if !at.Waiting() {
		return func(string) bool { return false }
	}
	heard := func(word string) []int {
		listener := row.Clone()
		listener.Listen(game, at, word, false)
		return listener.Values
	}
	nonsense := heard("qzqzqz")
	return func(word string) bool { return !slices.Equal(heard(word), nonsense) }
}

// findChangedWords lists the words that only one game knows, or that stand for other commands in each.
func (c *commands) findChangedWords(phrases [2]map[int]string) {
	var spelled [2]map[string]bool
	for side := range phrases {
		spelled[side] = map[string]bool{}
		for _, phrase := range phrases[side] {
			spelled[side][phrase] = true
			c.spelled[text.LowerASCII(phrase)] = true
			for word := range strings.FieldsSeq(text.LowerASCII(phrase)) {
				c.spelled[word] = true
			}
		}
	}
	understands := [2]func(string) bool{c.understands(before), c.understands(after)}
	for _, word := range c.words {
		if understands[before](word) != understands[after](word) {
			c.changed = append(c.changed, word)
			delete(c.spelled, word) // The explorer may be offered a word before the parser knows it.
			continue
		}
		meant := [2]map[string]bool{{}, {}}
		for side, game := range c.games {
			for _, meaning := range game.Meanings(word) {
				for value := range meaning.Values.All() {
					if phrase := phrases[side][value]; spelled[1-side][phrase] {
						meant[side][phrase] = true
					}
				}
			}
		}
		if c.knows(before, word) != c.knows(after, word) || !maps.Equal(meant[before], meant[after]) {
			c.changed = append(c.changed, word)
		}
	}
}

// decode returns a game's own value for one of the product's.
func (c *commands) decode(side, slot, value int) int {
	if c.codePairs == nil {
		return value
	}
	return c.codePairs[slot][value].codes[side]
}

// encode returns the product's values for one or two spans of a game's own.
func (c *commands) encode(side, slot int, own machine.Set) machine.Set {
	if c.codePairs == nil {
		return own
	}
	key := encoding{side, slot, own[0], own[len(own)-1]}
	if cached, ok := c.encoded.Load(key); ok {
		return cached.(machine.Set)
	}
	var values []int
	for value, s := range c.codePairs[slot] {
		if own.Has(s.codes[side]) {
			values = append(values, value)
		}
	}
	c.encoded.Store(key, machine.SetOf(values...))
	return machine.SetOf(values...)
}

// parse returns the value that a phrase gives to each slot of a game.
func (c *commands) parse(side int, at machine.Point, phrase string) (values []int) {
	row := machine.NewRow(c.worlds[side])
	row.Listen(c.games[side], at, phrase, false)
	for _, v := range c.slots[side] {
		values = append(values, row.Values[v])
	}
	return values
}

// inBoth returns a phrase as it is typed into each game.
func (c *commands) inBoth(at [2]machine.Point, phrase string) [2]string {
	if !c.translation {
		return [2]string{phrase, phrase}
	}
	var words []machine.Set
	for _, value := range c.parse(before, at[before], phrase) {
		words = append(words, machine.SetOf(value))
	}
	translated, _ := c.games[after].Spell(at[after], words)
	return [2]string{phrase, translated}
}

func (c *commands) spell(at [2]machine.Point, words []machine.Set) (phrase string, cost int) {
	if c.codePairs == nil {
		driver := words[c.driver].Lowest()
		return c.games[driver].Spell(at[driver], words[:c.driver])
	}
	for side, game := range c.games {
		own := make([]machine.Set, len(c.codePairs))
		for slot := range own {
			var codes []int
			for value := range words[slot].All() {
				codes = append(codes, c.decode(side, slot, value))
			}
			own[slot] = machine.SetOf(codes...)
		}
		phrase, cost = game.Spell(at[side], own)
		if c.means(at, phrase, words) {
			return phrase, cost
		}
	}
	var plain []string
	for slot, pairs := range c.codePairs {
		plain = append(plain, pairs[words[slot].Lowest()].word)
	}
	return text.Fold(strings.Join(plain, " ")), cmp.Or(cost, 1) + 1
}

// means reports whether a phrase gives each slot of the product one of some values.
func (c *commands) means(at [2]machine.Point, phrase string, words []machine.Set) bool {
	a, b := c.parse(before, at[before], phrase), c.parse(after, at[after], phrase)
	for slot, pairs := range c.codePairs {
		value := slices.IndexFunc(pairs, func(s codePair) bool { return s.codes == [2]int{a[slot], b[slot]} })
		if !words[slot].Has(value) {
			return false
		}
	}
	return true
}
