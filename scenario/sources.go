package scenario

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"awstest/internal/files"
	"awstest/internal/text"
)

// featureSource is a feature to run: all of it, or the scenarios at some lines.
type featureSource struct {
	path  string
	whole bool
	lines []int
}

var pathAndLines = regexp.MustCompile(`^(.+?)((?::\d{1,9})+)$`)

// findFeatures lists each feature once, in the order of the paths and then of names.
func findFeatures(paths []string) ([]*featureSource, error) {
	var sources []*featureSource
	known := map[string]*featureSource{}
	add := func(path string) *featureSource {
		key := files.Absolute(path)
		if known[key] == nil {
			known[key] = &featureSource{path: filepath.Clean(path)}
			sources = append(sources, known[key])
		}
		return known[key]
	}
	for _, path := range paths {
		info, err := os.Stat(path)
		switch parts := pathAndLines.FindStringSubmatch(path); {
		case err != nil && parts != nil:
			s := add(parts[1])
			for digits := range strings.SplitSeq(parts[2][1:], ":") {
				line, _ := strconv.Atoi(digits) // The pattern admits only numbers that fit.
				s.lines = append(s.lines, line)
			}
		case errors.Is(err, fs.ErrNotExist):
			return nil, text.Errorf(path, 0, "there is no such folder or feature; "+
				"check the path, or start with `awstest init`")
		case err != nil || !info.IsDir():
			add(path).whole = true
		default:
			if err := walkFeatures(path, func(file string) { add(file).whole = true }); err != nil {
				return nil, err
			}
		}
	}
	return sources, nil
}

// walkFeatures visits the features in a folder and below it. Hidden files are editors' and systems' own.
func walkFeatures(folder string, visit func(path string)) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return text.Errorf(folder, 0, "this folder cannot be read; check its permissions")
	}
	for _, entry := range entries {
		switch path := filepath.Join(folder, entry.Name()); {
		case strings.HasPrefix(entry.Name(), "."):
		case entry.IsDir():
			if err := walkFeatures(path, visit); err != nil {
				return err
			}
		case isFeature(path):
			visit(path)
		}
	}
	return nil
}

func isFeature(path string) bool { return strings.EqualFold(filepath.Ext(path), ".feature") }

func (s *featureSource) scripts() ([]*script, error) {
	content, err := text.Read(s.path)
	if err != nil {
		return nil, err
	}
	all, err := parseFeature(s.path, content)
	if err != nil || s.whole {
		return all, err
	}
	chosen := map[*script]bool{}
	for _, line := range s.lines {
		found := scriptsAt(all, line)
		if len(found) == 0 {
			return nil, text.Errorf(s.path, line, "there is no scenario at this line; "+
				"give the line of a scenario, of one of its steps, or of an example")
		}
		for _, one := range found {
			chosen[one] = true
		}
	}
	return slices.DeleteFunc(all, func(one *script) bool { return !chosen[one] }), nil
}

// scriptsAt returns the example at a line, or else every run of the scenario that holds the line.
func scriptsAt(all []*script, line int) []*script {
	var found []*script
	for _, s := range all {
		if s.line == line {
			return []*script{s}
		}
		if s.firstLine <= line && line <= s.lastLine {
			found = append(found, s)
		}
	}
	return found
}
