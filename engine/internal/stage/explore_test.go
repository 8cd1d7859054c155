package stage

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"awstest/engine/internal/playtest"
	"awstest/internal/machine"
	"awstest/internal/randomgames"
)

func randomGame(seed uint64) randomgames.Game {
	return randomgames.Stage(rand.New(rand.NewPCG(seed, 1)))
}

func checkValues(t *testing.T, g *game, s *playtest.Player) {
	t.Helper()
	for v, x := range s.Row.Values {
		if variable := &g.world.Variables[v]; variable.Values != nil && !variable.Values.Has(x) {
			t.Fatalf("%s is %d, outside %v, in\n%s", variable.Name, x, variable.Values, g.src.written)
		}
	}
}

func TestRandomGames(t *testing.T) {
	const games = 80
	winnable := 0
	for seed := range uint64(games) {
		random := randomGame(seed)
		g := mustLoad(t, random.Files[random.Main])
		goal, won := mustGoal(t, g, random.Goal), false
		search(t, g, func(from, to *playtest.Player, phrase string) {
			won = won || said(to, goal)
			checkValues(t, g, to)
			aloud := from.Clone()
			aloud.Row.Detail = machine.WithReasons
			aloud.Enter(phrase)
			if !slices.Equal(aloud.Row.Values, to.Row.Values) || aloud.At != to.At ||
				!slices.Equal(aloud.Row.Log.Rules, to.Row.Log.Rules) {
				t.Fatalf("seed %d: %q plays differently with text", seed, phrase)
			}
		})
		if won {
			winnable++
		}
	}
	if winnable < games/4 || winnable > games*3/4 {
		t.Errorf("%d of %d games can be won; want about half", winnable, games)
	}
}

func TestSpelledCommandsAreHeard(t *testing.T) {
	g := mustLoad(t,
		bareGame+says("help", `""`)+says("help?", `""`)+says("?", `""`)+says("", `""`)+says("two\nlines", `""`))
	row, offered := machine.NewRow(&g.world), g.world.Variables[commandVar].Values
	for word := range offered.All() {
		phrase, _ := g.Spell(machine.Point{}, []machine.Set{machine.SetOf(word)})
		g.Hear(row, machine.Point{}, phrase)
		if row.Values[commandVar] != word {
			t.Errorf("%d is spelled %q, which is heard as %d", word, phrase, row.Values[commandVar])
		}
	}
	if offered.Size() != 6 {
		t.Errorf("got %v, want all commands but the one that cannot be typed", offered)
	}
}

func TestValuesAndUses(t *testing.T) {
	const x = `the player's stat "x"`
	tested := does("test", "the player has x = 99", idly, idly, `""`)
	sets := func(condition, value string) string {
		return does("set", condition, "setting its x to "+value, idly, `""`)
	}
	for _, c := range []struct {
		actions string
		values  machine.Set
		use     machine.Use
	}{
		{sets(anyTime, "5") + tested, machine.SetOf(0, 5), machine.ForRules},
		{sets(anyTime, "(its x + 2) % 6") + tested, machine.SetOf(0, 2, 4), machine.ForRules},
		{sets("the player has x < 300", "its x + 1"), machine.Range(0, 300), machine.ForRules},
		{sets(anyTime, "its x + 1") + tested, nil, machine.ForRules},
		{sets(anyTime, "its x + 1") + says("score", "description by the value of its x of the player"), nil,
			machine.Unread},
		{sets(anyTime, "its n") + does("copy", anyTime, idly, "setting its y to the player's x", `""`) +
			`A sign is described by if it has y = 1 then "on", but "off" otherwise.`,
			machine.SetOf(0, 7), machine.ForDescriptions},
		{sets(anyTime, "1") + does("divide", anyTime, "setting its y to 1 / its x", idly, `""`), machine.SetOf(0, 1),
			machine.ForRules},
		{sets(anyTime, "1") +
			says("end", `description by if it has x = 1 then "won", but "lost" otherwise of the player`),
			machine.SetOf(0, 1), machine.ForRules},
		{tested, machine.SetOf(0), machine.ForRules},
	} {
		got := variableNamed(t, mustLoad(t, bareGame+c.actions), x)
		if !slices.Equal(got.Values, c.values) || got.Use != c.use {
			t.Errorf("%s\ngot %v and use %d, want %v and %d", c.actions, got.Values, got.Use, c.values, c.use)
		}
	}
}

