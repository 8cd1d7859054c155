package search

import (
	"context"
	"fmt"
	"slices"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/internal/machine"
)

// Wanting returns the resources whose shortage makes a state lost. If it is not ok, turns into that state are left out.
type Wanting func(loss.State) (resources []*learn.Resource, ok bool)

// Classes sorts every losing turn between the states found by its cause. With an error, it has only some of the classes.
// Wanting may be nil.
func (l *Losses) Classes(ctx context.Context, blamer *loss.Blamer, wanting Wanting) ([]loss.Class, error) {
	s := l.search
	// Only a turn that leads to a suspect can lose: a state that is lost, or in a long turn.
	suspects := s.statesWhere(ctx, func(state id) bool {
		return l.isLost(state) || s.points[s.pointOf(state)].kind == learn.MidTurn
	})
	sources := s.newStateSet()
	s.markByEdges(ctx, sources, nil, false, func(from expansion, successors []id) bool {
		return suspects.hasAny(successors) && l.startsHopeful(from.state())
	})
	err := ctx.Err()
	f := &classFinder{Losses: l, blamer: blamer, wanting: wanting}
	f.covered, f.lacks, f.isDoubted = map[coveredChange]bool{}, map[passage][]machine.Var{}, map[string]bool{}
	for state := range s.all {
		if err != nil {
			break
		}
		if sources.has(state) {
			f.source, f.from, f.seen, f.walked = state, s.position(state), nil, 0
			f.walk(f.from)
			err = ctx.Err()
		}
	}
	for _, d := range f.doubtful {
		if !f.hasCoveredChange(d.point, d.turn) {
			f.list.Add(loss.Class{Cause: d.cause, Example: d.example}, d.turn)
		}
	}
	return f.list.Classes, err
}

// startsHopeful reports whether a turn starts from a state, and the game may still be won there.
func (l *Losses) startsHopeful(state id) bool {
	return l.stored.has(state) && l.hopeful.has(state) && (l.search.isWaiting(state) || state == l.search.start)
}

type classFinder struct {
	*Losses
	blamer  *loss.Blamer
	wanting Wanting
	list    loss.List
	// covered and lacks hold the causes found so far, which are cheaper to recognise than to find again.
	covered map[coveredChange]bool
	lacks   map[passage][]machine.Var
	// doubtful holds turns that are blamed on a passage, unless one of their changes turns out to lose without it.
	doubtful  []doubtfulTurn
	isDoubted map[string]bool

	// These describe the turn being walked.
	source id
	from   learn.Position
	edges  []*learn.Move
	walked int
	seen   map[string]bool
}

// coveredChange is a change that is known to lose the game in a turn from a point.
type coveredChange struct {
	point int32
	rule  machine.RuleID
	v     machine.Var
}

type doubtfulTurn struct {
	point   int32
	turn    loss.Turn
	cause   loss.Cause
	example func() []learn.Command
}

type passage struct {
	from, to int32
	mover    machine.RuleID
}

// walk follows every way in which the turn can go on from a position, depth first.
func (f *classFinder) walk(at learn.Position) {
	model := f.search.model
	for _, edge := range model.EdgesFrom(at) {
		to := model.Points[edge.To]
		// A change that is a known cause may also lose for want of a resource, which only the turn's end can tell.
		mayWant := f.wanting != nil && len(f.blamer.Resources) > 0
		if to.Final() || !mayWant && f.isCovered(at, edge) && !f.commandSetsTimer() {
			continue
		}
		next := learn.Position{Point: edge.To, Values: at.Values}
		if edge.Writes() {
			next = model.Apply(edge, at.Values)
		}
		f.edges = append(f.edges, edge)
		if to.Kind == learn.Waiting && f.isLost(f.search.idOf(next)) {
			f.record()
		} else if to.Kind == learn.MidTurn {
			f.walkOnce(next)
		}
		f.edges = f.edges[:len(f.edges)-1]
	}
}

