package explorer_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"awstest/engine"
	"awstest/explorer"
	"awstest/explorer/internal/learn"
	"awstest/internal/corpus"
	"awstest/internal/machine"
	"awstest/internal/randomgames"
	"awstest/scenario"
)

var everyVerdict = flag.Bool("verdicts", false, "check the verdicts on the larger published games too (slow)")

// quickGames are the folders of the published games that are explored in about a second.
var quickGames = []string{"aws/dawn-patrol", "aws/two-days1", "aqa/flag1", "stage/lighthouse", "statuses/test",
	"statuses/mill"}

// knownVerdict is what was found out about a published game by other means, perhaps after an edit to one line.
type knownVerdict struct {
	Game, Win string
	Edit      *struct {
		Line     int
		From, To string
	}
	Expect struct {
		Winnable         bool
		UnwinnableStates *bool `json:"unwinnable_states"`
		UnreachableRooms []int `json:"unreachable_rooms"`
		UnreachableAmong []int `json:"unreachable_among"`
		DeadRules        []int `json:"dead_rules"`
		BlamesOneOf      []int `json:"blames_one_of"`
		MostCauses       int   `json:"most_causes"`
	}
}

func readRecords[T any](t *testing.T, name string) (records []T) {
	data, err := os.ReadFile(corpus.Path(t, name))
	must(t, err)
	for lines := json.NewDecoder(bytes.NewReader(data)); lines.More(); {
		var record T
		must(t, lines.Decode(&record))
		records = append(records, record)
	}
	return records
}

func TestPublishedVerdicts(t *testing.T) {
	for _, known := range readRecords[knownVerdict](t, "verdicts.jsonl") {
		if !*everyVerdict && !slices.ContainsFunc(quickGames,
			func(folder string) bool { return strings.HasPrefix(known.Game, folder) }) {
			continue
		}
		name := known.Game
		if known.Edit != nil {
			name += fmt.Sprint(":", known.Edit.Line)
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			known.check(t, explore(t, known.open(t), explorer.Options{Win: known.Win}))
		})
	}
}

func (k *knownVerdict) open(t *testing.T) *engine.Game {
	path := corpus.Path(t, k.Game)
	if k.Edit == nil {
		game, err := engine.Open(path)
		must(t, err)
		return game
	}
	data, err := os.ReadFile(path)
	must(t, err)
	lines := strings.Split(string(data), "\n")
	lines[k.Edit.Line-1] = strings.Replace(lines[k.Edit.Line-1], k.Edit.From, k.Edit.To, 1)
	return openText(t, filepath.Base(path), strings.Join(lines, "\n"))
}

func (k *knownVerdict) check(t *testing.T, result *explorer.Result) {
	want := &k.Expect
	if result.Winnable != map[bool]explorer.Verdict{true: explorer.Yes, false: explorer.No}[want.Winnable] ||
		want.UnwinnableStates != nil && result.UnwinnableStates != map[bool]explorer.Verdict{true: explorer.Found,
			false: explorer.None}[*want.UnwinnableStates] {
		t.Errorf("the wrong verdicts: %s", verdictsOf(result))
	}
	var rooms, rules, causes []int
	for _, f := range result.Findings {
		switch room, _ := strconv.Atoi(f.Room.String()); {
		case f.Certainty != "proved":
		case f.Kind == "unreachable-room":
			rooms = append(rooms, room)
		case f.Kind == "dead-rule":
			rules = append(rules, f.Line)
		case f.Kind == "unwinnable-state" || f.Kind == "dead-end":
			causes = append(causes, f.Line)
		}
	}
	if slices.Sort(rooms); want.UnreachableRooms != nil && !slices.Equal(rooms, want.UnreachableRooms) ||
		!subset(want.UnreachableAmong, rooms) {
		t.Errorf("the unreachable rooms are %v, want %v", rooms, append(want.UnreachableRooms, want.UnreachableAmong...))
	}
	if want.DeadRules != nil && !slices.Equal(rules, want.DeadRules) {
		t.Errorf("the dead rules are at %v, want %v", rules, want.DeadRules)
	}
	blamed := slices.ContainsFunc(causes, func(line int) bool { return slices.Contains(want.BlamesOneOf, line) })
	if want.BlamesOneOf != nil && !blamed || want.MostCauses > 0 && len(causes) > want.MostCauses {
		t.Errorf("the causes are at %v, want one of %v, and at most %d", causes, want.BlamesOneOf, want.MostCauses)
	}
	(&replayer{t: t, result: result}).checkWalkthrough()
}

// TestLearnedMovesFollowPublishedSolutions requires a learned move for each step that a real player takes.
func TestLearnedMovesFollowPublishedSolutions(t *testing.T) {
	for _, solution := range readRecords[struct{ Game, Walkthrough, Win string }](t, "walkthroughs.jsonl") {
		if !strings.HasPrefix(solution.Game, "aws/") {
			continue
		}
		t.Run(solution.Game, func(t *testing.T) {
			t.Parallel()
			game, err := engine.Open(corpus.Path(t, solution.Game))
			must(t, err)
			commands, err := scenario.ReadWalkthrough(corpus.Path(t, solution.Walkthrough))
			must(t, err)
			var phrases []string
			for _, command := range commands {
				phrases = append(phrases, game.Machine().Split(command.Input)...)
			}
			if f := newFollower(t, game.Machine(), solution.Win,
				placesVisited(t, game, phrases)); !slices.ContainsFunc(phrases, f.step) {
				t.Error("the solution does not win")
			}
		})
	}
}

