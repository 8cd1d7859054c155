package engine

import (
	"fmt"
	"slices"
	"strings"

	"awstest/internal/machine"
)

// This file finds and moves objects in any format. A format tells only whether an object is where the
// player is, and how to give it to the player; the rest is worked out by trying those on copies of the state.

// Placement puts an object in a room before the game starts. Each is given by its number, id or name.
type Placement struct{ Object, Room string }

// Location is where an object is.
type Location struct {
	// Rooms are those in which a player would find it. A door may be in two.
	Rooms []RoomID
	// description follows "it is". It is empty if the object is out of play.
	description string
}

// Nowhere reports whether the object is out of play: in no room, and with neither the player nor anyone else.
func (l Location) Nowhere() bool { return l.description == "" }

// String returns words such as "carried", "in Cellar" or "nowhere".
func (l Location) String() string {
	if l.Nowhere() {
		return "nowhere"
	}
	return l.description
}

// Locate returns where an object is, even if the player cannot see it. It is given by its name, or as `object 34`.
func (p *Playthrough) Locate(name string) (Location, error) {
	game, row, at := p.Position()
	world := game.World()
	object, err := world.FindObject(name)
	if err != nil {
		return Location{}, err
	}
	own := placeVariables(game, object)
	row = revealed(game, row, object, own)
	switch game.Where(row, at, object) {
	case machine.Carried:
		return Location{description: "carried"}, nil
	case machine.Worn:
		return Location{description: "worn"}, nil
	default:
	}
	rooms := roomsWith(game, row, object)
	// What is inside something that the player carries would be found in whatever room the player went to.
	if len(rooms) == len(world.Rooms) {
		rooms = []int32{at.Room}
	}
	var location Location
	var titles []string
	for _, room := range rooms {
		location.Rooms, titles = append(location.Rooms, world.RoomID(room)), append(titles, world.RoomTitle(room))
	}
	if len(titles) > 0 {
		location.description = "in " + strings.Join(titles, " and ")
	}
	for _, v := range own {
		label := world.Variables[v].Show(row.Values[v])
		if location.Nowhere() && slices.Contains([]string{"in", "inside", "held"}, strings.Split(label, " ")[0]) {
			location.description = label
		}
	}
	return location, nil
}

// placeVariables returns the variables that say where an object is: those that giving it to the player sets.
func placeVariables(game machine.Game, object int) []machine.Var {
	const unset = machine.Min
	world := game.World()
	row := machine.NewRow(world)
	var places []machine.Var
	for v, variable := range world.Variables {
		if variable.Kind == machine.Place {
			places, row.Values[v] = append(places, machine.Var(v)), unset
		}
	}
	game.Give(row, object)
	return slices.DeleteFunc(places, func(v machine.Var) bool { return row.Values[v] == unset })
}

// revealed returns a copy of a state in which an object is where it was, but not hidden. Giving it reveals it.
func revealed(game machine.Game, row *machine.Row, object int, own []machine.Var) *machine.Row {
	given := row.Clone()
	game.Give(given, object)
	for _, v := range own {
		given.Values[v] = row.Values[v]
	}
	return given
}

// roomsWith returns the rooms in which the player would have an object nearby.
func roomsWith(game machine.Game, row *machine.Row, object int) []int32 {
	var rooms []int32
	for _, room := range game.World().Rooms {
		if game.Where(row, machine.Point{Room: room.Number}, object) == machine.Here {
			rooms = append(rooms, room.Number)
		}
	}
	return rooms
}

// apply moves the object in a state.
func (p Placement) apply(game machine.Game, row *machine.Row) error {
	world := game.World()
	object, err := world.FindObject(p.Object)
	if err != nil {
		return err
	}
	room, err := world.FindRoom(p.Room)
	if err != nil {
		return err
	}
	at, own := machine.Point{Room: room.Number}, placeVariables(game, object)
	wasCarried := game.Where(row, at, object) == machine.Carried
	for _, v := range own {
		row.Values[v] = 0
	}
	isThere := func() bool { return game.Where(revealed(game, row, object, own), at, object) == machine.Here }
	// An object has either one variable, which holds its room, or one for each place, which holds 1 while it is there.
	for _, v := range own {
		for _, value := range []int{1, int(room.Number), 0} {
			row.Values[v] = value
			if !isThere() {
				continue
			}
			if wasCarried {
				takeFromTotals(game, row, object)
			}
			return nil
		}
	}
	return fmt.Errorf("%q cannot start in %s, since nothing in the game could put it there; choose another room",
		world.Objects[object].Name, world.RoomTitle(room.Number))
}

// takeFromTotals removes an object that is no longer carried from the running totals.
// Its share of each is what giving it would add.
func takeFromTotals(game machine.Game, row *machine.Row, object int) {
	given := row.Clone()
	game.Give(given, object)
	for v, variable := range game.World().Variables {
		// A format may leave what is carried at the start out of a total.
		share := given.Values[v] - row.Values[v]
		if variable.Kind == machine.Number && share > 0 && row.Values[v] >= share {
			row.Values[v] -= share
		}
	}
}
