// Package scenario checks games against features written in Gherkin, and writes such features.
//
// A run has three stages. First every feature is read and every step is
// checked, so that a mistake anywhere stops the run before anything is played.
// Then godog matches the steps and plays them, in any order of scenarios.
// Last, the outcomes are gathered in file order, and expected transcripts are rewritten if asked.
package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"awstest/internal/text"
	"awstest/scenario/internal/ask"
)

// Options say which scenarios to run, and how. The zero value runs the folder `features`.
type Options struct {
	// Paths are folders, features, or `file:line`, with any number of lines.
	Paths []string
	// Games are the games of scenarios that name none. Each such scenario runs on each.
	Games []string
	// Tags is a tag expression, and Name a regular expression for the names of scenarios.
	Tags, Name string
	// AllTags are more tag expressions, which must all hold. AnyName are more patterns, of which one or Name must fit.
	AllTags, AnyName []string
	// On are games on which to play every scenario, whichever it names. It does not go with Games.
	On []string
	// Aws2c, if set, holds the options with which the games ship through aws2c. It overrides the project file's.
	Aws2c *string
	// Program, if set, is the command of a real program. It is played in step with the game, or alone by
	// a scenario that has none. Prompt is a regular expression for its prompt; the default is `>`.
	Program, Prompt string
	// Seed is the seed of scenarios that give none. Nil is 1.
	Seed *uint64
	// Workers is the number of scenarios played at once; 0 is one for each processor.
	Workers int
	// Shard, such as "1/4", keeps one part of the scenarios.
	Shard string
	// Update rewrites the expected transcripts that do not match.
	Update bool
	// DryRun reads the features and the games, and checks the steps, but plays nothing. Each scenario is Skipped.
	DryRun bool
	// FailFast leaves out the scenarios that come after the first to fail, in file order.
	FailFast bool
	// Cucumber asks for Result.Cucumber.
	Cucumber bool
	// Check, if set, is given the run's features, games, project files, walkthroughs and
	// transcripts before anything is played. Its error stops the run.
	Check func(inputs []string) error
	// Progress, if set, is called with a short line on what is being done, by one goroutine at a time.
	Progress func(string)
}

const (
	schema      = 1
	defaultSeed = 1
)

// run is what the scenarios of one run share.
type run struct {
	options  Options
	files    fileCache
	explorer *ask.Explorer

	// warnings are about the run as a whole.
	warnings []string
	// firstFailure is the lowest index of a player that has failed.
	firstFailure atomic.Int64
	reporting    sync.Mutex
}

// Run plays scenarios. A scenario that fails is part of the result. An error
// says that the run could not be made, and has a line for each reason.
func Run(ctx context.Context, options Options) (*Result, error) {
	if options.Workers < 0 {
		return nil, fmt.Errorf("there cannot be %d workers; give 1 or more", options.Workers)
	}
	if len(options.On) > 0 && len(options.Games) > 0 {
		return nil, errors.New("--on gives the game of every scenario, so none is left for --game; use only one of them")
	}
	if options.DryRun && (options.Update || options.Cucumber) {
		return nil, errors.New("--dry-run plays nothing, so it does not go with --update or --cucumber")
	}
	if options.Program != "" {
		if err := options.program().Check(); err != nil {
			return nil, err
		}
	}
	options.Workers = cmp.Or(options.Workers, runtime.GOMAXPROCS(0))
	options.Seed = cmp.Or(options.Seed, new(uint64(defaultSeed)))
	r := &run{options: options, files: fileCache{aws2c: options.Aws2c}, explorer: ask.NewExplorer()}

	players, err := r.plan()
	if err != nil {
		return nil, err
	}
	if err := r.checkInputs(players); err != nil {
		return nil, err
	}
	if options.DryRun {
		return r.list(players), nil
	}
	rounds := r.playAll(ctx, players)
	if err := ctx.Err(); err != nil {
		return nil, interruption{err}
	}
	return r.gather(players, rounds)
}

// checkInputs gives Options.Check the files that the run has read, and those that its steps are going to read.
func (r *run) checkInputs(players []*player) error {
	if r.options.Check == nil {
		return nil
	}
	var named []string
	for _, p := range players {
		for _, s := range p.script.steps {
			if s.definition.namesFile() {
				named = append(named, p.script.feature.locate(s.arguments[0]))
			}
		}
	}
	slices.Sort(named)
	return r.options.Check(append(r.files.inputs(), slices.Compact(named)...))
}

// interruption is the error of a run whose context ended.
type interruption struct{ cause error }

func (interruption) Error() string {
	return "the run was interrupted before every scenario had been played"
}
func (i interruption) Unwrap() error { return i.cause }

func (r *run) report(progress string) {
	if r.options.Progress != nil {
		r.reporting.Lock()
		defer r.reporting.Unlock()
		r.options.Progress(progress)
	}
}

func (r *run) noteFailure(p *player) {
	for {
		first := r.firstFailure.Load()
		if first <= int64(p.index) || r.firstFailure.CompareAndSwap(first, int64(p.index)) {
			return
		}
	}
}

// isCutOff reports whether FailFast leaves a scenario out. Going by file order makes that the same for any workers.
func (r *run) isCutOff(p *player) bool {
	return r.options.FailFast && int64(p.index) > r.firstFailure.Load()
}

// list returns a result that has the outcome of each player, and nothing else yet.
func (r *run) list(players []*player) *Result {
	result := &Result{Schema: schema, Coverage: []Coverage{}, Updated: []string{}, Warnings: r.warnings}
	for _, p := range players {
		result.Scenarios = append(result.Scenarios, p.outcome)
		switch p.outcome.Status {
		case Passed:
			result.Passed++
		case Failed:
			result.Failed++
		case Skipped:
			result.Skipped++
		}
	}
	return result
}

func (r *run) gather(planned []*player, rounds []*round) (*Result, error) {
	players := slices.DeleteFunc(slices.Clone(planned), r.isCutOff)
	var problems problemSet
	for _, p := range players {
		if !p.finished {
			p.finish(errors.New("awstest itself did not run this step; please report it"))
		}
		problems.add(p.featureError)
	}
	err := problems.Err()
	if err != nil {
		return nil, err
	}
	result := r.list(players)
	result.Skipped, result.Coverage = len(planned)-len(players), coverageOf(players)
	if r.options.Cucumber {
		result.Cucumber, err = r.cucumberReport(rounds)
	}
	if r.options.Update && err == nil {
		result.Updated, err = r.update(players)
	}
	if err != nil {
		return nil, err
	}
	return result, nil
}

// problemSet collects the reasons why a run cannot be made. A mistake in a background or an outline counts once.
type problemSet struct {
	text.Problems
	seen  map[string]bool
	count int
}

// tooMany reports whether there are so many that looking for more would only keep the author waiting.
func (p *problemSet) tooMany() bool {
	const most = 100
	return p.count >= most
}

func (p *problemSet) add(err error) {
	if err == nil {
		return
	}
	p.count++
	if p.seen[err.Error()] {
		return
	}
	if p.seen == nil {
		p.seen = map[string]bool{}
	}
	p.seen[err.Error()] = true
	p.Add(err)
}
