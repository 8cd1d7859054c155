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
	"context"
	"errors"
	"iter"
	"math/big"
	"slices"
	"sync"

	"awstest/explorer/internal/diagram"
	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// Limits bound a proof.
type Limits struct {
	Memory int64
	// Work and Sweeps, if not 0, bound Reach: its operations on diagrams, and the times that
	// a room is gone round in closing it. A counter that runs away takes one for each value.
	Work   int64
	Sweeps int
	// Progress, if set, is called now and then with the work done so far.
	Progress func(work int64)
	// Until, if set, halts Reach at the first point that passes it.
	Until func(*learn.Key) bool
	// NoTraces saves the memory and time that traces need. The proof then shows no facts.
	NoTraces bool
}

// ErrWork says that Limits.Work or Limits.Sweeps ran out.
var ErrWork = errors.New("the proof needs more work than it was given")

// ErrReached says that the proof was halted by Limits.Until.
var ErrReached = errors.New("the proof reached what it was to rule out")

// link is all the edges from one point to another.
type link struct {
	from, to int32
	edges    []*learn.Move
	// staged holds what each stage leaves of the edges, once that has been asked for.
	staged [stages]stagedLink
}

// stagedLink is the part of a link that one stage takes.
type stagedLink struct {
	known, usable, whole bool
	relation             *diagram.Relation
}

func (l *link) relation() *diagram.Relation { return l.staged[everyMove].relation }

// workspace is a store of diagrams, with the sets in it that survive a collection.
type workspace struct {
	store *diagram.Store
	held  []*[]diagram.Set
	flows []*flow
	// changes is a buffer for making relations.
	changes []diagram.Change
}

// Proof is the reachable states of a model.
type Proof struct {
	*workspace
	model   *learn.Model
	edgesOf func(*learn.Point) []*learn.Move
	limits  Limits
	err     error
	// interrupted returns the error of the context that the latest call was given.
	interrupted func() error

	out, in [][]*link // by point; made when the point is first reached
	// rooms holds each room's points, in the order in which the rooms
	// were first reached, and rank each point's index there.
	rooms [][]int32
	rank  []int
	parts map[int32]int // by room
	// inLongTurn holds the result of longTurns.
	inLongTurn []bool

	skipped       []machine.RuleID
	tookShortcuts bool

	reach     *flow
	witnesses []witness // by fact
}

// witness is a move that shows a fact, and meets the reachable set.
type witness struct {
	point int32
	move  *learn.Move
}

// Reach finds the states that can be reached without a shortcut. If Err is not nil afterwards, it has only some of them.
func Reach(ctx context.Context, model *learn.Model, limits Limits) *Proof {
	return ReachFrom(ctx, model, learn.Position{Values: model.Start}, limits)
}

// ReachFrom is Reach from a position that the model's start leads to.
func ReachFrom(ctx context.Context, model *learn.Model, from learn.Position, limits Limits) *Proof {
	p := newProof(model, &workspace{}, limits)
	p.start(ctx, from)
	p.findWitnesses()
	return p
}

func (p *Proof) start(ctx context.Context, from learn.Position) {
	p.interrupted, p.store = ctx.Err, diagram.NewStore(len(p.model.Levels), p.limits.Memory, p.check)
	p.grow(p.reach, from.Point, p.store.Single(from.Values))
	p.forward()
}

func newProof(model *learn.Model, space *workspace, limits Limits) *Proof {
	n := len(model.Points)
	p := &Proof{workspace: space, model: model, limits: limits, witnesses: make([]witness, model.Facts())}
	p.edgesOf = func(point *learn.Point) []*learn.Move { return point.Edges }
	p.out, p.in, p.rank, p.parts = make([][]*link, n), make([][]*link, n), slices.Repeat([]int{-1}, n), mapParts(model)
	p.inLongTurn, p.reach = longTurns(model), p.newFlow(true)
	return p
}

