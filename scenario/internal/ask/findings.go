package ask

import (
	"context"
	"slices"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/findings"
	"awstest/internal/machine"
)

// StrandingKinds are the kinds of finding in which the player can no longer win.
var StrandingKinds = []string{
	findings.UnwinnableGame, findings.UnwinnableState, findings.DeadEnd, findings.ShortcutTrap,
}

// isTrap reports whether an id is that of something that play runs into, and not of something that it fails to reach.
func isTrap(id string) bool {
	return findings.OfKind(id, StrandingKinds...) || findings.OfKind(id, findings.GameFault)
}

// Lookup is what an exploration says about one finding.
type Lookup struct {
	// Found are the findings that have the id. An old id can be an alias of several.
	Found []engine.Finding
	// Gone says that the finding is certainly not in the game.
	Gone   bool
	Result *explorer.Result
}

// Finding explores the whole game, and looks for the finding with an id.
func (e *Explorer) Finding(ctx context.Context, q Query, id string) (Lookup, error) {
	explore := e.PastTheGoal
	if isTrap(id) || findings.OfKind(id, findings.AmbiguousGoal) {
		explore = e.WholeGame
	}
	result, err := explore(ctx, q)
	if err != nil {
		return Lookup{}, err
	}
	lookup := Lookup{Result: result}
	for _, f := range result.Findings {
		if f.HasID(id) {
			lookup.Found = append(lookup.Found, f)
		}
	}
	lookup.Gone = len(lookup.Found) == 0 && wouldReport(result, id)
	return lookup, nil
}

// wouldReport reports whether an exploration went far enough to report a finding, if the game had it.
func wouldReport(result *explorer.Result, id string) bool {
	switch {
	case findings.OfKind(id, findings.UnwinnableGame, findings.AmbiguousGoal):
		return result.Winnable == explorer.Yes
	case findings.OfKind(id, findings.GameFault):
		return result.Complete
	case isTrap(id):
		// A game that cannot be won at all has no traps reported.
		return result.Decided() && result.Winnable == explorer.Yes
	}
	// What is not reached is at least suspected, so its absence is an answer.
	return !skipsUnreported(result)
}

// PastTheGoal is WholeGame, for a question about what play reaches. Paths end at the
// goal, so where the game goes on past that, it is explored again without one.
func (e *Explorer) PastTheGoal(ctx context.Context, q Query) (*explorer.Result, error) {
	result, err := e.WholeGame(ctx, q)
	if err != nil || !result.Decided() || !skipsUnreported(result) {
		return result, err
	}
	q.Options.Win = ""
	return e.WholeGame(ctx, q)
}

// skipsUnreported reports whether an exploration did not reach all that the author wrote, and yet suspects none of it.
func skipsUnreported(result *explorer.Result) bool {
	suspected := func(f engine.Finding) bool { return f.Certainty == findings.Suspected && !isTrap(f.ID) }
	if slices.ContainsFunc(result.Findings, suspected) {
		return false
	}
	world := result.Explored.Machine().World()
	for i, verdict := range result.Rules {
		if rule := world.Rules[i]; verdict == explorer.Unknown && !rule.Builtin && rule.Role != machine.Shortcut {
			return true
		}
	}
	for i, verdict := range result.Texts {
		if verdict == explorer.Unknown && world.Texts[i].Kind == machine.Message {
			return true
		}
	}
	return len(UndecidedRooms(result)) > 0
}

// UndecidedRooms returns the rooms that are neither reached, nor proved unreachable, nor accepted as such.
func UndecidedRooms(result *explorer.Result) []explorer.Room {
	decided := map[engine.RoomID]bool{}
	for _, f := range result.Findings {
		if f.Kind == findings.UnreachableRoom && (f.Accepted || f.Certainty == findings.Proved) {
			decided[f.Room] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(result.Rooms), func(room explorer.Room) bool {
		return room.Reached == explorer.Yes || decided[room.ID]
	})
}

// Open returns the findings that are proved and not accepted. Given some kinds, it keeps only those.
func Open(list []engine.Finding, kinds ...string) []engine.Finding {
	return slices.DeleteFunc(slices.Clone(list), func(f engine.Finding) bool {
		return f.Accepted || f.Certainty != findings.Proved || len(kinds) > 0 && !slices.Contains(kinds, f.Kind)
	})
}

// AllAccepted reports whether there are findings, and each is accepted.
func AllAccepted(list []engine.Finding) bool {
	return len(list) > 0 && !slices.ContainsFunc(list, func(f engine.Finding) bool { return !f.Accepted })
}
