package scenario

import (
	"fmt"
	"slices"
	"strings"

	"awstest/internal/machine"
	"awstest/internal/text"
)

func isIn(p *player, s *step) error {
	game, _, at := p.play.Position()
	world := game.World()
	room, err := lookUp(s.arguments[0], world.FindRoom)
	if err != nil || room.Number == at.Room {
		return err
	}
	return p.fail("expected to be in %s, but the player is in %s", roomName(world, room.Number), roomName(world, at.Room))
}

// roomName gives both title and id, since titles repeat.
func roomName(world *machine.World, number int32) string {
	id := "room " + world.RoomID(number).String()
	if title := text.Clip(world.RoomTitle(number), mostQuoted); title != id {
		return fmt.Sprintf("%s (%s)", title, id)
	}
	return id
}

// placement is where a step expects an object to be.
type placement struct {
	name   string
	allows []machine.Whereabouts
}

var (
	carried = placement{"carried", []machine.Whereabouts{machine.Carried, machine.Worn}}
	worn    = placement{"worn", []machine.Whereabouts{machine.Worn}}
	lying   = placement{"here", []machine.Whereabouts{machine.Here}}

	whereabouts = map[machine.Whereabouts]string{machine.Elsewhere: "elsewhere", machine.Here: "here", machine.Carried: "carried", machine.Worn: "worn"}
)

// placed makes a step that checks where an object is, or is not.
func placed(expected placement, wanted bool) action {
	return func(p *player, s *step) error {
		game, row, at := p.play.Position()
		object, err := lookUp(s.arguments[0], game.World().FindObject)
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
		return p.fail("expected %s %s %s, but it is %s", shown(game.World().Objects[object].Name), verb, expected.name, whereabouts[where])
	}
}

// holds makes a step that checks a variable. An empty value is the step's second.
func holds(noun, value string) action {
	return func(p *player, s *step) error {
		setting, variable, err := settingOf(p.world(), s, noun, value)
		if err != nil {
			return err
		}
		actual, err := p.play.Value(noun, setting.Key)
		if err != nil || strings.EqualFold(plain(actual), plain(setting.Value)) {
			return err
		}
		return p.fail("expected %s to be %s, but it is %s", variable.Name, text.Clip(setting.Value, mostQuoted), text.Clip(actual, mostQuoted))
	}
}

func hasWon(p *player, _ *step) error {
	switch {
	case p.play.Won():
		return nil
	case p.play.Ended():
		return p.fail("expected to have won, but the game ended without reaching %s", shown(p.setup.Win))
	}
	return p.fail("expected to have won, but the game is still running and has not reached %s", shown(p.setup.Win))
}

func hasLost(p *player, _ *step) error {
	switch {
	case p.play.Won():
		return p.fail("expected to have lost, but the game was won")
	case !p.play.Ended():
		return p.fail("expected to have lost, but the game is still running")
	}
	return nil
}

func hasEnded(p *player, _ *step) error {
	if !p.play.Ended() {
		return p.fail("expected the game to have ended, but it is still running")
	}
	return nil
}

func isRunning(p *player, _ *step) error {
	if p.play.Ended() {
		return p.fail("expected the game to be running, but it has ended")
	}
	return nil
}

// isSound looks for the one fault after which play goes on. Any other fails the step that types it.
func isSound(p *player, _ *step) error {
	world := p.game.world()
	for i, turn := range p.turnsAtHome() {
		for _, room := range turn.Rooms {
			if world.Room(room) == nil {
				return p.failAt(i, "the game broke: it entered room %d, which is not defined", room)
			}
		}
	}
	return nil
}
