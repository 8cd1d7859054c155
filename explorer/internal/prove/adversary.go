package prove

import (
	"context"
	"slices"

	"awstest/explorer/internal/diagram"
	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// Adversary is a proof in which some resources are not followed, and an opponent chooses their values at each test.
// One total may be given any value up to what is carried and its [drift], and the other resources any at all.
// A state that wins against the opponent wins in the real game, whatever the resources hold.
type Adversary struct {
	*Proof
	// levels are those of the resources. That of the drift, if there is one, comes last.
	levels []int32
	drift  *drift
	// exempt holds the results of drift.below, at the indexes in exemptAt.
	exempt   []diagram.Set
	exemptAt map[int]int
	// hopeful holds the states that win if the tests go well, and unsure those of them that the opponent can beat.
	hopeful, unsure []diagram.Set
}

// ReachAgainst is [Reach] with each test of some resources going both ways.
func ReachAgainst(ctx context.Context, model *learn.Model, resources []learn.Resource, limits Limits) *Adversary {
	limits.NoTraces = true
	a := &Adversary{Proof: newProof(model, &workspace{}, limits), exemptAt: map[int]int{}}
	start := model.Start
	for _, r := range resources {
		if a.drift == nil {
			if a.drift = driftOf(model, r); a.drift != nil {
				continue
			}
		}
		for _, v := range r.Vars {
			if level, kept := model.Level(v); kept {
				a.levels = append(a.levels, level)
			}
		}
	}
	if a.drift != nil {
		a.levels, start = append(a.levels, a.drift.level), a.drift.encode(start)
	}
	a.edgesOf = func(point *learn.Point) []*learn.Move { return a.translate(point.Edges, true) }
	a.held = append(a.held, &a.exempt)
	a.start(ctx, learn.Position{Values: start})
	return a
}

func (a *Adversary) isResource(c learn.Change) bool { return slices.Contains(a.levels, c.Level) }

func (a *Adversary) translate(edges []*learn.Move, loose bool) (translated []*learn.Move) {
	if a.drift == nil {
		return withoutChanges(edges, a.isResource)
	}
	isFree := func(c learn.Change) bool { return a.isResource(c) && c.Level != a.drift.level }
	for _, edge := range withoutChanges(edges, isFree) {
		translated = append(translated, a.drift.translate(edge, loose)...)
	}
	return translated
}

// Harmless reports whether every state at a prompt that wins if the tests go well also wins against the opponent.
// If so, the resource strands nobody. It may take as much work again as the proof was allowed.
func (a *Adversary) Harmless(ctx context.Context, won func(*learn.Key) bool) bool {
	work := a.limits.Work
	a.bind(ctx)
	hopeful, sure := a.targets(won), a.targets(won)
	a.backward(hopeful, a.reach.sets, a.rescues)
	if work > 0 {
		a.limits.Work = a.Work() + work
	}
	a.attract(sure, hopeful.sets)
	a.hopeful, a.unsure = hopeful.sets, a.minus(hopeful.sets, sure.sets)
	return isEmpty(a.unsure) && a.Err() == nil
}

// NeverBeaten follows a call of [Adversary.Harmless] that failed. It reports whether the states that
// the opponent can beat were reached only by loose edges, so that the resource is harmless after all.
func (a *Adversary) NeverBeaten() bool {
	if a.drift == nil || a.unsure == nil || a.Err() != nil {
		return false
	}
	tight := newProof(a.model, a.workspace, a.limits)
	tight.edgesOf = func(point *learn.Point) []*learn.Move { return a.translate(point.Edges, false) }
	beaten := tight.newFlow(false)
	for _, point := range slices.Concat(a.rooms...) {
		tight.grow(tight.reach, point, a.reach.sets[point])
		tight.grow(beaten, point, a.unsure[point])
	}
	tight.backward(beaten, a.reach.sets, anyLink)
	return tight.Err() == nil && !a.store.Has(beaten.sets[0], a.drift.encode(a.model.Start))
}

// choice is values of the resource that no edge from a point tells apart.
type choice struct {
	lowest int
	// relations holds, by target, the edges that test the resource and that these values enable.
	relations map[int32]*diagram.Relation
}

// contest is the edges from one point, divided by what the opponent can do about them.
type contest struct {
	free    map[int32]*diagram.Relation
	choices []choice
	// answered holds, for each choice, the states that win if the opponent makes it.
	answered []diagram.Set
}

// attract grows a flow to its attractor: the states of some sets from which each of the opponent's choices leaves
// the player an edge into it.
func (a *Adversary) attract(f *flow, within []diagram.Set) {
	contests := make([]*contest, len(a.model.Points))
	follow := func(l *link) {
		from, into := within[l.from], f.sets[l.to]
		if f.sets[l.from] == from || !a.rescues(l) {
			return
		}
		if contests[l.from] == nil {
			contests[l.from] = a.newContest(a.model.Points[l.from])
		}
		c := contests[l.from]
		if relation, ok := c.free[l.to]; ok {
			a.grow(f, l.from, a.store.Preimage(from, relation, into))
		}
		grew := false
		for i, choice := range c.choices {
			if relation, ok := choice.relations[l.to]; ok {
				more := a.store.Union(c.answered[i], a.store.Preimage(from, relation, into))
				c.answered[i], grew = more, grew || more != c.answered[i]
			}
		}
		if grew {
			a.grow(f, l.from, a.answeredAll(c))
		}
	}
	a.fixpoint(everyMove, f.grown, backwards, func(l *link, _ *diagram.Relation) { follow(l) })
}

func (a *Adversary) answeredAll(c *contest) diagram.Set {
	all := c.answered[0]
	for i, choice := range c.choices[1:] {
		unanswered := a.store.Minus(all, c.answered[i+1])
		all = a.store.Minus(all, a.store.Minus(unanswered, a.exemptFrom(choice)))
	}
	return all
}

// exemptFrom returns the states in which the opponent cannot make a choice.
func (a *Adversary) exemptFrom(c choice) diagram.Set {
	if a.drift == nil {
		return diagram.Empty
	}
	if _, made := a.exemptAt[c.lowest]; !made {
		a.exemptAt[c.lowest], a.exempt = len(a.exempt), append(a.exempt, a.drift.below(a.store, c.lowest))
	}
	return a.exempt[a.exemptAt[c.lowest]]
}

func (a *Adversary) newContest(point *learn.Point) *contest {
	var free, tested []*learn.Move
	for _, edge := range point.Edges {
		if slices.ContainsFunc(edge.Changes, func(c learn.Change) bool { return a.isResource(c) && c.Guard != nil }) {
			tested = append(tested, edge)
		} else {
			free = append(free, edge)
		}
	}
	c := &contest{free: a.relationsByTarget(free)}
	a.eachChoice(tested, a.levels, 0, func(lowest int, enabled []*learn.Move) {
		c.choices = append(c.choices, choice{lowest, a.relationsByTarget(enabled)})
	})
	c.answered = make([]diagram.Set, len(c.choices))
	a.held = append(a.held, &c.answered)
	return c
}

// eachChoice divides the values of some levels by the edges that they enable, lowest first.
func (a *Adversary) eachChoice(edges []*learn.Move, levels []int32, lowest int, visit func(int, []*learn.Move)) {
	if len(levels) == 0 {
		visit(lowest, edges)
		return
	}
	guardOf := func(edge *learn.Move) machine.Set {
		for _, c := range edge.Changes {
			if c.Level == levels[0] && c.Guard != nil {
				return c.Guard
			}
		}
		return everything
	}
	values := a.model.Levels[levels[0]].Values
	var starts []int
	for _, span := range values {
		starts = append(starts, span.Lo)
	}
	for _, edge := range edges {
		for _, span := range guardOf(edge) {
			starts = append(starts, span.Lo, machine.Plus(span.Hi, 1))
		}
	}
	slices.Sort(starts)
	var seen [][]*learn.Move
	for _, x := range slices.Compact(starts) {
		enabled := slices.DeleteFunc(slices.Clone(edges), func(e *learn.Move) bool { return !guardOf(e).Has(x) })
		isSame := func(other []*learn.Move) bool { return slices.Equal(other, enabled) }
		if values.Has(x) && !slices.ContainsFunc(seen, isSame) {
			seen = append(seen, enabled)
			a.eachChoice(enabled, levels[1:], x, visit)
		}
	}
}

func (a *Adversary) relationsByTarget(edges []*learn.Move) map[int32]*diagram.Relation {
	byTarget := map[int32][]*learn.Move{}
	var targets []int32
	for _, edge := range a.translate(edges, false) {
		if byTarget[edge.To] == nil {
			targets = append(targets, edge.To)
		}
		byTarget[edge.To] = append(byTarget[edge.To], edge)
	}
	relations := map[int32]*diagram.Relation{}
	for _, target := range targets {
		relations[target] = a.relation(byTarget[target])
	}
	return relations
}
