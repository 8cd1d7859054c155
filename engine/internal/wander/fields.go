package wander

import (
	"fmt"
	"math"

	"awstest/internal/machine"
)

// term is a number that the step knows, a variable that it has not read, or a number that nobody knows.
type term struct {
	x        int
	variable machine.Var
	unread   bool
	unknown  bool
}

func (t *turn) term(o operand) term {
	switch {
	case !o.indirect:
		return term{x: o.n}
	case !isVariable(o.n):
		t.noSuchVariable(o.n)
		return term{}
	case o.n == curLoc:
		return term{x: t.room}
	case isInput(o.n):
		return t.inputTerm(o.n, false)
	case isClock(o.n) && t.standsForOtherValues():
		// The clock stands still here, but not for the world's real players.
		return term{unknown: true}
	}
	return term{variable: machine.Var(o.n), unread: true}
}

// inputTerm returns an INP variable. Compared says that it is only to be compared with a constant.
func (t *turn) inputTerm(n int, compared bool) term {
	if t.inputUnknown(n, compared) {
		return term{unknown: true}
	}
	in := t.input()
	return term{x: *in.slot(n)}
}

func (t *turn) noSuchVariable(n int) {
	t.fault = fmt.Sprintf("there is no variable %d: they run from 0 to %d", n, variableCount-1)
}

// value returns an operand, which is not known if the explorer has forgotten its variable.
func (t *turn) value(o operand) (x int, known bool) {
	term := t.term(o)
	if !term.unread {
		return term.x, !term.unknown
	}
	return t.s.Read(term.variable)
}

// pickOperand returns an operand that picks a variable, a location or a word, and so cannot stay unknown.
func (t *turn) pickOperand(o operand, distinct func() machine.Set) int {
	term := t.term(o)
	switch {
	case term.unknown:
		return t.guess(distinct())
	case term.unread:
		return t.readOrGuess(term.variable, distinct)
	}
	return term.x
}

// readOrGuess returns a variable. If that is forgotten, it guesses among all the values that play differently.
func (t *turn) readOrGuess(v machine.Var, distinct func() machine.Set) int {
	if x, known := t.s.Read(v); known {
		return x
	}
	return t.guess(distinct())
}

func (g *game) anyLocation() machine.Set { return g.locationNumbers }

func (g *game) anyWord() machine.Set { return machine.Range(0, len(g.words.entries)) }

// anyVariable returns the numbers that a v field can pick. One past the last stands for all that do not exist.
func (f *field) anyVariable() machine.Set {
	var numbers []int
	for _, v := range f.targets {
		numbers = append(numbers, int(v))
	}
	if f.mayMiss || numbers == nil {
		numbers = append(numbers, variableCount)
	}
	return machine.SetOf(numbers...)
}

func anyState() machine.Set { return anyByte }

// passingRange returns the values that pass a comparison with x: those inside a span, or those outside it.
func passingRange(operator byte, x int) (lo, hi int, inside bool) {
	switch operator {
	case '<':
		return machine.Min, x - 1, true
	case '>':
		return x + 1, machine.Max, true
	}
	return x, x, operator == '?'
}

var mirrored = [256]byte{'?': '?', '~': '~', '<': '>', '>': '<'}

func (t *turn) compare(a term, operator byte, b term) bool {
	if a.unknown || b.unknown {
		return t.s.Guess()
	}
	if b.unread && !a.unread {
		a, operator, b = b, mirrored[operator], a
	} else if b.unread {
		var known bool
		b.x, known = t.s.Read(b.variable)
		if !known {
			return t.s.Guess()
		}
	}
	lo, hi, inside := passingRange(operator, b.x)
	if a.unread {
		return t.s.In(a.variable, lo, hi) == inside
	}
	return (lo <= a.x && a.x <= hi) == inside
}

// holds evaluates a test.
func (t *turn) holds(f *field) bool {
	switch f.subject {
	case 'c':
		if percent, known := t.value(f.a); known {
			return t.s.Chance(percent)
		}
		return t.s.Guess()
	case 'o':
		o, place := t.objectAndPlace(f)
		return t.isAt(o, place) == (f.operator == '?')
	case 't':
		o, place := t.objectAndPlace(f)
		return (place == t.room && t.isAt(o, carried)) == (f.operator == '?')
	case 'v':
		if f.comparesWithConstant() && isInput(f.a.n) {
			return t.compare(t.inputTerm(f.a.n, true), f.operator, t.term(f.b))
		}
		return t.compare(t.term(operand{n: t.pickOperand(f.a, f.anyVariable), indirect: true}), f.operator, t.term(f.b))
	}
	v, exists := t.subject(f, t.pickOperand(f.a, t.anyLocation))
	return t.compare(term{variable: v, unread: exists}, f.operator, t.term(f.b))
}

// objectAndPlace returns the operands of an o or t field. The object is nil if the word can never be anywhere.
func (t *turn) objectAndPlace(f *field) (*object, int) {
	o := t.words.entry(t.pickOperand(f.a, t.anyWord)).object
	if place := t.pickOperand(f.b, t.anyLocation); place != 0 {
		return o, max(place, carried)
	}
	return o, t.room
}

