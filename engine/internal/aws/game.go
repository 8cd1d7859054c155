package aws

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// game is a file made ready to play.
type game struct {
	*file
	world machine.World
	ruleLists
	dictionary
	aws2cModel

	// These give the first room, object and message with a number, as an index into the file's.
	roomIndex, objectIndex, messageIndex numberIndex
	objectNumbers                        []int // in ascending order
	// exitVariables holds the exits that SETCONN can change, by room index * directions + direction.
	exitVariables numberIndex
	// The texts are the file's messages, then its rooms, then its objects, then the title.
	firstRoomText, firstObjectText, titleText machine.TextID
	testsDescribed                            bool
	saveName                                  string
}

// Open reads an AWS game.
func Open(path string) (machine.Game, error) {
	data, err := text.ReadBytes(path)
	if err != nil {
		return nil, err
	}
	return load(path, data, Options{})
}

func load(path string, data []byte, options Options) (machine.Game, error) {
	f, err := read(path, data)
	if err != nil {
		return nil, err
	}
	g := &game{file: f, saveName: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) + ".save"}
	g.options = options
	for i, r := range f.rooms {
		g.roomIndex.add(r.number, i)
	}
	for i, o := range f.objects {
		g.objectIndex.add(o.number, i)
		g.objectNumbers = append(g.objectNumbers, o.number)
	}
	slices.Sort(g.objectNumbers)
	for i, m := range f.messages {
		g.messageIndex.add(m.number, i)
	}
	g.indexWords()
	g.makeVariables()
	g.compileRules()
	g.findDiscrepancies()
	g.makePrefilters()
	g.makeWorld()
	g.findTextFlaws()
	return g, nil
}

// numberIndex maps the numbers of a file to indexes, quickly for small ones. The first entry for a number counts.
type numberIndex struct {
	small []int32 // the index plus one
	large map[int]int
}

func (t *numberIndex) add(number, index int) {
	if _, taken := t.find(number); taken {
		return
	}
	if number < 0 || number >= 1<<16 {
		if t.large == nil {
			t.large = map[int]int{}
		}
		t.large[number] = index
		return
	}
	for len(t.small) <= number {
		t.small = append(t.small, 0)
	}
	t.small[number] = int32(index + 1)
}

// find returns the index for a number, or else 0: an undefined room or object stands for the first in the file.
func (t *numberIndex) find(number int) (index int, defined bool) {
	if uint(number) < uint(len(t.small)) {
		return max(int(t.small[number])-1, 0), t.small[number] != 0
	}
	index, defined = t.large[number]
	return index, defined
}

func (t *numberIndex) has(number int) bool {
	_, defined := t.find(number)
	return defined
}

func (t *numberIndex) index(number int) int {
	i, _ := t.find(number)
	return i
}

func (g *game) World() *machine.World { return &g.world }

func (g *game) Start(_ machine.State, room int32) machine.Point {
	return machine.Point{Room: room, Phase: phaseTitle, Extra: room}
}

func (g *game) Where(s machine.State, at machine.Point, object int) machine.Whereabouts {
	switch v := placeVar(object); {
	case is(s, v, carried):
		return machine.Carried
	case is(s, v, worn):
		return machine.Worn
	case is(s, v, int(at.Room)):
		return machine.Here
	}
	return machine.Elsewhere
}

func (g *game) Give(s machine.State, object int) {
	if !is(s, placeVar(object), carried) {
		g.carry(s, object, carried, 1)
	}
}

func (g *game) Trace(s machine.State, _ machine.Point) ([]byte, error) {
	state := struct {
		Markers  []int          `json:"markers"`
		Counters map[string]int `json:"counters"`
		Objects  map[string]int `json:"objects"`
	}{[]int{}, map[string]int{}, map[string]int{}}
	for n := 1; n <= bankSize; n++ {
		if s.Get(markerVar(n)) != 0 {
			state.Markers = append(state.Markers, n)
		}
		if x := s.Get(counterVar(n)); x != 0 {
			state.Counters[strconv.Itoa(n)] = x
		}
	}
	for _, o := range g.objects {
		state.Objects[strconv.Itoa(o.number)] = s.Get(placeVar(g.objectIndex.index(o.number)))
	}
	return json.Marshal(state)
}
