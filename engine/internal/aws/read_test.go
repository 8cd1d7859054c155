package aws

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"awstest/internal/machine"
	"awstest/internal/text"
)

func readTestdata(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile("../../../testdata/aws/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func observatory(t testing.TB) string { return readTestdata(t, "observatory.aws") }

func solution(t testing.TB) []string {
	return slices.DeleteFunc(text.Lines(readTestdata(t, "solution.txt")), func(line string) bool {
		return strings.HasPrefix(line, "#")
	})
}

func TestSolutionWinsBothGames(t *testing.T) {
	for _, name := range []string{"observatory.aws", "observatory-flawed.aws"} {
		p, last := newPlayer(mustLoad(t, readTestdata(t, name)), machine.WithText), ""
		for _, line := range solution(t) {
			last = p.Type(line)
			if len(p.warnings()) > 0 {
				t.Errorf("%s: %q warns %v", name, line, p.warnings())
			}
		}
		if p.At.Stop != machine.Exit || !strings.Contains(last, "You have won.") {
			t.Errorf("%s ends with %q", name, last)
		}
	}
}

func TestReaderErrors(t *testing.T) {
	house := sketch{}.String()
	rule := func(low string) string { return sketch{low: low}.String() }
	without := func(part, instead string) string { return strings.Replace(house, part, instead, 1) }
	for _, c := range []struct{ source, want string }{
		{"", "house.aws: an AWS game starts with the line AWS"},
		{"<html>\n", "house.aws:1: an AWS game starts"},
		{without("Font\n", ""), "house.aws:16: the first room should be a number"},
		{without("CONDIZIONIHI", "HI"), "house.aws:20: the line CONDIZIONIHI should be here"},
		{rule("VERB 1 THEN ENDIF"), "house.aws:22: a rule starts with IF"},
		{rule("IF VREB 1 THEN ENDIF"), `house.aws:22: "VREB" does not belong here; write a decision`},
		{rule("IF VERB 1 NOUN 2 THEN ENDIF"), "write AND, OR or THEN after VERB"},
		{rule("IF VERB THEN ENDIF"), "write a number or a function after VERB"},
		{rule("IF THEN MESS 1"), "house.aws:22: the line ends too soon"},
		{rule("IF THEN SET 129 ENDIF"), "there is no marker 129"},
		{rule("IF THEN MESS CTR 0 ENDIF"), "there is no counter 0"},
		{rule("IF THEN MESS 1234567890 ENDIF"), "more than 9 digits"},
		{rule("IF THEN MESS " + strings.Repeat("WEIG ", text.MaxDepth+1) + "1 ENDIF"), "nested more than 200 deep"},
		{rule("IF A THEN ENDIF\nIF B THEN ENDIF"), `house.aws:23: "B"`},
		{without("CONDIZIONILOCALI\n", "CONDIZIONILOCALI\nIF THEN ENDIF\n"),
			"house.aws:23: the room of a local rule should be a number"},
		{without("AVVERBIO", "ADVERB"), `"ADVERB" is not a type of word`},
		{without("Hall\n2\n0\n", "Hall\n2\n"), "check that room 1 (14 lines, from line 76) has all its lines"},
		{without("A study.\n\n", "A study.\n"), "room 2 (14 lines"},
		{without("1\none\n", "1\none\nand more\n"), "check that message 1 (2 lines"},
		{without("FALSE\nTRUE\n", "FALSE\nYES\n"), `should be TRUE or FALSE, not "YES"; check that object 2`},
		{without(strings.ReplaceAll(houseRooms, "|", "\n")+"\n", ""), "the game has no room"},
		{without("FINEDATI\n", ""), "the file ends without the line FINEDATI"},
		{house[:strings.Index(house, "Study")], "the file ends in the middle of room 2"},
	} {
		if _, err := load("house.aws", []byte(c.source), Options{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestNestingUpToTheLimit(t *testing.T) {
	if got := (sketch{low: "IF THEN PRIN " + strings.Repeat("OBJLOC ", text.MaxDepth) +
		"1 WAIT ENDIF"}).play(t).reply(""); got != "1\n" {
		t.Errorf("got %q", got)
	}
}

// TestFileVariants plays one game saved in many ways, and expects a warning where aws2c would misread it.
func TestFileVariants(t *testing.T) {
	plain := strings.Replace(observatory(t), "Black oak", "Café-black oak", 1)
	replace := func(pattern, with string) string { return regexp.MustCompile(pattern).ReplaceAllString(plain, with) }
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	windows, _ := charmap.Windows1252.NewEncoder().String(plain)
	transcript := func(g *game) string {
		p := newPlayer(g, machine.WithText)
		all := string(p.Row.Log.Output) + p.Type("north then examine door then south")
		for _, line := range solution(t) {
			all += p.Type(line)
		}
		return all
	}
	want := transcript(mustLoad(t, plain))
	for name, c := range map[string]struct{ source, warning string }{
		"CR LF":              {replace("\n", "\r\n"), ""},
		"no final line feed": {strings.TrimSuffix(plain, "\n"), ""},
		"0xE7 for commas":    {strings.ReplaceAll(plain, ",", "\xe7"), ""},
		"rules in lowercase": {regexp.MustCompile(`(?m)^IF .*ENDIF`).ReplaceAllStringFunc(plain, strings.ToLower), ""},
		"Ctrl-Z":             {plain + "\x1a", ""},
		"Ctrl-Z on the tag":  {strings.TrimSuffix(plain, "\n") + "\x1a", ""},
		"CR":                 {replace("\n", "\r"), "carriage return"},
		"byte-order mark":    {"\ufeff" + plain, "byte-order mark"},
		"UTF-16":             {utf16, "UTF-16"},
		"Windows-1252":       {windows, "Windows-1252"},
		"tag in lowercase":   {replace("\nOGGETTI", "\noggetti"), `"oggetti"`},
		"type in lowercase":  {replace("\nATTORE", "\nAttore"), `"Attore"`},
		"False":              {replace("\nFALSE\nTRUE", "\nFalse\nTRUE "), `"False" (also at line`},
		"tabs":               {replace(" THEN ", "\tTHEN\t"), "tab"},
		"blank lines":        {replace("\n(IF |MESSAGGI|FINEDATI)", "\n\n$1"), "blank line"},
	} {
		g := mustLoad(t, c.source)
		if transcript(g) != want {
			t.Errorf("%s: the game plays differently", name)
		}
		found := g.Lint()
		if c.warning != "" {
			found = expect(t, found, 0, "aws2c-misreads: "+c.warning)
		}
		if len(found) > 0 {
			t.Errorf("%s: unexpected %v", name, found)
		}
	}
}

func TestCommaByte(t *testing.T) {
	g := mustLoad(t, sketch{rooms: "4|ça\xe7 là||Up\xe7 high|0|0|0|0|0|0|0|0|0|0", messages: "3|猫^M"}.String())
	if room, message := g.rooms[3], g.messages[len(g.messages)-1]; room.description != "ça, là" ||
		room.title != "Up, high" || message.text != "猫\n" {
		t.Errorf("got %+v and %+v", room, message)
	}
	expect(t, expect(t, g.Lint(), g.rooms[3].line+3, "aws2c-misreads: type a comma"), 0, `aws2c-misreads: a byte of "猫"`)
}

// FuzzGame loads a game and plays it. With text and without, the rules must see the same state.
func FuzzGame(f *testing.F) {
	f.Add(observatory(f), strings.Join(solution(f), "\n"))
	for _, c := range lintCases {
		f.Add(c.String(), "take lamp then go north\npush hat\ndrop lamp\npull")
	}
	for _, c := range actionCases {
		f.Add(sketch{low: "IF VERB 5 THEN " + c.actions + " ENDIF"}.String(), "push lamp\npush")
	}
	f.Fuzz(func(t *testing.T, source, script string) {
		g, err := load("fuzz.aws", []byte(source), Options{})
		if err != nil {
			if !strings.HasPrefix(err.Error(), "fuzz.aws:") {
				t.Fatalf("the error does not name the file: %v", err)
			}
			return
		}
		g.Lint()
		g.(machine.Scenic).Scenes()
		loud, quiet := newPlayer(g, machine.WithReasons), newPlayer(g, machine.Silent)
		for line := range strings.Lines(script[:min(len(script), 1000)]) {
			loud.Type(strings.TrimSuffix(line, "\n"))
			quiet.Type(strings.TrimSuffix(line, "\n"))
			if loud.At.Stop == machine.Broken || quiet.At.Stop == machine.Broken {
				return // Explaining takes more steps, so it may meet their limit sooner.
			}
			for v, variable := range g.World().Variables {
				if variable.Use == machine.ForRules && loud.Row.Values[v] != quiet.Row.Values[v] || loud.At != quiet.At {
					t.Fatalf("after %q, %s or the point depends on whether text is wanted", line, variable.Name)
				}
			}
		}
	})
}
