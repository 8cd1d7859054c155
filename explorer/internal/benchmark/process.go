package main

import (
	"cmp"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"time"
)

// cost is what a whole process took.
type cost struct {
	time time.Duration
	// memory is the peak of resident bytes, or 0 where the system does not say.
	memory int64
}

// measure runs a program in a folder, and returns its cost and all that it printed, even if it fails.
func measure(folder, name string, args ...string) (cost, string, error) {
	command := exec.Command(name, args...)
	command.Dir = folder
	begun := time.Now()
	output, err := command.CombinedOutput()
	spent := cost{time: time.Since(begun)}
	if command.ProcessState != nil {
		spent.memory = peakMemory(command.ProcessState)
	}
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", command, err, output)
	}
	return spent, string(output), err
}

// typical returns the median time of some runs, and the most memory that any took.
func typical(runs []cost) cost {
	runs = slices.SortedFunc(slices.Values(runs), func(a, b cost) int { return cmp.Compare(a.time, b.time) })
	middle := runs[len(runs)/2]
	for _, run := range runs {
		middle.memory = max(middle.memory, run.memory)
	}
	return middle
}

// program returns the path of an executable file in a folder.
func program(folder, name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(folder, name)
}
