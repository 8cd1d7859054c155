package aws

import (
	"slices"

	"awstest/internal/findings"
	"awstest/internal/machine"
)

// checkSurprises advises, once for each, on the places where aws2c and awstest
// agree with each other and not with the format's description.
func (l *linter) checkSurprises() {
	_, uncountedAt := l.uncounted(func(*object) bool { return true })
	namesCounter128 := func(o *ruleSummary) bool { return o.namesCounter(bankSize, bankSize) }
	namesWrongTotal := func(o *ruleSummary) bool {
		namesTotal := o.namesCounter(counterCarried, counterWeight) || o.namesCounter(counterSize, counterSize)
		return namesTotal && uncountedAt != 0
	}
	for _, surprise := range []struct {
		id      string
		applies func(*ruleSummary) bool
		advice  string
	}{
		{"or", (*ruleSummary).hasOrAfterAnd, "OR binds tighter than AND, so A AND B OR C means A AND (B OR C), " +
			"not the left-to-right reading of the format's description"},
		{"128", namesCounter128, "counter 128 goes down by one each turn, as 126 and 127 do"},
		{"totals", namesWrongTotal,
			"counters 119, 120 and 124 leave out what is carried at the start or handed over by TO, as this game does"},
		{"wear", (*ruleSummary).wearsFromFloor,
			"WEAR also puts on an object that is lying in the room, unless the rule tests CARR"},
		{"never", l.darkensInSilence(),
			"the engine never prints message 1013, so darkness only hides the description; a high rule can print it"},
	} {
		var lines []int
		for _, o := range l.summaries {
			if surprise.applies(o) {
				lines = append(lines, o.line)
			}
		}
		if len(lines) > 0 {
			message := surprise.advice + alsoAt(lines) + "; check that this is meant"
			l.warn("not-as-described", lines[0], surprise.id, "%s", message).Severity = findings.Advice
		}
	}
}

func (o *ruleSummary) hasOrAfterAnd() bool {
	return len(o.condition) > 1 && slices.ContainsFunc(o.condition[1:], func(p clause) bool { return len(p) > 1 })
}

func (o *ruleSummary) namesCounter(lo, hi int) (found bool) {
	o.eachNumber(func(kind byte, n int) { found = found || kind == aCounter && lo <= n && n <= hi })
	return found
}

func (o *ruleSummary) wearsFromFloor() bool {
	for _, a := range o.actions {
		if a.op == opGet || a.op == opBring || a.op == opTo {
			return false
		}
		// A rule that asks for the object to be here knows that it may be.
		notHeld := machine.Range(int(machine.Elsewhere), int(machine.Here))
		if a.op == opWear && o.allows(operand{fnPlace, sourceText("", a.args), true}).Covers(notHeld) {
			return true
		}
	}
	return false
}

// darkensInSilence returns a test for the rules that put out the light, in a game
// that has message 1013 and says nothing of the dark.
func (l *linter) darkensInSilence() func(*ruleSummary) bool {
	silent := l.messageIndex.has(messageDark)
	for a := range l.actionsWith(opMessage, opMessageNoLF) {
		silent = silent && a.args[0].number != messageDark
	}
	silent = silent && !slices.ContainsFunc(l.summaries, func(o *ruleSummary) bool {
		return o.section == high && o.needsDark() && o.does(opMessage)
	})
	return func(o *ruleSummary) bool {
		return silent && slices.ContainsFunc(o.actions, func(a action) bool {
			return a.op == opReset && a.args[0].number == markerDaylight
		})
	}
}

// uncounted returns an object that is carried without a GET, and so is missing
// from the running totals, and the line that does it.
func (l *linter) uncounted(matters func(*object) bool) (*object, int) {
	for i := range l.objects {
		if o := &l.objects[i]; o.place == carried && matters(o) {
			return o, o.line
		}
	}
	for a, r := range l.actionsWith(opTo) {
		i, defined := l.objectIndex.find(a.args[0].number)
		if defined && a.args[0].isNumber() && a.args[1].is(carried) && matters(&l.objects[i]) {
			return &l.objects[i], r.line
		}
	}
	return nil, 0
}

func (o *ruleSummary) needsDark() bool {
	return !o.allows(operandOf(fnMarker, markerDaylight)).Has(1) || !o.allows(operandOf(fnMarker, markerLamp)).Has(1)
}
