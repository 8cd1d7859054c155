package wander

import "slices"

// The keys of a playthrough's notes.
const (
	// noteWords is the part of the word table that has grown in play. An empty word is a slot that init freed.
	noteWords   = "words"
	noteHistory = "history"
	// notePart is the part of an "all" in hand, or the command that a start from a saved game stands for.
	notePart = "part"
	// noteWorld is the world to go on in.
	noteWorld = "world"
)

const historyLength = 127

// knows reports whether the parser knows a word. The learner knows only those that it must have met.
func (t *turn) knows(index int) bool {
	e := &t.words.entries[index]
	switch {
	case !e.late:
		return true
	case t.notes != nil:
		return slices.Contains(t.notes[noteWords], e.text)
	}
	return e.object != nil || t.view != nil && t.view.mentions(index)
}

func (v *view) mentions(word int) bool {
	return slices.Contains(v.own.words, word) || slices.Contains(v.base.words, word)
}

// learn adds late words to the table, in its first free slots.
func (t *turn) learn(words []int) {
	if t.notes == nil || len(words) == 0 {
		return
	}
	table := slices.Clone(t.notes[noteWords])
	known := make(map[string]bool, len(table))
	for _, word := range table {
		known[word] = true
	}
	free := 0
	for _, index := range words {
		word := t.words.entries[index].text
		if known[word] {
			continue
		}
		for free < len(table) && table[free] != "" {
			free++
		}
		if free == len(table) {
			table = append(table, "")
		}
		table[free], known[word] = word, true
	}
	t.notes[noteWords] = table
}

// objectsInOrder returns the objects in the order of the word table. The learner takes late ones in file order.
func (t *turn) objectsInOrder() []*object {
	late := func(o *object) bool { return t.words.entries[o.word].late }
	if t.notes == nil || !slices.ContainsFunc(t.objects, late) {
		return t.objects
	}
	objects := slices.DeleteFunc(slices.Clone(t.objects), late)
	for _, word := range t.notes[noteWords] {
		if e := t.words.entry(t.words.indexes[word]); e.late && e.object != nil {
			objects = append(objects, e.object)
		}
	}
	return objects
}

// remember adds a command to the history, which only text depends on.
func (t *turn) remember(command string) {
	if t.notes != nil && t.s.WantsText() {
		history := t.notes[noteHistory]
		t.notes[noteHistory] = append(slices.Clip(history[max(0, len(history)-historyLength+1):]), command)
	}
}
