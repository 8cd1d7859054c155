package diagram

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"awstest/internal/machine"
	"awstest/internal/property"
)

const levels = 3

type state [levels]int

// plain is the obvious way to hold a set of states.
type plain map[state]bool

var values = rapid.IntRange(-1, 2)

func drawState(t *rapid.T) state {
	return state(rapid.SliceOfN(values, levels, levels).Draw(t, "state"))
}

func drawValues(t *rapid.T) machine.Set {
	switch x := values.Draw(t, "bound"); rapid.IntRange(0, 4).Draw(t, "shape") {
	case 0:
		return machine.Range(machine.Min, x)
	case 1:
		return machine.Range(x, machine.Max)
	case 2:
		return machine.SetOf(x, values.Draw(t, "other"))
	}
	return nil
}

func newStore() *Store { return NewStore(levels, 1<<30, func(int64) error { return nil }) }

func drawSet(t *rapid.T, s *Store) (Set, plain) {
	p := plain{}
	for range rapid.IntRange(0, 40).Draw(t, "size") {
		p[drawState(t)] = true
	}
	return p.in(s), p
}

func (p plain) in(s *Store) Set {
	set := Empty
	for x := range p {
		set = s.Union(set, s.Single(x[:]))
	}
	return set
}

func (p plain) where(test func(state) bool) plain {
	kept := maps.Clone(p)
	maps.DeleteFunc(kept, func(x state, _ bool) bool { return !test(x) })
	return kept
}

func (p plain) some(test func(state) bool) bool { return len(p.where(test)) > 0 }

func differing(a, b state) (at []int32) {
	for level := range int32(levels) {
		if a[level] != b[level] {
			at = append(at, level)
		}
	}
	return at
}

// same also requires equal sets to be one node, since that is how the prover sees that nothing grew.
func same(t *rapid.T, what string, s *Store, got Set, want plain) {
	t.Helper()
	lacking := want.where(func(x state) bool { return !s.Has(got, x[:]) })
	if count := s.Count(got).Int64(); s.Err() != nil || len(lacking) > 0 || count != int64(len(want)) || got != want.in(s) {
		t.Fatalf("%s has %d states and lacks %v (error: %v), want %v", what, count, lacking, s.Err(), want)
	}
}

func TestOperations(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		s := newStore()
		a, plainA := drawSet(t, s)
		b, plainB := drawSet(t, s)
		both := maps.Clone(plainA)
		maps.Copy(both, plainB)
		same(t, "the union", s, s.Union(a, b), both)
		same(t, "the intersection", s, s.Intersect(a, b), plainA.where(func(x state) bool { return plainB[x] }))
		same(t, "the difference", s, s.Minus(a, b), plainA.where(func(x state) bool { return !plainB[x] }))
		for level := int32(AnyLevel); level < levels; level++ {
			same(t, "what is near", s, s.Near(a, b, level), plainA.where(func(x state) bool {
				return plainB.some(func(y state) bool {
					at := differing(x, y)
					return len(at) == 0 || len(at) == 1 && (level == AnyLevel || level == at[0])
				})
			}))
		}
	})
}

func TestQueries(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		s := newStore()
		set, p := drawSet(t, s)
		x := drawState(t)
		for level := range int32(levels) {
			var all, alternatives []int
			for y := range p {
				z := x
				if all, z[level] = append(all, y[level]), y[level]; z == y {
					alternatives = append(alternatives, y[level])
				}
			}
			if got := s.Bounds(set)[level]; !slices.Equal(got, machine.SetOf(all...)) {
				t.Fatalf("level %d has the values %v, want %v", level, got, all)
			}
			if got := s.Alternatives(set, x[:], level); !slices.Equal(got, machine.SetOf(alternatives...)) {
				t.Fatalf("level %d has the alternatives %v, want %v", level, got, alternatives)
			}
		}
		box := Box{drawValues(t), drawValues(t), drawValues(t)}
		inBox := p
		for level, allowed := range box {
			inBox = inBox.where(func(y state) bool { return allowed == nil || allowed.Has(y[level]) })
		}
		if got := s.Meets(set, box); got != (len(inBox) > 0) {
			t.Fatalf("Meets is %t with %v in the box", got, inBox)
		} else if got {
			nearest := state(s.Nearest(set, box, x[:]))
			if !inBox[nearest] || inBox.some(func(y state) bool {
				return len(differing(x, y)) < len(differing(x,
					nearest))
			}) {
				t.Fatalf("%v is not the nearest of %v to %v", nearest, inBox, x)
			}
		}
	})
}

