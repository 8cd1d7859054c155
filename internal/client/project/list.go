package project

import (
	"cmp"
	"path/filepath"

	"go.yaml.in/yaml/v3"
)

// Games returns the nearest project file in a folder or above it, and the paths of the games that it lists.
// The file is empty if there is none.
func Games(folder string) (file string, paths []string, err error) {
	settings, err := forFiles([]string{folder})
	if err != nil {
		return "", nil, err
	}
	for _, listed := range settings.allGames {
		paths = append(paths, listed.path)
	}
	return settings.File, paths, nil
}

// Listed reports whether the project file lists the game.
func (g *Game) Listed() bool { return g.key != "" }

// CanBeListedHere reports whether the game is within the current folder, so that a project file there applies to it.
func (g *Game) CanBeListedHere() bool {
	key, err := g.keyIn(Name)
	return err == nil && filepath.IsLocal(key)
}

// List adds the game to its project file, or to a new one in the current folder, and returns the file's path.
// Win is the goal, or empty. The comment is written beside it.
func (g *Game) List(win, comment string) (string, error) {
	file := cmp.Or(g.File, Name)
	value := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"}
	settings := value
	if win != "" {
		value = scalar(win)
		settings = mapping("win", value)
	}
	value.LineComment = asComment(comment)
	return file, g.update(file, func(source string, current *Game) (string, error) {
		if current.line > 0 { // Another process has listed it.
			return source, nil
		}
		return add(file, source, []string{"games", current.key}, settings)
	})
}
