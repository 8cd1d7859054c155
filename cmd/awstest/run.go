package main

import (
	"github.com/spf13/cobra"

	"awstest/reports"
	"awstest/scenario"
)

func (a *app) runCommand() *cobra.Command {
	var options scenario.Options
	out := &reporter[*scenario.Result]{app: a, terminal: reports.RunTerminal, annotations: reports.RunAnnotations, countIsLast: true}
	command := &cobra.Command{
		Use:   "run [PATH...]",
		Short: "Check a game against its scenarios",
		Long: `Play the scenarios in some features, and report those that fail and how much of the game they reach.

PATH is a folder, a feature or file:line. The default is the folder features.`,
		Example: `  awstest run
  awstest run features/cellar.feature:14
  awstest run --game part1.aws --game part2.aws --tags "not @slow"
  awstest run --html report.html --junit results.xml`,
		Args: arguments(-1),
		RunE: func(_ *cobra.Command, args []string) error {
			options.Paths = args
			return a.run(options, out)
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.Var(listFlag(&options.Games, "GAME"), "game", "the game of scenarios that name none (with several, each runs on each)")
	flags.StringVar(&options.Tags, "tags", "", "run only scenarios whose tags fit `EXPR`, such as \"@cellar and not @slow\"")
	flags.StringVar(&options.Name, "name", "", "run only scenarios whose names match `REGEXP`")
	options.Seed = new(uint64)
	addSeed(command, options.Seed, "the seed of scenarios that give none")
	addWorkers(command, &options.Workers)
	flags.Var(textFlag(&options.Shard, "1/4"), "shard", "run one part of the scenarios")
	out.addFlag(command, "html", "a report with transcripts and coverage", reports.RunHTML)
	out.addFlag(command, "json", "JSON", reports.RunJSON)
	out.addFlag(command, "junit", "JUnit XML", reports.RunJUnit)
	flags.BoolVar(&options.Update, "update", false, "rewrite the expected transcripts that do not match")
	return command
}

func (a *app) run(options scenario.Options, out *reporter[*scenario.Result]) error {
	options.Check = out.check
	var done func()
	options.Progress, done = a.stderr.Progress("reading the features")
	ctx := interruptible()
	result, err := scenario.Run(ctx, options)
	done()
	if ctx.Err() != nil {
		return errInterrupted
	} else if err != nil {
		return err
	}
	if result.Failed > 0 {
		a.code = exitFailed
	}
	return out.write(result)
}
