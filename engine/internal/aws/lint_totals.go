package aws

import (
	"fmt"
	"slices"

	"awstest/internal/machine"
)

// total is one of the running totals that limit what the player can carry.
type total struct {
	name           string
	counter, limit int // the numbers of the counters that hold them
	line           int // of the limit, in the header
	of             func(*object) int
}

// noLimit is the limit of a game whose header gives 0.
const noLimit = 10000

var totals = []total{
	{"weight", counterWeight, counterMaxWeight, 18, func(o *object) int { return o.weight }},
	{"size", counterSize, counterMaxSize, 19, func(o *object) int { return o.size }},
}

// checkTotals finds the rules that move an object into the player's hands or out of them without counting it.
func (l *linter) checkTotals() {
	checker := l.newTotalChecker()
	for _, checker.total = range totals {
		if !checker.limitCanBeMet() && !checker.isTested() {
			continue
		}
		for _, o := range l.summaries {
			if !o.impossible() && !o.changesCounter(checker.counter) {
				checker.check(o)
			}
		}
	}
}

// totalChecker checks one total.
type totalChecker struct {
	*linter
	total
	gettable  machine.Set // the numbers that GET can be given
	undresses bool        // what is worn can be taken off and dropped
}

func (l *linter) newTotalChecker() *totalChecker {
	undresses := l.hasAction(opUnwear) && l.hasAction(opDrop)
	return &totalChecker{linter: l, gettable: l.objectsGivenTo(opGet, opGetAll), undresses: undresses}
}

// objectsGivenTo returns the numbers of the objects that some kinds of action can be given.
func (l *linter) objectsGivenTo(ops ...opcode) machine.Set {
	var given []machine.Set
	for _, o := range l.summaries {
		for i := range o.actions {
			if a := &o.actions[i]; slices.Contains(ops, a.op) {
				given = append(given, l.objectsOf(o, a))
			}
		}
	}
	return unionOf(given)
}

// limitCanBeMet reports whether the objects that can be taken exceed the limit together.
func (a *totalChecker) limitCanBeMet() bool {
	limit := a.world.Variables[counterVar(a.limit)]
	lowest := 0
	if limit.Values != nil {
		lowest = limit.Values.Lowest()
	}
	sum := 0
	for i := range a.objects {
		if o := &a.objects[i]; a.counted(o) {
			sum += a.of(o)
		}
	}
	return sum > lowest
}

func (a *totalChecker) isTested() bool {
	return slices.ContainsFunc(a.summaries, func(o *ruleSummary) bool {
		_, tested := o.needs[operandOf(fnCounter, a.counter)]
		return tested
	})
}

func (a *totalChecker) counted(o *object) bool { return o.portable && a.gettable.Has(o.number) }

func (r *rule) changesCounter(n int) bool {
	return slices.ContainsFunc(r.actions, func(a action) bool {
		which, _ := a.counterAndValue()
		return which != nil && (!which.isNumber() || which.number == n)
	})
}

// miscount is an action that leaves the total too high, or too low, by one object.
type miscount struct {
	action *action
	object *object
	excess int
}

func (a *totalChecker) check(o *ruleSummary) {
	miscounts, excess := a.miscountsOf(o), 0
	for _, s := range miscounts {
		excess += s.excess
	}
	// One object may be exchanged for another of the same weight.
	i := slices.IndexFunc(miscounts, func(s miscount) bool { return s.excess*excess > 0 })
	if i < 0 {
		return
	}
	s := miscounts[i]
	problem := "takes %s from the player but leaves its %s in counter %d, so less can be carried from then on; " +
		"DROP it first"
	switch {
	case s.action.op == opWear:
		problem = "can put on %s from the floor without adding its %s to counter %d, " +
			"which is too low once it is dropped; test CARR"
	case excess < 0:
		problem = "gives %s to the player without adding its %s to counter %d, so more can be carried from then on; " +
			"use BRIN and GET"
	}
	a.warnRule("wrong-total", o.rule, a.name, "%s %s",
		sourceText(s.action.keyword, s.action.args), fmt.Sprintf(problem, quoted(s.object.name), a.name, a.counter))
}

