package roommap

import (
	"iter"
	"slices"
)

// placeAll makes a first layout of the rooms that have links, one district at a time.
func (b *board) placeAll(first int) {
	sketch := &board{at: make([]Point, len(b.at)), placed: make([]bool, len(b.at)), roomIn: map[Point]int{}, ties: b.ties}
	for i := range b.at {
		start := (first + i) % len(b.at)
		if b.placed[start] || len(b.ties[start]) == 0 {
			continue
		}
		for _, room := range b.connected(start) {
			if !b.placed[room] {
				district := sketch.walk(room)
				b.attach(district, sketch.at)
				for _, room := range district {
					sketch.lift(room)
				}
			}
		}
	}
}

func (b *board) connected(room int) []int {
	return gather(room, func(room int, add func(int)) {
		for _, t := range b.ties[room] {
			other, _ := t.seenFrom(room)
			add(other)
		}
	})
}

// walk lays out a room's district on an empty board, trusting firm links first, and returns its rooms.
func (b *board) walk(start int) []int {
	b.put(start, Point{})
	rooms := []int{start}
	for firm, loose := 0, 0; loose < len(rooms); {
		if firm < len(rooms) {
			rooms = append(rooms, b.placeNeighbours(rooms[firm], firmWeight)...)
			firm++
		} else {
			rooms = append(rooms, b.placeNeighbours(rooms[loose], looseWeight)...)
			loose++
		}
	}
	return rooms
}

// placeNeighbours puts each new neighbour of a room in the next cell, and pushes aside what is there.
func (b *board) placeNeighbours(room, weight int) (added []int) {
	for _, t := range b.ties[room] {
		other, step := t.seenFrom(room)
		if t.weight != weight || b.placed[other] {
			continue
		}
		cell := b.at[room].plus(step)
		if occupant, taken := b.roomIn[cell]; taken {
			if step.X != 0 {
				step.Y = 0
			}
			b.shift(b.pushed(occupant, step), step)
		}
		b.put(other, cell)
		added = append(added, other)
	}
	return added
}

// attach puts a district, in the shape given, where it costs least near a room that leads to it.
func (b *board) attach(district []int, shape []Point) {
	near := b.centre
	for _, t := range b.ties[district[0]] {
		if other, _ := t.seenFrom(district[0]); b.placed[other] {
			near = b.at[other]
			break
		}
	}
	origin := near.minus(shape[district[0]])
	const farthest, ringsCompared = 16, 3
	var best Point
	least, found := 0, false
	for radius, last := 0, farthest; radius <= last; radius++ {
		for step := range ring(radius) {
			if cost, fits := b.try(district, shape, origin.plus(step)); fits && (!found || cost < least) {
				best, least, found, last = origin.plus(step), cost, true, min(last, radius+ringsCompared)
			}
		}
	}
	if !found {
		_, most := b.bounds()
		top := slices.MinFunc(district, func(p, q int) int { return shape[p].Y - shape[q].Y })
		best = Point{origin.X, most.Y + 1 - shape[top].Y}
	}
	for _, room := range district {
		b.put(room, shape[room].plus(best))
	}
}

// try returns what a district would cost at an offset.
func (b *board) try(district []int, shape []Point, offset Point) (cost int, fits bool) {
	for _, room := range district {
		if _, taken := b.roomIn[shape[room].plus(offset)]; taken {
			return 0, false
		}
	}
	for _, room := range district {
		cost += b.put(room, shape[room].plus(offset))
	}
	for _, room := range district {
		b.lift(room)
	}
	return cost, true
}

// ring yields the steps of a given reach.
func ring(radius int) iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for y := -radius; y <= radius; y++ {
			for x := -radius; x <= radius; x++ {
				if step := (Point{x, y}); step.reach() == radius && !yield(step) {
					return
				}
			}
		}
	}
}

// cells returns the cell of each room, counted from zero with no empty row or column.
// Rooms without links go in rows at the foot.
func (b *board) cells() []Point {
	var columns, rows []int
	for cell := range b.roomIn {
		columns, rows = append(columns, cell.X), append(rows, cell.Y)
	}
	slices.Sort(columns)
	slices.Sort(rows)
	columns, rows = slices.Compact(columns), slices.Compact(rows)

	width := max(len(columns), 3)
	for width*width < len(b.at)-len(b.roomIn) {
		width++
	}
	cells, lone := make([]Point, len(b.at)), 0
	for room, at := range b.at {
		if b.placed[room] {
			cells[room].X, _ = slices.BinarySearch(columns, at.X)
			cells[room].Y, _ = slices.BinarySearch(rows, at.Y)
		} else {
			cells[room] = Point{lone % width, len(rows) + lone/width}
			lone++
		}
	}
	return cells
}
