package witness

import "container/heap"

// queue is a priority queue, whose least item comes out first.
type queue[T any] struct {
	items []T
	less  func(a, b T) bool
}

func (q *queue[T]) add(item T) {
	q.items = append(q.items, item)
	heap.Fix(q, len(q.items)-1)
}

func (q *queue[T]) take() T { return heap.Pop(q).(T) }

// The rest is [heap.Interface].

func (q *queue[T]) Len() int           { return len(q.items) }
func (q *queue[T]) Less(i, j int) bool { return q.less(q.items[i], q.items[j]) }
func (q *queue[T]) Swap(i, j int)      { q.items[i], q.items[j] = q.items[j], q.items[i] }
func (q *queue[T]) Push(item any)      { q.items = append(q.items, item.(T)) }

func (q *queue[T]) Pop() any {
	last := q.items[len(q.items)-1]
	q.items = q.items[:len(q.items)-1]
	return last
}
