package learn

// Walk visits the positions that follow from one, nearest first, until visit
// returns false or it has seen so many.
func (m *Model) Walk(from Position, most int, visit func(Position) bool) {
	seen := map[string]bool{from.Key(): true}
	for queue := []Position{from}; len(queue) > 0; queue = queue[1:] {
		for _, move := range m.EdgesFrom(queue[0]) {
			next := m.Apply(move, queue[0].Values)
			if key := next.Key(); !seen[key] {
				seen[key] = true
				if len(seen) > most || !visit(next) {
					return
				}
				queue = append(queue, next)
			}
		}
	}
}
