package learn

import (
	"slices"

	"awstest/internal/machine"
)

// RuleInfo is what learning shows of a rule, whether or not play can fire it.
type RuleInfo struct {
	// Automatic says that the rule fires whatever is typed.
	Automatic bool
	// Tests are the variables that its condition looks at.
	Tests []machine.Var
	// HoldsAtStart says that its tests of objects and markers hold as the game begins.
	HoldsAtStart bool
	// Rooms is the number of rooms in which it is tried and could fire.
	Rooms int
}

// ruleNote is what the paths from one point show of a rule.
type ruleNote struct {
	tests        []machine.Var
	holdsAtStart bool
}

type ruleNotes map[machine.RuleID]*ruleNote

// notes is what the paths from one point show, besides their moves.
type notes struct {
	rules ruleNotes // nil if they are not wanted
	// guesses is as in [Model].
	guesses  bool
	saveUses saveUse
}

// noteTests records the tests by which a rule has just fired. A step tries one rule, so they are the step's.
func (s *symbolicState) noteTests(rule machine.RuleID) {
	if s.notes.rules == nil {
		return
	}
	note := s.notes.rules[rule]
	if note == nil {
		note = &ruleNote{}
		s.notes.rules[rule] = note
	}
	atStart := true
	for _, v := range s.tested {
		if !slices.Contains(note.tests, v) {
			note.tests = append(note.tests, v)
		}
		if !note.holdsAtStart && atStart && s.tracks(v) && s.world.Variables[v].Kind != machine.Number {
			atStart = s.cell(v).guard.Has(s.Variables[v])
		}
	}
	note.holdsAtStart = note.holdsAtStart || atStart
	s.tested = s.tested[:0]
}

// ruleTally gathers the notes of every point.
type ruleTally struct {
	infos []RuleInfo
	rooms []map[int32]bool
}

func newRuleTally(rules int) *ruleTally {
	return &ruleTally{make([]RuleInfo, rules), make([]map[int32]bool, rules)}
}

func (t *ruleTally) add(room int32, notes ruleNotes) {
	for rule, note := range notes {
		info := &t.infos[rule]
		if t.rooms[rule] == nil {
			t.rooms[rule] = map[int32]bool{}
		}
		t.rooms[rule][room] = true
		info.Rooms, info.HoldsAtStart = len(t.rooms[rule]), info.HoldsAtStart || note.holdsAtStart
		for _, v := range note.tests {
			if i, known := slices.BinarySearch(info.Tests, v); !known {
				info.Tests = slices.Insert(info.Tests, i, v)
			}
		}
	}
}

// findAutomaticRules marks the rules that fire once the words no longer matter, or for most values of every word.
func (m *Model) findAutomaticRules() {
	// commands holds, for each rule, the words of the moves that fire it.
	commands := make([][][]machine.Set, len(m.Rules))
	for _, point := range m.Points {
		for _, move := range point.Moves {
			for _, fact := range move.Facts {
				switch {
				case int(fact) >= len(m.Rules) || m.Rules[fact].Automatic:
				case move.Words == nil:
					m.Rules[fact].Automatic = true
				default:
					commands[fact] = append(commands[fact], move.Words)
				}
			}
		}
	}
	for rule := range m.Rules {
		m.Rules[rule].Automatic = m.Rules[rule].Automatic || m.learner.areMostCommands(commands[rule])
	}
}

// areMostCommands reports whether some commands together have most values of every word.
func (l *learner) areMostCommands(commands [][]machine.Set) bool {
	for word, slot := range l.wordSlots {
		var heard machine.Set
		for _, words := range commands {
			if !heard.Covers(words[word]) {
				heard = heard.Union(words[word])
			}
		}
		if 2*heard.Size() <= l.listening[slot].guard.Size() {
			return false
		}
	}
	return len(commands) > 0
}

// Automatic reports whether what a rule does happens whatever is typed. So does what no rule does.
func (m *Model) Automatic(rule machine.RuleID) bool {
	return rule == machine.NoRule || m.Rules[rule].Automatic
}
