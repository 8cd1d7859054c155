// Package findings defines what lint and the explorer report about a game.
package findings

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"awstest/internal/text"
)

// Severity says whether a finding fails a build by default.
type Severity string

// The severities. Advice never fails anything.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Advice  Severity = "advice"
)

// Certainty says whether a finding is a fact.
type Certainty string

// A suspected finding is something that was not seen before the budget ran out.
const (
	Proved    Certainty = "proved"
	Suspected Certainty = "suspected"
)

// Source is a place in a game's files.
type Source struct {
	File   string `json:"file"`
	Line   int    `json:"line"`             // from 1; 0 in a file without lines
	Offset int    `json:"offset,omitempty"` // in bytes, in a file without lines
}

// String returns `file:line`, or as much of it as is known.
func (s Source) String() string {
	switch {
	case s.Line > 0:
		return fmt.Sprintf("%s:%d", s.File, s.Line)
	case s.Offset > 0:
		return fmt.Sprintf("%s: byte %d", s.File, s.Offset)
	}
	return s.File
}

// Finding is one thing wrong with a game.
type Finding struct {
	// ID survives edits that only move lines. See [New].
	ID        string    `json:"id"`
	Kind      string    `json:"kind"`
	Severity  Severity  `json:"severity"`
	Certainty Certainty `json:"certainty"`
	Room      RoomID    `json:"room"`
	Source
	Message string `json:"message"`
	// Commands and Draws lead from the start of the game to the finding.
	Commands []string `json:"commands"`
	Draws    []int    `json:"draws"`
	// Within lists the unreachable rooms that account for this finding. Accepting them all accepts it.
	Within []RoomID `json:"within,omitempty"`
	// Accepted says that the project file lists the finding, and Reason why.
	Accepted bool   `json:"accepted,omitempty"`
	Reason   string `json:"reason,omitempty"`
	// Resource names the timer or running total that a loss is put down to, such as "counter 1".
	Resource string `json:"resource,omitempty"`
	// Related are the other lines that an author must see.
	Related []Related `json:"related,omitempty"`

	// Covers are the ways of losing that the finding stands for. It is accepted only when each of them is.
	Covers []Cover `json:"-"`
	// Aliases are other ids that the finding has had. Accepting one of them accepts it.
	Aliases []string `json:"-"`
	// Foretells is set if the finding predicts a difference that play could be proved never to meet.
	Foretells *Foretelling `json:"-"`
}

// Foretelling is how play shows that it may have met a difference which a finding predicts.
type Foretelling struct {
	// Warning, if set, is part of the warning that the turn then has.
	Warning string
	// Rules are the lines of rules whose firing is enough.
	Rules []Source
}

// Related is a line that helps to explain a finding.
type Related struct {
	Source
	Message string `json:"message"`
}

// Cover is one of the ways of losing that a finding stands for.
type Cover struct {
	// Room is where the loss happens, or no room if that makes no difference.
	Room RoomID
	// Subject tells apart the losses in one room, as by the object that the player lacks. It may be empty.
	Subject string
}

// HasID reports whether an id is the finding's, or one of its aliases.
func (f Finding) HasID(id string) bool { return id == f.ID || slices.Contains(f.Aliases, id) }

// New returns a proved finding. Identity is what tells it from others of its
// kind, such as a rule's text or an object's number: never a line or a path.
func New(kind string, severity Severity, at Source, message string, identity ...string) Finding {
	return Finding{
		ID: ID(kind, identity...), Kind: kind, Severity: severity, Certainty: Proved,
		Source: at, Message: message, Commands: []string{}, Draws: []int{},
	}
}

// ID returns the kind and a digest of the identity. Project files store it, so it never changes.
func ID(kind string, identity ...string) string {
	sum := sha256.Sum256([]byte(text.Fold(strings.Join(identity, " \x00 "))))
	return fmt.Sprintf("%s-%x", kind, sum[:4])
}

// Tidy numbers the ids that repeat, in order of place, and then sorts findings: the gravest first.
func Tidy(list []Finding) []Finding {
	list = append([]Finding{}, list...)
	slices.SortStableFunc(list, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Offset, b.Offset))
	})
	seen := map[string]int{}
	for i := range list {
		id := list[i].ID
		seen[id]++
		if seen[id] > 1 {
			list[i].ID = fmt.Sprintf("%s-%d", id, seen[id])
		}
	}
	gravity := []Severity{Error, Warning, Advice}
	slices.SortStableFunc(list, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Certainty, b.Certainty),
			slices.Index(gravity, a.Severity)-slices.Index(gravity, b.Severity))
	})
	return list
}

// Fails reports whether the finding fails a build that fails on a severity.
func (f Finding) Fails(on Severity) bool {
	return f.Certainty == Proved && !f.Accepted && (f.Severity == Error || f.Severity == Warning && on == Warning)
}
