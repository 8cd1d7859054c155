package aws

import (
	"fmt"
	"maps"
	"slices"

	"awstest/internal/machine"
)

// checkDrops finds the objects that the player can put down and not pick up again.
func (l *linter) checkDrops() {
	suspects := l.heldAndNeverTaken()
	passEnders := ruleIndex{}
	for _, o := range l.summaries {
		if o.endsPass {
			passEnders.add(o)
		}
	}
	// Each object is looked at for one rule only, so that lint stays linear.
	for _, o := range l.summaries {
		for i := range o.actions {
			a := &o.actions[i]
			// Where DROPALL is an event of the story, rather than a command, the loss is meant.
			if a.op != opDrop && (a.op != opDropAll || !o.testsOnlyWords()) || o.section == high || o.impossible() {
				continue
			}
			dropped := l.objectsOf(o, a).Intersect(suspects)
			suspects = suspects.Minus(dropped)
			for n := range dropped.All() {
				if passEnders.hider(o.dropping(a, n)) == nil {
					l.warnRule("dropped-for-good", o.rule, fmt.Sprint(n), "this rule can drop %s (object %d), "+
						"and no rule takes it from where it lies; let it be taken, or refuse to drop it",
						quoted(l.objects[l.objectIndex.index(n)].name), n)
				}
			}
		}
	}
}

// dropping returns the rule narrowed to the case in which an action drops one object.
func (o *ruleSummary) dropping(a *action, n int) *ruleSummary {
	narrowed := *o
	narrowed.needs = maps.Clone(o.needs)
	narrowed.needs[operand{fnPlace, operandOf(fnPlace, n).args, true}] = machine.SetOf(int(machine.Carried))
	if a.op == opDrop && a.args[0].isWord() {
		narrowed.needs[operand{function: a.args[0].function}] = machine.SetOf(n)
	}
	return &narrowed
}

// objectsOf returns the numbers that an action's first argument can have. One that is computed may have any.
func (l *linter) objectsOf(o *ruleSummary, a *action) machine.Set {
	switch {
	case len(a.args) == 0:
	case a.args[0].isNumber():
		return machine.SetOf(a.args[0].number)
	case a.args[0].isWord():
		slot := a.args[0].function
		return o.words(slot).Intersect(l.world.Variables[slot].Values)
	case a.op == opDrop:
		return nil
	}
	return everything
}

// heldAndNeverTaken returns the numbers of the objects that can come into the player's hands, but not from the floor.
func (l *linter) heldAndNeverTaken() machine.Set {
	var held, got, put, fetched []machine.Set
	for _, o := range l.summaries {
		for i := range o.actions {
			switch a := &o.actions[i]; {
			case a.op == opGet || a.op == opGetAll:
				got = append(got, l.objectsOf(o, a))
			case a.op == opWear:
				put = append(put, l.objectsOf(o, a))
			case a.op == opSwap:
				// Either object may go anywhere that the other can.
				fetched = append(fetched, l.objectsOf(o, a), l.objectsOf(o, &action{args: a.args[1:]}))
			case a.op == opTo && (!a.args[1].isNumber() || a.args[1].number == carried || a.args[1].number == worn):
				held = append(held, l.objectsOf(o, a))
				if o.fetches(a.args[0]) {
					fetched = append(fetched, l.objectsOf(o, a))
				}
			}
		}
	}
	given, gettable, wearable, retrieved := unionOf(held), unionOf(got), unionOf(put), unionOf(fetched)
	var numbers []int
	for i, o := range l.objects {
		n := o.number
		taken := o.portable && (gettable.Has(n) || i == 0 && l.hasUndefined(gettable)) || o.wearable && wearable.Has(n) ||
			retrieved.Has(n)
		if !taken && l.objectIndex.index(n) == i && (given.Has(n) || o.place == carried || o.place == worn) {
			numbers = append(numbers, n)
		}
	}
	return machine.SetOf(numbers...)
}

// hasUndefined reports whether some number in a set is no object's, and so stands for the first.
func (l *linter) hasUndefined(numbers machine.Set) bool {
	for n := range numbers.All() {
		if !l.objectIndex.has(n) {
			return true
		}
	}
	return false
}

// fetches reports whether a rule that hands an object to the player is meant for when it is lying about:
// it asks for the object by name, looks at where it is, or depends on nothing that could change.
func (o *ruleSummary) fetches(object *expr) bool {
	if !object.isNumber() {
		return true
	}
	named := slices.Contains(o.meanings(), meaning{noun, object.number})
	looks, testsState := false, false
	for _, p := range o.clauses {
		for _, c := range p {
			looks = looks || c.operand.function == fnPlace && c.operand.args == operandOf(fnPlace, object.number).args
			testsState = testsState || !c.operand.fixedInPass()
		}
	}
	return named || looks || !testsState && o.section != high
}
