// Package witness turns what a model says into commands that are known to work.
//
// A trace through a model is long, and one through a relaxed model may not work
// at all. So commands are tried on the interpreter, shortened there, and at last
// replayed through the engine as an author would type them. Only then is a route reported.
package witness

import (
	"context"
	"slices"

	"awstest/engine"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// Origin is where exploring starts.
type Origin struct {
	Game *engine.Game
	// Lint is that of the game, which is run only once.
	Lint func() []engine.Finding
	// Setup and Prefix lead from the start of the game to Row.
	Setup  engine.Setup
	Prefix Route
	Row    *machine.Row
}

// Later reports whether the origin comes after some commands, or after one of the ways that the opening can go.
func (o *Origin) Later() bool { return len(o.Prefix.Commands)+len(o.Prefix.Draws) > 0 }

// Given names what a later origin comes after.
func (o *Origin) Given() string {
	if len(o.Prefix.Commands) == 0 {
		return "the opening's draws"
	}
	return text.Count(len(o.Prefix.Commands), "given command")
}

// Route is commands from the start of the game, with the draws of chance that they need.
type Route struct {
	Commands []string
	Draws    []int
	// Transcript is the route as replayed: the opening, then a turn for each command.
	Transcript []engine.Turn
	// Odd lists, each once, the commands that are odd phrases.
	Odd []string
}

// Last returns the last turn.
func (r *Route) Last() engine.Turn { return r.Transcript[len(r.Transcript)-1] }

// Target is what a route is for. Play stops at the first moment that Ends it,
// and succeeds if that moment Holds. A nil Ends is Holds.
type Target struct{ Holds, Ends func(*Moment) bool }

// Finder finds routes from an origin, under the configuration of a model.
type Finder struct {
	Origin
	Model *learn.Model
}

// Route shortens commands and replays them. It is not ok if they fail to reach the target.
func (f *Finder) Route(ctx context.Context, commands []learn.Command, t Target) ([]learn.Command, Route, bool) {
	commands = f.Shorten(ctx, commands, t)
	route, ok := f.Verify(commands, t)
	return commands, route, ok
}

// Verify plays commands as an author would: as text, from the start of the game.
func (f *Finder) Verify(commands []learn.Command, t Target) (Route, bool) {
	if commands == nil {
		return Route{}, false
	}
	route := Route{Commands: slices.Clone(f.Prefix.Commands), Draws: slices.Clone(f.Prefix.Draws)}
	for i, command := range commands {
		route.Draws = append(route.Draws, command.Draws...)
		if i > 0 {
			route.Commands = append(route.Commands, command.Phrase)
		}
		if command.Odd && !slices.Contains(route.Odd, command.Phrase) {
			route.Odd = append(route.Odd, command.Phrase)
		}
	}
	p, err := f.Replay(route)
	if err != nil {
		return Route{}, false
	}
	route.Transcript = p.Transcript()
	_, row, at := p.Position()
	last := p.Last()
	moment := Moment{Rules: last.Rules, Texts: last.Texts, Rooms: last.Rooms, Won: f.Model.Config.Goal != nil && p.Won()}
	moment.At, moment.Values = at, row.Values
	if afterTurn := f.Model.Config.Monitor.AfterTurn; afterTurn != nil && afterTurn(row, at) == learn.Wins {
		moment.Won = true
	}
	moment.Before = f.After(commands[:len(commands)-1]).State
	return route, t.Holds(&moment)
}

// Replay types a route from the start of the game.
func (o *Origin) Replay(route Route) (*engine.Playthrough, error) {
	setup := o.Setup
	setup.Draws = route.Draws
	p, err := o.Game.Start(setup)
	for i := 0; err == nil && i < len(route.Commands); i++ {
		_, err = p.Type(route.Commands[i])
	}
	return p, err
}

// Losing is the target of a route that ends with a losing turn of some class.
func (f *Finder) Losing(oracle loss.Oracle, class loss.Class) Target {
	lost := func(m *Moment) bool { return !m.Won && oracle.Lost(m.State) }
	holds := func(m *Moment) bool {
		fired := class.Rule == machine.NoRule || class.Kind == loss.ByLeak || slices.Contains(m.Rules, class.Rule)
		switch {
		case !fired || !lost(m) || oracle.Lost(m.Before):
			return false
		case class.Kind == loss.ByPassage:
			return m.Before.At.Room == class.From && m.At.Room == class.To
		case class.Kind == loss.ByChange:
			return m.Before.Values[class.Var] != m.Values[class.Var]
		}
		return true
	}
	// Only a shortcut leads from a lost state to one that is not, so otherwise the first loss is the last.
	if f.Model.Config.TypeShortcuts {
		return Target{Holds: holds, Ends: holds}
	}
	return Target{Holds: holds, Ends: lost}
}
