package program

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"awstest/engine"
)

// hut is a game in which each verb has its rules. The first is at line 22.
const hut = `AWS|VERSIONE|3.0|0|7|7|0|Hut|Me|Today|About|1|Font|12|0|1|FALSE|0|0|CONDIZIONIHI|CONDIZIONILOW|` +
	`IF VERB 1 THEN MESS 1 ENDIF|IF VERB 1 THEN MESS 2 ENDIF|IF VERB 1 THEN MESS 3 WAIT ENDIF|` +
	`IF VERB 2 THEN MESS 1 PRESSKEY PRESSKEY MESS 4 WAIT ENDIF|` +
	`IF VERB 3 AND PROB 50 THEN SET 1 ENDIF|IF VERB 3 THEN MESS 1 WAIT ENDIF|` +
	`IF VERB 4 AND SET? 1 THEN MESS 2 WAIT ENDIF|IF VERB 4 THEN MESS 3 WAIT ENDIF|` +
	`IF VERB 5 THEN LOAD WAIT ENDIF|IF VERB 6 THEN MESS 1 EXIT ENDIF|CONDIZIONILOCALI|` +
	`DIZIONARIO|COUNT|1|VERBO|PAUSE|2|VERBO|TOSS|3|VERBO|PEEK|4|VERBO|LOAD|5|VERBO|DIE|6|VERBO|` +
	`LOCAZIONI|1|Small.||Inside|0|0|0|0|0|0|0|0|0|0|MESSAGGI|1|one|2|two|3|three|4|caffè >|OGGETTI|FINEDATI`

const banner = `This terminal does not support ANSI codes.You'll see garbage chars on the screen. ` +
	`If you use MS-DOS, add DEVICE=DOS\ANSI.SYS to your CONFIG.SYS file~~`

// The openings of the hut, in `awstest play` and as aws2c compiles it.
var (
	consoleOpening = []string{"Type /help for awstest's own commands.~Hut~Me~Today~About~~AWS 3.0Inside  Small.~> ",
		"READ"}
	compiledOpening = []string{banner, "Hut~Me~Today~About~~AWS 3.0", "READ", "COLOUR", "Inside  Small.~> ", "READ"}
)

func playHut(t *testing.T, setup engine.Setup, lines ...string) *engine.Playthrough {
	t.Helper()
	return playSource(t, hut, setup, lines...)
}

