package wander

import "slices"

// Actions that every command fits and that keep searching multiply the learner's
// paths, and so does each command that it then tells apart. Pausing between
// the two turns that product into a sum.

// maxPaths is how many paths may run on through the search without a pause.
const maxPaths = 16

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
	paths := 1
	for i := range s.patterns {
		p := &s.patterns[i]
		if !p.fitsAnyCommand() {
			continue
		}
		own := p.action.pathCount()
		if paths > 1 && paths*own > maxPaths {
			before := &s.patterns[i-1]
			before.pauseAfter, before.costly, paths = true, before.costly || own >= maxPaths, 1
		}
		// The last of a run of wild actions is followed by the patterns that tell commands apart.
		last := i+1 == len(s.patterns) || !s.patterns[i+1].fitsAnyCommand()
		paths *= own
		if last && paths > 2 || own >= maxPaths {
			p.pauseAfter, p.costly, paths = true, own >= maxPaths, 1
		}
	}
}

// pathCount estimates along how many paths the search goes on after an action.
func (a *action) pathCount() int {
	if slices.ContainsFunc(a.fields(), func(f field) bool { return f.aboutObject() && f.b.indirect }) {
		return maxPaths
	}
	paths := max(len(a.tests), 1)
	if a.continuation != "" && len(a.tests) > 0 {
		paths++
	}
	for _, r := range a.results {
		if a.continuation != "" && (r.operator == '-' || r.aboutObject() || r.b.indirect) {
			paths++
		}
	}
	return paths
}
