package learn

import (
	"context"

	"awstest/internal/machine"
)

// Hypothetical returns the moves that the rules allow in every room, whether or not play can
// get there, and with markers and objects as no rule may ever leave them. It shows what an
// author meant to happen. Its changes are of variables and not of levels, and it has no edges.
//
// Each test of an unsteady variable goes both ways, whatever the tests before it have shown.
func Hypothetical(ctx context.Context, config Config, unsteady ...machine.Var) (*Model, error) {
	config.Interpret, config.TrackMessages, config.TypeShortcuts = false, false, false
	l := newLearner(config)
	for _, v := range unsteady {
		l.variables[v].unsteady = true
	}
	held := machine.Set(nil)
	for v := range l.variables {
		if declared := &l.world.Variables[v]; declared.Kind == machine.Place && declared.Lying != nil {
			held = held.Union(declared.Values.Minus(declared.Lying))
		}
	}
	for v := range l.variables {
		switch info, declared := &l.variables[v], &l.world.Variables[v]; {
		case declared.Kind == machine.Flag && declared.Values.Single():
			info.domain = info.domain.Union(machine.Range(0, 1))
		case declared.Kind == machine.Place && declared.Lying != nil:
			info.domain = info.domain.Union(held)
		case declared.Kind == machine.Number && declared.Values.Single():
			info.domain = everything
		}
	}
	m := l.newModel()
	for _, room := range l.world.Rooms {
		start := config.Game.Start(machine.NewRow(l.world), room.Number)
		m.intern(&target{key: keyAt(MidTurn, start), turn: l.dropped, actor: machine.NoRule})
	}
	if err := m.learnAll(ctx); err != nil {
		return nil, err
	}
	m.resources = m.findResources()
	return m, nil
}
