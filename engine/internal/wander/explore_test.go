package wander_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"awstest/internal/corpus"
	"awstest/internal/machine"
	"awstest/internal/randomgames"
)

// learnerRow sends the interpreter down the paths that it takes for the learner, which has no notes.
type learnerRow struct{ *machine.Row }

func (learnerRow) Notes() machine.Notes { return nil }

func run(game machine.Game, s machine.State, at machine.Point) machine.Point {
	for at = game.Step(s, at); at.MidTurn(); {
		at = game.Step(s, at)
	}
	return at
}

// walk plays random offers in three ways: typed with text, typed without, and as the learner does. They must agree.
func walk(t *testing.T, path string, r *rand.Rand, turns int) {
	t.Helper()
	game := open(t, path).Machine()
	world := game.World()
	command := slices.IndexFunc(world.Variables, func(v machine.Variable) bool { return v.Kind == machine.Word })
	offers := slices.Collect(world.Variables[command].Values.All())
	row := machine.NewRow(world)
	at := row.Run(game, game.Start(row, world.First))
	for turns > 0 {
		learner, silent, shown := row.Clone(), row.Clone(), row.Clone()
		learner.Detail, silent.Detail, shown.Detail = machine.Silent, machine.Silent, machine.WithReasons
		offer := offers[r.IntN(len(offers))]
		learner.Values[command] = offer
		learned := run(game, learnerRow{learner}, at)
		if learned.Stop == machine.Unoffered {
			continue
		}
		turns--
		phrase, _ := game.Spell(at, []machine.Set{machine.SetOf(offer)})
		if phrases := game.Split(phrase); !slices.Equal(phrases, []string{phrase}) {
			t.Fatalf("%q is read as %q", phrase, phrases)
		}
		next := shown.Answer(game, at, phrase, false)
		if silent.Answer(game, at, phrase, false) != next || !slices.Equal(silent.Values, shown.Values) {
			t.Fatalf("%q at %v plays differently without text", phrase, at)
		}
		if shown.Log.Left {
			continue
		}
		if learned != next || !slices.Equal(learner.Log.Rules, shown.Log.Rules) ||
			!slices.Equal(learner.Log.Draws, shown.Log.Draws) {
			t.Fatalf("%q at %v: the learner reaches %v by %v, and play %v by %v", phrase, at, learned,
				learner.Log.Rules, next, shown.Log.Rules)
		}
		for v, variable := range world.Variables {
			if variable.Use != machine.ForRules || variable.PerTurn() {
				continue
			}
			if x := shown.Values[v]; learner.Values[v] != x || variable.Kind != machine.Place &&
				variable.Values != nil && !variable.Values.Has(x) {
				t.Fatalf("%q at %v: %s is %d in play and %d for the learner; its values are %v", phrase, at,
					variable.Name, x, learner.Values[v], variable.Values)
			}
		}
		if next.Waiting() {
			row, at = shown, next
		}
	}
}

func TestOffersPlayAsTyped(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	walk(t, mill+".wrld", r, 1000)
	for range 80 {
		walk(t, randomgames.Wander(r).Write(t), r, 100)
	}
}

func TestOffersPlayAsTypedInPublishedWorlds(t *testing.T) {
	for _, name := range []string{"tut", "features", "castle", "a3"} {
		walk(t, corpus.Path(t, "wander", name, name+".wrld"), rand.New(rand.NewPCG(3, 4)), 4000)
	}
}

// TestOffersReachWhatTheRulesTellApart looks, among the offers at the first prompt, for one that ends the game.
func TestOffersReachWhatTheRulesTellApart(t *testing.T) {
	const objects = " words\nlamp 0 1\nOrb 0 1\n42\n\n"
	for name, actions := range map[string]string{
		"a number":                         " dial\\ N1 v?INP_N1.311 -2",
		"a number that is also a word":     " dial v?INP_N1.42 -2",
		"two numbers":                      " aim\\ N1\\ N2 v>INP_N1.70 v<INP_N2.-5 -2",
		"a number kept in a variable":      " dial\\ N1 v=5.%INP_N1% ,,,\n * v?5.808 -2",
		"a number kept and compared later": " dial\\ N1 v=5.%INP_N1% v=6.930 ,,,\n * v>5.0 v?5.%6% -2",
		"a number compared with one":       " guess v=5.64 ,,,\n guess v?5.%INP_N1% -2",
		"a number that is computed with":   " dial\\ N1 v=5.%INP_N1% v+5.5 v*5.3 v-5.2 v/5.2 ,,,\n * v?5.200 -2",
		"a number compared with a product": " guess v=5.4 v*5.7 ,,,\n guess v>5.4 v?INP_N1.%5% -2",
		"a number that picks a location":   " go v=100.%INP_N1% ,,,\n * v?100.17 -2\n#17",
		"a number that sets a state":       " set s=1.%INP_N1% ,,,\n * s?1.9 -2",
		"a word and a number":              " say v?INP_W2.please v?INP_N1.3 -2",
		"words in places":                  " say v?INP_W2.open v?INP_W4.sesame -2",
		"a word out of its place":          " press\\ button v~INP_W2.button -2",
		"a count of words":                 " shout v>INP_WC.3 -2",
		"an object in the second place":    " rub o?%INP_W2% -2",
		"an adverb":                        " softly v=1.1 ,,,\n north v?1.1 -2",
		"a word that fits no pattern":      " north|south|look|inventory|quit|save|restore|init|take|drop\n * -2",
		"an object that only all can name": " take\\ Orb -2",
	} {
		game := open(t, write(t, objects, "#1 Hall\n"+actions+"\n")).Machine()
		world := game.World()
		row := machine.NewRow(world)
		at := row.Run(game, game.Start(row, world.First))
		command := slices.IndexFunc(world.Variables, func(v machine.Variable) bool { return v.Kind == machine.Word })
		if !slices.ContainsFunc(slices.Collect(world.Variables[command].Values.All()), func(offer int) bool {
			phrase, _ := game.Spell(at, []machine.Set{machine.SetOf(offer)})
			return row.Clone().Answer(game, at, phrase, false).Stop == machine.Exit
		}) {
			t.Errorf("no offer has %s", name)
		}
	}
}

