package main

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// version is set by the release command.
var version string

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "awstest",
		Short: "Test text adventures",
		Long: `awstest tests text adventures: does the walkthrough still work, and can a player get stuck?

GAME is a game's file, or a story's folder. Its name tells awstest which format it is in.

Exit codes:
  0  all is well
  1  a scenario failed, an error was found, or the game broke
  2  the command could not run
  3  no error was found, but a verdict is unknown`,
		Example: `  awstest init
  awstest run features/
  awstest explore game.aws --html report.html
  awstest check`,
		Version:       versionName(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	cobra.EnableCommandSorting = false
	root.AddCommand(a.initCommand(), a.playCommand(), a.importCommand(), a.runCommand(),
		a.stepsCommand(), a.exploreCommand(), a.compareCommand(), a.lintCommand(),
		a.acceptCommand(), a.checkCommand())
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetVersionTemplate("awstest {{.Version}}\n")
	root.SetFlagErrorFunc(explainFlag)
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Example = `  source <(awstest completion bash)
  awstest completion fish > ~/.config/fish/completions/awstest.fish`
		// Without these, a misspelt shell would print help where a script is expected, and succeed.
		completion.Args, completion.RunE = nil, func(command *cobra.Command, _ []string) error {
			return misuse(command, "name the shell: bash, zsh, fish or powershell")
		}
	}
	return root
}

func versionName() string {
	if version != "" {
		return version
	}
	if build, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(build.Main.Version, "v") {
		return build.Main.Version
	}
	return "(unreleased)"
}

// misuse is the error for a command line that makes no sense.
func misuse(command *cobra.Command, format string, args ...any) error {
	return fmt.Errorf("%s: %s; see `%[1]s --help`", command.CommandPath(), fmt.Sprintf(format, args...))
}

// arguments checks that a command is given each thing that it needs, and at most some more. A negative more is any number.
func arguments(more int, needed ...string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		switch most := len(needed) + more; {
		case len(args) < len(needed):
			return misuse(command, "name %s", strings.Join(needed[len(args):], " and "))
		case more >= 0 && len(args) > most:
			return misuse(command, "%q is one argument too many, unless it is part of one that needs quotes", args[most])
		case slices.Contains(args, ""):
			return misuse(command, "an argument is empty")
		}
		return nil
	}
}
