package prove

import (
	"slices"

	"awstest/explorer/internal/diagram"
	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// lostSet is lost states at each prompt, and the resource for want of which they are lost, if there is one.
type lostSet struct {
	sets    []diagram.Set
	wanting *learn.Resource
}

// byResource divides the lost states. A state that several resources would each save goes to all of them,
// except that a total is not blamed where more time would do: to drop something costs a turn.
// A state that only several together would save goes to the last of those.
func (l *Losses) byResource() []lostSet {
	resources := l.model.Resources()
	if len(resources) == 0 {
		return []lostSet{{sets: l.lost}}
	}
	all := l.savedWithout(resources)
	parts := []lostSet{{sets: l.minus(l.lost, all)}}
	if isEmpty(all) {
		return parts
	}
	if len(resources) == 1 {
		return append(parts, lostSet{all, &resources[0]})
	}
	rest := all
	for i, r := range resources {
		if !r.Total {
			alone := l.savedWithout(resources[i : i+1])
			parts, rest = append(parts, lostSet{alone, &resources[i]}), l.minus(rest, alone)
		}
	}
	beyondTime := rest
	for i, r := range resources {
		if r.Total {
			unsaved := l.minus(beyondTime, l.savedWithout(resources[i:i+1]))
			alone := l.minus(beyondTime, unsaved)
			parts, rest = append(parts, lostSet{alone, &resources[i]}), l.minus(rest, alone)
		}
	}
	for i := 1; i < len(resources) && !isEmpty(rest); i++ {
		left := l.minus(rest, l.savedWithout(resources[:i+1]))
		parts, rest = append(parts, lostSet{l.minus(rest, left), &resources[i]}), left
	}
	return parts
}

// minus returns, for each prompt, the states of a that are not in b.
func (p *Proof) minus(a, b []diagram.Set) []diagram.Set {
	difference := p.hold()
	for point := range p.points(learn.Waiting) {
		difference[point] = p.store.Minus(a[point], b[point])
	}
	return difference
}

func isEmpty(sets []diagram.Set) bool {
	return !slices.ContainsFunc(sets, func(set diagram.Set) bool { return set != diagram.Empty })
}

// savedWithout returns the lost states at each prompt that could win if every test of some resources went both ways.
// It solves that relaxed game in the same store, from the lost states on, with the resources held at their starting values.
func (l *Losses) savedWithout(resources []learn.Resource) []diagram.Set {
	var vars []machine.Var
	for _, r := range resources {
		vars = append(vars, r.Vars...)
	}
	forgotten := func(c learn.Change) bool { return slices.Contains(vars, l.model.Levels[c.Level].Var) }
	reset := &learn.Move{}
	for level, x := range l.model.Start {
		if c := (learn.Change{Level: int32(level), Op: learn.Assign, X: x}); forgotten(c) {
			reset.Changes = append(reset.Changes, c)
		}
	}
	project := l.relation([]*learn.Move{reset})
	relaxed := newProof(l.model, l.workspace, Limits{NoTraces: true})
	relaxed.edgesOf = func(point *learn.Point) []*learn.Move { return withoutChanges(point.Edges, forgotten) }
	for point := range l.points(learn.Waiting) {
		relaxed.grow(relaxed.reach, point, l.store.Image(l.lost[point], project))
	}
	relaxed.forward()
	hopeful := relaxed.newFlow(false)
	for i, point := range l.model.Points {
		set := relaxed.reach.sets[i]
		// What cannot be followed saves nobody if only the relaxed game comes to it.
		if !l.won(&point.Key) {
			set = l.store.Intersect(set, l.store.Image(l.hopeful.sets[i], project))
		}
		relaxed.grow(hopeful, int32(i), set)
	}
	relaxed.backward(hopeful, relaxed.reach.sets, l.rescues)
	saved := l.hold()
	for point := range l.points(learn.Waiting) {
		saved[point] = l.store.Preimage(l.lost[point], project, hopeful.sets[point])
	}
	clear(relaxed.reach.sets)
	clear(hopeful.sets)
	return saved
}

func withoutChanges(edges []*learn.Move, unwanted func(learn.Change) bool) []*learn.Move {
	stripped := make([]*learn.Move, len(edges))
	for i, edge := range edges {
		stripped[i] = &learn.Move{To: edge.To, Changes: slices.DeleteFunc(slices.Clone(edge.Changes), unwanted)}
	}
	return stripped
}
