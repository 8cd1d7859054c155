package diagram

import "slices"

// Image returns the states to which a relation leads from a set.
func (s *Store) Image(from Set, r *Relation) Set {
	if r == nil || from == Empty {
		return from
	}
	if result, found := s.recall(int32(from), r.id, opImage); found {
		return result
	}
	base, level, edges := len(s.stack), s.level(from), s.edges(from)
	if level < r.level {
		for _, e := range edges {
			s.push(base, e.lo, e.hi, s.Image(e.child, r))
		}
	} else {
		for i := range r.arms {
			middle := len(s.stack)
			s.imageOfArm(edges, &r.arms[i])
			s.absorb(base, middle)
		}
	}
	return s.remember(int32(from), r.id, opImage, s.nodeLike(from, base))
}

func (s *Store) imageOfArm(edges []edge, a *arm) {
	base, assigned := len(s.stack), Empty
	for guard := a.guard.spans; len(edges) > 0 && len(guard) > 0; {
		e, values := edges[0], guard[0]
		if lo, hi := max(e.lo, values.lo), min(e.hi, values.hi); lo <= hi {
			if child := s.Image(e.child, a.next); a.assign {
				assigned = s.Union(assigned, child)
			} else if child != Empty && (lo+a.x <= -Largest || hi+a.x >= Largest) {
				s.err = ErrRange
			} else {
				s.push(base, lo+a.x, hi+a.x, child)
			}
		}
		if e.hi < values.hi {
			edges = edges[1:]
		} else {
			guard = guard[1:]
		}
	}
	s.push(base, a.x, a.x, assigned)
}

// Preimage returns the states of within from which a relation leads into a set.
func (s *Store) Preimage(within Set, r *Relation, into Set) Set {
	if within == Empty || into == Empty {
		return Empty
	}
	if r == nil {
		return s.Intersect(within, into)
	}
	if result, found := s.recall(int32(within), r.id, int32(into)); found {
		return result
	}
	base, level := len(s.stack), s.level(within)
	if level < r.level {
		s.preimageOfArm(s.edges(within), &arm{guard: wholeRange, next: r}, s.edges(into))
	} else {
		for i := range r.arms {
			middle := len(s.stack)
			s.preimageOfArm(s.edges(within), &r.arms[i], s.edges(into))
			s.absorb(base, middle)
		}
	}
	return s.remember(int32(within), r.id, int32(into), s.nodeLike(within, base))
}

var wholeRange = &guard{spans: []span{{-Largest, Largest}}}

func (s *Store) preimageOfArm(edges []edge, a *arm, targets []edge) {
	base, shift := len(s.stack), a.x
	if a.assign {
		i := slices.IndexFunc(targets, func(e edge) bool { return e.lo <= a.x && a.x <= e.hi })
		if i < 0 {
			return
		}
		targets, shift = []edge{{-Largest, Largest, targets[i].child}}, 0
	}
	for guard := a.guard.spans; len(edges) > 0 && len(guard) > 0 && len(targets) > 0; {
		e, values, target := edges[0], guard[0], targets[0]
		lo, hi := max(e.lo, values.lo, target.lo-shift), min(e.hi, values.hi, target.hi-shift)
		if lo <= hi {
			s.push(base, lo, hi, s.Preimage(e.child, a.next, target.child))
		}
		switch hi {
		case e.hi:
			edges = edges[1:]
		case values.hi:
			guard = guard[1:]
		default:
			targets = targets[1:]
		}
	}
}
