package scenario

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/machine"
)

// oracle puts the scenarios' questions to the explorer, and keeps the answers.
// It explores one thing at a time, since each exploration may use every processor and the whole memory budget.
type oracle struct {
	workers  int
	progress func(string)

	lock    sync.Mutex
	answers map[question]*explorer.Result
	glances map[question]int
}

// question is all that an exploration depends on. An empty position is the whole game.
type question struct {
	game                    *subject
	start, budget, position string
}

// inquiry is a scenario's turn at the oracle.
type inquiry struct {
	*oracle
	ctx     context.Context
	game    *subject
	play    *engine.Playthrough
	options explorer.Options
}

// consult calls ask once the oracle is free.
func (p *player) consult(ask func(q inquiry) error) error {
	o := &p.run.oracle
	o.lock.Lock()
	defer o.lock.Unlock()
	if o.answers == nil {
		o.answers, o.glances = map[question]*explorer.Result{}, map[question]int{}
	}
	options := p.budget
	options.Win, options.Workers = p.setup.Win, o.workers
	options.Progress = func(line string) { o.progress("exploring " + p.game.Path() + ": " + line) }
	// A step overrides what the project file says of the same word.
	options.Ignore = merge(p.game.settings.Ignore, p.budget.Ignore, p.budget.Follow)
	options.Follow = merge(p.game.settings.Follow, p.budget.Follow, p.budget.Ignore)
	return ask(inquiry{o, p.ctx, p.game, p.play, options})
}

// merge returns some words less others and with more, in order and each once.
func merge(given, added, removed []string) []string {
	words := slices.DeleteFunc(slices.Clone(given), func(word string) bool { return slices.Contains(removed, word) })
	return slices.Compact(slices.Sorted(slices.Values(append(words, added...))))
}

func (q inquiry) question(position string) question {
	setup, o := q.play.Setup(), q.options
	return question{
		game: q.game, position: position,
		start:  fmt.Sprintf("%q %q %q", setup.Room, setup.Carrying, setup.Settings),
		budget: fmt.Sprintf("%q %q %q %d %d", o.Win, o.Ignore, o.Follow, o.Time, o.States),
	}
}

func (q inquiry) explore(asked question, from *engine.Playthrough) (*explorer.Result, error) {
	if err := q.ctx.Err(); err != nil {
		return nil, err
	}
	if result := q.answers[asked]; result != nil {
		return result, nil
	}
	q.options.From = from
	result, err := explorer.Explore(q.ctx, q.game.Game, q.options)
	if err != nil {
		return nil, err
	}
	q.game.settings.Mark(result.Findings)
	q.answers[asked] = result
	return result, nil
}

// whole explores the game from the scenario's starting state.
func (q inquiry) whole() (*explorer.Result, error) {
	setup := q.play.Setup()
	start, err := q.game.Start(engine.Setup{Room: setup.Room, Carrying: setup.Carrying, Settings: setup.Settings, Seed: defaultSeed})
	if err != nil {
		return nil, err
	}
	q.options.Afresh = true
	return q.explore(q.question(""), start)
}

// onward explores from where the player is.
func (q inquiry) onward() (*explorer.Result, error) {
	return q.explore(q.question(positionOf(q.play)), q.play)
}

// positionOf is the same for playthroughs that can go on in just the same ways.
func positionOf(play *engine.Playthrough) string {
	game, row, at := play.Position()
	for v, variable := range game.World().Variables {
		if variable.Use == machine.Unread || variable.PerTurn() {
			row.Values[v] = 0
		}
	}
	return fmt.Sprint(at, row.Values)
}

// undecided is the failure of a step that the explorer could not settle.
func undecided(what, stopped string) *failure {
	why := map[string]string{
		"time":   "the explorer ran out of time; give it more with `time:` in awstest.yaml",
		"memory": "the explorer ran out of memory; give it more with `memory:` in awstest.yaml",
	}
	return &failure{summary: fmt.Sprintf("it is undecided whether %s: %s", what, cmp.Or(why[stopped], "the explorer could not settle it; `awstest explore` says what it can"))}
}
