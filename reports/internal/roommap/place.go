package roommap

import (
	"iter"
	"slices"
)

// placeAll makes a first layout of the rooms that have links, one cluster at a time.
func (l *layout) placeAll(first int) {
	scratch := emptyLayout(l.constraints)
	for i := range l.at {
		start := (first + i) % len(l.at)
		if l.placed[start] || len(l.constraints[start]) == 0 {
			continue
		}
		for _, room := range l.connected(start) {
			if !l.placed[room] {
				cluster := scratch.placeCluster(room)
				l.attach(cluster, scratch.at)
				for _, room := range cluster {
					scratch.remove(room)
				}
			}
		}
	}
}

func (l *layout) connected(room int) []int {
	return breadthFirst(room, func(room int, add func(int)) {
		for _, c := range l.constraints[room] {
			other, _ := c.seenFrom(room)
			add(other)
		}
	})
}

// placeCluster lays out a room's cluster in an empty layout, and returns its rooms.
// It follows links with opposite directions first, since those are the most likely to fit on a flat map.
func (l *layout) placeCluster(start int) []int {
	l.put(start, Point{})
	rooms := []int{start}
	for twoWay, oneWay := 0, 0; oneWay < len(rooms); {
		if twoWay < len(rooms) {
			rooms = append(rooms, l.placeNeighbours(rooms[twoWay], twoWayWeight)...)
			twoWay++
		} else {
			rooms = append(rooms, l.placeNeighbours(rooms[oneWay], oneWayWeight)...)
			oneWay++
		}
	}
	return rooms
}

// placeNeighbours puts each new neighbour of a room in the next cell, and pushes aside what is there.
func (l *layout) placeNeighbours(room, weight int) (added []int) {
	for _, c := range l.constraints[room] {
		other, step := c.seenFrom(room)
		if c.weight != weight || l.placed[other] {
			continue
		}
		cell := l.at[room].plus(step)
		if occupant, taken := l.roomIn[cell]; taken {
			if step.X != 0 {
				step.Y = 0
			}
			l.shift(l.pushed(occupant, step), step)
		}
		l.put(other, cell)
		added = append(added, other)
	}
	return added
}

// attach puts a cluster, in the shape given, where it costs least near a room that leads to it.
func (l *layout) attach(cluster []int, shape []Point) {
	near := l.centre
	for _, c := range l.constraints[cluster[0]] {
		if other, _ := c.seenFrom(cluster[0]); l.placed[other] {
			near = l.at[other]
			break
		}
	}
	origin := near.minus(shape[cluster[0]])
	const farthest, ringsCompared = 16, 3
	var best Point
	least, found := 0, false
	for radius, last := 0, farthest; radius <= last; radius++ {
		for step := range ring(radius) {
			cost, fits := l.costAt(cluster, shape, origin.plus(step))
			if fits && (!found || cost < least) {
				best, least, found, last = origin.plus(step), cost, true, min(last, radius+ringsCompared)
			}
		}
	}
	if !found {
		_, most := l.bounds()
		top := slices.MinFunc(cluster, func(p, q int) int { return shape[p].Y - shape[q].Y })
		best = Point{origin.X, most.Y + 1 - shape[top].Y}
	}
	for _, room := range cluster {
		l.put(room, shape[room].plus(best))
	}
}

// costAt returns what a cluster would cost at an offset.
func (l *layout) costAt(cluster []int, shape []Point, offset Point) (cost int, fits bool) {
	for _, room := range cluster {
		if _, taken := l.roomIn[shape[room].plus(offset)]; taken {
			return 0, false
		}
	}
	for _, room := range cluster {
		cost += l.put(room, shape[room].plus(offset))
	}
	for _, room := range cluster {
		l.remove(room)
	}
	return cost, true
}

// ring yields the steps to the cells that form a square round the origin, at some distance.
func ring(radius int) iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for y := -radius; y <= radius; y++ {
			for x := -radius; x <= radius; x++ {
				step := Point{x, y}
				if step.chebyshev() == radius && !yield(step) {
					return
				}
			}
		}
	}
}

// cells returns the cell of each room, counted from zero with no empty row or column.
// Rooms without links go in rows at the foot.
func (l *layout) cells() []Point {
	var columns, rows []int
	for cell := range l.roomIn {
		columns, rows = append(columns, cell.X), append(rows, cell.Y)
	}
	slices.Sort(columns)
	slices.Sort(rows)
	columns, rows = slices.Compact(columns), slices.Compact(rows)

	width := max(len(columns), 3)
	for width*width < len(l.at)-len(l.roomIn) {
		width++
	}
	cells, lone := make([]Point, len(l.at)), 0
	for room, at := range l.at {
		if l.placed[room] {
			cells[room].X, _ = slices.BinarySearch(columns, at.X)
			cells[room].Y, _ = slices.BinarySearch(rows, at.Y)
		} else {
			cells[room] = Point{lone % width, len(rows) + lone/width}
			lone++
		}
	}
	return cells
}
