package roommap

import "slices"

// join merges the ways between each pair of rooms into one link. A way from a room to itself has none.
func join(ways []Way) []Link {
	between := map[[2]int][]Way{}
	for _, way := range ways {
		pair := [2]int{way.From, way.To}
		between[pair] = append(between[pair], way)
	}
	links := []Link{}
	for _, way := range ways {
		there, back := [2]int{way.From, way.To}, [2]int{way.To, way.From}
		if way.From != way.To && between[there] != nil {
			links = append(links, link(between[there], between[back]))
			delete(between, there)
			delete(between, back)
		}
	}
	return links
}

func link(there, back []Way) Link {
	l := Link{From: there[0].From, To: there[0].To, OneWay: len(back) == 0, Path: []Point{}}
	l.Out = bestDirection(there, back)
	l.Back = bestDirection(back, []Way{{Direction: l.Out}})
	isExit := func(way Way) bool { return !way.Opened }
	l.Opened = !slices.ContainsFunc(there, isExit) || !l.OneWay && !slices.ContainsFunc(back, isExit)
	return l
}

// bestDirection chooses the direction to draw. In order of preference, that is a compass
// direction whose opposite leads back, any other compass direction, up or down, and a command.
func bestDirection(ways, returns []Way) (direction string) {
	opposites := map[Point]bool{}
	for _, way := range returns {
		opposites[compass[way.Direction].times(-1)] = true
	}
	best := -1
	for _, way := range ways {
		rank := 0
		switch step := compass[way.Direction]; {
		case !step.zero() && opposites[step]:
			rank = 3
		case !step.zero():
			rank = 2
		case stairs[way.Direction] != 0:
			rank = 1
		}
		if rank > best {
			best, direction = rank, way.Direction
		}
	}
	return direction
}

// withoutTeleports leaves out the links of a magic word or a timer that leads to one room from all over the game.
func withoutTeleports(links []Link) []*Link {
	const maxTeleports = 4
	// A rule that fires on any command may be listed under a direction, so an opened link counts even with one.
	teleports := func(l Link) bool {
		return l.OneWay && (l.Opened || compass[l.Out].zero() && stairs[l.Out] == 0)
	}
	arrivals := map[int]int{}
	for _, l := range links {
		if teleports(l) {
			arrivals[l.To]++
		}
	}
	var drawn []*Link
	for i, l := range links {
		if !teleports(l) || arrivals[l.To] <= maxTeleports {
			drawn = append(drawn, &links[i])
		}
	}
	return drawn
}

// A constraint says where a link would have its two rooms lie, relative to each other.
type constraint struct {
	from, to int
	step     Point // where to should lie, seen from from; zero if the compass does not say
	climb    int   // likewise for stairs, in y alone
	weight   int   // the cost of ignoring step, for each axis
}

func newConstraint(l *Link) constraint {
	out, back := compass[l.Out], compass[l.Back]
	c := constraint{from: l.From, to: l.To, step: out.minus(back).signs()}
	c.climb = sign(stairs[l.Out] - stairs[l.Back])
	switch {
	case c.step.zero():
	case out == back.times(-1):
		c.weight = twoWayWeight
	default:
		c.weight = oneWayWeight
	}
	return c
}

// seenFrom returns the other room, and the step that should lead there.
func (c constraint) seenFrom(room int) (other int, step Point) {
	if room == c.from {
		return c.to, c.step
	}
	return c.from, c.step.times(-1)
}
