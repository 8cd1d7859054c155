package prove

import (
	"cmp"
	"slices"

	"awstest/explorer/internal/diagram"
	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// Leak is a rule that moves an object out of the player's hands, and leaves its weight in the total.
type Leak struct {
	Rule   machine.RuleID
	Object machine.Var
}

// Leaks returns the leaks of the opponent's resource, if that is a total.
func (a *Adversary) Leaks() (leaks []Leak) {
	for _, point := range a.model.Points {
		for _, edge := range point.Edges {
			if a.drift != nil && !slices.ContainsFunc(edge.Changes, a.isWritten) {
				leaks = append(leaks, a.drift.leaksOf(edge)...)
			}
		}
	}
	slices.SortFunc(leaks, func(a, b Leak) int { return int(cmp.Or(a.Rule-b.Rule, machine.RuleID(a.Object-b.Object))) })
	return slices.Compact(leaks)
}

func (a *Adversary) isWritten(c learn.Change) bool { return a.isResource(c) && c.Writes() }

// leaksOf returns the objects that an edge may take from the player.
func (d *drift) leaksOf(edge *learn.Move) (leaks []Leak) {
	for _, c := range edge.Changes {
		weight, weighs := d.weights[c.Level]
		wasCarried := weighs && (c.Guard == nil || c.Guard.Has(weight.Value))
		if wasCarried && c.Op == learn.Assign && c.X != weight.Value && c.Rule != machine.NoRule {
			leaks = append(leaks, Leak{c.Rule, d.model.Levels[c.Level].Var})
		}
	}
	return leaks
}

// TowardsFullest follows a call of [Adversary.Harmless] that failed for a total. Of the states that the opponent
// can beat, those with the most drift are the likeliest to be lost for real. It returns an estimate of
// the distance from a real position to them, or nil.
func (a *Adversary) TowardsFullest(starts []learn.Position) func(learn.Position) (distance int, ok bool) {
	if a.drift == nil || a.unsure == nil || a.Err() != nil {
		return nil
	}
	fullest := 0
	for point := range a.points(learn.Waiting) {
		if a.unsure[point] != diagram.Empty {
			fullest = max(fullest, a.store.Bounds(a.unsure[point])[a.drift.level].Highest())
		}
	}
	a.limits.NoTraces = false
	f, guard := a.newFlow(true), learn.Change{Level: a.drift.level, Guard: machine.SetOf(fullest)}
	isFullest := a.relation([]*learn.Move{{Changes: []learn.Change{guard}}})
	for point := range a.points(learn.Waiting) {
		a.grow(f, point, a.store.Image(a.unsure[point], isFullest))
	}
	targets := f.stamp
	possible, fits := a.hold(), a.drift.below(a.store, a.drift.highest+1)
	for point, set := range a.hopeful {
		possible[point] = a.store.Intersect(set, fits)
	}
	arrived := false
	a.backward(f, possible, func(l *link) bool {
		arrived = arrived || slices.ContainsFunc(starts, func(at learn.Position) bool {
			return at.Point == l.to && a.store.Has(f.sets[at.Point], a.drift.encode(at.Values))
		})
		return !arrived && a.rescues(l)
	})
	if a.Err() != nil {
		return nil
	}
	return func(at learn.Position) (int, bool) {
		at.Values = a.drift.encode(at.Values)
		if !a.store.Has(f.sets[at.Point], at.Values) {
			return 0, false
		}
		return max(a.stampOf(f, at)+1-targets, 0), true
	}
}
