// Package starter makes the files that an author begins with.
package starter

import (
	_ "embed"
	"path/filepath"
	"strings"

	"awstest"
	"awstest/engine"
	"awstest/internal/files"
	"awstest/scenario"
)

// ExampleGame is the name of the game that [Example] includes.
const ExampleGame = "observatory.aws"

const folder = "features"

//go:embed observatory.feature
var exampleFeature []byte

// Example returns a game, its walkthrough and a feature that tests it. Their names are paths from the current folder.
func Example() []scenario.File {
	return []scenario.File{
		{Name: ExampleGame, Content: []byte(awstest.ExampleGame)},
		{Name: filepath.Join(folder, "solution.txt"), Content: []byte(awstest.ExampleSolution)},
		{Name: filepath.Join(folder, "observatory.feature"), Content: exampleFeature},
	}
}

const nextSteps = `
    # Go on from here with steps like these. ` + "`awstest steps`" + ` lists them all.
    #   When I type "take lamp"
    #   Then I see "Taken."
    #   And I carry "lamp"
    #   When I follow the walkthrough "solution.txt"
    #   Then the game has ended
`

// Opening returns a feature that checks the opening of a game, and shows how to go on.
func Opening(play *engine.Playthrough) (scenario.File, error) {
	game := files.Absolute(play.Game().Path())
	name := strings.TrimLeft(strings.TrimSuffix(filepath.Base(game), filepath.Ext(game)), `./\`)
	if name == "" {
		name = "game"
	}
	path := filepath.Join(folder, name+".feature")
	feature, err := scenario.Record(play, scenario.Recording{Path: path, Name: "The game begins"})
	return scenario.File{Name: path, Content: append(feature, nextSteps...)}, err
}
