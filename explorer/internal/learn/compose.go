package learn

// Then returns the edge that does what one edge and then another do, or nil if no state can take both.
// It does not say which rules are at work.
func (m *Move) Then(next *Move) *Move {
	joined, first := &Move{To: next.To}, m.Changes
	for _, second := range next.Changes {
		for len(first) > 0 && first[0].Level < second.Level {
			joined.Changes, first = append(joined.Changes, first[0]), first[1:]
		}
		if len(first) > 0 && first[0].Level == second.Level {
			both, possible := first[0].then(second)
			if !possible {
				return nil
			}
			second, first = both, first[1:]
		}
		joined.Changes = append(joined.Changes, second)
	}
	joined.Changes = append(joined.Changes, first...)
	return joined
}

// then returns what two changes of one level come to.
func (c Change) then(next Change) (both Change, possible bool) {
	switch {
	case next.Guard == nil:
	case c.Op == Assign:
		if !next.Guard.Has(c.X) {
			return c, false
		}
	case c.Guard == nil:
		c.Guard = next.Guard.Shift(-c.X)
	default:
		if c.Guard = c.Guard.Intersect(next.Guard.Shift(-c.X)); len(c.Guard) == 0 {
			return c, false
		}
	}
	if next.Op == Assign {
		c.Op, c.X = Assign, 0
	}
	c.X += next.X
	return c, true
}
