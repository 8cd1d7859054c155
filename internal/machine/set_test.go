package machine

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"awstest/internal/property"
)

// drawSet returns a set whose finite bounds lie from -8 to 8.
func drawSet(t *rapid.T) Set {
	s := SetOf(rapid.SliceOf(rapid.IntRange(-8, 8)).Draw(t, "values")...)
	if len(s) > 0 && rapid.Bool().Draw(t, "no floor") {
		s[0].Lo = Min
	}
	if len(s) > 0 && rapid.Bool().Draw(t, "no ceiling") {
		s[len(s)-1].Hi = Max
	}
	return s
}

func holds(s Set, x int) bool {
	return slices.ContainsFunc(s, func(span Span) bool { return span.Lo <= x && x <= span.Hi })
}

func checkSet(t *rapid.T, what string, s Set, has func(int) bool) {
	for i, span := range s {
		if span.Lo > span.Hi || i > 0 && span.Lo <= s[i-1].Hi+1 {
			t.Fatalf("%s is %v, whose spans are not apart and in order", what, s)
		}
	}
	for x := -15; x <= 15; x++ {
		if holds(s, x) != has(x) || s.Has(x) != has(x) {
			t.Fatalf("%s is %v, which is wrong about %d", what, s, x)
		}
	}
}

func TestSetOperations(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		a, b, d := drawSet(t), drawSet(t), rapid.IntRange(-3, 3).Draw(t, "shift")
		oldA, oldB := slices.Clone(a), slices.Clone(b)
		checkSet(t, "the union", a.Union(b), func(x int) bool { return holds(a, x) || holds(b, x) })
		checkSet(t, "the intersection", a.Intersect(b), func(x int) bool { return holds(a, x) && holds(b, x) })
		checkSet(t, "the difference", a.Minus(b), func(x int) bool { return holds(a, x) && !holds(b, x) })
		checkSet(t, "the shift", a.Shift(d), func(x int) bool { return holds(a, x-d) })
		if a.Covers(b) != (len(b.Minus(a)) == 0) || !a.Union(b).Covers(a) {
			t.Fatalf("Covers is wrong about %v and %v", a, b)
		}
		if a.Overlaps(b) != (len(a.Intersect(b)) > 0) {
			t.Fatalf("Overlaps is wrong about %v and %v", a, b)
		}
		if a.Meets(d, 2*d) != (len(a.Intersect(Range(d, 2*d))) > 0) {
			t.Fatalf("Meets is wrong about %v from %d to %d", a, d, 2*d)
		}
		if !slices.Equal(a, oldA) || !slices.Equal(b, oldB) {
			t.Fatalf("an operand was changed")
		}
	})
}

func TestSetOfKeepsItsValues(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.IntRange(-8, 8), 1, 12).Draw(t, "values")
		s, want := SetOf(values...), slices.Compact(slices.Sorted(slices.Values(values)))
		checkSet(t, "the set", s, func(x int) bool { return slices.Contains(values, x) })
		if !slices.Equal(slices.Collect(s.All()), want) || s.Size() != len(want) || s.Single() != (len(want) == 1) ||
			s.Lowest() != want[0] || s.Highest() != want[len(want)-1] {
			t.Fatalf("%v does not hold just %v", s, want)
		}
	})
}

func TestInfinitiesStayInfinite(t *testing.T) {
	for _, s := range []Set{Range(Min, 0), Range(0, Max), Range(Min, Max)} {
		for _, d := range []int{-5, 0, 5} {
			if size := s.Shift(d).Size(); size != Max {
				t.Errorf("%v shifted by %d has %d values", s, d, size)
			}
		}
	}
}
