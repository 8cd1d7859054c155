package console

import (
	"fmt"
	"slices"
	"strings"

	"awstest/internal/text"
)

// command is something that the session does itself, without a turn passing.
type command struct {
	name, argument, meaning string
	run                     func(s *session, argument string) error
}

func commands() []command {
	return []command{
		{"/undo", "", "take back the last command, or /load", (*session).undo},
		{
			"/state", "[WORD]", "show the room, the objects and what has changed; or all that has WORD in its name",
			(*session).state,
		},
		{
			"/why", "[all]", "show the rules that the last command fired, and the test that each other rule failed",
			(*session).why,
		},
		{"/hint", "", "find the way to win from here", (*session).hint},
		{"/save", "[FILE]", "save the position in the current folder", (*session).save},
		{"/load", "[FILE]", "go back to a saved position", (*session).load},
		{"/help", "", "show this list", (*session).help},
		{"/quit", "", "stop playing", (*session).quit},
	}
}

func (s *session) runCommand(line string) error {
	name, argument, _ := strings.Cut(strings.ReplaceAll(line, "\t", " "), " ")
	all := commands()
	i := slices.IndexFunc(all, func(c command) bool { return strings.EqualFold(c.name, name) })
	if i < 0 {
		name = text.Clip(name, 40)
		return s.showOrStop(fmt.Errorf("%s is not one of awstest's commands; "+
			"/help lists them, and /%s sends the line to the game", name, name))
	}
	if argument != "" && all[i].argument == "" {
		return s.showOrStop(fmt.Errorf("%s takes nothing after it; type it alone", all[i].name))
	}
	return s.showOrStop(all[i].run(s, strings.TrimSpace(argument)))
}

func (s *session) help(string) error {
	for _, c := range commands() {
		s.say("%-14s %s", c.name+" "+c.argument, c.meaning)
	}
	s.say("Tab completes a word, and the arrow keys bring back earlier lines. " +
		"To send the game a line that begins with /, double it.")
	return nil
}

func (s *session) quit(string) error {
	s.stopped = true
	return nil
}

// maxUndone is how far back /undo reaches.
const maxUndone = 1000

func (s *session) saveForUndo() {
	if len(s.past) == maxUndone {
		s.past = slices.Delete(s.past, 0, 1)
	}
	s.past = append(s.past, s.play.Clone())
}

func (s *session) goBack() {
	s.play, s.past = s.past[len(s.past)-1], s.past[:len(s.past)-1]
}

func (s *session) undo(string) error {
	if len(s.past) == 0 {
		s.say("There is nothing to undo.")
		return nil
	}
	s.goBack()
	s.say("Undone. %s", s.describePosition())
	return nil
}

// describePosition says how far the playthrough has come.
func (s *session) describePosition() string {
	game, _, at := s.play.Position()
	room := text.Fold(game.World().RoomTitle(at.Room))
	if id := "room " + s.play.Last().Room.String(); room != id {
		room += " (" + id + ")"
	}
	return fmt.Sprintf("You are in %s, after %s.", room, text.Count(len(s.play.Transcript())-1, "command"))
}
