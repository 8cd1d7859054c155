package aws

import (
	"fmt"
	"slices"

	"awstest/internal/findings"
	"awstest/internal/machine"
)

// checkCompiler lists the places where the game that aws2c builds is not the game as written.
func (l *linter) checkCompiler() {
	for _, r := range l.rules {
		for _, d := range r.discrepancies {
			if d.refused {
				l.warnRule(kindRefused, r, d.how, "%s; %s", d.how, d.fix).Severity = l.buildSeverity()
			} else {
				l.warnRule(kindMiscompiled, r, d.how, "%s; %s", d.how, d.fix)
			}
		}
	}
	l.checkCompiledDarkness()
	l.checkCompiledTotals()
	l.checkCompiledExits()
	l.checkCompiledWords()
	if i, defined := l.messageIndex.find(messagePrompt); defined && l.options.noClock && l.messages[i].text != "" {
		l.warn(kindMiscompiled, l.messages[i].line, "prompt", "with aws2c -k or -kk, counter 125 stands still, so "+
			"this message comes before every command, not only the first few; make it empty, or leave out that option")
	}
	draws := slices.IndexFunc(l.rules, func(r *rule) bool {
		return slices.ContainsFunc(r.tests(), func(t joinedTest) bool { return t.draws() })
	})
	if draws >= 0 && l.options.given {
		finding := l.warn(kindMiscompiled, l.rules[draws].line, "seed", "aws2c never seeds its random numbers, "+
			"so PROB goes the same way in every game with the same commands; check that this is meant")
		finding.Severity = findings.Advice
	}
}

func (l *linter) checkCompiledDarkness() {
	if !l.options.noLight {
		if r := l.darkMove(); r != nil {
			l.warn(kindMiscompiled, r.line, "dark",
				"this rule brings darkness, in which aws2c moves the player by the exits of "+
					"the last room described; refuse moves in the dark, or make them with GOTO")
		}
	} else if r := l.firstDarkeningRule(); r != nil {
		l.warn(kindMiscompiled, r.line, "no dark",
			"this rule clears marker 121, but with aws2c -l there is no darkness; leave out -l")
	}
}

func (l *linter) checkCompiledTotals() {
	if !l.hasAction(opGet) {
		return
	}
	if l.options.noWeights {
		checker := l.newTotalChecker()
		for _, checker.total = range totals {
			if checker.limitCanBeMet() || checker.leaksUpToLimit() {
				l.warn(kindMiscompiled, checker.line, "no "+checker.name,
					"aws2c -w checks no %s, so in the shipped game the player can carry more than this limit; "+
						"leave out -w", checker.name)
			}
		}
		return
	}
	if !l.hasAction(opDrop, opDropAll, opSendAll) {
		return
	}
	fix := "use BRIN and GET, or give it no weight or size"
	o, line := l.uncounted(func(o *object) bool { return o.weight > 0 || o.size > 0 })
	if o == nil {
		o, line, fix = l.newTotalChecker().wornOrSwappedIn()
	}
	if o != nil {
		const message = "%s reaches the player's hands without adding its weight or size, so dropping it can " +
			"make the total negative, and aws2c then refuses GET; %s"
		l.warn(kindMiscompiled, line, "negative", message, quoted(o.name), fix)
	}
}

// leaksUpToLimit reports whether the game has a limit, and a rule that may put a carried object back in a room
// while it still counts. Taking the object again then raises the total, until it meets the limit.
func (a *totalChecker) leaksUpToLimit() bool {
	if a.world.Variables[counterVar(a.limit)].Initial >= noLimit {
		return false
	}
	return slices.ContainsFunc(a.summaries, func(o *ruleSummary) bool {
		if o.impossible() || o.changesCounter(a.counter) {
			return false
		}
		for i := range o.actions {
			act := &o.actions[i]
			if act.op == opDrop || act.op == opDropAll || act.op == opSendAll {
				return false
			}
			toRoom := act.op == opBring || act.op == opTo && a.roomIndex.has(act.args[1].number)
			if x := a.objectNamed(o, act, 0); toRoom && x != nil && a.of(x) > 0 && a.mayCarry(o, x) {
				return true
			}
		}
		return false
	})
}

// mayCarry reports whether the player can have an object in hand when a rule fires.
func (a *totalChecker) mayCarry(o *ruleSummary, x *object) bool {
	allowed, tested := o.whereaboutsOf(x.number)
	return (a.counted(x) || x.place == carried) && (!tested || allowed.Has(int(machine.Carried)))
}

