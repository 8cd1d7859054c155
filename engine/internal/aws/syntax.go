// Package aws reads and plays games of the Adventure Writing System.
package aws

import (
	"iter"
	"slices"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// Places of an object that are not rooms.
const (
	nowhere = 0
	carried = 1500
	worn    = 1600
)

// file is a game as written.
type file struct {
	path, source string
	form         text.Form
	data         []byte // as read

	version, name, author, date, about string
	start, maxWeight, maxSize          int

	rules    []*rule // high, then low, then local
	words    []word
	rooms    []room
	messages []message
	objects  []object

	oddities []oddity
	// messagesLine is the line of the tag MESSAGGI.
	messagesLine int
}

// oddity is a flaw in the file that does not stop the reader. Lint reports it.
type oddity struct {
	kind oddityKind
	line int
	text string
	// fatal says that aws2c then cannot build the game.
	fatal bool
}

type oddityKind uint8

const (
	lostToken    oddityKind = iota // letters stuck to a number
	missingEndif                   // after GOTO, QUIT or EXIT
	wordless                       // a dictionary entry without its word
	strayType                      // a word type after the last entry
	respelled                      // a tag, TRUE or FALSE in other letters, or with spaces
	blankLine                      // where it is not data
	tabInRule                      // between its tokens
	commaByte                      // a UTF-8 character that starts with the byte 0xE7
	commaInTitle                   // a stray 0xE7 in a room's title
)

// section says when a rule is tried: a high one before each prompt, and after each command
// the local ones of the player's room and then the low ones.
type section uint8

const (
	high section = iota
	low
	local
)

type rule struct {
	section       section
	room          int // of a local rule
	line          int
	text, comment string
	// condition is in source order. Every clause needs one true decision: OR binds tighter than AND.
	condition []clause
	actions   []action

	// ordered is the condition in the order of testing. Its first cheapClauses test only the words and the room.
	ordered      []clause
	cheapClauses int

	role          machine.Role
	discrepancies []discrepancy // where the game that aws2c builds does something else
	// translation is the condition as aws2c compiles it, or nil if that is as written.
	translation *translation
}

// decisions yields every test of a rule, in source order.
func (r *rule) decisions() iter.Seq[*decision] {
	return func(yield func(*decision) bool) {
		for _, p := range r.condition {
			for i := range p {
				if !yield(&p[i]) {
					return
				}
			}
		}
	}
}

// does reports whether a rule has an action with one of some opcodes.
func (r *rule) does(ops ...opcode) bool {
	return slices.ContainsFunc(r.actions, func(a action) bool { return slices.Contains(ops, a.op) })
}

// movesByExit reports whether a rule has an action such as NORD.
func (r *rule) movesByExit() bool {
	return slices.ContainsFunc(r.actions, action.takesExit)
}

// clause is some decisions joined by OR. A condition is in conjunctive normal form: its clauses are joined by AND.
type clause []decision

// decision is AWS's word for a test. Most are brought to the form "left compares with right".
type decision struct {
	keyword string
	args    []*expr // as written

	compare     comparison
	negated     bool
	left, right *expr

	// A direct decision is no more than `lo <= variable <= hi`, or its negation.
	direct   bool
	variable varID
	lo, hi   int
}

type comparison uint8

const (
	equal comparison = iota
	greater
	less
	lessNotZero
	available // left is a place, here or carried
	anyObject // some object is at right
	chance    // a draw is below right
)

// expr is a number or a function of other expressions.
type expr struct {
	function function
	number   int
	args     []*expr
}

type function uint8

// The six words come first, in the order of their variables.
const (
	fnVerb function = iota
	fnNoun1
	fnNoun2
	fnAdverb
	fnAdjective
	fnActor
	fnNumber
	fnCounter
	fnTurn
	fnRoom
	fnExit
	fnExitHere
	fnRandom
	fnWeight
	fnPlace
	// These have no keyword of their own.
	fnMarker
	fnWearable
	fnMovable
	// fnWrapped is its argument modulo its number, as in one of C's unsigned types.
	fnWrapped
)

func number(n int) *expr { return &expr{function: fnNumber, number: n} }

// is reports whether an expression is a given number, written as such.
func (e *expr) is(n int) bool { return e.isNumber() && e.number == n }

func (e *expr) isWord() bool   { return e.function <= fnActor }
func (e *expr) isNumber() bool { return e.function == fnNumber }

// walk visits e and everything inside it.
func (e *expr) walk(visit func(*expr)) {
	if e == nil {
		return
	}
	visit(e)
	for _, arg := range e.args {
		arg.walk(visit)
	}
}

// uses reports whether a function that passes a test occurs in e.
func (e *expr) uses(test func(*expr) bool) (found bool) {
	e.walk(func(inner *expr) { found = found || test(inner) })
	return found
}

func isRandom(e *expr) bool { return e.function == fnRandom }

type action struct {
	keyword string
	op      opcode
	args    []*expr
}

type wordType uint8

const (
	verb wordType = iota
	noun
	adverb
	adjective
	actor
	separator
)

type word struct {
	text string
	code int
	kind wordType
	line int
}

const directions = 10

var directionNames = [directions]string{
	"north", "south", "east", "west", "up", "down", "northeast", "northwest", "southeast", "southwest",
}

type room struct {
	number, line       int
	title, description string
	summary            string // which is never shown
	exits              [directions]int
}

func (r *room) exitLine(direction int) int {
	const linesBeforeExits = 4
	return r.line + linesBeforeExits + direction
}

type message struct {
	number, line int // the line is that of the text
	text         string
}

type object struct {
	number, line        int
	name                string
	weight, size, place int
	portable, wearable  bool
}
