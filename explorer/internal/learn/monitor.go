package learn

import (
	"slices"
	"strings"

	"awstest/internal/machine"
)

// Monitor narrows play, or gives it a goal of its own. The zero Monitor does nothing.
type Monitor struct {
	// A turn that says one of AvoidTexts or enters one of AvoidRooms is not followed, and does not win.
	AvoidTexts []machine.TextID
	AvoidRooms []int32
	// AvoidRules says the same of a turn that fires one of some rules.
	AvoidRules []machine.RuleID
	// AvoidDifferences says the same of a turn that the format's own program plays differently.
	AvoidDifferences bool
	// SeekDifference, if set, makes it the goal to be warned of a difference in words that include these. Only learning obeys it.
	SeekDifference string
	// SeekRules makes it the goal to fire one of some rules, likewise.
	SeekRules []machine.RuleID
	// AfterTurn, if set, looks at the state when a turn is over. Like a
	// step, it is a pure function of what the state answers.
	AfterTurn func(machine.State, machine.Point) Ruling
}

// Ruling is what a monitor makes of a turn.
type Ruling uint8

const (
	// Allowed lets play go on.
	Allowed Ruling = iota
	// Avoided is a turn that is not followed, and does not win.
	Avoided
	// Wins is a turn that reaches the goal.
	Wins
)

// Rule returns the ruling on a turn of real play.
func (m *Monitor) Rule(world *machine.World, row *machine.Row, at machine.Point) Ruling {
	log := &row.Log
	differs := func(rule machine.RuleID) bool { return world.Rules[rule].Differs != "" }
	switch {
	case slices.ContainsFunc(m.AvoidTexts, func(text machine.TextID) bool { return slices.Contains(log.Texts, text) }),
		slices.ContainsFunc(m.AvoidRooms, func(room int32) bool { return slices.Contains(log.Rooms, room) }),
		slices.ContainsFunc(m.AvoidRules, func(rule machine.RuleID) bool { return slices.Contains(log.Rules, rule) }),
		m.AvoidDifferences && (len(log.Warnings) > 0 || slices.ContainsFunc(log.Rules, differs)):
		return Avoided
	case m.AfterTurn != nil:
		return m.AfterTurn(row, at)
	}
	return Allowed
}

// avoid ends a path that the monitor does not allow.
func (s *symbolicState) avoid() { s.leaving, s.won = avoided, false }

func (s *symbolicState) monitorText(text machine.TextID) {
	if slices.Contains(s.Monitor.AvoidTexts, text) {
		s.avoid()
	}
}

func (s *symbolicState) monitorRule(rule machine.RuleID) {
	if slices.Contains(s.Monitor.AvoidRules, rule) {
		s.avoid()
	}
	fired := &s.world.Rules[rule]
	if fired.Differs != "" && s.WantsDifferences() {
		s.Differs(fired.Source.String() + ": " + fired.Differs)
	}
	s.won = s.won || slices.Contains(s.Monitor.SeekRules, rule)
}

func (s *symbolicState) WantsDifferences() bool {
	return s.Monitor.AvoidDifferences || s.Monitor.SeekDifference != ""
}

func (s *symbolicState) Differs(how string) {
	if s.Monitor.AvoidDifferences {
		s.avoid()
	} else if sought := s.Monitor.SeekDifference; sought != "" && strings.Contains(how, sought) {
		s.won = true
	}
}

// monitorStep is called after each step.
func (s *symbolicState) monitorStep() {
	if slices.Contains(s.Monitor.AvoidRooms, s.at.Room) {
		s.avoid()
	}
	if s.Monitor.AfterTurn == nil || s.leaving != staying || !s.at.Waiting() && !s.at.Over() {
		return
	}
	switch s.Monitor.AfterTurn(s, s.at) {
	case Avoided:
		s.avoid()
	case Wins:
		s.won = true
	}
}
