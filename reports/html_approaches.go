package reports

import (
	"fmt"
	"slices"
	"strings"

	"awstest/explorer"
	"awstest/internal/machine"
	"awstest/reports/internal/roommap"
)

// maxApproaches bounds each list of the ways that could lead to a room.
const maxApproaches = 8

// addApproaches tells, for each room that play did not reach, where a way in could be.
func (g *pageGame) addApproaches() {
	for i := range g.Rooms {
		if room := &g.Rooms[i]; room.Reached != explorer.Yes {
			room.addApproaches("Exits that could lead here", g.exitsToward(i))
			room.addApproaches("Rules that name this room", g.rulesNaming(room))
		}
	}
}

func (room *pageRoom) addApproaches(title string, items []string) {
	if len(items) > maxApproaches {
		items = append(items[:maxApproaches], fmt.Sprintf("and %d more", len(items)-maxApproaches))
	}
	if len(items) > 0 {
		room.Approaches = append(room.Approaches, section{Title: title, Items: mapSlice(items, oneLine)})
	}
}

// exitsToward describes the exits that lead to a room but are never taken, and then those
// that are missing: the ways back from its own exits. It notes their rooms, for the map.
func (g *pageGame) exitsToward(target int) (sentences []string) {
	room := &g.Rooms[target]
	add := func(from int, sentence string) {
		room.Neighbours = append(room.Neighbours, from)
		sentences = append(sentences, g.shortPlace(g.Rooms[from].defined.Source)+" "+sentence)
	}
	for from, other := range g.Rooms {
		leadsHere := func(exit machine.Passage) bool { return exit.To == room.defined.Number }
		i := slices.IndexFunc(other.defined.Exits, leadsHere)
		if i < 0 || from == target {
			continue
		}
		why := "play was not seen to take it"
		if other.Reached != explorer.Yes {
			why = "play did not reach that room either"
		}
		add(from, fmt.Sprintf("%q in %s leads here, but %s", other.defined.Exits[i].Direction, other.Title, why))
	}
	for _, exit := range room.defined.Exits {
		to := g.roomNumbered(exit.To)
		if to == none || to == target || slices.Contains(room.Neighbours, to) {
			continue
		}
		missing := "no exit"
		if opposite := roommap.Opposite(exit.Direction); opposite != "" {
			missing = fmt.Sprintf("no exit %q", opposite)
		}
		add(to, fmt.Sprintf("%q leads from here to %s, but %s leads back", exit.Direction, g.Rooms[to].Title, missing))
	}
	return sentences
}

// rulesNaming lists the rules, other than the room's own, whose words have its title. One of them may lead there.
func (g *pageGame) rulesNaming(room *pageRoom) (lines []string) {
	for _, rule := range g.world.Rules {
		named := strings.Contains(rule.Spelled, `"`+room.Title+`"`) || strings.Contains(rule.Spelled, "("+room.Title+")")
		if named && !rule.Builtin && (!rule.Local || rule.Room != room.defined.Number) {
			lines = append(lines, g.shortPlace(rule.Source)+" "+rule.Spelled)
		}
	}
	return lines
}
