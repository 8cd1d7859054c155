package search

import (
	"context"
	"sync/atomic"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/parallel"
	"awstest/internal/machine"
)

// stateSet is a set of states that several workers may add to.
type stateSet []atomic.Uint64

func (s *Search) newStateSet() stateSet { return make(stateSet, s.limit()/64+1) }

func (m stateSet) has(state id) bool { return m[state/64].Load()>>(state%64)&1 != 0 }

func (m stateSet) word(i int) uint64 {
	if m == nil {
		return 0
	}
	return m[i].Load()
}

func (m stateSet) add(state id) { m[state/64].Or(1 << (state % 64)) }

// leadsInto reports whether one of a state's edges leads to a state of a set.
func (g *graph) leadsInto(state id, set stateSet) bool {
	for first, end := g.edgesOf(state); first < end; {
		page := g.edges[first>>edgePageBits][first&(1<<edgePageBits-1):]
		page = page[:min(len(page), end-first)]
		for _, to := range page {
			if set.has(to) {
				return true
			}
		}
		first += len(page)
	}
	return false
}

// visitStates calls visit for every state that is in neither of two sets,
// on all the workers, roughly from the oldest or from the youngest.
func (s *Search) visitStates(ctx context.Context, except [2]stateSet, youngestFirst bool, visit func(id)) error {
	const wordsInBlock = 32
	words := int(s.limit()/64) + 1
	parallel.Do(s.limits.Workers, (words+wordsInBlock-1)/wordsInBlock, func(block int) {
		if ctx.Err() != nil {
			return
		}
		for i := block * wordsInBlock; i < min((block+1)*wordsInBlock, words); i++ {
			word, flip := i, 0
			if youngestFirst {
				word, flip = words-1-i, 63
			}
			left := ^(except[0].word(word) | except[1].word(word))
			for bit := 0; bit < 64 && left != 0; bit++ {
				if state := id(word*64 + (bit ^ flip)); left>>(state%64)&1 != 0 && s.exists(state) {
					visit(state)
				}
			}
		}
	})
	return ctx.Err()
}

// backwardClosure returns the states that pass a test, and those from which edges lead to them, but none that is left out.
// Sweeping the edges forwards takes a few passes, but needs no reversed graph.
func (s *Search) backwardClosure(ctx context.Context, leftOut stateSet, seed func(id) bool) (stateSet, error) {
	marked := s.newStateSet()
	var grew atomic.Bool
	mark := func(state id) {
		if !grew.Load() {
			grew.Store(true)
		}
		// A state's parent leads to it, and marking that at once saves passes.
		for ; state != noState && !marked.has(state) && (leftOut == nil || !leftOut.has(state)); state = s.parent(state) {
			marked.add(state)
		}
	}
	err := s.visitStates(ctx, [2]stateSet{leftOut}, false, func(state id) {
		if seed(state) {
			mark(state)
		}
	})
	for pass := 1; err == nil && grew.Swap(false); pass++ {
		err = s.visitStates(ctx, [2]stateSet{leftOut, marked}, pass%3 == 0, func(state id) {
			if s.leadsInto(state, marked) {
				mark(state)
			}
		})
	}
	return marked, err
}

// Loops returns traces into turns that never end: one for each rule that fires last in a move of such a turn.
func (s *Search) Loops(ctx context.Context) ([]learn.Trace, error) {
	if s.midTurn == 0 || s.midTurn == 1 && s.points[0].kind == learn.MidTurn && s.prompts > 0 || s.overflowed {
		return nil, nil
	}
	midTurn := func(state id) bool { return s.points[s.pointOf(state)].kind == learn.MidTurn }
	finishing, err := s.backwardClosure(ctx, nil, func(state id) bool { return !midTurn(state) || s.isOpen(state) })
	if err != nil {
		return nil, err
	}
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
