package explorer

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// configure turns the options into a start and a configuration for the learner.
func (x *exploration) configure() error {
	game := x.game.Machine()
	x.config = learn.Config{Game: game, Follow: x.follows, Workers: x.Workers, Memory: x.Memory / 4, Known: map[machine.Var]machine.Set{}}
	if x.Win != "" {
		var err error
		if x.config.Goal, err = machine.ParseGoal(x.world, x.Win); err != nil {
			return fmt.Errorf("%s: %w", x.game.Path(), err)
		}
	}
	for _, word := range x.Ignore {
		meanings := game.Meanings(word)
		if len(meanings) == 0 {
			return fmt.Errorf("%s: no command has the word %q, so it cannot be ignored; check the spelling", x.game.Path(), word)
		}
		x.config.Ignore = append(x.config.Ignore, meanings...)
	}
	for _, word := range x.Follow {
		if len(game.Meanings(word)) == 0 && !slices.ContainsFunc(x.world.Rules, func(rule machine.Rule) bool { return hasWord(&rule, word) }) {
			return fmt.Errorf("%s: no command has the word %q, so it cannot be followed; check the spelling", x.game.Path(), word)
		}
	}
	if err := x.findOrigin(); err != nil {
		return err
	}
	x.config.Variables = x.origin.Values
	return nil
}

func (x *exploration) findOrigin() error {
	x.setup, x.prefix = engine.Setup{Seed: 1}, Route{Commands: []string{}, Draws: []int{}}
	if x.From == nil {
		x.origin = machine.NewRow(x.world)
		x.config.At = x.config.Game.Start(x.origin, x.world.First)
		return nil
	}
	x.setup = x.From.Setup()
	x.setup.SaveFolder, x.setup.Win = "", ""
	turns := x.From.Transcript()
	position := x.From.Position
	if x.Afresh || len(turns) == 1 && len(turns[0].Draws) == 0 {
		position, turns = x.From.Origin, nil
	}
	var game machine.Game
	if game, x.origin, x.config.At = position(); game != x.config.Game {
		return errors.New("the commands lead into another game; explore that one instead")
	}
	for i, turn := range turns {
		if x.prefix.Draws = append(x.prefix.Draws, turn.Draws...); i > 0 {
			x.prefix.Commands = append(x.prefix.Commands, turn.Input)
		}
	}
	if x.after() && x.Win != "" {
		p, err := x.play(x.prefix)
		if err != nil {
			return err
		}
		x.config.Won = p.Won()
	}
	return nil
}

// after reports whether exploring starts after some commands, or after one of the ways that the opening can go.
func (x *exploration) after() bool { return len(x.prefix.Commands)+len(x.prefix.Draws) > 0 }

// given names what exploring starts after.
func (x *exploration) given() string {
	if len(x.prefix.Commands) == 0 {
		return "the opening's draws"
	}
	return text.Count(len(x.prefix.Commands), "given command")
}

// guessFromTheStart chooses the win among the endings of the whole game, when there is no goal and exploring starts later:
// the best ending that is left there may be a death. A game too large for that is left to guessWin.
func (x *exploration) guessFromTheStart() error {
	if x.Win != "" || !x.after() {
		return nil
	}
	const share = 3
	options := x.Options
	options.Afresh, options.Suite, options.Time = true, false, x.Time/share+1
	whole, err := Explore(x.ctx, x.game, options)
	if err != nil || whole.Goal == "" || !whole.Complete {
		return err
	}
	x.Win, x.guessed = whole.Goal, &ending{Ending: Ending{Goal: whole.Goal}}
	for _, e := range whole.Endings {
		if e.Win {
			x.guessed.Message = e.Message
		}
	}
	return x.configure()
}

func hasWord(rule *machine.Rule, word string) bool {
	return slices.ContainsFunc(rule.Words, func(own string) bool { return strings.EqualFold(own, word) })
}

// follows reports whether to follow a shortcut or a restart.
func (x *exploration) follows(id machine.RuleID, room int32) bool {
	rule := &x.world.Rules[id]
	return x.askedToFollow(rule) || rule.Role == machine.Shortcut && x.openingRoom != nil && *x.openingRoom == room
}

func (x *exploration) askedToFollow(rule *machine.Rule) bool {
	return slices.ContainsFunc(x.Follow, func(word string) bool { return hasWord(rule, word) })
}

// trappedInOpeningRoom reports whether only a shortcut leads out of the opening room, and if so has shortcuts followed there.
func (x *exploration) trappedInOpeningRoom() bool {
	isShortcut := func(rule machine.Rule) bool { return rule.Role == machine.Shortcut && !x.askedToFollow(&rule) }
	upper := x.upperBound()
	if upper == nil || !slices.ContainsFunc(x.world.Rules, isShortcut) {
		return false
	}
	var rooms []int32
	for i, point := range upper.Model().Points {
		if (point.Kind == learn.Waiting || point.Kind == learn.CutShort) && upper.Reached(int32(i)) && !slices.Contains(rooms, point.At.Room) {
			rooms = append(rooms, point.At.Room)
		}
	}
	if len(rooms) != 1 || x.after() && x.From.Transcript()[0].Room != x.world.RoomID(rooms[0]) {
		return false
	}
	if x.after() {
		// The question is whether the game can leave the room, not whether this player still can.
		fresh := &exploration{Options: x.Options, game: x.game, world: x.world, ctx: x.ctx, exploring: x.exploring, reporting: x.reporting}
		if fresh.Afresh = true; fresh.configure() != nil {
			return false
		}
		if fresh.gather(); !fresh.trappedInOpeningRoom() {
			return false
		}
	}
	x.openingRoom = &rooms[0]
	return true
}
