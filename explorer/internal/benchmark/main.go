// Benchmark times awstest's explorer beside the model checker SPIN, and prints Markdown tables.
//
//	go run ./explorer/internal/benchmark -corpus DIR
//
// docs/performance.md gives the method.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
)

// bench is one run of the program.
type bench struct {
	corpus string
	folder string // holds all that is built
	runs   int
	// allMoves has SPIN search the moves as they were learned, before they are simplified.
	allMoves bool
	out      io.Writer
}

func main() {
	b := &bench{out: os.Stdout}
	flag.StringVar(&b.corpus, "corpus", os.Getenv("AWSTEST_CORPUS"), "the `folder` of published games")
	flag.IntVar(&b.runs, "runs", 3, "how many times to run each search that finishes")
	spin := flag.Bool("spin", true, "time the published games beside SPIN")
	flag.BoolVar(&b.allMoves, "all-moves", false, "give SPIN every learned move, not the simplified ones, which slows it")
	growth := flag.Bool("growth", true, "time a generated game at 1 and 10 times the size")
	budgets := flag.Bool("budgets", false, "measure how far explorations go past --time and --memory")
	resources := flag.Bool("resources", false, "time games with clocks and carrying limits")
	flag.Parse()
	if flag.NArg() > 0 || b.runs < 1 || b.corpus == "" && (*spin || *budgets || *resources) {
		fmt.Fprintln(os.Stderr, "benchmark: give -corpus a folder of published games, "+
			"-runs at least 1, and nothing but flags")
		flag.Usage()
		os.Exit(2)
	}
	if err := b.run(*growth, *budgets, *resources, *spin); err != nil {
		fmt.Fprintln(os.Stderr, "benchmark:", err)
		os.Exit(1)
	}
}

func (b *bench) run(growth, budgets, resources, spin bool) (err error) {
	if spin {
		if err := findSpin(); err != nil {
			return fmt.Errorf("%w; install it, or give -spin=false", err)
		}
	}
	if b.corpus, err = filepath.Abs(b.corpus); err != nil {
		return err
	}
	if b.folder, err = os.MkdirTemp("", "awstest-benchmark"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.folder)) }()
	if err := b.buildAwstest(); err != nil {
		return err
	}
	fmt.Fprintf(b.out, "%s, %s/%s, %d processors, median of %d runs.\n", runtime.Version(), runtime.GOOS, runtime.GOARCH,
		runtime.GOMAXPROCS(0), b.runs)
	if growth {
		err = errors.Join(err, b.measureGrowth())
	}
	if budgets {
		err = errors.Join(err, b.measureBudgets())
	}
	if resources {
		err = errors.Join(err, b.measureResources())
	}
	// On Linux a child's peak memory starts at its parent's, so this program learns a game's moves last of all.
	if spin {
		err = errors.Join(err, b.compareWithSpin())
	}
	return err
}
