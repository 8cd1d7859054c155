package aws

import (
	"sort"

	"awstest/internal/machine"
)

func (t *turn) holds(condition []clause) bool {
	for _, p := range condition {
		if !t.clauseHolds(p) {
			return false
		}
	}
	return true
}

func (t *turn) clauseHolds(p clause) bool {
	for i := range p {
		if d := &p[i]; d.direct {
			if t.s.In(d.variable, d.lo, d.hi) != d.negated {
				return true
			}
		} else if t.compares(d) != d.negated {
			return true
		}
	}
	return false
}

func (t *turn) compares(d *decision) bool {
	s := t.s
	v, isVariable := t.variable(d.left)
	left := 0
	if !isVariable {
		left = t.value(d.left)
	}
	if d.compare <= lessNotZero && d.left.unwrapped().isWord() && d.right.unwrapped().isClock() {
		return t.comparesWithClock(d)
	}
	right, known := t.read(d.right)
	switch {
	case !known:
		return s.Guess()
	case d.compare == chance:
		return s.Chance(right)
	case d.compare == available:
		return s.Either(v, right, carried)
	case d.compare == anyObject:
		for i := range t.objects {
			if is(s, placeVar(i), right) {
				return true
			}
		}
		return false
	}
	lo, hi := d.compare.bounds(right)
	if isVariable {
		return s.In(v, lo, hi)
	}
	return lo <= left && left <= hi
}

// isClock reports whether an expression is one of the counters that change on every turn.
func (e *expr) isClock() bool {
	return e.function == fnTurn || e.function == fnCounter && e.args[0].isNumber() && e.args[0].number >= counterTurn
}

// unwrapped returns an expression without aws2c's conversion to an unsigned int.
func (e *expr) unwrapped() *expr {
	if e.function == fnWrapped && e.number == unsignedRange {
		return e.args[0]
	}
	return e
}

// comparesWithClock tests a clock against a word's code. Reading the clock would give the learner too many values to try.
func (t *turn) comparesWithClock(d *decision) bool {
	code := t.value(d.left)
	clock, _ := t.variable(d.right.unwrapped())
	isHuge := d.right.function == fnWrapped && t.s.In(clock, machine.Min, -1)
	switch d.compare {
	case greater:
		return !isHuge && t.s.In(clock, machine.Min, code-1)
	case less, lessNotZero:
		return (code >= 1 || d.compare == less) && (isHuge || t.s.In(clock, code+1, machine.Max))
	}
	return is(t.s, clock, code)
}

// variable returns the variable that an expression reads, if it is no more than that.
func (t *turn) variable(e *expr) (varID, bool) {
	switch e.function {
	case fnNoun2:
		// No command has a second noun without a first.
		if is(t.s, varNoun1, 0) {
			return varNoun1, true
		}
		return varNoun2, true
	case fnVerb, fnNoun1, fnAdverb, fnAdjective, fnActor:
		return varID(e.function), true
	case fnTurn:
		return counterVar(counterTurn), true
	case fnMarker:
		return numberedVar(varMarkers, t.value(e.args[0])), true
	case fnCounter:
		return numberedVar(varCounters, t.value(e.args[0])), true
	case fnPlace:
		return placeVar(t.objectAt(e.args[0])), true
	}
	return 0, false
}

// numberedVar returns the marker or counter with a number. For a computed number that is out of
// range it returns a variable that is 0 outside loops, and must not be written.
func numberedVar(first varID, n int) varID {
	if !inBank(n) {
		return varLoopObject
	}
	return first + varID(n-1)
}

// objectAt returns the index of the object that an expression names.
func (t *turn) objectAt(e *expr) int {
	if e.function != fnNoun1 || t.values != nil {
		return t.objectIndex.index(t.value(e))
	}
	// Most nouns are not objects. A binary search leaves those between two objects as one class of command.
	i := sort.Search(len(t.objectNumbers), func(i int) bool { return t.s.In(varNoun1, machine.Min, t.objectNumbers[i]) })
	if i < len(t.objectNumbers) && is(t.s, varNoun1, t.objectNumbers[i]) {
		return t.objectIndex.index(t.objectNumbers[i])
	}
	return 0
}

// read is value for a number that the explorer may have forgotten.
func (t *turn) read(e *expr) (x int, known bool) {
	if e.function == fnCounter || e.function == fnTurn || e.function == fnPlace {
		v, _ := t.variable(e)
		return t.s.Read(v)
	}
	return t.value(e), true
}

func (t *turn) value(e *expr) int {
	switch e.function {
	case fnNumber:
		return e.number
	case fnRoom:
		return int(t.at.Room)
	case fnExit:
		return t.exit(t.value(e.args[0]), t.value(e.args[1])-1)
	case fnExitHere:
		return t.exit(int(t.at.Room), t.value(e.args[0])-1)
	case fnRandom:
		return t.s.Draw(1, max(t.value(e.args[0]), 1))
	case fnWrapped:
		return t.value(e.args[0]) & (e.number - 1)
	case fnWeight, fnWearable, fnMovable:
		return t.object(t.objectAt(e.args[0])).attribute(e.function)
	}
	v, _ := t.variable(e)
	return t.s.Get(v)
}

// attribute returns the value of fnWeight, fnWearable or fnMovable.
func (o *object) attribute(f function) int {
	switch f {
	case fnWearable:
		return boolToInt(o.wearable)
	case fnMovable:
		return boolToInt(o.portable)
	}
	return o.weight
}

func boolToInt(b bool) int {
	if b {
		return 1
	}
	return 0
}

// exit returns where a direction, counted from 0, leads from a room.
func (t *turn) exit(room, direction int) int {
	if direction < 0 || direction >= directions {
		return 0
	}
	i := t.roomIndex.index(room)
	if v, changes := t.exitVariable(i, direction); changes {
		return t.s.Get(machine.Var(v))
	}
	return t.rooms[i].exits[direction]
}
