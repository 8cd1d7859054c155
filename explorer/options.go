package explorer

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"awstest/engine"
)

// Method is how to explore.
type Method string

// Auto combines the other two, and is the default.
const (
	Auto   Method = "auto"
	Search Method = "search"
	Prove  Method = "prove"
	// relaxed lets tests treat a small game as one that is too large for the exact proof.
	relaxed Method = "relaxed, for tests"
	// sliced is relaxed, and also leaves out what no puzzle depends on.
	sliced Method = "sliced, for tests"
)

// The budget of an exploration whose options give none.
const (
	DefaultTime   = time.Minute
	DefaultMemory = 4 << 30
)

// Options say what to explore, and for how long. The zero value explores a whole game.
type Options struct {
	// Win is the goal. If it is empty, the explorer chooses one of the endings.
	Win string
	// From is a playthrough of the game to go on from. It is not changed.
	// What chance did in its opening stands, even if nothing has been typed.
	From *engine.Playthrough
	// Afresh takes only the starting state of From, and explores the whole game from there.
	Afresh bool
	// Solution is the author's own way to win. Its ending is the goal unless Win gives one.
	Solution *Solution
	// Accepts, if set, reports whether the author has accepted a finding. Where a finding
	// covers several ways of losing, its route then shows one that is not accepted.
	Accepts func(engine.Finding) bool
	// Ignore lists words never to type, and Follow words whose shortcuts and restarts to follow.
	Ignore, Follow []string
	// Program, if set, is the command of a real program to play in step with the game, on routes that fire
	// every live rule. That comes after Time. Prompt is a regular expression for its prompt; the default is `>`.
	Program, Prompt string

	Method  Method
	Time    time.Duration // 0 is DefaultTime
	Memory  int64         // in bytes; 0 is DefaultMemory
	States  int           // the most that the search may store; 0 is no limit
	Workers int           // 0 is one for each processor

	// Suite asks for Result.Suite.
	Suite bool
	// KeepProof keeps what [Result.WinnableFrom] needs, which may be most of the memory used.
	KeepProof bool
	// Progress, if set, is called a few times a second with a short line on what is being done.
	Progress func(string)
}

func (o Options) withDefaults() (Options, error) {
	o.Method, o.Workers = cmp.Or(o.Method, Auto), cmp.Or(o.Workers, runtime.GOMAXPROCS(0))
	o.Time, o.Memory = cmp.Or(o.Time, DefaultTime), cmp.Or(o.Memory, DefaultMemory)
	o.Progress = throttled(o.Progress)
	switch {
	case !slices.Contains([]Method{Auto, Search, Prove, relaxed, sliced}, o.Method):
		return o, fmt.Errorf("there is no method %q; write auto, search or prove", o.Method)
	case o.Time < 0 || o.Memory < 0 || o.States < 0 || o.Workers < 0:
		return o, errors.New("the time, memory, states and workers cannot be negative")
	}
	return o, nil
}

// Solution is a walkthrough that has been played from the start of the game.
type Solution struct {
	Play *engine.Playthrough
	// File is where it was read from, and Lines gives the line there of each command.
	File  string
	Lines []int
}
