package project

import (
	"slices"
	"strings"

	"awstest/engine"
	"awstest/internal/findings"
	"awstest/internal/text"
)

// Mark sets Accepted and Reason on the findings that the file lists, and on
// those that lie wholly within unreachable rooms that it lists.
func (g *Game) Mark(list []engine.Finding) {
	reasons := map[string]string{}
	for _, accepted := range g.accepted {
		reasons[accepted.id] = accepted.reason
	}
	rooms := map[engine.RoomID]string{}
	for i := range list {
		f := &list[i]
		if f.Reason, f.Accepted = reasons[f.ID]; f.Accepted && f.Kind == unreachableRoom {
			rooms[f.Room] = f.Reason
		}
	}
	outside := func(room engine.RoomID) bool {
		_, accepted := rooms[room]
		return !accepted
	}
	for i := range list {
		if f := &list[i]; !f.Accepted && len(f.Within) > 0 && !slices.ContainsFunc(f.Within, outside) {
			f.Accepted, f.Reason = true, rooms[f.Within[0]]
		}
	}
}

// Accepts reports whether the file accepts a finding.
func (g *Game) Accepts(f engine.Finding) bool {
	return slices.ContainsFunc(g.accepted, func(accepted entry) bool { return f.HasID(accepted.id) })
}

// Choose returns the findings with some ids that the file does not list yet. With no ids, it returns
// the fewest that leave nothing proved unaccepted. The findings must have been marked.
func (g *Game) Choose(found []engine.Finding, ids []string) ([]engine.Finding, error) {
	wanted, listed := map[string]bool{}, map[string]bool{}
	for _, accepted := range g.accepted {
		listed[accepted.id] = true
	}
	var unknown text.Problems
	for _, id := range ids {
		if wanted[id] = true; !slices.ContainsFunc(found, func(f engine.Finding) bool { return f.ID == id }) {
			unknown.Add(text.Errorf(g.path, 0, "no finding has the id %q; copy one from awstest explore or awstest lint", text.Clip(id, mostShown)))
		}
	}
	rooms := map[engine.RoomID]bool{}
	for _, f := range found {
		if f.Kind == unreachableRoom && f.Certainty == findings.Proved {
			rooms[f.Room] = true
		}
	}
	var chosen []engine.Finding
	for _, f := range found {
		covered := f.Kind != unreachableRoom && len(f.Within) > 0 && !slices.ContainsFunc(f.Within, func(room engine.RoomID) bool { return !rooms[room] })
		if wanted[f.ID] && !listed[f.ID] || len(ids) == 0 && f.Certainty == findings.Proved && !f.Accepted && !covered {
			chosen, listed[f.ID] = append(chosen, f), true
		}
	}
	return chosen, unknown.Err()
}

const unreachableRoom = "unreachable-room"

var exploredKinds = []string{
	"unwinnable-game", "unwinnable-state", "dead-end", unreachableRoom,
	"game-fault", "dead-rule", "unreachable-object", "unreachable-message",
}

// Explored reports whether an id is of a kind that the explorer finds. Any other is lint's.
func Explored(id string) bool {
	return slices.ContainsFunc(exploredKinds, func(kind string) bool { return strings.HasPrefix(id, kind+"-") })
}

// StaleAfterExploring returns a note for each accepted finding of the explorer's kinds that is
// not in the list. The list must come from a complete exploration of the whole game.
func (g *Game) StaleAfterExploring(list []engine.Finding) []string { return g.stale(list, true) }

// StaleAfterLint returns a note for each accepted finding of lint's kinds that is not in the list.
func (g *Game) StaleAfterLint(list []engine.Finding) []string { return g.stale(list, false) }

func (g *Game) stale(list []engine.Finding, explored bool) []string {
	found := map[string]bool{}
	for _, f := range list {
		found[f.ID] = true
	}
	var notes []string
	for _, accepted := range g.accepted {
		if !found[accepted.id] && Explored(accepted.id) == explored {
			notes = append(notes, text.Errorf(g.File, accepted.line,
				"the accepted finding %s no longer matches anything; remove the entry", text.Clip(accepted.id, mostShown)).Error())
		}
	}
	return notes
}
