package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/files"
	"awstest/internal/findings"
	"awstest/internal/text"
	"awstest/reports"
	"awstest/scenario"
)

type exploreFlags struct {
	explorer.Options
	reporter            reporter[*explorer.Result]
	dice                engine.Setup
	after, features     string
	failOn              findings.Severity
	allowUnknown, force bool
}

func (a *app) exploreCommand() *cobra.Command {
	f := &exploreFlags{reporter: reporter[*explorer.Result]{app: a, terminal: reports.ExploreTerminal, annotations: reports.ExploreAnnotations}}
	command := &cobra.Command{
		Use:   "explore GAME",
		Short: "Find out whether a game can be won, and whether a player can get stuck",
		Long: `Try everything that a player could do, and report unwinnable states, dead ends,
unreachable rooms and dead rules, each with the commands that lead there.

What is not proved when the budget runs out is called unknown. Ctrl-C reports what is known so far.`,
		Example: `  awstest explore game.aws
  awstest explore game.aws --win message:62 --html report.html
  awstest explore game.aws --after chapter1.txt --time 5m
  awstest explore game.aws --features features/found`,
		Args: arguments(0, "the game to explore"),
		RunE: func(_ *cobra.Command, args []string) error { return a.explore(args[0], f) },
	}
	flags := command.Flags()
	flags.SortFlags = false
	addExploring(command, &f.Options)
	flags.Var(countFlag(&f.States, math.MaxInt), "states", "store at most N states in a search")
	addWorkers(command, &f.Workers)
	f.Method = explorer.Auto
	addChoice(command, &f.Method, "method", "how to explore", explorer.Auto, explorer.Search, explorer.Prove)
	flags.Var(textFlag(&f.after, "WALKTHROUGH"), "after", "explore from where this walkthrough ends, played with --seed, --chance and --draws")
	addDice(command, &f.dice)
	f.reporter.addFlag(command, "html", "a report with a map", reports.ExploreHTML)
	f.reporter.addFlag(command, "json", "JSON", reports.ExploreJSON)
	f.reporter.addFlag(command, "sarif", "SARIF", reports.ExploreSARIF)
	flags.Var(parsed(&f.features, "DIR", outputName), "features", "write scenarios in DIR: one for each finding, the win, and a suite that fires every live rule")
	addForce(command, &f.force)
	addFailOn(command, &f.failOn)
	flags.BoolVar(&f.allowUnknown, "allow-unknown", false, "give exit code 0, not 3, when a verdict is unknown")
	command.PreRunE = func(*cobra.Command, []string) error {
		if f.after == "" && slices.ContainsFunc([]string{"seed", "chance", "draws"}, flags.Changed) {
			return misuse(command, "every outcome of chance is explored, so --seed, --chance and --draws only go with --after")
		}
		return nil
	}
	return command
}

func (a *app) explore(path string, f *exploreFlags) error {
	s, err := open(path)
	if err != nil {
		return err
	}
	options, err := s.exploring(f.Options)
	if err != nil {
		return err
	}
	inputs := s.inputs(f.after)
	if err := f.check(inputs); err != nil {
		return err
	}
	ctx := interruptible()
	if f.after != "" {
		f.dice.Win = options.Win
		if options.From, err = playUpTo(s.game, f.dice, f.after); err != nil {
			return err
		}
	}
	options.Suite = f.features != ""
	result, err := a.runExplorer(ctx, s, options)
	if err != nil {
		return err
	}
	a.code = f.exitCode(result)
	notes := s.settings.Missing()
	if result.Complete && f.asksTheUsualQuestion(s, result) {
		notes = append(notes, s.settings.Stale(result.Findings, findings.ExploredKinds...)...)
	}
	err = f.reporter.write(result, notes...)
	if f.features != "" {
		err = errors.Join(err, a.writeFeatures(result, options, f, inputs))
	}
	return err
}

func (f *exploreFlags) check(inputs []string) error {
	if err := f.reporter.check(inputs); err != nil || f.features == "" {
		return err
	}
	outputs, _ := f.reporter.outputs()
	for _, output := range outputs {
		if files.Same(output.Path, f.features) {
			return text.Errorf(f.features, 0, "%s and --features would both write here; give each its own name", output.Flag)
		}
	}
	return files.CheckFolder(f.features)
}

// playUpTo returns the position in which a walkthrough leaves a game.
func playUpTo(game *engine.Game, setup engine.Setup, walkthrough string) (*engine.Playthrough, error) {
	followed, err := follow(game, setup, walkthrough)
	if err != nil {
		return nil, err
	}
	if followed.play.Ended() {
		return nil, text.Errorf(walkthrough, followed.lastLine(), "the game ends here, so nothing is left to explore; give --after a shorter walkthrough")
	}
	return followed.play, nil
}

// runExplorer explores with progress, and marks the findings that are accepted.
func (a *app) runExplorer(ctx context.Context, s subject, options explorer.Options) (*explorer.Result, error) {
	var done func()
	options.Progress, done = a.stderr.Progress("exploring; Ctrl-C reports what is known")
	defer done()
	result, err := explorer.Explore(ctx, s.game, options)
	if err == nil {
		s.settings.Mark(result.Findings)
	}
	return result, err
}

// asksTheUsualQuestion reports whether the flags leave the question as it was when the findings were accepted.
// Where the project file gives no goal, any ending may have been the one; a goal half way through was not.
func (f *exploreFlags) asksTheUsualQuestion(s subject, result *explorer.Result) bool {
	winsAtAnEnding := slices.ContainsFunc(result.Endings, func(e explorer.Ending) bool { return e.Win })
	usualGoal := f.Win == "" || f.Win == s.settings.Win || s.settings.Win == "" && winsAtAnEnding
	return usualGoal && f.after == "" && f.Ignore == nil && f.Follow == nil
}

func (f *exploreFlags) exitCode(result *explorer.Result) int {
	// Accepted causes say nothing about those that an unfinished exploration has not reached.
	undecided := result.Winnable == explorer.Unknown || result.UnwinnableStates == explorer.Unknown ||
		result.UnwinnableStates == explorer.Found && !result.Complete
	switch {
	case fails(result.Findings, f.failOn):
		return exitFailed
	case undecided && !f.allowUnknown:
		return exitUnknown
	}
	return exitOK
}

func fails(found []engine.Finding, on findings.Severity) bool {
	return slices.ContainsFunc(found, func(f engine.Finding) bool { return f.Fails(on) })
}

func (a *app) writeFeatures(result *explorer.Result, options explorer.Options, f *exploreFlags, inputs []string) error {
	features, err := scenario.Features(result, options, f.features)
	if err != nil {
		return err
	}
	written, _ := f.reporter.outputs()
	for _, report := range written {
		inputs = append(inputs, report.Path)
	}
	if err := create(f.features, features, "--features", f.force, inputs); err != nil {
		return err
	}
	a.warn(fmt.Sprintf("Wrote %s in %s.", text.Count(len(features), "feature"), f.features))
	return nil
}
