package diagnose

import (
	"context"
	"fmt"
	"slices"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/witness"
	"awstest/internal/findings"
	"awstest/internal/machine"
)

// Faults returns a finding for each way in which the game was seen to break, and reports whether it has them all.
func (d *Diagnoser) Faults(ctx context.Context) (found []Finding, all bool) {
	under := d.evidence.Under
	traces, err := under.Loops(ctx)
	all = err == nil
	var rules []machine.RuleID
	var rooms []int32
	for i, point := range d.Model.Points {
		switch {
		case !under.Reached(int32(i)):
		case point.Kind == learn.Fault && !slices.Contains(rules, point.Rule):
			rules, traces = append(rules, point.Rule), append(traces, under.ToPoint(int32(i)))
		case d.RestartsForEver(&point.Key):
			traces = append(traces, under.ToPoint(int32(i)))
		case point.InRoom() && !slices.Contains(rooms, point.At.Room):
			rooms = append(rooms, point.At.Room)
			if d.world.Room(point.At.Room) == nil {
				f, ok := d.undefinedRoom(ctx, int32(i))
				found, all = appendIf(found, f, ok), all && ok
			}
		}
	}
	// Each try at shortening a route into a loop may run the loop, so one for each rule is enough.
	shown := map[string]bool{}
	for _, trace := range traces {
		commands := d.Model.Commands(trace)
		log := d.After(commands).Log()
		if fault := fmt.Sprint(log.Culprit, log.Fault); !shown[fault] {
			shown[fault] = true
			f, ok := d.fault(ctx, commands, log.Culprit, log.Fault)
			found, all = appendIf(found, f, ok), all && ok
		}
	}
	return found, all
}

func appendIf(list []Finding, f Finding, ok bool) []Finding {
	if ok {
		return append(list, f)
	}
	return list
}

// RestartsForEver reports whether a point is a restart by a rule of the opening, in a game that never comes to a prompt.
func (d *Diagnoser) RestartsForEver(key *learn.Key) bool {
	waits := func(key *learn.Key) bool { return key.Kind == learn.Waiting }
	return key.Restarts && d.verdicts.Exact() && !evidence.Reaches(d.evidence.Under, waits)
}

func (d *Diagnoser) fault(
	ctx context.Context, commands []learn.Command, culprit machine.RuleID, cause string,
) (Finding, bool) {
	_, route, ok := d.Route(ctx, commands, witness.Target{Holds: func(m *witness.Moment) bool {
		return m.At.Stop == machine.Broken && (culprit == machine.NoRule || slices.Contains(m.Rules, culprit))
	}})
	if !ok {
		return Finding{}, false
	}
	source := d.wholeGame()
	if culprit != machine.NoRule {
		source = d.world.Rules[culprit].Source
	}
	message := "the game breaks " + afterLast(route) + ": " + cause
	if cause == machine.EndlessLoop {
		message += "; this rule keeps starting it again, so make it change something that it tests"
	}
	f := findings.New(findings.GameFault, findings.Error, source, message, d.ruleIdentity(culprit), cause)
	f.Room = route.Last().Room
	return Finding{Finding: f, Route: &route, Fatal: len(route.Commands)}, true
}

func afterLast(route witness.Route) string {
	if len(route.Commands) == 0 {
		return "in its opening"
	}
	return fmt.Sprintf("after %q", route.Commands[len(route.Commands)-1])
}

func (d *Diagnoser) undefinedRoom(ctx context.Context, point int32) (Finding, bool) {
	room := d.Model.Points[point].At.Room
	enters := witness.Target{Holds: func(m *witness.Moment) bool {
		return m.At.Room == room || slices.Contains(m.Rooms, room)
	}}
	commands, route, ok := d.Route(ctx, d.Model.Commands(d.evidence.Under.ToPoint(point)), enters)
	if !ok {
		return Finding{}, false
	}
	source, id := d.replay(commands, nil).blameLastTurn(blame{v: learn.NoVar}).source, d.world.RoomID(room)
	const advice = "add the room, or stop the move"
	message := fmt.Sprintf("%s the player is in room %s, which is not defined; %s", afterLast(route), id, advice)
	f := findings.New(findings.GameFault, findings.Error, source, message, "undefined room", id.String())
	f.Room = id
	return Finding{Finding: f, Route: &route, Fatal: len(route.Commands)}, true
}
