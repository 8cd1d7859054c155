package project

import (
	"slices"
	"strings"

	"awstest/engine"
	"awstest/internal/findings"
	"awstest/internal/text"
)

// Accepts reports whether the file lists a finding, and accepts every way of losing that it stands for.
func (g *Game) Accepts(f engine.Finding) bool {
	return len(g.matching(f)) > 0 && len(g.uncovered(f)) == 0
}

// Mark sets Accepted and Reason on the findings that the file accepts, and on those that lie wholly within
// unreachable rooms that it accepts. It also puts the author's names into their messages.
func (g *Game) Mark(list []engine.Finding) {
	reasonForRoom := map[engine.RoomID]string{}
	for i := range list {
		f := &list[i]
		g.addNames(f)
		f.Accepted, f.Reason = g.Accepts(*f), ""
		if !f.Accepted {
			continue
		}
		f.Reason = g.reasons(*f)
		if f.Kind == findings.UnreachableRoom {
			reasonForRoom[f.Room] = f.Reason
		}
	}
	for i := range list {
		if f := &list[i]; !f.Accepted && liesWithin(*f, reasonForRoom) {
			f.Accepted, f.Reason = true, reasonForRoom[f.Within[0]]
		}
	}
}

// reasons joins the different reasons that a finding's entries give.
func (g *Game) reasons(f engine.Finding) string {
	var reasons []string
	for _, accepted := range g.matching(f) {
		if accepted.reason != "" && !slices.Contains(reasons, accepted.reason) {
			reasons = append(reasons, accepted.reason)
		}
	}
	return strings.Join(reasons, "; ")
}

// liesWithin reports whether some unreachable rooms account for a finding.
func liesWithin[V any](f engine.Finding, rooms map[engine.RoomID]V) bool {
	for _, room := range f.Within {
		if _, listed := rooms[room]; !listed {
			return false
		}
	}
	return len(f.Within) > 0
}

// Choose returns the findings with some ids that the file does not accept yet. With no ids, it returns
// the fewest that leave nothing proved unaccepted. The findings must have been marked.
func (g *Game) Choose(found []engine.Finding, ids []string) ([]engine.Finding, error) {
	var unknown text.Problems
	for _, id := range ids {
		if !anyHasID(found, id) {
			const advice = "copy one from awstest explore or awstest lint"
			unknown.Add(text.Errorf(g.path, 0, "no finding has the id %q; %s", text.Clip(id, maxShown), advice))
		}
	}
	unreachable := map[engine.RoomID]bool{}
	for _, f := range found {
		if f.Kind == findings.UnreachableRoom && f.Certainty == findings.Proved {
			unreachable[f.Room] = true
		}
	}
	wanted := func(f engine.Finding) bool {
		if len(ids) > 0 {
			return slices.ContainsFunc(ids, f.HasID) && !g.Accepts(f)
		}
		acceptedWithItsRooms := f.Kind != findings.UnreachableRoom && liesWithin(f, unreachable)
		return f.Certainty == findings.Proved && !f.Accepted && !acceptedWithItsRooms
	}
	var chosen []engine.Finding
	taken := map[string]bool{}
	for _, f := range found {
		if wanted(f) && !taken[f.ID] {
			chosen, taken[f.ID] = append(chosen, f), true
		}
	}
	return chosen, unknown.Err()
}

func anyHasID(list []engine.Finding, id string) bool {
	return slices.ContainsFunc(list, func(f engine.Finding) bool { return f.HasID(id) })
}

// Explored reports whether an id is of a kind that the explorer finds. Any other is lint's.
func Explored(id string) bool { return findings.OfKind(id, findings.ExploredKinds...) }
