package statuses

import (
	"io/fs"
	"maps"
	"os"
	"strings"
	"testing"

	"awstest/internal/machine"
)

const ferryFolder = "../../../testdata/statuses/ferry"

// folder holds a story's files by name.
type folder map[string]string

func ferry(t testing.TB) folder {
	t.Helper()
	files, root := folder{}, os.DirFS(ferryFolder)
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(root, name)
		files[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func solution(t testing.TB) []string {
	t.Helper()
	data, err := os.ReadFile(ferryFolder + "/../solution.txt")
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for line := range strings.Lines(string(data)) {
		if !strings.HasPrefix(line, "#") {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}

// edited returns a copy with the first old in a file replaced. With no old, the text is added at the end.
func (f folder) edited(t testing.TB, name, old, replacement string) folder {
	t.Helper()
	f = maps.Clone(f)
	switch {
	case old == "":
		f[name] += replacement
	case !strings.Contains(f[name], old):
		t.Fatalf("%s does not contain %q", name, old)
	default:
		f[name] = strings.Replace(f[name], old, replacement, 1)
	}
	return f
}

func (f folder) load() (*game, error) {
	var files []file
	for name, content := range f {
		files = append(files, file{name, name, []byte(content)})
	}
	return load("story", files)
}

func (f folder) mustLoad(t testing.TB) *game {
	t.Helper()
	g, err := f.load()
	if err != nil {
		t.Fatal(err)
	}
	return g
}

type shelf map[string]machine.Saved

func (s shelf) Save(_ *machine.World, name string, saved machine.Saved) error {
	s[name] = saved
	return nil
}

func (s shelf) Load(_ *machine.World, name string) (machine.Saved, error) {
	if saved, ok := s[name]; ok {
		return saved, nil
	}
	return machine.Saved{}, machine.ErrNoSave
}

// session is a game being played.
type session struct {
	game machine.Game
	row  *machine.Row
	at   machine.Point
}

func start(g machine.Game, detail machine.Detail) *session {
	row := machine.NewRow(g.World())
	row.Detail, row.Store = detail, shelf{}
	return &session{g, row, row.Run(g, g.Start(row, g.World().First))}
}

// play types lines until the game ends, and returns the output of the last.
func (s *session) play(lines ...string) string {
	for _, line := range lines {
		if s.at.Waiting() {
			s.row.Begin()
			s.at = s.row.Answer(s.game, s.at, line, false)
		}
	}
	return string(s.row.Log.Output)
}

func (s *session) clone() *session { return &session{s.game, s.row.Clone(), s.at} }

func transcript(g machine.Game, lines []string) string {
	s := start(g, machine.WithText)
	out := s.play()
	for _, line := range lines {
		out += s.play(line)
	}
	return out
}
