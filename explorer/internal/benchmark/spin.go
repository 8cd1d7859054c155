package main

import (
	"fmt"
	"math/bits"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"awstest/explorer/internal/learn"
)

// verifier is the program that SPIN writes to search one game.
type verifier struct{ folder string }

// spinSearch is one complete run of a verifier.
type spinSearch struct {
	cost
	prompts int
}

// buildVerifier exports a model into a folder and compiles it there.
func buildVerifier(folder string, model *learn.Model) (verifier, error) {
	source, err := exportPromela(model)
	if err != nil {
		return verifier{}, err
	}
	if err := os.WriteFile(filepath.Join(folder, "game.pml"), []byte(source), 0o644); err != nil {
		return verifier{}, err
	}
	// Without -o2, SPIN leaves out of its states a variable that only chooses what is printed, and counts fewer.
	if _, _, err := measure(folder, "spin", "-o2", "-a", "game.pml"); err != nil {
		return verifier{}, err
	}
	_, _, err = measure(folder, "gcc", "-O2", "-DSAFETY", "-DNOREDUCE", "-DNOFAIR", "-DNOBOUNDCHECK", "-w", "-o",
		program(folder, "pan"), "pan.c")
	return verifier{folder}, err
}

var statesStored = regexp.MustCompile(`(\d+) states, stored`)

// search runs the verifier with a hash table and a stack that suit the number
// of states expected. If the stack proves too short, only the last run counts.
func (v verifier) search(expected int) (spinSearch, error) {
	const leastDepth, attempts = 10_000, 6
	table := fmt.Sprint("-w", max(bits.Len(uint(expected))+1, 10))
	for attempt := range attempts {
		// -b makes too short a stack an error, and -n leaves out the list of unreached statements.
		depth := fmt.Sprint("-m", max(expected/16, leastDepth)<<(2*attempt))
		spent, output, err := measure(v.folder, program(v.folder, "pan"), "-b", "-n", table, depth)
		stored := statesStored.FindStringSubmatch(output)
		switch {
		case strings.Contains(output, "depth limit reached"):
			continue
		case err != nil:
			return spinSearch{}, err
		case stored == nil || !strings.Contains(output, "errors: 0") || strings.Contains(output, "Search not completed"):
			return spinSearch{}, fmt.Errorf("SPIN did not finish its search:\n%s", output)
		}
		states, err := strconv.Atoi(stored[1])
		return spinSearch{spent, states - extraStates}, err
	}
	return spinSearch{}, fmt.Errorf("SPIN ran out of stack %d times; the game may have a turn that never ends", attempts)
}

// findSpin returns an error if a program that building a verifier needs is missing.
func findSpin() error {
	for _, name := range []string{"spin", "gcc"} {
		if _, err := exec.LookPath(name); err != nil {
			return fmt.Errorf("%s is not installed", name)
		}
	}
	return nil
}