func TestUses(t *testing.T) {
	world := open(t, write(t, "", `#1 Hall
 a v+1.1 v=2.%1% m=%2%
 b v+3.1 v=4.%3%
 c v?4.2 v=5.1
 d v?5.1 v=6.20 v=%6%.1
 e v>INP_N1.29 v<INP_N1.32 v?%INP_N1%.0
`)).Machine().World()
	for n, want := range map[int]machine.Use{
		1: machine.Unread, 2: machine.Unread, 3: machine.ForRules,
		4: machine.ForRules, 5: machine.ForRules, 6: machine.ForRules,
		20: machine.Unread, 29: machine.Unread, 30: machine.ForRules, 31: machine.ForRules, 32: machine.Unread,
		101: machine.Unread, 108: machine.Unread, 118: machine.ForDescriptions, 123: machine.Unread,
	} {
		if v := world.Variables[n]; v.Use != want {
			t.Errorf("%s has use %d, want %d", v.Name, v.Use, want)
		}
	}
	if counter, marker := world.Variables[3], world.Variables[5]; counter.Kind != machine.Number ||
		marker.Kind != machine.Flag {
		t.Errorf("a counter has kind %d, and a marker %d", counter.Kind, marker.Kind)
	}
}

func TestGoalsResolveToTexts(t *testing.T) {
	world := open(t, write(t,
		"", "#1 Hall\nA snug den.\n x m=\"You score %1% and are 100%% a champion.\"\n")).Machine().World()
	for spec, computed := range map[string]bool{"text:100% a champion": false,
		"text:snug den": false, "text:score 0 and": true, "text:I don't understand": true, "text:what?": true} {
		if goal, err := machine.ParseGoal(world, spec); err != nil || goal.Computed() != computed {
			t.Errorf("%s: got %+v, %v", spec, goal, err)
		}
	}
}

func TestSceneryIsNoRoom(t *testing.T) {
	world := open(t, write(t, "", "#1 Hall\n dark v=LOC_VIEW.200\n#2 Lost\n#200 It is dark.\n")).Machine().World()
	if world.Room(2) == nil || world.Room(200) != nil {
		t.Errorf("the rooms are %+v, want 1 and 2", world.Rooms)
	}
}

// jumble returns action lines that put any operand into any field, sensible or not.
func jumble(r *rand.Rand, lines int) string {
	pick := func(choices string) string {
		all := strings.Fields(choices)
		return strings.ReplaceAll(all[r.IntN(len(all))], "&", `\ `)
	}
	const operands = "0 1 1 2 2 3 -1 127 lamp %1% %2% %INP_N1% %INP_W2% %CUR_LOC% %PREV_LOC% %NUM_CARRY%"
	const variables = "1 1 1 2 2 2 %1% %INP_N1% CUR_LOC PREV_LOC INP_W1 INP_W2 INP_WC INP_N1 NUM_CARRY MAX_CARRY " +
		"BREVITY LOC_VIEW NUM_MOVES NUM_PLACES NOW_DOM"
	var out strings.Builder
	for range lines {
		out.WriteString(" " + pick(`* x y x|y take drop&lamp x&N1 look`))
		for range r.IntN(4) {
			out.WriteString(" " + []string{
				pick("v? v~ v< v> v= v= v+ v- v* v/") + pick(variables) + "." + pick(operands),
				pick("s? s~ s= s+ s- b? b< b> b= b+ b-") + pick("1 2 3 %1% %CUR_LOC%") + "." + pick(operands),
				pick("o? o~ o+ o- t? t~ t+ t-") + pick("lamp Orb pin %INP_W2% %1%") + "@" + pick("0 0 0 "+operands),
				pick(`1 2 3 -1 %1% %INP_N1% ... ,,, ,,, c?50 c?%1% c=y c=take&lamp m=%1%%INP_W1% w=w`),
			}[r.IntN(4)])
		}
		out.WriteString("\n")
	}
	return out.String()
}

func TestOffersPlayAsTypedInJumbledWorlds(t *testing.T) {
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 5))
		misc := " words\nlamp 0 1\nOrb 0 2\n\n pre\n" + jumble(r, 1) + "\n post\n" + jumble(r, 2)
		wrld := "#1 A\n n 2\n" + jumble(r, 2) + "#1.1\n" + jumble(r, 1) + "#2 B\n s 1\n" + jumble(r,
			2) + "#3.0 C\n n 1\n"
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			t.Log(misc, wrld)
			walk(t, write(t, misc, wrld), r, 40)
		})
	}
}
