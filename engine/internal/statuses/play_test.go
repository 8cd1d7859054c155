package statuses

import (
	"slices"
	"strings"
	"testing"

	"awstest/engine/internal/playtest"
	"awstest/internal/machine"
)

const (
	toLitLantern = "lift stone;take key;unlock door with key;n;take lantern;take matches;light lantern with matches;"
	toFerryman   = toLitLantern + "s;e;wave lantern;"
)

func TestReplies(t *testing.T) {
	g := ferry(t).mustLoad(t)
	for lines, want := range map[string]string{
		"":             "",
		"the":          "I can't understand.\n",
		"take  Coin":   "I do not understand the following words: \", Coin\"\n",
		"coin take":    "I can't understand.\n",
		"memory coin":  "",
		"memory 2":     "Memory 2 not found.\n",
		"north":        "You cant go in that direction.\n",
		"take fare":    "You already own the fare is.\n",
		"take door":    "You cant take the {0}.\n",
		"take key":     "You cant see any {0} here.\n",
		"drop key":     "No such thing is in your inventory.\n",
		"drop door":    "You do not possess the door.\n",
		"lift old man": "ferryman is not here.\n",
		"lift towpath": "You cant do that.\n",
		"look at the towpath": "The towpath ends at a hut with a locked door. " +
			"A flat stone lies by the step, and a jetty runs east.\n",
		"move stone":                         "You move the flat stone {1}.\nThere is a key underneath.\n",
		"unlock door with key":               "",
		"drop coin;i":                        "You currently own: \n   - nothing -\n",
		toLitLantern + "i":                   "You currently own:  a coin, a key, a lantern, matches.\n",
		toLitLantern + "wave lamp":           "You cant do that.\nYou would only be seen from the water's edge.\n",
		toFerryman + "wave lamp":             "You wave the lantern {1}.\nThe wind tugs at your sleeve.\n",
		toFerryman + "memory":                "You remember: 1. the signal, 2. the long road.\n",
		"load":                               "There is no saved game.\n",
		"save;load 2":                        "There is no saved game.\n",
		"save 2;drop coin;e;load 2;i":        "You currently own:  a coin.\n",
		"save;" + toFerryman + "load;memory": "You remember: 1. the long road.\n",
		toFerryman + "restart;memory":        "You remember: 1. the long road.\n",
	} {
		if got := playtest.Start(g, machine.WithText).Enter(strings.Split(lines, ";")...); got != want {
			t.Errorf("after %q: got %q, want %q", lines, got, want)
		}
	}
}

func TestTheSolutionWins(t *testing.T) {
	g := ferry(t).mustLoad(t)
	goal, err := machine.ParseGoal(g.World(), "message:home")
	if err != nil {
		t.Fatal(err)
	}
	s := playtest.Start(g, machine.Silent)
	s.Enter(solution(t)...)
	if s.At.Stop != machine.Exit || !goal.Reached(&s.Row.Log) {
		t.Errorf("the game is at %+v, and said %v", s.At, s.Row.Log.Texts)
	}
}

func TestRestartPlaysTheOpeningAgain(t *testing.T) {
	g := ferry(t).mustLoad(t)
	fresh, s := playtest.Start(g, machine.WithText), playtest.Start(g, machine.WithText)
	got := s.Enter(strings.Split(toFerryman+"restart", ";")...)
	if got != fresh.Output() || s.At != fresh.At || !slices.Equal(s.Row.Values, fresh.Row.Values) || !s.Row.Log.Left {
		t.Errorf("restart led to %+v with %v, and printed %q", s.At, s.Row.Values, got)
	}
}

func TestASaveOfAnotherVersionChangesNothing(t *testing.T) {
	old := playtest.Start(ferry(t).mustLoad(t), machine.WithText)
	old.Enter("drop coin", "e", "save")
	laterVersion := ferry(t).edited(t, "story.yml", "saveVersion: 1", "saveVersion: 2").mustLoad(t)
	s := playtest.Start(laterVersion, machine.WithText)
	s.Row.Store = old.Row.Store
	before := s.Clone()
	if got := s.Enter("load"); !strings.Contains(got, "another version") || s.At != before.At ||
		!slices.Equal(s.Row.Values, before.Row.Values) {
		t.Errorf("load led to %+v with %v, and printed %q", s.At, s.Row.Values, got)
	}
}

