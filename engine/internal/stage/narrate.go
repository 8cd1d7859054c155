package stage

import (
	"fmt"

	"awstest/internal/machine"
	"awstest/internal/text"
)

var tooDeep = fmt.Sprintf("descriptions are nested more deeply than the limit of %d levels, "+
	"as they are when a thing contains itself", text.MaxDepth)

// narrate prints a narration from one of its lines, as far as its second test, and returns the next line.
// An action's own words are always said; the rest only if somebody wants them.
func (t *turn) narrate(n *narration, next int, ofAction bool) int {
	for tested := false; next < len(n.lines) && t.fault == ""; {
		line := &n.lines[next]
		it := t.here
		if line.subject == aboutPlayer {
			it = t.player
		}
		switch {
		case line.description == nil, line.kind == conditional && !ofAction && !t.wants(line.description, it):
			next = line.after
		case line.kind == literal && ofAction:
			t.say(line.description)
			next++
		case line.kind != conditional:
			t.describe(line.description, it)
			next++
		case tested:
			return next
		case t.passes(line.test, referent{thing: it}):
			next, tested = next+1, true
		default:
			next, tested = line.otherwise, true
		}
	}
	return next
}

// wants reports whether a description matters: somebody reads it, it may hold the goal, or it may break the game.
func (t *turn) wants(p *description, it *thing) bool {
	switch {
	case t.s.WantsText():
		return true
	case p.kind == itsDescription:
		return t.wants(it.describedBy, it)
	case p.mayFail || p.usesDescription && t.thingsMayFail:
		return true
	case t.goalSaid:
		return false
	case p.kind == itsName:
		return it.nameText != machine.NoText && t.s.Wants(it.nameText, it.nameText)
	}
	return p.texts.wanted(t.s) || p.names && t.nameTexts.wanted(t.s) || p.usesDescription && t.thingTexts.wanted(t.s)
}

func (t *turn) describe(p *description, it *thing) {
	if !t.spend(1) || !t.wants(p, it) {
		return
	}
	switch p.kind {
	case literal:
		t.say(p)
		t.goalSaid = true
	case itsName:
		if it.nameText != machine.NoText && t.spend(len(it.name)/8) {
			t.s.Say(it.nameText, it.name)
			t.goalSaid = true
		}
	case itsValue:
		value := t.resolve(t.stat(referent{thing: it}, p.stat))
		if t.spend(4 * value.words()) {
			t.s.Print(value.String())
		}
	case itsDescription:
		t.depth++
		if t.depth > text.MaxDepth {
			t.fail(tooDeep)
		}
		t.describe(it.describedBy, it)
		t.depth--
	case conditional:
		if t.passes(p.test, referent{thing: it}) {
			t.describe(p.parts[0], it)
		} else {
			t.describe(p.parts[1], it)
		}
	case listing:
		t.list(p.parts[0], p.parts[1], it)
	default:
		for _, part := range p.parts {
			t.describe(part, it)
		}
	}
}

func (t *turn) say(p *description) {
	switch {
	case !t.spend(len(p.text) / 8):
	case p.texts.first == p.texts.last:
		t.s.Say(p.texts.first, p.text)
	default:
		t.s.Print(p.text)
	}
}

func (t *turn) list(each, separator *description, holder *thing) {
	listed := false
	for _, slot := range holder.slots {
		if !t.spend(1) {
			return
		}
		if !t.wants(each, slot.thing) && !t.wants(separator, holder) || !t.filled(referent{thing: holder}, slot) {
			continue
		}
		if listed {
			t.describe(separator, holder)
		}
		t.describe(each, slot.thing)
		listed = true
	}
}
