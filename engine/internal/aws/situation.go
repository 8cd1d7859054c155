package aws

import (
	"maps"
	"slices"

	"awstest/internal/machine"
)

// varRoom stands for the player's room, which in play is part of the point and not a variable.
const varRoom varID = -1

// situation is a set of states in which a rule may be tried: those in which some tests have had some outcomes.
// It may hold more states than that, but never fewer.
type situation struct {
	// ever gives all the values that a variable can have in play, and narrowed those that are left of them here.
	ever     *valueAnalysis
	narrowed map[varID]machine.Set
	// here says of the places of some objects whether they are the player's room.
	here     map[varID]bool
	outcomes []testOutcome
}

type testOutcome struct {
	test   *decision
	passed bool
}

func (s situation) clone() situation {
	s.narrowed, s.here, s.outcomes = maps.Clone(s.narrowed), maps.Clone(s.here), slices.Clip(s.outcomes)
	return s
}

func (s situation) values(v varID) machine.Set {
	if values, known := s.narrowed[v]; known {
		return values
	}
	return s.ever.read(v)
}

// within returns the part of a situation in which a variable has one of some values, if there is such a part.
func (s situation) within(v varID, values machine.Set) []situation {
	all := s.values(v)
	left := all.Intersect(values)
	if len(left) == 0 {
		return nil
	} else if slices.Equal(left, all) {
		return []situation{s}
	}
	s = s.clone()
	s.narrowed[v] = left
	return s.consistent()
}

// withHere returns the part of a situation in which an object is in the player's room, or is not.
func (s situation) withHere(place varID, here bool) []situation {
	if is, known := s.here[place]; known {
		if is != here {
			return nil
		}
		return []situation{s}
	}
	s = s.clone()
	s.here[place] = here
	return s.consistent()
}

// consistent narrows the room and the places by what is known to be here. It returns nothing if that is impossible.
func (s situation) consistent() []situation {
	for _, v := range slices.Sorted(maps.Keys(s.here)) {
		places, rooms := s.values(v), s.values(varRoom)
		switch {
		case s.here[v]:
			places = places.Intersect(rooms)
			rooms = places
		case rooms.Single():
			places = places.Minus(rooms)
		case places.Single():
			rooms = rooms.Minus(places)
		}
		if len(places) == 0 || len(rooms) == 0 {
			return nil
		}
		s.narrowed[v], s.narrowed[varRoom] = places, rooms
	}
	return []situation{s}
}

// splitter divides situations by formulas. Once it has used up its steps, it says that everything can go both ways.
type splitter struct{ steps int }

// split returns the parts of some situations in which a formula holds, and those in which it does not.
func (x *splitter) split(from []situation, f formula) (yes, no []situation) {
	if x.steps <= 0 {
		return from, slices.Clip(from)
	}
	if f.test != nil {
		for _, s := range from {
			x.steps--
			passing, failing := s.try(f.test)
			yes, no = append(yes, passing...), append(no, failing...)
		}
		return yes, no
	}
	// Each part decides some of the situations, and leaves the rest open.
	open, decided := from, []situation(nil)
	for i := 0; i < len(f.parts) && len(open) > 0; i++ {
		if x.steps <= 0 {
			decided = append(decided, open...)
			break
		}
		passing, failing := x.split(open, f.parts[i])
		if f.or {
			passing, failing = failing, passing
		}
		open, decided = passing, append(decided, failing...)
	}
	if f.or {
		return decided, open
	}
	return open, decided
}

// try returns the parts of a situation in which a test passes, and those in which it fails.
func (s situation) try(d *decision) (passing, failing []situation) {
	// Two readings of a condition may share a test, which must then go the same way in both.
	for _, earlier := range s.outcomes {
		if earlier.test.left == d.left && earlier.test.right == d.right && earlier.test.compare == d.compare {
			if earlier.passed == (earlier.test.negated == d.negated) {
				return []situation{s}, nil
			}
			return nil, []situation{s}
		}
	}
	passing, failing = s.compare(d)
	if d.negated {
		passing, failing = failing, passing
	}
	for i := range passing {
		passing[i].outcomes = append(slices.Clip(s.outcomes), testOutcome{d, true})
	}
	for i := range failing {
		failing[i].outcomes = append(slices.Clip(s.outcomes), testOutcome{d, false})
	}
	return passing, failing
}