// TakeShortcuts adds the states that shortcuts lead to, other than some.
func (p *Proof) TakeShortcuts(ctx context.Context, skipped []machine.RuleID) {
	p.interrupted, p.skipped, p.tookShortcuts = ctx.Err, skipped, true
	// The work allowed starts afresh.
	if p.limits.Work > 0 {
		p.limits.Work += p.Work()
	}
	for grew := true; grew && p.Err() == nil; {
		for to, links := range p.in {
			if point := p.model.Points[to]; point.Detour && !slices.Contains(skipped, point.Rule) {
				for _, l := range links {
					p.grow(p.reach, l.to, p.store.Image(p.reach.sets[l.from], l.relation()))
				}
			}
		}
		grew = slices.Contains(p.reach.grown, true)
		if grew {
			p.forward()
		}
	}
	p.findWitnesses()
}

// SkipsShortcuts reports whether the model has shortcuts that the proof has not followed.
func (p *Proof) SkipsShortcuts() bool {
	return p.model.Config.TypeShortcuts && (!p.tookShortcuts || len(p.skipped) > 0)
}

// bind readies the proof for work that goes backwards. That costs about as much again, and is not limited.
func (p *Proof) bind(ctx context.Context) {
	p.interrupted, p.limits.Work, p.limits.Sweeps = ctx.Err, 0, 0
}

func (p *Proof) check(work int64) error {
	if p.limits.Work > 0 && work > p.limits.Work {
		return ErrWork
	}
	if p.limits.Progress != nil {
		p.limits.Progress(work)
	}
	return p.interrupted()
}

// Work returns the number of operations on diagrams so far.
func (p *Proof) Work() int64 { return p.store.Work() }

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
		return p.store.Bounds(p.reach.sets[point])[level]
	}
	return nil
}

// points yields the reached points of a kind, lowest rank first.
func (p *Proof) points(kind learn.Kind) iter.Seq[int32] {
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
	if p.limits.NoTraces {
		return
	}
	for _, room := range p.rooms {
		for _, point := range room {
			if p.Err() != nil && p.interrupted() != nil {
				return // An unfinished proof claims nothing of the facts that it lacks.
			}
			if p.Reached(point) {
				p.findWitnessesAt(point)
			}
		}
	}
}

func (p *Proof) findWitnessesAt(point int32) {
	set := p.reach.sets[point]
	// Most moves that the set does not meet have a guard that is outside even its bounding box.
	bounds := sync.OnceValue(func() diagram.Box { return p.store.Bounds(set) })
	isOutside := func(c learn.Change) bool { return c.Guard != nil && !c.Guard.Overlaps(bounds()[c.Level]) }
	unshown := func(fact learn.Fact) bool { return !p.Shown(fact) }
	for _, moves := range [][]*learn.Move{p.model.Points[point].Moves, p.model.Points[point].Sights} {
		for _, move := range moves {
			if !slices.ContainsFunc(move.Facts, unshown) || slices.ContainsFunc(move.Changes, isOutside) ||
				!p.store.Meets(set, p.guards(move)) {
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

func (p *Proof) guards(move *learn.Move) diagram.Box {
	box := make(diagram.Box, len(p.model.Levels))
	for _, c := range move.Changes {
		box[c.Level] = c.Guard
	}
	return box
}

// relation returns the relation that takes any of some edges, of which there is at least one.
func (p *Proof) relation(edges []*learn.Move) *diagram.Relation {
	moves, changes := make([][]diagram.Change, len(edges)), p.changes[:0]
	for i, edge := range edges {
		for _, c := range edge.Changes {
			changes = append(changes, diagram.Change{Level: c.Level, Guard: c.Guard, Assign: c.Op == learn.Assign, X: c.X})
		}
		moves[i] = changes[len(changes)-len(edge.Changes):]
	}
	p.changes = changes
	return p.store.Join(moves)
}

// hold returns a set for each point, which collections keep.
func (p *Proof) hold() []diagram.Set {
	sets := make([]diagram.Set, len(p.model.Points))
	p.held = append(p.held, &sets)
	return sets
}

// maybeCollect frees dead nodes if there are many. No set may be in a local variable.
func (p *Proof) maybeCollect() {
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
