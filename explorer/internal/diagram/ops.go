package diagram

import (
	"math"
	"slices"
)

// Single returns the set of one state.
func (s *Store) Single(values []int) Set {
	n := full
	for level := s.levels - 1; level >= 0; level-- {
		if x := values[level]; x <= -Largest || x >= Largest {
			s.err = ErrRange
		}
		base := len(s.stack)
		s.push(base, int32(values[level]), int32(values[level]), n)
		n = s.node(level, base)
	}
	return n
}

// Union returns the states in either set.
func (s *Store) Union(a, b Set) Set {
	if a > b {
		a, b = b, a
	}
	if a == b || a == Empty {
		return b
	}
	if result, found := s.recall(int32(a), int32(b), opUnion); found {
		return result
	}
	base := len(s.stack)
	s.merge(s.edges(a), s.edges(b))
	if slices.Equal(s.edges(a), s.stack[base:]) {
		return s.remember(int32(a), int32(b), opUnion, s.nodeLike(a, base))
	}
	return s.remember(int32(a), int32(b), opUnion, s.nodeLike(b, base))
}

// merge pushes the union of two lists of edges.
func (s *Store) merge(x, y []edge) {
	base, from := len(s.stack), int32(math.MinInt32)
	for len(x) > 0 && len(y) > 0 {
		a, b := x[0], y[0]
		a.lo, b.lo = max(a.lo, from), max(b.lo, from)
		switch {
		case a.lo < b.lo:
			from = min(a.hi+1, b.lo)
			s.push(base, a.lo, from-1, a.child)
		case b.lo < a.lo:
			from = min(b.hi+1, a.lo)
			s.push(base, b.lo, from-1, b.child)
		default:
			from = min(a.hi, b.hi) + 1
			s.push(base, a.lo, from-1, s.Union(a.child, b.child))
		}
		if a.hi < from {
			x = x[1:]
		}
		if b.hi < from {
			y = y[1:]
		}
	}
	if len(x) == 0 {
		x = y
	}
	for _, e := range x {
		s.push(base, max(e.lo, from), e.hi, e.child)
	}
}

// absorb unites the edges on the stack from base to middle with those above them.
func (s *Store) absorb(base, middle int) {
	top := len(s.stack)
	if middle == base || middle == top {
		return
	}
	// Pushing may move the stack, but the two lists stay readable where they were.
	s.merge(s.stack[base:middle], s.stack[middle:top])
	s.stack = s.stack[:base+copy(s.stack[base:], s.stack[top:])]
}

// Intersect returns the states in both sets.
func (s *Store) Intersect(a, b Set) Set {
	if a > b {
		a, b = b, a
	}
	if a == b || a == Empty {
		return a
	}
	if result, found := s.recall(int32(a), int32(b), opIntersect); found {
		return result
	}
	base := len(s.stack)
	for x, y := s.edges(a), s.edges(b); len(x) > 0 && len(y) > 0; {
		if lo, hi := max(x[0].lo, y[0].lo), min(x[0].hi, y[0].hi); lo <= hi {
			s.push(base, lo, hi, s.Intersect(x[0].child, y[0].child))
		}
		if x[0].hi < y[0].hi {
			x = x[1:]
		} else {
			y = y[1:]
		}
	}
	return s.remember(int32(a), int32(b), opIntersect, s.nodeLike(a, base))
}

// Minus returns the states of a that are not in b.
func (s *Store) Minus(a, b Set) Set {
	if a == b || a == Empty {
		return Empty
	}
	if b == Empty {
		return a
	}
	if result, found := s.recall(int32(a), int32(b), opMinus); found {
		return result
	}
	return s.remember(int32(a), int32(b), opMinus, s.pair(a, b, s.Minus))
}

// pair returns a with each child replaced by what combine makes of it
// and of b's child for the same values, which may be empty.
func (s *Store) pair(a, b Set, combine func(a, b Set) Set) Set {
	base, y := len(s.stack), s.edges(b)
	for _, e := range s.edges(a) {
		for e.lo <= e.hi {
			for len(y) > 0 && y[0].hi < e.lo {
				y = y[1:]
			}
			hi, other := e.hi, Empty
			if len(y) > 0 && y[0].lo <= e.lo {
				hi, other = min(hi, y[0].hi), y[0].child
			} else if len(y) > 0 {
				hi = min(hi, y[0].lo-1)
			}
			s.push(base, e.lo, hi, combine(e.child, other))
			e.lo = hi + 1
		}
	}
	return s.nodeLike(a, base)
}

// AnyLevel lets Near change whichever level it needs to.
const AnyLevel = -1

// Near returns the states of a that are in b, or would be if one level had another value.
func (s *Store) Near(a, b Set, level int32) Set {
	if a == Empty || b == Empty {
		return Empty
	}
	if a == b {
		return a
	}
	op := opNear - 1 - level
	if result, found := s.recall(int32(a), int32(b), op); found {
		return result
	}
	anyValue := Empty
	if level == AnyLevel || level == s.level(a) {
		for _, e := range s.edges(b) {
			anyValue = s.Union(anyValue, e.child)
		}
	}
	return s.remember(int32(a), int32(b), op, s.pair(a, b, func(x, y Set) Set {
		if level == s.level(a) {
			return s.Intersect(x, anyValue)
		}
		return s.Union(s.Intersect(x, anyValue), s.Near(x, y, level))
	}))
}
