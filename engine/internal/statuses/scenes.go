package statuses

import (
	"slices"
	"strings"

	"awstest/internal/machine"
)

// Scenes leaves out the names of objects, which are words of the vocabulary by their nature.
func (g *game) Scenes() []machine.Scene {
	// One word of a longer name counts as the name, since the player is likely to type the whole of it.
	meanings := map[string][]*word{}
	for text, s := range g.table {
		for _, piece := range strings.Fields(strings.ToLower(text)) {
			meanings[piece] = append(meanings[piece], s.word)
		}
	}
	scenes := make([]machine.Scene, len(g.world.Rooms))
	for i := range scenes {
		room := &g.world.Rooms[i]
		scenes[i] = machine.Scene{Room: room, Examine: func(typed string) machine.Reply {
			best := machine.UnknownWord
			for _, w := range meanings[typed] {
				best = max(best, g.replyIn(g.locations[room.Number], w))
			}
			return best
		}}
	}
	return scenes
}

func (g *game) replyIn(room *entity, w *word) machine.Reply {
	canBeHere := func(c candidate) bool {
		if c.entity == g.player {
			return true
		}
		places := g.world.Variables[c.placeVar].Values
		return places.Has(room.number) || places.Has(g.player.inventory.number)
	}
	switch {
	case w.class != name:
		return machine.OtherWord
	case w.locations[room] != nil || slices.ContainsFunc(w.candidates, canBeHere):
		return machine.OwnReply
	}
	return machine.DefaultReply
}
