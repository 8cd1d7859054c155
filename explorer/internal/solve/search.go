package solve

import (
	"context"
	"errors"
	"slices"
	"sync"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/parallel"
	"awstest/explorer/internal/prove"
	"awstest/explorer/internal/search"
	"awstest/explorer/internal/verdict"
)

// searchBriefly looks for the goal before any long proof, so that a short budget still finds a win that is easy to find.
func (s *Solver) searchBriefly(ctx context.Context) {
	if s.needsSearch() {
		s.guide(ctx, func() bool { return !s.openQuestion() || s.isStale(leisurelyExpansions) })
	}
}

// searchGuided searches until the goal is found and nothing new has turned up for a while. If the learned
// moves cannot follow the game, it starts again on the interpreter itself, after which there can be no proof.
func (s *Solver) searchGuided(ctx context.Context) {
	if !s.needsSearch() {
		return
	}
	if !s.goalIsComputed() {
		s.guide(ctx, s.searchedEnough)
	}
	if s.needsInterpreter() && s.keepGoing(ctx) {
		s.config.Interpret, s.exact = true, nil
		s.guide(ctx, s.searchedEnough)
	}
	if s.search != nil {
		s.seedWhatIsMissed(ctx)
		s.adoptIfDone()
	}
}

// needsSearch is false once the exact proof has found all that the learned moves lead to, and that settles the goal.
func (s *Solver) needsSearch() bool { return s.Under == nil || s.Searched || s.openQuestion() }

func (s *Solver) needsInterpreter() bool {
	switch {
	case s.goalIsComputed():
		return true
	case s.exact == nil || s.search == nil:
		return s.tooLarge
	}
	return s.lacksValues() && (s.search.Done() || s.Won != nil && s.openQuestion())
}

// guide starts or resumes the guided search, and stops when that is enough.
// Each time that the search meets values which were not learned, the game is learned again.
func (s *Solver) guide(ctx context.Context, enough func() bool) {
	for widened := true; widened && s.keepGoing(ctx); {
		model := s.learned(ctx)
		if model == nil {
			return
		}
		if s.search == nil || s.search.Model() != model {
			s.search = search.New(model, s.budget.searchLimits())
		}
		s.Under, s.Searched = s.search, true
		s.seed(ctx)
		s.run(ctx, s.search.Guide, func() bool {
			widened = s.exact == nil || s.widen(s.search)
			return widened || enough()
		})
	}
	if s.search != nil {
		s.adoptIfDone()
	}
}

// lacksValues reports whether the search has met values that were not learned, and that the interpreter could follow.
func (s *Solver) lacksValues() bool {
	return evidence.Reaches(s.search, func(key *learn.Key) bool { return key.IsGap() && key.Var != learn.NoVar })
}

func (s *Solver) adoptIfDone() {
	if s.search.Done() && !s.budget.Method.pretendsLarge() {
		s.adoptAll(s.search)
	}
}

// follow has the search expand the states that some commands lead through.
func (s *Solver) follow(commands []learn.Command) {
	if err := s.search.Follow(s.finder().States(commands)); err != nil {
		s.Stopped = err
	}
}

// seed leads the search along the author's solution, and along the relaxed proof's ways to the goal and the endings.
func (s *Solver) seed(ctx context.Context) {
	s.follow(s.problem.Solution)
	proof, ok := s.Over.(*prove.Proof)
	if !ok {
		return
	}
	var tried []*learn.Key
	for i, point := range proof.Model().Points {
		wanted := point.Final() && point.Won || point.Kind == learn.Ending && !point.Quitting
		isTried := func(key *learn.Key) bool { return key.SameEnding(&point.Key) }
		if wanted && proof.Reached(int32(i)) && !slices.ContainsFunc(tried, isTried) && ctx.Err() == nil {
			tried = append(tried, &point.Key)
			s.follow(proof.Model().Commands(proof.ToPoint(int32(i))))
		}
	}
}

// missed returns the facts about rules, texts and objects that the bound allows and the search has not shown.
func (s *Solver) missed() (facts []learn.Fact) {
	for fact := range s.search.Model().PassageFact(0) {
		if !s.search.Shown(fact) && (s.Over == nil || s.Over.Shown(fact)) {
			facts = append(facts, fact)
		}
	}
	return facts
}

// seedWhatIsMissed leads the search along the relaxed proof's way to each fact that it has not shown.
func (s *Solver) seedWhatIsMissed(ctx context.Context) {
	proof, ok := s.Over.(*prove.Proof)
	if !ok {
		return
	}
	seeds := 0
	for _, fact := range s.missed() {
		if !s.search.Shown(fact) && seeds < mostSeeds && ctx.Err() == nil {
			s.follow(proof.Model().Commands(proof.ToFact(fact)))
			seeds++
		}
	}
}

