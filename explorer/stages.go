package explorer

import (
	"errors"
	"maps"
	"runtime/debug"
	"slices"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/prove"
	"awstest/explorer/internal/search"
	"awstest/internal/machine"
)

// The stages give way to each other by counts of work, never by the clock, so that a result does not depend on the machine.
const (
	// A first attempt at a proof gets so many operations on diagrams for each second allowed, up to a most.
	proofWorkPerSecond = 250_000
	mostProofWork      = 8_000_000
	mostSweeps         = 1500
	// The guide gives up on a goal or an ending after so many expansions without news, for each second allowed, up to a most.
	expansionsPerSecond = 2_000
	mostExpansions      = 400_000
	// mostKnown is the most values of one counter for which arithmetic is learned.
	mostKnown = 300
)

var errStuck = errors.New("the game does something that cannot be followed")

// gather finds out what it can.
func (x *exploration) gather() {
	computed := x.config.Goal != nil && x.config.Goal.Computed()
	if x.Method != Search && !computed {
		if x.proveExactly(true); x.exact {
			return
		}
	}
	rationed := errors.Is(x.stopped, prove.ErrRation)
	if x.Method != Search && !computed {
		x.surveyRelaxed()
	}
	var s *search.Search
	if x.Method != Prove || computed {
		if s = x.searchGuided(computed); x.exact {
			return
		}
	}
	if x.guessWin(); s != nil && x.Method == Auto {
		x.concludeSearch(s)
		x.consult(s)
	}
	if x.Method != Search && !computed && x.winnable() != No {
		x.relax(s)
	}
	if s != nil && !s.Done() {
		x.spendTheRest(s, rationed)
	} else if s == nil && rationed && x.winnable() != No {
		x.proveExactly(false)
	}
}

// spendTheRest goes on with whatever may still settle something. Rationed says that the exact proof was cut short.
func (x *exploration) spendTheRest(s *search.Search, rationed bool) {
	if x.Method == Auto {
		if x.config.Goal != nil && x.winnable() == Unknown {
			x.run(s, s.Guide, func() bool { return x.winnable() == Yes })
			x.consult(s)
		}
		// With both verdicts in hand, an exact proof is worth waiting for only if the states are sure to be finite.
		if x.decided() && (!rationed || !finite(s.Model())) {
			return
		}
		if rationed && !s.Done() {
			if x.proveExactly(false); x.exact || x.decided() {
				return
			}
		}
	}
	x.run(s, s.Sweep, func() bool { return false })
	x.concludeSearch(s)
}

func finite(model *learn.Model) bool {
	return !slices.ContainsFunc(model.Levels, func(level learn.Level) bool { return level.Values.Size() == machine.Max })
}

func (x *exploration) decided() bool {
	return x.winnable() == No || x.winnable() == Yes && x.losses != nil && x.losses.Any()
}

// learned returns the model of the configuration, or nil if it cannot be had.
func (x *exploration) learned() *learn.Model {
	for x.model == nil {
		model, err := learn.Learn(x.ctx, x.config)
		if err != nil {
			x.stopped = err
			return nil
		}
		if x.config.Goal == nil && !x.config.TrackMessages && slices.ContainsFunc(model.Points, isNameless) {
			x.config.TrackMessages = true
			continue
		}
		x.model = model
	}
	return x.model
}

// isNameless reports whether a point is an ending whose last message came some time before it.
func isNameless(point *learn.Point) bool {
	return point.Kind == learn.Ending && !point.Quitting && point.Last == machine.NoText
}

func (x *exploration) proofLimits(rationed bool, doing string) prove.Limits {
	limits := prove.Limits{Memory: x.Memory * 7 / 10}
	if x.seen != nil {
		limits.Memory = x.Memory * 4 / 10
	}
	if rationed {
		limits.Sweeps, limits.Work = mostSweeps, min(int64(x.Time.Seconds()*proofWorkPerSecond), mostProofWork)
	}
	limits.Check = func(work int64) error {
		x.progress(doing+": %d million steps", work/1e6)
		return x.ctx.Err()
	}
	return limits
}

// proveExactly tries the exact proof, and sets exact if it finishes.
func (x *exploration) proveExactly(rationed bool) {
	for model := x.learned(); model != nil; model = x.learned() {
		proof := prove.Reach(model, x.proofLimits(rationed, "proving"))
		stuck, widened := x.widen(proof)
		if widened {
			continue
		}
		if x.stopped = proof.Err(); x.stopped == nil && (stuck || len(model.Config.Forget) > 0) {
			x.stopped = errStuck
		}
		switch {
		case x.stopped == nil:
			x.knowledge = knowledge{model: model, seen: proof, exact: true}
			if x.guessWin(); x.hasGoal() {
				losses := proof.Solve(x.isWin)
				if x.stopped = proof.Err(); x.stopped == nil {
					x.losses, x.allLosses = losses, true
				}
			}
		case x.Method == Prove && len(model.Config.Forget) == 0 && (x.seen == nil || proof.Count().Cmp(x.seen.Count()) > 0):
			x.seen, x.endings, x.guess = proof, nil, nil
			x.guessWin()
		default:
			debug.FreeOSMemory()
		}
		return
	}
}

