package main

import (
	"cmp"
	"fmt"
	"time"

	"awstest/explorer"
)

// measureBudgets explores games that no budget is enough for, and sees how closely awstest keeps to one.
func (b *bench) measureBudgets() error {
	budgets := []cost{{10 * time.Second, 256 << 20}, {20 * time.Second, explorer.DefaultMemory}}
	b.table("Game", "`--time`", "`--memory`", "Stopped for", "Time", "Peak memory")
	for _, game := range []published{castle, {"stage/calc/calc.stage", "text:Final answer: 42"}} {
		for _, budget := range budgets {
			memory := fmt.Sprintf("%dMiB", budget.memory>>20)
			e, err := b.explore(b.path(game), "--win", game.win, "--time", budget.time.String(), "--memory", memory)
			if err != nil {
				return err
			}
			b.row(game.name(), budget.time.String(), memory, cmp.Or(e.Stopped, "nothing"),
				e.seconds(), fmt.Sprintf("%s (%d%%)", e.megabytes(), 100*e.memory/budget.memory))
		}
	}
	return nil
}
