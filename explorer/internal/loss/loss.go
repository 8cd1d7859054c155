// Package loss sorts the turns that lose a game by their cause.
//
// A losing turn leads from a state that may still win to a prompt from which
// nothing does. Its cause is one rule or exit, acting on one variable. The prover
// and the search each list the causes of all their losing turns, and both ask
// [Blamer] what the cause of a turn is.
package loss

import (
	"slices"

	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// State is a game that waits for input, with a value for each variable.
type State struct {
	At     machine.Point
	Values []int
}

// StateOf returns the state at a position of a model.
func StateOf(model *learn.Model, at learn.Position) State {
	return State{model.Points[at.Point].At, model.Variables(at.Values)}
}

// With returns a state in which some variables have the values that they have in another.
func (s State) With(vars []machine.Var, from State) State {
	s.Values = slices.Clone(s.Values)
	for _, v := range vars {
		s.Values[v] = from.Values[v]
	}
	return s
}

// Oracle knows which states can no longer be won. It answers false or nothing about a state that it has not met.
// Several goroutines may use it, but for WayToWin.
type Oracle interface {
	// Lost and DeadEnd are true only where that is proved.
	Lost(State) bool
	DeadEnd(State) bool
	// Hopeful reports whether a state was met and is not lost.
	Hopeful(State) bool
	// Repairs returns the values of one variable that would make a state hopeful.
	Repairs(state State, v machine.Var) machine.Set
	// Nearest returns the hopeful state at the same prompt that differs in the fewest variables.
	Nearest(State) (State, bool)
	// WayToWin returns commands that lead from a hopeful state to the goal, or nil.
	WayToWin(State) []learn.Command
}

// Kind is the way in which a turn loses.
type Kind uint8

const (
	// ByChange says that Rule changes Var.
	ByChange Kind = iota
	// ByPassage says that Rule, or a plain exit, leads From one room To another.
	// Var, if there is one, is what the player lacks there.
	ByPassage
	// ByTime says that a timer runs down.
	ByTime
	// ByShortcut says that the shortcut Rule is typed.
	ByShortcut
	// ByLeak says that, in earlier turns, Rule has taken the object Var away and left its weight in a total.
	ByLeak
)

// Cause is what some losing turns have in common.
type Cause struct {
	Kind     Kind
	Rule     machine.RuleID
	Var      machine.Var
	From, To int32
	// Resource is the first variable of the resource that the loss is put down to, or NoVar.
	Resource machine.Var
}

// Class is the losing turns with one cause that happen in one room.
type Class struct {
	Cause
	Room int32
	// Example returns commands that end with such a turn. The first stands for the
	// opening. If they come from a relaxed model, they may fail in the real game.
	Example func() []learn.Command
	// Approach, if set, returns commands that lead from a state to such a turn and through it, or nil.
	Approach func(State) []learn.Command
	// OtherLeaks holds the other rules that could fill the total of a class [ByLeak].
	OtherLeaks []machine.RuleID
}

// DeadEnd is a room that a lost player can neither leave nor end the game in.
type DeadEnd struct {
	Room    int32
	Example func() []learn.Command
}

// List gathers classes, each once.
type List struct {
	Classes []Class
	listed  map[listKey]bool
}

type listKey struct {
	Cause
	room int32
}

// Add adds the class of a turn, unless it is there already. It sets the class's room.
func (l *List) Add(class Class, turn Turn) {
	class.Room = turn.To.At.Room
	if class.Kind == ByPassage {
		class.Room = class.From
	}
	key := listKey{class.Cause, class.Room}
	if l.listed[key] {
		return
	}
	if l.listed == nil {
		l.listed = map[listKey]bool{}
	}
	l.listed[key] = true
	l.Classes = append(l.Classes, class)
}
