package learn

// Walk visits the positions that follow from one, nearest first, until visit
// returns false or it has seen so many.
func (m *Model) Walk(from Position, most int, visit func(Position) bool) {
	seen := map[string]bool{from.key(): true}
	for queue := []Position{from}; len(queue) > 0; queue = queue[1:] {
		for _, move := range m.enabled(queue[0], m.Points[queue[0].Point].Edges) {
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
