package compare

import (
	"slices"

	"awstest/internal/machine"
)

// This file answers what a step asks of the state: from what is known, by asking the learner, or by supposing.

func latest(facts []question, v machine.Var, otherwise machine.Set) machine.Set {
	for _, fact := range slices.Backward(facts) {
		if fact.v == v {
			return fact.values
		}
	}
	return otherwise
}

// possible returns the values that a variable may have had before the step, in this run.
func (t *productStep) possible(v machine.Var) machine.Set {
	return latest(t.narrowed, v, latest(t.known, v, t.domains[v]))
}

func narrow(values, tested machine.Set, answer bool) machine.Set {
	if answer {
		return values.Intersect(tested)
	}
	return values.Minus(tested)
}

// ask puts a question to the real state.
func (t *productStep) ask(q question) {
	t.askedInText = t.askedInText || t.inText
	if q.values != nil {
		values := narrow(latest(t.known, q.v, t.domains[q.v]), q.values, holds(t.s, q))
		t.known = append(t.known, question{q.v, values})
		return
	}
	x, known := t.s.Read(q.v)
	if known {
		t.known = append(t.known, question{q.v, machine.SetOf(x)})
	} else {
		t.forgotten = append(t.forgotten, q.v)
	}
}

func holds(s machine.State, q question) bool {
	if len(q.values) == 2 && q.values.Size() == 2 {
		return s.Either(q.v, q.values[0].Lo, q.values[1].Lo)
	}
	return slices.ContainsFunc(q.values, func(span machine.Span) bool { return s.In(q.v, span.Lo, span.Hi) })
}

func (t *productStep) suppose(q question) bool {
	answer := t.defaultAnswer
	if n := len(t.supposed); n < len(t.firstAnswers) {
		answer = t.firstAnswers[n]
	}
	t.supposed = append(t.supposed, supposition{q, answer})
	return answer
}

// test answers a question about the state before the step.
func (t *productStep) test(q question) bool {
	if t.playing || t.world.Variables[q.v].PerTurn() {
		return t.perTurnHas(q.v, q.values)
	}
	values := t.possible(q.v)
	switch {
	case q.values.Covers(values):
		return true
	case !slices.ContainsFunc(q.values, func(span machine.Span) bool { return values.Meets(span.Lo, span.Hi) }):
		return false
	case !t.inText:
		t.ask(q)
		return q.values.Covers(t.possible(q.v))
	}
	answer := t.suppose(q)
	t.narrowed = append(t.narrowed, question{q.v, narrow(values, q.values, answer)})
	return answer
}

// sampleOf returns a value by which a variable can be recognised in text.
func sampleOf(v machine.Var) int { return 7001 + 13*int(v) }

// value returns what a variable held before the step. A number that is only printed need not be known.
func (t *productStep) value(v machine.Var) (x int, known bool) {
	variable := &t.world.Variables[v]
	if t.playing || variable.PerTurn() {
		return t.perTurnValue(v), true
	}
	values := t.possible(v)
	switch {
	case values.Single():
		return values.Lowest(), true
	case slices.Contains(t.forgotten, v):
		return 0, false
	case t.inText && variable.Kind == machine.Number && values.Has(sampleOf(v)):
		x = sampleOf(v)
		if values.Has(variable.Initial) && t.suppose(question{v: v}) {
			x = variable.Initial
		} else {
			t.sampled = append(t.sampled, v)
		}
		t.narrowed = append(t.narrowed, question{v, machine.SetOf(x)})
		return x, true
	}
	t.ask(question{v: v})
	values = latest(t.known, v, everything)
	return values.Lowest(), values.Single()
}
