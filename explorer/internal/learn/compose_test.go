package learn_test

import (
	"slices"
	"testing"

	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

func TestTwoEdgesJoinedDoWhatTheyDoInTurn(t *testing.T) {
	model := &learn.Model{Levels: slices.Repeat([]learn.Level{{Floor: machine.Min, Ceiling: machine.Max}}, 2)}
	edges := []*learn.Move{{To: 1}}
	for _, guard := range []machine.Set{nil, machine.SetOf(1), machine.SetOf(0, 2, 3)} {
		for _, c := range []learn.Change{{}, {X: 1}, {X: -2}, {Op: learn.Assign, X: 1}, {Op: learn.Assign, X: 2}} {
			for c.Level = range 2 {
				c.Guard = guard
				edges = append(edges, &learn.Move{To: int32(len(edges)), Changes: []learn.Change{c}})
			}
		}
	}
	for _, first := range edges {
		for _, second := range edges {
			joined := first.Then(second)
			for x := range 5 {
				values := []int{x, 4 - x}
				between := model.Apply(first, values).Values
				possible := first.Enabled(values) && second.Enabled(between)
				if possible != (joined != nil && joined.Enabled(values)) ||
					possible && model.Apply(joined, values).Key() != model.Apply(second, between).Key() {
					t.Fatalf("from %v, %+v and then %+v are not %+v", values, first, second, joined)
				}
			}
		}
	}
}
