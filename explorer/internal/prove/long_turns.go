package prove

import "awstest/explorer/internal/learn"

// A command such as "take all" has a control point for every object or two, each of which holds a large set.
// Yet it seldom reaches a state that plain commands do not. So a fixpoint leaves such turns until last.

// maxExtraSteps is how many steps longer than the quickest way to end a turn another may be, and not be long.
const maxExtraSteps = 3

// longTurns reports, for each point, whether only a long turn passes it.
func longTurns(model *learn.Model) []bool {
	steps := stepsToPrompt(model)
	inLongTurn := make([]bool, len(model.Points))
	var queue []*learn.Point
	for i, point := range model.Points {
		inLongTurn[i] = i > 0 && point.Kind == learn.MidTurn
		if !inLongTurn[i] {
			queue = append(queue, point)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		quickest := len(model.Points)
		for _, edge := range queue[0].Edges {
			if n, known := steps[edge.To]; known {
				quickest = min(quickest, n)
			}
		}
		for _, edge := range queue[0].Edges {
			if inLongTurn[edge.To] && steps[edge.To] <= quickest+maxExtraSteps {
				inLongTurn[edge.To], queue = false, append(queue, model.Points[edge.To])
			}
		}
	}
	return inLongTurn
}

// stepsToPrompt returns the fewest edges from each point to a prompt, for the points that lead to one.
func stepsToPrompt(model *learn.Model) map[int32]int {
	steps, sources := map[int32]int{}, make([][]int32, len(model.Points))
	var queue []int32
	for i, point := range model.Points {
		if point.Kind == learn.Waiting {
			steps[int32(i)], queue = 0, append(queue, int32(i))
			continue
		}
		for _, edge := range point.Edges {
			sources[edge.To] = append(sources[edge.To], int32(i))
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, source := range sources[queue[0]] {
			if _, known := steps[source]; !known {
				steps[source], queue = steps[queue[0]]+1, append(queue, source)
			}
		}
	}
	return steps
}
