package stage

import (
	"path/filepath"
	"slices"
	"strings"

	"awstest/internal/machine"
)

// describeWorld fills in what the explorer and the reports need beyond variables and texts.
func (g *game) describeWorld() {
	w, file := &g.world, filepath.Base(g.src.path)
	w.Format, w.Title, w.Prompt, w.Idle = "STAGE", strings.TrimSuffix(file, filepath.Ext(file)), "> ", "wait"
	w.First, w.Sources = g.start.room, map[string]string{g.src.path: g.src.written}
	for _, t := range g.objects {
		w.Objects = append(w.Objects, machine.Object{ID: t.id, Name: t.title(), Source: g.src.place(t.at)})
	}
	comments := g.src.comments()
	for _, a := range g.actions {
		rule := g.ruleOf(a)
		rule.Comment = commentOn(comments, rule.Source.Line, g.src.place(a.to-1).Line)
		a.rule = w.AddRule(rule)
	}
	g.viewRule = w.AddBuiltin(g.src.place(g.view.root.at), "The game state is described by ...")
	for _, t := range g.rooms {
		w.Rooms = append(w.Rooms, machine.Room{Number: t.room, Name: t.id, Title: t.title(), Source: g.src.place(t.at)})
	}
	g.findExits()
	g.describeRooms()
}

func (g *game) ruleOf(a *action) machine.Rule {
	rule := machine.Rule{
		Source: g.src.place(a.from), Text: g.src.asWritten(a.span), Spelled: g.src.asExpanded(a.span),
		Role: g.roleOf(a), Ends: a.ends,
	}
	if rule.Role != machine.Ordinary {
		rule.Words, rule.Command = wordsOf(a.name), a.name
	}
	if where := a.condition.mayPass.things; len(where) == 1 && where[0].room != notRoom {
		rule.Local, rule.Room = true, where[0].room
	}
	rule.Differs = g.refusedWithin(a.span)
	return rule
}

// roleOf gives a role only to an action that answers its name whatever the state.
// One that follows another of the same name depends on that one's condition.
func (g *game) roleOf(a *action) machine.Role {
	first := g.commands[g.commandOf[a.name]].first == a
	switch {
	case len(a.condition.requirements()) > 0:
	case a.ends && (first || a.name == "quit"):
		return machine.Quitting
	case a.destination != nil && first:
		return machine.Shortcut
	}
	return machine.Ordinary
}

// findExits lists the moves that each room would offer if the game started there.
func (g *game) findExits() {
	t := turn{game: g, s: machine.NewRow(&g.world)}
	for _, c := range g.commands {
		moves := false
		for a := c.first; a != nil; a = a.next {
			moves = moves || a.destination != nil
		}
		answered := map[*thing]bool{}
		for a := c.first; moves && a != nil; a = a.next {
			for _, t.here = range g.placesOf(a) {
				if !t.spend(1) {
					return
				}
				if t.here.room != notRoom && !answered[t.here] && t.passes(a.condition, referent{}) {
					answered[t.here] = true
					g.addExit(t.here, a)
				}
				t.fault = ""
			}
		}
	}
}

func (g *game) addExit(from *thing, a *action) {
	if a.destination != nil && a.destination != from && g.world.Rules[a.rule].Role == machine.Ordinary {
		room := &g.world.Rooms[from.room]
		room.Exits = append(room.Exits, machine.Passage{Direction: direction(a.name), To: a.destination.room})
	}
}

var (
	compass      = strings.Fields("north south east west northeast northwest southeast southwest up down")
	shortCompass = strings.Fields("n s e w ne nw se sw u d")
)

// direction returns the compass direction in an action's name, or else the name.
func direction(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !isWordy(r) && r != '\'' })
	found := name
	for i, word := range words {
		if i+1 < len(words) && slices.Contains(compass, word+words[i+1]) {
			return word + words[i+1]
		}
		if short := slices.Index(shortCompass, word); short >= 0 && i == len(words)-1 && len(words) <= 2 {
			word = compass[short]
		}
		// "walk down the north road" leads north.
		if slices.Contains(compass, word) && (found == name || found == "up" || found == "down") {
			found = word
		}
	}
	return found
}

// describeRooms gives each room its description at the start, as far as one step's allowance goes.
func (g *game) describeRooms() {
	row := machine.NewRow(&g.world)
	row.Detail = machine.WithText
	t := turn{game: g, s: row}
	for i, room := range g.rooms {
		row.Begin()
		t.here, t.fault = room, ""
		t.describe(room.describedBy, room)
		if t.fault == "" {
			g.world.Rooms[i].Description = string(row.Log.Output)
		}
	}
}
