package reports

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/findings"
	"awstest/internal/text"
	"awstest/scenario"
)

// maxAnnotations is how many of each level GitHub shows for one step. It drops the rest without a word.
const maxAnnotations = 10

// An annotation is a message that GitHub shows beside a line. Its level is "error", "warning" or "notice".
type annotation struct {
	level          string
	at             engine.Source
	title, message string
}

// ExploreAnnotations writes the workflow commands that make GitHub show an exploration's
// findings beside their lines. One warning stands for all that is unknown or only suspected.
func ExploreAnnotations(w io.Writer, result *explorer.Result) error {
	list := findingAnnotations(result.Findings, routesOf(result))
	if !settled(result) {
		game, why := engine.Source{File: result.Game}, strings.Join(undecidedLines(result), "\n")
		list = slices.Insert(list, 0, annotation{"warning", game, "exploration incomplete", why})
	}
	return writeAnnotations(w, list)
}

// LintAnnotations writes the workflow commands that make GitHub show findings beside their lines.
func LintAnnotations(w io.Writer, found []engine.Finding) error {
	return writeAnnotations(w, findingAnnotations(found, findingRoutes{}))
}

// RunAnnotations writes the workflow commands that make GitHub show
// each failure beside its step, and each warning beside its rule.
func RunAnnotations(w io.Writer, result *scenario.Result) error {
	var list []annotation
	names := scenarioNames(result)
	for i, s := range result.Scenarios {
		if s.Status == scenario.Failed {
			at := engine.Source{File: s.File, Line: cmp.Or(s.FailureLine, s.Line)}
			list = append(list, annotation{"error", at, names[i], strings.TrimPrefix(s.Failure, at.String()+": ")})
		}
	}
	for _, warning := range runWarnings(result) {
		at, message := splitPlace(warning)
		list = append(list, annotation{"warning", at, "the shipped game will differ", message})
	}
	return writeAnnotations(w, list)
}

var leadingPlace = regexp.MustCompile(`(?s)^(.+?):(\d+): (.*)`)

// splitPlace takes `file:line: ` off the front of a message, if it is there.
func splitPlace(message string) (engine.Source, string) {
	if match := leadingPlace.FindStringSubmatch(message); match != nil {
		if line, err := strconv.Atoi(match[2]); err == nil {
			return engine.Source{File: match[1], Line: line}, match[3]
		}
	}
	return engine.Source{}, message
}

// findingAnnotations leaves out what is accepted or suspected, to keep GitHub's few places for what needs work.
func findingAnnotations(found []engine.Finding, routes findingRoutes) (list []annotation) {
	levels := map[findings.Severity]string{
		findings.Error: "error", findings.Warning: "warning", findings.Advice: "notice",
	}
	for _, f := range found {
		if !f.Accepted && f.Certainty != findings.Suspected {
			message := routes.describe(f) + "\nid: " + f.ID
			list = append(list, annotation{levels[f.Severity], f.Source, kindName(f.Kind), message})
		}
	}
	return list
}

// writeAnnotations puts errors first. Where a level has too many, its last annotation counts the rest.
func writeAnnotations(w io.Writer, list []annotation) error {
	out := bufio.NewWriter(w)
	for _, level := range []string{"error", "warning", "notice"} {
		shown := slices.DeleteFunc(slices.Clone(list), func(a annotation) bool { return a.level != level })
		if len(shown) > maxAnnotations {
			title := text.Count(len(shown)-maxAnnotations+1, "more "+level)
			rest := annotation{level: level, title: title, message: "GitHub shows only ten. The log has them all."}
			shown = append(shown[:maxAnnotations-1], rest)
		}
		for _, a := range shown {
			a.write(out)
		}
	}
	return out.Flush()
}

var (
	messageEscaper  = strings.NewReplacer("%", "%25", "\n", "%0A")
	propertyEscaper = strings.NewReplacer("%", "%25", "\n", "%0A", ":", "%3A", ",", "%2C")
)

func (a annotation) write(out *bufio.Writer) {
	place := locate(a.at)
	fmt.Fprintf(out, "::%s ", a.level)
	if place.path != "" {
		fmt.Fprintf(out, "file=%s,", propertyEscaper.Replace(text.Printable(place.path)))
	}
	if place.line > 0 {
		fmt.Fprintf(out, "line=%d,", place.line)
	}
	message := text.Printable(place.prefixExact(a.message))
	fmt.Fprintf(out, "title=%s::%s\n", propertyEscaper.Replace(oneLine(a.title)), messageEscaper.Replace(message))
}
