package scenario

import (
	"time"

	"awstest/engine"
)

// Status is how a scenario or a step came out.
type Status string

// A step is Skipped if it follows one that failed. A scenario is Skipped only in a dry run.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Skipped Status = "skipped"
)

// Result is what a run found. Its JSON form is the report of `awstest run --json`.
type Result struct {
	// Schema is the version of the JSON form.
	Schema int `json:"schema"`
	// Passed and Failed count scenarios.
	Passed int `json:"passed"`
	Failed int `json:"failed"`
	// Skipped counts those that were chosen and not played: all in a dry run, or those that FailFast left out.
	Skipped int `json:"skipped,omitempty"`
	// Scenarios are in file order. One that runs on several games is listed once for each.
	Scenarios []Scenario `json:"scenarios"`
	// Coverage has an entry for each game that was played, in order of first use.
	Coverage []Coverage `json:"coverage"`
	// Updated lists the expected transcripts that Options.Update rewrote.
	Updated []string `json:"updated"`
	// Warnings are about the run as a whole.
	Warnings []string `json:"warnings,omitempty"`
	// Cucumber is the run in Cucumber's JSON format, if Options.Cucumber asked for it.
	Cucumber []byte `json:"-"`
}

// Scenario is one scenario, or one row of an outline's examples, played on one game.
type Scenario struct {
	File    string   `json:"file"`
	Line    int      `json:"line"`
	Feature string   `json:"feature"`
	Name    string   `json:"name"`
	Tags    []string `json:"tags"`
	// Game is empty if the scenario was played on a program alone.
	Game   string `json:"game"`
	Status Status `json:"status"`
	Steps  []Step `json:"steps"`
	// Failure begins `file:line: `, and its further lines are indented. It has no colour and no control characters.
	Failure string `json:"failure,omitempty"`
	// FailureLine is the line of the step that failed.
	FailureLine int `json:"failure_line,omitempty"`
	// FailureTurn is the index in Transcript of the turn that the failure is about. It is nil if it is about none.
	FailureTurn *int `json:"failure_turn,omitempty"`
	// Seed is given if the scenario failed after the seed had decided some outcome of chance. Failure names it too.
	Seed *uint64 `json:"seed,omitempty"`
	// Warnings say where play passed through something that the format's own program does differently.
	Warnings []string `json:"warnings"`
	// Transcript is the opening, then a turn for each command.
	Transcript []engine.Turn `json:"transcript"`
	// Duration is how long the steps took. It is left out of the JSON, which is the same on every run.
	Duration time.Duration `json:"-"`
}

// Step is a step of a scenario, or of its background.
type Step struct {
	Line    int    `json:"line"`
	Keyword string `json:"keyword"`
	Text    string `json:"text"`
	Status  Status `json:"status"`
	// Turns is the length of the scenario's transcript once the step was over.
	Turns int `json:"turns"`
}

// Coverage is how much of a game the scenarios reached.
type Coverage struct {
	Game     string `json:"game"`
	Rooms    Tally  `json:"rooms"`
	Rules    Tally  `json:"rules"`
	Messages Tally  `json:"messages"`

	// Played is the game.
	Played *engine.Game `json:"-"`
	// Entered, Fired and Printed count the turns that reached each room, rule
	// and text, in the order in which the game's interpreter lists them.
	Entered []int `json:"-"`
	Fired   []int `json:"-"`
	Printed []int `json:"-"`
}

// Tally counts the things of one kind that the author wrote, and lists those that were not reached.
type Tally struct {
	Reached int    `json:"reached"`
	Total   int    `json:"total"`
	Missed  []Part `json:"missed"`
}

// Part is a room, rule or message of a game.
type Part struct {
	Name string `json:"name"`
	engine.Source
}
