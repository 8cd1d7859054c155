package diagram

import (
	"encoding/binary"
	"slices"

	"awstest/internal/machine"
)

// Change is what a move needs of one level, and what it does to it.
type Change struct {
	Level int32
	Guard machine.Set // the values that it must have before; nil is any
	// X is assigned to it, or else added.
	Assign bool
	X      int
}

// Relation is many moves joined into one tree by level, with equal subtrees
// shared. The nil Relation changes nothing. Relations are never collected.
type Relation struct {
	id, level int32
	arms      []arm
}

// arm takes the values in its guard, assigns or shifts them, and goes on with the levels below.
type arm struct {
	guard  []span
	assign bool
	x      int32
	next   *Relation
}

type span struct{ lo, hi int32 }

var anyValue = machine.Range(machine.Min, machine.Max)

func bounded(x int) int32 { return int32(min(max(x, -Largest), Largest)) }

// Join returns the relation that takes any of some moves, of which there is at least one.
// The changes of each are in ascending order of level.
func (s *Store) Join(moves [][]Change) *Relation {
	level := s.levels
	for _, changes := range moves {
		if len(changes) > 0 {
			level = min(level, changes[0].Level)
		}
	}
	if level == s.levels {
		return nil
	}
	var firsts []Change
	var rests [][][]Change
	groups := map[string]int{}
	// Most moves leave any one level alone, so their key is made once.
	alone := Change{Guard: anyValue}
	aloneKey := s.keyOf(alone)
	for _, changes := range moves {
		first, key := alone, aloneKey
		if len(changes) > 0 && changes[0].Level == level {
			first, changes = changes[0], changes[1:]
			if first.Guard == nil {
				first.Guard = anyValue
			}
			key = s.keyOf(first)
		}
		if _, known := groups[key]; !known {
			groups[key], firsts, rests = len(firsts), append(firsts, first), append(rests, nil)
		}
		rests[groups[key]] = append(rests[groups[key]], changes)
	}
	return s.relation(level, firsts, rests)
}

func (s *Store) keyOf(c Change) string { return string(s.arm(c, nil).encode(nil)) }

// relation makes an arm of each first change, and merges those that do the same and lead to the same.
func (s *Store) relation(level int32, firsts []Change, rests [][][]Change) *Relation {
	type effect struct {
		assign bool
		x      int
		next   *Relation
	}
	var effects []effect
	guards := map[effect]machine.Set{}
	for i, first := range firsts {
		rest := rests[i]
		rests[i] = nil // Otherwise each level of the recursion would hold on to its own list of the moves.
		e := effect{first.Assign, first.X, s.Join(rest)}
		if guards[e] == nil {
			effects = append(effects, e)
		}
		guards[e] = guards[e].Union(first.Guard)
	}
	r := &Relation{id: int32(len(s.relations) + 1), level: level}
	key := binary.AppendVarint(nil, int64(level))
	for _, e := range effects {
		r.arms = append(r.arms, s.arm(Change{Guard: guards[e], Assign: e.assign, X: e.x}, e.next))
		key = r.arms[len(r.arms)-1].encode(key)
	}
	if same, known := s.relations[string(key)]; known {
		return same
	}
	s.relations[string(key)] = r
	return r
}

func (s *Store) arm(c Change, next *Relation) arm {
	a := arm{assign: c.Assign, x: bounded(c.X), next: next}
	for _, values := range c.Guard {
		if values.Hi > -Largest && values.Lo < Largest {
			a.guard = append(a.guard, span{bounded(values.Lo), bounded(values.Hi)})
		}
	}
	if a.x == Largest || a.x == -Largest {
		s.err = ErrRange
	}
	return a
}

func (a arm) encode(key []byte) []byte {
	numbers := []int32{a.x, 0, 0, int32(len(a.guard))}
	if a.assign {
		numbers[1] = 1
	}
	if a.next != nil {
		numbers[2] = a.next.id
	}
	for _, values := range a.guard {
		numbers = append(numbers, values.lo, values.hi)
	}
	for _, n := range numbers {
		key = binary.AppendVarint(key, int64(n))
	}
	return key
}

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
	for guard := a.guard; len(edges) > 0 && len(guard) > 0; {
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

var wholeRange = []span{{-Largest, Largest}}

func (s *Store) preimageOfArm(edges []edge, a *arm, targets []edge) {
	base, shift := len(s.stack), a.x
	if a.assign {
		i := slices.IndexFunc(targets, func(e edge) bool { return e.lo <= a.x && a.x <= e.hi })
		if i < 0 {
			return
		}
		targets, shift = []edge{{-Largest, Largest, targets[i].child}}, 0
	}
	for guard := a.guard; len(edges) > 0 && len(guard) > 0 && len(targets) > 0; {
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
