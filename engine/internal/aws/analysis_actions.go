package aws

import (
	"slices"

	"awstest/internal/machine"
)

// firing follows the actions of one rule through a situation, and adds what they may do to the analysis.
type firing struct {
	situation
	rule *ruleSummary
	tally
}

func (a *valueAnalysis) perform(o *ruleSummary, s situation) {
	f := &firing{situation: s.clone(), rule: o}
	for i := range o.actions {
		a.begun[o.id] = max(a.begun[o.id], i+1)
		a.stepsLeft--
		if !f.do(&o.actions[i]) {
			break
		}
	}
	f.reportTally()
}

// mayFail reports whether an action can be refused, which ends its rule.
func (a action) mayFail() bool { return opGet <= a.op && a.op <= opUnwear }

func (a action) movesObject() bool { return a.mayFail() || opSwap <= a.op && a.op <= opBring }

func (r *rule) changesState() bool {
	return slices.ContainsFunc(r.actions, func(a action) bool {
		return a.op != opNothing && a.op < opLook || a.op == opResetAll
	})
}

// do follows one action, and reports whether the rule may go on after it.
func (f *firing) do(a *action) bool {
	if which, _ := a.counterAndValue(); which != nil {
		f.changeCounter(a)
		return true
	}
	if a.movesObject() {
		return f.moveNamedObject(a)
	}
	switch a.op {
	case opSet, opReset:
		f.assignInBank(varMarkers, a.args[0], func(varID) machine.Set { return machine.SetOf(boolToInt(a.op == opSet)) })
	case opGetAll, opDropAll, opSendAll:
		f.moveEveryObject(a)
	case opGoto:
		f.ever.grow(varRoom, f.evaluate(a.args[0]))
	case opFind:
		f.ever.grow(varRoom, f.evaluate(&expr{function: fnPlace, args: a.args}))
	case opConnect:
		f.connect(a)
	case opResetAll, opLoad, opRAMLoad:
		f.rewind(a)
	default:
		if a.takesExit() && !f.ever.hasGivenUp() {
			f.ever.grow(varRoom, f.ever.exitsFrom(f.values(varRoom), int(a.op)))
		}
	}
	return !a.endsPass()
}

// assign gives a variable one of some values, whatever it had.
func (f *firing) assign(v varID, values machine.Set) {
	f.narrowed[v] = values
	delete(f.here, v)
	switch {
	case v >= varPlaces:
		f.forgetTotals()
	case v == counterVar(counterTurn):
		values = machine.Range(values.Lowest(), machine.Max)
	case counterVar(firstCountdown) <= v && v < varPlaces:
		values = machine.Range(machine.Min, values.Highest())
	}
	f.ever.grow(v, values)
}

// assignInBank changes the marker or counter that an argument names.
// If it may name several, each may also stay as it is.
func (f *firing) assignInBank(first varID, which *expr, changed func(varID) machine.Set) {
	numbers := f.evaluate(which)
	for n := range numbers.Intersect(machine.Range(1, bankSize)).All() {
		v := first + varID(n-1)
		values := changed(v)
		if !numbers.Single() {
			values = values.Union(f.values(v))
		}
		f.assign(v, values)
	}
}

// changeCounter takes a counter that goes up or down to go all the way, so that counting needs no rounds of analysis.
func (f *firing) changeCounter(a *action) {
	which, value := a.counterAndValue()
	amounts := f.evaluate(value)
	if f.correctsTotal(a, f.evaluate(which), amounts) {
		return
	}
	f.assignInBank(varCounters, which, func(v varID) machine.Set {
		if a.assigns() {
			return amounts
		}
		switch old, adds := f.values(v), a.op == opIncrease || a.op == opAdd; {
		case adds && amounts.Lowest() >= 0:
			return machine.Range(old.Lowest(), machine.Max)
		case !adds && amounts.Lowest() >= 0:
			return old.Union(machine.Range(0, max(old.Highest(), 0)))
		}
		return everything
	})
}

func (f *firing) connect(a *action) {
	if f.ever.hasGivenUp() {
		return
	}
	ways, targets := f.evaluate(a.args[1]).Intersect(machine.Range(1, directions)), f.evaluate(a.args[2])
	for _, room := range f.ever.indexesOf(f.evaluate(a.args[0]), &f.ever.roomIndex, f.ever.roomSet) {
		for way := range ways.All() {
			if v, changes := f.ever.exitVariable(room, way-1); changes {
				f.ever.grow(varID(v), targets)
				delete(f.narrowed, varID(v))
			}
		}
	}
}

// rewind follows an action that brings back earlier values. The only new ones are those of clocks that have not moved.
func (f *firing) rewind(a *action) {
	f.forget(varMarkers)
	for n := counterTurn; n <= bankSize && a.op == opResetAll; n++ {
		f.assign(counterVar(n), machine.SetOf(0))
	}
}

