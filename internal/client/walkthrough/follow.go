package walkthrough

import (
	"fmt"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/internal/client/reply"
	"awstest/internal/text"
)

// Follow types commands until they run out or the game ends, and returns those that are left.
func Follow(play *engine.Playthrough, commands []Command) (left []Command, err error) {
	for ; len(commands) > 0 && !play.Ended(); commands = commands[1:] {
		if _, err := play.Type(commands[0].Input); err != nil {
			return commands, err
		}
	}
	return commands, nil
}

// sampled is how many commands are looked at, to judge whether a walkthrough fits its game.
const sampled = 300

// CheckFit plays the start of a walkthrough, and returns an error if the game turns down most of it.
// Each different command counts once, so that a long wait in words that the game does not know is allowed.
func (w *Walkthrough) CheckFit(game *engine.Game, setup engine.Setup) error {
	// A few refusals of commands that were understood may be just what the author wants to record.
	const minRefused = 5
	play, err := game.Start(setup)
	if err != nil {
		return err
	}
	idle := game.Machine().World().Idle
	tried, worked, understood := map[string]bool{}, map[string]bool{}, map[string]bool{}
	var first *Command
	var firstReply string
	for _, command := range w.Commands[:min(len(w.Commands), sampled)] {
		if play.Ended() {
			break
		}
		answer := reply.Examine(play, command.Input)
		if command.Input == "" || command.Input == idle {
			continue
		}
		tried[command.Input] = true
		if answer.Understood {
			understood[command.Input] = true
		}
		if answer.Understood && !answer.RefusedByTheEngine() {
			worked[command.Input] = true
		} else if first == nil {
			first, firstReply = &command, answer.Text
		}
	}
	verb, count := "does not understand", len(tried)-len(understood)
	if 2*count <= len(tried) {
		verb, count = "refuses", len(tried)-len(worked)
	}
	if 2*count <= len(tried) || verb == "refuses" && count < minRefused {
		return nil
	}
	total := text.Count(len(tried), "different command")
	return text.Errorf(w.File, first.Line, "the game %s %d of %s here, starting with %s, to which it says %s; %s",
		verb, count, total, text.Quote(first.Input), text.Quote(firstReply), misfitAdvice)
}

const misfitAdvice = "check that this is the game's walkthrough, and write one command on each line"

// Notes returns what an author should know of how the file was read: its style, and that the game does not know
// most of its words. It plays nothing, so it suits a walkthrough that is followed from the middle of a game.
func (w *Walkthrough) Notes() []string {
	var notes []string
	if style := w.Style(); style != "" {
		notes = append(notes, style)
	}
	if w.parser == nil {
		return notes
	}
	known, unknown := map[string]bool{}, map[string]bool{}
	for _, command := range w.Commands[:min(len(w.Commands), sampled)] {
		input := command.Input
		switch {
		case input == "" || input == w.parser.source.Machine().World().Idle || strings.HasPrefix(input, "/"):
		case w.parser.knowsFirstWord(input) || w.parser.beginsWithLaterVerb(input):
			known[input] = true
		default:
			unknown[input] = true
		}
	}
	if len(unknown) > len(known) {
		notes = append(notes, fmt.Sprintf("%s: %d of %s begin with a word that the game does not know; %s",
			w.File, len(unknown), text.Count(len(known)+len(unknown), "different command"), misfitAdvice))
	}
	return notes
}

// HasChecks reports whether the file says what to expect of any reply.
func (w *Walkthrough) HasChecks() bool {
	return len(w.OpeningChecks) > 0 || slices.ContainsFunc(w.Commands, func(c Command) bool { return len(c.Checks) > 0 })
}
