// Package files writes files so that nothing is lost.
package files

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces a file, whole or not at all. It makes the folder if need be.
// A link is written through, and a device or pipe is written directly.
func Write(path string, data []byte) error {
	return Stream(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Stream is Write for content that a function produces, and that may be too large to hold in memory.
func Stream(path string, produce func(io.Writer) error) error {
	if err := replace(path, produce); err != nil {
		return unwritable(path, err)
	}
	return nil
}

// draftName is the pattern for the temporary files that are written and then renamed.
const draftName = ".awstest-*"

func unwritable(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	} else if inner, ok := errors.AsType[*os.LinkError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("%s: cannot be written: %w; choose another place, or make room", path, err)
}

func replace(path string, produce func(io.Writer) error) error {
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			device, err := os.OpenFile(path, os.O_WRONLY, 0)
			if err != nil {
				return err
			}
			return cmp.Or(produce(device), device.Close())
		}
		mode = info.Mode().Perm()
		path, err = filepath.EvalSymlinks(path)
		if err != nil {
			return err
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), draftName)
	if err != nil {
		return err
	}
	err = cmp.Or(produce(draft), draft.Chmod(mode), draft.Sync(), draft.Close())
	if err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
	}
	return err
}
