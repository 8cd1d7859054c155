package solve

import (
	"context"
	"slices"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/explorer/internal/prove"
	"awstest/explorer/internal/witness"
	"awstest/internal/machine"
)

// prove finds the states of a model: first those of ordinary play, and then those that its shortcuts lead to.
//
// A password that is typed in the wrong chapter can mix the chapters' states into far more than
// ordinary play has. Such a shortcut is usually a trap, too. So in a large game each shortcut is
// first tried along the way to win, and one that is shown to be a trap is followed no further.
func (s *Solver) prove(ctx context.Context, model *learn.Model, limits prove.Limits) *prove.Proof {
	proof := prove.Reach(ctx, model, limits)
	if !model.Config.TypeShortcuts || proof.Err() != nil {
		return proof
	}
	rooms := evidence.Rooms(proof)
	missesRoom := func(room machine.Room) bool { return !rooms[room.Number] }
	if s.shortcutTraps == nil && s.Won != nil && proof.Work() > smallProof && !slices.ContainsFunc(model.World().Rooms, missesRoom) {
		s.shortcutTraps = s.tryShortcuts(ctx, proof)
	}
	var traps []machine.RuleID
	for _, losses := range s.shortcutTraps {
		traps = append(traps, losses.Classes[0].Rule)
	}
	proof.TakeShortcuts(ctx, traps)
	return proof
}

// tryShortcuts types each shortcut at some prompts on a way to win, and returns the losses of those that are traps there.
func (s *Solver) tryShortcuts(ctx context.Context, proof *prove.Proof) (traps []evidence.Losses) {
	model := proof.Model()
	finder := &witness.Finder{Origin: s.problem.Origin, Model: model}
	route := wayToWin(proof, s.Won)
	ends := func(m *witness.Moment) bool { return m.Won || !m.At.Waiting() }
	last := finder.After(route)
	route = finder.Shorten(ctx, route, witness.Target{Ends: ends, Holds: func(m *witness.Moment) bool {
		return ends(m) && (m.Won || !last.Won && slices.Equal(m.Rules, last.Rules))
	}})
	for id, rule := range model.World().Rules {
		if rule.Role != machine.Shortcut {
			continue
		}
		if trap := s.tryShortcut(finder, route, machine.RuleID(id)); trap != nil {
			traps = append(traps, *trap)
		}
	}
	return traps
}

func (s *Solver) tryShortcut(finder *witness.Finder, route []learn.Command, rule machine.RuleID) *evidence.Losses {
	model, tried := finder.Model, map[string]bool{}
	hopeful := func(key *learn.Key) bool { return s.Won(key) || key.IsGap() }
	for sample := 1; sample <= shortcutSamples && len(route) > 1; sample++ {
		commands := slices.Clone(route[:1+(len(route)-2)*sample/shortcutSamples])
		commands = append(commands, learn.Command{Phrase: model.World().Rules[rule].Command})
		p := finder.After(commands)
		at, located := model.Locate(p.At, p.Values)
		followed := model.Config.Follow != nil && model.Config.Follow(rule, p.Before.At.Room)
		if !located || followed || !slices.Contains(p.Rules, rule) || tried[at.Key()] {
			continue
		}
		tried[at.Key()] = true
		if !model.MayReach(at, hopeful) {
			cause := loss.Cause{Kind: loss.ByShortcut, Rule: rule, Var: learn.NoVar, Resource: learn.NoVar}
			class := loss.Class{Cause: cause, Room: p.At.Room, Example: func() []learn.Command { return commands }}
			return &evidence.Losses{Model: model, Oracle: loss.ByAnalysis(model, p.At, hopeful), Classes: []loss.Class{class}}
		}
	}
	return nil
}

// wayToWin returns commands that lead to the goal in a model, or nil.
func wayToWin(states evidence.States, won func(*learn.Key) bool) []learn.Command {
	for i, point := range states.Model().Points {
		if point.Final() && won(&point.Key) && states.Reached(int32(i)) {
			return states.Model().Commands(states.ToPoint(int32(i)))
		}
	}
	return nil
}
