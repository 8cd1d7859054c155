package stage

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"awstest/engine/internal/playtest"
	"awstest/internal/machine"
)

const showN = `description by the value of its n of the player`

func TestArithmetic(t *testing.T) {
	for expression, want := range map[string]string{
		"1 + 2 * 3 - 4":                           "3",
		"10 - 3 - 2":                              "5",
		"-its n / 2":                              "-4",
		"its n % -5":                              "-3",
		"-7 % 5":                                  "3",
		"1 - -1 + -(-1)":                          "3",
		"0xfF + 0o10 + 007":                       "270",
		"3 + its n - 1":                           "9",
		"its unset + hall's n":                    "0",
		"the player's n * its n":                  "49",
		"its n + 1152921504606846969":             "1152921504606846976",
		"4294967296 * 4294967296":                 "18446744073709551616",
		"-100000000000000000001 / 10":             "-10000000000000000001",
		"100000000000000000001 % -10":             "-9",
		strings.Repeat("1 + ", 50_000) + "1":      "50001",
		strings.Repeat("9", maxDigits) + " % 100": "99",
		strings.Repeat("(", 199) + "1" + strings.Repeat(")", 199): "1",
	} {
		game := mustLoad(t, bareGame+does("x", anyTime, "setting its n to "+expression, idly, showN))
		s := playtest.Start(game, machine.WithText)
		if got := strings.TrimSpace(s.Enter("x", "x")); got != want {
			t.Errorf("%.60s: got %.60s, want %s", expression, got, want)
		}
	}
}

func TestLargeNumbersAreCanonical(t *testing.T) {
	const big = "100000000000000000000"
	g := mustLoad(t, bareGame+
		does("up", anyTime, "setting its n to its n * "+big, idly, `""`)+
		does("down", anyTime, "setting its n to its n / "+big, idly, `""`)+
		does("next", anyTime, "setting its n to its n + 1", idly, `""`)+
		does("flip", anyTime, "setting its n to -its n", idly, `""`)+
		says("sign", `if the player has n > 5 then "+", but "-" otherwise + if the player has n < `+big+
			` then "less", but "more" otherwise`))
	s := playtest.Start(g, machine.WithText)
	s.Enter("up")
	once := s.State()
	s.Enter("up", "flip", "down", "flip")
	if s.State() != once {
		t.Errorf("the same number is held as %s and as %s", once, s.State())
	}
	if got := s.Enter("sign") + s.Enter("next", "flip", "sign"); got != "+more\n\n-less\n\n" {
		t.Errorf("got %q", got)
	}
	v, _ := g.world.FindVariable("stat", "n")
	if got := g.world.Variables[v].Show(s.Row.Values[v]); got != "-700000000000000000001" {
		t.Errorf("got %s", got)
	}
}

func TestSmallAndLargeArithmeticAgree(t *testing.T) {
	edges := []int64{1, 2, 7, 1 << 30, 1<<30 + 1, firstHandle - 1, firstHandle}
	for _, x := range slices.Clone(edges) {
		edges = append(edges, -x)
	}
	for _, a := range edges {
		for _, b := range edges {
			for _, operator := range []byte("+-*/%") {
				got, _ := calculate(numberOf(a), operator, numberOf(b))
				if want := calculateLarge(big.NewInt(a), operator, big.NewInt(b)); got.big().Cmp(want) != 0 {
					t.Errorf("%d %c %d: got %s, want %s", a, operator, b, got, want)
				}
			}
		}
	}
}

func TestChangesReadTheStateBefore(t *testing.T) {
	const (
		holdsCup = "does contain something that is thing cup"
		report   = showN + ` + " " + description by the value of its n of the current location` +
			` + if the player ` + holdsCup + ` then " cup", but "" otherwise`
	)
	for _, c := range []struct{ onPlayer, onPlace, want string }{
		{"setting its n to hall's n", "setting its n to the player's n", "0 7"},
		{"first setting its n to its n + 1 and then setting its n to its n + 1", idly, "9 0"},
		{"first setting its n to 1 and then setting its n to the player's n + its n", idly, "8 0"},
		{idly, "first setting its n to 5 and then setting its n to hall's n + 1", "7 1"},
		{"first setting its n to its n - 7 and then if it has n = 0 then giving it cup, but doing nothing otherwise",
			idly, "0 0 cup"},
		{"first giving it cup and then if it " + holdsCup +
			" then setting its n to 1, but setting its n to 2 otherwise", idly, "1 0 cup"},
		{"first giving it cup and then taking away everything it contains that is a room", idly, "7 0"},
		{"first taking away everything it contains that is a room and then giving it cup", idly, "7 0 cup"},
		{"taking away everything it contains that has n = 1 / its n", idly, "7 0"},
	} {
		g := mustLoad(t,
			bareGame+"Thing cup is a room.\n"+does("x", anyTime, c.onPlayer, c.onPlace, `""`)+says("look", report))
		if got := strings.TrimSpace(playtest.Start(g, machine.WithText).Enter("x", "look")); got != c.want {
			t.Errorf("%s; %s: got %q, want %q", c.onPlayer, c.onPlace, got, c.want)
		}
	}
}

