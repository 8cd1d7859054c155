// Package randomgames writes small random games for property tests, a file for each format.
package randomgames

import (
	"os"
	"path/filepath"
	"testing"
)

// Game is a generated game.
type Game struct {
	Files map[string]string // contents, by path within a folder
	Main  string            // what to open: a file, or "." for the folder
	Goal  string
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
