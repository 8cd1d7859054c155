package engine

import (
	"awstest/internal/machine"
	"awstest/internal/text"
)

// Restore begins a playthrough from a game that the game's own save command
// left in setup.SaveFolder. An empty file name means the game's default.
func (g *Game) Restore(setup Setup, file string) (*Playthrough, error) {
	restorer, ok := g.machine.(machine.Restorer)
	if !ok {
		return nil, text.Errorf(g.path, 0, "%s games cannot start from a saved game; "+
			"start the game, and load it with the game's own command", g.machine.World().Format)
	}
	p, err := g.Start(setup)
	if err != nil {
		return nil, err
	}
	// The opening is played again, this time through the saved game.
	_, p.now.row, p.now.at = p.Origin()
	p.now.row.Dice, err = setup.dice()
	if err != nil {
		return nil, err
	}
	p.now.game, p.now.at, p.turns = g.machine, restorer.Restore(p.now.row, p.now.at, file), nil
	_, err = p.play("")
	if err != nil {
		return nil, err
	}
	if fault := p.now.row.Log.Fault; fault != "" {
		return nil, text.Errorf(g.path, 0, "%s; check the name, or start without a saved game", fault)
	}
	return p, nil
}