// placesVisited returns where a solution takes each object. Where the learner
// cannot foresee that, the explorer tells it as play gets there.
func placesVisited(t *testing.T, game *engine.Game, phrases []string) map[machine.Var]machine.Set {
	places, p := map[machine.Var]machine.Set{}, typeAll(t, game, engine.Setup{Seed: 1}, nil)
	for _, phrase := range phrases {
		must(t, p.Replay([]string{phrase}))
		_, row, _ := p.Position()
		for v, x := range row.Values {
			if game.Machine().World().Variables[v].Kind == machine.Place {
				places[machine.Var(v)] = places[machine.Var(v)].Union(machine.SetOf(x))
			}
		}
	}
	return places
}

// follower plays a game on the interpreter and on its learned moves together.
type follower struct {
	t     *testing.T
	model *learn.Model
	row   *machine.Row
	at    machine.Point
}

func newFollower(t *testing.T, game machine.Game, win string, known map[machine.Var]machine.Set) *follower {
	world := game.World()
	goal, err := machine.ParseGoal(world, win)
	must(t, err)
	f := &follower{t: t, row: machine.NewRow(world)}
	f.at, f.row.Dice = game.Start(f.row, world.First), machine.Dice{Seed: 1}
	// Shortcuts are followed, since some solutions open with a password.
	follow := func(rule machine.RuleID, _ int32) bool { return world.Rules[rule].Role == machine.Shortcut }
	f.model, err = learn.Learn(t.Context(), learn.Config{
		Game: game, At: f.at, Variables: slices.Clone(f.row.Values), Goal: goal,
		Follow: follow, Known: known, Workers: 1, Memory: explorer.DefaultMemory,
	})
	must(t, err)
	f.at = f.row.Run(game, f.at)
	return f
}

// step plays a phrase, and reports whether it won.
func (f *follower) step(phrase string) (won bool) {
	game := f.model.Config.Game
	from, located := f.model.Locate(f.at, f.row.Values)
	if !located {
		f.t.Fatalf("the prompt before %q was not learned", phrase)
	}
	f.row.Begin()
	f.row.Listen(game, f.at, phrase, false)
	var words []int
	for v, variable := range game.World().Variables {
		if variable.Kind == machine.Word {
			words = append(words, f.row.Values[v])
		}
	}
	f.at = f.row.Run(game, f.at)
	won = f.model.Config.Goal.Reached(&f.row.Log)
	to, _ := f.model.Locate(f.at, f.row.Values)
	arrived := func(at learn.Position) bool {
		return won && f.model.Points[at.Point].Won || !won && at.Point == to.Point && slices.Equal(at.Values, to.Values)
	}
	if !f.row.Log.Left && !f.leads(from, words, arrived) {
		f.t.Fatalf("no learned move does what %q does in room %d", phrase, f.at.Room)
	}
	return won
}

// leads reports whether the moves that some words take lead, within one turn, to a position that passes a test.
func (f *follower) leads(from learn.Position, words []int, arrived func(learn.Position) bool) bool {
	return slices.ContainsFunc(f.model.MovesFrom(from), func(move *learn.Move) bool {
		for i, offered := range move.Words {
			if !offered.Has(words[i]) {
				return false
			}
		}
		next := f.model.Apply(move, from.Values)
		return arrived(next) || f.model.Points[next.Point].Kind == learn.MidTurn && f.leads(next, words, arrived)
	})
}

// With weights the proof is relaxed, and the officer's return is as
// good a repair as the dropped paper. The player's doing comes first.
func TestARelaxedProofBlamesThePlayersDoing(t *testing.T) {
	data, err := os.ReadFile(corpus.Path(t, "aws", "queens1", "queens1.aws"))
	must(t, err)
	lines := strings.Split(strings.ReplaceAll(string(data), "\r", ""), "\n")
	const linesInObject, weightLine = 8, 4
	for i := slices.Index(lines, "OGGETTI") + weightLine; i < slices.Index(lines, "FINEDATI"); i += linesInObject {
		lines[i] = "1"
	}
	game, err := engine.Open(randomgames.Game{Files: map[string]string{"heavy.aws": strings.Join(lines, "\n")},
		Main: "heavy.aws"}.Write(t))
	must(t, err)
	var blamed []int
	for _, f := range explore(t, game, explorer.Options{Win: "message:62", Time: 10 * time.Minute}).Findings {
		if f.Kind == "unwinnable-state" {
			blamed = append(blamed, f.Line)
		}
	}
	if !slices.Equal(blamed, []int{81}) {
		t.Errorf("the lines blamed are %v, want only 81", blamed)
	}
}

// No proof of castle finishes, and its pears are eaten in a turn of several moves.
func TestAGameThatIsTooLargeToProveStopsOnceItsTrapsAreFound(t *testing.T) {
	game, err := engine.Open(corpus.Path(t, "wander/castle/castle.wrld"))
	must(t, err)
	result := explore(t, game, explorer.Options{Win: "text:Expert Wanderer", Time: 5 * time.Minute})
	if got := verdictsOf(result); got != "yes found" || result.Stopped != "limit" || result.AllCauses {
		t.Errorf("the verdicts are %q, stopped for %q; all causes: %t", got, result.Stopped, result.AllCauses)
	}
	for _, command := range []string{"eat pears", "drop balloon"} {
		endsWithIt := func(f engine.Finding) bool {
			return strands(f) && f.Certainty == "proved" && f.Commands[len(f.Commands)-1] == command
		}
		if !slices.ContainsFunc(result.Findings, endsWithIt) {
			t.Errorf("%q is no trap; the findings are %s", command, messagesOf(result))
		}
	}
}
