package learn

import (
	"slices"

	"awstest/internal/machine"
)

// Surveyed is what the survey of a model could not rule out: at least all that play can reach, unless it gets stuck.
type Surveyed struct {
	model          *Model
	reached, shown []bool
}

// Surveyed returns the outcome of the model's survey.
func (m *Model) Surveyed() *Surveyed {
	s := &Surveyed{m, make([]bool, len(m.Points)), make([]bool, m.Facts())}
	for _, point := range m.supports.order {
		s.reached[point] = true
		for _, move := range slices.Concat(m.Points[point].Moves, m.Points[point].Sights) {
			for _, fact := range move.Facts {
				s.shown[fact] = true
			}
		}
	}
	return s
}

// Model returns the model surveyed.
func (s *Surveyed) Model() *Model { return s.model }

// Reached reports whether play might reach a point.
func (s *Surveyed) Reached(point int32) bool { return s.reached[point] }

// Shown reports whether play might show a fact.
func (s *Surveyed) Shown(fact Fact) bool { return s.shown[fact] }

// pointJudge knows only where the player is: a prompt is lost if no moves lead from it to the goal, whatever their guards.
type pointJudge struct {
	model             *Model
	hopeful, escaping []bool
}

// Judge returns what little the survey can tell of lost states. It is enough for a room with no way back.
func (s *Surveyed) Judge(won func(*Key) bool) Judge {
	points := s.model.Points
	j := &pointJudge{s.model, make([]bool, len(points)), make([]bool, len(points))}
	for grew := true; grew; {
		grew = false
		for i, point := range slices.Backward(points) {
			hopeful, escaping := !s.reached[i] || won(&point.Key) || point.Kind == Stuck, false
			for _, edge := range point.Edges {
				hopeful = hopeful || j.hopeful[edge.To]
				escaping = escaping || j.escaping[edge.To] || points[edge.To].Escapes(point.At.Room)
			}
			grew = grew || hopeful != j.hopeful[i] || escaping != j.escaping[i]
			j.hopeful[i], j.escaping[i] = hopeful, escaping
		}
	}
	return j
}

func (j *pointJudge) Lost(at machine.Point, _ []int) bool {
	point, known := j.model.index[keyAt(Waiting, at)]
	return known && !j.hopeful[point]
}

func (j *pointJudge) DeadEnd(at machine.Point, variables []int) bool {
	return j.Lost(at, variables) && !j.escaping[j.model.index[keyAt(Waiting, at)]]
}

func (j *pointJudge) Repairs(machine.Point, []int, machine.Var) machine.Set { return nil }
