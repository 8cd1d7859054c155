package stage

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"awstest/engine/internal/playtest"
	"awstest/internal/corpus"
	"awstest/internal/findings"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// engineRun is what the authors' engine did with one small program.
type engineRun struct {
	Game, Verdict, Stdout, Error string
	Inputs                       []string
}

func TestFaultyPrograms(t *testing.T) {
	folder := corpus.Path(t, "stage", "faulty")
	expected, err := text.Read(filepath.Join(folder, "expected.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	tolerated := strings.Fields(`greater-or-equal less-or-equal things-list three-stats
			separator-without-keyword double-negation`)
	for _, line := range text.Lines(expected) {
		var want engineRun
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		t.Run(want.Game, func(t *testing.T) {
			path := filepath.Join(folder, want.Game)
			switch {
			case slices.Contains(tolerated, strings.TrimSuffix(want.Game, ".stage")):
				if !slices.ContainsFunc(mustOpen(t, path).Lint(),
					func(f findings.Finding) bool { return f.Kind == engineRefuses }) {
					t.Error("lint does not say that the authors' engine refuses it")
				}
			case want.Verdict == "syntax-error" || want.Verdict == "load-error":
				checkRefusal(t, path, want)
			default:
				checkRun(t, mustOpen(t, path), want)
			}
		})
	}
}

func checkRefusal(t *testing.T, path string, want engineRun) {
	_, err := Open(path)
	located, ok := errors.AsType[*text.Error](err)
	if !ok {
		t.Fatalf("got %v, want an error with a place", err)
	}
	if want.Verdict == "syntax-error" {
		if place := fmt.Sprintf("(line %d, column %d)",
			located.Line, located.Column); !strings.Contains(want.Stdout, place) {
			t.Errorf("got %v, but the engine says %s", err, want.Stdout)
		}
		return
	}
	// The engine's message reads "Duplicate class id: room".
	words := strings.Fields(want.Error)
	if !strings.Contains(located.Message, words[1]+" "+text.Quote(words[3])) ||
		(words[0] == "Duplicate") != strings.Contains(located.Message, "already") {
		t.Errorf("got %v, but the engine says %s", err, want.Error)
	}
}

func checkRun(t *testing.T, g *game, want engineRun) {
	s := playtest.Start(g, machine.WithText)
	got := s.Output() + "> "
	for _, input := range want.Inputs {
		if s.At.Waiting() {
			got += s.Enter(input)
			if s.At.Waiting() {
				got += "> "
			}
		}
	}
	if want.Verdict == "accepted" && (got != want.Stdout || !s.At.Waiting()) {
		t.Errorf("got %q, want %q", got, want.Stdout)
	}
	// The engine divides only when the result is read, so it may print more before it stops.
	if want.Verdict == "runtime-error" && (s.Row.Log.Fault != divisionByZero || !strings.HasPrefix(want.Stdout, got)) {
		t.Errorf("got %q and the fault %q, want a division by zero within %q", got, s.Row.Log.Fault, want.Stdout)
	}
}

func TestLighthouseStatesAreCanonical(t *testing.T) {
	g := mustOpen(t, corpus.Path(t, "stage", "lighthouse", "lighthouse.stage"))
	goal := mustGoal(t, g, "text:The ship is saved.")
	type move struct{ from, phrase string }
	into := map[string][]move{}
	var winnable []string
	states := search(t, g, func(from, to *playtest.Player, phrase string) {
		if said(to, goal) {
			winnable = append(winnable, from.State())
		} else if to.At.Waiting() {
			into[to.State()] = append(into[to.State()], move{from.State(), phrase})
		}
	})
	canWin := map[string]bool{}
	for i := 0; i < len(winnable); i++ {
		if !canWin[winnable[i]] {
			canWin[winnable[i]] = true
			for _, m := range into[winnable[i]] {
				winnable = append(winnable, m.from)
			}
		}
	}
	if states != 2148 || states-len(canWin) != 280 {
		t.Errorf("got %d states, %d unwinnable; want 2148 and 280", states, states-len(canWin))
	}
	for key, moves := range into {
		for _, m := range moves {
			if canWin[m.from] && !canWin[key] && m.phrase != "pour oil" {
				t.Fatalf("%q loses the game", m.phrase)
			}
		}
	}
	for _, v := range g.world.Variables {
		if v.Values == nil {
			t.Errorf("%s has no known values", v.Name)
		}
	}
}

func TestPublishedGamesHaveNoLint(t *testing.T) {
	for _, name := range []string{"calc", "lighthouse", "trinket"} {
		if found := mustOpen(t, corpus.Path(t, "stage", name, name+".stage")).Lint(); len(found) > 0 {
			t.Errorf("%s: got %v", name, found)
		}
	}
}
