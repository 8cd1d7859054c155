package reports

import (
	"fmt"
	"strings"

	"awstest/engine"
	"awstest/internal/findings"
	"awstest/internal/text"
)

// A tone is the colour of some text, at a terminal and on a page.
type tone string

const (
	plain  tone = ""
	good   tone = "good"
	bad    tone = "bad"
	unsure tone = "unsure"
	quiet  tone = "quiet"
	strong tone = "strong"
)

// endingWords quotes the last message of an ending, in whole words up to a number of characters.
func endingWords(message string, most int) string {
	if message == "" {
		return "the game ends without a message"
	}
	words := text.Clip(message, most)
	end := strings.LastIndex(words, " ")
	if words != text.Fold(message) && end > most/2 {
		words = strings.TrimRight(words[:end], ",.;:") + "..."
	}
	return `"` + words + `"`
}

// thousands puts commas into a decimal number.
func thousands(digits string) string {
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// LintSummary counts findings: "1 error, 2 warnings, 3 suspected". It is the last line of [LintTerminal].
func LintSummary(found []engine.Finding) string {
	counts := map[string]int{}
	for _, f := range found {
		counts[status(f)]++
	}
	parts := []string{text.Count(counts["error"], "error"), text.Count(counts["warning"], "warning")}
	if n := counts["advice"]; n > 0 {
		parts = append(parts, text.Count(n, "piece")+" of advice")
	}
	for _, name := range []string{"suspected", "accepted"} {
		if counts[name] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[name], name))
		}
	}
	return strings.Join(parts, ", ")
}

// status is one word for how much a finding matters: its severity, unless it is accepted or suspected.
func status(f engine.Finding) string {
	switch {
	case f.Accepted:
		return "accepted"
	case f.Certainty == findings.Suspected:
		return "suspected"
	}
	return string(f.Severity)
}

func findingTone(f engine.Finding) tone {
	switch {
	case f.Fails(findings.Error):
		return bad
	case f.Fails(findings.Warning):
		return unsure
	}
	return quiet
}

// labelledMessage returns a finding's message, marked if it is accepted or only suspected.
func labelledMessage(f engine.Finding) string {
	message := f.Message
	if f.Certainty == findings.Suspected {
		message = "(suspected) " + message
	}
	if f.Accepted {
		message = "(accepted) " + message
	}
	return message
}

// relatedLine returns a line that helps to explain a finding, as `file:line message`.
func relatedLine(related engine.Related) string {
	return oneLine(related.String() + " " + related.Message)
}

func kindName(kind string) string { return strings.ReplaceAll(kind, "-", " ") }

// oneLine escapes control characters, and joins lines with spaces.
func oneLine(s string) string { return text.Printable(lineJoiner.Replace(strings.TrimSpace(s))) }

var lineJoiner = strings.NewReplacer("\r\n", " ", "\n", " ")

func count[T any](items []T, matches func(T) bool) (n int) {
	for _, item := range items {
		if matches(item) {
			n++
		}
	}
	return n
}

// uniqueNames is a set of names that are in use.
type uniqueNames map[string]bool

// claim returns a name that was not in use: the one given, or else that with a number.
func (taken uniqueNames) claim(name string) string {
	unique := name
	for n := 2; taken[unique]; n++ {
		unique = fmt.Sprintf("%s-%d", name, n)
	}
	taken[unique] = true
	return unique
}
