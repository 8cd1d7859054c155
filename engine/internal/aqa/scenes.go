package aqa

import (
	"slices"
	"strings"

	"awstest/internal/machine"
)

// Scenes implements [machine.Scenic]. The parser knows only whole names, so a
// word counts as known when it is part of one.
func (g *game) Scenes() []machine.Scene {
	type mention struct {
		word     string
		location int
	}
	known, present := map[string]bool{}, map[mention]bool{}
	note := func(name string, location int) {
		for word := range strings.FieldsSeq(strings.ToLower(name)) {
			known[word], present[mention{word, location}] = true, true
		}
	}
	for _, it := range g.items {
		note(it.name, it.location)
	}
	for _, c := range g.characters {
		note(c.name, c.location)
	}
	scenes := make([]machine.Scene, len(g.places))
	for i := range scenes {
		scenes[i] = machine.Scene{Room: &g.world.Rooms[i], Examine: func(word string) machine.Reply {
			switch {
			case present[mention{word, i + 1}] || present[mention{word, carried}]:
				return machine.OwnReply
			case known[word]:
				return machine.DefaultReply
			case slices.Contains(directions[:], word):
				return machine.OtherWord
			}
			return machine.UnknownWord
		}}
	}
	return scenes
}
