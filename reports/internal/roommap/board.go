package roommap

// The costs of a layout. A link between neighbouring cells costs 10 * lengthCost.
const (
	lengthCost   = 3
	firmWeight   = 400 // for each axis on which a link with opposite directions is wrong
	looseWeight  = 110 // the same for a link that is one-way or bent
	climbCost    = 30  // for stairs up that do not lead up the page
	blockedCost  = 160 // for a room in the way of a link
	crossingCost = 60
	extentCost   = 10 // for each unit by which a window must grow to show the map
)

// A board holds rooms in cells, and knows what each adds to the cost of the layout.
type board struct {
	at     []Point
	placed []bool
	roomIn map[Point]int
	ties   [][]tie // for each room
	centre Point   // rooms are drawn gently towards it
	traced int     // cells of links counted so far, as a measure of work

	// Links and rooms are counted at each half cell. The counts wrap round, which only misleads on a vast map.
	links, rooms [wrap * wrap]int32
}

const wrap = 256

func halfCell(p Point) int { return p.Y&(wrap-1)*wrap + p.X&(wrap-1) }

func newBoard(rooms int, links []*Link) *board {
	b := &board{at: make([]Point, rooms), placed: make([]bool, rooms), roomIn: map[Point]int{}, ties: make([][]tie, rooms)}
	for _, l := range links {
		t := newTie(l)
		b.ties[t.from], b.ties[t.to] = append(b.ties[t.from], t), append(b.ties[t.to], t)
	}
	return b
}

// put places a room in a free cell, and returns the cost that this adds.
func (b *board) put(room int, cell Point) int {
	b.at[room], b.placed[room], b.roomIn[cell] = cell, true, room
	return b.count(room, 1)
}

// lift takes a room off the board, and returns the cost that this saves.
func (b *board) lift(room int) int {
	b.placed[room] = false
	delete(b.roomIn, b.at[room])
	return b.count(room, -1)
}

// count adds a room and its links to the counts, or with a change of -1 removes them.
func (b *board) count(room int, change int32) int {
	spot := halfCell(b.at[room].times(2))
	b.rooms[spot] += change
	away := b.at[room].minus(b.centre).length()
	cost := blockedCost*int(b.links[spot]) + min(away*away/150, away)
	for _, t := range b.ties[room] {
		if other, _ := t.seenFrom(room); b.placed[other] {
			cost += t.strain(b.at[t.to].minus(b.at[t.from])) + b.trace(b.at[t.from], b.at[t.to], change)
		}
	}
	return cost
}

// strain is the cost of a link's length and direction.
func (t tie) strain(actual Point) int {
	wrong := actual.signs().minus(t.step)
	cost := lengthCost*actual.length() + t.weight*(abs(wrong.X)+abs(wrong.Y))
	if t.step.zero() && t.climb != 0 {
		cost += climbCost * abs(sign(actual.Y)-t.climb)
	}
	return cost
}

// trace counts a straight link at each half cell that it passes, and returns the cost of what it meets.
func (b *board) trace(from, to Point, change int32) (cost int) {
	span := to.minus(from)
	steps := span.reach()
	b.traced += steps
	for i := 1; i < 2*steps; i++ {
		spot := halfCell(from.times(2).plus(Point{span.X * i / steps, span.Y * i / steps}))
		others := min(b.links[spot], b.links[spot]+change)
		b.links[spot] += change
		cost += crossingCost*int(others) + blockedCost*int(b.rooms[spot])
	}
	return cost
}

// shift moves rooms together into cells that are free or their own, and returns the change in cost.
func (b *board) shift(rooms []int, step Point) (change int) {
	for _, room := range rooms {
		change -= b.lift(room)
	}
	for _, room := range rooms {
		change += b.put(room, b.at[room].plus(step))
	}
	return change
}

// gather returns a room and all that follow from it, in the order found.
func gather(room int, followers func(room int, add func(int))) []int {
	found, seen := []int{room}, map[int]bool{room: true}
	add := func(other int) {
		if !seen[other] {
			found, seen[other] = append(found, other), true
		}
	}
	for i := 0; i < len(found); i++ {
		followers(found[i], add)
	}
	return found
}

// pushed returns the rooms that must go with one that moves a cell along an axis:
// those in its way, and those whose links would otherwise point wrongly.
func (b *board) pushed(room int, step Point) []int {
	return gather(room, func(room int, add func(int)) {
		if other, taken := b.roomIn[b.at[room].plus(step)]; taken {
			add(other)
		}
		for _, t := range b.ties[room] {
			other, wanted := t.seenFrom(room)
			if actual := b.at[other].minus(b.at[room]); b.placed[other] && actual.signs() == wanted && actual.minus(step).signs() != wanted {
				add(other)
			}
		}
	})
}

// district returns the rooms that compass links join to one.
func (b *board) district(room int) []int {
	return gather(room, func(room int, add func(int)) {
		for _, t := range b.ties[room] {
			if other, step := t.seenFrom(room); !step.zero() {
				add(other)
			}
		}
	})
}

// total returns the cost of the whole layout, and empties the board.
func (b *board) total() (cost int) {
	least, most := b.bounds()
	size := most.minus(least)
	for room, placed := range b.placed {
		if placed {
			cost += b.lift(room)
		}
	}
	// A window is about a third wider than it is high.
	return cost + extentCost*max(size.X*cellWidth*3/4, size.Y*cellHeight)
}

// bounds returns the least and greatest coordinates in use.
func (b *board) bounds() (least, most Point) {
	first := true
	for cell := range b.roomIn {
		if first {
			least, most, first = cell, cell, false
		}
		least, most = Point{min(least.X, cell.X), min(least.Y, cell.Y)}, Point{max(most.X, cell.X), max(most.Y, cell.Y)}
	}
	return least, most
}