// miscountsOf follows a rule's actions, knowing of each object only whether the rule expects it to be held.
func (a *totalChecker) miscountsOf(o *ruleSummary) []miscount {
	var miscounts []miscount
	held, emptied := map[*object]bool{}, false
	isHeld := func(x *object) bool {
		is, moved := held[x]
		return is || !moved && !emptied && o.expectsHeld(x.number)
	}
	move := func(by *action, x *object, toPlayer bool) {
		switch was := isHeld(x); {
		case was && !toPlayer && a.counted(x):
			miscounts = append(miscounts, miscount{by, x, a.of(x)})
		case !was && toPlayer:
			miscounts = append(miscounts, miscount{by, x, -a.of(x)})
		}
		held[x] = toPlayer
	}
	for i := range o.actions {
		act := &o.actions[i]
		if act.op == opDropAll || act.op == opSendAll {
			held, emptied = map[*object]bool{}, true
		}
		x := a.objectNamed(o, act, 0)
		switch {
		case x == nil:
		case act.op == opGet || act.op == opDrop:
			held[x] = act.op == opGet
		case act.op == opBring:
			move(act, x, false)
		case act.op == opTo && act.args[1].isNumber():
			move(act, x, act.args[1].number == carried || act.args[1].number == worn)
		case act.op == opWear && a.undresses && x.wearable && !held[x] && o.mayLie(x.number):
			miscounts = append(miscounts, miscount{act, x, -a.of(x)})
		case act.op == opSwap:
			if y := a.objectNamed(o, act, 1); y != nil {
				xHeld, yHeld := isHeld(x), isHeld(y)
				move(act, x, yHeld)
				move(act, y, xHeld)
			}
		}
	}
	return miscounts
}

// objectNamed returns the object that an argument of an action stands for, or nil.
// Where that is any noun, it returns the one that counts most towards the total.
func (a *totalChecker) objectNamed(o *ruleSummary, act *action, argument int) (found *object) {
	signature := actionForms[act.keyword].signature
	if argument >= len(signature) || signature[argument] != anObject {
		return nil
	}
	arg := act.args[argument]
	if !arg.isNumber() && !arg.isWord() {
		return nil
	}
	const maxNouns = 1000
	seen := 0
	for n := range a.objectsOf(o, &action{args: []*expr{arg}}).All() {
		if i, defined := a.objectIndex.find(n); defined && (found == nil || a.of(&a.objects[i]) > a.of(found)) {
			found = &a.objects[i]
		}
		seen++
		if seen == maxNouns {
			break
		}
	}
	return found
}

// whereaboutsOf returns where a rule's tests allow an object to be, and whether they look at it at all.
// A test of NO1 counts for each object that the first noun may stand for.
func (o *ruleSummary) whereaboutsOf(object int) (allowed machine.Set, tested bool) {
	allowed, tested = o.needs[operand{fnPlace, operandOf(fnPlace, object).args, true}]
	if !tested && o.words(fnNoun1).Has(object) {
		allowed, tested = o.needs[operand{fnPlace, sourceText("", []*expr{{function: fnNoun1}}), true}]
	}
	return allowed, tested
}

// expectsHeld reports whether a rule is meant for an object that the player may have:
// its tests allow that and ask for the object to be at hand, or it only asks for the object by name.
func (o *ruleSummary) expectsHeld(object int) bool {
	allowed, tested := o.whereaboutsOf(object)
	if !tested {
		_, placed := o.needs[operandOf(fnPlace, object)]
		return !placed && o.asksFor(meaning{noun, object}) && o.destroys(object)
	}
	return !allowed.Has(int(machine.Elsewhere)) && allowed.Meets(int(machine.Carried), int(machine.Worn))
}

func (r *rule) destroys(object int) bool {
	return slices.ContainsFunc(r.actions, func(a action) bool {
		return a.op == opTo && a.args[0].number == object && a.args[1].is(nowhere)
	})
}

func (o *ruleSummary) mayLie(object int) bool {
	allowed, tested := o.whereaboutsOf(object)
	return !tested || allowed.Has(int(machine.Here))
}
