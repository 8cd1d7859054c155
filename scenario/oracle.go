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

func merge(project, added, removed []string) []string {
	words := slices.DeleteFunc(slices.Clone(project), func(word string) bool { return slices.Contains(removed, word) })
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

// prospect is whether a game can be won from some position.
type prospect struct {
	verdict explorer.Verdict
	// commands win, and stopped is why an exploration did not decide.
	commands []string
	stopped  string
}

// A game's first few questions are tried with a short search. After those, a proof of the whole game is worth its cost.
const (
	mostGlances  = 2
	glanceStates = 20_000
)

// prospect decides whether a running game that has not been won still can be.
func (q inquiry) prospect() (prospect, error) {
	typed, asked := len(q.play.Transcript()) > 1, q.question("")
	if typed && q.answers[asked] == nil && q.glances[asked] < mostGlances {
		q.glances[asked]++
		glance := q
		glance.options.Method, glance.options.States = explorer.Search, glanceStates
		if found, err := glance.prospectOnward(); err != nil || found.verdict != explorer.Unknown {
			return found, err
		}
	}
	whole, err := q.whole()
	if err != nil {
		return prospect{}, err
	}
	if commands := q.rejoin(whole.Walkthrough.Commands); commands != nil {
		return prospect{verdict: explorer.Yes, commands: commands}, nil
	}
	covered := q.covered()
	switch {
	case covered && whole.Winnable == explorer.No:
		return prospect{verdict: explorer.No}, nil
	case covered && whole.Winnable == explorer.Yes && whole.UnwinnableStates == explorer.None:
		return prospect{verdict: explorer.Yes}, nil
	case typed:
		return q.prospectOnward()
	case whole.Winnable == explorer.Yes && q.opensAs(whole.Walkthrough):
		return prospect{verdict: explorer.Yes, commands: whole.Walkthrough.Commands}, nil
	}
	return prospect{verdict: explorer.Unknown, stopped: whole.Stopped}, nil
}

func (q inquiry) prospectOnward() (prospect, error) {
	result, err := q.onward()
	if err != nil {
		return prospect{}, err
	}
	return prospect{verdict: result.Winnable, stopped: result.Stopped}, nil
}

// opensAs reports whether a route's opening leaves the game where this one's did. Chance may have dealt another hand.
func (q inquiry) opensAs(route explorer.Route) bool {
	setup := q.play.Setup()
	setup.Draws = route.Draws
	other, err := q.game.Start(setup)
	return err == nil && positionOf(other) == positionOf(q.play)
}

// covered reports whether an exploration of the whole game met the player's position.
// It did not if the player got there by a way that the explorer does not follow.
func (q inquiry) covered() bool {
	rules := q.game.world().Rules
	for _, turn := range q.play.Transcript()[1:] {
		if turn.Left || len(q.options.Ignore) > 0 {
			return false
		}
		for _, id := range turn.Rules {
			if role := rules[id].Role; role == machine.Shortcut {
				return false
			}
		}
	}
	return true
}

// rejoin returns the shortest tail of a winning walkthrough that wins from the player's position, or nil.
// It is evidence that costs no exploration, for the many scenarios that stop along the way to the win.
func (q inquiry) rejoin(commands []string) []string {
	const mostTurns = 20_000
	turns := 0
	for first := len(commands) - 1; first >= 0 && turns < mostTurns; first-- {
		play := q.play.Clone()
		for i, command := range commands[first:] {
			turns++
			turn, err := play.Type(command)
			if err != nil || turn.Left {
				break
			}
			if turn.Won {
				return commands[first : first+i+1]
			}
		}
	}
	return nil
}

// undecided is the failure of a step that the explorer could not settle.
func undecided(what, stopped string) *failure {
	why := map[string]string{
		"time":   "the explorer ran out of time; give it more with `time:` in awstest.yaml",
		"memory": "the explorer ran out of memory; give it more with `memory:` in awstest.yaml",
	}
	return &failure{summary: fmt.Sprintf("it is undecided whether %s: %s", what, cmp.Or(why[stopped], "the explorer could not settle it; `awstest explore` says what it can"))}
}
