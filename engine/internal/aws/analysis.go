package aws

import (
	"iter"
	"slices"

	"awstest/internal/machine"
)

// actionsWith yields every action with one of some opcodes, and its rule.
func (f *file) actionsWith(ops ...opcode) iter.Seq2[*action, *rule] {
	return func(yield func(*action, *rule) bool) {
		for _, r := range f.rules {
			for i := range r.actions {
				if slices.Contains(ops, r.actions[i].op) && !yield(&r.actions[i], r) {
					return
				}
			}
		}
	}
}

func (f *file) hasAction(ops ...opcode) bool {
	for range f.actionsWith(ops...) {
		return true
	}
	return false
}

// bank yields the marker or counter that an argument names, or all of them if it is computed.
func bank(first varID, which *expr) iter.Seq[varID] {
	return func(yield func(varID) bool) {
		lo, hi := 1, bankSize
		if which.isNumber() {
			lo, hi = which.number, which.number
		}
		for n := lo; n <= hi && yield(first+varID(n-1)); n++ {
		}
	}
}

// guessValues tells the explorer which values each variable can take, as far as the rules show.
func (g *game) guessValues() {
	vars := g.world.Variables
	for v := varMarkers; int(v) < len(vars); v++ {
		vars[v].Values = machine.SetOf(vars[v].Initial)
	}
	for a := range g.actionsWith(opSet, opReset) {
		for v := range bank(varMarkers, a.args[0]) {
			vars[v].Values = machine.Range(0, 1)
		}
	}
	vars[markerVar(markerDescribed)].Values = machine.Range(0, 1)
	g.guessCounters()
	g.guessPlaces()
	targets := []int{0}
	for a := range g.actionsWith(opConnect) {
		targets = append(targets, a.args[2].number)
	}
	possible := machine.SetOf(targets...)
	for v := int(placeVar(max(len(g.objects), 1))); v < len(vars); v++ {
		vars[v].Values = vars[v].Values.Union(possible)
	}
}

// guessCounters leaves a guess only for counters that are just assigned constants.
func (g *game) guessCounters() {
	vars := g.world.Variables
	open := []int{counterWorn, counterCarried, counterTurn, firstCountdown, firstCountdown + 1, firstCountdown + 2}
	if slices.ContainsFunc(g.objects, func(o object) bool { return o.weight != 0 }) {
		open = append(open, counterWeight)
	}
	if slices.ContainsFunc(g.objects, func(o object) bool { return o.size != 0 }) {
		open = append(open, counterSize)
	}
	for _, n := range open {
		vars[counterVar(n)].Values = nil
	}
	for a := range g.actionsWith(opAssign, opIncrease, opDecrease, opAdd, opSubtract, opMaxWeight, opMaxSize) {
		which, value := a.counterAndValue()
		for v := range bank(varCounters, which) {
			if a.assigns() && value.isNumber() && vars[v].Values != nil && len(vars[v].Values) < 64 {
				vars[v].Values = vars[v].Values.Union(machine.SetOf(value.number))
			} else {
				vars[v].Values = nil
			}
		}
	}
}

func (a *action) assigns() bool { return a.op == opAssign || a.op == opMaxWeight || a.op == opMaxSize }

var (
	one             = number(1)
	maxWeightNumber = number(counterMaxWeight)
	maxSizeNumber   = number(counterMaxSize)
)

// counterAndValue returns the two sides of an action on a counter, or nils for any other action.
func (a *action) counterAndValue() (which, value *expr) {
	switch a.op {
	case opAssign, opAdd, opSubtract:
		return a.args[0], a.args[1]
	case opIncrease, opDecrease:
		return a.args[0], one
	case opMaxWeight:
		return maxWeightNumber, a.args[0]
	case opMaxSize:
		return maxSizeNumber, a.args[0]
	}
	return nil, nil
}

// placeRules is what the rules can do to one object, or to any.
type placeRules struct {
	taken, worn bool
	sent        []int // by TO and BRIN
	dropped     []int
	// These two stand for every room.
	sentAnywhere, droppedAnywhere bool
}

func (p *placeRules) add(a *action, r *rule) {
	room, known := r.room, r.section == local
	if a.op == opTo || a.op == opSendAll {
		last := a.args[len(a.args)-1]
		room, known = last.number, last.isNumber()
	}
	switch a.op {
	case opGet, opGetAll:
		p.taken = true
	case opWear:
		p.worn = true
	case opTo, opBring:
		p.sentAnywhere = p.sentAnywhere || !known
		if known {
			p.sent = append(p.sent, room)
		}
	default:
		p.droppedAnywhere = p.droppedAnywhere || !known
		if known {
			p.dropped = append(p.dropped, room)
		}
	}
}

