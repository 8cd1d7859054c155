// Package diagram holds sets of states as multi-valued decision diagrams.
//
// A diagram has one level for each variable, and every path passes all of
// them. A node's edges are labelled with spans of values, so a timer that may
// stand anywhere from 1 to 60 is one edge, and no variable needs a domain.
// Equal sets are the same [Set], and the results of operations are cached.
package diagram

import (
	"errors"
	"slices"
)

// Set is a set of states, valid in its [Store] until the next Collect.
type Set int32

// Empty is the set of no states.
const Empty Set = 0

// full is the set below the last level.
const full Set = 1

// Largest bounds the size of a value.
const Largest = 1 << 30

// The reasons for which a store halts by itself.
var (
	ErrMemory = errors.New("the diagrams outgrow the memory allowed")
	ErrRange  = errors.New("a value is too large for a diagram")
)

// edge leads the values from lo to hi to a child. The first of a node's edges
// is a header instead: its level, its number of edges, and room for a mark.
type edge struct {
	lo, hi int32
	child  Set
}

type slot struct {
	hash uint32
	node Set
}

type memo struct {
	a, b, c int32
	result  Set
}

// Store holds diagrams. Once it has halted, operations return rubbish quickly: check Err before using a result.
type Store struct {
	levels int32
	arena  []edge // a node is the offset of its header
	unique []slot
	nodes  int
	cache  []memo
	stack  []edge // edges of the nodes being built
	steps  []step // those of the relation being built
	// searches counts the searches that mark nodes, downwards, so that Collect can tell those marks from its own.
	searches Set

	relations       map[string]*Relation
	guards          map[string]*guard
	guardsAt        map[guardAddress]*guard
	kept            int // the size of the arena after the last collection
	memory          int64
	work, nextCheck int64
	check           func(work int64) error
	err             error
}

// NewStore returns a store for states of so many levels. It halts when it
// would take more than memory bytes, or when check, which is called now and
// then with the number of operations so far, returns an error.
func NewStore(levels int, memory int64, check func(work int64) error) *Store {
	s := &Store{levels: int32(levels), memory: memory, check: check}
	s.relations, s.guards, s.guardsAt = map[string]*Relation{}, map[string]*guard{}, map[guardAddress]*guard{}
	s.unique, s.cache = make([]slot, 1<<12), make([]memo, cacheSize(0))
	s.newArena(1 << 12)
	return s
}

func (s *Store) newArena(size int) {
	s.arena, s.nodes = append(make([]edge, 0, size), edge{lo: s.levels}, edge{lo: s.levels}), 0
}

// cacheSize keeps the cache small beside the table of nodes: one that
// fits the processor's own is quicker than one that forgets less.
func cacheSize(slots int) int { return min(max(slots/8, 1<<14), 1<<22) }

// Err returns why the store has halted, or nil.
func (s *Store) Err() error { return s.err }

// Work returns the number of operations so far.
func (s *Store) Work() int64 { return s.work }

func (s *Store) level(n Set) int32 { return s.arena[n].lo }

func (s *Store) edges(n Set) []edge { return s.arena[n+1 : n+1+Set(s.arena[n].hi)] }

// push adds an edge to the node being built from base, after those with lower values.
func (s *Store) push(base int, lo, hi int32, child Set) {
	if child == Empty {
		return
	}
	if n := len(s.stack); n > base && s.stack[n-1].child == child && s.stack[n-1].hi+1 == lo {
		s.stack[n-1].hi = hi
		return
	}
	s.stack = append(s.stack, edge{lo, hi, child})
}

// nodeLike is node for edges that are often those of a given node, which saves looking for it.
func (s *Store) nodeLike(like Set, base int) Set {
	// A wide node is as much work as many narrow ones.
	s.work += int64(len(s.stack)-base) / 16
	if slices.Equal(s.edges(like), s.stack[base:]) {
		s.stack = s.stack[:base]
		return like
	}
	return s.node(s.level(like), base)
}

