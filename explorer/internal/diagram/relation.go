package diagram

import (
	"cmp"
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
	guard  *guard
	assign bool
	x      int32
	next   *Relation
}

// guard is a set of values. A store has only one of each.
type guard struct {
	id     int32
	values machine.Set
	spans  []span
}

type guardAddress struct {
	first  *machine.Span
	length int
}

type span struct{ lo, hi int32 }

var (
	anyValue = machine.Range(machine.Min, machine.Max)
	noValue  = &guard{id: -1}
)

func bounded(x int) int32 { return int32(min(max(x, -Largest), Largest)) }

// step is a change whose guard is the store's own, so that equal steps are ==.
type step struct {
	level int32
	arm
}

// compareSteps puts the higher level first.
func compareSteps(a, b step) int {
	if a.assign != b.assign && a.level == b.level {
		if a.assign {
			return 1
		}
		return -1
	}
	return int(cmp.Or(a.level-b.level, a.guard.id-b.guard.id, int32(cmp.Compare(a.x, b.x))))
}

// Join returns the relation that takes any of some moves, of which there is at least one.
// The changes of each are in ascending order of level.
func (s *Store) Join(moves [][]Change) *Relation {
	lists, end := make([][]step, len(moves)), step{s.levels, arm{guard: s.guardOf(nil)}}
	s.steps = s.steps[:0]
	for i, changes := range moves {
		for _, c := range changes {
			if c.X <= -Largest || c.X >= Largest {
				s.err = ErrRange
			}
			s.steps = append(s.steps, step{c.Level, arm{guard: s.guardOf(c.Guard), assign: c.Assign, x: bounded(c.X)}})
		}
		s.steps = append(s.steps, end)
		lists[i] = s.steps[len(s.steps)-len(changes)-1:]
	}
	slices.SortFunc(lists, func(a, b []step) int { return slices.CompareFunc(a, b, compareSteps) })
	return s.join(lists, 0)
}

// join returns the relation for sorted lists of steps, from an index before which they are all the same.
func (s *Store) join(lists [][]step, index int) *Relation {
	level := lists[0][index].level
	if level == s.levels {
		return nil
	}
	var arms []arm
	for len(lists) > 0 && lists[0][index].level == level {
		first, count := lists[0][index], 1
		for count < len(lists) && lists[count][index] == first {
			count++
		}
		first.next = s.join(lists[:count], index+1)
		arms, lists = s.addArm(arms, first.arm), lists[count:]
	}
	// The other moves leave this level alone.
	if len(lists) > 0 {
		arms = s.addArm(arms, arm{guard: s.guardOf(nil), next: s.join(lists, index)})
	}
	return s.relation(level, arms)
}

// addArm merges an arm with one that does the same and leads to the same, or else appends it.
func (s *Store) addArm(arms []arm, a arm) []arm {
	// Arms that assign are sorted by guard, and may be as many as a variable's values, so only the last few are looked at.
	const mostCompared = 64
	for i := max(len(arms)-mostCompared, 0); i < len(arms); i++ {
		if other := &arms[i]; other.assign == a.assign && other.x == a.x && other.next == a.next {
			other.guard = s.guardOf(other.guard.values.Union(a.guard.values))
			return arms
		}
	}
	return append(arms, a)
}

// relation returns the one relation that has some arms.
func (s *Store) relation(level int32, arms []arm) *Relation {
	key := binary.AppendVarint(make([]byte, 0, 64), int64(level))
	for _, a := range arms {
		assign, next := int32(0), int32(0)
		if a.assign {
			assign = 1
		}
		if a.next != nil {
			next = a.next.id
		}
		for _, n := range [...]int32{a.guard.id, assign, a.x, next} {
			key = binary.AppendVarint(key, int64(n))
		}
	}
	r, known := s.relations[string(key)]
	if !known {
		r = &Relation{id: int32(len(s.relations) + 1), level: level, arms: arms}
		s.relations[string(key)] = r
	}
	return r
}

// guardOf returns the one guard that has some values. Nil is any value.
func (s *Store) guardOf(values machine.Set) *guard {
	if values == nil {
		values = anyValue
	} else if len(values) == 0 {
		return noValue
	}
	// Equal guards are often the very same slice.
	address := guardAddress{&values[0], len(values)}
	if g, known := s.guardsAt[address]; known {
		return g
	}
	key := make([]byte, 0, 128)
	for _, v := range values {
		key = binary.AppendVarint(binary.AppendVarint(key, int64(bounded(v.Lo))), int64(bounded(v.Hi)))
	}
	g, known := s.guards[string(key)]
	if !known {
		g = &guard{id: int32(len(s.guards)), values: values}
		for _, v := range values {
			if v.Hi > -Largest && v.Lo < Largest {
				g.spans = append(g.spans, span{bounded(v.Lo), bounded(v.Hi)})
			}
		}
		s.guards[string(key)] = g
	}
	s.guardsAt[address] = g
	return g
}
