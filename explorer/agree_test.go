package explorer_test

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/machine"
	"awstest/internal/randomgames"
)

var (
	games     = flag.Int("games", 40, "how many random games of each format to try")
	firstSeed = flag.Int("seed", 0, "the seed of the first random game")
)

// answers is what every method must agree on.
type answers struct {
	Winnable, Unwinnable explorer.Verdict
	UnreachableRooms     []string
	DeadRules, DeadTexts []int
	DeadEndRooms         []string
	Faults               bool
}

func (n *naive) answers() answers {
	winning := n.closure(func(s *naiveState) bool { return s.wins })
	escaping := n.closure(func(s *naiveState) bool { return s.escapes })
	a := answers{Winnable: explorer.No, Unwinnable: explorer.None, Faults: n.broken}
	if n.opening.wins || slices.ContainsFunc(n.opening.next, func(i int) bool { return winning[i] }) {
		a.Winnable = explorer.Yes
	}
	deadEnds := map[string]bool{}
	for i, state := range n.states {
		if !winning[i] {
			a.Unwinnable = explorer.Found
		}
		if !winning[i] && !escaping[i] {
			deadEnds[n.world.RoomID(state.at.Room).String()] = true
		}
	}
	if a.DeadEndRooms = slices.Sorted(maps.Keys(deadEnds)); n.cutShort {
		return a
	}
	for _, room := range n.world.Rooms {
		if !n.rooms[room.Number] {
			a.UnreachableRooms = append(a.UnreachableRooms, room.ID().String())
		}
	}
	for i, rule := range n.world.Rules {
		if !n.rules[machine.RuleID(i)] && !rule.Builtin {
			a.DeadRules = append(a.DeadRules, i)
		}
	}
	for i, text := range n.world.Texts {
		if !n.texts[machine.TextID(i)] && text.Kind == machine.Message {
			a.DeadTexts = append(a.DeadTexts, i)
		}
	}
	return a
}

func answersOf(result *explorer.Result) answers {
	world := result.Explored.Machine().World()
	a := answers{Winnable: result.Winnable, Unwinnable: result.UnwinnableStates}
	for _, f := range result.Findings {
		switch {
		case f.Certainty != "proved":
		case f.Kind == "unreachable-room":
			a.UnreachableRooms = append(a.UnreachableRooms, f.Room.String())
		case f.Kind == "dead-end" && !slices.Contains(a.DeadEndRooms, f.Room.String()):
			a.DeadEndRooms = append(a.DeadEndRooms, f.Room.String())
		case f.Kind == "game-fault":
			a.Faults = true
		}
	}
	for i, verdict := range result.Rules {
		if verdict == explorer.No && !world.Rules[i].Builtin {
			a.DeadRules = append(a.DeadRules, i)
		}
	}
	for i, verdict := range result.Texts {
		if verdict == explorer.No && world.Texts[i].Kind == machine.Message {
			a.DeadTexts = append(a.DeadTexts, i)
		}
	}
	return a
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func explore(t testing.TB, game *engine.Game, options explorer.Options) *explorer.Result {
	t.Helper()
	result, err := explorer.Explore(context.Background(), game, options)
	must(t, err)
	return result
}

var generators = map[string]func(*rand.Rand) randomgames.Game{
	"aws": randomgames.AWS, "wander": randomgames.Wander, "aqa": randomgames.AQA, "stage": randomgames.Stage, "statuses": randomgames.Statuses,
}

// TestMethodsAgree requires the prover, the search and a naive search to agree on random games, and a relaxed proof never to contradict them.
func TestMethodsAgree(t *testing.T) {
	for format, generate := range generators {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			outcomes := map[string]int{}
			for seed := *firstSeed; seed < *firstSeed+*games; seed++ {
				generated := generate(rand.New(rand.NewPCG(uint64(seed), 0)))
				t.Run(fmt.Sprint(seed), func(t *testing.T) {
					if outcomes[compareMethods(t, generated)]++; t.Failed() && format != "aqa" {
						t.Log(generated.Goal, generated.Files)
					}
				})
			}
			t.Log(outcomes)
			for _, outcome := range []string{"no found", "yes found", "yes none"} {
				if outcomes[outcome] == 0 && *games >= 40 {
					t.Errorf("no game had the verdicts %q", outcome)
				}
			}
		})
	}
}

