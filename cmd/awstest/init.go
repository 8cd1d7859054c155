package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"awstest/cmd/awstest/internal/starter"
	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/client/project"
	"awstest/internal/findings"
	"awstest/internal/text"
	"awstest/scenario"
)

func (a *app) initCommand() *cobra.Command {
	var force bool
	command := &cobra.Command{
		Use:   "init [GAME]",
		Short: "Start a features folder, for your game or for an example",
		Long: `Start a features folder in the current folder, with a first scenario that passes.
With a GAME, also list it in awstest.yaml, with its goal if a short exploration leaves no doubt of it.
With no GAME, write an example game and its walkthrough to try things on.`,
		Example: `  awstest init
  awstest init game.aws`,
		Args: arguments(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return a.beginOnExample(force)
			}
			return a.beginOn(args[0], force)
		},
	}
	addForce(command, &force)
	return command
}

func (a *app) beginOnExample(force bool) error {
	if err := a.writeStarters(starter.Example(), force, nil); err != nil {
		return err
	}
	a.suggestNext(starter.ExampleGame)
	return nil
}

func (a *app) beginOn(path string, force bool) error {
	g, err := open(path)
	if err != nil {
		return err
	}
	play, err := g.game.Start(engine.Setup{Seed: defaultSeed})
	if err != nil {
		return err
	}
	if fault := play.Last().Fault; fault != "" {
		return a.fail(fmt.Errorf("%s; the game breaks before its first command, so fix that first", fault))
	}
	feature, err := starter.Opening(play)
	if err != nil {
		return err
	}
	if err := a.writeStarters([]scenario.File{feature}, force, g.inputs()); err != nil {
		return err
	}
	if err := a.listGame(g); err != nil {
		return err
	}
	a.suggestNext(path)
	return nil
}

func (a *app) writeStarters(created []scenario.File, force bool, inputs []string) error {
	if err := createFiles(".", created, "init", force, inputs); err != nil {
		return err
	}
	for _, file := range created {
		a.say("Wrote " + file.Name)
	}
	return nil
}

// listGame adds a game to the project file, with its goal if that is clear.
func (a *app) listGame(g projectGame) error {
	const patience = 5 * time.Second
	if g.settings.Listed() {
		return nil
	}
	if !g.settings.CanBeListedHere() {
		a.say("The game is outside this folder, so it was not added to " + project.Name + ".")
		return nil
	}
	x, err := a.runExplorer(interruptible(), g, &explorerFlags{Options: explorer.Options{Time: patience}})
	if err != nil {
		return err
	}
	if x.interrupted {
		return errInterrupted
	}
	win, sure := sureWin(x.result)
	comment := "add `win: GOAL` or `walkthrough: FILE` below this line"
	told := "with no goal, since it is not clear which ending is the win; add `win:` or `walkthrough:` there"
	if sure {
		comment = win.Message
		told = fmt.Sprintf("with the goal %s (%s); change it if that is not the win", win.Goal, text.Quote(win.Message))
	}
	file, err := g.settings.List(win.Goal, comment)
	if err == nil {
		a.say("Wrote " + file + ", " + told)
	}
	return err
}

// sureWin returns the ending that the explorer took as the win, if it reached it and had no doubt.
func sureWin(result *explorer.Result) (explorer.Ending, bool) {
	inDoubt := result.Stopped == "goal" || len(result.Candidates) > 0 ||
		slices.ContainsFunc(result.Findings, func(f engine.Finding) bool { return f.Kind == findings.AmbiguousGoal })
	i := slices.IndexFunc(result.Endings, func(e explorer.Ending) bool { return e.Win })
	if inDoubt || result.Winnable != explorer.Yes || result.Goal == "" || i < 0 {
		return explorer.Ending{}, false
	}
	win := result.Endings[i]
	win.Goal = result.Goal
	return win, true
}

func (a *app) suggestNext(game string) {
	const next = "\nNext:\n  awstest run\n  awstest explore %s --html report.html\n  awstest play %[1]s"
	a.say(fmt.Sprintf(next, text.ShellPath(game)))
}
