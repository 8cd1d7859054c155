package wander

import (
	"cmp"
	"math"
	"slices"

	"awstest/internal/machine"
)

var (
	anything = machine.Range(machine.Min, machine.Max)
	anyByte  = machine.Range(math.MinInt8, math.MaxInt8)
)

// A variable that arithmetic takes past these bounds is taken to hold anything.
const (
	mostValues = 1024
	mostSpans  = 64
	mostRounds = 260
)

// forecast finds the values that variables can take. It applies every action to
// sets of values, narrowed by the action's own tests, until no set grows.
type forecast struct {
	*game
	sets  []machine.Set
	local map[machine.Var]machine.Set // within the action in hand
	grew  bool
	// notesTargets says that the sets are final, and hold whatever the player types.
	notesTargets bool
	hurried      bool // a set that still grows becomes anything
}

// forecast returns a set for each variable, given the numbers that the player types.
func (g *game) forecast(numbers machine.Set) []machine.Set {
	f := &forecast{game: g, local: map[machine.Var]machine.Set{}}
	computing := f.seed(numbers)
	// The work is bounded, whatever the number of actions.
	rounds := min(mostRounds, 200_000/(len(computing)+1))
	for f.grew = true; f.grew; rounds-- {
		f.grew, f.hurried = false, rounds <= 0
		for _, a := range computing {
			f.apply(a)
		}
		f.widen(prevLoc, f.sets[curLoc])
	}
	return f.sets
}

// seed gives each variable the constants that it is set to, and returns the actions that compute other values.
func (f *forecast) seed(numbers machine.Set) (computing []*action) {
	constants := make([][]int, len(f.world.Variables))
	f.eachAction(func(a *action, _ *location) {
		computes := a.destination.indirect
		if !computes && a.destination.n > 0 {
			constants[curLoc] = append(constants[curLoc], a.destination.n)
		}
		for _, r := range a.results {
			if v, ok := f.subject(&r, r.a.n); ok && r.operator == '=' && !r.a.indirect && !r.b.indirect {
				constants[v] = append(constants[v], wrap(r.subject, r.b.n))
			} else if r.subject == 'v' || r.subject == 's' {
				computes = true
			}
		}
		if computes {
			computing = append(computing, a)
		}
	})
	for v, variable := range f.world.Variables {
		f.sets = append(f.sets, machine.SetOf(append(constants[v], variable.Initial)...))
	}
	for i, x := range clock {
		f.widen(machine.Var(nowYear+i), machine.SetOf(x))
	}
	for v := inpW1; v < inpWC; v++ {
		f.widen(machine.Var(v), machine.Range(0, len(f.words.entries)))
	}
	f.widen(inpWC, machine.Range(0, commandLength))
	f.widen(inpN1, numbers)
	f.widen(inpN2, numbers)
	f.sets[numCarry], f.sets[numMoves], f.sets[numPlaces] = anything, anything, anything
	return computing
}

// subject returns the variable that a v, s or b field is about when its first operand is n.
func (g *game) subject(f *field, n int) (machine.Var, bool) {
	switch l := g.numbered[n]; {
	case f.subject == 'v':
		return machine.Var(n), isVariable(n)
	case f.subject == 's' && l != nil:
		return l.state, true
	case f.subject == 'b' && l != nil:
		return l.been, true
	}
	return 0, false
}

func (f *forecast) widen(v machine.Var, more machine.Set) {
	if f.sets[v].Covers(more) {
		return
	}
	if f.sets[v], f.grew = f.sets[v].Union(more), true; f.hurried {
		f.sets[v] = anything
	}
}

func (f *forecast) of(v machine.Var) machine.Set {
	if set, ok := f.local[v]; ok {
		return set
	}
	return f.sets[v]
}

func (f *forecast) operand(o operand) machine.Set {
	switch {
	case !o.indirect:
		return machine.SetOf(o.n)
	case isVariable(o.n):
		return f.of(machine.Var(o.n))
	}
	return nil
}

