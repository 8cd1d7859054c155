package loss

import (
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

// ByAnalysis returns an oracle that runs a value analysis from each state at one prompt.
// It is not for several goroutines.
func ByAnalysis(model *learn.Model, prompt machine.Point, hopeful func(*learn.Key) bool) Oracle {
	known := map[string]bool{}
	lost := func(s State) bool {
		at, located := model.Locate(s.At, s.Values)
		if !located || s.At != prompt {
			return false
		}
		if _, analysed := known[at.Key()]; !analysed {
			known[at.Key()] = !model.MayReach(at, hopeful)
		}
		return known[at.Key()]
	}
	return coarseOracle{lost, func(State) bool { return false }}
}

func (o coarseOracle) Lost(s State) bool                    { return o.lost(s) }
func (o coarseOracle) DeadEnd(s State) bool                 { return o.deadEnd(s) }
func (coarseOracle) Hopeful(State) bool                     { return false }
func (coarseOracle) Repairs(State, machine.Var) machine.Set { return nil }
func (coarseOracle) Nearest(State) (State, bool)            { return State{}, false }
func (coarseOracle) WayToWin(State) []learn.Command         { return nil }