func TestCommands(t *testing.T) {
	g := mustLoad(t,
		bareGame+does("b", "the player has n = 0", idly, idly, `"first"`)+says("b", `"second"`)+says("b", `"third"`)+
			says("B", `"capital"`)+does("help me", "the player has n = 0", idly, idly, `"never"`))
	const help = "Available actions:\nB\nb\n\n"
	for line, want := range map[string]string{
		"b": "second\n\n", "B": "capital\n\n", "b ": refusal + "\n", "": refusal + "\n", "helpful": help,
		"help me": help,
	} {
		if got := playtest.Start(g, machine.WithText).Enter(line); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

// A fault must not depend on whether anybody reads the text, or the explorer would miss it.
func TestFaults(t *testing.T) {
	const box = `A box is described by for each contained thing, its description, separated by String "".
		Thing crate is a box that contains thing crate.` + "\n"
	deep := strings.Repeat("does contain something that ", 100) + "is not a room"
	for _, c := range []struct {
		more, want string
		line       int
	}{
		{does("x", anyTime, "setting its unread to 1 / (its n - 7)", idly, `""`), divisionByZero, 5},
		{says("x", `""`) + does("y", "the player has n = 1 % its zero", idly, idly, `""`), divisionByZero, 6},
		{says("x", `description by for each contained thing, if it has n = 1 / its n then "", but "" otherwise, `+
			`separated by String "" of the player`) +
			does("prepare", anyTime, "giving it hall", idly, `""`), divisionByZero, 5},
		{does("x", anyTime, "setting its n to its n * its n", idly, `""`), tooLarge, 5},
		{says("x", `description by for each contained thing, its description, separated by String "" of the player`) +
			does("prepare", anyTime, "giving it crate", idly, `""`) + box, tooDeep, 5},
		{does("x", "the current location "+deep, idly, idly, `""`) +
			does("prepare", anyTime, idly, "first giving it hall and then giving it b", `""`) +
			"Thing b is a room that contains things b and hall.", "more steps than the limit", 5},
	} {
		g := mustLoad(t, bareGame+c.more)
		for _, detail := range []machine.Detail{machine.Silent, machine.WithText} {
			s := playtest.Start(g, detail)
			s.Enter("prepare")
			for i := 0; i < 20 && s.At.Waiting(); i++ {
				s.Enter("x")
			}
			if log := s.Row.Log; s.At.Stop != machine.Broken || !strings.Contains(log.Fault, c.want) ||
				g.world.Rules[log.Culprit].Source.Line != c.line {
				t.Errorf("%.90s: got the fault %q from rule %d, want %q at line %d",
					c.more, log.Fault, log.Culprit, c.want, c.line)
			}
		}
	}
}

func TestFaultInTheGameStateBlamesIt(t *testing.T) {
	g := mustLoad(t, strings.Replace(bareGame, `by ""`, `by if the player has n = 1 / 0 then "", but "" otherwise`, 1))
	if s := playtest.Start(g, machine.Silent); s.At.Stop != machine.Broken ||
		g.world.Rules[s.Row.Log.Culprit].Source.Line != 4 {
		t.Errorf("got %+v", s.Row.Log)
	}
}

func TestMissesNameTheFailedTest(t *testing.T) {
	s := playtest.Start(mustOpen(t, ferry), machine.WithReasons)
	for _, c := range []struct{ command, want string }{
		{"swim", "the current location is thing slip (the location is green)"},
		{"drop crank", "the player does contain something that is thing crank (crank is in forge)"},
		{"go south", "the current location is thing orchard (the location is green)"},
		{"board ferry", "the current location has turns = 3 (turns is 0)"},
	} {
		s.Enter(c.command)
		if len(s.Row.Log.Misses) != 1 || s.Row.Log.Misses[0].Test != c.want {
			t.Errorf("%s: got %v, want %s", c.command, s.Row.Log.Misses, c.want)
		}
	}
}

func TestWhereabouts(t *testing.T) {
	g := mustLoad(t, strings.Replace(bareGame, `"Hall"`, `"Hall" that contains thing box`, 1)+
		`Thing box is a room that contains thing coin. Thing coin is a room that contains thing box. Thing lost is a room.
		Thing prices is a room with stat n = 3. The player can take and drop box as "box".`+
		does("x", "the player has n > prices's n", idly, idly, `""`))
	s := playtest.Start(g, machine.Silent)
	where := func() (all string) {
		for i, object := range g.world.Objects {
			all += fmt.Sprint(object.ID, "=", g.Where(s.Row, s.At, i), " ")
		}
		return all
	}
	if got := where(); got != "box=1 coin=1 lost=0 " {
		t.Errorf("at the start: got %s", got)
	}
	g.Give(s.Row, 0)
	g.Give(s.Row, 2)
	if got := where(); got != "box=2 coin=1 lost=2 " || holds(s.Row, g.start, g.objects[0]) {
		t.Errorf("after giving: got %s", got)
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(mustOpen(f, ferry).src.written, []byte{8, 6, 2, 3, 1})
	f.Add(bareGame+does("x", "the player has n > 1 / its n", "setting its n to its n * -0x7 % 99999999999999999999",
		"giving it hall", showN), []byte{2, 2, 2})
	for seed := range uint64(4) {
		f.Add(randomGame(seed).Files["game.stage"], []byte{2, 3, 4, 5, 6, 7})
	}
	f.Fuzz(func(t *testing.T, source string, commands []byte) {
		g, err := load("game.stage", []byte(source))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "game.stage:") {
				t.Errorf("the error has no place: %v", err)
			}
			return
		}
		g.Lint()
		s := playtest.Start(g, machine.WithReasons)
		for _, c := range commands[:min(len(commands), 50)] {
			if s.At.Waiting() {
				s.Enter(g.commands[int(c)%len(g.commands)].phrase)
				checkValues(t, g, s)
			}
		}
	})
}
