package aqa

import (
	"strconv"
	"strings"

	"awstest/internal/text"
)

// index finds the records of a file by what other records call them. Where
// several fit, the engine takes the first.
type index struct {
	*tables
	itemByID, placeByID, characterByID map[int]int
	itemByName                         map[string]int
	// dicePlayers are the ids of the characters who start with a die. No other can ever play.
	dicePlayers map[int]bool
}

func newIndex(t *tables) *index {
	x := &index{
		tables:        t,
		itemByID:      firstBy(t.items, func(it *item) int { return it.id }),
		itemByName:    firstBy(t.items, func(it *item) string { return it.name }),
		placeByID:     firstBy(t.places, func(p *place) int { return p.id }),
		characterByID: firstBy(t.characters, func(c *character) int { return c.id }),
		dicePlayers:   map[int]bool{},
	}
	for i := range t.items {
		if it := &t.items[i]; it.isDie() && x.characterByID[it.location] > 0 {
			x.dicePlayers[it.location] = true
		}
	}
	return x
}

func firstBy[R any, K comparable](records []R, key func(*R) K) map[K]int {
	first := make(map[K]int, len(records))
	for i := len(records) - 1; i >= 0; i-- {
		first[key(&records[i])] = i
	}
	return first
}

// isPlace reports whether the player can stand at a location, which is a position in the table of places.
func (x *index) isPlace(location int) bool { return 1 <= location && location <= len(x.places) }

func (x *index) hasItem(id int) bool { _, ok := x.itemByID[id]; return ok }

// canBeGot reports whether `get` could pick an item up.
func (x *index) canBeGot(it *item) bool {
	return it.lists(verbGet) && it.hasInitialStatus("gettable") && it.result(verbGet).kind != kindWin && x.withinReach(it)
}

// withinReach reports whether an item starts in a place, or directly inside something that does.
func (x *index) withinReach(it *item) bool {
	if it.location < firstItemID {
		return x.isPlace(it.location)
	}
	container, ok := x.itemByID[it.location]
	return ok && x.isPlace(x.items[container].location)
}

// portable reports whether an item could ever be in the player's hands.
func (x *index) portable(it *item) bool {
	return it.location == carried || x.dicePlayers[it.location] || x.canBeGot(it)
}

// target returns the id that a door's or a key's result names.
func (r itemResult) target() (id int, ok bool) {
	n, err := strconv.ParseInt(strings.TrimLeft(r.argument, " \t"), 10, 32)
	return int(n), err == nil
}

// checker collects what the engine has no defined way to play.
type checker struct {
	*index
	path     string
	problems text.Problems
}

func check(path string, x *index) error {
	c := &checker{index: x, path: path}
	c.checkCharacters()
	for i := range x.places {
		p := &x.places[i]
		for direction, to := range p.exits {
			if to != 0 && !x.isPlace(to) {
				c.refuse(p.offset, "the exit %s from %v leads to place %d, but %s; give one of them, or 0",
					directions[direction], p, to, c.placeRange())
			}
		}
	}
	for i := range x.items {
		c.checkItem(&x.items[i])
	}
	return c.problems.Err()
}

func (c *checker) refuse(offset int, format string, args ...any) {
	c.problems.Add(errorAt(c.path, offset, format, args...))
}

func (c *checker) placeRange() string {
	return "the game has " + text.Count(len(c.places), "place") + ", counted from 1"
}

func (c *checker) checkCharacters() {
	if len(c.characters) == 0 {
		c.refuse(0, "the game has no characters; add the player, as the first")
		return
	}
	if player := &c.characters[0]; !c.isPlace(player.location) {
		c.refuse(player.offset, "the player starts in place %d, but %s; give one of them",
			player.location, c.placeRange())
	}
	for _, other := range c.characters[1:] {
		if other.id == carried || c.isPlace(other.id) || other.id >= firstItemID && c.hasItem(other.id) {
			c.refuse(other.offset, "%v has the id of the player, a place or an item, "+
				"so there is no telling what it carries; give it an id from 1002 to 1999", &other)
		}
	}
}

func (c *checker) checkItem(it *item) {
	if it.location >= firstItemID && !c.hasItem(it.location) && c.characterByID[it.location] == 0 {
		c.refuse(it.offset,
			"%v is inside item %d, which does not exist; add that item, or change the location", it, it.location)
	}
	if it.isDoor() {
		c.checkDoor(it)
	}
	use := it.result(verbUse)
	if use.kind == kindLock {
		c.checkKey(it, use)
	}
	// A "soldier" that nobody can carry to a dice game is never rolled, and does no harm.
	rolled := use.kind == kindRoll || it.isDie() && len(c.dicePlayers) > 0 && c.portable(it)
	if rolled && len(use.whole) < rollLength {
		c.refuse(it.offset, `%v is rolled as a die, but its result for use is %q; `+
			`write one like "roll,1,6", or keep "die" out of its name`, it, use.whole)
	}
}

func (c *checker) checkDoor(it *item) {
	if !c.hasItem(it.otherSideID()) {
		c.refuse(it.offset, "%v opens or closes but has no other side; add item %d", it, it.otherSideID())
	}
	for _, v := range []verb{verbOpen, verbClose} {
		r := it.result(v)
		switch to, ok := r.target(); {
		case !it.lists(v):
		case !ok:
			c.refuse(it.offset,
				`%v has the result %q for %v, which names no place; `+
					`write a direction and a number, like "north,3"`, it, clip(r.whole), v)
		case to != 0 && !c.isPlace(to):
			c.refuse(it.offset, "%v leads to place %d on %v, but %s; give one of them, or 0", it, to, v, c.placeRange())
		}
	}
}

func (c *checker) checkKey(it *item, use itemResult) {
	id, ok := use.target()
	if !ok {
		c.refuse(it.offset,
			`%v has the result %q for use, which names no door; `+
				`write the door's lower id, like "lockunlock,2001"`, it, clip(use.whole))
	} else if !c.hasItem(id) || !c.hasItem(id+sideGap) {
		c.refuse(it.offset, "%v locks a door whose sides would be items %d and %d, and they do not both exist; "+
			"give the lower id of a door", it, id, id+sideGap)
	}
}
