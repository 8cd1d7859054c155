package aqa

import (
	"fmt"
	"slices"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// action is what a verb does to an item.
type action struct {
	rule    machine.RuleID
	kind    string // of the result, if the verb acts on that kind; a door's is empty
	message machine.TextID

	// sides are those of the door that it opens, closes or locks. The status of the first decides.
	sides []*thing
	exits []exitChange
}

type exitChange struct {
	exit machine.Var
	to   int
}

// resultKindsFor holds the kinds of result that mean something to each verb but open and close.
var resultKindsFor = map[verb][]string{
	verbGet:  {kindSay, kindWin},
	verbUse:  {kindSay, kindRoll, kindLock},
	verbRead: {kindSay},
	verbMove: {kindSay},
}

func (g *game) addActions(t *thing) {
	messages := map[int]machine.TextID{}
	for _, v := range itemVerbs {
		if t.lists(v) {
			g.addAction(t, v, messages)
		}
	}
	// An item can be used without listing the verb, and then borrows the result of another.
	if !t.lists(verbUse) && slices.Contains(resultKindsFor[verbUse], t.result(verbUse).kind) {
		g.addAction(t, verbUse, messages)
	}
}

// addAction gives a thing's verb a rule. Messages holds the texts that its results have so far, by position.
func (g *game) addAction(t *thing, v verb, messages map[int]machine.TextID) {
	r, a := t.result(v), &action{}
	if slices.Contains(resultKindsFor[v], r.kind) {
		a.kind = r.kind
	}
	var effect string
	switch {
	case v == verbOpen || v == verbClose:
		effect = g.linkDoor(t, a, r)
	case a.kind == kindLock:
		effect = g.linkKey(t, a, r)
	case a.kind == kindSay:
		if _, ok := messages[r.position]; !ok {
			messages[r.position] = g.addText(messageIf(t.lists(v)), r.argument, t.offset)
		}
		a.message, effect = messages[r.position], fmt.Sprintf("say %q", r.argument)
	case a.kind == kindWin:
		effect = "win the game"
	case a.kind == kindRoll:
		effect = "roll from " + boundName(t.low) + " to " + boundName(t.high)
	case v == verbGet && t.hasInitialStatus("gettable"):
		effect = "pick it up"
	default:
		effect = "do nothing"
	}
	rule := machine.Rule{
		Source:  g.source(t.offset),
		Text:    text.Fold(fmt.Sprintf("%v of %v: %s", v, t.item, r.whole)),
		Spelled: fmt.Sprintf("%v %s: %s", v, t.name, effect),
		Ends:    a.kind == kindWin,
		// Only a result that the author wrote for this verb can be called dead. A key
		// lists get by custom, though it may be had only by winning it.
		Builtin: !t.lists(v) || a.kind == "" && a.sides == nil,
	}
	if g.isPlace(t.location) && (v != verbUse && v != verbRead || !g.portable(t.item)) {
		rule.Local, rule.Room = true, int32(t.location)
	}
	a.rule, t.actions[v] = g.world.AddRule(rule), a
}

// messageIf returns the kind of a text that the author either does or does not expect to be printed.
func messageIf(expected bool) machine.TextKind {
	if expected {
		return machine.Message
	}
	return machine.Stock
}

func boundName(bound int) string {
	if bound == adjustable {
		return "a number that the player chooses"
	}
	return fmt.Sprint(bound)
}

// linkDoor finds the exits that a result changes. Nothing is ever put down, so
// a door can be worked only from the place in which it starts.
func (g *game) linkDoor(t *thing, a *action, r itemResult) (effect string) {
	a.sides = []*thing{t, g.thingWithID(t.otherSideID())}
	to, _ := r.target()
	direction := slices.Index(directions[:], r.kind)
	if direction < 0 || !g.isPlace(t.location) {
		return "change no exit"
	}
	a.exits = []exitChange{g.changeExit(t.location, direction, to)}
	if far, ok := g.placeByID[to]; ok && far+1 != t.location {
		a.exits = append(a.exits, g.changeExit(far+1, opposite[direction], t.location))
	}
	return "the exit " + r.kind + " is " + g.exitLabel(to)
}

func (g *game) linkKey(t *thing, a *action, r itemResult) (effect string) {
	id, _ := r.target()
	a.sides = []*thing{g.thingWithID(id), g.thingWithID(id + sideGap)}
	door := a.sides[0]
	if door.lock == nil {
		door.lock = &lock{
			unlocked:  g.addText(machine.Stock, door.name+" now unlocked.", t.offset),
			locked:    g.addText(machine.Stock, door.name+" now locked.", t.offset),
			stillOpen: g.addText(machine.Stock, door.name+" is open so can't be locked.", t.offset),
		}
	}
	return fmt.Sprintf("lock or unlock %v", door.item)
}

// lock holds the replies to the keys of a door.
type lock struct{ unlocked, locked, stillOpen machine.TextID }

func (g *game) thingWithID(id int) *thing { return &g.things[g.itemByID[id]] }
