package aws

import (
	"slices"

	"awstest/internal/findings"
	"awstest/internal/machine"
)

// checkCompiler lists the places where the game that aws2c builds is not the game as written.
func (l *linter) checkCompiler() {
	for _, r := range l.rules {
		for _, d := range r.departures {
			kind := "aws2c-miscompiles"
			if d.refused {
				kind = "aws2c-refuses"
			}
			l.warnRule(kind, r, d.how, "%s; %s", d.how, d.mend)
		}
	}
	if r := l.darkMove(); r != nil {
		l.warn("aws2c-miscompiles", r.line, "dark", "this rule brings darkness, in which aws2c moves the player by the exits of the last room described; "+
			"refuse moves in the dark, or make them with GOTO")
	}
	if o, line := l.uncounted(func(o *object) bool { return o.weight > 0 || o.size > 0 }); o != nil && l.hasAction(opGet) && l.hasAction(opDrop, opDropAll, opSendAll) {
		l.warn("aws2c-miscompiles", line, "negative", "%s reaches the player's hands without adding its weight or size, so dropping it can make the total negative, "+
			"and aws2c then refuses GET; use BRIN and GET, or give it no weight or size", quoted(o.name))
	}
}

// darkMove returns the first rule that puts out the light, if the player can then move by a room's exits.
func (l *linter) darkMove() *rule {
	var guards []*outline
	for _, o := range l.outlines {
		if o.cuts && len(guards) < mostCompared && o.needsDark() {
			guards = append(guards, o)
		}
	}
	movers := l.movers()
	unguarded := slices.ContainsFunc(movers[:], func(mover *outline) bool {
		return mover != nil && !mover.needsLight() && !slices.ContainsFunc(guards, func(o *outline) bool { return o.before(mover) && o.catches(mover) })
	})
	for a, r := range l.actionsWith(opReset) {
		if unguarded && a.args[0].isNumber() && a.args[0].number == markerDaylight {
			return r
		}
	}
	return nil
}

func (o *outline) needsDark() bool {
	return !o.allows(subjectOf(fnMarker, markerDaylight)).Has(1) || !o.allows(subjectOf(fnMarker, markerLamp)).Has(1)
}

func (o *outline) needsLight() bool {
	return slices.ContainsFunc(o.condition, func(p piece) bool {
		return p.all(func(d *decision) bool {
			return d.keyword == "SET?" && d.direct && (d.variable == markerVar(markerDaylight) || d.variable == markerVar(markerLamp))
		})
	})
}

// uncounted returns an object that is carried without a GET, and so is missing from the running totals, and the line that does it.
func (l *linter) uncounted(matters func(*object) bool) (*object, int) {
	for i := range l.objects {
		if o := &l.objects[i]; o.place == carried && matters(o) {
			return o, o.line
		}
	}
	for a, r := range l.actionsWith(opTo) {
		i, defined := l.objectIndex.find(a.args[0].number)
		if defined && a.args[0].isNumber() && a.args[1].isNumber() && a.args[1].number == carried && matters(&l.objects[i]) {
			return &l.objects[i], r.line
		}
	}
	return nil, 0
}

// checkSurprises advises, once for each, on the places where aws2c and awstest
// agree with each other and not with the format's description.
func (l *linter) checkSurprises() {
	_, uncountedAt := l.uncounted(func(*object) bool { return true })
	for _, surprise := range []struct {
		id      string
		applies func(*outline) bool
		advice  string
	}{
		{"or", (*outline).hasOrAfterAnd, "OR binds tighter than AND, so A AND B OR C means A AND (B OR C), not the left-to-right reading of the format's description"},
		{"128", func(o *outline) bool { return o.namesCounter(bankSize, bankSize) }, "counter 128 goes down by one each turn, as 126 and 127 do"},
		{"totals", func(o *outline) bool {
			return uncountedAt != 0 && (o.namesCounter(counterCarried, counterWeight) || o.namesCounter(counterSize, counterSize))
		}, "counters 119, 120 and 124 leave out what is carried at the start or handed over by TO, as this game does"},
		{"wear", (*outline).wearsFromFloor, "WEAR also puts on an object that is lying in the room, unless the rule tests CARR"},
		{"never", l.darkensInSilence(), "the engine never prints message 1013, so darkness only hides the description; a high rule can print it"},
	} {
		var lines []int
		for _, o := range l.outlines {
			if surprise.applies(o) {
				lines = append(lines, o.line)
			}
		}
		if len(lines) > 0 {
			l.warn("not-as-described", lines[0], surprise.id, "%s%s; check that this is meant", surprise.advice, alsoAt(lines)).Severity = findings.Advice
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
		if a.op == opWear && o.allows(subject{fnPlace, write("", a.args), true}).Covers(machine.Range(int(machine.Elsewhere), int(machine.Here))) {
			return true
		}
	}
	return false
}

// darkensInSilence returns a test for the rules that put out the light, in a game that has message 1013 and says nothing of the dark.
func (l *linter) darkensInSilence() func(*outline) bool {
	silent := l.messageIndex.has(messageDark)
	for a := range l.actionsWith(opMessage, opMessageNoLF) {
		silent = silent && a.args[0].number != messageDark
	}
	silent = silent && !slices.ContainsFunc(l.outlines, func(o *outline) bool {
		return o.section == high && o.needsDark() && slices.ContainsFunc(o.actions, func(a action) bool { return a.op == opMessage })
	})
	return func(o *outline) bool {
		return silent && slices.ContainsFunc(o.actions, func(a action) bool { return a.op == opReset && a.args[0].number == markerDaylight })
	}
}
