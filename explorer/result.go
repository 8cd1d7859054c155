package explorer

import (
	"time"

	"awstest/engine"
	"awstest/explorer/internal/loss"
	"awstest/explorer/internal/verdict"
)

// Verdict is the answer to a question about a game.
type Verdict string

// Yes, No and Unknown answer "can it be won?". Found, None and Unknown answer "has it unwinnable states?".
const (
	Yes     Verdict = "yes"
	No      Verdict = "no"
	Found   Verdict = "found"
	None    Verdict = "none"
	Unknown Verdict = "unknown"
)

// Result is what an exploration found. Its JSON form is the report of `awstest explore --json`.
type Result struct {
	// Schema is the version of the JSON form, and Game the path that the game was opened by.
	Schema int    `json:"schema"`
	Game   string `json:"game"`
	// Goal is what counted as winning. GoalGuessed says that the explorer chose it among the endings.
	Goal             string  `json:"goal"`
	GoalGuessed      bool    `json:"goal_guessed"`
	Winnable         Verdict `json:"winnable"`
	UnwinnableStates Verdict `json:"unwinnable_states"`
	// After says that the verdicts are about a position that was given, and not about the start.
	After bool `json:"after,omitempty"`
	// Complete says that every question was decided.
	Complete bool `json:"complete"`
	// AllCauses says that every way of getting stuck is covered by a finding, even if the states were not counted.
	AllCauses bool `json:"all_causes"`
	// Resources are the game's timers and running totals.
	Resources []Resource `json:"resources"`
	// Candidates are the endings that could be the win, when the explorer had to choose and is in doubt.
	Candidates []Candidate `json:"candidates,omitempty"`
	// Gaps are sentences that say what kept a verdict unknown, other than the budget.
	Gaps []string `json:"gaps,omitempty"`
	// States is the number of states at a prompt, in decimal: all of them if Complete, and otherwise those seen.
	States string `json:"states"`
	// Method is "proof" or "search", followed by " and relaxed proof" if there was one.
	Method string `json:"method"`
	// Stopped is why an incomplete exploration ended: "time", "memory", "states", "interrupted",
	// "goal" if there is none or it is in doubt, "decided" if the verdicts were reached without finding every state,
	// or "limit" if the game does something that cannot be followed to the end.
	Stopped string `json:"stopped,omitempty"`
	// Walkthrough wins the game. It has no commands unless Winnable is Yes.
	Walkthrough Route            `json:"walkthrough"`
	Endings     []Ending         `json:"endings"`
	Assumptions []string         `json:"assumptions"`
	Findings    []engine.Finding `json:"findings"`
	Rooms       []Room           `json:"rooms"`
	Passages    []Passage        `json:"passages"`

	// Routes holds the replayed route of each finding that has one, by the finding's id.
	Routes map[string]Route `json:"-"`
	// Rules and Texts say, for each rule and text as the game's interpreter numbers them, whether play reaches it.
	Rules []Verdict `json:"-"`
	Texts []Verdict `json:"-"`
	// Suite is routes that between them fire every live rule, if Options.Suite asked for them.
	Suite []Route `json:"-"`
	// Explored is the game.
	Explored *engine.Game `json:"-"`
	// Solution is Options.Solution, from which routes can be told.
	Solution *Solution `json:"-"`
	// Time is how long the exploration was allowed.
	Time time.Duration `json:"-"`
	// Learning says that the budget ran out while the game's moves were still being learned.
	Learning bool `json:"learning,omitempty"`
	// WinsWith are the shortcuts with which a game that cannot be won could be.
	WinsWith []string `json:"wins_with,omitempty"`

	verdicts *verdict.Verdicts
}

// WinnableFrom says whether the goal can be reached from where a playthrough of the game is. It looks that
// very position up in the proof, and so is Unknown for one that the proof does not hold, or without Options.KeepProof.
func (r *Result) WinnableFrom(play *engine.Playthrough) Verdict {
	game, row, at := play.Position()
	if r.verdicts == nil || game != r.Explored.Machine() {
		return Unknown
	}
	return Verdict(r.verdicts.From(loss.State{At: at, Values: row.Values}))
}

// Decided reports whether both verdicts are known, and every way of getting stuck is among the findings.
func (r *Result) Decided() bool {
	return r.Winnable != Unknown && r.UnwinnableStates != Unknown && (r.AllCauses || r.Complete)
}

// Resource is a counter that changes without being asked: a timer, or a running total of what is carried.
type Resource struct {
	Name string `json:"name"`
	// Strands says whether a player can get stuck only for want of it: Yes, No or Unknown.
	Strands Verdict `json:"strands"`
}

// Candidate is an ending that could be the win.
type Candidate struct {
	// Goal is what to give --win. It is empty if nothing names the ending.
	Goal    string `json:"goal"`
	Message string `json:"message"`
	engine.Source
	// Reached is Yes, No or Unknown.
	Reached Verdict `json:"reached"`
}

// Route is commands from the start of the game, with the draws of chance that they need.
type Route struct {
	Commands []string `json:"commands"`
	Draws    []int    `json:"draws"`
	// Transcript is the route as replayed: the opening, then a turn for each command.
	Transcript []engine.Turn `json:"-"`
	// Blamed is the turn of the transcript that a finding blames, and
	// Fatal the one after which all is lost. Zero is neither.
	Blamed, Fatal int `json:"-"`
	// Odd lists the commands that no player would think of. They are there because no natural one does the same.
	Odd []string `json:"-"`
}

// Ending is one way in which the game ends.
type Ending struct {
	// Goal names the ending for --win, if anything does.
	Goal string `json:"goal"`
	// Message is its last message.
	Message string        `json:"message"`
	Room    engine.RoomID `json:"room"`
	engine.Source
	// Win says that it reaches the goal, and Quitting that it is the player's giving up.
	Win      bool `json:"win"`
	Quitting bool `json:"quitting"`
	Route
}

// Room is a room on the map.
type Room struct {
	ID    engine.RoomID `json:"id"`
	Title string        `json:"title"`
	// Reached is Yes, No or Unknown.
	Reached Verdict `json:"reached"`
}

// Passage is a way from one room to another.
type Passage struct {
	From engine.RoomID `json:"from"`
	To   engine.RoomID `json:"to"`
	// Direction is a compass direction, "up" or "down", or else a command that leads that way.
	Direction string `json:"direction"`
	// Opened says that it is not an exit at the start: a rule opens it, or moves the player.
	Opened bool `json:"opened"`
}
