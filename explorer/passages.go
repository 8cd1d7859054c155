package explorer

import (
	"slices"
	"strings"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/verdict"
	"awstest/internal/machine"
)

var compass = []string{"north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest", "up", "down"}

// passages lists the exits that the game starts with, and the other ways that play finds.
func passages(world *machine.World, e *evidence.Evidence) []Passage {
	list, defined, known := []Passage{}, map[int32]bool{}, map[learn.Passage]bool{}
	for _, room := range world.Rooms {
		defined[room.Number] = true
	}
	barred := barredPassages(e)
	for _, room := range world.Rooms {
		for _, exit := range room.Exits {
			if passage := (learn.Passage{From: room.Number, To: exit.To}); defined[exit.To] && !barred(passage) {
				known[passage] = true
				list = append(list, Passage{room.ID(), world.RoomID(exit.To), exit.Direction, false})
			}
		}
	}
	if e.Under == nil {
		return list
	}
	model := e.Under.Model()
	for i, passage := range model.Passages {
		if e.Under.Shown(model.PassageFact(i)) && !known[passage] && defined[passage.From] && defined[passage.To] {
			list = append(list, Passage{world.RoomID(passage.From), world.RoomID(passage.To), wayOf(model, passage), true})
		}
	}
	return list
}

// barredPassages returns a test for the passages that are proved never
// to be taken, although the player is in the room that they leave.
func barredPassages(e *evidence.Evidence) func(learn.Passage) bool {
	if v := verdict.From(e); !v.Exact() || v.Reachability().Partial {
		return func(learn.Passage) bool { return false }
	}
	model, reached, taken := e.Under.Model(), evidence.Rooms(e.Under), map[learn.Passage]bool{}
	for i, passage := range model.Passages {
		taken[passage] = e.Under.Shown(model.PassageFact(i))
	}
	return func(passage learn.Passage) bool {
		return reached[passage.From] && passage.From != passage.To && !taken[passage]
	}
}

// wayOf returns the direction or else the command that takes a passage, or nothing if the game moves the player by itself.
func wayOf(model *learn.Model, passage learn.Passage) string {
	// A passage that so many classes of command take is taken whatever is typed.
	const mostClasses = 24
	way, best, classes := "", 0, map[string]bool{}
	prompt := slices.IndexFunc(model.Points, func(p *learn.Point) bool {
		return p.Kind == learn.Waiting && p.At.Room == passage.From
	})
	for _, point := range model.Points {
		for i := 0; prompt >= 0 && point.At.Room == passage.From && i < len(point.Moves); i++ {
			if move := point.Moves[i]; move.Words != nil && model.Points[move.To].At.Room == passage.To {
				phrase, cost := model.Spell(int32(prompt), move)
				classes[phrase] = true
				if way == "" || cost < best {
					way, best = phrase, cost
				}
			}
		}
	}
	if len(classes) > mostClasses {
		return ""
	}
	if bare := strings.TrimPrefix(way, "go "); slices.Contains(compass, bare) {
		return bare
	}
	return way
}
