package learn

import (
	"sync/atomic"

	"awstest/internal/machine"
)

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
	if s.TypeShortcuts && !s.won {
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

// saveSlot records what a game does with one place to save in: its memory, or its files.
//
// A saved game is no part of the explored state, so a load finds nothing and play
// goes on, as it does for a player who never saved. A player's own load can only
// bring back a state that was explored already. That fails in two cases, which are
// gaps: the story both saves and loads, or a load is followed by more changes.
type saveSlot struct {
	saved, savedByStory, loadedByStory atomic.Bool
	// isCheckpoint and isSaved are what the passes before this one have shown.
	isCheckpoint, isSaved bool
}

func (l *learner) slotFor(name string) *saveSlot {
	if name == "" {
		return &l.memorySlot
	}
	return &l.fileSlot
}

func (s *symbolicState) Save(name string, _ machine.Point) error {
	slot := s.slotFor(name)
	slot.saved.Store(true)
	if s.inStory() {
		slot.savedByStory.Store(true)
	}
	return nil
}

func (s *symbolicState) Load(name string) (machine.Point, error) {
	slot := s.slotFor(name)
	switch {
	case !s.byAuthor():
		s.leaving = max(s.leaving, leavingLater)
	case s.inStory() && (slot.isCheckpoint || s.Interpret):
		s.Gap("a load of a game that the story itself has saved")
	case s.inStory():
		slot.loadedByStory.Store(true)
		fallthrough
	default:
		s.loaded = slot.isSaved || s.Interpret || !s.knowsSaves
	}
	return machine.Point{}, machine.ErrNoSave
}

// checkWriteAfterLoad forks off a gap for the player who did save, when a turn that loads goes on to change something.
func (s *symbolicState) checkWriteAfterLoad(v machine.Var) {
	if !s.loaded || s.leaving != staying || s.world.Variables[v].Use != machine.ForRules {
		return
	}
	s.loaded = false
	s.writesAfterLoad.Store(true)
	if (s.knowsSaves || s.Interpret) && s.choose(2) == 1 {
		s.Gap("what the game changes after it has loaded a saved game")
	}
}

// reviewSaves takes in what the last pass did with saved games, and reports whether the game must be learned again.
func (l *learner) reviewSaves() (again bool) {
	for _, slot := range []*saveSlot{&l.memorySlot, &l.fileSlot} {
		isCheckpoint := slot.savedByStory.Load() && slot.loadedByStory.Load()
		isSaved := slot.saved.Load()
		again = again || isCheckpoint != slot.isCheckpoint || isSaved != slot.isSaved && l.writesAfterLoad.Load()
		slot.isCheckpoint, slot.isSaved = isCheckpoint, isSaved
	}
	l.knowsSaves = true
	return again
}
