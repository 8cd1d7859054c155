// Package reply works out how a game dealt with a command: which rule answered, and whether it understood.
// No format says these things outright, so they are inferred by playing.
package reply

import (
	"bytes"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// Nonsense is a word that no game knows.
const Nonsense = "qzxvjk"

// Answer is how a game dealt with a command.
type Answer struct {
	Text string
	// Rule is the rule that answered, or nil if none fired.
	Rule *machine.Rule
	// Misses are the rules that fitted the words, and failed another test.
	Misses     []engine.Miss
	Understood bool

	// stock says that the reply was one line of the engine's own.
	stock bool
	// changed says that the command moved the player, or changed anything else.
	changed bool
}

// RefusedByTheEngine reports whether the command changed nothing, and got one of the engine's own replies.
func (a Answer) RefusedByTheEngine() bool { return !a.changed && a.stock }

// Refused guesses whether the game turned the command down.
func (a Answer) Refused() bool { return !a.changed && (a.stock || len(a.Misses) > 0) }

// Examine types a command and says how it was answered.
func Examine(play *engine.Playthrough, input string) Answer {
	game, before, from := play.Position()
	a := firstReply(game, before.Clone(), from, input)
	a.Understood = Understood(game, before, from, input)
	turn, err := play.Type(input)
	if err != nil {
		return a
	}
	a.Text = turn.Output
	for _, miss := range play.Why() {
		if miss.Near && !slices.Contains(a.Misses, miss) {
			a.Misses = append(a.Misses, miss)
		}
	}
	// What an idle turn would have changed as well is the work of timers, not of the command.
	idle := before.Clone()
	idle.Answer(game, from, game.World().Idle, false)
	next, after, to := play.Position()
	a.changed = to != from || next.World() != game.World()
	for v, variable := range game.World().Variables {
		// Some formats note each command in an unread variable, even one that they refuse.
		if !a.changed && !variable.PerTurn() && (variable.Use != machine.Unread || !a.stock) {
			a.changed = after.Values[v] != before.Values[v] && after.Values[v] != idle.Values[v]
		}
	}
	return a
}

// firstReply steps through a turn until something is printed. The rule that
// printed it answered, or else the first to fire: those after it act on their own.
func firstReply(game machine.Game, row *machine.Row, at machine.Point, input string) Answer {
	phrases, world, log := game.Split(input), game.World(), &row.Log
	if len(phrases) == 0 {
		return Answer{}
	}
	row.Detail = machine.WithText
	row.Listen(game, at, phrases[0], len(phrases) > 1)
	var a Answer
	var printed []byte
	for steps := 0; steps < machine.MaxSteps && len(printed) == 0 && (steps == 0 || at.MidTurn()); steps++ {
		fired, said, length := len(log.Rules), len(log.Texts), len(log.Output)
		at = game.Step(row, at)
		printed = bytes.TrimSpace(log.Output[length:])
		if len(log.Rules) > fired && (a.Rule == nil || len(printed) > 0) {
			a.Rule = &world.Rules[log.Rules[fired]]
		}
		if texts := log.Texts[said:]; len(texts) == 1 && texts[0] != machine.NoText {
			oneLine := len(printed) > 0 && !bytes.ContainsRune(printed, '\n')
			a.stock = oneLine && world.Texts[texts[0]].Kind == machine.Stock
		}
	}
	return a
}

// Understood reports whether a game, in some position, deals with each phrase of a line otherwise than it deals with
// nonsense. The position is not changed. Anything is an answer to a question, such as "How many?".
func Understood(game machine.Game, row *machine.Row, at machine.Point, input string) bool {
	for _, phrase := range game.Split(input) {
		if !at.Waiting() {
			break
		}
		after, next := answer(game, row, at, phrase)
		if at.Stop == machine.Prompt && isLikeNonsense(game, row, at, phrase, after) {
			return false
		}
		row, at = after, next
	}
	return true
}

// isLikeNonsense tries one word of nonsense, and as many as the phrase has: some games answer those differently.
func isLikeNonsense(game machine.Game, before *machine.Row, at machine.Point, phrase string, after *machine.Row) bool {
	for _, count := range slices.Compact([]int{1, max(1, len(strings.Fields(phrase)))}) {
		other, _ := answer(game, before, at, strings.TrimSpace(strings.Repeat(Nonsense+" ", count)))
		if slices.Equal(after.Log.Rules, other.Log.Rules) && slices.Equal(after.Log.Texts, other.Log.Texts) &&
			slices.Equal(ownWords(after, phrase), ownWords(other, phrase)) {
			return true
		}
	}
	return false
}

// ownWords returns the words that a turn printed, without those that could be an echo of a phrase or of nonsense.
func ownWords(row *machine.Row, phrase string) []string {
	typed := strings.ToLower(phrase) + " " + Nonsense
	printed := text.Words(string(row.Log.Output))
	return slices.DeleteFunc(printed, func(word string) bool { return strings.Contains(typed, word) })
}

// answer plays a phrase on a copy of a position.
func answer(game machine.Game, row *machine.Row, at machine.Point, phrase string) (*machine.Row, machine.Point) {
	row = row.Clone()
	row.Begin()
	row.Detail = machine.WithText
	return row, row.Answer(game, at, phrase, false)
}
