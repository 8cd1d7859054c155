package main

import (
	"fmt"
	"os"
	"path/filepath"

	"awstest/engine"
	"awstest/internal/randomgames"
)

// measureGrowth explores a generated game at 1 and 10 times the rooms, objects and rules.
func (b *bench) measureGrowth() error {
	const chapters = 2
	b.table("Chapters", "Rooms", "Objects", "Rules", "States", "Time", "Peak memory")
	for _, size := range []int{chapters, 10 * chapters} {
		saga := randomgames.Saga(size)
		path := filepath.Join(b.folder, fmt.Sprintf("saga%d.aws", size))
		if err := os.WriteFile(path, []byte(saga.Files[saga.Main]), 0o644); err != nil {
			return err
		}
		game, err := engine.Open(path)
		if err != nil {
			return err
		}
		e, err := b.settle(path, "--win", saga.Goal)
		if err != nil {
			return err
		}
		world := game.Machine().World()
		b.row(fmt.Sprint(size), fmt.Sprint(len(world.Rooms)), fmt.Sprint(len(world.Objects)), fmt.Sprint(len(world.Rules)),
			count(e.States), e.seconds(), e.megabytes())
	}
	return nil
}
