package statuses

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"awstest/engine/internal/playtest"
	"awstest/internal/machine"
	"awstest/internal/randomgames"
)

// playBothWays requires that text changes neither the state nor the rules that fire, and that no variable
// leaves its values.
func playBothWays(t *testing.T, g *game, lines []string) {
	t.Helper()
	loud, quiet := playtest.Start(g, machine.WithReasons), playtest.Start(g, machine.Silent)
	for _, line := range lines {
		loud.Enter(line)
		quiet.Enter(line)
		if loud.At != quiet.At || !slices.Equal(loud.Row.Values, quiet.Row.Values) ||
			!slices.Equal(loud.Row.Log.Rules, quiet.Row.Log.Rules) {
			t.Fatalf("%q leads to %+v %v with text, and to %+v %v without",
				line, loud.At, loud.Row.Values, quiet.At, quiet.Row.Values)
		}
		for v, variable := range g.world.Variables {
			if x := loud.Row.Values[v]; variable.PerTurn() && x != variable.Initial ||
				!variable.PerTurn() && !variable.Values.Has(x) {
				t.Fatalf("after %q, %s is %d", line, variable.Name, x)
			}
		}
	}
}

func eachRandomStory(t *testing.T, count int, test func(*testing.T, *game, *rand.Rand)) {
	for seed := range uint64(count) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 0))
			test(t, folder(randomgames.Statuses(r).Files).mustLoad(t), r)
		})
	}
}

// everySentence returns each line that the grammar accepts.
func everySentence(g *game) []string {
	of := map[class][]string{}
	for _, w := range g.words {
		of[w.class] = append(of[w.class], w.text)
	}
	lines := []string{"", "xyzzy", "with"}
	for _, pattern := range [][]class{
		{commandWord}, {direction}, {directionAction, direction}, {oneAction, name},
		{twoAction, name, preposition, name},
	} {
		heads := of[pattern[0]]
		for _, c := range pattern[1:] {
			var longer []string
			for _, head := range heads {
				for _, text := range of[c] {
					longer = append(longer, head+" "+text)
				}
			}
			heads = longer
		}
		lines = append(lines, heads...)
	}
	return lines
}

func walk(g *game, r *rand.Rand, length int) []string {
	var lines []string
	for len(lines) < length {
		if o := g.offers[r.IntN(len(g.offers))]; o.phrase != "quit" {
			lines = append(lines, o.phrase)
		}
	}
	return lines
}

func TestTextChangesNothing(t *testing.T) {
	eachRandomStory(t, 100, func(t *testing.T, g *game, r *rand.Rand) { playBothWays(t, g, walk(g, r, 200)) })
}

func TestOffersDoAllThatAnyLineCan(t *testing.T) {
	eachRandomStory(t, 40, func(t *testing.T, g *game, r *rand.Rand) {
		s, sentences := playtest.Start(g, machine.Silent), everySentence(g)
		for lines := range slices.Chunk(walk(g, r, 100), 10) {
			outcomes, rules, texts := map[string]bool{s.State(): true}, []machine.RuleID{}, []machine.TextID{}
			for n := range g.world.Variables[g.vars.command].Values.All() {
				direct, typed := s.Clone(), s.Clone()
				direct.Row.Set(g.vars.command, n)
				direct.At = direct.Row.Run(g, direct.At)
				phrase, _ := g.Spell(s.At, []machine.Set{machine.SetOf(n)})
				typed.Enter(phrase)
				if typed.State() != direct.State() {
					t.Fatalf("%q does not do what command %d does", phrase, n)
				}
				outcomes[direct.State()] = true
				rules, texts = append(rules, direct.Row.Log.Rules...), append(texts, direct.Row.Log.Texts...)
			}
			for _, line := range sentences {
				other := s.Clone()
				other.Enter(line)
				if !outcomes[other.State()] || !within(other.Row.Log.Rules, rules) ||
					!within(other.Row.Log.Texts, texts) {
					t.Fatalf("%q does something that no command on offer does", line)
				}
			}
			s.Enter(lines...)
			if !s.At.Waiting() {
				break
			}
		}
	})
}

func TestOutputIsMadeOfTextsAndFragments(t *testing.T) {
	check := func(t *testing.T, g *game, r *rand.Rand, lines []string) {
		s, others := playtest.Start(g, machine.WithText), append(everySentence(g), "memory 1", "memory 99")
		for _, line := range lines {
			s.CheckPhrases(t, r)
			for range 10 {
				aside := s.Clone()
				aside.Enter(others[r.IntN(len(others))])
				aside.CheckPhrases(t, r)
			}
			s.Enter(line)
		}
		s.CheckPhrases(t, r)
	}
	eachRandomStory(t, 8, func(t *testing.T, g *game, r *rand.Rand) { check(t, g, r, walk(g, r, 15)) })
	orders := []string{"load", "save", "load", "inventory", "memory", "memory 1", "memory 99", "xyzzy", "restart"}
	check(t, ferry(t).mustLoad(t), rand.New(rand.NewPCG(0, 0)), append(orders, solution(t)...))
}

func within[T comparable](some, all []T) bool {
	return !slices.ContainsFunc(some, func(x T) bool { return !slices.Contains(all, x) })
}

// seeker is a state that reads no text but has every text as its goal.
type seeker struct{ *machine.Row }

func (seeker) Wants(_, _ machine.TextID) bool { return true }

// A goal must be met on the same turn whether or not text is wanted.
func TestEachTextIsFirstSaidOnTheSameTurnWithoutText(t *testing.T) {
	eachRandomStory(t, 100, func(t *testing.T, g *game, r *rand.Rand) {
		loud, quiet := playtest.Start(g, machine.WithText), seeker{machine.NewRow(g.World())}
		loud.Row.Store = nil // The explorer loads nothing.
		at := g.Start(quiet, g.world.First)
		var printed, sought []machine.TextID
		for _, line := range walk(g, r, 100) {
			for at = g.Step(quiet, at); at.MidTurn(); {
				at = g.Step(quiet, at)
			}
			printed, sought = append(printed, loud.Row.Log.Texts...), append(sought, quiet.Log.Texts...)
			if !within(loud.Row.Log.Texts, sought) || !within(quiet.Log.Texts, printed) {
				t.Fatalf("with text a turn said %v, and without %v", loud.Row.Log.Texts, quiet.Log.Texts)
			}
			if !at.Waiting() {
				break
			}
			loud.Enter(line)
			quiet.Begin()
			quiet.Listen(g, at, line, false)
		}
	})
}

// gapFinder is a state that notes the gaps that it is told of.
type gapFinder struct {
	*machine.Row
	gaps int
}

func (f *gapFinder) Gap(string) { f.gaps++ }

// A gap ends a path, so one on every command would keep the search from finding anything.
func TestOnlyComputedGoalsMeetAGap(t *testing.T) {
	g := ferry(t).mustLoad(t)
	for detail, want := range map[machine.Detail]int{machine.Silent: 0, machine.WithText: 1} {
		s := playtest.Start(g, detail)
		finder := &gapFinder{Row: s.Row}
		for n := range g.world.Variables[g.vars.command].Values.All() {
			finder.Set(g.vars.command, n)
			g.Step(finder, s.At)
		}
		if finder.gaps != want {
			t.Errorf("detail %d: got %d gaps, want %d", detail, finder.gaps, want)
		}
	}
}
