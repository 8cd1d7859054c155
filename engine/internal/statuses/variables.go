package statuses

import (
	"fmt"
	"math"

	"awstest/internal/machine"
)

// noVariable stands for a fact that never changes.
const noVariable machine.Var = -1

// turnVariables hold a command and what has been worked out about it. Those that index something count from 1.
type turnVariables struct {
	command machine.Var
	// sentence, words and number spell out a command that is not on offer.
	sentence, number machine.Var
	words            [4]machine.Var
	// found holds what each name stands for: one of its candidates, or after those the location.
	found [2]machine.Var
	// byLocation and byThing hold the possibilities consulted so far, and reason the one whose text is printed.
	byLocation, byThing, reason machine.Var
	refused                     machine.Var
}

func (g *game) addTurnVariables() {
	scratch := func(name string, most int) machine.Var {
		return g.world.AddVariable(machine.Variable{Name: name, Kind: machine.Scratch, Values: machine.Range(0, most)})
	}
	v := &g.vars
	v.command = g.world.AddVariable(machine.Variable{
		Name: "the command", Kind: machine.Word, Values: machine.Range(1, len(g.offers)),
	})
	v.sentence, v.number = scratch("the command's shape", int(twoNames)), scratch("the number typed", math.MaxInt16)
	for i := range v.words {
		v.words[i] = scratch(fmt.Sprintf("word %d", i+1), len(g.words))
	}
	for i := range v.found {
		v.found[i] = scratch(fmt.Sprintf("the meaning of name %d", i+1), 2*len(g.things)+len(g.characters)+1)
	}
	v.byLocation = scratch("the location's possibility", len(g.possibilities))
	v.byThing = scratch("the carried thing's possibility", len(g.possibilities))
	v.reason, v.refused = scratch("the reason given", len(g.possibilities)), scratch("the refusal", 1)
}

func (g *game) addEntityVariables() {
	var rooms []int
	for _, e := range g.locations {
		if e.enterable {
			rooms = append(rooms, e.number)
		}
	}
	floors, seen := machine.SetOf(rooms...), map[string]bool{}
	for _, e := range g.entities() {
		e.statusVar, e.placeVar, e.sightVar = noVariable, noVariable, noVariable
		if e.holder != nil {
			continue
		}
		called := `"` + e.name.text + `"`
		if seen[e.name.text] {
			called += " (" + e.kind.String() + ")"
		}
		seen[e.name.text] = true
		e.statusVar = g.world.AddVariable(statusVariable(e, called))
		if e.kind != location && e != g.player {
			e.placeVar = g.world.AddVariable(g.placeVariable(e, called, floors))
		}
		if v := sightVariable(e, called); v.Values.Has(0) {
			e.sightVar = g.world.AddVariable(v)
		}
	}
}

func statusVariable(e *entity, called string) machine.Variable {
	return machine.Variable{
		Noun: "status", Key: e.name.text, Name: "the status of " + called,
		Kind: machine.Flag, Values: machine.Range(0, len(e.statuses)-1),
		Label: func(x int) string { return e.statusAt(x).name.text },
	}
}

// statusAt returns the first status for a value that is none, which only a stale saved game can hold.
func (e *entity) statusAt(x int) *status {
	if x < 0 || x >= len(e.statuses) {
		x = 0
	}
	return e.statuses[x]
}

func (g *game) placeVariable(e *entity, called string, floors machine.Set) machine.Variable {
	places := []int{e.home.number}
	if e.takeable {
		places = append(places, g.player.inventory.number)
	}
	for _, change := range e.changes {
		if change.to != nil {
			places = append(places, change.to.number)
		}
	}
	v := machine.Variable{
		Name: called, Label: g.placeLabel, Kind: machine.Place, Initial: e.home.number,
		Values: machine.SetOf(places...),
	}
	if e.droppable && v.Values.Has(g.player.inventory.number) {
		v.Values, v.Lying = v.Values.Union(floors), floors
	}
	return v
}

func (g *game) placeLabel(x int) string {
	switch {
	case x < 0 || x >= len(g.locations):
		return "gone"
	case g.locations[x].holder == g.player:
		return "carried"
	case g.locations[x].holder != nil:
		return "held by " + g.locations[x].holder.name.text
	}
	return "in " + g.locations[x].name.text
}

func sightVariable(e *entity, called string) machine.Variable {
	v := machine.Variable{Name: "the " + e.kind.String() + " " + called, Kind: machine.Flag, Label: func(x int) string {
		if x == 0 {
			return "invisible"
		}
		return "visible"
	}}
	if e.visible {
		v.Initial = 1
	}
	v.Values = machine.SetOf(v.Initial)
	for _, change := range e.changes {
		if change.shows && !e.visible || change.hides && e.visible {
			v.Values = machine.Range(0, 1)
		}
	}
	return v
}
