package project

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"awstest/engine"
	"awstest/internal/files"
	"awstest/internal/findings"
)

// enter moves into a new folder that holds a project file, unless that is empty, and some games.
func enter(t testing.TB, source string, games ...string) {
	t.Chdir(t.TempDir())
	if source != "" {
		write(t, Name, source)
	}
	for _, game := range games {
		write(t, game, "")
	}
}

func write(t testing.TB, path, content string) {
	t.Helper()
	if err := files.Write(path, []byte(content)); err != nil {
		t.Fatal(err)
	}
}

func read(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func settingsOf(t testing.TB, paths ...string) *Game {
	t.Helper()
	game, err := forFiles(paths)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(Game{})); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestVersion1(t *testing.T) {
	enter(t, read(t, "testdata/version1.yaml"), "part1/cellar.aws", "attic.aws", "other.aws")
	want := Game{File: Name, Win: "message:62", Time: 2 * time.Minute, Memory: 500e6, Ignore: []string{"xyzzy", "plugh"},
		Follow: []string{"restart"}}
	same(t, *settingsOf(t, "part1/cellar.aws"), want)
	same(t, *settingsOf(t, "other.aws", "part1/../part1/cellar.aws"), want)
	same(t, *settingsOf(t, "other.aws"), Game{File: Name})
	want.Win = "text:You have won: well done"
	same(t, *settingsOf(t, "attic.aws"), want)
	t.Chdir("part1")
	same(t, settingsOf(t, "cellar.aws").File, filepath.Join("..", Name))
}

func TestVersion1WithAllSettings(t *testing.T) {
	source := read(t, "testdata/version1-all-settings.yaml")
	enter(t, "", "part/cellar.aws", "part/attic.aws")
	file := filepath.Join("part", Name)
	write(t, file, source)
	cellar := settingsOf(t, "part/cellar.aws")
	same(t, *cellar, Game{
		File: file, Walkthrough: filepath.Join("part", "solutions", "cellar.txt"), Aws2c: new("-m -c -3"),
		FailOn: []string{"dead-rule", "hidden-rule"},
		Names:  map[string]string{"score": "counter 123", "door open": "marker 11"},
	})
	same(t, cellar.accepted[0].describe(), "in rooms 3, well for object 4")
	same(t, *settingsOf(t, "part/attic.aws"), Game{File: file, Aws2c: new(""), FailOn: []string{"warning"}})
}

func TestTheNearestFileCounts(t *testing.T) {
	enter(t, "version: 1\ngames: {part/a.aws: {win: room:1}}\n", "part/a.aws")
	write(t, "part/"+Name, "\ufeffversion: 1\r\ngames:\r\n  a.aws:\r\n    win: room:2\r\n  gone.aws:\r\n")
	game := settingsOf(t, "part/a.aws")
	same(t, game.Win, "room:2")
	const missing = ":5: there is no game gone.aws; give its path from this file's folder, or remove it"
	same(t, game.Missing(), []string{game.File + missing})
}

func TestErrors(t *testing.T) {
	const game = "version: 1\ngames:\n  a.aws:\n"
	for source, want := range map[string]string{
		"games: {}\n":                           ":1: the file has no version",
		"version: 2\nnew: thing\n":              ":1: version 2 is for a later awstest",
		"version: one\n":                        ":1: this is not a version",
		"just words\n":                          ":1: the file should hold lines like",
		"version: 1\ngame:\n":                   `:2: "game" means nothing here; write version or games`,
		"version: 1\ngames: [a.aws]\n":          ":2: games should hold lines like",
		"version: 1\n---\nversion: 1\n":         ":2: a second YAML document",
		game + "\twin: room:1\n":                ":4: this line is indented with a tab",
		game + "    wins: room:1\n":             `:4: "wins" means nothing here`,
		game + "    win:\n":                     ":4: win needs one value",
		game + "    win: a\n    win: b\n":       `:5: "win" is also given at line 4`,
		game + "  ./a.aws:\n":                   ":4: this game is also listed at line 3",
		game + "    time: soon\n":               `:4: "soon" is not a length of time`,
		game + "    time: -1s\n":                `:4: "-1s" is not a length of time`,
		game + "    memory: 500\n":              `:4: "500" is not an amount of memory`,
		game + "    ignore: [[a]]\n":            ":4: ignore needs a list of words",
		game + "    accept: [{reason: x}]\n":    ":4: this accepted finding has no id",
		game + "    accept: [{id: a, b: c}]\n":  `:4: "b" means nothing here`,
		"a: &a [*a]\n":                          "deeper than the limit of 200",
		game + "    program: ./game\n":          ":4: a project file may not start programs",
		game + "    aws2c: false\n":             ":4: aws2c needs its options",
		game + "    names: [score]\n":           ":4: names should hold lines like",
		game + "    accept: [{id: a, for: }]\n": ":4: for is empty",
	} {
		if _, err := parse(Name, source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gives the error %v, want %q", source, err, want)
		}
	}
}

func TestBudgets(t *testing.T) {
	for s, want := range map[string]int64{"4GiB": 4 << 30, "500 mb": 500e6, "1.5G": 3 << 29, "2000000": 2e6,
		"4 apples": 0, "99999999999TB": 0} {
		if got, err := ParseMemory(s); got != want || (err != nil) != (want == 0) {
			t.Errorf("memory %q is %d with the error %v, want %d", s, got, err, want)
		}
	}
	for s, want := range map[string]time.Duration{"90": 90 * time.Second, "1h 30m": 90 * time.Minute,
		"0.5S": time.Second / 2, "0": 0, "inf": 0} {
		if got, err := ParseTime(s); got != want || (err != nil) != (want == 0) {
			t.Errorf("time %q is %v with the error %v, want %v", s, got, err, want)
		}
	}
}

func finding(id string, room int, within ...int) engine.Finding {
	f := engine.Finding{ID: id, Kind: id[:strings.LastIndex(id, "-")], Certainty: findings.Proved,
		Room: findings.NumberedRoom(room)}
	for _, number := range within {
		f.Within = append(f.Within, findings.NumberedRoom(number))
	}
	return f
}

func ids(list []engine.Finding) (ids []string) {
	for _, f := range list {
		ids = append(ids, f.ID)
	}
	return ids
}

func TestAcceptingARoomCoversWhatLiesWhollyWithinIt(t *testing.T) {
	const source = "version: 1\ngames: {a.aws: {accept: [{id: unreachable-room-1, reason: for part two}, dead-end-3]}}\n"
	enter(t, source, "a.aws")
	found := []engine.Finding{
		finding("dead-rule-1", 1, 1), finding("dead-rule-12", 0, 1, 2), finding("dead-rule-3", 3,
			3), finding("dead-rule-0", 1),
		finding("unreachable-room-1", 1), finding("unreachable-room-2", 2), finding("dead-end-3",
			3), finding("dead-rule-9", 9),
	}
	found[7].Certainty = findings.Suspected
	game := settingsOf(t, "a.aws")
	game.Mark(found)
	accepted := map[string]string{}
	for _, f := range found {
		if f.Accepted {
			accepted[f.ID] = f.Reason
		}
	}
	want := map[string]string{"dead-rule-1": "for part two", "unreachable-room-1": "for part two", "dead-end-3": ""}
	same(t, accepted, want)

	chosen, _ := game.Choose(found, nil)
	same(t, ids(chosen), []string{"dead-rule-3", "dead-rule-0", "unreachable-room-2"})
	chosen, _ = game.Choose(found, []string{"dead-end-3", "dead-rule-9", "dead-rule-9"})
	same(t, ids(chosen), []string{"dead-rule-9"})
	if _, err := game.Choose(found, []string{"dead-rule-7"}); err == nil {
		t.Error("an id that matches nothing was chosen")
	}
}

func TestAnEntryIsJudgedOnlyByTheCommandThatFindsItsKind(t *testing.T) {
	const source = "version: 1\ngames:\n  a.aws:\n    accept:\n    - dead-rule-1\n    - dead-rule-2\n    - hidden-rule-3\n"
	enter(t, source, "a.aws")
	game := settingsOf(t, "a.aws")
	const stale = Name + ":%d: the accepted finding %s no longer matches anything; remove the entry"
	same(t, game.Stale([]engine.Finding{finding("dead-rule-1", 0)}, findings.DeadRule),
		[]string{fmt.Sprintf(stale, 6, "dead-rule-2")})
	same(t, game.StaleAfterLint(nil), []string{fmt.Sprintf(stale, 7, "hidden-rule-3")})
}
