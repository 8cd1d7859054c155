package wander

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The extensions of a world's two files: the usual one, and that of the DOS edition.
var (
	miscExtensions = [2]string{".misc", ".msc"}
	wrldExtensions = [2]string{".wrld", ".wld"}
)

// companionFile returns the file in path's folder that has its name and one of two extensions, in either letter case.
// It prefers the extension of the same edition as path, and names that one if there is no such file.
func companionFile(path string, extensions [2]string) string {
	own := strings.ToLower(filepath.Ext(path))
	if slices.Contains(extensions[:], own) {
		return path
	}
	if own == miscExtensions[1] || own == wrldExtensions[1] {
		slices.Reverse(extensions[:])
	}
	stem := strings.TrimSuffix(path, filepath.Ext(path))
	for _, extension := range extensions {
		if found := findFile(stem + extension); found != "" {
			return found
		}
	}
	return stem + extensions[0]
}

// findFile returns a path as it is on the disk, whatever the letter case of its last part, or nothing.
func findFile(path string) string {
	if _, err := os.Stat(path); err == nil {
		return path
	}
	folder, name := filepath.Split(path)
	entries, _ := os.ReadDir(filepath.Dir(path)) // Reading the file reports what is wrong.
	for _, e := range entries {
		if strings.EqualFold(e.Name(), name) {
			return folder + e.Name()
		}
	}
	return ""
}
