package learn

import (
	"encoding/binary"
	"fmt"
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
	// mostWork is the most steps run for one control point. Past it, the point is unsupported.
	mostWork = 2_000_000
)

// found is a move whose target has no number yet.
type found struct {
	*Move
	*target
}

// target is a control point that has no number yet. Many moves share one.
type target struct {
	key    Key
	turn   []cell
	actor  machine.RuleID
	resume *target // where a detour, or the middle of a swap, leads
	// swapping is set in the resume of the middle of a swap.
	swapping swapping
}

// pathFinder follows all the paths from one control point.
type pathFinder struct {
	symbolicState
	allowance *allowance
	from      *Point
	moves     []found
	work      int
	latest    *target
	// next and spare are buffers to use again.
	next, spare []group
}

// group is paths that are at the same place and know the same of the command. They go on in step.
type group []path

func (g group) pauses() bool {
	for i := range g {
		if g[i].pauses {
			return true
		}
	}
	return false
}

// movesFrom returns the moves from a point, in one state if concrete is set. It adds to some notes.
func (l *learner) movesFrom(allowance *allowance, from *Point, concrete []int, notes *notes) (moves []found) {
	if from.Detour {
		return []found{{&Move{Mover: machine.NoRule}, from.resume}}
	}
	l.withScratch(concrete, func(s symbolicState) {
		s.notes = notes
		e := &pathFinder{symbolicState: s, allowance: allowance, from: from}
		if from.resume != nil {
			moves = e.copyMoves(*from.resume)
		} else {
			moves = e.followPaths()
		}
	})
	return moves
}

func (e *pathFinder) followPaths() []found {
	from := e.from
	start := newPath(from.At, from.turn)
	start.won, start.last, start.actor = from.Won, from.Last, from.actor
	if from.Kind == Waiting {
		start.turn = e.listening
	}
	for open := []group{{start}}; len(open) > 0 && e.work < mostWork; {
		last := open[len(open)-1]
		next := e.step(last)
		open, e.spare = open[:len(open)-1], append(e.spare, last[:0])
		for _, g := range slices.Backward(next) {
			isSmall := len(g) <= mostOpen || len(g) <= mostOpenWithWords && e.hasWords(g[0].turn)
			if isSmall && !g.pauses() {
				open = append(open, g)
				continue
			}
			for i := range g {
				e.arrive(&g[i])
			}
		}
	}
	if e.work >= mostWork {
		key := keyAt(Unsupported, machine.Point{Room: from.At.Room})
		key.Gap = "a turn that can go in so many ways"
		return []found{{&Move{Mover: machine.NoRule}, &target{key: key}}}
	}
	return e.moves
}

func newPath(at machine.Point, turn []cell) path {
	return path{
		pathKey: pathKey{at: at}, turn: turn,
		last: machine.NoText, rule: machine.NoRule, actor: machine.NoRule, shortcut: machine.NoRule,
	}
}

