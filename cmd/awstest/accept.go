package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/project"
	"awstest/internal/text"
)

func (a *app) acceptCommand() *cobra.Command {
	var options explorer.Options
	var reason string
	command := &cobra.Command{
		Use:   "accept GAME [ID...]",
		Short: "Record findings as intended, so that only new ones fail",
		Long: `Add findings of explore and lint to awstest.yaml, which is started beside the game if there is none.
With no ID, add all that are proved today. An accepted finding is still shown, but fails nothing.`,
		Example: `  awstest accept game.aws
  awstest accept game.aws unwinnable-state-5f3a09c2 --reason "Eating the key is meant to be fatal"`,
		Args: arguments(-1, "the game"),
		RunE: func(_ *cobra.Command, args []string) error { return a.accept(args[0], args[1:], reason, options) },
	}
	command.Flags().SortFlags = false
	command.Flags().StringVar(&reason, "reason", "", "why the findings are intended, as `TEXT` to keep beside them")
	addExploring(command, &options)
	return command
}

func (a *app) accept(path string, ids []string, reason string, flags explorer.Options) error {
	s, err := open(path)
	if err != nil {
		return err
	}
	options, err := s.exploring(flags)
	if err != nil {
		return err
	}
	found, advice := s.lint()
	if len(ids) > 0 {
		found = append(found, advice...)
	}
	if len(ids) == 0 || slices.ContainsFunc(ids, project.Explored) {
		result, err := a.runExplorer(interruptible(), s, options)
		if err != nil {
			return err
		}
		if result.Stopped == "interrupted" {
			return errInterrupted
		}
		if found = slices.Concat(result.Findings, found); !result.Complete {
			a.warn("The exploration did not finish, so a longer one may find more; --time and --memory allow it.")
		}
	}
	chosen, err := s.settings.Choose(found, ids)
	if err != nil {
		return err
	}
	return a.addAccepted(s, chosen, reason)
}

func (a *app) addAccepted(s subject, chosen []engine.Finding, reason string) error {
	if len(chosen) == 0 {
		fmt.Fprintln(a.stdout, "There is nothing new to accept.")
		return nil
	}
	file, err := s.settings.Accept(chosen, reason)
	if err != nil {
		return err
	}
	for _, f := range chosen {
		line := fmt.Sprintf("%s  %s: %s", f.ID, f.Source, text.Clip(f.Message, 100))
		fmt.Fprintln(a.stdout, text.Defuse(text.Printable(line)))
	}
	fmt.Fprintln(a.stdout, text.Printable("Accepted "+text.Count(len(chosen), "finding")+" in "+file+"."))
	return nil
}
