package diagnose

import (
	"slices"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/explorer/internal/witness"
	"awstest/internal/machine"
)

// change is a variable taking a new value in the course of a route.
type change struct {
	turn, step int
	rule       machine.RuleID
	old        int
}

// replay is a route played step by step.
type replay struct {
	*Diagnoser
	player   *witness.Player
	oracle   loss.Oracle
	commands []learn.Command
	changes  map[machine.Var][]change
	// from is the room in which the last turn began, mover the rule that last moved
	// the player in it, and actor the last to change an object or a marker.
	from         int32
	mover, actor machine.RuleID
}

func (d *Diagnoser) replay(commands []learn.Command, oracle loss.Oracle) *replay {
	r := &replay{Diagnoser: d, player: d.NewPlayer(), oracle: oracle, commands: commands}
	r.changes = map[machine.Var][]change{}
	known, steps := slices.Clone(r.player.Values), 0
	for turn, command := range commands {
		r.from, r.mover, r.actor = r.player.At.Room, machine.NoRule, machine.NoRule
		rule, fired := machine.NoRule, 0
		r.player.PlayBySteps(turn, command, func(before machine.Point) {
			rules := r.player.Log().Rules
			firedNow := len(rules) > fired
			if firedNow {
				rule, fired = rules[len(rules)-1], len(rules)
			}
			if r.player.At.Room != before.Room {
				r.mover = rule
			}
			steps++
			r.noteChanges(known, change{turn: turn, step: steps, rule: rule}, firedNow)
		})
	}
	return r
}

func (r *replay) noteChanges(known []int, c change, firedNow bool) {
	for v, value := range r.player.Values {
		if value == known[v] {
			continue
		}
		noted := c
		noted.old, known[v] = known[v], value
		switch variable := &r.world.Variables[v]; {
		case variable.PerTurn() || variable.Use != machine.ForRules:
			continue
		case variable.Kind != machine.Number:
			r.actor = c.rule
		case !firedNow: // The engine counts some counters down by itself.
			noted.rule = machine.NoRule
		}
		r.changes[machine.Var(v)] = append(r.changes[machine.Var(v)], noted)
	}
}

func (r *replay) lastTurn() int { return len(r.commands) - 1 }

func (r *replay) changedInLastTurn(v machine.Var) bool {
	changes := r.changes[v]
	return len(changes) > 0 && changes[len(changes)-1].turn == r.lastTurn()
}

func (r *replay) state() loss.State { return r.player.State }

func (r *replay) room() int32 { return r.player.At.Room }
