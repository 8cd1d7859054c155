package prove

import "slices"

// direction is the way in which a flow spreads along the links.
type direction bool

const (
	forwards  direction = false
	backwards direction = true
)

// linksAt returns the links along which a point's set spreads.
func (p *Proof) linksAt(point int32, d direction) []*link {
	if d == backwards {
		return p.in[point]
	}
	return p.out[point]
}

// end returns the point whose set a link adds to.
func (l *link) end(d direction) int32 {
	if d == backwards {
		return l.from
	}
	return l.to
}

// tour is the order in which a fixpoint follows the links, which decides what it costs.
//
// It goes round the map as a player would, depth first, and closes each room both on the way out and on the way
// back. So the objects that one branch has scattered are taken into the next, and two or three tours usually do.
// Taking the rooms in a fixed order builds sets shaped by distance from the start, and those do not compress.
// For the same reason an image is always taken of a point's whole set, not of what is new in it.
//
// A strongly connected part of the map is finished before any link that leaves it is followed.
type tour struct {
	*Proof
	direction direction
	grown     []bool
	follow    func(*link)
	// due holds the links between rooms whose sets have grown since they were last followed.
	due     map[*link]bool
	visited map[int]bool // by rank
}

// saturate calls follow for the links of each point that has grown, until none has.
func (p *Proof) saturate(grown []bool, d direction, follow func(*link)) {
	t := &tour{Proof: p, direction: d, grown: grown, follow: follow, due: map[*link]bool{}, visited: map[int]bool{}}
	for p.Err() == nil {
		first := t.firstGrown()
		if t.leaveFinishedParts(first) {
			continue
		}
		if first < 0 {
			return
		}
		clear(t.visited)
		t.visit(first)
	}
}

// partOf numbers the strongly connected parts of the map in the order in which the flow passes them.
func (t *tour) partOf(point int32) int {
	part := t.parts[t.model.Points[point].At.Room]
	if t.direction == backwards {
		return -part
	}
	return part
}

func (t *tour) hasGrown(rank int) bool {
	return slices.ContainsFunc(t.rooms[rank], func(point int32) bool { return t.grown[point] })
}

// firstGrown returns the rank of the room from which to start a tour, or -1.
func (t *tour) firstGrown() int {
	first := -1
	for i := range t.rooms {
		rank := t.nth(i, len(t.rooms))
		if t.hasGrown(rank) && (first < 0 || t.partOf(t.rooms[rank][0]) < t.partOf(t.rooms[first][0])) {
			first = rank
		}
	}
	return first
}

// nth counts from the end if the flow goes backwards.
func (t *tour) nth(i, length int) int {
	if t.direction == backwards {
		return length - 1 - i
	}
	return i
}

// leaveFinishedParts follows the due links of the parts that come before a room's, or of all if its rank is -1.
// It reports whether there were any.
func (t *tour) leaveFinishedParts(next int) (found bool) {
	for _, room := range t.rooms {
		if next < 0 || t.partOf(room[0]) < t.partOf(t.rooms[next][0]) {
			t.eachDue(room, func(l *link) {
				t.take(l)
				found = true
			})
		}
	}
	return found
}

func (t *tour) eachDue(room []int32, do func(*link)) {
	for _, point := range room {
		for _, l := range t.linksAt(point, t.direction) {
			if t.due[l] && t.Err() == nil {
				do(l)
			}
		}
	}
}

func (t *tour) take(l *link) {
	delete(t.due, l)
	t.follow(l)
}

func (t *tour) visit(rank int) {
	t.visited[rank] = true
	t.closeRoom(rank)
	room := t.rooms[rank]
	staysInPart := func(l *link) bool { return t.partOf(l.end(t.direction)) == t.partOf(room[0]) }
	t.eachDue(room, func(l *link) {
		end := l.end(t.direction)
		if !staysInPart(l) || t.visited[t.rank[end]] {
			return
		}
		t.take(l)
		if t.grown[end] {
			t.visit(t.rank[end])
			t.closeRoom(rank)
		}
	})
	t.eachDue(room, func(l *link) {
		if staysInPart(l) {
			t.take(l)
		}
	})
}

// closeRoom follows the links within a room until its sets stop growing.
func (t *tour) closeRoom(rank int) {
	room := t.rooms[rank]
	for sweeps := 1; t.hasGrown(rank) && t.Err() == nil; sweeps++ {
		if sweeps == t.limits.Sweeps {
			t.err = ErrWork
		}
		for i := range room {
			if point := room[t.nth(i, len(room))]; t.grown[point] {
				t.spread(point)
			}
		}
	}
}

// spread follows a point's links within its room, and notes that the others are due.
func (t *tour) spread(point int32) {
	t.grown[point] = false
	for _, l := range t.linksAt(point, t.direction) {
		if t.rank[l.from] == t.rank[l.to] {
			t.follow(l)
		} else {
			t.due[l] = true
		}
	}
	t.maybeCollect()
}
