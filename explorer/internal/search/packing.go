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

// pattern is some bits of one word of a state.
type pattern struct {
	word       int
	mask, bits uint64
}

// test passes the states whose code in a field is one of several: those in the bits of small, or else in large.
type test struct {
	word        int
	shift       uint
	mask, small uint64
	large       machine.Set
}

// packedMove is a move that works on packed states.
type packedMove struct {
	// The first of the needs and of the sets are kept here, and are often all. That saves reads of memory.
	firstNeed, firstSet pattern
	to                  int32
	needs, sets, adds   []pattern
	tests               []test
	move                *learn.Move
}

func (p *packing) compile(move *learn.Move) packedMove {
	m := packedMove{move: move, to: move.To}
	m.sets = withField(m.sets, &p.point, uint64(move.To))
	for _, c := range move.Changes {
		f := &p.levels[c.Level]
		switch codes := f.codes(c.Guard); {
		case c.Guard == nil:
		case codes.Single():
			m.needs = withField(m.needs, f, uint64(codes.Lowest()))
		case f.mask < 64:
			t := test{word: f.word, shift: f.shift, mask: f.mask}
			for code := range codes.Intersect(machine.Range(0, 63)).All() {
				t.small |= 1 << code
			}
			m.tests = append(m.tests, t)
		default:
			m.tests = append(m.tests, test{word: f.word, shift: f.shift, mask: f.mask, large: codes})
		}
		if c.Op == learn.Assign {
			code, _ := f.encode(c.X)
			m.sets = withField(m.sets, f, code)
		} else if c.X != 0 {
			m.adds = append(m.adds, pattern{word: f.word, bits: uint64(c.X) << f.shift})
		}
	}
	m.firstSet, m.sets = m.sets[0], m.sets[1:]
	if len(m.needs) > 0 {
		m.firstNeed, m.needs = m.needs[0], m.needs[1:]
	}
	return m
}

// withField adds a field's code to patterns. A code too large for its field gives a pattern that no state has.
func withField(patterns []pattern, f *field, code uint64) []pattern {
	if code > f.mask {
		return append(patterns, pattern{word: f.word, bits: 1})
	}
	i := slices.IndexFunc(patterns, func(p pattern) bool { return p.word == f.word && p.mask != 0 })
	if i < 0 {
		i, patterns = len(patterns), append(patterns, pattern{word: f.word})
	}
	patterns[i].mask |= f.mask << f.shift
	patterns[i].bits |= code << f.shift
	return patterns
}

func (m *packedMove) enabled(state []uint64) bool {
	return state[m.firstNeed.word]&m.firstNeed.mask == m.firstNeed.bits && m.passesTheRest(state)
}

func (m *packedMove) passesTheRest(state []uint64) bool {
	for _, p := range m.needs {
		if state[p.word]&p.mask != p.bits {
			return false
		}
	}
	for i := range m.tests {
		t := &m.tests[i]
		code := state[t.word] >> (t.shift & 63) & t.mask
		if t.small>>code&1 == 0 && (t.large == nil || !t.large.Has(int(code))) {
			return false
		}
	}
	return true
}

func (m *packedMove) apply(from, to []uint64) {
	copyWords(to, from)
	to[m.firstSet.word] = to[m.firstSet.word]&^m.firstSet.mask | m.firstSet.bits
	for _, p := range m.sets {
		to[p.word] = to[p.word]&^p.mask | p.bits
	}
	for _, p := range m.adds {
		to[p.word] += p.bits
	}
}
