package scenario

import "awstest/scenario/internal/steptext"

func hasWon(p *player, _ []string) error {
	goal := steptext.Shown(p.setup.Win)
	switch {
	case p.won():
		return p.checkShippedWin()
	case p.ended():
		return p.fail("expected to have won, but the game ended without reaching %s", goal)
	}
	return p.fail("expected to have won, but the game is still running and has not reached %s", goal)
}

func hasLost(p *player, _ []string) error {
	switch {
	case p.won():
		return p.fail("expected to have lost, but the game was won")
	case !p.ended():
		return p.fail("expected to have lost, but the game is still running")
	}
	return nil
}

func hasEnded(p *player, _ []string) error {
	if !p.ended() {
		return p.fail("expected the game to have ended, but it is still running")
	}
	return nil
}

func isRunning(p *player, _ []string) error {
	if p.ended() {
		return p.fail("expected the game to be running, but it has ended")
	}
	return nil
}

// hasNotBroken looks for the one fault after which play goes on. Any other fails the step that types it.
func hasNotBroken(p *player, _ []string) error {
	world := p.game.world()
	for i, turn := range p.ownTurns() {
		for _, room := range turn.Rooms {
			if world.Room(room) == nil {
				return p.failAt(i, "the game broke: it entered room %d, which is not defined", room)
			}
		}
	}
	return nil
}
