package search

import (
	"math/bits"
	"slices"

	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// field is where a packed state keeps one number. Its code is the value's index in table, or else its distance from lowest.
type field struct {
	word   int
	shift  uint
	mask   uint64
	table  []int
	lowest int
}

func (f *field) code(state []uint64) uint64 { return state[f.word] >> f.shift & f.mask }

func (f *field) get(state []uint64) int {
	if f.table != nil {
		return f.table[f.code(state)]
	}
	return int(f.code(state)) + f.lowest
}

// set stores a value, and reports whether the field can hold it.
func (f *field) set(state []uint64, x int) bool {
	code, fits := f.encode(x)
	state[f.word] = state[f.word]&^(f.mask<<f.shift) | code&f.mask<<f.shift
	return fits
}

func (f *field) encode(x int) (uint64, bool) {
	if f.table != nil {
		i, found := slices.BinarySearch(f.table, x)
		return uint64(i), found
	}
	return uint64(x - f.lowest), x >= f.lowest && uint64(x-f.lowest) <= f.mask
}

// codes returns the codes of some values.
func (f *field) codes(values machine.Set) machine.Set {
	var codes machine.Set
	for _, span := range values {
		if f.table != nil {
			lo, _ := slices.BinarySearch(f.table, span.Lo)
			hi, _ := slices.BinarySearch(f.table, span.Hi+1)
			codes = codes.Union(machine.Range(lo, hi-1))
		} else if span.Hi >= f.lowest {
			codes = append(codes, machine.Span{Lo: max(span.Lo, f.lowest) - f.lowest, Hi: span.Hi - f.lowest})
		}
	}
	return codes
}

// packing lays a position out in a few words, with no pointers.
type packing struct {
	point  field
	levels []field
	width  int
}

func newPacking(model *learn.Model) *packing {
	shifted := make([]bool, len(model.Levels))
	for _, point := range model.Points {
		for _, edge := range point.Edges {
			for _, c := range edge.Changes {
				shifted[c.Level] = shifted[c.Level] || c.Op == learn.Shift && c.X != 0
			}
		}
	}
	p := &packing{}
	var used []int // bits, by word
	place := func(f field, highest uint64) field {
		size := bits.Len64(highest)
		f.word = slices.IndexFunc(used, func(n int) bool { return n+size <= 64 })
		if f.word < 0 {
			f.word, used = len(used), append(used, 0)
		}
		f.shift, f.mask = uint(used[f.word]), 1<<size-1
		used[f.word] += size
		return f
	}
	// An interpreted model meets its points and values as it goes, so it gets room to spare.
	if model.Config.Interpret {
		p.point = place(field{}, 1<<31-1)
	} else {
		p.point = place(field{}, uint64(len(model.Points)))
	}
	for i, level := range model.Levels {
		values := level.Values
		switch {
		case model.Config.Interpret && model.Variable(int32(i)).Kind == machine.Number:
			values = machine.Range(machine.Min, machine.Max)
		case model.Config.Interpret:
			values = machine.Range(-1<<31, 1<<31-1)
		case !shifted[i] && values.Size() <= 1<<12:
			p.levels = append(p.levels, place(field{table: slices.Collect(values.All())}, uint64(values.Size()-1)))
			continue
		}
		p.levels = append(p.levels, place(field{lowest: values.Lowest()}, uint64(values.Highest()-values.Lowest())))
	}
	p.width = len(used)
	return p
}

func (p *packing) pack(at learn.Position, state []uint64) (fits bool) {
	clear(state)
	fits = p.point.set(state, int(at.Point))
	for i, x := range at.Values {
		fits = p.levels[i].set(state, x) && fits
	}
	return fits
}

func (p *packing) unpack(state []uint64) learn.Position {
	at := learn.Position{Point: int32(p.point.get(state)), Values: make([]int, len(p.levels))}
	for i := range p.levels {
		at.Values[i] = p.levels[i].get(state)
	}
	return at
}
