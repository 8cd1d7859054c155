package scenario

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"awstest/engine"
	"awstest/internal/corpus"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// Each kind of variable, in each of the project's own games, can be set by a step and checked by one.
func TestStateStepsOfEachFormat(t *testing.T) {
	checks := map[string]string{
		"marker": "marker %s is %s", "counter": "counter %s is %s", "variable": "variable %s is %s", "location": "location %s is in state %s",
		"status": "%q has status %q", "stat": "the player's stat %q is %s",
	}
	paths, err := filepath.Glob(identity("../testdata/*/*"))
	if err != nil {
		t.Fatal(err)
	}
	workspace(t)
	tried := map[string]bool{}
	for _, path := range paths {
		game, err := engine.Open(path)
		if err != nil {
			continue // a walkthrough
		}
		variables := game.Machine().World().Variables
		for noun, check := range checks {
			v := slices.IndexFunc(variables, func(v machine.Variable) bool { return v.Noun == noun })
			if v < 0 {
				continue
			}
			key, initial := variables[v].Key, variables[v].Show(variables[v].Initial)
			play := start(t, path, engine.Setup{Settings: []engine.Setting{{Noun: noun, Key: key, Value: initial}}})
			feature := record(t, play, nil)
			value, err := play.Value(noun, key)
			if err != nil {
				t.Fatal(err)
			}
			other := map[string]string{"set": "clear", "clear": "set"}[value]
			if other == "" {
				other = "12345"
			}
			write(t, "features/a.feature", feature+fmt.Sprintf("And "+check+"\nAnd "+check, key, value, key, other))
			expect(t, outcome(Run(t.Context(), Options{})), fmt.Sprintf("to be %s, but it is %s", other, value))
			tried[noun] = true
		}
	}
	if len(tried) != len(checks) {
		t.Errorf("tried only %v", tried)
	}
}

func TestPublishedWalkthroughsAreRecorded(t *testing.T) {
	root := identity(corpus.Path(t))
	cases, err := text.Read(filepath.Join(root, "walkthroughs.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	workspace(t)
	for _, line := range text.Lines(cases) {
		var c struct {
			Game, Walkthrough string
			engine.Setup
		}
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		t.Run(c.Game, func(t *testing.T) {
			commands, err := ReadWalkthrough(filepath.Join(root, c.Walkthrough))
			if err != nil {
				t.Fatal(err)
			}
			play := start(t, filepath.Join(root, c.Game), c.Setup)
			if record(t, play, commands); !play.Won() {
				t.Error("the walkthrough does not win")
			}
		})
	}
}
