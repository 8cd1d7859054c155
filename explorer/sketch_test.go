package explorer_test

import (
	"strings"
	"testing"

	"awstest/engine"
	sketching "awstest/explorer/internal/sketch"
	"awstest/internal/randomgames"
)

// sketch is a small AWS game. [sketching.Sketch] says how to write one.
type sketch sketching.Sketch

// won is the goal of printing the message of that name.
const won = sketching.Won

var sketchRooms = sketching.Rooms

func numberOf(name string) string { return sketching.Number(name) }

// draft is a sketch turned into a file.
type draft struct {
	// lines may be edited before the game is opened.
	lines []string
	label func(line int) string
}

func (s sketch) draft() *draft {
	file := sketching.Sketch(s).Draft()
	return &draft{strings.Split(file.Source(), "\n"), file.Label}
}

func (d *draft) source() string { return strings.Join(d.lines, "\n") }

func (d *draft) open(t testing.TB) *engine.Game {
	t.Helper()
	return openText(t, "sketch.aws", d.source())
}

func openText(t testing.TB, name, source string) *engine.Game {
	t.Helper()
	game, err := engine.Open(randomgames.Game{Files: map[string]string{name: source}, Main: name}.Write(t))
	must(t, err)
	return game
}
