package aqa

import "slices"

func (l *linter) lintDoors() {
	distance := l.distances()
	for i := range l.things {
		t := &l.things[i]
		if !t.isDoor() {
			continue
		}
		other := l.thingWithID(t.otherSideID())
		if t.position < other.position || !other.isDoor() {
			l.lintSides(t, other)
		}
		l.lintDirections(t, other)
		l.lintExitAgainstStatus(t, distance)
	}
}

// lintSides is called once for each door.
func (l *linter) lintSides(t, other *thing) {
	switch {
	case t.status != other.status:
		l.warn("door-mismatch", t.linted(), "status",
			"is %s, but its other side, item %d, is %s; give both the same status",
			quote(t.status), other.id, quote(other.status))
	case t.status == statuses[statusLocked] && t.lock == nil && other.lock == nil:
		l.warn("no-key", t.linted(), "",
			`is locked, and no item unlocks it; give one the result "lockunlock,%d" for use`, min(t.id, other.id))
	}
}

func (l *linter) lintDirections(t, other *thing) {
	for _, v := range []verb{verbOpen, verbClose} {
		if r := t.result(v); t.lists(v) && !slices.Contains(directions[:], r.kind) {
			l.warn("unknown-result", t.linted(), v.String(),
				"has the direction %s for %v, so no exit changes; "+
					"write north, east, south, west, up or down", quote(r.kind), v)
			return
		}
	}
	direction, to, ok := l.opening(t)
	if !ok {
		return
	}
	if l.isPlace(other.location) && other.location != to {
		l.warn("door-mismatch", t.linted(), "place",
			"opens to place %d, but its other side, item %d, is in place %d; "+
				"make them agree", to, other.id, other.location)
	}
	closing := t.result(verbClose)
	if left, _ := closing.target(); t.lists(verbClose) && (closing.kind != directions[direction] || left != 0) {
		l.warn("door-mismatch", t.linted(), "close",
			`does not shut the exit that it opens; make its result for close "%s,0"`, directions[direction])
	}
}

// lintExitAgainstStatus looks for a door whose exit contradicts its status. An exit that
// leads back towards the start lets nobody in, and closing a door leaves one anyway.
func (l *linter) lintExitAgainstStatus(t *thing, distance map[int]int) {
	direction, to, ok := l.opening(t)
	if !ok {
		return
	}
	steps, reached := distance[t.location]
	switch open := l.places[t.location-1].exits[direction] == to; {
	case open && statusOf(t.status) != statusOpen && reached && steps <= distance[to]:
		l.warn("door-and-exit-differ", t.linted(), "",
			`has the status %s, but the exit %s is open, so the player walks through it; `+
				`make that exit 0, or the status "open"`, quote(t.status), directions[direction])
	case !open && statusOf(t.status) == statusOpen:
		l.warn("door-and-exit-differ", t.linted(), "",
			`is open, but the exit %s does not lead to place %d until it is closed and opened again; `+
				`set that exit, or make the status "close"`, directions[direction], to)
	}
}

// opening returns the exit that a door opens, if it opens one.
func (g *game) opening(t *thing) (direction, to int, ok bool) {
	if a := t.actions[verbOpen]; a == nil || a.exits == nil {
		return 0, 0, false
	}
	r := t.result(verbOpen)
	to, _ = r.target()
	return slices.Index(directions[:], r.kind), to, to != 0
}

// distances returns how many moves each place is from the start, with every door open.
func (g *game) distances() map[int]int {
	distance := map[int]int{int(g.world.First): 0}
	for queue := []int{int(g.world.First)}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		destinations := slices.Clone(g.places[from-1].exits[:])
		for _, exit := range g.rooms[from-1].exits {
			if exit != noVar {
				destinations = slices.AppendSeq(destinations, g.world.Variables[exit].Values.All())
			}
		}
		for _, to := range destinations {
			if _, seen := distance[to]; !seen && to != 0 {
				distance[to], queue = distance[from]+1, append(queue, to)
			}
		}
	}
	return distance
}
