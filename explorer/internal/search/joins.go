package search

import (
	"slices"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/parallel"
)

// Most of a sweep's time goes in walking through the points within a turn. Once such a point has
// nothing more to show, the edges into it can be joined to those out of it, and the point skipped.

const (
	// mostJoined is the most edges that joining may add to a point. Each group of them costs a selector.
	mostJoined = 2 * groupSize
	// longestWay is the most edges that are joined into one, since a turn may loop.
	longestWay = 16
)

// way is an edge, or several that are taken one after another.
type way struct {
	*learn.Move
	leavesRoom bool
}

// joinEdges joins the edges of the prompts anew, each time that the search has doubled in size.
func (s *Search) joinEdges() {
	if s.expansions < 2*s.joinedAt || s.model.Config.Interpret {
		return
	}
	s.joinedAt = s.expansions
	parallel.Do(s.limits.Workers, len(s.points), func(i int) {
		if point := s.points[i]; point.kind == learn.Waiting && point.edges != nil {
			s.setWays(point, s.waysFrom(int32(i)))
		}
	})
}

// canSkip reports whether a turn need not stop at a point.
func (s *Search) canSkip(number int32) bool {
	point := s.points[number]
	return point.kind == learn.MidTurn && !point.detour && s.isExhausted(number)
}

// waysFrom returns a prompt's edges, each joined as far as it can be, without those that change nothing.
func (s *Search) waysFrom(prompt int32) (ways []way) {
	room, left := s.points[prompt].room, mostJoined
	var extend func(w way, length int)
	extend = func(w way, length int) {
		onward := s.model.Points[w.To].Edges
		if !s.canSkip(w.To) || len(onward) > left || length == longestWay {
			ways = append(ways, w)
			return
		}
		var longer []way
		for _, edge := range onward {
			if joined := w.Then(edge); joined != nil {
				longer = append(longer, way{joined, w.leavesRoom || s.points[w.To].room != room})
			}
		}
		left -= len(longer) - 1
		for _, w := range longer {
			extend(w, length+1)
		}
	}
	for _, edge := range s.model.Points[prompt].Edges {
		extend(way{Move: edge}, 1)
	}
	return slices.DeleteFunc(ways, func(w way) bool { return w.To == prompt && !w.Writes() && !w.leavesRoom })
}
