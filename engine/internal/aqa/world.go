package aqa

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// build makes a game of tables that check has passed.
func build(path string, x *index) *game {
	g := &game{
		index: x, path: path,
		things: make([]thing, len(x.items)), rooms: make([]room, len(x.places)),
		people: make([]person, len(x.characters)),
		world: machine.World{
			Format: "AQA", Title: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)),
			Prompt: "> ", Idle: idle, First: int32(x.characters[0].location),
			Variables: []machine.Variable{commandVar: {Name: "the command", Kind: machine.Word}},
		},
	}
	g.addThings()
	g.addTexts()
	g.addRooms()
	g.addLocations()
	for i := range g.things {
		g.addActions(&g.things[i])
	}
	g.addStatuses()
	g.addEndings()
	g.addDiceRules()
	g.listNouns()
	g.world.Variables[commandVar].Values = g.offered()
	return g
}

func (g *game) source(offset int) machine.Source { return machine.Source{File: g.path, Offset: offset} }

func (g *game) addThings() {
	for i := range g.things {
		t := &g.things[i]
		t.item, t.position, t.state = &g.items[i], i, noVar
		t.low, t.high = t.result(verbUse).bounds()
		if t.location >= firstItemID && g.hasItem(t.location) {
			t.container = g.thingWithID(t.location)
		}
		if t.isDie() {
			g.dice = append(g.dice, t)
		}
		// The two sides of a door are one object, or no step could name it without being ambiguous.
		other, ok := g.itemByID[t.otherSideID()]
		if ok && other < i && g.items[other].name == t.name && g.things[other].twin == nil {
			t.twin, g.things[other].twin = &g.things[other], t
			continue
		}
		g.objects = append(g.objects, t)
		g.world.Objects = append(g.world.Objects,
			machine.Object{ID: strconv.Itoa(t.id), Name: t.name, Source: g.source(t.offset)})
	}
	slices.Reverse(g.dice)
}

func (g *game) addRooms() {
	for i, p := range g.places {
		room := machine.Room{
			Number: int32(i + 1), Title: title(p.description, i+1), Description: p.description,
			Source: g.source(p.offset),
		}
		for direction, to := range p.exits {
			g.rooms[i].exits[direction] = noVar
			if to != 0 {
				room.Exits = append(room.Exits, machine.Passage{Direction: directions[direction], To: int32(to)})
			}
		}
		g.world.Rooms = append(g.world.Rooms, room)
		g.rooms[i].leave = g.world.AddBuiltin(g.source(p.offset), fmt.Sprintf("go by an exit of place %d", i+1))
	}
}

var (
	sentenceEnd = regexp.MustCompile(`[.!?;:](\s|$)`)
	leadIn      = regexp.MustCompile(`(?i)^(you are|you're|you stand|this is) (now )?(standing )?` +
		`((in|inside|on|at) )?((a|an|the) )?`)
)

// title names a place after the first sentence of its description, since the format gives it no name.
func title(description string, number int) string {
	sentence := sentenceEnd.Split(text.Fold(description), 2)[0]
	name := text.Clip(leadIn.ReplaceAllString(sentence, ""), 40)
	if name == "" {
		return fmt.Sprintf("Place %d", number)
	}
	return text.Capital(name)
}

// addEndings adds the rule for quitting, and the text of the win.
// That text is a message only if some item wins, or it would be reported as never printed.
func (g *game) addEndings() {
	prize, offset := g.winningThing(), 0
	if prize != nil {
		offset = prize.offset
	}
	g.won = g.addText(messageIf(prize != nil), winText, offset)
	g.quit = g.world.AddBuiltin(g.source(0), "quit")
	rule := &g.world.Rules[g.quit]
	rule.Role, rule.Words, rule.Command = machine.Quitting, []string{"quit"}, "quit"
}

// winningThing returns the first item that wins the game, or nil.
func (g *game) winningThing() *thing {
	for i := range g.things {
		if a := g.things[i].actions[verbGet]; a != nil && a.kind == kindWin {
			return &g.things[i]
		}
	}
	return nil
}

func (g *game) addDiceRules() {
	for i := 1; i < len(g.characters); i++ {
		c := &g.characters[i]
		g.people[i].play = g.world.AddBuiltin(g.source(c.offset), fmt.Sprintf("playdice with %v", c))
	}
	asks := false
	for i := range g.things {
		t := &g.things[i]
		t.handOver = g.world.AddBuiltin(g.source(t.offset), fmt.Sprintf("playdice: %v goes to the winner", t.item))
		asks = asks || t.result(verbUse).kind == kindRoll && (t.low == adjustable || t.high == adjustable)
	}
	if asks {
		g.world.Assumptions = append(g.world.Assumptions,
			"The player gives a number when asked for a die's minimum or maximum; "+
				"anything else crashes the Pascal edition.")
	}
}
