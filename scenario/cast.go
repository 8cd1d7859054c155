package scenario

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"awstest/internal/text"
)

// cast returns a player for each chosen scenario on each of its games, in file order.
func (r *run) cast() ([]*player, error) {
	part, parts, err := parseShard(r.options.Shard)
	if err != nil {
		return nil, err
	}
	scripts, err := r.choose()
	if err != nil {
		return nil, err
	}
	var reasons problems
	var given []*subject
	for _, path := range r.options.Games {
		game, err := r.shelf.game(path)
		if reasons.add(err); err == nil && !slices.Contains(given, game) {
			given = append(given, game)
		}
	}
	var players []*player
	count := 0
	for _, s := range scripts {
		games, err := r.gamesOf(s, given)
		reasons.add(err)
		for round, game := range games {
			reasons.add(s.checkGoal(game))
			if count++; (count-1)%parts == part-1 {
				players = append(players, newPlayer(r, s, game, round))
			}
		}
	}
	if err := reasons.Err(); err != nil {
		return nil, err
	}
	if len(players) == 0 {
		return nil, fmt.Errorf("no scenario matched: shard %s is empty, with %s in all; use fewer shards", r.options.Shard, text.Count(count, "scenario"))
	}
	return players, nil
}

func parseShard(shard string) (part, parts int, err error) {
	if shard == "" {
		return 1, 1, nil
	}
	before, after, _ := strings.Cut(shard, "/")
	part, errPart := strconv.Atoi(before)
	parts, errParts := strconv.Atoi(after)
	if errPart != nil || errParts != nil || part < 1 || part > parts {
		return 0, 0, fmt.Errorf("%q is not a shard; write 1/4 for the first of four", shard)
	}
	return part, parts, nil
}

// gamesOf returns the game that a scenario names, or else those given for the run.
func (r *run) gamesOf(s *script, given []*subject) ([]*subject, error) {
	for _, step := range slices.Backward(s.steps) {
		if step.definition.role == namesGame {
			path := s.feature.locate(step.arguments[0])
			if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
				return nil, s.feature.errorf(step.line, "there is no game %s; give its path from this feature's folder", path)
			}
			game, err := r.shelf.game(path)
			if err != nil {
				return nil, err
			}
			return []*subject{game}, nil
		}
	}
	if len(r.options.Games) == 0 {
		return nil, s.feature.errorf(s.line, "this scenario names no game; begin it with `Given the game \"...\"`, or use --game")
	}
	return given, nil
}

// choose returns the scenarios that the paths, tags and name select, with their steps matched.
func (r *run) choose() ([]*script, error) {
	tagged, err := parseTags(r.options.Tags)
	if err != nil {
		return nil, err
	}
	named, err := compile(r.options.Name)
	if err != nil {
		return nil, fmt.Errorf("the name %w", err)
	}
	paths := r.options.Paths
	if len(paths) == 0 {
		paths = []string{"features"}
	}
	sources, err := findFeatures(paths)
	if err != nil {
		return nil, err
	}
	var reasons problems
	var chosen []*script
	total := 0
	for _, source := range sources {
		r.shelf.note(source.path)
		scripts, err := source.scripts()
		reasons.add(err)
		total += len(scripts)
		for _, s := range scripts {
			if tagged(s.tags) && named.MatchString(s.name) {
				s.bind(&reasons)
				chosen = append(chosen, s)
			}
		}
	}
	switch {
	case reasons.Err() != nil:
		return nil, reasons.Err()
	case total == 0:
		return nil, fmt.Errorf("%s: there is no scenario here; write one in a .feature file, or start with `awstest init`", strings.Join(paths, ", "))
	case len(chosen) == 0:
		return nil, fmt.Errorf("no scenario matched, of %d; check --tags and --name", total)
	}
	return chosen, nil
}

// source is a feature to run: all of it, or the scenarios at some lines.
type source struct {
	path  string
	whole bool
	lines []int
}

var pathAndLine = regexp.MustCompile(`^(.+):(\d{1,9})$`)

// findFeatures lists each feature once, in the order of the paths and then of names.
func findFeatures(paths []string) ([]*source, error) {
	var sources []*source
	known := map[string]*source{}
	add := func(path string) *source {
		key := identity(path)
		if known[key] == nil {
			known[key] = &source{path: filepath.Clean(path)}
			sources = append(sources, known[key])
		}
		return known[key]
	}
	for _, path := range paths {
		info, err := os.Stat(path)
		switch parts := pathAndLine.FindStringSubmatch(path); {
		case err != nil && parts != nil:
			line, _ := strconv.Atoi(parts[2]) // The pattern admits only numbers that fit.
			s := add(parts[1])
			s.lines = append(s.lines, line)
		case errors.Is(err, fs.ErrNotExist):
			return nil, text.Errorf(path, 0, "there is no such folder or feature; check the path, or start with `awstest init`")
		case err != nil || !info.IsDir():
			add(path).whole = true
		default:
			if err := walk(path, func(file string) { add(file).whole = true }); err != nil {
				return nil, err
			}
		}
	}
	return sources, nil
}

// walk visits the features in a folder and below it. Hidden files are editors' and systems' own.
func walk(folder string, visit func(path string)) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return text.Errorf(folder, 0, "this folder cannot be read; check its permissions")
	}
	for _, entry := range entries {
		switch path := filepath.Join(folder, entry.Name()); {
		case strings.HasPrefix(entry.Name(), "."):
		case entry.IsDir():
			if err := walk(path, visit); err != nil {
				return err
			}
		case isFeature(path):
			visit(path)
		}
	}
	return nil
}

func isFeature(path string) bool { return strings.EqualFold(filepath.Ext(path), ".feature") }

func (s *source) scripts() ([]*script, error) {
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
			return nil, text.Errorf(s.path, line, "there is no scenario at this line; give the line of a scenario, of one of its steps, or of an example")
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
		if s.first <= line && line <= s.last {
			found = append(found, s)
		}
	}
	return found
}
