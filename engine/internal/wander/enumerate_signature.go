package wander

import (
	"encoding/binary"
	"slices"
)

// This file decides whether two commands play alike, so that only one of them need be offered.

// signature returns a key of all that the interpreter can observe of a command in the present scope. Commands with
// the same signature play alike in every state. It also reports which numbers are used in arithmetic.
func (e *enumerator) signature(in *input) (signature string, computed [2]bool) {
	var key []byte
	note := func(values ...int) {
		for _, x := range values {
			key = binary.AppendVarint(key, int64(x))
		}
	}
	if e.outOfWork() {
		note(-3, len(e.batch))
		return string(key), computed
	}
	e.work += len(e.patterns)/4 + 8
	words := in.commandWords()
	for i, p := range e.patterns {
		a := p.action
		if !p.fits(words) {
			continue
		}
		passes := e.predict(a, in)
		if passes == never {
			continue
		}
		// The patterns of one action are alike, so it goes by its first.
		for i > 0 && e.patterns[i-1].action == a {
			i--
		}
		note(-1, i)
		note(e.observe(a, in, &computed)...)
		switch {
		case a.overwritesInput():
			note(in.words[:]...)
			fallthrough
		case a.rewrite() != nil && a.continues():
			note(in.words[2:]...)
			note(in.numbers[:]...)
			for _, later := range e.reachedBy(words) {
				e.observe(later, in, &computed)
			}
		}
		if passes == always && (!a.continues() || a.rewrite() != nil) {
			return string(key), computed
		}
	}
	if e.isBuiltin(words[0]) {
		note(-2, words[0])
	}
	if words[0] == wordTake || words[0] == wordDrop {
		isNoObject := func(word int) bool { return e.words.entries[word].object == nil }
		note(slices.DeleteFunc(sortedDistinct(words[1:]), isNoObject)...)
	}
	return string(key), computed
}

// prediction is what can be said of an action's tests from the command alone.
type prediction int

const (
	never prediction = iota
	maybe
	always
)

func (e *enumerator) predict(a *action, in *input) prediction {
	result := always
	for i := range a.tests {
		passes := e.predictTest(&a.tests[i], in)
		if passes == never && result == maybe && i > 0 && a.tests[i-1].canFault() {
			return maybe
		}
		result = min(result, passes)
	}
	return result
}

// predictTest decides a comparison of part of the command with a constant, or with a variable's every value.
func (e *enumerator) predictTest(f *field, in *input) prediction {
	if f.subject != 'v' || f.a.indirect {
		return maybe
	}
	subject, operator, other := operand{n: f.a.n, indirect: true}, f.operator, f.b
	if !other.isInput() {
		subject, operator, other = other, mirrored[operator], subject
	}
	if !other.isInput() || subject.isInput() {
		return maybe
	}
	values := e.valuesOf(subject)
	switch passed := passingValues(values, operator, *in.slot(other.n)); {
	case len(values) == 0:
		return maybe
	case len(passed) == 0:
		return never
	case passed.Covers(values):
		return always
	}
	return maybe
}

// observe returns what an action can tell of a command, apart from its comparisons with constants.
func (e *enumerator) observe(a *action, in *input, computed *[2]bool) (seen []int) {
	if !a.readsInput() {
		return nil
	}
	for _, f := range a.fields() {
		for _, n := range inputVariables {
			switch x := *in.slot(n); {
			case !e.notices(&f, n) || f.comparesWithConstant():
			case n >= inpN1:
				use := e.useInField(&f, n)
				computed[n-inpN1] = computed[n-inpN1] || use.computed
				seen = append(seen, use.classify(x)...)
			case f.picksObjectWith(n) && e.words.entry(x).object == nil:
				seen = append(seen, 0)
			default:
				seen = append(seen, x)
			}
		}
	}
	return seen
}
