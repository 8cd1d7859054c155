package aws

import (
	"maps"
	"slices"

	"awstest/internal/findings"
	"awstest/internal/machine"
)

// aws2c moves the player by the exits of the last room that it described. The checks here find where that may be
// another room than the one that the player is in.

func (l *linter) checkCompiledDarkness() {
	if l.firstRuleTo(action.darkens) == nil {
		return
	}
	possible := l.possible()
	switch r := possible.firstLiveRuleTo(action.darkens); {
	case r == nil:
	case l.options.noLight:
		l.warn(kindMiscompiled, r.line, "no dark",
			"this rule clears marker 121, but with aws2c -l there is no darkness; leave out -l").
			Foretells = l.foretellDark(warningNoDarkness, action.darkens)
	case !possible.values[varRoom].Single() && l.movesInDark(possible):
		l.warn(kindMiscompiled, r.line, "dark",
			"this rule brings darkness, in which aws2c moves the player by the exits of "+
				"the last room described; refuse moves in the dark, or make them with GOTO").
			Foretells = l.foretellDark(warningStaleExits, action.darkens)
	}
}

// foretellDark foretells a warning about rooms that are not described. A load may bring one about in a
// way that the explorer does not follow, so in a game that loads any rule with the action to blame will do.
func (l *linter) foretellDark(warning string, isToBlame func(action) bool) *findings.Foretelling {
	foretold := byWarning(warning)
	if l.hasAction(opLoad) || l.hasAction(opRAMLoad) {
		for _, r := range l.rules {
			if slices.ContainsFunc(r.actions, isToBlame) {
				foretold.Rules = append(foretold.Rules, l.at(r.line))
			}
		}
	}
	return foretold
}

// checkSkippedDescriptions finds a rule that sets marker 120 after a move, so that the new room is not described.
func (l *linter) checkSkippedDescriptions() {
	skips := func(a action) bool { return a.op == opSet && a.args[0].is(markerDescribed) }
	if l.firstRuleTo(skips) == nil {
		return
	}
	possible := l.possible()
	if possible.firstLiveRuleTo(action.takesExit) == nil {
		return
	}
	moves := func(o *ruleSummary, actions []action) bool {
		from := o.rooms().Intersect(possible.values[varRoom])
		return slices.ContainsFunc(actions, func(a action) bool {
			return a.takesExit() && len(possible.exitsFrom(from, int(a.op))) > 0
		})
	}
	// A move that does not end the pass may come before any later rule of that pass.
	movesOn := map[bool]bool{}
	for _, o := range l.summaries {
		inHighPass := o.section == high
		movesOn[inHighPass] = movesOn[inHighPass] || !o.endsPass && moves(o, possible.liveActions(o.id))
	}
	for _, o := range l.summaries {
		live := possible.liveActions(o.id)
		last := len(live) - 1
		for last >= 0 && !skips(live[last]) {
			last--
		}
		describes := func(a action) bool { return a.op == opGoto || a.op == opLook }
		if last < 0 || slices.ContainsFunc(live[last:], describes) && !slices.ContainsFunc(live[last:], action.mayFail) {
			continue
		}
		if movesOn[o.section == high] || moves(o, live[:last]) {
			l.warn(kindMiscompiled, o.line, "undescribed", "SET 120 after a move keeps the new room from being "+
				"described, and aws2c then moves the player by the exits of the last room that was; remove it").
				Foretells = l.foretellDark(warningStaleExits, skips)
			return
		}
	}
}

// darkens reports whether an action puts out the daylight.
func (a action) darkens() bool { return a.op == opReset && a.args[0].is(markerDaylight) }

func (a action) lights() bool {
	return a.op == opSet && (a.args[0].is(markerDaylight) || a.args[0].is(markerLamp))
}

func (a action) takesExit() bool { return a.op < directions }

func (a action) changesRoom() bool { return a.takesExit() || a.op == opGoto || a.op == opFind }

