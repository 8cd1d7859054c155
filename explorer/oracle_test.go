package explorer_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/internal/machine"
	"awstest/internal/randomgames"
)

// oracle is the independent check on the explorer. It types every line in every state, with every outcome
// of chance, into a playthrough. The lines come from the generator and the state is kept whole, so it knows
// nothing of which commands a format offers, or of which variables and values the format thinks matter.
type oracle struct {
	randomgames.Game
	game  *engine.Game
	world *machine.World
	// horizons holds Game.Horizons by variable.
	horizons []int

	// states starts with the moment before the opening. Those that play reaches without a shortcut come next.
	states []*oracleState
	byKey  map[string]*oracleState
}

// oracleState is the game as it waits for a line.
type oracleState struct {
	play     *engine.Playthrough
	commands []string // the first way that was found to get here
	draws    []int
	turns    []oracleTurn
	// plain says that play gets here without a shortcut. Nor does a shortcut count towards the others:
	// winnable, and escapable, which says that the player can still leave the room or end the game.
	plain, winnable, escapable bool
}

// oracleTurn is a line with one outcome of chance.
type oracleTurn struct {
	engine.Turn
	// to is nil if the turn wins, ends the game or is not followed.
	to *oracleState
	// rewinds says that the player goes back to an earlier state, which rescues nobody.
	shortcut, quits, rewinds bool
}

// followed reports whether the turn counts towards the verdicts.
func (t *oracleTurn) followed() bool { return !t.shortcut && !t.rewinds }

const mostOracleStates = 2000

var errTooManyStates = errors.New("the game has too many states for the oracle")

func newOracle(generated randomgames.Game, game *engine.Game) (*oracle, error) {
	o := &oracle{Game: generated, game: game, world: game.Machine().World(), byKey: map[string]*oracleState{}}
	for _, variable := range o.world.Variables {
		horizon, limited := o.Horizons[variable.Name]
		if !limited {
			horizon = machine.Max
		}
		o.horizons = append(o.horizons, horizon)
	}
	o.states = []*oracleState{{plain: true}}
	var shortcuts []func()
	for i := 0; i < len(o.states); i++ {
		state := o.states[i]
		err := o.expand(state, func(turn int, play *engine.Playthrough) {
			arrive := func() { state.turns[turn].to = o.arrive(state, &state.turns[turn], play) }
			if state.turns[turn].shortcut {
				shortcuts = append(shortcuts, arrive)
			} else {
				arrive()
			}
		})
		if err != nil {
			return nil, err
		}
		// Shortcuts wait until all else has been tried, so that each state's route is plain if it can be.
		for ; i+1 == len(o.states) && len(shortcuts) > 0; shortcuts = shortcuts[1:] {
			shortcuts[0]()
		}
		if len(o.states) > mostOracleStates {
			return nil, errTooManyStates
		}
	}
	o.spreadBack(func(s *oracleState) *bool { return &s.winnable }, func(t *oracleTurn) bool { return t.Won })
	o.spreadBack(func(s *oracleState) *bool { return &s.escapable }, func(t *oracleTurn) bool {
		return len(t.Rooms) > 0 || t.Ended != "" && !t.quits
	})
	return o, nil
}

// expand adds every turn to a state, and calls goesOn with each that leaves the game waiting and not yet won.
func (o *oracle) expand(state *oracleState, goesOn func(turn int, play *engine.Playthrough)) error {
	lines := o.Lines
	if state.play == nil {
		lines = []string{""}
	}
	prepared := map[string]*engine.Playthrough{}
	for _, line := range lines {
		err := o.eachOutcome(nil, func(draws []int) (used int, err error) {
			play, err := o.typeLine(state, line, draws, prepared)
			if err != nil {
				return 0, err
			}
			turn := o.classify(play.Last())
			if len(turn.Draws) == len(draws) {
				state.turns = append(state.turns, turn)
				if !turn.Won && !turn.rewinds && !play.Ended() {
					goesOn(len(state.turns)-1, play)
				}
			}
			return len(turn.Draws), nil
		})
		if err != nil {
			return fmt.Errorf("%q after %q: %w", line, state.commands, err)
		}
	}
	return nil
}

// eachOutcome tries a turn with some draws and, if it used more than those, with each way of going on.
func (o *oracle) eachOutcome(draws []int, try func(draws []int) (used int, err error)) error {
	used, err := try(draws)
	switch {
	case err != nil && strings.Contains(err.Error(), "does not fit"):
		return nil
	case err != nil || used == len(draws):
		return err
	}
	for _, draw := range o.Draws {
		err = errors.Join(err, o.eachOutcome(append(slices.Clip(draws), draw), try))
	}
	return err
}

