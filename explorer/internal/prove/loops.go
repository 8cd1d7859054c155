package prove

import (
	"context"
	"slices"

	"awstest/explorer/internal/diagram"
	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// Loops returns traces into turns that never end: one for each rule that fires last in a move of such a turn.
func (p *Proof) Loops(ctx context.Context) ([]learn.Trace, error) {
	p.bind(ctx)
	// Only a point from which the turn can go round in a circle is in doubt.
	doubted := make([]bool, len(p.model.Points))
	for point := range p.points(learn.MidTurn) {
		doubted[point] = true
	}
	for cleared := true; cleared; {
		cleared = false
		for point := len(doubted) - 1; point >= 0; point-- {
			if doubted[point] && !slices.ContainsFunc(p.out[point], func(l *link) bool { return doubted[l.to] }) {
				doubted[point], cleared = false, true
			}
		}
	}
	finishing := p.newFlow(false)
	for point, set := range p.reach.sets {
		if !doubted[point] {
			p.grow(finishing, int32(point), set)
		}
	}
	p.backward(finishing, p.reach.sets, anyLink)
	var traces []learn.Trace
	tried := map[machine.RuleID]bool{}
	for point := range p.points(learn.MidTurn) {
		looping := p.store.Minus(p.reach.sets[point], finishing.sets[point])
		for _, move := range p.model.Points[point].Moves {
			if last := p.model.LastRule(move); looping != diagram.Empty && !tried[last] &&
				p.store.Meets(looping, p.guards(move)) {
				tried[last], traces = true, append(traces, p.traceTo(p.pick(point, looping, p.guards(move))))
			}
		}
	}
	return traces, p.Err()
}
