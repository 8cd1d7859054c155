package main

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"awstest/explorer"
	"awstest/internal/files"
	"awstest/internal/findings"
	"awstest/internal/text"
	"awstest/reports"
	"awstest/scenario"
)

type exploreFlags struct {
	explorerFlags
	strictness
	reporter reporter[*explorer.Result]
	features string
	force    bool
}

func (a *app) exploreCommand() *cobra.Command {
	f := &exploreFlags{reporter: reporter[*explorer.Result]{
		app: a, terminal: reports.ExploreTerminal, annotations: reports.ExploreAnnotations,
	}}
	command := &cobra.Command{
		Use:   "explore GAME",
		Short: "Find out whether a game can be won, and whether a player can get stuck",
		Long: `Try everything that a player could do, and report unwinnable states, dead ends,
unreachable rooms and dead rules, each with the commands that lead there.

What is not proved when the budget runs out is called unknown. Ctrl-C reports what is known so far.`,
		Example: `  awstest explore game.aws
  awstest explore game.aws --win message:62 --html report.html
  awstest explore game.aws --walkthrough solution.txt
  awstest explore game.aws --after chapter1.txt --time 5m
  awstest explore game.aws --aws2c="-m -c" --program ./game
  awstest explore game.aws --features features/found`,
		Args: arguments(0, "the game to explore"),
		RunE: func(command *cobra.Command, args []string) error {
			g, err := f.open(args[0])
			if err != nil {
				return err
			}
			if err := f.check(command, g); err != nil {
				return err
			}
			return a.explore(g, f)
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	f.explorerFlags.addFlags(command)
	flags.Var(textFlag(&f.after, "WALKTHROUGH"), "after",
		"explore from where this walkthrough ends, played with --seed, --chance and --draws")
	flags.Var(countFlag(&f.States, math.MaxInt), "states", "store at most N states in a search")
	addWorkers(command, &f.Workers)
	f.Method = explorer.Auto
	addChoice(command, &f.Method, "method", "how to explore", explorer.Auto, explorer.Search, explorer.Prove)
	f.reporter.addFlag(command, "html", "a report with a map", reports.ExploreHTML)
	f.reporter.addFlag(command, "json", "JSON", reports.ExploreJSON)
	f.reporter.addFlag(command, "sarif", "SARIF", reports.ExploreSARIF)
	flags.Var(parsed(&f.features, "DIR", outputName), "features",
		"write scenarios in DIR: one for each finding, the win, and tours of every rule that a player can make fire")
	addForce(command, &f.force)
	f.strictness.addFlags(command)
	return command
}

func (a *app) explore(g projectGame, f *exploreFlags) error {
	inputs := f.inputs(g)
	if err := f.checkOutputs(inputs); err != nil {
		return err
	}
	f.Suite = f.features != ""
	x, err := a.runExplorer(interruptible(), g, &f.explorerFlags)
	if err != nil {
		return err
	}
	x.addBuildErrors()
	a.code = x.exitCode(f.strictness)
	err = f.reporter.write(x.result, append(g.settings.Missing(), x.notes()...)...)
	if f.features != "" {
		err = errors.Join(err, a.writeFeatures(x, f, inputs))
	}
	return err
}

func (f *exploreFlags) checkOutputs(inputs []string) error {
	if err := f.reporter.check(inputs); err != nil || f.features == "" {
		return err
	}
	outputs, _ := f.reporter.outputs()
	for _, output := range outputs {
		if files.Same(output.Path, f.features) {
			return text.Errorf(f.features, 0,
				"%s and --features would both write here; give each its own name", output.Flag)
		}
	}
	return files.CheckFolder(f.features)
}

// exitCode never passes an exploration that was interrupted: a cancelled build has checked nothing.
func (x *exploration) exitCode(strict strictness) int {
	switch {
	case x.fails(x.result.Findings, strict.failOn):
		return exitFailed
	case x.interrupted, !x.result.Decided() && !strict.allowUnknown:
		return exitUnknown
	}
	return exitOK
}

// notes returns what there is to say about the findings that the project file lists.
func (x *exploration) notes() []string {
	found := x.result.Findings
	return append(x.settings.AcceptedInPart(found), x.settings.Stale(found, x.kindsFoundInFull()...)...)
}

// trapKinds are the kinds of finding that are ways of getting stuck.
var trapKinds = []string{findings.UnwinnableState, findings.DeadEnd, findings.ShortcutTrap}

// kindsFoundInFull returns the kinds of which the exploration has found every finding that the game has.
func (x *exploration) kindsFoundInFull() []string {
	if x.interrupted || !x.result.Decided() || !x.asksTheUsualQuestion() {
		return nil
	}
	kinds := []string{findings.UnwinnableGame, findings.AmbiguousGoal}
	if x.result.Winnable == explorer.Yes { // While a game cannot be won at all, its traps are not reported.
		kinds = append(kinds, trapKinds...)
	}
	// One kind stands for what a program shows, and for a win that the shipped game plays differently.
	if x.result.Complete && x.options.Program != "" && x.game.IsShipped() {
		kinds = append(kinds, findings.ProgramDiffers)
	}
	if x.result.Complete {
		kinds = append(kinds, findings.GameFault, findings.UnreachableRoom,
			findings.DeadRule, findings.UnreachableObject, findings.UnreachableMessage)
	}
	return kinds
}

// asksTheUsualQuestion reports whether the flags leave the question as it was when the findings were accepted.
// If the project file gives no goal, any ending counts as the usual one, but a goal half way through the game does not.
func (x *exploration) asksTheUsualQuestion() bool {
	flags := x.flags
	winsAtAnEnding := slices.ContainsFunc(x.result.Endings, func(e explorer.Ending) bool { return e.Win })
	usualGoal := flags.Win == "" || flags.Win == x.settings.Win || x.settings.Win == "" && winsAtAnEnding
	return usualGoal && flags.after == "" && flags.Ignore == nil && flags.Follow == nil
}

func (a *app) writeFeatures(x *exploration, f *exploreFlags, inputs []string) error {
	features, err := scenario.Features(x.result, x.options, f.features)
	if err != nil {
		return err
	}
	written, _ := f.reporter.outputs()
	for _, report := range written {
		inputs = append(inputs, report.Path)
	}
	if err := createFiles(f.features, features, "--features", f.force, inputs); err != nil {
		return err
	}
	a.warn(fmt.Sprintf("Wrote %s in %s.", text.Count(len(features), "feature"), f.features))
	return nil
}
