package witness

import (
	"context"
	"slices"

	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// Tours returns routes that between them fire some rules. It takes a first route, if there is one, and then
// one to each rule that is still unfired. On the way each route stops for any other rule that it can fire.
func (f *Finder) Tours(
	ctx context.Context, first []learn.Command, rules []machine.RuleID, to func(machine.RuleID) []learn.Command,
) []Route {
	t := &tourer{Finder: f, unfired: map[machine.RuleID]bool{}}
	for _, rule := range rules {
		t.unfired[rule] = true
	}
	t.add(first)
	for _, rule := range rules {
		if t.unfired[rule] && ctx.Err() == nil {
			t.add(f.Shorten(ctx, to(rule), Target{Holds: func(m *Moment) bool { return slices.Contains(m.Rules, rule) }}))
		}
	}
	return t.routes
}

type tourer struct {
	*Finder
	unfired map[machine.RuleID]bool
	routes  []Route
}

func (t *tourer) add(commands []learn.Command) {
	if commands == nil {
		return
	}
	p := t.NewPlayer()
	var longer []learn.Command
	goesOn := true
	play := func(command learn.Command) {
		goesOn = p.Play(len(longer), command)
		longer = append(longer, learn.Command{Phrase: command.Phrase, Draws: slices.Clone(p.Log().Draws)})
		for _, rule := range p.Rules {
			delete(t.unfired, rule)
		}
	}
	for i, command := range commands {
		play(command)
		// Within the route a stop must change nothing. After it, anything goes.
		for goesOn {
			extra, found := t.extraCommand(p, i+1 < len(commands))
			if !found {
				break
			}
			play(extra)
		}
	}
	if route, ok := t.Verify(longer, Target{Holds: func(*Moment) bool { return true }}); ok {
		t.routes = append(t.routes, route)
	}
}

// extraCommand returns a command that fires an unfired rule. It prefers one after which play goes on.
func (t *tourer) extraCommand(p *Player, mustKeepState bool) (best learn.Command, found bool) {
	from, located := t.Model.Locate(p.At, p.Values)
	if !located {
		return best, false
	}
	isUnfired := func(rule machine.RuleID) bool { return t.unfired[rule] }
	isUnfiredRule := func(fact learn.Fact) bool { return isUnfired(machine.RuleID(fact)) }
	trial := t.NewPlayer()
	for _, move := range t.Model.MovesFrom(from) {
		if move.Words == nil || !slices.ContainsFunc(move.Facts, isUnfiredRule) {
			continue
		}
		phrase, _ := t.Model.Spell(from.Point, move)
		command := learn.Command{Phrase: phrase, Draws: move.Draws}
		trial.CopyFrom(p)
		goesOn := trial.Play(1, command)
		if trial.At.Stop == machine.Broken || !goesOn && !trial.At.Over() || !slices.ContainsFunc(trial.Rules, isUnfired) {
			continue
		}
		to, _ := t.Model.Locate(trial.At, trial.Values)
		if goesOn && to.Point == from.Point && slices.Equal(to.Values, from.Values) {
			return command, true
		}
		if !mustKeepState && (!found || goesOn) {
			best, found = command, true
		}
	}
	return best, found
}
