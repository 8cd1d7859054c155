package wander_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"awstest/engine/internal/wander"
	"awstest/internal/machine"
)

var worldCount = flag.Int("worlds", 12, "how many random worlds to type commands into")

// guesser is a learner on one state, which runs a turn again for each sequence of guesses and chances.
type guesser struct {
	learnerRow
	choices []bool
	made    int
	// vague says that the turn has met a value or a command that the explorer is not told.
	guessed, vague bool
}

func (g *guesser) choose() bool {
	if g.made == len(g.choices) {
		g.choices = append(g.choices, false)
	}
	g.made++
	return g.choices[g.made-1]
}

func (g *guesser) Guess() bool             { g.guessed = true; return g.choose() }
func (g *guesser) Chance(percent int) bool { return percent >= 100 || percent > 0 && g.choose() }
func (g *guesser) Havoc(machine.Var)       { g.vague = true }
func (g *guesser) Gap(string)              { g.vague = true }

// next moves on to the next sequence of choices, if there is one.
func (g *guesser) next() bool {
	for len(g.choices) > 0 && g.choices[len(g.choices)-1] {
		g.choices = g.choices[:len(g.choices)-1]
	}
	if len(g.choices) > 0 {
		g.choices[len(g.choices)-1] = true
	}
	g.made = 0
	return len(g.choices) > 0
}

type position struct {
	at  machine.Point
	row *machine.Row
}

// key is what the explorer keeps of a position.
func (p position) key(world *machine.World) string {
	if p.at.Over() {
		return fmt.Sprint(p.at.Stop)
	}
	var kept []int
	for v := range world.Variables {
		variable := &world.Variables[v]
		if variable.Use == machine.ForRules && (!variable.PerTurn() || p.at.MidTurn()) {
			kept = append(kept, p.row.Values[v])
		}
	}
	return fmt.Sprint(p.at, kept)
}

// explored is all that the explorer is shown of a world.
type explored struct {
	keys map[string]bool
	// cut says that there were too many positions to follow.
	guessed, vague, cut bool
}

func wordVariables(world *machine.World) (command, beyond int) {
	var words []int
	for v := range world.Variables {
		if world.Variables[v].Kind == machine.Word {
			words = append(words, v)
		}
	}
	return words[0], words[1]
}

// exploreOffers follows every offer and every guess. It gives up past some number of positions.
func exploreOffers(game machine.Game, start position, most int) explored {
	world := game.World()
	command, beyond := wordVariables(world)
	found := explored{keys: map[string]bool{start.key(world): true}}
	queue, scratch := []position{start}, start.row.Clone()
	follow := func(from position, offer, standsFor int) {
		g := &guesser{learnerRow: learnerRow{scratch}}
		for more := true; more; more = g.next() {
			scratch.CopyFrom(from.row)
			if from.at.Waiting() {
				scratch.Values[command], scratch.Values[beyond] = offer, standsFor
			}
			to := position{game.Step(g, from.at), scratch}
			for to.at.Stop == machine.Running || to.at.Stop == machine.Pause && !g.guessed {
				to.at = game.Step(g, to.at)
			}
			if to.at.Stop == machine.Unoffered || scratch.Log.Left {
				continue
			}
			if key := to.key(world); !found.keys[key] {
				found.keys[key] = true
				queue = append(queue, position{to.at, scratch.Clone()})
			}
		}
		found.guessed, found.vague = found.guessed || g.guessed, found.vague || g.vague
	}
	for ; len(queue) > 0 && !found.vague && !found.cut; queue = queue[1:] {
		switch from := queue[0]; {
		case from.at.MidTurn():
			follow(from, 0, 0)
		case from.at.Waiting():
			for offer := range world.Variables[command].Values.All() {
				follow(from, offer, 0)
				follow(from, offer, 1)
			}
			follow(from, 1, 2)
		}
		found.cut = len(found.keys) > most
	}
	return found
}

func opening(game machine.Game) position {
	row := machine.NewRow(game.World())
	return position{row.Run(game, game.Start(row, game.World().First)), row}
}

// requireCovered types any words in any order, and fails if that leads where the explorer cannot come.
func requireCovered(t *testing.T, game machine.Game, found explored, words []string, r *rand.Rand) {
	t.Helper()
	seen, known := []position{opening(game)}, map[string]bool{}
	for range 2000 {
		from := seen[r.IntN(len(seen))]
		typed := make([]string, 1+r.IntN(1+r.IntN(5)))
		for i := range typed {
			typed[i] = words[r.IntN(len(words))]
		}
		to := position{row: from.row.Clone()}
		to.at = to.row.Answer(game, from.at, strings.Join(typed, " "), false)
		key := to.key(game.World())
		if !found.keys[key] {
			t.Fatalf("%q leads from %s to %s, which the explorer is not shown", typed, from.key(game.World()), key)
		}
		if !known[key] && to.at.Waiting() {
			known[key], seen = true, append(seen, to)
		}
	}
}

