package reports

import (
	"cmp"
	"io"

	"awstest/explorer"
	"awstest/internal/text"
)

// ExploreTerminal writes an exploration for a reader. The first line is the verdict.
func ExploreTerminal(w io.Writer, result *explorer.Result, colour bool) error {
	t := newTerminal(w, colour)
	t.findingRoutes = routesOf(result)
	t.say(verdictTone(result), ExploreSummary(result))
	for _, gap := range result.Gaps {
		t.say(unsure, gap)
	}
	t.say(plain, goalSentence(result))
	for _, candidate := range result.Candidates {
		t.say(strong, "  "+candidateFlag(candidate))
		t.say(plain, "      "+candidateWords(candidate))
	}
	t.say(plain, effortSentence(result))
	if win := result.Walkthrough; result.Winnable == explorer.Yes {
		t.heading("Winning walkthrough (" + text.Count(len(win.Commands), "command") + ")")
		t.route("  ", "", win)
	}
	if len(result.Endings) > 0 {
		t.heading("Endings")
	}
	for _, ending := range result.Endings {
		t.ending(ending, result.Walkthrough)
	}
	if len(result.Resources) > 0 {
		t.heading(resourcesTitle)
	}
	for _, resource := range result.Resources {
		t.say(plain, "  "+resourceSentence(resource))
	}
	if len(result.Assumptions) > 0 {
		t.heading("Assumptions")
	}
	for _, assumption := range result.Assumptions {
		t.say(plain, "  - "+assumption)
	}
	if len(result.Findings) > 0 {
		t.heading("Findings")
		t.foldedFindings(result.Findings)
	}
	t.line()
	if len(result.Findings) == 0 && !settled(result) {
		t.say(unsure, LintSummary(nil)+" in the part that was explored")
	} else {
		t.tally(result.Findings)
	}
	return t.close()
}

func (t *terminal) ending(e explorer.Ending, win explorer.Route) {
	var role span
	switch {
	case e.Win:
		role = span{good, " (the win)"}
	case e.Quitting:
		role = span{quiet, " (quitting)"}
	}
	place := e.String()
	if e.Line == 0 && e.Offset == 0 {
		place = "built in"
	}
	t.line(span{plain, "  " + cmp.Or(quotedGoal(e.Goal), place)}, role, span{plain, ": " + endingWords(e.Message, 70)})
	if len(e.Commands) > 0 && sameRoute(e.Route, win) {
		t.line(span{quiet, "    commands: "}, span{plain, "the winning walkthrough"})
		return
	}
	t.route("    ", "commands: ", e.Route)
}
