package statuses

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"awstest/internal/machine"
)

// knownMetaCommands are the commands that mean something to Aftertaste. Dump only serves to debug that program.
var knownMetaCommands = []string{"look", "inventory", "memory", "quit", "save", "load", "restart", "dump"}

// runMetaCommand carries out a command that is about the story, not in it.
func (t turn) runMetaCommand(c command) machine.Point {
	if rule, ok := t.metaRules[c.verb]; ok {
		t.s.Fired(rule)
	}
	switch c.verb.text {
	case "look":
		return t.look(false)
	case "inventory":
		t.listInventory()
		return t.endTurn()
	case "memory":
		t.showMemory(c.number)
		return t.endTurn()
	case "quit":
		t.say(t.stock.quitting)
		return t.stop(machine.Quit)
	case "save":
		t.save(c.number)
	case "load":
		return t.load(c.number)
	case "restart":
		return t.restart()
	}
	return t.prompt()
}

func (t turn) listInventory() {
	if !t.s.WantsText() {
		return
	}
	if things := t.carried(); len(things) > 0 {
		t.reply("You currently own:  ", t.list(things), ".")
	} else {
		t.reply("You currently own: \n   - nothing -")
	}
}

// showMemory lists the texts remembered, newest first, or repeats the one with a number.
func (t turn) showMemory(number int) {
	if !t.s.WantsText() {
		return
	}
	names := append([]string{t.intro.text}, t.s.Notes()[memoryNote]...)
	slices.Reverse(names)
	switch {
	case number == 0:
		for i, name := range names {
			names[i] = fmt.Sprintf("%d. %s", i+1, name)
		}
		t.reply("You remember: ", strings.Join(names, ", "), ".")
	case number > len(names) || t.textNamed[names[number-1]] == nil:
		t.reply("Memory ", strconv.Itoa(number), " not found.")
	default:
		t.reply("You remember ", names[number-1], ":")
		for _, chunk := range slices.Backward(t.textNamed[names[number-1]].chunks) {
			// The player has seen this before, so it reaches no goal now.
			t.s.Echo(`"` + chunk + `"` + "\n")
		}
	}
}

// saveName returns the file for a slot. Slot 0 is that of a plain `save`.
func (g *game) saveName(slot int) string {
	if slot == 0 {
		return g.id + ".sav"
	}
	return fmt.Sprintf("%s-%d.sav", g.id, slot)
}

func (g *game) saveIdentity() []string { return []string{g.id, g.saveVersion} }

func (t turn) save(slot int) {
	t.s.Notes().Keep(storyNote, t.saveIdentity())
	err := t.s.Save(t.saveName(slot), machine.Point{Room: t.at.Room, Stop: machine.Prompt})
	if err == nil {
		t.reply("Game saved.")
	}
}

func (t turn) load(slot int) machine.Point {
	undo := t.snapshot()
	at, err := t.s.Load(t.saveName(slot))
	switch {
	case errors.Is(err, machine.ErrNoSave):
		t.reply("There is no saved game.")
	case err != nil:
	case !slices.Equal(t.s.Notes()[storyNote], t.saveIdentity()) || t.world.Room(at.Room) == nil:
		undo()
		t.reply("That game was saved by another version of the story.")
	default:
		t.reply("Game loaded.")
		t.at.Room = at.Room
		if t.s.WantsText() {
			t.show(t.view())
		}
	}
	return t.prompt()
}

// snapshot returns a function that puts back the state of a playthrough. The learner, which has no notes,
// loads nothing.
func (t turn) snapshot() (undo func()) {
	notes := maps.Clone(t.s.Notes())
	if notes == nil {
		return func() {}
	}
	values := make([]int, len(t.world.Variables))
	for v := range values {
		values[v] = t.s.Get(machine.Var(v))
	}
	s := t.s
	return func() {
		for v, x := range values {
			s.Set(machine.Var(v), x)
		}
		clear(s.Notes())
		maps.Copy(s.Notes(), notes)
	}
}

func (t turn) restart() machine.Point {
	t.s.Restart()
	t.s.DropWords()
	for v := range t.world.Variables {
		if variable := &t.world.Variables[v]; !variable.PerTurn() {
			t.s.Set(machine.Var(v), variable.Initial)
		}
	}
	clear(t.s.Notes())
	return t.Start(t.s, t.world.First)
}
