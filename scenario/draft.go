package scenario

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"awstest/engine"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// draft is a feature being written. All text of a game's goes in through quote
// or oneLine, or is known to be an ordinary command, so none of it is read as Gherkin.
type draft struct {
	out     strings.Builder
	keyword string // of the previous step
}

// oneLine makes text fit for a name or a comment.
func oneLine(s string, most int) string { return text.Printable(text.Clip(s, most)) }

func (d *draft) feature(name string, description ...string) {
	fmt.Fprintf(&d.out, "Feature: %s\n", oneLine(name, mostQuoted))
	for _, line := range description {
		fmt.Fprintf(&d.out, "  %s\n", line)
	}
}

func (d *draft) background() {
	d.out.WriteString("\n  Background:\n")
	d.keyword = ""
}

func (d *draft) scenario(name string, tags ...string) {
	d.out.WriteString("\n")
	if len(tags) > 0 {
		fmt.Fprintf(&d.out, "  @%s\n", strings.Join(tags, " @"))
	}
	fmt.Fprintf(&d.out, "  Scenario: %s\n", oneLine(name, 2*mostQuoted))
	d.keyword = ""
}

func (d *draft) comment(s string) {
	fmt.Fprintln(&d.out, strings.TrimRight("    # "+oneLine(s, mostLineLength), " "))
}

func (d *draft) paragraph() { d.out.WriteString("\n") }

func (d *draft) step(keyword, format string, args ...any) {
	word := keyword
	if keyword == d.keyword {
		word = "And"
	}
	d.keyword = keyword
	fmt.Fprintf(&d.out, "    %s %s\n", word, fmt.Sprintf(format, args...))
}

// bytes returns the feature, once it is known to be readable.
func (d *draft) bytes(path string) ([]byte, error) {
	if _, err := parseFeature(path, d.out.String()); err != nil {
		return nil, err
	}
	return []byte(d.out.String()), nil
}

// game writes the steps that name a game, from a feature in a folder, and say how it starts.
func (d *draft) game(game *engine.Game, folder string, setup engine.Setup) {
	path := identity(game.Path())
	if relative, err := filepath.Rel(identity(folder), path); err == nil {
		path = relative
	}
	d.step("Given", "the game %s", quote(filepath.ToSlash(path)))
	if setup.Win != "" {
		d.step("Given", "winning means %s", quote(setup.Win))
	}
	if setup.Room != "" {
		d.step("Given", "I start in %s", quote(setup.Room))
	}
	for _, name := range setup.Carrying {
		d.step("Given", "I start with %s", quote(name))
	}
	for _, s := range setup.Settings {
		switch s.Noun {
		case "marker":
			d.step("Given", "marker %s starts %s", s.Key, s.Value)
		case "location":
			d.step("Given", "location %s starts in state %s", s.Key, s.Value)
		case "status":
			d.step("Given", "%s starts with status %s", quote(s.Key), quote(s.Value))
		case "stat":
			d.step("Given", "the player's stat %s starts at %s", quote(s.Key), s.Value)
		default:
			d.step("Given", "%s %s starts at %s", s.Noun, s.Key, s.Value)
		}
	}
}

func (d *draft) draws(draws []int) {
	if len(draws) == 0 {
		return
	}
	written := make([]string, len(draws))
	for i, draw := range draws {
		written[i] = strconv.Itoa(draw)
	}
	d.step("Given", "the draws %s", strings.Join(written, ", "))
}

// commands writes the steps that type some lines.
func (d *draft) commands(world *machine.World, inputs []string) {
	const fewestWaited, fewestInBlock = 3, 4
	for len(inputs) > 0 {
		idle := leading(inputs, func(input string) bool { return input == world.Idle })
		block := 0
		for block < len(inputs) && ordinary(inputs[block]) && leading(inputs[block:min(block+fewestWaited, len(inputs))], func(input string) bool { return input == world.Idle }) < fewestWaited {
			block++
		}
		switch {
		case idle >= fewestWaited:
			block = min(idle, mostWaited)
			d.step("When", "I wait %d turns", block)
		case block >= fewestInBlock:
			d.block(inputs[:block])
		default:
			block = 1
			d.step("When", "I type %s", quote(inputs[0]))
		}
		inputs = inputs[block:]
	}
}

// block writes a doc string, of which the game plays only as much as comes before its ending.
func (d *draft) block(inputs []string) {
	d.step("When", "I type:")
	for _, line := range slices.Concat([]string{`"""`}, inputs, []string{`"""`}) {
		fmt.Fprintln(&d.out, strings.TrimRight("      "+line, " "))
	}
}

func leading(inputs []string, test func(string) bool) int {
	n := 0
	for n < len(inputs) && test(inputs[n]) {
		n++
	}
	return n
}

// ordinary reports whether a command reads back from a doc string as it is.
func ordinary(input string) bool {
	return quote(input) == `"`+input+`"` && input == strings.TrimSpace(input) && !strings.HasPrefix(input, "#")
}

// roomStep returns the check for a room: by its title, if that names no other.
func roomStep(world *machine.World, room *machine.Room) string {
	title := plain(room.Title)
	if found, err := lookUp(quote(title), world.FindRoom); err == nil && found.Number == room.Number && len(title) <= mostQuoted {
		return "I am in " + quote(title)
	}
	return "I am in room " + bare(room.ID().String())
}

// objectName returns how a step names an object, if any step can.
func objectName(world *machine.World, object int) (string, bool) {
	o := world.Objects[object]
	for _, name := range []string{quote(plain(o.Name)), "object " + o.ID, quote("object " + o.ID)} {
		if definition, arguments := match("I carry " + name); definition != nil && len(name) <= mostQuoted && text.Printable(name) == name {
			if found, err := lookUp(arguments[0], world.FindObject); err == nil && found == object {
				return name, true
			}
		}
	}
	return "", false
}

// bare returns an id without quotes, if it needs none.
func bare(id string) string {
	odd := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' }
	if id == "" || id != plainNumber(id) || strings.ContainsFunc(id, odd) {
		return quote(id)
	}
	return id
}
