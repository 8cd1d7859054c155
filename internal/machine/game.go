package machine

import "awstest/internal/findings"

// Stop says what happens at a [Point].
type Stop uint8

const (
	// Running is the middle of a turn.
	Running Stop = iota
	// Pause is the middle of a turn, at a place where many paths meet. The
	// learner starts afresh there. Every loop that can run for ever passes one.
	Pause
	// Prompt waits for a command.
	Prompt
	// Question waits for an answer to something that the game has just asked.
	Question
	// Exit and Quit end the game. They differ only in a trace.
	Exit
	Quit
	// Broken ends the game with a fault. See [State.Break].
	Broken
	// Switch goes on in another game. See [Switcher].
	Switch
	// Unoffered tells the learner to drop this path, because no phrase gives these words here. Play never reaches it.
	Unoffered
)

// Point is a room and a place in the turn. Apart from Room and Stop, its
// fields mean what the format likes. Keep those that no longer matter at zero:
// the explorer holds a set of states for each distinct Point.
type Point struct {
	Room                     int32 // the Number of a [Room]; any other is an undefined room
	Stop                     Stop
	Phase, Rule, Item, Extra int32
}

// Waiting reports whether the game needs input before its next step.
func (p Point) Waiting() bool { return p.Stop == Prompt || p.Stop == Question }

// Over reports whether the game has ended, well or badly.
func (p Point) Over() bool { return p.Stop == Exit || p.Stop == Quit || p.Stop == Broken }

// MidTurn reports whether the game goes on without input.
func (p Point) MidTurn() bool { return p.Stop == Running || p.Stop == Pause }

// Whereabouts is where an object is, as the player sees it.
type Whereabouts uint8

// The whereabouts of an object.
const (
	Elsewhere Whereabouts = iota
	Here
	Carried
	Worn
)

// Choice is some values of a [Word] variable.
type Choice struct {
	Var    Var
	Values Set
}

// ChoiceOf returns what [Game.Meanings] gives for some values of one variable, which may be none.
func ChoiceOf(v Var, values []int) []Choice {
	if len(values) == 0 {
		return nil
	}
	return []Choice{{Var: v, Values: SetOf(values...)}}
}

// OddPhrase is the least cost that [Game.Spell] gives to a phrase that no player would think of typing.
const OddPhrase = 1000

// Game is a loaded game with its interpreter.
type Game interface {
	// World describes the game. It is the same every time, and nobody changes it.
	World() *World
	// Start returns the point before the opening text of a game that begins in
	// a room, once the variables have their initial values.
	Start(s State, room int32) Point
	// Step tries one rule, or makes one pass of a loop. From a waiting point
	// it begins on the command that the Word variables hold.
	Step(s State, at Point) Point

	// Split cuts an input line into phrases, each of which answers one waiting point.
	Split(line string) []string
	// Hear parses a phrase into the Word and Scratch variables, which hold their initial values.
	Hear(s State, at Point, phrase string)
	// Spell returns the phrase that a player would most likely type to give
	// each Word variable, in order, one of the values in its set. Cost is
	// lower for a more natural phrase.
	Spell(at Point, words []Set) (phrase string, cost int)
	// Meanings returns the values of the Word variables that stand for commands containing a word.
	// The explorer leaves them out when it is told never to type the word.
	Meanings(word string) []Choice

	// Where says where the object with an index in World.Objects is. The learner runs it too.
	Where(s State, at Point, object int) Whereabouts
	// Give puts an object into the player's hands, before the game starts.
	Give(s State, object int)
	// Trace returns a JSON object with the format's own fields of a trace line, which follow "ended".
	Trace(s State, at Point) ([]byte, error)
	// Lint returns what is suspect in the game without playing it.
	Lint() []findings.Finding
}

// Switcher is a Game in which a rule can load another game, where play then goes on.
type Switcher interface {
	// Switch is called at a point whose Stop is Switch. It returns the game that
	// play goes on in, with its variables and point. It may change the row's notes, and print.
	Switch(row *Row, at Point) (Game, []int, Point, error)
}

// Restorer is a Game whose own program can start from a saved game.
type Restorer interface {
	// Restore takes the point that Start gave, and returns one whose opening
	// loads a saved game. An empty file name means the game's default.
	Restore(s State, at Point, file string) Point
}
