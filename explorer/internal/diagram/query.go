package diagram

import (
	"math"
	"math/big"

	"awstest/internal/machine"
)

// Has reports whether a set holds a state.
func (s *Store) Has(n Set, values []int) bool {
	return s.descend(n, values, s.levels) == full
}

// descend follows a state's values from a node down to a level.
func (s *Store) descend(n Set, values []int, to int32) Set {
	for n != Empty && s.level(n) < to {
		n = s.child(n, values[s.level(n)])
	}
	return n
}

// child returns where a value leads from a node.
func (s *Store) child(n Set, x int) Set {
	for _, e := range s.edges(n) {
		if int(e.lo) <= x && x <= int(e.hi) {
			return e.child
		}
	}
	return Empty
}

// Alternatives returns the values at one level that would put a state into a set.
func (s *Store) Alternatives(n Set, values []int, level int32) machine.Set {
	var found machine.Set
	for _, e := range s.edges(s.descend(n, values, level)) {
		if s.Has(e.child, values) {
			found = found.Union(machine.Range(int(e.lo), int(e.hi)))
		}
	}
	return found
}

// Bounds returns the values that each level takes in a set.
func (s *Store) Bounds(n Set) Box {
	box, mark := make(Box, s.levels), s.newMark()
	var visit func(n Set)
	visit = func(n Set) {
		if n <= full || s.arena[n].child == mark {
			return
		}
		s.arena[n].child = mark
		values := &box[s.level(n)]
		for _, e := range s.edges(n) {
			if span := (machine.Set{{Lo: int(e.lo), Hi: int(e.hi)}}); !values.Covers(span) {
				*values = values.Union(span)
			}
			visit(e.child)
		}
	}
	visit(n)
	return box
}

// newMark returns a value for the headers of the nodes that one search has seen.
func (s *Store) newMark() Set {
	if s.searches--; s.searches == math.MinInt32 {
		s.err = ErrRange
	}
	return s.searches
}

// Count returns the total number of states in some sets.
func (s *Store) Count(sets ...Set) *big.Int {
	counts := map[Set]*big.Int{Empty: big.NewInt(0), full: big.NewInt(1)}
	var count func(n Set) *big.Int
	count = func(n Set) *big.Int {
		if counts[n] == nil {
			sum, part := new(big.Int), new(big.Int)
			for _, e := range s.edges(n) {
				sum.Add(sum, part.Mul(count(e.child), big.NewInt(int64(e.hi)-int64(e.lo)+1)))
			}
			counts[n] = sum
		}
		return counts[n]
	}
	total := new(big.Int)
	for _, n := range sets {
		total.Add(total, count(n))
	}
	return total
}

// Box is a set of states given by a set of values for each level. Nil is any value.
type Box []machine.Set

// Meets reports whether a set has a state in a box.
func (s *Store) Meets(n Set, box Box) bool {
	bottom := int32(len(box))
	for bottom > 0 && box[bottom-1] == nil {
		bottom--
	}
	failed := s.newMark()
	var meets func(n Set) bool
	meets = func(n Set) bool {
		level := s.level(n)
		if level >= bottom || s.arena[n].child == failed {
			return n != Empty && level >= bottom
		}
		for _, e := range s.edges(n) {
			if (box[level] == nil || box[level].Meets(int(e.lo), int(e.hi))) && meets(e.child) {
				return true
			}
		}
		s.arena[n].child = failed
		return false
	}
	return meets(n)
}

// Nearest returns the state of a set, within a box if there is one,
// that differs from another at the fewest levels. There must be one.
func (s *Store) Nearest(n Set, box Box, to []int) []int {
	type choice struct{ cost, value int }
	const impossible = 1 << 30
	best := map[Set]choice{full: {}, Empty: {cost: impossible}}
	// A level at which the box has one value leaves nothing to choose, and in tracing a route nearly all do.
	isFixed := func(level int32) bool { return int(level) < len(box) && box[level].Single() }
	var choose func(n Set) choice
	choose = func(n Set) choice {
		for isFixed(s.level(n)) {
			n = s.child(n, box[s.level(n)].Lowest())
		}
		if known, ok := best[n]; ok {
			return known
		}
		level, chosen := s.level(n), choice{cost: impossible}
		for _, e := range s.edges(n) {
			values := machine.Set{{Lo: int(e.lo), Hi: int(e.hi)}}
			if box != nil && box[level] != nil {
				if !box[level].Overlaps(values) {
					continue
				}
				values = values.Intersect(box[level])
			}
			option := choice{choose(e.child).cost, to[level]}
			if !values.Has(to[level]) {
				option.cost, option.value = option.cost+1, values.Lowest()
			}
			if option.cost < chosen.cost {
				chosen = option
			}
		}
		best[n] = chosen
		return chosen
	}
	values := make([]int, s.levels)
	for level := range values {
		if isFixed(int32(level)) {
			values[level] = box[level].Lowest()
		} else {
			values[level] = choose(n).value
		}
		n = s.child(n, values[level])
	}
	return values
}
