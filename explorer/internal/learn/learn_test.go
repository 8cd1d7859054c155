package learn_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/modeltest"
	"awstest/explorer/internal/sketch"
	"awstest/internal/machine"
)

// reaches reports whether the moves of a small model lead to a point that passes a test.
func reaches(model *learn.Model, test func(*learn.Key) bool) bool {
	for point := range modeltest.Enumerate(model).Reached {
		if test(&model.Points[point].Key) {
			return true
		}
	}
	return false
}

func TestMovesDoWhatTheInterpreterDoes(t *testing.T) {
	const games, turns = 5, 30
	checked := 0
	modeltest.EachRandom(t, func(t *testing.T, g *modeltest.Game, _ *modeltest.Enumeration) {
		model := g.With(func(c *learn.Config) { c.Goal = nil }).Model
		for seed := range uint64(games) {
			checked += playAtRandom(t, model, g.Row.Clone(), seed, turns)
		}
	})
	if checked < 1000 {
		t.Errorf("only %d turns were checked", checked)
	}
}

// playAtRandom plays on the interpreter, requires moves for each turn, and returns the number of turns.
func playAtRandom(t *testing.T, model *learn.Model, row *machine.Row, seed uint64, most int) (turns int) {
	game, random := model.Config.Game, rand.New(rand.NewPCG(seed, 0))
	row.Dice, row.MostSteps = machine.Dice{Seed: seed}, 10_000
	at := model.Config.At
	if at.MidTurn() {
		at = row.Run(game, at)
	}
	for goesOn := at.Waiting(); goesOn && turns < most; turns++ {
		from, located := model.Locate(at, row.Values)
		if !located || !model.Admits(row.Values) {
			t.Fatalf("the model does not allow for the state after %d turns with the seed %d", turns, seed)
		}
		words, single := pickCommand(random, model.MovesFrom(from))
		phrase, _ := game.Spell(at, single)
		ends := endsOfTurn(model, from, words)
		unfollowed := func(end learn.Position) bool {
			return model.Points[end.Point].IsGap() || model.Points[end.Point].Kind == learn.Abandoned
		}
		if len(ends) == 0 || slices.ContainsFunc(ends, unfollowed) {
			break // The command is not offered in this state, or is not followed.
		}
		row.Begin()
		row.Listen(game, at, phrase, false)
		at = row.Run(game, at)
		if row.Log.Restarted || row.Log.Fault != "" {
			break
		}
		to, _ := model.Locate(at, row.Values)
		arrives := func(end learn.Position) bool {
			return at.Waiting() && end.Key() == to.Key() || at.Over() && model.Points[end.Point].Kind == learn.Ending
		}
		if !slices.ContainsFunc(ends, arrives) {
			t.Fatalf("no moves do what %q does after %d turns with the seed %d", phrase, turns, seed)
		}
		if len(row.Log.Draws) == 0 && len(slices.DeleteFunc(ends, arrives)) > 0 {
			t.Fatalf("some moves do what %q does not, after %d turns with the seed %d", phrase, turns, seed)
		}
		goesOn = at.Waiting()
	}
	return turns
}

// pickCommand returns words that take one of some moves: as values, and as sets of one value.
func pickCommand(random *rand.Rand, moves []*learn.Move) (words []int, single []machine.Set) {
	for _, offered := range moves[random.IntN(len(moves))].Words {
		span := offered[random.IntN(len(offered))]
		word := span.Lo + random.IntN(span.Hi-span.Lo+1)
		words, single = append(words, word), append(single, machine.SetOf(word))
	}
	return words, single
}

// endsOfTurn returns each position at which a turn can end, for a command with some words.
func endsOfTurn(model *learn.Model, from learn.Position, words []int) (ends []learn.Position) {
	takes := func(move *learn.Move) bool {
		for i, offered := range move.Words {
			if !offered.Has(words[i]) {
				return false
			}
		}
		return true
	}
	seen := map[string]bool{}
	for queue := []learn.Position{from}; len(queue) > 0; queue = queue[1:] {
		for _, move := range model.MovesFrom(queue[0]) {
			next := model.Apply(move, queue[0].Values)
			if !takes(move) || seen[next.Key()] {
				continue
			}
			seen[next.Key()] = true
			if model.Points[next.Point].Kind == learn.MidTurn {
				queue = append(queue, next)
			} else {
				ends = append(ends, next)
			}
		}
	}
	return ends
}

