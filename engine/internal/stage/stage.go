// Package stage reads and plays games in STAGE, a small English-like language for choice-style adventures.
//
// Loading expands the macros, parses the result, and works out what can ever
// change. That becomes the variables: one for each holder and thing that it may
// gain or lose, and one for each stat that an action may set. The location is the point's room.
package stage

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// game is a program with all that was worked out from it.
type game struct {
	*program
	world      machine.World
	rooms      []*thing
	objects    []*thing
	bigNumbers bigNumberTable
	turns      sync.Pool

	// commands are the values of the command variable.
	commands  []command
	commandOf map[string]int
	// mayFail holds the actions whose conditions may divide by zero.
	mayFail []*action

	viewRule              machine.RuleID
	helpText, refusalText machine.TextID
	// nameTexts and thingTexts bound the things' names, and those together with their descriptions.
	nameTexts, thingTexts textRange
	// thingsMayFail says that describing a thing may break the game.
	thingsMayFail bool
	// endless is a thing whose description may contain itself, or nil.
	endless *thing
}

// command is a line that a player can type.
type command struct {
	phrase string
	first  *action // of those with this name
}

// commandVar is the only Word variable. Its first values stand for lines that name no action.
const (
	commandVar machine.Var = 0

	unknownCommand = 0
	helpCommand    = 1
)

// Open reads a .stage file.
func Open(path string) (machine.Game, error) {
	data, err := text.ReadBytes(path)
	if err != nil {
		return nil, err
	}
	g, err := load(path, data)
	if err != nil {
		return nil, err
	}
	return g, nil
}

func load(path string, data []byte) (*game, error) {
	src, err := readSource(path, data)
	if err != nil {
		return nil, err
	}
	prog, err := parse(src)
	if err != nil {
		return nil, err
	}
	g := &game{program: prog}
	g.turns.New = func() any { return new(turn) }
	g.listCommands()
	if err := g.allocateVariables(); err != nil {
		return nil, err
	}
	g.inferValues()
	g.registerTexts()
	g.markUses()
	g.markTotals()
	g.describeWorld()
	return g, nil
}

func (g *game) listCommands() {
	g.commands, g.commandOf = []command{unknownCommand: {phrase: "?"}, helpCommand: {phrase: "help"}}, map[string]int{}
	last := map[string]*action{}
	for _, a := range g.actions {
		if a.condition.mayFail {
			g.mayFail = append(g.mayFail, a)
		}
		if earlier := last[a.name]; earlier != nil {
			earlier.next = a
		} else {
			g.commandOf[a.name] = len(g.commands)
			g.commands = append(g.commands, command{a.name, a})
		}
		last[a.name] = a
	}
	for _, i := range []int{unknownCommand, helpCommand} {
		for last[g.commands[i].phrase] != nil {
			g.commands[i].phrase += "?"
		}
	}
	var offered []int
	for i, c := range g.commands {
		if typable(c.phrase) {
			offered = append(offered, i)
		}
	}
	g.world.Variables = []machine.Variable{commandVar: {
		Name: "the command", Kind: machine.Word, Values: machine.SetOf(offered...),
		Label: func(i int) string { return text.Quote(g.commands[i].phrase) },
	}}
}

func typable(name string) bool { return !strings.ContainsAny(name, "\r\n") }

func (g *game) World() *machine.World { return &g.world }

func (g *game) Split(line string) []string { return []string{line} }

func (g *game) Hear(s machine.State, _ machine.Point, phrase string) {
	i, ok := g.commandOf[phrase]
	if !ok && strings.HasPrefix(phrase, "help") {
		i = helpCommand
	}
	s.Set(commandVar, i)
}

func (g *game) Spell(_ machine.Point, words []machine.Set) (phrase string, cost int) {
	if actions := words[0].Intersect(machine.Range(helpCommand+1, len(g.commands)-1)); len(actions) > 0 {
		return g.commands[actions.Lowest()].phrase, 0
	}
	if words[0].Has(helpCommand) {
		return g.commands[helpCommand].phrase, 1
	}
	return g.commands[unknownCommand].phrase, 2
}

func (g *game) Meanings(word string) []machine.Choice {
	var values []int
	for i, c := range g.commands {
		if slices.Contains(wordsOf(c.phrase), strings.ToLower(word)) {
			values = append(values, i)
		}
	}
	return machine.ChoiceOf(commandVar, values)
}

// wordsOf returns what --ignore and --follow can call a command: each of its words, and the whole of it.
func wordsOf(name string) []string {
	name = strings.ToLower(name)
	words := strings.Fields(name)
	if len(words) > 1 {
		words = append(words, name)
	}
	return words
}

// Where counts what is inside something here or carried as here, since descriptions can show it.
func (g *game) Where(s machine.State, at machine.Point, object int) machine.Whereabouts {
	here := g.rooms[at.Room]
	if holds(s, g.player, g.objects[object]) {
		return machine.Carried
	}
	queue := []*thing{g.objects[object]}
	seen := map[*thing]bool{queue[0]: true}
	for i := 0; i < len(queue); i++ {
		if holds(s, here, queue[i]) || i > 0 && holds(s, g.player, queue[i]) {
			return machine.Here
		}
		for _, holder := range queue[i].within {
			if !seen[holder] && holds(s, holder, queue[i]) {
				seen[holder], queue = true, append(queue, holder)
			}
		}
	}
	return machine.Elsewhere
}

func holds(s machine.State, holder, content *thing) bool {
	v, ok := holder.slotOf[content]
	return ok && (v == fixed || s.In(v, 1, 1))
}

// Give also takes the object from the rooms that start with it, as picking it up would have.
func (g *game) Give(s machine.State, object int) {
	s.Set(g.player.slotOf[g.objects[object]], 1)
	for _, room := range g.rooms {
		if v, ok := room.slotOf[g.objects[object]]; ok && v != fixed {
			s.Set(v, 0)
		}
	}
}

func (g *game) Trace(s machine.State, _ machine.Point) ([]byte, error) {
	inventory := []string{}
	for _, slot := range g.player.slots {
		if s.In(slot.v, 1, 1) {
			inventory = append(inventory, slot.thing.id)
		}
	}
	return json.Marshal(map[string][]string{"inventory": inventory})
}
