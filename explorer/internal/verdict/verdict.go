// Package verdict draws conclusions from evidence. It is the only code that may
// say no, none, proved or complete.
//
// "Yes" and "found" need real commands. Every other conclusion says that something
// never happens, and so needs an over-approximation. A model with a gap is not
// one. No format or stage can forget a caveat, since none of them can conclude.
package verdict

import (
	"slices"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/internal/findings"
	"awstest/internal/machine"
)

// Answer is a conclusion.
type Answer string

// The answers.
const (
	Yes     Answer = "yes"
	No      Answer = "no"
	Found   Answer = "found"
	None    Answer = "none"
	Unknown Answer = "unknown"
)

// Verdicts answers questions from one body of evidence.
type Verdicts struct {
	e *evidence.Evidence
	// over is at least all that play can reach, or nil.
	over                                   evidence.Space
	hidesWins, hidesGoal, hidesBehindTraps bool
}

// From returns the verdicts that evidence allows.
func From(e *evidence.Evidence) *Verdicts {
	v := &Verdicts{e: e, over: e.Over, hidesGoal: e.Won == nil}
	for _, gap := range e.Gaps() {
		switch gap.Hides {
		case evidence.HidesStates:
			v.over = nil
		case evidence.HidesWins:
			v.hidesWins = true
		case evidence.HidesBehindTraps:
			v.hidesBehindTraps = true
		}
	}
	return v
}

// Bound returns at least all that play can reach, or nil.
func (v *Verdicts) Bound() evidence.Space { return v.over }

// Exact reports whether every state that play can reach was found.
func (v *Verdicts) Exact() bool { return v.over != nil && v.over == evidence.Space(v.e.Under) }

// Reaches says whether play reaches a point that passes a test.
func (v *Verdicts) Reaches(test func(*learn.Key) bool) Answer {
	return v.decide(v.e.Under != nil && evidence.Reaches(v.e.Under, test), evidence.Reaches(v.over, test))
}

func (v *Verdicts) decide(seen, possible bool) Answer {
	switch {
	case seen:
		return Yes
	case v.over != nil && !possible && !v.hidesBehindTraps:
		return No
	}
	return Unknown
}

// Winnable says whether the goal can be reached. A route to it has still to be replayed.
func (v *Verdicts) Winnable() Answer {
	if v.hidesGoal {
		return Unknown
	}
	answer := v.Reaches(v.e.Won)
	if answer == No && v.hidesWins {
		return Unknown
	}
	return answer
}

// TrustsLosses reports whether a state that an oracle calls lost is proved to be. Oracles
// already count as hopeful every state that leads to something that cannot be followed.
func (v *Verdicts) TrustsLosses() bool { return !v.hidesGoal && !v.hidesWins }

// CutShort reports whether the game may go on after its goal, where exploring stops.
func (v *Verdicts) CutShort() bool {
	goesOn := func(key *learn.Key) bool {
		return key.Kind == learn.CutShort || key.Kind == learn.Unsupported && key.Won
	}
	if v.over == nil && v.e.Under != nil {
		return evidence.Reaches(v.e.Under, goesOn)
	}
	return evidence.Reaches(v.over, goesOn)
}

// Reachability says which rooms and facts play reaches.
type Reachability struct {
	verdicts       *Verdicts
	seen, possible map[int32]bool
	// Partial says that the exploration leaves some of the game out, so that what it does not reach means nothing.
	Partial bool
}

// Reachability returns the verdicts on rooms and facts.
func (v *Verdicts) Reachability() *Reachability {
	r := &Reachability{verdicts: v, possible: evidence.Rooms(v.over), Partial: v.e.Later || v.CutShort()}
	if v.e.Under != nil {
		r.seen = evidence.Rooms(v.e.Under)
	}
	return r
}

// Room says whether the player is ever in a room.
func (r *Reachability) Room(room int32) Answer {
	return r.verdicts.decide(r.seen[room], r.possible[room] || r.Partial)
}

// Fact says whether play ever shows a fact about a rule, a text or an object.
func (r *Reachability) Fact(fact learn.Fact) Answer {
	under, over := r.verdicts.e.Under, r.verdicts.over
	return r.verdicts.decide(under != nil && under.Shown(fact), over != nil && over.Shown(fact) || r.Partial)
}

// Certainty returns that of a finding about something that play does not reach, or that a route would show.
func Certainty(unreached Answer) findings.Certainty {
	if unreached == Unknown {
		return findings.Suspected
	}
	return findings.Proved
}

