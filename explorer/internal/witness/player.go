package witness

import (
	"iter"
	"slices"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/internal/machine"
)

// Moment is a real game just after a turn.
type Moment struct {
	loss.State
	// Before is the state before the turn.
	Before loss.State
	Rules  []machine.RuleID
	Texts  []machine.TextID
	Rooms  []int32
	Won    bool
}

// EndsLike reports whether a turn wins or, if another ends the game without a goal, ends it by the same rules.
func (m *Moment) EndsLike(end *Moment) bool {
	return m.Won || !end.Won && !m.At.Waiting() && slices.Equal(m.Rules, end.Rules)
}

// Player plays commands on the interpreter, as quickly as the goal allows.
type Player struct {
	Moment
	// Avoided says that the last turn did what the monitor does not allow.
	Avoided bool
	config  *learn.Config
	world   *machine.World
	row     *machine.Row
}

// NewPlayer returns a player at the origin.
func (f *Finder) NewPlayer() *Player {
	p := &Player{config: &f.Model.Config, world: f.Model.World(), row: f.Row.Clone()}
	p.At, p.Values = p.config.At, p.row.Values
	// Trials give up on a loop early. A route is verified with the full allowance.
	p.row.MostSteps = min(machine.MaxSteps, 20_000+100*(len(p.world.Rules)+len(p.world.Objects)))
	p.row.Detail = machine.Silent
	isDescription := func(text machine.TextID) bool { return p.world.Texts[text].Kind == machine.Description }
	if goal := p.config.Goal; goal != nil && (goal.Computed() || slices.ContainsFunc(goal.Texts, isDescription)) {
		p.row.Detail = machine.WithText
	}
	if len(p.config.Monitor.AvoidTexts) > 0 {
		p.row.Detail = machine.WithText
	}
	return p
}

// After returns a player who has played some commands.
func (f *Finder) After(commands []learn.Command) *Player {
	p := f.NewPlayer()
	for range p.playAlong(commands) {
	}
	return p
}

// States returns the state at each prompt that some commands lead to, for as long as the explorer would follow them.
func (f *Finder) States(commands []learn.Command) (states []loss.State) {
	p := f.NewPlayer()
	for range p.playAlong(commands) {
		states = append(states, loss.State{At: p.At, Values: slices.Clone(p.Values)})
	}
	return states
}

// Log returns what happened in the last turn.
func (p *Player) Log() *machine.Log { return &p.row.Log }

// CopyFrom puts the player where another is.
func (p *Player) CopyFrom(other *Player) {
	p.row.CopyFrom(other.row)
	p.At, p.Values = other.At, p.row.Values
}

// Place puts the player in a state.
func (p *Player) Place(state loss.State) {
	p.At = state.At
	copy(p.Values, state.Values)
}

// ExplainMisses makes each turn's log say why the rules that were tried did not fire.
func (p *Player) ExplainMisses() { p.row.Detail = machine.WithReasons }

// begin readies a turn. The command with index 0 is the opening.
func (p *Player) begin(index int, command learn.Command) {
	p.row.Begin()
	p.row.Dice = machine.Dice{Given: command.Draws, Luck: machine.Never}
	if index > 0 {
		p.row.Listen(p.config.Game, p.At, command.Phrase, false)
	} else {
		p.row.Log.Rooms = append(p.row.Log.Rooms, p.At.Room)
	}
}

// Play plays one command, and reports whether the explorer would go on from there.
func (p *Player) Play(index int, command learn.Command) (goesOn bool) {
	p.Before = loss.State{At: p.At, Values: append(p.Before.Values[:0], p.Values...)}
	p.begin(index, command)
	if index > 0 || p.At.MidTurn() {
		p.At = p.row.Run(p.config.Game, p.At)
	}
	log := &p.row.Log
	p.Rules, p.Texts, p.Rooms = log.Rules, log.Texts, log.Rooms
	ruling := p.config.Monitor.Rule(p.world, p.row, p.At)
	p.Won, p.Avoided = ruling == learn.Wins || p.config.Won || p.reachedGoal(), ruling == learn.Avoided
	return !p.Avoided && p.isFollowed() && p.At.Waiting() && !p.Won
}

// playAlong plays a route from its opening, and yields the index of each command after which the explorer would go on.
func (p *Player) playAlong(route []learn.Command) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, command := range route {
			goesOn := p.Play(i, command)
			if !goesOn || !yield(i) {
				return
			}
		}
	}
}

// PlayBySteps plays one command, and calls visit after each step with the point that the step began at.
func (p *Player) PlayBySteps(index int, command learn.Command, visit func(before machine.Point)) {
	p.begin(index, command)
	for n := 0; n < machine.MaxSteps && (p.At.MidTurn() || n == 0 && index > 0); n++ {
		before := p.At
		p.At = p.config.Game.Step(p.row, p.At)
		visit(before)
	}
}

func (p *Player) reachedGoal() bool {
	goal := p.config.Goal
	switch {
	case goal == nil:
		return false
	case p.row.Detail > machine.Silent || goal.Room != nil:
		return goal.Reached(&p.row.Log)
	}
	return slices.ContainsFunc(p.Texts, func(text machine.TextID) bool { return slices.Contains(goal.Texts, text) })
}

// isFollowed reports whether the last turn took only the shortcuts and restarts that are followed.
func (p *Player) isFollowed() bool {
	followed := !p.row.Log.Restarted
	for _, rule := range p.Rules {
		role := p.world.Rules[rule].Role
		asked := role != machine.Ordinary && p.config.Follow != nil && p.config.Follow(rule, p.Before.At.Room)
		if asked || role == machine.Shortcut && p.config.TypeShortcuts {
			followed = true
		} else if role == machine.Shortcut {
			return false
		}
	}
	return followed
}
