package stage

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"awstest/engine/internal/playtest"
	"awstest/internal/machine"
	"awstest/internal/text"
)

func TestErrors(t *testing.T) {
	sets := func(value string) string { return does("x", anyTime, "setting its n to "+value, idly, `""`) }
	for _, c := range []struct{ fifthLine, want string }{
		{`Thing cup is a room named Cup.`, `5:27: found "Cup"; expected a string`},
		{`Location attic is a room with height = 3.`, `5:31: found "height"; expected "stat" or "stats"`},
		{`Location été is a room named "é" with.`, `5:38: found "."; expected "stat" or "stats"`},
		{`Action "x" is always available ends the game.`, `5:32: found "ends"; expected ","`},
		{`Action "x" is always here.`, `5:22: found "here"; expected "available"`},
		{`Moving from hall to hall is invoked by "x".`, `5:37: found "by"; expected "with"`},
		{`The player can take hall as "x".`, `5:21: found "hall"; expected "and drop"`},
		{`Moving from hall to attic is invoked with "up" and described by "".`, `5:21: there is no thing "attic"`},
		{`Thing cup is a mug. Thing jug is a pot.`, "5:16: there is no class \"mug\"; " +
			"declare it, or check the spelling\ngame.stage:5:36: there is no class \"pot\""},
		{`Location hall is a room.`, `5:10: the thing "hall" is already declared at line 2`},
		{`The game state is described by "".`, `5:1: the game state is already described at line 4`},
		{`{- {- -}`, `5:1: expected "-}"`},
		{`A mug is described by "a\qb".`, `5:25: expected an escape`},
		{`A mug is described by "\1114112".`, `5:24: expected an escape`},
		{"A mug is described by \"\t\".", `5:24: a string cannot hold a tab`},
		{`A mug is described by "a" +`, `5:28: found the end of the file; expected a string, "if", "its name"`},
		{`Thing cup is a room with stats a = 1, and b = 2.`, `expected "="`},
		{"\x1b", `5:1: found "\x1b"; expected "Action"`},
		{"-- The default quit action is available.\nThing cup\nis a room.", `7:1: found "is"`},
		{"-- The default quit action is available.\nThing cup\nis a room.", `the macro in the comment on line 5 hides`},
		{sets("(1"), `expected an operator or ")"`},
		{sets(strings.Repeat("(", 100_000)), "limit of 200 levels"},
		{sets(strings.Repeat("- ", 100_000)), "limit of 200 levels"},
		{sets("1" + strings.Repeat("0", maxDigits)), "limit of 10000 digits"},
		{sets(strings.Repeat("9", 1<<20)), "limit of 10000 digits"},
		{`Action "x" is available when ` + strings.Repeat("both ", 100_000), "limit of 200 levels"},
		{`Action "x" is available when the player ` + strings.Repeat("either ", 100_000), "limit of 200 levels"},
		{does("x", anyTime, strings.Repeat("first ", 100_000), idly, `""`), "limit of 200 levels"},
		{"A mug is described by " + strings.Repeat("for each contained thing, ", 1000), "limit of 200 levels"},
		// A parser that backed out of each level and tried it again would never finish this.
		{"A mug is described by " + strings.Repeat(`"" + if the player is unconditional then `, 150) + "?",
			`found "?"`},
		{strings.Repeat("Location", 100_000), "reads like a macro"},
		{strings.Repeat("is {- ", 100_000), "reads like a macro"},
	} {
		_, err := load("game.stage", []byte(bareGame+c.fifthLine))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s:\n got %v\nwant %s", text.Clip(c.fifthLine, 80), err, c.want)
		}
	}
}

