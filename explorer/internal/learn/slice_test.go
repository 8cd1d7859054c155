package learn_test

import (
	"slices"
	"testing"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/explorer/internal/modeltest"
	"awstest/explorer/internal/sketch"
	"awstest/internal/machine"
)

func namesOf(g *modeltest.Game, vars []machine.Var) (names []string) {
	for _, v := range vars {
		names = append(names, g.Name(v))
	}
	slices.Sort(names)
	return names
}

func TestASliceLeavesOutWhatNoPuzzleDependsOn(t *testing.T) {
	const coin = "coin in hall\n"
	for name, c := range map[string]struct {
		rules sketch.Sketch
		want  []string
	}{
		"an object that is only carried about": {coin, []string{"coin"}},
		"a marker that only chooses text": {
			"hall: IF VERB push THEN SET 1 WAIT ENDIF\nhall: IF VERB pull AND SET? 1 THEN MESS hello WAIT ENDIF",
			[]string{"marker 1"},
		},
		"an object that a death needs": {coin + "low: IF VERB eat AND CARR coin THEN EXIT ENDIF", nil},
		"an object that shields the key": {
			coin + "low: IF VERB eat AND CARR coin THEN WAIT ENDIF\nlow: IF VERB eat THEN TO key nowhere WAIT ENDIF", nil,
		},
		"an object that sets a marker that a death needs": {
			coin + "high: IF CARR coin THEN SET 1 ENDIF\nlow: IF VERB jump AND SET? 1 THEN EXIT ENDIF", nil,
		},
		"an object that weighs against the key": {coin + "coin weighs 1\nkey weighs 1\nplayer carries 1", nil},
	} {
		g := modeltest.Sketched(t, modeltest.Key+c.rules)
		if got := namesOf(g, g.Model.Slice(t.Context()).SlicedOut); !slices.Equal(got, c.want) {
			t.Errorf("%s: the slice leaves out %q, want %q", name, got, c.want)
		}
	}
}

func TestASliceHasTheSameLostStates(t *testing.T) {
	smaller := 0
	modeltest.EachRandom(t, func(t *testing.T, g *modeltest.Game, all *modeltest.Enumeration) {
		slice, isLost := g.Model.Slice(t.Context()), map[string]bool{}
		for _, prompt := range modeltest.Enumerate(slice).Prompts {
			isLost[prompt.Key()] = prompt.Lost
		}
		for _, prompt := range all.Prompts {
			state := loss.StateOf(g.Model, prompt.Position)
			at, _ := slice.Locate(state.At, state.Values)
			if lost, reached := isLost[at.Key()]; !reached || lost != prompt.Lost {
				t.Fatalf("the slice reaches %+v: %t, and it is lost there: %t", prompt, reached, lost)
			}
		}
		if slice != g.Model {
			smaller++
		}
	})
	if smaller < 5 {
		t.Errorf("only %d games had anything to leave out", smaller)
	}
}

func TestAnOpaqueVariableIsSlicedOutOnlyIfNothingDependsOnIt(t *testing.T) {
	const wandering = modeltest.Key + `
		hat in hall
		high: IF THEN CSET 1 OBJLOC hat ADDC 1 3 TO hat CTR 1 ENDIF
	`
	for rule, wantSlice := range map[sketch.Sketch]bool{
		"high: IF HERE hat THEN MESS hello ENDIF":                        true,
		"high: IF IN hat 31 THEN TO key nowhere ENDIF":                   false,
		"low: IF VERB eat AND CTREQ 1 31 THEN TO key nowhere WAIT ENDIF": false,
	} {
		g := modeltest.Sketched(t, wandering+rule)
		opaque := g.With(func(c *learn.Config) { c.Relaxed, c.Opaque = true, []machine.Var{g.Var("hat")} })
		slice := opaque.Model.Slice(t.Context())
		if (slice != nil) != wantSlice || opaque.Model.Guesses {
			t.Errorf("with %s there is a slice: %t, and guesses: %t", rule, slice != nil, opaque.Model.Guesses)
		}
	}
}

func TestATestOfAnOpaqueValueThatNoGuardShowsIsAGuess(t *testing.T) {
	g := modeltest.Sketched(t, modeltest.Key+`
		hat in hall
		low: IF VERB eat AND CTRLT 1 OBJLOC hat THEN TO key nowhere WAIT ENDIF`)
	opaque := g.With(func(c *learn.Config) { c.Relaxed, c.Opaque = true, []machine.Var{g.Var("hat")} })
	if !opaque.Model.Guesses {
		t.Error("the model does not say that it guesses")
	}
}
