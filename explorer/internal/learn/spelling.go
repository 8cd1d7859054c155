package learn

import (
	"sync"

	"awstest/internal/machine"
)

// spellings remembers the phrases of moves, by the address of their words, which the copies of a move share.
type spellings struct {
	lock  sync.Mutex
	known map[*machine.Set]spelling
}

type spelling struct {
	phrase string
	cost   int
}

// Spell returns the most natural phrase for a move that has Words, in a turn that began at a waiting point.
func (m *Model) Spell(prompt int32, move *Move) (phrase string, cost int) {
	s := &m.learner.spellings
	s.lock.Lock()
	defer s.lock.Unlock()
	found, known := s.known[&move.Words[0]]
	if !known {
		found.phrase, found.cost = m.Config.Game.Spell(m.Points[prompt].At, move.Words)
		s.known[&move.Words[0]] = found
	}
	return found.phrase, found.cost
}
