package wander

import (
	"cmp"
	"math"
	"slices"

	"awstest/engine/internal/infer"
	"awstest/internal/machine"
)

var anyByte = machine.Range(math.MinInt8, math.MaxInt8)

// A variable that arithmetic takes past these bounds is taken to hold anything.
const (
	maxValues = 1024
	maxSpans  = 64
	maxRounds = 260
)

// valueAnalysis finds the values that variables can take. It is an abstract interpretation:
// it applies every action to sets of values, narrowed by the action's own tests, until no set grows.
type valueAnalysis struct {
	*game
	infer.Values
	local map[machine.Var]machine.Set // within the action in hand
	// notesTargets says that the sets are final, and hold whatever the player types.
	notesTargets bool
}

// analyzeValues returns a set for each variable, given the numbers that the player types.
func (g *game) analyzeValues(numbers machine.Set) []machine.Set {
	va := &valueAnalysis{game: g, local: map[machine.Var]machine.Set{}}
	computing := va.seed(numbers)
	// The work is bounded, whatever the number of actions.
	rounds := min(maxRounds, 200_000/(len(computing)+1))
	va.Saturate(func() {
		if rounds <= 0 {
			va.Widen = func(machine.Set) machine.Set { return infer.Anything }
		}
		rounds--
		for _, a := range computing {
			va.apply(a)
		}
		va.Include(prevLoc, va.Sets[curLoc])
	})
	return va.Sets
}

// seed gives each variable the constants that it is set to, and returns the actions that compute other values.
func (va *valueAnalysis) seed(numbers machine.Set) (computing []*action) {
	constants := make([][]int, len(va.world.Variables))
	va.eachAction(func(a *action, _ *location) {
		computes := a.destination.indirect
		if !computes && a.destination.n > 0 {
			constants[curLoc] = append(constants[curLoc], a.destination.n)
		}
		for _, r := range a.results {
			if v, ok := va.subject(&r, r.a.n); ok && r.operator == '=' && !r.a.indirect && !r.b.indirect {
				constants[v] = append(constants[v], wrap(r.subject, r.b.n))
			} else if r.subject == 'v' || r.subject == 's' {
				computes = true
			}
		}
		if computes {
			computing = append(computing, a)
		}
	})
	for v, variable := range va.world.Variables {
		va.Sets = append(va.Sets, machine.SetOf(append(constants[v], variable.Initial)...))
	}
	for i, x := range clock {
		va.Include(machine.Var(nowYear+i), machine.SetOf(x))
	}
	for v := inpW1; v < inpWC; v++ {
		va.Include(machine.Var(v), machine.Range(0, len(va.words.entries)))
	}
	va.Include(inpWC, machine.Range(0, commandLength))
	va.Include(inpN1, numbers)
	va.Include(inpN2, numbers)
	va.Sets[numCarry], va.Sets[numMoves], va.Sets[numPlaces] = infer.Anything, infer.Anything, infer.Anything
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

func (va *valueAnalysis) of(v machine.Var) machine.Set {
	if set, ok := va.local[v]; ok {
		return set
	}
	return va.Sets[v]
}

func (va *valueAnalysis) operand(o operand) machine.Set {
	switch {
	case !o.indirect:
		return machine.SetOf(o.n)
	case isVariable(o.n):
		return va.of(machine.Var(o.n))
	}
	return nil
}

// targets returns the variables that a field can be about.
func (va *valueAnalysis) targets(about *field) []machine.Var {
	var targets []machine.Var
	add := func(n int) {
		if v, ok := va.subject(about, n); ok {
			targets = append(targets, v)
		}
	}
	switch numbers := va.operand(about.a); {
	case !about.a.indirect:
		add(about.a.n)
	case about.subject == 'v':
		for n := range numbers.Intersect(machine.Range(0, variableCount-1)).All() {
			add(n)
		}
	case about.subject == 's' || about.subject == 'b':
		for _, l := range va.locations {
			if numbers.Has(l.number) {
				add(l.number)
			}
		}
	}
	if va.notesTargets {
		about.targets = targets
		about.mayMiss = about.subject == 'v' && !machine.Range(0, variableCount-1).Covers(va.operand(about.a))
	}
	return targets
}

// narrow starts on an action: within it, variables hold only values that pass its tests.
func (va *valueAnalysis) narrow(a *action) {
	clear(va.local)
	for i := range a.tests {
		test := &a.tests[i]
		targets := va.targets(test)
		if len(targets) == 0 || test.a.indirect || test.b.indirect {
			continue
		}
		v := targets[0]
		va.local[v] = passingValues(va.of(v), test.operator, test.b.n)
	}
}

// apply adds to the sets what an action can do.
func (va *valueAnalysis) apply(a *action) {
	va.narrow(a)
	for i := range a.results {
		r := &a.results[i]
		targets := va.targets(r)
		if r.subject != 'v' && r.subject != 's' {
			// Such a result can change the INP variables and NUM_CARRY.
			clear(va.local)
			continue
		}
		operand := va.operand(r.b)
		for _, v := range targets {
			outcome := outcomes(r, va.of(v), operand)
			va.Include(v, outcome)
			if r.a.indirect {
				outcome = outcome.Union(va.of(v))
			}
			va.local[v] = outcome
		}
	}
	if a.destination.indirect {
		clear(va.local)
		va.Include(a.destinationVar, va.operand(a.destination))
		va.Include(curLoc, va.Sets[a.destinationVar].Intersect(machine.Range(1, machine.Max)))
	}
}

// outcomes returns what a result can make of a variable.
func outcomes(r *field, old, operand machine.Set) machine.Set {
	outcome := operand
	switch {
	case r.operator == '=':
	case r.is("v-") && len(old) > 0 && len(operand) > 0 && operand.Lowest() >= 0 && operand.Size() > maxValues:
		outcome = machine.Range(0, max(old.Highest(), 0))
	case old.Size() > maxValues || operand.Size() > maxValues:
		outcome = infer.Anything
	case r.operator == '+' && operand.Single():
		outcome = old.Shift(operand.Lowest())
	case old.Size()*operand.Size() > 4*maxValues:
		outcome = infer.Anything
	default:
		outcome = infer.Combine(old, operand, func(x, y int) (int, bool) {
			if y == 0 && r.operator == '/' {
				return 0, false
			}
			return calculate(r, x, y), true
		})
	}
	switch {
	case r.subject == 's' && !anyByte.Covers(outcome):
		return anyByte
	case r.subject == 'v' && r.operator != '=' && len(outcome) > maxSpans:
		return infer.Anything
	}
	return outcome
}

// findTargets notes, in each field, the variables that it can be about whatever the player types.
// It leaves the values that this allows, which are narrowed once the offers are known.
func (g *game) findTargets() {
	g.values = g.analyzeValues(infer.Anything)
	va := &valueAnalysis{game: g, local: map[machine.Var]machine.Set{}, notesTargets: true}
	va.Sets = g.values
	g.eachAction(func(a *action, _ *location) { va.apply(a) })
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

// passingValues returns those of some values that pass a comparison with x.
func passingValues(values machine.Set, operator byte, x int) machine.Set {
	lo, hi, inside := passingRange(operator, x)
	return infer.Narrow(values, lo, hi, inside)
}

func sortedDistinct[T cmp.Ordered](values []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}
