package console

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"awstest/internal/machine"
)

// complete extends the last word of a line as far as the candidates agree. If that adds nothing, it returns those that fit.
func complete(line string, candidates []string) (longer string, choices []string) {
	start := strings.LastIndex(line, " ") + 1
	begun := strings.ToLower(line[start:])
	for _, word := range candidates {
		if strings.HasPrefix(word, begun) {
			choices = append(choices, word)
		}
	}
	slices.Sort(choices)
	choices = slices.Compact(choices)
	switch len(choices) {
	case 0:
		return line, nil
	case 1:
		return line[:start] + choices[0] + " ", nil
	}
	shared, last := choices[0], choices[len(choices)-1]
	for !strings.HasPrefix(last, shared) {
		_, size := utf8.DecodeLastRuneInString(shared)
		shared = shared[:len(shared)-size]
	}
	if len(shared) > len(begun) {
		return line[:start] + shared, nil
	}
	return line, choices
}

// candidates returns the words that could end a line.
func (s *session) candidates(line string) []string {
	if strings.HasPrefix(line, "/") {
		if strings.Contains(line, " ") {
			return nil
		}
		var names []string
		for _, command := range commands() {
			names = append(names, command.name)
		}
		return names
	}
	game, _, at := s.play.Position()
	begun := strings.ToLower(line[strings.LastIndex(line, " ")+1:])
	return append(offeredWords(game, at), synonyms(game, begun)...)
}

// synonyms returns the words of a game's files that begin in some way and that its parser knows.
func synonyms(game machine.Game, begun string) (known []string) {
	seen := map[string]bool{}
	for _, source := range game.World().Sources {
		for _, word := range words(source) {
			if strings.HasPrefix(word, begun) && !seen[word] {
				seen[word] = true
				if len(game.Meanings(word)) > 0 {
					known = append(known, word)
				}
			}
		}
	}
	return known
}

// offeredWords returns the words of the commands that the game can tell apart.
func offeredWords(game machine.Game, at machine.Point) []string {
	const maxCommands = 20_000
	var all []machine.Set
	for _, variable := range game.World().Variables {
		if variable.Kind == machine.Word {
			all = append(all, variable.Values)
		}
	}
	var found []string
	for i, values := range all {
		if values.Size() > maxCommands {
			continue
		}
		narrowed := slices.Clone(all)
		for value := range values.All() {
			narrowed[i] = machine.Range(value, value)
			phrase, _ := game.Spell(at, narrowed)
			found = append(found, words(phrase)...)
		}
	}
	return found
}

func words(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_'
	})
}