// step takes a group one step on, and returns the groups that are still open.
func (e *pathFinder) step(g group) []group {
	next := e.next[:0]
	var byTurn map[string][]int
	run := func() {
		e.at = e.Game.Step(&e.symbolicState, e.at)
		e.monitorStep()
	}
	for i := range g {
		e.each(&g[i], run, func(p *path) bool {
			e.work++
			if e.work%256 == 0 && e.allowance.err() != nil {
				e.work = mostWork
			}
			leaves := p.at.Stop != machine.Running || p.at.Room != e.from.At.Room || p.leaving > leavingLater
			if leaves || p.unsupported || len(p.swaps) > 0 {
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
				if j := slices.IndexFunc(byTurn[key], func(k int) bool { return next[k][0].pathKey == p.pathKey }); j >= 0 {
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

func (e *pathFinder) newGroup() (g group) {
	if n := len(e.spare); n > 0 {
		g, e.spare = e.spare[n-1], e.spare[:n-1]
	}
	return g
}

func (p *path) meets(other *path) bool {
	if p.pathKey != other.pathKey {
		return false
	}
	// The words come last, and are what usually differs.
	for i := len(p.turn) - 1; i >= 0; i-- {
		if a, b := &p.turn[i], &other.turn[i]; a.op != b.op || a.x != b.x || !a.guard.Equal(b.guard) {
			return false
		}
	}
	return slices.Equal(p.swaps, other.swaps)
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
func (e *pathFinder) arrive(p *path) {
	if p.at.Stop == machine.Unoffered && !p.unsupported {
		return
	}
	to := target{key: e.keyOf(p), turn: e.dropped, actor: machine.NoRule}
	if to.key.Kind == MidTurn {
		to.key.turn = e.encodedDropped
		if len(p.turn) > 0 && &p.turn[0] != &e.dropped[0] {
			to.key.turn, to.turn = encodeTurn(p.turn), slices.Clone(p.turn)
		}
		if p.at.Stop == machine.Running {
			to.actor = p.actor
		}
	}
	move := e.move(p)
	if p.at.Room != e.from.At.Room || p.at.Stop == machine.Question {
		move.Mover = p.actor
	}
	if len(p.swaps) > 0 && to.key.Kind != Unsupported && to.key.Kind != Abandoned {
		to, move.Mover = e.beforeCopy(to, swapping{swaps: p.swaps, mover: move.Mover}), machine.NoRule
	}
	switch {
	case p.shortcut == machine.NoRule:
	case to.key.Kind == Unsupported:
		to.key.Won = false // A shortcut wins nothing.
	default:
		to = detour(p.shortcut, to)
	}
	if e.latest == nil || e.latest.key != to.key {
		e.latest = new(to)
	}
	e.allowance.spend(move)
	e.moves = append(e.moves, found{move, e.latest})
}

// detour returns the point that a shortcut passes on its way to a target.
func detour(shortcut machine.RuleID, to target) target {
	key := keyAt(MidTurn, machine.Point{Room: to.key.At.Room, Stop: machine.Pause})
	key.Detour, key.Rule, key.turn = true, shortcut, fmt.Sprint(to.key)
	return target{key: key, actor: machine.NoRule, resume: &to}
}

// spells reports whether some printed text holds the goal's phrase.
func (l *learner) spells(spoken string) bool {
	return l.wantsText && l.Goal.Phrase != "" && strings.Contains(text.Fold(spoken), l.Goal.Phrase)
}

func (e *pathFinder) keyOf(p *path) Key {
	key := keyAt(MidTurn, p.at)
	key.Won = p.won || e.spells(p.spoken)
	here := machine.Point{Room: e.from.At.Room}
	switch {
	case p.unsupported:
		key.Kind, key.At, key.Var, key.Gap = Unsupported, here, p.needed, p.gap
	case p.leaving == restarting:
		key.Kind, key.At, key.Last, key.Rule, key.Restarts = Ending, here, p.last, p.rule, true
	case p.leaving != staying:
		key.Kind, key.At = Abandoned, here
	case p.at.Stop == machine.Switch:
		key.Kind, key.At, key.Gap = Unsupported, here, "play into another game"
	case p.at.Stop == machine.Broken:
		key.Kind, key.Rule = Fault, p.rule
	case p.at.Over():
		key.Kind, key.At, key.Last, key.Rule = Ending, machine.Point{Room: p.at.Room}, p.last, p.rule
		key.Quitting = p.at.Stop == machine.Quit
		if p.actor != machine.NoRule {
			key.Quitting = e.world.Rules[p.actor].Role == machine.Quitting
		}
	case p.at.Waiting():
		key.Kind = Waiting
	case e.TrackMessages:
		key.Last = p.last
	}
	if goal := e.Goal; goal != nil && goal.Room != nil && key.At.Room == goal.Room.Number && key.At.Room != here.Room {
		key.Won = true
	}
	key.Won = key.Won && p.leaving != avoided
	if key.Won && key.Kind == Waiting {
		key.Kind, key.At = CutShort, machine.Point{Room: key.At.Room}
	}
	return key
}

func (s *symbolicState) move(p *path) *Move {
	memory := s.memory
	move := memory.moves.add(Move{Words: p.words, Mover: machine.NoRule})
	if words := s.commands(p.turn); words != nil {
		move.Words = words
	}
	// The newest cell of each variable comes first, and is the one that counts.
	changes, facts := memory.newChanges[:0], memory.newFacts[:0]
	for c := p.cells; c != nil; c = c.older {
		change, info := Change{int32(c.v), c.rule, c.guard, c.op, c.x}, &s.variables[c.v]
		if info.opaque {
			change.Op, change.X = Shift, 0
		}
		if (info.opaque || !info.forgotten) && !memory.listed[c.v] {
			changes, memory.listed[c.v] = append(changes, change), true
		}
	}
	for _, c := range changes {
		memory.listed[c.Level] = false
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
	move.Changes, move.Facts = memory.changes.clone(changes), memory.facts.clone(facts)
	memory.newChanges, memory.newFacts = changes, facts
	return move
}

// sights returns a move for each way in which an object can be in sight in a room.
func (l *learner) sights(m *Model, room int32, concrete []int) (moves []*Move) {
	l.withScratch(concrete, func(s symbolicState) { moves = s.sightsIn(m, room) })
	return moves
}

func (s *symbolicState) sightsIn(m *Model, room int32) (moves []*Move) {
	for object := range s.world.Objects {
		seen := false
		look := func() {
			seen = s.Game.Where(s, machine.Point{Room: room, Stop: machine.Prompt}, object) != machine.Elsewhere
		}
		s.each(new(newPath(machine.Point{}, s.dropped)), look, func(p *path) bool {
			if seen || p.unsupported {
				move := s.move(p)
				move.Facts = []Fact{m.ObjectFact(object)}
				moves = append(moves, move)
			}
			return true
		})
	}
	return moves
}
