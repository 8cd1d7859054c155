package wander_test

import (
	"strings"
	"testing"

	"awstest/engine"
	"awstest/internal/randomgames"
)

const mill = "../../../testdata/wander/mill"

// write puts a world into a folder, and returns its .wrld file. The .misc text follows an introduction.
func write(t testing.TB, misc, wrld string) string {
	t.Helper()
	return randomgames.Game{Files: map[string]string{"w.misc": "Hello.\n" + misc,
		"w.wrld": wrld}, Main: "w.wrld"}.Write(t)
}

func open(t testing.TB, path string) *engine.Game {
	t.Helper()
	game, err := engine.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func start(t testing.TB, path string, setup engine.Setup) *engine.Playthrough {
	t.Helper()
	p, err := open(t, path).Start(setup)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// play types some lines, and returns the last turn.
func play(t testing.TB, p *engine.Playthrough, lines string) engine.Turn {
	t.Helper()
	for line := range strings.SplitSeq(lines, "\n") {
		if _, err := p.Type(line); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
	}
	return p.Last()
}

func requireIn(t testing.TB, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("got %q, want it to contain %q", got, want)
	}
}
