package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"awstest/internal/text"
	"awstest/reports"
	"awstest/scenario"
)

func (a *app) runCommand() *cobra.Command {
	var options scenario.Options
	out := &reporter[*scenario.Result]{
		app: a, terminal: reports.RunTerminal, annotations: reports.RunAnnotations, countIsLast: true,
	}
	command := &cobra.Command{
		Use:   "run [PATH...]",
		Short: "Check a game against its scenarios",
		Long: `Play the scenarios in some features, and report those that fail and how much of the game they reach.

PATH is a folder, a feature or file:line, with any number of lines. The default is the folder features.`,
		Example: `  awstest run
  awstest run features/cellar.feature:14:32
  awstest run --game part1.aws --game part2.aws --tags "not @slow"
  awstest run --on italian.aws --fail-fast
  awstest run --program "dfrotz -m story.z5"
  awstest run --html report.html --junit results.xml`,
		Args: arguments(-1),
		RunE: func(command *cobra.Command, args []string) error {
			flags := command.Flags()
			options.Paths, options.Cucumber = args, flags.Changed("cucumber")
			if options.DryRun && (flags.Changed("html") || flags.Changed("junit")) {
				return misuse(command, "--dry-run plays nothing, so --json is the only report that goes with it")
			}
			if err := checkPrompt(command, options.Program, options.Prompt); err != nil {
				return err
			}
			if options.DryRun {
				out.terminal = listScenarios
			}
			return a.run(options, out)
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.Var(listFlag(&options.Games, "GAME"), "game",
		"the game of scenarios that name none (with several, each runs on each)")
	flags.Var(listFlag(&options.On, "GAME"), "on", "play every scenario on GAME, whichever it names (may be repeated)")
	addAws2c(command, &options.Aws2c)
	addProgram(command, &options.Program, &options.Prompt)
	flags.StringArrayVar(&options.AllTags, "tags", nil,
		"run only scenarios whose tags fit `EXPR`, such as \"@cellar and not @slow\" (if repeated, all must fit)")
	flags.StringArrayVar(&options.AnyName, "name", nil,
		"run only scenarios whose names match `REGEXP` (if repeated, any may match)")
	options.Seed = new(uint64)
	addSeed(command, options.Seed, "the seed of scenarios that give none")
	addWorkers(command, &options.Workers)
	flags.Var(textFlag(&options.Shard, "1/4"), "shard", "run one part of the scenarios")
	flags.BoolVar(&options.DryRun, "dry-run", false, "check the features and list the scenarios, but play none")
	flags.BoolVar(&options.FailFast, "fail-fast", false, "stop at the first scenario that fails")
	out.addFlag(command, "html", "a report with transcripts and coverage", reports.RunHTML)
	out.addFlag(command, "json", "JSON", reports.RunJSON)
	out.addFlag(command, "junit", "JUnit XML", reports.RunJUnit)
	out.addFlag(command, "cucumber", "Cucumber JSON", writeCucumber)
	flags.BoolVar(&options.Update, "update", false, "rewrite the expected transcripts that do not match")
	return command
}

func (a *app) run(options scenario.Options, out *reporter[*scenario.Result]) error {
	options.Check = out.check
	result, err := a.playFeatures(interruptible(), options)
	if err != nil {
		return err
	}
	if result.Failed > 0 {
		a.code = exitFailed
	}
	for _, warning := range result.Warnings {
		a.warn(warning)
	}
	if options.FailFast && !options.DryRun && result.Skipped > 0 {
		a.warn("--fail-fast left out " + text.Count(result.Skipped, "scenario") + " after the first failure.")
	}
	return out.write(result)
}

// playFeatures runs scenarios, and shows progress.
func (a *app) playFeatures(ctx context.Context, options scenario.Options) (*scenario.Result, error) {
	var done func()
	options.Progress, done = a.stderr.Progress("reading the features")
	defer done()
	result, err := scenario.Run(ctx, options)
	if ctx.Err() != nil {
		return nil, errInterrupted
	}
	return result, err
}

func writeCucumber(w io.Writer, result *scenario.Result) error {
	_, err := w.Write(result.Cucumber)
	return err
}

// listScenarios is what a dry run shows.
func listScenarios(w io.Writer, result *scenario.Result, _ bool) error {
	var list strings.Builder
	for _, s := range result.Scenarios {
		fmt.Fprintf(&list, "%s:%d: %s [%s]\n", s.File, s.Line, s.Name, s.Game)
	}
	fmt.Fprintf(&list, "%s would run, and every step is known. Nothing was played.\n",
		text.Count(result.Skipped, "scenario"))
	_, err := io.WriteString(w, text.Safe(list.String()))
	return err
}
