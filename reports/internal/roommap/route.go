package roommap

import (
	"container/heap"
	"slices"
)

// The costs of a line. A step of one unit costs 10.
const (
	slantCost   = 3  // on top of the length of a diagonal step
	turnCost    = 14 // for each eighth of a circle
	sharedCost  = 30 // for each point that another line passes
	takenCost   = 200
	offSideCost = 25 // for a door that is not where a reader would look first
)

// A search gives up after so many steps, and its link is left undrawn. Once all
// searches together have taken maxSteps, only the easy links are drawn.
const (
	stepsPerLink = 15_000
	stepsWhenLow = 25
	maxSteps     = 250_000
)

// headings go round the compass, so that neighbours differ by an eighth of a circle.
var headings = [8]Point{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}

// A door is a point on a room's wall, with the step that leads out of it.
type door struct {
	at, out Point
	cost    int
}

// plainDoors are those that a link without a compass direction may use, from a room's top left corner.
var plainDoors = []door{
	// The middle of each wall.
	{Point{4, 0}, Point{0, -1}, 0}, {Point{4, 4}, Point{0, 1}, 0},
	{Point{0, 2}, Point{-1, 0}, 0}, {Point{8, 2}, Point{1, 0}, 0},
	// To each side of the middle.
	{Point{2, 0}, Point{0, -1}, 2}, {Point{6, 0}, Point{0, -1}, 2},
	{Point{2, 4}, Point{0, 1}, 2}, {Point{6, 4}, Point{0, 1}, 2},
	{Point{0, 1}, Point{-1, 0}, 2}, {Point{0, 3}, Point{-1, 0}, 2},
	{Point{8, 1}, Point{1, 0}, 2}, {Point{8, 3}, Point{1, 0}, 2},
}

// A router finds lines for links, keeping them off the rooms and as far as it can off one another.
type router struct {
	*Map
	corners map[Point]bool
	used    map[Point]bool // by a line, or kept for one
	steps   int
}

// routeAll gives links their paths, the shortest first so that they stay straight.
func routeAll(m *Map, links []*Link) {
	r := router{Map: m, corners: map[Point]bool{}, used: map[Point]bool{}}
	for _, corner := range m.Rooms {
		r.corners[corner] = true
	}
	for _, l := range links {
		r.reserveDoor(l.From, compass[l.Out])
		r.reserveDoor(l.To, compass[l.Back])
	}
	length := func(l *Link) int { return m.Rooms[l.To].minus(m.Rooms[l.From]).length() }
	slices.SortStableFunc(links, func(a, b *Link) int { return length(a) - length(b) })
	for _, l := range links {
		points := r.search(r.doors(l.From, l.Out, l.Back), r.doors(l.To, l.Back, l.Out))
		for i, p := range points {
			r.used[p] = true
			if i == 0 || i == len(points)-1 || p.minus(points[i-1]) != points[i+1].minus(p) {
				l.Path = append(l.Path, p)
			}
		}
	}
}

func (r *router) compassDoor(room int, out Point) door {
	return door{at: r.Rooms[room].plus(Point{(out.X + 1) * RoomWidth / 2, (out.Y + 1) * RoomHeight / 2}), out: out}
}

func (r *router) reserveDoor(room int, out Point) {
	if !out.zero() {
		d := r.compassDoor(room, out)
		r.used[d.at], r.used[d.at.plus(out)] = true, true
	}
}

// doors returns where a link may meet a room, given its direction from there and from the other end.
func (r *router) doors(room int, direction, opposite string) []door {
	if out := compass[direction]; !out.zero() {
		return []door{r.compassDoor(room, out)}
	}
	var doors []door
	for _, d := range plainDoors {
		d.at = d.at.plus(r.Rooms[room])
		if climb := stairs[direction]; climb != 0 && d.out.Y != climb {
			d.cost += offSideCost
		}
		doors = append(doors, d)
	}
	if facing := compass[opposite].times(-1); !facing.zero() {
		doors = append(doors, r.compassDoor(room, facing))
	}
	for i, d := range doors {
		if r.used[d.at] {
			doors[i].cost += takenCost
		}
	}
	return doors
}

// isFree reports whether a line may pass a point.
func (r *router) isFree(p Point) bool {
	if p.X < 1 || p.Y < 1 || p.X >= r.Width || p.Y >= r.Height {
		return false
	}
	within := Point{(p.X - gap + cellWidth) % cellWidth, (p.Y - gap + cellHeight) % cellHeight}
	return within.X > RoomWidth || within.Y > RoomHeight || !r.corners[p.minus(within)]
}

// A pathNode is a state of the search: the end of a line so far, linked to the point before it.
type pathNode struct {
	at             Point
	heading        int
	cost, estimate int
	arrived        bool
	before         *pathNode
}

// search returns every point of a cheap line between two sets of doors, by A*.
func (r *router) search(from, to []door) []Point {
	var queue frontier
	add := func(node *pathNode) {
		if !node.arrived {
			// Overrating the distance a little makes the search for a long line far shorter.
			node.estimate = distance(node.at, to) * 5 / 4
		}
		heap.Push(&queue, node)
	}
	for _, d := range from {
		start := &pathNode{at: d.at}
		add(&pathNode{at: d.at.plus(d.out), heading: slices.Index(headings[:], d.out), cost: d.cost, before: start})
	}
	limit := r.steps + max(min(stepsPerLink, maxSteps-r.steps), stepsWhenLow)
	for seen := map[[3]int]bool{}; len(queue) > 0 && r.steps < limit; {
		node := heap.Pop(&queue).(*pathNode)
		if node.arrived {
			return node.points()
		}
		if key := [3]int{node.at.X, node.at.Y, node.heading}; !seen[key] {
			seen[key] = true
			r.steps++
			r.extend(node, to, add)
		}
	}
	return nil
}

// extend offers each next step of a line. It never turns by more than a right angle.
func (r *router) extend(node *pathNode, to []door, add func(*pathNode)) {
	for turn := -2; turn <= 2; turn++ {
		heading := (node.heading + turn + len(headings)) % len(headings)
		step := headings[heading]
		at, cost := node.at.plus(step), node.cost+step.length()+slantCost*abs(step.X*step.Y)+turnCost*abs(turn)
		if i := slices.IndexFunc(to, func(d door) bool { return d.at == at && d.out == step.times(-1) }); i >= 0 {
			add(&pathNode{at: at, cost: cost + to[i].cost, arrived: true, before: node})
		} else if r.isFree(at) {
			if r.used[at] {
				cost += sharedCost
			}
			add(&pathNode{at: at, heading: heading, cost: cost, before: node})
		}
	}
}

// distance is the least that it can cost to go from a point through one of some doors.
func distance(p Point, doors []door) int {
	least := doors[0].at.minus(p).length() + doors[0].cost
	for _, d := range doors[1:] {
		least = min(least, d.at.minus(p).length()+d.cost)
	}
	return least
}

func (node *pathNode) points() (points []Point) {
	for ; node != nil; node = node.before {
		points = append(points, node.at)
	}
	slices.Reverse(points)
	return points
}

// frontier is a heap, with the most promising node on top.
type frontier []*pathNode

func (q frontier) Len() int           { return len(q) }
func (q frontier) Less(i, j int) bool { return q[i].cost+q[i].estimate < q[j].cost+q[j].estimate }
func (q frontier) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *frontier) Push(node any)     { *q = append(*q, node.(*pathNode)) }

func (q *frontier) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