// commandSetsTimer reports whether the command has changed a timer so far in the turn.
// What the timer then does may be the command's fault.
func (f *classFinder) commandSetsTimer() bool {
	model := f.search.model
	sets := func(c learn.Change) bool {
		isTimer := f.blamer.IsResource(model.Levels[c.Level].Var) && !model.Variable(c.Level).Total
		return c.Writes() && isTimer && !model.Automatic(c.Rule)
	}
	return slices.ContainsFunc(f.edges, func(edge *learn.Move) bool { return slices.ContainsFunc(edge.Changes, sets) })
}

// walkOnce walks on from a position. In a long turn, which may loop, it skips those that it has been at.
func (f *classFinder) walkOnce(at learn.Position) {
	const shortTurn = 256
	f.walked++
	if f.walked >= shortTurn {
		if f.seen == nil {
			f.seen = map[string]bool{}
		}
		key := at.Key()
		if f.seen[key] {
			return
		}
		f.seen[key] = true
	}
	f.walk(at)
}

func (f *classFinder) isCovered(at learn.Position, edge *learn.Move) bool {
	return slices.ContainsFunc(edge.Changes, func(c learn.Change) bool {
		changes := c.Writes() && (c.Op == learn.Shift || c.X != at.Values[c.Level])
		return changes && f.covered[coveredChange{f.from.Point, c.Rule, f.search.model.Levels[c.Level].Var}]
	})
}

func (f *classFinder) hasCoveredChange(from int32, turn loss.Turn) bool {
	isCovered := func(c loss.Change) bool { return f.covered[coveredChange{from, c.Rule, c.Var}] }
	return slices.ContainsFunc(turn.Changes, isCovered)
}

func (f *classFinder) record() {
	s, source, from, edges := f.search, f.source, f.from, slices.Clone(f.edges)
	turn := loss.TurnOf(s.model, from, edges)
	resources := []*learn.Resource{nil}
	if f.wanting != nil {
		wanting, ok := f.wanting(turn.To)
		if !ok {
			return
		}
		if len(wanting) > 0 {
			resources = wanting
		}
	}
	way := passage{turn.From.At.Room, turn.To.At.Room, turn.Mover}
	if resources[0] == nil && (f.lacksKnown(turn, way) || f.hasCoveredChange(from.Point, turn) && !f.commandSetsTimer()) {
		return
	}
	example := func() []learn.Command {
		trace := s.traceTo(source)
		trace.Then = s.model.MovesLike(from, edges)
		return s.model.Commands(trace)
	}
	for _, resource := range resources {
		cause := f.blamer.Blame(turn, resource)
		switch {
		case cause.Kind == loss.ByPassage && len(turn.Changes) > 0:
			f.doubt(doubtfulTurn{from.Point, turn, cause, example})
		case cause.Kind == loss.ByChange && resource == nil:
			f.covered[coveredChange{from.Point, cause.Rule, cause.Var}] = true
			fallthrough
		default:
			f.list.Add(loss.Class{Cause: cause, Example: example}, turn)
		}
		if cause.Kind == loss.ByPassage && resource == nil && cause.Var != learn.NoVar &&
			!slices.Contains(f.lacks[way], cause.Var) {
			f.lacks[way] = append(f.lacks[way], cause.Var)
		}
	}
}

// doubt keeps one turn for each cause and set of changes.
func (f *classFinder) doubt(d doubtfulTurn) {
	key := fmt.Append(nil, d.point, d.cause)
	for _, c := range d.turn.Changes {
		key = fmt.Append(key, " ", c.Rule, c.Var)
	}
	if !f.isDoubted[string(key)] {
		f.isDoubted[string(key)], f.doubtful = true, append(f.doubtful, d)
	}
}

// lacksKnown reports whether a turn only takes a passage without something that is known to be needed beyond it.
func (f *classFinder) lacksKnown(turn loss.Turn, way passage) bool {
	changes := slices.ContainsFunc(turn.Changes, func(c loss.Change) bool { return !f.blamer.IsResource(c.Var) })
	return !changes && slices.ContainsFunc(f.lacks[way], func(v machine.Var) bool { return len(f.Repairs(turn.To, v)) > 0 })
}
