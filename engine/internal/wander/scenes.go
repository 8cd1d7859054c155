package wander

import (
	"slices"

	"awstest/internal/machine"
)

// Scenes implements [machine.Scenic]. Wander has no verb for examining, so a
// word has a reply of its own if any pattern in the location names it.
func (g *game) Scenes() []machine.Scene {
	lying := map[int][]string{}
	for i, o := range g.objects {
		start := g.words.entries[o.word].start
		lying[start] = append(lying[start], g.world.Objects[i].Name)
	}
	scenes := make([]machine.Scene, len(g.world.Rooms))
	for i := range scenes {
		room := &g.world.Rooms[i]
		l := g.numbered[int(room.Number)]
		examine := func(word string) machine.Reply { return g.reply(l, word) }
		scenes[i] = machine.Scene{Room: room, Objects: lying[l.number], Examine: examine}
	}
	return scenes
}

func (g *game) reply(l *location, word string) machine.Reply {
	index := g.words.indexes[word]
	e := g.words.entry(index)
	names := func(s *script) bool {
		return slices.ContainsFunc(s.patterns, func(p pattern) bool { return slices.Contains(p.words, e.root) })
	}
	switch {
	case index == 0 || e.late && !slices.ContainsFunc(l.views, func(v *view) bool { return v.mentions(index) }):
		return machine.UnknownWord
	case e.root <= wordAll:
		return machine.OtherWord
	case names(&g.pre) || names(&g.post) ||
		slices.ContainsFunc(l.blocks(), func(b *block) bool { return names(&b.script) }):
		return machine.OwnReply
	}
	return machine.DefaultReply
}
