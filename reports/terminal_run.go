package reports

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"awstest/internal/text"
	"awstest/scenario"
)

// RunTerminal writes a run for a reader. The first line is the verdict, and the last a count: `3 passed, 0 failed`.
func RunTerminal(w io.Writer, result *scenario.Result, colour bool) error {
	t := newTerminal(w, colour)
	t.say(runTone(result), RunSummary(result))
	names := scenarioNames(result)
	for i, s := range result.Scenarios {
		if i == 0 || s.File != result.Scenarios[i-1].File {
			t.line()
			t.line(span{strong, cmp.Or(s.Feature, "Feature")}, span{quiet, " (" + s.File + ")"})
		}
		mark := span{good, "  ok    "}
		if s.Status == scenario.Failed {
			mark = span{bad, "  FAIL  "}
		}
		t.line(mark, span{plain, names[i]})
	}
	if warnings := runWarnings(result); len(warnings) > 0 {
		t.heading("Warnings")
		for _, warning := range warnings {
			t.say(plain, warning)
		}
	}
	for i, s := range result.Scenarios {
		if s.Status == scenario.Failed {
			t.failure(s, names[i])
		}
	}
	t.line()
	for _, path := range result.Updated {
		t.say(plain, "Updated "+path)
	}
	for _, c := range result.Coverage {
		t.say(plain, coverageSentence(c))
	}
	t.say(runTone(result), fmt.Sprintf("%d passed, %d failed", result.Passed, result.Failed))
	return t.close()
}

func (t *terminal) failure(s scenario.Scenario, name string) {
	t.line()
	t.line(span{bad, "FAIL  "}, span{strong, name})
	for line := range strings.Lines(s.Failure) {
		t.say(plain, strings.TrimSuffix(line, "\n"))
	}
}

// RunSummary says in one sentence how many scenarios passed or failed. It is the first line of [RunTerminal].
func RunSummary(r *scenario.Result) string {
	switch total := r.Passed + r.Failed; {
	case total == 0:
		return "No scenario was run."
	case total == 1 && r.Failed == 0:
		return "The scenario passed."
	case total == 1:
		return "The scenario failed."
	case r.Failed == 0:
		return fmt.Sprintf("All %d scenarios passed.", total)
	default:
		return fmt.Sprintf("%d of %d scenarios failed.", r.Failed, total)
	}
}

func runTone(r *scenario.Result) tone {
	switch {
	case r.Failed > 0:
		return bad
	case r.Passed == 0:
		return unsure
	}
	return good
}

// scenarioNames names each scenario so that those of one file differ: by the
// game where it ran on several, and by the line where examples share a name.
func scenarioNames(r *scenario.Result) []string {
	type key struct {
		file, name, game string
		line             int
	}
	seen := map[key]int{}
	sameLine := func(s scenario.Scenario) key { return key{file: s.File, line: s.Line} }
	sameName := func(s scenario.Scenario) key { return key{file: s.File, name: s.Name, game: s.Game} }
	for _, s := range r.Scenarios {
		seen[sameLine(s)]++
		seen[sameName(s)]++
	}
	return mapSlice(r.Scenarios, func(s scenario.Scenario) string {
		name := cmp.Or(s.Name, "Scenario")
		if s.Name == "" || seen[sameName(s)] > 1 {
			name += fmt.Sprintf(" (line %d)", s.Line)
		}
		if seen[sameLine(s)] > 1 {
			name += " [" + s.Game + "]"
		}
		return name
	})
}

// runWarnings returns each warning once, however many scenarios met it.
func runWarnings(r *scenario.Result) []string {
	var warnings []string
	seen := map[string]bool{}
	for _, s := range r.Scenarios {
		for _, warning := range s.Warnings {
			if !seen[warning] {
				seen[warning] = true
				warnings = append(warnings, warning)
			}
		}
	}
	return warnings
}

func coverageSentence(c scenario.Coverage) string {
	part := func(t scenario.Tally, noun string) string {
		return fmt.Sprintf("%d of %s", t.Reached, text.Count(t.Total, noun))
	}
	return fmt.Sprintf("Coverage of %s: %s, %s, %s",
		c.Game, part(c.Rooms, "room"), part(c.Rules, "rule"), part(c.Messages, "message"))
}
