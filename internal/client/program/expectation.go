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

// awstestNotes are what `awstest play` prints besides the game's text: its greeting, and warnings that name a line.
var awstestNotes = regexp.MustCompile(`(?m)^(Type /help for awstest.*|.+\.\w+:\d+: .*)\n`)

// comparable reduces text to what must be the same in the program and the interpreter.
// White space is left out, since programs wrap lines in their own ways, even inside words.
func (d dialect) comparable(text string) string {
	if d.native == nil {
		return withoutSpace(awstestNotes.ReplaceAllString(text, ""))
	}
	return withoutSpace(d.native.Comparable(text))
}

// expectation is one way in which a program may rightly play a turn.
type expectation struct {
	dialect
	// play has just played the turn.
	play *engine.Playthrough
	// written is the turn's text, with whatever this dialect adds to an opening.
	written string
	// text is all that the program should print, in comparable form. The offsets of inputs are into it.
	text   string
	inputs []machine.Interlude
	sleeps time.Duration
}

func (d dialect) expect(play *engine.Playthrough, output machine.Output) *expectation {
	e := &expectation{dialect: d, play: play, written: output.Text}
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
			e.inputs = append(e.inputs, interlude)
		}
		text.WriteString(d.comparable(interlude.Reply))
		e.sleeps += time.Duration(min(max(interlude.Seconds, 0), longestSleep)) * time.Second
		from = to
	}
	e.text = text.String() + d.comparable(output.Text[from:])
	return e
}

func outputOf(turn engine.Turn) machine.Output {
	return machine.Output{Text: turn.Output, Interludes: turn.Interludes}
}

// observation is what a program has done so far in a turn.
type observation struct {
	// all is its output, and reply the same without the prompt, if that has come.
	all, reply       string
	prompted, exited bool
	answered         int
}

// progress is how far an observation has come through an expectation.
type progress uint8

const (
	mismatched progress = iota
	midway
	asking
	finished
)

// check compares an observation, in comparable form, with the expectation.
func (e *expectation) check(seen observation) progress {
	pending := seen.answered < len(e.inputs)
	text := e.text
	if pending {
		text = text[:e.inputs[seen.answered].Offset]
	}
	ends := e.play.Ended()
	switch {
	case seen.answered > len(e.inputs):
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
	return mismatched
}

// endsInArrow reports whether text looks as if the usual prompt had come, when that is still to follow.
func endsInArrow(text string) bool { return strings.HasSuffix(text, ">") }
