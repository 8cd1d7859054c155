package learn

import (
	"context"

	"awstest/internal/machine"
)

// interpreted returns a model whose points and moves are made as MovesFrom meets them.
func (l *learner) interpreted() *Model {
	m := l.newModel()
	var kept []machine.Var
	for v, info := range l.variables {
		if info.slot < 0 && !info.ignored {
			kept = append(kept, machine.Var(v))
		}
	}
	m.setLevels(kept, func(v machine.Var) machine.Set { return l.variables[v].domain })
	m.Start = m.project(l.Variables)
	return m
}

func (m *Model) interpret(from Position) []*Move {
	point := m.Points[from.Point]
	if point.Final() {
		return nil
	}
	moves := m.adopt(point, m.learner.explore(context.Background(), point, m.Variables(from.Values)))
	for _, move := range moves {
		for i := range move.Changes {
			c := &move.Changes[i]
			if c.Level = m.levelOf[c.Level]; c.Op == blur {
				// Only a variable that its format wrongly calls unread leads here.
				move.To, c.Op = m.intern(keyAt(Stuck, machine.Point{Room: point.At.Room}), nil), Shift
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
