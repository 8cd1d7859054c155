package roommap

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var directions = []string{
	"north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest", "up", "down", "xyzzy", "",
}

// flatWorld grows rooms on squared paper, so that a map with every direction right exists.
func flatWorld(random *rand.Rand, rooms int) (ways []Way) {
	cells := []Point{{}}
	for len(cells) < rooms {
		from, d := random.IntN(len(cells)), 2*random.IntN(4)
		cell := cells[from].plus(compass[directions[d]])
		to := slices.Index(cells, cell)
		if to < 0 {
			to, cells = len(cells), append(cells, cell)
		}
		ways = append(ways, Way{from, to, directions[d], false}, Way{to, from, directions[(d+4)%8], false})
	}
	return ways
}

func maze(random *rand.Rand, rooms, exits int) (ways []Way) {
	for range exits {
		ways = append(ways, Way{random.IntN(rooms), random.IntN(rooms), directions[random.IntN(len(directions))], false})
	}
	return ways
}

// checkTrue fails if a map could mislead: rooms overlap, or a line passes through a room or leaves by the wrong side.
func checkTrue(t *testing.T, m Map) {
	t.Helper()
	touches := func(p, room Point) bool {
		return room.X <= p.X && p.X <= room.X+RoomWidth && room.Y <= p.Y && p.Y <= room.Y+RoomHeight
	}
	for i, room := range m.Rooms {
		offMap := room.X < 0 || room.Y < 0 || room.X+RoomWidth > m.Width || room.Y+RoomHeight > m.Height
		if slices.Index(m.Rooms, room) != i || offMap {
			t.Fatalf("room %d at %v is on another, or off the map", i, room)
		}
	}
	for _, l := range m.Links {
		if len(l.Path) == 0 {
			continue
		}
		last := len(l.Path) - 1
		if !touches(l.Path[0], m.Rooms[l.From]) || !touches(l.Path[last], m.Rooms[l.To]) {
			t.Errorf("%+v does not join its rooms", l)
		}
		firstSteps := map[string]Point{l.Out: l.Path[1].minus(l.Path[0]), l.Back: l.Path[last-1].minus(l.Path[last])}
		for direction, step := range firstSteps {
			if want, ok := compass[direction]; ok && step.signs() != want {
				t.Errorf("%+v leaves by the wrong side", l)
			}
		}
		for i, p := 1, l.Path[0]; p != l.Path[last]; {
			p = p.plus(l.Path[i].minus(p).signs())
			if p == l.Path[i] {
				i++
			}
			if i <= last && slices.ContainsFunc(m.Rooms, func(room Point) bool { return touches(p, room) }) {
				t.Fatalf("%+v passes through a room at %v", l, p)
			}
		}
	}
}

func TestAFlatWorldIsDrawnAsItLies(t *testing.T) {
	for seed := range uint64(3) {
		m := Draw(65, 0, flatWorld(rand.New(rand.NewPCG(seed, 0)), 65))
		checkTrue(t, m)
		for _, l := range m.Links {
			if m.Rooms[l.To].minus(m.Rooms[l.From]).signs() != compass[l.Out] || len(l.Path) != 2 {
				t.Errorf("seed %d: %+v is not a straight line %s", seed, l, l.Out)
			}
		}
	}
}

func TestAMazeIsDrawnTrulyAndAlwaysAlike(t *testing.T) {
	for rooms := 1; rooms < 14; rooms += 4 {
		ways := maze(rand.New(rand.NewPCG(uint64(rooms), 0)), rooms, 2*rooms)
		m := Draw(rooms+2, 0, ways)
		checkTrue(t, m)
		if diff := cmp.Diff(m, Draw(rooms+2, 0, ways)); diff != "" {
			t.Errorf("two maps of one maze differ:\n%s", diff)
		}
		for _, l := range m.Links {
			if len(l.Path) == 0 && !compass[l.Out].zero() {
				t.Errorf("%+v is not drawn", l)
			}
		}
	}
}

func TestWaysBetweenTwoRoomsBecomeOneLink(t *testing.T) {
	got := join([]Way{
		{0, 1, "enter", true}, {0, 1, "up", false}, {0, 1, "north", false},
		{1, 0, "east", false}, {1, 0, "south", false},
		{1, 2, "down", false}, {2, 2, "west", false}, {2, 3, "east", true}, {3, 2, "west", false},
	})
	want := []Link{
		{From: 0, To: 1, Out: "north", Back: "south", Path: []Point{}},
		{From: 1, To: 2, Out: "down", OneWay: true, Path: []Point{}},
		{From: 2, To: 3, Out: "east", Back: "west", Opened: true, Path: []Point{}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestARuleThatLeadsToOneRoomFromEverywhereIsNotDrawn(t *testing.T) {
	ways := []Way{{0, 1, "east", false}}
	for room := 2; room < 10; room++ {
		ways = append(ways, Way{room, 0, directions[room+1], true})
	}
	for _, l := range Draw(10, 0, ways).Links {
		if drawn := len(l.Path) > 0; drawn == l.Opened {
			t.Errorf("%+v", l)
		}
	}
}

func TestDirection(t *testing.T) {
	for command, want := range map[string]string{
		"N": "north", "go sw": "southwest", " Go down": "down", "go away": "go away",
	} {
		if got := Direction(command); got != want {
			t.Errorf("%q is %q, want %q", command, got, want)
		}
	}
}

func TestOpposite(t *testing.T) {
	for direction, want := range map[string]string{
		"north": "south", "southwest": "northeast", "up": "down", "jump": "",
	} {
		if got := Opposite(direction); got != want {
			t.Errorf("the opposite of %q is %q, want %q", direction, got, want)
		}
	}
}

func BenchmarkDraw(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, world := range []struct {
		name  string
		rooms int
		ways  []Way
	}{
		{"flat-65", 65, flatWorld(random, 65)}, {"flat-5000", 5000, flatWorld(random, 5000)},
		{"maze-650", 650, maze(random, 650, 2000)}, {"maze-5000", 5000, maze(random, 5000, 6000)},
	} {
		b.Run(world.name, func(b *testing.B) {
			for b.Loop() {
				Draw(world.rooms, 0, world.ways)
			}
		})
	}
}
