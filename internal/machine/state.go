// Package machine is the contract between a game format and everything that
// plays, searches or proves its games.
//
// A format has one interpreter. The state of a game is a row of numbered
// integer variables, which the interpreter touches only through [State].
// Playing backs that interface with a slice ([Row]). The explorer's learner
// backs it with sets of values, and runs the same step again for each way in
// which its tests can go. So a step must be a pure function of its [Point] and
// of the answers that State gives it, and a [Game] must be safe for use by
// several goroutines at once.
//
// The learner is the part of the explorer that finds out, in this way, all that
// each step can do. One way through a step is a path, and paths are its cost.
package machine

import "errors"

// Var, RuleID and TextID index the Variables, Rules and Texts of a [World].
type (
	Var    int32
	RuleID int32
	TextID int32
)

// NoRule and NoText stand where there is no rule or text to name.
const (
	NoRule RuleID = -1
	NoText TextID = -1
)

// ErrNoSave is what [State.Load] returns when nothing is saved under a name.
var ErrNoSave = errors.New("there is no such saved game")

// State is all that an interpreter may know of a game in progress, and all that it may do to it.
type State interface {
	// In reports whether lo <= v <= hi. [Min] and [Max] leave an end open.
	In(v Var, lo, hi int) bool
	// Either reports whether v is a or b.
	Either(v Var, a, b int) bool
	// Get returns v. The learner runs the step once for each value, so prefer a test.
	Get(v Var) int
	// Read is Get for arithmetic on numbers. When the explorer has forgotten v,
	// known is false: the step then calls Havoc for what it would have computed,
	// and Guess for what it would have compared. In play, known is always true.
	Read(v Var) (x int, known bool)
	// Havoc gives v a value that is not known, and Guess is the outcome of a test
	// on such a value. A relaxed proof follows every outcome of both. For an
	// exact one they are a gap.
	Havoc(v Var)
	Guess() bool
	// Gap says that real play can go on from here in ways that the step does not
	// show the explorer, such as commands that it does not offer. If play can get
	// here, the verdicts that depend on what follows are unknown. The reason
	// completes the sentence "awstest cannot follow ...". It does nothing in play.
	Gap(reason string)
	// Set and Add change a variable, and cost the learner nothing.
	Set(v Var, x int)
	Add(v Var, d int)
	// Copy gives one variable the value of another. Like Get, it costs the learner a path for each value.
	Copy(to, from Var)
	// Swap exchanges two values. If the world has a [Variable.Spare], that costs about as much as three
	// copies. If not, or if the same step goes on to use a or b, it costs a path for each pair of values.
	Swap(a, b Var)
	// DropWords says that no step before the next prompt reads a [Word] or
	// [Scratch] variable, and gives them all their initial values. From here on
	// the learner treats all commands as one.
	DropWords()

	// Chance draws from 0 to 99 and reports whether the draw is below percent.
	Chance(percent int) bool
	// Draw returns a random number from lo to hi.
	Draw(lo, hi int) int

	// Fired says that the condition of a rule held. Call it before the rule's effects.
	Fired(rule RuleID)
	// Say prints one of the game's texts, as shown. Call it whether or not text
	// is wanted, except for a [Description] that Wants declines.
	Say(text TextID, shown string)
	// Print prints layout or computed text.
	Print(shown string)
	// Echo prints the player's own words, which never reach a goal.
	Echo(shown string)
	// WantsText reports whether anybody reads the output. Tests that only
	// choose text are skipped otherwise: each would double the learner's paths.
	// What is skipped must not draw, or change a variable that rules test.
	WantsText() bool
	// Wants reports whether text is wanted, or one of the texts from first to last is a goal.
	Wants(first, last TextID) bool
	// Typed returns the phrase being carried out, and whether its line holds
	// more. It is for text only: the learner has no phrase, and always more.
	Typed() (phrase string, more bool)
	// Notes returns the playthrough's notes, or nil in the learner.
	Notes() Notes

	// WantsReasons reports whether to call Missed for each rule that is tried and does not fire.
	WantsReasons() bool
	// Missed names the test at which a rule failed, in the author's words.
	// Near says that the words typed did fit the rule.
	Missed(rule RuleID, test string, near bool)
	// WantsDifferences reports whether to call Differs. If not, the step skips the
	// tests that detect a difference, and leaves alone the variables that only they use.
	WantsDifferences() bool
	// Differs warns that the format's own program does something else here.
	Differs(how string)
	// Break ends the game with a fault, such as a division by zero. The step returns the point that it gives.
	Break(at Point, cause string) Point

	// Save stores the variables, the notes and a point under a file name, or in
	// memory if the name is empty. The explorer stores nothing.
	Save(name string, at Point) error
	// Load brings back what Save stored, apart from Word and Scratch variables.
	// The explorer does not follow it, and answers ErrNoSave.
	Load(name string) (Point, error)
	// Restart says that the step is starting the game afresh, which the
	// explorer does not follow. The step resets the variables itself.
	Restart()
}

// Notes hold what a playthrough remembers that is not a number and serves only
// to parse and to print, such as a command history. Their slices are shared
// between copies of a playthrough: replace one, never write into it or append in place.
type Notes map[string][]string

// Keep sets a note, if there are notes. The learner has none, even when it wants text.
func (n Notes) Keep(name string, note []string) {
	if n != nil {
		n[name] = note
	}
}
