package explorer

import (
	"fmt"
	"slices"
	"strings"

	"awstest/explorer/internal/learn"
	"awstest/internal/findings"
	"awstest/internal/machine"
)

// inquiry turns losing turns into one finding for each cause.
type inquiry struct {
	*exploration
	reported  map[causeKey]bool
	blamed    map[machine.Var][]machine.RuleID
	deadRooms map[int32]bool
}

// causeKey is what two causes share if mending one mends the other.
type causeKey struct {
	v      machine.Var
	source machine.Source
	room   int32
}

func (s *story) key(c cause) causeKey {
	if c.undone {
		return causeKey{v: c.v, source: c.source}
	}
	return causeKey{learn.NoVar, c.source, s.at.Room}
}

// reportLosses adds the findings about lost states, and reports whether it has them all.
func (x *exploration) reportLosses(winnable bool) (all bool) {
	const mostTurns = 500
	q := &inquiry{x, map[causeKey]bool{}, map[machine.Var][]machine.RuleID{}, map[int32]bool{}}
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
		s, c, ok := q.consider(trail)
		all = all && ok
		if !ok || c.v == learn.NoVar || explained[explanation{s.at, c.v, c.value}] {
			x.losses.Dismiss()
			continue
		}
		explained[explanation{s.at, c.v, c.value}] = true
		values := q.alike(c)
		x.losses.Explain(c.v, values)
		if c.undone {
			q.considerOtherRules(c.v, values)
		}
	}
	for _, trail := range x.losses.DeadEnds() {
		all = q.considerDeadEnd(trail) && all
	}
	return all
}

// consider finds the cause of the loss at the end of a trail, and reports it if it is new.
func (q *inquiry) consider(trail learn.Trail) (*story, cause, bool) {
	commands := q.seen.Model().Commands(trail)
	s := q.retell(commands)
	if !q.losses.Lost(s.at, s.row.Values) {
		return nil, cause{}, false
	}
	c := s.diagnose()
	if q.reported[s.key(c)] {
		return s, c, true
	}
	lost := func(m *moment) bool { return !m.won && q.losses.Lost(m.at, m.values) }
	t := target{ends: lost, holds: func(m *moment) bool {
		if c.v == learn.NoVar || !c.undone {
			return lost(m) && m.at.Room == s.at.Room
		}
		return lost(m) && q.alike(c).Has(m.values[c.v]) && len(q.losses.Repairs(m.at, m.values, c.v)) > 0
	}}
	if commands = q.shorten(commands, t); commands != nil && c.undone {
		commands = q.shortenByMoving(commands, q.retell(commands).diagnose().turn, t)
	}
	route, ok := q.verify(commands, t)
	if ok {
		short := q.retell(commands)
		q.add(short, short.diagnose(), route)
		q.reported[s.key(c)] = true
		q.blamed[c.v] = append(q.blamed[c.v], c.rule)
	}
	return s, c, ok
}

// alike returns the values of a cause's variable that come to the same: one place on the floor is like another.
func (q *inquiry) alike(c cause) machine.Set {
	switch variable := &q.world.Variables[c.v]; {
	case variable.Kind == machine.Number:
		return machine.Range(machine.Min, machine.Max)
	case variable.Lying.Has(c.value):
		return variable.Lying
	}
	return machine.SetOf(c.value)
}

