package learn

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"awstest/internal/machine"
)

// Shared lets two models of one game be learned for little more than the cost of one. Whichever learner comes to a
// point first leaves a copy of its moves for the other.
//
// The two configurations must have the same game, start, Ignore, Follow and Monitor. They may differ in the rest.
// A nil Shared shares nothing.
type Shared struct {
	lock sync.Mutex
	left map[sharedKey]*sharedPoint
}

// sharedKey is all else that the moves from a point depend on.
type sharedKey struct {
	settings string
	point    Key
	actor    machine.RuleID
}

type sharedPoint struct {
	ready chan struct{}
	// lesson is nil if learning was cut short.
	lesson *lesson
}

// lesson is what is learned from one point.
type lesson struct {
	moves []found
	notes
}

// Learn is [Learn] with sharing.
func (s *Shared) Learn(ctx context.Context, config Config) (*Model, error) {
	l := newLearner(config)
	l.shared = s
	return l.learn(ctx)
}

// settings describes what the moves of this pass depend on, apart from what two learners must have in common to share.
func (l *learner) settings() string {
	if l.shared == nil {
		return ""
	}
	return fmt.Sprintf("%p %v", l.Goal, fmt.Sprint(l.variables, l.Relaxed, l.TrackMessages, l.Keep, l.saves))
}

// study returns the lesson from a point. The caller may change it.
func (l *learner) study(allowance *allowance, point *Point, settings string) *lesson {
	learnAlone := func() *lesson {
		own := &lesson{notes: notes{rules: ruleNotes{}}}
		own.moves = l.movesFrom(allowance, point, nil, &own.notes)
		return own
	}
	if l.shared == nil {
		return learnAlone()
	}
	entry, isFirst := l.shared.meet(sharedKey{settings, point.Key, point.actor})
	if isFirst {
		defer close(entry.ready)
		own := learnAlone()
		if allowance.err() == nil {
			entry.lesson = own.clone()
		}
		return own
	}
	<-entry.ready
	if entry.lesson == nil {
		return learnAlone()
	}
	for _, move := range entry.lesson.moves {
		allowance.spend(move.Move)
	}
	return entry.lesson
}

// meet makes an entry for the first learner that asks for it, and hands it over to the second.
func (s *Shared) meet(key sharedKey) (entry *sharedPoint, isFirst bool) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if entry, made := s.left[key]; made {
		delete(s.left, key)
		return entry, false
	}
	if s.left == nil {
		s.left = map[sharedKey]*sharedPoint{}
	}
	s.left[key] = &sharedPoint{ready: make(chan struct{})}
	return s.left[key], true
}

// clone copies what finishing a model changes: the moves and their changes.
func (l *lesson) clone() *lesson {
	count := 0
	for _, move := range l.moves {
		count += len(move.Changes)
	}
	copied, moves := &lesson{slices.Clone(l.moves), l.notes}, make([]Move, len(l.moves))
	changes := arena[Change]{block: make([]Change, count)}
	for i, move := range l.moves {
		moves[i] = *move.Move
		moves[i].Changes, copied.moves[i].Move = changes.clone(move.Changes), &moves[i]
	}
	return copied
}