// targets returns the variables that a field can be about.
func (f *forecast) targets(about *field) []machine.Var {
	var targets []machine.Var
	add := func(n int) {
		if v, ok := f.subject(about, n); ok {
			targets = append(targets, v)
		}
	}
	switch numbers := f.operand(about.a); {
	case !about.a.indirect:
		add(about.a.n)
	case about.subject == 'v':
		for n := range numbers.Intersect(machine.Range(0, variableCount-1)).All() {
			add(n)
		}
	case about.subject == 's' || about.subject == 'b':
		for _, l := range f.locations {
			if numbers.Has(l.number) {
				add(l.number)
			}
		}
	}
	if f.notesTargets {
		about.targets = targets
		about.mayMiss = about.subject == 'v' && !machine.Range(0, variableCount-1).Covers(f.operand(about.a))
	}
	return targets
}

// narrow starts on an action: within it, variables hold only values that pass its tests.
func (f *forecast) narrow(a *action) {
	clear(f.local)
	for i := range a.tests {
		test := &a.tests[i]
		targets := f.targets(test)
		if len(targets) == 0 || test.a.indirect || test.b.indirect {
			continue
		}
		v := targets[0]
		f.local[v] = f.of(v).Intersect(passingSet(test.operator, test.b.n))
	}
}

// apply widens the sets by what an action can do.
func (f *forecast) apply(a *action) {
	f.narrow(a)
	for i := range a.results {
		r := &a.results[i]
		targets := f.targets(r)
		if r.subject != 'v' && r.subject != 's' {
			// Such a result can change the INP variables and NUM_CARRY.
			clear(f.local)
			continue
		}
		operand := f.operand(r.b)
		for _, v := range targets {
			outcome := outcomes(r, f.of(v), operand)
			if f.widen(v, outcome); r.a.indirect {
				outcome = outcome.Union(f.of(v))
			}
			f.local[v] = outcome
		}
	}
	if a.destination.indirect {
		clear(f.local)
		f.widen(a.compiled, f.operand(a.destination))
		f.widen(curLoc, f.sets[a.compiled].Intersect(machine.Range(1, machine.Max)))
	}
}

// outcomes returns what a result can make of a variable.
func outcomes(r *field, old, operand machine.Set) machine.Set {
	outcome := operand
	switch {
	case r.operator == '=':
	case r.is("v-") && len(old) > 0 && len(operand) > 0 && operand.Lowest() >= 0 && operand.Size() > mostValues:
		outcome = machine.Range(0, max(old.Highest(), 0))
	case old.Size() > mostValues || operand.Size() > mostValues:
		outcome = anything
	case r.operator == '+' && operand.Single():
		outcome = old.Shift(operand.Lowest())
	case old.Size()*operand.Size() > 4*mostValues:
		outcome = anything
	default:
		var values []int
		for x := range old.All() {
			for y := range operand.All() {
				if y != 0 || r.operator != '/' {
					values = append(values, calculate(r, x, y))
				}
			}
		}
		outcome = machine.SetOf(values...)
	}
	switch {
	case r.subject == 's' && !anyByte.Covers(outcome):
		return anyByte
	case r.subject == 'v' && r.operator != '=' && len(outcome) > mostSpans:
		return anything
	}
	return outcome
}

// findTargets notes, in each field, the variables that it can be about whatever the player types.
// It leaves the values that this allows, which are narrowed once the offers are known.
func (g *game) findTargets() {
	g.values = g.forecast(anything)
	f := &forecast{game: g, local: map[machine.Var]machine.Set{}, sets: g.values, notesTargets: true}
	g.eachAction(func(a *action, _ *location) { f.apply(a) })
}

