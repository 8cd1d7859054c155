package search

import "sort"

// batch is the edges of some states that were expanded together. Going through
// the batches reads memory in order, which is much quicker than going by id.
type batch struct {
	// first is the number of states that were expanded before these.
	first    int
	expanded []expansion
	edges    []id
}

// expansion is a state in a batch. Its edges follow those of the one before, up to end.
type expansion struct {
	// tagged is its id, with leftRoomBit if some turn from it passes through another room.
	tagged id
	end    uint32
}

const leftRoomBit id = 1 << 31

func (e expansion) state() id      { return e.tagged &^ leftRoomBit }
func (e expansion) leftRoom() bool { return e.tagged&leftRoomBit != 0 }

// successors returns where the edges of one of the batch's states lead.
func (b *batch) successors(i int) []id {
	if i == 0 {
		return b.edges[:b.expanded[0].end]
	}
	return b.edges[b.expanded[i-1].end:b.expanded[i].end]
}

func (b *batch) bytes() int64 {
	const overhead = 128
	return int64(8*len(b.expanded) + 4*len(b.edges) + overhead)
}

// successors returns where a state's edges lead, or nil if it has not been expanded.
func (g *graph) successors(state id) []id {
	number, expanded := g.expansionNumber(state)
	if !expanded {
		return nil
	}
	b := &g.batches[sort.Search(len(g.batches), func(i int) bool { return g.batches[i].first > number })-1]
	return b.successors(number - b.first)
}
