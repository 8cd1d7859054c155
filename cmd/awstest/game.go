package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/client/project"
	"awstest/internal/files"
	"awstest/internal/machine"
)

// subject is a game, with what the project file says about it.
type subject struct {
	game     *engine.Game
	settings *project.Game
	// failOn is the project file's.
	failOn failOn
	// readingTime is how long it took to read both.
	readingTime time.Duration
}

func open(path string) (s subject, err error) {
	started := time.Now()
	if s.game, err = engine.Open(path); err != nil {
		return subject{}, err
	}
	if s.settings, err = project.For(s.game); err != nil {
		return subject{}, err
	}
	for _, word := range s.settings.FailOn {
		if s.failOn, err = s.failOn.with(word); err != nil {
			return subject{}, s.settings.BlameFailOn(err)
		}
	}
	s.readingTime = time.Since(started)
	return s, nil
}

// isReadFrom reports whether a path names one of the game's files.
func (s subject) isReadFrom(path string) bool {
	return slices.ContainsFunc(s.game.Files(), func(file string) bool { return files.Same(file, path) })
}

// inputs returns the files that no output may replace.
func (s subject) inputs(others ...string) []string {
	paths := slices.Concat(s.game.Files(), []string{s.settings.File, s.settings.Walkthrough}, others)
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

// goal returns the goal that --win gives, or else the project file's. It is an error if the game lacks it.
func (s subject) goal(flag string) (string, error) {
	goal := cmp.Or(flag, s.settings.Win)
	if goal == "" {
		return "", nil
	}
	_, err := machine.ParseGoal(s.game.Machine().World(), goal)
	switch {
	case err == nil:
		return goal, nil
	case flag == "":
		return "", s.settings.BlameWin(err)
	}
	return "", fmt.Errorf("%s: --win: %w", s.game.Path(), err)
}

// addExploring adds the flags that the project file can also give.
func addExploring(command *cobra.Command, options *explorer.Options) {
	addWin(command, &options.Win)
	flags := command.Flags()
	flags.Var(listFlag(&options.Ignore, "WORD"), "ignore",
		"never type WORD when exploring (may be repeated)")
	flags.Var(listFlag(&options.Follow, "WORD"), "follow",
		"follow the shortcut or restart that WORD sets off (may be repeated)")
	flags.Var(parsed(&options.Time, "TIME", project.ParseTime), "time",
		"explore for at most this long, such as 90s or 5m (default 60s)")
	flags.Var(parsed(&options.Memory, "SIZE", project.ParseMemory), "memory",
		"explore in at most this much memory, such as 500MB (default 4GiB)")
}

// exploring completes the flags from the project file, and limits the process to the memory that they allow.
func (s subject) exploring(flags explorer.Options) (options explorer.Options, err error) {
	options = flags
	options.Time = cmp.Or(flags.Time, s.settings.Time, explorer.DefaultTime)
	options.Memory = cmp.Or(flags.Memory, s.settings.Memory, explorer.DefaultMemory)
	if flags.Ignore == nil {
		options.Ignore = without(s.settings.Ignore, flags.Follow)
	}
	if flags.Follow == nil {
		options.Follow = without(s.settings.Follow, flags.Ignore)
	}
	limitMemory(options.Memory)
	options.Win, err = s.goal(flags.Win)
	return options, err
}

func without(words, unwanted []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		return slices.ContainsFunc(unwanted, func(other string) bool { return strings.EqualFold(word, other) })
	})
}
