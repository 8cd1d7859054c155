package search

import (
	"cmp"
	"slices"

	"awstest/explorer/internal/learn"
)

// groupSize is how many moves one selector chooses among.
const groupSize = 64

// selector finds the moves of a group that a packed state enables, as the bits of a word.
// It makes one lookup for each level that they test, which is quicker than trying each move.
type selector struct {
	// candidates are the moves that are still of interest.
	candidates uint64
	filters    []filter
}

// filter cuts a field's codes into intervals that no guard tells apart, and knows the moves that each allows.
type filter struct {
	word  int
	shift uint
	mask  uint64
	// intervals gives the interval of each code of a small field. For a large one, starts gives the code that begins each.
	intervals []uint8
	starts    []uint64
	allowed   []uint64
}

// boundary is a code at which some moves begin or cease to be allowed.
type boundary struct{ code, moves uint64 }

// selectors returns one for each group of moves, in order.
func (p *packing) selectors(moves []*learn.Move) (selectors []selector) {
	for group := range slices.Chunk(moves, groupSize) {
		selectors = append(selectors, p.selector(group))
	}
	return selectors
}

func (p *packing) selector(moves []*learn.Move) selector {
	s := selector{candidates: 1<<len(moves) - 1}
	boundaries := make([][]boundary, len(p.levels))
	for i, move := range moves {
		for _, c := range move.Changes {
			if c.Guard == nil {
				continue
			}
			bit, list := uint64(1)<<i, &boundaries[c.Level]
			*list = append(*list, boundary{0, bit})
			for _, span := range p.levels[c.Level].codes(c.Guard) {
				*list = append(*list, boundary{uint64(span.Lo), bit}, boundary{uint64(span.Hi) + 1, bit})
			}
		}
	}
	for level, list := range boundaries {
		if len(list) > 0 {
			s.filters = append(s.filters, newFilter(&p.levels[level], list))
		}
	}
	return s
}

func newFilter(of *field, boundaries []boundary) filter {
	f := filter{word: of.word, shift: of.shift, mask: of.mask, starts: []uint64{0}, allowed: []uint64{^uint64(0)}}
	slices.SortFunc(boundaries, func(a, b boundary) int { return cmp.Compare(a.code, b.code) })
	for _, b := range boundaries {
		if last := len(f.starts) - 1; b.code != f.starts[last] {
			f.starts, f.allowed = append(f.starts, b.code), append(f.allowed, f.allowed[last])
		}
		f.allowed[len(f.allowed)-1] ^= b.moves
	}
	const largestSmall = 1<<8 - 1
	if f.mask <= largestSmall {
		f.intervals = make([]uint8, f.mask+1)
		for code, interval := 0, 0; code < len(f.intervals); code++ {
			if interval+1 < len(f.starts) && f.starts[interval+1] == uint64(code) {
				interval++
			}
			f.intervals[code] = uint8(interval)
		}
	}
	return f
}

// enabled returns a bit for each candidate whose guards a state passes.
func (s *selector) enabled(state []uint64) uint64 {
	moves := s.candidates
	for i := range s.filters {
		f := &s.filters[i]
		if code := state[f.word] >> (f.shift & 63) & f.mask; code < uint64(len(f.intervals)) {
			moves &= f.allowed[f.intervals[code]]
		} else {
			moves &= f.search(code)
		}
	}
	return moves
}

// search returns the moves that a code of a large field allows.
func (f *filter) search(code uint64) uint64 {
	after, _ := slices.BinarySearch(f.starts, code+1)
	return f.allowed[after-1]
}
