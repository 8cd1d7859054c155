package stage

import "awstest/internal/machine"

// program is a game's declarations, in the order of the file.
type program struct {
	src     *source
	classes []*class
	things  []*thing
	actions []*action
	stats   []*stat
	tests   []*test // each after its parts
	player  *thing
	start   *thing
	view    narration // the description of the game state

	// remarks are what the parser noticed for lint.
	remarks []remark
	// refusals are the constructs that the authors' engine does not load, in order.
	refusals []token
}

type class struct {
	id          string
	at          int
	declared    bool
	stats       map[*stat]number
	describedBy *description
	members     []*thing
}

// thing is a thing, or the player, who has no id and no class.
type thing struct {
	id, name    string
	at          int
	declared    bool
	order       int // of its declaration
	class       *class
	stats       map[*stat]number
	initially   []*thing
	describedBy *description

	// room is its number as a room, or notRoom.
	room      int32
	variables map[*stat]*statVariable
	// slots are what it can ever contain, in order of id.
	slots  []slot
	slotOf map[*thing]machine.Var
	// within are the things that can contain it and can themselves be contained.
	within      []*thing
	containable bool
	statsRead   bool // an expression reads one of its stats by name
	nameText    machine.TextID
	called      string // in findings; no two things share it
}

const notRoom = -1

// slot is something that a holder can contain. Its variable is fixed if it always does.
type slot struct {
	thing *thing
	v     machine.Var
}

const fixed machine.Var = -1

// stat is the name of a stat, whoever has it.
type stat struct {
	id string
	// firstRead and firstSet are offsets, or 0 if it is never read, or set by an action.
	firstRead, firstSet int
	declared            bool
	// mayOverflow says that it is given values other than small constants, remainders and small steps.
	mayOverflow bool
}

type action struct {
	span
	name              string
	condition         *test
	onPlayer, onPlace *change
	destination       *thing
	ends              bool
	narration         narration

	rule machine.RuleID
	// next is the next action with the same name.
	next *action
}

type testKind uint8

const (
	always testKind = iota
	isThing
	isClass
	contains // something that passes left
	compares // stat with value
	either
	both
	ofPlayer   // left, for the player
	ofLocation // left, for the current location
)

// test is a condition or a predicate.
type test struct {
	span
	kind        testKind
	negated     bool
	thing       *thing
	class       *class
	stat        *stat
	relation    string
	value       *expression
	left, right *test

	// mayPass holds every subject that can pass a predicate, or every location in which a condition can.
	mayPass candidateSet
	// mayFail says that it may divide by zero, and deep that it looks inside its subject.
	mayFail, deep bool
}

type expressionKind uint8

const (
	constant expressionKind = iota
	ownStat
	playerStat
	thingStat
	chain // operands, joined from the left by operators
)

type expression struct {
	kind      expressionKind
	number    number
	stat      *stat
	thing     *thing
	operands  []*expression
	operators []byte // operators[i] comes before operands[i+1]
	mayFail   bool
}

type changeKind uint8

const (
	nothing changeKind = iota
	setting
	giving
	taking
	branching // first if test passes, else second
	sequence  // first, then second
)

// change is what an action does to the player or to the location.
type change struct {
	kind          changeKind
	stat          *stat
	value         *expression
	thing         *thing
	test          *test
	first, second *change
}

type descriptionKind uint8

const (
	literal descriptionKind = iota
	itsName
	itsValue
	itsDescription
	conditional   // parts[0] if test passes, else parts[1]
	listing       // parts[0] for each contained thing, with parts[1] between
	joined        // all its parts
	aboutPlayer   // parts[0], for the player
	aboutLocation // parts[0], for the current location
)

// description is a description, or a part of one.
type description struct {
	kind  descriptionKind
	at    int
	text  string
	stat  *stat
	test  *test
	parts []*description

	// texts are those written within it.
	texts textRange
	// names and usesDescription say that it holds `its name` and `its description`, and mayFail that it may
	// divide by zero.
	names, usesDescription, mayFail bool
}

// walk visits a change and all its parts.
func (c *change) walk(visit func(*change)) {
	if c != nil {
		visit(c)
		c.first.walk(visit)
		c.second.walk(visit)
	}
}

// walk visits an expression and all its parts.
func (x *expression) walk(visit func(*expression)) {
	visit(x)
	for _, operand := range x.operands {
		operand.walk(visit)
	}
}

// initial returns the value with which a stat starts.
func (t *thing) initial(s *stat) number {
	n, ok := t.stats[s]
	if !ok && t.class != nil {
		return t.class.stats[s]
	}
	return n
}

func (t *thing) title() string {
	if t.name != "" {
		return t.name
	}
	return t.id
}

// requirement is one of the predicates that a condition joins with `both`.
type requirement struct {
	*test
	ofPlayer bool // else of the location; neither, if the test is an `either` of conditions
}

// requirements splits a condition into the tests that must all pass.
func (t *test) requirements() []requirement {
	var list []requirement
	var split func(t *test, player bool)
	split = func(t *test, player bool) {
		switch t.kind {
		case always:
		case both:
			split(t.left, player)
			split(t.right, player)
		case ofPlayer, ofLocation:
			split(t.left, t.kind == ofPlayer)
		default:
			list = append(list, requirement{t, player})
		}
	}
	split(t, false)
	return list
}
