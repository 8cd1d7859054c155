package learn

import (
	"slices"

	"awstest/internal/machine"
)

// unreadCheck verifies a format's claim that nothing depends on a variable.
//
// Such a variable is left out of the state, so a test of it first gets the answer
// for its starting value. The step is then run again with the other answer. If
// that comes out differently, the claim is wrong and the variable is needed.
type unreadCheck struct {
	// tested says that this run of the step has tested such a variable. Varied is one that got the other answer.
	tested bool
	varied machine.Var
	// outcomes are those of the runs in which every such test got its first answer.
	outcomes []path
}

func (u *unreadCheck) reset() { u.tested, u.varied, u.outcomes = false, NoVar, u.outcomes[:0] }

// variesUnread reports whether a test of a variable that is left out should get the other answer.
func (s *symbolicState) variesUnread(v machine.Var) bool {
	s.unread.tested = true
	// Each such test doubles the runs, so at most one is varied in a run.
	if s.unread.varied != NoVar || s.choose(2) == 0 {
		return false
	}
	s.unread.varied = v
	return true
}

// keepsPath reports whether the run that has just ended gives a path of its own.
func (s *symbolicState) keepsPath(from *path) bool {
	tested, varied := s.unread.tested, s.unread.varied
	s.unread.tested, s.unread.varied = false, NoVar
	if varied == NoVar {
		if tested {
			s.unread.outcomes = append(s.unread.outcomes, s.path)
		}
		return true
	}
	// The run that this one varies is usually among the latest.
	for i := range slices.Backward(s.unread.outcomes) {
		if s.sameOutcome(&s.unread.outcomes[i]) {
			return false
		}
	}
	s.path = *from
	s.giveUpOn(varied)
	return true
}

func (p *path) sameOutcome(other *path) bool {
	a, b := p.cells, other.cells
	for a != b && a != nil && b != nil && a.equal(b) {
		a, b = a.older, b.older
	}
	x, y := p.events, other.events
	for x != y && x != nil && y != nil && x.fact == y.fact && x.draw == y.draw {
		x, y = x.older, y.older
	}
	return a == b && x == y && p.meets(other)
}
