package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"awstest/scenario"
)

func (a *app) stepsCommand() *cobra.Command {
	language := "en"
	command := &cobra.Command{
		Use:   "steps",
		Short: "List the steps that scenarios can use",
		Example: `  awstest steps
  awstest steps --language it`,
		Args: arguments(0),
		Run:  func(*cobra.Command, []string) { a.listSteps(language == "it") },
	}
	addChoice(command, &language, "language",
		"show the steps in English, or as a feature that begins \"# language: it\" writes them", "en", "it")
	return command
}

func (a *app) listSteps(italian bool) {
	group := ""
	for _, step := range scenario.Steps() {
		if step.Group != group {
			group = step.Group
			fmt.Fprintf(a.stdout, "\n%s\n", group)
		}
		if italian {
			step.Example = step.Italian
		}
		fmt.Fprintf(a.stdout, "  %s\n      %s\n", step.Example, step.Meaning)
	}
	if !italian {
		fmt.Fprintln(a.stdout, "\nFor the steps in Italian: awstest steps --language it")
	}
}
