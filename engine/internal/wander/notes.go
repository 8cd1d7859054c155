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

func (v *view) mentions(word int) bool {
	return slices.Contains(v.own.words, word) || slices.Contains(v.base.words, word)
}

// addLateWords adds late words to the table, in its first free slots.
func (t *turn) addLateWords(words []int) {
	if !t.keepsWordTable() || len(words) == 0 {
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

// addToHistory adds a command to the history, which only text depends on.
func (t *turn) addToHistory(command string) {
	if t.s.WantsText() {
		history := t.notes[noteHistory]
		kept := history[max(0, len(history)-historyLength+1):]
		t.notes.Keep(noteHistory, append(slices.Clip(kept), command))
	}
}
