package main

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"awstest/cmd/awstest/internal/heap"
	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/client/project"
	"awstest/internal/text"
)

// explorerFlags are the flags with which explore, accept and check run the explorer.
type explorerFlags struct {
	explorer.Options
	// walkthrough is the author's solution, and after a walkthrough from whose end to explore.
	walkthrough, after string
	// dice are the outcomes of chance with which both are played.
	dice engine.Setup
	// aws2c holds the options of --aws2c, or is nil.
	aws2c *string
}

func (flags *explorerFlags) addFlags(command *cobra.Command) {
	addExploring(command, &flags.Options)
	command.Flags().Var(textFlag(&flags.walkthrough, "FILE"), "walkthrough",
		"your solution, which names the win and guides the search; played with --seed, --chance and --draws")
	addDice(command, &flags.dice)
	addAws2c(command, &flags.aws2c)
	addProgram(command, &flags.Program, &flags.Prompt)
}

// open reads a game as it ships, and already keeps to the memory that the flags or the project file allow.
func (flags *explorerFlags) open(path string) (projectGame, error) {
	heap.Limit(cmp.Or(flags.Memory, project.MemoryFor(path), explorer.DefaultMemory))
	g, err := open(path)
	if err != nil {
		return g, err
	}
	return g.shipped(flags.aws2c)
}

// inputs returns the files that exploring a game reads.
func (flags *explorerFlags) inputs(g projectGame) []string {
	return g.inputs(flags.walkthrough, flags.after)
}

// check refuses the flags that do not go together, or that have nothing to act on in some games.
func (flags *explorerFlags) check(command *cobra.Command, games ...projectGame) error {
	hasWalkthrough := func(g projectGame) bool {
		return cmp.Or(flags.walkthrough, flags.after, g.settings.Walkthrough) != ""
	}
	if slices.ContainsFunc([]string{"seed", "chance", "draws"}, command.Flags().Changed) &&
		!slices.ContainsFunc(games, hasWalkthrough) {
		return misuse(command, "every outcome of chance is explored, so --seed, --chance and --draws "+
			"only go with --after or a walkthrough")
	}
	if flags.Program != "" && len(games) > 1 {
		return misuse(command, "a program plays one game, but there are %d to check; name the game of --program", len(games))
	}
	return checkPrompt(command, flags.Program, flags.Prompt)
}

// exploration is a finished run of the explorer, with what it was given.
type exploration struct {
	projectGame
	flags *explorerFlags
	// options are those of the flags, completed from the project file.
	options     explorer.Options
	result      *explorer.Result
	interrupted bool
}

// runExplorer explores a game with progress, and marks the findings that are accepted.
func (a *app) runExplorer(ctx context.Context, g projectGame, flags *explorerFlags) (*exploration, error) {
	started := time.Now()
	options, err := a.explorerOptions(g, flags)
	if err != nil {
		return nil, err
	}
	remaining := remainingBudget(options, g.readingTime+time.Since(started))
	var done func()
	remaining.Progress, done = a.stderr.Progress("exploring; Ctrl-C reports what is known")
	result, err := explorer.Explore(ctx, g.game, remaining)
	done()
	if err != nil {
		return nil, err
	}
	result.Time = options.Time
	g.settings.Mark(result.Findings)
	return &exploration{g, flags, options, result, ctx.Err() != nil}, nil
}

// explorerOptions completes the flags from the project file, and plays the walkthroughs that they name.
func (a *app) explorerOptions(g projectGame, flags *explorerFlags) (explorer.Options, error) {
	options, err := g.exploreOptions(flags.Options)
	if err != nil {
		return options, err
	}
	options.Accepts = g.settings.Accepts
	setup := flags.dice
	setup.Win = options.Win
	if flags.after != "" {
		options.From, err = playUpTo(g.game, setup, flags.after)
		if err != nil {
			return options, err
		}
	}
	walkthrough := cmp.Or(flags.walkthrough, g.settings.Walkthrough)
	if walkthrough == "" {
		return options, nil
	}
	options.Solution, err = playSolution(g.game, setup, walkthrough)
	if err != nil {
		return options, err
	}
	// The project file's walkthrough leads to the project's own goal, which --win may have replaced.
	if flags.walkthrough == "" && flags.Win != "" && flags.Win != g.settings.Win && !options.Solution.Play.Won() {
		a.warn(walkthrough + " does not reach the goal of --win, so it is not used.")
		options.Solution = nil
	}
	return options, nil
}

// playUpTo returns the position in which a walkthrough leaves a game.
func playUpTo(game *engine.Game, setup engine.Setup, walkthrough string) (*engine.Playthrough, error) {
	followed, err := follow(game, setup, walkthrough)
	if err != nil {
		return nil, err
	}
	if followed.play.Ended() {
		return nil, text.Errorf(walkthrough, followed.lastLine(),
			"the game ends here, so nothing is left to explore; give --after a shorter walkthrough")
	}
	return followed.play, nil
}

func playSolution(game *engine.Game, setup engine.Setup, walkthrough string) (*explorer.Solution, error) {
	followed, err := follow(game, setup, walkthrough)
	if err != nil {
		return nil, err
	}
	solution := &explorer.Solution{Play: followed.play, File: walkthrough}
	for turn := range len(followed.play.Transcript()) - 1 {
		solution.Lines = append(solution.Lines, followed.lineOf(turn+1))
	}
	return solution, nil
}

// remainingBudget takes from the budget the time already spent, and the memory that the game already holds.
func remainingBudget(options explorer.Options, spent time.Duration) explorer.Options {
	// Neither may reach zero, which asks for the default.
	options.Memory = max(heap.Free(options.Memory), options.Memory/4)
	options.Time = max(options.Time-spent, time.Nanosecond)
	return options
}
