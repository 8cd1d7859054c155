package scenario

import (
	"cmp"
	"slices"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/machine"
)

// prospect is whether a game can be won from some position.
type prospect struct {
	verdict explorer.Verdict
	// commands win, and stopped is why an exploration did not decide.
	commands []string
	stopped  string
}

// A game's first few questions are tried with a short search. After those, a proof of the whole game is worth its cost.
const (
	mostGlances  = 2
	glanceStates = 20_000
	glanceShare  = 6 // of the time allowed
)

// prospect decides whether a running game that has not been won still can be.
func (q inquiry) prospect() (prospect, error) {
	// Chance in the opening can leave the player somewhere worse than the start, as a command can.
	turns, asked := q.play.Transcript(), q.question("")
	underWay := len(turns) > 1 || len(turns[0].Draws) > 0
	if underWay && q.answers[asked] == nil && q.glances[asked] < mostGlances {
		q.glances[asked]++
		glance := q
		glance.options.Method, glance.options.States = explorer.Search, glanceStates
		glance.options.Time = cmp.Or(q.options.Time, explorer.DefaultTime)/glanceShare + 1
		if found, err := glance.prospectOnward(); err != nil || found.verdict != explorer.Unknown {
			return found, err
		}
	}
	whole, err := q.whole()
	if err != nil {
		return prospect{}, err
	}
	switch covered := q.covered(); {
	case covered && whole.Winnable == explorer.No:
		return prospect{verdict: explorer.No}, nil
	case covered && whole.Winnable == explorer.Yes && whole.UnwinnableStates == explorer.None:
		return prospect{verdict: explorer.Yes}, nil
	}
	if commands := q.rejoin(whole.Walkthrough.Commands); commands != nil {
		return prospect{verdict: explorer.Yes, commands: commands}, nil
	}
	if underWay {
		return q.prospectOnward()
	}
	return prospect{verdict: whole.Winnable, commands: whole.Walkthrough.Commands, stopped: whole.Stopped}, nil
}

func (q inquiry) prospectOnward() (prospect, error) {
	result, err := q.onward()
	if err != nil {
		return prospect{}, err
	}
	return prospect{verdict: result.Winnable, stopped: result.Stopped}, nil
}

// covered reports whether an exploration of the whole game met the player's position.
func (q inquiry) covered() bool { return q.follows(q.play.Transcript()[1:]) }

// follows reports whether the explorer would surely have followed some turns.
func (q inquiry) follows(turns []engine.Turn) bool {
	rules := q.game.world().Rules
	unfollowed := func(id machine.RuleID) bool {
		return int(id) >= len(rules) || rules[id].Role == machine.Shortcut || rules[id].Role == machine.Housekeeping
	}
	return !slices.ContainsFunc(turns, func(turn engine.Turn) bool {
		return len(q.options.Ignore) > 0 || turn.Rewound || slices.ContainsFunc(turn.Rules, unfollowed)
	})
}

// winsBy returns the turns in which some commands win from the player's position, or nil.
func (q inquiry) winsBy(commands []string) []engine.Turn {
	play := q.play.Clone()
	for _, command := range commands {
		turn, err := play.Type(command)
		if err != nil || turn.Rewound {
			return nil
		}
		if turn.Won {
			return play.Transcript()[len(q.play.Transcript()):]
		}
	}
	return nil
}

// vouch returns the commands by which the rest of the author's own walkthrough wins, or nil. That needs no exploration, however hard the game.
func (q inquiry) vouch(rest []Command) []string {
	var commands []string
	for _, command := range rest {
		commands = append(commands, command.Input)
	}
	if turns := q.winsBy(commands); turns != nil && q.follows(turns) {
		return commands[:len(turns)]
	}
	return nil
}

// rejoin returns the shortest tail of the explorer's walkthrough that wins from the player's position, or nil.
// It saves an exploration for each of the many scenarios that stop along the way to the win.
func (q inquiry) rejoin(commands []string) []string {
	const longestTail = 250
	for first := len(commands) - 1; first >= max(0, len(commands)-longestTail); first-- {
		if turns := q.winsBy(commands[first:]); turns != nil {
			return commands[first : first+len(turns)]
		}
	}
	return nil
}
