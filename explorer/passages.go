package explorer

import (
	"slices"
	"strings"

	"awstest/explorer/internal/learn"
)

var compass = []string{"north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest", "up", "down"}

// reportPassages lists the exits that the game starts with, and the other ways that play finds.
func (x *exploration) reportPassages() {
	defined, known := map[int32]bool{}, map[learn.Passage]bool{}
	for _, room := range x.world.Rooms {
		defined[room.Number] = true
	}
	barred := x.barred()
	for _, room := range x.world.Rooms {
		for _, exit := range room.Exits {
			if passage := (learn.Passage{From: room.Number, To: exit.To}); defined[exit.To] && !barred(passage) {
				known[passage] = true
				x.result.Passages = append(x.result.Passages, Passage{room.ID(), x.world.RoomID(exit.To), exit.Direction, false})
			}
		}
	}
	if x.seen == nil {
		return
	}
	model := x.seen.Model()
	for i, passage := range model.Passages {
		if x.seen.Shown(model.PassageFact(i)) && !known[passage] && defined[passage.From] && defined[passage.To] {
			direction := wayOf(model, passage)
			x.result.Passages = append(x.result.Passages, Passage{x.world.RoomID(passage.From), x.world.RoomID(passage.To), direction, true})
		}
	}
}

// barred returns a test for the passages that are proved never to be taken, although the player is in the room that they leave.
func (x *exploration) barred() func(learn.Passage) bool {
	if !x.exact || x.after() || x.cutShort() {
		return func(learn.Passage) bool { return false }
	}
	model, reached, taken := x.seen.Model(), roomsOf(x.seen), map[learn.Passage]bool{}
	for i, passage := range model.Passages {
		taken[passage] = x.seen.Shown(model.PassageFact(i))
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
	prompt := slices.IndexFunc(model.Points, func(p *learn.Point) bool { return p.Kind == learn.Waiting && p.At.Room == passage.From })
	for _, point := range model.Points {
		for i := 0; prompt >= 0 && point.At.Room == passage.From && i < len(point.Moves); i++ {
			if move := point.Moves[i]; move.Words != nil && model.Points[move.To].At.Room == passage.To {
				phrase, cost := model.Spell(int32(prompt), move)
				if classes[phrase] = true; way == "" || cost < best {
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
