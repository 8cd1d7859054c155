// Package generate writes features: from a playthrough, and from what an exploration found.
package generate

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"awstest/engine"
	"awstest/internal/client/walkthrough"
	"awstest/internal/files"
	"awstest/internal/machine"
	"awstest/internal/text"
	"awstest/scenario/internal/steptext"
)

// draft is a feature being written. All text of a game's goes in through steptext.Quote
// or oneLine, or is known to be an ordinary command, so none of it is read as Gherkin.
type draft struct {
	out     strings.Builder
	keyword string // of the previous step
}

// maxCommentLength is the most characters in a comment.
const maxCommentLength = 400

// oneLine makes text fit for a name or a comment.
func oneLine(s string, most int) string { return text.Printable(text.Clip(s, most)) }

func (d *draft) feature(name string, description ...string) {
	fmt.Fprintf(&d.out, "Feature: %s\n", oneLine(name, steptext.MaxQuoted))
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
	fmt.Fprintf(&d.out, "  Scenario: %s\n", oneLine(name, 2*steptext.MaxQuoted))
	d.keyword = ""
}

func (d *draft) comment(s string) {
	fmt.Fprintln(&d.out, strings.TrimRight("    # "+oneLine(s, maxCommentLength), " "))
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

func (d *draft) checks(steps []string) {
	for _, check := range steps {
		d.step("Then", "%s", check)
	}
}

// game writes the steps that name a game, from a feature in a folder, and say how it starts.
func (d *draft) game(game *engine.Game, folder string, setup engine.Setup) {
	path := files.Absolute(game.Path())
	if relative, err := filepath.Rel(files.Absolute(folder), path); err == nil {
		path = relative
	}
	d.step("Given", "the game %s", steptext.Quote(filepath.ToSlash(path)))
	if setup.Win != "" {
		d.step("Given", "winning means %s", steptext.Quote(setup.Win))
	}
	if setup.Room != "" {
		d.step("Given", "I start in %s", steptext.Quote(setup.Room))
	}
	for _, p := range setup.Placing {
		d.step("Given", "%s starts in %s", steptext.Quote(p.Object), steptext.Quote(p.Room))
	}
	for _, name := range setup.Carrying {
		d.step("Given", "I start with %s", steptext.Quote(name))
	}
	for _, s := range setup.Settings {
		value := "as " + steptext.Quote(s.Value)
		if _, err := strconv.Atoi(s.Value); err == nil {
			value = "at " + s.Value
		}
		d.step("Given", "%s starts %s", steptext.Quote(s.Noun+" "+s.Key), value)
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
	const minWaited, minInBlock = 3, 4
	// Gherkin's time to read a doc string grows with the square of its length.
	const maxInBlock = 1000
	waits := func(from, most int) int {
		return countLeading(inputs[from:min(from+most, len(inputs))], func(input string) bool { return input == world.Idle })
	}
	for len(inputs) > 0 {
		count := 0
		startsWait := func(i int) bool { return waits(i, minWaited) == minWaited }
		for count < min(len(inputs), maxInBlock) && fitsDocString(inputs[count]) && !startsWait(count) {
			count++
		}
		switch idle := waits(0, steptext.MaxWaited); {
		case idle >= minWaited:
			count = idle
			d.step("When", "I wait %d turns", count)
		case count >= minInBlock:
			d.block(inputs[:count])
		default:
			count = 1
			d.step("When", "I type %s", steptext.Quote(inputs[0]))
		}
		inputs = inputs[count:]
	}
}

// block writes a doc string, of which the game plays only as much as comes before its ending.
func (d *draft) block(inputs []string) {
	d.step("When", "I type:")
	for _, line := range slices.Concat([]string{`"""`}, inputs, []string{`"""`}) {
		fmt.Fprintln(&d.out, strings.TrimRight("      "+line, " "))
	}
}

func countLeading(inputs []string, test func(string) bool) int {
	n := 0
	for n < len(inputs) && test(inputs[n]) {
		n++
	}
	return n
}

// fitsDocString reports whether a command reads back from a doc string as it is.
func fitsDocString(input string) bool {
	return steptext.Quote(input) == `"`+input+`"` && walkthrough.IsPlain(input)
}

// roomStep returns the check for a room: by its title, if that names no other.
func roomStep(world *machine.World, room *machine.Room) string {
	title := steptext.Plain(room.Title)
	found, err := steptext.LookUp(steptext.Quote(title), world.FindRoom)
	if err == nil && found.Number == room.Number && len(title) <= steptext.MaxQuoted {
		return "I am in " + steptext.Quote(title)
	}
	return "I am in room " + quoteIfNeeded(room.ID().String())
}

var isObjectValue = regexp.MustCompile(`^(?:` + steptext.QuotedText + `|` + steptext.ObjectByID + `)$`).MatchString

// objectName returns how a step names an object, if any step can.
func objectName(world *machine.World, object int) (string, bool) {
	o := world.Objects[object]
	byID := "object " + o.ID
	for _, name := range []string{steptext.Quote(steptext.Plain(o.Name)), byID, steptext.Quote(byID)} {
		if !isObjectValue(name) || len(name) > steptext.MaxQuoted || text.Printable(name) != name {
			continue
		}
		if found, err := steptext.LookUp(name, world.FindObject); err == nil && found == object {
			return name, true
		}
	}
	return "", false
}

// quoteIfNeeded returns an id without quotes, if it needs none.
func quoteIfNeeded(id string) string {
	odd := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' }
	if id == "" || id != steptext.PlainNumber(id) || strings.ContainsFunc(id, odd) {
		return steptext.Quote(id)
	}
	return id
}
