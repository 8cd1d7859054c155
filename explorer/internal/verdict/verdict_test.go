package verdict_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/explorer/internal/modeltest"
	"awstest/explorer/internal/verdict"
	"awstest/internal/machine"
)

// The points of the model that these tests share. Each is in a room of its own, and shows a fact of its own.
const (
	prompt int32 = iota
	win
	unseen
	unsupported
	fault
	cutShort
)

// space reaches some of those points.
type space struct {
	evidence.States
	model             *learn.Model
	reached           []int32
	overflowed, skips bool
}

func reaching(points ...int32) *space {
	model := &learn.Model{}
	for room, key := range []learn.Key{
		prompt: {Kind: learn.Waiting}, win: {Kind: learn.Ending, Won: true}, unseen: {Kind: learn.Ending},
		unsupported: {Kind: learn.Unsupported, Gap: "this"}, fault: {Kind: learn.Fault},
		cutShort: {Kind: learn.CutShort, Won: true},
	} {
		key.At.Room = int32(room)
		model.Points = append(model.Points, &learn.Point{Key: key})
	}
	return &space{model: model, reached: points}
}

func (s *space) Model() *learn.Model        { return s.model }
func (s *space) Reached(point int32) bool   { return slices.Contains(s.reached, point) }
func (s *space) Shown(fact learn.Fact) bool { return s.Reached(int32(fact)) }
func (s *space) Overflowed() bool           { return s.overflowed }
func (s *space) SkipsShortcuts() bool       { return s.skips }

// exploration is evidence, and what its routes have shown.
type exploration struct {
	evidence.Evidence
	verdict.Witnessed
	states *space
}

// exact returns a finished exploration that found no losing turn, and replayed the win if there is one.
func exact(points ...int32) *exploration {
	e := &exploration{states: reaching(points...)}
	e.Under, e.Over, e.Won, e.Win = e.states, e.states, modeltest.Won, e.states.Reached(win)
	e.Losses = []evidence.Losses{{Model: e.states.model, Of: e.states}}
	return e
}

func (e *exploration) reach(point int32) { e.states.reached = append(e.states.reached, point) }

func (e *exploration) hide(what evidence.Hidden) {
	e.Known = append(e.Known, evidence.Gap{Hides: what})
}

func (e *exploration) find(cause loss.Cause) {
	e.Losses[0].Classes = append(e.Losses[0].Classes, loss.Class{Cause: cause})
	e.Causes = map[loss.Cause]bool{cause: true}
}

// summary says whether the game is won, whether it strands, whether an unseen room is reached, and how much is known.
func (e *exploration) summary(t *testing.T) string {
	v := verdict.From(&e.Evidence)
	room := v.Reachability().Room(unseen)
	if fact := v.Reachability().Fact(learn.Fact(unseen)); fact != room {
		t.Errorf("an unseen room is reached: %s, but an unseen fact: %s", room, fact)
	}
	known := "open"
	if v.Complete(e.Witnessed) {
		known = "complete"
	} else if v.AllCauses(e.Witnessed) {
		known = "all-causes"
	}
	return fmt.Sprint(v.Won(e.Witnessed), " ", v.Stuck(e.Witnessed), " ", room, " ", known)
}

var puzzle = loss.Cause{Kind: loss.ByChange, Resource: learn.NoVar}

func TestAGapTurnsWhatItHidesIntoUnknown(t *testing.T) {
	const unknown = "unknown unknown unknown open"
	hiddenStates := [3]string{"yes unknown unknown open", "yes found unknown open", unknown}
	for name, c := range map[string]struct {
		gap func(*exploration)
		// want is for a sound game, one with a trap, and one that cannot be won.
		want [3]string
	}{
		"no gap": {
			func(*exploration) {},
			[3]string{"yes none no complete", "yes found no complete", "no found no complete"},
		},

		"states that a model leaves out":    {func(e *exploration) { e.hide(evidence.HidesStates) }, hiddenStates},
		"a point that cannot be followed":   {func(e *exploration) { e.reach(unsupported) }, hiddenStates},
		"a number that could not be stored": {func(e *exploration) { e.states.overflowed = true }, hiddenStates},
		"an unfinished search":              {func(e *exploration) { e.Over = nil }, hiddenStates},

		// More ways to win strand nobody, but they may save a player who seems lost. Then no trap is witnessed.
		"wins that a model does not see": {
			func(e *exploration) { e.hide(evidence.HidesWins); e.Causes = nil },
			[3]string{"yes none no complete", "yes unknown no open", "unknown unknown no open"},
		},
		"a goal in doubt": {
			func(e *exploration) { e.Won = nil },
			[3]string{"unknown unknown no open", "unknown unknown no open", "unknown unknown no open"},
		},
		"what lies behind a shortcut that is a trap": {
			func(e *exploration) { e.states.skips = true },
			[3]string{"yes none unknown complete", "yes found unknown complete", unknown},
		},
		"a start after some commands": {
			func(e *exploration) { e.Later = true },
			[3]string{"yes none unknown complete", "yes found unknown complete", "no found unknown complete"},
		},
		"a win that does not replay": {
			func(e *exploration) { e.Win = false },
			[3]string{"unknown unknown no open", "unknown unknown no open", "no found no complete"},
		},
		"a losing turn without a route": {
			func(e *exploration) { e.Missed = true },
			[3]string{"yes unknown no open", "yes found no open", "no found no complete"},
		},
		"only some of the losing turns": {
			func(e *exploration) { e.Losses[0].Of = nil },
			[3]string{"yes unknown no open", "yes found no open", "no found no complete"},
		},
		"a budget that ran out": {
			func(e *exploration) { e.Stopped = errors.New("stopped") },
			[3]string{"yes none no all-causes", "yes found no all-causes", "no found no all-causes"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			sound, trapped, unwinnable := exact(prompt, win), exact(prompt, win), exact(prompt)
			trapped.find(puzzle)
			for i, e := range []*exploration{sound, trapped, unwinnable} {
				c.gap(e)
				if got := e.summary(t); got != c.want[i] {
					t.Errorf("game %d: the verdicts are %q, want %q", i+1, got, c.want[i])
				}
			}
		})
	}
}

