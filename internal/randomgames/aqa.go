package randomgames

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// AQA returns a game of a few places, with doors, keys, a container, a pit and often a gambler.
func AQA(r *rand.Rand) Game {
	g := &aqaGame{r: r, exits: make([][6]int, 2+r.IntN(3))}
	if r.IntN(3) > 0 {
		g.gambler = 1 + r.IntN(len(g.exits)-1)
	}
	g.box = g.add(aqaItem{
		status: "container", location: g.anyPlace(), name: "box",
		commands: "move,get", results: "say,It scrapes;say,Too heavy",
	})
	for place := 2; place <= len(g.exits); place++ {
		g.join(1+r.IntN(place-1), place)
	}
	if g.gambler > 0 {
		g.addDice()
	}
	if r.IntN(3) == 0 {
		g.addPortable("note", g.hidingPlace(), "read,get", "say,Keep your die")
	}
	goal := len(g.exits)
	if r.IntN(6) == 0 {
		goal = g.box
	}
	g.addPortable("cup", goal, "get", "win")
	g.exits = append(g.exits, [6]int{})
	pit := len(g.exits)
	if r.IntN(3) == 0 {
		g.exits[1][aqaWest] = pit
	}

	const file = "game.gme"
	game := Game{Files: map[string]string{file: g.encode()}, Main: file, Goal: "text:You have won the game"}
	game.Lines, game.Draws = g.lines(), []int{0, 1, 2, 3, 4, 5, 6}
	g.exits[0][aqaDown] = pit
	trapped := g.encode()
	g.exits[0][aqaDown], g.items[len(g.items)-1].location = 0, 0
	game.Broken = game.variant(map[string]string{file: g.encode()})
	if r.IntN(25) == 0 {
		game.Goal = "text:there is: cup"
	}
	game.Trapped, game.TrapLine = game.variant(map[string]string{file: trapped}), "go down"
	return game
}

// lines has each item's name with get, use and the verbs that it lists.
// Names and numbers on their own answer the questions of a dice game.
func (g *aqaGame) lines() []string {
	lines := phrases([]string{"go"}, aqaDirections[:])
	lines = append(lines, "examine box", "examine inventory", "open box", "playdice gambler", "say hello", "quit")
	for _, item := range g.items {
		lines = append(lines, phrases(strings.Split("get,use,"+item.commands, ","), []string{item.name})...)
		if g.gambler > 0 && item.status == "gettable" {
			lines = append(lines, item.name)
		}
		if strings.ContainsAny(item.results, "XY") {
			lines = append(lines, strings.Fields("0 1 2 3 4 5 6 7")...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(lines)))
}

const (
	aqaPlayer  = 1001
	aqaGambler = 1002
	aqaWest    = 3
	aqaDown    = 5
)

// aqaDirections are in the order of the file.
var (
	aqaDirections = [6]string{"north", "east", "south", "west", "up", "down"}
	aqaOpposite   = [6]int{2, 3, 0, 1, 5, 4}
)

type aqaItem struct {
	id, location                    int
	status, name, commands, results string
}

type aqaGame struct {
	r       *rand.Rand
	exits   [][6]int
	items   []aqaItem
	gambler int // the place of the gambler, or 0
	box     int // the id of the container
	doors   int
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// add gives an item an id, and returns it.
func (g *aqaGame) add(item aqaItem) int {
	item.id = 2001 + len(g.items)
	g.items = append(g.items, item)
	return item.id
}

func (g *aqaGame) addPortable(name string, location int, commands, results string) {
	g.add(aqaItem{status: "gettable", location: location, name: name, commands: commands, results: results})
}

func (g *aqaGame) anyPlace() int { return 1 + g.r.IntN(len(g.exits)) }

func (g *aqaGame) hidingPlace() int {
	if g.gambler > 0 && g.r.IntN(2) == 0 {
		return aqaGambler
	}
	return pick(g.r, g.anyPlace(), g.anyPlace(), g.box)
}

// join links a new place to an earlier one. Each new place has an axis of its own, so no exit is used twice.
func (g *aqaGame) join(from, to int) {
	out := [...]int{0, 1, 4}[to-2]
	back := aqaOpposite[out]
	switch kind := g.r.IntN(10); {
	case to == len(g.exits) && g.gambler > 0 && kind < 7:
		// A key that must be won is what most often strands a player.
		g.addDoor(from, to, out, "locked", aqaGambler)
	case kind < 5 && g.doors < 2:
		g.addDoor(from, to, out, pick(g.r, "locked", "locked", "close", "open", "stiff"), g.hidingPlace())
	case kind < 6:
		g.exits[from-1][out] = to
	case kind < 8:
		g.exits[to-1][back] = from
	default:
		g.exits[from-1][out], g.exits[to-1][back] = to, from
	}
}

func (g *aqaGame) addDoor(from, to, out int, status string, keyPlace int) {
	g.doors++
	name := fmt.Sprintf("door %d", to)
	if status == "open" {
		g.exits[from-1][out], g.exits[to-1][aqaOpposite[out]] = to, from
	}
	side := func(here, there, direction int) aqaItem {
		results := fmt.Sprintf("%s,%d;%[1]s,0", aqaDirections[direction], there)
		return aqaItem{status: status, location: here, name: name, commands: "open,close", results: results}
	}
	id := g.add(side(from, to, out))
	far := side(to, from, aqaOpposite[out])
	far.id = id + 10000
	if g.r.IntN(4) == 0 {
		// From this side it only shuts.
		far.commands, far.results = "close", aqaDirections[aqaOpposite[out]]+",0"
	}
	g.items = append(g.items, far)
	if status == "locked" && g.r.IntN(8) > 0 {
		g.addPortable(fmt.Sprint("key ", to), keyPlace, "use,get", fmt.Sprint("lockunlock,", id))
	}
}

func (g *aqaGame) addDice() {
	mine := pick(g.r, "roll,1,2", "roll,1,2", "roll,1,1", "roll,3,3", "roll,2,3", "roll,5,6")
	// A die that asks for its bounds multiplies the states of a dice game.
	if len(g.items) < 5 && g.r.IntN(3) == 0 {
		mine = pick(g.r, "roll,X,6", "roll,X,Y", "roll,5,Y")
	}
	g.addPortable("my die", pick(g.r, aqaPlayer, aqaPlayer, g.anyPlace()), "use,get", mine)
	hers := pick(g.r, "roll,1,2", "roll,1,2", "roll,2,2", "roll,2,3", "roll,6,Y")
	g.addPortable("old die", aqaGambler, "use,get", hers)
}

// encode writes the Pascal layout.
func (g *aqaGame) encode() string {
	var data []byte
	integers := func(values ...int) {
		for _, x := range values {
			data = binary.LittleEndian.AppendUint32(data, uint32(x))
		}
	}
	texts := func(values ...string) {
		for _, s := range values {
			integers(len(s))
			data = append(data, s...)
		}
	}
	integers(1+min(g.gambler, 1), aqaPlayer)
	texts("me", "It is you.")
	integers(1)
	if g.gambler > 0 {
		integers(aqaGambler)
		texts("gambler", "She rattles a die.")
		integers(g.gambler)
	}
	integers(len(g.exits))
	for i, exits := range g.exits {
		integers(i + 1)
		texts(fmt.Sprintf("You are in hall %d.", i+1))
		integers(exits[:]...)
	}
	integers(len(g.items))
	for _, item := range g.items {
		integers(item.id)
		texts("It is the "+item.name+".", item.status)
		integers(item.location)
		texts(item.name, item.commands, item.results)
	}
	return string(data)
}
