package main

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"awstest/engine"
	"awstest/explorer"
	"awstest/reports"
)

type lintFlags struct {
	reporter reporter[[]engine.Finding]
	failOn   failOn
	advice   bool
	aws2c    *string
}

func (a *app) lintCommand() *cobra.Command {
	f := &lintFlags{reporter: reporter[[]engine.Finding]{
		app: a, terminal: reports.LintTerminal, annotations: reports.LintAnnotations,
	}}
	command := &cobra.Command{
		Use:   "lint GAME...",
		Short: "List the mistakes that show without playing",
		Long: `List the mistakes that show without playing: undefined rooms, objects, messages and words,
rules that an earlier one hides, and places that the format's own program would misread.`,
		Example: `  awstest lint game.aws
  awstest lint game.aws --advice
  awstest lint game.aws --aws2c="-m -c -3"
  awstest lint part1.aws part2.aws --fail-on warning --sarif lint.sarif`,
		Args: arguments(-1, "the games to check"),
		RunE: func(_ *cobra.Command, args []string) error { return a.lint(args, f) },
	}
	command.Flags().SortFlags = false
	command.Flags().BoolVar(&f.advice, "advice", false,
		"also list nouns that players will try and the game does not answer")
	addAws2c(command, &f.aws2c)
	f.reporter.addFlag(command, "json", "JSON", reports.LintJSON)
	f.reporter.addFlag(command, "sarif", "SARIF", reports.LintSARIF)
	addFailOn(command, &f.failOn)
	return command
}

func (a *app) lint(paths []string, f *lintFlags) error {
	games, err := openAll(paths)
	if err != nil {
		return err
	}
	var inputs, notes []string
	for _, g := range games {
		inputs = append(inputs, g.inputs()...)
	}
	if err := f.reporter.check(inputs); err != nil {
		return err
	}
	var all []engine.Finding
	for _, g := range games {
		g, err = g.shipped(f.aws2c)
		if err != nil {
			return err
		}
		found, advice := g.lint()
		for _, note := range append(g.settings.Missing(), g.settings.StaleAfterLint(slices.Concat(found, advice))...) {
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
		if !f.advice {
			advice = g.failing(advice, f.failOn) // What fails the build is always shown.
		}
		found = append(found, advice...)
		if g.fails(found, f.failOn) {
			a.code = exitFailed
		}
		all = append(all, found...)
	}
	return f.reporter.write(all, notes...)
}

// lint returns the game's findings and advice, with those marked that are accepted.
func (g projectGame) lint() (found, advice []engine.Finding) {
	found, advice = explorer.Lint(context.Background(), g.game), g.game.Advice()
	g.settings.Mark(found)
	g.settings.Mark(advice)
	return found, advice
}

// openAll opens each game once, however often it is named, and reports every one that cannot be read.
func openAll(paths []string) (games []projectGame, err error) {
	var errs []error
	for _, path := range paths {
		if slices.ContainsFunc(games, func(g projectGame) bool { return g.isReadFrom(path) }) {
			continue
		}
		if g, err := open(path); err == nil {
			games = append(games, g)
		} else if !slices.ContainsFunc(errs, func(seen error) bool { return seen.Error() == err.Error() }) {
			errs = append(errs, err)
		}
	}
	return games, errors.Join(errs...)
}
