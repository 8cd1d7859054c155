package findings

import (
	"slices"
	"strings"
)

// The kinds of finding that come of exploring. Lint's kinds belong to each format.
const (
	UnwinnableGame     = "unwinnable-game"
	UnwinnableState    = "unwinnable-state"
	DeadEnd            = "dead-end"
	ShortcutTrap       = "shortcut-trap"
	GameFault          = "game-fault"
	ProgramDiffers     = "program-differs"
	UnreachableRoom    = "unreachable-room"
	DeadRule           = "dead-rule"
	UnreachableObject  = "unreachable-object"
	UnreachableMessage = "unreachable-message"
	AmbiguousGoal      = "ambiguous-goal"
)

// ExploredKinds lists them.
var ExploredKinds = []string{
	UnwinnableGame, UnwinnableState, DeadEnd, ShortcutTrap, GameFault, ProgramDiffers,
	UnreachableRoom, DeadRule, UnreachableObject, UnreachableMessage, AmbiguousGoal,
}

// The kinds of advice on nouns, which lint gives on request.
const (
	UnknownNoun  = "unknown-noun"
	DefaultReply = "default-reply"
)

// NounKinds lists them.
var NounKinds = []string{UnknownNoun, DefaultReply}

// OfKind reports whether an id is that of a finding of one of some kinds.
func OfKind(id string, kinds ...string) bool {
	return slices.ContainsFunc(kinds, func(kind string) bool { return strings.HasPrefix(id, kind+"-") })
}
