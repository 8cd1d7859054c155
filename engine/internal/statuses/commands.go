package statuses

import (
	"slices"
	"strings"

	"awstest/internal/machine"
)

// offer is a command that the explorer tries, with a phrase that the parser takes for it.
type offer struct {
	command
	phrase string
}

// offerer lists the commands that can change the state, fire a rule, or print one of the author's texts.
type offerer struct {
	*game
	usable [][]string // the spellings of each word
	pauses []string   // what may stand between two words
	tried  map[command]bool
	served map[*word]bool // the verbs that have an offer
}

func (g *game) offerCommands() {
	g.offered = map[command]int{}
	o := &offerer{game: g, pauses: []string{" "}, tried: map[command]bool{}, served: map[*word]bool{}}
	for _, w := range g.words {
		o.usable = append(o.usable, g.spellings(w))
		if w.class == stopWord && len(o.pauses) == 1 && len(g.tokens(w.text)) == 0 {
			o.pauses = append(o.pauses, " "+w.text+" ")
		}
	}
	o.offerIdling()
	o.offerMovements()
	o.offerHandling()
	for _, a := range g.actions {
		o.offerAction(a)
	}
	o.offerGoverned()
	for _, text := range []string{"quit", "save", "load", "restart"} {
		o.add(order, g.mainWord(text, commandWord))
	}
}

// offerIdling makes the first offer one that only lets a turn pass, after which a transition or finale may come.
func (o *offerer) offerIdling() {
	if o.add(order, o.mainWord("look", commandWord)); len(o.offers) > 0 {
		return
	}
	phrase := "wait"
	for o.parse(phrase).shape != puzzling {
		phrase += "!"
	}
	o.accept(command{shape: puzzling}, phrase)
}

func (o *offerer) offerMovements() {
	for _, w := range o.words {
		if w.class == direction && (w.governed || slices.Contains(directions, w.text)) {
			o.add(movement, w)
			o.add(movement, o.mainWord("go", directionAction), w)
			o.add(movement, o.mainWord("fly", directionAction), w)
		}
	}
}

// offerHandling offers the three verbs that need no action. Whatever is droppable
// can be dropped, since a scenario may start with it in the player's hands.
func (o *offerer) offerHandling() {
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

func (o *offerer) offerAction(a *action) {
	if first := o.mainWord(a.status.noun, name); a.second == nil {
		o.add(oneName, a.verb, first)
	} else {
		o.add(twoNames, a.verb, first, a.preposition, o.mainWord(a.second.noun, name))
	}
}

// offerGoverned finds a use for each verb whose possibilities are consulted whatever it is used on.
func (o *offerer) offerGoverned() {
	some := map[class]*word{}
	for _, w := range slices.Backward(o.words) {
		if len(o.usable[w.index]) > 0 {
			some[w.class] = w
		}
	}
	for _, w := range o.words {
		switch {
		case !w.governed || o.served[w]:
		case w.special():
			o.add(oneName, w, some[name])
		case w.class == twoAction:
			o.add(twoNames, w, some[name], some[preposition], some[name])
		case w.travels():
			o.add(movement, w, some[direction])
		}
	}
}

// add offers the command that some words make, if they all exist and can be typed.
func (o *offerer) add(s shape, words ...*word) {
	if slices.Contains(words, nil) {
		return
	}
	var all [4]*word
	copy(all[:], words)
	c := command{shape: s, verb: all[0], first: all[1], preposition: all[2], second: all[3]}
	if s == movement {
		c.first = words[len(words)-1]
	}
	if o.tried[c] {
		return
	}
	o.tried[c] = true
	if phrase, ok := o.phrase(c, words); ok {
		o.accept(c, phrase)
	}
}

func (o *offerer) accept(c command, phrase string) {
	o.offers = append(o.offers, offer{c, phrase})
	o.offered[c], o.served[c.verb] = len(o.offers), true
}

// phrase spells a command. Neighbouring words can run together into another
// ("pick" and "up"), and then a synonym or a stop word has to part them.
func (o *offerer) phrase(c command, words []*word) (string, bool) {
	const mostAttempts = 256
	for attempt := range mostAttempts {
		phrase, rest := "", attempt
		pause := o.pauses[rest%len(o.pauses)]
		rest /= len(o.pauses)
		for i, w := range words {
			usable := o.usable[w.index]
			if len(usable) == 0 {
				return "", false
			}
			if i > 0 {
				phrase += pause
			}
			choices := min(len(usable), 3)
			phrase, rest = phrase+usable[rest%choices], rest/choices
		}
		if rest > 0 {
			break
		}
		if o.parse(phrase) == c {
			return phrase, true
		}
	}
	return "", false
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
	for text, s := range g.table {
		if is(text) {
			meant[s.word] = true
		}
	}
	var values []int
	for i, o := range g.offers {
		if meant[o.verb] || meant[o.first] || meant[o.preposition] || meant[o.second] || slices.ContainsFunc(strings.Fields(o.phrase), is) {
			values = append(values, i+1)
		}
	}
	if values == nil {
		return nil
	}
	return []machine.Choice{{Var: g.vars.command, Values: machine.SetOf(values...)}}
}
