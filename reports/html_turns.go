package reports

import (
	"fmt"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/internal/text"
)

// A turn that loops can print and pass through far more than anyone would read.
const (
	mostShownOutput = 20_000
	mostShownRules  = 40
	mostShownRooms  = 20
)

// A pageTurn is a turn, with indexes in place of its output, rooms and rules.
type pageTurn struct {
	Input  string `json:"input"`
	Output int    `json:"output"`
	// Rooms are those entered, in order. The last is where the turn ended.
	Rooms []int  `json:"rooms"`
	Rules []int  `json:"rules,omitempty"`
	Draws string `json:"draws,omitempty"`
	Ended string `json:"ended,omitempty"`
	Won   bool   `json:"won,omitempty"`
	// Notes are its fault and its warnings.
	Notes []string `json:"notes,omitempty"`
}

// transcript stores the turns of a game, and returns their indexes.
func (d *pageData) transcript(g *pageGame, turns []engine.Turn) []int {
	if d.turnIndex == nil {
		d.turnIndex, d.outputIndex = map[string]int{}, map[string]int{}
	}
	return each(turns, func(turn engine.Turn) int {
		output := shownOutput(turn.Output)
		shown := pageTurn{
			Input: oneLine(turn.Input), Output: intern(&d.Outputs, d.outputIndex, output, output),
			Rooms: g.roomsOf(turn), Rules: g.rulesOf(turn), Draws: drawList(turn.Draws),
			Ended: turn.Ended, Won: turn.Won, Notes: each(turn.Warnings, oneLine),
		}
		if turn.Fault != "" {
			shown.Notes = append(shown.Notes, oneLine(turn.Fault))
		}
		return intern(&d.Turns, d.turnIndex, fmt.Sprintf("%#v", shown), shown)
	})
}

// intern returns the index of the item with a key, which it adds to the table if it is new.
func intern[T any](table *[]T, index map[string]int, key string, item T) int {
	i, ok := index[key]
	if !ok {
		i = len(*table)
		*table, index[key] = append(*table, item), i
	}
	return i
}

func shownOutput(output string) string {
	if len(output) > mostShownOutput {
		output = strings.ToValidUTF8(output[:mostShownOutput], "") + "\n[the rest of this turn's text is left out]"
	}
	return text.Printable(strings.TrimLeft(strings.TrimRight(output, " \n"), "\n"))
}

func (g *pageGame) roomsOf(turn engine.Turn) []int {
	entered := each(turn.Rooms[:min(len(turn.Rooms), mostShownRooms)], g.roomNumbered)
	return slices.Compact(append(entered, g.room(turn.Room)))
}

// rulesOf returns the author's rules that a turn fired, each once.
func (g *pageGame) rulesOf(turn engine.Turn) (rules []int) {
	for _, id := range turn.Rules {
		// A game that hands the player on to another fires rules that this one does not have.
		if i := int(id); i < len(g.world.Rules) && !g.world.Rules[i].Builtin && len(rules) < mostShownRules && !slices.Contains(rules, i) {
			rules = append(rules, i)
		}
	}
	return rules
}
