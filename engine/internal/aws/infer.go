package aws

import (
	"iter"
	"slices"

	"awstest/engine/internal/infer"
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
	return slices.ContainsFunc(f.rules, func(r *rule) bool { return r.does(ops...) })
}

// firstRuleTo returns the first rule with an action that passes a test, or nil.
func (f *file) firstRuleTo(test func(action) bool) *rule {
	for _, r := range f.rules {
		if slices.ContainsFunc(r.actions, test) {
			return r
		}
	}
	return nil
}

// counterOps are the actions that change a counter.
var counterOps = []opcode{opAssign, opIncrease, opDecrease, opAdd, opSubtract, opMaxWeight, opMaxSize}

// variablesNamedBy yields the marker or counter that an argument names, or all of them if it is computed.
// First is varMarkers or varCounters.
func variablesNamedBy(first varID, which *expr) iter.Seq[varID] {
	return func(yield func(varID) bool) {
		lo, hi := 1, bankSize
		if which.isNumber() {
			lo, hi = which.number, which.number
		}
		for n := lo; n <= hi; n++ {
			if !yield(first + varID(n-1)) {
				return
			}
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
		for v := range variablesNamedBy(varMarkers, a.args[0]) {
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
	unbounded := []int{counterWorn, counterCarried, counterTurn, firstCountdown, firstCountdown + 1, firstCountdown + 2}
	if slices.ContainsFunc(g.objects, func(o object) bool { return o.weight != 0 }) {
		unbounded = append(unbounded, counterWeight)
	}
	if slices.ContainsFunc(g.objects, func(o object) bool { return o.size != 0 }) {
		unbounded = append(unbounded, counterSize)
	}
	for _, n := range unbounded {
		vars[counterVar(n)].Values = nil
	}
	for a := range g.actionsWith(counterOps...) {
		which, value := a.counterAndValue()
		for v := range variablesNamedBy(varCounters, which) {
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
	numberOne       = number(1)
	maxWeightNumber = number(counterMaxWeight)
	maxSizeNumber   = number(counterMaxSize)
)

// counterAndValue returns the two sides of an action on a counter, or nils for any other action.
func (a *action) counterAndValue() (which, value *expr) {
	switch a.op {
	case opAssign, opAdd, opSubtract:
		return a.args[0], a.args[1]
	case opIncrease, opDecrease:
		return a.args[0], numberOne
	case opMaxWeight:
		return maxWeightNumber, a.args[0]
	case opMaxSize:
		return maxSizeNumber, a.args[0]
	}
	return nil, nil
}

// placeEffects records where the rules can move one object, or every object.
type placeEffects struct {
	taken, worn bool
	sent        []int // by TO and BRIN
	dropped     []int
	// These two stand for every room.
	sentAnywhere, droppedAnywhere bool
}

func (p *placeEffects) add(a *action, r *rule) {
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
	var every placeEffects
	each := make([]placeEffects, len(g.objects))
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
	// An object that SWAP hands to the player can then be dropped, which takes a second pass to see.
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
	uses := infer.NewUses[varID]()
	if g.hasAction(opGet, opGetAll) {
		uses.Read(machine.ForRules, counterVar(counterWeight), counterVar(counterSize),
			counterVar(counterMaxWeight), counterVar(counterMaxSize))
	}
	for _, r := range g.rules {
		r.recordUses(uses)
	}
	g.testsDescribed = uses.Of(markerVar(markerDescribed)) == machine.ForRules
	light := machine.ForDescriptions
	if g.testsDescribed {
		light = machine.ForRules
	}
	uses.Read(light, markerVar(markerDescribed), markerVar(markerDaylight), markerVar(markerLamp))
	for v := varMarkers; v < varPlaces; v++ {
		g.world.Variables[v].Use = uses.Of(v)
	}
}

func (r *rule) recordUses(uses *infer.Uses[varID]) {
	for d := range r.decisions() {
		uses.Read(machine.ForRules, d.left.variablesRead()...)
		uses.Read(machine.ForRules, d.right.variablesRead()...)
	}
	for i := range r.actions {
		a := &r.actions[i]
		counter, value := a.counterAndValue()
		for _, arg := range a.args {
			// A value that is only stored is read with Read, which need not know it, unless it is nested.
			stored := arg == value && counter.isNumber() && (len(arg.args) == 0 || arg.args[0].isNumber())
			switch {
			case arg.uses(isRandom) || !stored && !a.onlyShows():
				uses.Read(machine.ForRules, arg.variablesRead()...)
			case stored:
				uses.Compute(counterVar(counter.number), arg.variablesRead()...)
			}
		}
	}
}

// variablesRead returns the markers and counters that an expression may read.
func (e *expr) variablesRead() (read []varID) {
	e.walk(func(e *expr) {
		switch e.function {
		case fnMarker:
			read = slices.AppendSeq(read, variablesNamedBy(varMarkers, e.args[0]))
		case fnCounter:
			read = slices.AppendSeq(read, variablesNamedBy(varCounters, e.args[0]))
		case fnTurn:
			read = append(read, counterVar(counterTurn))
		}
	})
	return read
}

// onlyShows reports whether an action's arguments are of no interest unless text is wanted.
func (a *action) onlyShows() bool {
	return a.op == opPrint || a.op == opPrintNoLF || a.op == opName || a.op == opList || a.op == opNothing ||
		a.op == opHold
}
