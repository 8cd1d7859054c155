package main

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strconv"
)

// published is a game of the corpus, and its goal.
type published struct{ file, win string }

var (
	queens2        = published{"aws/queens2/queens2.aws", "message:260"}
	queensComplete = published{"aws/queens-complete/queens_complete.aws", "message:685"}
	provable       = []published{
		{"aws/dawn-patrol/dawn_patrol.aws", "message:22"},
		{"aws/queens1/queens1.aws", "message:62"},
		queens2,
		{"aws/queens3/queens3.aws", "message:685"},
		queensComplete,
		{"aws/two-days1/Two_days_to_the_race_1.aws", "message:283"},
		{"aws/two-days-complete/Two_days_to_the_race.aws", "message:152"},
	}
)

func (g published) name() string { return path.Base(path.Dir(g.file)) }

func (b *bench) path(g published) string { return filepath.Join(b.corpus, g.file) }

// comparison holds the runs that are compared with SPIN's.
type comparison struct {
	// proofs has the total time of the provable games, and the most memory.
	proofs                       cost
	plain, oneWorker, twoWorkers exploration
	spin                         spinSearch
}

func (b *bench) compareWithSpin() error {
	var c comparison
	for _, part := range []func(*comparison) error{b.timeProofs, b.timeQueens2, b.timeSpin} {
		if err := part(&c); err != nil {
			return err
		}
	}
	b.table("queens2", "States", "Time", "Peak memory")
	moves := "simplified"
	if b.allMoves {
		moves = "unsimplified"
	}
	b.row("SPIN's search of the "+moves+" moves", count(strconv.Itoa(c.spin.prompts)), c.spin.seconds(), c.spin.megabytes())
	b.row("`explore`", count(c.plain.States), c.plain.seconds(), c.plain.megabytes())
	for i, e := range []exploration{c.oneWorker, c.twoWorkers} {
		b.row(fmt.Sprintf("`explore --method search --workers %d`", i+1), count(e.States), e.seconds(), e.megabytes())
	}
	if err := c.check(); err != nil {
		return err
	}
	b.printRatios(&c)
	return nil
}

func (b *bench) timeProofs(c *comparison) error {
	b.table("Game", "States", "Time", "Peak memory")
	for _, game := range provable {
		e, err := b.settle(b.path(game), "--win", game.win)
		if err != nil {
			return err
		}
		b.row(game.name(), count(e.States), e.seconds(), e.megabytes())
		c.proofs = cost{c.proofs.time + e.time, max(c.proofs.memory, e.memory)}
	}
	b.row("all seven", "", c.proofs.seconds(), c.proofs.megabytes())
	return nil
}

func (b *bench) timeQueens2(c *comparison) (err error) {
	game := b.path(queens2)
	if c.plain, err = b.settle(game); err != nil {
		return err
	}
	if c.oneWorker, err = b.settle(game, "--method", "search", "--workers", "1"); err != nil {
		return err
	}
	c.twoWorkers, err = b.settle(game, "--method", "search", "--workers", "2")
	return err
}

func (b *bench) timeSpin(c *comparison) error {
	expected, err := strconv.Atoi(c.plain.States)
	if err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, "building SPIN's verifier")
	model, err := learnMoves(b.path(queens2), queens2.win)
	if err != nil {
		return err
	}
	if b.allMoves {
		unsimplify(model)
	}
	v, err := buildVerifier(b.folder, model)
	if err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, "running SPIN's verifier")
	var runs []cost
	for range b.runs {
		if c.spin, err = v.search(expected); err != nil {
			return err
		}
		runs = append(runs, c.spin.cost)
	}
	c.spin.cost = typical(runs)
	return nil
}

// check returns an error unless all the runs did the same work.
func (c *comparison) check() error {
	if states := strconv.Itoa(c.spin.prompts); c.plain.States != states || c.oneWorker.States != states {
		return errors.New("SPIN and awstest count different states, so their times cannot be compared")
	}
	if c.oneWorker.json != c.twoWorkers.json {
		return errors.New("the search reports different JSON with 1 and 2 workers")
	}
	return nil
}

func (b *bench) printRatios(c *comparison) {
	b.table("Comparison", "Ratio")
	faster := func(what string, ratio float64) { b.row(what, fmt.Sprintf("%.2f times as fast", ratio)) }
	faster("`explore` of queens2, against SPIN", c.spin.times(c.plain.cost))
	b.row("All seven games, against SPIN on queens2", fmt.Sprintf("%.2f of the time", c.proofs.times(c.spin.cost)))
	faster("The search with 2 workers, against SPIN", c.spin.times(c.twoWorkers.cost))
	faster("The search with 2 workers, against 1", c.oneWorker.times(c.twoWorkers.cost))
}
