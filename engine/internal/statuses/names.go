package statuses

import "awstest/internal/machine"

// name returns a command's first or second name, and where its verb wants that to be.
func (c command) name(which int) (*word, requiredPlace) {
	if which == 0 {
		return c.first, c.verb.complement
	}
	return c.second, c.verb.supplement
}

// does reports whether the command is a given verb with one name.
func (c command) does(verb string) bool { return c.sentence == oneName && c.verb.text == verb }

// find tries one meaning of a name: each of its candidates, and last the location.
func (t turn) find(c command, which int) machine.Point {
	w, wanted := c.name(which)
	meaning := t.meaning(w, int(t.at.Item))
	if !t.answers(meaning) {
		if meaning.kind != location {
			return t.again()
		}
		return t.notFound(c, which)
	}
	if wanted == inInventory && !meaning.carried || wanted == inLocation && meaning.carried {
		t.misplaced(c, w, meaning)
		return t.endTurn()
	}
	t.s.Set(t.vars.found[which], int(t.at.Item)+1)
	if which == 0 && c.sentence == twoNames {
		return t.next(findingSecond)
	}
	return t.next(namesFound)
}

func (t turn) meaning(w *word, index int) candidate {
	if index < len(w.candidates) {
		return w.candidates[index]
	}
	return candidate{entity: t.here(), named: w.locations[t.here()]}
}

// found returns the entity that a name was found to stand for.
func (t turn) found(c command, which int) *entity {
	w, _ := c.name(which)
	return t.meaning(w, t.s.Get(t.vars.found[which])-1).entity
}

// answers reports whether a candidate is within reach and goes by the name.
func (t turn) answers(c candidate) bool {
	if c.kind != location &&
		(c.carried && !t.isCarried(c.entity) || !c.carried && !t.isHere(c.entity) || !t.isVisible(c.entity)) {
		return false
	}
	for _, span := range c.named {
		if span.Hi-span.Lo+1 == len(c.statuses) || t.s.In(c.statusVar, span.Lo, span.Hi) {
			return true
		}
	}
	return false
}

func (t turn) notFound(c command, which int) machine.Point {
	w, _ := c.name(which)
	t.explainMissing(c, w)
	switch {
	case which == 1 && c.canMatch():
		return t.prompt()
	case w.text == t.here().name.text && (c.does("take") || c.does("drop")):
		t.reply("You cant ", c.verb.text, " the {0}.")
	case w.text == t.here().name.text:
		t.reply(cannot)
	case c.does("drop"):
		t.reply("No such thing is in your inventory.")
	case w.origin == character:
		// Aftertaste names the first word, whichever is missing.
		t.reply(c.first.text, " is not here.")
	default:
		t.reply("You cant see any {0} here.")
	}
	return t.endTurn()
}

func (t turn) misplaced(c command, w *word, meaning candidate) {
	if !meaning.carried {
		t.explainName(c, w, "is not carried")
		t.reply("You do not possess the ", w.text, ".")
		return
	}
	t.explainName(c, w, "is carried")
	switch {
	case !c.does("take"):
		t.reply("You must drop the ", w.text, " first.")
	case meaning.plural:
		t.reply("You already own the ", t.asTyped(1), " are.")
	default:
		t.reply("You already own the ", t.asTyped(1), " is.")
	}
}

// asTyped returns the player's spelling of one of the command's words, if text is wanted.
func (t turn) asTyped(position int) string {
	if t.s.WantsText() {
		if tokens := t.typed(); position < len(tokens) {
			return tokens[position].typed
		}
	}
	return ""
}

// canMatch reports whether the command's names came from entities that Aftertaste looks for actions on.
func (c command) canMatch() bool {
	acts := func(w *word) bool { return w.origin == thing || w.origin == character }
	return acts(c.first) && (c.second == nil || acts(c.second) && (c.first.origin == thing || c.second.origin == thing))
}
