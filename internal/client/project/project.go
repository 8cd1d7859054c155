// Package project reads and adds to awstest.yaml, which says once what flags
// and steps would repeat, and lists the findings that the author has accepted.
package project

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"awstest/engine"
	"awstest/internal/files"
	"awstest/internal/text"
)

// Name is what a project file is called.
const Name = "awstest.yaml"

// Game is what the project file says about one game. A zero field says nothing.
type Game struct {
	// File is the project file, or empty if there is none.
	File string

	Win string
	// Walkthrough is the author's solution, as a path that can be opened from the current folder.
	Walkthrough    string
	Time           time.Duration
	Memory         int64 // in bytes
	Ignore, Follow []string
	// Aws2c holds the options with which aws2c compiles the game, which may be none. It is nil if aws2c is not used.
	Aws2c *string
	// FailOn lists the severities and kinds of finding that fail a build.
	FailOn []string
	// Names gives, for each of the author's names, what it stands for: "score" is "counter 123".
	Names map[string]string

	path     string // of the game
	key      string // as the file lists the game; empty if it does not
	line     int    // of the key
	accepted []entry
	allGames []*Game // every game in the file
	// variableNames gives, for each of Names, what the game's sentences call the variable.
	variableNames map[string]string

	winLine, aws2cLine, failOnLine int
	nameLines                      map[string]int
}

// For returns what the nearest project file, in the game's folder or above it,
// says about a game. It is not an error if there is none, or if it does not list the game.
func For(game *engine.Game) (*Game, error) {
	settings, err := forFiles(game.Files())
	if err != nil {
		return nil, err
	}
	if settings.key == "" {
		// A game that is a folder can also be opened by its main file.
		folder := filepath.Dir(game.Path())
		if whole := settings.listing(folder); whole != nil && opensAs(folder, game) {
			settings = settings.withSettingsOf(whole)
		}
	}
	if err := settings.resolveNames(game.Machine().World()); err != nil {
		return nil, err
	}
	return settings, nil
}

// MemoryFor returns the Memory of a game that has not been read yet, or 0. It leaves errors for For to report.
func MemoryFor(path string) int64 {
	settings, err := forFiles([]string{path})
	if err != nil {
		return 0
	}
	return settings.Memory
}

// opensAs reports whether opening a path reads a game's main file.
func opensAs(path string, game *engine.Game) bool {
	other, err := engine.Open(path)
	return err == nil && slices.ContainsFunc(other.Files(), func(file string) bool { return files.Same(file, game.Path()) })
}

// forFiles is For, given the path of a game and then its other files.
func forFiles(paths []string) (*Game, error) {
	settings := &Game{path: paths[0], File: nearestFile(paths[0])}
	if settings.File == "" {
		return settings, nil
	}
	source, err := text.Read(settings.File)
	if err != nil {
		return nil, err
	}
	settings.allGames, err = parse(settings.File, source)
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		if found := settings.listing(path); found != nil {
			return settings.withSettingsOf(found), nil
		}
	}
	return settings, nil
}

// listing returns what the file says about the game at a path, or nil.
func (g *Game) listing(path string) *Game {
	for _, listed := range g.allGames {
		if files.Same(listed.path, path) {
			return listed
		}
	}
	return nil
}

// withSettingsOf returns the game with the settings of one of the file's listings.
func (g *Game) withSettingsOf(listing *Game) *Game {
	settings := *listing
	settings.path, settings.allGames = g.path, g.allGames
	return &settings
}

// nearestFile returns the nearest project file in a game's folder or above it, or nothing.
func nearestFile(game string) string {
	folder, err := filepath.Abs(game)
	if err != nil {
		return ""
	}
	for {
		path := filepath.Join(folder, Name)
		if _, err := os.Lstat(path); err == nil {
			return relativeLike(path, game)
		}
		if filepath.Dir(folder) == folder {
			return ""
		}
		folder = filepath.Dir(folder)
	}
}

// relativeLike makes a path relative to the current folder if the game's is.
func relativeLike(path, game string) string {
	if here, err := os.Getwd(); err == nil && !filepath.IsAbs(game) {
		if short, err := filepath.Rel(here, path); err == nil && files.Same(short, path) {
			return short
		}
	}
	return path
}

// BlameWin places an error about the goal in Win at the line of the project file that gives it.
func (g *Game) BlameWin(err error) error { return text.Errorf(g.File, g.winLine, "%v", err) }

// BlameAws2c places an error about Aws2c at the line that gives it.
func (g *Game) BlameAws2c(err error) error { return text.Errorf(g.File, g.aws2cLine, "%v", err) }

// BlameFailOn places an error about FailOn at the line that gives it.
func (g *Game) BlameFailOn(err error) error { return text.Errorf(g.File, g.failOnLine, "%v", err) }

// Missing returns a note for each game that the file lists and that does not exist.
func (g *Game) Missing() []string {
	var notes []string
	for _, listed := range g.allGames {
		if _, err := os.Stat(listed.path); err != nil {
			notes = append(notes, g.note(listed.line,
				"there is no game %s; give its path from this file's folder, or remove it",
				text.Clip(listed.key, maxShown)))
		}
	}
	return notes
}
