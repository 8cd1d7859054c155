package roommap

// The costs of a layout. A link between neighbouring cells costs 10 * lengthCost.
const (
	lengthCost   = 3
	twoWayWeight = 400 // for each axis on which a link with opposite directions is wrong
	oneWayWeight = 110 // the same for a link that is one-way or bent
	climbCost    = 30  // for stairs up that do not lead up the page
	blockedCost  = 160 // for a room in the way of a link
	crossingCost = 60
	extentCost   = 10 // for each unit by which a window must grow to show the map
)

// A layout holds rooms in cells, and knows what each adds to the cost of the layout.
type layout struct {
	at           []Point
	placed       []bool
	roomIn       map[Point]int
	constraints  [][]constraint // for each room
	centre       Point          // distance from it has a small cost, which keeps the map compact
	cellsCounted int            // cells of links counted so far, as a measure of work

	// links and rooms count what covers each half cell, so that crossings are cheap to find.
	// The grid wraps round at its edges, so on a vast map distant links may seem to cross.
	links, rooms [gridSize * gridSize]int32
}

const gridSize = 256

func halfCell(p Point) int { return p.Y&(gridSize-1)*gridSize + p.X&(gridSize-1) }

func newLayout(rooms int, links []*Link) *layout {
	constraints := make([][]constraint, rooms)
	for _, link := range links {
		c := newConstraint(link)
		constraints[c.from] = append(constraints[c.from], c)
		constraints[c.to] = append(constraints[c.to], c)
	}
	return emptyLayout(constraints)
}

func emptyLayout(constraints [][]constraint) *layout {
	rooms := len(constraints)
	return &layout{
		at: make([]Point, rooms), placed: make([]bool, rooms), roomIn: map[Point]int{}, constraints: constraints,
	}
}

// put places a room in a free cell, and returns the cost that this adds.
func (l *layout) put(room int, cell Point) int {
	l.at[room], l.placed[room], l.roomIn[cell] = cell, true, room
	return l.countRoom(room, 1)
}

// remove takes a room out of the layout, and returns the cost that this saves.
func (l *layout) remove(room int) int {
	l.placed[room] = false
	delete(l.roomIn, l.at[room])
	return l.countRoom(room, -1)
}

// countRoom adds a room and its links to the counts, or with a change of -1 removes them.
func (l *layout) countRoom(room int, change int32) int {
	slot := halfCell(l.at[room].times(2))
	l.rooms[slot] += change
	away := l.at[room].minus(l.centre).length()
	cost := blockedCost*int(l.links[slot]) + min(away*away/150, away)
	for _, c := range l.constraints[room] {
		if other, _ := c.seenFrom(room); l.placed[other] {
			cost += c.penalty(l.at[c.to].minus(l.at[c.from])) + l.countLink(l.at[c.from], l.at[c.to], change)
		}
	}
	return cost
}

// penalty is the cost of a link's length and direction.
func (c constraint) penalty(actual Point) int {
	wrong := actual.signs().minus(c.step)
	cost := lengthCost*actual.length() + c.weight*(abs(wrong.X)+abs(wrong.Y))
	if c.step.zero() && c.climb != 0 {
		cost += climbCost * abs(sign(actual.Y)-c.climb)
	}
	return cost
}

// countLink counts a straight link at each half cell that it passes, and returns the cost of what it meets.
func (l *layout) countLink(from, to Point, change int32) (cost int) {
	span := to.minus(from)
	steps := span.chebyshev()
	l.cellsCounted += steps
	for i := 1; i < 2*steps; i++ {
		slot := halfCell(from.times(2).plus(Point{span.X * i / steps, span.Y * i / steps}))
		others := min(l.links[slot], l.links[slot]+change)
		l.links[slot] += change
		cost += crossingCost*int(others) + blockedCost*int(l.rooms[slot])
	}
	return cost
}

// shift moves rooms together into cells that are free or their own, and returns the change in cost.
func (l *layout) shift(rooms []int, step Point) (change int) {
	for _, room := range rooms {
		change -= l.remove(room)
	}
	for _, room := range rooms {
		change += l.put(room, l.at[room].plus(step))
	}
	return change
}

// breadthFirst returns a room and all that can be reached from it through its successors, in the order found.
func breadthFirst(room int, successors func(room int, add func(int))) []int {
	found, seen := []int{room}, map[int]bool{room: true}
	add := func(other int) {
		if !seen[other] {
			found, seen[other] = append(found, other), true
		}
	}
	for i := 0; i < len(found); i++ {
		successors(found[i], add)
	}
	return found
}

// pushed returns the rooms that must go with one that moves a cell along an axis:
// those in its way, and those whose links would otherwise point wrongly.
func (l *layout) pushed(room int, step Point) []int {
	return breadthFirst(room, func(room int, add func(int)) {
		if other, taken := l.roomIn[l.at[room].plus(step)]; taken {
			add(other)
		}
		for _, c := range l.constraints[room] {
			other, wanted := c.seenFrom(room)
			actual := l.at[other].minus(l.at[room])
			if l.placed[other] && actual.signs() == wanted && actual.minus(step).signs() != wanted {
				add(other)
			}
		}
	})
}

// cluster returns a room and all the others that compass links join to it.
func (l *layout) cluster(room int) []int {
	return breadthFirst(room, func(room int, add func(int)) {
		for _, c := range l.constraints[room] {
			if other, step := c.seenFrom(room); !step.zero() {
				add(other)
			}
		}
	})
}

// takeTotalCost returns the cost of the whole layout, and empties the layout.
func (l *layout) takeTotalCost() (cost int) {
	least, most := l.bounds()
	size := most.minus(least)
	for room, placed := range l.placed {
		if placed {
			cost += l.remove(room)
		}
	}
	// A window is about a third wider than it is high.
	return cost + extentCost*max(size.X*cellWidth*3/4, size.Y*cellHeight)
}

// bounds returns the least and greatest coordinates in use.
func (l *layout) bounds() (least, most Point) {
	first := true
	for cell := range l.roomIn {
		if first {
			least, most, first = cell, cell, false
		}
		least, most = Point{min(least.X, cell.X), min(least.Y, cell.Y)}, Point{max(most.X, cell.X), max(most.Y, cell.Y)}
	}
	return least, most
}
