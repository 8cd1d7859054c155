// Package corpus finds the published games that some tests play. They are
// other people's work and not part of this project.
package corpus

import (
	"os"
	"path/filepath"
	"testing"
)

// Path returns a path within the folder that AWSTEST_CORPUS names, and skips the test if there is none.
func Path(t testing.TB, elements ...string) string {
	t.Helper()
	root := os.Getenv("AWSTEST_CORPUS")
	if root == "" {
		Skip(t, "set AWSTEST_CORPUS to a folder of published games to run this test")
	}
	return filepath.Join(append([]string{root}, elements...)...)
}

// Skip skips a test that needs something this machine lacks. Under AWSTEST_NO_SKIP, which CI sets, it fails instead.
func Skip(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("AWSTEST_NO_SKIP") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}
