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

// valueAnalysis finds the values that variables can take. It applies every action to
// sets of values, narrowed by the action's own tests, until no set grows.
type valueAnalysis struct {
	*game
	sets  []machine.Set
	local map[machine.Var]machine.Set // within the action in hand
	grew  bool
	// notesTargets says that the sets are final, and hold whatever the player types.
	notesTargets bool
	widening     bool // a set that still grows becomes anything
}

// analyzeValues returns a set for each variable, given the numbers that the player types.
func (g *game) analyzeValues(numbers machine.Set) []machine.Set {
	f := &valueAnalysis{game: g, local: map[machine.Var]machine.Set{}}
	computing := f.seed(numbers)
	// The work is bounded, whatever the number of actions.
	rounds := min(mostRounds, 200_000/(len(computing)+1))
	for f.grew = true; f.grew; rounds-- {
		f.grew, f.widening = false, rounds <= 0
		for _, a := range computing {
			f.apply(a)
		}
		f.include(prevLoc, f.sets[curLoc])
	}
	return f.sets
}

// seed gives each variable the constants that it is set to, and returns the actions that compute other values.
func (f *valueAnalysis) seed(numbers machine.Set) (computing []*action) {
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
		f.include(machine.Var(nowYear+i), machine.SetOf(x))
	}
	for v := inpW1; v < inpWC; v++ {
		f.include(machine.Var(v), machine.Range(0, len(f.words.entries)))
	}
	f.include(inpWC, machine.Range(0, commandLength))
	f.include(inpN1, numbers)
	f.include(inpN2, numbers)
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

func (f *valueAnalysis) include(v machine.Var, more machine.Set) {
	if f.sets[v].Covers(more) {
		return
	}
	f.sets[v], f.grew = f.sets[v].Union(more), true
	if f.widening {
		f.sets[v] = anything
	}
}

func (f *valueAnalysis) of(v machine.Var) machine.Set {
	if set, ok := f.local[v]; ok {
		return set
	}
	return f.sets[v]
}

func (f *valueAnalysis) operand(o operand) machine.Set {
	switch {
	case !o.indirect:
		return machine.SetOf(o.n)
	case isVariable(o.n):
		return f.of(machine.Var(o.n))
	}
	return nil
}

// targets returns the variables that a field can be about.
func (f *valueAnalysis) targets(about *field) []machine.Var {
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
func (f *valueAnalysis) narrow(a *action) {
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

// apply adds to the sets what an action can do.
func (f *valueAnalysis) apply(a *action) {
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
			f.include(v, outcome)
			if r.a.indirect {
				outcome = outcome.Union(f.of(v))
			}
			f.local[v] = outcome
		}
	}
	if a.destination.indirect {
		clear(f.local)
		f.include(a.compiled, f.operand(a.destination))
		f.include(curLoc, f.sets[a.compiled].Intersect(machine.Range(1, machine.Max)))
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
	g.values = g.analyzeValues(anything)
	f := &valueAnalysis{game: g, local: map[machine.Var]machine.Set{}, sets: g.values, notesTargets: true}
	g.eachAction(func(a *action, _ *location) { f.apply(a) })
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
