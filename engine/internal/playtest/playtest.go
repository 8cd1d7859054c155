// Package playtest plays an interpreter on a bare row, for the tests of each
// format. They look inside their own package, and so cannot import engine.
package playtest

import (
	"fmt"

	"awstest/internal/machine"
)

// Player is a game in progress. Its saves stay in memory.
type Player struct {
	Game machine.Game
	Row  *machine.Row
	At   machine.Point
}

// Start plays a game's opening. The draws are used first, and then the seed 1.
func Start(game machine.Game, detail machine.Detail, draws ...int) *Player {
	row := machine.NewRow(game.World())
	row.Detail, row.Store, row.Dice = detail, memoryStore{}, machine.Dice{Given: draws, Seed: 1}
	return &Player{game, row, row.Run(game, game.Start(row, game.World().First))}
}

// Enter plays each phrase as a turn of its own until the game ends, and returns what the last printed.
func (p *Player) Enter(phrases ...string) string {
	for _, phrase := range phrases {
		if p.At.Waiting() {
			p.Row.Begin()
			p.At = p.Row.Answer(p.Game, p.At, phrase, false)
		}
	}
	return p.Output()
}

// Type plays a line that may hold several phrases, and returns what it printed.
func (p *Player) Type(line string) string {
	p.Row.Begin()
	phrases := p.Game.Split(line)
	for i := 0; i < len(phrases) && p.At.Waiting(); i++ {
		p.At = p.Row.Answer(p.Game, p.At, phrases[i], i+1 < len(phrases))
	}
	return p.Output()
}

// Output returns what the latest turn printed.
func (p *Player) Output() string { return string(p.Row.Log.Output) }

// State returns a string that is the same for two players just when their points and variables are.
func (p *Player) State() string { return fmt.Sprint(p.At, p.Row.Values) }

// Clone returns a copy that goes on independently, but shares the saves.
func (p *Player) Clone() *Player { return &Player{p.Game, p.Row.Clone(), p.At} }

// memoryStore keeps saved games by name.
type memoryStore map[string]machine.Saved

func (s memoryStore) Save(_ *machine.World, name string, saved machine.Saved) error {
	s[name] = saved
	return nil
}

func (s memoryStore) Load(_ *machine.World, name string) (machine.Saved, error) {
	if saved, ok := s[name]; ok {
		return saved, nil
	}
	return machine.Saved{}, machine.ErrNoSave
}
