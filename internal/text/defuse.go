package text

import (
	"regexp"
	"strings"
)

var (
	workflowCommand = regexp.MustCompile(`(?m)^([\s\pZ]*):(:[A-Za-z-]+(?: .*)?::)`)
	runnerCommand   = regexp.MustCompile(`#(#\[[A-Za-z])`)
)

// Safe makes text fit to print: it can command neither a terminal nor a CI runner.
func Safe(s string) string { return Defuse(Printable(s)) }

// Defuse escapes the first character of anything in some lines that a CI runner would obey.
func Defuse(s string) string {
	if strings.Contains(s, "::") {
		s = workflowCommand.ReplaceAllString(s, `$1\x3a$2`)
	}
	if strings.Contains(s, "##[") {
		s = runnerCommand.ReplaceAllString(s, `\x23$1`)
	}
	return s
}
