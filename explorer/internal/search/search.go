// Package search visits a game's states one by one.
//
// It expands states in rounds. Workers take fixed slices of a round, and what
// they find is merged in a fixed order, so the result does not depend on their
// number. A round is either a sweep of the oldest states, or a few that a guide
// picks for their novelty. When the states run out, the graph is a proof.
package search

import (
	"errors"
	"math/big"
	"slices"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/explorer/internal/parallel"
	"awstest/internal/machine"
)

// Limits bound a search.
type Limits struct {
	Workers int
	Memory  int64
	States  int // 0 is no limit
}

// The reasons for which a round is refused.
var (
	ErrMemory = errors.New("the states outgrow the memory allowed")
	ErrStates = errors.New("there are more states than allowed")
)

// Search is a search in progress.
type Search struct {
	graph
	model   *learn.Model
	packing *packing
	limits  Limits
	start   id

	points []*packedPoint
	chunks [chunks]chunk
	guide  *guide
	// joinedAt is the number of expansions when edges were last joined.
	joinedAt int

	// open counts the states that are still to be expanded, prompts those at a prompt, and midTurn those within a turn.
	open, prompts, midTurn   int
	expansions, lastSighting int
	byPoint, byFact          []*firstSighting
	wanted                   map[machine.Var]machine.Set
	overflowed               bool
}

// firstSighting is where a point was first reached or a fact first shown: at a position in the turn after a stored state.
type firstSighting struct {
	from id
	at   learn.Position
	move *learn.Move
}

// New returns a search that has only the start.
func New(model *learn.Model, limits Limits) *Search {
	s := &Search{model: model, packing: newPacking(model), limits: limits, wanted: map[machine.Var]machine.Set{}}
	s.width = s.packing.width
	if model.Config.Interpret {
		s.limits.Workers = 1
	}
	for i := range s.shards {
		s.shards[i].growTable()
	}
	s.addNewPoints()
	state := make([]uint64, s.width)
	start := learn.Position{Values: model.Start}
	s.overflowed = !s.packing.pack(start, state)
	s.start, _ = s.add(state, hash(state), noState)
	s.byPoint[0] = &firstSighting{from: s.start, at: start}
	s.count(s.points[0].kind, 1)
	return s
}

func (s *Search) count(kind learn.Kind, n int) {
	switch kind {
	case learn.Waiting:
		s.open, s.prompts = s.open+n, s.prompts+n
	case learn.MidTurn:
		s.open, s.midTurn = s.open+n, s.midTurn+n
	}
}

func (s *Search) pointOf(state id) int32 { return int32(s.packing.point.code(s.state(state))) }

// isOpen reports whether a state is still to be expanded.
func (s *Search) isOpen(state id) bool {
	return !s.expanded(state) && s.points[s.pointOf(state)].kind <= learn.Waiting
}

// Sweep expands a round of the oldest states.
func (s *Search) Sweep() error {
	s.joinEdges()
	each := 1024
	if s.model.Config.Interpret {
		each = 8
	}
	if s.limits.States > 0 {
		each = min(each, 1+(s.limits.States-s.prompts)/(16*shards))
	}
	round := make([]id, 0, max(each, 1)*shards)
	for range max(each, 1) {
		for i := range s.shards {
			if sh := &s.shards[i]; sh.swept < sh.count {
				round = append(round, id(sh.swept*shards+i))
				sh.swept++
			}
		}
	}
	return s.expand(round)
}

// Follow expands the opening and then some states, each of which is one turn on from the one before.
func (s *Search) Follow(states []loss.State) error {
	const maxRounds = 64
	for i, next := 0, s.start; next != noState; i++ {
		for round, rounds := []id{next}, 0; len(round) > 0 && rounds < maxRounds; rounds++ {
			if err := s.expand(round); err != nil {
				return err
			}
			round = s.unfinishedAfter(round)
		}
		if i == len(states) {
			break
		}
		next = s.lookUp(states[i])
	}
	return nil
}

// unfinishedAfter returns the successors of some states that are within a turn, and still to be expanded.
func (s *Search) unfinishedAfter(states []id) (unfinished []id) {
	for _, state := range states {
		for _, to := range s.successors(state) {
			if s.isOpen(to) && !s.isWaiting(to) && !slices.Contains(unfinished, to) {
				unfinished = append(unfinished, to)
			}
		}
	}
	return unfinished
}

// lookUp returns the id of a real game's state, or noState.
func (s *Search) lookUp(state loss.State) id {
	at, located := s.model.Locate(state.At, state.Values)
	if !located {
		return noState
	}
	return s.idOf(at)
}

func (s *Search) idOf(at learn.Position) id {
	packed := make([]uint64, s.width)
	fits := s.packing.pack(at, packed)
	if !fits {
		return noState
	}
	found, _ := s.find(packed, hash(packed))
	return found
}