// tangle returns action lines that give further words, their order and "all" a chance to matter.
func tangle(r *rand.Rand, lines int) string {
	pick := func(choices string) string {
		all := strings.Split(choices, "|")
		return all[r.IntN(len(all))]
	}
	var out strings.Builder
	for range lines {
		fmt.Fprintf(&out, " %s %s %s %s %s\n",
			pick(`*|x|x|y|y|n|"x y"|take|drop|"take lamp"|"drop key"|"x lamp"|"x N1"|look`),
			pick("||||v?1.0|v?1.1|v?2.1|t?key|t~lamp|o?lamp|s?1.1|v?INP_W2.key|v~INP_W1.x|v>INP_WC.2|v?INP_N1.7|"+
				"t?%INP_W2%|v?NUM_CARRY.1|v<2.%INP_N1%"),
			pick("|v=1.1|v=1.0|v<2.3 v+2.1|v<2.3 v+2.1|v-2.1|s=1.1|s=1.0|o+key|t-lamp|t+key|c=y|c=drop\\ lamp"),
			pick("|||||1|2|3"), pick("||,,,|,,,|..."))
	}
	return out.String()
}

// TestExplorerIsShownAllThatCanBeTyped also runs with limits so low that the interpreter must guess.
func TestExplorerIsShownAllThatCanBeTyped(t *testing.T) {
	words := strings.Fields("x x y y n s take take drop drop look lamp lamp key key all all east 1 2 3 7")
	worlds := *worldCount
	compared, guessed := 0, 0
	for seed := range uint64(worlds) {
		r := rand.New(rand.NewPCG(seed, 6))
		misc := " words\nx\ny\nlamp 0 1\nkey 0 -1\n\n pre\n" + tangle(r, 1) + "\n post\n" + tangle(r, 2)
		wrld := "#1 A\n" + tangle(r, 2) + " n 2\n#1.1\n" + tangle(r, 1) + "#2 B\n" + tangle(r, 2) + " s 1\n#3 C\n \n"
		read := wander.Open
		if seed%2 == 0 {
			read = wander.OpenAsIfLarge
		}
		game, err := read(write(t, misc, wrld))
		if err != nil {
			t.Fatal(err)
		}
		found := exploreOffers(game, opening(game), 20_000)
		if found.vague || found.cut {
			continue
		}
		compared++
		if found.guessed {
			guessed++
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Log(misc, wrld)
			requireCovered(t, game, found, words, r)
		})
	}
	if compared < worlds*9/10 || guessed == 0 || guessed > worlds*3/4 {
		t.Errorf("of %d worlds, %d were compared, and %d of those needed guesses", worlds, compared, guessed)
	}
}

// TestOffersNeedNoGuess looks for an ending that only an unusual command reaches.
func TestOffersNeedNoGuess(t *testing.T) {
	const objects = " words\nlamp 0 1\nkey 0 1\ncup 0 1\n\n"
	for name, actions := range map[string]string{
		"two objects past a guard": " take v?INP_W2.key\n x t?key -2",
		"three objects in a turn":  " * v<1.3 v+1.1 ,,,\n x v?1.2 t?key t?lamp t?cup -2",
		"all with the old actions": " push v?1.0 v=1.1 2\n push v?1.1 -2\n#2",
		"two adverbs":              " softly v=1.1 ,,,\n slowly v=2.1 ,,,\n n v?1.1 v?2.1 -2\n * v=1.0 v=2.0",
		"a word after c=":          " shed ,,, c=x\\ y\n x\\ z -2\n#1.0\n x\n y",
		"a pattern without a verb": " take\\ key v=1.1 ,,,\n x v?1.1 o?key t~key v?2.0 -2\n drop v=2.1 ,,,",
		"a sum of small numbers":   " add v>INP_N1.0 v<INP_N1.90 v?1.0 v=1.%INP_N1% v*1.%1%\n x v?1.5329 -2",
	} {
		game := open(t, write(t, objects, "#1 Hall\n"+actions+"\n")).Machine()
		found := exploreOffers(game, opening(game), 20_000)
		if !found.keys[fmt.Sprint(machine.Exit)] || found.guessed || found.vague {
			reached := found.keys[fmt.Sprint(machine.Exit)]
			t.Errorf("%s: reached %v, guessed %v, vague %v", name, reached, found.guessed, found.vague)
		}
	}
}

func TestWhatCannotBeOfferedIsOwnedUpTo(t *testing.T) {
	for name, actions := range map[string]string{
		"arithmetic on any number": " dial v=1.%INP_N1%\n x v*1.%1%\n y v?1.5329 -2",
		"two numbers compared":     " dial v=1.%INP_N1%\n x v>1.900 v?1.%INP_N1% -2",
		"the time of day":          " x v?NOW_HOUR.3 -2",
		"a word from elsewhere":    " say v=1.%INP_W2%\n n 2\n#2\n s 1\n x v?1.plugh -2",
		"another world":            " x w=other",
	} {
		game := open(t, write(t, "", "#1 Hall\n"+actions+"\n")).Machine()
		if found := exploreOffers(game, opening(game), 2000); !found.guessed && !found.vague {
			t.Errorf("%s: the explorer is told nothing", name)
		}
	}
}

func TestNumberHiddenBySeveralActionsIsOffered(t *testing.T) {
	game := open(t, write(t,
		"", "#1 Hall\n dial\\ N1 v=5.%INP_N1%\n pull v*5.3\n push v+5.7\n open v?5.307 -2\n")).Machine()
	command, _ := wordVariables(game.World())
	var phrases []string
	for offer := range game.World().Variables[command].Values.All() {
		phrase, _ := game.Spell(opening(game).at, []machine.Set{machine.SetOf(offer)})
		phrases = append(phrases, phrase)
	}
	if !slices.Contains(phrases, "dial 100") {
		t.Errorf("the offers are %q", phrases)
	}
}
