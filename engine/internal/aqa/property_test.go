package aqa

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"awstest/internal/machine"
	"awstest/internal/randomgames"
)

// anyInput returns a line made of a game's own words, whether or not it is offered or makes sense.
func anyInput(g *game, at machine.Point, r *rand.Rand) string {
	name := g.nouns[r.IntN(len(g.nouns))].name
	switch at.Phase {
	case phasePrize:
		return name
	case phaseMinimum, phaseMaximum:
		return fmt.Sprint(r.IntN(9) - 1)
	}
	return verb(r.IntN(int(verbQuit))).String() + " " + name
}

// playAtRandom plays at random, and checks at each turn all that the explorer relies on.
func playAtRandom(t *testing.T, g *game, r *rand.Rand, turns int) {
	t.Helper()
	offered := g.world.Variables[commandVar].Values
	p := start(g)
	for ; turns > 0 && p.At.Waiting(); turns-- {
		before, from := p.Row.Clone(), p.At
		before.Detail = machine.Silent

		line := anyInput(g, from, r)
		aside := before.Clone()
		aside.Listen(g, from, line, false)
		if !offered.Has(aside.Values[commandVar]) {
			if at := aside.Run(g, from); at != from && from.Phase != phasePrize ||
				!slices.Equal(aside.Values, before.Values) {
				t.Fatalf("%q changes the game, and is not offered", line)
			}
		}

		commands := slices.Collect(offered.Intersect(machine.Range(g.expected(from))).All())
		command := commands[r.IntN(len(commands))]
		if v, _ := g.decode(command); v == verbQuit {
			continue
		}
		line, _ = g.Spell(from, []machine.Set{machine.SetOf(command)})
		p.Enter(line)
		before.Values[commandVar] = command
		if at := before.Run(g, from); at != p.At || !slices.Equal(before.Values, p.Row.Values) ||
			!slices.Equal(before.Log.Rules, p.Row.Log.Rules) {
			t.Fatalf("%q, typed with text, does not do what its value does without", line)
		}
		if p.At.Stop == machine.Broken || p.At.Stop == machine.Unoffered ||
			p.At.Stop == machine.Prompt && p.At != prompt(before, p.At.Room) {
			t.Fatalf("%q stops at %+v: %s", line, p.At, p.Row.Log.Fault)
		}
		for v, x := range p.Row.Values {
			if variable := &g.world.Variables[v]; !variable.Values.Has(x) {
				t.Fatalf("after %q, %s is %s, which is not among its values", line, variable.Name, variable.Show(x))
			}
		}
	}
}

func randomGame(t *testing.T, r *rand.Rand) *game {
	t.Helper()
	random := randomgames.AQA(r)
	g, err := load(random.Main, []byte(random.Files[random.Main]))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestRandomPlay(t *testing.T) {
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 0))
		playAtRandom(t, randomGame(t, r), r, 400)
	}
}

func TestOutputIsMadeOfTextsAndFragments(t *testing.T) {
	for seed := range uint64(10) {
		r := rand.New(rand.NewPCG(seed, 0))
		g := randomGame(t, r)
		p := start(g)
		for turns := 0; turns < 100 && p.At.Waiting(); turns++ {
			p.CheckPhrases(t, r)
			p.Enter(anyInput(g, p.At, r))
		}
		p.CheckPhrases(t, r)
	}
}

// A text can be a goal, so even a refusal must be within the explorer's reach.
func TestOffersSayAllThatAnyLineCan(t *testing.T) {
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 0))
		g := randomGame(t, r)
		p := start(g)
		for turns := 0; turns < 40 && p.At.Waiting(); turns++ {
			said := map[string]bool{}
			for command := range g.world.Variables[commandVar].Values.Intersect(machine.Range(g.expected(p.At))).All() {
				offered := p.Clone()
				offered.Enter(g.spell(command))
				said[string(offered.Row.Log.Spoken)] = true
			}
			line := anyInput(g, p.At, r)
			p.Enter(line)
			if spoken := string(p.Row.Log.Spoken); !said[spoken] && strings.TrimSpace(spoken) != "" {
				t.Fatalf("seed %d: %q prints %q, and no command on offer does", seed, line, spoken)
			}
		}
	}
}

func FuzzLoadAndPlay(f *testing.F) {
	for _, w := range writers {
		f.Add(encode(ferry(), w), uint64(1))
		f.Add(encode(edited(atTheTable), w), uint64(2))
	}
	f.Fuzz(func(t *testing.T, data []byte, seed uint64) {
		g, err := load("fuzz.gme", data)
		if err != nil {
			return
		}
		g.Lint()
		names := map[string]bool{}
		for _, v := range g.world.Variables {
			if names[v.Name] {
				t.Fatalf("two variables are called %s", v.Name)
			}
			names[v.Name] = true
		}
		playAtRandom(t, g, rand.New(rand.NewPCG(seed, 0)), 200)
	})
}
