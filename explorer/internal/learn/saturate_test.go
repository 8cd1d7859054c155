package learn

import (
	"slices"
	"testing"

	"awstest/internal/machine"
)

func TestASaturatedEdgeAllowsWhatTheTotalReallyDoes(t *testing.T) {
	const bound = 6
	model := &Model{Levels: []Level{{Floor: machine.Min, Ceiling: machine.Max}}}
	clamp := func(x int) int { return min(max(x, -bound), bound) }
	for _, guard := range []machine.Set{nil, machine.Range(machine.Min, 1), machine.Range(-2, 9), machine.Range(10, machine.Max)} {
		for _, step := range []int{-20, -3, -1, 0, 1, 2} {
			edge := &Move{Changes: []Change{{Guard: guard, X: step}}}
			for x := -6 * bound; x <= 6*bound; x++ {
				var results []int
				for _, part := range saturate(edge, 0, bound) {
					if from := []int{clamp(x)}; part.Enabled(from) {
						results = append(results, model.Apply(part, from).Values[0])
					}
				}
				enabled, isExact := edge.Enabled([]int{x}), -bound < x && x < bound
				if enabled && !slices.Contains(results, clamp(x+step)) || isExact && (len(results) == 1) != enabled {
					t.Errorf("adding %d to %d, within %v, gives %v", step, x, guard, results)
				}
			}
		}
	}
}
