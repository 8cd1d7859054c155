// Package solve gathers evidence about a game: first what play can reach, and then what loses.
//
// A method is an ordered list of stages. Each stage adds to the evidence, and the
// list is left as soon as the evidence answers the question.
package solve

import (
	"context"
	"errors"
	"slices"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/prove"
	"awstest/explorer/internal/search"
	"awstest/explorer/internal/verdict"
	"awstest/explorer/internal/witness"
)

// Method is how to solve a game.
type Method uint8

const (
	// Auto uses proofs and the search.
	Auto Method = iota
	// Prove leaves out the search, unless only that can see the goal.
	Prove
	// Search leaves out the proofs.
	Search
	// Quick makes only the proofs whose work is limited, and finds no losses.
	Quick
	// Relax is Auto for a game that is too large for the exact proof or the search to finish. Tests use it on small ones.
	Relax
	// Slice is Relax for a game that is also too large for any proof but that of its slice.
	Slice
)

// pretendsLarge reports whether a method is one for tests.
func (m Method) pretendsLarge() bool { return m == Relax || m == Slice }

// Problem is a game, a start, and the commands that count.
type Problem struct {
	Config learn.Config
	Origin witness.Origin
	// Won says which points reach the goal. It is nil if that is to be settled after Reach.
	Won func(*learn.Key) bool
	// Solution, if set, is commands that are known to win.
	Solution []learn.Command
	// Shared, if set, is shared with the solver of the same game with shortcuts typed, or without.
	Shared *learn.Shared
}

type stage func(*Solver, context.Context)

var reachStages = map[Method][]stage{
	Auto: {
		(*Solver).proveExactly, (*Solver).searchBriefly, (*Solver).estimate,
		(*Solver).proveRelaxed, (*Solver).searchGuided, (*Solver).pursueGoal,
	},
	Prove:  {(*Solver).proveExactly, (*Solver).estimate, (*Solver).proveRelaxed, (*Solver).proveAtLength},
	Quick:  {(*Solver).proveExactly, (*Solver).estimate, (*Solver).proveRelaxed, (*Solver).proveSaturated},
	Search: {(*Solver).searchGuided, (*Solver).sweep},
	Relax:  {(*Solver).estimate, (*Solver).proveRelaxed, (*Solver).searchGuided},
	Slice:  {(*Solver).estimate, (*Solver).proveRelaxed, (*Solver).searchGuided},
}

// lastStages are each followed by another look at the losses, while those are not all known.
var lastStages = map[Method][]stage{
	Auto:  {(*Solver).relaxAtLength, (*Solver).proveAtLength, (*Solver).sweep},
	Prove: {(*Solver).proveAtLength},
}

// Solver gathers the evidence for one problem.
type Solver struct {
	problem Problem
	budget  Budget
	evidence.Evidence

	// config is that of the exact model, with what has been found out about its values.
	config learn.Config
	exact  *learn.Model
	search *search.Search
	// relaxable is the result of base.
	relaxable *learn.Model
	// tooLarge says that the exact model does not fit in memory.
	tooLarge bool
	// exactIsOpen says that more work might finish the exact proof.
	// Relaxations holds the relaxed games of which that is true.
	exactIsOpen bool
	relaxations []*learn.Model
	// roomsProved holds how many rooms the proof of each of those had come to.
	roomsProved map[*learn.Model]int
	// solved holds the proofs that have been solved backwards, and witnessed what real commands have shown of their losses.
	solved    map[*prove.Proof]*evidence.Losses
	witnessed verdict.Witnessed
	// shortcutTraps holds a loss for each shortcut that the proofs do not follow.
	shortcutTraps []evidence.Losses
}

// New returns a solver that has found out nothing yet.
func New(problem Problem, budget Budget) *Solver {
	s := &Solver{problem: problem, budget: budget, config: problem.Config, solved: map[*prove.Proof]*evidence.Losses{}}
	s.config.Workers, s.config.Memory, s.Later = budget.Workers, budget.share(modelShare), problem.Origin.Later()
	s.Won, s.roomsProved = problem.Won, map[*learn.Model]int{}
	if goal := s.config.Goal; goal != nil {
		s.Known = goalGaps(goal, s.config.Game.World())
	}
	return s
}

