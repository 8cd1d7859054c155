package search

import (
	"container/heap"
	"slices"

	"awstest/internal/machine"
)

// guide orders states by how much they promise, in two ways that take turns.
//
// The first is greedy. A state's progress is how far it is from the start, and
// it is novel if it has a value that no state with the same progress and room
// has had. Novel states come first, then more progress, then older. That wins
// most games in a few thousand expansions, but can stall where progress misleads.
//
// The second knows nothing of progress. It takes, oldest first, the states with
// a pair of facts that no state in the same room has had.
type guide struct {
	levels []guidedLevel
	atoms  int // the number of (level, value) pairs told apart

	greedy     ranking
	seenValues map[stage]bitset
	age        uint64

	pairs     []id
	seenPairs map[int32]map[int]bitset // by room, then by fact
	bytes     int64

	facts []int
	set   bitset
}

type stage struct {
	room     int32
	progress int
}

type guidedLevel struct {
	first, size int // its atoms
	kind        machine.Kind
	lying       machine.Set
	start       int
	// telling says that the level's values are facts, as a timer's are not.
	telling bool
	// seen holds a few of its values, so that the caller can tell a score from a timer.
	seen machine.Set
}

// A level with many values has atoms for the small ones, and shares a few among the rest.
const (
	smallValues  = 192
	sharedValues = 64
	mostTelling  = 4
)

func (s *Search) newGuide() *guide {
	g := &guide{seenValues: map[stage]bitset{}, seenPairs: map[int32]map[int]bitset{}}
	for i := range s.model.Levels {
		variable, f := s.model.Variable(int32(i)), &s.packing.levels[i]
		level := guidedLevel{first: g.atoms, size: int(min(f.mask, smallValues+sharedValues-1)) + 1, kind: variable.Kind, lying: variable.Lying, start: s.model.Start[i]}
		level.telling = variable.Kind != machine.Number || s.model.Levels[i].Values.Size() <= mostTelling
		g.levels, g.atoms = append(g.levels, level), g.atoms+level.size
	}
	g.set = newBitset(g.atoms)
	return g
}

func (g *guide) size() int64 {
	if g == nil {
		return 0
	}
	return g.bytes + 32*int64(len(g.greedy)) + 8*int64(len(g.pairs))
}

func (l *guidedLevel) atom(f *field, state []uint64, x int) int {
	switch {
	case f.mask < smallValues+sharedValues:
		return l.first + int(f.code(state))
	case uint(x+smallValues/4) < smallValues:
		return l.first + x + smallValues/4
	}
	return l.first + smallValues + int(uint(x)%sharedValues)
}

// Guide expands a few of the most promising states.
func (s *Search) Guide() error {
	const each = 4
	if s.guide == nil {
		s.guide = s.newGuide()
	}
	g := s.guide
	for i := range s.shards {
		for sh := &s.shards[i]; sh.rated < sh.count; sh.rated++ {
			if state := id(sh.rated*shards + i); s.due(state) {
				g.rate(s, state)
			}
		}
	}
	var round []id
	take := func(state id) {
		if s.due(state) && !slices.Contains(round, state) {
			round = append(round, state)
		}
	}
	for ; len(round) < each && len(g.pairs) > 0; g.pairs = g.pairs[1:] {
		take(g.pairs[0])
	}
	for len(round) < 2*each && len(g.greedy) > 0 {
		take(g.greedy.pop())
	}
	return s.expand(round)
}

func (g *guide) rate(s *Search, number id) {
	state := s.state(number)
	at := stage{room: s.points[s.pointOf(number)].room}
	clear(g.set)
	g.facts = g.facts[:0]
	var counters []int
	for i := range g.levels {
		level, f := &g.levels[i], &s.packing.levels[i]
		x := f.get(state)
		if level.kind == machine.Number && len(level.seen) < sharedValues && !level.seen.Has(x) {
			level.seen = level.seen.Union(machine.SetOf(x))
		}
		switch atom := level.atom(f, state, x); {
		case x == level.start || level.lying.Has(x):
		case !level.telling:
			counters = append(counters, atom)
		default:
			g.facts = append(g.facts, atom)
			g.set.add(atom)
			if at.progress++; level.kind == machine.Place {
				at.progress++
			}
		}
	}
	if g.hasNewPair(at.room) {
		g.pairs = append(g.pairs, number)
	}
	novelty := 0
	seen, visited := g.seenValues[at]
	if !visited {
		seen, novelty = newBitset(g.atoms), 2
		g.seenValues[at], g.bytes = seen, g.bytes+int64(8*len(seen)+64)
	}
	for _, atom := range counters {
		if !seen.has(atom) {
			seen.add(atom)
			novelty = max(novelty, 1)
		}
	}
	if seen.absorb(g.set) {
		novelty = 2
	}
	g.age++
	g.greedy.push(ranked{uint64(2-novelty)<<62 | uint64(1<<20-min(at.progress, 1<<20))<<40 | g.age, number})
}

func (g *guide) hasNewPair(room int32) (novel bool) {
	seen, visited := g.seenPairs[room]
	if !visited {
		seen = map[int]bitset{}
		g.seenPairs[room] = seen
	}
	for _, fact := range g.facts {
		with := seen[fact]
		if with == nil {
			with = newBitset(g.atoms)
			seen[fact], g.bytes = with, g.bytes+int64(8*len(with)+64)
		}
		novel = with.absorb(g.set) || novel
	}
	return novel || !visited
}

// Variety returns about how many values of a counter the guide has seen.
func (s *Search) Variety(v machine.Var) int {
	if level, kept := s.model.Level(v); kept && s.guide != nil {
		return s.guide.levels[level].seen.Size()
	}
	return 1
}

type ranked struct {
	rank  uint64 // lower is better
	state id
}

// ranking is a heap. It is pushed and popped through heap.Fix, which boxes nothing.
type ranking []ranked

func (r ranking) Len() int           { return len(r) }
func (r ranking) Less(i, j int) bool { return r[i].rank < r[j].rank }
func (r ranking) Swap(i, j int)      { r[i], r[j] = r[j], r[i] }
func (*ranking) Push(any)            {}
func (*ranking) Pop() any            { return nil }

func (r *ranking) push(entry ranked) {
	*r = append(*r, entry)
	heap.Fix(r, len(*r)-1)
}

func (r *ranking) pop() id {
	best, last := (*r)[0].state, len(*r)-1
	(*r)[0] = (*r)[last]
	if *r = (*r)[:last]; last > 0 {
		heap.Fix(r, 0)
	}
	return best
}

type bitset []uint64

func newBitset(n int) bitset { return make(bitset, n/64+1) }

func (b bitset) has(i int) bool { return b[i/64]>>(i%64)&1 != 0 }
func (b bitset) add(i int)      { b[i/64] |= 1 << (i % 64) }

// absorb adds another set, and reports whether any of it was new.
func (b bitset) absorb(other bitset) bool {
	var fresh uint64
	for i, word := range other {
		fresh |= word &^ b[i]
		b[i] |= word
	}
	return fresh != 0
}
