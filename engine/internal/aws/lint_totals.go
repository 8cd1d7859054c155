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

var totals = []total{
	{"weight", counterWeight, counterMaxWeight, 18, func(o *object) int { return o.weight }},
	{"size", counterSize, counterMaxSize, 19, func(o *object) int { return o.size }},
}

// checkTotals finds the rules that move an object into the player's hands or out of them without counting it.
func (l *linter) checkTotals() {
	audit := l.newAudit()
	for _, audit.total = range totals {
		if !audit.limitCanBeMet() && !audit.isTested() {
			continue
		}
		for _, o := range l.outlines {
			if !o.impossible() && !o.changesCounter(audit.counter) {
				audit.check(o)
			}
		}
	}
}

// audit checks one total.
type audit struct {
	*linter
	total
	gettable  machine.Set // the numbers that GET can be given
	undresses bool        // what is worn can be taken off and dropped
}

func (l *linter) newAudit() *audit {
	var gets []machine.Set
	for _, o := range l.outlines {
		for i := range o.actions {
			if a := &o.actions[i]; a.op == opGet || a.op == opGetAll {
				gets = append(gets, l.objectsOf(o, a))
			}
		}
	}
	return &audit{linter: l, gettable: unionOf(gets), undresses: l.hasAction(opUnwear) && l.hasAction(opDrop)}
}

// limitCanBeMet reports whether the objects that can be taken exceed the limit together.
func (a *audit) limitCanBeMet() bool {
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

func (a *audit) isTested() bool {
	return slices.ContainsFunc(a.outlines, func(o *outline) bool {
		_, tested := o.needs[subjectOf(fnCounter, a.counter)]
		return tested
	})
}

func (a *audit) counted(o *object) bool { return o.portable && a.gettable.Has(o.number) }

func (r *rule) changesCounter(n int) bool {
	return slices.ContainsFunc(r.actions, func(a action) bool {
		which, _ := a.counterAndValue()
		return which != nil && (!which.isNumber() || which.number == n)
	})
}

// slip is an action that leaves the total too high, or too low, by one object.
type slip struct {
	action *action
	object *object
	excess int
}

func (a *audit) check(o *outline) {
	slips, excess := a.slipsOf(o), 0
	for _, s := range slips {
		excess += s.excess
	}
	// One object may be exchanged for another of the same weight.
	i := slices.IndexFunc(slips, func(s slip) bool { return s.excess*excess > 0 })
	if i < 0 {
		return
	}
	s := slips[i]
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
		write(s.action.keyword, s.action.args), fmt.Sprintf(problem, quoted(s.object.name), a.name, a.counter))
}

// slipsOf follows a rule's actions, knowing of each object only whether the rule expects it to be held.
func (a *audit) slipsOf(o *outline) []slip {
	var slips []slip
	held, emptied := map[*object]bool{}, false
	isHeld := func(x *object) bool {
		is, moved := held[x]
		return is || !moved && !emptied && o.expectsHeld(x.number)
	}
	move := func(by *action, x *object, toPlayer bool) {
		switch was := isHeld(x); {
		case was && !toPlayer && a.counted(x):
			slips = append(slips, slip{by, x, a.of(x)})
		case !was && toPlayer:
			slips = append(slips, slip{by, x, -a.of(x)})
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
			slips = append(slips, slip{act, x, -a.of(x)})
		case act.op == opSwap:
			if y := a.objectNamed(o, act, 1); y != nil {
				xHeld, yHeld := isHeld(x), isHeld(y)
				move(act, x, yHeld)
				move(act, y, xHeld)
			}
		}
	}
	return slips
}

// objectNamed returns the object that an argument of an action stands for, or nil.
// Where that is any noun, it returns the one that counts most towards the total.
func (a *audit) objectNamed(o *outline, act *action, argument int) (found *object) {
	signature := actionForms[act.keyword].signature
	if argument >= len(signature) || signature[argument] != anObject {
		return nil
	}
	arg := act.args[argument]
	if !arg.isNumber() && !arg.isWord() {
		return nil
	}
	const mostNouns = 1000
	seen := 0
	for n := range a.objectsOf(o, &action{args: []*expr{arg}}).All() {
		if i, defined := a.objectIndex.find(n); defined && (found == nil || a.of(&a.objects[i]) > a.of(found)) {
			found = &a.objects[i]
		}
		seen++
		if seen == mostNouns {
			break
		}
	}
	return found
}

// whereaboutsOf returns where a rule's tests allow an object to be, and whether they look at it at all.
// A test of NO1 counts for each object that the first noun may stand for.
func (o *outline) whereaboutsOf(object int) (allowed machine.Set, tested bool) {
	allowed, tested = o.needs[subject{fnPlace, subjectOf(fnPlace, object).of, true}]
	if !tested && o.words(fnNoun1).Has(object) {
		allowed, tested = o.needs[subject{fnPlace, write("", []*expr{{function: fnNoun1}}), true}]
	}
	return allowed, tested
}

// expectsHeld reports whether a rule is meant for an object that the player may have:
// its tests allow that and ask for the object to be at hand, or it only asks for the object by name.
func (o *outline) expectsHeld(object int) bool {
	allowed, tested := o.whereaboutsOf(object)
	if !tested {
		_, placed := o.needs[subjectOf(fnPlace, object)]
		return !placed && o.asksFor(meaning{noun, object}) && o.destroys(object)
	}
	return !allowed.Has(int(machine.Elsewhere)) && allowed.Meets(int(machine.Carried), int(machine.Worn))
}

func (r *rule) destroys(object int) bool {
	return slices.ContainsFunc(r.actions, func(a action) bool {
		return a.op == opTo && a.args[0].number == object && a.args[1].isNumber() && a.args[1].number == nowhere
	})
}

func (o *outline) mayLie(object int) bool {
	allowed, tested := o.whereaboutsOf(object)
	return !tested || allowed.Has(int(machine.Here))
}