// wornOrSwappedIn returns an object that WEAR or SWAP can give to the player for less than it counts towards
// a total, the line that does it, and what to do about it.
func (a *totalChecker) wornOrSwappedIn() (x *object, line int, fix string) {
	removable := a.objectsGivenTo(opUnwear)
	for _, a.total = range totals {
		for _, o := range a.summaries {
			if o.impossible() || o.changesCounter(a.counter) {
				continue
			}
			for _, s := range a.miscountsOf(o) {
				if s.action.op == opWear && s.excess < 0 && removable.Has(s.object.number) {
					return s.object, o.line, "test CARR before WEAR"
				}
			}
			if x := a.swappedIn(o); x != nil {
				return x, o.line, "DROP what it replaces before the SWAP, or give both the same weight and size"
			}
		}
	}
	return nil, 0, ""
}

// swappedIn returns an object that a rule may put in the place of a carried one that counts for less, or nil.
func (a *totalChecker) swappedIn(o *ruleSummary) *object {
	// moved holds the objects that an earlier action has put somewhere, and whether that is the player's hands.
	moved := map[*object]bool{}
	mayBeCarried := func(x *object) bool {
		if inHands, known := moved[x]; known {
			return inHands
		}
		return a.mayCarry(o, x)
	}
	for i := range o.actions {
		act := &o.actions[i]
		switch x, y := a.objectNamed(o, act, 0), a.objectNamed(o, act, 1); {
		case act.op == opDropAll || act.op == opSendAll:
			return nil
		case x == nil:
		case act.op == opGet || act.op == opDrop || act.op == opBring || act.op == opTo:
			moved[x] = act.op == opGet || act.op == opTo && act.args[1].is(carried)
		case act.op != opSwap || y == nil:
		case a.of(y) > a.of(x) && mayBeCarried(x):
			return y
		case a.of(x) > a.of(y) && mayBeCarried(y):
			return x
		}
	}
	return nil
}

func (l *linter) checkCompiledExits() {
	for _, r := range l.rooms {
		for d, to := range r.exits {
			identity := fmt.Sprint("exit ", r.number, " ", d)
			switch {
			case to != 0 && d >= basicDirections && l.options.sixDirections:
				l.warn(kindMiscompiled, r.exitLine(d), identity,
					"aws2c -d leaves out the way %s; remove it, or leave out -d", directionNames[d])
			case l.cutsRoom(to):
				l.warn(kindMiscompiled, r.exitLine(d), identity,
					"aws2c cuts the way %s to %s; use an unused number from 1 to 255",
					directionNames[d], roomCut(to))
			}
		}
	}
}

func (l *linter) checkCompiledWords() {
	for i := range l.words {
		w := &l.words[i]
		// A word that is only lost off the end is the fault of the malformed entry, which has its own finding.
		if taken, differs := l.misheard(w.text); differs && taken != nil && l.entries[w.text] == w && w.typeable() {
			l.warn(kindMiscompiled, w.line, "word "+w.text, "%s (line %d), since both are kept as the same bytes; "+
				"change one of them, or leave out that option", l.mishearing(w.text, taken), taken.line)
		}
	}
}

// firstDarkeningRule returns the first rule that puts out the daylight, or nil.
func (l *linter) firstDarkeningRule() *rule {
	for a, r := range l.actionsWith(opReset) {
		if a.args[0].is(markerDaylight) {
			return r
		}
	}
	return nil
}

// darkMove returns the first rule that puts out the light, if the player can then move by a room's exits.
func (l *linter) darkMove() *rule {
	var guards []*ruleSummary
	for _, o := range l.summaries {
		if o.endsPass && len(guards) < maxCompared && o.needsDark() {
			guards = append(guards, o)
		}
	}
	movers := l.movers()
	unguarded := slices.ContainsFunc(movers[:], func(mover *ruleSummary) bool {
		return mover != nil && !mover.needsLight() &&
			!slices.ContainsFunc(guards, func(o *ruleSummary) bool { return o.before(mover) && o.catches(mover) })
	})
	if !unguarded {
		return nil
	}
	return l.firstDarkeningRule()
}

func (o *ruleSummary) needsDark() bool {
	return !o.allows(operandOf(fnMarker, markerDaylight)).Has(1) || !o.allows(operandOf(fnMarker, markerLamp)).Has(1)
}

func (o *ruleSummary) needsLight() bool {
	return slices.ContainsFunc(o.condition, func(p clause) bool {
		return p.all(func(d *decision) bool {
			return d.keyword == "SET?" && d.direct &&
				(d.variable == markerVar(markerDaylight) || d.variable == markerVar(markerLamp))
		})
	})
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
