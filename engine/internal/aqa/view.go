package aqa

import (
	"slices"

	"awstest/internal/machine"
)

// thingsAt returns the things at a location, in file order, if anybody reads the list.
func (g *game) thingsAt(s machine.State, location int) []*thing {
	if !s.WantsText() {
		return nil
	}
	var found []*thing
	for i := range g.things {
		if t := &g.things[i]; t.isAt(s, location) {
			found = append(found, t)
		}
	}
	return found
}

// printNames prints names, as the end of a sentence.
func (g *game) printNames(s machine.State, things []*thing) {
	for i, t := range things {
		if i > 0 {
			s.Print(", ")
		}
		g.write(s, t.nameText)
	}
	s.Print(".\n")
}

func (g *game) describeRoom(s machine.State, room int32) {
	s.Print("\n\n")
	if id := g.rooms[room-1].description; s.Wants(id, id) {
		g.writeLine(s, id)
	}
	floor := slices.DeleteFunc(g.thingsAt(s, int(room)), func(t *thing) bool { return !t.has(s, "gettable") })
	if len(floor) > 0 {
		g.write(s, textFloor)
		g.printNames(s, floor)
	}
}

func (g *game) examine(s machine.State, room int32, n *noun) {
	if !s.Wants(textInventory, g.lastExamined) {
		return
	}
	if n.name == inventory {
		g.showInventory(s)
		return
	}
	if t := n.first(); t != nil && t.isHereOrCarried(s, room) {
		g.describeThing(s, t)
		return
	}
	for _, i := range n.people {
		if i == 0 || g.characters[i].location == int(room) {
			g.writeLine(s, g.people[i].description)
			return
		}
	}
	g.write(s, textNothingToSee)
	_, rest := typed(s)
	s.Echo(rest)
	g.writeLine(s, textToLookAt)
}

func (g *game) showInventory(s machine.State) {
	s.Print("\n")
	g.writeLine(s, textInventory)
	for _, t := range g.thingsAt(s, carried) {
		g.writeLine(s, t.nameText)
	}
	s.Print("\n")
}

func (g *game) describeThing(s machine.State, t *thing) {
	g.writeLine(s, t.descriptionText)
	switch {
	case !t.isCalledDoor():
	case t.is(s, statusOpen):
		g.writeLine(s, textDoorOpen)
	default:
		g.writeLine(s, textDoorClosed)
	}
	if t.has(s, "container") {
		g.write(s, textContains)
		contents := g.thingsAt(s, t.id)
		if len(contents) == 0 && s.WantsText() {
			g.write(s, textEmpty)
		}
		g.printNames(s, contents)
	}
}

// showPrizes lists what an opponent holds. The engine leaves out the last item, unless it is the only one.
func (g *game) showPrizes(s machine.State, holder int) {
	prizes := g.thingsAt(s, holder)
	if len(prizes) > 1 {
		prizes = prizes[:len(prizes)-1]
	}
	g.write(s, textWhichPrize)
	g.printNames(s, prizes)
}
