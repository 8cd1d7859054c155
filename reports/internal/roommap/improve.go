package roommap

import (
	"math/rand/v2"
	"slices"
)

// Effort is counted in rooms moved, so that a vast map takes no longer than a large one.
const (
	effortPerRoom = 800
	mostAttempts  = 8
	mostEffort    = 400_000
	mostTraced    = 20_000_000 // a tangle of long links is given up sooner
	// At first a move may add this much to the cost, to get out of a poor layout. By the end it may add nothing.
	firstTolerance = 130
)

var axes = []Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}

// arrange returns the cell of each room. It makes a few layouts, each begun from another room, and keeps the best.
func arrange(rooms, first int, links []*Link) (best []Point) {
	attempts := max(1, min(mostEffort/(effortPerRoom*rooms), mostAttempts))
	random, least := rand.New(rand.NewPCG(1, 1)), 0
	for attempt := range attempts {
		b := newBoard(rooms, links)
		b.placeAll(first + attempt*rooms/attempts)
		b.improve(random)
		cells := b.cells()
		if cost := b.total(); best == nil || cost < least {
			best, least = cells, cost
		}
	}
	return best
}

// improve tries moves at random, and keeps those that make the layout better or not much worse.
func (b *board) improve(random *rand.Rand) {
	var rooms []int
	for room, placed := range b.placed {
		if placed {
			rooms = append(rooms, room)
		}
	}
	least, most := b.bounds()
	b.centre = Point{(least.X + most.X) / 2, (least.Y + most.Y) / 2}
	effort := min(effortPerRoom*len(rooms), mostEffort)
	// With too little effort to settle again, a layout is better not shaken.
	hottest := firstTolerance * effort / max(effortPerRoom*len(rooms), 1)
	for left := effort; left > 0 && b.traced < mostTraced; {
		moved, step := b.propose(rooms[random.IntN(len(rooms))], random)
		left -= len(moved)
		if !b.clear(moved, step) {
			continue
		}
		if tolerance := random.IntN(1 + hottest*max(left, 0)/effort); b.shift(moved, step) > tolerance {
			b.shift(moved, step.times(-1))
		}
	}
}

// propose returns some rooms, starting with one given, and a step that might suit them.
func (b *board) propose(room int, random *rand.Rand) (moved []int, step Point) {
	t := b.ties[room][random.IntN(len(b.ties[room]))]
	neighbour, wanted := t.seenFrom(room)
	if wanted.zero() || random.IntN(3) == 0 {
		wanted = Point{random.IntN(5) - 2, random.IntN(5) - 2}
	}
	beside := b.at[neighbour].minus(wanted).minus(b.at[room])
	nudge := axes[random.IntN(len(axes))]
	switch choice := random.IntN(20); {
	case choice < 6:
		return []int{room}, beside
	case choice < 9:
		return []int{room}, nudge
	case choice < 16:
		return b.pushed(room, nudge), nudge
	case choice < 18:
		return b.branch(room, neighbour), beside
	case choice < 19 && t.step.zero():
		return b.district(room), beside
	}
	return b.branch(room, neighbour), nudge
}

// branch returns the rooms near one that are reached without passing a neighbour.
func (b *board) branch(room, neighbour int) []int {
	const largest = 24
	visited := 0
	return gather(room, func(room int, add func(int)) {
		if visited++; visited > largest {
			return
		}
		for _, t := range b.ties[room] {
			if other, _ := t.seenFrom(room); other != neighbour {
				add(other)
			}
		}
	})
}

// clear reports whether rooms can move together without landing on any other.
func (b *board) clear(rooms []int, step Point) bool {
	moving := slices.Sorted(slices.Values(rooms))
	return !step.zero() && !slices.ContainsFunc(rooms, func(room int) bool {
		occupant, taken := b.roomIn[b.at[room].plus(step)]
		_, leaves := slices.BinarySearch(moving, occupant)
		return taken && !leaves
	})
}
