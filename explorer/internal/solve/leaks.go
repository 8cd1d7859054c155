package solve

import (
	"context"
	"slices"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/explorer/internal/prove"
	"awstest/explorer/internal/witness"
)

// A leak is a rule that takes an object out of the player's hands and leaves its weight in the total.
// One that can be repeated fills the total with nothing, until the player can pick up no more.

// leakOut looks for a real state that is lost to leaks, and returns nil if it finds none. It steers towards the states
// that an opponent has beaten, and then proves from the one that it comes to, which is cheap once little can be taken.
func (s *Solver) leakOut(ctx context.Context, j *judgement, relaxed loss.Oracle) *evidence.Losses {
	leaks := j.beaten.Leaks()
	if len(leaks) == 0 {
		return nil
	}
	finder, total, tries := s.finder(), j.Vars[0], 0
	route := s.shortWin(ctx, finder, s.winningCommands())
	finder.Model = j.model
	var prompts []learn.Position
	for _, state := range finder.States(route) {
		if at, located := j.model.Locate(state.At, state.Values); located {
			prompts = append(prompts, at)
		}
	}
	distance := j.beaten.TowardsFullest(prompts)
	if distance == nil {
		return nil
	}
	for commands := range finder.Steer(ctx, route, distance, mostSteered) {
		p := finder.After(commands)
		from, located := j.model.Locate(p.At, p.Values)
		leak, leaked := commonestLeak(finder, commands, leaks)
		if tries++; tries > mostTries {
			break
		}
		if !located || !leaked || !relaxed.Hopeful(p.State) {
			continue
		}
		limits := s.budget.proofLimits(brief, pairedShare, "filling "+j.model.World().Variables[total].Name)
		at := sample{commands, p.State, from}
		if oracle, _ := s.proveLost(ctx, j.model, at, limits); oracle != nil {
			cause := loss.Cause{Kind: loss.ByLeak, Rule: leak.Rule, Var: leak.Object, Resource: total}
			losses := at.losses(j.model, oracle, cause)
			for _, other := range leaks {
				losses.Classes[0].OtherLeaks = append(losses.Classes[0].OtherLeaks, other.Rule)
			}
			return losses
		}
	}
	return nil
}

// commonestLeak returns the leak that takes its object most often on a route.
func commonestLeak(f *witness.Finder, route []learn.Command, leaks []prove.Leak) (commonest prove.Leak, found bool) {
	p, counts := f.NewPlayer(), map[prove.Leak]int{}
	for i, command := range route {
		p.Play(i, command)
		for _, leak := range leaks {
			if slices.Contains(p.Rules, leak.Rule) && p.Values[leak.Object] != p.Before.Values[leak.Object] {
				counts[leak]++
			}
			if counts[leak] > counts[commonest] {
				commonest = leak
			}
		}
	}
	return commonest, len(counts) > 0
}
