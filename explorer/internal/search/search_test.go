package search_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/explorer/internal/modeltest"
	"awstest/explorer/internal/search"
)

var ample = search.Limits{Workers: 1, Memory: modeltest.Memory}

// large has thousands of states, so that a round is shared among workers.
const large = `
	hall = study
	study = cellar
	cellar = tower
	key in hall
	coin in study
	hat in cellar
	low: IF VERB push AND CTRLT 1 19 THEN INCR 1 WAIT ENDIF
	tower: IF VERB use AND CARR key AND CARR coin AND CARR hat AND CTREQ 1 9 THEN MESS won EXIT ENDIF door`

const largeStates = 4 * 5 * 5 * 5 * 20

func finish(s *search.Search, round func(*search.Search) error) error {
	for !s.Done() {
		if err := round(s); err != nil {
			return err
		}
	}
	return nil
}

func solve(t *testing.T, s *search.Search) *search.Losses {
	t.Helper()
	losses, err := s.Solve(t.Context(), modeltest.Won)
	modeltest.Must(t, err)
	return losses
}

var rounds = map[string]func(*search.Search) error{"sweep": (*search.Search).Sweep, "guide": (*search.Search).Guide}

func TestTheSearchFindsWhatAnEnumerationDoes(t *testing.T) {
	modeltest.EachRandom(t, func(t *testing.T, g *modeltest.Game, all *modeltest.Enumeration) {
		for _, round := range rounds {
			s := search.New(g.Model, ample)
			modeltest.Must(t, finish(s, round))
			all.CheckStates(t, s)
			g.CheckTraces(s)
			all.CheckLosses(t, g.Model, solve(t, s))
		}
	})
}

func TestAnUnfinishedSearchCallsNoWinnableStateLost(t *testing.T) {
	modeltest.EachRandom(t, func(t *testing.T, g *modeltest.Game, all *modeltest.Enumeration) {
		s := search.New(g.Model, ample)
		for round := 1; round <= 5 && !s.Done(); round++ {
			modeltest.Must(t, s.Guide())
			losses := solve(t, s)
			for _, prompt := range all.Prompts {
				if !prompt.Lost && losses.Lost(loss.StateOf(g.Model, prompt.Position)) {
					t.Fatalf("after %d rounds %+v is called lost", round, prompt)
				}
			}
		}
	})
}

func TestTheSearchIsTheSameForAnyNumberOfWorkers(t *testing.T) {
	g := modeltest.Sketched(t, large)
	// history returns the number of states after each round, and then the way to the win.
	history := func(workers int) (steps []string) {
		s := search.New(g.Model, search.Limits{Workers: workers, Memory: modeltest.Memory})
		modeltest.Must(t, finish(s, func(s *search.Search) error {
			steps = append(steps, s.Count().String())
			return errors.Join(s.Guide(), s.Sweep())
		}))
		if got := s.Count().Int64(); got != largeStates {
			t.Errorf("%d workers find %d states, want %d", workers, got, largeStates)
		}
		return append(steps, fmt.Sprint(g.Model.Commands(s.ToFact(g.Model.RuleFact(g.Rule("door"))))))
	}
	if alone, shared := history(1), history(5); !slices.Equal(alone, shared) {
		t.Errorf("one worker gives %q, and five give %q", alone, shared)
	}
}

func TestLimitsStopTheSearch(t *testing.T) {
	g := modeltest.Sketched(t, large)
	for want, limits := range map[error]search.Limits{
		search.ErrStates: {Workers: 1, Memory: modeltest.Memory, States: 100},
		search.ErrMemory: {Workers: 1, Memory: 10_000},
	} {
		for name, round := range rounds {
			s := search.New(g.Model, limits)
			if err := finish(s, round); !errors.Is(err, want) || s.Done() || s.Count().Int64() > largeStates/10 {
				t.Errorf("%s: the error is %v after %d states, want %q", name, err, s.Count(), want)
			}
		}
	}
}

func TestFollowExpandsOnlyARoute(t *testing.T) {
	g := modeltest.Sketched(t, modeltest.Key+"coin in hall\nhat in study")
	s := search.New(g.Model, ample)
	modeltest.Must(t, s.Follow(g.States(modeltest.Commands("take key, north"))))
	if wins := s.Shown(g.Model.RuleFact(g.Rule("door"))); !wins || s.Done() {
		t.Errorf("the win is found: %t; the states have run out: %t", wins, s.Done())
	}
}

func TestAnInterpretedModelHasTheSameStates(t *testing.T) {
	g := modeltest.Sketched(t, modeltest.Edible).With(func(c *learn.Config) { c.Interpret = true })
	s := search.New(g.Model, ample)
	modeltest.Must(t, finish(s, (*search.Search).Sweep))
	losses := solve(t, s)
	if s.Count().Int64() != 8 || !losses.Lost(g.State("take key, eat")) || losses.Lost(g.State("take key")) {
		t.Errorf("there are %d states, want 8, of which only those without a key are lost", s.Count())
	}
}