func (g *game) guessPlaces() {
	var every placeRules
	each := make([]placeRules, len(g.objects))
	for a, r := range g.actionsWith(opGet, opGetAll, opWear, opTo, opBring, opDrop, opDropAll, opSendAll) {
		if a.op != opSendAll && len(a.args) > 0 && a.args[0].isNumber() && len(each) > 0 {
			each[g.objectIndex.index(a.args[0].number)].add(a, r)
		} else {
			every.add(a, r)
		}
	}
	var numbers []int
	for _, r := range g.rooms {
		numbers = append(numbers, r.number)
	}
	rooms, sentAll, droppedAll := machine.SetOf(numbers...), machine.SetOf(every.sent...), machine.SetOf(every.dropped...)
	// The second pass drops what the first handed to the player by SWAP.
	for range 2 {
		for i, o := range g.objects {
			own, v := &each[i], &g.world.Variables[placeVar(i)]
			places := own.sent
			if o.wearable && (own.worn || every.worn) || v.Values.Has(worn) || slices.Contains(places, worn) {
				places = append(places, worn, carried)
			}
			if o.portable && (own.taken || every.taken) {
				places = append(places, carried)
			}
			v.Values = v.Values.Union(machine.SetOf(places...)).Union(sentAll)
			held := v.Values.Has(carried)
			if held {
				v.Values = v.Values.Union(machine.SetOf(own.dropped...)).Union(droppedAll)
			}
			if own.sentAnywhere || every.sentAnywhere || held && (own.droppedAnywhere || every.droppedAnywhere) {
				v.Values = v.Values.Union(rooms)
			}
		}
		for a := range g.actionsWith(opSwap) {
			x := &g.world.Variables[placeVar(g.objectIndex.index(a.args[0].number))]
			y := &g.world.Variables[placeVar(g.objectIndex.index(a.args[1].number))]
			x.Values = x.Values.Union(y.Values)
			y.Values = x.Values
		}
	}
}

// markUses finds the markers and counters on which no rule depends.
func (g *game) markUses() {
	vars := g.world.Variables
	for v := varMarkers; v < varPlaces; v++ {
		vars[v].Use = machine.Unread
	}
	changed := false
	markRead := func(e *expr) {
		first, which := varCounters, number(counterTurn)
		switch e.function {
		case fnMarker:
			first, which = varMarkers, e.args[0]
		case fnCounter:
			which = e.args[0]
		case fnTurn:
		default:
			return
		}
		for v := range bank(first, which) {
			changed = changed || vars[v].Use != machine.ForRules
			vars[v].Use = machine.ForRules
		}
	}
	if g.hasAction(opGet, opGetAll) {
		for _, n := range []int{counterWeight, counterSize, counterMaxWeight, counterMaxSize} {
			vars[counterVar(n)].Use = machine.ForRules
		}
	}
	// A pass can only be followed by another if it found a further counter, and there are 128.
	for changed = true; changed; {
		changed = false
		for _, r := range g.rules {
			r.walkInfluences(vars, markRead)
		}
	}
	g.testsDescribed = vars[markerVar(markerDescribed)].Use == machine.ForRules
	for _, n := range []int{markerDescribed, markerDaylight, markerLamp} {
		if g.testsDescribed {
			vars[markerVar(n)].Use = machine.ForRules
		} else if vars[markerVar(n)].Use == machine.Unread {
			vars[markerVar(n)].Use = machine.ForDescriptions
		}
	}
}

// walkInfluences visits the expressions of a rule that can change the course of the game.
func (r *rule) walkInfluences(vars []machine.Variable, visit func(*expr)) {
	for _, p := range r.condition {
		for _, d := range p {
			d.left.walk(visit)
			d.right.walk(visit)
		}
	}
	for i := range r.actions {
		a := &r.actions[i]
		which, value := a.counterAndValue()
		unread := which != nil && which.isNumber() && vars[counterVar(which.number)].Use == machine.Unread
		for _, arg := range a.args {
			// A value that is only stored in an unread counter is read with Read,
			// which need not know it, unless it is nested.
			idle := a.onlyShows() || unread && arg == value && (len(arg.args) == 0 || arg.args[0].isNumber())
			if !idle || arg.uses(isRandom) {
				arg.walk(visit)
			}
		}
	}
}

// onlyShows reports whether an action's arguments are of no interest unless text is wanted.
func (a *action) onlyShows() bool {
	return a.op == opPrint || a.op == opPrintNoLF || a.op == opName || a.op == opList || a.op == opNothing ||
		a.op == opHold
}
