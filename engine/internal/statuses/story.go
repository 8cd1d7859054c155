package statuses

import (
	"slices"

	"awstest/engine/internal/lint"
	"awstest/internal/machine"
)

// story is what the author wrote.
type story struct {
	id, saveVersion, title, subtitle string
	at                               machine.Source
	intro                            reference

	namedTexts []*namedText
	// locations holds those that the author declared, and then an inventory for each character.
	locations, characters, things []*entity
	player                        *entity
	listedWords                   []*entry
	vocabulary

	textNamed     map[string]*namedText
	possibilities []*possibility
	actions       []*action
	groups        []*actionGroup
	groupsFor     map[resolvedCommand][]*actionGroup

	sources map[string]string
	// comments holds the author's comment on a line, or just above it.
	comments map[machine.Source]string
	// remarks are what lint has to say about the files as they were saved.
	remarks lint.Findings
}

// scalar is a value in a file. That of a key which is left out has no line.
type scalar struct {
	text string
	at   machine.Source
}

func (s scalar) present() bool { return s.at.Line > 0 }

// namedText is one of the story's named texts: its intro, a transition or a finale.
type namedText struct {
	name   scalar
	chunks []string
	index  int
	id     machine.TextID
	used   bool
}

// reference names a named text.
type reference struct {
	scalar
	*namedText
}

// line is a short text: a description, a brief, or the text of a clause.
type line struct {
	scalar
	id machine.TextID
}

// kind tells the entities apart. Effects run in this order.
type kind uint8

const (
	thing kind = iota
	location
	character
	// wordFile is no entity: it is the origin of a word that no entity brought.
	wordFile
)

func (k kind) String() string { return [...]string{"thing", "location", "character", "word file"}[k] }

// entity is a thing, a location or a character.
type entity struct {
	kind        kind
	name        scalar
	word        *entry
	statuses    []*status
	statusNamed map[string]*status

	number int     // a location's index, which is its room number and the value of a place
	holder *entity // the character whose inventory this location is
	// enterable says that the location is a room. An inventory is one only if the player can be sent into it.
	enterable bool

	start                                      scalar
	home, inventory                            *entity
	main, visible, takeable, droppable, plural bool
	// changes are the effects that act on the entity.
	changes       []*effect
	possibilities map[*word][]*possibility
	// withFinale and withTransition are those of its statuses that have one.
	withFinale, withTransition []*status

	statusVar, placeVar, sightVar machine.Var
	takeRule, dropRule            machine.RuleID
}

// status is one of the conditions that an entity can be in.
type status struct {
	owner              *entity
	index              int
	name               scalar
	word               *entry
	noun               string
	description, brief *line
	exits              []*exit
	possibilities      []*possibility
	actions            []*action
	transition, finale reference
}

// exit leads out of a location in one of its statuses.
type exit struct {
	clause    scalar
	direction string
	to        *entity
	verb      *word // nil if any will do
	rule      machine.RuleID
}

// possibility is the format's word for a rule that allows or refuses a verb.
type possibility struct {
	key               string // possible, impossible or inherit
	clause            scalar
	status            *status
	index             int
	verb              *word
	allows, important bool
	text              *line
	// hiddenBy is an earlier rule of the same status for the same verb.
	hiddenBy *possibility
	rule     machine.RuleID
}

// action answers a verb that is used on an entity in one status.
type action struct {
	head               scalar
	status             *status
	consequences       []scalar
	transition, finale reference

	verb, preposition *word
	second            *status // of the second entity, if there is one
	effects           []*effect
	rule              machine.RuleID
}

// effect is a consequence of an action.
type effect struct {
	clause scalar // not present for the one effect of an action without consequences
	action *action
	// It applies to the owner of when, if that is its status.
	when, becomes      *status
	shows, hides       bool
	to                 *entity
	ignoresMove        bool
	text               *line
	transition, finale *namedText
	rule               machine.RuleID
}

// resolvedCommand is a command whose names have been found.
type resolvedCommand struct {
	first, second     *entity
	verb, preposition *word
}

// actionGroup is all the actions that match together, with their effects in the order in which they run.
type actionGroup struct {
	index         int
	first, second *status
	actions       []*action
	effects       []*effect
	// after is the status in which the effects leave the first entity.
	after *status
}

// entities returns the locations, characters and things, in the order in which their words enter the vocabulary.
func (s *story) entities() []*entity {
	return slices.Concat(s.locations, s.characters, s.things)
}

// nouns returns the different nouns of an entity's statuses.
func (e *entity) nouns() []string {
	var nouns []string
	seen := map[string]bool{}
	for _, st := range e.statuses {
		if !seen[st.noun] {
			seen[st.noun] = true
			nouns = append(nouns, st.noun)
		}
	}
	return nouns
}
