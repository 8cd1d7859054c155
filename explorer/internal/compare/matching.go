package compare

import (
	"fmt"
	"slices"
	"strings"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// The sides of a comparison, which index every pair.
const (
	before = 0
	after  = 1
)

// editions is two games, with the parts of each matched to those of the other.
// The matching only decides how quick a comparison is and how it names a difference, never whether there is one.
type editions struct {
	games       [2]machine.Game
	worlds      [2]*machine.World
	translation bool

	// A twin is the index of the same part in the other game, or -1.
	variableTwin, ruleTwin, textTwin [2][]int
	// An edited part has no twin, or one that is written differently.
	ruleEdited, textEdited [2][]bool
	// textNames say what each text is for, in any language.
	textNames [2][]string
	// objectOf gives the object, counted from 1, whose place a variable holds.
	objectOf [2]map[int]int
	// renumbered is for the variables of each game. The old game's are all empty.
	renumbered [2][]renumbering
	// numberedAlike says that no room has another number in the new game.
	numberedAlike bool

	marks     []mark
	markIndex map[mark]int
}

// mark names a part of one game. The product fires it when the games differ there.
type mark struct {
	part        part
	side, index int
}

type part uint8

const (
	aRule part = iota
	aText
	aRoom
	// aVariable is marked when the games give it different values, but say the same.
	aVariable
)

func newEditions(games [2]machine.Game, translation bool) *editions {
	e := &editions{games: games, translation: translation, markIndex: map[mark]int{}}
	for side, game := range games {
		e.worlds[side] = game.World()
		e.textNames[side] = nameTexts(game.World())
	}
	e.numberedAlike = !slices.ContainsFunc(e.worlds[before].Rooms, func(room machine.Room) bool {
		return e.worlds[after].Room(room.Number) != nil && !e.sameRoom(room.Number, room.Number)
	})
	e.matchVariables()
	e.matchRules()
	e.matchTexts()
	for side, world := range e.worlds {
		e.addMarks(aRule, side, 0, len(world.Rules))
		e.addMarks(aText, side, 0, len(world.Texts))
	}
	e.addMarks(aRoom, before, -1, len(e.worlds[before].Rooms)) // -1 is any undefined room.
	e.addMarks(aVariable, before, allValues, len(e.worlds[before].Variables))
	return e
}

func (e *editions) addMarks(p part, side, from, end int) {
	for index := from; index < end; index++ {
		e.markIndex[mark{p, side, index}] = len(e.marks)
		e.marks = append(e.marks, mark{p, side, index})
	}
}

// key identifies a part of a game. The empty key matches nothing.
type key func(side, index int) string

// match pairs the parts of two lists by each key in turn. Parts with equal keys are paired in order.
func match(counts [2]int, keys ...key) [2][]int {
	twin := [2][]int{slices.Repeat([]int{-1}, counts[before]), slices.Repeat([]int{-1}, counts[after])}
	for _, k := range keys {
		matchRest(twin, k)
	}
	return twin
}

func matchRest(twin [2][]int, keyOf key) {
	var keys [2][]string
	for side := range twin {
		keys[side] = make([]string, len(twin[side]))
		for i, other := range twin[side] {
			if other < 0 {
				keys[side][i] = keyOf(side, i)
			}
		}
	}
	waiting := map[string][]int{}
	for i, k := range keys[before] {
		waiting[k] = append(waiting[k], i)
	}
	for j, k := range keys[after] {
		if found := waiting[k]; k != "" && len(found) > 0 {
			twin[before][found[0]], twin[after][j], waiting[k] = j, found[0], found[1:]
		}
	}
}

// byPlace is a key that pairs the parts that follow the same matched part.
func byPlace(twin [2][]int) key {
	return func(side, index int) string {
		for i, other := range slices.Backward(twin[side][:index]) {
			if other >= 0 {
				return fmt.Sprint([2]int{i, other}[side])
			}
		}
		return "first"
	}
}

func (e *editions) matchVariables() {
	var objects [2]map[int]string
	for side, world := range e.worlds {
		objects[side], e.objectOf[side] = map[int]string{}, map[int]int{}
		for v, variable := range world.Variables {
			if n := len(objects[side]); variable.Kind == machine.Place && n < len(world.Objects) {
				objects[side][v], e.objectOf[side][v] = world.Objects[n].ID, n+1
			}
		}
	}
	keys := []key{
		func(side, v int) string { return e.worlds[side].Variables[v].Name },
		func(side, v int) string { return objects[side][v] },
	}
	if e.translation {
		slices.Reverse(keys)
	}
	e.variableTwin = match([2]int{len(e.worlds[before].Variables), len(e.worlds[after].Variables)}, keys...)
	for side, world := range e.worlds {
		e.renumbered[side] = make([]renumbering, len(world.Variables))
	}
	for v, twin := range e.variableTwin[after] {
		if twin >= 0 && !e.translation {
			e.renumbered[after][v] = newRenumbering(&e.worlds[before].Variables[twin], &e.worlds[after].Variables[v])
		}
	}
}

func (e *editions) matchRules() {
	written := func(side, i int) string {
		world, rule := e.worlds[side], &e.worlds[side].Rules[i]
		if rule.Local {
			return world.RoomID(rule.Room).String() + ": " + text.Fold(rule.Text)
		}
		return ": " + text.Fold(rule.Text)
	}
	e.ruleTwin = match([2]int{len(e.worlds[before].Rules), len(e.worlds[after].Rules)}, written)
	matchRest(e.ruleTwin, byPlace(e.ruleTwin))
	e.ruleEdited = edited(e.ruleTwin, written)
}

func (e *editions) matchTexts() {
	counts := [2]int{len(e.worlds[before].Texts), len(e.worlds[after].Texts)}
	name := func(side, i int) string { return e.textNames[side][i] }
	if e.translation {
		e.textTwin = match(counts, name)
	} else {
		e.textTwin = match(counts, func(side, i int) string { return name(side, i) + e.wording(side, i) }, e.wording)
		matchRest(e.textTwin, name)
		matchRest(e.textTwin, byPlace(e.textTwin))
	}
	e.textEdited = edited(e.textTwin, e.wording)
}

// wording returns what is compared of a text.
func (e *editions) wording(side, i int) string {
	if e.translation {
		return e.textNames[side][i]
	}
	return e.worlds[side].Texts[i].Content
}

func edited(twin [2][]int, written key) (is [2][]bool) {
	for side := range twin {
		for i, other := range twin[side] {
			is[side] = append(is[side], other < 0 || written(side, i) != written(1-side, other))
		}
	}
	return is
}

// nameTexts names each text by its number, or by the room or object that it belongs to, or else by its order.
func nameTexts(world *machine.World) (names []string) {
	owners, counts := map[machine.Source]string{}, map[string]int{}
	for _, room := range world.Rooms {
		owners[room.Source] = "room " + room.ID().String()
	}
	for _, object := range world.Objects {
		owners[object.Source] = "object " + object.ID
	}
	for _, t := range world.Texts {
		name := "message " + t.ID
		if t.ID == "" {
			name = fmt.Sprint(owners[t.Source], " text ", t.Kind)
		}
		counts[name]++
		names = append(names, fmt.Sprint(name, ".", counts[name]))
	}
	return names
}

// unmatched returns the texts that one game said and the other did not.
func (e *editions) unmatched(side int, said, others []machine.TextID) []machine.TextID {
	return slices.DeleteFunc(slices.Clone(said), func(id machine.TextID) bool {
		return slices.ContainsFunc(others, func(other machine.TextID) bool {
			return e.wording(side, int(id)) == e.wording(1-side, int(other))
		})
	})
}

// sameRoom matches rooms by their ids, or by their titles if the old one has been renumbered.
func (e *editions) sameRoom(a, b int32) bool {
	return e.worlds[before].RoomID(a) == e.worlds[after].RoomID(b) ||
		!e.translation && e.worlds[before].RoomTitle(a) == e.worlds[after].RoomTitle(b) &&
			(e.worlds[after].Room(a) == nil || e.worlds[after].RoomTitle(a) != e.worlds[before].RoomTitle(a))
}

func digitsOf(s string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, s)
}
