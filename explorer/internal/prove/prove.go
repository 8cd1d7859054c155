// Package prove finds every state that play can reach, as sets.
//
// A game in which each object can be dropped in each room has too many states
// to list, but their set has a small decision diagram, since where one object
// lies says little about the others. The prover holds one such set for each
// control point, and takes images through the learned moves until none grows.
// Doing the same backwards from the goal gives the states that can still win;
// the rest are unwinnable. Every answer is exact for the model that it is given.
package prove

import (
	"errors"
	"math/big"
	"slices"

	"awstest/explorer/internal/diagram"
	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// Limits bound a proof.
type Limits struct {
	Memory int64
	// Work and Sweeps, if not 0, ration Reach: its operations on diagrams, and the
	// times that a room is gone round in closing it. A counter that runs away takes one for each value.
	Work   int64
	Sweeps int
	// Check is called now and then with the work done so far. An error halts the proof.
	Check func(work int64) error
	// NoTrails saves the memory that trails need.
	NoTrails bool
}

// ErrRation says that Limits.Work or Limits.Sweeps ran out.
var ErrRation = errors.New("the proof needs more work than it was given")

// link is all the edges from one point to another.
type link struct {
	from, to int32
	edges    []*learn.Move
	// staged has a relation for each stage in which the link is usable.
	staged [stages]*diagram.Relation
	usable [stages]bool
}

func (l *link) relation() *diagram.Relation { return l.staged[everyMove] }

// Proof is the reachable states of a model.
type Proof struct {
	model  *learn.Model
	store  *diagram.Store
	limits Limits
	err    error

	out, in [][]*link // by point; made when the point is first reached
	// rooms holds each room's points, in the order in which the rooms were first reached, and rank each point's index there.
	rooms [][]int32
	rank  []int
	// held are the lists of sets that survive a collection.
	held  []*[]diagram.Set
	flows []*flow

	reach     *flow
	witnesses []witness // by fact
}

// witness is a move that shows a fact, and meets the reachable set.
type witness struct {
	point int32
	move  *learn.Move
}

// Reach finds the reachable states. If Err is not nil afterwards, it has only some of them.
func Reach(model *learn.Model, limits Limits) *Proof {
	n := len(model.Points)
	p := &Proof{
		model: model, limits: limits,
		out: make([][]*link, n), in: make([][]*link, n), rank: slices.Repeat([]int{-1}, n),
	}
	p.store = diagram.NewStore(len(model.Levels), limits.Memory, func(work int64) error {
		if p.limits.Work > 0 && work > p.limits.Work {
			return ErrRation
		}
		return limits.Check(work)
	})
	p.reach = p.newFlow()
	p.grow(p.reach, 0, p.store.Single(model.Start))
	p.forward(p.reach)
	p.findWitnesses()
	// Going backwards costs about as much again, and is not rationed.
	p.limits.Work, p.limits.Sweeps = 0, 0
	return p
}

// Err returns why the proof halted, or nil.
func (p *Proof) Err() error {
	if p.err != nil {
		return p.err
	}
	return p.store.Err()
}

// Model returns what the proof is about.
func (p *Proof) Model() *learn.Model { return p.model }

// Reached reports whether play reaches a point.
func (p *Proof) Reached(point int32) bool { return p.reach.sets[point] != diagram.Empty }

// Shown reports whether play shows a fact.
func (p *Proof) Shown(fact learn.Fact) bool { return p.witnesses[fact].move != nil }

// Count returns the number of states at a prompt.
func (p *Proof) Count() *big.Int {
	var sets []diagram.Set
	for point := range p.points(learn.Waiting) {
		sets = append(sets, p.reach.sets[point])
	}
	return p.store.Count(sets...)
}

// Values returns the values that a variable has at a point.
func (p *Proof) Values(point int32, v machine.Var) machine.Set {
	if level, ok := p.model.Level(v); ok {
		return p.store.Values(p.reach.sets[point], level)
	}
	return nil
}

// points yields the reached points of a kind, lowest rank first.
func (p *Proof) points(kind learn.Kind) func(yield func(int32) bool) {
	return func(yield func(int32) bool) {
		for _, room := range p.rooms {
			for _, point := range room {
				if p.model.Points[point].Kind == kind && p.Reached(point) && !yield(point) {
					return
				}
			}
		}
	}
}

func (p *Proof) findWitnesses() {
	p.witnesses = make([]witness, p.model.Facts())
	unshown := func(fact learn.Fact) bool { return !p.Shown(fact) }
	for _, room := range p.rooms {
		for _, point := range room {
			for _, moves := range [][]*learn.Move{p.model.Points[point].Moves, p.model.Points[point].Sights} {
				for _, move := range moves {
					if !slices.ContainsFunc(move.Facts, unshown) || !p.store.Meets(p.reach.sets[point], p.guards(move)) {
						continue
					}
					for _, fact := range move.Facts {
						if unshown(fact) {
							p.witnesses[fact] = witness{point, move}
						}
					}
				}
			}
		}
	}
}

func (p *Proof) guards(move *learn.Move) diagram.Box {
	box := make(diagram.Box, len(p.model.Levels))
	for _, c := range move.Changes {
		box[c.Level] = c.Guard
	}
	return box
}

// hold returns a set for each point, which collections keep.
func (p *Proof) hold() []diagram.Set {
	sets := make([]diagram.Set, len(p.model.Points))
	p.held = append(p.held, &sets)
	return sets
}

// tidy frees dead nodes if there are many. No set may be in a local variable.
func (p *Proof) tidy() {
	if !p.store.Crowded() {
		return
	}
	p.store.Collect(func(keep func(*diagram.Set)) {
		for _, sets := range p.held {
			for i := range *sets {
				keep(&(*sets)[i])
			}
		}
		for _, f := range p.flows {
			for _, growths := range f.history {
				for i := range growths {
					keep(&growths[i].set)
				}
			}
		}
	})
}