// darkSearch goes through the rooms that the player may be in without daylight.
type darkSearch struct {
	*valueAnalysis
	splitter
	// movers are the rules that may change the room.
	movers []*ruleSummary
	seen   machine.Set
	open   []int
}

// movesInDark reports whether the player may take an exit from a room that darkness has kept from being described.
func (l *linter) movesInDark(possible *valueAnalysis) bool {
	d := &darkSearch{valueAnalysis: possible, splitter: splitter{leastSteps}}
	takesExits, lateLight := false, false
	for _, o := range l.summaries {
		live := possible.liveActions(o.id)
		takesExits = takesExits || slices.ContainsFunc(live, action.takesExit)
		if slices.ContainsFunc(live, action.changesRoom) {
			d.movers = append(d.movers, o)
			if !o.endsPass {
				d.add(possible.values[varRoom]) // A later rule may bring darkness, wherever this one leads.
			}
		}
		// A room is described only between passes, so light that comes too late for that does not help.
		if i := slices.IndexFunc(live, action.lights); i >= 0 {
			lateLight = lateLight || !o.endsPass || slices.ContainsFunc(live[i:], action.takesExit)
		}
	}
	if !takesExits || lateLight {
		return takesExits
	}
	for _, o := range l.summaries {
		if slices.ContainsFunc(possible.liveActions(o.id), action.darkens) {
			d.add(d.roomsAfter(o, o.rooms().Intersect(possible.values[varRoom]), true))
		}
	}
	for len(d.open) > 0 {
		room := d.open[0]
		d.open = d.open[1:]
		if d.leavesUnlit(room) || d.steps <= 0 {
			return true
		}
	}
	return false
}

func (d *darkSearch) add(rooms machine.Set) {
	rooms = rooms.Minus(d.seen)
	d.seen = d.seen.Union(rooms)
	if rooms.Size() > len(d.rooms) {
		rooms = rooms.Intersect(d.roomSet)
	}
	d.open = slices.AppendSeq(d.open, rooms.All())
}

// leavesUnlit reports whether an exit may be taken from a room without daylight or a lamp.
// It adds the rooms that the player may go on to without daylight.
func (d *darkSearch) leavesUnlit(room int) bool {
	here := machine.SetOf(room)
	for _, o := range d.movers {
		d.steps--
		if !o.rooms().Has(room) {
			continue
		}
		s := d.anywhere()
		s.narrowed[varRoom], s.narrowed[markerVar(markerDaylight)] = here, machine.SetOf(0)
		if !d.mayFire(o, room, s) {
			continue
		}
		s.narrowed[markerVar(markerLamp)] = machine.SetOf(0)
		if slices.ContainsFunc(d.liveActions(o.id), action.takesExit) && d.mayFire(o, room, s) {
			return true
		}
		d.add(d.roomsAfter(o, here, false))
	}
	return false
}

func (d *darkSearch) mayFire(o *ruleSummary, room int, s situation) bool {
	inRoom := *o
	inRoom.needs = maps.Clone(o.needs)
	inRoom.needs[roomOperand] = machine.SetOf(room)
	firing, _ := d.split([]situation{s}, formulaOf(o.condition))
	return len(d.unhidden(&d.splitter, &inRoom, firing)) > 0
}

// roomsAfter returns the rooms in which a rule that fires in some rooms may leave the player without daylight.
func (d *darkSearch) roomsAfter(o *ruleSummary, from machine.Set, daylight bool) (dark machine.Set) {
	rooms := from
	for _, a := range d.liveActions(o.id) {
		switch {
		case a.darkens() || a.lights() && a.args[0].is(markerDaylight):
			daylight = a.lights()
		case a.op == opGoto:
			rooms = d.anywhere().evaluate(a.args[0])
		case a.op == opFind:
			rooms = d.values[varRoom]
		case a.takesExit():
			rooms = rooms.Union(d.exitsFrom(from, int(a.op)))
		case a.mayFail() && !daylight:
			dark = dark.Union(rooms)
		}
	}
	if daylight {
		return dark
	}
	return dark.Union(rooms)
}
