// Package heap tunes the Go runtime's use of memory for an exploration.
package heap

import (
	"runtime"
	"runtime/debug"
	"sync"
)

var (
	prepared sync.Once
	// ballast is never touched, so it takes no memory. But the collector counts it as in use, and so
	// runs less often while the heap is small. That is while learning, which makes much that is soon dead.
	ballast []byte
)

// Limit has the garbage collector keep the process within a budget of bytes.
func Limit(budget int64) {
	const (
		// A huge page is resident even if it is partly free, which the collector does not count either.
		hugeShare, maxHuge       = 4, 1 << 30
		ballastShare, maxBallast = 32, 96 << 20
	)
	prepared.Do(func() {
		ballast = make([]byte, min(budget/ballastShare, maxBallast))
		adviseHugePages(min(budget/hugeShare, maxHuge))
	})
	debug.SetMemoryLimit(max(room(budget), budget/2) + int64(len(ballast)))
}

// room returns how much of a budget the heap may take. The collector does not count the program's own code.
func room(budget int64) int64 {
	const programSize = 16 << 20
	return budget - budget/20 - programSize
}

// Free returns how much more data fits in a budget, with some room left for garbage. It may be negative.
func Free(budget int64) int64 {
	// What is in use is counted in large steps, so that the same game gets the same answer each time.
	const step = 8 << 20
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return room(budget) - budget/10 - (int64(memory.HeapAlloc)-int64(len(ballast)))/step*step
}
