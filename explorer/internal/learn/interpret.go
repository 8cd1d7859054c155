package learn

import (
	"context"
	"math"

	"awstest/internal/machine"
)

// interpreted returns a model whose points and moves are made as MovesFrom meets them.
func (l *learner) interpreted() *Model {
	m := l.newModel()
	var kept []machine.Var
	for v := range l.variables {
		if l.tracks(machine.Var(v)) {
			kept = append(kept, machine.Var(v))
		}
	}
	m.setLevels(kept, func(v machine.Var) machine.Set { return l.variables[v].domain })
	m.Start = m.project([]int{}, l.Variables)
	return m
}

func (m *Model) interpret(from Position) []*Move {
	point := m.Points[from.Point]
	if point.Final() {
		return nil
	}
	unlimited := &allowance{ctx: context.Background()}
	unlimited.bytes.Store(math.MaxInt64)
	moves := m.adopt(point, m.learner.movesFrom(unlimited, point, m.Variables(from.Values), &notes{}))
	for _, move := range moves {
		for i := range move.Changes {
			move.Changes[i].Level = m.levelOf[move.Changes[i].Level]
		}
		for _, fact := range move.Facts {
			if move.Words == nil && int(fact) < len(m.Rules) {
				m.Rules[fact].Automatic = true
			}
		}
	}
	return moves
}

// SightsFrom returns the sights of a position in an interpreted model.
func (m *Model) SightsFrom(from Position) []*Move {
	if point := m.Points[from.Point]; point.InRoom() {
		return m.learner.sights(m, point.At.Room, m.Variables(from.Values))
	}
	return nil
}
