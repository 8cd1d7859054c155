package search

import (
	"context"
	"slices"
	"sync"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/internal/machine"
)

// Losses is the states found, divided by whether they are proved lost.
type Losses struct {
	loss.Oracle
	search *Search
	stored snapshot
	// hopeful holds the states that are not proved lost.
	hopeful stateSet
}

// Solve finds the states from which no edges lead to a point at which the game is won, nor to anything unexplored.
func (s *Search) Solve(ctx context.Context, won func(*learn.Key) bool) (*Losses, error) {
	isDetour := func(state id) bool { return s.points[s.pointOf(state)].detour }
	var detours stateSet
	if s.model.Config.TypeShortcuts {
		detours = s.statesWhere(ctx, isDetour)
	}
	o := &graphOracle{Search: s, won: won, stored: s.snapshot(), escaping: s.newStateSet()}
	isTarget := make([]bool, len(s.points))
	for i, point := range s.model.Points[:len(s.points)] {
		isTarget[i] = o.isTarget(point)
	}
	o.hopeful = s.statesWhere(ctx, func(state id) bool {
		return (isTarget[s.pointOf(state)] || s.isOpen(state) || s.overflowed) && !isDetour(state)
	})
	s.closeBackwards(ctx, o.hopeful, detours)
	s.markByEdges(ctx, o.escaping, o.hopeful, false, s.escapes)
	s.closeBackwards(ctx, o.escaping, o.hopeful)
	return &Losses{o, s, o.stored, o.hopeful}, ctx.Err()
}

// Consult finds the states that another oracle calls lost. Its Lost must be safe for several goroutines.
func (s *Search) Consult(ctx context.Context, oracle loss.Oracle) (*Losses, error) {
	// A game may have thousands of variables, of which only the levels differ from one state to the next.
	buffers := sync.Pool{New: func() any { return new(slices.Clone(s.model.Config.Variables)) }}
	hopeful := s.statesWhere(ctx, func(state id) bool {
		if !s.isWaiting(state) {
			return true
		}
		variables, packed := buffers.Get().(*[]int), s.state(state)
		defer buffers.Put(variables)
		for i, level := range s.model.Levels {
			(*variables)[level.Var] = s.packing.levels[i].get(packed)
		}
		return !oracle.Lost(loss.State{At: s.model.Points[s.pointOf(state)].At, Values: *variables})
	})
	return &Losses{oracle, s, s.snapshot(), hopeful}, ctx.Err()
}

// escapes reports whether one turn from a state leaves its room or ends the game.
func (s *Search) escapes(from expansion, successors []id) bool {
	room := s.points[s.pointOf(from.state())].room
	return from.leftRoom() || slices.ContainsFunc(successors, func(state id) bool {
		to := s.model.Points[s.pointOf(state)]
		return to.Escapes(room) && !to.Detour
	})
}

func (l *Losses) isLost(state id) bool {
	return l.stored.has(state) && !l.hopeful.has(state) && l.search.isWaiting(state)
}

// DeadEnds returns each room in which a dead end was found.
func (l *Losses) DeadEnds() (found []loss.DeadEnd) {
	s := l.search
	own, _ := l.Oracle.(*graphOracle)
	for state := range s.all {
		if !l.isLost(state) || own != nil && own.escaping.has(state) {
			continue
		}
		room := s.points[s.pointOf(state)].room
		listed := slices.ContainsFunc(found, func(d loss.DeadEnd) bool { return d.Room == room })
		if !listed && l.DeadEnd(loss.StateOf(s.model, s.position(state))) {
			found = append(found, loss.DeadEnd{Room: room, Example: func() []learn.Command {
				return s.model.Commands(s.traceTo(state))
			}})
		}
	}
	return found
}

// graphOracle answers from the graph alone.
type graphOracle struct {
	*Search
	won    func(*learn.Key) bool
	stored snapshot
	// escaping holds the lost states from which the player can leave the room or end the game.
	hopeful, escaping stateSet
}

func (o *graphOracle) isTarget(point *learn.Point) bool {
	return point.Kind != learn.Waiting && (o.won(&point.Key) || point.Kind == learn.Unsupported)
}

func (o *graphOracle) isHopeful(state id) bool {
	return o.stored.has(state) && o.hopeful.has(state)
}

func (o *graphOracle) Lost(state loss.State) bool {
	found := o.lookUp(state)
	return o.stored.has(found) && !o.hopeful.has(found)
}

func (o *graphOracle) Hopeful(state loss.State) bool { return o.isHopeful(o.lookUp(state)) }

func (o *graphOracle) DeadEnd(state loss.State) bool {
	return o.Lost(state) && !o.escaping.has(o.lookUp(state))
}

func (o *graphOracle) Repairs(state loss.State, v machine.Var) machine.Set {
	level, kept := o.model.Level(v)
	at, located := o.model.Locate(state.At, state.Values)
	// While states remain unexplored, any change that leads to one of them would pass for
	// a repair. Only turning back a clock is likely to be one.
	if !kept || !located || !o.Done() && o.model.Variable(level).Kind != machine.Number {
		return nil
	}
	packed := make([]uint64, o.width)
	fits := o.packing.pack(at, packed)
	if !fits {
		return nil
	}
	const reach = 128
	candidates := o.model.Levels[level].Values
	if candidates.Size() > 2*reach {
		near := machine.Range(state.Values[v]-reach, state.Values[v]+reach)
		candidates = candidates.Intersect(near.Union(machine.SetOf(o.model.Start[level])))
	}
	var repairs []int
	for x := range candidates.All() {
		fits = o.packing.levels[level].set(packed, x)
		if !fits {
			continue
		}
		if found, _ := o.find(packed, hash(packed)); o.isHopeful(found) {
			repairs = append(repairs, x)
		}
	}
	return machine.SetOf(repairs...)
}

func (o *graphOracle) Nearest(state loss.State) (loss.State, bool) {
	at, located := o.model.Locate(state.At, state.Values)
	best, fewest := noState, len(at.Values)+1
	for other := range o.all {
		if !located || !o.Done() || o.pointOf(other) != at.Point || !o.isHopeful(other) {
			continue
		}
		differences := 0
		for level, x := range at.Values {
			if o.packing.levels[level].get(o.state(other)) != x {
				differences++
			}
		}
		if differences < fewest {
			best, fewest = other, differences
		}
		if fewest <= 1 {
			break
		}
	}
	if best == noState {
		return loss.State{}, false
	}
	return loss.State{At: state.At, Values: o.model.Overlay(state.Values, o.position(best).Values)}, true
}

// WayToWin searches breadth first, and gives up on a way that is too long to find so.
func (o *graphOracle) WayToWin(state loss.State) []learn.Command {
	const maxVisited = 200_000
	from := o.lookUp(state)
	if !o.isHopeful(from) {
		return nil
	}
	queue, parents, seen := []id{from}, []int{-1}, o.newStateSet()
	seen.add(from)
	for next := 0; next < len(queue) && len(queue) < maxVisited; next++ {
		if o.isTarget(o.model.Points[o.pointOf(queue[next])]) {
			positions := []learn.Position{{Point: o.pointOf(queue[next])}}
			for i := parents[next]; i >= 0; i = parents[i] {
				positions = append(positions, o.position(queue[i]))
			}
			slices.Reverse(positions)
			return o.model.Commands(learn.Trace{Positions: positions})[1:]
		}
		for _, to := range o.successors(queue[next]) {
			if o.isHopeful(to) && !seen.has(to) {
				seen.add(to)
				queue, parents = append(queue, to), append(parents, next)
			}
		}
	}
	return nil
}
