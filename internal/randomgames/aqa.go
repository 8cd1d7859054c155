package randomgames

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
)

// AQA returns a game of a few places, with doors, keys, a container and often a gambler.
func AQA(r *rand.Rand) Game {
	g := &aqaGame{r: r, exits: make([][6]int, 2+r.IntN(3))}
	if r.IntN(3) > 0 {
		g.gambler = 1 + r.IntN(len(g.exits)-1)
	}
	g.box = g.add(aqaItem{status: "container", location: g.anyPlace(), name: "box", commands: "move,get", results: "say,It scrapes;say,Too heavy"})
	for place := 2; place <= len(g.exits); place++ {
		g.join(1+r.IntN(place-1), place)
	}
	if g.gambler > 0 {
		g.addDice()
	}
	if r.IntN(2) == 0 {
		g.add(aqaItem{status: "gettable", location: g.hidingPlace(), name: "note", commands: "read,get", results: "say,Keep your die"})
	}
	goal := len(g.exits)
	if r.IntN(6) == 0 {
		goal = g.box
	}
	g.add(aqaItem{status: "gettable", location: goal, name: "cup", commands: "get", results: "win"})
	return Game{Files: map[string]string{"game.gme": string(g.encode())}, Main: "game.gme", Goal: "text:You have won the game"}
}

const (
	aqaPlayer  = 1001
	aqaGambler = 1002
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

func aqaPick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// add gives an item an id, and returns it.
func (g *aqaGame) add(item aqaItem) int {
	item.id = 2001 + len(g.items)
	g.items = append(g.items, item)
	return item.id
}

func (g *aqaGame) anyPlace() int { return 1 + g.r.IntN(len(g.exits)) }

func (g *aqaGame) hidingPlace() int {
	if g.gambler > 0 && g.r.IntN(2) == 0 {
		return aqaGambler
	}
	return aqaPick(g.r, g.anyPlace(), g.anyPlace(), g.box)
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
		g.addDoor(from, to, out, aqaPick(g.r, "locked", "locked", "close", "open", "stiff"), g.hidingPlace())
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
		g.add(aqaItem{status: "gettable", location: keyPlace, name: fmt.Sprintf("key %d", to), commands: "use,get", results: fmt.Sprintf("lockunlock,%d", id)})
	}
}

func (g *aqaGame) addDice() {
	die := func(name string, location int, results ...string) {
		g.add(aqaItem{status: "gettable", location: location, name: name, commands: "use,get", results: aqaPick(g.r, results...)})
	}
	die("my die", aqaPick(g.r, aqaPlayer, aqaPlayer, g.anyPlace()), "roll,1,2", "roll,1,1", "roll,3,3", "roll,5,Y", "roll,X,6", "roll,X,Y")
	die("old die", aqaGambler, "roll,1,2", "roll,1,2", "roll,2,3", "roll,5,Y")
}

// encode writes the Pascal layout.
func (g *aqaGame) encode() (data []byte) {
	integers := func(values ...int) {
		for _, x := range values {
			data = binary.LittleEndian.AppendUint32(data, uint32(x))
		}
	}
	strings := func(values ...string) {
		for _, s := range values {
			integers(len(s))
			data = append(data, s...)
		}
	}
	integers(1+min(g.gambler, 1), aqaPlayer)
	strings("me", "It is you.")
	integers(1)
	if g.gambler > 0 {
		integers(aqaGambler)
		strings("gambler", "She rattles a die.")
		integers(g.gambler)
	}
	integers(len(g.exits))
	for i, exits := range g.exits {
		integers(i + 1)
		strings(fmt.Sprintf("You are in hall %d.", i+1))
		integers(exits[:]...)
	}
	integers(len(g.items))
	for _, item := range g.items {
		integers(item.id)
		strings("It is the "+item.name+".", item.status)
		integers(item.location)
		strings(item.name, item.commands, item.results)
	}
	return data
}
