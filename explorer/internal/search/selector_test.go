package search

import (
	"math/rand/v2"
	"testing"

	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// sizes are those of some levels: small fields, the largest small one, and large ones.
var sizes = []int{2, 5, 256, 257, 70_000}

func randomMove(random *rand.Rand) *learn.Move {
	move := &learn.Move{}
	for level, size := range sizes {
		c := learn.Change{Level: int32(level)}
		if random.IntN(2) == 0 {
			lo := random.IntN(size)
			c.Guard = machine.Range(0, size-1).Minus(machine.Range(lo, lo+random.IntN(size/2)))
		}
		if random.IntN(3) == 0 {
			c.Op, c.X = learn.Assign, random.IntN(size)
		}
		move.Changes = append(move.Changes, c)
	}
	return move
}

func TestASelectorChoosesTheMovesThatAreEnabled(t *testing.T) {
	random, model := rand.New(rand.NewPCG(1, 2)), &learn.Model{Points: []*learn.Point{{}}}
	for _, size := range sizes {
		model.Levels = append(model.Levels, learn.Level{Values: machine.Range(0, size-1)})
	}
	moves := make([]*learn.Move, 2*groupSize+3)
	for i := range moves {
		moves[i] = randomMove(random)
	}
	p := newPacking(model)
	selectors, state := p.selectors(moves), make([]uint64, p.width)
	for range 500 {
		var at learn.Position
		for _, size := range sizes {
			at.Values = append(at.Values, max(0, min(random.IntN(size+size/4)-size/8, size-1)))
		}
		p.pack(at, state)
		for i, move := range moves {
			if got := selectors[i/groupSize].enabled(state)>>(i%groupSize)&1 != 0; got != move.Enabled(at.Values) {
				t.Fatalf("in %v, %v is enabled: %t", at.Values, move.Changes, got)
			}
		}
	}
}
