package explorer

import (
	"context"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/explorer/internal/verdict"
	"awstest/explorer/internal/witness"
	"awstest/internal/findings"
	"awstest/internal/machine"
	"awstest/internal/text"
)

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
	commands, verdicts := q.commandsOf(old.Transcript), verdict.From(found)
	isLost := func(state loss.State) bool { return verdicts.From(state) == verdict.No }
	unmonitored := witness.Finder{Origin: q.origin, Model: found.Under.Model()}
	target := sameOutcome(q.world, found, f, &unmonitored.After(commands).Moment, isLost)

	finder := q.finderOn(found.Under.Model())
	commands = detour(ctx, finder, commands, blamed-given, q.commandsOf(win.Transcript), target)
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

// detourer searches breadth first, on the interpreter, for a way round the turns that its finder's monitor avoids.
type detourer struct {
	*witness.Finder
	target witness.Target
	// rests holds the ends of the route that may be rejoined, by the room in which they begin.
	rests map[int32][][]learn.Command
	queue []visit
	seen  map[string]bool
	trial *witness.Player
	turns int
	// longest is the length of the longest route that is tried.
	longest int
	found   []learn.Command
}

// visit is a prompt that the monitor allows, with the commands that lead there.
type visit struct {
	player   *witness.Player
	commands []learn.Command
}

const (
	// mostDetourTurns is enough for every state of a small game, and takes a fraction of a second in a large one.
	mostDetourTurns = 100_000
	// longestDetour is the most commands that a detour adds. It ends the search in a game that counts its turns.
	longestDetour = 200
)

// detour returns commands that reach the target of a route and that the monitor allows, or nil. They leave that
// route or another at some prompt, and may rejoin it up to its command with the index latest.
func detour(
	ctx context.Context, f *witness.Finder, route []learn.Command, latest int, other []learn.Command, t witness.Target,
) []learn.Command {
	d := &detourer{Finder: f, target: t, trial: f.NewPlayer(), longest: max(len(route), len(other)) + longestDetour}
	d.rests, d.seen = map[int32][][]learn.Command{}, map[string]bool{}
	p := f.NewPlayer()
	for i, command := range route[:min(latest+1, len(route))] {
		if i > 0 {
			d.rests[p.At.Room] = append(d.rests[p.At.Room], route[i:])
		}
		p.Play(i, command)
	}
	for _, commands := range [][]learn.Command{route, other} {
		p := f.NewPlayer()
		for i := 0; i < len(commands) && p.Play(i, commands[i]); i++ {
			d.add(p, commands[:i], commands[i])
		}
	}
	// Rejoining is cheap and likely, so it is tried from every known prompt before the next is expanded.
	for joined, expanded := 0, 0; expanded < len(d.queue) && d.found == nil; {
		switch {
		case d.turns > mostDetourTurns || ctx.Err() != nil:
			return nil
		case joined < len(d.queue):
			d.rejoin(d.queue[joined])
			joined++
		default:
			d.expand(d.queue[expanded])
			expanded++
		}
	}
	return d.found
}

// add queues the prompt that a player has come to by one more command, if it is new.
func (d *detourer) add(p *witness.Player, before []learn.Command, command learn.Command) {
	position := learn.Position{Point: p.At.Room, Values: []int{int(p.At.Stop), int(p.At.Rule)}}
	for v := range p.Values {
		variable := &d.Model.World().Variables[v]
		matters := variable.Use != machine.Unread || slices.Contains(d.Model.Config.Keep, machine.Var(v))
		if matters && !variable.PerTurn() {
			position.Values = append(position.Values, p.Values[v])
		}
	}
	if key := position.Key(); !d.seen[key] {
		kept := d.NewPlayer()
		kept.CopyFrom(p)
		d.seen[key], d.queue = true, append(d.queue, visit{kept, append(slices.Clip(before), command)})
	}
}

// try plays some commands from a prompt, and reports whether play goes on after them.
func (d *detourer) try(from visit, commands ...learn.Command) (goesOn bool) {
	d.trial.CopyFrom(from.player)
	for i, command := range commands {
		d.turns++
		goesOn = d.trial.Play(1, command)
		if d.found == nil && !d.trial.Avoided && d.target.Holds(&d.trial.Moment) {
			d.found = slices.Concat(from.commands, commands[:i+1])
		}
		if !goesOn || d.found != nil {
			return false
		}
	}
	return true
}

func (d *detourer) rejoin(from visit) {
	for _, rest := range slices.Backward(d.rests[from.player.At.Room]) {
		d.try(from, rest...)
	}
}

func (d *detourer) expand(from visit) {
	position, located := d.Model.Locate(from.player.At, from.player.Values)
	if !located || len(from.commands) > d.longest {
		return
	}
	type option struct {
		learn.Command
		cost int
	}
	var options []option
	for _, move := range d.Model.MovesFrom(position) {
		if move.Words != nil {
			phrase, cost := d.Model.Spell(position.Point, move)
			options = append(options, option{learn.Command{Phrase: phrase, Draws: move.Draws}, cost})
		}
	}
	slices.SortStableFunc(options, func(a, b option) int { return a.cost - b.cost })
	for _, o := range options {
		if d.try(from, o.Command) {
			d.add(d.trial, from.commands, o.Command)
		}
	}
}
