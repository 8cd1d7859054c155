package project

import (
	"strings"

	"awstest/engine"
	"awstest/internal/findings"
	"awstest/internal/text"
)

// AcceptedInPart returns a note for each finding that the file lists but does not wholly accept, with what is new.
func (g *Game) AcceptedInPart(list []engine.Finding) []string {
	var notes []string
	for _, f := range list {
		entries, uncovered := g.matching(f), g.uncovered(f)
		if len(entries) == 0 || len(uncovered) == 0 {
			continue
		}
		var places []string
		for _, missing := range entriesFor(uncovered) {
			places = append(places, g.WithNames(missing.describe()))
		}
		notes = append(notes, g.note(entries[0].line,
			"%s is accepted only in part: it is new %s; fix that, or run awstest accept again",
			f.ID, strings.Join(places, ", and ")))
	}
	return notes
}

// describe says what an entry is narrowed to: "in rooms 3, 4 for object 7".
func (e entry) describe() string {
	var parts []string
	if len(e.rooms) == 1 {
		parts = append(parts, "in room "+e.rooms[0])
	} else if len(e.rooms) > 1 {
		parts = append(parts, "in rooms "+strings.Join(e.rooms, ", "))
	}
	if len(e.subjects) > 0 {
		parts = append(parts, "for "+strings.Join(e.subjects, ", "))
	}
	if len(parts) == 0 {
		return "in a way that has no room or subject"
	}
	return strings.Join(parts, " ")
}

// Stale returns a note for each entry of some kinds that matches no finding.
// The list must hold every finding of those kinds that the game has.
func (g *Game) Stale(list []engine.Finding, kinds ...string) []string {
	return g.stale(list, func(id string) bool { return findings.OfKind(id, kinds...) })
}

// StaleAfterLint is Stale for lint's kinds.
func (g *Game) StaleAfterLint(list []engine.Finding) []string {
	return g.stale(list, func(id string) bool { return !Explored(id) })
}

func (g *Game) stale(list []engine.Finding, judged func(id string) bool) []string {
	var notes []string
	for _, accepted := range g.accepted {
		if judged(accepted.id) && !anyHasID(list, accepted.id) {
			notes = append(notes, g.note(accepted.line,
				"the accepted finding %s no longer matches anything; remove the entry", text.Clip(accepted.id, maxShown)))
		}
	}
	return notes
}

// note returns a sentence about a line of the project file.
func (g *Game) note(line int, format string, args ...any) string {
	return text.Errorf(g.File, line, format, args...).Error()
}
