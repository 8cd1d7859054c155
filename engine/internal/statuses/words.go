package statuses

import "awstest/internal/machine"

// class is a word's part of speech. It indexes sections.
type class uint8

const (
	name class = iota
	stopWord
	preposition
	particle
	direction
	directionAction
	zeroAction
	oneAction
	twoAction
	commandWord
	// These two are never in the vocabulary.
	number
	entityMark
)

// sections are the keys of a word file, in the order in which their words enter the vocabulary.
var sections = []string{
	"names", "stopWords", "prepositions", "particles", "directions", "directionActions", "zeroActions", "oneActions",
	"twoActions", "commands",
}

// requiredPlace is the place in which a verb wants a name to be.
type requiredPlace uint8

const (
	anywhere requiredPlace = iota
	inInventory
	inLocation
)

// entry is a word as the author declared it.
type entry struct {
	scalar
	synonyms               []scalar
	class                  class
	complement, supplement requiredPlace
}

// word is an entry that got into the vocabulary.
type word struct {
	*entry
	index  int
	origin kind
	// candidates are what a name may stand for, in the order in which they are tried.
	candidates []candidate
	// locations are those that have the name as a noun, with the statuses in which they do.
	locations map[*entity]machine.Set
	// thingsWithPossibility are the things that have a possibility for a verb, the last declared first.
	thingsWithPossibility []*entity
	// hasPossibilities says that some entity has a possibility for the verb.
	hasPossibilities bool
}

// candidate is an entity that answers to a name in some statuses, when it is here or else when it is carried.
type candidate struct {
	*entity
	named   machine.Set
	carried bool
}

// spelling is what some typed words mean.
type spelling struct {
	*word
	// clash is the synonym that made the spelling ambiguous, if one did.
	clash scalar
}

// vocabulary is the one table that all of a story's words share.
type vocabulary struct {
	words []*word
	table map[string]spelling
	// skipped are the entries whose text was in the table already.
	skipped []*entry
}

func (v *vocabulary) enter(e *entry, origin kind) {
	if _, taken := v.table[e.text]; taken {
		v.skipped = append(v.skipped, e)
		return
	}
	w := &word{entry: e, index: len(v.words), origin: origin}
	v.words, v.table[e.text] = append(v.words, w), spelling{word: w}
	for _, synonym := range e.synonyms {
		if earlier, taken := v.table[synonym.text]; taken {
			v.table[synonym.text] = spelling{earlier.word, synonym}
		} else {
			v.table[synonym.text] = spelling{word: w}
		}
	}
}

// mainWord returns the word of a class that has a text as its main spelling, or nil.
func (v *vocabulary) mainWord(text string, c class) *word {
	if w := v.table[text].word; w != nil && w.text == text && w.class == c {
		return w
	}
	return nil
}

// spellings returns the ways to type a word, its main one first.
func (v *vocabulary) spellings(w *word) []string {
	var usable []string
	for _, s := range append([]scalar{w.scalar}, w.synonyms...) {
		if tokens := v.tokens(s.text); len(tokens) == 1 && tokens[0].word == w && !tokens[0].clash.present() {
			usable = append(usable, s.text)
		}
	}
	return usable
}

func (s *story) buildVocabulary() {
	s.table = map[string]spelling{}
	for _, e := range s.listedWords {
		s.enter(e, wordFile)
	}
	for _, e := range s.entities() {
		if e.holder != nil {
			continue
		}
		s.enter(e.word, e.kind)
		for _, st := range e.statuses {
			if st.word != nil {
				s.enter(st.word, e.kind)
			}
		}
	}
	s.listCandidates(s.things, false)
	s.listCandidates(s.things, true)
	s.listCandidates(s.characters, false)
	for _, e := range s.locations {
		for w, named := range s.namesOf(e) {
			if w.locations == nil {
				w.locations = map[*entity]machine.Set{}
			}
			w.locations[e] = named
		}
	}
}

func (s *story) listCandidates(entities []*entity, carried bool) {
	for _, e := range entities {
		for w, named := range s.namesOf(e) {
			w.candidates = append(w.candidates, candidate{e, named, carried})
		}
	}
}

// namesOf returns the names that an entity answers to, each with the statuses in which it does.
func (s *story) namesOf(e *entity) map[*word]machine.Set {
	statuses := map[*word][]int{}
	for _, st := range e.statuses {
		if w := s.mainWord(st.noun, name); w != nil {
			statuses[w] = append(statuses[w], st.index)
		}
	}
	names := map[*word]machine.Set{}
	for w, indexes := range statuses {
		names[w] = machine.SetOf(indexes...)
	}
	return names
}

// builtin reports whether a verb is one of the three that need no matching action.
func (w *word) builtin() bool {
	return w.class == oneAction && (w.text == "examine" || w.text == "take" || w.text == "drop")
}

// travels reports whether a word is one of the two verbs that move the player.
func (w *word) travels() bool {
	return w.class == directionAction && (w.text == "go" || w.text == "fly")
}
