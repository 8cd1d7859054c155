package main

import (
	"errors"
	"os"
	"os/signal"
	"strings"

	"github.com/spf13/cobra"

	"awstest/cmd/awstest/internal/console"
	"awstest/engine"
	"awstest/internal/client/walkthrough"
	"awstest/internal/files"
	"awstest/internal/text"
	"awstest/scenario"
)

type playFlags struct {
	console.Options
	script, record string
	force          bool
}

// usualSave is the value of --restore when it names no file.
const usualSave = "default"

func (a *app) playCommand() *cobra.Command {
	var f playFlags
	command := &cobra.Command{
		Use:   "play GAME",
		Short: "Play a game, at the terminal or from a script",
		Long: `Play a game until it ends, or the input does.

Lines that begin with / are for awstest: /undo, /state, /why, /hint, /save, /load,
/help and /quit. Tab completes words, and the arrow keys bring back earlier lines.`,
		Example: `  awstest play game.aws
  awstest play game.aws --script solution.txt --chance never
  awstest play game.aws --record features/cellar.feature`,
		Args: arguments(0, "the game to play"),
		RunE: func(command *cobra.Command, args []string) error {
			switch {
			case f.record != "" && f.Restore != nil:
				return misuse(command,
					"a scenario cannot start from a saved game, so --record does not go with --restore")
			case f.Stay && f.JSON:
				return misuse(command, "--stay is for slash commands, which --json turns off")
			}
			return a.play(args[0], f)
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.Var(textFlag(&f.script, "FILE"), "script", "read the commands from a walkthrough file")
	addDice(command, &f.Setup)
	flags.BoolVar(&f.Setup.NoSaves, "no-saves", false, "make the game's own save and load do nothing")
	flags.BoolVar(&f.JSON, "json", false, "print a line of JSON for each turn, with the game's state")
	flags.VarPF(parsed(&f.Restore, "FILE", savedGame), "restore", "r",
		"start from a game that the game itself saved").NoOptDefVal = usualSave
	flags.BoolVar(&f.Stay, "stay", false, "go on reading after the game ends, so that /undo can take a death back")
	flags.Var(parsed(&f.record, "FILE", outputName), "record", "write what was played to FILE, as a feature")
	addForce(command, &f.force)
	addExploring(command, &f.Hint)
	return command
}

// spellOutRestore rewrites -rFILE, which the flag parser would take for a row of one-letter flags.
func spellOutRestore(args []string) []string {
	for i := 1; i < len(args) && args[0] == "play" && args[i] != "--"; i++ {
		if file, ok := strings.CutPrefix(args[i], "-r"); ok && file != "" {
			args[i] = "--restore=" + strings.TrimPrefix(file, "=")
		}
	}
	return args
}

func savedGame(name string) (*string, error) {
	if name == usualSave {
		name = ""
	}
	return &name, nil
}

func (a *app) play(path string, f playFlags) error {
	g, err := open(path)
	if err != nil {
		return err
	}
	f.Hint, err = g.exploreOptions(f.Hint)
	if err != nil {
		return err
	}
	f.Setup.Win, f.Setup.SaveFolder, f.Out, f.Err = f.Hint.Win, ".", a.stdout, a.stderr
	if f.script == "" || f.script == "-" {
		f.In = os.Stdin
	} else {
		f.Script, err = a.readScript(g.game, f)
	}
	if err != nil {
		return err
	}
	f.WithNames = g.settings.WithNames
	inputs := g.inputs(f.script, redirectedInput)
	if err := a.checkFeature(f.record, "--record", f.force, inputs); err != nil {
		return err
	}
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, stopSignals()...)
	f.Signals, f.Reserved = signals, g.inputs(f.script, f.record)

	play, broke, err := console.Play(g.game, f.Options)
	if broke {
		a.code = exitFailed
	}
	if play != nil && f.record != "" {
		err = errors.Join(err, a.record(play, f))
	}
	return err
}

// readScript returns the commands of --script, and says how it read them.
func (a *app) readScript(game *engine.Game, f playFlags) ([]string, error) {
	read := walkthrough.Read
	if f.JSON {
		read = walkthrough.ReadExactly
	}
	w, err := read(f.script, game)
	if err != nil {
		return nil, err
	}
	for _, note := range w.Notes() {
		a.warn(note)
	}
	inputs := make([]string, len(w.Commands))
	for i, command := range w.Commands {
		inputs[i] = command.Input
	}
	return inputs, nil
}

// redirectedInput names the file that standard input comes from, on systems that have a name for it.
const redirectedInput = "/dev/stdin"

// checkFeature refuses, before the work starts, a feature that it would be wrong to write after it.
func (a *app) checkFeature(path, flag string, force bool, inputs []string) error {
	if path == "" || path == "-" {
		return nil
	}
	if err := checkOutputs([]files.Output{{Path: path, Flag: flag}}, inputs); err != nil || force {
		return err
	}
	return files.CheckFree(path, nil)
}

func (a *app) record(play *engine.Playthrough, f playFlags) error {
	if len(play.Transcript()) == 1 {
		a.warn("Nothing was played, so " + f.record + " was not written.")
		return nil
	}
	return a.writeFeature(f.record, scenario.Played{Play: play, Walkthrough: &walkthrough.Walkthrough{}})
}

// writeFeature writes playthroughs down at a path that checkFeature has passed, or else prints them.
func (a *app) writeFeature(path string, played ...scenario.Played) error {
	if path == "-" {
		path = ""
	}
	feature, notes, err := scenario.RecordAll(path, played...)
	if err != nil {
		return err
	}
	for _, note := range notes {
		a.warn(note)
	}
	if path == "" || a.isStdout(path) {
		_, err = a.stdout.Write(feature)
		return err
	}
	if err := files.Write(path, feature); err != nil {
		return err
	}
	commands := 0
	for _, one := range played {
		commands += len(one.Play.Transcript()) - 1
	}
	a.warn("Wrote " + path + ", with " + text.Count(commands, "command") + ".")
	return nil
}
