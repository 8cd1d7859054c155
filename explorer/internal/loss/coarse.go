package loss

import (
	"slices"
	"sync"

	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// coarseOracle can call some states lost, and knows nothing of the others.
type coarseOracle struct{ lost, deadEnd func(State) bool }

// ByPoints returns an oracle that looks only at where the player is. It is enough for a room with no way back.
func ByPoints(estimate *learn.Estimate, won func(*learn.Key) bool) Oracle {
	lost, trapped := estimate.Hopeless(won)
	return coarseOracle{func(s State) bool { return lost[s.At] }, func(s State) bool { return trapped[s.At] }}
}

// Analysis runs a value analysis from each state that it is asked about.
type Analysis struct {
	model *learn.Model
	scout *learn.Scout
	lock  sync.Mutex
	lost  map[string]bool
}

// NewAnalysis returns an analysis that calls a state lost if it can come to no hopeful point.
func NewAnalysis(model *learn.Model, hopeful func(*learn.Key) bool) *Analysis {
	return &Analysis{model: model, scout: model.NewScout(hopeful), lost: map[string]bool{}}
}

// Lost analyses a state, which takes a millisecond or so.
func (a *Analysis) Lost(s State) bool {
	a.lock.Lock()
	defer a.lock.Unlock()
	at, located := a.model.Locate(s.At, s.Values)
	if _, analysed := a.lost[at.Key()]; located && !analysed {
		a.lost[at.Key()] = !a.scout.MayReach(at)
	}
	return located && a.lost[at.Key()]
}

// At returns an oracle that analyses the states at some prompts.
func (a *Analysis) At(prompts ...machine.Point) Oracle {
	return coarseOracle{func(s State) bool { return slices.Contains(prompts, s.At) && a.Lost(s) }, never}
}

// SoFar returns an oracle that knows only the states which have been analysed. It is not for use beside [Analysis.Lost].
func (a *Analysis) SoFar() Oracle {
	return coarseOracle{func(s State) bool {
		at, located := a.model.Locate(s.At, s.Values)
		return located && a.lost[at.Key()]
	}, never}
}

func never(State) bool { return false }

func (o coarseOracle) Lost(s State) bool                    { return o.lost(s) }
func (o coarseOracle) DeadEnd(s State) bool                 { return o.deadEnd(s) }
func (coarseOracle) Hopeful(State) bool                     { return false }
func (coarseOracle) Repairs(State, machine.Var) machine.Set { return nil }
func (coarseOracle) Nearest(State) (State, bool)            { return State{}, false }
func (coarseOracle) WayToWin(State) []learn.Command         { return nil }
