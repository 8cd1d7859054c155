// Package parallel shares jobs out among workers.
package parallel

import (
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Do runs jobs numbered from 0, and returns when all are done. A panic in a job becomes
// one in the caller, who can recover from it; in a worker it would end the program.
func Do(workers, jobs int, do func(job int)) {
	var next atomic.Int64
	work := func() (err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("%v\n\n%s", cause, debug.Stack())
			}
		}()
		for job := int(next.Add(1)) - 1; job < jobs; job = int(next.Add(1)) - 1 {
			do(job)
		}
		return nil
	}
	var group errgroup.Group
	for range min(workers, jobs) - 1 {
		group.Go(work)
	}
	for _, err := range []error{work(), group.Wait()} {
		if err != nil {
			panic(err)
		}
	}
}

// Start returns a function that gives the result of a job, waiting for it if need be. With more
// than one worker the job begins at once, and otherwise when its result is first asked for.
func Start[Result any](workers int, job func() Result) func() Result {
	result := sync.OnceValue(job)
	if workers > 1 {
		go func() {
			defer func() { _ = recover() }() // Whoever asks for the result gets the same panic.
			result()
		}()
	}
	return result
}