// settleValues gives each variable its Values, and makes a Flag of one that is only ever set to constants.
func (g *game) settleValues() {
	computed := map[machine.Var]bool{curLoc: true, prevLoc: true, numCarry: true, numMoves: true, numPlaces: true}
	var places []int
	g.eachAction(func(a *action, _ *location) {
		for _, r := range a.results {
			for _, v := range r.targets {
				if r.subject == 'v' && (r.operator == '*' || r.operator == '=' && hasLarge(g.valuesOf(r.b))) {
					g.large[v] = true
				}
				computed[v] = computed[v] || r.operator != '=' || r.b.indirect
			}
			if r.is("o+") && !r.b.indirect {
				places = append(places, max(r.b.n, carried))
			} else if r.is("o+") && isVariable(r.b.n) && g.values[r.b.n].Size() <= mostValues {
				places = slices.AppendSeq(places, g.values[r.b.n].Intersect(machine.Range(1, machine.Max)).All())
			}
		}
	})
	for _, l := range g.locations {
		g.values[l.state], g.values[l.been] = g.values[l.state].Intersect(anyByte), anyByte
		if places = append(places, l.number); l.compiles {
			g.values[compiledState] = g.values[compiledState].Union(g.values[l.state])
		}
	}
	everywhere := machine.SetOf(append(places, carried, nowhere)...)
	lying := everywhere.Intersect(machine.Range(1, machine.Max))
	for _, o := range g.objects {
		g.values[o.place], g.variable(o.place).Lying = everywhere, lying
		if start := g.variable(o.place).Initial; !everywhere.Has(start) {
			g.values[o.place] = everywhere.Union(machine.SetOf(start))
		}
	}
	g.values[held] = machine.Range(0, len(g.objects))
	if !g.carryDrifts {
		g.values[numCarry] = g.values[held]
	}
	g.values[lastViewed] = g.values[locView].Union(machine.SetOf(0))
	g.values[fetchedView] = g.fetchable()
	g.values[beyond] = machine.Range(asOffered, otherWords)
	g.values[command] = machine.Range(1, len(g.offers)-1)
	for v, set := range g.values {
		variable := &g.world.Variables[v]
		if variable.Kind != machine.Scratch && set.Size() < machine.Max {
			variable.Values = set
		}
		if v < variableCount && hasLarge(machine.SetOf(variable.Initial)) {
			g.large[v] = true
		}
		if v < variableCount && variable.Kind == machine.Number && !computed[machine.Var(v)] {
			variable.Kind = machine.Flag
		}
	}
}

// fetchable returns the views whose descriptions LOC_VIEW can fetch, and 0.
func (g *game) fetchable() machine.Set {
	ids := []int{0}
	for _, l := range g.viewable {
		for _, v := range l.views {
			ids = append(ids, int(v.id))
		}
	}
	return machine.SetOf(ids...)
}

// valuesOf returns the values that an operand can have.
func (g *game) valuesOf(o operand) machine.Set {
	switch {
	case !o.indirect:
		return machine.SetOf(o.n)
	case o.n < 0 || o.n >= len(g.values):
		return nil
	case g.isBeenCounter(machine.Var(o.n)):
		return anyByte
	}
	return g.values[o.n]
}

func (g *game) isBeenCounter(v machine.Var) bool {
	return v >= variableCount && slices.ContainsFunc(g.locations, func(l *location) bool { return l.been == v })
}

// passingSet returns the values that pass a comparison with x.
func passingSet(operator byte, x int) machine.Set {
	lo, hi, inside := passing(operator, x)
	if inside {
		return machine.Range(lo, hi)
	}
	return anything.Minus(machine.Range(lo, hi))
}

func sortedOnce[T cmp.Ordered](values []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}

// hasLarge reports whether a finite set has a value that is more than half way to wrapping round.
func hasLarge(values machine.Set) bool {
	return values.Size() < machine.Max && !machine.Range(math.MinInt32/2, math.MaxInt32/2).Covers(values)
}
