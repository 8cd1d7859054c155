package main

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/corpus"
	"awstest/internal/randomgames"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func explorersCount(t *testing.T, generated randomgames.Game) int {
	game, err := engine.Open(generated.Write(t))
	must(t, err)
	result, err := explorer.Explore(t.Context(), game, explorer.Options{Win: generated.Goal})
	must(t, err)
	states, err := strconv.Atoi(result.States)
	must(t, err)
	return states
}

// withChanceAndTimer returns the first random game of some size that has both.
// It passes over GOTO, which can make a turn endless, and counters read
// as numbers, whose values the explorer learns by stages.
func withChanceAndTimer(t *testing.T) randomgames.Game {
	for seed := range uint64(10_000) {
		game := randomgames.AWS(rand.New(rand.NewPCG(seed, 0)))
		has := func(part string) bool { return strings.Contains(game.Files[game.Main], part) }
		if has("PROB") && has("CSET 1 3") && has("DECR 1") && has("IF CTREQ 1 1 THEN") && !has("GOTO") && !has("CTR ") &&
			explorersCount(t, game) > 200 {
			return game
		}
	}
	t.Fatal("no random game has chance and a timer")
	return randomgames.Game{}
}

func TestSpinCountsTheSameStates(t *testing.T) {
	if err := findSpin(); err != nil {
		corpus.Skip(t, err.Error())
	}
	for name, game := range map[string]randomgames.Game{"saga": randomgames.Saga(1),
		"chance and a timer": withChanceAndTimer(t)} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			want := explorersCount(t, game)
			model, err := learnMoves(game.Write(t), game.Goal)
			must(t, err)
			v, err := buildVerifier(t.TempDir(), model)
			must(t, err)
			got, err := v.search(want)
			must(t, err)
			if got.prompts != want {
				t.Errorf("SPIN counts %d states, and the explorer %d", got.prompts, want)
			}
		})
	}
}
