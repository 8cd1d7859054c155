package explorer

import (
	"slices"

	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// change is a variable taking a new value in the course of a route.
type change struct {
	turn, step int
	rule       machine.RuleID
	old        int
}

// story is a route played step by step.
type story struct {
	*player
	commands []learn.Command
	changes  map[machine.Var][]change
	// from is the room in which the last turn began, mover the rule that last moved the player in it, and actor the last to change anything.
	from         int32
	mover, actor machine.RuleID
	// fatal is the first turn after which the game is lost.
	fatal int
}

func (x *exploration) retell(commands []learn.Command) *story {
	s := &story{player: x.newPlayer(), commands: commands, changes: map[machine.Var][]change{}, fatal: -1}
	known, steps := slices.Clone(s.row.Values), 0
	for turn, command := range commands {
		s.from, s.mover, s.actor = s.at.Room, machine.NoRule, machine.NoRule
		s.begin(turn, command)
		rule := machine.NoRule
		for n := 0; n < machine.MaxSteps && (s.at.MidTurn() || n == 0 && turn > 0); n++ {
			fired, room := len(s.row.Log.Rules), s.at.Room
			s.at, steps = x.config.Game.Step(s.row, s.at), steps+1
			firedNow := len(s.row.Log.Rules) > fired
			if firedNow {
				rule = s.row.Log.Rules[len(s.row.Log.Rules)-1]
			}
			if s.at.Room != room {
				s.mover = rule
			}
			s.noteChanges(known, change{turn: turn, step: steps, rule: rule}, firedNow)
		}
		if s.fatal < 0 && x.losses != nil && x.losses.Lost(s.at, s.row.Values) {
			s.fatal = turn
		}
	}
	return s
}

func (s *story) noteChanges(known []int, c change, firedNow bool) {
	for v, value := range s.row.Values {
		variable := &s.world.Variables[v]
		if value == known[v] || variable.PerTurn() || variable.Use != machine.ForRules {
			continue
		}
		noted := c
		noted.old, known[v] = known[v], value
		if variable.Kind != machine.Number {
			s.actor = c.rule
		} else if !firedNow {
			// The engine counts some counters down by itself.
			noted.rule = machine.NoRule
		}
		s.changes[machine.Var(v)] = append(s.changes[machine.Var(v)], noted)
	}
}

// cause is why a state is lost.
type cause struct {
	// v is a variable with another value of which it would not be, or NoVar.
	v     machine.Var
	value int
	// undone says that the variable once had such a value. Rule and turn then took it away; otherwise they are those that lost the game.
	undone bool
	rule   machine.RuleID
	turn   int
	source machine.Source
	// barred is an exit of a dead end that the rule keeps the player from taking.
	barred string
}

// diagnose asks which single change would mend the last state of a story. It
// prefers undoing something to doing something, an object or a marker to a counter,
// the player's doing to the game's, and then what changed last.
func (s *story) diagnose() cause {
	best, bestRank, bestStep := cause{v: learn.NoVar}, -1, 0
	for i := range s.world.Variables {
		v, variable := machine.Var(i), &s.world.Variables[i]
		repairs := s.losses.Repairs(s.at, s.row.Values, v)
		if len(repairs) == 0 {
			continue
		}
		c, step, rank := cause{v: v, value: s.row.Values[v]}, 0, map[machine.Kind]int{machine.Place: 2, machine.Flag: 1}[variable.Kind]
		// An object's earlier places are often no repair as they stand: in the hand it would also count towards a weight.
		changes := s.changes[v]
		if slices.ContainsFunc(changes, func(c change) bool {
			return (repairs.Has(c.old) || variable.Kind == machine.Place) && (c.turn > 0 || len(s.commands) == 1)
		}) {
			last := changes[len(changes)-1]
			c.undone, c.rule, c.turn, step, rank = true, last.rule, last.turn, last.step, 4
		}
		if c.undone && variable.Kind == machine.Number {
			rank = 3
		} else if c.undone && !s.seen.Model().Automatic(c.rule) {
			rank = 5
		}
		if rank > bestRank || rank == bestRank && step > bestStep {
			best, bestRank, bestStep = c, rank, step
		}
	}
	if best.undone && s.world.Variables[best.v].Kind == machine.Number {
		s.blameTimer(&best)
	}
	if best.undone && best.rule != machine.NoRule {
		best.source = s.world.Rules[best.rule].Source
		return best
	}
	best.turn = len(s.commands) - 1
	best.rule, best.source = s.blameLastTurn()
	if best.v == learn.NoVar {
		s.blameBarrier(&best)
	}
	return best
}

// blameTimer moves the blame for a counter that ticks: to the rule by which the player set it running, or else to one that tests it.
func (s *story) blameTimer(c *cause) {
	changes := s.changes[c.v]
	run := len(changes) - 1
	for run > 0 && changes[run-1].rule == c.rule {
		run--
	}
	switch {
	case c.rule != machine.NoRule && !s.ticks(changes[run:]):
	case run > 0 && changes[run-1].rule != machine.NoRule && changes[run-1].turn > 0:
		c.rule, c.turn = changes[run-1].rule, changes[run-1].turn
	default:
		if tester := s.testerOf(c.v); tester != machine.NoRule {
			c.rule = tester
		}
	}
}

// ticks reports whether a run of changes comes of time passing, and not of one command given again and again.
func (s *story) ticks(run []change) bool {
	phrase := s.commands[run[0].turn].Phrase
	idle, _ := s.seen.Model().Idle(s.at)
	return len(run) > 1 && (phrase == idle || slices.ContainsFunc(run, func(c change) bool { return s.commands[c.turn].Phrase != phrase }))
}

// testerOf returns a rule that depends on a counter, preferring one that ends the game.
func (s *story) testerOf(v machine.Var) machine.RuleID {
	model, tester := s.seen.Model(), machine.NoRule
	level, kept := model.Level(v)
	for i := 0; kept && i < len(model.Points); i++ {
		for _, move := range model.Points[i].Moves {
			rule := model.LastRule(move)
			if rule == machine.NoRule || !slices.ContainsFunc(move.Changes, func(c learn.Change) bool { return c.Level == level && c.Guard != nil }) {
				continue
			}
			if to := model.Points[move.To]; to.Kind == learn.Ending && !s.isWin(&to.Key) {
				return rule
			}
			if tester == machine.NoRule {
				tester = rule
			}
		}
	}
	return tester
}

// blameBarrier blames the rule that stops the player from taking a plain exit out of a dead end, if one does.
func (s *story) blameBarrier(c *cause) {
	room := s.world.Room(s.at.Room)
	if room == nil || s.at.Room == s.from || !s.losses.DeadEnd(s.at, s.row.Values) {
		return
	}
	for _, exit := range room.Exits {
		trial := s.newPlayer()
		trial.copyFrom(s.player)
		trial.take(1, learn.Command{Phrase: exit.Direction})
		if len(s.config.Game.Meanings(exit.Direction)) > 0 && len(trial.rules) > 0 && !s.world.Rules[trial.rules[0]].Builtin {
			c.rule, c.source, c.barred = trial.rules[0], s.world.Rules[trial.rules[0]].Source, exit.Direction
			return
		}
	}
}

// blameLastTurn returns the rule that answers for the last turn, or else the room that it led into by a plain exit.
func (s *story) blameLastTurn() (machine.RuleID, machine.Source) {
	from, here := s.world.Room(s.from), s.world.Room(s.at.Room)
	rule := s.actor
	if s.at.Room != s.from {
		rule = s.mover
		plain := from != nil && slices.ContainsFunc(from.Exits, func(exit machine.Passage) bool { return exit.To == s.at.Room })
		if plain && (rule == machine.NoRule || !s.world.Rules[rule].Local) {
			rule = s.actor
		}
	} else if rules := s.row.Log.Rules; rule == machine.NoRule && len(rules) > 0 {
		rule = rules[0]
	}
	switch {
	case rule != machine.NoRule:
		return rule, s.world.Rules[rule].Source
	case here != nil:
		return rule, here.Source
	case from != nil:
		return rule, from.Source
	}
	return rule, machine.Source{File: s.game.Path()}
}