func TestNoEvidenceGivesNoVerdict(t *testing.T) {
	e := &exploration{Evidence: evidence.Evidence{Won: modeltest.Won}}
	if got := e.summary(t); got != "unknown unknown unknown open" {
		t.Errorf("the verdicts are %q", got)
	}
}

func TestAGoalThatCutsPlayShortRulesOutNoRoom(t *testing.T) {
	if got := exact(prompt, win, cutShort).summary(t); got != "yes none unknown complete" {
		t.Errorf("the verdicts are %q", got)
	}
}

// The variables of two resources, and one that is none.
const (
	battery machine.Var = iota
	clock
	score
)

// relaxed returns an exploration whose search has won, and whose bound forgets some variables and loses nothing.
func relaxed(forgotten ...machine.Var) *exploration {
	e, bound := exact(prompt, win), reaching(prompt, win)
	bound.model.Config.Forget = forgotten
	e.Over, e.Losses = bound, []evidence.Losses{{Model: bound.model, Of: bound}}
	e.Resources = []learn.Resource{{Vars: []machine.Var{battery}}, {Vars: []machine.Var{clock}}}
	return e
}

func TestARelaxedBoundDecidesOnlyWithItsResources(t *testing.T) {
	flat := loss.Cause{Kind: loss.ByTime, Var: battery, Resource: battery}
	harmless := func(resources ...machine.Var) func(*exploration) {
		return func(e *exploration) { e.Losses[0].Harmless = resources }
	}
	for name, c := range map[string]struct {
		forgotten []machine.Var
		shown     func(*exploration)
		// strands answers for the battery and for the clock.
		want, strands string
	}{
		"a resource that was not judged": {[]machine.Var{battery}, harmless(), "yes unknown no open", "unknown no"},
		"a harmless resource":            {[]machine.Var{battery}, harmless(battery), "yes none no all-causes", "no no"},
		"two that are each harmless alone": {
			[]machine.Var{battery, clock}, harmless(battery, clock), "yes unknown no open", "no no",
		},
		"a forgotten variable that is no resource": {
			[]machine.Var{battery, score}, harmless(battery), "yes unknown no open", "no no",
		},
		"a resource that strands": {
			[]machine.Var{battery}, func(e *exploration) { e.find(flat) }, "yes found no all-causes", "yes no",
		},
		"one that strands and one that was not judged": {
			[]machine.Var{battery, clock}, func(e *exploration) { e.find(flat) }, "yes found no open", "yes unknown",
		},
		"a loss for want of a resource, without a route": {
			[]machine.Var{battery},
			func(e *exploration) { e.find(flat); e.Causes, e.Losses[0].Harmless = nil, []machine.Var{battery} },
			"yes unknown no open", "unknown no",
		},
		"a bound that guesses": {
			nil, func(e *exploration) { e.Over.Model().Guesses = true }, "yes unknown no open", "unknown unknown",
		},
		"a bound that may loop": {nil, func(e *exploration) { e.MayLoop = true }, "yes unknown no open", "no no"},
		"a fault that only the bound reaches": {
			nil, func(e *exploration) { e.Over.(*space).reached = []int32{prompt, win, fault} },
			"yes unknown no open", "no no",
		},
		"a win that only the bound reaches": {
			nil, func(e *exploration) { e.states.reached, e.Win = []int32{prompt}, false },
			"unknown unknown no open", "unknown unknown",
		},
	} {
		t.Run(name, func(t *testing.T) {
			e := relaxed(c.forgotten...)
			c.shown(e)
			v := verdict.From(&e.Evidence)
			strands := fmt.Sprint(v.Strands(e.Resources[0], e.Witnessed), " ", v.Strands(e.Resources[1], e.Witnessed))
			if got := e.summary(t); got != c.want || strands != c.strands {
				t.Errorf("the verdicts are %q and %q, want %q and %q", got, strands, c.want, c.strands)
			}
		})
	}
}