// forgetful is a state in which no number is known and one text is the goal. It records what it is asked.
type forgetful struct {
	*machine.Row
	goal  machine.TextID
	calls []string
}

func (f *forgetful) note(call string)                   { f.calls = append(f.calls, call) }
func (f *forgetful) Read(machine.Var) (int, bool)       { f.note("Read"); return 0, false }
func (f *forgetful) Havoc(machine.Var)                  { f.note("Blur") }
func (f *forgetful) Guess() bool                        { f.note("Guess"); return true }
func (f *forgetful) Add(_ machine.Var, d int)           { f.note(fmt.Sprint("Add ", d)) }
func (f *forgetful) In(v machine.Var, a, b int) bool    { f.note("In"); return f.Row.In(v, a, b) }
func (f *forgetful) Wants(from, to machine.TextID) bool { return from <= f.goal && f.goal <= to }

func (f *forgetful) play(g *game, phrase string) string {
	at := machine.Point{Room: g.world.First, Stop: machine.Prompt}
	g.Hear(f, at, phrase)
	for at = g.Step(f, at); at.MidTurn(); {
		at = g.Step(f, at)
	}
	return strings.Join(f.calls, ", ")
}

func TestWhatTheLearnerIsAsked(t *testing.T) {
	for _, c := range []struct{ condition, change, want string }{
		{"the player has n > 2 * 3", "setting its n to its n - 2", "In, Add -2"},
		{anyTime, "first setting its n to 1 + its n and then setting its n to its n + 1", "Add 2"},
		{anyTime, "setting its n to its n * 2", "Read, Blur"},
		{anyTime, "setting its n to 10 / its n", "In, Read, Blur"},
		{"the player has n > its n * 2", idly, "Read, Guess"},
		{anyTime, "taking away everything it contains that is unconditional", ""},
		{"the player does contain something that is thing b", idly, "In"},
	} {
		g := mustLoad(t,
			bareGame+"Thing a is a room. Thing b is a room.\n"+does("x", c.condition, c.change, idly, `""`))
		if got := (&forgetful{Row: machine.NewRow(&g.world), goal: machine.NoText}).play(g, "x"); got != c.want {
			t.Errorf("%s, %s: got %q, want %q", c.condition, c.change, got, c.want)
		}
	}
}

func TestDescriptionsAreEvaluatedOnlyForAGoal(t *testing.T) {
	g := mustOpen(t, ferry)
	for spec, want := range map[string]bool{
		"text:The chain sags": false, "text:iron crank": true, "text:Lying here": true, "text:Pennies": true,
	} {
		goal := mustGoal(t, g, spec)
		f := &forgetful{Row: machine.NewRow(&g.world), goal: goal.Texts[0]}
		f.play(g, "go west")
		if slices.Contains(f.Log.Texts, f.goal) != want {
			t.Errorf("%s: said is not %v", spec, want)
		}
	}
	if got := (&forgetful{Row: machine.NewRow(&g.world), goal: machine.NoText}).play(g, "go west"); got != "" {
		t.Errorf("with no goal, moving asks %s", got)
	}
}

func TestWorld(t *testing.T) {
	g := mustOpen(t, ferry)
	want := []machine.Passage{{Direction: "west", To: 1}, {Direction: "north", To: 2}, {Direction: "south", To: 3}}
	if diff := cmp.Diff(want, g.world.Rooms[0].Exits); diff != "" {
		t.Error(diff)
	}
	if room := g.world.Rooms[1]; room.Name != "forge" || room.Description != "Forge.\nLying here: iron crank." {
		t.Errorf("got %+v", room)
	}
	if rule := g.world.Rules[1]; rule.Text != `The player can take and drop crank as "crank".` ||
		!strings.HasPrefix(rule.Spelled, `Action "drop crank"`) || rule.Source.Line != 36 {
		t.Errorf("got %+v", rule)
	}
	if v := variableNamed(t, g, `"iron crank" in "Forge"`); v.Show(v.Initial) != "present" {
		t.Errorf("got %+v", v)
	}
	for name, want := range map[string]string{
		"Go North": "north", "go north-east": "northeast", "sw": "southwest", "walk down the west road": "west",
		"enter hut": "enter hut", "ride smith's": "ride smith's",
	} {
		if got := direction(name); got != want {
			t.Errorf("%q leads %q, want %q", name, got, want)
		}
	}
}