// typeLine plays one turn from a state. A playthrough takes its draws only as it starts, so
// the state is reached afresh for each list of draws, and then kept in prepared for other lines.
func (o *oracle) typeLine(
	state *oracleState, line string, draws []int, prepared map[string]*engine.Playthrough,
) (play *engine.Playthrough, err error) {
	if state.play == nil {
		return o.replay(nil, draws)
	}
	play = state.play
	if len(draws) > 0 {
		key := fmt.Sprint(draws)
		if prepared[key] == nil {
			prepared[key], err = o.replay(state.commands, slices.Concat(state.draws, draws))
			if err != nil {
				return nil, err
			}
		}
		play = prepared[key]
	}
	play = play.Clone()
	_, err = play.Type(line)
	return play, err
}

// replay plays some commands from the start. The player has no saved game to load.
func (o *oracle) replay(commands []string, draws []int) (*engine.Playthrough, error) {
	play, err := o.game.Start(engine.Setup{Win: o.Goal, Draws: draws, NoSaves: true})
	for i := 0; err == nil && i < len(commands); i++ {
		_, err = play.Type(commands[i])
	}
	return play, err
}

func (o *oracle) classify(played engine.Turn) oracleTurn {
	turn := oracleTurn{Turn: played}
	for _, rule := range played.Rules {
		role := o.world.Rules[rule].Role
		turn.shortcut, turn.quits = turn.shortcut || role == machine.Shortcut, role == machine.Quitting
	}
	// A load that finds nothing is a turn like any other, unless that is fatal.
	turn.rewinds = played.Rewound && (played.Input == "restart" || played.Ended != "")
	return turn
}

// arrive returns the state to which a turn has led.
func (o *oracle) arrive(from *oracleState, turn *oracleTurn, play *engine.Playthrough) *oracleState {
	key := o.keyOf(play)
	if o.byKey[key] == nil {
		state := &oracleState{play: play, draws: slices.Concat(from.draws, turn.Draws)}
		state.plain = from.plain && !turn.shortcut
		if from.play != nil {
			state.commands = append(slices.Clip(from.commands), turn.Input)
		}
		o.byKey[key], o.states = state, append(o.states, state)
	}
	return o.byKey[key]
}

// stateAfter returns the state in which some commands end, or nil if the oracle never met it.
func (o *oracle) stateAfter(commands []string, draws []int) *oracleState {
	play, err := o.replay(commands, draws)
	if err != nil {
		return nil
	}
	return o.byKey[o.keyOf(play)]
}

func (o *oracle) keyOf(play *engine.Playthrough) string {
	_, row, at := play.Position()
	return o.key(row, at)
}

// key holds the point, the notes and every variable, but not the command just typed, which it drops from the row.
func (o *oracle) key(row *machine.Row, at machine.Point) string {
	row.DropWords()
	key := make([]byte, 0, 128)
	for _, x := range [...]int32{at.Room, int32(at.Stop), at.Phase, at.Rule, at.Item, at.Extra} {
		key = binary.AppendVarint(key, int64(x))
	}
	for v, x := range row.Values {
		if x != 0 && o.horizons[v] != 0 {
			key = binary.AppendVarint(key, int64(v))
			key = binary.AppendVarint(key, int64(max(-o.horizons[v], min(x, o.horizons[v]))))
		}
	}
	notes := row.Notes()
	for _, name := range slices.Sorted(maps.Keys(notes)) {
		if _, idle := o.Horizons[name]; !idle {
			key = append(key, "\xff"+name+strings.Join(notes[name], "\n")...)
		}
	}
	return string(key)
}

// spreadBack marks each state from which turns that are followed lead to one that passes a test.
func (o *oracle) spreadBack(mark func(*oracleState) *bool, test func(*oracleTurn) bool) {
	for grew := true; grew; {
		grew = false
		for _, state := range slices.Backward(o.states) {
			for i := 0; i < len(state.turns) && !*mark(state); i++ {
				turn := &state.turns[i]
				if turn.followed() && (test(turn) || turn.to != nil && *mark(turn.to)) {
					*mark(state), grew = true, true
				}
			}
		}
	}
}

// losingTurns yields each turn that leads from a winnable state, reached without a shortcut, to a lost one.
func (o *oracle) losingTurns(yield func(from *oracleState, turn *oracleTurn) bool) {
	for _, state := range o.states {
		for i := range state.turns {
			turn := &state.turns[i]
			if state.plain && state.winnable && turn.to != nil && !turn.to.winnable && !yield(state, turn) {
				return
			}
		}
	}
}

// routeThrough returns the commands and the draws that end with a turn from the state.
func (s *oracleState) routeThrough(turn *oracleTurn) (commands []string, draws []int) {
	if s.play != nil {
		commands = append(slices.Clip(s.commands), turn.Input)
	}
	return commands, slices.Concat(s.draws, turn.Draws)
}
