package search

import (
	"context"
	"slices"

	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// Causes are sought among so many losing turns, the oldest.
const (
	mostLosingTurns = 1 << 18
	mostIrreparable = 1 << 12
)

// Losses is the states found, divided by whether they are proved lost.
type Losses struct {
	learn.Judge
	search *Search
	// hopeful holds the states that are not proved lost.
	hopeful marks
	anyLost bool

	// turns are the losing turns that have not been looked at, and irreparable those that had no repair.
	turns, irreparable []losingTurn
	explanations       []*explanation
	dismissed          map[int32]bool
	last               losingTurn
	// brinks holds, by point, states that have a losing turn.
	brinks map[int32][]id
}

type losingTurn struct{ from, to id }

type explanation struct {
	level  int32
	values machine.Set
	points map[int32]bool // where it has explained something
}

// Solve finds the states from which no edges lead to a point at which the game is won, nor to anything unexplored.
func (s *Search) Solve(ctx context.Context, won func(*learn.Key) bool) (*Losses, error) {
	hopeful, err := s.closure(ctx, nil, func(state id) bool {
		point := s.model.Points[s.pointOf(state)]
		return point.Kind != learn.Waiting && (won(&point.Key) || point.Kind == learn.Stuck) || s.due(state) || s.overflowed
	})
	if err != nil {
		return nil, err
	}
	j := &judge{Search: s, hopeful: hopeful}
	j.escaping, err = s.closure(ctx, hopeful, s.escapes)
	if err != nil {
		return nil, err
	}
	return s.losses(ctx, j, hopeful)
}

// escapes reports whether one turn from a state leaves its room or ends the game.
func (s *Search) escapes(state id) bool {
	room := s.points[s.pointOf(state)].room
	for i, end := s.edgesOf(state); i < end; i++ {
		if s.model.Points[s.pointOf(*s.edge(i))].Escapes(room) {
			return true
		}
	}
	return s.record(state)[s.width]&passedOut != 0
}

// Consult finds the states that another judge calls lost. It must be safe for several goroutines.
func (s *Search) Consult(ctx context.Context, judge learn.Judge) (*Losses, error) {
	hopeful := s.newMarks()
	err := s.inBlocks(ctx, [2]marks{}, false, func(state id) {
		if !s.waiting(state) || !judge.Lost(s.real(state)) {
			hopeful.add(state)
		}
	})
	if err != nil {
		return nil, err
	}
	return s.losses(ctx, judge, hopeful)
}

func (s *Search) waiting(state id) bool { return s.points[s.pointOf(state)].kind == learn.Waiting }

// real returns a stored state as the interpreter would hold it.
func (s *Search) real(state id) (machine.Point, []int) {
	at := s.packing.unpack(s.state(state))
	return s.model.Points[at.Point].At, s.model.Variables(at.Values)
}

func (s *Search) losses(ctx context.Context, judge learn.Judge, hopeful marks) (*Losses, error) {
	l := &Losses{Judge: judge, search: s, hopeful: hopeful, dismissed: map[int32]bool{}, brinks: map[int32][]id{}}
	// Most states have no losing turn, and the workers rule them out.
	losing := s.newMarks()
	err := s.inBlocks(ctx, [2]marks{}, false, func(state id) {
		if !hopeful.has(state) {
			return
		}
		for i, end := s.edgesOf(state); i < end; i++ {
			if to := *s.edge(i); !hopeful.has(to) && s.points[s.pointOf(to)].kind <= learn.Waiting {
				losing.add(state)
			}
		}
	})
	seen := s.newMarks()
	for state := range s.all {
		l.anyLost = l.anyLost || !hopeful.has(state) && s.waiting(state)
		if losing.has(state) && len(l.turns) < mostLosingTurns {
			l.addTurns(state, seen)
			if point := s.pointOf(state); len(l.brinks[point]) < mostIrreparable {
				l.brinks[point] = append(l.brinks[point], state)
			}
		}
	}
	return l, err
}

// addTurns adds the turns from a state to lost ones not yet seen.
func (l *Losses) addTurns(from id, seen marks) {
	s := l.search
	for through := []id{from}; len(through) > 0; through = through[1:] {
		for i, end := s.edgesOf(through[0]); i < end; i++ {
			to := *s.edge(i)
			if l.hopeful.has(to) || seen.has(to) {
				continue
			}
			if seen.add(to); s.waiting(to) {
				l.turns = append(l.turns, losingTurn{from, to})
			} else {
				through = append(through, to)
			}
		}
	}
}

// Any implements [learn.Losses].
func (l *Losses) Any() bool { return l.anyLost }

// Next implements [learn.Losses].
func (l *Losses) Next() (learn.Trail, bool) {
	s := l.search
	for ; len(l.turns) > 0 && len(l.irreparable) < mostIrreparable; l.turns = l.turns[1:] {
		turn := l.turns[0]
		if l.dismissed[s.pointOf(turn.to)] || l.explained(turn.to, true) {
			continue
		}
		at, variables := s.real(turn.to)
		if slices.ContainsFunc(s.model.Levels, func(level learn.Level) bool { return len(l.Repairs(at, variables, level.Var)) > 0 }) {
			return l.offer(turn), true
		}
		l.irreparable = append(l.irreparable, turn)
	}
	if l.turns != nil {
		l.turns = nil
		clear(l.dismissed)
	}
	for ; len(l.irreparable) > 0; l.irreparable = l.irreparable[1:] {
		if turn := l.irreparable[0]; !l.dismissed[s.pointOf(turn.to)] && !l.explained(turn.to, false) {
			return l.offer(turn), true
		}
	}
	return learn.Trail{}, false
}

func (l *Losses) offer(turn losingTurn) learn.Trail {
	l.last = turn
	trail := l.search.trailTo(turn.from)
	trail.Positions = append(trail.Positions, l.search.packing.unpack(l.search.state(turn.to)))
	return trail
}

func (l *Losses) explained(state id, byRepair bool) bool {
	s := l.search
	for _, e := range l.explanations {
		if !e.values.Has(s.packing.levels[e.level].get(s.state(state))) {
			continue
		}
		if !byRepair {
			if e.points[s.pointOf(state)] {
				return true
			}
		} else if at, variables := s.real(state); len(l.Repairs(at, variables, s.model.Levels[e.level].Var)) > 0 {
			e.points[s.pointOf(state)] = true
			return true
		}
	}
	return false
}

// Explain implements [learn.Losses].
func (l *Losses) Explain(v machine.Var, values machine.Set) {
	if level, kept := l.search.model.Level(v); kept {
		l.explanations = append(l.explanations, &explanation{level, values, map[int32]bool{}})
	}
}

// Dismiss implements [learn.Losses].
func (l *Losses) Dismiss() { l.dismissed[l.search.pointOf(l.last.to)] = true }

// Through implements [learn.Losses]. It looks only at moves from a prompt, in the oldest states that have a losing turn.
func (l *Losses) Through(point int32, move *learn.Move) (learn.Trail, bool) {
	const mostTried = 32
	s, tried := l.search, 0
	packed := s.packing.compile(move)
	for _, state := range l.brinks[point] {
		if !packed.enabled(s.state(state)) {
			continue
		}
		if tried++; tried > mostTried {
			break
		}
		after := s.model.Apply(move, s.packing.unpack(s.state(state)).Values)
		// The first prompt that the turn comes to will do: the caller replays the trail.
		s.model.Walk(after, mostInTurn, func(next learn.Position) bool {
			if s.model.Points[after.Point].Kind == learn.Waiting {
				return false
			}
			after = next
			return true
		})
		if l.Lost(s.model.Points[after.Point].At, s.model.Variables(after.Values)) {
			trail := s.trailTo(state)
			trail.Then = move
			return trail, true
		}
	}
	return learn.Trail{}, false
}

// DeadEnds implements [learn.Losses].
func (l *Losses) DeadEnds() []learn.Trail {
	s := l.search
	return s.trailsByRoom(func(state id) bool {
		if l.hopeful.has(state) || !s.waiting(state) {
			return false
		}
		if own, ok := l.Judge.(*judge); ok {
			return !own.escaping.has(state)
		}
		return l.DeadEnd(s.real(state))
	})
}
