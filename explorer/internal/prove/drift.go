package prove

import (
	"cmp"
	"slices"

	"awstest/explorer/internal/diagram"
	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// drift is a change of coordinates for a running total.
//
// A total ties the objects' places together, and such sets do not compress. But it is nearly always the sum of the
// weights that are carried. The rest, its drift, changes only where a rule moves an object without counting it.
// So the total's level is made to hold an upper bound on the drift. That is sound whatever the weights are taken to be.
type drift struct {
	model *learn.Model
	level int32
	// weights holds, for each level, the value that means "carried" and what that adds to the total.
	weights map[int32]diagram.Cost
	// limit is the least total that is too much. A drift that comes to it counts as endless, and one below 0 as 0.
	limit int
	// highest is the most that the total can ever be, and so the drift too.
	highest int
}

// mostDrift is the greatest limit on a total for which the drift is followed.
const mostDrift = 200

// driftOf returns the drift of a resource, or nil if that is no running total of the model's.
func driftOf(model *learn.Model, r learn.Resource) *drift {
	level, kept := model.Level(r.Vars[0])
	if !r.Total || len(r.Vars) > 1 || !kept {
		return nil
	}
	d := &drift{model: model, level: level, weights: map[int32]diagram.Cost{}, limit: 1, highest: model.Start[level]}
	for _, point := range model.Points {
		for _, edge := range point.Edges {
			d.learnFrom(edge)
		}
	}
	d.limit = min(d.limit, mostDrift)
	return d
}

// learnFrom notes the limit that an edge tests, and the weight of the object if it takes just one.
func (d *drift) learnFrom(edge *learn.Move) {
	var moved []learn.Change
	added := 0
	for _, c := range edge.Changes {
		switch {
		case c.Level == d.level && c.Op == learn.Assign:
			d.highest = max(d.highest, c.X)
		case c.Level == d.level && c.X > 0 && c.Guard != nil && c.Guard.Highest() < mostDrift:
			added, d.highest = c.X, max(d.highest, c.Guard.Highest()+c.X)
			d.limit = max(d.limit, c.Guard.Highest()+c.X+1)
		case c.Level == d.level && c.X > 0:
			added, d.highest = c.X, machine.Max
		case c.Op == learn.Assign && d.model.Variable(c.Level).Kind == machine.Place:
			moved = append(moved, c)
		}
	}
	if added > 0 && len(moved) == 1 {
		d.weights[moved[0].Level] = diagram.Cost{Value: moved[0].X, Cost: added}
	}
}

// encode replaces the total in some values with its drift.
func (d *drift) encode(values []int) []int {
	values = slices.Clone(values)
	for level, weight := range d.weights {
		if values[level] == weight.Value {
			values[d.level] -= weight.Cost
		}
	}
	values[d.level] = d.clamp(values[d.level])
	return values
}

func (d *drift) clamp(x int) int { return max(min(x, d.highest, d.limit), 0) }

// translate returns the edges that do to the drift what an edge does to the total, whatever the total is.
//
// An object that is put down was part of the total, so the drift was that much less than the highest.
// Loose edges may also overlook that, which keeps the sets of the different drifts alike and so is much quicker.
func (d *drift) translate(edge *learn.Move, loose bool) (edges []*learn.Move) {
	total := learn.Change{Level: d.level, Rule: machine.NoRule}
	if i := slices.IndexFunc(edge.Changes, func(c learn.Change) bool { return c.Level == d.level }); i >= 0 {
		total = edge.Changes[i]
	}
	rest := slices.DeleteFunc(slices.Clone(edge.Changes), func(c learn.Change) bool { return c.Level == d.level })
	add := func(changes []learn.Change, guard machine.Set, op learn.Op, x int) {
		if guard != nil || op == learn.Assign {
			changes = append(slices.Clip(changes), learn.Change{Level: d.level, Rule: total.Rule, Guard: guard, Op: op,
				X: x})
			slices.SortFunc(changes, func(a, b learn.Change) int { return cmp.Compare(a.Level, b.Level) })
		}
		edges = append(edges, &learn.Move{To: edge.To, Mover: edge.Mover, Changes: changes})
	}
	if total.Op == learn.Assign && total.Guard != nil && total.Guard.Lowest() > 0 {
		// The learner writes a rise that meets the total's ceiling as an assignment.
		total.Op, total.X = learn.Shift, total.X-total.Guard.Lowest()
	}
	if total.Op == learn.Assign {
		add(rest, nil, learn.Assign, d.clamp(total.X))
		return edges
	}
	for _, part := range d.splitByLoad(rest) {
		// The drift is what the objects that are carried leave of the total, both before the edge and after it.
		shift := total.X - part.gained
		top := d.clamp(d.highest - max(part.given, part.taken-shift))
		switch {
		case shift == 0 && (part.taken == 0 || top == d.limit):
			add(part.changes, nil, learn.Shift, 0)
		case shift == 0 && loose:
			add(part.changes, nil, learn.Shift, 0)
			add(part.changes, machine.Range(top, machine.Max), learn.Assign, top)
		case shift >= 0:
			add(part.changes, machine.Range(machine.Min, top-shift-1), learn.Shift, shift)
			add(part.changes, machine.Range(top-shift, machine.Max), learn.Assign, top)
		default:
			floor := min(-shift, d.limit-1)
			add(part.changes, machine.Range(machine.Min, floor), learn.Assign, 0)
			if floor+1 < d.limit {
				add(part.changes, machine.Range(floor+1, d.limit-1), learn.Shift, shift)
			}
			add(part.changes, machine.SetOf(d.limit), learn.Shift, 0)
		}
	}
	return edges
}

// loadChange is some changes, and at least how much weight they put into the player's hands.
type loadChange struct {
	changes []learn.Change
	gained  int
	// taken is weight that is sure to be there before them, and given weight that is sure to be there afterwards.
	taken, given int
}

// splitByLoad divides some changes by whether each object that they move was carried before.
func (d *drift) splitByLoad(changes []learn.Change) []loadChange {
	const mostParts = 32
	parts := []loadChange{{changes: changes}}
	for i, c := range changes {
		weight, weighs := d.weights[c.Level]
		if !weighs || !c.Writes() {
			continue
		}
		before, carried := d.model.Levels[c.Level].Values, machine.SetOf(weight.Value)
		if c.Guard != nil {
			before = c.Guard
		}
		after := 0
		if c.Op == learn.Assign && c.X == weight.Value {
			after = weight.Cost
		}
		splits := before.Has(weight.Value) && !before.Single() && len(parts) < mostParts
		for j, part := range parts {
			parts[j].gained += after
			parts[j].given += after
			if splits {
				notCarried := parts[j]
				notCarried.changes = withGuard(part.changes, i, before.Minus(carried))
				parts = append(parts, notCarried)
				parts[j].changes = withGuard(part.changes, i, carried)
			}
			if before.Has(weight.Value) {
				parts[j].gained -= weight.Cost
			}
			if splits || before.Has(weight.Value) && before.Single() {
				parts[j].taken += weight.Cost
			}
		}
	}
	return parts
}

func withGuard(changes []learn.Change, i int, guard machine.Set) []learn.Change {
	changes = slices.Clone(changes)
	changes[i].Guard = guard
	return changes
}

// below returns the states in which the total is sure to be less than a value.
func (d *drift) below(store *diagram.Store, value int) diagram.Set {
	if value <= 0 {
		return diagram.Empty
	}
	limit, costs := min(value-1, 2*mostDrift), make([][]diagram.Cost, len(d.model.Levels))
	for level, weight := range d.weights {
		costs[level] = []diagram.Cost{weight}
	}
	for x := range d.limit {
		costs[d.level] = append(costs[d.level], diagram.Cost{Value: x, Cost: x})
	}
	costs[d.level] = append(costs[d.level], diagram.Cost{Value: d.limit, Cost: limit + 1})
	return store.AtMost(costs, limit)
}
