package explorer

import (
	"context"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/explorer/internal/diagnose"
	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/witness"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// ending is an ending that was reached, with the commands of its route.
type ending struct {
	Ending
	key      *learn.Key
	commands []learn.Command
}

// findEndings finds a route to each ending that was reached. It takes those that it can from the known ones.
func findEndings(ctx context.Context, d *diagnose.Diagnoser, under evidence.States, known []ending) (endings []ending) {
	for i, point := range d.Model.Points {
		same := func(e ending) bool { return e.key.SameEnding(&point.Key) }
		if i == 0 || point.Kind != learn.Ending || !under.Reached(int32(i)) || slices.ContainsFunc(endings, same) ||
			d.RestartsForEver(&point.Key) {
			continue
		}
		target := endingTarget(d.Model.World(), &point.Key)
		commands, route, ok := []learn.Command(nil), witness.Route{}, false
		for _, e := range known {
			if !ok && (e.key == nil || same(e)) {
				commands = e.commands
				route, ok = d.Verify(commands, target)
			}
		}
		if !ok {
			commands, route, ok = d.Route(ctx, d.Model.Commands(under.ToPoint(int32(i))), target)
		}
		if ok {
			e := nameEnding(d.Model.World(), &point.Key, route.Last())
			e.Route = routeOf(route)
			endings = append(endings, ending{e, &point.Key, commands})
		}
	}
	return endings
}

func endingTarget(world *machine.World, key *learn.Key) witness.Target {
	return witness.Target{Holds: func(m *witness.Moment) bool {
		if key.Rule != machine.NoRule && !slices.Contains(m.Rules, key.Rule) ||
			key.Last != machine.NoText && !slices.Contains(m.Texts, key.Last) {
			return false
		}
		return key.Restarts || m.At.Over() && m.At.Stop != machine.Broken &&
			(key.Last == machine.NoText || key.Last == lastMessage(world, m.Texts))
	}}
}

func lastMessage(world *machine.World, texts []machine.TextID) machine.TextID {
	for _, id := range slices.Backward(texts) {
		if int(id) < len(world.Texts) && world.Texts[id].Kind == machine.Message {
			return id
		}
	}
	return machine.NoText
}

// nameEnding gives the ending of a turn its message, its place in the source, and a goal that stands for it.
func nameEnding(world *machine.World, key *learn.Key, turn engine.Turn) Ending {
	e := Ending{Quitting: key.Quitting, Room: turn.Room}
	last := key.Last
	if last == machine.NoText && !e.Quitting {
		last = lastMessage(world, turn.Texts)
	}
	if last != machine.NoText {
		e.Message, e.Source = text.Fold(world.Texts[last].Content), world.Texts[last].Source
		e.Goal = goalFor(world, last, text.Fold(turn.Output))
	} else if lines := text.Lines(strings.TrimSpace(turn.Output)); len(lines) > 0 && !e.Quitting {
		e.Message = text.Fold(lines[len(lines)-1])
	}
	if key.Rule != machine.NoRule {
		e.Source = world.Rules[key.Rule].Source
	}
	return e
}

// goalFor returns the goal of printing a text, which came out as some output, or nothing.
func goalFor(world *machine.World, id machine.TextID, output string) string {
	if number := world.Texts[id].ID; number != "" {
		return "message:" + number
	}
	if phrase := uniquePrefix(world, id, output); phrase != "" {
		return "text:" + phrase
	}
	return ""
}

// uniquePrefix returns the opening words of a text, as printed: enough
// to read well, and to be in no other text if that can be.
func uniquePrefix(world *machine.World, id machine.TextID, output string) string {
	const readable = 40
	phrase := ""
	for _, word := range strings.Fields(world.Texts[id].Content) {
		longer := strings.TrimPrefix(phrase+" "+word, " ")
		if !strings.Contains(output, longer) {
			break
		}
		phrase = longer
		if len(phrase) >= readable || strings.HasSuffix(phrase, ".") || strings.HasSuffix(phrase, "!") {
			if goal, err := machine.ParseGoal(world, "text:"+phrase); err == nil && len(goal.Texts) == 1 {
				break
			}
		}
	}
	return phrase
}
