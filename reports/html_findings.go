package reports

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/findings"
)

// lossKinds are the findings whose route ends with the game lost.
var lossKinds = []string{findings.UnwinnableState, findings.DeadEnd, findings.ShortcutTrap, findings.GameFault}

// findings returns the findings of one status. Warnings that unreachable rooms account for stand apart, as "within".
func (p *explorePage) findings(wanted string) (entries []*entry) {
	for _, f := range p.result.Findings {
		group := status(f)
		if group == "warning" && len(f.Within) > 0 {
			group = "within"
		}
		switch {
		case group != wanted:
		case f.Kind == findings.UnwinnableGame: // The other errors usually follow from it, or lead to it.
			entries = slices.Insert(entries, 0, p.finding(f))
		default:
			entries = append(entries, p.finding(f))
		}
	}
	return entries
}

func (p *explorePage) finding(f engine.Finding) *entry {
	routes := routesOf(p.result)
	route := routes.routeOf(f)
	e := p.newEntry(f.Source, f.Room, route, findingMarks(f, route)...)
	e.Anchor, e.Aliases, e.Label, e.Tone = f.ID, f.Aliases, kindName(f.Kind), findingTone(f)
	e.Title = oneLine(p.game.withoutFolders(f.Message))
	if len(p.game.Files) == 1 && f.Line > 0 {
		e.Brief = fmt.Sprintf("line %d", f.Line)
	}
	if isProved(f, lossKinds...) {
		e.Pin = "lost"
		if named := p.roomNamed(f.Message, route); named != none {
			e.Room = named
		}
	}
	if len(f.Related) > 0 {
		lines := mapSlice(f.Related, func(r engine.Related) string { return p.game.withoutFolders(relatedLine(r)) })
		e.Sections = append(e.Sections, section{Title: relatedTitle(f), Items: lines})
		e.Related = mapSlice(f.Related, func(r engine.Related) filePlace { return p.game.filePlace(r.Source) })
	}
	if f.Kind == findings.UnreachableRoom && e.Room != none {
		e.Sections = append(e.Sections, p.game.Rooms[e.Room].Approaches...)
	}
	if e.Turns == nil {
		e.Notes = append(e.Notes, routes.routeLines(f)...)
	}
	if f.Resource != "" {
		e.Notes = append(e.Notes, "This happens only because "+oneLine(f.Resource)+" runs out.")
	}
	if f.Certainty == findings.Suspected {
		e.Label = "suspected " + e.Label
		e.Notes = append(e.Notes, "This is only suspected: the exploration stopped before it could be settled.")
	}
	if f.Accepted {
		e.Notes = append(e.Notes, "Accepted: "+cmp.Or(oneLine(f.Reason), "no reason is given."))
	}
	e.Notes = append(e.Notes, "id "+f.ID)
	return e
}

func relatedTitle(f engine.Finding) string {
	if f.Kind == findings.UnwinnableGame || f.Kind != findings.GameFault && slices.Contains(lossKinds, f.Kind) {
		return "What is blocked"
	}
	return "Related lines"
}

// findingMarks returns the turns that a finding is about, the earliest first.
func findingMarks(f engine.Finding, route explorer.Route) (marks []mark) {
	last, fatal := len(route.Transcript)-1, route.Fatal
	if f.Kind == findings.ProgramDiffers {
		return []mark{{last, "the real program answers differently", bad}}
	}
	if f.Kind == findings.GameFault {
		fatal = cmp.Or(fatal, last)
	}
	if route.Blamed > 0 && route.Blamed != fatal {
		marks = append(marks, mark{route.Blamed, "the cause", unsure})
	}
	if fatal > 0 {
		marks = append(marks, mark{fatal, "the fatal command", bad})
	}
	return marks
}

var quotation = regexp.MustCompile(`"[^"]*"`)

// roomNamed returns the room on a route that a message names, or none. A finding's own room is
// where all is lost, but its message may name the room where an object was left on the way.
func (p *explorePage) roomNamed(message string, route explorer.Route) int {
	// What is in quotes is a command or an object.
	words := oneLine(quotation.ReplaceAllString(message, ""))
	named, longest := none, 0
	for i, turn := range route.Transcript {
		room := p.game.room(turn.Room)
		if room == none {
			continue
		}
		// Of rooms with one title, the blamed turn's is meant. A longer title may hold a shorter one.
		title := p.game.Rooms[room].Title
		better := len(title) > longest || len(title) == longest && (i <= route.Blamed || route.Blamed == 0)
		if better && strings.Contains(words, " "+title) {
			named, longest = room, len(title)
		}
	}
	return named
}
