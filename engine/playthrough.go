package engine

import (
	"errors"
	"math/bits"
	"slices"
	"strings"
	"unique"

	"awstest/internal/machine"
	"awstest/internal/text"
)

var errEnded = errors.New("the game has ended")

// Playthrough is one game in progress.
type Playthrough struct {
	game  *Game
	setup Setup
	goal  *machine.Goal
	turns []Turn
	// now is the position after the latest turn, and before is the position that it started from.
	now, before position
}

type position struct {
	game  machine.Game // not always the game that was opened: some formats hand the player on
	row   *machine.Row
	at    machine.Point
	saves store
}

func (p position) clone() position {
	p.row = p.row.Clone()
	return p
}

// Start begins a playthrough and plays its opening.
func (g *Game) Start(setup Setup) (*Playthrough, error) { return g.start(setup, nil) }

// Restore begins a playthrough from a game that the game's own save command
// left in setup.SaveFolder. An empty file name means the game's default.
func (g *Game) Restore(setup Setup, file string) (*Playthrough, error) {
	if _, ok := g.machine.(machine.Restorer); !ok {
		return nil, text.Errorf(g.path, 0, "%s games cannot start from a saved game; "+
			"start the game, and load it with the game's own command", g.machine.World().Format)
	}
	p, err := g.start(setup, &file)
	if err == nil && p.now.row.Log.Fault != "" {
		return nil, text.Errorf(g.path, 0, "%s; check the name, or start without a saved game", p.now.row.Log.Fault)
	}
	return p, err
}

// start plays the opening, which loads a saved game if one is named.
func (g *Game) start(setup Setup, savedGame *string) (*Playthrough, error) {
	row, at, err := setup.arrange(g.machine)
	if err != nil {
		return nil, err
	}
	row.Dice, err = setup.dice()
	if err != nil {
		return nil, err
	}
	p := &Playthrough{game: g, setup: setup}
	if setup.Win != "" {
		p.goal, err = machine.ParseGoal(g.machine.World(), setup.Win)
		if err != nil {
			return nil, err
		}
	}
	if savedGame != nil {
		at = g.machine.(machine.Restorer).Restore(row, at, *savedGame)
	}
	p.now = position{g.machine, row, at, store{folder: setup.SaveFolder, noFiles: setup.NoSaves}}
	_, err = p.play("")
	if err != nil {
		return nil, err
	}
	return p, nil
}

// Type plays one input line. A fault of the game is part of the turn. It is an
// error to type once the game has ended, or for a save or a load to fail.
func (p *Playthrough) Type(line string) (Turn, error) {
	if p.now.at.Over() {
		return Turn{}, errEnded
	}
	return p.play(line)
}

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

func (p *Playthrough) play(line string) (Turn, error) {
	p.before = p.now.clone()
	if err := p.now.play(line, machine.WithText); err != nil {
		return Turn{}, err
	}
	turn := p.now.turn(line)
	turn.Won = p.goal != nil && p.goal.Reached(&p.now.row.Log)
	p.record(turn)
	return turn, nil
}

// record adds a turn to the transcript. It takes care over memory, since a walkthrough may have a million lines.
func (p *Playthrough) record(turn Turn) {
	const long = 10_000
	if n := len(p.turns); n > long {
		// By now most replies are repeats, which can share their text.
		turn.Output = unique.Make(turn.Output).Value()
		// Left to append, a long list grows by a quarter at a time, and leaves four times its size in garbage.
		if n == cap(p.turns) {
			p.turns = append(make([]Turn, 0, 1<<bits.Len(uint(n))), p.turns...)
		}
	}
	p.turns = append(p.turns, turn)
}

// play runs the opening, if that is still to come, or else each phrase of a line.
func (p *position) play(line string, detail machine.Detail) error {
	row := p.row
	row.Begin()
	row.Detail, row.Store = detail, &p.saves
	if !p.at.Waiting() {
		row.Log.Rooms = append(row.Log.Rooms, p.at.Room)
		return p.followSwitches(row.Run(p.game, p.at))
	}
	phrases := p.game.Split(line)
	for i := 0; i < len(phrases) && p.at.Waiting(); i++ {
		stop := row.Answer(p.game, p.at, phrases[i], i+1 < len(phrases))
		if err := p.followSwitches(stop); err != nil {
			return err
		}
	}
	return nil
}

// followSwitches moves to the point at which a run stopped, and on into any game that the player is handed to.
func (p *position) followSwitches(at machine.Point) error {
	const maxSwitches = 100
	for switches := 0; at.Stop == machine.Switch; switches++ {
		switcher, ok := p.game.(machine.Switcher)
		if !ok || switches == maxSwitches {
			at = p.row.Break(at, machine.EndlessLoop)
			break
		}
		game, values, next, err := switcher.Switch(p.row, at)
		if err != nil {
			return err
		}
		p.game, at = game, next
		p.row.Adopt(game.World(), values)
		if at.MidTurn() {
			at = p.row.Run(game, at)
		}
	}
	p.at = at
	return p.row.Log.Err
}

// Clone returns a copy that goes on independently.
func (p *Playthrough) Clone() *Playthrough {
	c := *p
	c.now, c.turns = p.now.clone(), slices.Clip(p.turns)
	return &c
}

// Game returns the game being played.
func (p *Playthrough) Game() *Game { return p.game }

// Setup returns how the playthrough began.
func (p *Playthrough) Setup() Setup { return p.setup }

// Transcript returns every turn so far. The first is the opening.
func (p *Playthrough) Transcript() []Turn { return slices.Clip(p.turns) }

// Last returns the latest turn.
func (p *Playthrough) Last() Turn { return p.turns[len(p.turns)-1] }

// Ended reports whether the game is over.
func (p *Playthrough) Ended() bool { return p.now.at.Over() }

// Won reports whether any turn has reached the goal.
func (p *Playthrough) Won() bool {
	return slices.ContainsFunc(p.turns, func(t Turn) bool { return t.Won })
}

// Value returns a variable in the format's own words: "set" for the noun "marker" and the key "11".
func (p *Playthrough) Value(noun, key string) (string, error) {
	world := p.now.game.World()
	v, err := world.FindVariable(strings.ToLower(noun), key)
	if err != nil {
		return "", err
	}
	return world.Variables[v].Show(p.now.row.Values[v]), nil
}

// Position returns the interpreter and a copy of its state. Like [Game.Machine], it is for awstest's own packages.
func (p *Playthrough) Position() (machine.Game, *machine.Row, machine.Point) {
	row := p.now.row.Clone()
	row.Store = nil
	return p.now.game, row, p.now.at
}

// Origin is like Position, for the moment before the opening. It too is for awstest's own packages.
func (p *Playthrough) Origin() (machine.Game, *machine.Row, machine.Point) {
	row, at, _ := p.setup.arrange(p.game.machine) // It succeeded in Start.
	return p.game.machine, row, at
}
