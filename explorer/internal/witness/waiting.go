package witness

import (
	"slices"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/internal/machine"
)

// Idle returns a command that only lets a turn pass for a player.
func (f *Finder) Idle(p *Player) learn.Command {
	phrase, ok := f.Model.Idle(p.At)
	if !ok {
		phrase = p.world.Idle
	}
	return learn.Command{Phrase: phrase}
}

// ticks reports whether waiting changes one of some counters. It plays
// the turn on a trial player, and reports whether play goes on.
func ticks(p, trial *Player, idle learn.Command, counters []machine.Var) (ticks, goesOn bool) {
	trial.CopyFrom(p)
	goesOn = trial.Play(1, idle)
	return slices.ContainsFunc(counters, func(v machine.Var) bool { return trial.Values[v] != p.Values[v] }), goesOn
}

// TickingStarts returns the beginnings of a route after which waiting runs a timer:
// each at which the timer has just started or been wound, and the last.
func (f *Finder) TickingStarts(route []learn.Command, timer []machine.Var) (starts [][]learn.Command) {
	p, trial := f.NewPlayer(), f.NewPlayer()
	var expected []int // the timer's values if it goes on ticking
	last := 0
	for i := range p.playAlong(route) {
		running, _ := ticks(p, trial, f.Idle(p), timer)
		if running && !slices.Equal(expected, valuesOf(p, timer)) {
			starts = append(starts, route[:i+1])
		} else if running {
			last = i + 1
		}
		expected = nil
		if running {
			expected = valuesOf(trial, timer)
		}
	}
	if last > 0 {
		starts = append(starts, route[:last])
	}
	return starts
}

func valuesOf(p *Player, vars []machine.Var) []int {
	values := make([]int, len(vars))
	for i, v := range vars {
		values[i] = p.Values[v]
	}
	return values
}

// WaitOut adds waiting to some commands, for at most so many turns, until a timer stops or
// one more turn would end the game. It returns the longer commands, and the state after them.
func (f *Finder) WaitOut(commands []learn.Command, timer []machine.Var, most int) ([]learn.Command, loss.State) {
	p, trial := f.After(commands), f.NewPlayer()
	commands, idle := slices.Clone(commands), f.Idle(p)
	for range most {
		running, goesOn := ticks(p, trial, idle, timer)
		if !running || !goesOn {
			break
		}
		commands = append(commands, learn.Command{Phrase: idle.Phrase, Draws: slices.Clone(trial.Log().Draws)})
		p, trial = trial, p
	}
	return commands, p.State
}
