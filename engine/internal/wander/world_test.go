package wander_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"awstest/engine"
	"awstest/internal/corpus"
	"awstest/internal/machine"
	"awstest/internal/randomgames"
)

func TestRoles(t *testing.T) {
	const wrld = "#1 Hall\n n 2\n#2 Den\n s 1\n#3 Leave?\n yes -1\n no %101%\n#4 You are dead.\n \n"
	for action, want := range map[string]machine.Role{
		"xyzzy 2":              machine.Shortcut,
		"xyzzy v=100.2":        machine.Shortcut,
		"xyzzy 2 v?1.0":        machine.Ordinary,
		"back v=100.%101%":     machine.Ordinary,
		`eat\ pears 4 m=Argh!`: machine.Ordinary,
		"quit 3":               machine.Ordinary,
		"bye -1":               machine.Quitting,
	} {
		if got := open(t, write(t, " post\n "+action+"\n", wrld)).Machine().World().Rules[0].Role; got != want {
			t.Errorf("%s has role %d, want %d", action, got, want)
		}
	}
}

func TestCommentsAboveActions(t *testing.T) {
	rules := open(t, write(t,
		"", "#1 Hall\n: Needs the key,\n:  from the den.\n x v=1.1\n y v=1.0\n")).Machine().World().Rules
	if rules[0].Comment != "Needs the key, from the den." || rules[1].Comment != "" {
		t.Errorf("the comments are %q and %q", rules[0].Comment, rules[1].Comment)
	}
}

func TestIdleIsAnOrdinaryCommand(t *testing.T) {
	const everyWay = " n|s|e|w|u|d|ne|se|sw|nw 1\n"
	for _, c := range []struct{ misc, actions, want string }{
		{" words\nwait\n", "", "wait"},
		{"", " north 1\n", "south"},
		{" words\nlamp 0 1\n", everyWay, "inventory"},
	} {
		if got := open(t, write(t, c.misc, "#1 Hall\n"+c.actions)).Machine().World().Idle; got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestDOSNames(t *testing.T) {
	for _, names := range [][2]string{{"m.msc", "m.wld"}, {"M.MSC", "M.WLD"}, {"m.misc", "m.wld"}} {
		for _, main := range names {
			files := map[string]string{names[0]: "Hello.\n", names[1]: "#1\nA hall.\n"}
			p := start(t, randomgames.Game{Files: files, Main: main}.Write(t), engine.Setup{})
			requireIn(t, p.Last().Output, "Hello.\nA hall.")
		}
	}
	_, err := engine.Open(randomgames.Game{Files: map[string]string{"w.wld": "#1\n"}, Main: "w.wld"}.Write(t))
	if err == nil {
		t.Fatal("half a world opened")
	}
	requireIn(t, err.Error(), "w.msc is missing")
}

// pieceChecker fails a test if the interpreter prints something that its World does not list.
type pieceChecker struct {
	*machine.Row
	t     *testing.T
	world *machine.World
}

var numbersAndSpace = regexp.MustCompile(`^(-?\d+|\s)`)

func (c pieceChecker) Say(id machine.TextID, shown string) {
	if shown != c.world.Texts[id].Content {
		c.t.Errorf("%q is said as %q", c.world.Texts[id].Content, shown)
	}
}

func (c pieceChecker) Print(shown string) {
	if !c.composes(shown) {
		c.t.Errorf("%q is not made of fragments", shown)
	}
}

func (c pieceChecker) composes(s string) bool {
	begins := func(piece string) bool {
		return piece != "" && strings.HasPrefix(s, piece) && c.composes(s[len(piece):])
	}
	return s == "" || slices.ContainsFunc(c.world.Fragments, begins) || begins(numbersAndSpace.FindString(s))
}

func requireListedOutput(t *testing.T, path string, r *rand.Rand, turns int) {
	t.Helper()
	game := open(t, path).Machine()
	world := game.World()
	words := strings.Fields("take drop all all inventory history look save restore init 3 blorp")
	for _, rule := range world.Rules {
		words = append(words, regexp.MustCompile(`[a-z]+`).FindAllString(rule.Text, 2)...)
	}
	row := machine.NewRow(world)
	row.Detail = machine.WithText
	at := run(game, pieceChecker{row, t, world}, game.Start(row, world.First))
	for range turns {
		next := row.Clone()
		typed := []string{words[r.IntN(12)], words[r.IntN(len(words))], words[r.IntN(len(words))]}
		next.Listen(game, at, strings.Join(typed[r.IntN(3):], " "), false)
		if to := run(game, pieceChecker{next, t, world}, at); to.Waiting() {
			row, at = next, to
		}
	}
}

func TestOutputIsMadeOfListedPieces(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	requireListedOutput(t, mill+".wrld", r, 500)
	misc := " words\nOld\\ hat 0 1 16\nhat 1\nkey 0 1\n\n post\n jump oops\n bye -1\n"
	requireListedOutput(t, write(t, misc, "#1 Hall %1%\n rub\\ hat v-1.1 stray m=\"%INP_W2% %1%\"\n"), r, 500)
}

func TestOutputIsMadeOfListedPiecesInPublishedWorlds(t *testing.T) {
	for _, name := range []string{"features", "castle"} {
		requireListedOutput(t, corpus.Path(t, "wander", name, name+".wrld"), rand.New(rand.NewPCG(7, 8)), 1000)
	}
}
