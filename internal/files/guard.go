package files

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"

	"awstest/internal/text"
)

// Output is a file that a command is going to write.
type Output struct {
	Path string
	// Flag is what asked for it, such as --json.
	Flag string
}

// CheckOutputs returns an error if an output cannot be written, or would land on an input or on another output.
func CheckOutputs(outputs []Output, inputs []string) error {
	for i, output := range outputs {
		if info, err := os.Stat(output.Path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
			continue // A device or a pipe has nothing to lose.
		}
		for _, input := range inputs {
			if Same(output.Path, input) {
				return text.Errorf(output.Path, 0,
					"%s would overwrite %s, which is an input; choose another name", output.Flag, input)
			}
		}
		for _, other := range outputs[:i] {
			if Same(output.Path, other.Path) {
				return text.Errorf(output.Path, 0,
					"%s and %s would both write this file; give each its own", other.Flag, output.Flag)
			}
		}
		if err := checkWritable(output); err != nil {
			return err
		}
	}
	return nil
}

func checkWritable(output Output) error {
	path := output.Path
	info, err := os.Stat(path)
	if err == nil && info.IsDir() || os.IsPathSeparator(path[len(path)-1]) {
		return text.Errorf(path, 0, "this is a folder; give %s the name of a file", output.Flag)
	}
	if err == nil {
		if info.Mode().Perm()&0o200 == 0 {
			return unwritable(path, errors.New("it is read-only"))
		}
		path, err = filepath.EvalSymlinks(path)
		if err != nil {
			return unwritable(output.Path, err)
		}
	}
	if err := probe(filepath.Dir(path)); err != nil {
		return unwritable(output.Path, err)
	}
	return nil
}

// CheckFolder returns an error if files cannot be written in a folder, which need not exist yet.
func CheckFolder(path string) error {
	if err := probe(path); err != nil {
		return unwritable(path, err)
	}
	return nil
}

// probe checks that a folder takes new files, by making one and removing it again.
func probe(folder string) error {
	draft, err := os.CreateTemp(existingPart(folder), draftName)
	if err != nil {
		return err
	}
	return errors.Join(draft.Close(), os.Remove(draft.Name()))
}

// CheckFree returns an error if writing content to a path would lose what is there. Nil content is not known yet.
func CheckFree(path string, content []byte) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil
	}
	if old, err := text.ReadBytes(path); err == nil && bytes.Equal(old, content) {
		return nil
	}
	return text.Errorf(path, 0, "this file already exists; choose another place, or add --force to replace it")
}