func (s *Search) isWaiting(state id) bool { return s.points[s.pointOf(state)].kind == learn.Waiting }

func (s *Search) position(state id) learn.Position { return s.packing.unpack(s.state(state)) }

func (s *Search) expand(round []id) error {
	states, bytes := s.size()
	switch {
	case bytes+s.guide.size() > s.limits.Memory || states > maxStates:
		return ErrMemory
	case s.limits.States > 0 && s.prompts > s.limits.States:
		return ErrStates
	}
	workers, parts := s.limits.Workers, min(chunks, 1+len(round)/256)
	if parts == 1 {
		workers = 1
	}
	active := s.chunks[:parts]
	parallel.Do(workers, parts, func(i int) { active[i].expand(s, round[i*len(round)/parts:(i+1)*len(round)/parts]) })
	var added [shards][2]int // by kind
	parallel.Do(workers, shards, func(shard int) {
		for i := range active {
			active[i].out[shard].store(s, &added[shard])
		}
	})
	for _, counts := range added {
		s.count(learn.MidTurn, counts[learn.MidTurn])
		s.count(learn.Waiting, counts[learn.Waiting])
	}
	batches, first := make([]batch, parts), s.expansions
	for i := range active {
		batches[i].first, first = first, first+len(active[i].expanded)
	}
	parallel.Do(workers, parts, func(i int) { active[i].link(s, &batches[i]) })
	for i := range active {
		if len(batches[i].expanded) > 0 {
			s.batches, s.batchBytes = append(s.batches, batches[i]), s.batchBytes+batches[i].bytes()
		}
		s.mergeChunk(&active[i])
	}
	return nil
}

// mergeChunk adds to the search what a chunk has found besides states.
func (s *Search) mergeChunk(c *chunk) {
	s.open, s.expansions = s.open-len(c.expanded), s.expansions+len(c.expanded)
	s.overflowed = s.overflowed || c.overflowed
	for v, values := range c.wanted {
		s.wanted[v] = s.wanted[v].Union(values)
	}
	clear(c.wanted)
	for _, w := range c.sightings {
		if w.move == nil {
			if s.byPoint[w.at.Point] == nil {
				s.byPoint[w.at.Point], s.lastSighting = w, s.expansions
			}
			continue
		}
		for _, fact := range w.move.Facts {
			if s.byFact[fact] == nil {
				s.byFact[fact], s.lastSighting = w, s.expansions
			}
		}
	}
	retired := map[int32]bool{}
	for _, w := range c.sightings {
		if !retired[w.at.Point] {
			retired[w.at.Point] = true
			s.retireProbes(s.points[w.at.Point])
		}
	}
	c.sightings = nil
	clear(c.seenMove)
}

// Model returns what is being searched.
func (s *Search) Model() *learn.Model { return s.model }

// Done reports whether the states have run out.
func (s *Search) Done() bool { return s.open == 0 }

// Overflowed reports whether some state had a value that could not be stored, and was dropped.
func (s *Search) Overflowed() bool { return s.overflowed }

// Expansions returns the number of states expanded, and that number as it was when a new point or fact was last found.
func (s *Search) Expansions() (all, atLastNews int) { return s.expansions, s.lastSighting }

// Count returns the number of states at a prompt.
func (s *Search) Count() *big.Int { return big.NewInt(int64(s.prompts)) }

// Reached reports whether play reaches a point.
func (s *Search) Reached(point int32) bool {
	return int(point) < len(s.byPoint) && s.byPoint[point] != nil
}

// Shown reports whether play shows a fact.
func (s *Search) Shown(fact learn.Fact) bool {
	return int(fact) < len(s.byFact) && s.byFact[fact] != nil
}

// Values returns the values of a variable for want of which play could not be followed.
func (s *Search) Values(_ int32, v machine.Var) machine.Set { return s.wanted[v] }

// ToPoint returns a trace to a point that is reached.
func (s *Search) ToPoint(point int32) learn.Trace { return s.traceToSighting(s.byPoint[point]) }

// ToFact returns a trace whose last move shows a fact about a rule or a text.
func (s *Search) ToFact(fact learn.Fact) learn.Trace { return s.traceToSighting(s.byFact[fact]) }

func (s *Search) traceToSighting(w *firstSighting) learn.Trace {
	trace := s.traceTo(w.from)
	if !samePosition(trace.Positions[len(trace.Positions)-1], w.at) {
		trace.Positions = append(trace.Positions, w.at)
	}
	if w.move != nil {
		trace.Then = []*learn.Move{w.move}
	}
	return trace
}

func (s *Search) traceTo(state id) learn.Trace {
	var positions []learn.Position
	for ; state != noState; state = s.parent(state) {
		positions = append(positions, s.packing.unpack(s.state(state)))
	}
	slices.Reverse(positions)
	return learn.Trace{Positions: positions}
}
