package search

import (
	"context"
	"slices"
	"sync/atomic"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/parallel"
	"awstest/internal/machine"
)

// marks is a set of states that several workers may add to.
type marks []atomic.Uint64

func (s *Search) newMarks() marks { return make(marks, s.limit()/64+1) }

func (m marks) has(state id) bool { return m[state/64].Load()>>(state%64)&1 != 0 }
func (m marks) add(state id)      { m[state/64].Or(1 << (state % 64)) }

// inBlocks calls visit for every state, on all the workers, roughly from the oldest or from the youngest.
func (s *Search) inBlocks(ctx context.Context, youngestFirst bool, visit func(id)) error {
	const part = 2048
	limit := s.limit()
	parts := int(limit/part) + 1
	parallel.Do(s.limits.Workers, parts, func(i int) {
		if youngestFirst {
			i = parts - 1 - i
		}
		for k := 0; k < part && (k > 0 || ctx.Err() == nil); k++ {
			state := id(i*part + k)
			if youngestFirst {
				state = id(i*part + part - 1 - k)
			}
			if s.exists(state) {
				visit(state)
			}
		}
	})
	return ctx.Err()
}

// closure marks the states that pass a test, and the candidates from which edges lead to them through other candidates.
// Sweeping the edges forwards takes a few passes, but needs no reversed graph.
func (s *Search) closure(ctx context.Context, candidate, seed func(id) bool) (marks, error) {
	marked := s.newMarks()
	var grew atomic.Bool
	for pass := 0; pass == 0 || grew.Swap(false); pass++ {
		err := s.inBlocks(ctx, pass%2 == 0, func(state id) {
			if marked.has(state) || candidate != nil && !candidate(state) {
				return
			}
			found := pass == 0 && seed(state)
			for i, end := s.edgesOf(state); i < end && !found; i++ {
				found = marked.has(*s.edge(i))
			}
			if found {
				if marked.add(state); !grew.Load() {
					grew.Store(true)
				}
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return marked, nil
}

// Loops returns trails into turns that never end: one for each rule that fires last in a move of such a turn.
func (s *Search) Loops(ctx context.Context) ([]learn.Trail, error) {
	if s.midTurn == 0 || s.midTurn == 1 && s.points[0].kind == learn.MidTurn && s.prompts > 0 || s.overflowed {
		return nil, nil
	}
	midTurn := func(state id) bool { return s.points[s.pointOf(state)].kind == learn.MidTurn }
	finishing, err := s.closure(ctx, nil, func(state id) bool { return !midTurn(state) || s.due(state) })
	if err != nil {
		return nil, err
	}
	var trails []learn.Trail
	tried := map[machine.RuleID]bool{}
	for state := range s.all {
		if finishing.has(state) || ctx.Err() != nil {
			continue
		}
		for _, move := range s.model.MovesFrom(s.packing.unpack(s.state(state))) {
			if last := s.model.LastRule(move); !tried[last] {
				tried[last], trails = true, append(trails, s.trailTo(state))
			}
		}
	}
	return trails, ctx.Err()
}

// trailsByRoom returns a trail to the oldest state in each room that passes a test.
func (s *Search) trailsByRoom(test func(id) bool) []learn.Trail {
	var trails []learn.Trail
	var rooms []int32
	for state := range s.all {
		if !test(state) {
			continue
		}
		if room := s.points[s.pointOf(state)].room; !slices.Contains(rooms, room) {
			rooms, trails = append(rooms, room), append(trails, s.trailTo(state))
		}
	}
	return trails
}
