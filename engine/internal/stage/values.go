package stage

import (
	"maps"

	"awstest/engine/internal/infer"
	"awstest/internal/machine"
)

const (
	// maxValues is the most that a stat can have and still count as finite.
	maxValues = 4096
	maxSpans  = 64
	// inferenceWork is how long counters are followed before those that still grow are given up.
	inferenceWork = 200_000
	// smallStep is so far below firstHandle that no game is played long enough to climb there by such steps.
	smallStep = 1 << 24
)

// valueAnalysis is an abstract interpretation: it runs every action on sets of values until no set grows.
type valueAnalysis struct {
	*game
	infer.Values
	work   int
	holder *thing // being changed
	here   *thing // nil if the room is not known
}

// facts are what is known of some variables at a place within an action.
type facts map[machine.Var]machine.Set

// newValueAnalysis starts from the Values that the variables have so far.
func (g *game) newValueAnalysis() *valueAnalysis {
	in := &valueAnalysis{game: g}
	in.Widen = in.widen
	for _, variable := range g.world.Variables {
		values := variable.Values
		if values == nil {
			values = infer.Anything
		}
		in.Sets = append(in.Sets, values)
	}
	return in
}

// inferValues fills in the Values of each stat, and decides which can be added to in place.
func (g *game) inferValues() {
	for v := range g.world.Variables {
		if variable := &g.world.Variables[v]; variable.Kind == machine.Number {
			variable.Values = infer.Finite(singleton(g.bigNumbers.load(variable.Initial)))
		}
	}
	in := g.newValueAnalysis()
	in.run()
	g.markOverflows()
	for _, holder := range g.holders() {
		for s, variable := range holder.variables {
			values := infer.Finite(in.Sets[variable.v])
			if in.exhausted() {
				values = nil
			}
			g.world.Variables[variable.v].Values, variable.alwaysSmall = values, !s.mayOverflow || values != nil
		}
	}
}

func (in *valueAnalysis) run() {
	var setters []*action
	setsPlace := map[*action]bool{}
	for _, a := range in.actions {
		setsPlace[a] = a.onPlace.has(setting)
		if setsPlace[a] || a.onPlayer.has(setting) {
			setters = append(setters, a)
		}
	}
	in.Saturate(func() {
		for _, a := range setters {
			if !in.exhausted() {
				in.action(a, setsPlace[a])
			}
		}
	})
}

// exhausted reports whether the analysis has run far past its allowance. Every stat may then have any value.
func (in *valueAnalysis) exhausted() bool { return in.work > 20*inferenceWork }

func (in *valueAnalysis) action(a *action, inEachRoom bool) {
	in.here = nil
	if !inEachRoom {
		in.apply(a)
		return
	}
	for _, room := range in.placesOf(a) {
		in.work++
		if room.room != notRoom && !in.exhausted() {
			in.here = room
			in.apply(a)
		}
	}
}

func (in *valueAnalysis) apply(a *action) {
	before := facts{}
	if !in.assume(a.condition, nil, true, before) {
		return
	}
	for i, c := range []*change{a.onPlayer, a.onPlace} {
		in.holder = []*thing{in.player, in.here}[i]
		if in.holder == nil {
			continue
		}
		now := maps.Clone(before)
		in.change(c, before, now)
		for v, values := range now {
			in.Include(v, values)
		}
	}
}

func (in *valueAnalysis) widen(values machine.Set) machine.Set {
	if in.work > inferenceWork {
		return infer.Anything
	}
	return bounded(values)
}

func singleton(n number) machine.Set {
	if !n.within(firstHandle / 2) {
		return infer.Anything
	}
	return machine.SetOf(n.small)
}

func isUnbounded(values machine.Set) bool { return values.Size() == machine.Max }

// bounded returns every value for a set that is too large, and one range for a set of too many spans.
func bounded(s machine.Set) machine.Set {
	if len(s) > maxSpans {
		s = machine.Range(s.Lowest(), s.Highest())
	}
	if len(s) == 0 || s.Size() > maxValues || s.Lowest() < -firstHandle/2 || s.Highest() > firstHandle/2 {
		return infer.Anything
	}
	return s
}

func (in *valueAnalysis) valuesOf(holder *thing, s *stat, known facts) machine.Set {
	variable := holder.variables[s]
	if variable == nil {
		return singleton(holder.initial(s))
	}
	if values, ok := known[variable.v]; ok {
		return values
	}
	return in.Sets[variable.v]
}

// assume narrows what is known by the outcome of a test, and reports whether that outcome is possible.
func (in *valueAnalysis) assume(t *test, it *thing, outcome bool, known facts) bool {
	in.work++
	switch {
	case t.kind == ofPlayer:
		return in.assume(t.left, in.player, outcome, known)
	case t.kind == ofLocation:
		return in.here == nil || in.assume(t.left, in.here, outcome, known)
	case t.kind == both && outcome, t.kind == either && !outcome:
		return in.assume(t.left, it, outcome, known) && in.assume(t.right, it, outcome, known)
	case t.kind == isThing, t.kind == isClass, t.kind == always:
		return t.identifies(it) == outcome
	case t.kind != compares || t.value.kind != constant || t.value.number.large != nil:
		return true
	}
	values := in.valuesOf(it, t.stat, known)
	if isUnbounded(values) {
		return true
	}
	lo, hi, inside := bounds(t.relation, t.value.number.small)
	values = infer.Narrow(values, lo, hi, inside == outcome)
	if variable := it.variables[t.stat]; variable != nil {
		known[variable.v] = values
	}
	return len(values) > 0
}

