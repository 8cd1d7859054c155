package main

import (
	"cmp"
	"context"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/client/project"
	"awstest/internal/text"
)

// question is what the flags of explore, accept and check ask the explorer.
type question struct {
	explorer.Options
	// walkthrough is the author's solution, and after a walkthrough from whose end to explore.
	walkthrough, after string
	// dice are the outcomes of chance with which both are played.
	dice engine.Setup
	// aws2c holds the options of --aws2c, or is nil.
	aws2c *string
}

func (q *question) addFlags(command *cobra.Command) {
	addExploring(command, &q.Options)
	command.Flags().Var(textFlag(&q.walkthrough, "FILE"), "walkthrough",
		"your solution, which names the win and guides the search; played with --seed, --chance and --draws")
	addDice(command, &q.dice)
	addAws2c(command, &q.aws2c)
	addProgram(command, &q.Program, &q.Prompt)
}

// open reads a game as it ships, and already keeps to the memory that the flags or the project file allow.
func (q *question) open(path string) (subject, error) {
	limitMemory(cmp.Or(q.Memory, project.MemoryFor(path), explorer.DefaultMemory))
	s, err := open(path)
	if err != nil {
		return s, err
	}
	return s.shipped(q.aws2c)
}

// inputs returns the files that exploring a game reads.
func (q *question) inputs(s subject) []string { return s.inputs(q.walkthrough, q.after) }

// check refuses the flags that do not go together, or that have nothing to act on in some games.
func (q *question) check(command *cobra.Command, subjects ...subject) error {
	hasWalkthrough := func(s subject) bool { return cmp.Or(q.walkthrough, q.after, s.settings.Walkthrough) != "" }
	if slices.ContainsFunc([]string{"seed", "chance", "draws"}, command.Flags().Changed) &&
		!slices.ContainsFunc(subjects, hasWalkthrough) {
		return misuse(command, "every outcome of chance is explored, so --seed, --chance and --draws "+
			"only go with --after or a walkthrough")
	}
	if q.Program != "" && len(subjects) > 1 {
		return misuse(command, "a program plays one game, but there are %d to check; name the game of --program",
			len(subjects))
	}
	return checkPrompt(command, q.Program, q.Prompt)
}

// exploration is a question that the explorer has answered.
type exploration struct {
	subject
	question *question
	// options are the question's, completed from the project file.
	options     explorer.Options
	result      *explorer.Result
	interrupted bool
}

// ask explores a game with progress, and marks the findings that are accepted.
func (a *app) ask(ctx context.Context, s subject, q *question) (*exploration, error) {
	started := time.Now()
	options, err := a.explorerOptions(s, q)
	if err != nil {
		return nil, err
	}
	remaining := lessWhatIsUsed(options, s.readingTime+time.Since(started))
	var done func()
	remaining.Progress, done = a.stderr.Progress("exploring; Ctrl-C reports what is known")
	result, err := explorer.Explore(ctx, s.game, remaining)
	done()
	if err != nil {
		return nil, err
	}
	result.Time = options.Time
	s.settings.Mark(result.Findings)
	return &exploration{s, q, options, result, ctx.Err() != nil}, nil
}

// explorerOptions completes a question from the project file, and plays its walkthroughs.
func (a *app) explorerOptions(s subject, q *question) (explorer.Options, error) {
	options, err := s.exploring(q.Options)
	if err != nil {
		return options, err
	}
	options.Accepts = s.settings.Accepts
	setup := q.dice
	setup.Win = options.Win
	if q.after != "" {
		if options.From, err = playUpTo(s.game, setup, q.after); err != nil {
			return options, err
		}
	}
	walkthrough := cmp.Or(q.walkthrough, s.settings.Walkthrough)
	if walkthrough == "" {
		return options, nil
	}
	if options.Solution, err = playSolution(s.game, setup, walkthrough); err != nil {
		return options, err
	}
	// The project file's walkthrough leads to the project's own goal, which --win may have replaced.
	if q.walkthrough == "" && q.Win != "" && q.Win != s.settings.Win && !options.Solution.Play.Won() {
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

// limitMemory has the garbage collector keep the process within a budget.
// Within it, garbage may grow to twice what is in use, since learning makes much that is soon dead.
func limitMemory(budget int64) {
	const programSize = 16 << 20 // The collector does not count the program's own code.
	debug.SetMemoryLimit(max(budget-budget/20-programSize, budget/2))
	debug.SetGCPercent(200)
}

// lessWhatIsUsed takes from the budget the time already spent, and the memory that the game already holds.
func lessWhatIsUsed(options explorer.Options, spent time.Duration) explorer.Options {
	// Memory is counted in large steps, so that the same game gets the same budget each time.
	const step = 8 << 20
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	held := int64(memory.HeapAlloc) / step * step
	// Neither may reach zero, which asks for the default.
	options.Memory = max(options.Memory-held, options.Memory/4)
	options.Time = max(options.Time-spent, time.Nanosecond)
	return options
}
