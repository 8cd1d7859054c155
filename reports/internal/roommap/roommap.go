// Package roommap lays out a game's rooms on a grid, by compass direction, and routes the links between them.
//
// Games are not drawn to scale, and many cannot be drawn flat at all, so no
// direction is a hard rule. Rooms are first placed by walking the compass
// links. The layout is then improved by simulated annealing, with a cost for
// wrong directions, long links and crossings. Last, A* finds each link a way
// round the rooms. A link always leaves a room on the side that its direction names,
// so the map stays true even where the layout could not.
//
// All arithmetic is in integers, so a game has the same map on every machine.
package roommap

import "strings"

// Sizes are in units, the spacing of the lanes that links run in.
const (
	RoomWidth  = 8
	RoomHeight = 4

	gap        = 3
	cellWidth  = RoomWidth + gap
	cellHeight = RoomHeight + gap
)

// Point is a place or a step, with y growing southwards.
type Point struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// Way leads from one room to another, both by index. Direction is "north" and so on, "up", "down", or a command.
type Way struct {
	From, To  int
	Direction string
	Opened    bool
}

// Link stands for all the ways between two rooms.
type Link struct {
	From int `json:"from"`
	To   int `json:"to"`
	// Out is the direction from From, and Back the one from To unless the link is OneWay.
	Out    string `json:"out"`
	Back   string `json:"back"`
	OneWay bool   `json:"oneWay"`
	// Opened says that, in at least one direction, there is no exit at the start.
	Opened bool `json:"opened"`
	// Path is the corners of its line. It is empty if the link would only clutter the map.
	Path []Point `json:"path"`
}

// Map is a finished layout.
type Map struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	// Rooms holds the top left corner of each room.
	Rooms []Point `json:"rooms"`
	Links []Link  `json:"links"`
}

// Draw lays out a number of rooms, working outwards from the first one that the player is in.
func Draw(rooms, first int, ways []Way) Map {
	m := Map{Rooms: []Point{}, Links: join(ways)}
	if rooms == 0 {
		return m
	}
	drawn := withoutTeleports(m.Links)
	for _, cell := range arrange(rooms, first, drawn) {
		corner := Point{gap + cell.X*cellWidth, gap + cell.Y*cellHeight}
		m.Rooms = append(m.Rooms, corner)
		m.Width, m.Height = max(m.Width, corner.X+cellWidth), max(m.Height, corner.Y+cellHeight)
	}
	routeAll(&m, drawn)
	return m
}

var compass = map[string]Point{
	"north": {0, -1}, "northeast": {1, -1}, "east": {1, 0}, "southeast": {1, 1},
	"south": {0, 1}, "southwest": {-1, 1}, "west": {-1, 0}, "northwest": {-1, -1},
}

// stairs holds the step in y that a reader expects of "up" and "down".
var stairs = map[string]int{"up": -1, "down": 1}

var abbreviations = map[string]string{
	"n": "north", "ne": "northeast", "e": "east", "se": "southeast",
	"s": "south", "sw": "southwest", "w": "west", "nw": "northwest",
	"u": "up", "d": "down",
}

// Direction returns the direction that a command such as "n" or "go north" names, or else the command.
func Direction(command string) string {
	word := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(command)), "go ")
	if whole, ok := abbreviations[word]; ok {
		return whole
	}
	if !compass[word].zero() || stairs[word] != 0 {
		return word
	}
	return command
}

// Opposite returns the direction that leads back, or "" if the direction is not of the compass, up or down.
func Opposite(direction string) string {
	for name, step := range compass {
		if step == compass[direction].times(-1) {
			return name
		}
	}
	return map[string]string{"up": "down", "down": "up"}[direction]
}

func (p Point) plus(q Point) Point  { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) minus(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) times(n int) Point   { return Point{p.X * n, p.Y * n} }
func (p Point) signs() Point        { return Point{sign(p.X), sign(p.Y)} }
func (p Point) zero() bool          { return p == Point{} }

// chebyshev is the length of a step when a diagonal counts as one.
func (p Point) chebyshev() int { return max(abs(p.X), abs(p.Y)) }

// length is ten times the length of a step, roughly.
func (p Point) length() int { return 10*p.chebyshev() + 5*min(abs(p.X), abs(p.Y)) }

func abs(n int) int  { return max(n, -n) }
func sign(n int) int { return max(-1, min(n, 1)) }
