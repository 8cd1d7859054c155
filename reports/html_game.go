package reports

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/machine"
	"awstest/internal/text"
	"awstest/reports/internal/roommap"
)

// A pageGame is a game's map, source and coverage.
type pageGame struct {
	Name  string      `json:"name"`
	First int         `json:"first"`
	Rooms []pageRoom  `json:"rooms"`
	Map   roommap.Map `json:"map"`
	Files []pageFile  `json:"files"`
	// Parts begins with the rules, in the interpreter's order, so that a turn can name them by index.
	Parts []pagePart `json:"parts"`
	// Missed is what to call a room that play did not reach.
	Missed string `json:"missed"`

	path      string
	world     *machine.World
	roomIndex map[engine.RoomID]int
	numbered  map[int32]int
	ways      []roommap.Way
}

type pageRoom struct {
	ID          string           `json:"id"`
	Title       string           `json:"title"`
	Description string           `json:"description"`
	Reached     explorer.Verdict `json:"reached"`
	Exits       []pageExit       `json:"exits"`
	Advice      []string         `json:"advice,omitempty"`
	filePlace
	// Approaches say where a way in could be, if play did not reach the room. Neighbours are the rooms that they name.
	Approaches []section `json:"approaches,omitempty"`
	Neighbours []int     `json:"neighbours,omitempty"`

	defined *machine.Room
}

type pageExit struct {
	Direction string `json:"direction"`
	To        int    `json:"to"`
	Opened    bool   `json:"opened,omitempty"`
}

// A pageFile has no lines if its format is binary.
type pageFile struct {
	Name  string   `json:"name"`
	Lines []string `json:"lines"`

	path string
}

// A filePlace is a place in a game's files.
type filePlace struct {
	File   int `json:"file"`
	Line   int `json:"line,omitempty"`
	Offset int `json:"offset,omitempty"`
}

// A pagePart is a "rule", "message" or "room" that play may reach, or a "builtin" rule of the engine.
type pagePart struct {
	Kind    string           `json:"kind"`
	Words   string           `json:"words"`
	Reached explorer.Verdict `json:"reached"`
	// Turns counts the turns of a run that reached it.
	Turns int `json:"turns,omitempty"`
	filePlace
}

// A coverage says whether play reached the rule, text or room with an index in the world,
// and in how many turns if those were counted.
type coverage func(index int) (reached explorer.Verdict, turns int)

// newPageGame returns a game with its files, and as yet no rooms.
func newPageGame(name string, game *engine.Game) *pageGame {
	g := &pageGame{
		Name: oneLine(name), path: filepath.Clean(name),
		world: &machine.World{}, roomIndex: map[engine.RoomID]int{}, numbered: map[int32]int{},
	}
	if game != nil {
		g.world = game.Machine().World()
	}
	for _, path := range slices.Sorted(maps.Keys(g.world.Sources)) {
		g.addFile(path, text.Lines(text.Printable(g.world.Sources[path])))
	}
	return g
}

// addFile names a file from the game's folder, or from the game itself if that is a folder or an archive.
func (g *pageGame) addFile(path string, lines []string) {
	name := filepath.Base(path)
	for _, folder := range []string{filepath.Dir(g.path), g.path} {
		if within, err := filepath.Rel(folder, path); err == nil && within != "." && filepath.IsLocal(within) {
			name = filepath.ToSlash(within)
		}
	}
	g.Files = append(g.Files, pageFile{oneLine(name), nonNil(lines), path})
}

func (g *pageGame) filePlace(at engine.Source) filePlace {
	if at.File == "" {
		return filePlace{File: none}
	}
	file := slices.IndexFunc(g.Files, func(f pageFile) bool { return f.path == at.File })
	if file == none {
		file = len(g.Files)
		g.addFile(at.File, nil)
	}
	return filePlace{file, at.Line, at.Offset}
}

// addRooms puts the world's rooms on the map. Of several with one id, play can only be in the first.
func (g *pageGame) addRooms(reached coverage) {
	for i := range g.world.Rooms {
		room := &g.world.Rooms[i]
		if g.room(room.ID()) != none {
			continue
		}
		verdict, turns := reached(i)
		g.roomIndex[room.ID()], g.numbered[room.Number] = len(g.Rooms), len(g.Rooms)
		id, at := oneLine(room.ID().String()), g.filePlace(room.Source)
		title := cmp.Or(oneLine(text.Fold(room.Title)), "room "+id)
		g.Rooms = append(g.Rooms, pageRoom{
			ID: id, Title: title, Description: text.Printable(text.Clip(room.Description, 2000)),
			Reached: verdict, Exits: []pageExit{}, filePlace: at, defined: room,
		})
		g.Parts = append(g.Parts, pagePart{"room", title, verdict, turns, at})
	}
}

// addParts lists the rules and the author's messages. It comes before addRooms.
func (g *pageGame) addParts(fired, printed coverage) {
	for i, rule := range g.world.Rules {
		verdict, turns := fired(i)
		words := text.Printable(cmp.Or(rule.Spelled, rule.Text))
		part := pagePart{"rule", words, verdict, turns, g.filePlace(rule.Source)}
		if rule.Builtin {
			part.Kind = "builtin"
		}
		g.Parts = append(g.Parts, part)
	}
	for i, message := range g.world.Texts {
		if message.Kind == machine.Message {
			verdict, turns := printed(i)
			words := text.Printable(text.Clip(message.Content, 100))
			g.Parts = append(g.Parts, pagePart{"message", words, verdict, turns, g.filePlace(message.Source)})
		}
	}
}

func (g *pageGame) room(id engine.RoomID) int {
	if i, ok := g.roomIndex[id]; ok {
		return i
	}
	return none
}

func (g *pageGame) roomNumbered(number int32) int {
	if i, ok := g.numbered[number]; ok {
		return i
	}
	return none
}

// addWay adds a way between two rooms, unless one is undefined or the way is there already.
func (g *pageGame) addWay(from, to int, direction string, opened bool) {
	if from == none || to == none {
		return
	}
	exit := pageExit{oneLine(direction), to, opened}
	same := func(other pageExit) bool { return other.To == to && other.Direction == exit.Direction }
	if !slices.ContainsFunc(g.Rooms[from].Exits, same) {
		g.Rooms[from].Exits = append(g.Rooms[from].Exits, exit)
		g.ways = append(g.ways, roommap.Way{From: from, To: to, Direction: exit.Direction, Opened: opened})
	}
}

// addExits adds the ways that are open at the start.
func (g *pageGame) addExits() {
	for _, room := range g.world.Rooms {
		for _, exit := range room.Exits {
			g.addWay(g.roomNumbered(room.Number), g.roomNumbered(exit.To), exit.Direction, false)
		}
	}
}

// finish lays out the map, once the game has all its ways.
func (g *pageGame) finish() {
	g.First = g.roomNumbered(g.world.First)
	g.Map = roommap.Draw(len(g.Rooms), max(g.First, 0), g.ways)
	g.Rooms, g.Files, g.Parts = nonNil(g.Rooms), nonNil(g.Files), nonNil(g.Parts)
}

// withoutFolders shortens the places that a sentence names in the game's files.
func (g *pageGame) withoutFolders(sentence string) string {
	for _, file := range g.Files {
		sentence = strings.ReplaceAll(sentence, file.path+":", file.Name+":")
	}
	return sentence
}

// shortPlace leaves the game's folder out of a place, since the page's heading gives it.
func (g *pageGame) shortPlace(at engine.Source) string {
	if file := g.filePlace(at).File; file != none {
		at.File = g.Files[file].Name
	}
	return at.String()
}
