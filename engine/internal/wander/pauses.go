package wander

import "slices"

// Actions that every command fits and that keep searching multiply the learner's
// paths, and so does each command that it then tells apart. Pausing between
// the two turns that product into a sum.

// mostWays is how many paths may run on through the search without a pause.
const mostWays = 16

// placePauses marks the patterns before which the learner starts afresh.
func (g *game) placePauses() {
	g.pre.placePauses()
	g.post.placePauses()
	for _, l := range g.locations {
		for _, b := range l.blocks() {
			b.placePauses()
		}
	}
}

func (s *script) placePauses() {
	ways := 1
	for i := range s.patterns {
		p := &s.patterns[i]
		if !p.wild() {
			continue
		}
		own := p.action.ways()
		if ways > 1 && ways*own > mostWays {
			before := &s.patterns[i-1]
			before.pauseAfter, before.costly, ways = true, before.costly || own >= mostWays, 1
		}
		// The last of a run of wild actions is followed by the patterns that tell commands apart.
		last := i+1 == len(s.patterns) || !s.patterns[i+1].wild()
		if ways *= own; last && ways > 2 || own >= mostWays {
			p.pauseAfter, p.costly, ways = true, own >= mostWays, 1
		}
	}
}

// ways estimates along how many paths the search goes on after an action.
func (a *action) ways() int {
	if slices.ContainsFunc(a.fields(), func(f field) bool { return f.aboutObject() && f.b.indirect }) {
		return mostWays
	}
	ways := max(len(a.tests), 1)
	if a.mark != "" && len(a.tests) > 0 {
		ways++
	}
	for _, r := range a.results {
		if a.mark != "" && (r.operator == '-' || r.aboutObject() || r.b.indirect) {
			ways++
		}
	}
	return ways
}
