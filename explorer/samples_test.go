package explorer_test

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/machine"
	"awstest/internal/randomgames"
)

var (
	games     = flag.Int("games", 20, "how many random games of each format to try")
	firstSeed = flag.Int("seed", 0, "the seed of the first random game")
)

var generators = map[string]func(*rand.Rand) randomgames.Game{
	"aws": randomgames.AWS, "wander": randomgames.Wander, "aqa": randomgames.AQA,
	"stage": randomgames.Stage, "statuses": randomgames.Statuses,
}

func pretendsLarge(method explorer.Method) bool {
	return method == explorer.Relaxed || method == explorer.Sliced
}

// sample is a random game. It keeps what has been worked out about it, for the next test that asks.
type sample struct {
	randomgames.Game
	opened  *engine.Game
	truth   *oracle // nil if the game is too large
	results map[explorer.Method]*explorer.Result
	// consulted says that the oracle has been tried.
	consulted bool
}

// samples holds each *sample by format and seed. Tests run one at a time, and their formats in parallel.
var samples sync.Map

// tally counts how a format's games turned out.
type tally map[string]int

// eachSample tests every random game, and then each format's tally of what the test returned.
func eachSample(t *testing.T, test func(*testing.T, *sample) string, review func(*testing.T, tally)) {
	for _, format := range slices.Sorted(maps.Keys(generators)) {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			outcomes, ran := tally{}, 0
			for _, seed := range seedsOf(format) {
				t.Run(fmt.Sprint(seed), func(t *testing.T) {
					s := sampleOf(format, seed)
					outcomes[test(t, s)]++
					ran++
					if t.Failed() && format != "aqa" {
						t.Log(s.Goal, s.Files)
					}
				})
			}
			t.Log(outcomes)
			// A few games, or the one that -run picks, cannot be of every kind.
			if ran >= 20 {
				review(t, outcomes)
			}
		})
	}
}

// rareSeeds give games with something that few others have.
var rareSeeds = map[string][]int{
	"stage": {2506}, // One command loses outright in some states, and in others for want of a resource.
	"aws": {
		3120, // So does one rule that fires by itself.
		4212, // Only more of two timers together would save the player.
	},
	"wander": {4336}, // Looking round loses.
}

func seedsOf(format string) (seeds []int) {
	for i := range *games {
		seeds = append(seeds, *firstSeed+i)
	}
	if *firstSeed == 0 {
		seeds = append(seeds, rareSeeds[format]...)
	}
	return seeds
}

func sampleOf(format string, seed int) *sample {
	generated := generators[format](rand.New(rand.NewPCG(uint64(seed), 0)))
	s := &sample{Game: generated, results: map[explorer.Method]*explorer.Result{}}
	// A long run would fill the memory if it kept them all.
	const mostKept = 100
	if seed >= *firstSeed+mostKept {
		return s
	}
	kept, _ := samples.LoadOrStore(fmt.Sprint(format, seed), s)
	return kept.(*sample)
}

func openGenerated(t *testing.T, generated randomgames.Game) *engine.Game {
	t.Helper()
	game, err := engine.Open(generated.Write(t))
	must(t, err)
	return game
}

// consultOracle returns nil if a game is too large.
func consultOracle(t *testing.T, generated randomgames.Game, game *engine.Game) *oracle {
	t.Helper()
	o, err := newOracle(generated, game)
	if !errors.Is(err, errTooManyStates) {
		must(t, err)
	}
	return o
}

func (s *sample) game(t *testing.T) *engine.Game {
	if s.opened == nil {
		s.opened = openGenerated(t, s.Game)
	}
	return s.opened
}

func (s *sample) oracle(t *testing.T) *oracle {
	if !s.consulted {
		s.truth, s.consulted = consultOracle(t, s.Game, s.game(t)), true
	}
	return s.truth
}

// isComposed reports whether the goal is text that is put together in play, which can only be searched for.
func (s *sample) isComposed(t *testing.T) bool {
	goal, err := machine.ParseGoal(s.game(t).Machine().World(), s.Goal)
	must(t, err)
	return goal.Computed()
}

func (s *sample) methods(t *testing.T) []explorer.Method {
	if s.isComposed(t) {
		return []explorer.Method{explorer.Search, explorer.Auto}
	}
	return []explorer.Method{explorer.Prove, explorer.Search, explorer.Auto, explorer.Relaxed, explorer.Sliced}
}

// options bounds the search for composed text. It keeps even the counters that are only shown, so may never end.
func (s *sample) options(t *testing.T) explorer.Options {
	options := explorer.Options{Win: s.Goal, Workers: 1}
	if s.isComposed(t) {
		options.States = 300
	}
	return options
}

func (s *sample) result(t *testing.T, method explorer.Method) *explorer.Result {
	if s.results[method] == nil {
		options := s.options(t)
		options.Method = method
		if pretendsLarge(method) {
			options.States = 200
		}
		s.results[method] = explore(t, s.game(t), options)
	}
	return s.results[method]
}

// require fails for each outcome that no game had.
func (outcomes tally) require(t *testing.T, wanted ...string) {
	t.Helper()
	for _, outcome := range wanted {
		if outcomes[outcome] == 0 {
			t.Errorf("no game had the outcome %q", outcome)
		}
	}
}
