package parallel

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
)

func TestEachJobIsDoneOnce(t *testing.T) {
	for _, workers := range []int{0, 1, 3, 200} {
		done := make([]int, 100)
		Do(workers, len(done), func(job int) { done[job]++ })
		if !slices.Equal(done, slices.Repeat([]int{1}, len(done))) {
			t.Errorf("%d workers did the jobs %v times", workers, done)
		}
	}
}

func TestAWorkersPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.HasPrefix(cause, "slip\n") {
			t.Errorf("the panic is %q", cause)
		}
	}()
	var both sync.WaitGroup
	both.Add(2)
	Do(2, 2, func(int) {
		both.Done()
		both.Wait()
		panic("slip")
	})
}
