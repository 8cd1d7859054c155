package prove

import (
	"math"
	"slices"
	"sort"
	"sync"

	"awstest/explorer/internal/diagram"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/internal/machine"
)

// ToPoint returns a trace to a point that is reached.
func (p *Proof) ToPoint(point int32) learn.Trace {
	return p.traceTo(p.pick(point, p.reach.history[point][0].set, nil))
}

// ToFact returns a trace whose last move shows a fact about a rule or a text.
func (p *Proof) ToFact(fact learn.Fact) learn.Trace {
	w := p.witnesses[fact]
	box := p.guards(w.move)
	first, _ := p.earliest(p.reach, w.point, box, math.MaxInt)
	trace := p.traceTo(p.pick(w.point, first.set, box))
	trace.Then = []*learn.Move{w.move}
	return trace
}

// pick returns the state of a set that is most like the start.
func (p *Proof) pick(point int32, set diagram.Set, box diagram.Box) learn.Position {
	return learn.Position{Point: point, Values: p.store.Nearest(set, box, p.model.Start)}
}

// traceTo returns a trace through the reachable states to the last of some positions, which are given backwards.
func (p *Proof) traceTo(backwards ...learn.Position) learn.Trace {
	for {
		at := backwards[len(backwards)-1]
		stamp := p.stampOf(p.reach, at)
		if stamp == 0 {
			break
		}
		backwards = append(backwards, p.before(p.reach, at, stamp))
	}
	slices.Reverse(backwards)
	return learn.Trace{Positions: backwards}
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
	same, spans := make(diagram.Box, len(at.Values)), make(machine.Set, len(at.Values))
	for level, x := range at.Values {
		spans[level], same[level] = machine.Span{Lo: x, Hi: x}, spans[level:level+1]
	}
	var best growth
	var from int32
	box, bestBox := make(diagram.Box, len(same)), make(diagram.Box, len(same))
	for _, l := range p.in[at.Point] {
		for _, edge := range l.edges {
			if !mayLeadTo(edge, at.Values) {
				continue
			}
			copy(box, same)
			undo(edge, box)
			if first, ok := p.earliest(f, l.from, box, stamp); ok {
				best, from, stamp = first, l.from, first.stamp
				box, bestBox = bestBox, box
			}
		}
	}
	return p.pick(from, best.set, bestBox)
}

// mayLeadTo reports whether an edge leads from any state to one with some values.
func mayLeadTo(edge *learn.Move, values []int) bool {
	for i := range edge.Changes {
		c := &edge.Changes[i]
		if x := values[c.Level]; c.Op == learn.Assign && x != c.X ||
			c.Op == learn.Shift && c.Guard != nil && !c.Guard.Has(x-c.X) {
			return false
		}
	}
	return true
}

// undo turns the box of one state, to which an edge may lead, into that of the states from which it does.
func undo(edge *learn.Move, box diagram.Box) {
	for _, c := range edge.Changes {
		if c.Op == learn.Assign {
			box[c.Level] = c.Guard
		} else if c.X != 0 {
			box[c.Level] = box[c.Level].Shift(-c.X)
		}
	}
}

// descend returns a way from a position in a backward flow to where the flow began.
// Each step goes to the state that the flow held earliest.
func (p *Proof) descend(f *flow, at learn.Position, arrived func(learn.Position) bool) []learn.Position {
	positions := []learn.Position{at}
	for stamp := p.stampOf(f, at); !arrived(at); positions = append(positions, at) {
		from := at
		for _, edge := range p.model.EdgesFrom(from) {
			next := p.model.Apply(edge, from.Values)
			if p.model.Points[edge.To].Detour || !p.store.Has(f.sets[edge.To], next.Values) {
				continue
			}
			if earlier := p.stampOf(f, next); earlier < stamp {
				at, stamp = next, earlier
			}
		}
	}
	return positions
}

// class returns the class of a losing turn, with the means to find commands for it.
func (l *Losses) class(cause loss.Cause, path turnPath) loss.Class {
	through := func(trace learn.Trace) []learn.Command {
		trace.Then = l.model.MovesLike(trace.Positions[len(trace.Positions)-1], path.edges)
		return l.model.Commands(trace)
	}
	towards := sync.OnceValue(func() *flow { return l.flowInto(path) })
	return loss.Class{
		Cause:   cause,
		Example: func() []learn.Command { return through(l.traceTo(path.from)) },
		Approach: func(state loss.State) []learn.Command {
			f := towards()
			if l.Err() != nil || f.history == nil || !l.has(f.sets, state) {
				return nil
			}
			at, _ := l.model.Locate(state.At, state.Values)
			arrived := func(at learn.Position) bool { return l.stampOf(f, at) == 0 }
			return through(learn.Trace{Positions: l.descend(f, at, arrived)})[1:]
		},
	}
}

// flowInto returns the states that can come to a turn which takes the same edges as a losing one, and loses too.
func (l *Losses) flowInto(path turnPath) *flow {
	into := l.lost[path.edges[len(path.edges)-1].To]
	for i, edge := range slices.Backward(path.edges) {
		within := l.hopeful.sets[path.from.Point]
		if i > 0 {
			within = l.reach.sets[path.edges[i-1].To]
		}
		into = l.store.Preimage(within, l.relation([]*learn.Move{edge}), into)
	}
	f := l.newFlow(true)
	l.grow(f, path.from.Point, into)
	l.backward(f, l.hopeful.sets, l.rescues)
	return f
}
