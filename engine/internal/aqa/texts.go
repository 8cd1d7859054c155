package aqa

import (
	"fmt"

	"awstest/internal/machine"
)

// The engine's own texts come first in World.Texts. Those that end in a space are followed by the player's words.
const (
	textUnknownVerb machine.TextID = iota
	textNoExit
	textFarewell
	textNotFound
	textAlreadyGot
	textCannotGet
	textGot
	textCannotRead
	textCannotMove
	textCannotUse
	textWrongPlace
	textCannotOpen
	textAlreadyIs
	textLocked
	textOpened
	textClosed
	textNoGame
	textMinimum
	textMaximum
	textDraw
	textLose
	textWin
	textWhichPrize
	textPrize
	textNoPrize
	// Each of the next three is the first of a text for every digit.
	textRolled
	textIRolled    = textRolled + digits
	textTheyRolled = textIRolled + digits
)

// The tests that choose these are skipped unless they are wanted. The first two go with lists, and the rest
// are descriptions.
const (
	textFloor = textTheyRolled + digits + iota
	textEmpty
	textInventory
	textDoorOpen
	textDoorClosed
	textContains
	textNothingToSee
	textToLookAt
	stockTexts
)

const (
	digits  = 10
	winText = "You have won the game"
)

var stock = [stockTexts]string{
	textUnknownVerb:  "Sorry, you don't know how to ",
	textNoExit:       "You are not able to go in that direction.",
	textFarewell:     "You decide to give up, try again another time",
	textNotFound:     "You can't find ",
	textAlreadyGot:   "You have already got that!",
	textCannotGet:    "You can't get ",
	textGot:          "You have got that now.",
	textCannotRead:   "You can't read ",
	textCannotMove:   "You can't move ",
	textCannotUse:    "You can't use that!",
	textWrongPlace:   "Can't use that key in this location.",
	textCannotOpen:   "You can't open that.",
	textAlreadyIs:    "It already is.",
	textLocked:       "You can't do that, it is locked.",
	textOpened:       "You have opened it.",
	textClosed:       "You have closed it.",
	textNoGame:       "You can't play a dice game.",
	textMinimum:      "Enter minimum: ",
	textMaximum:      "Enter maximum: ",
	textDraw:         "Draw!",
	textLose:         "You lose!",
	textWin:          "You win!",
	textWhichPrize:   "Which item do you want to take? They have: ",
	textPrize:        "You have that now.",
	textNoPrize:      "They don't have that item, so you don't take anything this time.",
	textFloor:        "On the floor there is: ",
	textEmpty:        "nothing",
	textInventory:    "You are currently carrying the following items:",
	textDoorOpen:     "The door is open.",
	textDoorClosed:   "The door is closed.",
	textContains:     "It contains: ",
	textNothingToSee: "You cannot find ",
	textToLookAt:     " to look at.",
}

func (g *game) addText(kind machine.TextKind, content string, offset int) machine.TextID {
	return g.world.AddText(kind, content, g.source(offset))
}

// addTexts adds the engine's texts, with all that examine can say in one range after them.
func (g *game) addTexts() {
	g.world.Fragments = []string{".", ","}
	contents := stock
	for n := range machine.TextID(digits) {
		contents[textRolled+n] = fmt.Sprintf("You have rolled a %d", n)
		contents[textIRolled+n] = fmt.Sprintf("You rolled a %d.", n)
		contents[textTheyRolled+n] = fmt.Sprintf("They rolled a %d.", n)
	}
	for id, content := range contents {
		kind := machine.Stock
		if id >= int(textInventory) {
			kind = machine.Description
		} else if id >= int(textFloor) {
			kind = machine.Layout
		}
		g.addText(kind, content, 0)
	}
	for i, c := range g.characters {
		g.people[i].description = g.addText(machine.Description, c.description, c.offset)
	}
	for i, it := range g.items {
		g.things[i].descriptionText = g.addText(machine.Description, it.description, it.offset)
	}
	g.lastExamined = machine.TextID(len(g.world.Texts) - 1)
	for i, p := range g.places {
		g.rooms[i].description = g.addText(machine.Description, p.description, p.offset)
	}
	for i, it := range g.items {
		g.things[i].nameText = g.addText(machine.Layout, it.name, it.offset)
		g.things[i].forfeitText = g.addText(machine.Stock, "They have taken your "+it.name+".", it.offset)
	}
}

// write prints a text, writeLine ends the line after it, and writeParagraph puts empty lines round it.
func (g *game) write(s machine.State, id machine.TextID) { s.Say(id, g.world.Texts[id].Content) }

func (g *game) writeLine(s machine.State, id machine.TextID) {
	g.write(s, id)
	s.Print("\n")
}

func (g *game) writeParagraph(s machine.State, id machine.TextID) {
	s.Print("\n")
	g.write(s, id)
	s.Print("\n\n")
}

// refuse prints a line that ends with the name that the player typed.
func (g *game) refuse(s machine.State, id machine.TextID) {
	g.write(s, id)
	_, rest := typed(s)
	s.Echo(rest)
	s.Print(".\n")
}

// typed returns the words of the command, if anybody reads them.
func typed(s machine.State) (word, rest string) {
	if !s.WantsText() {
		return "", ""
	}
	phrase, _ := s.Typed()
	return parse(phrase)
}
