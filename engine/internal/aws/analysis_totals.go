package aws

import (
	"slices"

	"awstest/internal/machine"
)

// Each running total is the sum for what the player holds, carried or worn, plus a drift. GET and DROP leave the
// drift alone. It starts below zero by what the player starts with. It falls when an object reaches the player
// in another way, and rises when one leaves in another way.

// runningTotals are the totals with a limit, and then the number of objects carried.
var runningTotals = [...]total{totals[0], totals[1], {counter: counterCarried, of: func(*object) int { return 1 }}}

// loads is what the value analysis knows of the running totals.
type loads struct {
	histories []objectHistory
	drifts    [len(runningTotals)]drift
}

// objectHistory says what may ever happen to an object.
type objectHistory struct {
	held, taken, dropped bool
	// undressed says that it may go from being worn to being carried.
	undressed bool
	// swappedFor is the index plus one of the only object in whose place it reaches the player, if that is its only way.
	swappedFor int
	// putInRoom is by TO, BRIN or SWAP.
	putInRoom bool
	// givenUp and received say that one rule may take it from the player and give another, or the reverse.
	givenUp, received bool
}

// drift says how one total may come to differ from what the player holds.
type drift struct {
	// rises says that a rule may raise it, and added that a rule may do so by changing the counter itself.
	rises, added bool
	falls        []fall
}

// fall is an action that may lower a drift.
type fall struct {
	rule   *ruleSummary
	action *action
	// These are the indexes of the object that it gives to the player and of the one that SWAP takes, or noObject.
	object, replaced int
	// onlyWorn says that the object arrives worn.
	onlyWorn bool
}

const noObject = -1

// tally is what one firing of a rule has done to the drifts so far.
type tally struct {
	// changes holds the least and the greatest change to each.
	changes [len(runningTotals)]machine.Span
	gained  []fall
	lost    []int
	// corrections holds the last action, if any, that has changed each counter itself.
	corrections [len(runningTotals)]*action
}

func (a *valueAnalysis) startLoads() {
	a.histories = make([]objectHistory, max(len(a.objects), 1))
	for i := range a.objects {
		if !onPlayer.Has(a.objects[i].place) {
			continue
		}
		// It is not counted, so holding it adds nothing to a total, and dropping it takes something away.
		a.histories[i].held = true
		a.addToTotals(i, -1)
	}
}

func (a *valueAnalysis) noteTaken(i int) {
	a.histories[i].taken = true
	a.noteHeld(i, noObject)
}

// noteHeld records that an object may reach the player, in the place of another or of noObject.
func (a *valueAnalysis) noteHeld(i, replaced int) {
	h := &a.histories[i]
	if !h.held {
		h.held, h.swappedFor = true, replaced+1
		a.addToTotals(i, 1)
	} else if h.swappedFor != replaced+1 {
		h.swappedFor = 0
	}
}

func (a *valueAnalysis) addToTotals(i, sign int) {
	const maxSpans = 16
	for _, t := range runningTotals {
		v := counterVar(t.counter)
		sums := a.values[v].Union(a.values[v].Shift(sign * t.of(a.object(i))))
		if len(sums) > maxSpans {
			sums = machine.Range(sums.Lowest(), sums.Highest())
		}
		a.grow(v, sums)
	}
}

// forgetTotals drops what the rule's tests have shown of the totals, which its actions are changing.
func (f *firing) forgetTotals() {
	for _, n := range []int{counterWorn, counterCarried, counterWeight, counterSize} {
		delete(f.narrowed, counterVar(n))
	}
}

// shift adds one of some amounts to the change in a drift.
func (f *firing) shift(total int, amounts ...int) {
	change := &f.changes[total]
	change.Lo = max(change.Lo+slices.Min(amounts), machine.Min)
	change.Hi = min(change.Hi+slices.Max(amounts), machine.Max)
}

