// Package randomgames writes small random games for property tests, a file for each format.
package randomgames

import (
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Game is a generated game.
type Game struct {
	Files map[string]string // contents, by path within a folder
	Main  string            // what to open: a file, or "." for the folder
	Goal  string

	// Lines are what to type in each state. They come from the game's words, and not from
	// its interpreter's list of commands. Between them they do all that a player can.
	Lines []string
	// Draws include a number for each outcome of each draw that the game makes.
	Draws []int
	// Horizons give, by name, the counters that may run for ever, each with the distance from zero
	// past which the game cannot tell its values apart. A note that cannot matter is listed with 0.
	Horizons map[string]int
	// DescriptionsVary says that counters beyond their horizons still decide which description of a room is shown.
	DescriptionsVary bool

	// Trapped is the game with one more rule, which TrapLine sets off, and which is likely to strand a player.
	// The game often has a rule that does the same harm already.
	Trapped  *Game
	TrapLine string
	// Broken is the game with an ending that is meant as the win, and that nobody can reach.
	Broken *Game
}

// variant returns a game that is played with the same lines, and has other contents in some files.
func (g Game) variant(files map[string]string) *Game {
	g.Files, g.Trapped, g.Broken = maps.Clone(g.Files), nil, nil
	maps.Copy(g.Files, files)
	return &g
}

// chooser makes a generator's random choices.
type chooser struct{ *rand.Rand }

func (c chooser) oneOf(options ...string) string { return options[c.IntN(len(options))] }

// oneIn is true one time in n.
func (c chooser) oneIn(n int) bool { return c.IntN(n) == 0 }

// sometimes returns a text one time in n, and otherwise nothing.
func (c chooser) sometimes(n int, text string) string {
	if c.oneIn(n) {
		return text
	}
	return ""
}

// phrases returns each first part followed by each second part, which may be empty.
func phrases(firsts, seconds []string) []string {
	var all []string
	for _, first := range firsts {
		for _, second := range seconds {
			all = append(all, strings.TrimSpace(first+" "+second))
		}
	}
	return all
}

// Write puts the game into a temporary folder, and returns the path to open.
func (g Game) Write(t testing.TB) string {
	t.Helper()
	folder := t.TempDir()
	for name, content := range g.Files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(folder, g.Main)
}
