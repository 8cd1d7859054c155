package statuses

import (
	"awstest/internal/machine"
	"awstest/internal/text"
)

// act carries out a command whose names have been found.
func (t turn) act(c command) machine.Point {
	e := t.found(c, 0)
	switch {
	case c.does("take") && e.takeable:
		t.s.Fired(e.takeRule)
		t.s.Set(e.placeVar, t.player.inventory.number)
	case c.does("drop") && e.droppable:
		t.s.Fired(e.dropRule)
		t.s.Set(e.placeVar, int(t.at.Room))
	case c.does("take") || c.does("drop"):
		t.explainName(c, c.first, "does not allow it")
		t.reply("You cant ", c.verb.text, " the {0}.")
		return t.endTurn()
	case c.does("examine") || c.shape == twoNames:
		return t.conclude(c)
	case t.match(c) == nil:
		// The answer is the same whatever the possibilities say, so none of them fires.
		return t.conclude(c)
	}
	return t.consult(c.verb)
}

// match returns the actions that answer a command, or nil.
func (t turn) match(c command) *deed {
	if !c.canMatch() {
		return nil
	}
	o := occasion{first: t.found(c, 0), verb: c.verb, preposition: c.preposition}
	if c.shape == twoNames {
		o.second = t.found(c, 1)
	}
	for _, d := range t.deedsFor[o] {
		if t.has(d.first) && (d.second == nil || t.has(d.second)) {
			return d
		}
	}
	return nil
}

// conclude replies to a command that has passed every check but the last, and starts on its effects.
func (t turn) conclude(c command) machine.Point {
	d, refused := t.match(c), t.refused()
	if refused {
		t.explainRefusal(c)
		d = nil
	} else {
		t.explainUnmatched(c, d)
	}
	if d == nil && !c.verb.special() {
		t.reply(cannot)
		if refused {
			t.sayReason()
		}
		return t.endTurn()
	}
	t.confirm(c, d)
	t.sayReason()
	if d == nil {
		t.repeatReason()
		return t.endTurn()
	}
	for _, a := range d.actions {
		t.s.Fired(a.rule)
	}
	// From here on the command matters only to repeatReason.
	if !t.s.WantsText() {
		t.s.DropWords()
	}
	return machine.Point{Room: t.at.Room, Phase: affecting, Rule: int32(d.index)}
}

// confirm prints the first line of the answer to a command that works.
func (t turn) confirm(c command, d *deed) {
	switch {
	case c.does("examine"):
		t.describe(t.found(c, 0), d)
	case !t.s.WantsText():
	case c.verb.special():
		t.reply("You ", c.verb.text, " the ", t.asTyped(1), ".")
	case c.shape == oneName:
		t.reply("You ", t.asTyped(0), " ", c.mention(c.first), " {1}.")
	default:
		t.reply("You ", t.asTyped(0), " ", c.mention(c.first), " ", t.asTyped(2), " ", c.mention(c.second), ".")
	}
}

// mention words a name as Aftertaste does, which goes by the first name for both.
func (c command) mention(w *word) string {
	if c.first.origin == character {
		return text.Capital(w.text)
	}
	return "the " + w.text
}

// describe says what an entity will look like once a deed, if there is one, has been done.
func (t turn) describe(e *entity, d *deed) {
	if !t.s.Wants(e.statuses[0].description.id, e.statuses[len(e.statuses)-1].description.id) {
		return
	}
	if d != nil {
		t.say(d.after.description.id)
	} else {
		t.say(t.status(e).description.id)
	}
}

// repeatReason prints the possibility's text a second time, as examine, take and drop do.
func (t turn) repeatReason() {
	if t.s.WantsText() && t.command().verb.special() {
		t.sayReason()
	}
}

// offering is the finale or transition that a turn's effects have put forward:
// its passage's index plus one, negated for a transition. Zero is none.
type offering int32

// after returns what is on offer once an effect has applied. A finale leaves no room for a transition.
func (o offering) after(e *effect) offering {
	switch {
	case e.finale != nil:
		return offering(e.finale.index + 1)
	case e.transition != nil && o <= 0:
		return offering(-e.transition.index - 1)
	}
	return o
}

// affect tries one effect of a deed.
func (t turn) affect() machine.Point {
	effects := t.deeds[t.at.Rule].effects
	if int(t.at.Item) == len(effects) {
		if t.s.WantsText() {
			t.repeatReason()
			t.s.DropWords()
		}
		return t.afterEffects(t.at.Phase&refresh != 0, offering(t.at.Extra))
	}
	e := effects[t.at.Item]
	if !t.has(e.when) {
		t.explainEffect(e)
		return t.again()
	}
	if e.rule != machine.NoRule {
		t.s.Fired(e.rule)
	}
	t.change(e)
	switch target := e.when.owner; {
	case target == t.player && e.to != nil:
		t.at.Room = int32(e.to.number)
	case target.kind == location && t.wantsView():
		t.at.Phase |= refresh
	}
	t.at.Extra = int32(offering(t.at.Extra).after(e))
	return t.again()
}

func (t turn) change(e *effect) {
	target := e.when.owner
	switch {
	case e.becomes != nil && e.becomes != e.when:
		t.s.Set(target.statusVar, e.becomes.index)
	case e.hides:
		t.s.Set(target.sightVar, 0)
	case e.shows && target.sightVar != noVariable:
		t.s.Set(target.sightVar, 1)
	}
	if e.to != nil && target != t.player {
		t.s.Set(target.placeVar, e.to.number)
	}
	if e.text != nil {
		t.say(e.text.id)
	}
}
