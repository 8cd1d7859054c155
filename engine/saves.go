package engine

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"awstest/internal/files"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// store keeps the games that a game's own commands save. The empty name is
// always kept in memory. A copy of a store goes on independently.
type store struct {
	folder   string
	noFiles  bool
	readOnly bool
	memory   map[string]machine.Saved
}

const saveVersion = 1

// saveFile is a saved game on disk. Variables go by name, so it outlives edits to the game.
type saveFile struct {
	Version   int            `json:"awstest_save"`
	Format    string         `json:"format"`
	Room      int32          `json:"room"`
	Place     [5]int32       `json:"place"` // the rest of the machine.Point
	Variables map[string]int `json:"variables"`
	Notes     machine.Notes  `json:"notes,omitempty"`
}

func (s *store) Save(world *machine.World, name string, saved machine.Saved) error {
	if name != "" && s.noFiles {
		return nil
	}
	if name == "" || s.folder == "" || s.readOnly {
		memory := map[string]machine.Saved{}
		maps.Copy(memory, s.memory)
		memory[name] = saved
		s.memory = memory
		return nil
	}
	path := s.path(name)
	if _, err := os.Lstat(path); err == nil {
		if _, err := readSave(path); err != nil {
			return text.Errorf(path, 0, "this file is not a saved game, and saving would replace it; "+
				"save under another name")
		}
	}
	at := saved.At
	file := saveFile{
		Version: saveVersion, Format: world.Format, Room: at.Room,
		Place:     [5]int32{int32(at.Stop), at.Phase, at.Rule, at.Item, at.Extra},
		Variables: map[string]int{}, Notes: saved.Notes,
	}
	for v, x := range saved.Values {
		if variable := &world.Variables[v]; !variable.PerTurn() && x != variable.Initial {
			file.Variables[variable.Name] = x
		}
	}
	data, err := json.MarshalIndent(file, "", " ")
	if err != nil {
		return err
	}
	return files.Write(path, append(data, '\n'))
}

func (s *store) Load(world *machine.World, name string) (machine.Saved, error) {
	if saved, ok := s.memory[name]; ok && len(saved.Values) == len(world.Variables) {
		return saved, nil
	}
	if name == "" || s.folder == "" || s.noFiles {
		return machine.Saved{}, machine.ErrNoSave
	}
	path := s.path(name)
	file, err := readSave(path)
	if errors.Is(err, fs.ErrNotExist) {
		return machine.Saved{}, machine.ErrNoSave
	} else if err != nil {
		return machine.Saved{}, err
	}
	if file.Format != world.Format {
		return machine.Saved{}, text.Errorf(path, 0, "this was saved by a game of another format; load it there")
	}
	place := file.Place
	saved := machine.Saved{Notes: file.Notes, At: machine.Point{
		Room: file.Room, Stop: machine.Stop(place[0]), Phase: place[1], Rule: place[2], Item: place[3], Extra: place[4],
	}}
	for _, variable := range world.Variables {
		x, ok := file.Variables[variable.Name]
		if !ok {
			x = variable.Initial
		}
		saved.Values = append(saved.Values, x)
	}
	return saved, nil
}

// resume makes a store use its folder again, in place of what it kept in memory while it was read-only.
func (s *store) resume() {
	s.readOnly = false
	if s.folder != "" {
		s.memory = maps.Clone(s.memory)
		maps.DeleteFunc(s.memory, func(name string, _ machine.Saved) bool { return name != "" })
	}
}

// path returns a file directly in the folder, whatever the name holds.
func (s *store) path(name string) string {
	name = strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, name)
	if !filepath.IsLocal(name) || strings.HasPrefix(name, ".") {
		name = "_" + name
	}
	return filepath.Join(s.folder, name)
}

func readSave(path string) (saveFile, error) {
	var file saveFile
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return file, text.Errorf(path, 0, "this is not a saved game but a link or a folder; use another name")
	}
	data, err := text.Read(path)
	switch {
	case err != nil:
		return file, err
	case json.Unmarshal([]byte(data), &file) != nil || file.Version < 1:
		return file, text.Errorf(path, 0, "this is not a game saved by awstest; check the name")
	case file.Version > saveVersion:
		return file, text.Errorf(path, 0, "this game was saved by a later awstest; upgrade to load it")
	}
	return file, nil
}
