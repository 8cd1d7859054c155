package scenario

import (
	"cmp"
	"fmt"
	"strings"

	"awstest/internal/client/reply"
	"awstest/internal/text"
	"awstest/scenario/internal/steptext"
)

// Limits on what a failure shows.
const (
	maxReplyLines = 12
	maxLineLength = 400
	maxMisses     = 3
	maxRefusals   = 3
)

// failure is a step that the game did not live up to.
type failure struct {
	line    int  // 0 is the step's own
	turn    *int // the turn that the failure shows, if any
	summary string
	details []string
}

func (f *failure) Error() string { return f.summary }

// fail returns a failure that shows the latest turn.
func (p *player) fail(format string, args ...any) *failure {
	return p.failAt(len(p.transcript())-1, format, args...)
}

// failAt returns a failure that shows a turn: its command, what the game said, and the rule that answered.
func (p *player) failAt(number int, format string, args ...any) *failure {
	failed := &failure{turn: &number, summary: fmt.Sprintf(format, args...)}
	turn := p.transcript()[number]
	heading := "at the start"
	var problems []string
	if number > 0 && p.isAlone() {
		heading = fmt.Sprintf("after %s (command %d)", steptext.Shown(turn.Input), number)
	} else if number > 0 {
		play, err := p.replay(number - 1)
		if err != nil {
			return failed
		}
		game, _, at := play.Position()
		room := text.Clip(game.World().RoomTitle(at.Room), maxQuoted)
		heading = fmt.Sprintf("after %s (command %d, in %s)", steptext.Shown(turn.Input), number, room)
		if turn.Fault == "" {
			problems = append(problems, p.game.settings.WithNames(describeAnswer(reply.Examine(play, turn.Input))))
		}
	}
	if said := excerpt(turn.Output); len(said) == 0 {
		failed.details = []string{heading + " the game said nothing"}
	} else {
		failed.details = append([]string{heading + " the game said:"}, said...)
	}
	failed.details = append(failed.details, problems...)
	return failed
}

// excerpt returns the lines of a reply, indented and without the blank ones.
func excerpt(output string) []string {
	var lines []string
	for line := range strings.Lines(output) {
		line = text.Clip(line, maxLineLength)
		if line != "" {
			lines = append(lines, "  "+line)
		}
	}
	return firstLines(lines, maxReplyLines, "  ")
}

func firstLines(lines []string, most int, indent string) []string {
	if len(lines) <= most+1 {
		return lines
	}
	return append(lines[:most:most], fmt.Sprintf("%s... and %d more lines", indent, len(lines)-most))
}

// describeAnswer names the rule that answered a command, and those that nearly did.
func describeAnswer(a reply.Answer) string {
	parts, file := []string{"no rule answered"}, ""
	if a.Rule != nil && a.Rule.Builtin {
		parts[0] = "answered by the engine itself"
	} else if a.Rule != nil {
		parts[0], file = "answered by "+a.Rule.Source.String(), a.Rule.Source.File
	}
	for _, miss := range a.Misses[:min(len(a.Misses), maxMisses)] {
		where := miss.Source.String()
		if miss.Source.File == file && miss.Source.Line > 0 {
			where = fmt.Sprintf("line %d", miss.Source.Line)
		}
		parts = append(parts, fmt.Sprintf("the rule at %s failed at %s", where, text.Clip(miss.Test, maxLineLength)))
		file = miss.Source.File
	}
	return strings.Join(parts, "; ")
}

// describeWalkthroughs says where the game ended in a walkthrough, and where the walkthrough first went astray.
func (p *player) describeWalkthroughs() []string {
	if len(p.followed) == 0 {
		return nil
	}
	var lines []string
	turns := p.transcript()
	for _, s := range p.followed {
		if s.played > 0 && turns[s.first+s.played-1].Ended != "" {
			last := s.commands[s.played-1]
			lines = append(lines, fmt.Sprintf("the game ended at %s:%d, after %s,%s with %s left",
				s.file, last.Line, steptext.Shown(last.Input), p.inRoom(), text.Count(len(s.commands)-s.played, "line")))
		}
	}
	last := p.followed[len(p.followed)-1]
	ranOut := last.played > 0 && last.played == len(last.commands) && !p.ended()
	if ranOut && last.file != p.script.feature.path {
		lines = append(lines, fmt.Sprintf("the game was still running after %s:%d, with 0 lines left",
			last.file, last.commands[last.played-1].Line))
	}
	if refusals := p.refusals(); len(refusals) > 0 {
		lines = append(append(lines, "the first commands that were refused:"), refusals...)
	}
	return lines
}

// inRoom says where the player is, as part of a sentence. A program does not tell.
func (p *player) inRoom() string {
	if p.isAlone() {
		return ""
	}
	_, _, at := p.play.Position()
	return " in " + text.Clip(p.world().RoomTitle(at.Room), maxQuoted) + ","
}

// refusals lists the first commands of the walkthroughs that the game turned down.
func (p *player) refusals() []string {
	// Examining a command plays it several times, and a walkthrough that goes astray does so early.
	const maxExamined = 10_000
	if p.isAlone() || p.play == nil {
		return nil
	}
	play, err := p.replay(0)
	turns, next := p.transcript(), 1
	var lines []string
	for _, s := range p.followed {
		for ; err == nil && next < s.first; next++ {
			_, err = play.Type(turns[next].Input)
		}
		for _, command := range s.commands[:s.played] {
			if err != nil || len(lines) == maxRefusals || next > maxExamined {
				return lines
			}
			next++
			a := reply.Examine(play, command.Input)
			if a.Refused() && command.Input != "" {
				lines = append(lines, fmt.Sprintf("  %s:%d: %s: %s", s.file, command.Line,
					steptext.Shown(command.Input), cmp.Or(text.Clip(a.Text, maxQuoted), "no reply")))
			}
		}
	}
	return lines
}
