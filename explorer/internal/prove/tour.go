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
type tour struct {
	*Proof
	// part is the strongly connected part of the map that is toured.
	part      int
	direction direction
	grown     []bool
	follow    func(*link)
	// due holds the links between rooms whose sets have grown since they were last followed.
	due     map[*link]bool
	visited map[int]bool // by rank
}

// saturate calls follow for the links of each point of the part that has grown, until none has.
func (t *tour) saturate() {
	t.due, t.visited = map[*link]bool{}, map[int]bool{}
	for t.isUnfinished() {
		clear(t.visited)
		t.visit(t.firstGrown())
	}
}

func (t *tour) isUnfinished() bool { return t.firstGrown() >= 0 && t.Err() == nil }

func (t *tour) isInPart(rank int) bool { return t.partOf(t.rooms[rank][0]) == t.part }

func (t *tour) hasGrown(rank int) bool {
	return slices.ContainsFunc(t.rooms[rank], func(point int32) bool { return t.grown[point] })
}

// firstGrown returns the rank of the room from which to start a tour, or -1.
func (t *tour) firstGrown() int {
	for i := range t.rooms {
		if rank := t.nth(i, len(t.rooms)); t.isInPart(rank) && t.hasGrown(rank) {
			return rank
		}
	}
	return -1
}

// nth counts from the end if the flow goes backwards.
func (t *tour) nth(i, length int) int {
	if t.direction == backwards {
		return length - 1 - i
	}
	return i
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
	t.eachDue(room, func(l *link) {
		end := l.end(t.direction)
		if t.partOf(end) != t.part || t.visited[t.rank[end]] {
			return
		}
		t.take(l)
		if t.grown[end] {
			t.visit(t.rank[end])
			t.closeRoom(rank)
		}
	})
	t.eachDue(room, t.take)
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
