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
	for _, room := range x.world.Rooms {
		for _, exit := range room.Exits {
			if defined[exit.To] {
				known[learn.Passage{From: room.Number, To: exit.To}] = true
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

// wayOf returns the direction or else the command that takes a passage, or nothing if the game moves the player by itself.
func wayOf(model *learn.Model, passage learn.Passage) string {
	way, best := "", 0
	prompt := slices.IndexFunc(model.Points, func(p *learn.Point) bool { return p.Kind == learn.Waiting && p.At.Room == passage.From })
	for _, point := range model.Points {
		for i := 0; prompt >= 0 && point.At.Room == passage.From && i < len(point.Moves); i++ {
			if move := point.Moves[i]; move.Words != nil && model.Points[move.To].At.Room == passage.To {
				if phrase, cost := model.Spell(int32(prompt), move); way == "" || cost < best {
					way, best = phrase, cost
				}
			}
		}
	}
	if bare := strings.TrimPrefix(way, "go "); slices.Contains(compass, bare) {
		return bare
	}
	return way
}
