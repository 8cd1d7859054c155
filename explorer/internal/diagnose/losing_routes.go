package diagnose

import (
	"context"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/explorer/internal/parallel"
	"awstest/explorer/internal/witness"
	"awstest/internal/machine"
)

// losingRoute is a route that ends with a losing turn, and its commands from the origin on.
type losingRoute struct {
	witness.Route
	commands []learn.Command
}

// firstRoutes returns a route for the first class of each group, or nil where there is none or no time is left.
// The examples are traced one at a time, and shortened on all the workers.
func (d *Diagnoser) firstRoutes(ctx context.Context, groups [][]lossClass) []*losingRoute {
	var examples [][]learn.Command
	for i := 0; i < len(groups) && ctx.Err() == nil; i++ {
		examples = append(examples, groups[i][0].Example())
	}
	routes := make([]*losingRoute, len(groups))
	parallel.Do(d.Model.Config.Workers, len(examples), func(i int) {
		routes[i] = d.routeTo(ctx, groups[i][0], examples[i], false)
	})
	return routes
}

// routeTo shortens an example of a class to a route whose first lost state comes of the class's cause, or returns nil.
func (d *Diagnoser) routeTo(ctx context.Context, in lossClass, example []learn.Command, sameRoom bool) *losingRoute {
	losing := d.Losing(in.oracle, in.Class)
	commands := d.Cut(example, losing)
	if commands == nil {
		return nil
	}
	// A shorter route must still be lost for the same reason.
	end, v := d.After(commands).State, in.Var
	repairable := v != learn.NoVar && len(in.oracle.Repairs(end, v)) > 0
	target := witness.Target{Ends: losing.Ends, Holds: func(m *witness.Moment) bool {
		return losing.Holds(m) && (!sameRoom || m.At.Room == end.At.Room) &&
			(v == learn.NoVar || d.equivalentValues(v, end.Values[v]).Has(m.Values[v])) &&
			(!repairable || len(in.oracle.Repairs(m.State, v)) > 0)
	}}
	if repairable || in.Kind != loss.ByTime {
		commands = d.Shorten(ctx, commands, target)
	}
	if b := d.replay(commands, in.oracle).blameFor(in.Cause); b.changed && in.Kind != loss.ByTime {
		commands = d.ShortenByMoving(ctx, commands, b.turn, target)
	}
	if route, ok := d.Verify(commands, target); ok {
		return &losingRoute{route, commands}
	}
	return nil
}

// equivalentValues returns the values of a variable that come to the same as one: one place on the floor is like another.
func (d *Diagnoser) equivalentValues(v machine.Var, value int) machine.Set {
	switch variable := &d.world.Variables[v]; {
	case variable.Kind == machine.Number:
		return machine.Range(machine.Min, machine.Max)
	case variable.Lying.Has(value):
		return variable.Lying
	}
	return machine.SetOf(value)
}
