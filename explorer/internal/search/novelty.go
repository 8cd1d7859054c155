package search

import "container/heap"

// noveltyView orders states by their novelty in some levels, in two ways.
//
// The greedy way measures progress from the start. A state is novel if it has a
// value that no state with the same progress and room has had. Novel states come
// first, then more progress, then older. That wins most games in a few thousand
// expansions, but can stall where progress misleads.
//
// The broad way knows nothing of progress. It takes, oldest first, the states
// with a fact that no state in the same room has had, and then those with such a pair.
type noveltyView struct {
	// sees is nil in the view of every level, which also keeps the states that are not novel.
	sees          []bool
	greedy, broad ranking

	// The first factAtoms of the atoms are facts.
	atoms, factAtoms int
	seenValues       map[stage]bitset
	seenPairs        map[int32][]bitset // by room, then by fact
	facts            bitset
	bytes            int64
}

type stage struct {
	room     int32
	progress int
}

// How novel a state is. Lower comes first.
const (
	newFact = iota
	newDetail
	nothingNew
)

func newNoveltyView(sees []bool, atoms, facts int) *noveltyView {
	return &noveltyView{
		sees: sees, atoms: atoms, factAtoms: facts, facts: newBitset(facts),
		seenValues: map[stage]bitset{}, seenPairs: map[int32][]bitset{},
	}
}

func (v *noveltyView) size() int64 { return v.bytes + 32*int64(len(v.greedy)+len(v.broad)) }

func (v *noveltyView) newBitset(size int) bitset {
	set := newBitset(size)
	v.bytes += int64(8*len(set) + 64)
	return set
}

func (v *noveltyView) rate(state id, room int32, traits []trait, age uint64) {
	const maxProgress = 1 << 20
	at := stage{room: room}
	clear(v.facts)
	for _, t := range traits {
		if t.progress > 0 && (v.sees == nil || v.sees[t.level]) {
			v.facts.add(t.atom)
			at.progress += t.progress
		}
	}
	novelty := v.pairNovelty(room, traits)
	if novelty != nothingNew {
		v.broad.push(ranked{novelty<<62 | age, state})
	}
	novelty = v.valueNovelty(at, traits)
	if novelty != nothingNew || v.sees == nil {
		v.greedy.push(ranked{novelty<<62 | uint64(maxProgress-min(at.progress, maxProgress))<<40 | age, state})
	}
}

// valueNovelty rates a state by its single values, and records them as seen.
func (v *noveltyView) valueNovelty(at stage, traits []trait) uint64 {
	novelty := uint64(nothingNew)
	seen, visited := v.seenValues[at]
	if !visited {
		seen = v.newBitset(v.atoms)
		v.seenValues[at] = seen
	}
	for _, t := range traits {
		if t.progress == 0 && (v.sees == nil || v.sees[t.level]) && !seen.has(t.atom) {
			seen.add(t.atom)
			novelty = newDetail
		}
	}
	grew := seen.addAll(v.facts)
	if grew || !visited {
		return newFact
	}
	return novelty
}

// pairNovelty rates a state by its pairs of facts, and records them as seen.
func (v *noveltyView) pairNovelty(room int32, traits []trait) uint64 {
	novelty := uint64(nothingNew)
	seen, visited := v.seenPairs[room]
	if !visited {
		seen, novelty = make([]bitset, v.factAtoms), newFact
		v.seenPairs[room], v.bytes = seen, v.bytes+24*int64(v.factAtoms)
	}
	for _, t := range traits {
		if t.progress == 0 || !v.facts.has(t.atom) {
			continue
		}
		if seen[t.atom] == nil {
			seen[t.atom], novelty = v.newBitset(v.factAtoms), newFact
		}
		grew := seen[t.atom].addAll(v.facts)
		if grew {
			novelty = min(novelty, newDetail)
		}
	}
	return novelty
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
	*r = (*r)[:last]
	if last > 0 {
		heap.Fix(r, 0)
	}
	return best
}

type bitset []uint64

func newBitset(n int) bitset { return make(bitset, n/64+1) }

func (b bitset) has(i int) bool { return b[i/64]>>(i%64)&1 != 0 }
func (b bitset) add(i int)      { b[i/64] |= 1 << (i % 64) }

// addAll adds another set, and reports whether any of it was new.
func (b bitset) addAll(other bitset) bool {
	var fresh uint64
	for i, word := range other {
		fresh |= word &^ b[i]
		b[i] |= word
	}
	return fresh != 0
}