func TestMissingDeclarations(t *testing.T) {
	for source, want := range map[string]string{
		"": `1:1: expected "The player"`, "The player starts in x.\n": `2:1: expected "The game state`,
	} {
		if _, err := load("game.stage", []byte(source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
}

func TestStrings(t *testing.T) {
	for written, want := range map[string]string{
		`"\n\t\r\a\b\f\v\\\"\'"`:  "\n\t\r\a\b\f\v\\\"'",
		`"\65\x41\o101\1234"`:     "AAAӒ",
		`"\^A\SOH\SO\&H\SP\DEL"`:  "\x01\x01\x0eH \x7f",
		"\"one \\ \n\t \\two\"":   "one two",
		`"-- {- not comments -}"`: "-- {- not comments -}",
	} {
		if got, n, flaw := unquote(written + " more"); got != want || n != len(written) || flaw != "" {
			t.Errorf("%s: got %q, %d, %q; want %q", written, got, n, flaw, want)
		}
	}
}

func TestKeywordsArePrefixes(t *testing.T) {
	s := playtest.Start(mustLoad(t, `Aroom hasstats=-0o17andisdescribedby"".
		An imal is described by "". A nest is described by "".
		Thingr isaroom. Thing s is animal. Thing egg is a nest that contains things.
		Theplayer has things and starts inr.
		Thegamestateisdescribedby description by the value of itss of thecurrentlocation
		+ if the player does contain something that isanimal then " yes", but " no" otherwise.`), machine.WithText)
	if got := s.Output(); got != "-15 yes\n" {
		t.Errorf("got %q", got)
	}
}

func TestProductionsThatTheEngineRefuses(t *testing.T) {
	game := mustLoad(t, `A k is described by its name.
		Thing r is a k. Thing android is a k named "1". Thing b is a k named "2". Thing andy is a k named "3".
		Thing Z is a k named "0".
		The player has stats x = 1, y = 2, and z = 3 and has things android, b, andy, and Z and starts in r.
		The game state is described by description by for each contained thing, its name, separated by "," of the player
		+ if the player both has z >= - -3 and both has y <= 2 and is  not thing r then " yes", but " no" otherwise.`)
	s := playtest.Start(game, machine.WithText)
	if got := s.Output(); got != "0,1,3,2 yes\n" {
		t.Errorf("got %q", got)
	}
	if found := s.Game.Lint(); len(found) != 7 {
		t.Errorf("got %d warnings, want one for each of 7 productions: %v", len(found), found)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	alwaysSmall, err := text.Read(ferry)
	if err != nil {
		t.Fatal(err)
	}
	alwaysSmall = "-- The café is shut.\n" + strings.Replace(alwaysSmall, "Village green", "Café green", 1)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(alwaysSmall)
	windows, _ := charmap.Windows1252.NewEncoder().String(alwaysSmall)
	solution, _ := text.Read(strings.Replace(ferry, "ferry.stage", "solution.txt", 1))
	transcript := func(g *game) (all string) {
		s := playtest.Start(g, machine.WithText)
		for _, line := range slices.DeleteFunc(text.Lines(solution), func(line string) bool { return line[0] == '#' }) {
			all += s.Output() + s.Enter(line)
		}
		return all + g.world.Rules[0].Source.String()
	}
	want := transcript(mustLoad(t, alwaysSmall))
	if !strings.Contains(want, "You are home.") {
		t.Fatalf("the solution does not win:\n%s", want)
	}
	for name, c := range map[string]struct {
		saved    string
		warnings int
	}{
		"CRLF":         {strings.ReplaceAll(alwaysSmall, "\n", "\r\n"), 0},
		"spaces":       {strings.ReplaceAll(alwaysSmall, "\n", " \t\n\t"), 0},
		"CR":           {strings.ReplaceAll(alwaysSmall, "\n", "\r"), 1},
		"BOM":          {"\ufeff" + alwaysSmall, 1},
		"UTF-16":       {utf16, 1},
		"Windows-1252": {windows, 1},
		"Ctrl-Z":       {alwaysSmall + "\x1a", 1},
	} {
		g := mustLoad(t, c.saved)
		if got := transcript(g); got != want {
			t.Errorf("%s: got\n%s", name, got)
		}
		if found := g.Lint(); len(found) != c.warnings {
			t.Errorf("%s: got %v, want %d warnings", name, found, c.warnings)
		}
	}
}
