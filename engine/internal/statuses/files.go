package statuses

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"awstest/internal/text"
)

// maxFiles stops the search of a folder that is plainly not one story.
const maxFiles = 100_000

// endings are how the paths of a story's files end, in the order in which the files are read.
var endings = []string{
	"story.yml", "texts.yml", "locations.yml", "characters.yml", "things.yml",
	"commands.yml", "prepositions.yml", "particles.yml", "verbs.yml", "stop_words.yml", "other_names.yml",
}

// file is one of a story's YAML files.
type file struct {
	name string // within the story, with slashes
	path string // as errors give it
	data []byte
}

// endingOf returns which of the endings a name has, or nothing.
func endingOf(name string) string {
	// Hidden folders belong to other tools, and macOS puts a "._" twin beside each file that it archives.
	parts := strings.Split(name, "/")
	if slices.ContainsFunc(parts[:len(parts)-1], hidden) || strings.HasPrefix(parts[len(parts)-1], "._") {
		return ""
	}
	name = strings.ToLower(name)
	for _, ending := range endings {
		if strings.HasSuffix(name, ending) {
			return ending
		}
	}
	return ""
}

func hidden(folder string) bool { return folder != "." && strings.HasPrefix(folder, ".") }

// readStoryFiles returns the files of the story at a path.
func readStoryFiles(path string) ([]file, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		_, err = text.ReadBytes(path)
		return nil, err
	case info.IsDir():
		return readFolder(path)
	case strings.EqualFold(filepath.Ext(path), ".can"):
		data, err := text.ReadBytes(path)
		if err != nil {
			return nil, err
		}
		return readArchive(path, data)
	case endingOf(filepath.Base(path)) == "story.yml":
		return readFolder(filepath.Dir(path))
	}
	return nil, text.Errorf(path, 0, "this is not a story; give a story's folder, its story.yml or a .can")
}

// sizeLimits counts what a story holds against the limits.
type sizeLimits struct {
	story string
	size  uint64
	files int
}

func (a *sizeLimits) add(name string, size uint64) error {
	a.files++
	a.size += min(size, text.MaxSize+1)
	switch {
	case a.size > text.MaxSize:
		return text.Errorf(a.story, 0,
			"the story's files come to more than the limit of %d MiB at %q; "+
				"leave out what the story does not need", text.MaxSize>>20, name)
	case a.files > maxFiles:
		return text.Errorf(a.story, 0, "this holds more than the limit of %d files; "+
			"give the folder of one story", maxFiles)
	case strings.Count(name, "/") > text.MaxDepth:
		return text.Errorf(a.story, 0, "folders are nested deeper than the limit of %d levels; "+
			"move the files up", text.MaxDepth)
	}
	return nil
}

// readFolder reads through an [os.Root], which no link can lead out of.
func readFolder(folder string) ([]file, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, text.Unreadable(folder, err)
	}
	defer func() { _ = root.Close() }()
	var files []file
	limits := sizeLimits{story: folder}
	err = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(folder, name)
		switch {
		case err != nil:
			return text.Unreadable(path, err)
		case entry.IsDir() && hidden(entry.Name()):
			return fs.SkipDir
		case entry.IsDir():
			return limits.add(name, 0)
		case endingOf(name) == "":
			return limits.add(name, sizeOf(entry))
		}
		data, err := readWithin(root, name, path)
		if err != nil {
			return err
		}
		files = append(files, file{name, path, data})
		return limits.add(name, uint64(len(data)))
	})
	return files, err
}

func sizeOf(entry fs.DirEntry) uint64 {
	if info, err := entry.Info(); err == nil {
		return uint64(info.Size())
	}
	return 0
}

func readWithin(root *os.Root, name, path string) ([]byte, error) {
	info, err := root.Stat(name)
	if err != nil {
		if _, notLink := root.Readlink(name); notLink == nil {
			return nil, text.Errorf(path, 0,
				"this link does not lead to a file inside the story; put the file itself here")
		}
		return nil, text.Unreadable(path, err)
	}
	// Opening a pipe would wait for ever.
	if !info.Mode().IsRegular() {
		return nil, text.Errorf(path, 0, "this is not an ordinary file; put the file itself here")
	}
	opened, err := root.Open(name)
	if err != nil {
		return nil, text.Unreadable(path, err)
	}
	defer func() { _ = opened.Close() }()
	data, err := io.ReadAll(io.LimitReader(opened, text.MaxSize+1))
	if err != nil {
		return nil, text.Unreadable(path, err)
	}
	return data, nil
}

// readArchive unpacks a .can in memory.
func readArchive(path string, data []byte) ([]file, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, text.Errorf(path, 0, "this is not a zip archive, or it is cut short; zip the story's folder again")
	}
	var files []file
	limits, seen := sizeLimits{story: path}, map[string]bool{}
	for _, entry := range archive.File {
		name := strings.ReplaceAll(entry.Name, `\`, "/")
		if leadsOut(name) {
			return nil, text.Errorf(path, 0, "the entry %q leads outside the story; "+
				"zip the story's folder again", entry.Name)
		}
		// The zip reader refuses an entry that unpacks to more than it declares.
		if err := limits.add(name, entry.UncompressedSize64); err != nil {
			return nil, err
		}
		if endingOf(name) == "" {
			continue
		}
		if seen[name] {
			return nil, text.Errorf(path, 0, "the archive holds %q twice; zip the story's folder again", name)
		}
		seen[name] = true
		f := file{name: name, path: path + "/" + text.Printable(name)}
		f.data, err = unpack(entry, f.path)
		if err != nil {
			return nil, err
		}
		files = append(files, f)
	}
	return files, nil
}

func leadsOut(name string) bool {
	drive := len(name) > 1 && name[1] == ':'
	return drive || strings.HasPrefix(name, "/") || slices.Contains(strings.Split(name, "/"), "..")
}

func unpack(entry *zip.File, path string) ([]byte, error) {
	if !entry.Mode().IsRegular() {
		return nil, text.Errorf(path, 0, "this entry is a link, not a file; zip the file itself")
	}
	var data []byte
	opened, err := entry.Open()
	if err == nil {
		defer func() { _ = opened.Close() }()
		data, err = io.ReadAll(opened)
	}
	if err != nil {
		return nil, text.Errorf(path, 0,
			"this entry is damaged, encrypted or packed in an unusual way; zip the story's folder again")
	}
	return data, nil
}
