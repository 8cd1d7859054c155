package scenario

import (
	"strings"
	"testing"
)

// The samples are what the first release wrote for a flawed game. They never change.
func TestFeaturesOfVersion1MeanTheSame(t *testing.T) {
	mustPass(t, Options{Paths: []string{"testdata/version1/walkthrough.feature"}})
	for _, s := range mustRun(t, Options{Paths: []string{"testdata/version1/findings.feature"}}).Scenarios {
		if last := s.Steps[len(s.Steps)-1]; last.Status != Failed || strings.Contains(s.Failure, "undecided") {
			t.Errorf("%s should fail at its last step, and for certain:\n%s", s.Name, s.Failure)
		}
	}
}
