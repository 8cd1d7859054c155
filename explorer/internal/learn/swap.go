package learn

import (
	"fmt"
	"slices"

	"awstest/internal/machine"
)

// A move assigns only constants, so a copy takes a move for each value of its source, and a swap
// one for each pair of values. Where the pairs are many, the swap is put off until the step is over.
// It is then made as three copies through the world's spare variable, with a control point before
// each. Their moves add up, where those of one step would multiply.

// swap is an exchange that a rule has asked for, and that has not been made yet.
type swap struct {
	a, b machine.Var
	rule machine.RuleID
}

// swapping is what is left to do on the way to a target.
type swapping struct {
	swaps []swap
	// copied is how many of the first swap's three copies have been made.
	copied int
	// mover is the Mover of the move that reaches the target.
	mover machine.RuleID
}

func (s *symbolicState) Copy(to, from machine.Var) {
	x, known := s.readFor(to, from)
	s.setOrHavoc(to, x, known)
}

// readFor reads a value that is to be stored in another variable.
func (s *symbolicState) readFor(to, from machine.Var) (x int, known bool) {
	if s.variables[to].ignored {
		return 0, true
	}
	if s.variables[from].ignored {
		s.giveUpOn(from)
	}
	return s.Read(from)
}

func (s *symbolicState) setOrHavoc(v machine.Var, x int, known bool) {
	if known {
		s.Set(v, x)
	} else {
		s.Havoc(v)
	}
}

func (s *symbolicState) Swap(a, b machine.Var) {
	s.finishSwapOf(a)
	s.finishSwapOf(b)
	switch {
	case a == b:
	case s.hasManyPairs(a, b) && slices.ContainsFunc(s.world.Variables, isSpare):
		s.checkWriteAfterLoad(a)
		s.checkWriteAfterLoad(b)
		s.swaps = append(slices.Clip(s.swaps), swap{a, b, s.actor})
	default:
		s.swapNow(a, b)
	}
}

func isSpare(v machine.Variable) bool { return v.Spare }

// hasManyPairs reports whether three copies would take far fewer moves than a swap within the step.
func (s *symbolicState) hasManyPairs(a, b machine.Var) bool {
	count := func(v machine.Var) int {
		c := s.cell(v)
		if !s.tracks(v) || c.op != Shift || c.x != 0 || s.variables[v].domain.Size() > mostValues {
			return 0
		}
		return c.guard.Size()
	}
	m, n := count(a), count(b)
	return m*n > 4*(m+n)
}

func (s *symbolicState) swapNow(a, b machine.Var) {
	forB, knownForB := s.readFor(b, a)
	forA, knownForA := s.readFor(a, b)
	s.setOrHavoc(a, forA, knownForA)
	s.setOrHavoc(b, forB, knownForB)
}

// finishSwapOf makes a swap that was put off, because the step is about to use one of its variables.
func (s *symbolicState) finishSwapOf(v machine.Var) {
	for i, pending := range s.swaps {
		if pending.a == v || pending.b == v {
			actor := s.actor
			s.swaps, s.actor = slices.Concat(s.swaps[:i], s.swaps[i+1:]), pending.rule
			s.swapNow(pending.a, pending.b)
			s.actor = actor
			return
		}
	}
}

// beforeCopy returns the point from which the next copy is made. It is in the room where the swap was asked for.
func (e *pathFinder) beforeCopy(to target, left swapping) target {
	key := keyAt(MidTurn, machine.Point{Room: e.from.At.Room, Stop: machine.Pause})
	key.Won, key.turn = e.from.Won, fmt.Sprint(left, to.key)
	to.swapping = left
	return target{key: key, actor: machine.NoRule, resume: &to}
}

// copyMoves returns the moves that make the next copy on the way to a target.
func (e *pathFinder) copyMoves(to target) []found {
	left := to.swapping
	current, copied := left.swaps[0], left.copied
	left.copied++
	if left.copied == 3 {
		left.swaps, left.copied = left.swaps[1:], 0
	}
	to.swapping = swapping{}
	mover := left.mover
	if len(left.swaps) > 0 {
		to, mover = e.beforeCopy(to, left), machine.NoRule
	}
	start := newPath(e.from.At, e.dropped)
	start.actor = current.rule
	e.each(&start, func() { e.makeCopy(current, copied) }, func(p *path) bool {
		move := e.move(p)
		move.Mover = mover
		e.allowance.spend(move)
		e.moves = append(e.moves, found{move, &to})
		return true
	})
	return e.moves
}

// makeCopy makes one of a swap's three copies. None can give up, since both variables have few enough values.
func (s *symbolicState) makeCopy(of swap, which int) {
	spare := machine.Var(slices.IndexFunc(s.world.Variables, isSpare))
	switch which {
	case 0:
		s.Copy(spare, of.a)
	case 1:
		s.Copy(of.a, of.b)
	default:
		// The spare serves every swap of the game, but here it holds a value of a.
		s.store(cell{v: spare, guard: s.variables[of.a].domain, rule: machine.NoRule})
		s.Copy(of.b, spare)
		s.Set(spare, s.Variables[spare])
	}
}
