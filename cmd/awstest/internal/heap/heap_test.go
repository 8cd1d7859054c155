package heap_test

import (
	"runtime"
	"runtime/debug"
	"testing"

	"awstest/cmd/awstest/internal/heap"
)

func TestMostOfABudgetIsFreeUntilItIsUsed(t *testing.T) {
	const budget = 1 << 30
	heap.Limit(budget)
	if limit := debug.SetMemoryLimit(-1); limit < budget/2 || limit > budget {
		t.Errorf("the limit is %d bytes", limit)
	}
	before := heap.Free(budget)
	held := make([]byte, 64<<20)
	if after := heap.Free(budget); before < budget*3/4 || before-after != int64(len(held)) {
		t.Errorf("%d bytes are free, and then %d", before, after)
	}
	runtime.KeepAlive(held)
}
