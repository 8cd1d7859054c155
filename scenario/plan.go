package scenario

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"awstest/internal/client/project"
	"awstest/internal/text"
	"awstest/scenario/internal/steptext"
)

// plan returns a player for each chosen scenario on each of its games, in file order.
func (r *run) plan() ([]*player, error) {
	part, parts, err := parseShard(r.options.Shard)
	if err != nil {
		return nil, err
	}
	scripts, err := r.choose()
	if err != nil {
		return nil, err
	}
	var problems problemSet
	var given []*testedGame
	for _, path := range slices.Concat(r.options.Games, r.options.On) {
		game, err := r.files.game(path)
		problems.add(err)
		if err == nil && !slices.Contains(given, game) {
			given = append(given, game)
		}
	}
	var players []*player
	count := 0
	for _, s := range scripts {
		games, err := r.gamesOf(s, given)
		problems.add(err)
		for round, game := range games {
			problems.add(s.checkGoal(game))
			if game.Game == nil {
				s.checkAlone(&problems)
			}
			if count%parts == part-1 {
				players = append(players, newPlayer(r, s, game, len(players), round))
			}
			count++
		}
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}
	if len(players) == 0 {
		return nil, fmt.Errorf("no scenario matched: shard %s is empty, with %s in all; use fewer shards",
			r.options.Shard, text.Count(count, "scenario"))
	}
	takesGiven := func(s *script) bool { return s.gameStep() == nil }
	if len(r.options.Games) > 0 && !slices.ContainsFunc(scripts, takesGiven) {
		r.warnings = append(r.warnings, "every scenario names its own game, so --game was not used; "+
			"to play them on another game, use --on")
	}
	return players, r.assignProgram(players, given)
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

// gamesOf returns the game that a scenario names, or those given for the run if it names none or they override it.
func (r *run) gamesOf(s *script, given []*testedGame) ([]*testedGame, error) {
	step := s.gameStep()
	switch {
	case len(r.options.On) > 0, step == nil && len(r.options.Games) > 0:
		return given, nil
	case step == nil && r.options.Program != "":
		return []*testedGame{{settings: &project.Game{}}}, nil
	case step == nil:
		return nil, s.feature.errorf(s.line,
			"this scenario names no game; begin it with `Given the game \"...\"`, or use --game or --program")
	}
	path := s.feature.locate(step.arguments[0])
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, s.feature.errorf(step.line, "there is no game %s; give its path from this feature's folder", path)
	}
	game, err := r.files.game(path)
	if err != nil {
		return nil, err
	}
	return []*testedGame{game}, nil
}

// filter returns a test for the scenarios that the tags and names select.
func (o Options) filter() (func(*script) bool, error) {
	var tagTests []tagTest
	for _, expression := range append([]string{o.Tags}, o.AllTags...) {
		test, err := parseTags(expression)
		if err != nil {
			return nil, err
		}
		tagTests = append(tagTests, test)
	}
	names := o.AnyName
	if o.Name != "" || len(names) == 0 {
		names = append([]string{o.Name}, names...)
	}
	var patterns []*regexp.Regexp
	for _, name := range names {
		pattern, err := steptext.Compile(name)
		if err != nil {
			return nil, fmt.Errorf("the name %w", err)
		}
		patterns = append(patterns, pattern)
	}
	return func(s *script) bool {
		fits := func(pattern *regexp.Regexp) bool { return pattern.MatchString(s.name) }
		return allOf(tagTests)(s.tags) && slices.ContainsFunc(patterns, fits)
	}, nil
}

// choose returns the scenarios that the paths, tags and name select, with their steps matched.
func (r *run) choose() ([]*script, error) {
	wanted, err := r.options.filter()
	if err != nil {
		return nil, err
	}
	paths := r.options.Paths
	if len(paths) == 0 {
		paths = []string{"features"}
	}
	sources, err := findFeatures(paths)
	if err != nil {
		return nil, err
	}
	var problems problemSet
	var chosen []*script
	total := 0
	for _, source := range sources {
		r.files.noteInput(source.path)
		scripts, err := source.scripts()
		problems.add(err)
		total += len(scripts)
		for _, s := range scripts {
			if wanted(s) {
				s.check(&problems)
				chosen = append(chosen, s)
			}
		}
	}
	switch {
	case problems.Err() != nil:
		return nil, problems.Err()
	case total == 0:
		const advice = "write one in a .feature file, or start with `awstest init`"
		return nil, fmt.Errorf("%s: there is no scenario here; %s", strings.Join(paths, ", "), advice)
	case len(chosen) == 0:
		return nil, fmt.Errorf("no scenario matched, of %d; check --tags and --name", total)
	}
	return chosen, nil
}
