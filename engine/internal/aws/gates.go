package aws

// gate is the plain tests of a rule, laid out so that real play can pass over
// most rules without a call. A rule whose gate is shut cannot fire, and trying it would draw nothing.
type gate []bound

// bound is a direct decision.
type bound struct {
	variable varID
	negated  bool
	lo, hi   int
}

// makeGates needs the rules' departures.
func (g *game) makeGates() {
	g.gates = make([]gate, len(g.rules))
	for id, r := range g.rules {
		g.gates[id] = r.gate()
	}
}

func (r *rule) gate() (g gate) {
	if r.translation != nil {
		return nil // It may need a warning even when it does not fire.
	}
	for _, p := range r.ordered {
		if !p.all(func(d *decision) bool { return !d.draws() }) {
			break
		}
		if len(p) == 1 && p[0].direct {
			g = append(g, bound{p[0].variable, p[0].negated, p[0].lo, p[0].hi})
		}
	}
	return g
}

func (g gate) shut(values []int) bool {
	for i := range g {
		b := &g[i]
		if x := values[b.variable]; (b.lo <= x && x <= b.hi) == b.negated {
			return true
		}
	}
	return false
}
