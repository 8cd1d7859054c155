// Package learn turns a game's interpreter into a list of moves.
//
// A control point is a room and a place in the turn. The learner runs the
// interpreter from it with every variable, and every word of the command,
// unknown, and forks at each test that could go both ways. Each path is a move:
// a guard on some variables, a change to some, and the point that it leads to.
// The classes of command that the game can tell apart fall out of this.
//
// Nothing here knows a format, and nothing is approximate unless the
// configuration asks for a relaxed model. What cannot be followed exactly leads
// to an [Unsupported] point, so that no caller can overlook it.
package learn

import (
	"iter"
	"slices"

	"awstest/internal/machine"
)

// Kind is what happens at a control point.
type Kind uint8

// Only MidTurn and Waiting points have moves.
const (
	MidTurn Kind = iota
	Waiting
	// Ending is the end of the game, or a restart by one of its own rules.
	Ending
	// Fault is a game that broke.
	Fault
	// CutShort is a prompt after the goal was reached.
	CutShort
	// Abandoned follows a shortcut, a load or a restart that is not followed.
	Abandoned
	// Unsupported is where the learner cannot go on. If Var is a variable, it needed a value that it was not given.
	Unsupported
)

// NoVar is the Var of a Key that has none.
const NoVar machine.Var = -1

// Key identifies a control point.
type Key struct {
	Kind Kind
	At   machine.Point
	// Won says that the goal has been reached on the way here.
	Won bool
	// Last is the last message before an ending, and Rule the last rule before an ending or a fault.
	Last machine.TextID
	Rule machine.RuleID
	// Quitting and Restarts say that an ending is the player's giving up, or a rule's starting the game again.
	Quitting, Restarts bool
	// Gap completes "awstest cannot follow ..." for an unsupported point.
	Gap string
	Var machine.Var
	// Detour marks the middle of a turn in which the shortcut Rule was typed. Play goes on
	// from there, but a shortcut rescues nobody, so no way to win leads through it.
	Detour bool
	// turn encodes what is known of the variables that live for one turn.
	turn string
}

// Point is a control point.
type Point struct {
	Key
	// Moves are the interpreter's paths from here.
	Moves []*Move
	// Edges do what Moves do in as few terms as was easy, without facts or commands. They need no clamping.
	Edges []*Move
	// Sights lead nowhere. Their guards say when an object is in sight, and their facts which.
	Sights []*Move

	turn []cell
	// actor is the rule that was at work when the point was first reached.
	actor  machine.RuleID
	resume *target
}

// Final reports whether play stops at the point.
func (k *Key) Final() bool { return k.Kind > Waiting }

// InRoom reports whether the player is really in At.Room.
func (k *Key) InRoom() bool { return k.Kind != Abandoned }

// Escapes reports whether reaching the point from a room is a way out of it, other than quitting.
func (k *Key) Escapes(room int32) bool {
	return k.InRoom() && k.At.Room != room || k.Kind == Ending && !k.Quitting || k.Kind == Fault || k.Kind == Unsupported
}

// SameEnding reports whether two points are the same ending: by their last message, or failing that by their rule.
func (k *Key) SameEnding(other *Key) bool {
	return k.Kind == Ending && other.Kind == Ending && k.Quitting == other.Quitting && k.Last == other.Last &&
		(k.Last != machine.NoText || k.Rule == other.Rule)
}

// IsGap reports whether play that is still to be won cannot be followed past the point.
func (k *Key) IsGap() bool { return k.Kind == Unsupported && !k.Won }

// Op is how a move changes a variable.
type Op uint8

const (
	// Shift adds X, which is 0 in a mere guard.
	Shift Op = iota
	// Assign replaces the value with X.
	Assign
	// havoc replaces it with a value that is not known.
	havoc
)

// Change is what a move needs of one variable, and what it does to it.
type Change struct {
	Level int32          // an index into Model.Levels; while learning, the variable itself
	Rule  machine.RuleID // the rule that changes it, if one does
	Guard machine.Set    // the values that it must have before; nil is any
	Op    Op
	X     int
}

