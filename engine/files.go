package engine

import (
	"maps"
	"slices"
)

// Files returns the path that the game was opened by, and every other file that it was read from.
func (g *Game) Files() []string {
	others := slices.Sorted(maps.Keys(g.machine.World().Sources))
	return append([]string{g.path}, slices.DeleteFunc(others, func(file string) bool { return file == g.path })...)
}