func TestRoles(t *testing.T) {
	const home = idly + " before setting the current location to hall"
	g := mustLoad(t, bareGame+"The default quit action is available.\n"+does("Go home", anyTime, idly, home, `""`)+
		does("walk", "the player has n = 1", idly, home, `""`)+does("walk", anyTime, idly, home, `""`))
	for i, want := range []machine.Role{machine.Quitting, machine.Shortcut, machine.Ordinary, machine.Ordinary} {
		if got := g.world.Rules[i].Role; got != want {
			t.Errorf("rule %d has role %d, want %d", i, got, want)
		}
	}
	if got := g.Meanings("HOME"); len(got) != 1 || !slices.Equal(got[0].Values, machine.SetOf(g.commandOf["Go home"])) {
		t.Errorf("got %v", got)
	}
}

// corridor writes a game with some rooms in a row, and some portable things.
func corridor(rooms, things int) string {
	var out strings.Builder
	out.WriteString(strings.ReplaceAll(bareGame, "hall", "r0"))
	for i := 1; i < rooms; i++ {
		fmt.Fprintf(&out, "Location r%d is a room.\nMoving from r%d to r%[1]d is invoked with \"go east\" and "+
			"described by \"East.\".\n", i, i-1)
	}
	for i := range things {
		fmt.Fprintf(&out, "Thing t%d is a room. The player can take and drop t%[1]d as \"t%[1]d\".\n", i)
	}
	return out.String()
}

func TestTooManyVariables(t *testing.T) {
	if _, err := load("game.stage", []byte(corridor(1100, 1000))); err == nil ||
		!strings.Contains(err.Error(), "limit of") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, size := range [][2]int{{65, 50}, {650, 500}, {6500, 5}, {65000, 5}} {
		source := corridor(size[0], size[1])
		b.Run(fmt.Sprintf("%d rooms, %d things", size[0], size[1]), func(b *testing.B) {
			for b.Loop() {
				mustLoad(b, source).Lint()
			}
		})
	}
}

func BenchmarkTurn(b *testing.B) {
	s := playtest.Start(mustOpen(b, ferry), machine.Silent)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		s.Enter([]string{"go west", "take crank", "drop crank", "go east"}[i%4])
	}
}

func TestOutputIsMadeOfTextsAndFragments(t *testing.T) {
	games := []*game{mustOpen(t, ferry)}
	for seed := range uint64(10) {
		random := randomGame(seed)
		games = append(games, mustLoad(t, random.Files[random.Main]))
	}
	r := rand.New(rand.NewPCG(0, 0))
	for _, g := range games {
		s := playtest.Start(g, machine.WithText)
		for range 100 {
			s.CheckPhrases(t, r)
			if s.At.Over() {
				s = playtest.Start(g, machine.WithText)
			}
			s.Enter(g.commands[r.IntN(len(g.commands))].phrase)
		}
	}
}

func TestRunningTotals(t *testing.T) {
	changes := func(handling, value string) string {
		return does("x", anyTime, "first "+handling+" and then setting its n to "+value, idly, `""`)
	}
	const take, drop = "giving it cup", "taking away everything it contains that is thing cup"
	for actions, want := range map[string]bool{
		changes(take, "its n + 2") + changes(drop, "its n - 2"):                              true,
		changes(take, "its n - cup's n") + changes(drop, "its n + cup's n"):                  true,
		changes(take, "its n + 2"):                                                           false,
		changes(take, "its n + 2") + changes(drop, "its n + 2"):                              false,
		changes(take, "its n + 2") + changes(drop, "0"):                                      false,
		changes(take, "its n + 2") + changes(drop, "its n - 2") + changes(idly, "its n + 1"): false,
	} {
		g := mustLoad(t, bareGame+"Thing cup is a room with stat n = 1.\n"+actions)
		if got := variableNamed(t, g, `the player's stat "n"`).Total; got != want {
			t.Errorf("got %t for\n%s", got, actions)
		}
	}
}

func TestRulesHaveTheirComments(t *testing.T) {
	g := mustLoad(t, bareGame+"-- A heading.\n\n-- Two\n{- lines. -}\n"+says("a", `"-- no" {- Inside. -}`)+
		strings.TrimSpace(says("b", `""`))+" -- After.\n"+says("c", `""`))
	var got []string
	for _, a := range g.actions {
		got = append(got, g.world.Rules[a.rule].Comment)
	}
	if want := []string{"Two lines. Inside.", "After.", ""}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
