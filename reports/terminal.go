package reports

import (
	"bufio"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/fatih/color"

	"awstest/explorer"
	"awstest/internal/text"
)

// terminalWidth is where lists of commands wrap. Messages stay on one line, for editors and grep.
const terminalWidth = 100

var attributes = map[tone][]color.Attribute{
	good:   {color.FgGreen, color.Bold},
	bad:    {color.FgRed, color.Bold},
	unsure: {color.FgYellow, color.Bold},
	quiet:  {color.Faint},
	strong: {color.Bold},
}

// A span is some text in one tone.
type span struct {
	tone tone
	text string
}

// A terminal writes lines for a reader. All text goes through its line method, which escapes it.
type terminal struct {
	out    *bufio.Writer // remembers its first error
	colour bool
	findingRoutes
}

func newTerminal(w io.Writer, colour bool) *terminal {
	return &terminal{out: bufio.NewWriter(w), colour: colour}
}

// line writes spans as one line, whatever they hold.
func (t *terminal) line(spans ...span) {
	var line strings.Builder
	for _, s := range spans {
		shown := text.Printable(strings.ReplaceAll(s.text, "\n", " "))
		if t.colour && s.tone != plain && shown != "" {
			paint := color.New(attributes[s.tone]...)
			paint.EnableColor()
			shown = paint.Sprint(shown)
		}
		line.WriteString(shown)
	}
	_, _ = t.out.WriteString(text.Defuse(line.String()) + "\n")
}

func (t *terminal) say(tone tone, s string) { t.line(span{tone, s}) }

// heading starts a section.
func (t *terminal) heading(s string) {
	t.line()
	t.say(strong, s)
}

// route writes commands as a wrapped list, then the draws that they need, and then where the shipped game differs.
func (t *terminal) route(indent, label string, route explorer.Route) {
	line, lead := "", indent+label
	for _, phrase := range routePhrases(route.Commands, t.solution) {
		if line != "" && utf8.RuneCountInString(lead+line+phrase) > terminalWidth {
			t.line(span{quiet, lead}, span{plain, strings.TrimSuffix(line, " ")})
			line, lead = "", strings.Repeat(" ", len(lead))
		}
		line += phrase + " "
	}
	if line != "" {
		t.line(span{quiet, lead}, span{plain, strings.TrimSuffix(line, " ")})
	}
	if len(route.Draws) > 0 {
		t.line(span{quiet, indent + "draws: "}, span{plain, drawList(route.Draws)})
	}
	for _, sentence := range oddPhrases(route) {
		t.line(span{quiet, indent + sentence})
	}
	for _, sentence := range shippedDifferences(route) {
		t.line(span{plain, indent}, span{unsure, sentence})
	}
}

func (t *terminal) close() error { return t.out.Flush() }
