package reports

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/findings"
	"awstest/internal/text"
	"awstest/scenario"
)

// ExploreAnnotations writes the workflow commands that make GitHub show an exploration's
// findings beside their lines. One warning stands for all that is unknown or only suspected.
func ExploreAnnotations(w io.Writer, result *explorer.Result) error {
	out := bufio.NewWriter(w)
	if !settled(result) {
		annotate(out, "warning", engine.Source{File: result.Game}, "exploration incomplete",
			strings.Join(undecidedLines(result), "\n"))
	}
	annotateFindings(out, result.Findings, routesOf(result))
	return out.Flush()
}

// LintAnnotations writes the workflow commands that make GitHub show findings beside their lines.
func LintAnnotations(w io.Writer, found []engine.Finding) error {
	out := bufio.NewWriter(w)
	annotateFindings(out, found, routeSource{})
	return out.Flush()
}

// RunAnnotations writes the workflow commands that make GitHub show each failure beside its step, and each warning beside its rule.
func RunAnnotations(w io.Writer, result *scenario.Result) error {
	out := bufio.NewWriter(w)
	names := scenarioNames(result)
	for i, s := range result.Scenarios {
		if s.Status == scenario.Failed {
			at := engine.Source{File: s.File, Line: cmp.Or(s.FailureLine, s.Line)}
			annotate(out, "error", at, names[i], strings.TrimPrefix(s.Failure, at.String()+": "))
		}
	}
	for _, warning := range runWarnings(result) {
		at, message := splitPlace(warning)
		annotate(out, "warning", at, "the shipped game will differ", message)
	}
	return out.Flush()
}

var placed = regexp.MustCompile(`(?s)^(.+?):(\d+): (.*)`)

// splitPlace takes `file:line: ` off the front of a message, if it is there.
func splitPlace(message string) (engine.Source, string) {
	if match := placed.FindStringSubmatch(message); match != nil {
		if line, err := strconv.Atoi(match[2]); err == nil {
			return engine.Source{File: match[1], Line: line}, match[3]
		}
	}
	return engine.Source{}, message
}

// annotateFindings leaves out what is accepted or suspected: GitHub shows only ten annotations of a level.
func annotateFindings(out *bufio.Writer, found []engine.Finding, routes routeSource) {
	levels := map[findings.Severity]string{findings.Error: "error", findings.Warning: "warning", findings.Advice: "notice"}
	for _, f := range found {
		if !f.Accepted && f.Certainty != findings.Suspected {
			annotate(out, levels[f.Severity], f.Source, kindName(f.Kind), routes.describe(f)+"\nid: "+f.ID)
		}
	}
}

var (
	annotationMessage  = strings.NewReplacer("%", "%25", "\n", "%0A")
	annotationProperty = strings.NewReplacer("%", "%25", "\n", "%0A", ":", "%3A", ",", "%2C")
)

func annotate(out *bufio.Writer, level string, at engine.Source, title, message string) {
	fmt.Fprintf(out, "::%s ", level)
	if at.File != "" {
		fmt.Fprintf(out, "file=%s,", annotationProperty.Replace(text.Printable(repositoryPath(at.File))))
	}
	if at.Line > 0 {
		fmt.Fprintf(out, "line=%d,", at.Line)
	}
	fmt.Fprintf(out, "title=%s::%s\n", annotationProperty.Replace(oneLine(title)), annotationMessage.Replace(text.Printable(message)))
}

// repositoryPath returns a path as CI looks it up: from the root of GitHub's
// checkout, or else from the current folder, if the file is within that.
func repositoryPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		here, _ := os.Getwd()
		for _, root := range []string{os.Getenv("GITHUB_WORKSPACE"), here} {
			if relative, err := filepath.Rel(root, absolute); err == nil && filepath.IsLocal(relative) {
				return filepath.ToSlash(relative)
			}
		}
	}
	return filepath.ToSlash(filepath.Clean(path))
}
