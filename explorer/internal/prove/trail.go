package prove

import (
	"math"
	"slices"
	"sort"

	"awstest/explorer/internal/diagram"
	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// ToPoint returns a trail to a point that is reached.
func (p *Proof) ToPoint(point int32) learn.Trail {
	return p.trailTo(p.pick(point, p.reach.history[point][0].set, nil))
}

// ToFact returns a trail whose last move shows a fact about a rule or a text.
func (p *Proof) ToFact(fact learn.Fact) learn.Trail {
	w := p.witnesses[fact]
	box := p.guards(w.move)
	first, _ := p.earliest(p.reach, w.point, box, math.MaxInt)
	trail := p.trailTo(p.pick(w.point, first.set, box))
	trail.Then = w.move
	return trail
}

// pick returns the state of a set that is most like the start.
func (p *Proof) pick(point int32, set diagram.Set, box diagram.Box) learn.Position {
	return learn.Position{Point: point, Values: p.store.Nearest(set, box, p.model.Start)}
}

// trailTo returns a trail through the reachable states to the last of some positions, which are given backwards.
func (p *Proof) trailTo(backwards ...learn.Position) learn.Trail {
	for {
		at := backwards[len(backwards)-1]
		stamp := p.stampOf(p.reach, at)
		if stamp == 0 {
			break
		}
		backwards = append(backwards, p.before(p.reach, at, stamp))
	}
	slices.Reverse(backwards)
	return learn.Trail{Positions: backwards}
}

// stampOf returns the moment at which a flow first held a position.
func (p *Proof) stampOf(f *flow, at learn.Position) int {
	history := f.history[at.Point]
	return history[sort.Search(len(history), func(i int) bool { return p.store.Has(history[i].set, at.Values) })].stamp
}

// earliest returns the first growth of a point, before a moment, that meets a box.
func (p *Proof) earliest(f *flow, point int32, box diagram.Box, before int) (growth, bool) {
	history := f.history[point]
	history = history[:sort.Search(len(history), func(i int) bool { return history[i].stamp >= before })]
	if len(history) == 0 || !p.store.Meets(history[len(history)-1].set, box) {
		return growth{}, false
	}
	return history[sort.Search(len(history)-1, func(i int) bool { return p.store.Meets(history[i].set, box) })], true
}

// before returns the position that a flow held earliest, of those that lead to one which it first held at a moment.
func (p *Proof) before(f *flow, at learn.Position, stamp int) learn.Position {
	same := make(diagram.Box, len(at.Values))
	for level, x := range at.Values {
		same[level] = machine.Range(x, x)
	}
	var best growth
	var from int32
	var bestBox diagram.Box
	for _, l := range p.in[at.Point] {
		for _, edge := range l.edges {
			if box := undo(edge, at.Values, same); box != nil {
				if first, ok := p.earliest(f, l.from, box, stamp); ok {
					best, from, bestBox, stamp = first, l.from, box, first.stamp
				}
			}
		}
	}
	return p.pick(from, best.set, bestBox)
}

// undo returns the states from which an edge leads to one state, or nil if there are none.
func undo(edge *learn.Move, values []int, same diagram.Box) diagram.Box {
	for _, c := range edge.Changes {
		if x := values[c.Level]; c.Op == learn.Assign && x != c.X || c.Op == learn.Shift && c.Guard != nil && !c.Guard.Has(x-c.X) {
			return nil
		}
	}
	box := append(diagram.Box{}, same...)
	for _, c := range edge.Changes {
		if c.Op == learn.Assign {
			box[c.Level] = c.Guard
		} else if c.X != 0 {
			box[c.Level] = box[c.Level].Shift(-c.X)
		}
	}
	return box
}

// Loops returns trails into turns that never end: one for each rule that fires last in a move of such a turn.
func (p *Proof) Loops() []learn.Trail {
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
	finishing := p.hold()
	for point, set := range p.reach.sets {
		if !doubted[point] {
			finishing[point] = set
		}
	}
	p.backward(finishing, p.reach.sets, nil)
	var trails []learn.Trail
	tried := map[machine.RuleID]bool{}
	for point := range p.points(learn.MidTurn) {
		looping := p.store.Minus(p.reach.sets[point], finishing[point])
		for _, move := range p.model.Points[point].Moves {
			if last := p.model.LastRule(move); looping != diagram.Empty && !tried[last] && p.store.Meets(looping, p.guards(move)) {
				tried[last], trails = true, append(trails, p.trailTo(p.pick(point, looping, p.guards(move))))
			}
		}
	}
	return trails
}
