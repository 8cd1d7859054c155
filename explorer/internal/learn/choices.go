package learn

import "slices"

// Choices returns the different things that a player can do at a prompt. Each is the edges
// that begin a turn, as far as the point from which the command makes no more difference.
func (m *Model) Choices(prompt Position) (choices [][]*Move) {
	// In a turn that goes through the objects, the choices multiply.
	const mostEdges, mostChoices = 6, 512
	var extend func(from Position, taken []*Move)
	extend = func(from Position, taken []*Move) {
		for _, edge := range m.EdgesFrom(from) {
			longer := append(slices.Clip(taken), edge)
			isBack := slices.ContainsFunc(taken, func(earlier *Move) bool { return earlier.To == edge.To })
			if m.readsCommand(edge.To) && !isBack && len(longer) < mostEdges && len(choices) < mostChoices {
				extend(m.Apply(edge, from.Values), longer)
			} else {
				choices = append(choices, longer)
			}
		}
	}
	extend(prompt, nil)
	return choices
}

// readsCommand reports whether a point is in the middle of a turn whose command still matters.
func (m *Model) readsCommand(number int32) bool {
	point := m.Points[number]
	return point.Kind == MidTurn && len(point.turn) > 0 && m.learner.hasWords(point.turn)
}
