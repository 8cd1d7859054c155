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
	case c.does("examine") || c.sentence == twoNames:
		return t.conclude(c)
	case t.match(c) == nil:
		// The answer is the same whatever the possibilities say, so none of them fires.
		return t.conclude(c)
	}
	return t.consult(c.verb)
}

// match returns the actions that answer a command, or nil.
func (t turn) match(c command) *actionGroup {
	if !c.canMatch() {
		return nil
	}
	o := resolvedCommand{first: t.found(c, 0), verb: c.verb, preposition: c.preposition}
	if c.sentence == twoNames {
		o.second = t.found(c, 1)
	}
	for _, group := range t.groupsFor[o] {
		if t.has(group.first) && (group.second == nil || t.has(group.second)) {
			return group
		}
	}
	return nil
}

// conclude replies to a command that has passed every check but the last, and starts on its effects.
func (t turn) conclude(c command) machine.Point {
	group, refused := t.match(c), t.refused()
	if refused {
		t.explainRefusal(c)
		group = nil
	} else {
		t.explainUnmatched(c, group)
	}
	if group == nil && !c.verb.builtin() {
		t.reply(cannot)
		if refused {
			t.sayReason()
		}
		return t.endTurn()
	}
	t.confirm(c, group)
	t.sayReason()
	if group == nil {
		t.repeatReason()
		return t.endTurn()
	}
	for _, a := range group.actions {
		t.s.Fired(a.rule)
	}
	// From here on the command matters only to repeatReason.
	if !t.s.WantsText() {
		t.s.DropWords()
	}
	return machine.Point{Room: t.at.Room, Phase: applyingEffects, Rule: int32(group.index)}
}

// confirm prints the first line of the answer to a command that works.
func (t turn) confirm(c command, group *actionGroup) {
	switch {
	case c.does("examine"):
		t.describe(t.found(c, 0), group)
	case !t.s.WantsText():
	case c.verb.builtin():
		t.reply("You ", c.verb.text, " the ", t.asTyped(1), ".")
	case c.sentence == oneName:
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

// describe says what an entity will look like after the effects of a group of actions, if there is one.
func (t turn) describe(e *entity, group *actionGroup) {
	if !t.s.Wants(e.statuses[0].description.id, e.statuses[len(e.statuses)-1].description.id) {
		return
	}
	if group != nil {
		t.say(group.after.description.id)
	} else {
		t.say(t.status(e).description.id)
	}
}

// repeatReason prints the possibility's text a second time, as examine, take and drop do.
func (t turn) repeatReason() {
	if t.s.WantsText() && t.command().verb.builtin() {
		t.sayReason()
	}
}

// pendingText is the finale or transition that a turn's effects have put forward:
// its named text's index plus one, negated for a transition. Zero is none.
type pendingText int32

// after returns what is pending once an effect has applied. A finale leaves no room for a transition.
func (o pendingText) after(e *effect) pendingText {
	switch {
	case e.finale != nil:
		return pendingText(e.finale.index + 1)
	case e.transition != nil && o <= 0:
		return pendingText(-e.transition.index - 1)
	}
	return o
}

// applyEffect tries one effect of a group of actions.
func (t turn) applyEffect() machine.Point {
	effects := t.groups[t.at.Rule].effects
	if int(t.at.Item) == len(effects) {
		if t.s.WantsText() {
			t.repeatReason()
			t.s.DropWords()
		}
		return t.afterEffects(t.at.Phase&refresh != 0, pendingText(t.at.Extra))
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
	t.at.Extra = int32(pendingText(t.at.Extra).after(e))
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
