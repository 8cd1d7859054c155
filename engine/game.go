package engine

import (
	"maps"
	"slices"

	"awstest/engine/internal/aws"
	"awstest/internal/findings"
	"awstest/internal/machine"
)

type (
	// Finding is one thing wrong with a game. Its fields are those of a finding in a JSON report.
	Finding = findings.Finding
	// Related is a line that helps to explain a finding: a Source and a Message.
	Related = findings.Related
	// Source is a place in a game's files: a File, and a Line or else an Offset in bytes.
	Source = findings.Source
	// RoomID is a room's number or id, which its String method returns. The zero RoomID is no room.
	RoomID = findings.RoomID
)

// Game is a loaded game. Any number of goroutines may play it at once.
type Game struct {
	path    string
	machine machine.Game
}

// Path returns the path that the game was opened by.
func (g *Game) Path() string { return g.path }

// Machine returns the interpreter. It is for awstest's own packages, such as explorer and scenario.
// Its type is internal, and may change from one release to the next.
func (g *Game) Machine() machine.Game { return g.machine }

// Lint returns what is suspect in the game, without playing it.
func (g *Game) Lint() []Finding { return findings.Tidy(g.machine.Lint()) }

// Files returns the path that the game was opened by, and every other file that it was read from.
func (g *Game) Files() []string {
	others := slices.Sorted(maps.Keys(g.machine.World().Sources))
	return append([]string{g.path}, slices.DeleteFunc(others, func(file string) bool { return file == g.path })...)
}

// WithAws2c returns the game as it ships through the aws2c compiler with some options, such as "-m -c -3", or none.
// It plays as before. But its Lint has an error for whatever will not build, and both Lint and the
// warnings of its turns say where the game that those options build differs. Games of other formats are unchanged.
// An error is a fault in the options.
func (g *Game) WithAws2c(options string) (*Game, error) {
	parsed, err := aws.ParseOptions(options)
	if err != nil {
		return nil, err
	}
	shipped, err := aws.Ship(g.machine, parsed)
	if err != nil {
		return nil, err
	}
	return &Game{path: g.path, machine: shipped}, nil
}

// IsShipped reports whether the game is an AWS game that [Game.WithAws2c] has returned.
func (g *Game) IsShipped() bool { return aws.IsShipped(g.machine) }

// BuildErrors returns the findings of Lint that keep a shipped game from being built.
func (g *Game) BuildErrors() []Finding {
	if !g.IsShipped() {
		return nil
	}
	return slices.DeleteFunc(g.Lint(), func(f Finding) bool { return !aws.StopsBuild(f) })
}

// CheckAws2c returns what is wrong with the options for [Game.WithAws2c].
func CheckAws2c(options string) error {
	_, err := aws.ParseOptions(options)
	return err
}
