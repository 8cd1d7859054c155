package aqa

import (
	"fmt"

	"awstest/internal/machine"
)

// execute carries out a command typed at the prompt.
func (g *game) execute(s machine.State, room int32, v verb, n *noun) machine.Point {
	g.explainNamesakes(s, v, n)
	switch v {
	case verbGo:
		return g.walk(s, room, n.direction)
	case verbGet:
		return g.get(s, room, n.first())
	case verbUse:
		return g.use(s, room, n.first())
	case verbPlayDice:
		return g.startDiceGame(s, room, n)
	case verbQuit:
		s.Fired(g.quit)
		g.writeParagraph(s, textFarewell)
		return machine.Point{Room: room, Stop: machine.Quit}
	case verbRead:
		g.read(s, room, n.first())
	case verbMove:
		g.move(s, room, n.first())
	case verbOpen, verbClose:
		g.openOrClose(s, room, v, n)
	case verbExamine:
		g.examine(s, room, n)
	case verbSay:
		_, rest := typed(s)
		s.Print("\n")
		s.Echo(rest)
		s.Print("\n\n")
	default:
		word, _ := typed(s)
		g.write(s, textUnknownVerb)
		s.Echo(word)
		s.Print(".\n")
	}
	return prompt(s, room)
}

func (g *game) walk(s machine.State, room int32, direction int) machine.Point {
	to, from := 0, &g.rooms[room-1]
	if direction >= 0 {
		to = g.places[room-1].exits[direction]
		if exit := from.exits[direction]; exit != noVar {
			to = s.Get(exit)
		}
	}
	if to != 0 {
		s.Fired(from.leave)
		return machine.Point{Room: int32(to), Phase: phaseArrive}
	}
	if direction >= 0 && s.WantsReasons() {
		s.Missed(from.leave, "no exit is open "+directions[direction], true)
	}
	g.writeLine(s, textNoExit)
	return prompt(s, room)
}

func (g *game) get(s machine.State, room int32, t *thing) machine.Point {
	switch {
	case t == nil:
		g.refuse(s, textNotFound)
	case t.isAt(s, carried):
		g.explainPlace(s, t, verbGet)
		g.writeLine(s, textAlreadyGot)
	case t.actions[verbGet] == nil:
		g.refuse(s, textCannotGet)
	case t.isAt(s, int(room)) || t.isInContainer(s) && t.container.isAt(s, int(room)):
		return g.pickUp(s, room, t)
	default:
		g.explainPlace(s, t, verbGet)
		g.refuse(s, textNotFound)
	}
	return prompt(s, room)
}

func (g *game) pickUp(s machine.State, room int32, t *thing) machine.Point {
	a := t.actions[verbGet]
	g.perform(s, a)
	if a.kind == kindWin {
		g.writeParagraph(s, g.won)
		return machine.Point{Room: room, Stop: machine.Exit}
	}
	if t.has(s, "gettable") {
		s.Set(t.where, carried)
		g.writeLine(s, textGot)
	}
	return prompt(s, room)
}

// perform fires an action's rule, and says its message if it has one.
func (g *game) perform(s machine.State, a *action) {
	s.Fired(a.rule)
	if a.kind == kindSay {
		g.writeParagraph(s, a.message)
	}
}

func (g *game) read(s machine.State, room int32, t *thing) {
	switch {
	case t == nil:
		g.refuse(s, textNotFound)
	case t.actions[verbRead] == nil:
		g.refuse(s, textCannotRead)
	case !t.isHereOrCarried(s, room):
		g.explainPlace(s, t, verbRead)
		g.refuse(s, textNotFound)
	default:
		g.perform(s, t.actions[verbRead])
	}
}

func (g *game) move(s machine.State, room int32, t *thing) {
	switch {
	case t == nil:
		g.refuse(s, textNotFound)
	case !t.isAt(s, int(room)):
		g.explainPlace(s, t, verbMove)
		g.refuse(s, textNotFound)
	case t.actions[verbMove] == nil:
		g.refuse(s, textCannotMove)
	default:
		g.perform(s, t.actions[verbMove])
	}
}

func (g *game) use(s machine.State, room int32, t *thing) machine.Point {
	if t == nil || !t.canBeUsed(s, room) {
		g.explainPlace(s, t, verbUse)
		g.writeLine(s, textCannotUse)
		return prompt(s, room)
	}
	switch a := t.actions[verbUse]; {
	case a == nil:
	case a.kind == kindRoll:
		return g.roll(s, diceGame{room: room}, t)
	case a.kind == kindLock:
		g.turnKey(s, room, a)
	default:
		g.perform(s, a)
	}
	return prompt(s, room)
}

func (t *thing) canBeUsed(s machine.State, room int32) bool {
	return t.isAt(s, carried) || t.has(s, "usable") && t.isAt(s, int(room))
}

// explainPlace says that a thing's rule for a verb failed because of where the thing is.
func (g *game) explainPlace(s machine.State, t *thing, v verb) {
	if !s.WantsReasons() || t == nil || t.actions[v] == nil {
		return
	}
	test := fmt.Sprintf("%q is %s", t.name, g.locationLabel(s.Get(t.where)))
	if v == verbUse && !t.has(s, "usable") {
		test += ", and must be carried since its status lacks usable"
	}
	s.Missed(t.actions[v].rule, test, true)
}

// explainNamesakes accounts for the rules of later items of the same name, which are never tried.
func (g *game) explainNamesakes(s machine.State, v verb, n *noun) {
	if !s.WantsReasons() || v < verbGet || v > verbMove || len(n.things) < 2 {
		return
	}
	for _, t := range n.things[1:] {
		if a := t.actions[v]; a != nil {
			s.Missed(a.rule, fmt.Sprintf("%v comes first and has the same name", n.first().item), true)
		}
	}
}
