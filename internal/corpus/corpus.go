// Package corpus finds the published games that some tests play. They are
// other people's work and not part of this project.
package corpus

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Path returns a path within the folder that AWSTEST_CORPUS names, and skips the test if there is none.
// If AWSTEST_SKIP_LIST names a file, the test is listed there, and is skipped even under AWSTEST_NO_SKIP.
func Path(t testing.TB, elements ...string) string {
	t.Helper()
	const reason = "set AWSTEST_CORPUS to a folder of published games to run this test"
	root, list := os.Getenv("AWSTEST_CORPUS"), os.Getenv("AWSTEST_SKIP_LIST")
	switch {
	case root != "":
	case list == "":
		Skip(t, reason)
	default:
		if err := addToList(list, t.Name()); err != nil {
			t.Fatal(err)
		}
		t.Skip(reason)
	}
	return filepath.Join(append([]string{root}, elements...)...)
}

// addToList appends the name of a test, after that of its package. The tests of several packages may do so at once.
func addToList(list, test string) error {
	file, err := os.OpenFile(list, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	pkg, _, _ := strings.Cut(filepath.Base(os.Args[0]), ".")
	_, err = fmt.Fprintln(file, pkg, test)
	return errors.Join(err, file.Close())
}

// Skip skips a test that needs something this machine lacks. Under AWSTEST_NO_SKIP, which CI sets, it fails instead.
func Skip(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("AWSTEST_NO_SKIP") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}