func (in *valueAnalysis) change(c *change, before, now facts) {
	in.work++
	if in.exhausted() {
		return
	}
	switch c.kind {
	case setting:
		if variable := in.holder.variables[c.stat]; variable != nil {
			now[variable.v] = in.evaluate(c.value, before, now)
		}
	case sequence:
		in.change(c.first, before, now)
		in.change(c.second, before, now)
	case branching:
		in.branch(c, before, now)
	}
}

func (in *valueAnalysis) branch(c *change, before, now facts) {
	in.work += len(now)
	var outcomes []facts
	for i, side := range []*change{c.first, c.second} {
		known := maps.Clone(now)
		if in.assume(c.test, in.holder, i == 0, known) {
			in.change(side, before, known)
			outcomes = append(outcomes, known)
		}
	}
	for _, outcome := range outcomes {
		for v, values := range outcome {
			for _, other := range outcomes {
				others, ok := other[v]
				if !ok {
					others = in.Sets[v]
				}
				values = bounded(values.Union(others))
			}
			now[v] = values
		}
	}
}

func (in *valueAnalysis) evaluate(x *expression, before, now facts) machine.Set {
	in.work++
	switch x.kind {
	case constant:
		return singleton(x.number)
	case ownStat:
		return in.valuesOf(in.holder, x.stat, now)
	case playerStat:
		return in.valuesOf(in.player, x.stat, before)
	case thingStat:
		return in.valuesOf(x.thing, x.stat, before)
	}
	values := in.evaluate(x.operands[0], before, now)
	for i, operator := range x.operators {
		values = in.combine(values, operator, in.evaluate(x.operands[i+1], before, now))
	}
	return values
}

func (in *valueAnalysis) combine(a machine.Set, operator byte, b machine.Set) machine.Set {
	in.work += len(a) + len(b)
	switch {
	case isUnbounded(b) || in.exhausted():
		return infer.Anything
	case operator == '%' && (isUnbounded(a) || a.Size()*b.Size() > maxSpans):
		return bounded(machine.Range(min(b.Lowest()+1, 0), max(b.Highest()-1, 0)))
	case isUnbounded(a):
		return infer.Anything
	case operator == '+' && b.Single():
		return bounded(a.Shift(b.Lowest()))
	case operator == '-' && b.Single():
		return bounded(a.Shift(-b.Lowest()))
	case a.Size()*b.Size() > maxValues:
		return infer.Anything
	}
	in.work += a.Size() * b.Size()
	overflows := false
	results := infer.Combine(a, b, func(x, y int) (int, bool) {
		result, fault := calculate(number{small: x}, operator, number{small: y})
		overflows = overflows || result.large != nil
		return result.small, fault == ""
	})
	switch {
	case overflows:
		return infer.Anything
	case results == nil:
		return a // The game breaks here, so any set will do.
	}
	return bounded(results)
}

// markOverflows finds the stats that might outgrow a machine word.
func (g *game) markOverflows() {
	starts := []map[*stat]number{g.player.stats}
	for _, c := range g.classes {
		starts = append(starts, c.stats)
	}
	for _, t := range g.things {
		starts = append(starts, t.stats)
	}
	for _, stats := range starts {
		for s, n := range stats {
			s.mayOverflow = s.mayOverflow || !n.within(firstHandle/2)
		}
	}
	mark := func(c *change) {
		if c.kind == setting {
			steps, small := c.value.smallSum(c.stat)
			c.stat.mayOverflow = c.stat.mayOverflow || !small || steps > 1
		}
	}
	for _, a := range g.actions {
		a.onPlayer.walk(mark)
		a.onPlace.walk(mark)
	}
}

// smallSum reports whether an expression is a sum of small numbers and of a stat, and how often the stat occurs.
func (x *expression) smallSum(s *stat) (count int, small bool) {
	switch {
	case x.kind == constant:
		return 0, x.number.within(smallStep)
	case x.kind == thingStat && x.thing.variables[x.stat] == nil:
		return 0, x.thing.initial(x.stat).within(smallStep)
	case x.kind != chain:
		return 1, x.stat == s
	}
	last := len(x.operators) - 1
	if divisor := x.operands[last+1]; x.operators[last] == '%' && divisor.kind == constant {
		return 0, divisor.number.within(smallStep)
	}
	if x.operators[0] != '+' && x.operators[0] != '-' {
		return 0, false
	}
	for _, operand := range x.operands {
		n, small := operand.smallSum(s)
		count += n
		if !small {
			return 0, false
		}
	}
	return count, true
}
