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

	inLayout bool
}

// ParseGoal resolves `message:62`, `text:You have won` or `room:12` in a world.
func ParseGoal(world *World, spec string) (*Goal, error) {
	goal := &Goal{Spec: spec}
	kind, value, _ := strings.Cut(spec, ":")
	value = text.Fold(value)
	switch kind = strings.ToLower(strings.TrimSpace(kind)); {
	case kind == "message" && value != "":
		id, err := world.FindMessage(value)
		goal.Texts, goal.inLayout = []TextID{id}, err == nil && world.Texts[id].Kind == Layout
		return goal, err
	case kind == "text" && value != "":
		goal.Phrase = value
		for id, t := range world.Texts {
			if strings.Contains(text.Fold(t.Content), value) {
				goal.Texts = append(goal.Texts, TextID(id))
				goal.inLayout = goal.inLayout || t.Kind == Layout
			}
		}
		return goal, nil
	case kind == "room" && value != "":
		var err error
		goal.Room, err = world.FindRoom(value)
		return goal, err
	}
	return nil, fmt.Errorf("%q is not a goal; write message:62, text:You have won, or room:12", spec)
}

// Computed reports whether the goal is text that the game would have to put together while it runs.
func (g *Goal) Computed() bool { return g.inLayout || g.Phrase != "" && len(g.Texts) == 0 }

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