// compare is try without the negation.
func (s situation) compare(d *decision) (yes, no []situation) {
	v, isVariable := s.variable(d.left)
	switch {
	case d.draws() || d.compare == anyObject || d.compare == available && !isVariable:
		return []situation{s}, []situation{s}
	case isVariable && d.left.function == fnPlace && d.right.function == fnRoom && d.compare == equal:
		return s.withHere(v, true), s.withHere(v, false)
	case d.compare == available:
		yes = s.within(v, machine.SetOf(carried))
		for _, rest := range s.within(v, everything.Minus(machine.SetOf(carried))) {
			yes, no = append(yes, rest.withHere(v, true)...), append(no, rest.withHere(v, false)...)
		}
		return yes, no
	}
	mayPass, mustPass := d.compare.passingValues(s.evaluate(d.right))
	if isVariable {
		return s.within(v, mayPass), s.within(v, everything.Minus(mustPass))
	}
	left := s.evaluate(d.left)
	if left.Overlaps(mayPass) {
		yes = []situation{s}
	}
	if !mustPass.Covers(left) {
		no = []situation{s}
	}
	return yes, no
}

// passingValues returns the left sides for which a comparison holds with some of the right sides, and with all.
func (c comparison) passingValues(right machine.Set) (withSome, withAll machine.Set) {
	lowest, highest := machine.Range(c.bounds(right.Lowest())), machine.Range(c.bounds(right.Highest()))
	if c == equal {
		return right, lowest.Intersect(highest)
	}
	return lowest.Union(highest), lowest.Intersect(highest)
}

// variable returns the variable that an expression reads, if that is the same throughout the situation.
func (s situation) variable(e *expr) (v varID, ok bool) {
	switch e.function {
	case fnVerb, fnNoun1, fnNoun2, fnAdverb, fnAdjective, fnActor:
		return varID(e.function), true
	case fnRoom:
		return varRoom, true
	case fnTurn:
		return counterVar(counterTurn), true
	case fnMarker, fnCounter:
		first := varMarkers
		if e.function == fnCounter {
			first = varCounters
		}
		n := s.evaluate(e.args[0])
		return first + varID(n.Lowest()-1), n.Single() && inBank(n.Lowest())
	case fnPlace:
		if objects := s.objects(e.args[0]); len(objects) == 1 {
			return placeVar(objects[0]), true
		}
	case fnExit:
		if room, direction, known := s.exitNamed(e); known {
			v, changes := s.ever.exitVariable(room, direction)
			return varID(v), changes
		}
	}
	return 0, false
}

// exitNamed returns the index of the room and the direction that CONN asks about, if they are known.
func (s situation) exitNamed(e *expr) (room, direction int, known bool) {
	rooms, ways := s.evaluate(e.args[0]), s.evaluate(e.args[1])
	known = rooms.Single() && ways.Single() && ways.Meets(1, directions)
	return s.ever.roomIndex.index(rooms.Lowest()), ways.Lowest() - 1, known
}

// objects returns the indexes of the objects that an expression may name.
func (s situation) objects(e *expr) []int {
	return s.ever.indexesOf(s.evaluate(e), &s.ever.objectIndex, s.ever.objectSet)
}

// evaluate returns the values that an expression may have. There is at least one.
func (s situation) evaluate(e *expr) machine.Set {
	if v, ok := s.variable(e); ok {
		return s.values(v)
	}
	switch e.function {
	case fnNumber:
		return machine.SetOf(e.number)
	case fnExit:
		if room, direction, known := s.exitNamed(e); known {
			return s.ever.exits(room, direction)
		}
	case fnWeight, fnWearable, fnMovable:
		var values []int
		for _, i := range s.objects(e.args[0]) {
			values = append(values, s.ever.object(i).attribute(e.function))
		}
		return machine.SetOf(values...)
	case fnWrapped:
		return wrapped(s.evaluate(e.args[0]), e.number)
	}
	return everything
}

// wrapped returns some values modulo a size. No counter is taken to fall as far as half the size of an unsigned int.
func wrapped(values machine.Set, size int) machine.Set {
	switch all := machine.Range(0, size-1); {
	case values.Single():
		return machine.SetOf(values.Lowest() & (size - 1))
	case size == unsignedRange && values.Meets(-size/2, size-1):
		return values.Union(values.Intersect(machine.Range(-size/2, -1)).Shift(size)).Intersect(all)
	case !all.Covers(values):
		return all
	}
	return values
}