// considerOtherRules looks for further rules that lose the game by giving a variable the same values: a key may be eaten, or burnt.
func (q *inquiry) considerOtherRules(v machine.Var, values machine.Set) {
	model := q.seen.Model()
	level, kept := model.Level(v)
	assigns := func(c learn.Change) bool { return c.Level == level && c.Op == learn.Assign && values.Has(c.X) }
	isBlamed := func(fact learn.Fact) bool { return slices.Contains(q.blamed[v], machine.RuleID(fact)) }
	for i := 0; kept && i < len(model.Points) && q.ctx.Err() == nil; i++ {
		for _, move := range model.Points[i].Moves {
			if !slices.ContainsFunc(move.Changes, assigns) || model.Points[move.To].Final() || slices.ContainsFunc(move.Facts, isBlamed) {
				continue
			}
			if trail, loses := q.losses.Through(int32(i), move); loses {
				if _, c, ok := q.consider(trail); ok {
					q.blamed[v] = append(q.blamed[v], c.rule)
				}
			}
		}
	}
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
	if q.reported[s.key(c)] && (!deadEnd || q.deadRooms[s.at.Room]) {
		return
	}
	if q.reported[s.key(c)] = true; deadEnd {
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

// sentence says what went wrong, in words that an author can act on.
func (q *inquiry) sentence(s *story, c cause, deadEnd bool) string {
	after := func(turn int) string {
		switch {
		case turn == 0:
			return "from the start"
		case s.commands[turn].Phrase == "":
			return "after a turn passes"
		}
		return fmt.Sprintf("after %q", s.commands[turn].Phrase)
	}
	room := q.world.RoomTitle(s.at.Room)
	var parts []string
	if deadEnd {
		parts = append(parts, fmt.Sprintf("the player can neither leave %s nor end the game", room))
	}
	switch {
	case c.barred != "":
		parts = append(parts, fmt.Sprintf("this rule answers %q", c.barred))
	case c.undone:
		parts = append(parts, q.describeLoss(s, c))
	case c.v != learn.NoVar && deadEnd:
		parts[0] += " while " + q.describe(c.v, c.value)
	case c.v != learn.NoVar:
		parts = append(parts, fmt.Sprintf("there is no way to win from %s while %s", room, q.describe(c.v, c.value)))
	case !deadEnd:
		parts = append(parts, "there is no way to win from "+room+q.describeLastTurn(s))
	}
	if c.undone && s.fatal > c.turn {
		parts = append(parts, "all is lost "+after(s.fatal))
	}
	if deadEnd {
		return "dead end " + after(c.turn) + ": " + strings.Join(parts, "; ")
	}
	return "unwinnable " + after(c.turn) + ": " + strings.Join(parts, "; ")
}

func (q *inquiry) describe(v machine.Var, value int) string {
	variable := &q.world.Variables[v]
	return variable.Name + " is " + variable.Show(value)
}

func (q *inquiry) describeLoss(s *story, c cause) string {
	variable := &q.world.Variables[c.v]
	if !variable.Lying.Has(c.value) {
		return q.describe(c.v, c.value) + ", and the game cannot be won that way"
	}
	left := variable.Name + " is left " + variable.Show(c.value)
	if q.canChange(s, c.v) {
		return left + ", and fetching it no longer helps"
	}
	return left + " and cannot be taken again"
}

// canChange reports whether a variable changes in the states that soon follow a story.
func (q *inquiry) canChange(s *story, v machine.Var) (changes bool) {
	const mostPositions = 3000
	model := q.seen.Model()
	level, kept := model.Level(v)
	if from, located := model.Locate(s.at, s.row.Values); kept && located {
		model.Walk(from, mostPositions, func(at learn.Position) bool {
			changes = model.Points[at.Point].InRoom() && at.Values[level] != from.Values[level]
			return !changes
		})
	}
	return changes
}

// describeLastTurn names the first few things that the last turn changed.
func (q *inquiry) describeLastTurn(s *story) string {
	var facts []string
	for v := range q.world.Variables {
		changes := s.changes[machine.Var(v)]
		if n := len(changes); n > 0 && changes[n-1].turn == len(s.commands)-1 && q.world.Variables[v].Kind != machine.Number && len(facts) < 3 {
			facts = append(facts, q.describe(machine.Var(v), s.row.Values[v]))
		}
	}
	if len(facts) == 0 {
		return ""
	}
	return " once " + strings.Join(facts, " and ")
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
