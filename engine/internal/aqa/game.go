// Package aqa reads, plays and lints AQA Text Adventures (.gme).
//
// A file is three tables: characters, places and items. The rules are the
// engine's own, and are played here as its Pascal edition plays them. Nothing
// is ever put down and no character moves, so all that changes is who holds
// each item, the status of doors, and the exits that doors open.
package aqa

import (
	"bytes"
	"encoding/json"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// game is the tables of a file, with their names turned into numbers.
type game struct {
	*index
	path  string
	world machine.World
	vocabulary

	// things, rooms and people go with the items, places and characters of the tables.
	things []thing
	rooms  []room
	people []person

	dice    []*thing // those whose name has "die", last first
	objects []*thing // as in World.Objects

	lastExamined machine.TextID // the last of the texts that examine can say
	won          machine.TextID
	quit         machine.RuleID
}

// thing is an item in play.
type thing struct {
	*item
	position int
	where    machine.Var
	state    machine.Var // its status, or noVar if that cannot change
	// container is the item that it starts inside, and twin the other side of a door with the same name.
	container, twin *thing
	actions         [verbClose + 1]*action // nil where the verb is refused
	lock            *lock                  // nil unless a key names it
	low, high       int                    // its bounds, when it is rolled

	nameText, descriptionText, forfeitText machine.TextID
	handOver                               machine.RuleID // the rule by which it is won or lost at dice
}

type room struct {
	exits       [len(directions)]machine.Var // noVar where no door changes the exit
	description machine.TextID
	leave       machine.RuleID
}

type person struct {
	description machine.TextID
	play        machine.RuleID
}

const noVar machine.Var = -1

// Open reads a game in any of the four layouts.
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
	t, err := readTables(path, data)
	if err != nil {
		return nil, err
	}
	x := newIndex(t)
	if err := check(path, x); err != nil {
		return nil, err
	}
	return build(path, x), nil
}

func (g *game) World() *machine.World { return &g.world }

// The phases of a turn, for Point.Phase.
const (
	phaseCommand int32 = iota
	phaseArrive
	phaseCheckTheirDie
	phaseFindMyDie
	phaseFindTheirDie
	phaseMinimum
	phaseMaximum
	phasePrize
	phaseCount
	phaseForfeit
)

func (g *game) Start(_ machine.State, room int32) machine.Point {
	return machine.Point{Room: room, Phase: phaseArrive}
}

func (g *game) Step(s machine.State, at machine.Point) machine.Point {
	if at.Phase == phaseArrive {
		g.describeRoom(s, at.Room)
		return prompt(s, at.Room)
	}
	if !at.Waiting() {
		return g.stepDiceGame(s, diceGameAt(at), at.Phase)
	}
	if first, last := g.expected(at); !s.In(commandVar, first, last) {
		return machine.Point{Room: at.Room, Stop: machine.Unoffered}
	}
	v, n := g.decode(s.Get(commandVar))
	s.DropWords()
	switch at.Phase {
	case phaseMinimum, phaseMaximum:
		return g.answerBound(s, diceGameAt(at), at.Phase, n)
	case phasePrize:
		return g.takePrize(s, diceGameAt(at), &g.nouns[n])
	}
	return g.execute(s, at.Room, v, &g.nouns[n])
}

// prompt ends a turn.
func prompt(s machine.State, room int32) machine.Point {
	s.Print("\n")
	return machine.Point{Room: room, Stop: machine.Prompt}
}

func (t *thing) isAt(s machine.State, location int) bool { return s.In(t.where, location, location) }

// isHereOrCarried reports whether the thing is in a room or carried.
func (t *thing) isHereOrCarried(s machine.State, room int32) bool {
	return s.Either(t.where, int(room), carried)
}

func (t *thing) isInContainer(s machine.State) bool {
	return t.container != nil && t.isAt(s, t.location)
}

// has reports whether the thing's status has a word that no door's status has.
// Opening, closing and locking replace the whole status, and so take it away.
func (t *thing) has(s machine.State, word string) bool {
	return t.hasInitialStatus(word) && (t.state == noVar || t.is(s, statusOther))
}

// is reports whether the thing's whole status is one of those of a door.
func (t *thing) is(s machine.State, status int) bool {
	if t.state == noVar {
		return statusOf(t.status) == status
	}
	return s.In(t.state, status, status)
}

// Where counts what lies in a container that is to hand as here, and a door as here on both its sides.
func (g *game) Where(s machine.State, at machine.Point, object int) machine.Whereabouts {
	switch t := g.objects[object]; {
	case t.isAt(s, carried):
		return machine.Carried
	case t.isAt(s, int(at.Room)),
		t.twin != nil && t.twin.isAt(s, int(at.Room)),
		t.isInContainer(s) && t.container.isHereOrCarried(s, at.Room):
		return machine.Here
	}
	return machine.Elsewhere
}

func (g *game) Give(s machine.State, object int) { s.Set(g.objects[object].where, carried) }

func (g *game) Trace(s machine.State, _ machine.Point) ([]byte, error) {
	inventory := []string{}
	for i := range g.things {
		if t := &g.things[i]; t.isAt(s, carried) {
			inventory = append(inventory, t.name)
		}
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(map[string][]string{"inventory": inventory})
	return out.Bytes(), err
}
