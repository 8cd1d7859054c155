package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"awstest/cmd/awstest/internal/heap"
	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/client/project"
	"awstest/internal/files"
	"awstest/internal/machine"
)

// projectGame is a game, with what the project file says about it.
type projectGame struct {
	game     *engine.Game
	settings *project.Game
	// failOn is the project file's.
	failOn failOn
	// readingTime is how long it took to read both.
	readingTime time.Duration
}

func open(path string) (g projectGame, err error) {
	started := time.Now()
	g.game, err = engine.Open(path)
	if err != nil {
		return projectGame{}, err
	}
	g.settings, err = project.For(g.game)
	if err != nil {
		return projectGame{}, err
	}
	for _, word := range g.settings.FailOn {
		g.failOn, err = g.failOn.with(word)
		if err != nil {
			return projectGame{}, g.settings.BlameFailOn(err)
		}
	}
	g.readingTime = time.Since(started)
	return g, nil
}

// isReadFrom reports whether a path names one of the game's files.
func (g projectGame) isReadFrom(path string) bool {
	return slices.ContainsFunc(g.game.Files(), func(file string) bool { return files.Same(file, path) })
}

// inputs returns the files that no output may replace.
func (g projectGame) inputs(others ...string) []string {
	paths := slices.Concat(g.game.Files(), []string{g.settings.File, g.settings.Walkthrough}, others)
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

// goal returns the goal that --win gives, or else the project file's. It is an error if the game lacks it.
func (g projectGame) goal(flag string) (string, error) {
	goal := cmp.Or(flag, g.settings.Win)
	if goal == "" {
		return "", nil
	}
	_, err := machine.ParseGoal(g.game.Machine().World(), goal)
	switch {
	case err == nil:
		return goal, nil
	case flag == "":
		return "", g.settings.BlameWin(err)
	}
	return "", fmt.Errorf("%s: --win: %w", g.game.Path(), err)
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

// exploreOptions completes the flags from the project file, and limits the process to the memory that they allow.
func (g projectGame) exploreOptions(flags explorer.Options) (options explorer.Options, err error) {
	options = flags
	options.Time = cmp.Or(flags.Time, g.settings.Time, explorer.DefaultTime)
	options.Memory = cmp.Or(flags.Memory, g.settings.Memory, explorer.DefaultMemory)
	if flags.Ignore == nil {
		options.Ignore = without(g.settings.Ignore, flags.Follow)
	}
	if flags.Follow == nil {
		options.Follow = without(g.settings.Follow, flags.Ignore)
	}
	heap.Limit(options.Memory)
	options.Win, err = g.goal(flags.Win)
	return options, err
}

func without(words, unwanted []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		return slices.ContainsFunc(unwanted, func(other string) bool { return strings.EqualFold(word, other) })
	})
}
