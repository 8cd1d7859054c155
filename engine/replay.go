package engine

import "awstest/internal/machine"

// Replay types lines that were played before, until they run out or the game
// ends. Their saves do not replace the files that have been saved since.
func (p *Playthrough) Replay(lines []string) error {
	p.now.saves.readOnly = true
	defer p.now.saves.resume()
	for _, line := range lines {
		if p.Ended() {
			break
		}
		if _, err := p.play(line); err != nil {
			return err
		}
	}
	return nil
}

// resume makes a store use its folder again, in place of what it kept in memory while it was read-only.
func (s *store) resume() {
	s.readOnly = false
	if s.folder == "" {
		return
	}
	unnamed, ok := s.memory[""]
	s.memory = nil
	if ok {
		s.memory = map[string]machine.Saved{"": unnamed}
	}
}
