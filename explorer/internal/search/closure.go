package search

import (
	"context"
	"sync/atomic"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/parallel"
	"awstest/internal/machine"
)

// The functions that fill a set of states stop early once their context ends, so its error must be checked.

// stateSet is a set of states that several workers may add to.
type stateSet []atomic.Uint64

func (s *Search) newStateSet() stateSet { return make(stateSet, s.limit()/64+1) }

func (m stateSet) has(state id) bool { return m[state/64].Load()>>(state%64)&1 != 0 }

func (m stateSet) add(state id) { m[state/64].Or(1 << (state % 64)) }

// hasAny reports whether the set has any of some states.
func (m stateSet) hasAny(states []id) bool {
	var found uint64
	for _, state := range states {
		found |= m[state/64].Load() >> (state % 64)
	}
	return found&1 != 0
}

// statesWhere returns the states that pass a test, which is called on all the workers.
func (s *Search) statesWhere(ctx context.Context, test func(id) bool) stateSet {
	const wordsInBlock = 32
	marked := s.newStateSet()
	parallel.Do(s.limits.Workers, (len(marked)+wordsInBlock-1)/wordsInBlock, func(block int) {
		if ctx.Err() != nil {
			return
		}
		for i := block * wordsInBlock; i < min((block+1)*wordsInBlock, len(marked)); i++ {
			var word uint64
			for bit := range 64 {
				if state := id(64*i + bit); s.exists(state) && test(state) {
					word |= 1 << bit
				}
			}
			marked[i].Store(word)
		}
	})
	return marked
}

// markByEdges adds to a set each expanded state that passes a test, and reports whether the set grew. It goes
// through the states on all the workers, roughly from the oldest or from the youngest, and skips those left out.
func (s *Search) markByEdges(
	ctx context.Context, marked, leftOut stateSet, youngestFirst bool, test func(e expansion, successors []id) bool,
) bool {
	var grew atomic.Bool
	nth := func(i, length int) int {
		if youngestFirst {
			return length - 1 - i
		}
		return i
	}
	parallel.Do(s.limits.Workers, len(s.batches), func(job int) {
		if ctx.Err() != nil {
			return
		}
		b, found := &s.batches[nth(job, len(s.batches))], false
		for i := range b.expanded {
			i = nth(i, len(b.expanded))
			e := b.expanded[i]
			if !marked.has(e.state()) && (leftOut == nil || !leftOut.has(e.state())) && test(e, b.successors(i)) {
				marked.add(e.state())
				found = true
			}
		}
		if found {
			grew.Store(true)
		}
	})
	return grew.Load()
}

// closeBackwards adds to a set the states from which edges lead into it, through none that is left out.
// That takes a few passes over the edges, but needs no reversed graph.
func (s *Search) closeBackwards(ctx context.Context, marked, leftOut stateSet) {
	isUnmarked := func(state id) bool { return !marked.has(state) && (leftOut == nil || !leftOut.has(state)) }
	leadsIn := func(from expansion, successors []id) bool {
		if !marked.hasAny(successors) {
			return false
		}
		// A state's parent leads to it, and marking that at once saves passes.
		for state := s.parent(from.state()); state != noState && isUnmarked(state); state = s.parent(state) {
			marked.add(state)
		}
		return true
	}
	for pass := 1; s.markByEdges(ctx, marked, leftOut, pass%3 == 0, leadsIn); pass++ {
	}
}

// Loops returns traces into turns that never end: one for each rule that fires last in a move of such a turn.
func (s *Search) Loops(ctx context.Context) ([]learn.Trace, error) {
	if s.midTurn == 0 || s.midTurn == 1 && s.points[0].kind == learn.MidTurn && s.prompts > 0 || s.overflowed {
		return nil, nil
	}
	midTurn := func(state id) bool { return s.points[s.pointOf(state)].kind == learn.MidTurn }
	finishing := s.statesWhere(ctx, func(state id) bool { return !midTurn(state) || s.isOpen(state) })
	s.closeBackwards(ctx, finishing, nil)
	var traces []learn.Trace
	tried := map[machine.RuleID]bool{}
	for state := range s.all {
		if finishing.has(state) || ctx.Err() != nil {
			continue
		}
		for _, move := range s.model.MovesFrom(s.packing.unpack(s.state(state))) {
			if last := s.model.LastRule(move); !tried[last] {
				tried[last], traces = true, append(traces, s.traceTo(state))
			}
		}
	}
	return traces, ctx.Err()
}
