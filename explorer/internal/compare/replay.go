package compare

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// Difference is one change, with commands that show it.
type Difference struct {
	Kind Kind
	// Summary says what changed, without a capital or a full stop.
	Summary string
	Draws   []int
	Sides   [2]Side
}

// Side is a difference as one game has it.
type Side struct {
	// Source is the changed line, and Written its text. Both are empty if the game has no such line.
	machine.Source
	Written  string
	Commands []string
	// Last is the turn that differs.
	Last engine.Turn
}

// moment is both real games just after a turn.
type moment struct {
	turns  [2]engine.Turn
	values [2][]int
	at     [2]machine.Point
}

// replay types commands into both real games, and keeps each difference that they show
// unless it has a shorter way to it. It returns the causes that the last turn shows.
func (c *comparison) replay(commands []learn.Command) (causes []cause) {
	setup := engine.Setup{Seed: 1}
	for _, command := range commands {
		setup.Draws = append(setup.Draws, command.Draws...)
	}
	var plays [2]*engine.Playthrough
	var history []moment
	for i, command := range commands {
		var now moment
		var phrases [2]string
		if i > 0 {
			// Once the player has been seen to be in different rooms, every reply differs.
			if at := history[i-1].at; causes != nil && !c.sameRoom(at[before].Room, at[after].Room) {
				return nil
			}
			phrases = c.inBoth(history[i-1].at, command.Phrase)
		}
		for side, game := range c.real {
			var err error
			if i == 0 {
				plays[side], err = game.Start(setup)
			} else {
				_, err = plays[side].Type(phrases[side])
			}
			if err != nil || plays[side].Game() != game {
				return nil
			}
			_, row, at := plays[side].Position()
			now.turns[side], now.values[side], now.at[side] = plays[side].Last(), row.Values, at
		}
		history, causes = append(history, now), nil
		if c.differ(now) {
			causes = c.blame(history)
			c.keep(causes, history, setup.Draws)
		}
	}
	return causes
}

// differ reports whether a player can tell two turns apart.
func (c *comparison) differ(m moment) bool {
	a, b := m.turns[before], m.turns[after]
	switch {
	case (a.Ended == "") != (b.Ended == ""), (a.Fault == "") != (b.Fault == ""):
		return true
	case !c.translation:
		return a.Output != b.Output
	}
	return a.Room != b.Room || c.meaningOf(before, a) != c.meaningOf(after, b)
}

// meaningOf returns what a turn says in any language: which texts, and which numbers beside them.
func (c *comparison) meaningOf(side int, turn engine.Turn) string {
	var names []string
	rest := turn.Output
	for _, id := range turn.Texts {
		names = append(names, c.textNames[side][id])
		rest = strings.Replace(rest, c.worlds[side].Texts[id].Content, "", 1)
	}
	return strings.Join(names, "\n") + digitsOf(rest)
}

func (c *comparison) keep(causes []cause, history []moment, draws []int) {
	last := history[len(history)-1]
	for _, word := range c.changedIn(last.turns[before].Input) {
		c.explainedWords[word] = true
	}
	for _, cause := range causes {
		if known := c.found[cause]; known != nil && len(known.Sides[before].Commands) < len(history) {
			continue
		}
		d := c.describe(cause)
		for side := range d.Sides {
			d.Sides[side].Last = last.turns[side]
			var used []int
			for i, m := range history {
				used = append(used, m.turns[side].Draws...)
				if i > 0 {
					d.Sides[side].Commands = append(d.Sides[side].Commands, m.turns[side].Input)
				}
			}
			if n := min(len(used), len(draws)); n > len(d.Draws) {
				d.Draws = slices.Clone(draws[:n])
			}
		}
		c.found[cause] = &d
	}
}

// differences returns what was found, the soonest first. A turn that shows several causes stands for each of them.
func (c *comparison) differences() (found []Difference) {
	for _, cause := range slices.SortedFunc(maps.Keys(c.found), func(a, b cause) int {
		return cmp.Or(len(c.found[a].Sides[before].Commands)-len(c.found[b].Sides[before].Commands),
			cmp.Compare(a.kind, b.kind), slices.Compare(a.index[:], b.index[:]), cmp.Compare(a.word, b.word))
	}) {
		found = append(found, *c.found[cause])
	}
	return found
}