// heldOrNot returns 1 if one of some places is on the player, and 0 if one is not.
func heldOrNot(places machine.Set) (counts []int) {
	if places.Overlaps(onPlayer) {
		counts = append(counts, 1)
	}
	if !onPlayer.Covers(places) {
		counts = append(counts, 0)
	}
	return counts
}

// departures returns 1 if an object may leave the player in going from some places to others,
// -1 if it may reach the player, and 0 if it may do neither.
func departures(from, to machine.Set) (counts []int) {
	for _, before := range heldOrNot(from) {
		for _, after := range heldOrNot(to) {
			counts = append(counts, before-after)
		}
	}
	return counts
}

func (f *firing) countMove(a *action, i int, to machine.Set) {
	from := f.values(placeVar(i))
	counts := departures(from, to)
	if from.Has(worn) && to.Has(carried) {
		f.ever.histories[i].undressed = true
	}
	f.noteMove(fall{rule: f.rule, action: a, object: i, replaced: noObject}, to, counts)
	for n, t := range runningTotals {
		amount := t.of(f.ever.object(i))
		f.shift(n, slices.Min(counts)*amount, slices.Max(counts)*amount)
	}
}

// countSwap differs from two moves, since one object reaches the player exactly when the other leaves.
// What is worn may never have been counted, so changing places with what is carried is like arriving.
func (f *firing) countSwap(a *action, i, j int) {
	side := func(object, other int) []int {
		from, to := f.values(placeVar(object)), f.values(placeVar(other))
		counts := departures(from, to)
		if from.Has(worn) && to.Has(carried) {
			counts = append(counts, -1)
		}
		f.noteMove(fall{rule: f.rule, action: a, object: object, replaced: other}, to, counts)
		return counts
	}
	first, second := slices.Min(side(i, j)), slices.Min(side(j, i))
	for n, t := range runningTotals {
		amount := t.of(f.ever.object(i)) - t.of(f.ever.object(j))
		f.shift(n, first*amount, -second*amount)
	}
}

// noteMove records where an object may go, other than by GET and DROP, given its departures.
func (f *firing) noteMove(move fall, to machine.Set, counts []int) {
	if slices.Min(counts) < 0 {
		move.onlyWorn = !to.Has(carried)
		f.gained = append(f.gained, move)
		f.ever.noteHeld(move.object, move.replaced)
	}
	if slices.Max(counts) > 0 {
		f.lost = append(f.lost, move.object)
	}
	if !onPlayer.Covers(to.Minus(machine.SetOf(nowhere))) {
		f.ever.histories[move.object].putInRoom = true
	}
}

// correctsTotal follows an action that may change a running total itself. It reports whether that is all that it does.
func (f *firing) correctsTotal(a *action, counters, amounts machine.Set) (only bool) {
	for n, t := range runningTotals {
		if !counters.Has(t.counter) {
			continue
		}
		f.forgetTotals()
		f.corrections[n], only = a, counters.Single()
		switch {
		case !only || a.assigns():
			f.shift(n, machine.Min, machine.Max)
		case a.op == opIncrease || a.op == opAdd:
			f.shift(n, amounts.Lowest(), amounts.Highest())
		default:
			// A subtraction is refused only if the total is already too low, which has its own cause.
			f.shift(n, -amounts.Lowest(), -amounts.Highest())
		}
	}
	return only
}

// reportTally adds to the analysis what the rule has done to the totals so far.
func (f *firing) reportTally() {
	a := f.ever
	if len(f.gained) > 0 && len(f.lost) > 0 {
		for _, gain := range f.gained {
			h := &a.histories[gain.object]
			// What it is given for may have been worn.
			h.received, h.undressed = true, h.undressed || gain.replaced == noObject && !gain.onlyWorn
		}
		for _, i := range f.lost {
			a.histories[i].givenUp = true
		}
	}
	for n, t := range runningTotals {
		v, d := counterVar(t.counter), &a.drifts[n]
		if f.changes[n].Hi > 0 {
			d.rises, d.added = true, d.added || f.corrections[n] != nil
			a.grow(v, machine.Range(a.values[v].Lowest(), machine.Max))
		}
		if f.changes[n].Lo < 0 {
			d.falls = append(d.falls, f.falls(n)...)
			a.grow(v, machine.Range(machine.Min, a.values[v].Highest()))
		}
	}
	a.stepsLeft -= len(f.gained) + len(f.lost)
}

