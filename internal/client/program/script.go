package program

import (
	"regexp"
	"strings"
	"time"

	"awstest/engine"
	"awstest/internal/machine"
)

// dialect is the kind of program that plays a game: the format's own, or one that prints what the interpreter does.
type dialect struct{ native machine.Native }

// asides are what `awstest play` prints besides the game's text: its greeting, and warnings that name a line.
var asides = regexp.MustCompile(`(?m)^(Type /help for awstest.*|.+\.\w+:\d+: .*)\n`)

// comparable reduces text to what must be the same in the program and the interpreter.
// White space is left out, since programs wrap lines in their own ways, even inside words.
func (d dialect) comparable(text string) string {
	if d.native == nil {
		return withoutSpace(asides.ReplaceAllString(text, ""))
	}
	return withoutSpace(d.native.Comparable(text))
}

// script is one way in which a program may rightly play a turn.
type script struct {
	dialect
	// play has just played the turn.
	play *engine.Playthrough
	// text is all that the program should print, in comparable form. The offsets of inputs are into it.
	text   string
	inputs []machine.Interlude
	sleeps time.Duration
}

func (d dialect) script(play *engine.Playthrough, output machine.Output) *script {
	s := &script{dialect: d, play: play}
	if d.native == nil {
		output.Interludes = nil
	}
	var text strings.Builder
	from := 0
	for _, interlude := range output.Interludes {
		const longestSleep = 60
		to := min(interlude.Offset, len(output.Text))
		text.WriteString(d.comparable(output.Text[from:to] + interlude.Question))
		if interlude.Reads != machine.NoInput {
			interlude.Offset = text.Len()
			s.inputs = append(s.inputs, interlude)
		}
		text.WriteString(d.comparable(interlude.Reply))
		s.sleeps += time.Duration(min(max(interlude.Seconds, 0), longestSleep)) * time.Second
		from = to
	}
	s.text = text.String() + d.comparable(output.Text[from:])
	return s
}

func outputOf(turn engine.Turn) machine.Output {
	return machine.Output{Text: turn.Output, Interludes: turn.Interludes}
}

// sighting is what a program has done so far in a turn.
type sighting struct {
	// all is its output, and reply the same without the prompt, if that has come.
	all, reply       string
	prompted, exited bool
	answered         int
}

// progress is how a sighting stands with a script.
type progress uint8

const (
	departed progress = iota
	midway
	asking
	finished
)

// check compares a sighting, in comparable form, with the script.
func (s *script) check(seen sighting) progress {
	pending := seen.answered < len(s.inputs)
	text := s.text
	if pending {
		text = text[:s.inputs[seen.answered].Offset]
	}
	ends := s.play.Ended()
	switch {
	case seen.answered > len(s.inputs):
	case pending && seen.all == text && !seen.exited:
		return asking
	case !pending && ends && seen.exited && seen.all == text:
		return finished
	// A game may print its prompt as part of its text.
	case !pending && !ends && !seen.exited && seen.prompted &&
		(seen.reply == text || seen.all == text && !endsInArrow(text)):
		return finished
	case !seen.exited && strings.HasPrefix(text, seen.all):
		return midway
	}
	return departed
}

// endsInArrow reports whether text looks as if the usual prompt had come, when that is still to follow.
func endsInArrow(text string) bool { return strings.HasSuffix(text, ">") }
