package compare

import (
	"fmt"
	"slices"
	"strings"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// describe returns a difference with its summary and its lines, and no commands yet.
func (c *commands) describe(cause cause) Difference {
	d := Difference{Kind: cause.kind}
	for side, world := range c.worlds {
		if source, ok := c.sourceOf(cause, side); ok {
			d.Sides[side] = Side{Source: source, Written: written(world, cause, side, source)}
		}
	}
	side, change := after, "changed"
	if cause.index[before] < 0 {
		change = "was added"
	} else if cause.index[after] < 0 {
		side, change = before, "was removed"
	}
	world, index := c.worlds[side], cause.index[side]
	switch {
	case cause.kind == Rule:
		d.Summary = "a rule " + change
		if comment := world.Rules[index].Comment; comment != "" {
			d.Summary = fmt.Sprintf("the rule %s %s", text.Quote(comment), change)
		}
	case cause.kind == Text && world.Texts[index].ID != "":
		d.Summary = fmt.Sprintf("message %s %s", world.Texts[index].ID, change)
	case cause.kind == Text:
		d.Summary = fmt.Sprintf("the text %s %s", text.Quote(text.Fold(world.Texts[index].Content)), change)
	case cause.kind == Word:
		d.Summary = c.describeWord(cause.word)
	case cause.kind == Exit:
		d.Summary = "the exits of " + world.RoomTitle(world.Rooms[index].Number) + " changed"
	case cause.kind == Start && cause.word != "":
		old := c.worlds[before]
		now, was := world.RoomTitle(world.First), old.RoomTitle(old.First)
		d.Summary = fmt.Sprintf("the game starts in %s, not in %s", now, was)
	case cause.kind == Start:
		old, now := &c.worlds[before].Variables[cause.index[before]], &world.Variables[index]
		d.Summary = fmt.Sprintf("at the start %s is %s, and was %s", now.Name, now.Show(now.Initial), old.Show(old.Initial))
	default:
		d.Summary = "the reply changed"
	}
	return d
}

func (c *commands) describeWord(word string) string {
	switch {
	case !c.knows(before, word):
		return "the word " + text.Quote(word) + " was added"
	case !c.knows(after, word):
		return "the word " + text.Quote(word) + " was removed"
	}
	return "the word " + text.Quote(word) + " changed its meaning"
}

func (c *commands) sourceOf(cause cause, side int) (source machine.Source, ok bool) {
	world, index := c.worlds[side], cause.index[side]
	switch {
	case cause.kind == Word && c.knows(side, cause.word):
		return wordSource(world, cause.word)
	case index < 0:
		return source, false
	case cause.kind == Rule, cause.kind == Reply:
		return world.Rules[index].Source, true
	case cause.kind == Text:
		return world.Texts[index].Source, true
	case cause.kind == Exit, cause.word != "":
		return world.Rooms[index].Source, true
	case c.objectOf[side][index] > 0:
		return world.Objects[c.objectOf[side][index]-1].Source, true
	}
	return source, false
}

// wordSource returns the first line that holds a word alone, as a dictionary's lines do.
func wordSource(world *machine.World, word string) (source machine.Source, ok bool) {
	for file, content := range world.Sources {
		i := slices.IndexFunc(text.Lines(content), func(line string) bool {
			return strings.EqualFold(strings.Trim(line, " \t-"), word)
		})
		if i >= 0 && (!ok || file < source.File) {
			source, ok = machine.Source{File: file, Line: i + 1}, true
		}
	}
	return source, ok
}

// written returns what changed as one game has it. The line alone may say little: a room's is only its number.
func written(world *machine.World, cause cause, side int, source machine.Source) string {
	switch index := cause.index[side]; {
	case cause.kind == Text:
		return text.Fold(world.Texts[index].Content)
	case cause.kind == Start && cause.word == "":
		variable := &world.Variables[index]
		return variable.Name + " is " + variable.Show(variable.Initial)
	case cause.kind == Start:
		return world.Rooms[index].Title
	case cause.kind == Exit:
		var exits []string
		for _, exit := range world.Rooms[index].Exits {
			exits = append(exits, exit.Direction+" to "+world.RoomTitle(exit.To))
		}
		return strings.Join(exits, ", ")
	}
	lines := text.Lines(world.Sources[source.File])
	if source.Line < 1 || source.Line > len(lines) {
		return ""
	}
	return strings.TrimSpace(lines[source.Line-1])
}
