package console

import (
	"os"
	"regexp"
)

// OnGitHub reports whether the output goes to the log of a GitHub Actions job.
func OnGitHub() bool { return os.Getenv("GITHUB_ACTIONS") == "true" }

var workflowCommand = regexp.MustCompile(`(?m)^([\s\pZ]*:)(:)|(##)(\[)`)

// Defuse breaks up whatever GitHub would take for a command, when it is reading, so that a game's text stays text.
func Defuse(s string) string {
	if !OnGitHub() {
		return s
	}
	return workflowCommand.ReplaceAllString(s, "$1$3 $2$4")
}