func TestOnlyWhatRulesDependOnIsState(t *testing.T) {
	g := modeltest.Sketched(t, modeltest.Key+`
		hall: IF VERB push THEN SET 1 INCR 1 WAIT ENDIF
		hall: IF VERB pull THEN SET 2 WAIT ENDIF
		hall: IF VERB dig AND SET? 2 THEN MESS died EXIT ENDIF`)
	for name, want := range map[string]bool{"key": true, "marker 2": true, "marker 1": false, "counter 1": false} {
		if _, kept := g.Model.Level(g.Var(name)); kept != want {
			t.Errorf("%s is part of the state: %t", name, kept)
		}
	}
}

func TestACounterStopsWhereNoRuleCanTell(t *testing.T) {
	g := modeltest.Sketched(t, `
		hall: IF VERB push THEN INCR 1 WAIT ENDIF
		hall: IF VERB use AND CTRGT 1 2 THEN MESS won EXIT ENDIF`)
	if got := len(modeltest.Enumerate(g.Model).Prompts); got != 4 {
		t.Errorf("there are %d states, want one for each of 0, 1, 2 and more", got)
	}
}

// redescribed is a game with another description of its world.
type redescribed struct {
	machine.Game
	world machine.World
}

func (r *redescribed) World() *machine.World { return &r.world }

func TestAVariableWronglyMarkedUnreadIsKept(t *testing.T) {
	g := modeltest.Sketched(t, `
		hall: IF VERB push THEN SET 1 WAIT ENDIF
		hall: IF VERB use AND SET? 1 THEN MESS won EXIT ENDIF`)
	marker := g.Var("marker 1")
	wrong := &redescribed{g.Model.Config.Game, *g.Model.World()}
	wrong.world.Variables = slices.Clone(wrong.world.Variables)
	wrong.world.Variables[marker].Use = machine.Unread

	g = g.With(func(c *learn.Config) { c.Game = wrong })
	if _, kept := g.Model.Level(marker); !kept || !reaches(g.Model, modeltest.Won) {
		t.Error("the marker keeps its first value, so the game would be called unwinnable")
	}
}

func TestConfigDecidesWhatIsFollowed(t *testing.T) {
	const (
		teleport = "hall = tower\nlow: IF VERB xyzzy THEN GOTO study ENDIF\nstudy: IF VERB use THEN MESS won EXIT ENDIF"
		tooLate  = "hall = study\nhigh: IF THEN INCR 1 ENDIF\nstudy: IF VERB use AND CTRLT 1 2 THEN MESS won EXIT ENDIF"
	)
	for name, c := range map[string]struct {
		game sketch.Sketch
		// change makes a game that is won one that is not, or the other way round.
		change    func(*learn.Config, *modeltest.Game)
		wonBefore bool
	}{
		"an ignored word": {modeltest.Key, func(c *learn.Config, _ *modeltest.Game) {
			c.Ignore = c.Game.Meanings("take")
		}, true},
		"an avoided room": {modeltest.Key, func(c *learn.Config, _ *modeltest.Game) {
			c.Monitor.AvoidRooms = []int32{2}
		}, true},
		"a shortcut that is followed": {teleport, func(c *learn.Config, _ *modeltest.Game) {
			c.Follow = func(machine.RuleID, int32) bool { return true }
		}, false},
		"a shortcut that is typed": {teleport, func(c *learn.Config, _ *modeltest.Game) {
			c.TypeShortcuts = true
		}, false},
		"a forgotten clock": {tooLate, func(c *learn.Config, g *modeltest.Game) {
			c.Relaxed, c.Forget = true, []machine.Var{g.Var("counter 1")}
		}, false},
	} {
		t.Run(name, func(t *testing.T) {
			g := modeltest.Sketched(t, c.game)
			changed := g.With(func(config *learn.Config) { c.change(config, g) })
			before, after := reaches(g.Model, modeltest.Won), reaches(changed.Model, modeltest.Won)
			if before != c.wonBefore || after == before {
				t.Errorf("the game is won without it: %t, and with it: %t", before, after)
			}
		})
	}
}

func TestLearningKeepsToItsBudget(t *testing.T) {
	config := modeltest.Sketched(t, modeltest.Key).Model.Config
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := learn.Learn(ended, config); !errors.Is(err, context.Canceled) {
		t.Errorf("an ended context gives the error %v", err)
	}
	config.Memory = 1
	if _, err := learn.Learn(t.Context(), config); !errors.Is(err, learn.ErrTooLarge) {
		t.Errorf("one byte of memory gives the error %v", err)
	}
}
