package statuses

import (
	"io/fs"
	"maps"
	"os"
	"strings"
	"testing"

	"awstest/engine/internal/playtest"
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

func transcript(g machine.Game, lines []string) string {
	s := playtest.Start(g, machine.WithText)
	out := s.Output()
	for _, line := range lines {
		out += s.Enter(line)
	}
	return out
}
