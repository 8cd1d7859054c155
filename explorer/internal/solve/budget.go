package solve

import (
	"errors"
	"fmt"
	"time"

	"awstest/explorer/internal/prove"
	"awstest/explorer/internal/search"
)

// Budget is what a solver may use.
type Budget struct {
	Method Method
	// Time only scales the limits on work. A context enforces it.
	Time    time.Duration
	Memory  int64
	States  int // the most that a search may store; 0 is no limit
	Workers int
	// Progress, if set, may be called from several goroutines.
	Progress func(string)
}

// ErrNoProgress says that the solver stopped because more time would not have helped.
var ErrNoProgress = errors.New("nothing more can be found out")

// Stages give way to each other by counts of work, never by the clock, so that a
// complete result does not depend on the machine. A proof's work is its operations on
// diagrams, of which a processor makes a few million a second.
const (
	// An ordinary attempt at a proof gets about a tenth of the time allowed, and at most a few seconds.
	// The published games that can be proved at all need at most half of that.
	proofWorkPerSecond = 250_000
	mostProofWork      = 8_000_000
	// A room that takes more sweeps than this to close has a counter that runs away.
	mostSweeps = 1500

	// The guided search gives up on a goal or an ending after so many expansions without anything new.
	expansionsPerSecond = 2_000
	mostExpansions      = 400_000
	// With the goal in hand it only looks for rooms and rules, and gives up sooner.
	leisurelyExpansions = 10_000
	// It then also keeps to about a tenth of the time allowed.
	leisurelyPerSecond = 3_000
	// A sweep that is not going to finish is given up after so many expansions without anything new.
	sweepExpansions = 1_000_000
	// Running the interpreter on each state is about this much slower than using learned moves.
	interpreterSlowdown = 10

	// mostKnown is the most values of one counter for which arithmetic is learned.
	mostKnown = 300
	// A timer with more values than this is forgotten before the exact proof is tried in earnest.
	longTimer = 100
	// longestWait is the most turns that are waited for a timer to run out.
	longestWait = 20_000
	// mostWaits is the most positions from which that is tried, for each timer.
	mostWaits = 12
	// mostSteered is the most positions that are looked at on the way to a total that has filled with leaks.
	mostSteered = 100_000
	// In a game whose proof takes more work than smallProof, each shortcut is first tried at so many prompts.
	smallProof, shortcutSamples = 250_000, 16
	// shortcutProof is the work that a proof from one such prompt may take.
	shortcutProof = 100_000
	// mostTries is the most rooms in which one cause of a relaxed game is tried for real.
	mostTries = 3
	// mostSeeds is the most traces of a relaxed proof that are tried, to reach what the search has missed.
	mostSeeds = 200
)

// effort is how much work a proof may do, in eighths of an ordinary attempt.
type effort int64

const (
	// brief is for a proof that will either finish at once or not at all.
	brief effort = 1
	// modest is for a relaxed proof that forgets either less or more than the resources, which is seldom what helps.
	modest   effort = 2
	ordinary effort = 8
	// determined is for the proof that a resource is harmless, which is not tried again.
	determined effort = 24
	// stubborn is for a last proof of a game whose states may have no end.
	stubborn  effort = 80
	unlimited effort = 0
)

// The shares of the memory allowed, in tenths. A search and a proof may be held together, each with its model.
const (
	modelShare  = 2
	aloneShare  = 6
	sharedShare = 3
	// pairedShare is for each of two proofs that run side by side.
	pairedShare = 2
)

// pair is the number of workers for jobs that each take a pairedShare.
func (b *Budget) pair() int { return min(b.Workers, 2) }

func (b *Budget) share(tenths int64) int64 { return b.Memory / 10 * tenths }

func (b *Budget) proofLimits(e effort, share int64, doing string) prove.Limits {
	limits := prove.Limits{Memory: b.share(share)}
	if e != unlimited {
		limits.Work = max(min(int64(b.Time.Seconds()*proofWorkPerSecond), mostProofWork)*int64(e)/int64(ordinary), 1)
		limits.Sweeps = mostSweeps * int(max(e/ordinary, 1))
	}
	limits.Progress = func(work int64) { b.report("%s: %d million steps", doing, work/1e6) }
	return limits
}

func (b *Budget) searchLimits() search.Limits {
	limits := search.Limits{Workers: b.Workers, States: b.States, Memory: b.share(sharedShare)}
	if b.Method == Search {
		limits.Memory = b.share(aloneShare)
	}
	return limits
}

func (b *Budget) goalExpansions() int {
	return min(int(b.Time.Seconds()*expansionsPerSecond), mostExpansions)
}

func (b *Budget) report(format, doing string, count int64) {
	if b.Progress != nil {
		b.Progress(fmt.Sprintf(format, doing, count))
	}
}