// Writes reports whether the change is more than a guard.
func (c *Change) Writes() bool { return c.Op != Shift || c.X != 0 }

// Move is one way from a control point to another.
type Move struct {
	To int32
	// Mover is the rule that takes the player to another room, or to a question.
	Mover   machine.RuleID
	Changes []Change // by ascending level, once learning is over
	Facts   []Fact
	Draws   []int
	// Words are the commands that take this move, or nil if that was settled earlier in the turn.
	Words []machine.Set
}

// Writes reports whether the move changes any variable.
func (m *Move) Writes() bool {
	for i := range m.Changes {
		if m.Changes[i].Writes() {
			return true
		}
	}
	return false
}

// Enabled reports whether a state passes the move's guards.
func (m *Move) Enabled(values []int) bool {
	for i := range m.Changes {
		if c := &m.Changes[i]; c.Guard != nil && !c.Guard.Has(values[c.Level]) {
			return false
		}
	}
	return true
}

// Level is a variable that is part of the explored state.
type Level struct {
	Var machine.Var
	// Values include all that it can take.
	Values machine.Set
	// No rule can tell apart the values up to Floor, now or later, so they count as Floor. Likewise Ceiling.
	Floor, Ceiling int
}

func (l *Level) clamp(x int) int { return min(max(x, l.Floor), l.Ceiling) }

// Position is a state at a control point, with a value for each level. At a final point Values may be nil.
type Position struct {
	Point  int32
	Values []int
}

// Model is a game as moves. Exploration starts at point 0.
type Model struct {
	Config Config
	Points []*Point
	// Levels are in the order that suits decision diagrams, top first.
	Levels []Level
	Start  []int
	// Passages are the pairs of rooms that a move joins.
	Passages []Passage
	Rules    []RuleInfo
	// Guesses says that a relaxed model follows outcomes that real play may not have, other than by what it has forgotten.
	Guesses bool
	// SlicedOut lists the variables that [Model.Slice] has left out.
	SlicedOut []machine.Var

	original  *Model // see Learned
	world     *machine.World
	index     map[Key]int32
	levelOf   []int32 // by variable; -1 if it is not a level
	passages  map[Passage]Fact
	learner   *learner
	supports  supports
	saveUses  saveUse
	resources []Resource
	values    []machine.Set // by variable
}

// Passage is a change of room.
type Passage struct{ From, To int32 }

// Level returns the level of a variable, if it has one.
func (m *Model) Level(v machine.Var) (int32, bool) { return m.levelOf[v], m.levelOf[v] >= 0 }

// Variable returns the variable at a level.
func (m *Model) Variable(level int32) *machine.Variable {
	return &m.world.Variables[m.Levels[level].Var]
}

// Apply returns the position to which a move leads from some values.
func (m *Model) Apply(move *Move, values []int) Position {
	values = slices.Clone(values)
	for _, c := range move.Changes {
		if c.Op == Assign {
			values[c.Level] = 0
		}
		values[c.Level] = m.Levels[c.Level].clamp(values[c.Level] + c.X)
	}
	return Position{move.To, values}
}

// Moves reports whether a move from a point takes the player to another room, or to a question.
func (m *Model) Moves(from int32, move *Move) bool {
	to := m.Points[move.To].At
	return to.Room != m.Points[from].At.Room || to.Stop == machine.Question
}

// MovesFrom returns the moves that a position enables.
func (m *Model) MovesFrom(from Position) []*Move { return m.enabled(from, m.Points[from.Point].Moves) }

// EdgesFrom returns the edges that a position enables.
func (m *Model) EdgesFrom(from Position) []*Move { return m.enabled(from, m.Points[from.Point].Edges) }

func (m *Model) enabled(from Position, moves []*Move) []*Move {
	if m.Config.Interpret {
		return m.interpret(from)
	}
	var enabled []*Move
	for _, move := range moves {
		if move.Enabled(from.Values) {
			enabled = append(enabled, move)
		}
	}
	return enabled
}

