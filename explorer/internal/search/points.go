package search

import (
	"slices"
	"sync"

	"awstest/explorer/internal/learn"
)

// packedPoint is a control point, made ready for packed states when the search first comes to it.
type packedPoint struct {
	kind   learn.Kind
	detour bool
	room   int32

	prepared sync.Once
	edges    []selector
	// targets holds where each edge leads, and effects what it does to each word of a state.
	targets []target
	effects []effect
	// probed are the moves and sights with a fact that had not been shown. The candidates of probes are those that still have.
	probed []*learn.Move
	probes []selector
}

// target is the point to which an edge leads, and whether it passes through another room.
type target struct {
	point      int32
	leavesRoom bool
	// state is the one state that the edge leads to, if that is known, or else noState.
	state id
}

// effect is what a move does to one word of a state: it keeps some bits, and then adds a number.
type effect struct{ keep, add uint64 }

// addNewPoints takes in the points that the model has made since it was last called.
func (s *Search) addNewPoints() {
	for _, point := range s.model.Points[len(s.points):] {
		s.points = append(s.points, &packedPoint{kind: point.Kind, detour: point.Detour, room: point.At.Room})
		s.byPoint = append(s.byPoint, nil)
	}
	s.byFact = append(s.byFact, make([]*firstSighting, s.model.Facts()-len(s.byFact))...)
}

// prepare packs a point's moves, unless that has been done. Several workers may call it.
func (s *Search) prepare(number int32) {
	packed, point := s.points[number], s.model.Points[number]
	packed.prepared.Do(func() {
		ways := make([]way, len(point.Edges))
		for i, edge := range point.Edges {
			ways[i].Move = edge
		}
		s.setWays(packed, ways)
		packed.probed = slices.DeleteFunc(slices.Concat(point.Moves, point.Sights), s.showsNothingNew)
		packed.probes = s.packing.selectors(packed.probed)
	})
}

// setWays gives a point its edges.
func (s *Search) setWays(point *packedPoint, ways []way) {
	moves := make([]*learn.Move, len(ways))
	point.targets, point.effects = make([]target, len(ways)), make([]effect, 0, len(ways)*s.width)
	for i, w := range ways {
		moves[i], point.targets[i] = w.Move, target{w.To, w.leavesRoom, s.onlyState(w.To)}
		point.effects = append(point.effects, s.packing.effects(w.Move)...)
	}
	point.edges = s.packing.selectors(moves)
}

// onlyState returns the state that stands for all those at a final point, once they have nothing more to show.
func (s *Search) onlyState(number int32) id {
	point := s.points[number]
	if point.kind <= learn.Waiting || !s.isExhausted(number) || s.model.Points[number].Var != learn.NoVar {
		return noState
	}
	return s.idOf(learn.Position{Point: number})
}

// isExhausted reports whether a point has been reached, and all its facts shown.
func (s *Search) isExhausted(number int32) bool {
	return s.byPoint[number] != nil && len(s.points[number].probes) == 0
}

func (p *packing) effects(move *learn.Move) []effect {
	effects := slices.Repeat([]effect{{keep: ^uint64(0)}}, p.width)
	assign := func(f *field, x int) {
		code, _ := f.encode(x)
		effects[f.word].keep &^= f.mask << f.shift
		effects[f.word].add += code & f.mask << f.shift
	}
	assign(&p.point, int(move.To))
	for _, c := range move.Changes {
		if f := &p.levels[c.Level]; c.Op == learn.Assign {
			assign(f, c.X)
		} else {
			effects[f.word].add += uint64(c.X) << f.shift
		}
	}
	return effects
}

// apply takes one of a point's edges.
func (p *packedPoint) apply(edge int, from, to []uint64) {
	for i, e := range p.effects[edge*len(from):][:len(from)] {
		to[i] = from[i]&e.keep + e.add
	}
}

// retireProbes stops looking for the moves of a point whose facts have all been shown.
func (s *Search) retireProbes(point *packedPoint) {
	for i, move := range point.probed {
		if s.showsNothingNew(move) {
			point.probes[i/groupSize].candidates &^= 1 << (i % groupSize)
		}
	}
	if !slices.ContainsFunc(point.probes, func(group selector) bool { return group.candidates != 0 }) {
		point.probed, point.probes = nil, nil
	}
}

func (s *Search) showsNothingNew(move *learn.Move) bool {
	return !slices.ContainsFunc(move.Facts, func(fact learn.Fact) bool { return s.byFact[fact] == nil })
}
