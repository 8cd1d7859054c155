package explorer

import "awstest/engine"

// Comparison is what changed from one game to another. Its JSON form is the report of `awstest compare --json`.
type Comparison struct {
	Schema      int      `json:"schema"`
	Old         Compared `json:"old"`
	New         Compared `json:"new"`
	Translation bool     `json:"translation"`
	// Changed is Found if something changed for a player, None if it is proved that nothing did, and otherwise Unknown.
	Changed     Verdict      `json:"changed"`
	Differences []Difference `json:"differences"`
	// Doubts are sentences that say what else may have changed.
	Doubts []string `json:"doubts"`
	// Missing is what one edition of a translation lacks.
	Missing []Missing `json:"missing"`
	// Came are the findings that only the new game has, and Went those that only the old one has.
	Came []engine.Finding `json:"findings_came"`
	Went []engine.Finding `json:"findings_went"`
}

// Compared is one of the two games, with the verdicts of exploring it.
type Compared struct {
	Game             string  `json:"game"`
	Goal             string  `json:"goal"`
	Winnable         Verdict `json:"winnable"`
	UnwinnableStates Verdict `json:"unwinnable_states"`
}

// Difference is one change, with commands that have been replayed on both games.
type Difference struct {
	// Kind is "rule", "text", "word", "exit", "start", or "reply" if none of those accounts for it.
	Kind    string         `json:"kind"`
	Message string         `json:"message"`
	Draws   []int          `json:"draws"`
	Old     DifferenceSide `json:"old"`
	New     DifferenceSide `json:"new"`
}

// DifferenceSide is a difference as one game has it.
type DifferenceSide struct {
	// Source is the line that changed, and Text what it says. They are empty if this game has no such line.
	engine.Source
	Text string `json:"text"`
	// Commands are the same in both games, except in a translation.
	Commands []string `json:"commands"`
	// Reply answers the last of them, and Ended is as in a turn.
	Reply string `json:"reply"`
	Ended string `json:"ended,omitempty"`
}

// Missing is something that only one edition has.
type Missing struct {
	// Kind is "word", "room", "object", "message" or "rule".
	Kind string `json:"kind"`
	// From is the edition that lacks it: "old" or "new". Source is in the other.
	From string `json:"from"`
	Name string `json:"name"`
	engine.Source
}
