package verdict

import (
	"slices"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// mayBreakUnseen reports whether the over-approximation allows a fault that play was not seen to run into.
func (v *Verdicts) mayBreakUnseen() bool {
	if v.Exact() {
		return false
	}
	model, seen := v.over.Model(), evidence.Rooms(v.e.Under)
	for i, point := range model.Points {
		sameFault := func(key *learn.Key) bool { return key.Kind == learn.Fault && key.Rule == point.Rule }
		switch {
		case !v.over.Reached(int32(i)):
		case point.Kind == learn.Fault && !evidence.Reaches(v.e.Under, sameFault):
			return true
		case point.InRoom() && !seen[point.At.Room] && model.World().Room(point.At.Room) == nil:
			return true
		case point.Kind == learn.MidTurn && v.mayLoopOnForgotten(int32(i)):
			return true
		}
	}
	return v.e.MayLoop
}

// mayLoopOnForgotten reports whether a rule that tests something forgotten, and changes nothing by which to
// stop, can send a turn round again. The relaxed game can always leave such a loop, but the real one may not.
func (v *Verdicts) mayLoopOnForgotten(from int32) bool {
	model := v.over.Model()
	return slices.ContainsFunc(model.Points[from].Moves, func(move *learn.Move) bool {
		rule := model.LastRule(move)
		stops := slices.ContainsFunc(move.Changes, func(c learn.Change) bool {
			return c.Rule == rule && c.Op == learn.Assign && c.Guard != nil && !c.Guard.Has(c.X)
		})
		to := model.Points[move.To]
		return to.At.Stop == machine.Pause && to.At.Room == model.Points[from].At.Room && !stops &&
			model.Automatic(rule) && model.TestsAny(rule, model.Config.Forget) && leadsWithinTurn(model, move.To, from)
	})
}

func leadsWithinTurn(model *learn.Model, from, to int32) bool {
	seen := map[int32]bool{from: true}
	for queue := []int32{from}; len(queue) > 0; queue = queue[1:] {
		for _, edge := range model.Points[queue[0]].Edges {
			if !seen[edge.To] && model.Points[edge.To].Kind == learn.MidTurn {
				seen[edge.To], queue = true, append(queue, edge.To)
			}
		}
	}
	return seen[to]
}
