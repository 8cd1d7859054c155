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
	l.Out = plainest(there, back)
	l.Back = plainest(back, []Way{{Direction: l.Out}})
	isExit := func(way Way) bool { return !way.Opened }
	l.Opened = !slices.ContainsFunc(there, isExit) || !l.OneWay && !slices.ContainsFunc(back, isExit)
	return l
}

// plainest returns the direction that is best drawn: a compass direction with its opposite, any other, stairs, a command.
func plainest(ways, returns []Way) (direction string) {
	opposites := map[Point]bool{}
	for _, way := range returns {
		opposites[compass[way.Direction].times(-1)] = true
	}
	best := -1
	for _, way := range ways {
		merit := 0
		switch step := compass[way.Direction]; {
		case !step.zero() && opposites[step]:
			merit = 3
		case !step.zero():
			merit = 2
		case climbs[way.Direction] != 0:
			merit = 1
		}
		if merit > best {
			best, direction = merit, way.Direction
		}
	}
	return direction
}

// uncluttered leaves out the links of a magic word or a timer that leads to one room from all over the game.
func uncluttered(links []Link) []*Link {
	const mostJumps = 4
	// A rule that fires on any command may be listed under a direction, so a direction alone does not make a link real.
	jumps := func(l Link) bool { return l.OneWay && (l.Opened || compass[l.Out].zero() && climbs[l.Out] == 0) }
	arrivals := map[int]int{}
	for _, l := range links {
		if jumps(l) {
			arrivals[l.To]++
		}
	}
	var drawn []*Link
	for i, l := range links {
		if !jumps(l) || arrivals[l.To] <= mostJumps {
			drawn = append(drawn, &links[i])
		}
	}
	return drawn
}

// A tie is what a link asks of the layout.
type tie struct {
	from, to int
	step     Point // where to should lie, seen from from; zero if the compass does not say
	climb    int   // likewise for stairs, in y alone
	weight   int   // the cost of ignoring step, for each axis
}

func newTie(l *Link) tie {
	out, back := compass[l.Out], compass[l.Back]
	t := tie{from: l.From, to: l.To, step: out.minus(back).signs(), climb: sign(climbs[l.Out] - climbs[l.Back])}
	switch {
	case t.step.zero():
	case out == back.times(-1):
		t.weight = firmWeight
	default:
		t.weight = looseWeight
	}
	return t
}

// seenFrom returns the other room, and the step that should lead there.
func (t tie) seenFrom(room int) (other int, step Point) {
	if room == t.from {
		return t.to, t.step
	}
	return t.from, t.step.times(-1)
}
