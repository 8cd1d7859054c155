package aqa

import (
	"fmt"
	"strings"

	"awstest/internal/text"
)

const (
	// carried is the location of what the player holds.
	carried = 1001
	// firstItemID is the least location that means "inside an item".
	firstItemID = 2001
	// sideGap is the difference between the ids of a door's two sides.
	sideGap = 10000
)

// The most records in each table. A further place would have the player's id.
const (
	maxCharacters = 1000
	maxPlaces     = carried - 1
	maxItems      = 50_000
)

// directions are in the order of a place's exits in the file, and opposite pairs them.
var (
	directions = [...]string{"north", "east", "south", "west", "up", "down"}
	opposite   = [...]int{2, 3, 0, 1, 5, 4}
)

// tables are the contents of a file. Each record has the offset of its first byte.
type tables struct {
	characters []character // the first is the player
	places     []place
	items      []item
}

type character struct {
	offset, id, location int
	name, description    string
}

type place struct {
	offset, id  int
	description string
	exits       [len(directions)]int
}

type item struct {
	offset, id, location                         int
	name, description, status, commands, results string
}

func (c *character) String() string {
	return fmt.Sprintf("character %d (%q)", c.id, clip(c.name))
}

func (p *place) String() string { return fmt.Sprintf("place %d", p.id) }
func (it *item) String() string { return fmt.Sprintf("item %d (%q)", it.id, clip(it.name)) }

// lists reports whether the item's commands have a verb. Like every such test
// in the engine it looks for a substring, so "remove" has "move".
func (it *item) lists(v verb) bool { return strings.Contains(it.commands, v.String()) }

// hasInitialStatus reports whether the item's status has a word at the start of the game.
func (it *item) hasInitialStatus(word string) bool { return strings.Contains(it.status, word) }

func (it *item) isDoor() bool { return it.lists(verbOpen) || it.lists(verbClose) }
func (it *item) isDie() bool  { return strings.Contains(it.name, "die") }

// isCalledDoor reports whether examining the item says if it is open.
func (it *item) isCalledDoor() bool { return strings.Contains(it.name, "door") }

func (it *item) otherSideID() int {
	if it.id > sideGap {
		return it.id - sideGap
	}
	return it.id + sideGap
}

// itemResult is one of the pieces into which semicolons cut an item's results.
type itemResult struct {
	position       int
	whole          string
	kind, argument string
	dropped        string // what follows a second comma, which the engine ignores
}

// The kinds of result, apart from a door's direction.
const (
	kindSay  = "say"
	kindWin  = "win"
	kindRoll = "roll"
	kindLock = "lockunlock"
)

// result returns the item's result for a verb. There is one even for a verb that it does not list.
func (it *item) result(v verb) itemResult {
	end := strings.Index(it.commands, v.String())
	if end < 0 {
		end = max(0, len(it.commands)-len(v.String()))
	}
	r := itemResult{position: strings.Count(it.commands[:end], ",")}
	rest := it.results
	for range r.position + 1 {
		r.whole, rest, _ = strings.Cut(rest, ";")
	}
	r.kind, rest, _ = strings.Cut(r.whole, ",")
	r.argument, r.dropped, _ = strings.Cut(rest, ",")
	return r
}

const (
	// rollLength is the length of a result such as "roll,1,6".
	rollLength = 8
	// adjustable is a bound of a die that the player is asked for.
	adjustable = -1
	// highestBound is the most that the player may answer.
	highestBound = 6
)

// bounds returns the least and the most that the result rolls. The engine
// takes them from fixed positions, whatever the kind of result.
func (r itemResult) bounds() (low, high int) {
	digit := func(i int) int {
		if i < len(r.whole) && '0' <= r.whole[i] && r.whole[i] <= '9' {
			return int(r.whole[i] - '0')
		}
		return adjustable
	}
	return digit(5), digit(7)
}

// clip shortens a game's text for a message. It looks only at the start, since any number of records may
// mention one text.
func clip(s string) string {
	const most = 40
	return text.Clip(s[:min(len(s), 10*most)], most)
}
