package learn

import (
	"slices"

	"awstest/internal/machine"
)

// scratch is the memory that one goroutine learns in. Learning makes millions of
// small values, and would spend half of its time on allocating them one by one.
type scratch struct {
	// cells and events hold those of paths, which are dead once the moves from a point have been found.
	cells  arena[cell]
	events arena[event]
	// The rest of the arenas hold the moves, and are never emptied.
	moves   arena[Move]
	changes arena[Change]
	facts   arena[Fact]
	words   arena[machine.Set]
	// splits remembers how tests have divided guards, since each room repeats most of them.
	splits map[splitKey]split

	// These are buffers for making a move.
	newChanges []Change
	newFacts   []Fact
	listed     []bool
}

// withScratch calls a function with a state whose paths are dead when it returns.
func (l *learner) withScratch(concrete []int, use func(symbolicState)) {
	memory, ok := l.scratches.Get().(*scratch)
	if !ok {
		memory = &scratch{splits: map[splitKey]split{}, listed: make([]bool, len(l.variables))}
	}
	use(symbolicState{learner: l, memory: memory, concrete: concrete, notes: &notes{}})
	memory.cells.reuse()
	memory.events.reuse()
	l.scratches.Put(memory)
}

// arena hands out slices of larger blocks.
type arena[T any] struct {
	block []T
	// used is how much of the block is handed out, and spent how much of earlier ones.
	used, spent int
}

func (a *arena[T]) take(n int) []T {
	const smallest, largest = 1 << 6, 1 << 13
	if a.used+n > len(a.block) {
		a.spent += a.used
		a.block, a.used = make([]T, max(n, min(2*len(a.block), largest), smallest)), 0
	}
	a.used += n
	return a.block[a.used-n : a.used : a.used]
}

func (a *arena[T]) add(value T) *T {
	place := &a.take(1)[0]
	*place = value
	return place
}

func (a *arena[T]) clone(values []T) []T {
	if len(values) == 0 {
		return nil
	}
	copied := a.take(len(values))
	copy(copied, values)
	return copied
}

// reuse hands out the arena's memory again. If one block was too little, the next is large enough.
func (a *arena[T]) reuse() {
	const largest = 1 << 17
	if a.spent > 0 && len(a.block) < largest {
		a.block = make([]T, min(2*(a.spent+a.used), largest))
	}
	a.used, a.spent = 0, 0
}

// splitKey is a guard, by its address, and the spans that it is tested against.
type splitKey struct {
	guard  *machine.Span
	length int
	spans  [2]machine.Span
}

// split is the values of a guard that pass a test, and those that fail it.
type split struct{ inside, outside machine.Set }

// split divides a guard by one or two spans.
func (m *scratch) split(guard, spans machine.Set) split {
	const mostRemembered = 1 << 16
	key := splitKey{guard: &guard[0], length: len(guard), spans: [2]machine.Span{spans[0], spans[len(spans)-1]}}
	parts, known := m.splits[key]
	if !known {
		if len(m.splits) == mostRemembered {
			clear(m.splits)
		}
		parts = split{guard.Intersect(spans), slices.Clip(guard.Minus(spans))}
		m.splits[key] = parts
	}
	return parts
}
