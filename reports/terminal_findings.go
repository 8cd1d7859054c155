package reports

import (
	"io"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/internal/findings"
	"awstest/internal/text"
)

// Of more than foldAbove minor findings of one kind, a terminal shows the first foldTo.
const (
	foldAbove = 5
	foldTo    = 3
)

// LintTerminal writes the findings of lint for a reader, and ends with a count of them.
func LintTerminal(w io.Writer, found []engine.Finding, colour bool) error {
	t := newTerminal(w, colour)
	for _, f := range found {
		t.finding(f)
	}
	if len(found) > 0 {
		t.line()
	}
	t.tally(found)
	return t.close()
}

func (t *terminal) finding(f engine.Finding) {
	place := f.String()
	if place != "" {
		place += ": "
	}
	t.line(span{strong, place}, span{plain, labelledMessage(f)})
	for _, related := range f.Related {
		t.say(plain, "  "+relatedLine(related))
	}
	t.route("  ", "commands: ", t.routeOf(f))
	if f.Accepted && f.Reason != "" {
		t.line(span{quiet, "  accepted because: "}, span{plain, f.Reason})
	}
	t.line(span{plain, "  "}, span{findingTone(f), string(f.Severity)}, span{quiet, ", id " + f.ID})
}

func (t *terminal) tally(found []engine.Finding) {
	tone := good
	for _, worse := range []findings.Severity{findings.Warning, findings.Error} {
		if i := slices.IndexFunc(found, func(f engine.Finding) bool { return f.Fails(worse) }); i >= 0 {
			tone = findingTone(found[i])
		}
	}
	if tone == good && slices.ContainsFunc(found, func(f engine.Finding) bool { return status(f) == "suspected" }) {
		tone = unsure
	}
	t.say(tone, LintSummary(found))
}

// foldedFindings writes every finding that needs attention, and the first few of each group of minor ones.
func (t *terminal) foldedFindings(found []engine.Finding) {
	var order []minorGroup
	folds := map[minorGroup][]engine.Finding{}
	for _, f := range found {
		key, minor := minorGroupOf(f)
		if !minor {
			t.finding(f)
			continue
		}
		if folds[key] == nil {
			order = append(order, key)
		}
		folds[key] = append(folds[key], f)
	}
	for _, key := range order {
		shown := folds[key]
		if len(shown) > foldAbove {
			shown = shown[:foldTo]
		}
		for _, f := range shown {
			t.finding(f)
		}
		if rest := len(folds[key]) - len(shown); rest > 0 {
			more := strings.TrimSpace(text.Count(rest, "more "+key.noun) + " " + key.where)
			t.say(quiet, "... and "+more+"; --html and --json list them all")
		}
	}
}

// A minorGroup is a group of minor findings, named as in "17 more dead rules within rooms that cannot be reached".
type minorGroup struct{ noun, where string }

func minorGroupOf(f engine.Finding) (key minorGroup, minor bool) {
	switch {
	case f.Certainty == findings.Suspected:
		return minorGroup{noun: "suspected " + kindName(f.Kind)}, true
	case len(f.Within) > 0 && !f.Fails(findings.Error):
		return minorGroup{kindName(f.Kind), "within rooms that cannot be reached"}, true
	}
	return minorGroup{}, false
}
