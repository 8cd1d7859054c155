package scenario

import (
	"awstest/engine"
	"awstest/internal/client/walkthrough"
)

// Command is an input line of a walkthrough: the Input that the player types, and its Line in the file, from 1.
type Command = walkthrough.Command

// ReadWalkthrough reads a file with one input line on each line. A blank line
// is an empty turn, and a line that begins with `#` is a comment.
func ReadWalkthrough(path string) ([]Command, error) {
	w, err := walkthrough.ReadPlain(path)
	if err != nil {
		return nil, err
	}
	return w.Commands, nil
}

// ReadSolution is ReadWalkthrough for a file in any of the styles in which solutions are published, such as a
// list with commas or a transcript. The game tells commands from prose. Style is a note that says how the file
// was read, and is empty for a plain one.
func ReadSolution(path string, game *engine.Game) (commands []Command, style string, err error) {
	w, err := walkthrough.Read(path, game)
	if err != nil {
		return nil, "", err
	}
	return w.Commands, w.Style(), nil
}

// Follow types commands until they run out or the game ends, and returns those that are left.
func Follow(play *engine.Playthrough, commands []Command) (left []Command, err error) {
	return walkthrough.Follow(play, commands)
}
