package aws

import "awstest/internal/machine"

// Real play runs the same steps as the explorer, with three savings that change nothing but its speed:
//
//   - Run has its own loop over the steps, so that the point is not copied for each.
//   - A pass skips the rules that their prefilters reject, reading the variables directly.
//   - objectAt looks a noun up, where the explorer does a binary search.
//
// The last two apply when turn.values is set. TestRunDoesWhatStepsDo checks that both ways agree,
// and the engine's BenchmarkTurns shows what the savings are worth.

// Run implements [machine.Runner].
func (g *game) Run(row *machine.Row, at machine.Point, most int) machine.Point {
	t := turn{game: g, s: row, at: at}
	if !row.WantsReasons() {
		t.values = row.Values
	}
	for range most {
		room := t.at.Room
		t.step()
		if t.at.Room != room {
			row.Log.Rooms = append(row.Log.Rooms, t.at.Room)
		}
		// Point.MidTurn would copy the point.
		if t.at.Stop != machine.Running && t.at.Stop != machine.Pause {
			break
		}
	}
	return t.at
}

// prefilter is the plain tests of a rule, laid out so that real play can pass over
// most rules without a call. A rule that it rejects cannot fire, and trying it would draw nothing.
type prefilter []bound

// bound is a test that a variable is from lo to hi, or is not.
type bound struct {
	variable varID
	negated  bool
	lo, hi   int
}

// makePrefilters must follow findDiscrepancies, since a rule that aws2c mistranslates gets no prefilter.
func (g *game) makePrefilters() {
	g.prefilters = make([]prefilter, len(g.rules))
	for id, r := range g.rules {
		g.prefilters[id] = r.prefilter()
	}
}

func (r *rule) prefilter() (g prefilter) {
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

func (g prefilter) rejects(values []int) bool {
	for i := range g {
		b := &g[i]
		if x := values[b.variable]; (b.lo <= x && x <= b.hi) == b.negated {
			return true
		}
	}
	return false
}
