package roommap

import (
	"math/rand/v2"
	"slices"
)

// Effort is counted in rooms moved, so that a vast map takes no longer than a large one.
const (
	effortPerRoom   = 800
	maxAttempts     = 8
	maxEffort       = 400_000
	maxCellsCounted = 20_000_000 // bounds the work on a map with many long links
	// At first a move may add this much to the cost, to get out of a poor layout. By the end it may add nothing.
	maxThreshold = 130
)

var axes = []Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}

// arrange returns the cell of each room. It makes a few layouts, each begun from another room, and keeps the best.
func arrange(rooms, first int, links []*Link) (best []Point) {
	attempts := max(1, min(maxEffort/(effortPerRoom*rooms), maxAttempts))
	random, least := rand.New(rand.NewPCG(1, 1)), 0
	for attempt := range attempts {
		l := newLayout(rooms, links)
		l.placeAll(first + attempt*rooms/attempts)
		l.anneal(random)
		cells := l.cells()
		cost := l.takeTotalCost()
		if best == nil || cost < least {
			best, least = cells, cost
		}
	}
	return best
}

// anneal improves the layout by simulated annealing. It tries random moves, and
// keeps each one that adds less to the cost than a threshold, which falls to zero.
func (l *layout) anneal(random *rand.Rand) {
	var rooms []int
	for room, placed := range l.placed {
		if placed {
			rooms = append(rooms, room)
		}
	}
	least, most := l.bounds()
	l.centre = Point{(least.X + most.X) / 2, (least.Y + most.Y) / 2}
	effort := min(effortPerRoom*len(rooms), maxEffort)
	// A vast map gets fewer moves for each room, so it starts with a lower threshold: it could not recover from more.
	firstThreshold := maxThreshold * effort / max(effortPerRoom*len(rooms), 1)
	for left := effort; left > 0 && l.cellsCounted < maxCellsCounted; {
		moved, step := l.propose(rooms[random.IntN(len(rooms))], random)
		left -= len(moved)
		if !l.canShift(moved, step) {
			continue
		}
		threshold := random.IntN(1 + firstThreshold*max(left, 0)/effort)
		increase := l.shift(moved, step)
		if increase > threshold {
			l.shift(moved, step.times(-1))
		}
	}
}

// propose returns some rooms, starting with one given, and a step that might suit them.
func (l *layout) propose(room int, random *rand.Rand) (moved []int, step Point) {
	c := l.constraints[room][random.IntN(len(l.constraints[room]))]
	neighbour, wanted := c.seenFrom(room)
	if wanted.zero() || random.IntN(3) == 0 {
		wanted = Point{random.IntN(5) - 2, random.IntN(5) - 2}
	}
	beside := l.at[neighbour].minus(wanted).minus(l.at[room])
	nudge := axes[random.IntN(len(axes))]
	choice := random.IntN(20)
	switch {
	case choice < 6:
		return []int{room}, beside
	case choice < 9:
		return []int{room}, nudge
	case choice < 16:
		return l.pushed(room, nudge), nudge
	case choice < 18:
		return l.branch(room, neighbour), beside
	case choice < 19 && c.step.zero():
		return l.cluster(room), beside
	}
	return l.branch(room, neighbour), nudge
}

// branch returns a room and those near it that can be reached without passing through one of its neighbours.
func (l *layout) branch(room, neighbour int) []int {
	const largest = 24
	visited := 0
	return breadthFirst(room, func(room int, add func(int)) {
		visited++
		if visited > largest {
			return
		}
		for _, c := range l.constraints[room] {
			if other, _ := c.seenFrom(room); other != neighbour {
				add(other)
			}
		}
	})
}

// canShift reports whether rooms can move together without landing on any other.
func (l *layout) canShift(rooms []int, step Point) bool {
	moving := slices.Sorted(slices.Values(rooms))
	return !step.zero() && !slices.ContainsFunc(rooms, func(room int) bool {
		occupant, taken := l.roomIn[l.at[room].plus(step)]
		_, leaves := slices.BinarySearch(moving, occupant)
		return taken && !leaves
	})
}