// node takes the edges from base off the stack, and returns the one node that has them.
func (s *Store) node(level int32, base int) Set {
	edges := s.stack[base:]
	s.stack = s.stack[:base]
	if len(edges) == 0 || s.err != nil {
		return Empty
	}
	h := uint64(0)
	for _, e := range edges {
		h = (h ^ h>>29 + uint64(uint32(e.child)) + uint64(uint32(e.lo*1021+e.hi))<<32) * 0x9e3779b97f4a7c15
	}
	hash, mask := uint32(h>>32), uint32(len(s.unique)-1)
	i := hash & mask
	for ; s.unique[i].node != Empty; i = (i + 1) & mask {
		// The children fix the level.
		if found := s.unique[i]; found.hash == hash && slices.Equal(s.edges(found.node), edges) {
			return found.node
		}
	}
	if len(s.arena)+len(edges) >= cap(s.arena) && !s.growArena(len(edges)) {
		return Empty
	}
	n := Set(len(s.arena))
	s.arena = append(append(s.arena, edge{lo: level, hi: int32(len(edges))}), edges...)
	s.unique[i] = slot{hash, n}
	if s.nodes++; 2*s.nodes > len(s.unique) {
		s.growTables()
	}
	return n
}

// fits reports whether there is memory for so many more bytes, and halts the store if not.
func (s *Store) fits(more int) bool {
	if int64(12*cap(s.arena)+8*len(s.unique)+16*len(s.cache)+more) > s.memory {
		s.err = ErrMemory
	}
	return s.err == nil
}

func (s *Store) growArena(needed int) bool {
	// A small arena doubles, to be copied less often, and a large one grows by half, to waste less.
	const small = 1 << 20
	size := cap(s.arena) + max(cap(s.arena)/2, min(cap(s.arena), small)) + needed + 1
	if size > 1<<30 {
		s.err = ErrMemory
	}
	if !s.fits(12 * size) {
		return false
	}
	s.arena = append(make([]edge, 0, size), s.arena...)
	return true
}

func (s *Store) growTables() {
	size := 2 * len(s.unique)
	if !s.fits(8*size + 16*cacheSize(size)) {
		return
	}
	old, mask := s.unique, uint32(size-1)
	s.unique = make([]slot, size)
	for _, entry := range old {
		if entry.node != Empty {
			i := entry.hash & mask
			for s.unique[i].node != Empty {
				i = (i + 1) & mask
			}
			s.unique[i] = entry
		}
	}
	if cacheSize(size) > len(s.cache) {
		memos := s.cache
		s.cache = make([]memo, cacheSize(size))
		for _, m := range memos {
			*s.memo(m.a, m.b, m.c) = m
		}
	}
}

// The third key of a memo is a set, or one of these.
const (
	opUnion int32 = -1 - iota
	opIntersect
	opMinus
	opImage
	opNear
)

func (s *Store) memo(a, b, c int32) *memo {
	h := (uint64(uint32(a))<<32 | uint64(uint32(b)) ^ uint64(uint32(c))*0x632be59bd9b4e019) * 0x9e3779b97f4a7c15
	return &s.cache[int(h>>36)&(len(s.cache)-1)]
}

// recall looks an operation up. When the store has halted, every operation is found, and empty.
func (s *Store) recall(a, b, c int32) (Set, bool) {
	if m := s.memo(a, b, c); m.a == a && m.b == b && m.c == c {
		return m.result, true
	}
	if s.work++; s.work >= s.nextCheck && s.err == nil {
		s.err, s.nextCheck = s.check(s.work), s.work+1<<11
	}
	return Empty, s.err != nil
}

func (s *Store) remember(a, b, c int32, result Set) Set {
	if s.err == nil {
		*s.memo(a, b, c) = memo{a, b, c, result}
	}
	return result
}

// Crowded reports whether it is time to call Collect.
func (s *Store) Crowded() bool {
	// Collecting empties the cache, so it waits until there is much to gain.
	threshold := min(int(s.memory/12/8), 2<<20)
	return len(s.arena) > max(threshold, 2*s.kept)
}

// Collect frees every node that no root leads to. It calls roots with a
// function that keeps a set, and changes it to the set's new name.
func (s *Store) Collect(roots func(keep func(*Set))) {
	if !s.fits(12 * cap(s.arena)) {
		return
	}
	old := s.arena
	s.newArena(cap(old))
	clear(s.unique)
	clear(s.cache)
	var move func(n Set) Set
	move = func(n Set) Set {
		if n <= full {
			return n
		}
		if old[n].child <= Empty {
			base := len(s.stack)
			for _, e := range old[n+1 : n+1+Set(old[n].hi)] {
				s.push(base, e.lo, e.hi, move(e.child))
			}
			old[n].child = s.node(old[n].lo, base)
		}
		return old[n].child
	}
	roots(func(n *Set) { *n = move(*n) })
	s.kept = len(s.arena)
}
