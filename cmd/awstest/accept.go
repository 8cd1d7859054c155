package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"awstest/engine"
	"awstest/internal/client/project"
	"awstest/internal/findings"
	"awstest/internal/text"
)

// goalKinds are the kinds of finding that depend on what counts as winning.
var goalKinds = append([]string{findings.UnwinnableGame, findings.AmbiguousGoal}, trapKinds...)

func (a *app) acceptCommand() *cobra.Command {
	var flags explorerFlags
	var reason string
	command := &cobra.Command{
		Use:   "accept GAME [ID...]",
		Short: "Record findings as intended, so that only new ones fail",
		Long: `Add findings of explore and lint to awstest.yaml, which is started beside the game if there is none.
With no ID, add all that are proved today. An accepted finding is still shown, but fails nothing.`,
		Example: `  awstest accept game.aws
  awstest accept game.aws unwinnable-state-5f3a09c2 --reason "Eating the key is meant to be fatal"`,
		Args: arguments(-1, "the game"),
		RunE: func(command *cobra.Command, args []string) error {
			g, err := flags.open(args[0])
			if err != nil {
				return err
			}
			if err := flags.check(command, g); err != nil {
				return err
			}
			return a.accept(g, &flags, args[1:], reason)
		},
	}
	command.Flags().SortFlags = false
	command.Flags().StringVar(&reason, "reason", "", "why the findings are intended, as `TEXT` to keep beside them")
	flags.addFlags(command)
	return command
}

func (a *app) accept(g projectGame, flags *explorerFlags, ids []string, reason string) error {
	if _, err := g.goal(flags.Win); err != nil {
		return err
	}
	found, advice := g.lint()
	if len(ids) > 0 {
		found = append(found, advice...)
	}
	if len(ids) == 0 || slices.ContainsFunc(ids, project.Explored) {
		x, err := a.runExplorer(interruptible(), g, flags)
		switch {
		case err != nil:
			return err
		case x.interrupted:
			return errInterrupted
		case x.result.Stopped == "goal" && x.needsGoal(ids):
			a.askForGoal(x)
			return nil
		case !x.result.Decided() && x.result.Stopped != "goal":
			a.warn("The exploration did not finish, so a longer one may find more; --time and --memory allow it.")
		}
		found = slices.Concat(x.result.Findings, found)
	}
	chosen, err := g.settings.Choose(found, ids)
	if err != nil {
		return err
	}
	return a.addAccepted(g, chosen, reason)
}

// needsGoal reports whether accepting some ids, or all findings if there are none, depends on which ending is the win.
// Accepting all does whenever there are candidates: an unreachable room may be the very one that holds the win.
func (x *exploration) needsGoal(ids []string) bool {
	dependsOnGoal := func(id string) bool { return findings.OfKind(id, goalKinds...) }
	if len(ids) > 0 {
		return slices.ContainsFunc(ids, dependsOnGoal)
	}
	return len(x.result.Candidates) > 0 ||
		slices.ContainsFunc(x.result.Findings, func(f engine.Finding) bool { return dependsOnGoal(f.ID) })
}

func (a *app) askForGoal(x *exploration) {
	a.code = exitUnknown
	a.warn(x.game.Path() + ": it is not clear what counts as winning, so nothing was accepted; " +
		"give --win or --walkthrough, here or in " + project.Name)
	for _, candidate := range x.result.Candidates {
		if candidate.Goal != "" {
			a.warn(fmt.Sprintf("  --win %s    %s", text.ShellWord(candidate.Goal), text.Clip(candidate.Message, 70)))
		}
	}
}

func (a *app) addAccepted(g projectGame, chosen []engine.Finding, reason string) error {
	if len(chosen) == 0 {
		a.say("There is nothing new to accept.")
		return nil
	}
	file, err := g.settings.Accept(chosen, reason)
	if err != nil {
		return err
	}
	for _, f := range chosen {
		a.say(fmt.Sprintf("%s  %s: %s", f.ID, f.Source, text.Clip(f.Message, 100)))
	}
	a.say("Accepted " + text.Count(len(chosen), "finding") + " in " + file + ".")
	return nil
}