// widen has the values learned for want of which play got stuck, if they are not too many.
func (x *exploration) widen(s space) (stuck, widened bool) {
	for i, point := range s.Model().Points {
		if !isStuck(&point.Key) || !s.Reached(int32(i)) {
			continue
		}
		if stuck = true; point.Var == learn.NoVar {
			continue
		}
		if x.config.Interpret {
			x.config.Printed, x.model, widened = append(slices.Clip(x.config.Printed), point.Var), nil, true
			continue
		}
		// Taking in the neighbours too keeps down the number of times that a game is learned.
		known := x.config.Known[point.Var]
		more, margin := known, max(s.Model().Config.Known[point.Var].Size()/2, 8)
		for _, span := range s.Values(int32(i), point.Var).Minus(known) {
			more = more.Union(machine.Range(span.Lo-margin, span.Hi+margin))
		}
		if more.Size() > known.Size() && more.Size() <= mostKnown {
			x.config.Known = maps.Clone(x.config.Known)
			x.config.Known[point.Var] = more
			x.model, widened = nil, true
		}
	}
	return stuck, widened
}

// searchGuided searches until the goal is found and nothing new has turned up for a while.
// If the learned moves cannot follow the game, it starts again on the interpreter itself.
func (x *exploration) searchGuided(interpret bool) *search.Search {
	for {
		if interpret && !x.config.Interpret {
			x.config.Interpret, x.model = true, nil
		}
		model := x.learned()
		if model == nil && !errors.Is(x.stopped, learn.ErrTooLarge) {
			return nil
		}
		if model == nil || len(model.Config.Forget) > 0 {
			interpret = true
			continue
		}
		limits := search.Limits{Workers: x.Workers, States: x.States, Memory: x.Memory * 4 / 10}
		if x.Method == Search {
			limits.Memory = x.Memory * 7 / 10
		}
		s := search.New(model, limits)
		x.seen = s
		var stuck, widened bool
		x.run(s, s.Guide, func() bool {
			stuck, widened = x.widen(s)
			return widened || x.searchedEnough(s)
		})
		interpret = stuck && !x.config.Interpret && (s.Done() || x.config.Goal != nil && x.winnable() == Unknown)
		if x.ctx.Err() != nil || !widened && !interpret {
			if s.Done() {
				x.concludeSearch(s)
			}
			return s
		}
		interpret = interpret && !widened
	}
}

func (x *exploration) searchedEnough(s *search.Search) bool {
	all, atLastNews := s.Expansions()
	patience := 4_000
	switch {
	case x.config.Goal != nil && x.winnable() == Unknown, x.config.Goal == nil && len(unreachedEndings(s)) > 0:
		patience = min(int(x.Time.Seconds()*expansionsPerSecond), mostExpansions)
	case x.Method == Auto:
		patience = 20_000
	}
	if x.config.Interpret {
		patience /= 10
	}
	return all-atLastNews > max(patience, atLastNews/4)
}

// run plays rounds of a search until it is enough, or the states or the budget run out.
func (x *exploration) run(s *search.Search, round func() error, enough func() bool) {
	for rounds := 1; !s.Done(); rounds++ {
		err := x.ctx.Err()
		if err == nil {
			err = round()
		}
		if err != nil {
			x.stopped = err
			break
		}
		x.progress("searching: %d states", s.Count().Int64())
		if rounds%64 == 0 && enough() {
			return
		}
	}
	enough()
}

// concludeSearch draws what conclusions the graph allows.
func (x *exploration) concludeSearch(s *search.Search) {
	defer x.under(x.reporting)()
	stuck := s.Overflowed() || getsStuck(s)
	if x.exact = s.Done() && !stuck; x.exact {
		x.knowledge = knowledge{model: x.model, seen: s, exact: true}
	} else if s.Done() {
		x.stopped = errStuck
	}
	if len(x.endings) != len(distinctEndings(s.Model(), s.Reached)) {
		// A new ending may be a better guess at the win, and then what was known of losses is void.
		x.endings = nil
		if before := x.guess; before != nil {
			x.guess = nil
			if x.guessWin(); x.guess == nil || !sameEnding(&x.guess.key, &before.key) {
				x.losses, x.relaxedJudge = nil, nil
			}
		}
	}
	if x.guessWin(); !x.hasGoal() || !x.exact && (x.decided() || x.winnable() != Yes) {
		return
	}
	if losses, err := s.Solve(x.ctx, x.isWin); err != nil {
		x.stopped = errors.Join(x.stopped, x.exploring.Err())
	} else if goal := x.config.Goal; goal == nil || !goal.Computed() || !losses.Any() {
		// Computed text is never proved out of reach, from the start or from anywhere else.
		x.losses, x.allLosses = losses, x.exact
	}
}

// reachesAny reports whether some point that passes a test is reached.
func reachesAny(s extent, test func(*learn.Key) bool) bool {
	for i, point := range s.Model().Points {
		if test(&point.Key) && s.Reached(int32(i)) {
			return true
		}
	}
	return false
}

// upperBound returns at least all that play can reach, or nil.
func (x *exploration) upperBound() extent {
	if x.exact {
		return x.seen
	}
	return x.bound
}

func (x *exploration) hasGoal() bool { return x.config.Goal != nil || x.guess != nil }

func (x *exploration) isWin(key *learn.Key) bool {
	return key.Won || x.guess != nil && sameEnding(key, &x.guess.key)
}

// winnable says what is known of the goal, before any route to it is replayed.
func (x *exploration) winnable() Verdict {
	switch upper := x.upperBound(); {
	case x.seen != nil && reachesAny(x.seen, x.isWin):
		return Yes
	case upper != nil && x.config.Goal != nil && !x.config.Goal.Computed() && !reachesAny(upper, x.isWin):
		return No
	}
	return Unknown
}
