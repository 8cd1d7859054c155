package explorer

import (
	"slices"

	"awstest/explorer/internal/learn"
	"awstest/internal/findings"
	"awstest/internal/machine"
)

// inquiry turns losing turns into one finding for each cause.
type inquiry struct {
	*exploration
	// reported holds, for each line that is blamed, the commands with which it loses an object.
	reported  map[machine.Source][]string
	causes    []cause
	deadRooms map[int32]bool
}

// known reports whether mending a cause already reported would mend another. One line
// is one cause, except that a rule such as `drop` is one for each object that it loses.
func (q *inquiry) known(s *story, c cause) bool {
	phrases, blamed := q.reported[c.source]
	return blamed && (len(phrases) == 0 || !q.losesObject(c) || slices.Contains(phrases, s.commands[c.turn].Phrase) ||
		slices.ContainsFunc(q.causes, func(other cause) bool { return other.v == c.v && other.source == c.source }))
}

func (q *inquiry) losesObject(c cause) bool {
	return c.undone && q.world.Variables[c.v].Kind == machine.Place
}

func (q *inquiry) note(s *story, c cause) {
	phrases := q.reported[c.source]
	if q.losesObject(c) {
		phrases = append(phrases, s.commands[c.turn].Phrase)
	}
	q.reported[c.source], q.causes = phrases, append(q.causes, c)
}

// reportLosses adds the findings about lost states, and reports whether it has them all.
func (x *exploration) reportLosses(winnable bool) (all bool) {
	const mostTurns = 500
	q := &inquiry{exploration: x, reported: map[machine.Source][]string{}, deadRooms: map[int32]bool{}}
	type explanation struct {
		at    machine.Point
		v     machine.Var
		value int
	}
	explained := map[explanation]bool{}
	all = true
	for turns := 0; winnable; turns++ {
		trail, more := x.losses.Next()
		if !more || turns == mostTurns || x.ctx.Err() != nil && len(q.reported) > 0 {
			all = all && !more
			break
		}
		s, c, ok := q.examine(trail)
		ok = ok && q.report(s, c)
		all = all && ok
		if !ok || c.v == learn.NoVar || explained[explanation{s.at, c.v, c.value}] {
			x.losses.Dismiss()
			continue
		}
		explained[explanation{s.at, c.v, c.value}] = true
		x.losses.Explain(c.v, q.alike(c))
	}
	if winnable {
		q.considerOtherRules()
	}
	for _, trail := range x.losses.DeadEnds() {
		all = q.considerDeadEnd(trail) && all
	}
	return all
}

// examine finds the cause of the loss at the end of a trail, if the trail does end in one.
func (q *inquiry) examine(trail learn.Trail) (*story, cause, bool) {
	s := q.retell(q.seen.Model().Commands(trail))
	if !q.losses.Lost(s.at, s.row.Values) {
		return nil, cause{}, false
	}
	return s, s.diagnose(), true
}

// report adds a finding for a cause if it is new, and says whether its route could be replayed.
func (q *inquiry) report(s *story, c cause) bool {
	if q.known(s, c) {
		return true
	}
	lost := func(m *moment) bool { return !m.won && q.losses.Lost(m.at, m.values) }
	t := target{ends: lost, holds: func(m *moment) bool {
		if c.undone {
			return lost(m) && q.alike(c).Has(m.values[c.v]) && len(q.losses.Repairs(m.at, m.values, c.v)) > 0
		}
		return lost(m) && (slices.Contains(m.rules, c.rule) || m.at.Room == s.at.Room && !slices.Contains(s.row.Log.Rules, c.rule))
	}}
	commands := q.shorten(s.commands, t)
	if commands != nil && c.undone {
		commands = q.shortenByMoving(commands, q.retell(commands).diagnose().turn, t)
	}
	route, ok := q.verify(commands, t)
	if !ok {
		return false
	}
	short := q.retell(commands)
	if shortCause := short.diagnose(); !q.known(short, shortCause) {
		q.add(short, shortCause, route)
	}
	q.note(s, c)
	return true
}

