package aqa

import (
	"fmt"
	"slices"

	"awstest/internal/machine"
)

// The values of a status variable. statusOther stands for any other text that the file gives.
// Once a command has replaced that, it never comes back.
const (
	statusOpen = iota
	statusClose
	statusLocked
	statusOther
)

var statuses = [...]string{"open", "close", "locked"}

func statusOf(status string) int {
	if i := slices.Index(statuses[:], status); i >= 0 {
		return i
	}
	return statusOther
}

// openOrClose opens or closes the first item of a name that is here and lists the verb.
func (g *game) openOrClose(s machine.State, room int32, v verb, n *noun) {
	for _, t := range n.things {
		if t.actions[v] != nil && t.isAt(s, int(room)) {
			g.changeDoor(s, t, v)
			return
		}
		g.explainPlace(s, t, v)
	}
	g.writeParagraph(s, textCannotOpen)
}

func (g *game) changeDoor(s machine.State, t *thing, v verb) {
	a, status, done := t.actions[v], statusOpen, textOpened
	if v == verbClose {
		status, done = statusClose, textClosed
	}
	switch {
	case t.is(s, status):
		g.explainStatus(s, a)
		g.writeParagraph(s, textAlreadyIs)
	case t.is(s, statusLocked):
		g.explainStatus(s, a)
		g.writeParagraph(s, textLocked)
	default:
		s.Fired(a.rule)
		for _, change := range a.exits {
			s.Set(change.exit, change.to)
		}
		a.setStatus(s, status)
		g.writeParagraph(s, done)
	}
}

// turnKey locks or unlocks a door, going by the status of its lower side.
func (g *game) turnKey(s machine.State, room int32, a *action) {
	lower, upper := a.sides[0], a.sides[1]
	switch {
	case !lower.isAt(s, int(room)) && !upper.isAt(s, int(room)):
		if s.WantsReasons() {
			s.Missed(a.rule, fmt.Sprintf("neither side of %q is here", lower.name), true)
		}
		g.writeParagraph(s, textWrongPlace)
	case lower.is(s, statusLocked):
		s.Fired(a.rule)
		a.setStatus(s, statusClose)
		g.writeParagraph(s, lower.lock.unlocked)
	case lower.is(s, statusClose):
		s.Fired(a.rule)
		a.setStatus(s, statusLocked)
		g.writeParagraph(s, lower.lock.locked)
	default:
		g.explainStatus(s, a)
		g.writeParagraph(s, lower.lock.stillOpen)
	}
}

func (a *action) setStatus(s machine.State, status int) {
	for _, side := range a.sides {
		s.Set(side.state, status)
	}
}

func (g *game) explainStatus(s machine.State, a *action) {
	if door := a.sides[0]; s.WantsReasons() {
		status := g.world.Variables[door.state].Show(s.Get(door.state))
		s.Missed(a.rule, fmt.Sprintf("%q has the status %s", door.name, status), true)
	}
}
