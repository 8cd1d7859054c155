package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/internal/text"
)

// sight is something to look for in what some turns printed.
type sight struct {
	name string
	in   func(turns []engine.Turn) bool
	// loosely, if set, looks for it in either letter case.
	loosely func(turns []engine.Turn) bool
}

func printed(turns []engine.Turn) string {
	var out strings.Builder
	for _, turn := range turns {
		out.WriteString(turn.Output + "\n")
	}
	return out.String()
}

func words(wanted string) sight {
	wanted = plain(wanted)
	return sight{
		name: shown(wanted),
		in:   func(turns []engine.Turn) bool { return strings.Contains(plain(printed(turns)), wanted) },
		loosely: func(turns []engine.Turn) bool {
			return strings.Contains(strings.ToLower(plain(printed(turns))), strings.ToLower(wanted))
		},
	}
}

func phrase(_ *player, argument string) (sight, error) {
	if plain(unquote(argument)) == "" {
		return sight{}, errors.New("there is nothing to look for; put some text between the quotes")
	}
	return words(unquote(argument)), nil
}

// matching tries the text both folded and as printed, where ^ and $ hold at each line.
func matching(_ *player, argument string) (sight, error) {
	written := straighten(inner(argument))
	if _, err := compile(written); err != nil {
		return sight{}, err
	}
	pattern, err := compile("(?m)" + written)
	return sight{name: "text matching " + shown(written), in: func(turns []engine.Turn) bool {
		output := printed(turns)
		return pattern.MatchString(plain(output)) || pattern.MatchString(straighten(output))
	}}, err
}

func message(p *player, argument string) (sight, error) {
	world := p.world()
	id, err := lookUp(argument, world.FindMessage)
	if err != nil {
		return sight{}, err
	}
	return sight{
		name: fmt.Sprintf(`message %s ("%s")`, world.Texts[id].ID, text.Clip(world.Texts[id].Content, 60)),
		in: func(turns []engine.Turn) bool {
			return slices.ContainsFunc(turns, func(turn engine.Turn) bool { return slices.Contains(turn.Texts, id) })
		},
	}, nil
}

// sees makes a step that looks for something, or for its absence.
func sees(read func(p *player, argument string) (sight, error), wanted bool) action {
	return func(p *player, s *step) error {
		thing, err := read(p, s.arguments[0])
		if err != nil {
			return err
		}
		return p.look(thing, wanted)
	}
}

func (p *player) look(thing sight, wanted bool) error {
	turns := p.play.Transcript()
	recent := turns[p.since:]
	if thing.in(recent) == wanted {
		return nil
	}
	latest := len(turns) - 1
	for latest >= 0 && !thing.in(turns[latest:latest+1]) {
		latest--
	}
	if !wanted {
		if latest < p.since {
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
		failed.details = append(failed.details, fmt.Sprintf("command %d, %s, printed it, but `I see` looks only at the last When", latest, shown(turns[latest].Input)))
	}
	return failed
}