func drawMoves(t *rapid.T) [][]Change {
	moves := make([][]Change, rapid.IntRange(1, 5).Draw(t, "moves"))
	for i := range moves {
		for level := range int32(levels) {
			if rapid.Bool().Draw(t, "touches") {
				assign := rapid.Bool().Draw(t, "assign")
				moves[i] = append(moves[i], Change{Level: level, Guard: drawValues(t), Assign: assign,
					X: values.Draw(t, "x")})
			}
		}
	}
	return moves
}

func successors(from state, moves [][]Change) plain {
	next := plain{}
	for _, changes := range moves {
		to, enabled := from, true
		for _, c := range changes {
			if enabled = enabled && (c.Guard == nil || c.Guard.Has(from[c.Level])); c.Assign {
				to[c.Level] = 0
			}
			to[c.Level] += c.X
		}
		if enabled {
			next[to] = true
		}
	}
	return next
}

func TestImages(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		s := newStore()
		from, plainFrom := drawSet(t, s)
		into, plainInto := drawSet(t, s)
		// Two relations in one store share subtrees and the cache.
		for range 2 {
			moves, image := drawMoves(t), plain{}
			for x := range plainFrom {
				maps.Copy(image, successors(x, moves))
			}
			relation := s.Join(moves)
			same(t, "the image", s, s.Image(from, relation), image)
			same(t, "the preimage", s, s.Preimage(from, relation, into), plainFrom.where(func(x state) bool {
				return successors(x, moves).some(func(y state) bool { return plainInto[y] })
			}))
		}
	})
}

func TestCollectKeepsItsRootsAndNothingElse(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		s := newStore()
		a, plainA := drawSet(t, s)
		b, plainB := drawSet(t, s)
		s.Minus(a, b)
		s.Collect(func(keep func(*Set)) { keep(&b); keep(&a) })
		same(t, "a root", s, a, plainA)
		same(t, "a difference that was cached", s, s.Minus(a, b), plainA.where(func(x state) bool { return !plainB[x] }))
		if s.Collect(func(func(*Set)) {}); s.nodes != 0 {
			t.Fatalf("%d nodes are left without roots", s.nodes)
		}
	})
}

func TestCountIsExactBeyond64Bits(t *testing.T) {
	const flags = 100
	s := NewStore(flags, 1<<30, func(int64) error { return nil })
	start := s.Single(make([]int, flags))
	all := start
	for level := range int32(flags) {
		all = s.Union(all, s.Image(all, s.Join([][]Change{{{Level: level, Assign: true, X: 1}}})))
	}
	if got := s.Count(s.Minus(all, start)).String(); got != "1267650600228229401496703205375" {
		t.Errorf("counted %s, want 2^100 - 1", got)
	}
}

func TestHalting(t *testing.T) {
	fill := func(s *Store) *Store {
		for i, set := 0, Empty; i < 20_000 && s.Err() == nil; i++ {
			set = s.Union(set, s.Single([]int{i % 31, i % 37, i}))
		}
		return s
	}
	errEnough := errors.New("enough")
	tooLarge, shifted := newStore(), newStore()
	tooLarge.Single([]int{0, Largest, 0})
	shifted.Image(shifted.Single([]int{0, Largest - 1, 0}), shifted.Join([][]Change{{{Level: 1, X: Largest - 1}}}))
	for name, c := range map[string]struct {
		store *Store
		want  error
	}{
		"memory":    {fill(NewStore(levels, 1<<18, func(int64) error { return nil })), ErrMemory},
		"the check": {fill(NewStore(levels, 1<<30, func(int64) error { return errEnough })), errEnough},
		"a value":   {tooLarge, ErrRange},
		"a shift":   {shifted, ErrRange},
	} {
		if !errors.Is(c.store.Err(), c.want) {
			t.Errorf("%s: got %v, want %v", name, c.store.Err(), c.want)
		}
	}
}