func playSource(t *testing.T, source string, setup engine.Setup, lines ...string) *engine.Playthrough {
	t.Helper()
	path := filepath.Join(t.TempDir(), "hut.aws")
	if err := os.WriteFile(path, []byte(strings.ReplaceAll(source, "|", "\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	game, err := engine.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	play, err := game.Start(setup)
	if err == nil {
		err = play.Replay(lines)
	}
	if err != nil {
		t.Fatal(err)
	}
	return play
}

func TestCompare(t *testing.T) {
	type want struct {
		number, line int
		byChance     bool
	}
	for name, c := range map[string]struct {
		opening, steps []string
		lines          string
		want           []want
	}{
		"the console waits for no key": {
			consoleOpening, []string{"one~caffè >~hut.aws:22: a warning~> ", "READ", "one~"}, "pause die", nil},
		"keys and questions": {compiledOpening, []string{
			"one~", "READ", "READ", "caffe' >~> ", "READ", "Enter file name: ", "READ", "Can not open file ~> ", "READ",
			"one~'E' and return to exit, anything else to restart.~", "READ"}, "pause load die", nil},
		"a compressed title": {
			[]string{banner, "Hut~Me~Today~AS .~About~", "READ", "Inside  Small.~> ", "READ"}, []string{"three~> ",
				"READ"}, "peek", nil},
		"no title":     {[]string{banner, "Inside  Small.~> ", "READ"}, []string{"th~ree~> ", "READ"}, "peek", nil},
		"another game": {[]string{"Castle~> ", "READ"}, nil, "", []want{{0, 0, false}}},
		"the second rule of three": {
			compiledOpening, []string{"one~too~three~> ", "READ", "three~> ",
				"READ"}, "count peek", []want{{1, 23, false}}},
		"too little":      {compiledOpening, []string{"one~two~> ", "READ"}, "count", []want{{1, 24, false}}},
		"too much":        {compiledOpening, []string{"three~four~> ", "READ"}, "peek", []want{{1, 29, false}}},
		"an early ending": {compiledOpening, []string{"three~"}, "peek peek", []want{{1, 29, false}}},
		"no ending":       {consoleOpening, []string{"one~> ", "READ"}, "die", []want{{1, 31, false}}},
		"chance, seen a turn later": {
			compiledOpening, []string{"one~> ", "READ", "two~> ", "READ"}, "toss peek", []want{{2, 29, true}}},
		"a reply that no chance gives": {
			compiledOpening, []string{"one~> ", "READ", "four~> ", "READ"}, "toss peek", []want{{2, 29, false}}},
		"chance that the program has ruled out": {
			compiledOpening, []string{"one~> ", "READ", "three~> ", "READ", "two~> ",
				"READ"}, "toss peek peek", []want{{3, 29, false}}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			play := playHut(t, engine.Setup{Chance: engine.Never}, strings.Fields(c.lines)...)
			mismatches, err := mismatchesOf(t.Context(), fake(slices.Concat(c.opening, c.steps)...), play)
			var got []want
			for _, m := range mismatches {
				got = append(got, want{m.Number, m.Source.Line, m.ByChance})
			}
			if err != nil || !slices.Equal(got, c.want) {
				t.Errorf("got %v and %v, want %v\n%v", got, err, c.want, mismatches)
			}
		})
	}
}

func TestMismatchShowsBothReplies(t *testing.T) {
	t.Parallel()
	play := playHut(t, engine.Setup{}, "peek")
	mismatches, err := mismatchesOf(t.Context(), fake(append(slices.Clone(consoleOpening), "four~> ", "READ")...), play)
	want := `the program differs from the game after "peek" (command 1)
  the game said:
    three
  the program said:
    four
  answered by ` + play.Game().Path() + ":29"
	if err != nil || len(mismatches) != 1 || mismatches[0].String() != want {
		t.Errorf("got %v, %v", mismatches, err)
	}
}

func TestMismatchNamesADifferenceThatOtherLuckLeadsTo(t *testing.T) {
	t.Parallel()
	source := strings.Replace(hut, "PROB 50 THEN SET 1", "PROB 50 THEN PRIN CTR 1", 1)
	play := playSource(t, source, engine.Setup{Chance: engine.Never}, "toss")
	program := fake(append(slices.Clone(compiledOpening), "counter[1]one~> ", "READ")...)
	mismatches, err := mismatchesOf(t.Context(), program, play)
	want := WithOtherDraws + play.Game().Path() + ":26: aws2c's PRIN"
	if err != nil || len(mismatches) != 1 || !strings.Contains(mismatches[0].String(), want) {
		t.Errorf("got %v, %v", mismatches, err)
	}
}

func TestAContrastStartsNearTheDifference(t *testing.T) {
	for name, c := range map[string]struct {
		steps       []string
		lines, want string
	}{
		"after a banner": {
			[]string{banner, "Inside  Large.~> ", "READ"}, "",
			`the program says "... your CONFIG.SYS file Inside Large.", ` +
				`but the game says "... your CONFIG.SYS file Inside Small."`,
		},
		"an ending needs no prompt": {
			append(slices.Clone(compiledOpening), "two~", "READ"), "die",
			`the program says "two", but the game says "one" and ends`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			play := playHut(t, engine.Setup{}, strings.Fields(c.lines)...)
			mismatches, err := mismatchesOf(t.Context(), fake(c.steps...), play)
			if err != nil || len(mismatches) != 1 {
				t.Fatalf("got %v, %v", mismatches, err)
			}
			if got := mismatches[0].Contrast(); got != c.want {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestFailuresInStep(t *testing.T) {
	for cause, steps := range map[Cause][]string{
		Hung:    {"HANG"},
		Flooded: {"FOREVER", strings.Repeat("three ", 500)},
		Died:    {"thr", "DIE"},
	} {
		play := playHut(t, engine.Setup{})
		f, err := Follow(fake(slices.Concat(compiledOpening, steps)...), play)
		if err != nil {
			t.Fatal(err)
		}
		defer f.Close()
		if mismatch, err := f.Step(t.Context(), play); mismatch != nil || err != nil {
			t.Fatalf("got %v, %v", mismatch, err)
		}
		if cause == Hung {
			f.program.timeout = 50 * time.Millisecond
		}
		if _, err := play.Type("peek"); err != nil {
			t.Fatal(err)
		}
		_, err = f.Step(t.Context(), play)
		expectFailure(t, err, cause, "the program")
	}
}

func TestAProgramStartsAtTheBeginning(t *testing.T) {
	if _, err := Follow(fake(), playHut(t, engine.Setup{Room: "Inside"})); !errors.Is(err, ErrSetup) {
		t.Errorf("got %v", err)
	}
}

// mismatchesOf plays a playthrough's commands again, on the interpreter and on a program, and returns every mismatch.
// It goes on after one for as long as the program does, but later ones may only be its consequences.
func mismatchesOf(ctx context.Context, options Options, play *engine.Playthrough) ([]*Mismatch, error) {
	setup := play.Setup()
	setup.SaveFolder = ""
	again, err := play.Game().Start(setup)
	if err != nil {
		return nil, err
	}
	f, err := Follow(options, again)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var mismatches []*Mismatch
	for i, turn := range play.Transcript() {
		if f.Ended() {
			break
		}
		if i > 0 {
			if _, err := again.Type(turn.Input); err != nil {
				return mismatches, err
			}
		}
		mismatch, err := f.Step(ctx, again)
		if err != nil {
			return mismatches, err
		}
		if mismatch != nil {
			mismatches = append(mismatches, mismatch)
		}
	}
	return mismatches, nil
}
