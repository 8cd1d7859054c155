package stage

import (
	"slices"

	"awstest/internal/machine"
)

// maxWork limits one step. Tests and descriptions that look inside things can otherwise take for ever.
const maxWork = 4_000_000

// turn evaluates the parts of a game during one step. After a fault, its answers mean nothing.
type turn struct {
	*game
	s    machine.State
	here *thing
	// edits wait until everything has been read, because an action's two changes are simultaneous.
	edits []edit
	fault string
	work  int
	// depth counts the descriptions of things that are open.
	depth int
	// goalSaid says that a description has given the explorer the text that it wanted.
	goalSaid bool
}

type edit struct {
	v     machine.Var
	value term
}

// term is a value. Reading a variable makes the learner try each of its values,
// so that is put off: a term with a base is that variable plus the number.
type term struct {
	number
	base    *statVariable
	unknown bool
}

// referent is the thing that "it" means in a test or a change. Only in a change does it show the edits made so far.
type referent struct {
	*thing
	edited bool
}

func (t *turn) fail(fault string) {
	if t.fault == "" {
		t.fault = fault
	}
}

// spend counts work, and reports whether to go on.
func (t *turn) spend(work int) bool {
	t.work += work
	if t.work > maxWork {
		t.fail("the turn takes more steps than the limit")
	}
	return t.fault == ""
}

// edited returns the latest edit of a variable, or nil.
func (t *turn) edited(v machine.Var) *edit {
	t.spend(len(t.edits) / 16)
	for i := range slices.Backward(t.edits) {
		if t.edits[i].v == v {
			return &t.edits[i]
		}
	}
	return nil
}

func (t *turn) stat(it referent, s *stat) term {
	variable := it.variables[s]
	if variable == nil {
		return term{number: it.initial(s)}
	}
	if it.edited {
		if e := t.edited(variable.v); e != nil {
			return e.value
		}
	}
	return term{base: variable}
}

// resolve reads the base of a term, if it has one, and returns the sum.
func (t *turn) resolve(x term) term {
	if x.base == nil {
		return x
	}
	value, known := t.s.Read(x.base.v)
	if !known {
		return term{unknown: true}
	}
	n, _ := calculate(t.bigNumbers.load(value), '+', x.number) // Nothing is added to a variable that may be large.
	return term{number: n}
}

func (x term) isSmall() bool { return x.base == nil && !x.unknown && x.large == nil }

func (t *turn) evaluate(x *expression, it referent) term {
	switch x.kind {
	case constant:
		return term{number: x.number}
	case ownStat:
		return t.stat(it, x.stat)
	case playerStat:
		return t.stat(referent{thing: t.player}, x.stat)
	case thingStat:
		return t.stat(referent{thing: x.thing}, x.stat)
	}
	value := t.evaluate(x.operands[0], it)
	for i := 0; i < len(x.operators) && t.spend(1); i++ {
		value = t.combine(value, x.operators[i], t.evaluate(x.operands[i+1], it))
	}
	return value
}

func (t *turn) combine(a term, operator byte, b term) term {
	if operator == '+' && a.base == nil {
		a, b = b, a
	}
	if (operator == '+' || operator == '-') && a.base != nil && a.base.alwaysSmall && b.isSmall() {
		if offset, _ := calculate(a.number, operator, b.number); offset.within(smallStep) {
			return term{number: offset, base: a.base}
		}
	}
	if divides(operator) && t.compare(b, "=", term{}) {
		t.fail(divisionByZero)
		return term{}
	}
	b = t.resolve(b)
	if b.unknown {
		return b
	}
	a = t.resolve(a)
	if a.unknown {
		return a
	}
	n, fault := calculate(a.number, operator, b.number)
	t.spend(a.words() + b.words())
	if fault != "" {
		t.fail(fault)
	}
	return term{number: n}
}

// bounds turns a comparison with x into a range, and says whether the values that pass are inside it.
func bounds(relation string, x int) (lo, hi int, inside bool) {
	switch relation {
	case "<":
		return x, machine.Max, false
	case ">=":
		return x, machine.Max, true
	case ">":
		return machine.Min, x, false
	case "<=":
		return machine.Min, x, true
	}
	return x, x, relation == "="
}

