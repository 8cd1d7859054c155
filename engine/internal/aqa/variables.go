package aqa

import (
	"fmt"
	"maps"
	"slices"

	"awstest/internal/machine"
)

// addLocations gives every item a variable, even a fixture: a scenario may start the player with anything.
func (g *game) addLocations() {
	hands := machine.SetOf(append(slices.Collect(maps.Keys(g.dicePlayers)), carried)...)
	valuesByStart := map[int]machine.Set{}
	for i := range g.things {
		t := &g.things[i]
		v := machine.Variable{
			Name: g.variableName(t), Label: g.locationLabel, Kind: machine.Place, Initial: t.location,
			Values: machine.SetOf(t.location),
		}
		if g.isPlace(t.location) {
			v.Lying = v.Values
		}
		if g.portable(t.item) {
			if valuesByStart[t.location] == nil {
				valuesByStart[t.location] = v.Values.Union(hands)
			}
			v.Values = valuesByStart[t.location]
		}
		t.where = g.world.AddVariable(v)
	}
}

// variableName returns a name that no other item has.
func (g *game) variableName(t *thing) string {
	switch {
	case g.itemByName[t.name] == t.position:
		return fmt.Sprintf("%q", t.name)
	case g.itemByID[t.id] == t.position:
		return fmt.Sprintf("%q (item %d)", t.name, t.id)
	}
	return fmt.Sprintf("%q (item %d, record %d)", t.name, t.id, t.position+1)
}

func (g *game) locationLabel(location int) string {
	switch holder := g.characterByID[location]; {
	case location == carried:
		return "carried"
	case g.isPlace(location):
		return "in " + g.world.Rooms[location-1].Title
	case holder > 0:
		return fmt.Sprintf("held by %q", clip(g.characters[holder].name))
	case location >= firstItemID && g.hasItem(location):
		return fmt.Sprintf("inside %q", clip(g.thingWithID(location).name))
	}
	return "nowhere"
}

// changeExit makes an exit of a place variable, with one more value.
func (g *game) changeExit(location, direction, to int) exitChange {
	exit := &g.rooms[location-1].exits[direction]
	if *exit == noVar {
		initial := g.places[location-1].exits[direction]
		*exit = g.world.AddVariable(machine.Variable{
			Name: fmt.Sprintf("the exit %s from room %d", directions[direction], location), Label: g.exitLabel,
			Kind: machine.Flag, Initial: initial, Values: machine.SetOf(initial),
		})
	}
	g.allow(*exit, to)
	return exitChange{*exit, to}
}

func (g *game) allow(v machine.Var, value int) {
	if variable := &g.world.Variables[v]; !variable.Values.Has(value) {
		variable.Values = variable.Values.Union(machine.SetOf(value))
	}
}

func (g *game) exitLabel(to int) string {
	if !g.isPlace(to) {
		return "shut"
	}
	return "open to " + g.world.Rooms[to-1].Title
}

// addStatuses gives a variable to each status that an action changes. Two
// sides that start alike and only ever change together share one.
func (g *game) addStatuses() {
	partner, manyPartners := map[*thing]*thing{}, map[*thing]bool{}
	g.eachDoorAction(func(_ verb, a *action) {
		for i, side := range a.sides {
			other := a.sides[1-i]
			manyPartners[side] = manyPartners[side] || partner[side] != nil && partner[side] != other
			partner[side] = other
		}
	})
	for i := range g.things {
		t := &g.things[i]
		other := partner[t]
		switch {
		case other == nil:
		case other.state != noVar && !manyPartners[t] && !manyPartners[other] && t.status == other.status &&
			t.name == other.name:
			t.state = other.state
		default:
			t.state = g.addStatus(t)
		}
	}
	results := map[verb][]int{verbOpen: {statusOpen}, verbClose: {statusClose}, verbUse: {statusClose, statusLocked}}
	g.eachDoorAction(func(v verb, a *action) {
		for _, side := range a.sides {
			for _, status := range results[v] {
				g.allow(side.state, status)
			}
		}
	})
}

func (g *game) addStatus(t *thing) machine.Var {
	initial := statusOf(t.status)
	return g.world.AddVariable(machine.Variable{
		Noun: "status", Key: t.name, Name: "the status of " + g.variableName(t),
		Kind: machine.Flag, Initial: initial, Values: machine.SetOf(initial),
		Label: func(status int) string {
			if 0 <= status && status < len(statuses) {
				return statuses[status]
			}
			return t.status
		},
	})
}

// eachDoorAction visits the actions that change a door's status.
func (g *game) eachDoorAction(visit func(verb, *action)) {
	for i := range g.things {
		for v, a := range g.things[i].actions {
			if a != nil && a.sides != nil {
				visit(verb(v), a)
			}
		}
	}
}
