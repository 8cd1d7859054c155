package prove

import (
	"slices"

	"awstest/explorer/internal/learn"
)

// mapParts gives each room the number of its strongly connected part of the map, by Tarjan's algorithm.
// No move but a shortcut leads to a part with a lower number.
func mapParts(model *learn.Model) map[int32]int {
	exits := exitsOf(model)
	parts, order, lowest := map[int32]int{}, map[int32]int{}, map[int32]int{}
	var open []int32
	var visit func(room int32)
	visit = func(room int32) {
		order[room] = len(order) + 1
		lowest[room] = order[room]
		first := len(open)
		open = append(open, room)
		for _, next := range exits[room] {
			if order[next] == 0 {
				visit(next)
			}
			if _, closed := parts[next]; !closed {
				lowest[room] = min(lowest[room], lowest[next])
			}
		}
		if lowest[room] == order[room] {
			part := -len(parts)
			for _, member := range open[first:] {
				parts[member] = part
			}
			open = open[:first]
		}
	}
	for _, point := range model.Points {
		if order[point.At.Room] == 0 {
			visit(point.At.Room)
		}
	}
	return parts
}

// exitsOf returns the rooms to which each room leads without a shortcut.
func exitsOf(model *learn.Model) map[int32][]int32 {
	exits := map[int32][]int32{}
	for _, from := range model.Points {
		for _, edge := range from.Edges {
			room, to := from.At.Room, model.Points[edge.To]
			if to.At.Room != room && !to.Detour && !to.Final() && !slices.Contains(exits[room], to.At.Room) {
				exits[room] = append(exits[room], to.At.Room)
			}
		}
	}
	return exits
}

func (p *Proof) partOf(point int32) int { return p.parts[p.model.Points[point].At.Room] }

// firstGrownPart returns the first part that a flow passes, of those with a point that has grown.
func (p *Proof) firstGrownPart(grown []bool, d direction) (first int, found bool) {
	for point, hasGrown := range grown {
		if !hasGrown {
			continue
		}
		if part := p.partOf(int32(point)); !found || part < first == (d == forwards) {
			first, found = part, true
		}
	}
	return first, found
}
