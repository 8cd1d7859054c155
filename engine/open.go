// Package engine opens text adventures and plays them, deterministically.
package engine

import (
	"os"
	"path/filepath"
	"strings"

	"awstest/engine/internal/aqa"
	"awstest/engine/internal/aws"
	"awstest/engine/internal/stage"
	"awstest/engine/internal/statuses"
	"awstest/engine/internal/wander"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// readers maps a file's extension, in lower case, to the reader of its format. A folder has the extension "/".
var readers = map[string]func(path string) (machine.Game, error){
	".aws":   aws.Open,
	".stage": stage.Open,
	"/":      statuses.Open,
	".can":   statuses.Open,
	".yml":   statuses.Open,
	".gme":   aqa.Open,
	".wrld":  wander.Open,
	".misc":  wander.Open,
	".wld":   wander.Open,
	".msc":   wander.Open,
}

// IsGameName reports whether a path ends as the name of a game's file does.
func IsGameName(path string) bool { return readers[strings.ToLower(filepath.Ext(path))] != nil }

// Open reads a game: a .aws, .wrld or .misc (.wld or .msc), .gme or .stage file, or a story's
// folder, story.yml or .can. An error has a line for each of the first faults in the file.
func Open(path string) (*Game, error) {
	extension := strings.ToLower(filepath.Ext(path))
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		extension = "/"
	}
	read, ok := readers[extension]
	if !ok {
		if _, err := text.ReadBytes(path); err != nil {
			return nil, err
		}
		return nil, text.Errorf(path, 0, "this is not a kind of game that awstest reads; "+
			"give a .aws, .wrld, .gme, .stage or .can file, or a story's folder")
	}
	game, err := read(path)
	if err != nil {
		return nil, err
	}
	return &Game{path: path, machine: game}, nil
}
