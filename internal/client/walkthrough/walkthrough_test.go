package walkthrough

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"awstest/engine"
	"awstest/internal/text"
)

var games = map[string]string{
	"aws": "observatory.aws", "wander": "mill.wrld", "aqa": "ferry.gme", "stage": "ferry.stage", "statuses": "ferry",
}

func open(t testing.TB, format string) *engine.Game {
	t.Helper()
	game, err := engine.Open(filepath.Join("../../../testdata", format, games[format]))
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func save(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func inputs(w *Walkthrough) []string {
	list := []string{}
	for _, command := range w.Commands {
		list = append(list, command.Input)
	}
	return list
}

func each(commands []string, format string) string {
	var out strings.Builder
	for i, command := range commands {
		fmt.Fprintf(&out, format+"\n", command, i+1)
	}
	return out.String()
}

func groups(commands []string, before, between, after string) string {
	var out strings.Builder
	for group := range slices.Chunk(commands, 3) {
		out.WriteString(before + strings.Join(group, between) + after + "\n")
	}
	return out.String()
}

func wrapped(commands []string, width int) string {
	var items []string
	for i, command := range commands {
		items = append(items, text.Capital(command)+[]string{"", "", " (go north, if you like)"}[i%3])
	}
	var out strings.Builder
	column := 0
	for word := range strings.FieldsSeq(strings.Join(items, ", ") + ".") {
		if column+len(word) > width {
			out.WriteString("\n")
			column = 0
		}
		out.WriteString(word + " ")
		column += len(word) + 1
	}
	return out.String()
}

func transcript(t *testing.T, game *engine.Game, commands []string) string {
	play, err := game.Start(engine.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	shown := play.Last().Output
	for _, command := range commands {
		turn, _ := play.Type(command) // Without its draws a solution may end early, and then prints nothing.
		shown += "\n> " + command + "\n" + turn.Output
	}
	return shown + "\n>"
}

func TestEachStyleInEachFormat(t *testing.T) {
	const title = "A Night Out (2026)\n==================\nBy A. N. Author, with spoilers\n\n"
	for format := range games {
		game := open(t, format)
		plain, err := Read(filepath.Join("../../../testdata", format, "solution.txt"), game)
		if err != nil || len(plain.Notes()) > 0 {
			t.Fatalf("%s: the plain solution gives %v, %v", format, plain.Notes(), err)
		}
		want := inputs(plain)
		for name, content := range map[string]string{
			"one line":     strings.Join(want, ", "),
			"tight":        strings.Replace(strings.Join(want, "."), "6.6", "6. 6", 1), // not a fraction
			"narrow":       title + wrapped(want, 30),
			"wide":         wrapped(want, 72),
			"groups":       title + groups(want, "", ", ", ""),
			"paragraphs":   groups(want, "Further on:\n", ", then ", ".\n"),
			"rooms":        groups(want, "Somewhere: ", ". ", "."),
			"capitals":     strings.ToUpper(strings.Join(want, ", ")),
			"stops":        each(want, "%[1]s."),
			"prompts":      title + each(want, ">%[1]s"),
			"prompt lists": groups(want, "> ", ". ", "."),
			"transcript":   transcript(t, game, want),
			"numbered":     title + each(want, "%[2]d. %[1]s"),
			"numbered )":   each(want, "%2[2]d)\t%[1]s (step %[2]d)"),
			"bullets":      "The way in\n" + each(want, "- %[1]s"),
			"markdown":     "# Solution\n\n" + each(want, "* `%[1]s`"),
			"remarks":      title + each(want, "%[1]s [do not go north]"),
			"headings":     title + groups(want, "The Next Part\n\n", "\n", "\n"),
			"hash":         each(want, "%[1]s  # go north, later"),
			"slashes":      each(want, "%[1]s // go north"),
			"dash":         each(want, "%[1]s - but do not go north"),
			"inform":       `Test me with "` + strings.Join(want, " /\n  ") + `".`,
			"regtest":      "** game: x\n\n* all\n" + each(want, "> %[1]s\n!xyzzy"),
		} {
			w, err := Read(save(t, "w.txt", content), game)
			if err != nil {
				t.Errorf("%s, %s: %v", format, name, err)
				continue
			}
			// Capitals may stay, if they do not change what the game says.
			if !strings.EqualFold(transcript(t, game, inputs(w)), transcript(t, game, want)) {
				t.Errorf("%s, %s: %s", format, name, strings.Join(inputs(w), "|"))
			}
			if w.Style() == "" {
				t.Errorf("%s, %s: the style is not named", format, name)
			}
		}
	}
}

func TestAPlainFileIsTypedAsItStands(t *testing.T) {
	for format, content := range map[string]string{
		"aws":    "xyzzy\n\nnorth\nwest.\n\nottavia, take key\nread note then east\ndial #5\n12 west\n/undo\nnorth\n",
		"wander": "n; s\nsay \"north, south\"\n-3\ntake 1.5\nlook\n*\n",
	} {
		w, err := Read(save(t, "w.txt", content), open(t, format))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(text.Lines(content), inputs(w)); diff != "" || w.Style() != "" {
			t.Errorf("%s: %s %s", format, w.Style(), diff)
		}
	}
}

func TestDetails(t *testing.T) {
	game := open(t, "aws")
	for content, want := range map[string]string{
		"north\nwest, east\nsouth\nnorth":                            "north|west|east|south|north",
		"north (x2)\nwest (3 times)\neast (twice)":                   "north|north|west|west|west|east|east",
		"north\n(now for the key,\nin the garden)\nwest":             "north|west",
		"North, take coffee, but do not drink it, frobnicate, west.": "North|take coffee|frobnicate|west",
		"110. north. west.":                                          "110|north|west",

		"North, put the plate in the camera on the big telescope": "North|put the plate in the camera on the big telescope",

		"North, west. You notice a key. Wiggle the key about.":        "North|west|Wiggle the key about",
		"Solution\n\nnorth\n\n\nwest\n\n":                             "north|||west",
		"> north\nCourtyard\n> east\nShed\n> /undo\n>\n> west\n":      "north||west",
		"1. north, west,\n   east\nThe house\n2. south":               "north|west|east|south",
		`Test a with "west".` + "\n" + `Test me with "north/test a".`: "north|west",
		"** precommand: look\n* -in\n> north\n* go\n>{include} -in\n": "look|north",

		"1. north\nwest\n2. east": `w.txt:2: "west" looks like a command, but most commands here follow a number`,

		"> north\nwest\n> east":                 `w.txt:2: "west" looks like a command`,
		"north - west":                          `w.txt:1: "west", after the dash, could be a command or a remark`,
		"north (9999999 times)":                 "longer than the limit",
		strings.Repeat("\n", maxCommands+1):     "longer than the limit",
		"* a\n> north\n* b\n> west":             "holds 2 tests (a, b)",
		"* a\n>{include} b\n":                   `w.txt:2: there is no test "b"`,
		"* a\n>{char} y\n":                      "w.txt:2: awstest types only whole lines",
		"* a\n> north\n/(?=x)":                  "w.txt:3: ",
		`Test me with "north" in the Garden.`:   "starts in another room",
		`Test me with "north / west`:            "no closing quote",
		"* a\n>{include} b\n* b\n>{include} b ": "includes itself",
	} {
		w, err := Read(save(t, "w.txt", content), game)
		if err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q gives %v, want %s", content, err, want)
		} else if err == nil && strings.Join(inputs(w), "|") != want {
			t.Errorf("%.80q gives %q, want %s", content, inputs(w), want)
		}
	}
}

func TestAGamesOwnPunctuationComesFirst(t *testing.T) {
	source, err := text.Read("../../../testdata/stage/ferry.stage")
	if err != nil {
		t.Fatal(err)
	}
	solution, err := ReadPlain("../../../testdata/stage/solution.txt")
	if err != nil {
		t.Fatal(err)
	}
	first, second := solution.Commands[0].Input, solution.Commands[1].Input
	odd := second + ", " + second + " (gently)"
	if !strings.Contains(source, `"`+first+`"`) {
		t.Fatalf("the game has no action %q", first)
	}
	game, err := engine.Open(save(t, "odd.stage", strings.ReplaceAll(source, `"`+first+`"`, `"`+odd+`"`)))
	if err != nil {
		t.Fatal(err)
	}
	for _, between := range []string{"\n", ", "} {
		w, err := Read(save(t, "w.txt", odd+between+second+between+second), game)
		if want := []string{odd, second, second}; err != nil || !slices.Equal(inputs(w), want) {
			t.Errorf("got %q, %v; want %q", inputs(w), err, want)
		}
	}
}

func TestReadExactlyKeepsOddLines(t *testing.T) {
	w, err := ReadExactly(save(t, "w.txt", " north \n# aside\nwest, east\nsouth\nnorth\n"), open(t, "aws"))
	if want := []string{" north ", "west, east", "south", "north"}; err != nil || !slices.Equal(inputs(w), want) {
		t.Errorf("got %q, %v; want %q", inputs(w), err, want)
	}
}

func TestFit(t *testing.T) {
	for format := range games {
		game := open(t, format)
		for path, fits := range map[string]bool{
			filepath.Join("../../../testdata", format, "solution.txt"): true,
			save(t, "w.txt", "Chapter one\nOnce upon a time\nThe end"): false,
		} {
			w, err := Read(path, game)
			if err != nil {
				t.Fatal(err)
			}
			if err := w.CheckFit(game, engine.Setup{}); (err == nil) != fits || (len(w.Notes()) == 0) != fits {
				t.Errorf("%s in %s: %v, with the notes %q", path, format, err, w.Notes())
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"Title\n\nn, take key (x2).\n", "> n\nreply\n", "1. n\n- s", "* t\n> n\n!/x", `Test me with "n/s".`,
	} {
		f.Add(seed)
	}
	game := open(f, "aws")
	f.Fuzz(func(t *testing.T, content string) {
		all, err := ReadAll(save(t, "w.txt", content), game)
		if err == nil && len(all) == 0 {
			t.Error("there is neither a walkthrough nor an error")
		}
	})
}
