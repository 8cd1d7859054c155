package engine_test

import (
	"encoding/json"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"awstest/engine"
	"awstest/internal/text"
)

func filesIn(t testing.TB, folder string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	must(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func folderWith(t *testing.T, name, content string) string {
	t.Helper()
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o644))
	return folder
}

func TestASavedGameOutlivesItsPlaythrough(t *testing.T) {
	game, setup := openShed(t), engine.Setup{SaveFolder: t.TempDir(), Draws: []int{9}}
	wantState(t, played(t, game, setup, "north", "load"), "2 clear 0")
	played(t, game, setup, "save", "roll", "north", "save")
	wantState(t, played(t, game, setup, "load"), "2 clear 9")
	wantState(t, played(t, game, engine.Setup{}, "load"), "1 clear 0")
}

func TestNoSaves(t *testing.T) {
	setup := engine.Setup{SaveFolder: t.TempDir(), NoSaves: true}
	wantState(t, played(t, openShed(t), setup, "save", "north", "load"), "2 clear 0")
	if names := filesIn(t, setup.SaveFolder); len(names) > 0 {
		t.Errorf("%q were written", names)
	}
}

func TestAskingWhyAndReplayingSaveNothing(t *testing.T) {
	game, setup := openShed(t), engine.Setup{SaveFolder: t.TempDir()}
	earlier := played(t, game, setup, "save")
	played(t, game, setup, "north", "save")
	earlier.Why()
	again := played(t, game, setup)
	must(t, again.Replay([]string{"save"}))
	wantState(t, typed(t, again, "load"), "2 clear 0")
}

func TestASaveOfVersion1Opens(t *testing.T) {
	sample, err := text.Read("testdata/version-1.save")
	must(t, err)
	p := played(t, openShed(t), engine.Setup{SaveFolder: folderWith(t, "shed.save", sample)}, "load")
	if wantState(t, p, "2 set 42"); !typed(t, p, "dig").Ended() {
		t.Error("the spade is not carried")
	}
}

func TestAFileThatIsNoSaveIsNeitherLoadedNorReplaced(t *testing.T) {
	game := openShed(t)
	for content, want := range map[string]string{
		"my notes":                             "not a game saved by awstest",
		`{"room": 2}`:                          "not a game saved by awstest",
		`{"awstest_save": 1, "room": "x"}`:     "not a game saved by awstest",
		`{"awstest_save": 2, "format": "AWS"}`: "a later awstest",
	} {
		setup := engine.Setup{SaveFolder: folderWith(t, "shed.save", content)}
		_, err := played(t, game, setup).Type("load")
		wantError(t, err, want)
		_, err = played(t, game, setup).Type("save")
		wantError(t, err, "saving would replace it")
		if now, err := text.Read(filepath.Join(setup.SaveFolder, "shed.save")); err != nil || now != content {
			t.Errorf("%q became %q (error: %v)", content, now, err)
		}
	}
	otherFormat := folderWith(t, "shed.save", `{"awstest_save": 1, "format": "Wander"}`)
	_, err := played(t, game, engine.Setup{SaveFolder: otherFormat}).Type("load")
	wantError(t, err, "another format")
}

func TestSavesStayInTheirFolder(t *testing.T) {
	game, err := engine.Open("../testdata/wander/mill.wrld")
	must(t, err)
	for _, name := range []string{"../up", "..", ".hidden", "a/b", `..\up`, "ROOT/absolute", "c:x"} {
		root := t.TempDir()
		folder, name := filepath.Join(root, "saves"), strings.Replace(name, "ROOT", root, 1)
		must(t, os.Mkdir(folder, 0o755))
		p := played(t, game, engine.Setup{SaveFolder: folder})
		room := p.Last().Room
		if typed(t, p, "save "+name, "north", "restore "+name); p.Last().Room != room {
			t.Errorf("%q was not restored: %s", name, p.Last().Output)
		}
		if inside := filesIn(t, folder); len(filesIn(t, root)) != 1 || len(inside) != 1 ||
			strings.HasPrefix(inside[0], ".") {
			t.Errorf("saving as %q made %q, and %q in the folder", name, filesIn(t, root), inside)
		}
	}
}

// editedSave is a saved game as somebody with an editor sees it.
type editedSave struct {
	Version   int                 `json:"awstest_save"`
	Format    string              `json:"format"`
	Room      int                 `json:"room"`
	Place     []int               `json:"place"`
	Variables map[string]int      `json:"variables"`
	Notes     map[string][]string `json:"notes"`
}

