package search

// id names a stored state: its index in its shard, times shards, plus the shard. Lower ids are roughly older.
type id uint32

const (
	shards   = 16
	noState  = ^id(0)
	pageBits = 10
	pageSize = 1 << pageBits
	// maxStates keeps ids within 32 bits.
	maxStates = 1 << 30
)

// A record is a packed state and one more word. The low half of that is its parent,
// and the high half its number in the order of expansion, from 1, or 0 until then.
const recordExtra = 1

// shard holds the states whose hashes start alike. One worker at a time adds to it.
type shard struct {
	pages [][]uint64
	count int
	table []entry
	// swept and rated are the first states not yet offered to the sweep and to the guide.
	swept, rated int
	_            [64]byte // Workers on neighbouring shards must not share a cache line.
}

// entry is a slot of a hash table: the two halves of a state's hash, and its index plus one.
type entry struct{ high, low, index uint32 }

func entryFor(h uint64, index int) entry { return entry{uint32(h >> 32), uint32(h), uint32(index)} }

// home returns the slot at which to start looking. The highest bits of a hash choose the shard.
func (e entry) home(slots int) int { return int(e.high) & (slots - 1) }

// graph is the states found and the edges between them.
type graph struct {
	width   int
	shards  [shards]shard
	batches []batch
	// batchBytes is the memory that the batches take.
	batchBytes int64
}

// hash is one-to-one on states of one word.
func hash(state []uint64) uint64 {
	h := uint64(0)
	for _, word := range state {
		h = (h ^ word) * 0x9e3779b97f4a7c15
		h ^= h >> 32
	}
	return h * 0xd6e8feb86659fd93
}

func shardOf(h uint64) int { return int(h >> 60) }

func (g *graph) record(state id) []uint64 {
	index, size := int(state/shards), g.width+recordExtra
	at := index & (pageSize - 1) * size
	return g.shards[state%shards].pages[index>>pageBits][at : at+size]
}

func (g *graph) state(state id) []uint64 { return g.record(state)[:g.width] }
func (g *graph) parent(state id) id      { return id(g.record(state)[g.width]) }
func (g *graph) expanded(state id) bool  { return g.record(state)[g.width]>>32 != 0 }
func (g *graph) exists(state id) bool    { return int(state/shards) < g.shards[state%shards].count }

// snapshot tells the states that had been stored at some moment from those that came later.
type snapshot [shards]int

func (g *graph) snapshot() (counts snapshot) {
	for i := range g.shards {
		counts[i] = g.shards[i].count
	}
	return counts
}

func (s *snapshot) has(state id) bool { return state != noState && int(state/shards) < s[state%shards] }

// limit returns a number above every id.
func (g *graph) limit() id {
	most := 0
	for i := range g.shards {
		most = max(most, g.shards[i].count)
	}
	return id(most * shards)
}

// all yields every id, in ascending order.
func (g *graph) all(yield func(id) bool) {
	for state := range g.limit() {
		if g.exists(state) && !yield(state) {
			return
		}
	}
}

func (g *graph) expansionNumber(state id) (number int, expanded bool) {
	number = int(g.record(state)[g.width] >> 32)
	return number - 1, number > 0
}

func (g *graph) setExpansionNumber(state id, number int) {
	g.record(state)[g.width] |= uint64(number+1) << 32
}

// find returns a state's id, or noState and the slot of the table where it would go.
func (g *graph) find(state []uint64, h uint64) (id, int) {
	number := shardOf(h)
	table := g.shards[number].table
	wanted := entryFor(h, 0)
	for slot := wanted.home(len(table)); ; slot = (slot + 1) & (len(table) - 1) {
		e := &table[slot]
		if e.index == 0 {
			return noState, slot
		}
		found := id(e.index-1)*shards + id(number)
		if e.low == wanted.low && e.high == wanted.high && (g.width == 1 || same(g.record(found), state)) {
			return found, slot
		}
	}
}

// prefetch reads the memory that looking up some successors in a bucket will need, and returns a sum of it.
// A lookup waits for one cache miss after another, but these reads do not wait for each other.
func (g *graph) prefetch(words []uint64) (sum uint64) {
	size, s := g.width+2, &g.shards[shardOf(words[0])]
	table := s.table
	for i := 0; i < len(words); i += size {
		sum += uint64(table[entryFor(words[i], 0).home(len(table))].index)
	}
	for i := 0; i < len(words) && g.width > 1; i += size {
		if index := int(table[entryFor(words[i], 0).home(len(table))].index) - 1; index >= 0 {
			sum += s.pages[index>>pageBits][index&(pageSize-1)*(g.width+recordExtra)]
		}
	}
	return sum
}

// copyWords is copy for a state, which is a word or two: too short to be worth a call.
func copyWords(to, state []uint64) {
	for i, word := range state { //nolint:staticcheck // See above.
		to[i] = word
	}
}

func same(record, state []uint64) bool {
	for i, word := range state {
		if record[i] != word {
			return false
		}
	}
	return true
}

// add returns a state's id, and whether it is new.
func (g *graph) add(state []uint64, h uint64, parent id) (id, bool) {
	found, slot := g.find(state, h)
	if found != noState {
		return found, false
	}
	s := &g.shards[shardOf(h)]
	if s.count == len(s.pages)<<pageBits {
		s.pages = append(s.pages, make([]uint64, pageSize*(g.width+recordExtra)))
	}
	added := id(s.count*shards + shardOf(h))
	s.count++
	s.table[slot] = entryFor(h, s.count)
	record := g.record(added)
	copyWords(record, state)
	record[g.width] = uint64(parent)
	if 5*s.count > 4*len(s.table) {
		s.growTable()
	}
	return added, true
}

func (s *shard) growTable() {
	old := s.table
	table := make([]entry, max(2*len(old), 64))
	for _, e := range old {
		if e.index != 0 {
			slot := e.home(len(table))
			for table[slot].index != 0 {
				slot = (slot + 1) & (len(table) - 1)
			}
			table[slot] = e
		}
	}
	s.table = table
}

// size returns the number of states, and the bytes that the graph takes. Its tables count twice, since they double.
func (g *graph) size() (states int, bytes int64) {
	for i := range g.shards {
		s := &g.shards[i]
		states += s.count
		bytes += int64(8*len(s.pages)*pageSize*(g.width+recordExtra) + 2*12*len(s.table))
	}
	return states, bytes + g.batchBytes
}
