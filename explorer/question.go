package explorer

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"awstest/engine"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/solve"
	"awstest/explorer/internal/witness"
	"awstest/internal/machine"
)

// question is what an exploration is asked: the options, resolved against the game.
type question struct {
	Options
	world  *machine.World
	origin witness.Origin
	config learn.Config
	goal   goal
	// openingRoom, if set, is a room in which shortcuts are followed.
	openingRoom *int32
}

func newQuestion(game *engine.Game, options Options) (question, error) {
	q := question{Options: options, world: game.Machine().World(), config: learn.Config{Game: game.Machine()}}
	q.origin.Game = game
	q.origin.Lint = sync.OnceValue(game.Lint)
	if err := q.resolveWords(); err != nil {
		return q, fmt.Errorf("%s: %w", game.Path(), err)
	}
	if err := q.findOrigin(); err != nil {
		return q, err
	}
	named, err := q.namedGoal()
	if err != nil {
		return q, err
	}
	return q.withGoal(named), nil
}

func (q *question) resolveWords() error {
	for _, word := range q.Ignore {
		meanings := q.config.Game.Meanings(word)
		if len(meanings) == 0 {
			return fmt.Errorf("no command has the word %q, so it cannot be ignored; check the spelling", word)
		}
		q.config.Ignore = append(q.config.Ignore, meanings...)
	}
	for _, word := range q.Follow {
		inRule := slices.ContainsFunc(q.world.Rules, func(rule machine.Rule) bool { return hasWord(&rule, word) })
		if !inRule && len(q.config.Game.Meanings(word)) == 0 {
			return fmt.Errorf("no command has the word %q, so it cannot be followed; check the spelling", word)
		}
	}
	return nil
}

func (q *question) findOrigin() error {
	o := &q.origin
	o.Setup, o.Prefix = engine.Setup{Seed: 1}, witness.Route{Commands: []string{}, Draws: []int{}}
	if q.From == nil {
		o.Row = machine.NewRow(q.world)
		q.config.At = q.config.Game.Start(o.Row, q.world.First)
		q.config.Variables = o.Row.Values
		return nil
	}
	o.Setup = q.From.Setup()
	o.Setup.SaveFolder, o.Setup.Win = "", ""
	turns, position := q.From.Transcript(), q.From.Position
	if q.Afresh || len(turns) == 1 && len(turns[0].Draws) == 0 {
		position, turns = q.From.Origin, nil
	}
	var game machine.Game
	game, o.Row, q.config.At = position()
	if game != q.config.Game {
		return errors.New("the commands lead into another game; explore that one instead")
	}
	q.config.Variables = o.Row.Values
	for i, turn := range turns {
		o.Prefix.Draws = append(o.Prefix.Draws, turn.Draws...)
		if i > 0 {
			o.Prefix.Commands = append(o.Prefix.Commands, turn.Input)
		}
	}
	return nil
}

// fromTheStart returns the same question about the whole game.
func (q question) fromTheStart() question {
	q.Afresh = true
	_ = q.findOrigin() // The start is always in the game itself.
	return q.withGoal(q.goal)
}

func (q *question) needsGoal() bool { return !q.goal.settled }

// withGoal returns the question about a goal.
func (q question) withGoal(g goal) question {
	q.goal, q.origin.Setup.Win, q.config.Goal, q.config.Won = g, g.spec, nil, false
	if g.parsed != nil && (g.ending == nil || g.printedElsewhere || q.origin.Later()) && len(g.doubts) == 0 {
		q.config.Goal = g.parsed
	}
	q.config.TrackMessages = g.tracksMessages
	if q.config.Goal != nil && q.origin.Later() {
		p, err := q.origin.Replay(q.origin.Prefix)
		q.config.Won = err == nil && p.Won()
	}
	return q
}

func hasWord(rule *machine.Rule, word string) bool {
	return slices.ContainsFunc(rule.Words, func(own string) bool { return strings.EqualFold(own, word) })
}

func (q *question) askedToFollow(rule *machine.Rule) bool {
	return slices.ContainsFunc(q.Follow, func(word string) bool { return hasWord(rule, word) })
}

// hasShortcuts reports whether the game has a shortcut that is not followed everywhere.
func (q *question) hasShortcuts() bool {
	return slices.ContainsFunc(q.world.Rules, func(rule machine.Rule) bool {
		return rule.Role == machine.Shortcut && !q.askedToFollow(&rule)
	})
}

// problem returns what the solver needs of the question.
func (q question) problem() solve.Problem {
	p := solve.Problem{Config: q.config, Origin: q.origin, Won: q.goal.won(), Solution: q.solutionCommands()}
	p.Config.Follow = func(id machine.RuleID, room int32) bool {
		rule := &q.world.Rules[id]
		return q.askedToFollow(rule) || rule.Role == machine.Shortcut && q.openingRoom != nil && *q.openingRoom == room
	}
	return p
}

// solutionCommands returns the author's solution from the origin on, a
// phrase at a time, or nil if it does not pass through there.
func (q *question) solutionCommands() []learn.Command {
	if q.Solution == nil {
		return nil
	}
	turns, given := q.Solution.Play.Transcript(), q.origin.Prefix.Commands
	commands := []learn.Command{{Draws: turns[0].Draws}}
	for i, turn := range turns[1:] {
		if i < len(given) && turn.Input != given[i] {
			return nil
		} else if i < len(given) {
			continue
		}
		// The draws of a line go with each of its phrases. That is right for all but a line that draws in two of them.
		for _, phrase := range q.config.Game.Split(turn.Input) {
			commands = append(commands, learn.Command{Phrase: phrase, Draws: turn.Draws})
		}
	}
	return commands
}
