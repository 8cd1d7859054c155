package reports

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/findings"
	"awstest/internal/text"
)

// These types are the part of SARIF 2.1.0 that awstest writes.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name  string      `json:"name"`
				Rules []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		Results     []sarifResult     `json:"results"`
	}
	sarifRule struct {
		ID    string       `json:"id"`
		Short sarifMessage `json:"shortDescription"`
		Full  sarifMessage `json:"fullDescription"`
		Help  sarifMessage `json:"help"`
	}
	sarifInvocation struct {
		Successful    bool                `json:"executionSuccessful"`
		Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		Level   string       `json:"level"`
		Message sarifMessage `json:"message"`
	}
	sarifResult struct {
		RuleID       string            `json:"ruleId"`
		RuleIndex    int               `json:"ruleIndex"`
		Level        string            `json:"level"`
		Message      sarifMessage      `json:"message"`
		Locations    []sarifLocation   `json:"locations,omitempty"`
		Related      []sarifLocation   `json:"relatedLocations,omitempty"`
		Fingerprints map[string]string `json:"partialFingerprints"`
	}
	sarifMessage struct {
		Text string `json:"text"`
	}
	sarifLocation struct {
		ID       int          `json:"id,omitempty"`
		Message  sarifMessage `json:"message,omitzero"`
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region sarifRegion `json:"region"`
		} `json:"physicalLocation"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine"`
		ByteOffset  int `json:"byteOffset,omitempty"`
	}
)

// maxSARIFResults is the most that GitHub takes in one run. It refuses a file with more.
const maxSARIFResults = 25_000

// ExploreSARIF writes an exploration's findings as SARIF 2.1.0. An undecided exploration says so in a notification.
// Accepted findings are left out, because GitHub opens an alert even for a result that is marked as suppressed.
func ExploreSARIF(w io.Writer, result *explorer.Result) error {
	var warnings []string
	if !settled(result) {
		warnings = append(warnings, strings.Join(undecidedLines(result), "\n"))
	}
	found := mapSlice(result.Findings, func(f engine.Finding) engine.Finding {
		f.File = cmp.Or(f.File, result.Game) // GitHub shows no result without a location.
		return f
	})
	return writeSARIF(w, found, routesOf(result), warnings)
}

// LintSARIF writes the findings of lint as SARIF 2.1.0, without those that are accepted.
func LintSARIF(w io.Writer, found []engine.Finding) error {
	return writeSARIF(w, found, findingRoutes{}, nil)
}

func writeSARIF(w io.Writer, found []engine.Finding, routes findingRoutes, warnings []string) error {
	found = slices.DeleteFunc(slices.Clone(found), func(f engine.Finding) bool { return f.Accepted })
	if extra := len(found) - maxSARIFResults; extra > 0 {
		levels := []string{"error", "warning", "note"}
		slices.SortStableFunc(found, func(a, b engine.Finding) int {
			return slices.Index(levels, sarifLevel(a)) - slices.Index(levels, sarifLevel(b))
		})
		found = found[:maxSARIFResults]
		warnings = append(warnings, "This file leaves out "+text.Count(extra, "finding")+"; --json lists them all.")
	}
	kinds := mapSlice(found, func(f engine.Finding) string { return f.Kind })
	slices.Sort(kinds)
	kinds = slices.Compact(kinds)

	notifications := mapSlice(warnings, func(warning string) sarifNotification {
		return sarifNotification{"warning", sarifText(warning)}
	})
	run := sarifRun{Invocations: []sarifInvocation{{true, notifications}}}
	run.Tool.Driver.Name = "awstest"
	run.Tool.Driver.Rules = mapSlice(kinds, sarifRuleOf)
	run.Results = mapSlice(found, func(f engine.Finding) sarifResult {
		return sarifResultOf(f, routes, slices.Index(kinds, f.Kind))
	})
	return writeJSON(w, sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

func sarifLevel(f engine.Finding) string {
	if f.Severity == findings.Advice || f.Certainty == findings.Suspected {
		return "note"
	}
	return string(f.Severity)
}

func sarifResultOf(f engine.Finding, routes findingRoutes, rule int) sarifResult {
	result := sarifResult{
		RuleID: f.Kind, RuleIndex: rule, Level: sarifLevel(f),
		// GitHub tells alerts apart by primaryLocationLineHash alone. A hash of the
		// line's text would merge two findings on one line, so the id stands for it.
		Fingerprints: map[string]string{"awstestId/v1": f.ID, "primaryLocationLineHash": f.ID},
	}
	place := locate(f.Source)
	if place.path != "" {
		result.Locations = []sarifLocation{sarifLocationOf(place, f.Offset)}
	}
	lines := []string{sarifEscape(place.prefixExact(oneLine(labelledMessage(f))))}
	for _, related := range f.Related {
		if related.File == "" {
			lines = append(lines, sarifEscape(relatedLine(related)))
			continue
		}
		at := sarifLocationOf(locate(related.Source), related.Offset)
		at.ID, at.Message = len(result.Related)+1, sarifText(oneLine(related.Message))
		result.Related = append(result.Related, at)
		// GitHub shows a related location only if the message links to it.
		label := braceEscaper.Replace(linkEscaper.Replace(oneLine(related.String())))
		lines = append(lines, fmt.Sprintf("[%s](%d) %s", label, at.ID, at.Message.Text))
	}
	lines = append(lines, mapSlice(routes.routeLines(f), sarifEscape)...)
	result.Message = sarifMessage{strings.Join(append(lines, "id: "+f.ID), "\n")}
	return result
}

// sarifLocationOf always gives a line, since GitHub shows no result without one.
func sarifLocationOf(place repositoryPlace, offset int) (at sarifLocation) {
	line := max(place.line, 1)
	at.Physical.Artifact.URI = fileURI(place.path)
	at.Physical.Region = sarifRegion{StartLine: line, StartColumn: 1, EndLine: line, ByteOffset: offset}
	return at
}

var (
	linkEscaper  = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
	braceEscaper = strings.NewReplacer("{", "{{", "}", "}}")
)

// sarifEscape escapes what SARIF would read as a placeholder or a link.
func sarifEscape(s string) string {
	if strings.Contains(s, "](") {
		s = linkEscaper.Replace(s)
	}
	return braceEscaper.Replace(s)
}

func sarifText(s string) sarifMessage { return sarifMessage{sarifEscape(s)} }

func fileURI(path string) string {
	uri := url.URL{Path: path}
	if filepath.IsAbs(filepath.FromSlash(uri.Path)) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return uri.String()
}
