package heap

import (
	"runtime"
	"runtime/debug"

	"golang.org/x/sys/unix"
)

// adviseHugePages asks for the next so many bytes of the heap to be backed by transparent huge pages.
// Proofs and searches read large tables at random, and small pages make them about half as slow again.
//
// The runtime has no setting for this. But the advice stays with the addresses of a block
// after it is freed, and the heap reuses them. The blocks are never touched, so they take no memory.
func adviseHugePages(size int64) {
	const blockSize = 32 << 20
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	for range size / blockSize {
		// A kernel without huge pages refuses, which does no harm.
		_ = unix.Madvise(make([]byte, blockSize), unix.MADV_HUGEPAGE)
	}
	runtime.GC()
}
