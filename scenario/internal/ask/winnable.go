package ask

import (
	"cmp"
	"context"
	"slices"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/machine"
)

// Answer says whether a game can be won from some position.
type Answer struct {
	Verdict explorer.Verdict
	// Commands win from the position, if any are known.
	Commands []string
	// Result is the exploration that gave the verdict, or failed to. It is nil if none was needed.
	Result *explorer.Result
}

// A game's first few questions are tried with a short search. After those, a proof of the whole game is worth its cost.
const (
	maxQuickSearches  = 2
	quickSearchStates = 20_000
	quickSearchShare  = 6 // a sixth of the time allowed
)

// CanWin decides whether a running game that has not been won still can be. It tries the cheapest evidence
// first, starting with rest, the commands that are left of the author's own walkthrough.
func (e *Explorer) CanWin(ctx context.Context, q Query, rest []string) (Answer, error) {
	if turns := winningTurns(q.Play, rest); turns != nil && q.explorerWouldPlay(turns) {
		return Answer{Verdict: explorer.Yes, Commands: rest[:len(turns)]}, nil
	}
	e.lock.Lock()
	defer e.lock.Unlock()

	// Chance in the opening can leave the player somewhere worse than the start, as a command can.
	turns := q.Play.Transcript()
	atStart := len(turns) == 1 && len(turns[0].Draws) == 0
	if !atStart {
		answer, err := e.quickSearch(ctx, q)
		if err != nil || answer.Verdict != explorer.Unknown {
			return answer, err
		}
	}
	whole, err := e.wholeGame(ctx, q)
	if err != nil {
		return Answer{}, err
	}
	if atStart {
		return Answer{whole.Winnable, whole.Walkthrough.Commands, whole}, nil
	}
	if verdict := whole.WinnableFrom(q.Play); verdict != explorer.Unknown {
		return Answer{Verdict: verdict, Result: whole}, nil
	}
	if commands := winningSuffix(q.Play, whole.Walkthrough.Commands); commands != nil {
		return Answer{explorer.Yes, commands, whole}, nil
	}
	return e.answerFromPosition(ctx, q)
}

// quickSearch answers Unknown without searching once the whole game has been explored, or ought to be.
func (e *Explorer) quickSearch(ctx context.Context, q Query) (Answer, error) {
	whole := q.key("")
	if e.results[whole] != nil || e.quickSearches[whole] == maxQuickSearches {
		return Answer{Verdict: explorer.Unknown}, nil
	}
	e.quickSearches[whole]++
	q.Options.Method, q.Options.States = explorer.Search, quickSearchStates
	q.Options.Time = cmp.Or(q.Options.Time, explorer.DefaultTime)/quickSearchShare + 1
	return e.answerFromPosition(ctx, q)
}

func (e *Explorer) answerFromPosition(ctx context.Context, q Query) (Answer, error) {
	result, err := e.fromPosition(ctx, q)
	if err != nil {
		return Answer{}, err
	}
	// A route begins with what has been typed already.
	route := result.Walkthrough.Commands
	typed := min(len(q.Play.Transcript())-1, len(route))
	return Answer{result.Winnable, route[typed:], result}, nil
}

// explorerWouldPlay reports whether some turns surely keep clear of shortcuts, saved games and ignored words,
// none of which rescues a player.
func (q Query) explorerWouldPlay(turns []engine.Turn) bool {
	rules := q.Play.Game().Machine().World().Rules
	unfollowed := func(id machine.RuleID) bool {
		return int(id) >= len(rules) || rules[id].Role == machine.Shortcut || rules[id].Role == machine.Housekeeping
	}
	return len(q.Options.Ignore) == 0 && !slices.ContainsFunc(turns, func(turn engine.Turn) bool {
		return slices.ContainsFunc(turn.Rules, unfollowed)
	})
}

// winningTurns plays commands on a copy of a playthrough. It returns their turns up to the win, or nil.
func winningTurns(from *engine.Playthrough, commands []string) []engine.Turn {
	play := from.Clone()
	var turns []engine.Turn
	for _, command := range commands {
		turn, err := play.Type(command)
		if err != nil || turn.Rewound {
			return nil
		}
		turns = append(turns, turn)
		if turn.Won {
			return turns
		}
	}
	return nil
}

// winningSuffix returns the shortest end of a walkthrough that wins from a position, or nil.
// It saves an exploration for each of the many scenarios that stop along the way to the win.
func winningSuffix(from *engine.Playthrough, commands []string) []string {
	const longest = 250
	for first := len(commands) - 1; first >= max(0, len(commands)-longest); first-- {
		if turns := winningTurns(from, commands[first:]); turns != nil {
			return commands[first : first+len(turns)]
		}
	}
	return nil
}
