package learn

import (
	"slices"

	"awstest/internal/machine"
)

// Resource is a counter that changes without being asked: a timer, or a running total of what is carried.
type Resource struct {
	// Vars are the counter and those that are computed from it, as a clock's hours are from its minutes.
	Vars  []machine.Var
	Total bool
	// Falls says that a timer counts down, and Wound that some command sets or spends it.
	Falls, Wound bool
	// Rules are those that change it.
	Rules []machine.RuleID
}

// counterUse is how the moves change a counter.
type counterUse struct {
	ticks, falls, wound bool
	// steppers are the automatic rules that shift it.
	steppers []machine.RuleID
	rules    []machine.RuleID
}

// findResources looks at every learned move, so it also finds the counters that the value analysis will drop.
func (m *Model) findResources() []Resource {
	uses := m.counterUses()
	var resources []Resource
	owner := map[machine.Var]int{}
	for i, use := range uses {
		if v := machine.Var(i); m.world.Variables[v].Total && m.learner.tracks(v) || use.ticks {
			owner[v] = len(resources)
			resources = append(resources, Resource{[]machine.Var{v}, m.world.Variables[v].Total, use.falls, use.wound,
				use.rules})
		}
	}
	for grew := true; grew; {
		grew = false
		for i, use := range uses {
			if _, owned := owner[machine.Var(i)]; owned {
				continue
			}
			if r, ok := m.drivingTimer(use.steppers, owner); ok && !resources[r].Total {
				owner[machine.Var(i)], grew = r, true
				resources[r].Vars = append(resources[r].Vars, machine.Var(i))
				resources[r].Rules = append(resources[r].Rules, use.rules...)
				resources[r].Wound = resources[r].Wound || use.wound
			}
		}
	}
	return resources
}

// drivingTimer returns a resource that one of some rules tests.
func (m *Model) drivingTimer(rules []machine.RuleID, owner map[machine.Var]int) (resource int, ok bool) {
	for _, rule := range rules {
		for _, v := range m.Rules[rule].Tests {
			if resource, ok = owner[v]; ok {
				return resource, true
			}
		}
	}
	return 0, false
}

func (m *Model) counterUses() []counterUse {
	uses := make([]counterUse, len(m.world.Variables))
	for _, point := range m.Points {
		for _, move := range point.Moves {
			for _, c := range move.Changes {
				use := &uses[c.Level]
				if !c.Writes() || m.world.Variables[c.Level].Kind != machine.Number || m.Points[move.To].Final() {
					continue
				}
				if c.Rule != machine.NoRule && !slices.Contains(use.rules, c.Rule) {
					use.rules = append(use.rules, c.Rule)
				}
				switch {
				case !m.Automatic(c.Rule):
					resets := c.Op == Assign && c.X == m.world.Variables[c.Level].Initial
					use.wound = use.wound || !resets
				case c.Op != Shift:
				case !m.disablesItself(move, c):
					use.ticks, use.falls = true, use.falls || c.X < 0
				case !slices.Contains(use.steppers, c.Rule):
					use.steppers = append(use.steppers, c.Rule)
				}
			}
		}
	}
	return uses
}

// disablesItself reports whether the rule that makes a change also falsifies one of its own tests, as one that
// awards points only once does.
func (m *Model) disablesItself(move *Move, shift Change) bool {
	return shift.Rule != machine.NoRule && slices.ContainsFunc(move.Changes, func(c Change) bool {
		return c.Rule == shift.Rule && c.Op == Assign && !c.Guard.Has(c.X)
	})
}

// Resources returns the resources that are part of the explored state.
func (m *Model) Resources() []Resource {
	var kept []Resource
	for _, r := range m.resources {
		r.Vars = slices.DeleteFunc(slices.Clone(r.Vars), func(v machine.Var) bool { return m.levelOf[v] < 0 })
		if len(r.Vars) > 0 {
			kept = append(kept, r)
		}
	}
	return kept
}

// OnlyClockFires reports whether a rule needs nothing of the player but that time passes.
func (m *Model) OnlyClockFires(rule machine.RuleID) bool {
	info := &m.Rules[rule]
	anywhere := info.Rooms > 1 || len(m.world.Rooms) == 1
	return info.Automatic && info.HoldsAtStart && anywhere && slices.ContainsFunc(m.resources, func(r Resource) bool {
		return !r.Total && !r.Wound && m.TestsAny(rule, r.Vars)
	})
}

// TestsAny reports whether a rule's condition looks at one of some variables.
func (m *Model) TestsAny(rule machine.RuleID, vars []machine.Var) bool {
	return rule != machine.NoRule &&
		slices.ContainsFunc(m.Rules[rule].Tests, func(v machine.Var) bool { return slices.Contains(vars, v) })
}
