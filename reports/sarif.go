package reports

import (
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
		ID               string       `json:"id"`
		ShortDescription sarifMessage `json:"shortDescription"`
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
		RuleID       string             `json:"ruleId"`
		RuleIndex    int                `json:"ruleIndex"`
		Level        string             `json:"level"`
		Message      sarifMessage       `json:"message"`
		Locations    []sarifLocation    `json:"locations,omitempty"`
		Related      []sarifLocation    `json:"relatedLocations,omitempty"`
		Fingerprints map[string]string  `json:"partialFingerprints"`
		Suppressions []sarifSuppression `json:"suppressions,omitempty"`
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
			Region sarifRegion `json:"region,omitzero"`
		} `json:"physicalLocation"`
	}
	sarifRegion struct {
		StartLine  int `json:"startLine,omitempty"`
		ByteOffset int `json:"byteOffset,omitempty"`
	}
	sarifSuppression struct {
		Kind          string `json:"kind"`
		Status        string `json:"status"`
		Justification string `json:"justification,omitempty"`
	}
)

// ExploreSARIF writes an exploration's findings as SARIF 2.1.0. An incomplete exploration says so in a notification.
func ExploreSARIF(w io.Writer, result *explorer.Result) error {
	var notifications []sarifNotification
	if !settled(result) {
		notifications = append(notifications, sarifNotification{"warning", sarifText(strings.Join(undecidedLines(result), "\n"))})
	}
	return writeSARIF(w, result.Findings, routesOf(result), notifications)
}

// LintSARIF writes the findings of lint as SARIF 2.1.0.
func LintSARIF(w io.Writer, found []engine.Finding) error {
	return writeSARIF(w, found, routeSource{}, nil)
}

func writeSARIF(w io.Writer, found []engine.Finding, routes routeSource, notifications []sarifNotification) error {
	kinds := each(found, func(f engine.Finding) string { return f.Kind })
	slices.Sort(kinds)
	kinds = slices.Compact(kinds)

	run := sarifRun{Invocations: []sarifInvocation{{true, notifications}}}
	run.Tool.Driver.Name = "awstest"
	run.Tool.Driver.Rules = each(kinds, func(kind string) sarifRule { return sarifRule{kind, sarifText(text.Capital(kindName(kind)))} })
	run.Results = each(found, func(f engine.Finding) sarifResult { return sarifFinding(f, routes, slices.Index(kinds, f.Kind)) })
	return writeJSON(w, sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

func sarifFinding(f engine.Finding, routes routeSource, rule int) sarifResult {
	result := sarifResult{
		RuleID: f.Kind, RuleIndex: rule, Level: string(f.Severity), Message: sarifText(routes.describe(f)),
		Fingerprints: map[string]string{"awstestId/v1": f.ID},
	}
	if f.Severity == findings.Advice || f.Certainty == findings.Suspected {
		result.Level = "note"
	}
	if f.File != "" {
		var at sarifLocation
		at.Physical.Artifact.URI = fileURI(f.File)
		at.Physical.Region = sarifRegion{f.Line, f.Offset}
		result.Locations = []sarifLocation{at}
	}
	for i, related := range f.Related {
		at := sarifLocation{ID: i + 1, Message: sarifText(oneLine(related.Message))}
		at.Physical.Artifact.URI = fileURI(related.File)
		at.Physical.Region = sarifRegion{related.Line, related.Offset}
		result.Related = append(result.Related, at)
	}
	if f.Accepted {
		result.Suppressions = []sarifSuppression{{"external", "accepted", oneLine(f.Reason)}}
	}
	return result
}

// sarifText escapes what SARIF would read as a placeholder or a link.
func sarifText(s string) sarifMessage {
	if strings.Contains(s, "](") {
		s = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(s)
	}
	return sarifMessage{strings.NewReplacer("{", "{{", "}", "}}").Replace(s)}
}

func fileURI(path string) string {
	uri := url.URL{Path: repositoryPath(path)}
	if filepath.IsAbs(filepath.FromSlash(uri.Path)) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return uri.String()
}
