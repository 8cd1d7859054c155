package loss_test

import (
	"slices"
	"testing"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/explorer/internal/modeltest"
	"awstest/explorer/internal/prove"
	"awstest/explorer/internal/search"
	"awstest/explorer/internal/sketch"
)

// classifiers each sort the losing turns of a model.
var classifiers = map[string]func(*testing.T, *learn.Model) (loss.Oracle, []loss.Class){
	"prove": func(t *testing.T, model *learn.Model) (loss.Oracle, []loss.Class) {
		proof := prove.Reach(t.Context(), model, prove.Limits{Memory: modeltest.Memory})
		losses, err := proof.Solve(t.Context(), modeltest.Won)
		modeltest.Must(t, err)
		classes, err := losses.Classes(t.Context(), model.Resources())
		modeltest.Must(t, err)
		return losses, classes
	},
	"search": func(t *testing.T, model *learn.Model) (loss.Oracle, []loss.Class) {
		s := search.New(model, search.Limits{Workers: 1, Memory: modeltest.Memory})
		for !s.Done() {
			modeltest.Must(t, s.Sweep())
		}
		losses, err := s.Solve(t.Context(), modeltest.Won)
		modeltest.Must(t, err)
		blamer := &loss.Blamer{Model: model, Oracle: losses.Oracle, Resources: model.Resources()}
		classes, err := losses.Classes(t.Context(), blamer, nil)
		modeltest.Must(t, err)
		return losses, classes
	},
}

func TestEachLosingTurnHasItsCause(t *testing.T) {
	for name, c := range map[string]struct {
		game sketch.Sketch
		want []string
	}{
		"a sound game":       {modeltest.Key, nil},
		"a death is no loss": {modeltest.Key + "hall: IF VERB jump THEN MESS died EXIT ENDIF", nil},
		"two rules lose one object": {
			modeltest.Edible + "study: IF VERB burn AND CARR key THEN TO key nowhere WAIT ENDIF burn",
			[]string{"change of key by burn", "change of key by eat"},
		},
		"a harmless change in the same turn": {modeltest.Key + `
			low: IF VERB eat AND CARR key THEN TO key nowhere ENDIF eat
			low: IF VERB eat THEN SET 1 WAIT ENDIF
			hall: IF VERB jump AND SET? 1 THEN MESS died EXIT ENDIF`,
			[]string{"change of key by eat"},
		},
		"two ways into a pit": {
			modeltest.Key + `
			hall: IF VERB dig THEN GOTO cellar ENDIF dig
			study: IF VERB jump THEN GOTO cellar ENDIF jump`,
			[]string{"passage from hall to cellar by dig", "passage from study to cellar by jump"},
		},
		"leaving an object behind": {`
			key in hall
			hall: IF VERB jump THEN GOTO cellar ENDIF jump
			cellar: IF VERB use AND CARR key THEN MESS won EXIT ENDIF`,
			[]string{"passage from hall to cellar without key by jump"},
		},
		"a rule that a clock fires": {`
			hall: IF VERB use AND RES? 1 THEN MESS won EXIT ENDIF
			high: IF TURNGT 3 THEN SET 1 ENDIF dusk`,
			[]string{"change of marker 1 by dusk for want of counter 125"},
		},
	} {
		for method, classify := range classifiers {
			t.Run(name+"/"+method, func(t *testing.T) {
				g := modeltest.Sketched(t, c.game)
				_, classes := classify(t, g.Model)
				var got []string
				for _, class := range classes {
					got = append(got, g.Describe(class.Cause))
				}
				slices.Sort(got)
				if !slices.Equal(slices.Compact(got), c.want) {
					t.Errorf("the causes are %q, want %q", got, c.want)
				}
			})
		}
	}
}

func TestEachExampleLosesForItsCause(t *testing.T) {
	examples := 0
	modeltest.EachRandom(t, func(t *testing.T, g *modeltest.Game, _ *modeltest.Enumeration) {
		for method, classify := range classifiers {
			oracle, classes := classify(t, g.Model)
			for _, class := range classes {
				examples++
				if commands := class.Example(); g.Cut(commands, g.Losing(oracle, class)) == nil {
					t.Errorf("%s: %q do not lose by %+v", method, modeltest.Phrases(commands), class.Cause)
				}
			}
		}
	})
	if examples < 10 {
		t.Errorf("the games have only %d classes", examples)
	}
}

func TestByPointsSeesOnlyARoomWithNoWayBack(t *testing.T) {
	g := modeltest.Sketched(t, modeltest.Edible+"hall > cellar")
	oracle := loss.ByPoints(g.Model.Estimate(), modeltest.Won)
	for phrases, want := range map[string]bool{"take key": false, "down": true, "take key, eat": false} {
		state := g.State(phrases)
		if lost, hopeful := oracle.Lost(state), oracle.Hopeful(state); lost != want || hopeful {
			t.Errorf("after %q the oracle says lost: %t and hopeful: %t", phrases, lost, hopeful)
		}
	}
}