// falls returns the actions that may have lowered a drift, with the one that lowers it most first.
func (f *firing) falls(total int) []fall {
	of := func(object int) int { return runningTotals[total].of(f.ever.object(object)) }
	amount := func(gain fall) int {
		if gain.replaced != noObject {
			return of(gain.object) - of(gain.replaced)
		}
		return of(gain.object)
	}
	falls := slices.DeleteFunc(slices.Clone(f.gained), func(gain fall) bool { return amount(gain) <= 0 })
	slices.SortStableFunc(falls, func(a, b fall) int { return amount(b) - amount(a) })
	if len(falls) == 0 && f.corrections[total] != nil {
		return []fall{{rule: f.rule, action: f.corrections[total], object: noObject}}
	}
	return falls
}

// mayExceedLimit reports whether GET may ever find a total too high.
func (a *valueAnalysis) mayExceedLimit(total int) bool {
	t, d := runningTotals[total], a.drifts[total]
	sum, takenAgain := 0, false
	for i, h := range a.histories {
		o := a.object(i)
		if t.of(o) <= 0 || !h.taken && !h.received {
			continue
		}
		takenAgain = takenAgain || h.putInRoom
		if !onPlayer.Has(o.place) {
			sum += t.of(o)
		}
	}
	limit := a.values[counterVar(t.limit)].Lowest()
	takes := slices.ContainsFunc(a.histories, func(h objectHistory) bool { return h.taken })
	return takes && (sum > limit || limit < noLimit && (d.added || d.rises && takenAgain))
}

// fallBelowZero returns what may leave a total below zero even after a GET has added to it.
// The fall has no rule if it is an object that the player starts with.
func (a *valueAnalysis) fallBelowZero(total int) (cause fall, found bool) {
	t := runningTotals[total]
	lightest, dropsSome, dropsWorn := machine.Max, false, false
	for i, h := range a.histories {
		if h.taken {
			lightest = min(lightest, t.of(a.object(i)))
		}
		if h.dropped && t.of(a.object(i)) > 0 {
			dropsSome, dropsWorn = true, dropsWorn || h.undressed
		}
	}
	if lightest == machine.Max {
		return cause, false
	}
	// An object that arrives uncounted lowers the total only when it is dropped, or what replaces it is.
	shows := func(f fall) bool {
		if f.object == noObject {
			return true
		}
		switch h := a.histories[f.object]; {
		case t.of(a.object(f.object)) <= 0 || a.undoesSwap(f):
			return false
		case f.onlyWorn:
			return h.dropped && h.undressed || h.givenUp && dropsWorn
		default:
			return h.dropped || h.givenUp && dropsSome
		}
	}
	uncounted := 0
	for i, o := range slices.Backward(a.objects) {
		atStart := fall{object: i, replaced: noObject, onlyWorn: o.place == worn}
		if onPlayer.Has(o.place) && shows(atStart) {
			cause, uncounted = atStart, uncounted+t.of(&o)
		}
	}
	if uncounted > lightest {
		return cause, true
	}
	for _, candidate := range a.drifts[total].falls {
		if shows(candidate) && (!found || candidate.rule.id < cause.rule.id) {
			cause, found = candidate, true
		}
	}
	return cause, found
}

// undoesSwap reports whether a fall is a SWAP that can only undo an earlier one.
func (a *valueAnalysis) undoesSwap(f fall) bool {
	return f.replaced != noObject && a.histories[f.replaced].swappedFor == f.object+1
}
