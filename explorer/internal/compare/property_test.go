package compare

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"awstest/engine"
	"awstest/explorer/internal/solve"
	"awstest/explorer/internal/verdict"
	"awstest/internal/machine"
	"awstest/internal/randomgames"
)

var seeds = flag.Int("seeds", 2, "the number of random games of each format to edit and compare")

var generators = map[string]func(*rand.Rand) randomgames.Game{
	"aws": randomgames.AWS, "wander": randomgames.Wander, "aqa": randomgames.AQA,
	"stage": randomgames.Stage, "statuses": randomgames.Statuses,
}

func compareGames(t *testing.T, old, updated *engine.Game) Result {
	budget := solve.Budget{Time: time.Minute, Memory: 1 << 30, Workers: 1}
	return Games(t.Context(), t.Context(), Problem{Games: [2]*engine.Game{old, updated}}, budget)
}

func TestRandomEdits(t *testing.T) {
	for format, generate := range generators {
		t.Run(format, func(t *testing.T) {
			answers := map[string]int{}
			// In Wander, seed 11 removes a word that the parser still learns later.
			for _, seed := range append(slices.Collect(machine.Range(0, *seeds-1).All()), 11) {
				t.Run(fmt.Sprint(seed), func(t *testing.T) {
					checkRandomEdit(t, generate, rand.New(rand.NewPCG(uint64(seed), 11)), answers)
				})
			}
			t.Log(answers)
		})
	}
}

func checkRandomEdit(t *testing.T, generate func(*rand.Rand) randomgames.Game, r *rand.Rand, answers map[string]int) {
	source := generate(r)
	old, err := engine.Open(source.Write(t))
	if err != nil {
		t.Fatal(err)
	}
	itself := compareGames(t, old, old)
	answers["itself: "+string(itself.Differs)]++
	// Only Wander has commands that the explorer cannot list.
	if itself.Differs == verdict.Found || itself.Differs == verdict.Unknown && old.Machine().World().Format != "Wander" {
		t.Errorf("the game is not the same as itself: %+v", itself)
	}
	updated, edit := editAtRandom(t, source, r)
	result, shown := compareGames(t, old, updated), searchBoth([2]*engine.Game{old, updated})
	answers[fmt.Sprintf("matters %v: %s", shown != nil, result.Differs)]++
	if shown != nil && result.Differs == verdict.None {
		t.Errorf("after %s the games are called the same, but %q tells them apart", edit, shown)
	} else if result.Differs == verdict.Unknown {
		t.Logf("%s: %q: %q", edit, shown, result.Doubts)
	}
	for _, d := range result.Differences {
		a := lastTurn(t, old, d.Sides[before].Commands, d.Draws)
		b := lastTurn(t, updated, d.Sides[after].Commands, d.Draws)
		if seen(a) == seen(b) || a.Output != d.Sides[before].Last.Output || b.Output != d.Sides[after].Last.Output {
			t.Errorf("after %s, %q does not show that %s", edit, d.Sides[before].Commands, d.Summary)
		}
	}
}

func lastTurn(t *testing.T, game *engine.Game, commands []string, draws []int) engine.Turn {
	play, err := game.Start(engine.Setup{Seed: 1, Draws: draws})
	for i := 0; err == nil && i < len(commands); i++ {
		_, err = play.Type(commands[i])
	}
	if err != nil {
		t.Fatal(err)
	}
	return play.Last()
}

func seen(turn engine.Turn) string { return fmt.Sprint(turn.Output, turn.Ended != "") }

var token = regexp.MustCompile(`[A-Za-z0-9]+|[\x00-\x08]`)

// editAtRandom changes a word or a line of a game, until the result can be read.
func editAtRandom(t *testing.T, source randomgames.Game, r *rand.Rand) (*engine.Game, string) {
	names := slices.Sorted(maps.Keys(source.Files))
	for {
		name := names[r.IntN(len(names))]
		content := source.Files[name]
		lines, words := strings.SplitAfter(content, "\n"), token.FindAllStringIndex(content, -1)
		var edit string
		switch i, j := r.IntN(len(lines)), r.IntN(len(lines)); r.IntN(4) {
		case 0:
			edit = fmt.Sprintf("removing %q", lines[i])
			content = strings.Join(slices.Delete(lines, i, i+1), "")
		case 1:
			edit = fmt.Sprintf("copying %q before %q", lines[i], lines[j])
			content = strings.Join(slices.Insert(lines, j, lines[i]), "")
		default:
			if len(words) == 0 {
				continue
			}
			at, from := words[r.IntN(len(words))], words[r.IntN(len(words))]
			edit = fmt.Sprintf("putting %q at the end of %q", content[from[0]:from[1]], content[max(at[0]-40, 0):at[1]])
			content = content[:at[0]] + content[from[0]:from[1]] + content[at[1]:]
		}
		edited := randomgames.Game{Files: maps.Clone(source.Files), Main: source.Main}
		edited.Files[name] = content
		game, err := engine.Open(edited.Write(t))
		if err == nil && content != source.Files[name] {
			return game, edit
		}
	}
}

// searchBoth types every command into both games, breadth first, and returns some that tell them apart, or nil.
// It shares nothing with the product. It gives up after a few hundred states.
func searchBoth(games [2]*engine.Game) []string {
	type state struct {
		plays    [2]*engine.Playthrough
		commands []string
	}
	var queue []state
	for _, chance := range []engine.Chance{engine.Never, engine.Always} {
		start := state{commands: []string{}}
		for side, game := range games {
			start.plays[side], _ = game.Start(engine.Setup{Seed: 1, Chance: chance, NoSaves: true})
		}
		if seen(start.plays[0].Last()) != seen(start.plays[1].Last()) {
			return start.commands
		}
		queue = append(queue, start)
	}
	visited, phrases := map[string]bool{}, map[[2]machine.Point][]string{}
	for turns := 0; len(queue) > 0 && turns < 5000; queue = queue[1:] {
		from := queue[0]
		_, a, atA := from.plays[0].Position()
		_, b, atB := from.plays[1].Position()
		a.DropWords()
		b.DropWords()
		at, key := [2]machine.Point{atA, atB}, fmt.Sprint(a.Values, b.Values, atA, atB, from.plays[0].Setup().Chance)
		if visited[key] || from.plays[0].Ended() {
			continue
		}
		visited[key] = true
		if phrases[at] == nil {
			all := append(everyPhrase(games[0].Machine(), atA), everyPhrase(games[1].Machine(), atB)...)
			phrases[at] = slices.Compact(slices.Sorted(slices.Values(all)))
		}
		for _, phrase := range phrases[at] {
			next := state{commands: append(slices.Clip(from.commands), phrase)}
			for side, play := range from.plays {
				next.plays[side] = play.Clone()
				_, _ = next.plays[side].Type(phrase) // A failure leaves the last turn as it was.
			}
			if seen(next.plays[0].Last()) != seen(next.plays[1].Last()) {
				return next.commands
			}
			queue, turns = append(queue, next), turns+1
		}
	}
	return nil
}

func everyPhrase(game machine.Game, at machine.Point) (phrases []string) {
	choices := [][]machine.Set{nil}
	for _, variable := range game.World().Variables {
		if variable.Kind != machine.Word {
			continue
		}
		var longer [][]machine.Set
		for _, words := range choices {
			for x := range variable.Values.All() {
				longer = append(longer, append(slices.Clone(words), machine.SetOf(x)))
			}
		}
		choices = longer
	}
	for _, words := range choices {
		phrase, _ := game.Spell(at, words)
		phrases = append(phrases, phrase)
	}
	return phrases
}
