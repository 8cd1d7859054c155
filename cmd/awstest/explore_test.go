package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"awstest/cmd/awstest/internal/console"
	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/findings"
)

func quietApp(t *testing.T) *app {
	file, err := os.Create(filepath.Join(t.TempDir(), "output"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = file.Close() })
	return &app{stdout: console.NewStream(file), stderr: console.NewStream(file)}
}

func observatory(t *testing.T) projectGame {
	g, err := open(filepath.Join(top, "testdata/aws/observatory.aws"))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestAnInterruptedExplorationNeverPasses(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	x, err := quietApp(t).runExplorer(ctx, observatory(t), &explorerFlags{})
	if err != nil {
		t.Fatal(err)
	}
	if code := x.exitCode(strictness{allowUnknown: true}); code != exitUnknown {
		t.Errorf("the exit code is %d", code)
	}
	x.result.Findings = []engine.Finding{findings.New(findings.DeadEnd, findings.Error, engine.Source{}, "stuck")}
	if code := x.exitCode(strictness{allowUnknown: true}); code != exitFailed {
		t.Errorf("with an error, the exit code is %d", code)
	}
}

func TestAllCausesDecideTheExitCodeAndWhichEntriesAreStale(t *testing.T) {
	for allCauses, want := range map[bool]int{true: exitOK, false: exitUnknown} {
		result := &explorer.Result{Winnable: explorer.Yes, UnwinnableStates: explorer.Found, AllCauses: allCauses}
		x := &exploration{projectGame: observatory(t), flags: &explorerFlags{}, result: result}
		code, kinds := x.exitCode(strictness{}), x.kindsFoundInFull()
		if code != want || slices.Contains(kinds, findings.DeadEnd) != allCauses ||
			slices.Contains(kinds, findings.DeadRule) {
			t.Errorf("all causes %v: the exit code is %d, and the kinds judged are %v", allCauses, code, kinds)
		}
	}
}

func TestReadingTheGameCountsAgainstTheTime(t *testing.T) {
	g := observatory(t)
	g.readingTime = time.Hour
	x, err := quietApp(t).runExplorer(t.Context(), g, &explorerFlags{Options: explorer.Options{Time: time.Hour}})
	if err != nil {
		t.Fatal(err)
	}
	if x.result.Stopped != "time" || x.result.Time != time.Hour {
		t.Errorf("the exploration was stopped by %q, and is said to have had %v", x.result.Stopped, x.result.Time)
	}
}

func TestASolutionKnowsTheLineOfEachCommand(t *testing.T) {
	path := filepath.Join(t.TempDir(), "solution.txt")
	if err := os.WriteFile(path, []byte("# To the sundial.\nnorth\n# Turn left.\nwest\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	g := observatory(t)
	g.settings.Walkthrough = path
	options, err := quietApp(t).explorerOptions(g, &explorerFlags{})
	if err != nil {
		t.Fatal(err)
	}
	if got := options.Solution; got.File != path || !slices.Equal(got.Lines, []int{2, 4}) ||
		got.Play.Last().Input != "west" {
		t.Errorf("the solution is %+v", got)
	}
}
