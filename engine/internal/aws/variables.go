package aws

import (
	"fmt"
	"strconv"

	"awstest/internal/machine"
	"awstest/internal/text"
)

type varID = machine.Var

// The variables are the six words, three that carry a loop from step to step,
// the markers, the counters, the places of objects, the exits that can change, and a spare for SWAP.
const (
	varVerb varID = iota
	varNoun1
	varNoun2
	varAdverb
	varAdjective
	varActor
	varLoopAction // the action that is looping
	varLoopObject // the next object for it
	varLoopTarget // where it sends objects
	varMarkers
	varCounters = varMarkers + bankSize
	varPlaces   = varCounters + bankSize
)

// bankSize is the number of markers, and also of counters. Both are numbered from 1.
const bankSize = 128

// Markers and counters with a meaning of their own.
const (
	markerDescribed = 120
	markerDaylight  = 121
	markerLamp      = 122
	markerListExits = 124

	counterWorn      = 118
	counterCarried   = 119
	counterWeight    = 120
	counterMaxSize   = 121
	counterMaxWeight = 122
	counterScore     = 123
	counterSize      = 124
	counterTurn      = 125
	firstCountdown   = 126
)

func inBank(n int) bool        { return 1 <= n && n <= bankSize }
func markerVar(n int) varID    { return varMarkers + varID(n-1) }
func counterVar(n int) varID   { return varCounters + varID(n-1) }
func placeVar(index int) varID { return varPlaces + varID(index) }

func is(s machine.State, v varID, x int) bool { return s.In(v, x, x) }

func (g *game) makeVariables() {
	add := g.world.AddVariable
	slotNames := []string{"the verb", "the first noun", "the second noun", "the adverb", "the adjective", "the actor"}
	for slot, name := range slotNames {
		add(machine.Variable{Name: name, Kind: machine.Word, Values: g.codes(slotTypes[slot])})
	}
	for _, name := range []string{"the looping action", "the loop's object", "the loop's room"} {
		add(machine.Variable{Name: name, Kind: machine.Scratch})
	}
	for n := 1; n <= bankSize; n++ {
		key := strconv.Itoa(n)
		add(machine.Variable{Noun: "marker", Key: key, Name: "marker " + key, Label: markerLabel, Kind: machine.Flag})
	}
	for n := 1; n <= bankSize; n++ {
		key := strconv.Itoa(n)
		add(machine.Variable{Noun: "counter", Key: key, Name: "counter " + key, Kind: machine.Number})
	}
	g.world.Variables[markerVar(markerDaylight)].Initial = 1
	g.world.Variables[markerVar(markerListExits)].Initial = 1
	g.world.Variables[counterVar(counterMaxSize)].Initial = g.maxSize
	g.world.Variables[counterVar(counterMaxWeight)].Initial = g.maxWeight
	for _, n := range []int{counterWorn, counterCarried, counterWeight, counterSize} {
		g.world.Variables[counterVar(n)].Total = true
	}
	lying := machine.Range(machine.Min, machine.Max).Minus(machine.SetOf(nowhere, carried, worn))
	named := map[string]bool{}
	for i, o := range g.objects {
		name := `"` + text.Fold(o.name) + `"`
		if named[name] {
			name += fmt.Sprintf(" (object %d)", o.number)
		}
		if named[name] {
			name += fmt.Sprintf(" (entry %d)", i+1)
		}
		named[name] = true
		add(machine.Variable{Name: name, Label: g.placeLabel, Kind: machine.Place, Initial: o.place, Lying: lying})
	}
	if len(g.objects) == 0 {
		add(machine.Variable{Name: "the undefined object", Label: g.placeLabel, Kind: machine.Place})
	}
	g.makeExitVariables()
	g.guessValues()
	g.markUses()
	if g.hasAction(opSwap) {
		add(machine.Variable{Name: "the object being swapped", Label: g.placeLabel, Spare: true})
	}
}

// object returns the object with an index. A game without objects has one that is nowhere.
func (g *game) object(index int) *object {
	if len(g.objects) == 0 {
		return &object{}
	}
	return &g.objects[index]
}

func (g *game) makeExitVariables() {
	everyRoom := [directions]bool{}
	for a := range g.actionsWith(opConnect) {
		for d := range directions {
			switch room, direction := a.args[0], a.args[1]; {
			case direction.isNumber() && direction.number != d+1:
			case room.isNumber():
				g.makeExitVariable(g.roomIndex.index(room.number), d)
			case !everyRoom[d]:
				everyRoom[d] = true
				for i := range g.rooms {
					g.makeExitVariable(i, d)
				}
			}
		}
	}
}

// exitVariable returns the variable for an exit of the room with an index, if SETCONN can change that exit.
func (g *game) exitVariable(room, direction int) (v int, exists bool) {
	return g.exitVariables.find(room*directions + direction)
}

func (g *game) makeExitVariable(room, direction int) {
	if _, made := g.exitVariable(room, direction); made {
		return
	}
	v := g.world.AddVariable(machine.Variable{
		Name: fmt.Sprintf("the way %s from room %d", directionNames[direction], g.rooms[room].number),
		Kind: machine.Flag, Initial: g.rooms[room].exits[direction],
		Label: func(to int) string {
			if to == 0 {
				return "closed"
			}
			return "open to " + g.roomName(to)
		},
	})
	g.exitVariables.add(room*directions+direction, int(v))
}

func markerLabel(x int) string {
	if x == 0 {
		return "clear"
	}
	return "set"
}

func (g *game) placeLabel(place int) string {
	switch place {
	case nowhere:
		return "gone"
	case carried:
		return "carried"
	case worn:
		return "worn"
	}
	return "in " + g.roomName(place)
}

func (g *game) roomName(number int) string {
	if i, defined := g.roomIndex.find(number); defined && text.Fold(g.rooms[i].title) != "" {
		return text.Fold(g.rooms[i].title)
	}
	return fmt.Sprint("room ", number)
}
