package wander

import (
	"strings"

	"awstest/internal/machine"
)

// Every word table starts with these entries. A slash marks a synonym.
const builtinWords = "drop inventory quit save take/pick restore look initialize history " +
	"north/n south/s east/e west/w " +
	"up/u down/d northeast/ne southeast/se southwest/sw northwest/nw ~snoop ~goto ~vars ~version * N1 N2 all"

// The indexes of built-in words.
const (
	wordDrop       = 1
	wordInventory  = 2
	wordQuit       = 3
	wordSave       = 4
	wordTake       = 5
	wordRestore    = 7
	wordLook       = 8
	wordInitialize = 9
	wordHistory    = 10
	wordNorth      = 11
	wordSnoop      = 31
	wordVersion    = 34
	wordAny        = 35
	wordN1         = 36
	wordN2         = 37
	wordAll        = 38
)

func isDirection(word int) bool { return wordNorth <= word && word < wordSnoop }

func isNumberWord(word int) bool { return word == wordN1 || word == wordN2 }

func isHandling(verb int) bool { return verb == wordTake || verb == wordDrop }

// isBuiltin reports whether a root is a verb that the interpreter carries out itself.
func (g *game) isBuiltin(word int) bool {
	return wordDrop <= word && word <= wordHistory || word == g.wordInit
}

// The flags of a word.
const (
	singular = 1 << iota
	plural
	noArticle
	asIs
	listOnly
)

// The places of an object, besides the locations.
const (
	carried = -1
	nowhere = 0
)

// entry is a verb, an object or a synonym.
type entry struct {
	text   string
	root   int
	start  int // its place when the game starts
	flags  int
	source machine.Source
	// late says that only locations mention it, so the parser does not know it until one of them is loaded.
	late bool
	// brought says that the player carried it in from another world.
	brought bool
	// spelling is what a player types for a root. It is empty if no form of the word can be typed.
	spelling string
	object   *object // nil if it can never be anywhere
}

// vocabulary holds every word that a world's table can come to hold. Late words
// are numbered in file order; the order in which play meets them is in the notes.
type vocabulary struct {
	entries []entry // from 1; one without text is free
	indexes map[string]int
	free    int
}

// newVocabulary returns the built-in words, and the objects carried in from another world at their old indexes.
func newVocabulary(brought map[int]entry) vocabulary {
	v := vocabulary{entries: make([]entry, 1), indexes: map[string]int{}, free: 1}
	for group := range strings.FieldsSeq(builtinWords) {
		text, synonym, ok := strings.Cut(group, "/")
		root := v.add(entry{text: text})
		if ok {
			v.add(entry{text: synonym, root: root})
		}
	}
	for index, e := range brought {
		v.put(index, e)
	}
	return v
}

// add returns the index of an entry's text, which it adds if that is new. A root of 0 makes a root.
func (v *vocabulary) add(e entry) int {
	if index, ok := v.indexes[e.text]; ok {
		return index
	}
	for v.free < len(v.entries) && v.entries[v.free].text != "" {
		v.free++
	}
	v.put(v.free, e)
	return v.free
}

func (v *vocabulary) put(index int, e entry) {
	for len(v.entries) <= index {
		v.entries = append(v.entries, entry{})
	}
	if e.root == 0 {
		e.root = index
	}
	v.entries[index], v.indexes[e.text] = e, index
	if root := &v.entries[e.root]; root.spelling == "" && typable(e.text) {
		root.spelling = e.text
	}
}

// entry returns the entry with an index, which is free if the index is out of range.
func (v *vocabulary) entry(index int) *entry {
	if index < 0 || index >= len(v.entries) {
		index = 0
	}
	return &v.entries[index]
}

// displayEntry returns the index of the entry whose text names an object when it is carried, taken or dropped.
func (v *vocabulary) displayEntry(index int) int {
	if next := v.entry(index + 1); v.entries[index].flags&listOnly != 0 && next.text != "" {
		return index + 1
	}
	return index
}

const separators = " ,.;!?"

// typable reports whether a word comes through the reading of an input line unchanged.
func typable(word string) bool {
	return word != "" && word[0] != ':' && word == strings.ToLower(word) &&
		!strings.ContainsAny(word, separators+"\"\\\t\n\r")
}

// splitWords cuts plain text into words, and stops at the first empty one.
func splitWords(s string) []string {
	var words []string
	for s != "" {
		end := strings.IndexAny(s, separators)
		switch {
		case end == 0:
			return words
		case end < 0:
			return append(words, s)
		}
		words, s = append(words, s[:end]), s[end+1:]
	}
	return words
}

func (e *entry) plural() bool {
	return e.flags&plural != 0 || e.flags&singular == 0 && strings.HasSuffix(e.text, "s")
}

// indefinite returns the name as the inventory shows it.
func (e *entry) indefinite() string {
	switch {
	case e.flags&(noArticle|asIs) != 0:
		return e.text
	case e.plural():
		return "some " + e.text
	case strings.IndexAny(e.text, "aeiou") == 0:
		return "an " + e.text
	}
	return "a " + e.text
}

func (e *entry) definite() string {
	if e.flags&(noArticle|asIs) != 0 {
		return e.text
	}
	return "the " + e.text
}

// listed returns the name as a location's list shows it.
func (e *entry) listed() string {
	switch {
	case e.flags&asIs != 0:
		return e.text
	case e.plural():
		return "There are " + e.indefinite() + " here"
	}
	return "There is " + e.indefinite() + " here"
}
