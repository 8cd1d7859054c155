package statuses

import (
	"slices"

	"awstest/internal/text"
)

// replyParts are the fixed parts of the engine's replies and lists. A test checks that none is missing.
var replyParts = []string{
	".", ",", ":", `"`, "{1}.", "the {0}.", "first.", "is.", "are.", "is not here.", "not found.", "null", ruler,
	cannot, "I can't understand.", `I do not understand the following words: "`, `" is ambiguous, please specify.`,
	"You cant go in that direction.", "You cant see any {0} here.", "No such thing is in your inventory.",
	"You cant take", "You cant drop", "You do not possess the", "You must drop the", "You already own the",
	"You see:", "You currently own:", "- nothing -", "You remember", "Memory",
	"Game saved.", "Game loaded.", "There is no saved game.", "That game was saved by another version of the story.",
}

// addFragments lists all that is printed other than as a text. A word is listed with
// the words that come before it, where it can be, so that fewer goals count as computed.
func (g *game) addFragments() {
	add := func(fragments ...string) { g.world.Fragments = append(g.world.Fragments, fragments...) }
	add(replyParts...)
	for _, w := range g.words {
		for _, spelled := range slices.Compact(append([]string{w.text}, g.spellings(w)...)) {
			switch w.class {
			case name:
				add(spelled, "the "+spelled, text.Capital(spelled))
			case preposition:
				add(spelled)
			case oneAction, twoAction:
				add("You " + spelled)
			}
		}
		if w.class == direction || w.travels() {
			add("You go " + w.text)
		}
	}
	for _, e := range g.things {
		for _, noun := range e.nouns() {
			add(noun, "a "+noun)
		}
	}
	for _, e := range g.characters {
		add(text.Capital(e.name.text) + " is here.")
	}
	for _, p := range g.namedTexts {
		add(p.name.text)
	}
}