// edits returns a save with nonsense in each of its parts in turn.
func (s editedSave) edits(variables []string) (edits []editedSave) {
	for _, x := range []int{-1, 0, 2, 77, 1 << 20, math.MinInt32, math.MaxInt, math.MinInt} {
		room, place, all := s, s, s
		room.Room, place.Place, all.Variables = x, []int{x, x, x, x, x}, map[string]int{}
		for _, name := range variables {
			all.Variables[name] = x
			// AWS's hundreds of markers and counters are all alike.
			if !strings.HasPrefix(name, "marker") && !strings.HasPrefix(name, "counter") {
				one := s
				one.Variables = maps.Clone(s.Variables)
				one.Variables[name] = x
				edits = append(edits, one)
			}
		}
		edits = append(edits, room, place, all)
	}
	for _, note := range [][]string{nil, {}, {""}, {"-1"}, {"99999", "%s", "\x00"}} {
		for name := range s.Notes {
			one := s
			one.Notes = maps.Clone(s.Notes)
			one.Notes[name] = note
			edits = append(edits, one)
		}
	}
	s.Notes, s.Variables, s.Place = nil, nil, nil
	return append(edits, s)
}

// loadCommands has an example game of each format that saves, with the command that loads.
var loadCommands = map[string]string{"aws/observatory.aws": "restore", "wander/mill.wrld": "restore",
	"statuses/ferry": "load"}

// savingGame is an example game that was saved a few commands into its solution.
type savingGame struct {
	game  *engine.Game
	setup engine.Setup
	file  string
	saved []byte
	// rest loads the file, looks about, and follows the solution to its end.
	rest []string
}

func saveEarly(t testing.TB, name string) savingGame {
	path := filepath.Join("..", "testdata", name)
	game, err := engine.Open(path)
	must(t, err)
	solution, err := text.Read(filepath.Join(filepath.Dir(path), "solution.txt"))
	must(t, err)
	lines := slices.DeleteFunc(text.Lines(solution), func(line string) bool { return strings.HasPrefix(line, "#") })
	setup := engine.Setup{SaveFolder: t.TempDir()}
	played(t, game, setup, append(lines[:4:4], "save")...)
	file := filepath.Join(setup.SaveFolder, filesIn(t, setup.SaveFolder)[0])
	saved, err := os.ReadFile(file)
	must(t, err)
	loadAndLook := []string{loadCommands[name], "look", "inventory", "history", "memory"}
	rest := slices.Concat(loadAndLook, lines[4:], []string{"drop all"})
	return savingGame{game, setup, file, saved, rest}
}

// TestASaveEditedIntoNonsense requires the game to refuse it or to play on.
func TestASaveEditedIntoNonsense(t *testing.T) {
	for name := range loadCommands {
		t.Run(name, func(t *testing.T) {
			g := saveEarly(t, name)
			var save editedSave
			must(t, json.Unmarshal(g.saved, &save))
			var variables []string
			for _, variable := range g.game.Machine().World().Variables {
				variables = append(variables, variable.Name)
			}
			for _, edit := range save.edits(variables) {
				data, err := json.Marshal(edit)
				must(t, err)
				g.playOn(t, data)
			}
		})
	}
}

func (g savingGame) playOn(t *testing.T, save []byte) {
	must(t, os.WriteFile(g.file, save, 0o644))
	p := played(t, g.game, g.setup)
	defer func() {
		if fault := recover(); fault != nil {
			t.Errorf("%v after loading %.300s", fault, save)
		}
	}()
	if err := p.Replay(g.rest); err != nil {
		wantError(t, err, p.Setup().SaveFolder)
		return
	}
	p.Why()
	trace, err := p.Trace()
	if err != nil || !json.Valid(trace) {
		t.Errorf("the trace is %s (error: %v) after loading %s", trace, err, save)
	}
}

// FuzzSave requires each game that saves to refuse a file or to play on from it.
func FuzzSave(f *testing.F) {
	var games []savingGame
	for i, name := range slices.Sorted(maps.Keys(loadCommands)) {
		games = append(games, saveEarly(f, name))
		f.Add(uint8(i), games[i].saved)
	}
	f.Fuzz(func(t *testing.T, which uint8, save []byte) {
		games[int(which)%len(games)].playOn(t, save)
	})
}
