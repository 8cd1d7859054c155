package aws

// formula is a condition with any nesting of AND and OR: one test, or else some parts of which all,
// or at least one, must hold. It serves where a condition is read in another way than it is written.
type formula struct {
	test  *decision
	parts []formula
	or    bool
}

// formulaOf returns the formula for a condition as the format reads it.
func formulaOf(condition []clause) (all formula) {
	for _, p := range condition {
		alternatives := formula{or: true}
		for i := range p {
			alternatives.parts = append(alternatives.parts, formula{test: &p[i]})
		}
		all.parts = append(all.parts, alternatives)
	}
	return all
}

// mapped returns the same formula over other tests.
func (f formula) mapped(to func(*decision) *decision) formula {
	if f.test != nil {
		return formula{test: to(f.test)}
	}
	made := formula{or: f.or}
	for _, part := range f.parts {
		made.parts = append(made.parts, part.mapped(to))
	}
	return made
}

// holds evaluates a formula from left to right, and stops as soon as the answer is known.
func (f formula) holds(passes func(*decision) bool) bool {
	if f.test != nil {
		return passes(f.test)
	}
	for _, part := range f.parts {
		if part.holds(passes) == f.or {
			return f.or
		}
	}
	return !f.or
}
