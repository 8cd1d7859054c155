package explorer

import (
	"cmp"
	"slices"

	"awstest/engine"
	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// moment is a real game just after a turn.
type moment struct {
	at     machine.Point
	values []int
	rules  []machine.RuleID
	texts  []machine.TextID
	rooms  []int32
	won    bool
}

// target is what a route is for. Play stops at the first moment that ends it, and succeeds if that one holds. A nil ends is holds.
type target struct{ holds, ends func(*moment) bool }

// player plays commands on the interpreter, as quickly as the goal allows.
type player struct {
	*exploration
	row *machine.Row
	moment
}

func (x *exploration) newPlayer() *player {
	p := &player{exploration: x, row: x.origin.Clone(), moment: moment{at: x.config.At}}
	// Trials give up on a loop early. A route is verified with the full allowance.
	p.row.Detail, p.row.MostSteps = machine.Silent, min(machine.MaxSteps, 20_000+100*(len(x.world.Rules)+len(x.world.Objects)))
	if goal := x.config.Goal; goal != nil && (goal.Computed() || slices.ContainsFunc(goal.Texts, x.isDescription)) {
		p.row.Detail = machine.WithText
	}
	return p
}

func (x *exploration) isDescription(text machine.TextID) bool {
	return x.world.Texts[text].Kind == machine.Description
}

func (p *player) copyFrom(other *player) {
	p.row.CopyFrom(other.row)
	p.at = other.at
}

// begin readies a turn. The command with index 0 is the opening.
func (p *player) begin(index int, command learn.Command) {
	p.row.Begin()
	p.row.Dice = machine.Dice{Given: command.Draws, Luck: machine.Never}
	if index > 0 {
		p.row.Listen(p.config.Game, p.at, command.Phrase, false)
	} else {
		p.row.Log.Rooms = append(p.row.Log.Rooms, p.at.Room)
	}
}

// take plays one command, and reports whether the explorer would go on from there.
func (p *player) take(index int, command learn.Command) (goesOn bool) {
	room, log := p.at.Room, &p.row.Log
	if p.begin(index, command); index > 0 || p.at.MidTurn() {
		p.at = p.row.Run(p.config.Game, p.at)
	}
	p.values, p.rules, p.texts, p.rooms, p.won = p.row.Values, log.Rules, log.Texts, log.Rooms, p.config.Won
	if goal := p.config.Goal; goal != nil && (p.row.Detail > machine.Silent || goal.Room != nil) {
		p.won = p.won || goal.Reached(log)
	} else if goal != nil {
		p.won = p.won || slices.ContainsFunc(log.Texts, func(text machine.TextID) bool { return slices.Contains(goal.Texts, text) })
	}
	followed := !log.Restarted
	for _, rule := range log.Rules {
		if role := p.world.Rules[rule].Role; role != machine.Ordinary && p.follows(rule, room) {
			followed = true
		} else if role == machine.Shortcut {
			return false
		}
	}
	return followed && p.at.Waiting() && !p.won
}

// route shortens the commands of a trail and replays them. It is not ok if they fail to reach the target.
func (x *exploration) route(trail learn.Trail, t target) (commands []learn.Command, route Route, ok bool) {
	commands = x.shorten(x.seen.Model().Commands(trail), t)
	route, ok = x.verify(commands, t)
	return commands, route, ok
}

// verify plays commands as an author would: as text, from the start of the game.
func (x *exploration) verify(commands []learn.Command, t target) (Route, bool) {
	if commands == nil {
		return Route{}, false
	}
	route := Route{Commands: slices.Clone(x.prefix.Commands), Draws: slices.Clone(x.prefix.Draws)}
	for i, command := range commands {
		if route.Draws = append(route.Draws, command.Draws...); i > 0 {
			route.Commands = append(route.Commands, command.Phrase)
		}
	}
	p, err := x.play(route)
	if err != nil {
		return Route{}, false
	}
	route.Transcript = p.Transcript()
	_, row, at := p.Position()
	last := p.Last()
	return route, t.holds(&moment{at, row.Values, last.Rules, last.Texts, last.Rooms, x.config.Goal != nil && p.Won()})
}

func (x *exploration) play(route Route) (*engine.Playthrough, error) {
	setup := x.setup
	setup.Draws, setup.Win = route.Draws, x.goalSpec()
	p, err := x.game.Start(setup)
	for i := 0; err == nil && i < len(route.Commands); i++ {
		_, err = p.Type(route.Commands[i])
	}
	return p, err
}

func (x *exploration) goalSpec() string {
	if guess := cmp.Or(x.guessed, x.guess); guess != nil {
		return guess.Goal
	}
	return x.Win
}
