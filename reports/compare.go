package reports

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/text"
)

// CompareJSON writes a comparison as JSON.
func CompareJSON(w io.Writer, comparison *explorer.Comparison) error {
	c := *comparison
	c.Schema, c.Doubts, c.Missing = schema, nonNil(c.Doubts), nonNil(c.Missing)
	c.Came, c.Went = mapSlice(c.Came, findingWithLists), mapSlice(c.Went, findingWithLists)
	c.Differences = mapSlice(c.Differences, func(d explorer.Difference) explorer.Difference {
		d.Draws, d.Old.Commands, d.New.Commands = nonNil(d.Draws), nonNil(d.Old.Commands), nonNil(d.New.Commands)
		return d
	})
	return writeJSON(w, c)
}

// CompareHTML writes a comparison as one page, with the two replies of each difference side by side.
func CompareHTML(w io.Writer, c *explorer.Comparison) error {
	verdict, verdictTone := compareVerdict(c)
	style := pageAsset("page/base.css") + pageAsset("page/compare/*.css")
	return writeHTML(w, "page/compare/compare.html", style, "", struct {
		Verdict     string
		Tone        tone
		Differences []explorer.Difference
		Sections    []section
	}{verdict, verdictTone, c.Differences, compareSections(c)})
}

// CompareTerminal writes a comparison for a reader.
func CompareTerminal(w io.Writer, c *explorer.Comparison, colour bool) error {
	t := newTerminal(w, colour)
	headline, tone := compareVerdict(c)
	t.say(tone, headline)
	for _, d := range c.Differences {
		t.difference(d)
	}
	for _, s := range compareSections(c) {
		t.heading(s.Title)
		for _, item := range s.Items {
			t.say(plain, "  "+item)
		}
	}
	return t.close()
}

func (t *terminal) difference(d explorer.Difference) {
	t.heading(d.Message)
	if slices.Equal(d.Old.Commands, d.New.Commands) {
		t.route("  ", "after: ", explorer.Route{Commands: d.Old.Commands, Draws: d.Draws})
	} else {
		t.route("  ", "old, after: ", explorer.Route{Commands: d.Old.Commands})
		t.route("  ", "new, after: ", explorer.Route{Commands: d.New.Commands, Draws: d.Draws})
	}
	if len(d.Old.Commands) == 0 {
		t.say(quiet, "  in the opening")
	}
	for _, side := range sidesOf(d) {
		t.line(span{quiet, "  " + side.Label + ": "}, span{plain, side.Place})
		// Lines that both games print are left out here, unless only their order changed.
		shown := slices.DeleteFunc(slices.Clone(side.Reply), func(line replyLine) bool { return !line.Changed })
		if len(shown) == 0 {
			shown = side.Reply
		}
		for _, line := range shown {
			t.say(side.Tone, "    "+line.Text)
		}
	}
}

// shownSide is one game's half of a difference.
type shownSide struct {
	Label, Place, Commands string
	Tone                   tone
	Reply                  []replyLine
}

// replyLine is a line of a reply. It is Changed if the other game's reply lacks it.
type replyLine struct {
	Text    string
	Changed bool
}

func sidesOf(d explorer.Difference) []shownSide {
	show := func(label string, tone tone, side, other explorer.DifferenceSide) shownSide {
		place := strings.TrimSuffix(side.String()+": "+text.Clip(side.Text, 120), ": ")
		place = cmp.Or(place, "(no line)")
		others := replyLines(other)
		return shownSide{
			Label: label, Place: place, Tone: tone, Commands: strings.Join(commandPhrases(side.Commands), " "),
			Reply: mapSlice(replyLines(side), func(line string) replyLine {
				return replyLine{line, !slices.Contains(others, line)}
			}),
		}
	}
	return []shownSide{show("old", bad, d.Old, d.New), show("new", good, d.New, d.Old)}
}

func replyLines(side explorer.DifferenceSide) []string {
	lines := slices.DeleteFunc(text.Lines(side.Reply), func(line string) bool { return strings.TrimSpace(line) == "" })
	switch {
	case side.Ended == "fault":
		return append(lines, "(the game breaks)")
	case side.Ended != "":
		return append(lines, "(the game ends)")
	case len(lines) == 0:
		return []string{"(nothing)"}
	}
	return lines
}

func compareVerdict(c *explorer.Comparison) (string, tone) {
	games := fmt.Sprintf("from %s to %s", c.Old.Game, c.New.Game)
	switch {
	case c.Changed == explorer.None:
		return "Nothing changed for a player " + games + ".", good
	case c.Changed == explorer.Unknown:
		return "No difference was found " + games + ", but some could not be ruled out.", unsure
	case len(c.Missing) > 0 && len(c.Differences) == 0:
		return fmt.Sprintf("%s and %s differ in %s that only one has.",
			c.Old.Game, c.New.Game, text.Count(len(c.Missing), "thing")), bad
	case len(c.Missing) > 0:
		return fmt.Sprintf("%s %s, and %s that only one has.",
			text.Count(len(c.Differences), "difference"), games, text.Count(len(c.Missing), "thing")), bad
	case len(c.Differences) == 0:
		return "A verdict changed " + games + ".", bad
	}
	return fmt.Sprintf("%s %s.", text.Count(len(c.Differences), "difference"), games), bad
}

// compareSections returns the lists that follow the differences, without the empty ones.
func compareSections(c *explorer.Comparison) []section {
	lacking := func(edition string) (items []string) {
		for _, m := range c.Missing {
			if m.From == edition {
				items = append(items, strings.TrimPrefix(fmt.Sprintf("%s: %s %s", m.Source, m.Kind, m.Name), ": "))
			}
		}
		return items
	}
	var verdicts []string
	for _, v := range [][3]string{
		{"The goal", c.Old.Goal, c.New.Goal},
		{"Can be won", string(c.Old.Winnable), string(c.New.Winnable)},
		{"Unwinnable states", string(c.Old.UnwinnableStates), string(c.New.UnwinnableStates)},
	} {
		if v[1] != v[2] {
			was, is := cmp.Or(v[1], "none"), cmp.Or(v[2], "none")
			verdicts = append(verdicts, fmt.Sprintf("%s: was %s, is now %s", v[0], was, is))
		}
	}
	return slices.DeleteFunc([]section{
		{Title: "Not ruled out", Items: c.Doubts},
		{Title: c.New.Game + " lacks", Items: lacking("new")},
		{Title: c.Old.Game + " lacks", Items: lacking("old")},
		{Title: "Verdicts", Items: verdicts},
		{Title: "Findings that came", Items: mapSlice(c.Came, comparedFinding)},
		{Title: "Findings that went", Items: mapSlice(c.Went, comparedFinding)},
	}, func(s section) bool { return len(s.Items) == 0 })
}

func comparedFinding(f engine.Finding) string {
	line := fmt.Sprintf("%s: %s: %s", f.Source, f.Severity, f.Message)
	if len(f.Commands) > 0 {
		line += " (after: " + strings.Join(commandPhrases(f.Commands), " ") + ")"
	}
	return line
}
