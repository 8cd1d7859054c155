package solve

import (
	"context"
	"errors"
	"slices"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/explorer/internal/prove"
	"awstest/explorer/internal/search"
	"awstest/explorer/internal/verdict"
)

// findLosses works out the losing turns afresh, from the best that is known of what play can reach.
func (s *Solver) findLosses(ctx context.Context) {
	before, witnessedBefore := s.Losses, s.witnessed
	s.Losses, s.witnessed = nil, verdict.Witnessed{Win: true, Causes: map[loss.Cause]bool{}}
	for _, trap := range s.shortcutTraps {
		s.addReal(&trap)
	}
	if proof, ok := s.Under.(*prove.Proof); ok && proof.Err() == nil {
		s.addReal(s.solveProof(ctx, proof))
	}
	if !s.verdicts().Exact() {
		s.findRelaxedLosses(ctx)
	}
	if s.Searched && (s.search.Done() || !slices.ContainsFunc(s.Losses, isWhole)) {
		s.addReal(s.solveSearch(ctx))
	}
	if estimate, ok := s.Over.(*learn.Estimate); ok && s.Searched {
		s.addReal(s.analyseMishaps(ctx, estimate.Model()))
	}
	if !s.keepGoing(ctx) && len(before) > 0 {
		s.Losses, s.witnessed = before, witnessedBefore
	}
}

func isWhole(losses evidence.Losses) bool { return losses.Of != nil }

// addReal adds losses, if there are any, whose examples are sure to work.
func (s *Solver) addReal(losses *evidence.Losses) {
	if losses == nil {
		return
	}
	s.Losses = append(s.Losses, *losses)
	for _, class := range losses.Classes {
		s.witnessed.Causes[class.Cause] = true
	}
}

// solveProof returns the losses of a finished proof, or nil.
func (s *Solver) solveProof(ctx context.Context, proof *prove.Proof) *evidence.Losses {
	if losses, done := s.solved[proof]; done {
		return losses
	}
	s.solved[proof] = nil
	solved, err := proof.Solve(ctx, s.Won)
	if err != nil {
		s.Stopped = err
		return nil
	}
	losses := &evidence.Losses{Model: proof.Model(), Oracle: solved, DeadEnds: solved.DeadEnds(), Of: proof}
	if s.verdicts().Winnable() == verdict.Yes {
		losses.Classes, err = solved.Classes(ctx, s.Resources)
	}
	if err != nil {
		s.Stopped, losses.Of = err, nil
	}
	s.solved[proof] = losses
	return losses
}

// solveSearch returns the losses that the search's own graph proves, or nil.
func (s *Solver) solveSearch(ctx context.Context) *evidence.Losses {
	solved, err := s.search.Solve(ctx, s.Won)
	if err != nil {
		return nil
	}
	losses := &evidence.Losses{Model: s.search.Model(), Oracle: solved.Oracle, DeadEnds: solved.DeadEnds()}
	blamer := &loss.Blamer{Model: losses.Model, Oracle: losses.Oracle, Resources: s.Resources}
	wants := &wants{Solver: s, byForgotten: map[string]loss.Oracle{}}
	if s.verdicts().Winnable() == verdict.Yes {
		wanting := func(state loss.State) ([]*learn.Resource, bool) { return wants.of(ctx, state) }
		losses.Classes, err = solved.Classes(ctx, blamer, wanting)
	}
	if err == nil && s.search.Done() {
		losses.Of = s.search
	}
	return losses
}

// findRelaxedLosses lists the causes of the relaxed game, looks for
// real commands for each, and then judges each forgotten resource.
func (s *Solver) findRelaxedLosses(ctx context.Context) {
	switch over := s.Over.(type) {
	case *learn.Estimate:
		if s.Searched {
			s.addReal(s.consult(ctx, s.search, over.Model(), loss.ByPoints(over, s.Won)))
		}
	case *prove.Proof:
		if evidence.Space(s.Under) == s.Over {
			return
		}
		relaxed := s.solveProof(ctx, over)
		if relaxed == nil {
			return
		}
		loops, err := over.Loops(ctx)
		s.MayLoop = len(loops) > 0 || err != nil
		whole := *relaxed
		if s.verdicts().Winnable() == verdict.Yes {
			s.realise(ctx, relaxed)
			s.judgeResources(ctx, &whole)
		}
		s.Losses = append(s.Losses, whole)
	}
}

// consult returns the losing turns among a search's states that another model's oracle knows of, or nil.
func (s *Solver) consult(
	ctx context.Context, states *search.Search, model *learn.Model, oracle loss.Oracle,
) *evidence.Losses {
	judged, err := states.Consult(ctx, oracle)
	if err != nil {
		return nil
	}
	losses := &evidence.Losses{Model: model, Oracle: oracle, DeadEnds: judged.DeadEnds()}
	blamer := &loss.Blamer{Model: states.Model(), Oracle: oracle, Resources: s.Resources}
	losses.Classes, err = judged.Classes(ctx, blamer, nil)
	s.Stopped = errors.Join(s.Stopped, err)
	return losses
}
