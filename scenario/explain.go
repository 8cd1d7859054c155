package scenario

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// Limits on what a failure shows.
const (
	mostReplyLines = 12
	mostLineLength = 400
	mostMisses     = 3
	mostRefusals   = 3
)

// fail returns a failure that shows the latest turn.
func (p *player) fail(format string, args ...any) *failure {
	return p.failAt(len(p.play.Transcript())-1, format, args...)
}

// failAt returns a failure that shows a turn: its command, what the game said, and the rule that answered.
func (p *player) failAt(number int, format string, args ...any) *failure {
	failed := &failure{turn: &number, summary: fmt.Sprintf(format, args...)}
	turn := p.play.Transcript()[number]
	heading := "at the start"
	var reasons []string
	if number > 0 {
		play, err := p.replay(p.setup, number-1)
		if err != nil {
			return failed
		}
		game, _, at := play.Position()
		heading = fmt.Sprintf("after %s (command %d, in %s)", shown(turn.Input), number, text.Clip(game.World().RoomTitle(at.Room), mostQuoted))
		if turn.Fault == "" {
			reasons = append(reasons, examine(play, turn.Input).String())
		}
	}
	if reply := excerpt(turn.Output); len(reply) == 0 {
		failed.details = []string{heading + " the game said nothing"}
	} else {
		failed.details = append([]string{heading + " the game said:"}, reply...)
	}
	failed.details = append(failed.details, reasons...)
	return failed
}

// excerpt returns the lines of a reply, indented and without the blank ones.
func excerpt(output string) []string {
	var lines []string
	for line := range strings.Lines(output) {
		if line = text.Clip(line, mostLineLength); line != "" {
			lines = append(lines, "  "+line)
		}
	}
	return firstLines(lines, mostReplyLines, "  ")
}

func firstLines(lines []string, most int, indent string) []string {
	if len(lines) <= most+1 {
		return lines
	}
	return append(lines[:most:most], fmt.Sprintf("%s... and %d more lines", indent, len(lines)-most))
}

// answer is how a game dealt with a command.
type answer struct {
	rule   *machine.Rule // nil if none fired
	misses []engine.Miss // the rules that fitted the words, and failed
	// stock says that the reply was one line of the engine's own, and changed that the player or anything else moved.
	stock, changed bool
	reply          string
}

// examine types a command and says how it was answered.
func examine(play *engine.Playthrough, input string) answer {
	game, before, from := play.Position()
	a := firstReply(game, before.Clone(), from, input)
	turn, err := play.Type(input)
	if err != nil {
		return a
	}
	a.reply = turn.Output
	for _, miss := range play.Why() {
		if miss.Near && !slices.Contains(a.misses, miss) {
			a.misses = append(a.misses, miss)
		}
	}
	// What an idle turn would have changed as well is the work of timers, not of the command.
	idle := before.Clone()
	idle.Answer(game, from, game.World().Idle, false)
	next, after, to := play.Position()
	a.changed = to != from || next.World() != game.World()
	for v, variable := range game.World().Variables {
		// Some formats note each command in an unread variable, even one that they refuse.
		if !a.changed && !variable.PerTurn() && (variable.Use != machine.Unread || !a.stock) {
			a.changed = after.Values[v] != before.Values[v] && after.Values[v] != idle.Values[v]
		}
	}
	return a
}

// firstReply steps through a turn until something is printed. The rule that
// printed it answered, or else the first to fire: those after it act on their own.
func firstReply(game machine.Game, row *machine.Row, at machine.Point, input string) answer {
	phrases, world, log := game.Split(input), game.World(), &row.Log
	if len(phrases) == 0 {
		return answer{}
	}
	row.Detail = machine.WithText
	row.Listen(game, at, phrases[0], len(phrases) > 1)
	var a answer
	var reply []byte
	for steps := 0; steps < machine.MaxSteps && len(reply) == 0 && (steps == 0 || at.MidTurn()); steps++ {
		fired, said, length := len(log.Rules), len(log.Texts), len(log.Output)
		at = game.Step(row, at)
		reply = bytes.TrimSpace(log.Output[length:])
		if len(log.Rules) > fired && (a.rule == nil || len(reply) > 0) {
			a.rule = &world.Rules[log.Rules[fired]]
		}
		if texts := log.Texts[said:]; len(texts) == 1 && texts[0] != machine.NoText {
			a.stock = world.Texts[texts[0]].Kind == machine.Stock && len(reply) > 0 && !bytes.ContainsRune(reply, '\n')
		}
	}
	return a
}

func (a answer) String() string {
	parts, file := []string{"no rule answered"}, ""
	if a.rule != nil && a.rule.Builtin {
		parts[0] = "answered by the engine itself"
	} else if a.rule != nil {
		parts[0], file = "answered by "+a.rule.Source.String(), a.rule.Source.File
	}
	for _, miss := range a.misses[:min(len(a.misses), mostMisses)] {
		where := miss.Source.String()
		if miss.Source.File == file && miss.Source.Line > 0 {
			where = fmt.Sprintf("line %d", miss.Source.Line)
		}
		parts, file = append(parts, fmt.Sprintf("the rule at %s failed at %s", where, text.Clip(miss.Test, mostLineLength))), miss.Source.File
	}
	return strings.Join(parts, "; ")
}

// refused guesses whether the game turned the command down. No format says so outright.
func (a answer) refused() bool { return !a.changed && (a.stock || len(a.misses) > 0) }

// describeWalkthroughs says where the game ended in a walkthrough, and where the walkthrough first went astray.
func (p *player) describeWalkthroughs() []string {
	if len(p.followed) == 0 {
		return nil
	}
	var lines []string
	turns := p.play.Transcript()
	for _, s := range p.followed {
		if s.played > 0 && turns[s.first+s.played-1].Ended != "" {
			last := s.commands[s.played-1]
			_, _, at := p.play.Position()
			lines = append(lines, fmt.Sprintf("the game ended at %s:%d, after %s, in %s, with %s left",
				s.file, last.Line, shown(last.Input), text.Clip(p.world().RoomTitle(at.Room), mostQuoted), text.Count(len(s.commands)-s.played, "line")))
		}
	}
	if last := p.followed[len(p.followed)-1]; last.file != p.script.feature.path && !p.play.Ended() && last.played == len(last.commands) && last.played > 0 {
		lines = append(lines, fmt.Sprintf("the game was still running after %s:%d, with 0 lines left", last.file, last.commands[last.played-1].Line))
	}
	if refusals := p.refusals(); len(refusals) > 0 {
		lines = append(append(lines, "the first commands that were refused:"), refusals...)
	}
	return lines
}

func (p *player) refusals() []string {
	play, err := p.replay(p.setup, 0)
	turns, next := p.play.Transcript(), 1
	var lines []string
	for _, s := range p.followed {
		for ; err == nil && next < s.first; next++ {
			_, err = play.Type(turns[next].Input)
		}
		for _, command := range s.commands[:s.played] {
			if err != nil || len(lines) == mostRefusals {
				return lines
			}
			next++
			if a := examine(play, command.Input); a.refused() && command.Input != "" {
				lines = append(lines, fmt.Sprintf("  %s:%d: %s: %s", s.file, command.Line, shown(command.Input), cmp.Or(text.Clip(a.reply, mostQuoted), "no reply")))
			}
		}
	}
	return lines
}
