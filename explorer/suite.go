package explorer

import (
	"slices"

	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// suite is routes being made to fire every live rule.
type suite struct {
	*exploration
	model   *learn.Model
	unfired map[machine.RuleID]bool
}

// makeSuite takes the winning route, and then one to each rule that is still
// unfired. On the way each route stops for any other rule that it can fire.
func (x *exploration) makeSuite() {
	s := &suite{x, x.seen.Model(), map[machine.RuleID]bool{}}
	for i, rule := range x.world.Rules {
		if !rule.Builtin && rule.Role != machine.Shortcut && rule.Role != machine.Housekeeping && x.seen.Shown(learn.Fact(i)) {
			s.unfired[machine.RuleID(i)] = true
		}
	}
	s.add(x.winning)
	for i := 0; i < len(x.world.Rules) && x.ctx.Err() == nil; i++ {
		if rule := machine.RuleID(i); s.unfired[rule] {
			fires := target{holds: func(m *moment) bool { return slices.Contains(m.rules, rule) }}
			s.add(x.shorten(s.model.Commands(x.seen.ToFact(s.model.RuleFact(rule))), fires))
		}
	}
}

func (s *suite) add(commands []learn.Command) {
	if commands == nil {
		return
	}
	p := s.newPlayer()
	var longer []learn.Command
	goesOn := true
	play := func(command learn.Command) {
		goesOn = p.take(len(longer), command)
		longer = append(longer, learn.Command{Phrase: command.Phrase, Draws: slices.Clone(p.row.Log.Draws)})
		for _, rule := range p.rules {
			delete(s.unfired, rule)
		}
	}
	for i, command := range commands {
		play(command)
		// Within the route a stop must change nothing. After it, anything goes.
		for goesOn {
			aside, found := s.aside(p, i+1 < len(commands))
			if !found {
				break
			}
			play(aside)
		}
	}
	if route, ok := s.verify(longer, target{holds: func(*moment) bool { return true }}); ok {
		s.result.Suite = append(s.result.Suite, route)
	}
}

// aside returns a command that fires an unfired rule. It prefers one after which play goes on.
func (s *suite) aside(p *player, mustKeepState bool) (best learn.Command, found bool) {
	from, located := s.model.Locate(p.at, p.row.Values)
	if !located {
		return best, false
	}
	trial := s.newPlayer()
	for _, move := range s.model.MovesFrom(from) {
		if move.Words == nil || !slices.ContainsFunc(move.Facts, func(fact learn.Fact) bool { return s.unfired[machine.RuleID(fact)] }) {
			continue
		}
		phrase, _ := s.model.Spell(from.Point, move)
		command := learn.Command{Phrase: phrase, Draws: move.Draws}
		trial.copyFrom(p)
		goesOn := trial.take(1, command)
		if trial.at.Stop == machine.Broken || !goesOn && !trial.at.Over() || !slices.ContainsFunc(trial.rules, func(rule machine.RuleID) bool { return s.unfired[rule] }) {
			continue
		}
		to, _ := s.model.Locate(trial.at, trial.values)
		if goesOn && to.Point == from.Point && slices.Equal(to.Values, from.Values) {
			return command, true
		}
		if !mustKeepState && (!found || goesOn) {
			best, found = command, true
		}
	}
	return best, found
}
