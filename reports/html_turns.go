package reports

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"awstest/engine"
	"awstest/internal/text"
)

// A turn that loops can print and pass through far more than anyone would read.
const (
	maxShownOutput = 20_000
	maxShownRules  = 40
	maxShownRooms  = 20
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

// A transcript of more than maxShownTurns keeps only the turns within nearTurns of its ends and its marks.
const (
	maxShownTurns = 2000
	nearTurns     = 300
)

// A pageTranscript is the turns of a route or a scenario. They are numbered from 0, the opening.
type pageTranscript struct {
	// Turns are indexes in pageData.Turns.
	Turns []int `json:"turns,omitempty"`
	// Numbers gives the number of each, if some were left out.
	Numbers []int `json:"numbers,omitempty"`
	// Focus is the number of the turn to show first.
	Focus int    `json:"focus,omitempty"`
	Marks []mark `json:"marks,omitempty"`
}

// A mark points out a turn. One that is not quiet is also named beside the entry's title.
type mark struct {
	Turn  int    `json:"turn"`
	Words string `json:"words"`
	Tone  tone   `json:"tone"`
}

// addTranscript stores the turns of a game.
func (d *pageData) addTranscript(g *pageGame, turns []engine.Turn, focus int, marks []mark) pageTranscript {
	t := pageTranscript{Focus: focus, Marks: marks}
	kept := append([]int{0, focus, len(turns) - 1}, mapSlice(marks, func(m mark) int { return m.Turn })...)
	for i, turn := range turns {
		if len(turns) > maxShownTurns {
			if !slices.ContainsFunc(kept, func(k int) bool { return max(i-k, k-i) <= nearTurns }) {
				continue
			}
			t.Numbers = append(t.Numbers, i)
		}
		t.Turns = append(t.Turns, d.addTurn(g, turn))
	}
	return t
}

func shortenedNote(t pageTranscript) string {
	shown, all := strconv.Itoa(len(t.Numbers)-1), strconv.Itoa(t.Numbers[len(t.Numbers)-1])
	return fmt.Sprintf("This page holds %s of the %s commands; --json gives them all.", thousands(shown), thousands(all))
}

func (d *pageData) addTurn(g *pageGame, turn engine.Turn) int {
	if d.turnIndex == nil {
		d.turnIndex, d.outputIndex = map[string]int{}, map[string]int{}
	}
	output := shownOutput(turn.Output)
	shown := pageTurn{
		Input: oneLine(turn.Input), Output: intern(&d.Outputs, d.outputIndex, output, output),
		Rooms: g.roomsOf(turn), Rules: g.rulesOf(turn), Draws: drawList(turn.Draws), Ended: turn.Ended, Won: turn.Won,
	}
	for _, note := range append(slices.Clip(turn.Warnings), turn.Fault) {
		if note != "" {
			shown.Notes = append(shown.Notes, oneLine(g.withoutFolders(note)))
		}
	}
	return intern(&d.Turns, d.turnIndex, fmt.Sprintf("%#v", shown), shown)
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
	if len(output) > maxShownOutput {
		output = strings.ToValidUTF8(output[:maxShownOutput], "") + "\n[the rest of this turn's text is left out]"
	}
	return text.Printable(strings.TrimLeft(strings.TrimRight(output, " \n"), "\n"))
}

func (g *pageGame) roomsOf(turn engine.Turn) []int {
	entered := mapSlice(turn.Rooms[:min(len(turn.Rooms), maxShownRooms)], g.roomNumbered)
	return slices.Compact(append(entered, g.room(turn.Room)))
}

// rulesOf returns the author's rules that a turn fired, each once.
func (g *pageGame) rulesOf(turn engine.Turn) (rules []int) {
	for _, id := range turn.Rules {
		// A game that hands the player on to another fires rules that this one does not have.
		i := int(id)
		authored := i < len(g.world.Rules) && !g.world.Rules[i].Builtin
		if authored && len(rules) < maxShownRules && !slices.Contains(rules, i) {
			rules = append(rules, i)
		}
	}
	return rules
}
