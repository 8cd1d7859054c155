// Package infer has the analyses by which a format works out the Values and the Use of its variables.
// The format walks its own rules, and says what each of them reads and writes.
package infer

import "awstest/internal/machine"

// Anything is every value.
var Anything = machine.Range(machine.Min, machine.Max)

// Finite returns a set as [machine.Variable.Values] wants it, which is nil if there is no end to it.
func Finite(values machine.Set) machine.Set {
	if values.Size() == machine.Max {
		return nil
	}
	return values
}

// Values gathers the values that each variable can take.
type Values struct {
	Sets []machine.Set // by variable
	// Widen, if set, is applied to a set whenever it grows. Sooner or later it must
	// return Anything, or else a counter keeps Saturate going for ever.
	Widen func(machine.Set) machine.Set

	grew bool
}

// Include adds to the values of a variable.
func (a *Values) Include(v machine.Var, more machine.Set) {
	if a.Sets[v].Covers(more) {
		return
	}
	a.Sets[v], a.grew = a.Sets[v].Union(more), true
	if a.Widen != nil {
		a.Sets[v] = a.Widen(a.Sets[v])
	}
}

// Saturate repeats a pass over the rules until one includes nothing new.
func (a *Values) Saturate(pass func()) {
	for a.grew = true; a.grew; {
		a.grew = false
		pass()
	}
}

// Narrow returns those of some values that are from lo to hi or, if inside is false, the others.
func Narrow(values machine.Set, lo, hi int, inside bool) machine.Set {
	if inside {
		return values.Intersect(machine.Range(lo, hi))
	}
	return values.Minus(machine.Range(lo, hi))
}

// Combine returns the results of an operation on each pair of values from two finite sets.
// The operation says whether it has a result, as a division by zero does not.
func Combine(a, b machine.Set, operation func(x, y int) (result int, ok bool)) machine.Set {
	var results []int
	for x := range a.All() {
		for y := range b.All() {
			if result, ok := operation(x, y); ok {
				results = append(results, result)
			}
		}
	}
	return machine.SetOf(results...)
}
