package awstest

import (
	"slices"
	"testing"
)

func TestLintKindsComeFromEveryFormatsPage(t *testing.T) {
	kinds := LintKinds()
	for _, kind := range []string{"counter-never-changed", "hidden-action", "no-key", "stat-never-set", "no-finale"} {
		if !slices.Contains(kinds, kind) {
			t.Errorf("%s is missing; keep each format's kinds in a table under the heading Lint", kind)
		}
	}
}
