package walkthrough

import (
	"slices"
	"strings"

	"awstest/engine"
	"awstest/internal/client/reply"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// Longer text than this is prose, whatever word it begins with.
const (
	maxCommandWords = 15
	maxCommandBytes = 200
)

// gameParser answers questions about the game's language. It knows no format: it has the game
// hear a phrase at the first prompt, and compares that with how it hears a slightly different one.
type gameParser struct {
	source *engine.Game
	// The game is started only when a question is asked, since a plain doc string asks none.
	game machine.Game
	row  *machine.Row
	at   machine.Point

	// nouns are the words in the names of objects, and oddNames the names with punctuation in them, in lower case.
	nouns    map[string]bool
	oddNames []string
	// names gives the name of each object as the game writes it, by its form in lower case.
	names map[string]string
	// commands holds the answers of isCommandAsWritten.
	commands map[string]bool
}

func newGameParser(game *engine.Game) *gameParser { return &gameParser{source: game} }

func (p *gameParser) start() {
	if p.game != nil {
		return
	}
	p.game = p.source.Machine()
	p.nouns, p.names, p.commands = map[string]bool{}, map[string]string{}, map[string]bool{}
	for _, object := range p.game.World().Objects {
		name := strings.ToLower(text.Fold(object.Name))
		p.names[name] = text.Fold(object.Name)
		for _, word := range text.Words(name) {
			p.nouns[word] = true
		}
		if strings.ContainsAny(strings.Trim(name, ".,;"), punctuation) {
			p.oddNames = append(p.oddNames, strings.Trim(name, ".,;"))
		}
	}
	// A game that never comes to a prompt hears nothing, and its walkthrough is read as plain.
	if play, err := p.source.Start(engine.Setup{}); err == nil && !play.Ended() {
		p.game, p.row, p.at = play.Position()
	}
}

// hear returns what the game makes of the first phrase of a line: the values of its word variables,
// of which the first holds the verb, and then those of the variables that last for one turn.
func (p *gameParser) hear(typed string) (wordValues, others []int) {
	p.start()
	phrases := p.game.Split(typed)
	if p.row == nil || len(phrases) == 0 {
		return nil, nil
	}
	row := p.row.Clone()
	row.Listen(p.game, p.at, phrases[0], false)
	for v, variable := range p.game.World().Variables {
		switch variable.Kind {
		case machine.Word:
			wordValues = append(wordValues, row.Values[v])
		case machine.Scratch:
			others = append(others, row.Values[v])
		default:
		}
	}
	return wordValues, others
}

// hearsAlike reports whether the game cannot tell two lines apart.
func (p *gameParser) hearsAlike(a, b string) bool {
	wordsA, othersA := p.hear(a)
	wordsB, othersB := p.hear(b)
	return slices.Equal(wordsA, wordsB) && slices.Equal(othersA, othersB)
}

// knowsFirstWord reports whether a phrase is heard differently with nonsense for its first word.
func (p *gameParser) knowsFirstWord(phrase string) bool {
	_, rest, _ := strings.Cut(phrase, " ")
	return phrase != "" && !p.hearsAlike(phrase, strings.TrimSpace(reply.Nonsense+" "+rest))
}

// isCommand reports whether a phrase, perhaps in lower case, could be a command somewhere in the game.
func (p *gameParser) isCommand(phrase string) bool {
	return p.isCommandAsWritten(phrase) || p.isCommandAsWritten(strings.ToLower(phrase))
}

func (p *gameParser) isCommandAsWritten(phrase string) bool {
	if len(phrase) > maxCommandBytes || len(strings.Fields(phrase)) > maxCommandWords {
		return false
	}
	p.start()
	is, asked := p.commands[phrase]
	if !asked {
		is = p.knowsFirstWord(phrase) && p.hasVerb(phrase) || p.beginsWithLaterVerb(phrase)
		p.commands[phrase] = is
	}
	return is
}

// beginsWithLaterVerb reports whether a phrase begins as a command that the explorer would try.
// That finds the verbs which a game learns only when the player comes to their room.
func (p *gameParser) beginsWithLaterVerb(phrase string) bool {
	verb, _, _ := strings.Cut(phrase, " ")
	heard, _ := p.hear(phrase)
	if len(heard) != 1 {
		return false
	}
	return slices.ContainsFunc(p.game.Meanings(verb), func(meaning machine.Choice) bool {
		spelled, _ := p.game.Spell(p.at, []machine.Set{meaning.Values})
		return strings.HasPrefix(spelled+" ", verb+" ")
	})
}

// hasVerb tells a command from the name of a thing, given that the game knows its first word.
func (p *gameParser) hasVerb(phrase string) bool {
	heard, _ := p.hear(phrase)
	if len(heard) > 1 {
		nonsense, _ := p.hear(reply.Nonsense)
		return heard[0] != nonsense[0] || reply.Understood(p.game, p.row, p.at, phrase)
	}
	return !p.isNoun(phrase)
}

// picksWordsFrom reports whether the game is one that picks out the words it knows, and finds some in a phrase.
func (p *gameParser) picksWordsFrom(phrase string) bool {
	heard, _ := p.hear(phrase)
	return len(heard) > 1 && !p.hearsAlike(phrase, reply.Nonsense)
}

// isNoun reports whether each word of a phrase is in the name of some object.
func (p *gameParser) isNoun(phrase string) bool {
	p.start()
	list := text.Words(phrase)
	return len(list) > 0 && !slices.ContainsFunc(list, func(word string) bool { return !p.nouns[word] })
}

// spelling returns a command with the capitals that the game expects, if it is a game that minds them.
func (p *gameParser) spelling(phrase string) string {
	lower := strings.ToLower(phrase)
	if lower == phrase || len(phrase) > maxCommandBytes {
		return phrase
	}
	p.start()
	verb, object, _ := strings.Cut(lower, " ")
	switch {
	case p.names[lower] != "" && !p.isCommand(phrase): // the answer to a question
		return p.names[lower]
	case p.names[object] != "" && !p.hearsAlike(phrase, verb+" "+p.names[object]) && p.knowsFirstWord(verb):
		return verb + " " + p.names[object]
	case !p.knowsFirstWord(phrase) && p.knowsFirstWord(lower):
		return lower
	}
	return phrase
}

// ownsPunctuation reports whether a phrase is one of the game's fixed commands, punctuation and all.
func (p *gameParser) ownsPunctuation(phrase string) bool {
	if len(phrase) > maxCommandBytes {
		return false
	}
	phrase = p.spelling(phrase)
	return !p.hearsAlike(phrase, reply.Nonsense) && p.hearsAlike(phrase+" "+reply.Nonsense, reply.Nonsense) &&
		!p.hearsAlike(phrase, strings.Join(text.Words(phrase), " "))
}

// ownsSeparator reports whether the game itself cuts a line at some punctuation.
func (p *gameParser) ownsSeparator(separator string) bool {
	p.start()
	return len(p.game.Split(reply.Nonsense+separator+reply.Nonsense)) > 1
}