// isAt reports whether an object is in a place. What is carried is also where the player is.
func (t *turn) isAt(o *object, place int) bool {
	switch {
	case o == nil:
		return false
	case place == t.room:
		return t.s.Either(o.place, place, carried)
	}
	return t.is(o.place, place)
}

// put moves an object, and keeps count of what is carried.
func (t *turn) put(o *object, place int) {
	if was := t.is(o.place, carried); was != (place == carried) {
		d := 1
		if was {
			d = -1
		}
		t.count(held, d)
		t.count(numCarry, d)
	}
	t.s.Set(o.place, place)
}

// apply carries out a result.
func (t *turn) apply(f *field) {
	switch f.subject {
	case 'c':
		t.rewrite(f.a.n, f.b.n)
	case 'o', 't':
		t.applyToObject(f)
	case 'v':
		t.applyToVariable(f)
	default:
		t.applyToLocation(f)
	}
}

func (t *turn) applyToObject(f *field) {
	switch o, place := t.objectAndPlace(f); {
	case o == nil || f.subject == 't' && place != t.room:
	case f.is("o+"):
		t.put(o, max(place, carried))
	case f.is("t+"):
		t.put(o, carried)
	case f.is("o-") && t.isAt(o, place), f.is("t-") && t.isAt(o, carried):
		t.put(o, nowhere)
	}
}

func (t *turn) applyToVariable(f *field) {
	n := t.pickOperand(f.a, f.anyVariable)
	switch v := machine.Var(n); {
	case !isVariable(n):
		t.noSuchVariable(n)
	case f.operator == '/' && t.compare(t.term(f.b), '?', term{}):
		t.fault = "division by zero"
	case n == curLoc:
		if y, known := t.value(f.b); known {
			t.moveTo(calculate(f, t.room, y))
		} else {
			t.moveTo(t.guess(t.anyLocation()))
		}
	case isInput(n):
		in := t.input()
		y, known := t.value(f.b)
		*in.slot(n) = calculate(f, *in.slot(n), y)
		t.setInput(in)
		if !known {
			t.s.Gap("an action that writes a computed number into " + variableKey(n))
		}
	case t.tracks(v):
		if y, known := t.value(f.b); known {
			t.change(v, f, y)
		} else {
			t.s.Havoc(v)
		}
	}
}

func (t *turn) applyToLocation(f *field) {
	n := t.pickOperand(f.a, t.anyLocation)
	switch l := t.numbered[n]; {
	case l == nil:
		t.s.Differs(fmt.Sprintf(
			"%s is about location %d, which the world does not have; awstest ignores it", f.written, n))
	case f.subject == 's':
		t.change(l.state, f, t.pickOperand(f.b, anyState))
		// This brings the long description back when BREVITY has its usual value.
		if t.tracksVisits(l) && !t.is(l.been, 0) {
			t.s.Set(l.been, defaults[brevity])
		}
	case t.tracksVisits(l):
		if y, known := t.value(f.b); known {
			t.change(l.been, f, y)
		} else {
			t.s.Havoc(l.been)
		}
	}
}

// change does a result's arithmetic on a variable. Sums need not read it, so the learner does not fork on its value.
func (t *turn) change(v machine.Var, f *field, y int) {
	switch {
	case f.operator == '=':
		t.s.Set(v, wrap(f.subject, y))
	case f.operator == '*' || f.operator == '/':
		if x, known := t.s.Read(v); known {
			t.s.Set(v, calculate(f, x, y))
		} else {
			t.s.Havoc(v)
		}
	case f.operator == '-' && f.subject != 's' && t.s.In(v, machine.Min, y-1):
		t.s.Set(v, 0)
	default:
		if f.operator == '-' {
			y = -y
		}
		switch {
		case f.subject != 'v':
			t.addToByte(v, y)
		case t.mayWrap(v, y):
			t.addWrapping(v, y, math.MinInt32, math.MaxInt32)
		default:
			t.s.Add(v, y)
		}
	}
}

// addToByte adds to a state or a been counter, which wraps at 8 bits.
func (t *turn) addToByte(v machine.Var, d int) {
	t.addWrapping(v, int(int8(d)), math.MinInt8, math.MaxInt8)
}

func (t *turn) addWrapping(v machine.Var, d, lowest, highest int) {
	switch size := highest - lowest + 1; {
	case d > 0 && t.s.In(v, highest-d+1, machine.Max):
		d -= size
	case d < 0 && t.s.In(v, machine.Min, lowest-d-1):
		d += size
	}
	t.s.Add(v, d)
}

// calculate returns what a result makes of x, given its second operand.
func calculate(f *field, x, y int) int {
	switch f.operator {
	case '=':
		x = y
	case '+':
		x += y
	case '-':
		x -= y
		if f.subject != 's' {
			x = max(x, 0)
		}
	case '*':
		x *= y
	case '/':
		if y != 0 {
			x /= y
		}
	}
	return wrap(f.subject, x)
}

func wrap(subject byte, x int) int {
	if subject == 'v' {
		return int(int32(x))
	}
	return int(int8(x))
}
