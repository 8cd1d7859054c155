package machine

import (
	"iter"
	"math"
	"slices"
)

// Min and Max stand for minus and plus infinity. Every value lies strictly between them.
const (
	Min = math.MinInt / 2
	Max = math.MaxInt / 2
)

// Span is the integers from Lo to Hi.
type Span struct{ Lo, Hi int }

// Set is a set of integers: spans in ascending order, with gaps between them. Sets are never changed in place.
type Set []Span

// Range returns the integers from lo to hi.
func Range(lo, hi int) Set {
	if lo > hi {
		return nil
	}
	return Set{{lo, hi}}
}

// SetOf returns the set of some values.
func SetOf(values ...int) Set {
	var s Set
	for _, x := range slices.Sorted(slices.Values(values)) {
		s = s.extend(Span{x, x})
	}
	return s
}

// extend appends a span that starts no earlier than the last.
func (s Set) extend(next Span) Set {
	if n := len(s); n > 0 && next.Lo <= s[n-1].Hi+1 {
		s[n-1].Hi = max(s[n-1].Hi, next.Hi)
		return s
	}
	return append(s, next)
}

// from returns the index of the first span that ends at or after x.
func (s Set) from(x int) int {
	lo, hi := 0, len(s)
	for lo < hi {
		if mid := (lo + hi) / 2; s[mid].Hi < x {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo
}

// Has reports whether x is in the set.
func (s Set) Has(x int) bool { return s.Meets(x, x) }

// Meets reports whether the set has a value from lo to hi.
func (s Set) Meets(lo, hi int) bool {
	i := s.from(lo)
	return lo <= hi && i < len(s) && s[i].Lo <= hi
}

// Overlaps reports whether two sets have a value in common.
func (s Set) Overlaps(t Set) bool {
	for _, span := range s {
		if t.Meets(span.Lo, span.Hi) {
			return true
		}
	}
	return false
}

// Lowest returns the least value of a set that is not empty.
func (s Set) Lowest() int { return s[0].Lo }

// Highest returns the greatest value of a set that is not empty.
func (s Set) Highest() int { return s[len(s)-1].Hi }

// Single reports whether the set has exactly one value.
func (s Set) Single() bool { return len(s) == 1 && s[0].Lo == s[0].Hi }

// Size returns the number of values, or Max if there is no end to them.
func (s Set) Size() int {
	size := 0
	for _, span := range s {
		if span.Lo == Min || span.Hi == Max {
			return Max
		}
		size = min(size+min(span.Hi-span.Lo+1, Max), Max)
	}
	return size
}

// All yields the values in ascending order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, span := range s {
			for x := span.Lo; x <= span.Hi; x++ {
				if !yield(x) {
					return
				}
			}
		}
	}
}

// Union returns the values in either set.
func (s Set) Union(t Set) Set {
	out := make(Set, 0, len(s)+len(t))
	for len(s)+len(t) > 0 {
		if len(t) == 0 || len(s) > 0 && s[0].Lo <= t[0].Lo {
			out, s = out.extend(s[0]), s[1:]
		} else {
			out, t = out.extend(t[0]), t[1:]
		}
	}
	return out
}

// Intersect returns the values in both sets.
func (s Set) Intersect(t Set) Set {
	var out Set
	for len(s) > 0 && len(t) > 0 {
		if lo, hi := max(s[0].Lo, t[0].Lo), min(s[0].Hi, t[0].Hi); lo <= hi {
			out = append(out, Span{lo, hi})
		}
		if s[0].Hi < t[0].Hi {
			s = s[1:]
		} else {
			t = t[1:]
		}
	}
	return out
}

// Minus returns the values of s that are not in t.
func (s Set) Minus(t Set) Set {
	out := make(Set, 0, len(s)+len(t))
	for _, span := range s {
		for len(t) > 0 && t[0].Hi < span.Lo {
			t = t[1:]
		}
		for _, hole := range t {
			if hole.Lo > span.Hi {
				break
			}
			if hole.Lo > span.Lo {
				out = append(out, Span{span.Lo, hole.Lo - 1})
			}
			span.Lo = hole.Hi + 1
		}
		if span.Lo <= span.Hi {
			out = append(out, span)
		}
	}
	return out
}

// Equal reports whether two sets have the same values. It is quick when they are the very same slice, as they often are.
func (s Set) Equal(t Set) bool {
	return len(s) == len(t) && (len(s) == 0 || &s[0] == &t[0] || slices.Equal(s, t))
}

// Covers reports whether every value of t is in s.
func (s Set) Covers(t Set) bool {
	for _, span := range t {
		if i := s.from(span.Lo); i == len(s) || s[i].Lo > span.Lo || s[i].Hi < span.Hi {
			return false
		}
	}
	return true
}

// Shift returns the set with d added to each value.
func (s Set) Shift(d int) Set {
	out := make(Set, len(s))
	for i, span := range s {
		out[i] = Span{Plus(span.Lo, d), Plus(span.Hi, d)}
	}
	return out
}

// Plus returns x+d, except that an infinity stays as it is.
func Plus(x, d int) int {
	if x <= Min || x >= Max {
		return min(max(x, Min), Max)
	}
	return x + d
}
