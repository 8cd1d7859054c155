package learn

import (
	"context"
	"encoding/binary"
	"slices"
	"strings"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// Independent rules multiply paths, so the learner starts a new control point
// once this many are open at one place. While the command still matters it
// waits longer, since each class of command then needs a point of its own.
const (
	mostOpen          = 12
	mostOpenWithWords = 64
	// mostWork is the most steps run for one control point. Past it, the point is stuck.
	mostWork = 2_000_000
)

// found is a move whose target has no number yet.
type found struct {
	*Move
	*target
}

// target is a control point that has no number yet. Many moves share one.
type target struct {
	key  Key
	turn []cell
}

// explorer follows all the paths from one control point.
type explorer struct {
	forker
	ctx    context.Context
	from   *Point
	moves  []found
	work   int
	latest *target
	// next and spare are memory to use again.
	next, spare []group
}

// group is paths that are at the same place and know the same of the command. They go on in step.
type group []path

func (l *learner) explore(ctx context.Context, from *Point, concrete []int) []found {
	e := &explorer{forker: forker{learner: l, concrete: concrete}, ctx: ctx, from: from}
	start := path{marks: marks{at: from.At, won: from.Won}, turn: from.turn, last: from.Last, rule: machine.NoRule}
	if from.Kind == Waiting {
		start.turn = l.listening
	}
	for open := []group{{start}}; len(open) > 0 && e.work < mostWork; {
		last := open[len(open)-1]
		next := e.step(last)
		open, e.spare = open[:len(open)-1], append(e.spare, last[:0])
		for _, g := range slices.Backward(next) {
			if len(g) <= mostOpen || len(g) <= mostOpenWithWords && l.hasWords(g[0].turn) {
				open = append(open, g)
				continue
			}
			for i := range g {
				e.arrive(&g[i])
			}
		}
	}
	if e.work >= mostWork {
		return []found{{&Move{}, &target{key: keyAt(Stuck, machine.Point{Room: from.At.Room})}}}
	}
	return e.moves
}

// step takes a group one step on, and returns the groups that are still open.
func (e *explorer) step(g group) []group {
	next := e.next[:0]
	var byTurn map[string][]int
	run := func() { e.at = e.Game.Step(&e.forker, e.at) }
	for i := range g {
		e.each(&g[i], run, func(p *path) bool {
			if e.work++; e.work%4096 == 0 && e.ctx.Err() != nil {
				e.work = mostWork
			}
			if p.at.Stop != machine.Running || p.at.Room != e.from.At.Room || p.stuck || p.leaving > leavingLater {
				e.arrive(p)
				return e.work < mostWork
			}
			k := slices.IndexFunc(next[:min(len(next), 8)], func(other group) bool { return other[0].meets(p) })
			if k < 0 && len(next) >= 8 && len(g) > 1 {
				// So many groups need an index.
				if byTurn == nil {
					byTurn = map[string][]int{}
				}
				key := encodeTurn(p.turn)
				if j := slices.IndexFunc(byTurn[key], func(k int) bool { return next[k][0].marks == p.marks }); j >= 0 {
					k = byTurn[key][j]
				} else {
					byTurn[key] = append(byTurn[key], len(next))
				}
			}
			if k < 0 {
				k, next = len(next), append(next, e.newGroup())
			}
			next[k] = append(next[k], *p)
			return e.work < mostWork
		})
	}
	e.next = next
	return next
}

func (e *explorer) newGroup() (g group) {
	if n := len(e.spare); n > 0 {
		g, e.spare = e.spare[n-1], e.spare[:n-1]
	}
	return g
}

func (p *path) meets(other *path) bool {
	return p.marks == other.marks && slices.EqualFunc(p.turn, other.turn, func(a, b cell) bool {
		return a.op == b.op && a.x == b.x && slices.Equal(a.guard, b.guard)
	})
}

func encodeTurn(turn []cell) string {
	var out []byte
	for _, c := range turn {
		out = appendChange(out, Change{Guard: c.guard, Op: c.op, X: c.x})
	}
	return string(out)
}

func appendChange(out []byte, c Change) []byte {
	out = binary.AppendVarint(binary.AppendVarint(append(out, byte(c.Op)), int64(c.Level)), int64(c.X))
	out = binary.AppendVarint(out, int64(len(c.Guard)))
	for _, span := range c.Guard {
		out = binary.AppendVarint(binary.AppendVarint(out, int64(span.Lo)), int64(span.Hi))
	}
	return out
}

// arrive turns a path into a move.
func (e *explorer) arrive(p *path) {
	if p.at.Stop == machine.Unoffered && !p.stuck {
		return
	}
	key := e.keyOf(p)
	if key.Kind == MidTurn {
		key.turn = e.encodedDropped
		if len(p.turn) > 0 && &p.turn[0] != &e.dropped[0] {
			key.turn = encodeTurn(p.turn)
		}
	}
	if e.latest == nil || e.latest.key != key {
		e.latest = &target{key, p.turn}
	}
	e.moves = append(e.moves, found{e.move(p), e.latest})
}

func (e *explorer) keyOf(p *path) Key {
	key := keyAt(MidTurn, p.at)
	key.Won = p.won || e.wantsText && e.Goal.Phrase != "" && strings.Contains(text.Fold(p.spoken), e.Goal.Phrase)
	here := machine.Point{Room: e.from.At.Room}
	switch {
	case p.stuck:
		key.Kind, key.At, key.Var = Stuck, here, p.wanted
	case p.leaving == restarting:
		key.Kind, key.At, key.Last, key.Rule, key.Restarts = Ending, here, p.last, p.rule, true
	case p.leaving != staying:
		key.Kind, key.At = Abandoned, here
	case p.at.Stop == machine.Switch:
		key.Kind, key.At = Stuck, here
	case p.at.Stop == machine.Broken:
		key.Kind, key.Rule = Fault, p.rule
	case p.at.Over():
		key.Kind, key.At, key.Last, key.Rule = Ending, machine.Point{Room: p.at.Room}, p.last, p.rule
		key.Quitting = p.rule == machine.NoRule && p.at.Stop == machine.Quit || p.rule != machine.NoRule && e.world.Rules[p.rule].Role == machine.Quitting
	case p.at.Waiting():
		key.Kind = Waiting
	case e.TrackMessages:
		key.Last = p.last
	}
	if goal := e.Goal; goal != nil && goal.Room != nil && key.At.Room == goal.Room.Number && key.At.Room != here.Room {
		key.Won = true
	}
	if key.Won && key.Kind == Waiting {
		key.Kind, key.At = CutShort, machine.Point{Room: key.At.Room}
	}
	return key
}

func (f *forker) move(p *path) *Move {
	move := &Move{Words: p.words}
	if words := f.commands(p.turn); words != nil {
		move.Words = words
	}
	// The newest cell of each variable comes first, and is the one that counts.
	if f.listed == nil {
		f.listed = make([]bool, len(f.variables))
	}
	changes, facts := f.changes[:0], f.facts[:0]
	for c := p.cells; c != nil; c = c.older {
		if !f.variables[c.v].forgotten && !f.listed[c.v] {
			changes, f.listed[c.v] = append(changes, Change{int32(c.v), c.guard, c.op, c.x}), true
		}
	}
	for _, c := range changes {
		f.listed[c.Level] = false
	}
	for e := p.events; e != nil; e = e.older {
		if e.fact < 0 {
			move.Draws = append(move.Draws, e.draw)
		} else {
			facts = append(facts, e.fact)
		}
	}
	slices.Reverse(move.Draws)
	slices.Reverse(facts)
	move.Changes, move.Facts, f.changes, f.facts = slices.Clone(changes), slices.Clone(facts), changes, facts
	return move
}

// sights returns a move for each way in which an object can be in sight in a room.
func (l *learner) sights(m *Model, room int32, concrete []int) []*Move {
	var moves []*Move
	f := &forker{learner: l, concrete: concrete}
	for object := range l.world.Objects {
		seen := false
		look := func() {
			seen = l.Game.Where(f, machine.Point{Room: room, Stop: machine.Prompt}, object) != machine.Elsewhere
		}
		f.each(&path{turn: l.dropped}, look, func(p *path) bool {
			if seen || p.stuck {
				move := f.move(p)
				move.Facts = []Fact{m.ObjectFact(object)}
				moves = append(moves, move)
			}
			return true
		})
	}
	return moves
}
