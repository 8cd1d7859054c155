// Package statuses reads and plays status-based stories: the folders of YAML,
// and their .can archives, that the program Aftertaste plays.
//
// A story is read in three stages. Its files become entities whose clauses are
// still text (read.go); the names in those clauses are resolved (link.go); and
// the result is given variables, rules and texts (world.go) and a list of the
// commands that are worth exploring (commands.go). A turn is in step.go.
package statuses

import (
	"encoding/json"

	"awstest/internal/machine"
)

// game is a story with its interpreter.
type game struct {
	*story
	world machine.World
	vars  turnVariables
	stock stockTexts
	// shown holds each of the world's texts as it is printed.
	shown []string
	// firstView and lastView bound the texts that a view is made of.
	firstView, lastView machine.TextID
	objects             []*entity
	// offers are the commands that the explorer tries. The command variable counts them from 1.
	offers  []offer
	offered map[command]int
	// catchAllOffer is the number of the offer that stands for every command that is not offered.
	catchAllOffer int
	// unspelled describes a command that a player may be able to type, though no phrase was found for it.
	unspelled string
	// metaRules holds the rules of the commands that leave the story.
	metaRules map[*word]machine.RuleID
}

// Open reads a story from its folder, its story.yml or a .can.
func Open(path string) (machine.Game, error) {
	files, err := readStoryFiles(path)
	if err != nil {
		return nil, err
	}
	g, err := load(path, files)
	if err != nil {
		return nil, err
	}
	return g, nil
}

func load(path string, files []file) (*game, error) {
	story, err := read(path, files)
	if err != nil {
		return nil, err
	}
	if err := story.link(); err != nil {
		return nil, err
	}
	g := &game{story: story}
	g.offerCommands()
	g.describeWorld()
	return g, nil
}

func (g *game) World() *machine.World { return &g.world }

func (g *game) Start(_ machine.State, room int32) machine.Point {
	return machine.Point{Room: room, Phase: opening}
}

func (g *game) Split(line string) []string { return []string{line} }

func (g *game) Where(s machine.State, at machine.Point, object int) machine.Whereabouts {
	t, e := turn{g, s, at}, g.objects[object]
	switch {
	// The view names a character even when it is invisible.
	case t.isHere(e) && (e.kind == character || t.isVisible(e)):
		return machine.Here
	case t.isCarried(e) && t.isVisible(e):
		return machine.Carried
	}
	return machine.Elsewhere
}

func (g *game) Give(s machine.State, object int) {
	e := g.objects[object]
	s.Set(e.placeVar, g.player.inventory.number)
	if e.sightVar != noVariable {
		s.Set(e.sightVar, 1)
	}
}

func (g *game) Trace(s machine.State, at machine.Point) ([]byte, error) {
	t, nouns := turn{g, s, at}, []string{}
	for _, e := range t.carried() {
		nouns = append(nouns, t.status(e).noun)
	}
	return json.Marshal(map[string][]string{"inventory": nouns})
}
