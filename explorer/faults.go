package explorer

import (
	"fmt"
	"slices"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/prove"
	"awstest/explorer/internal/search"
	"awstest/internal/findings"
	"awstest/internal/machine"
)

// reportFaults adds a finding for each way in which the game breaks, and reports whether it has them all.
func (x *exploration) reportFaults() (all bool) {
	trails, all := x.loops()
	var rules []machine.RuleID
	var rooms []int32
	for i, point := range x.seen.Model().Points {
		switch {
		case !x.seen.Reached(int32(i)):
		case point.Kind == learn.Fault && !slices.Contains(rules, point.Rule):
			rules, trails = append(rules, point.Rule), append(trails, x.seen.ToPoint(int32(i)))
		case x.restartsForEver(int32(i)):
			trails = append(trails, x.seen.ToPoint(int32(i)))
		case point.InRoom() && !slices.Contains(rooms, point.At.Room):
			if rooms = append(rooms, point.At.Room); x.world.Room(point.At.Room) == nil {
				all = x.ctx.Err() == nil && x.reportUndefinedRoom(int32(i)) && all
			}
		}
	}
	var faults []string
	for _, trail := range trails {
		// Each try at shortening a route into a loop may run the loop, so one for each rule is enough.
		commands := x.seen.Model().Commands(trail)
		p := x.newPlayer()
		for i := 0; i < len(commands) && p.take(i, commands[i]); i++ {
		}
		cause, culprit := p.row.Log.Fault, p.row.Log.Culprit
		fault := fmt.Sprint(culprit, cause)
		if slices.Contains(faults, fault) {
			continue
		}
		faults = append(faults, fault)
		broken := target{holds: func(m *moment) bool {
			return m.at.Stop == machine.Broken && (culprit == machine.NoRule || slices.Contains(m.rules, culprit))
		}}
		route, ok := x.verify(x.shorten(commands, broken), broken)
		if all = all && ok; ok {
			x.addFault(route, culprit, cause)
		}
	}
	return all
}

// restartsForEver reports whether a point is a restart by a rule of the opening, in a game that never comes to a prompt.
func (x *exploration) restartsForEver(point int32) bool {
	return x.exact && x.seen.Model().Points[point].Restarts && !reachesAny(x.seen, func(key *learn.Key) bool { return key.Kind == learn.Waiting })
}

func (x *exploration) loops() (trails []learn.Trail, all bool) {
	switch s := x.seen.(type) {
	case *prove.Proof:
		if !x.exact {
			return nil, false
		}
		return s.Loops(), s.Err() == nil
	case *search.Search:
		trails, err := s.Loops(x.ctx)
		return trails, err == nil
	}
	return nil, false
}

func (x *exploration) addFault(route Route, culprit machine.RuleID, cause string) {
	source := machine.Source{File: x.game.Path()}
	if culprit != machine.NoRule {
		source = x.world.Rules[culprit].Source
	}
	message := "the game breaks " + afterLast(route) + ": " + cause
	if cause == machine.EndlessLoop {
		message += "; this rule keeps starting it again, so make it change something that it tests"
	}
	f := findings.New("game-fault", findings.Error, source, message, x.ruleIdentity(culprit), cause)
	f.Room, route.Fatal = route.Transcript[len(route.Transcript)-1].Room, len(route.Commands)
	x.addFinding(f, &route)
}

func afterLast(route Route) string {
	if len(route.Commands) == 0 {
		return "in its opening"
	}
	return fmt.Sprintf("after %q", route.Commands[len(route.Commands)-1])
}

func (x *exploration) reportUndefinedRoom(point int32) bool {
	room := x.seen.Model().Points[point].At.Room
	commands, route, ok := x.route(x.seen.ToPoint(point), target{holds: func(m *moment) bool { return m.at.Room == room || slices.Contains(m.rooms, room) }})
	if !ok {
		return false
	}
	_, source := x.retell(commands).blameLastTurn()
	id := x.world.RoomID(room)
	message := fmt.Sprintf("%s the player is in room %s, which is not defined; add the room, or stop the move", afterLast(route), id)
	f := findings.New("game-fault", findings.Error, source, message, "undefined room", id.String())
	f.Room, route.Fatal = id, len(route.Commands)
	x.addFinding(f, &route)
	return true
}
