// Package scenario checks games against features written in Gherkin, and writes such features.
//
// A run has three stages. First every feature is read and every step is
// matched, so that a slip anywhere stops the run before anything is played.
// Then godog drives the scenarios, in any order. Last, the outcomes are
// gathered in file order, and expected transcripts are rewritten if asked.
package scenario

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"

	"awstest/internal/text"
	"awstest/scenario/internal/ask"
)

// Options say which scenarios to run, and how. The zero value runs the folder `features`.
type Options struct {
	// Paths are folders, features, or `file:line`.
	Paths []string
	// Games are the games of scenarios that name none. Each such scenario runs on each.
	Games []string
	// Tags is a tag expression, and Name a regular expression for the names of scenarios.
	Tags, Name string
	// Seed is the seed of scenarios that give none. Nil is 1.
	Seed *uint64
	// Workers is the number of scenarios played at once; 0 is one for each processor.
	Workers int
	// Shard, such as "1/4", keeps one part of the scenarios.
	Shard string
	// Update rewrites the expected transcripts that do not match.
	Update bool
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
	shelf    shelf
	explorer *ask.Explorer

	reporting sync.Mutex
}

// Run plays scenarios. A scenario that fails is part of the result. An error
// says that the run could not be made, and has a line for each reason.
func Run(ctx context.Context, options Options) (*Result, error) {
	if options.Workers < 0 {
		return nil, fmt.Errorf("there cannot be %d workers; give 1 or more", options.Workers)
	}
	options.Workers = cmp.Or(options.Workers, runtime.GOMAXPROCS(0))
	options.Seed = cmp.Or(options.Seed, new(uint64(defaultSeed)))
	r := &run{options: options, explorer: ask.NewExplorer()}

	players, err := r.cast()
	if err != nil {
		return nil, err
	}
	if err := r.checkInputs(players); err != nil {
		return nil, err
	}
	r.drive(ctx, players)
	if err := ctx.Err(); err != nil {
		return nil, interruption{err}
	}
	return r.gather(players)
}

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

func (r *run) gather(players []*player) (*Result, error) {
	result := &Result{Schema: schema, Updated: []string{}}
	var reasons problems
	for _, p := range players {
		reasons.add(p.conclude())
		if p.outcome.Status == Passed {
			result.Passed++
		} else {
			result.Failed++
		}
		result.Scenarios = append(result.Scenarios, p.outcome)
	}
	if err := reasons.Err(); err != nil {
		return nil, err
	}
	if r.options.Update {
		var err error
		if result.Updated, err = r.update(players); err != nil {
			return nil, err
		}
	}
	result.Coverage = cover(players)
	return result, nil
}

// problems collects the reasons why a run cannot be made. A slip in a background or an outline counts once.
type problems struct {
	text.Problems
	seen  map[string]bool
	count int
}

// plenty reports whether there are so many that looking for more would only keep the author waiting.
func (p *problems) plenty() bool {
	const most = 100
	return p.count >= most
}

func (p *problems) add(err error) {
	if err == nil {
		return
	}
	if p.count++; p.seen[err.Error()] {
		return
	}
	if p.seen == nil {
		p.seen = map[string]bool{}
	}
	p.seen[err.Error()] = true
	p.Add(err)
}
