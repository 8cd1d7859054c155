package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"awstest/engine"
	"awstest/internal/starter"
	"awstest/internal/text"
	"awstest/scenario"
)

func (a *app) initCommand() *cobra.Command {
	var force bool
	command := &cobra.Command{
		Use:   "init [GAME]",
		Short: "Start a features folder, for your game or for an example",
		Long: `Start a features folder in the current folder, with a first scenario that passes.
With no GAME, also write an example game and its walkthrough to try things on.`,
		Example: `  awstest init
  awstest init game.aws`,
		Args: arguments(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return a.begin(starter.Example(), starter.ExampleGame, force, nil)
			}
			return a.beginOn(args[0], force)
		},
	}
	addForce(command, &force)
	return command
}

func (a *app) beginOn(path string, force bool) error {
	s, err := open(path)
	if err != nil {
		return err
	}
	play, err := s.game.Start(engine.Setup{Seed: defaultSeed})
	if err != nil {
		return err
	}
	if fault := play.Last().Fault; fault != "" {
		return a.fail(fmt.Errorf("%s; the game breaks before its first command, so mend that first", fault))
	}
	feature, err := starter.Opening(play)
	if err != nil {
		return err
	}
	return a.begin([]scenario.File{feature}, path, force, s.inputs())
}

func (a *app) begin(created []scenario.File, game string, force bool, inputs []string) error {
	if err := create(".", created, "init", force, inputs); err != nil {
		return err
	}
	for _, file := range created {
		fmt.Fprintln(a.stdout, "Wrote", text.Printable(file.Name))
	}
	fmt.Fprintf(a.stdout, "\nNext:\n  awstest run\n  awstest explore %s --html report.html\n  awstest play %[1]s\n", text.Printable(shellWord(game)))
	return nil
}

// shellWord quotes an argument, where that is needed, for the author to paste into a command.
func shellWord(word string) string {
	switch {
	case strings.ContainsAny(word, "\"$`!"):
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	case strings.ContainsAny(word, " '&;()<>|*?#"):
		return `"` + word + `"`
	}
	return word
}
