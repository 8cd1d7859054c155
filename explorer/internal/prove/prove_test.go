package prove_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/modeltest"
	"awstest/explorer/internal/prove"
	"awstest/explorer/internal/sketch"
	"awstest/internal/machine"
)

var ample = prove.Limits{Memory: modeltest.Memory}

func reach(t *testing.T, g *modeltest.Game) *prove.Proof {
	t.Helper()
	proof := prove.Reach(t.Context(), g.Model, ample)
	modeltest.Must(t, proof.Err())
	return proof
}

func solve(t *testing.T, proof *prove.Proof) *prove.Losses {
	t.Helper()
	losses, err := proof.Solve(t.Context(), modeltest.Won)
	modeltest.Must(t, err)
	return losses
}

func TestTheProofFindsWhatAnEnumerationDoes(t *testing.T) {
	modeltest.EachRandom(t, func(t *testing.T, g *modeltest.Game, all *modeltest.Enumeration) {
		proof := reach(t, g)
		all.CheckStates(t, proof)
		g.CheckTraces(proof)
		losses := solve(t, proof)
		all.CheckLosses(t, g.Model, losses)
		if got := losses.Any(); got != slices.ContainsFunc(all.Prompts, func(p modeltest.Prompt) bool { return p.Lost }) {
			t.Errorf("some state is lost: %t", got)
		}
	})
}

func TestScatteredObjectsAreCounted(t *testing.T) {
	g := modeltest.Sketched(t, `
		hall = study
		study = cellar
		cellar = tower
		key in hall
		coin in study
		hat in cellar
		tower: IF VERB use AND CARR key AND CARR coin AND CARR hat THEN MESS won EXIT ENDIF`)
	const want = 4 * 5 * 5 * 5 // The player is in any room, and each object is in any room or carried.
	if got := reach(t, g).Count().Int64(); got != want {
		t.Errorf("there are %d states, want %d", got, want)
	}
}

func TestReachFromLeavesOutWhatCameBefore(t *testing.T) {
	g := modeltest.Sketched(t, modeltest.Edible)
	proof := prove.ReachFrom(t.Context(), g.Model, g.Position("take key, eat"), ample)
	modeltest.Must(t, proof.Err())
	if count, wins := proof.Count().Int64(), proof.Shown(g.Model.RuleFact(g.Rule("door"))); count != 2 || wins {
		t.Errorf("there are %d states, want one for each room; the door opens: %t", count, wins)
	}
}

func TestLimitsHaltTheProof(t *testing.T) {
	// The work is looked at only every few thousand operations, so the game must need many.
	const states = 20_001
	g := modeltest.Sketched(t, `
		hall: IF VERB push AND CTRLT 1 20000 THEN INCR 1 WAIT ENDIF
		hall: IF VERB use AND CTREQ 1 3 THEN MESS won EXIT ENDIF`)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for name, c := range map[string]struct {
		ctx    context.Context
		limits prove.Limits
		want   error
	}{
		"no limit":    {t.Context(), prove.Limits{}, nil},
		"work":        {t.Context(), prove.Limits{Work: 10}, prove.ErrWork},
		"sweeps":      {t.Context(), prove.Limits{Sweeps: 10}, prove.ErrWork},
		"until":       {t.Context(), prove.Limits{Until: modeltest.Won}, prove.ErrReached},
		"its context": {ended, prove.Limits{}, context.Canceled},
	} {
		c.limits.Memory = modeltest.Memory
		proof := prove.Reach(c.ctx, g.Model, c.limits)
		if !errors.Is(proof.Err(), c.want) {
			t.Errorf("%s: the error is %v, want %v", name, proof.Err(), c.want)
		}
		if count := proof.Count().Int64(); count > states || c.want == nil && count != states {
			t.Errorf("%s: there are %d states, of the game's %d", name, count, states)
		}
	}
}

func TestLoopsAreOnlyTurnsThatNeverEnd(t *testing.T) {
	const push = modeltest.Key + "hall: IF VERB push THEN CSET 1 3 WAIT ENDIF\n"
	for rule, want := range map[sketch.Sketch][]string{
		"high: IF CTRGT 1 0 THEN WAIT ENDIF":        {"push"},
		"high: IF CTRGT 1 0 THEN DECR 1 WAIT ENDIF": nil,
	} {
		g := modeltest.Sketched(t, push+rule)
		traces, err := reach(t, g).Loops(t.Context())
		modeltest.Must(t, err)
		var got []string
		for _, trace := range traces {
			got = append(got, modeltest.Phrases(g.Model.Commands(trace)))
		}
		if !slices.Equal(slices.Compact(got), want) {
			t.Errorf("with %s the loops follow %q, want %q", rule, got, want)
		}
	}
}

func TestTheOracleExplainsALoss(t *testing.T) {
	g := modeltest.Sketched(t, modeltest.Edible+"hall > cellar")
	losses := solve(t, reach(t, g))
	key, eaten, fallen := g.Var("key"), g.State("take key, eat"), g.State("down")

	if losses.DeadEnd(eaten) || !losses.DeadEnd(fallen) {
		t.Error("the cellar must be a dead end, and the hall must not")
	}
	var places []int
	for _, phrases := range []string{"", "take key", "take key, north, drop key"} {
		places = append(places, g.State(phrases).Values[key])
	}
	if got, want := losses.Repairs(eaten, key), machine.SetOf(places...); !slices.Equal(got, want) {
		t.Errorf("the game could be won with the key at %v, want %v", got, want)
	}
	if got := losses.Repairs(fallen, key); len(got) > 0 {
		t.Errorf("in the cellar the game could be won with the key at %v", got)
	}
	if nearest, ok := losses.Nearest(eaten); !ok || !losses.Hopeful(nearest) || nearest.At != eaten.At {
		t.Errorf("the nearest state is not a hopeful one at the same prompt: found %t, at %+v", ok, nearest.At)
	}
}

func TestTheWayToWinWins(t *testing.T) {
	g := modeltest.Sketched(t, modeltest.Edible)
	losses := solve(t, reach(t, g))
	for _, phrases := range []string{"", "north", "take key, north, drop key, south"} {
		commands := append(modeltest.Commands(phrases), losses.WayToWin(g.State(phrases))...)
		if !g.After(commands).Won {
			t.Errorf("%q do not win", modeltest.Phrases(commands))
		}
	}
	if way := losses.WayToWin(g.State("take key, eat")); way != nil {
		t.Errorf("%v win a lost game", way)
	}
}

func TestAShortcutIsTakenOnRequestAndRescuesNobody(t *testing.T) {
	g := modeltest.Sketched(t, modeltest.Key+`
		hall > cellar
		low: IF VERB xyzzy THEN GOTO study ENDIF`).With(func(c *learn.Config) { c.TypeShortcuts = true })
	proof := reach(t, g)
	if !proof.SkipsShortcuts() {
		t.Error("the proof does not say that it skips a shortcut")
	}
	proof.TakeShortcuts(t.Context(), nil)
	losses := solve(t, proof)
	if proof.SkipsShortcuts() || !losses.Lost(g.State("down")) {
		t.Error("the shortcut must be taken, and the cellar must still be lost")
	}
	if left := g.State("take key, down, drop key, xyzzy"); !losses.Lost(left) {
		t.Error("a lost state that only the shortcut leads to was not found")
	}
}