// Locate returns the position of a real game that is waiting for input.
func (m *Model) Locate(at machine.Point, variables []int) (Position, bool) {
	return m.LocateIn(make([]int, 0, len(m.Levels)), at, variables)
}

// LocateIn is Locate with a buffer for the position's values.
func (m *Model) LocateIn(buffer []int, at machine.Point, variables []int) (Position, bool) {
	point, ok := m.index[keyAt(Waiting, at)]
	return Position{point, m.project(buffer[:0], variables)}, ok
}

// project appends the value of each level.
func (m *Model) project(values, variables []int) []int {
	for i := range m.Levels {
		values = append(values, m.Levels[i].clamp(variables[m.Levels[i].Var]))
	}
	return values
}

// Variables undoes Locate. The variables that are not levels have their starting values.
func (m *Model) Variables(values []int) []int { return m.Overlay(m.Config.Variables, values) }

// Overlay returns some variables, with those that are levels replaced by the values of a position.
func (m *Model) Overlay(variables, values []int) []int {
	variables = slices.Clone(variables)
	for i, x := range values {
		variables[m.Levels[i].Var] = x
	}
	return variables
}

func keyAt(kind Kind, at machine.Point) Key {
	return Key{Kind: kind, At: at, Last: machine.NoText, Rule: machine.NoRule, Var: NoVar}
}

// Fact is something that a move shows: a rule fires, a text is printed, an object is in sight or a passage is taken.
type Fact int32

// RuleFact, TextFact, ObjectFact and PassageFact number the facts. All but the last are the same in every model of a game.
func (m *Model) RuleFact(rule machine.RuleID) Fact { return Fact(rule) }
func (m *Model) TextFact(text machine.TextID) Fact { return Fact(len(m.world.Rules) + int(text)) }
func (m *Model) ObjectFact(object int) Fact {
	return Fact(len(m.world.Rules) + len(m.world.Texts) + object)
}
func (m *Model) PassageFact(passage int) Fact { return m.ObjectFact(len(m.world.Objects) + passage) }

// Facts returns the number of facts.
func (m *Model) Facts() int { return int(m.PassageFact(len(m.Passages))) }

// LastRule returns the last rule that a move fires, or NoRule.
func (m *Model) LastRule(move *Move) machine.RuleID {
	for _, fact := range slices.Backward(move.Facts) {
		if int(fact) < len(m.world.Rules) {
			return machine.RuleID(fact)
		}
	}
	return machine.NoRule
}

// Admits reports whether each variable has a value that the model allows for. Only then does Locate
// place a state rightly, since it does not look at the variables that the model never sees change.
func (m *Model) Admits(variables []int) bool {
	for v, x := range variables {
		if values := m.ValuesOf(machine.Var(v)); values != nil && !values.Has(x) {
			return false
		}
	}
	return true
}

// TextsByRule yields each rule that a move fires, with the author's messages that it prints.
func (m *Model) TextsByRule(move *Move) iter.Seq2[machine.RuleID, []machine.TextID] {
	return func(yield func(machine.RuleID, []machine.TextID) bool) {
		var texts []machine.TextID
		for _, fact := range slices.Backward(move.Facts) {
			switch text := int(fact) - len(m.Rules); {
			case text < 0 && len(texts) > 0:
				if !yield(machine.RuleID(fact), texts) {
					return
				}
				texts = nil
			case 0 <= text && text < len(m.world.Texts) && m.world.Texts[text].Kind == machine.Message:
				texts = append(texts, machine.TextID(text))
			}
		}
	}
}

// World returns the description of the game.
func (m *Model) World() *machine.World { return m.world }

// ValuesOf returns at least the values that a variable takes in play. It is nil for one that the model leaves out.
func (m *Model) ValuesOf(v machine.Var) machine.Set {
	if m.values == nil || !m.learner.tracks(v) || m.learner.variables[v].forgotten {
		return nil
	}
	return m.values[v]
}