// alike returns the values of a cause's variable that come to the same: one place on the floor is like another.
func (x *exploration) alike(c cause) machine.Set {
	switch variable := &x.world.Variables[c.v]; {
	case variable.Kind == machine.Number:
		return machine.Range(machine.Min, machine.Max)
	case variable.Lying.Has(c.value):
		return variable.Lying
	}
	return machine.SetOf(c.value)
}

// considerOtherRules looks for rules that lose the game in the same way as one already blamed: a key may be eaten, or burnt.
func (q *inquiry) considerOtherRules() {
	const mostTries = 2
	model, tries := q.seen.Model(), map[machine.RuleID]int{}
	for i := 0; i < len(model.Points) && q.ctx.Err() == nil; i++ {
		for _, move := range model.Points[i].Moves {
			rule, to := model.LastRule(move), model.Points[move.To]
			acts := to.At.Room != model.Points[i].At.Room || move.Writes()
			if rule == machine.NoRule || !acts || to.Final() || tries[rule] == mostTries {
				continue
			}
			if _, blamed := q.reported[q.world.Rules[rule].Source]; blamed {
				continue
			}
			trail, loses := q.losses.Through(int32(i), move)
			if !loses {
				continue
			}
			tries[rule]++
			// The last command before doom is often innocent.
			if s, c, ok := q.examine(trail); ok && c.rule == rule && (c.undone || !slices.ContainsFunc(q.causes, s.suffers)) {
				q.report(s, c)
			}
		}
	}
}

// suffers reports whether a story ends with an object or a marker as some cause leaves it.
func (s *story) suffers(c cause) bool {
	return c.v != learn.NoVar && s.world.Variables[c.v].Kind != machine.Number && s.alike(c).Has(s.row.Values[c.v])
}

// considerDeadEnd reports the dead end at the end of a trail, unless its room has one already.
func (q *inquiry) considerDeadEnd(trail learn.Trail) bool {
	room := q.seen.Model().Points[trail.Positions[len(trail.Positions)-1].Point].At.Room
	if q.deadRooms[room] {
		return true
	}
	commands, route, ok := q.route(trail, target{holds: func(m *moment) bool {
		return !m.won && m.at.Room == room && q.losses.DeadEnd(m.at, m.values)
	}})
	if ok {
		s := q.retell(commands)
		c := cause{v: learn.NoVar, turn: len(commands) - 1}
		c.rule, c.source = s.blameLastTurn()
		s.blameBarrier(&c)
		q.add(s, c, route)
	}
	return ok
}

func (q *inquiry) add(s *story, c cause, route Route) {
	kind, deadEnd := "unwinnable-state", q.losses.DeadEnd(s.at, s.row.Values)
	if q.note(s, c); deadEnd {
		kind, q.deadRooms[s.at.Room] = "dead-end", true
	}
	identity := []string{q.ruleIdentity(c.rule), q.world.RoomID(s.at.Room).String()}
	if c.undone {
		identity[1] = q.world.Variables[c.v].Name
	}
	f := findings.New(kind, findings.Error, c.source, q.sentence(s, c, deadEnd), identity...)
	f.Room = q.world.RoomID(s.at.Room)
	route.Blamed, route.Fatal = len(q.prefix.Commands)+c.turn, len(q.prefix.Commands)+s.fatal
	q.addFinding(f, &route)
}

// ruleIdentity is what tells a rule from others when its line moves.
func (x *exploration) ruleIdentity(id machine.RuleID) string {
	if id == machine.NoRule {
		return ""
	}
	rule := &x.world.Rules[id]
	if rule.Local {
		return x.world.RoomID(rule.Room).String() + " " + rule.Text
	}
	return rule.Text
}