func TestPrecedenceOfPossibilities(t *testing.T) {
	// Each case has a sign for the location, a thing and the player: + allows, - refuses, and capitals Y and N
	// are important.
	for signs, want := range map[string][2]int{
		"+--": {0, 0}, "-.-": {0, 2}, "--.": {0, 1}, "-+-": {0, 0}, "-.+": {0, 0},
		".--": {1, 2}, ".+-": {1, 1}, "..-": {2, 2}, "++N": {2, 2}, "-YN": {1, 1},
	} {
		var rules [3]*possibility
		for i, sign := range signs {
			if sign != '.' {
				rules[i] = &possibility{
					index: i, allows: sign == '+' || sign == 'Y', important: sign == 'Y' || sign == 'N',
				}
			}
		}
		if decider, reason := decide(rules); [2]int{decider.index, reason.index} != want {
			t.Errorf("%s: rule %d decides and rule %d explains, want %v", signs, decider.index, reason.index, want)
		}
	}
}

func TestWhyNamesTheFailedTest(t *testing.T) {
	g := ferry(t).mustLoad(t)
	for lines, want := range map[string]string{
		"north":                           `"towpath" has status "initial", not "open"`,
		"take key":                        `"key" is not in sight (it is invisible)`,
		"lift stone;lift stone":           `"stone" has status "lifted", not "initial"`,
		"lift stone;unlock door with key": `"key" is not carried`,
		toLitLantern + "wave lantern":     `"wave" is impossible while "wren" is initial (characters.yml:10)`,
		toFerryman + "wave lantern":       `"ferryman" has status "waiting", not "initial"`,
	} {
		s := playtest.Start(g, machine.WithReasons)
		s.Enter(strings.Split(lines, ";")...)
		if !slices.ContainsFunc(s.Row.Log.Misses, func(m machine.Miss) bool { return m.Test == want && m.Near }) {
			t.Errorf("after %q: got %v, want %s", lines, s.Row.Log.Misses, want)
		}
	}
}

func TestOffersUseSpellingsThatTheParserTakes(t *testing.T) {
	g := ferry(t).
		edited(t, "words/verbs.yml", "", "    - {text: take key}\n").
		edited(t, "things.yml", "synonyms: [stone]", "synonyms: [stone, coin]").mustLoad(t)
	for _, want := range []string{"take the key", "give fare to ferryman"} {
		if !slices.ContainsFunc(g.offers, func(o offer) bool { return o.phrase == want }) {
			t.Errorf("%q is not on offer", want)
		}
	}
}

func TestMeaningsFindACommandByAnySpelling(t *testing.T) {
	g := ferry(t).mustLoad(t)
	choices := g.Meanings("MOVE")
	if len(choices) != 1 || !choices[0].Values.Single() {
		t.Fatalf("got %v", choices)
	}
	if phrase, _ := g.Spell(machine.Point{}, []machine.Set{choices[0].Values}); phrase != "lift flat stone" {
		t.Errorf("got %q", phrase)
	}
}

func TestScenesKnowWhatCanBeExamined(t *testing.T) {
	towpath := ferry(t).mustLoad(t).Scenes()[0]
	for typed, want := range map[string]machine.Reply{
		"stone": machine.OwnReply, "towpath": machine.OwnReply, "jetty": machine.DefaultReply,
		"east": machine.OtherWord, "step": machine.UnknownWord,
	} {
		if got := towpath.Examine(typed); got != want {
			t.Errorf("%s: got %d, want %d", typed, got, want)
		}
	}
}

func TestASilentTurnAllocatesNothing(t *testing.T) {
	g := ferry(t).mustLoad(t)
	s := playtest.Start(g, machine.Silent)
	s.Enter(strings.Split(toFerryman, ";")...)
	wave := g.offered[g.parse("wave lantern")]
	if n := testing.AllocsPerRun(10, func() {
		s.Row.Begin()
		s.Row.Set(g.vars.command, wave)
		s.Row.Run(g, s.At)
	}); n > 0 {
		t.Errorf("a turn allocates %v times", n)
	}
}

func TestRulesHaveTheirComments(t *testing.T) {
	g := ferry(t).edited(t, "things.yml", "", `
  - name: bell
    location: towpath
    word: {text: bell}
    statuses:
      - status: initial
        description: A bell.
        actions:
          # It is too heavy,
          # for now.
          - action: lift .
            consequences:
              - . -> initial ( No. ) # Nothing changes.
              - . -> initial
`).mustLoad(t)
	var comments []string
	for _, r := range g.world.Rules {
		if strings.Contains(r.Spelled, `"bell"`) {
			comments = append(comments, r.Comment)
		}
	}
	if want := []string{"It is too heavy, for now.", "Nothing changes.", ""}; !slices.Equal(comments, want) {
		t.Errorf("got %q, want %q", comments, want)
	}
}
