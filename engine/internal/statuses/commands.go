package statuses

import (
	"slices"
	"strings"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// offer is a command that the explorer tries, with a phrase that the parser takes for it.
type offer struct {
	command
	phrase string
}

// commandEnumerator lists the commands that can change the state, fire a rule, or print one of the author's texts.
type commandEnumerator struct {
	*game
	usable     [][]string // the spellings of each word
	separators []string   // what may stand between two words
	tried      map[command]bool
	served     map[*word]bool // the verbs that have an offer
}

func (g *game) offerCommands() {
	g.offered = map[command]int{}
	o := &commandEnumerator{game: g, separators: []string{" "}, tried: map[command]bool{}, served: map[*word]bool{}}
	for _, w := range g.words {
		o.usable = append(o.usable, g.spellings(w))
	}
	if i := slices.IndexFunc(g.words, g.isSkipped); i >= 0 {
		o.separators = append(o.separators, " "+g.words[i].text+" ")
	}
	o.offerIdling()
	o.offerMovements()
	o.offerHandling()
	for _, a := range g.actions {
		o.offerAction(a)
	}
	o.offerVerbsWithPossibilities()
	for _, command := range []string{"quit", "save", "load", "restart", "inventory"} {
		o.add(metaCommand, g.mainWord(command, commandWord))
	}
	g.offers = append(g.offers, g.nonsense())
	g.catchAllOffer = len(g.offers)
}

// isSkipped reports whether the parser passes over a word.
func (g *game) isSkipped(w *word) bool { return w.class == stopWord && len(g.tokens(w.text)) == 0 }

// offerIdling makes the first offer one that only lets a turn pass, after which a transition or finale may come.
func (o *commandEnumerator) offerIdling() {
	o.add(metaCommand, o.mainWord("look", commandWord))
	if len(o.offers) == 0 {
		idle := o.nonsense()
		o.accept(idle.command, idle.phrase)
	}
}

// nonsense returns an offer of a word that the story does not know.
func (g *game) nonsense() offer {
	phrase := "wait"
	for g.parse(phrase).sentence != unknownWord {
		phrase += "!"
	}
	return offer{command{sentence: unknownWord}, phrase}
}

func (o *commandEnumerator) offerMovements() {
	for _, w := range o.words {
		if w.class == direction && (w.hasPossibilities || slices.Contains(directions, w.text)) {
			o.add(movement, w)
			o.add(movement, o.mainWord("go", directionAction), w)
			o.add(movement, o.mainWord("fly", directionAction), w)
		}
	}
}

// offerHandling offers the three verbs that need no action. Whatever is droppable
// can be dropped, since a scenario may start with it in the player's hands.
func (o *commandEnumerator) offerHandling() {
	for _, e := range o.entities() {
		for _, noun := range e.nouns() {
			w := o.mainWord(noun, name)
			if e.takeable {
				o.add(oneName, o.mainWord("take", oneAction), w)
			}
			o.add(oneName, o.mainWord("examine", oneAction), w)
			if e.droppable {
				o.add(oneName, o.mainWord("drop", oneAction), w)
			}
		}
	}
}

func (o *commandEnumerator) offerAction(a *action) {
	if first := o.mainWord(a.status.noun, name); a.second == nil {
		o.add(oneName, a.verb, first)
	} else {
		o.add(twoNames, a.verb, first, a.preposition, o.mainWord(a.second.noun, name))
	}
}

// offerVerbsWithPossibilities finds a use for each verb whose possibilities are consulted whatever it is used on.
func (o *commandEnumerator) offerVerbsWithPossibilities() {
	some := map[class]*word{}
	for _, w := range slices.Backward(o.words) {
		if len(o.usable[w.index]) > 0 {
			some[w.class] = w
		}
	}
	for _, w := range o.words {
		switch {
		case !w.hasPossibilities || o.served[w]:
		case w.builtin():
			o.add(oneName, w, some[name])
		case w.class == twoAction:
			o.add(twoNames, w, some[name], some[preposition], some[name])
		case w.travels():
			o.add(movement, w, some[direction])
		}
	}
}

// add offers the command that some words make, if they all exist and can be typed.
func (o *commandEnumerator) add(s sentenceType, words ...*word) {
	if slices.Contains(words, nil) {
		return
	}
	var all [4]*word
	copy(all[:], words)
	c := command{sentence: s, verb: all[0], first: all[1], preposition: all[2], second: all[3]}
	if s == movement {
		c.first = words[len(words)-1]
	}
	if o.tried[c] {
		return
	}
	o.tried[c] = true
	tokens := make([]token, len(words))
	for i, w := range words {
		if len(o.usable[w.index]) == 0 {
			return
		}
		tokens[i] = token{spelling: spelling{word: w}, class: w.class}
	}
	if parseTokens(tokens) == c {
		o.spell(c, words)
	}
}

func (o *commandEnumerator) accept(c command, phrase string) {
	o.offers = append(o.offers, offer{c, phrase})
	o.offered[c], o.served[c.verb] = len(o.offers), true
}

// spell finds a phrase for a command, and offers it. Neighbouring words can run together
// into another ("pick" and "up"), and then a synonym or a stop word has to part them.
func (o *commandEnumerator) spell(c command, words []*word) {
	const maxAttempts = 1000
	for attempt := range maxAttempts {
		phrase, ok := o.phrase(words, attempt)
		if !ok && len(o.separators) == 1 {
			return // Without stop words there is no other way to write it.
		}
		if ok && o.parse(phrase) == c {
			o.accept(c, phrase)
			return
		}
	}
	phrase, _ := o.phrase(words, 0)
	o.unspelled = "the command " + text.Quote(phrase) + ", whose words run together into another word"
}

// phrase returns the nth way to write some words, if there are so many. The number
// is read as digits, each of which chooses a separator or a spelling.
func (o *commandEnumerator) phrase(words []*word, n int) (phrase string, ok bool) {
	choose := func(choices []string) string {
		choice := choices[n%len(choices)]
		n /= len(choices)
		return choice
	}
	separators := []string{""}
	for range words[1:] {
		separators = append(separators, choose(o.separators))
	}
	for i, w := range words {
		phrase += separators[i] + choose(o.usable[w.index])
	}
	return phrase, n == 0
}

func (g *game) Spell(_ machine.Point, words []machine.Set) (phrase string, cost int) {
	best := g.offers[0]
	cost = machine.Max
	for n := range words[0].Intersect(machine.Range(1, len(g.offers))).All() {
		if o := g.offers[n-1]; o.cost() < cost {
			best, cost = o, o.cost()
		}
	}
	return best.phrase, best.cost()
}

func (o offer) cost() int { return 1 + strings.Count(o.phrase, " ") }

func (g *game) Meanings(wanted string) []machine.Choice {
	is := func(s string) bool { return strings.EqualFold(s, wanted) }
	meant := map[*word]bool{}
	for spelled, s := range g.table {
		if is(spelled) {
			meant[s.word] = true
		}
	}
	var values []int
	for i, o := range g.offers {
		if meant[o.verb] || meant[o.first] || meant[o.preposition] || meant[o.second] ||
			slices.ContainsFunc(strings.Fields(o.phrase), is) {
			values = append(values, i+1)
		}
	}
	return machine.ChoiceOf(g.vars.command, values)
}
