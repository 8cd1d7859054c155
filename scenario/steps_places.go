package scenario

import (
	"fmt"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/internal/machine"
	"awstest/internal/text"
	"awstest/scenario/internal/steptext"
)

// This file holds the steps that check where the player and the objects are.

func isIn(p *player, args []string) error {
	game, _, at := p.play.Position()
	world := game.World()
	room, err := steptext.LookUp(args[0], world.FindRoom)
	if err != nil || room.Number == at.Room {
		return err
	}
	return p.fail("expected to be in %s, but the player is in %s", roomName(world, room.Number), roomName(world, at.Room))
}

// roomName gives both title and id, since titles repeat.
func roomName(world *machine.World, number int32) string {
	id := "room " + world.RoomID(number).String()
	if title := text.Clip(world.RoomTitle(number), maxQuoted); title != id {
		return fmt.Sprintf("%s (%s)", title, id)
	}
	return id
}

// placement is where a step expects an object to be, as the player sees it.
type placement struct {
	name   string
	allows []machine.Whereabouts
}

var (
	carried = placement{"carried", []machine.Whereabouts{machine.Carried, machine.Worn}}
	worn    = placement{"worn", []machine.Whereabouts{machine.Worn}}
	lying   = placement{"here", []machine.Whereabouts{machine.Here}}

	whereabouts = map[machine.Whereabouts]string{
		machine.Elsewhere: "elsewhere", machine.Here: "here", machine.Carried: "carried", machine.Worn: "worn",
	}
)

// placed makes a step that checks where an object is, or is not.
func placed(expected placement, wanted bool) action {
	return func(p *player, args []string) error {
		game, row, at := p.play.Position()
		object, err := steptext.LookUp(args[0], game.World().FindObject)
		if err != nil {
			return err
		}
		where := game.Where(row, at, object)
		if slices.Contains(expected.allows, where) == wanted {
			return nil
		}
		verb := "to be"
		if !wanted {
			verb = "not to be"
		}
		return p.fail("expected %s %s %s, but it is %s", p.objectName(object), verb, expected.name, whereabouts[where])
	}
}

func (p *player) objectName(object int) string { return steptext.Shown(p.world().Objects[object].Name) }

func carriesNothing(p *player, _ []string) error {
	game, row, at := p.play.Position()
	var names []string
	for i, object := range game.World().Objects {
		if slices.Contains(carried.allows, game.Where(row, at, i)) {
			names = append(names, steptext.Shown(object.Name))
		}
	}
	if len(names) == 0 {
		return nil
	}
	return p.fail("expected to carry nothing, but the player has %s",
		text.Clip(strings.Join(names, ", "), maxLineLength))
}

// locate returns the object that a step's value names, and where it is.
func (p *player) locate(argument string) (int, engine.Location, error) {
	object, err := steptext.LookUp(argument, p.world().FindObject)
	if err != nil {
		return 0, engine.Location{}, err
	}
	location, err := p.play.Locate("object " + p.world().Objects[object].ID)
	return object, location, err
}

func objectIsIn(p *player, args []string) error {
	object, location, err := p.locate(args[0])
	if err != nil {
		return err
	}
	room, err := steptext.LookUp(args[1], p.world().FindRoom)
	if err != nil || slices.Contains(location.Rooms, room.ID()) {
		return err
	}
	return p.fail("expected %s to be in %s, but it is %s",
		p.objectName(object), roomName(p.world(), room.Number), location)
}

func objectIsNowhere(p *player, args []string) error {
	object, location, err := p.locate(args[0])
	if err != nil || location.Nowhere() {
		return err
	}
	return p.fail("expected %s to be nowhere, but it is %s", p.objectName(object), location)
}
