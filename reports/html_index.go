package reports

import (
	"fmt"
	"io"

	"awstest/internal/text"
)

// Outcome is how one check of a project came out.
type Outcome string

// A check is Unknown when it found no error, but could not decide everything.
const (
	Passed  Outcome = "passed"
	Failed  Outcome = "failed"
	Unknown Outcome = "unknown"
)

// IndexEntry is one check of a project, and the reports that it wrote.
type IndexEntry struct {
	// Name is what was checked, such as a game's path, and Command what was run on it, such as "explore".
	Name, Command string
	// Summary is one line, such as [ExploreSummary], [LintSummary] or [RunSummary] gives.
	Summary string
	Outcome Outcome
	Links   []Link
}

// Link leads from the index to a report.
type Link struct {
	// Label is what the reader sees, such as "HTML". Path is the report's file, from the folder of the index.
	Label, Path string
}

// IndexHTML writes a page that lists the checks of a project in the order given, with links to their reports.
func IndexHTML(w io.Writer, entries []IndexEntry) error {
	verdict, overall := indexVerdict(entries)
	style := pageAsset("page/base.css") + pageAsset("page/index/*.css")
	return writeHTML(w, "page/index/index.html", style, "", struct {
		Verdict string
		Outcome Outcome
		Entries []IndexEntry
	}{verdict, overall, entries})
}

func indexVerdict(entries []IndexEntry) (string, Outcome) {
	failed := count(entries, func(e IndexEntry) bool { return e.Outcome == Failed })
	passed := count(entries, func(e IndexEntry) bool { return e.Outcome == Passed })
	checks := text.Count(len(entries), "check")
	switch {
	case len(entries) == 0:
		return "Nothing was checked.", Unknown
	case failed > 0:
		return fmt.Sprintf("%d of %s failed.", failed, checks), Failed
	case passed < len(entries):
		return fmt.Sprintf("The outcome of %d of %s is unknown.", len(entries)-passed, checks), Unknown
	}
	return "Every check passed.", Passed
}

func outcomeTone(outcome Outcome) tone {
	switch outcome {
	case Passed:
		return good
	case Failed:
		return bad
	}
	return unsure
}
