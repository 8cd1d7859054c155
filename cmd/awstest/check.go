package main

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/client/project"
	"awstest/internal/text"
	"awstest/reports"
	"awstest/scenario"
)

type checkFlags struct {
	explorerFlags
	strictness
	reports string
}

func (a *app) checkCommand() *cobra.Command {
	var f checkFlags
	command := &cobra.Command{
		Use:   "check [GAME...]",
		Short: "Lint and explore every game of the project, and run its features",
		Long: `Lint and explore every game in awstest.yaml, or the games named, and run the folder features.
Print what fails and one summary, and give the worst exit code.`,
		Example: `  awstest check
  awstest check --reports reports
  awstest check part1.aws part2.aws --fail-on warning`,
		Args: arguments(-1),
		RunE: func(command *cobra.Command, args []string) error { return a.check(command, args, &f) },
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.Var(parsed(&f.reports, "DIR", outputName), "reports", "write every report in DIR, with an index.html")
	f.strictness.addFlags(command)
	f.explorerFlags.addFlags(command)
	addWorkers(command, &f.Workers)
	return command
}

// checker is one run of check. A step of it is one command, such as lint, on one game or on the features.
type checker struct {
	*app
	flags *checkFlags
	// inputs are the files that no report may replace.
	inputs []string
	steps  []checkStep
}

func (a *app) check(command *cobra.Command, paths []string, f *checkFlags) error {
	paths, features, err := whatToCheck(paths)
	if err != nil {
		return err
	}
	c := &checker{app: a, flags: f}
	games := c.openGames(paths)
	if err := f.check(command, games...); err != nil && (len(c.steps) == 0 || f.Program != "") {
		return err
	}
	if err := c.checkIndex(); err != nil {
		return err
	}
	ctx := interruptible()
	for _, g := range games {
		c.runAndRecord(ctx, "lint", g.game.Path(), func(st *checkStep) error { return c.lintStep(st, g) })
		c.runAndRecord(ctx, "explore", g.game.Path(), func(st *checkStep) error { return c.exploreStep(ctx, st, g) })
	}
	if exists(features) {
		c.runAndRecord(ctx, "run", features, func(st *checkStep) error { return c.runStep(ctx, st, games) })
	} else {
		c.say("There is no folder " + features + ", so no scenario was run.")
	}
	return c.summarize()
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// whatToCheck returns the games that are named, or else those that the nearest project file lists.
// The features are in the folder beside that file, or else in the current folder.
func whatToCheck(named []string) (games []string, features string, err error) {
	file, listed, err := project.Games(".")
	features = "features"
	if beside := filepath.Join(filepath.Dir(file), features); exists(beside) {
		features = beside
	}
	switch {
	case err != nil:
		return nil, "", err
	case len(named) > 0:
		return named, features, nil
	case file == "":
		return nil, "", errors.New("there is no " + project.Name + " in this folder or above it; " +
			"start one with `awstest init GAME`, or name the games to check")
	case len(listed) == 0:
		return nil, "", text.Errorf(file, 0,
			"no game is listed; add one with `awstest init GAME`, or name the games to check")
	}
	return listed, features, nil
}

// openGames opens each game once. One that cannot be read is a failed step, and the others are still checked.
func (c *checker) openGames(paths []string) []projectGame {
	var games []projectGame
	for _, path := range paths {
		if slices.ContainsFunc(games, func(g projectGame) bool { return g.isReadFrom(path) }) {
			continue
		}
		g, err := c.flags.open(path)
		if err != nil {
			c.runAndRecord(context.Background(), "read", path, func(*checkStep) error { return err })
			continue
		}
		games, c.inputs = append(games, g), append(c.inputs, c.flags.inputs(g)...)
	}
	return games
}

func (c *checker) lintStep(st *checkStep, g projectGame) error {
	out := stepReporter(c, st, reports.LintAnnotations, func(w io.Writer, found []engine.Finding, colour bool) error {
		return reports.LintTerminal(w, g.failing(found, c.flags.failOn), colour)
	})
	addReport(c, st, out, "json", reports.LintJSON)
	addReport(c, st, out, "sarif", reports.LintSARIF)
	if err := out.check(c.inputs); err != nil {
		return err
	}
	found, advice := g.lint()
	stale := g.settings.StaleAfterLint(slices.Concat(found, advice))
	found = append(found, g.failing(advice, c.flags.failOn)...)
	st.Summary = reports.LintSummary(found)
	if g.fails(found, c.flags.failOn) {
		st.code = exitFailed
	}
	return out.write(found, stale...)
}

func (c *checker) exploreStep(ctx context.Context, st *checkStep, g projectGame) error {
	out := stepReporter[*explorer.Result](c, st, reports.ExploreAnnotations, reports.ExploreTerminal)
	addReport(c, st, out, "html", reports.ExploreHTML)
	addReport(c, st, out, "json", reports.ExploreJSON)
	addReport(c, st, out, "sarif", reports.ExploreSARIF)
	if err := out.check(c.inputs); err != nil {
		return err
	}
	x, err := c.runExplorer(ctx, g, &c.flags.explorerFlags)
	if err != nil {
		return err
	}
	st.code, st.undecided = x.exitCode(c.flags.strictness), !x.result.Decided()
	st.Summary = reports.ExploreSummary(x.result) + " " + reports.LintSummary(x.result.Findings)
	return out.write(x.result, x.notes()...)
}

// runStep runs the features. A scenario that names no game is played on each of the games.
func (c *checker) runStep(ctx context.Context, st *checkStep, games []projectGame) error {
	out := stepReporter[*scenario.Result](c, st, reports.RunAnnotations, reports.RunTerminal)
	addReport(c, st, out, "html", reports.RunHTML)
	addReport(c, st, out, "json", reports.RunJSON)
	addReport(c, st, out, "xml", reports.RunJUnit)
	options := scenario.Options{Paths: []string{st.Name}, Seed: &c.flags.dice.Seed, Workers: c.flags.Workers}
	options.Aws2c, options.Program, options.Prompt = c.flags.aws2c, c.flags.Program, c.flags.Prompt
	options.Check = func(inputs []string) error { return out.check(slices.Concat(c.inputs, inputs)) }
	for _, g := range games {
		options.Games = append(options.Games, g.game.Path())
	}
	result, err := c.playFeatures(ctx, options)
	if err != nil {
		return err
	}
	st.Summary = reports.RunSummary(result)
	if result.Failed > 0 {
		st.code = exitFailed
	}
	return out.write(result)
}