// Reach finds out what play can reach: enough to say whether it reaches the goal or, without one, each ending.
func (s *Solver) Reach(ctx context.Context) evidence.Evidence {
	stages := reachStages[s.budget.Method]
	if s.goalIsComputed() {
		stages = []stage{(*Solver).proveWithFixedTexts, (*Solver).searchGuided, (*Solver).pursueGoal, (*Solver).sweep}
	}
	for _, stage := range stages {
		if !s.verdicts().Exact() && s.keepGoing(ctx) {
			stage(s, ctx)
		}
	}
	return s.Evidence
}

// Pursue spends what it takes on the endings that Reach neither reached nor ruled out.
func (s *Solver) Pursue(ctx context.Context) evidence.Evidence {
	s.pursue(ctx)
	return s.Evidence
}

// Lose finds the losing turns, and whatever more that takes. It follows Reach.
func (s *Solver) Lose(ctx context.Context, won func(*learn.Key) bool) evidence.Evidence {
	s.Won = won
	if s.Under == nil || s.verdicts().Winnable() == verdict.Unknown {
		return s.Evidence
	}
	s.findLosses(ctx)
	for _, stage := range lastStages[s.budget.Method] {
		if v := s.verdicts(); v.Exact() || v.AllCauses(s.witnessed) || !s.keepGoing(ctx) {
			break
		}
		if s.isFutile() {
			s.Stopped = ErrNoProgress
			break
		}
		over, states := s.Over, s.Under.Count()
		stage(s, ctx)
		if s.Over != over || s.Under.Count().Cmp(states) != 0 {
			s.findLosses(ctx)
		}
	}
	return s.Evidence
}

func (s *Solver) verdicts() *verdict.Verdicts { return verdict.From(&s.Evidence) }

func (s *Solver) keepGoing(ctx context.Context) bool {
	if err := ctx.Err(); err != nil {
		s.Stopped = err
	}
	return ctx.Err() == nil
}

func (s *Solver) goalIsComputed() bool { return s.config.Goal != nil && s.config.Goal.Computed() }

// learned returns the exact model, or nil if it cannot be had.
func (s *Solver) learned(ctx context.Context) *learn.Model {
	if s.exact != nil || s.Learning && !s.config.Interpret {
		return s.exact
	}
	s.budget.report("%s%.0d", "learning the moves", 0)
	model, err := s.problem.Shared.Learn(ctx, s.config)
	s.exact, s.Learning, s.tooLarge = model, err != nil, errors.Is(err, learn.ErrTooLarge)
	if err != nil {
		s.Stopped = err
		return nil
	}
	s.config.TrackMessages, s.Resources = model.Config.TrackMessages, model.Resources()
	return model
}

// adoptBound takes all that some model can reach as the
// over-approximation, unless it has gaps and the present one has none.
func (s *Solver) adoptBound(space evidence.Space) {
	if !s.verdicts().Exact() && (s.verdicts().Bound() == nil || !evidence.HasGaps(space)) {
		s.Over = space
	}
}

// adoptAll takes real states that are closed under the exact model's moves.
func (s *Solver) adoptAll(states evidence.States) {
	_, s.Searched = states.(*search.Search)
	s.Under, s.Stopped = states, nil
	if evidence.HasGaps(states) {
		s.Stopped = ErrNoProgress
	}
	s.adoptBound(states)
}

// openQuestion reports whether the goal, or else some ending that may be the goal, is neither reached nor ruled out.
func (s *Solver) openQuestion() bool {
	v := s.verdicts()
	if s.Won != nil {
		return v.Winnable() == verdict.Unknown
	}
	if s.Under == nil {
		return true
	}
	model := s.Under.Model()
	if model.Config.Interpret {
		return true
	}
	return slices.ContainsFunc(model.Points, func(point *learn.Point) bool {
		if point.Kind != learn.Ending || point.Quitting || point.Rule >= 0 && model.OnlyClockFires(point.Rule) {
			return false
		}
		return v.Reaches(func(key *learn.Key) bool { return key.SameEnding(&point.Key) }) == verdict.Unknown
	})
}

func isOutOfWork(err error) bool { return errors.Is(err, prove.ErrWork) }

func (s *Solver) finder() *witness.Finder {
	return &witness.Finder{Origin: s.problem.Origin, Model: s.Under.Model()}
}
