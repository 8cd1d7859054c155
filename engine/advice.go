package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"awstest/internal/findings"
	"awstest/internal/machine"
	"awstest/internal/nouns"
	"awstest/internal/text"
)

// Advice returns what players will try in vain: for each room, the nouns in its
// description and in the names of its objects that the parser does not know, or
// that get only the default reply to examining. It is empty for a format that cannot tell.
func (g *Game) Advice() []Finding {
	scenic, ok := g.machine.(machine.Scenic)
	if !ok {
		return []Finding{}
	}
	scenes := scenic.Scenes()
	var descriptions []string
	titles := map[int32]string{}
	for _, scene := range scenes {
		descriptions, titles[scene.Room.Number] = append(descriptions, scene.Room.Description), scene.Room.Title
	}
	language := nouns.Detect(descriptions)
	var advice []Finding
	for _, scene := range scenes {
		words := nounsByReply(language, scene, placeNames(language, scene.Room, titles))
		title := cmp.Or(text.Clip(scene.Room.Title, 40), "room "+scene.Room.ID().String())
		if unknown := words[machine.UnknownWord]; len(unknown) > 0 {
			const format = "%s mentions %s, which the parser does not know; add the words that players will try"
			advice = append(advice, roomAdvice(findings.UnknownNoun, scene.Room, format, title, unknown))
		}
		if plain := words[machine.DefaultReply]; len(plain) > 0 {
			const format = "in %s, examining %s gets only the default reply; write a reply for what players will look at"
			advice = append(advice, roomAdvice(findings.DefaultReply, scene.Room, format, title, plain))
		}
	}
	return findings.Tidy(advice)
}

// placeNames returns the nouns in the titles of a room and its neighbours.
// Players walk to those, rather than examine them.
func placeNames(language *nouns.Language, room *machine.Room, titles map[int32]string) map[string]bool {
	names := map[string]bool{}
	for _, way := range append([]machine.Passage{{To: room.Number}}, room.Exits...) {
		for _, phrase := range language.Name(text.Clip(titles[way.To], 80)) {
			for _, word := range phrase.Words {
				names[word] = true
			}
		}
	}
	return names
}

// nounsByReply groups the nouns of a scene by the reply that they get.
func nounsByReply(language *nouns.Language, scene machine.Scene, places map[string]bool) map[machine.Reply][]string {
	isPlace := func(p nouns.Phrase) bool { return places[p.Noun] }
	phrases := slices.DeleteFunc(language.Phrases(scene.Room.Description), isPlace)
	for _, name := range scene.Objects {
		phrases = append(phrases, language.Name(name)...)
	}
	words, seen := map[machine.Reply][]string{}, map[string]bool{}
	for _, phrase := range phrases {
		// One word that works is enough: a player who types the whole phrase is understood.
		noun, best := phrase.Noun, scene.Examine(phrase.Noun)
		for _, word := range slices.Backward(phrase.Words) {
			if reply := scene.Examine(word); reply > max(best, machine.OtherWord) {
				noun, best = word, reply
			}
		}
		if !seen[noun] {
			seen[noun] = true
			words[best] = append(words[best], `"`+noun+`"`)
		}
	}
	return words
}

func roomAdvice(kind string, room *machine.Room, format, title string, words []string) Finding {
	message := fmt.Sprintf(format, title, strings.Join(words, ", "))
	finding := findings.New(kind, findings.Advice, room.Source, message, room.ID().String())
	finding.Room = room.ID()
	return finding
}
