package modeltest

import (
	"slices"
	"testing"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
)

// Enumeration is what a breadth-first walk of a model finds. It takes the model's
// moves, and so does not share the simplified edges with the proof and the search.
type Enumeration struct {
	Prompts []Prompt
	Reached map[int32]bool
	Shown   map[learn.Fact]bool
}

// Prompt is a position that waits for a command.
type Prompt struct {
	learn.Position
	// Lost says that no moves lead from it to the goal, or to something that cannot be followed.
	Lost bool
}

// Enumerate walks a model. It returns nil if that has more than a few hundred positions.
func Enumerate(model *learn.Model) *Enumeration {
	const maxPositions = 600
	e := &Enumeration{Reached: map[int32]bool{}, Shown: map[learn.Fact]bool{}}
	positions := []learn.Position{{Values: model.Start}}
	index, sources := map[string]int{positions[0].Key(): 0}, map[int][]int{}
	var targets []int
	for i := 0; i < len(positions); i++ {
		if len(positions) > maxPositions {
			return nil
		}
		at := positions[i]
		e.Reached[at.Point] = true
		point := model.Points[at.Point]
		if point.Won || point.Kind == learn.Unsupported {
			targets = append(targets, i)
		}
		moves := model.MovesFrom(at)
		e.show(slices.Concat(moves, point.Sights), at)
		for _, move := range moves {
			next := model.Apply(move, at.Values)
			key := next.Key()
			if _, seen := index[key]; !seen {
				index[key], positions = len(positions), append(positions, next)
			}
			sources[index[key]] = append(sources[index[key]], i)
		}
	}
	hopeful := leadingTo(targets, sources)
	for i, at := range positions {
		if model.Points[at.Point].Kind == learn.Waiting {
			e.Prompts = append(e.Prompts, Prompt{at, !hopeful[i]})
		}
	}
	return e
}

func (e *Enumeration) show(moves []*learn.Move, at learn.Position) {
	for _, move := range moves {
		if move.Enabled(at.Values) {
			for _, fact := range move.Facts {
				e.Shown[fact] = true
			}
		}
	}
}

func leadingTo(targets []int, sources map[int][]int) map[int]bool {
	leads := map[int]bool{}
	for queue := targets; len(queue) > 0; queue = queue[1:] {
		if !leads[queue[0]] {
			leads[queue[0]], queue = true, append(queue, sources[queue[0]]...)
		}
	}
	return leads
}

// CheckStates requires a finished proof or search to have found just what the enumeration did.
func (e *Enumeration) CheckStates(t *testing.T, states evidence.States) {
	t.Helper()
	if got := states.Count().Int64(); got != int64(len(e.Prompts)) {
		t.Errorf("there are %d states, want %d", got, len(e.Prompts))
	}
	model := states.Model()
	for point := range int32(len(model.Points)) {
		if got := states.Reached(point); got != e.Reached[point] {
			t.Errorf("the point %+v is reached: %t", model.Points[point].Key, got)
		}
	}
	for fact := range learn.Fact(model.Facts()) {
		if got := states.Shown(fact); got != e.Shown[fact] {
			t.Errorf("fact %d is shown: %t", fact, got)
		}
	}
}

// CheckLosses requires an oracle to call lost just the states that the enumeration does, and the others hopeful.
func (e *Enumeration) CheckLosses(t *testing.T, model *learn.Model, oracle loss.Oracle) {
	t.Helper()
	for _, prompt := range e.Prompts {
		state := loss.StateOf(model, prompt.Position)
		if lost, hopeful := oracle.Lost(state), oracle.Hopeful(state); lost != prompt.Lost || hopeful == lost {
			t.Fatalf("the oracle says lost: %t and hopeful: %t of %+v", lost, hopeful, prompt)
		}
	}
}
