package aws

import (
	"fmt"
	"slices"

	"awstest/internal/findings"
	"awstest/internal/machine"
)

// startLine is the line of the header that names the first room.
const startLine = 16

// checkReferences finds the numbers that name nothing.
func (l *linter) checkReferences() {
	if !l.roomIndex.has(l.start) {
		finding := l.warn("undefined-room", startLine, "start",
			"the game starts in room %d, which is not defined; add it, or start in another", l.start)
		finding.Severity = findings.Error
	}
	for _, o := range l.objects {
		if isRoomNumber(o.place) && !l.roomIndex.has(o.place) {
			l.warn("undefined-room", o.line, fmt.Sprint("object ", o.number),
				"%s starts in room %d, which is not defined; "+
					"correct the number, or write 0 for nowhere", quoted(o.name), o.place)
		}
	}
	namesakes := map[int]*word{}
	for i := range l.words {
		if w := &l.words[i]; namesakes[w.code] == nil || len(l.spellings[w.meaning()]) == 0 {
			namesakes[w.code] = w
		}
	}
	for _, r := range l.rules {
		l.checkWordsOf(r, namesakes)
		l.checkNumbersOf(r)
	}
}

func (l *linter) checkNumbersOf(r *rule) {
	if r.section == local && !l.roomIndex.has(r.room) {
		l.warnRule("undefined-room", r, "",
			"this rule belongs to room %d, which is not defined; correct the number on the line before", r.room)
	}
	// Elsewhere, 0, 1500 and 1600 are places of objects, and an exit may be negative only to be listed.
	isRoom := func(n int) bool { return n > 0 && isRoomNumber(n) }
	for _, a := range r.actions {
		if a.op == opGoto && a.args[0].isNumber() && !isRoom(a.args[0].number) && !l.roomIndex.has(a.args[0].number) {
			l.warnRule("undefined-room", r, "goto", "GOTO %d leads to no room; correct the number", a.args[0].number)
		}
	}
	seen := map[string]bool{}
	r.eachNumber(func(kind byte, n int) {
		detail := fmt.Sprint(kind, " ", n)
		if seen[detail] {
			return
		}
		seen[detail] = true
		switch {
		case kind == aRoom && isRoom(n) && !l.roomIndex.has(n):
			l.warnRule("undefined-room", r, detail, "there is no room %d; add it, or correct the number", n)
		case kind == aMessage && !l.messageIndex.has(n):
			l.warnRule("undefined-message", r, detail,
				"there is no message %d, so nothing is printed; add it, or correct the number", n)
		case kind == anObject && !l.objectIndex.has(n):
			l.warnRule("undefined-object", r, detail,
				"there is no object %d%s; add it, or correct the number", n, l.fallbackObjectNote())
		case kind == aDirection && (n < 1 || n > directions):
			l.warnRule("undefined-direction", r, detail,
				"there is no direction %d; use a number from 1 (north) to %d (southwest)", n, directions)
		}
	})
}

func (l *linter) fallbackObjectNote() string {
	if len(l.objects) == 0 {
		return ""
	}
	return ", so the rule uses the first in the file, " + quoted(l.objects[0].name)
}

// checkWordsOf finds the codes that no word gives. Namesakes holds an entry for each code, to explain why.
func (l *linter) checkWordsOf(r *rule, namesakes map[int]*word) {
	for _, p := range r.condition {
		missing := slices.DeleteFunc(p.meanings(), func(m meaning) bool { return len(l.spellings[m]) > 0 })
		for _, m := range missing {
			effect, fix := "this rule can never fire", "add one, or remove the rule"
			if len(missing) < len(p) {
				effect, fix = "one of this rule's alternatives never matches", "add one, or remove the test"
			} else {
				l.dead[r] = true
			}
			why := ""
			switch w := namesakes[m.code]; {
			case w == nil:
			case w.kind != m.kind:
				why = fmt.Sprintf(" (%s is %v)", quoted(w.text), w.meaning())
			case w.typeable():
				first := l.entries[w.text]
				why = fmt.Sprintf(" (%s at line %d is hidden by the entry at line %d)", quoted(w.text), w.line, first.line)
			default:
				why = fmt.Sprintf(" (%s at line %d cannot be typed)", quoted(w.text), w.line)
			}
			l.warnRule("undefined-word", r, m.String(), "%s: no word in the dictionary is %v%s; %s", effect, m, why, fix)
		}
	}
}

// checkExits finds exits to undefined rooms. Games have them on purpose, to
// list a direction in which a rule stops the player, so only the others count.
func (l *linter) checkExits() {
	for d, mover := range l.movers() {
		if mover == nil {
			continue
		}
		var stopped []machine.Set
		for _, o := range l.summaries {
			if o.endsPass && o.before(mover) && o.catches(mover) {
				stopped = append(stopped, o.rooms())
			}
		}
		open := mover.rooms().Minus(unionOf(stopped))
		for _, r := range l.rooms {
			if to := r.exits[d]; to != 0 && !l.roomIndex.has(to) && open.Has(r.number) {
				l.warn("undefined-room", r.exitLine(d), fmt.Sprint("exit ", r.number, " ", d),
					"the way %s from %s leads to room %d, which is not defined, and no rule stops the player; "+
						"correct the number, or add a local rule",
					directionNames[d], l.roomName(r.number), to).Room = findings.NumberedRoom(r.number)
			}
		}
	}
}

// movers returns, for each direction, the first low rule that moves the player that way, or nil.
func (l *linter) movers() (movers [directions]*ruleSummary) {
	for _, o := range l.summaries {
		for _, a := range o.actions {
			if o.section == low && a.op < directions && movers[a.op] == nil {
				movers[a.op] = o
			}
		}
	}
	return movers
}

// checkStockMessages finds the replies that the engine will need and the game lacks.
func (l *linter) checkStockMessages() {
	moves := slices.ContainsFunc(l.rules, (*rule).movesByExit)
	takes, lists := l.hasAction(opGet), l.hasAction(opInventory)
	heavy := slices.ContainsFunc(l.objects, func(o object) bool { return o.weight > l.maxWeight })
	big := slices.ContainsFunc(l.objects, func(o object) bool { return o.size > l.maxSize })
	for _, stock := range []struct {
		number int
		needed bool
		when   string
	}{
		{messageOkay, l.hasAction(opOkay), "for OKAY"},
		{messageTooHeavy, takes && heavy, "when an object is too heavy"},
		{messageTooBig, takes && big, "when an object is too big"},
		{messageNotHere, takes, "when GET finds nothing to take"},
		{messageNotCarried, l.hasAction(opDrop), "when DROP finds nothing to drop"},
		{messageNoWay, moves, "when there is no exit"},
		{messageNoVerb, true, "for a command without a verb"},
		{messageCannot, true, "when no rule answers"},
		{messageInventory, lists, "above the inventory"},
		{messageEmptyHanded, lists, "for an empty inventory"},
	} {
		if stock.needed && !l.messageIndex.has(stock.number) {
			l.warn("undefined-message", l.messagesLine, fmt.Sprint(stock.number),
				"there is no message %d, which the engine prints %s; add it", stock.number, stock.when)
		}
	}
}
