package solve

import (
	"context"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/prove"
	"awstest/explorer/internal/verdict"
	"awstest/internal/machine"
)

// proveExactly makes a first attempt at the exact proof. Where that finishes, it answers everything and is the quickest.
func (s *Solver) proveExactly(ctx context.Context) {
	model := s.learned(ctx)
	switch {
	case model == nil:
	case len(largeResources(model)) > 0:
		s.attemptExactly(ctx, brief)
	default:
		s.attemptExactly(ctx, ordinary)
	}
}

// proveAtLength gives the exact proof the rest of the budget.
func (s *Solver) proveAtLength(ctx context.Context) {
	if s.exactIsOpen && s.exact != nil && !s.exact.Config.Interpret {
		s.attemptExactly(ctx, lastEffort(s.exact))
	}
}

// lastEffort sets no limit on the proof of a model whose states are sure to be finite.
func lastEffort(model *learn.Model) effort {
	if slices.ContainsFunc(model.Levels, func(level learn.Level) bool { return level.Values.Size() == machine.Max }) {
		return stubborn
	}
	return unlimited
}

func (s *Solver) attemptExactly(ctx context.Context, e effort) {
	for model := s.learned(ctx); model != nil; model = s.learned(ctx) {
		proof := s.prove(ctx, model, s.budget.proofLimits(e, s.proofShare(), "proving"))
		if !s.widen(proof) {
			s.adoptExact(proof)
			return
		}
	}
}

func (s *Solver) adoptExact(proof *prove.Proof) {
	s.exactIsOpen, s.Stopped = isOutOfWork(proof.Err()), proof.Err()
	switch {
	case proof.Err() == nil:
		s.adoptAll(proof)
	case s.budget.Method == Prove && (s.Under == nil || proof.Count().Cmp(s.Under.Count()) > 0):
		s.Under = proof
	default:
		debug.FreeOSMemory()
	}
}

func (s *Solver) proofShare() int64 {
	if s.Under != nil {
		return sharedShare
	}
	return aloneShare
}

// widen adds the counter values that play reached but the model lacks, so that the game
// can be learned again. It reports whether it did, which it does not if they are too many.
func (s *Solver) widen(states evidence.States) (widened bool) {
	for i, point := range states.Model().Points {
		if !point.IsGap() || point.Var == learn.NoVar || !states.Reached(int32(i)) {
			continue
		}
		if s.config.Interpret {
			s.config.Keep, widened = append(slices.Clip(s.config.Keep), point.Var), true
			continue
		}
		// Taking in the neighbours too keeps down the number of times that a game is learned.
		known := s.config.Known[point.Var]
		more, margin := known, max(states.Model().Config.Known[point.Var].Size(), 16)
		rooms := placesOf(states.Model().World(), point.Var)
		for _, span := range states.Values(int32(i), point.Var).Minus(known) {
			more = more.Union(machine.Range(span.Lo-margin, span.Hi+margin)).Union(rooms)
		}
		if more.Size() > known.Size() && more.Size() <= mostKnown {
			all := map[machine.Var]machine.Set{}
			maps.Copy(all, s.config.Known)
			all[point.Var], s.config.Known, widened = more, all, true
		}
	}
	if widened {
		s.exact, s.relaxable = nil, nil
	}
	return widened
}

// placesOf returns the likely values of an object's place: 0 and the rooms, unless they are many.
func placesOf(world *machine.World, v machine.Var) machine.Set {
	numbers := []int{0}
	for _, room := range world.Rooms {
		numbers = append(numbers, int(room.Number))
	}
	if world.Variables[v].Kind != machine.Place || len(numbers) > mostKnown/3 {
		return nil
	}
	return machine.SetOf(numbers...)
}

// proveWithFixedTexts tries the exact proof on a goal that one text holds whole, although the game could also compose it.
// More ways to win cannot strand anybody, so the proof is kept if it shows that nobody is stranded.
func (s *Solver) proveWithFixedTexts(ctx context.Context) {
	if len(s.config.Goal.Texts) == 0 || s.budget.Method == Search {
		return
	}
	s.proveExactly(ctx)
	if v := s.verdicts(); v.Exact() && v.Winnable() == verdict.Yes {
		s.findLosses(ctx)
		if s.verdicts().AllCauses(s.witnessed) {
			return
		}
		s.problem.Solution = s.winningCommands()
	}
	s.Under, s.Over, s.Losses, s.exactIsOpen = nil, nil, nil, false
}

// goalGaps returns what keeps a model from seeing every way to a goal.
func goalGaps(goal *machine.Goal, world *machine.World) []evidence.Gap {
	if !goal.Computed() {
		return nil
	}
	reason := "The game can put the goal's text together as it runs, so awstest can search for that text " +
		"but cannot prove it out of reach. Use a message or a room as the goal, or more of the text."
	if goal.Unwritten() {
		reason = fmt.Sprintf("No text of the game says %q; check the spelling.", goal.Phrase)
		if nearest := goal.Nearest(world); nearest != "" {
			reason += fmt.Sprintf(" Did you mean %q?", nearest)
		}
	}
	return []evidence.Gap{{Hides: evidence.HidesWins, Reason: reason}}
}
