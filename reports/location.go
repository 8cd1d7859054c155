package reports

import (
	"os"
	"path/filepath"
	"strings"

	"awstest/engine"
	"awstest/internal/files"
)

// A repositoryPlace is a place as a CI service can show it: a line of a file that is in the repository.
type repositoryPlace struct {
	path string
	line int // 0 for the whole file
	// exact is the game's own place, if the path and the line cannot give it.
	exact string
}

// locate finds the file that holds a place. The files of a story may be inside an archive, and a story may be a folder.
func locate(at engine.Source) repositoryPlace {
	if at.File == "" {
		return repositoryPlace{}
	}
	file := containingFile(at.File)
	if file != at.File || at.Line == 0 && at.Offset > 0 {
		return repositoryPlace{path: repositoryPath(file), exact: oneLine(at.String())}
	}
	return repositoryPlace{path: repositoryPath(file), line: at.Line}
}

// prefixExact puts the exact place in front of a message, if the service cannot show it.
func (p repositoryPlace) prefixExact(message string) string {
	if p.exact == "" {
		return message
	}
	return p.exact + ": " + message
}

// containingFile returns the archive that a path leads into, the main file of a story's folder, or else the path.
func containingFile(path string) string {
	entries, _ := os.ReadDir(path) // What is not a folder has none.
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), "story.yml") {
			return filepath.Join(path, entry.Name())
		}
	}
	for parent := filepath.Dir(path); parent != filepath.Dir(parent); parent = filepath.Dir(parent) {
		if info, err := os.Stat(parent); err == nil && !info.IsDir() {
			return parent
		}
	}
	return path
}

// repositoryPath returns a path as CI looks it up: from the root of GitHub's or
// GitLab's checkout, or else from the current folder, if the file is within that.
func repositoryPath(path string) string {
	for _, root := range []string{os.Getenv("GITHUB_WORKSPACE"), os.Getenv("CI_PROJECT_DIR"), "."} {
		relative, err := filepath.Rel(realPath(root), realPath(path))
		if root != "" && err == nil && filepath.IsLocal(relative) {
			return filepath.ToSlash(relative)
		}
	}
	return filepath.ToSlash(filepath.Clean(path))
}

// realPath returns an absolute path without symbolic links, which GitHub does not follow.
func realPath(path string) string {
	absolute := files.Absolute(path)
	if resolved, err := filepath.EvalSymlinks(absolute); err == nil {
		return resolved
	}
	if parent := filepath.Dir(absolute); parent != absolute {
		return filepath.Join(realPath(parent), filepath.Base(absolute))
	}
	return absolute
}
