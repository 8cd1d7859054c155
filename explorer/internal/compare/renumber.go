package compare

import (
	"maps"
	"slices"

	"awstest/internal/machine"
)

// renumbering is a permutation of a new variable's values that gives each the number which the same
// thing has in the old game. Adding a room may move all the others. Values that it does not list stay.
type renumbering map[int]int

// maxLabels is the most values of a variable that are matched by their labels.
const maxLabels = 2000

func newRenumbering(old, updated *machine.Variable) renumbering {
	if updated.Kind == machine.Number || updated.PerTurn() || max(old.Values.Size(), updated.Values.Size()) > maxLabels {
		return nil
	}
	byLabel := map[string][]int{}
	for x := range old.Values.Union(machine.SetOf(old.Initial)).All() {
		byLabel[old.Show(x)] = append(byLabel[old.Show(x)], x)
	}
	r := renumbering{}
	for x := range updated.Values.Union(machine.SetOf(updated.Initial)).All() {
		if same := byLabel[updated.Show(x)]; len(same) == 1 && r.of(x) != same[0] {
			displaced := r.undo(same[0])
			r[x], r[displaced] = same[0], r.of(x)
		}
	}
	return r
}

func (r renumbering) of(x int) int {
	if y, moved := r[x]; moved {
		return y
	}
	return x
}

func (r renumbering) undo(y int) int {
	for x, to := range r {
		if to == y {
			return x
		}
	}
	return y
}

func (r renumbering) ofSet(values machine.Set) machine.Set {
	if len(r) == 0 || values == nil {
		return values
	}
	var moved []int
	for x, y := range r {
		if values.Has(x) {
			moved = append(moved, y)
		}
	}
	return values.Minus(machine.SetOf(slices.Collect(maps.Keys(r))...)).Union(machine.SetOf(moved...))
}
