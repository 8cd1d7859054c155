package search

import (
	"math/bits"
	"slices"

	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// chunks is the most slices that a round is cut into.
const chunks = 16

// Positions within a turn are passed through, up to maxInTurn of them on one path and maxWalked
// on all the paths from a state. The rest are stored like any other, which ends the walk of a turn
// that loops. They show the guide nothing new, so an ordinary turn must never come to that.
// A detour is always stored, so that ways to win can leave it out.
const (
	maxInTurn = 128
	maxWalked = 4096
)

// known is the number of the bucket for successors whose ids need not be looked up.
const known = shards

// chunk is one slice of a round, and what its states lead to. It touches nothing shared while it expands.
type chunk struct {
	out [shards + 1]bucket
	// order gives the bucket of each successor, and expanded says which are whose.
	order    []uint8
	expanded []expansion

	sightings  []*firstSighting
	seenPoint  []bool
	seenMove   map[*learn.Move]bool
	wanted     map[machine.Var]machine.Set
	overflowed bool

	from     id
	origin   []uint64
	room     int32
	leftRoom bool
	inTurn   int
	walked   int
	frames   []uint64
	_        [64]byte // Workers on neighbouring chunks must not share a cache line.
}

// bucket is the successors that a chunk has for one shard: for each, its hash, its parent and its state.
type bucket struct {
	words []uint64
	ids   []id
	// prefetched keeps the compiler from dropping the reads of [graph.prefetch].
	prefetched uint64
	_          [8]byte
}

func (c *chunk) expand(s *Search, states []id) {
	for i := range c.out {
		c.out[i].words, c.out[i].ids = c.out[i].words[:0], c.out[i].ids[:0]
	}
	c.order, c.expanded = c.order[:0], c.expanded[:0]
	if c.frames == nil {
		c.frames, c.wanted = make([]uint64, (maxInTurn+2)*s.width), map[machine.Var]machine.Set{}
		c.seenPoint, c.seenMove = make([]bool, len(s.points)), map[*learn.Move]bool{}
	}
	for _, state := range states {
		if !s.isOpen(state) {
			continue
		}
		point := s.pointOf(state)
		c.from, c.origin, c.room, c.leftRoom, c.walked = state, s.state(state), s.points[point].room, false, 0
		if s.model.Config.Interpret {
			c.interpret(s, s.packing.unpack(c.origin))
		} else {
			s.prepare(point)
			c.walk(s, s.points[point], c.origin, c.frames)
		}
		if c.leftRoom {
			state |= leftRoomBit
		}
		c.expanded = append(c.expanded, expansion{state, uint32(len(c.order))})
	}
}

// walk follows a turn on from a state, using frames for the states in the middle of it.
func (c *chunk) walk(s *Search, point *packedPoint, state, frames []uint64) {
	if len(point.probes) > 0 {
		c.probe(s, point, state)
	}
	next, frames := frames[:len(state)], frames[len(state):]
	for group := range point.edges {
		for enabled := point.edges[group].enabled(state); enabled != 0; enabled &= enabled - 1 {
			edge := group*groupSize + bits.TrailingZeros64(enabled)
			target := &point.targets[edge]
			c.leftRoom = c.leftRoom || target.leavesRoom
			if target.state != noState {
				c.out[known].ids, c.order = append(c.out[known].ids, target.state), append(c.order, known)
				continue
			}
			point.apply(edge, state, next)
			to := target.point
			if walksOn := c.arrive(s, to, s.points[to], next); walksOn {
				c.walk(s, s.points[to], next, frames)
				c.inTurn--
			}
		}
	}
}

func (c *chunk) probe(s *Search, point *packedPoint, state []uint64) {
	var at learn.Position // A state may show a thousand facts, which then share it.
	for group := range point.probes {
		if point.probes[group].candidates == 0 {
			continue
		}
		for enabled := point.probes[group].enabled(state); enabled != 0; enabled &= enabled - 1 {
			move := point.probed[group*groupSize+bits.TrailingZeros64(enabled)]
			if c.seenMove[move] {
				continue
			}
			if at.Values == nil {
				at = s.packing.unpack(state)
			}
			c.seenMove[move], c.sightings = true, append(c.sightings, &firstSighting{c.from, at, move})
		}
	}
}

// arrive takes a state at a point, which it may overwrite, and reports whether to walk on from it.
func (c *chunk) arrive(s *Search, number int32, point *packedPoint, state []uint64) bool {
	if !c.seenPoint[number] {
		c.seenPoint[number] = true
		s.prepare(number)
		c.sightings = append(c.sightings, &firstSighting{from: c.from, at: s.packing.unpack(state)})
	}
	switch {
	case point.kind == learn.MidTurn && !point.detour && c.inTurn < maxInTurn && c.walked < maxWalked:
		c.inTurn++
		c.walked++
		c.leftRoom = c.leftRoom || point.room != c.room
		return true
	case point.kind > learn.Waiting:
		c.finish(s, number, state)
	case same(c.origin, state):
		return false
	}
	h := hash(state)
	b := &c.out[shardOf(h)]
	b.words = append(b.words, h, uint64(c.from), state[0])
	for _, word := range state[1:] { //nolint:staticcheck // A state is a word or two, too short for a call to copy.
		b.words = append(b.words, word)
	}
	c.order = append(c.order, uint8(shardOf(h)))
	return false
}

// finish notes what there is to know of a state at a final point, and clears it: one state stands for them all.
func (c *chunk) finish(s *Search, number int32, state []uint64) {
	c.probe(s, s.points[number], state)
	if v := s.model.Points[number].Var; v != learn.NoVar {
		const maxSpans = 256
		if level, kept := s.model.Level(v); kept && len(c.wanted[v]) < maxSpans {
			c.wanted[v] = c.wanted[v].Union(machine.SetOf(s.packing.levels[level].get(state)))
		}
	}
	clear(state)
	s.packing.point.set(state, int(number))
}

// interpret is walk for a model that makes its moves on demand. There is then only one worker.
func (c *chunk) interpret(s *Search, at learn.Position) {
	moves := s.model.MovesFrom(at)
	s.addNewPoints()
	c.seenPoint = append(c.seenPoint, make([]bool, len(s.points)-len(c.seenPoint))...)
	c.noteNewFacts(s, at, slices.Concat(moves, s.model.SightsFrom(at)))
	var distinct []learn.Position
	for _, move := range moves {
		next := s.model.Apply(move, at.Values)
		if slices.ContainsFunc(distinct, func(p learn.Position) bool { return samePosition(p, next) }) {
			continue
		}
		distinct = append(distinct, next)
		state := c.frames[:s.width]
		fits := s.packing.pack(next, state)
		if !fits {
			c.overflowed = true
			continue
		}
		walksOn := c.arrive(s, next.Point, s.points[next.Point], state)
		if walksOn {
			c.interpret(s, next)
			c.inTurn--
		} else if s.model.Points[next.Point].Final() {
			c.noteNewFacts(s, next, s.model.SightsFrom(next))
		}
	}
}

func samePosition(a, b learn.Position) bool {
	return a.Point == b.Point && slices.Equal(a.Values, b.Values)
}

func (c *chunk) noteNewFacts(s *Search, at learn.Position, moves []*learn.Move) {
	for _, move := range moves {
		if !s.showsNothingNew(move) {
			c.sightings = append(c.sightings, &firstSighting{c.from, at, move})
		}
	}
}

// store adds a bucket's states to the graph, and counts the new ones that are not final by their kind.
func (b *bucket) store(s *Search, added *[2]int) {
	ids, size := b.ids[:0], s.width+2
	const batch = 32
	var counts [2]int
	for words := b.words; len(words) > 0; words = words[size:] {
		if len(ids)%batch == 0 {
			b.prefetched += s.prefetch(words[:min(len(words), batch*size)])
		}
		state, isNew := s.add(words[2:size], words[0], id(words[1]))
		ids = append(ids, state)
		if isNew {
			if kind := s.points[s.packing.point.code(words[2:])].kind; kind <= learn.Waiting {
				counts[kind]++
			}
		}
	}
	b.ids = ids
	added[0], added[1] = added[0]+counts[0], added[1]+counts[1]
}

// link fills a batch with the edges of the chunk's states, now that their successors have ids.
func (c *chunk) link(s *Search, b *batch) {
	var taken [shards + 1]int
	b.expanded, b.edges = slices.Clone(c.expanded), make([]id, len(c.order))
	for i, shard := range c.order {
		b.edges[i] = c.out[shard].ids[taken[shard]]
		taken[shard]++
	}
	for i, e := range b.expanded {
		s.setExpansionNumber(e.state(), b.first+i)
	}
}