// compareMethods returns the game's verdicts.
func compareMethods(t *testing.T, generated randomgames.Game) string {
	const mostStates = 1500
	game, err := engine.Open(generated.Write(t))
	must(t, err)
	goal, err := machine.ParseGoal(game.Machine().World(), generated.Goal)
	must(t, err)
	n := searchNaively(game.Machine(), goal, mostStates)
	if n == nil || goal.Computed() {
		return "not compared"
	}
	want := n.answers()
	options := explorer.Options{Win: generated.Goal, Workers: 1}
	var counts []string
	for _, options.Method = range []explorer.Method{explorer.Prove, explorer.Search} {
		result := explore(t, game, options)
		if diff := gocmp.Diff(want, answersOf(result), cmpopts.EquateEmpty(), cmpopts.SortSlices(cmp.Less[string])); diff != "" || !result.Complete {
			t.Errorf("%s (complete: %t) differs from the naive search (-naive +got):\n%s", options.Method, result.Complete, diff)
		}
		n.checkRoutes(t, game, result)
		counts = append(counts, result.States)
	}
	if counts[0] != counts[1] {
		t.Errorf("the prover counts %s states and the search %s", counts[0], counts[1])
	}
	relaxed := explorer.ExploreRelaxed(t, game, generated.Goal)
	n.checkRoutes(t, game, relaxed)
	checkNoContradiction(t, want, answersOf(relaxed))
	return fmt.Sprint(want.Winnable, " ", want.Unwinnable)
}

// checkRoutes requires each route into an unwinnable state to end in a state that the naive search cannot win from.
func (n *naive) checkRoutes(t *testing.T, game *engine.Game, result *explorer.Result) {
	winning := n.closure(func(s *naiveState) bool { return s.wins })
	for _, f := range result.Findings {
		if f.Kind != "unwinnable-state" && f.Kind != "dead-end" {
			continue
		}
		p, err := game.Start(engine.Setup{Draws: f.Draws})
		for i := 0; err == nil && i < len(f.Commands); i++ {
			_, err = p.Type(f.Commands[i])
		}
		must(t, err)
		_, row, at := p.Position()
		row.DropWords()
		if state, known := n.index[n.key(at, row.Values)]; !known || winning[state] {
			t.Errorf("a false alarm: %s %q", f.Message, f.Commands)
		}
	}
}

func checkNoContradiction(t *testing.T, exact, relaxed answers) {
	if relaxed.Winnable != explorer.Unknown && relaxed.Winnable != exact.Winnable ||
		relaxed.Unwinnable != explorer.Unknown && relaxed.Unwinnable != exact.Unwinnable ||
		!subset(relaxed.UnreachableRooms, exact.UnreachableRooms) || !subset(relaxed.DeadEndRooms, exact.DeadEndRooms) ||
		!subset(relaxed.DeadRules, exact.DeadRules) || !subset(relaxed.DeadTexts, exact.DeadTexts) {
		t.Errorf("the relaxed proof says %+v, but the truth is %+v", relaxed, exact)
	}
}

func subset[T comparable](some, all []T) bool {
	return !slices.ContainsFunc(some, func(x T) bool { return !slices.Contains(all, x) })
}

func TestWorkersDoNotChangeTheResult(t *testing.T) {
	game, err := engine.Open("../testdata/aws/observatory-flawed.aws")
	must(t, err)
	for _, method := range []explorer.Method{explorer.Auto, explorer.Search} {
		var reports []string
		for _, workers := range []int{1, 3} {
			report, err := json.MarshalIndent(explore(t, game, explorer.Options{Method: method, Workers: workers}), "", " ")
			must(t, err)
			reports = append(reports, string(report))
		}
		if diff := gocmp.Diff(reports[0], reports[1]); diff != "" {
			t.Errorf("%s (-1 worker +3 workers):\n%s", method, diff)
		}
	}
}
