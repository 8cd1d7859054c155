package explorer

import (
	"context"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/loss"
	"awstest/explorer/internal/verdict"
	"awstest/explorer/internal/witness"
	"awstest/internal/findings"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// maxDetourTurns is enough for every state of a small game, and takes less than a second in a large one.
const maxDetourTurns = 100_000

// portableRoute looks for a portable route of which all that a finding says is still true.
// It may borrow the beginning of the win.
func portableRoute(
	ctx context.Context, q question, found *evidence.Evidence, f engine.Finding, old, win Route,
) (Route, bool) {
	given, last := len(q.origin.Prefix.Commands), len(old.Commands)
	blamed := last
	if old.Blamed > 0 {
		blamed = old.Blamed
	}
	if q.alwaysDiffers(old.Transcript[blamed]) || q.alwaysDiffers(old.Transcript[last]) {
		return old, false
	}
	commands, verdicts := q.commandsOf(old), verdict.From(found)
	isLost := func(state loss.State) bool { return verdicts.From(state) == verdict.No }
	unmonitored := witness.Finder{Origin: q.origin, Model: found.Under.Model()}
	target := sameOutcome(q.world, found, f, &unmonitored.After(commands).Moment, isLost)

	finder, maxTurns := q.finderOn(found.Under.Model()), maxDetourTurns
	if !q.isPortable(win) {
		maxTurns /= 5 // What the win cannot get round, a route that goes far into the game seldom can.
	}
	commands = finder.Detour(ctx, commands, blamed-given, q.commandsOf(win), target, maxTurns)
	commands, replayed, ok := finder.Route(ctx, commands, target)
	if !ok {
		return old, false
	}
	route := routeOf(replayed)
	if old.Blamed > 0 {
		route.Blamed = findTurn(route, old, blamed)
	}
	if old.Fatal == last {
		route.Fatal = len(route.Commands)
	} else if old.Fatal > 0 {
		route.Fatal = given + slices.IndexFunc(finder.States(commands), isLost)
	}
	countsTurns := strings.Contains(f.Message, "after "+text.Count(blamed, "turn"))
	return route, q.isPortable(route) && findTurn(route, old, last) == len(route.Commands) &&
		route.Blamed >= 0 && (!countsTurns || route.Blamed == blamed)
}

// alwaysDiffers reports whether a turn fires a rule that the format's own program never plays rightly.
func (q *question) alwaysDiffers(turn engine.Turn) bool {
	return slices.ContainsFunc(turn.Rules, func(id machine.RuleID) bool {
		return int(id) < len(q.world.Rules) && q.world.Rules[id].Differs != ""
	})
}

// findTurn returns the last turn of a route that types the same in the same room as a turn of another, or -1.
func findTurn(route, other Route, number int) int {
	wanted := other.Transcript[number]
	for i, turn := range slices.Backward(route.Transcript) {
		if turn.Input == wanted.Input && turn.Room == wanted.Room && turn.Fault == wanted.Fault {
			return i
		}
	}
	return -1
}

// sameOutcome is the target of a route that ends as a finding's does: in the same
// place, as surely lost, and with the same value of each variable that the finding names.
func sameOutcome(
	world *machine.World, found *evidence.Evidence, f engine.Finding, end *witness.Moment, isLost func(loss.State) bool,
) witness.Target {
	var named []int
	for v, variable := range world.Variables {
		if strings.Contains(f.Message, variable.Name+" ") || strings.Contains(f.Message, variable.Name+",") {
			named = append(named, v)
		}
	}
	isDeadEnd := func(state loss.State) bool {
		return slices.ContainsFunc(found.Losses, func(l evidence.Losses) bool { return l.Oracle.DeadEnd(state) })
	}
	wasLost := f.Kind != findings.GameFault && isLost(end.Before)
	return witness.Target{Holds: func(m *witness.Moment) bool {
		differs := func(v int) bool { return m.Values[v] != end.Values[v] }
		if m.At != end.At || m.Before.At.Room != end.Before.At.Room || slices.ContainsFunc(named, differs) {
			return false
		}
		return f.Kind == findings.GameFault || !m.Won && isLost(m.State) && isLost(m.Before) == wasLost &&
			(f.Kind != findings.DeadEnd || isDeadEnd(m.State))
	}}
}
