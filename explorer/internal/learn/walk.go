package learn

// Walk visits the positions that follow from one, nearest first, until visit
// returns false or it has seen so many.
func (m *Model) Walk(from Position, most int, visit func(Position) bool) {
	seen := map[string]bool{from.key(): true}
	for queue := []Position{from}; len(queue) > 0; queue = queue[1:] {
		for _, move := range m.edgesFrom(queue[0]) {
			next := m.Apply(move, queue[0].Values)
			if key := next.key(); !seen[key] {
				if seen[key] = true; len(seen) > most || !visit(next) {
					return
				}
				queue = append(queue, next)
			}
		}
	}
}

func (m *Model) edgesFrom(from Position) []*Move {
	if m.Config.Interpret {
		return m.interpret(from)
	}
	var enabled []*Move
	for _, edge := range m.Points[from.Point].Edges {
		if edge.Enabled(from.Values) {
			enabled = append(enabled, edge)
		}
	}
	return enabled
}
