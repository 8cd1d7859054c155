package machine

import (
	"fmt"
	"slices"
	"strings"

	"awstest/internal/text"
)

// Goal is what counts as winning: a message, some text, or a room.
type Goal struct {
	Spec string // as the author wrote it
	// Texts are those whose printing reaches the goal.
	Texts []TextID
	// Phrase is the folded text of a text goal.
	Phrase string
	// Room is the room of a room goal, or nil.
	Room *Room

	// withoutSay says that a turn may reach the goal without saying one of Texts.
	withoutSay bool
}

// ParseGoal resolves `message:62`, `text:You have won` or `room:12` in a world.
func ParseGoal(world *World, spec string) (*Goal, error) {
	goal := &Goal{Spec: spec}
	kind, value, _ := strings.Cut(spec, ":")
	value = text.Fold(value)
	kind = strings.ToLower(strings.TrimSpace(kind))
	switch {
	case kind == "message" && value != "":
		id, err := world.FindMessage(value)
		goal.Texts, goal.withoutSay = []TextID{id}, err == nil && world.Texts[id].Kind == Layout
		return goal, err
	case kind == "text" && value != "":
		goal.findPhrase(world, value)
		return goal, nil
	case kind == "room" && value != "":
		var err error
		goal.Room, err = world.FindRoom(value)
		return goal, err
	}
	return nil, fmt.Errorf("%q is not a goal; write message:62, text:You have won, or room:12", spec)
}

// findPhrase finds every way in which a world could print a folded phrase.
func (g *Goal) findPhrase(world *World, phrase string) {
	g.Phrase = phrase
	pieces := newComposition(phrase)
	for id, t := range world.Texts {
		content := text.Fold(t.Content)
		pieces.add(content)
		if strings.Contains(content, phrase) {
			g.Texts = append(g.Texts, TextID(id))
			g.withoutSay = g.withoutSay || t.Kind == Layout
		}
	}
	for _, fragment := range world.Fragments {
		fragment = text.Fold(fragment)
		pieces.add(fragment)
		g.withoutSay = g.withoutSay || strings.Contains(fragment, phrase)
	}
	g.withoutSay = g.withoutSay || pieces.possible()
}

// Computed reports whether watching for the goal's Texts is not enough, so that the output of each
// turn has to be read. That is so if the game could put the phrase together while it runs, even
// though some text holds all of it too. It is also so of a goal that is [Goal.Unwritten].
func (g *Goal) Computed() bool { return g.withoutSay || g.Unwritten() }

// Unwritten reports whether the goal is a phrase that is in no text of the game,
// and that its pieces cannot make. Such a goal is probably misspelt.
func (g *Goal) Unwritten() bool { return g.Phrase != "" && len(g.Texts) == 0 && !g.withoutSay }

// Nearest returns the wording in the world's texts that is closest to
// the phrase of a text goal, or nothing if none is close.
func (g *Goal) Nearest(world *World) string {
	search := newWordingSearch(g.Phrase)
	// A message is the likeliest goal, so it wins a tie.
	for _, messages := range []bool{true, false} {
		for _, t := range world.Texts {
			if (t.Kind == Message) == messages {
				search.scan(t.Content)
			}
		}
	}
	for _, fragment := range world.Fragments {
		search.scan(fragment)
	}
	return search.best
}

// Reached reports whether a turn reached the goal. A text goal needs the turn's text.
func (g *Goal) Reached(log *Log) bool {
	switch {
	case g.Room != nil:
		return slices.Contains(log.Rooms, g.Room.Number)
	case g.Phrase != "":
		return strings.Contains(text.Fold(string(log.Spoken)), g.Phrase)
	}
	return slices.Contains(log.Texts, g.Texts[0])
}
