package wander_test

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"awstest/engine"
	"awstest/internal/randomgames"
)

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestRefusals(t *testing.T) {
	const hall = "#1 Hall\n"
	for _, c := range []struct{ misc, wrld, want string }{
		{" verbs\njump\n", hall, `w.misc:2: "verbs" is not a kind of section`},
		{" words\na\n\nb\n", hall, "w.misc:5: this line is in no section"},
		{" words\na\n pre actions\n", hall, "w.misc:4: a word must start in the first column"},
		{" words\nget 1\n", hall, `w.misc:3: "get" is a synonym`},
		{" variables\nscore 1\n", hall, `w.misc:3: "score" is not a variable`},
		{" variables\n128 1\n", hall, `w.misc:3: "128" is not a variable`},
		{"", "", "w.wrld:1: there is no location"},
		{"", "#2 Den\n", "w.wrld:1: the game starts in location 1, which has no block"},
		{"", hall + "#2000000\n", "w.wrld:2: the location's number is above the limit"},
		{"", hall + "#4294967298\n", "w.wrld:2: the number 4294967298 is past the limit"},
		{"", hall + " north 4294967297\n", "w.wrld:2: the number 4294967297 is past the limit"},
		{"", hall + " x v=1.-2147483649\n", "w.wrld:2: the number -2147483649 is past the limit"},
		{" variables\n1 2147483648\n", hall, "w.misc:3: the number 2147483648 is past the limit"},
		{"", hall + "\x00", "w.wrld:2: this is not a text file"},
		{"", strings.Repeat("#1 Hall\\\n", 5000), "run on through too many blocks"},
	} {
		if _, err := engine.Open(write(t, c.misc, c.wrld)); err == nil {
			t.Errorf("no error, want %q", c.want)
		} else {
			requireIn(t, err.Error(), c.want)
		}
	}
}

func TestMissingHalf(t *testing.T) {
	_, err := engine.Open(randomgames.Game{Files: map[string]string{"w.wrld": "#1\n"}, Main: "w.wrld"}.Write(t))
	if err == nil {
		t.Fatal("half a world opened")
	}
	requireIn(t, err.Error(), "w.misc is missing")
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	misc, wrld := read(t, mill+".misc"), strings.ReplaceAll(read(t, mill+".wrld"), "Mill yard", "Café yard")
	transcript := func(save func(string) string, names ...string) (string, []engine.Finding) {
		files := map[string]string{names[0]: save(misc), names[1]: save(wrld)}
		p := start(t, randomgames.Game{Files: files, Main: names[2]}.Write(t),
			engine.Setup{Win: "text:The mill is saved!"})
		out := p.Last().Output
		for line := range strings.Lines(read(t, "../../../testdata/wander/solution.txt")) {
			if line[0] != '#' {
				out += play(t, p, strings.TrimSpace(line)).Output
			}
		}
		if !p.Won() {
			t.Error("the solution does not win")
		}
		return out, p.Game().Lint()
	}
	same := func(s string) string { return s }
	want, plain := transcript(same, "m.misc", "m.wrld", "m.wrld")
	for _, names := range [][]string{{"m.misc",
		"m.wrld", "m.misc"}, {"M.MISC", "M.WRLD", "M.WRLD"}, {"é b/m.Misc", "é b/M.wrld", "é b/m.Misc"}} {
		if got, _ := transcript(same, names...); got != want {
			t.Errorf("%v plays differently", names)
		}
	}
	encode := func(to func(string) (string, error)) func(string) string {
		return func(s string) string { s, _ = to(s); return s }
	}
	for name, save := range map[string]func(string) string{
		"CRLF":         strings.NewReplacer("\n", "\r\n").Replace,
		"CR":           strings.NewReplacer("\n", "\r").Replace,
		"BOM":          func(s string) string { return "\ufeff" + s },
		"Ctrl-Z":       func(s string) string { return s + "\x1a" },
		"UTF-16":       encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String),
		"Windows-1252": encode(charmap.Windows1252.NewEncoder().String),
		"capitals":     strings.NewReplacer("\twords", "\tWORDS", "\tpost", "\tPost").Replace,
	} {
		if got, found := transcript(save, "m.misc", "m.wrld", "m.wrld"); got != want {
			t.Errorf("%s plays differently", name)
		} else if len(found) == len(plain) || found[0].Kind != "original-file-form" {
			t.Errorf("%s gives no warning", name)
		}
	}
}

func FuzzOpenAndPlay(f *testing.F) {
	f.Add(read(f, mill+".misc"), read(f, mill+".wrld"), read(f, "../../../testdata/wander/solution.txt"))
	f.Add(" words\nA\\ b 0 1 24\nb 1\n\n pre\n * c?9 v=%INP_N1%.%INP_N2% ,,,\n x %1% c=take\\ all w=w\n",
		"#1.0 %INP_W2%\n y o+%INP_W2%@%1% s+%2%.1 b-1.1 v=INP_W1.0 ...\n#2\n z v=119.2\n",
		"1 2\ntake all\ny b\nsave\nx\nrestore\nhistory 2\ninit")
	f.Fuzz(func(t *testing.T, misc, wrld, input string) {
		game, err := engine.Open(write(t, misc, wrld))
		if err != nil {
			return
		}
		game.Lint()
		game.Advice()
		p, err := game.Start(engine.Setup{})
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.SplitSeq(input, "\n") {
			if _, err := p.Type(line); err != nil {
				break
			}
			p.Why()
			if _, err := p.Trace(); err != nil {
				t.Fatal(err)
			}
		}
	})
}
