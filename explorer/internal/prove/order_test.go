package prove

import (
	"slices"
	"testing"

	"awstest/explorer/internal/learn"
)

// graph returns a model whose points have edges to others. Each is in a room of its own, and is a prompt if listed.
func graph(targets [][]int32, prompts ...int) *learn.Model {
	model := &learn.Model{}
	for i, list := range targets {
		point := &learn.Point{}
		point.At.Room = int32(i)
		if slices.Contains(prompts, i) {
			point.Kind = learn.Waiting
		}
		for _, to := range list {
			point.Edges = append(point.Edges, &learn.Move{To: to})
		}
		model.Points = append(model.Points, point)
	}
	return model
}

func TestThePartsOfTheMapAreNumberedAsPlayPassesThem(t *testing.T) {
	// A ring of three rooms leads to a pair, and both lead to a last room.
	parts := mapParts(graph([][]int32{0: {1}, 1: {2, 5}, 2: {0, 3}, 3: {4}, 4: {3, 5}, 5: nil}))
	ring, pair, last := parts[0], parts[3], parts[5]
	if parts[1] != ring || parts[2] != ring || parts[4] != pair || ring >= pair || pair >= last {
		t.Errorf("the parts are %v", parts)
	}
}

func TestALongTurnIsOneThatHasAQuickerAlternative(t *testing.T) {
	// From the prompt, one turn passes point 1, and another the points from 2 to 7.
	turns := [][]int32{0: {1, 2}, 1: {0}, 2: {3}, 3: {4}, 4: {5}, 5: {6}, 6: {7}, 7: {1}}
	want := []bool{false, false, true, true, true, true, true, true}
	if got := longTurns(graph(turns, 0)); !slices.Equal(got, want) {
		t.Errorf("the points in long turns are %v, want %v", got, want)
	}
	turns[0] = []int32{2}
	if got := longTurns(graph(turns, 0)); slices.Contains(got, true) {
		t.Errorf("the only turn is long: %v", got)
	}
}
