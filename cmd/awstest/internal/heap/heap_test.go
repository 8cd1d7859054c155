package heap_test

import (
	"runtime"
	"runtime/debug"
	"testing"

	"awstest/cmd/awstest/internal/heap"
)

func TestTheLimitIsWithinTheBudgetAndAskingForHugePagesKeepsNoMemory(t *testing.T) {
	const budget = 1 << 30
	heap.Limit(budget)
	if limit := debug.SetMemoryLimit(-1); limit < budget/2 || limit >= budget {
		t.Errorf("the limit is %d bytes", limit)
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	if stats.HeapAlloc > 16<<20 {
		t.Errorf("%d bytes are still in use", stats.HeapAlloc)
	}
}
