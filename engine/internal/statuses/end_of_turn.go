package statuses

import (
	"slices"

	"awstest/internal/machine"
)

// The notes of a playthrough. They are kept only while text is wanted.
const (
	viewNote   = "view"   // the view last shown
	memoryNote = "memory" // the names of the texts remembered after the intro
	storyNote  = "story"  // which story a saved game belongs to
)

func (t turn) open() machine.Point {
	t.say(t.stock.title)
	t.say(t.intro.id)
	t.s.Print(ruler)
	return t.look(true)
}

// afterEffects goes to the end of a turn, by way of the view if that is to be refreshed.
func (t turn) afterEffects(refreshed bool, o pendingText) machine.Point {
	at := machine.Point{Room: t.at.Room, Phase: closing, Extra: int32(o)}
	if refreshed && t.wantsView() {
		at.Phase = viewing
	}
	return at
}

// close ends the story with a finale, or the turn with a transition.
func (t turn) close(viewShown bool) machine.Point {
	if finale := t.finale(); finale != nil {
		if !viewShown {
			t.s.Print("\n")
		}
		t.say(t.stock.beforeFinale)
		t.say(finale.id)
		t.say(t.stock.afterFinale)
		return t.stop(machine.Exit)
	}
	if transition := t.transition(); transition != nil && transition != t.intro.namedText {
		t.sayOnce(transition)
	}
	return t.prompt()
}

func (t turn) finale() *namedText {
	if st := t.current(t.player.withFinale); st != nil {
		return st.finale.namedText
	}
	if t.at.Extra > 0 {
		return t.namedTexts[t.at.Extra-1]
	}
	if st := t.current(t.here().withFinale); st != nil {
		return st.finale.namedText
	}
	return nil
}

func (t turn) transition() *namedText {
	if st := t.current(t.player.withTransition); st != nil {
		return st.transition.namedText
	}
	if t.at.Extra < 0 {
		return t.namedTexts[-t.at.Extra-1]
	}
	if st := t.current(t.here().withTransition); st != nil {
		return st.transition.namedText
	}
	return nil
}

// current returns the one of an entity's statuses that it has, or nil.
func (t turn) current(statuses []*status) *status {
	for _, st := range statuses {
		if t.has(st) {
			return st
		}
	}
	return nil
}

// sayOnce says a transition, unless the player remembers it. Without text nothing is
// remembered: saying one again changes no goal, since the first time has reached it.
func (t turn) sayOnce(p *namedText) {
	if t.s.WantsText() {
		notes := t.s.Notes()
		if slices.Contains(notes[memoryNote], p.name.text) {
			return
		}
		notes.Keep(memoryNote, append(slices.Clip(notes[memoryNote]), p.name.text))
	}
	t.say(p.id)
}
