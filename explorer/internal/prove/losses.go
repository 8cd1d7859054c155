package prove

import (
	"context"
	"slices"

	"awstest/explorer/internal/diagram"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/internal/machine"
)

// Losses is the reachable states, divided by whether they may still win. It is a [loss.Oracle].
type Losses struct {
	*Proof
	won     func(*learn.Key) bool
	hopeful *flow
	// escaping holds the lost states from which the player can leave the room or end the game.
	lost, escaping []diagram.Set
}

// Solve finds the states that can reach a point at which the game is won, or one that cannot be followed.
func (p *Proof) Solve(ctx context.Context, won func(*learn.Key) bool) (*Losses, error) {
	p.bind(ctx)
	l := &Losses{Proof: p, won: won, hopeful: p.targets(won), lost: p.hold()}
	p.backward(l.hopeful, p.reach.sets, p.rescues)
	for point := range l.lost {
		l.lost[point] = p.store.Minus(p.reach.sets[point], l.hopeful.sets[point])
	}
	l.findEscapes()
	return l, p.Err()
}

// targets returns a flow that holds the states from which [Proof.Solve] goes backwards.
func (p *Proof) targets(won func(*learn.Key) bool) *flow {
	f := p.newFlow(true)
	for i, point := range p.model.Points {
		if isTarget(point, won) {
			p.grow(f, int32(i), p.reach.sets[i])
		}
	}
	return f
}

func isTarget(point *learn.Point, won func(*learn.Key) bool) bool {
	return won(&point.Key) || point.Kind == learn.Unsupported
}

func (l *Losses) findEscapes() {
	escaping := l.newFlow(false)
	l.escaping = escaping.sets
	if !l.Any() {
		return
	}
	escapes := func(k *link) bool { return l.model.Points[k.to].Escapes(l.model.Points[k.from].At.Room) }
	for point, links := range l.out {
		for _, k := range links {
			if escaping.sets[point] != l.lost[point] && escapes(k) && l.rescues(k) {
				l.grow(escaping, k.from, l.store.Preimage(l.lost[point], k.relation(), l.reach.sets[k.to]))
			}
		}
		l.maybeCollect()
	}
	l.backward(escaping, l.lost, func(k *link) bool { return !escapes(k) && l.rescues(k) })
}

// Any reports whether some state at a prompt is lost.
func (l *Losses) Any() bool {
	for point := range l.points(learn.Waiting) {
		if l.lost[point] != diagram.Empty {
			return true
		}
	}
	return false
}

func (l *Losses) has(sets []diagram.Set, state loss.State) bool {
	var buffer [256]int // Shortening a route asks this after every turn.
	at, located := l.model.LocateIn(buffer[:], state.At, state.Values)
	return located && l.store.Has(sets[at.Point], at.Values)
}

// Lost implements [loss.Oracle].
func (l *Losses) Lost(state loss.State) bool { return l.has(l.lost, state) }

// Hopeful implements [loss.Oracle].
func (l *Losses) Hopeful(state loss.State) bool { return l.has(l.hopeful.sets, state) }

// DeadEnd implements [loss.Oracle].
func (l *Losses) DeadEnd(state loss.State) bool { return l.Lost(state) && !l.has(l.escaping, state) }

// Repairs implements [loss.Oracle].
func (l *Losses) Repairs(state loss.State, v machine.Var) machine.Set {
	at, located := l.model.Locate(state.At, state.Values)
	level, kept := l.model.Level(v)
	if !located || !kept {
		return nil
	}
	return l.store.Alternatives(l.hopeful.sets[at.Point], at.Values, level)
}

// Nearest implements [loss.Oracle].
func (l *Losses) Nearest(state loss.State) (loss.State, bool) {
	at, located := l.model.Locate(state.At, state.Values)
	if !located || l.hopeful.sets[at.Point] == diagram.Empty {
		return loss.State{}, false
	}
	nearest := l.store.Nearest(l.hopeful.sets[at.Point], nil, at.Values)
	return loss.State{At: state.At, Values: l.model.Overlay(state.Values, nearest)}, true
}

// WayToWin implements [loss.Oracle].
func (l *Losses) WayToWin(state loss.State) []learn.Command {
	if !l.Hopeful(state) || l.hopeful.history == nil {
		return nil
	}
	at, _ := l.model.Locate(state.At, state.Values)
	positions := l.descend(l.hopeful, at, func(at learn.Position) bool { return isTarget(l.model.Points[at.Point], l.won) })
	return l.model.Commands(learn.Trace{Positions: positions})[1:]
}

// DeadEnds returns each room that has a dead end.
func (l *Losses) DeadEnds() []loss.DeadEnd {
	var found []loss.DeadEnd
	for point := range l.points(learn.Waiting) {
		room, trapped := l.model.Points[point].At.Room, l.store.Minus(l.lost[point], l.escaping[point])
		if trapped == diagram.Empty || slices.ContainsFunc(found, func(d loss.DeadEnd) bool { return d.Room == room }) {
			continue
		}
		at := l.pick(point, trapped, nil)
		found = append(found, loss.DeadEnd{Room: room, Example: func() []learn.Command {
			return l.model.Commands(l.traceTo(at))
		}})
	}
	return found
}
