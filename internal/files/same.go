package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Same reports whether two paths name one file, also through links. The file need not exist yet.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil || errB == nil {
		return errA == nil && errB == nil && os.SameFile(infoA, infoB)
	}
	folderA, folderB := filepath.Dir(a), filepath.Dir(b)
	if folderA == a || folderB == b {
		return a == b
	}
	nameA, nameB := filepath.Base(a), filepath.Base(b)
	return strings.EqualFold(nameA, nameB) && Same(folderA, folderB) && (nameA == nameB || ignoresCase(folderA))
}

// Absolute returns a path from the root or, if the current folder is unknown, the path as it is. Links are not followed.
func Absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}

// ignoresCase reports whether names that differ only in letter case are one file in a folder, as is usual
// on macOS and Windows. It is a variable so that tests can stand in for such a file system.
var ignoresCase = func(folder string) bool {
	draft, err := os.CreateTemp(existingPart(folder), draftName)
	if err != nil {
		return false // Nothing can be written there, so nothing can be overwritten.
	}
	_ = draft.Close()
	defer func() { _ = os.Remove(draft.Name()) }()
	_, err = os.Stat(filepath.Join(filepath.Dir(draft.Name()), strings.ToUpper(filepath.Base(draft.Name()))))
	return err == nil
}

// existingPart returns a folder, or else the nearest one above it that exists.
func existingPart(folder string) string {
	if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) && filepath.Dir(folder) != folder {
		return existingPart(filepath.Dir(folder))
	}
	return folder
}
