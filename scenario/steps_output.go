package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/internal/client/reply"
	"awstest/internal/text"
	"awstest/scenario/internal/steptext"
)

// expectedOutput is something to look for in what some turns printed.
type expectedOutput struct {
	name string
	in   func(turns []engine.Turn) bool
	// loosely, if set, looks for it in either letter case.
	loosely func(turns []engine.Turn) bool
}

func printed(turns []engine.Turn) string {
	size := len(turns)
	for _, turn := range turns {
		size += len(turn.Output)
	}
	var out strings.Builder
	out.Grow(size)
	for _, turn := range turns {
		out.WriteString(turn.Output)
		out.WriteByte('\n')
	}
	return out.String()
}

func expectWords(wanted string) expectedOutput {
	wanted = steptext.Plain(wanted)
	asPrinted := func(s string) string { return s }
	return expectedOutput{
		name:    steptext.Shown(wanted),
		in:      func(turns []engine.Turn) bool { return contains(turns, wanted, asPrinted) },
		loosely: func(turns []engine.Turn) bool { return contains(turns, wanted, strings.ToLower) },
	}
}

// contains looks for plain text in what some turns printed, once both have been converted. The text may run from one
// turn into the next. Only the end of the earlier output is kept, so a long walkthrough needs no more memory.
func contains(turns []engine.Turn, wanted string, convert func(string) string) bool {
	wanted = convert(wanted)
	recent := ""
	for _, turn := range turns {
		if output := convert(steptext.Plain(turn.Output)); output != "" {
			recent = recent[max(0, len(recent)-len(wanted)):] + " " + output
			if strings.Contains(recent, wanted) {
				return true
			}
		}
	}
	return false
}

func phrase(_ *player, argument string) (expectedOutput, error) {
	if steptext.Plain(steptext.Unquote(argument)) == "" {
		return expectedOutput{}, errors.New("there is nothing to look for; put some text between the quotes")
	}
	return expectWords(steptext.Unquote(argument)), nil
}

func matching(_ *player, argument string) (expectedOutput, error) {
	written := text.Straighten(steptext.Inner(argument))
	matches, err := steptext.Matcher(written)
	return expectedOutput{
		name: "text matching " + steptext.Shown(written),
		in:   func(turns []engine.Turn) bool { return matches(printed(turns)) },
	}, err
}

func message(p *player, argument string) (expectedOutput, error) {
	world := p.world()
	id, err := steptext.LookUp(argument, world.FindMessage)
	if err != nil {
		return expectedOutput{}, err
	}
	return expectedOutput{
		name: messageName(&world.Texts[id]),
		in: func(turns []engine.Turn) bool {
			return slices.ContainsFunc(turns, func(turn engine.Turn) bool { return slices.Contains(turn.Texts, id) })
		},
	}, nil
}

// sees makes a step that looks for something, or for its absence.
func sees(read func(p *player, argument string) (expectedOutput, error), wanted bool) action {
	return func(p *player, args []string) error {
		thing, err := read(p, args[0])
		if err != nil {
			return err
		}
		return p.look(thing, wanted)
	}
}

func (p *player) look(thing expectedOutput, wanted bool) error {
	turns := p.transcript()
	recent := turns[p.lastWhen:]
	if thing.in(recent) == wanted {
		return nil
	}
	latest := len(turns) - 1
	for latest >= 0 && !thing.in(turns[latest:latest+1]) {
		latest--
	}
	if !wanted {
		if latest < p.lastWhen {
			latest = len(turns) - 1
		}
		return p.failAt(latest, "expected not to see %s", thing.name)
	}
	failed := p.fail("expected to see %s", thing.name)
	switch {
	case thing.loosely != nil && thing.loosely(recent):
		failed.details = append(failed.details, "the text is there, but its capitals differ")
	case latest == 0:
		failed.details = append(failed.details, "the opening printed it, but `I see` looks only at the last When")
	case latest > 0:
		failed.details = append(failed.details,
			fmt.Sprintf("command %d, %s, printed it, but `I see` looks only at the last When",
				latest, steptext.Shown(turns[latest].Input)))
	}
	return failed
}

// isUnderstood checks each command of the last When.
func isUnderstood(p *player, _ []string) error {
	turns := p.transcript()
	first := max(p.lastWhen, 1)
	if first >= len(turns) {
		return errors.New("no command has been typed; put this step after one like `When I type \"north\"`")
	}
	play, err := p.replay(first - 1)
	for i := first; err == nil && i < len(turns); i++ {
		game, row, at := play.Position()
		input := turns[i].Input
		if input != "" && !reply.Understood(game, row, at, input) {
			command := steptext.Shown(input)
			return p.failAt(i, "expected %s to be understood, but the game answers it as it answers nonsense", command)
		}
		_, err = play.Type(input)
	}
	return err
}
