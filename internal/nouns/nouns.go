// Package nouns picks out the things that a description mentions, in English or Italian.
//
// It has no dictionary of nouns. It takes the words between an article and the
// next word of grammar, and would rather miss a noun than offer something else.
package nouns

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Phrase is a noun with the words that qualify it, in lower case.
type Phrase struct {
	Noun  string
	Words []string
}

// Language is what it takes to find nouns in one language.
type Language struct {
	articles wordSet // open a phrase
	grammar  wordSet // close one
	abstract wordSet // nouns that nobody would examine
	// trim cuts the words after an article down to a phrase, and names its noun, if it has one.
	trim func(article string, words []string) Phrase
}

type wordSet map[string]bool

func setOf(words string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// Detect returns the language that texts are written in. It is English unless they show otherwise.
func Detect(texts []string) *Language {
	lead := 0
	for _, text := range texts {
		for _, word := range split(text) {
			if english.articles[word] || english.grammar[word] {
				lead++
			}
			if italian.articles[word] || italian.grammar[word] {
				lead--
			}
		}
	}
	if lead < 0 {
		return italian
	}
	return english
}

// Phrases returns the things that some prose mentions, in order.
func (l *Language) Phrases(text string) []Phrase {
	var phrases []Phrase
	words := split(text)
	for i, word := range words {
		if l.articles[word] {
			phrases = l.appendPhrase(phrases, word, words[i+1:])
		}
	}
	return phrases
}

// Name returns the thing that an object's name stands for, if it can tell. A name needs no article.
func (l *Language) Name(name string) []Phrase {
	words := split(name)
	start := slices.IndexFunc(words, func(word string) bool { return word != "" && !l.articles[word] })
	if start < 0 {
		return nil
	}
	phrases := l.appendPhrase(nil, "", words[start:])
	if len(phrases) > 0 {
		// A player may call "a pot of coffee" by either word.
		phrases[0].Words = slices.DeleteFunc(words, func(word string) bool {
			return word == "" || l.articles[word] || l.grammar[word]
		})
	}
	return phrases
}

func (l *Language) appendPhrase(phrases []Phrase, article string, rest []string) []Phrase {
	const longestPhrase, shortestNoun = 5, 3
	end := 0
	for end < min(len(rest), longestPhrase) && rest[end] != "" && !l.articles[rest[end]] && !l.grammar[rest[end]] {
		end++
	}
	phrase := l.trim(article, rest[:end])
	noun := phrase.Noun
	if utf8.RuneCountInString(noun) < shortestNoun || l.abstract[noun] || l.abstract[strings.TrimSuffix(noun, "s")] ||
		strings.ContainsAny(noun, "-0123456789") {
		return phrases
	}
	return append(phrases, phrase)
}

// split returns the words of a text in lower case, with an empty word for each mark of punctuation.
func split(text string) []string {
	var words []string
	var word []rune
	for _, r := range strings.ToLower(text) + " " {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' && len(word) > 0 {
			word = append(word, r)
			continue
		}
		if len(word) > 0 {
			words, word = append(words, string(word)), word[:0]
		}
		if r != ' ' && r != '\'' && r != '’' {
			words = append(words, "")
		}
	}
	return words
}

func hasEnding(word string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool {
		return len(word) > len(ending)+1 && strings.HasSuffix(word, ending)
	})
}
