package main

import (
	"io"

	"github.com/spf13/cobra"

	"awstest/explorer"
	"awstest/internal/client/project"
	"awstest/reports"
)

type compareFlags struct {
	explorerFlags
	translation bool
	reporter    reporter[*explorer.Comparison]
}

func (a *app) compareCommand() *cobra.Command {
	f := &compareFlags{reporter: reporter[*explorer.Comparison]{
		app: a, terminal: reports.CompareTerminal,
		annotations: func(io.Writer, *explorer.Comparison) error { return nil }, // A change is no fault of a line.
	}}
	command := &cobra.Command{
		Use:   "compare OLD NEW",
		Short: "Find out what changed for a player between two versions of a game",
		Long: `Give every command to both games, in every state that play can reach. Each difference is reported
once, with the commands that show it, both replies and both lines. Then come the verdicts and
findings that came or went.

The exit code is 0 if it is proved that nothing changed for a player, 1 if something did,
and 3 if no difference was found but some could not be ruled out.`,
		Example: `  awstest compare old.aws new.aws
  awstest compare old.aws new.aws --win message:62 --html changes.html
  awstest compare english.aws italian.aws --translation`,
		Args: arguments(0, "the old game", "the new game"),
		RunE: func(_ *cobra.Command, args []string) error { return a.compare(args, f) },
	}
	command.Flags().SortFlags = false
	addWin(command, &f.Win)
	command.Flags().BoolVar(&f.translation, "translation", false,
		"compare by the numbers of words and messages, and list what one edition lacks")
	command.Flags().Var(parsed(&f.Time, "TIME", project.ParseTime), "time",
		"compare for at most this long, such as 90s or 5m (default 60s)")
	command.Flags().Var(parsed(&f.Memory, "SIZE", project.ParseMemory), "memory",
		"compare in at most this much memory, such as 500MB (default 4GiB)")
	f.reporter.addFlag(command, "html", "a report with the replies side by side", reports.CompareHTML)
	f.reporter.addFlag(command, "json", "JSON", reports.CompareJSON)
	return command
}

func (a *app) compare(paths []string, f *compareFlags) error {
	var editions []explorer.Edition
	var inputs []string
	for _, path := range paths {
		g, err := f.open(path)
		if err != nil {
			return err
		}
		options, err := g.exploreOptions(f.Options)
		if err != nil {
			return err
		}
		editions = append(editions, explorer.Edition{Game: g.game, Options: options})
		inputs = append(inputs, g.inputs()...)
	}
	if err := f.reporter.check(inputs); err != nil {
		return err
	}
	var done func()
	editions[1].Options.Progress, done = a.stderr.Progress("comparing; Ctrl-C reports what is known")
	ctx := interruptible()
	comparison, err := explorer.Compare(ctx, editions[0], editions[1], f.translation)
	done()
	if err != nil {
		return err
	}
	switch {
	case comparison.Changed == explorer.Found:
		a.code = exitFailed
	case comparison.Changed == explorer.Unknown, ctx.Err() != nil:
		a.code = exitUnknown
	}
	return f.reporter.write(comparison)
}
