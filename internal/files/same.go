package files

import (
	"os"
	"path/filepath"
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
	return filepath.Base(a) == filepath.Base(b) && Same(folderA, folderB)
}
