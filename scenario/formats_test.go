package scenario

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"awstest/engine"
	"awstest/internal/corpus"
	"awstest/internal/files"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// Each kind of variable, in each of the project's own games, can be set by a step and checked by one.
func TestStateStepsOfEachFormat(t *testing.T) {
	checks := map[string]string{
		"marker": "marker %s is %s", "counter": "counter %s is %s",
		"variable": "variable %s is %s", "location": "location %s is in state %s",
		"status": "%q has status %q", "stat": "the player's stat %q is %s",
	}
	paths, err := filepath.Glob(files.Absolute("../testdata/*/*"))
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
	root := files.Absolute(corpus.Path(t))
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
			record(t, play, commands)
			if !play.Won() {
				t.Error("the walkthrough does not win")
			}
		})
	}
}

// Along each format's solution, the steps about places agree with what the player finds, and each command is understood.
func TestPlacesAndUnderstandingInEachFormat(t *testing.T) {
	root := files.Absolute("../testdata")
	workspace(t)
	for _, name := range []string{"aws/observatory.aws", "wander/mill.wrld", "aqa/ferry.gme", "stage/ferry.stage",
		"statuses/ferry"} {
		path := filepath.Join(root, name)
		solution := filepath.Join(filepath.Dir(path), "solution.txt")
		commands, err := ReadWalkthrough(solution)
		if err != nil {
			t.Fatal(err)
		}
		object, room := firstTaken(t, path, commands)
		world := start(t, path, engine.Setup{}).Game().Machine().World()
		elsewhere := world.RoomID(world.First).String()
		if elsewhere == room {
			elsewhere = world.Rooms[slices.IndexFunc(world.Rooms, func(r machine.Room) bool {
				return r.ID().String() != room
			})].ID().String()
		}
		for steps, want := range map[string][]string{
			fmt.Sprintf("When I follow the walkthrough %q\nThen the command is understood",
				filepath.ToSlash(solution)): nil,
			"When I type \"Frobnicate!\"\nThen the command is understood":          {"to be understood"},
			"When I type \"frobnicate\"\nThen the command is understood":           {"to be understood"},
			"When I type \"frobnicate the thing\"\nThen the command is understood": {"to be understood"},
			fmt.Sprintf("Then %q is in room %q", object,
				room): nil,
			fmt.Sprintf("Then %q is in room %q", object,
				elsewhere): {"but it is in "},
			fmt.Sprintf("Then %q is nowhere", object): {"but it is in "},
			fmt.Sprintf("Given %q starts in room %q\nAnd I start in room %[2]q\n"+
				"Then %[1]q is here\nAnd %[1]q is in room %[3]q",
				object, elsewhere, room): {"a.feature:6: expected", "but it is in "},
		} {
			write(t, "features/a.feature", "Feature: F\nScenario: S\n"+steps)
			t.Run(name, func(t *testing.T) {
				expect(t, outcome(Run(t.Context(), Options{Games: []string{path}})), want...)
			})
		}
	}
}

// firstTaken returns the first object that a solution picks up from where it lay at the start, and that room.
func firstTaken(t *testing.T, path string, commands []Command) (object, room string) {
	play := start(t, path, engine.Setup{Seed: defaultSeed})
	game, initial, _ := play.Position()
	for _, command := range commands {
		_, _, from := play.Position()
		if _, err := play.Type(command.Input); err != nil {
			break
		}
		_, row, at := play.Position()
		for i, o := range game.World().Objects {
			if game.Where(initial, from, i) == machine.Here && game.Where(row, at, i) == machine.Carried {
				return "object " + o.ID, game.World().RoomID(from.Room).String()
			}
		}
	}
	t.Fatalf("the solution of %s takes nothing", path)
	return "", ""
}

func TestAReplyThatNoRuleGivesCanBeUnderstood(t *testing.T) {
	story := files.Absolute("../testdata/statuses/ferry")
	workspace(t, "features/a.feature", "Feature: F\nScenario: S\nWhen I type \"inventory\"\nThen the command is understood")
	mustPass(t, Options{Games: []string{story}})
}
