package main

import (
	"github.com/spf13/cobra"

	"awstest/engine"
	"awstest/internal/text"
	"awstest/scenario"
)

type importFlags struct {
	setup     engine.Setup
	recording scenario.Recording
	force     bool
}

func (a *app) importCommand() *cobra.Command {
	var f importFlags
	command := &cobra.Command{
		Use:   "import GAME WALKTHROUGH",
		Short: "Turn a walkthrough into a feature",
		Long: `Play a walkthrough, and write a feature that checks the rooms, the things gained and the ending.

A walkthrough has one command on each line. A blank line is an empty turn, and # starts a comment.
Without -o the feature is printed, and names the game by its path from the current folder.`,
		Example: `  awstest import game.aws solution.txt -o features/solution.feature
  awstest import game.aws solution.txt --win message:62 --chance never`,
		Args: arguments(0, "the game", "its walkthrough"),
		RunE: func(_ *cobra.Command, args []string) error { return a.importWalkthrough(args[0], args[1], f) },
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.VarP(parsed(&f.recording.Path, "FILE", outputName), "output", "o", "write the feature to FILE")
	addForce(command, &f.force)
	flags.Var(textFlag(&f.recording.Name, "TEXT"), "name", "the name of the scenario")
	addWin(command, &f.setup.Win)
	addDice(command, &f.setup)
	return command
}

func (a *app) importWalkthrough(path, walkthrough string, f importFlags) error {
	s, err := open(path)
	if err != nil {
		return err
	}
	mustWin := f.setup.Win != ""
	if f.setup.Win, err = s.goal(f.setup.Win); err != nil {
		return err
	}
	if err := a.checkFeature(f.recording.Path, "-o", f.force, s.inputs(walkthrough)); err != nil {
		return err
	}
	followed, err := follow(s.game, f.setup, walkthrough)
	if err != nil {
		return err
	}
	play, last := followed.play, followed.lastLine()
	if len(followed.commands) == 0 {
		return text.Errorf(walkthrough, 0, "there are no commands in this file; write one on each line")
	}
	if line, fault := followed.fault(); fault != "" {
		return a.fail(text.Errorf(walkthrough, line, "the game breaks here, so nothing was written; mend it first\n  %s", fault))
	}
	if mustWin && !play.Won() {
		return a.fail(text.Errorf(walkthrough, last, "play ends here without reaching %s, so nothing was written; "+
			"see why with `awstest play --script`, or leave out --win to import it as it is", f.setup.Win))
	}
	if followed.left > 0 {
		a.warn(text.Errorf(walkthrough, last, "the game ends here, with %s left unplayed", text.Count(followed.left, "line")).Error())
	}
	f.recording.Walkthrough = followed.commands
	return a.writeFeature(play, f.recording)
}

// fail reports something wrong with the game, as opposed to something that kept the command from running.
func (a *app) fail(err error) error {
	a.warn(err.Error())
	a.code = exitFailed
	return nil
}

// followed is a walkthrough that has been played.
type followed struct {
	play     *engine.Playthrough
	commands []scenario.Command
	// left is the number of commands that come after the game's ending.
	left int
}

func follow(game *engine.Game, setup engine.Setup, walkthrough string) (followed, error) {
	commands, err := scenario.ReadWalkthrough(walkthrough)
	if err != nil {
		return followed{}, err
	}
	play, err := game.Start(setup)
	if err != nil {
		return followed{}, err
	}
	left, err := scenario.Follow(play, commands)
	return followed{play, commands, len(left)}, err
}

// lineOf returns the line that a turn came from. The opening has none.
func (f followed) lineOf(turn int) int {
	if turn == 0 {
		return 0
	}
	return f.commands[turn-1].Line
}

func (f followed) lastLine() int { return f.lineOf(len(f.commands) - f.left) }

// fault returns how the game first broke, if it did, and the line of the command that broke it.
func (f followed) fault() (line int, fault string) {
	for i, turn := range f.play.Transcript() {
		if turn.Fault != "" {
			return f.lineOf(i), turn.Fault
		}
	}
	return 0, ""
}