func (t *turn) compare(a term, relation string, b term) bool {
	b = t.resolve(b)
	if a.base != nil && b.isSmall() {
		lo, hi, inside := bounds(relation, b.small-a.small)
		return t.s.In(a.base.v, lo, hi) == inside
	}
	if b.unknown {
		return t.s.Guess()
	}
	a = t.resolve(a)
	if a.unknown {
		return t.s.Guess()
	}
	lo, hi, inside := bounds(relation, 0)
	order := a.compare(b.number)
	return (lo <= order && order <= hi) == inside
}

// identifies decides a test that asks only what its subject is.
func (t *test) identifies(it *thing) bool {
	is := t.kind == always || t.kind == isThing && it == t.thing || t.kind == isClass && it.class == t.class
	return is != t.negated
}

func (t *turn) passes(test *test, it referent) bool {
	if !t.spend(1) {
		return false
	}
	switch test.kind {
	case ofPlayer:
		return t.passes(test.left, referent{thing: t.player})
	case ofLocation:
		return t.passes(test.left, referent{thing: t.here})
	case either:
		return t.passes(test.left, it) || t.passes(test.right, it)
	case both:
		return t.passes(test.left, it) && t.passes(test.right, it)
	case compares:
		return t.compare(t.stat(it, test.stat), test.relation, t.evaluate(test.value, it))
	case contains:
		return t.containsAny(it, test.left) != test.negated
	}
	return test.identifies(it.thing)
}

// candidates returns the slots of a holder that could pass a test. One is room for a single slot, to save allocating.
func candidates(holder *thing, test *test, one *[1]slot) []slot {
	if test.mayFail || test.mayPass.all || len(test.mayPass.things) != 1 {
		return holder.slots
	}
	only := test.mayPass.things[0]
	v, ok := holder.slotOf[only]
	if !ok {
		return nil
	}
	one[0] = slot{only, v}
	return one[:]
}

func (t *turn) containsAny(it referent, test *test) bool {
	// Most tests are decided by what a thing is. Putting them first spares the learner a fork on where it is.
	testFirst := !test.mayFail && !test.deep
	var one [1]slot
	for _, slot := range candidates(it.thing, test, &one) {
		content := referent{thing: slot.thing}
		if !t.spend(1) {
			break
		}
		if testFirst && t.passes(test, content) && t.filled(it, slot) ||
			!testFirst && t.filled(it, slot) && t.passes(test, content) {
			return true
		}
	}
	return false
}

func (t *turn) filled(holder referent, slot slot) bool {
	if slot.v == fixed {
		return true
	}
	if holder.edited {
		if e := t.edited(slot.v); e != nil {
			return e.value.small == 1
		}
	}
	return t.s.In(slot.v, 1, 1)
}

// plan adds the edits that a change makes.
func (t *turn) plan(c *change, it referent) {
	if !t.spend(1) {
		return
	}
	switch c.kind {
	case setting:
		t.planSetting(it.variables[c.stat], t.evaluate(c.value, it))
	case giving:
		if v, ok := it.slotOf[c.thing]; ok && v != fixed {
			t.edits = append(t.edits, edit{v, term{number: number{small: 1}}})
		}
	case taking:
		t.planTaking(it, c.test)
	case sequence:
		t.plan(c.first, it)
		t.plan(c.second, it)
	case branching:
		if t.passes(c.test, it) {
			t.plan(c.first, it)
		} else {
			t.plan(c.second, it)
		}
	}
}

func (t *turn) planSetting(variable *statVariable, value term) {
	if t.fault != "" {
		return
	}
	if value.base != variable {
		value = t.resolve(value)
	}
	if e := t.edited(variable.v); e != nil {
		e.value = value
	} else {
		t.edits = append(t.edits, edit{variable.v, value})
	}
}

// planTaking empties a slot without asking whether it is filled, unless the test might break the game for a
// thing that is not there.
func (t *turn) planTaking(it referent, test *test) {
	var one [1]slot
	for _, slot := range candidates(it.thing, test, &one) {
		if !t.spend(1) || test.mayFail && !t.filled(it, slot) {
			continue
		}
		if t.passes(test, referent{thing: slot.thing}) && slot.v != fixed {
			t.edits = append(t.edits, edit{v: slot.v})
		}
	}
}

func (t *turn) commit() {
	for _, e := range t.edits {
		switch {
		case e.value.unknown:
			t.s.Havoc(e.v)
		case e.value.base == nil:
			t.s.Set(e.v, t.bigNumbers.store(e.value.number))
		case e.value.small != 0:
			t.s.Add(e.v, e.value.small)
		}
	}
}
