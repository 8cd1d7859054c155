package aws

import (
	"strconv"

	"awstest/internal/machine"
)

// The messages that the engine prints by itself.
const (
	messageOkay        = 1000
	messageTooHeavy    = 1003
	messageTooBig      = 1004
	messageFixed       = 1005
	messageNotHere     = 1006
	messageNotCarried  = 1007
	messageNoWay       = 1008
	messageNoVerb      = 1009
	messageCannot      = 1010
	messagePrompt      = 1012
	messageDark        = 1013 // which only a rule prints
	messageWorn        = 1018
	messageWornAlready = 1019
	messageExits       = 1020 // and one for each direction after it
	messageSeen        = 1031
	messageInventory   = 1032
	messageEmptyHanded = 1033
	messageNoun        = 1036 // stands for the noun typed
	lastStockMessage   = 1053
)

func (a *action) echoesNoun() bool {
	return a.op == opMessage && a.args[0].is(messageNoun)
}

// show carries out an action that only prints.
func (t *turn) show(a *action) {
	s := t.s
	if a.onlyShows() && !t.wantsText() || a.op == opNothing {
		for _, arg := range a.args {
			if arg.uses(isRandom) {
				t.value(arg)
			}
		}
		return
	}
	switch a.op {
	case opMessage:
		if !a.echoesNoun() {
			t.say(t.value(a.args[0]))
		} else if s.WantsText() {
			s.Echo(t.firstSpelling[s.Get(varNoun1)])
		}
		s.Print("\n")
	case opMessageNoLF:
		t.say(t.value(a.args[0]))
	case opPrint:
		s.Print(strconv.Itoa(t.value(a.args[0])) + "\n")
	case opPrintNoLF:
		s.Print(strconv.Itoa(t.value(a.args[0])))
	case opKeyWait:
		machine.NoteInterlude(s, keyWait)
	case opHold:
		machine.NoteInterlude(s, machine.Interlude{Seconds: t.value(a.args[0])})
	case opLineFeed:
		s.Print("\n")
	case opName:
		t.sayName(t.objectAt(a.args[0]))
	case opDescribe:
		t.describe(t.value(a.args[0]))
	case opList:
		t.list(t.value(a.args[0]))
	case opInventory:
		if t.wantsText() {
			t.inventory()
		}
	}
}

func (t *turn) say(number int) {
	if i, defined := t.messageIndex.find(number); defined {
		t.sayText(machine.TextID(i), t.messages[i].text)
	}
}

func (t *turn) sayLine(number int) {
	t.say(number)
	t.s.Print("\n")
}

func (t *turn) sayName(index int) {
	if len(t.objects) > 0 {
		t.sayText(t.firstObjectText+machine.TextID(index), t.objects[index].name)
	}
	t.s.Print("\n")
}

func (t *turn) describe(room int) {
	s := t.s
	id := t.firstRoomText + machine.TextID(t.roomIndex.index(room))
	t.sayText(id, t.world.Texts[id].Content)
	t.warnIfExitsHidden(room)
	if !t.wantsText() {
		return
	}
	s.Print("\n\n")
	t.list(room)
	if is(s, markerVar(markerListExits), 0) {
		return
	}
	listed := false
	for d := range directions {
		if t.exit(room, d) == 0 {
			continue
		}
		if !listed {
			t.say(messageExits)
		}
		listed = true
		t.say(messageExits + 1 + d)
		s.Print(" ")
	}
	s.Print("\n")
}

func (t *turn) list(room int) {
	listed := false
	for i := range t.objects {
		if !is(t.s, placeVar(i), room) {
			continue
		}
		if !listed {
			t.sayLine(messageSeen)
		}
		listed = true
		t.sayName(i)
	}
}

func (t *turn) inventory() {
	t.sayLine(messageInventory)
	empty := true
	for i := range t.objects {
		if !t.s.Either(placeVar(i), carried, worn) {
			continue
		}
		empty = false
		t.sayName(i)
		if is(t.s, placeVar(i), worn) {
			t.s.Print(" ")
			t.say(messageWorn)
		}
		t.s.Print("\n")
	}
	if empty {
		t.sayLine(messageEmptyHanded)
	}
}
