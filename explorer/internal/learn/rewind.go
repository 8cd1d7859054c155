package learn

import "awstest/internal/machine"

// This file holds what takes a player out of ordinary play: shortcuts, restarts and loads.

// leaving says how far a path is still followed after one of those.
type leaving uint8

const (
	staying      leaving = iota
	leavingLater         // to the next pause, so that what the rule goes on to print counts as printed
	leavingNow
	restarting // by a rule of the story, which is as good as an ending
	avoided    // by the monitor
)

func (s *symbolicState) takeShortcut(rule machine.RuleID) {
	if !s.won {
		s.shortcut = rule
	} else {
		s.leaving = max(s.leaving, leavingLater)
	}
}

func (s *symbolicState) Restart() {
	switch {
	case s.leaving != staying || s.shortcut != machine.NoRule:
	case s.rule != machine.NoRule && s.follows(s.rule, s.at.Room):
	case s.inStory():
		s.leaving = restarting
	default:
		s.leaving = leavingNow
	}
}

// byAuthor reports whether the rule at work is the author's, and not the engine's.
func (s *symbolicState) byAuthor() bool {
	return s.actor != machine.NoRule && !s.world.Rules[s.actor].Builtin
}

// inStory reports whether the rule at work is part of the story, and not a service to the player such as `save`.
func (s *symbolicState) inStory() bool {
	return s.byAuthor() && s.world.Rules[s.actor].Role == machine.Ordinary
}

// A saved game is no part of the explored state, so a load finds nothing and play
// goes on, as it does for a player who never saved. A player's own load can only
// bring back a state that was explored already. That fails in two cases, which are
// gaps: the story both saves and loads, or a load is followed by more changes.

// saveUse is a set of things that a game does with its two places to save in: its memory, and its files.
type saveUse uint8

// The first three are about memory. Shifted by ofFiles, they are about files.
const (
	saved saveUse = 1 << iota
	savedByStory
	loadedByStory
	writesAfterLoad saveUse = 1 << 6

	ofFiles = 3
)

// in returns a use of memory as the same use of the place that a name is saved in.
func (u saveUse) in(name string) saveUse {
	if name == "" {
		return u
	}
	return u << ofFiles
}

func (u saveUse) has(other saveUse) bool { return u&other == other }

// saveFacts is how a game uses saved games, once a pass has shown that.
type saveFacts struct {
	uses  saveUse
	known bool
}

func (s *symbolicState) Save(name string, _ machine.Point) error {
	s.notes.saveUses |= saved.in(name)
	if s.inStory() {
		s.notes.saveUses |= savedByStory.in(name)
	}
	return nil
}

func (s *symbolicState) Load(name string) (machine.Point, error) {
	if s.inStory() {
		s.notes.saveUses |= loadedByStory.in(name)
	}
	switch {
	case !s.byAuthor():
		s.leaving = max(s.leaving, leavingLater)
	case s.inStory() && (s.saves.uses.has((savedByStory | loadedByStory).in(name)) || s.Interpret):
		s.Gap("a load of a game that the story itself has saved")
	default:
		s.loaded = s.saves.uses.has(saved.in(name)) || s.Interpret || !s.saves.known
	}
	return machine.Point{}, machine.ErrNoSave
}

// checkWriteAfterLoad forks off a gap for the player who did save, when a turn that loads goes on to change something.
func (s *symbolicState) checkWriteAfterLoad(v machine.Var) {
	if !s.loaded || s.leaving != staying || s.world.Variables[v].Use != machine.ForRules {
		return
	}
	s.loaded = false
	s.notes.saveUses |= writesAfterLoad
	if (s.saves.known || s.Interpret) && s.choose(2) == 1 {
		s.Gap("what the game changes after it has loaded a saved game")
	}
}

// reviewSaves takes in what the last pass did with saved games, and reports whether the game must be learned again.
func (l *learner) reviewSaves(uses saveUse) (again bool) {
	uses |= l.saves.uses
	isNew := func(use saveUse) bool { return uses.has(use) && !l.saves.uses.has(use) }
	for _, shift := range []int{0, ofFiles} {
		again = again || isNew((savedByStory|loadedByStory)<<shift) || isNew(saved<<shift) && uses.has(writesAfterLoad)
	}
	l.saves = saveFacts{uses, true}
	return again
}