// Witnessed is what real commands have shown.
type Witnessed struct {
	// Win says that a route to the goal was replayed.
	Win bool
	// Causes holds the causes of the losing turns that were replayed.
	Causes map[loss.Cause]bool
	// Missed says that some class of losing turns, or some dead end, has no route.
	Missed bool
}

// Won says whether the game can be won.
func (v *Verdicts) Won(w Witnessed) Answer {
	if answer := v.Winnable(); answer != Yes || w.Win {
		return answer
	}
	return Unknown
}

// Stuck says whether a player can be left in a state from which the game cannot be won.
func (v *Verdicts) Stuck(w Witnessed) Answer {
	switch won := v.Won(w); {
	case won == Unknown:
		return Unknown
	case won == No: // Then every prompt is such a state.
		waits := v.Reaches(func(key *learn.Key) bool { return key.Kind == learn.Waiting })
		return map[Answer]Answer{Yes: Found, No: None, Unknown: Unknown}[waits]
	case len(w.Causes) > 0:
		return Found
	case v.AllCauses(w):
		return None
	}
	return Unknown
}

// whole returns the losses that list every losing turn of the over-approximation, or nil.
func (v *Verdicts) whole() *evidence.Losses {
	for i, losses := range v.e.Losses {
		if v.over != nil && losses.Of == v.over && (v.TrustsLosses() || !v.hidesGoal && len(losses.Classes) == 0) {
			return &v.e.Losses[i]
		}
	}
	return nil
}

// AllCauses reports whether every way of getting stuck has a cause that was witnessed.
//
// Each losing turn of the real game is a losing turn of the relaxed one, or loses only for want of something
// forgotten. So all that was forgotten must be resources, each with a verdict of its own. If each is harmless
// alone, several might still do harm together.
func (v *Verdicts) AllCauses(w Witnessed) bool {
	if won := v.Won(w); won != Yes {
		return won == No
	}
	whole := v.whole()
	if whole == nil || w.Missed || v.mayBreakUnseen() {
		return false
	}
	forgotten, harmless := v.Forgotten(), 0
	for _, variable := range v.over.Model().Config.Forget {
		if !slices.ContainsFunc(forgotten, func(r learn.Resource) bool { return slices.Contains(r.Vars, variable) }) {
			return false
		}
	}
	for _, r := range forgotten {
		switch v.Strands(r, w) {
		case Unknown:
			return false
		case No:
			harmless++
		}
	}
	return !v.over.Model().Guesses && (whole.AllHarmless || harmless < 2 || harmless < len(forgotten))
}

// Forgotten returns the resources that the over-approximation has forgotten.
func (v *Verdicts) Forgotten() []learn.Resource {
	return slices.DeleteFunc(slices.Clone(v.e.Resources), func(r learn.Resource) bool { return !v.forgets(r.Vars[0]) })
}

func (v *Verdicts) forgets(variable machine.Var) bool {
	return v.over != nil && slices.Contains(v.over.Model().Config.Forget, variable)
}

// Strands says whether a player can get stuck only for want of a resource.
func (v *Verdicts) Strands(r learn.Resource, w Witnessed) Answer {
	if v.Won(w) != Yes {
		return Unknown
	}
	for cause := range w.Causes {
		if cause.Resource == r.Vars[0] {
			return Yes
		}
	}
	whole := v.whole()
	blamed := func(losses evidence.Losses) bool {
		return slices.ContainsFunc(losses.Classes, func(c loss.Class) bool { return c.Resource == r.Vars[0] })
	}
	switch {
	case whole == nil || slices.ContainsFunc(v.e.Losses, blamed):
		return Unknown
	case v.Exact() || slices.Contains(whole.Harmless, r.Vars[0]) || whole.AllHarmless && v.forgets(r.Vars[0]):
		return No
	case !v.forgets(r.Vars[0]) && !v.over.Model().Guesses:
		return No // It was kept in the relaxed game, and lost nothing there.
	}
	return Unknown
}

// Complete reports whether every state was found, and every question about winning decided.
func (v *Verdicts) Complete(w Witnessed) bool {
	return v.Exact() && v.AllCauses(w) && v.Stuck(w) != Unknown && v.e.Stopped == nil
}

// From says whether the game can be won from a state, as far as the states already solved can tell.
func (v *Verdicts) From(state loss.State) Answer {
	for _, losses := range v.e.Losses {
		switch {
		case !losses.Model.Admits(state.Values):
		case v.TrustsLosses() && losses.Oracle.Lost(state):
			return No
		case v.Exact() && losses.Of == v.over && !v.hidesGoal && losses.Oracle.Hopeful(state):
			return Yes
		}
	}
	return Unknown
}
