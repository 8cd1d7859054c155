package engine

import (
	"fmt"
	"strconv"
	"strings"

	"awstest/internal/machine"
)

// Chance fixes the outcome of every percentage test.
type Chance string

// The zero Chance leaves the outcomes to the seed.
const (
	Never  Chance = "never"
	Always Chance = "always"
)

// Setup is how a playthrough begins.
type Setup struct {
	// Win is a goal: `message:62`, `text:You have won` or `room:12`.
	Win string
	// Draws are used first, then Chance, then the generator that Seed starts.
	Draws  []int
	Chance Chance
	Seed   uint64
	// SaveFolder is where the game's own saves go. If it is empty they stay in memory.
	SaveFolder string
	// NoSaves makes saving to a file do nothing, so that there is nothing to load.
	NoSaves bool

	// Room, Carrying, Settings and Placing change the state in which the game starts.
	// A room or an object is given by its number, id or name.
	Room     string
	Carrying []string
	Settings []Setting
	Placing  []Placement
}

// Setting gives a variable a value, both in the format's own words: "marker", "28", "set".
type Setting struct{ Noun, Key, Value string }

func (s *Setup) dice() (machine.Dice, error) {
	luck, ok := map[Chance]machine.Luck{"": machine.Seeded, Never: machine.Never, Always: machine.Always}[s.Chance]
	if !ok {
		return machine.Dice{}, fmt.Errorf("chance cannot be %q; write never or always", s.Chance)
	}
	return machine.Dice{Given: s.Draws, Luck: luck, Seed: s.Seed}, nil
}

// arrange returns the position before the opening.
func (s *Setup) arrange(game machine.Game) (*machine.Row, machine.Point, error) {
	world := game.World()
	row, room := machine.NewRow(world), world.First
	if s.Room != "" {
		found, err := world.FindRoom(s.Room)
		if err != nil {
			return nil, machine.Point{}, err
		}
		room = found.Number
	}
	at := game.Start(row, room)
	for _, placement := range s.Placing {
		if err := placement.apply(game, row); err != nil {
			return nil, at, err
		}
	}
	for _, name := range s.Carrying {
		object, err := world.FindObject(name)
		if err != nil {
			return nil, at, err
		}
		game.Give(row, object)
	}
	for _, setting := range s.Settings {
		v, err := world.FindVariable(setting.Noun, setting.Key)
		if err != nil {
			return nil, at, err
		}
		row.Values[v], err = valueOf(&world.Variables[v], setting.Value)
		if err != nil {
			return nil, at, err
		}
	}
	return row, at, nil
}

// valueOf returns the value that a variable shows as a label.
func valueOf(variable *machine.Variable, label string) (int, error) {
	if x, err := strconv.ParseInt(label, 10, 32); err == nil && variable.Show(int(x)) == strconv.Itoa(int(x)) {
		return int(x), nil
	}
	const maxLabels = 1 << 16
	if variable.Values.Size() < maxLabels {
		for x := range variable.Values.Union(machine.Range(0, 1)).All() {
			if strings.EqualFold(variable.Show(x), label) {
				return x, nil
			}
		}
	}
	return 0, fmt.Errorf("%s cannot be %q; check the value", variable.Name, label)
}
