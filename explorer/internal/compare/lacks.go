package compare

import (
	"fmt"
	"slices"
	"strings"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// Lack is something that one edition has and the other has not.
type Lack struct {
	// Kind is "word", "room", "object", "message" or "rule".
	Kind string
	// InOld says that the old game has it. Otherwise the new one does.
	InOld bool
	Name  string
	machine.Source
}

// lacks compares the parts of two editions by their numbers.
func (c *commands) lacks() (lacks []Lack) {
	for side, world := range c.worlds {
		other := c.worlds[1-side]
		add := func(kind, name string, source machine.Source) {
			lacks = append(lacks, Lack{kind, side == before, name, source})
		}
		for _, words := range c.wordsOnlyIn(side) {
			source, _ := wordSource(world, words[0])
			add("word", strings.Join(words, ", "), source)
		}
		for _, room := range world.Rooms {
			if !slices.ContainsFunc(other.Rooms, func(r machine.Room) bool { return r.ID() == room.ID() }) {
				add("room", fmt.Sprint(room.ID(), " ", text.Quote(room.Title)), room.Source)
			}
		}
		for _, object := range world.Objects {
			if !slices.ContainsFunc(other.Objects, func(o machine.Object) bool { return o.ID == object.ID }) {
				add("object", object.ID+" "+text.Quote(object.Name), object.Source)
			}
		}
		for i, message := range world.Texts {
			if message.ID != "" && c.textTwin[side][i] < 0 {
				add("message", message.ID+" "+text.Quote(text.Fold(message.Content)), message.Source)
			}
		}
		for i, rule := range world.Rules {
			if c.ruleTwin[side][i] < 0 {
				add("rule", text.Fold(rule.Text), rule.Source)
			}
		}
	}
	return lacks
}

// wordsOnlyIn returns the synonyms for each number that only one game has a word for.
func (c *commands) wordsOnlyIn(side int) (groups [][]string) {
	if !c.hasPartsOfSpeech() {
		for value := range c.offered[side].Minus(c.offered[1-side]).All() {
			groups = append(groups, []string{c.phrase(side, atPrompt, value)})
		}
		return groups
	}
	groupOf := map[[2]int]int{}
	for _, word := range c.words {
		meanings := c.games[side].Meanings(word)
		if len(meanings) == 0 {
			continue
		}
		slot, code := slices.Index(c.slots[side], meanings[0].Var), meanings[0].Values.Lowest()
		if c.worlds[1-side].Variables[c.slots[1-side][slot]].Values.Has(code) {
			continue
		}
		group, known := groupOf[[2]int{slot, code}]
		if !known {
			group, groupOf[[2]int{slot, code}], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[group] = append(groups[group], word)
	}
	return groups
}
