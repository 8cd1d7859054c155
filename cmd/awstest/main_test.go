package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"awstest": main}) }

// Each script starts beside game.aws, flawed.aws and solution.txt, which are
// The Observatory, its copy with planted flaws, and its walkthrough.
// $GAMES is the folder of all the project's games.
func TestScripts(t *testing.T) {
	games, err := filepath.Abs("../../testdata")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "edit": edit,
			"capture": capture},
		Condition: condition,
		Setup: func(env *testscript.Env) error {
			env.Setenv("GAMES", games)
			for name, source := range map[string]string{"game.aws": "observatory.aws",
				"flawed.aws": "observatory-flawed.aws", "solution.txt": "solution.txt"} {
				content, err := os.ReadFile(filepath.Join(games, "aws", source))
				if err == nil {
					err = os.WriteFile(filepath.Join(env.WorkDir, name), content, 0o644)
				}
				if err != nil {
					return err
				}
			}
			return nil
		},
	})
}

// condition adds [may-skip], which is false where a test that lacks something must fail.
func condition(name string) (bool, error) {
	if name != "may-skip" {
		return false, errors.New("unknown condition " + name)
	}
	return os.Getenv("AWSTEST_NO_SKIP") == "", nil
}

var traceOfGo = regexp.MustCompile(`goroutine \d|\.go:\d|strconv\.|through no fault of the game`)

// exits CODE PROGRAM ARG... runs a program, and requires that exit code and no trace of Go in what it prints.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARG...")
	}
	code, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("the exit code is %d, want %s", code, args[0])
	}
	if found := traceOfGo.FindString(ts.ReadFile("stdout") + ts.ReadFile("stderr")); found != "" {
		ts.Fatalf("the output shows %q", found)
	}
}

// edit FILE OLD NEW replaces the first OLD in a file. NEW may hold Go's escapes.
func edit(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 3 {
		ts.Fatalf("usage: edit FILE OLD NEW")
	}
	before, after, found := strings.Cut(ts.ReadFile(args[0]), args[1])
	if !found {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	replacement, err := strconv.Unquote(`"` + args[2] + `"`)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(before+replacement+after), 0o644))
}

// capture NAME REGEXP sets a variable to the first match in standard output.
func capture(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: capture NAME REGEXP")
	}
	found := regexp.MustCompile(args[1]).FindString(ts.ReadFile("stdout"))
	if found == "" {
		ts.Fatalf("nothing matches %s", args[1])
	}
	ts.Setenv(args[0], found)
}
