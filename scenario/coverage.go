package scenario

import (
	"cmp"
	"slices"

	"awstest/engine"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// ownTurns returns the turns played in the scenario's own game, and not in one that it handed the player to.
func (p *player) ownTurns() []engine.Turn {
	if p.play == nil {
		return nil
	}
	if p.handedOver > 0 {
		return p.play.Transcript()[:p.handedOver]
	}
	return p.play.Transcript()
}

// coverageOf returns what the players reached of each game.
func coverageOf(players []*player) []Coverage {
	var games []*testedGame
	turns := map[*testedGame][][]engine.Turn{}
	for _, p := range players {
		if p.isAlone() {
			continue
		}
		if turns[p.game] == nil {
			games = append(games, p.game)
		}
		turns[p.game] = append(turns[p.game], p.ownTurns())
	}
	var all []Coverage
	for _, game := range games {
		all = append(all, coverGame(game, turns[game]))
	}
	return all
}

func coverGame(game *testedGame, transcripts [][]engine.Turn) Coverage {
	world := game.world()
	rooms := map[int32]int{}
	for i, room := range slices.Backward(world.Rooms) {
		rooms[room.Number] = i
	}
	entered := newTurnCounter(len(world.Rooms))
	fired := newTurnCounter(len(world.Rules))
	said := newTurnCounter(len(world.Texts))
	number := 0
	for _, transcript := range transcripts {
		for _, turn := range transcript {
			number++
			for _, room := range turn.Rooms {
				if i, defined := rooms[room]; defined {
					entered.add(i, number)
				}
			}
			for _, rule := range turn.Rules {
				fired.add(int(rule), number)
			}
			for _, id := range turn.Texts {
				said.add(int(id), number)
			}
		}
	}
	c := Coverage{Game: game.Path(), Played: game.Game, Entered: entered.turns, Fired: fired.turns, Printed: said.turns}
	c.tally(world)
	return c
}

// turnCounter counts, for each of some things, the turns that reached it.
type turnCounter struct{ turns, latest []int }

func newTurnCounter(things int) turnCounter {
	return turnCounter{make([]int, things), make([]int, things)}
}

func (c turnCounter) add(thing, turn int) {
	if 0 <= thing && thing < len(c.turns) && c.latest[thing] != turn {
		c.latest[thing] = turn
		c.turns[thing]++
	}
}

func (c *Coverage) tally(world *machine.World) {
	c.Rooms.Missed, c.Rules.Missed, c.Messages.Missed = []Part{}, []Part{}, []Part{}
	for i, room := range world.Rooms {
		c.Rooms.add(c.Entered[i], cmp.Or(room.Title, "room "+room.ID().String()), room.Source)
	}
	for i, rule := range world.Rules {
		if !rule.Builtin {
			c.Rules.add(c.Fired[i], cmp.Or(rule.Spelled, rule.Text), rule.Source)
		}
	}
	for i, t := range world.Texts {
		if t.Kind == machine.Message {
			c.Messages.add(c.Printed[i], t.Content, t.Source)
		}
	}
}

func (t *Tally) add(turns int, name string, source engine.Source) {
	t.Total++
	if turns > 0 {
		t.Reached++
	} else {
		t.Missed = append(t.Missed, Part{text.Clip(name, maxQuoted), source})
	}
}
