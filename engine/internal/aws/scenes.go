package aws

import (
	"slices"

	"awstest/internal/machine"
)

// examineWords are the verbs with which players examine things, the likeliest first.
var examineWords = []string{"EXAMINE", "ESAMINA", "X", "INSPECT", "LOOK", "GUARDA"}

// examiner knows in which rooms examining each noun or actor has a reply of its own.
type examiner struct {
	*game
	replies map[meaning]machine.Set
	// commands are the nouns that work with no verb, such as directions.
	commands map[meaning]bool
}

func (g *game) Scenes() []machine.Scene {
	e := g.newExaminer()
	names := map[int][]string{}
	for _, o := range g.objects {
		names[o.place] = append(names[o.place], o.name)
	}
	var scenes []machine.Scene
	for i := range g.world.Rooms {
		room := &g.world.Rooms[i]
		scenes = append(scenes, machine.Scene{
			Room: room, Objects: names[int(room.Number)],
			Examine: func(word string) machine.Reply { return e.reply(int(room.Number), word) },
		})
	}
	return scenes
}

func (g *game) newExaminer() *examiner {
	e := &examiner{g, map[meaning]machine.Set{}, map[meaning]bool{}}
	first := slices.IndexFunc(examineWords, func(word string) bool {
		return g.entries[word] != nil && g.entries[word].kind == verb
	})
	rooms := map[meaning][]machine.Set{}
	for _, o := range g.summaries() {
		moves := o.movesByExit()
		examines := first >= 0 && o.section != high && o.words(fnVerb).Has(g.entries[examineWords[first]].code)
		for _, m := range g.nounsAnswered(o) {
			e.commands[m] = e.commands[m] || moves && o.words(fnVerb).Has(0)
			if examines {
				rooms[m] = append(rooms[m], o.rooms())
			}
		}
	}
	for m, sets := range rooms {
		e.replies[m] = unionOf(sets)
	}
	if first < 0 {
		e.replies = nil
	}
	return e
}

// nounsAnswered returns the words that a rule is written for: those it names,
// those in a short range, and those for which it prints something of their own.
func (g *game) nounsAnswered(o *ruleSummary) []meaning {
	const shortRange = 8
	found, nouns := o.meanings(), o.words(fnNoun1)
	byNoun := slices.ContainsFunc(o.actions, func(a action) bool {
		return a.op >= opMessage && len(a.args) > 0 && a.args[0].uses((*expr).isWord)
	})
	if byNoun || nouns.Size() <= shortRange {
		for code := range nouns.Intersect(g.world.Variables[varNoun1].Values).All() {
			found = append(found, meaning{noun, code})
		}
	}
	return found
}

func (e *examiner) reply(room int, word string) machine.Reply {
	entry, _, _ := e.nextWord(word, 0)
	switch {
	case entry == nil:
		return machine.UnknownWord
	case entry.kind != noun && entry.kind != actor || e.commands[entry.meaning()]:
		return machine.OtherWord
	case e.replies == nil || e.replies[entry.meaning()].Has(room):
		// A game with no verb for examining leaves nothing unanswered.
		return machine.OwnReply
	}
	return machine.DefaultReply
}
