package learn

import (
	"context"
	"slices"

	"awstest/internal/machine"
)

// Occurrences returns, for each fact about a rule, text or object, the rooms in
// which some move shows it, whether or not play can ever take that move.
func Occurrences(ctx context.Context, config Config) (map[Fact][]int32, error) {
	config.Goal = nil
	l := newLearner(config)
	m := l.newModel()
	for _, room := range l.world.Rooms {
		m.intern(keyAt(MidTurn, config.Game.Start(machine.NewRow(l.world), room.Number)), l.dropped)
	}
	if err := m.learnAll(ctx); err != nil {
		return nil, err
	}
	rooms := map[Fact][]int32{}
	for _, point := range m.Points {
		for _, move := range slices.Concat(point.Moves, point.Sights) {
			for _, fact := range move.Facts {
				if fact < m.PassageFact(0) && !slices.Contains(rooms[fact], point.At.Room) {
					rooms[fact] = append(rooms[fact], point.At.Room)
				}
			}
		}
	}
	return rooms, nil
}
