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
	for _, surprise := range []struct {
		id      string
		applies func(*outline) bool
		advice  string
	}{
		{"or", (*outline).hasOrAfterAnd, "OR binds tighter than AND, so A AND B OR C means A AND (B OR C), " +
			"not the left-to-right reading of the format's description"},
		{"128", func(o *outline) bool {
			return o.namesCounter(bankSize, bankSize)
		}, "counter 128 goes down by one each turn, as 126 and 127 do"},
		{"totals", func(o *outline) bool {
			return uncountedAt != 0 &&
				(o.namesCounter(counterCarried, counterWeight) || o.namesCounter(counterSize, counterSize))
		}, "counters 119, 120 and 124 leave out what is carried at the start or handed over by TO, as this game does"},
		{"wear", (*outline).wearsFromFloor,
			"WEAR also puts on an object that is lying in the room, unless the rule tests CARR"},
		{"never", l.darkensInSilence(),
			"the engine never prints message 1013, so darkness only hides the description; a high rule can print it"},
	} {
		var lines []int
		for _, o := range l.outlines {
			if surprise.applies(o) {
				lines = append(lines, o.line)
			}
		}
		if len(lines) > 0 {
			l.warn("not-as-described", lines[0], surprise.id, "%s%s; check that this is meant", surprise.advice,
				alsoAt(lines)).Severity = findings.Advice
		}
	}
}

func (o *outline) hasOrAfterAnd() bool {
	return len(o.condition) > 1 && slices.ContainsFunc(o.condition[1:], func(p piece) bool { return len(p) > 1 })
}

func (o *outline) namesCounter(lo, hi int) (found bool) {
	o.eachNumber(func(kind byte, n int) { found = found || kind == aCounter && lo <= n && n <= hi })
	return found
}

func (o *outline) wearsFromFloor() bool {
	for _, a := range o.actions {
		if a.op == opGet || a.op == opBring || a.op == opTo {
			return false
		}
		// A rule that asks for the object to be here knows that it may be.
		notHeld := machine.Range(int(machine.Elsewhere), int(machine.Here))
		if a.op == opWear && o.allows(subject{fnPlace, write("", a.args), true}).Covers(notHeld) {
			return true
		}
	}
	return false
}

// darkensInSilence returns a test for the rules that put out the light, in a game
// that has message 1013 and says nothing of the dark.
func (l *linter) darkensInSilence() func(*outline) bool {
	silent := l.messageIndex.has(messageDark)
	for a := range l.actionsWith(opMessage, opMessageNoLF) {
		silent = silent && a.args[0].number != messageDark
	}
	silent = silent && !slices.ContainsFunc(l.outlines, func(o *outline) bool {
		return o.section == high && o.needsDark() &&
			slices.ContainsFunc(o.actions, func(a action) bool { return a.op == opMessage })
	})
	return func(o *outline) bool {
		return silent && slices.ContainsFunc(o.actions, func(a action) bool {
			return a.op == opReset && a.args[0].number == markerDaylight
		})
	}
}
