// Package heap tunes the Go runtime's use of memory for an exploration.
package heap

import (
	"runtime/debug"
	"sync"
)

var advised sync.Once

// Limit has the garbage collector keep the process within a budget of bytes.
// Within it, garbage may grow to twice what is in use, since learning makes much that is soon dead.
func Limit(budget int64) {
	const (
		programSize = 16 << 20 // The collector does not count the program's own code.
		// A huge page is resident even if it is partly free, which the collector does not count either.
		hugeShare, maxHuge = 4, 1 << 30
	)
	advised.Do(func() { adviseHugePages(min(budget/hugeShare, maxHuge)) })
	debug.SetMemoryLimit(max(budget-budget/20-programSize, budget/2))
	debug.SetGCPercent(200)
}