func (s *Solver) searchedEnough() bool {
	patience := leisurelyExpansions
	switch {
	case s.budget.Method == Search || s.config.Goal != nil && s.config.Goal.Unwritten():
		patience /= 2
	case s.openQuestion():
		patience = s.budget.goalExpansions()
	case len(s.missed()) == 0, s.isBehindTime():
		return true
	}
	return s.isStale(patience)
}

// isBehindTime reports whether a search with the goal in hand should give way, to leave time for finding traps.
func (s *Solver) isBehindTime() bool {
	all, _ := s.search.Expansions()
	return s.Won != nil && float64(all) > s.budget.Time.Seconds()*leisurelyPerSecond
}

// isStale reports whether the search has gone so many expansions, and a good part of all that it made, without news.
func (s *Solver) isStale(patience int) bool {
	if s.config.Interpret {
		patience /= interpreterSlowdown
	}
	all, atLastNews := s.search.Expansions()
	return all-atLastNews > max(patience, atLastNews/4)
}

func (s *Solver) pursueGoal(ctx context.Context) {
	if s.Won != nil {
		s.pursue(ctx)
	}
}

// pursue spends the rest of the budget on a goal, or on endings, that are neither reached nor ruled out.
// The search looks for them, while a proof that ran out of work tries to rule them out.
func (s *Solver) pursue(ctx context.Context) {
	if s.search == nil || s.search.Done() || !s.openQuestion() || s.config.Goal != nil && s.config.Goal.Unwritten() {
		return
	}
	model := s.exact
	if len(s.relaxations) > 0 {
		model = s.relaxations[0]
	} else if !s.exactIsOpen || s.config.Interpret {
		model = nil
	}
	racing, endRace := context.WithCancel(ctx)
	defer endRace()
	var proof *prove.Proof
	var proving sync.Mutex
	isProving := func() bool {
		finished := proving.TryLock()
		if finished {
			proving.Unlock()
		}
		return !finished
	}
	proving.Lock()
	parallel.Do(2, 2, func(job int) {
		if job == 0 {
			defer proving.Unlock()
			if model != nil {
				proof = s.prove(racing, model, s.budget.proofLimits(lastEffort(model), sharedShare, "proving"))
			}
			return
		}
		s.run(ctx, s.search.Guide, func() bool {
			proved := !isProving() && proof != nil && proof.Err() == nil && (model == s.exact || s.rulesOut(proof))
			return proved || !s.openQuestion() || !isProving() && s.isStale(sweepExpansions)
		})
		if !s.openQuestion() {
			endRace()
		}
	})
	s.adoptIfDone()
	switch {
	case proof == nil || proof.Err() != nil:
	case model == s.exact:
		s.adoptExact(proof)
	default:
		s.adoptBound(proof)
		s.relaxations = nil
		s.seed(ctx)
	}
}

// rulesOut reports whether a relaxed proof shows that the goal cannot be reached.
func (s *Solver) rulesOut(proof *prove.Proof) bool {
	e := s.Evidence
	e.Over = proof
	return verdict.From(&e).Winnable() == verdict.No
}

// sweep expands the oldest states until they run out. Unless that is
// the method asked for, it stops when it finds nothing new.
func (s *Solver) sweep(ctx context.Context) {
	if s.search == nil || s.search.Done() || s.Under != evidence.States(s.search) {
		return
	}
	patience := sweepExpansions
	if goal := s.config.Goal; goal != nil && goal.Unwritten() {
		patience = leisurelyExpansions
	}
	before := s.Stopped
	s.Stopped = nil
	s.run(ctx, s.search.Sweep, func() bool {
		return (s.budget.Method != Search || s.goalIsComputed()) && s.isStale(patience)
	})
	if s.Stopped == nil {
		s.Stopped = errors.Join(before, ErrNoProgress)
	}
	s.adoptIfDone()
}

// run plays rounds of the search until it is enough, or the states or the budget run out.
func (s *Solver) run(ctx context.Context, round func() error, enough func() bool) {
	for rounds := 1; !s.search.Done() && s.keepGoing(ctx); rounds++ {
		if err := round(); err != nil {
			s.Stopped = err
			break
		}
		all, _ := s.search.Expansions()
		if rounds%64 == 0 || all > 1000*rounds {
			s.budget.report("%s: %d states", "searching", s.search.Count().Int64())
			if enough() {
				return
			}
		}
	}
	enough()
}
