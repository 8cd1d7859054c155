package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"awstest/engine"
	"awstest/internal/client/walkthrough"
	"awstest/internal/text"
	"awstest/scenario"
)

type importFlags struct {
	setup        engine.Setup
	output, name string
	force        bool
}

func (a *app) importCommand() *cobra.Command {
	var f importFlags
	command := &cobra.Command{
		Use:   "import GAME WALKTHROUGH",
		Short: "Turn a walkthrough into a feature",
		Long: `Play a walkthrough, and write a feature that checks the rooms, the things gained and the ending.

A walkthrough has one command on each line. A blank line is an empty turn, and # starts a comment.
It may also be a list with commas, numbers or bullets, a transcript, or a RegTest or Inform test.
Without -o the feature is printed, and names the game by its path from the current folder.`,
		Example: `  awstest import game.aws solution.txt -o features/solution.feature
  awstest import game.aws solution.txt --win message:62 --chance never`,
		Args: arguments(0, "the game", "its walkthrough"),
		RunE: func(_ *cobra.Command, args []string) error { return a.importWalkthrough(args[0], args[1], f) },
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.VarP(parsed(&f.output, "FILE", outputName), "output", "o", "write the feature to FILE")
	addForce(command, &f.force)
	flags.Var(textFlag(&f.name, "TEXT"), "name", "the name of the scenario")
	addWin(command, &f.setup.Win)
	addDice(command, &f.setup)
	return command
}

func (a *app) importWalkthrough(path, file string, f importFlags) error {
	g, err := open(path)
	if err != nil {
		return err
	}
	mustWin := f.setup.Win != ""
	f.setup.Win, err = g.goal(f.setup.Win)
	if err != nil {
		return err
	}
	if err := a.checkFeature(f.output, "-o", f.force, g.inputs(file)); err != nil {
		return err
	}
	all, err := followEach(g.game, f.setup, file)
	if err != nil {
		return err
	}
	var played []scenario.Played
	for _, one := range all {
		if line, fault := one.fault(); fault != "" {
			const problem = "the game breaks here, so nothing was written; fix it first"
			return a.fail(text.Errorf(file, line, "%s\n  %s", problem, fault))
		}
		if one.left > 0 {
			a.warn(text.Errorf(file, one.lastLine(), "the game ends here, with %s left unplayed",
				text.Count(one.left, "line")).Error())
		}
		if len(all) == 1 {
			one.Name = cmp.Or(f.name, one.Name)
		} else if f.name != "" {
			one.Name = f.name + ": " + one.Name
		}
		played = append(played, scenario.Played{Play: one.play, Walkthrough: one.Walkthrough})
	}
	if mustWin && !slices.ContainsFunc(all, func(one playedWalkthrough) bool { return one.play.Won() }) {
		return a.fail(text.Errorf(file, all[len(all)-1].lastLine(),
			"play ends here without reaching %s, so nothing was written; "+
				"see why with `awstest play --script`, or leave out --win to import it as it is", f.setup.Win))
	}
	return a.writeFeature(f.output, played...)
}

// fail reports something wrong with the game, as opposed to something that kept the command from running.
func (a *app) fail(err error) error {
	a.warn(err.Error())
	a.code = exitFailed
	return nil
}

// playedWalkthrough is a walkthrough that has been played.
type playedWalkthrough struct {
	*walkthrough.Walkthrough
	play *engine.Playthrough
	// left is the number of commands that come after the game's ending.
	left int
}

// follow plays the walkthrough in a file.
func follow(game *engine.Game, setup engine.Setup, file string) (playedWalkthrough, error) {
	w, err := walkthrough.Read(file, game)
	if err != nil {
		return playedWalkthrough{}, err
	}
	return playWalkthrough(game, setup, w)
}

// followEach is follow for a file that may hold several tests, and must hold some command or check.
func followEach(game *engine.Game, setup engine.Setup, file string) ([]playedWalkthrough, error) {
	walkthroughs, err := walkthrough.ReadAll(file, game)
	if err != nil {
		return nil, err
	}
	var all []playedWalkthrough
	for _, w := range walkthroughs {
		if len(w.Commands) == 0 && !w.HasChecks() {
			continue
		}
		one, err := playWalkthrough(game, setup, w)
		if err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	if len(all) == 0 {
		return nil, text.Errorf(file, 0, "there are no commands in this file; write one on each line")
	}
	return all, nil
}

// playWalkthrough says how a walkthrough was read, and plays it unless the game refuses most of it.
func playWalkthrough(game *engine.Game, setup engine.Setup, w *walkthrough.Walkthrough) (playedWalkthrough, error) {
	if style := w.Style(); style != "" {
		fmt.Fprintln(os.Stderr, text.Safe(style))
	}
	play, err := game.Start(setup)
	if err != nil {
		return playedWalkthrough{}, err
	}
	left, err := walkthrough.Follow(play, w.Commands)
	// A test that has checks may well be about refusals.
	if err == nil && !play.Won() && !w.HasChecks() {
		err = w.CheckFit(game, setup)
	}
	return playedWalkthrough{w, play, len(left)}, err
}

// lineOf returns the line that a turn came from. The opening has none.
func (f playedWalkthrough) lineOf(turn int) int {
	if turn == 0 {
		return 0
	}
	return f.Commands[turn-1].Line
}

func (f playedWalkthrough) lastLine() int { return f.lineOf(len(f.Commands) - f.left) }

// fault returns how the game first broke, if it did, and the line of the command that broke it.
func (f playedWalkthrough) fault() (line int, fault string) {
	for i, turn := range f.play.Transcript() {
		if turn.Fault != "" {
			return f.lineOf(i), turn.Fault
		}
	}
	return 0, ""
}
