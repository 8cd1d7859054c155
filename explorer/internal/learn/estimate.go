package learn

import (
	"slices"

	"awstest/internal/machine"
)

// Estimate is what the value analysis of a model could not rule out: at least all that its moves can reach.
type Estimate struct {
	model          *Model
	reached, shown []bool
}

// Estimate returns the outcome of the model's value analysis.
func (m *Model) Estimate() *Estimate {
	e := &Estimate{m, make([]bool, len(m.Points)), make([]bool, m.Facts())}
	for _, point := range m.supports.order {
		e.reached[point] = true
		for _, move := range slices.Concat(m.Points[point].Moves, m.Points[point].Sights) {
			for _, fact := range move.Facts {
				e.shown[fact] = true
			}
		}
	}
	return e
}

// Model returns the model analysed.
func (e *Estimate) Model() *Model { return e.model }

// Reached reports whether play might reach a point.
func (e *Estimate) Reached(point int32) bool { return e.reached[point] }

// Shown reports whether play might show a fact.
func (e *Estimate) Shown(fact Fact) bool { return e.shown[fact] }

// Hopeless returns the prompts from which no moves lead to the goal, whatever their guards,
// and those from which none lead out of the room. That is enough to show a room with no way back.
func (e *Estimate) Hopeless(won func(*Key) bool) (lost, trapped map[machine.Point]bool) {
	points := e.model.Points
	hopeful, escaping := make([]bool, len(points)), make([]bool, len(points))
	for grew := true; grew; {
		grew = false
		for i, point := range slices.Backward(points) {
			hopes, escapes := !e.reached[i] || won(&point.Key) || point.Kind == Unsupported, false
			for _, edge := range point.Edges {
				hopes = hopes || hopeful[edge.To] && !points[edge.To].Detour
				escapes = escapes || escaping[edge.To] || points[edge.To].Escapes(point.At.Room)
			}
			grew = grew || hopes != hopeful[i] || escapes != escaping[i]
			hopeful[i], escaping[i] = hopes, escapes
		}
	}
	lost, trapped = map[machine.Point]bool{}, map[machine.Point]bool{}
	for i, point := range points {
		if point.Kind == Waiting && !hopeful[i] {
			lost[point.At], trapped[point.At] = true, !escaping[i]
		}
	}
	return lost, trapped
}