// forget drops what the situation knows of the variables from one on, which includes the places of objects.
func (f *firing) forget(first varID) {
	for v := range f.narrowed {
		if v >= first {
			delete(f.narrowed, v)
		}
	}
	clear(f.here)
}

// moveNamedObject follows an action on one object. If that may be one of several, it follows each on its own.
func (f *firing) moveNamedObject(a *action) (goesOn bool) {
	objects := f.objects(a.args[0])
	if len(objects) == 1 {
		return f.moveObject(a, objects[0])
	}
	f.forget(varPlaces)
	for _, i := range objects {
		each := &firing{situation: f.clone(), rule: f.rule}
		goesOn = each.moveObject(a, i) || goesOn
		each.reportTally()
	}
	f.ever.stepsLeft -= len(objects)
	return goesOn
}

var (
	inHands  = machine.SetOf(carried)
	onBody   = machine.SetOf(worn)
	onPlayer = machine.SetOf(carried, worn)
)

func (f *firing) moveObject(a *action, i int) (goesOn bool) {
	v := placeVar(i)
	if a.mayFail() {
		f.reportTally()
	}
	switch a.op {
	case opGet:
		return f.take(i)
	case opDrop:
		if !f.narrowTo(f.within(v, inHands)) {
			return false
		}
		f.drop(a, i, f.values(varRoom))
	case opWear:
		return f.wear(a, i)
	case opUnwear:
		if !f.narrowTo(f.within(v, onBody)) {
			return false
		}
		f.ever.grow(counterVar(counterWorn), everything)
		f.put(a, i, inHands)
	case opBring:
		f.put(a, i, f.values(varRoom))
		f.here[v] = true
	case opTo:
		f.put(a, i, f.evaluate(a.args[1]))
	case opSwap:
		f.swap(a, i, f.objects(a.args[1]))
	}
	return true
}

// narrowTo goes on in a part of the situation, and reports whether there is one.
func (f *firing) narrowTo(part []situation) bool {
	if len(part) > 0 {
		f.situation = part[0]
	}
	return len(part) > 0
}

func (f *firing) take(i int) bool {
	if !f.ever.object(i).portable || !f.narrowTo(f.withHere(placeVar(i), true)) {
		return false
	}
	f.ever.noteTaken(i)
	f.assign(placeVar(i), inHands)
	return true
}

// drop moves an object to a target if it is carried. SENDALLROOM 1500 hands it straight back, uncounted.
func (f *firing) drop(a *action, i int, target machine.Set) {
	v := placeVar(i)
	others := f.values(v).Minus(inHands)
	f.ever.histories[i].dropped = true
	if target.Overlaps(onPlayer) {
		f.narrowed[v] = machine.SetOf(nowhere)
		f.countMove(a, i, target.Union(machine.SetOf(nowhere)))
	}
	f.assign(v, others.Union(target))
}

func (f *firing) wear(a *action, i int) bool {
	v := placeVar(i)
	if !f.ever.object(i).wearable {
		return false
	}
	from := f.values(v).Intersect(inHands)
	for _, lying := range f.withHere(v, true) {
		from = from.Union(lying.values(v))
	}
	if len(from) == 0 {
		return false
	}
	f.narrowed[v] = from
	f.ever.grow(counterVar(counterWorn), everything)
	f.put(a, i, onBody)
	return true
}

// moveEveryObject follows GETALL, DROPALL or SENDALLROOM, which pass over the objects that they cannot move.
func (f *firing) moveEveryObject(a *action) {
	f.ever.stepsLeft -= len(f.ever.objects) / 4
	target := f.values(varRoom)
	if a.op == opSendAll {
		target = f.evaluate(a.args[0])
	}
	for i, o := range f.ever.objects {
		switch places := f.values(placeVar(i)); {
		case a.op != opGetAll && places.Has(carried):
			f.drop(a, i, target)
		case a.op == opGetAll && o.portable && places.Overlaps(target):
			f.ever.noteTaken(i)
			f.assign(placeVar(i), places.Union(inHands))
		}
	}
}

func (f *firing) swap(a *action, i int, others []int) {
	if len(others) > 1 {
		for _, j := range append(others, i) {
			f.put(a, j, everything)
		}
		return
	}
	if j := others[0]; j != i {
		first, second := f.values(placeVar(i)), f.values(placeVar(j))
		f.countSwap(a, i, j)
		f.assign(placeVar(i), second)
		f.assign(placeVar(j), first)
	}
}

// put moves an object in a way that the running totals do not count.
func (f *firing) put(a *action, i int, places machine.Set) {
	f.countMove(a, i, places)
	f.assign(placeVar(i), places)
}
