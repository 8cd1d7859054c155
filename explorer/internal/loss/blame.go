package loss

import (
	"cmp"
	"slices"

	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// Turn is a losing turn.
type Turn struct {
	From, To State
	// Changes are in the order in which they happen.
	Changes []Change
	// Mover is the last rule that moved the player, and Shortcut a shortcut that was typed.
	Mover, Shortcut machine.RuleID
}

// Change is a variable taking a new value.
type Change struct {
	Var      machine.Var
	Rule     machine.RuleID
	Old, New int
}

// TurnOf returns the turn that some edges make from a position.
func TurnOf(model *learn.Model, from learn.Position, edges []*learn.Move) Turn {
	turn := Turn{From: StateOf(model, from), Mover: machine.NoRule, Shortcut: machine.NoRule}
	for _, edge := range edges {
		to := model.Apply(edge, from.Values)
		for _, c := range edge.Changes {
			if old, now := from.Values[c.Level], to.Values[c.Level]; old != now {
				turn.Changes = append(turn.Changes, Change{model.Levels[c.Level].Var, c.Rule, old, now})
			}
		}
		if model.Moves(from.Point, edge) {
			turn.Mover = edge.Mover
		}
		if point := model.Points[to.Point]; point.Detour {
			turn.Shortcut = point.Rule
		}
		from = to
	}
	turn.To = StateOf(model, from)
	return turn
}

// Blamer finds the causes of losing turns.
type Blamer struct {
	Model  *learn.Model
	Oracle Oracle
	// Resources are those of the real game, whether or not the model has forgotten them.
	Resources []learn.Resource
}

// Blame returns the cause of a turn. Wanting, if set, is a resource without whose limit the turn would not lose.
func (b *Blamer) Blame(turn Turn, wanting *learn.Resource) Cause {
	if turn.Shortcut != machine.NoRule {
		return Cause{Kind: ByShortcut, Rule: turn.Shortcut, Var: learn.NoVar, Resource: learn.NoVar}
	}
	var cause Cause
	if wanting != nil && !wanting.Total {
		cause = b.blameTimer(turn, wanting)
	} else {
		cause = b.blamePuzzle(turn)
	}
	// A timer may do its harm in the very turn in which a command spends it.
	fired := b.timerThatFires(cause)
	if spent, ok := b.spending(turn, fired); ok {
		cause = spent.cause()
	}
	cause.Resource = nameOf(cmp.Or(wanting, fired))
	return cause
}

// nameOf returns the variable that stands for a resource, which may be nil.
func nameOf(r *learn.Resource) machine.Var {
	if r == nil {
		return learn.NoVar
	}
	return r.Vars[0]
}

// timerThatFires returns the timer that makes a cause's rule fire by itself, or nil.
func (b *Blamer) timerThatFires(cause Cause) *learn.Resource {
	for i, r := range b.Resources {
		if !r.Total && b.Model.Automatic(cause.Rule) && b.Model.TestsAny(cause.Rule, r.Vars) {
			return &b.Resources[i]
		}
	}
	return nil
}

// spending returns a change by which a command runs a timer down. The timer may be nil.
func (b *Blamer) spending(turn Turn, timer *learn.Resource) (Change, bool) {
	for _, c := range turn.Changes {
		if timer != nil && slices.Contains(timer.Vars, c.Var) && !b.Model.Automatic(c.Rule) && c.New < c.Old == timer.Falls {
			return c, true
		}
	}
	return Change{}, false
}

// blameTimer blames time itself, unless a command spends the timer, or does harm that no more time would put right.
func (b *Blamer) blameTimer(turn Turn, timer *learn.Resource) Cause {
	if spent, ok := b.spending(turn, timer); ok {
		return spent.cause()
	}
	if !slices.ContainsFunc(timer.Vars, func(v machine.Var) bool { return b.repairs(turn, v) }) {
		if c, ok := b.repairableChange(turn); ok && !b.Model.Automatic(c.Rule) {
			return c.cause()
		}
	}
	return Cause{Kind: ByTime, Rule: machine.NoRule, Var: timer.Vars[0]}
}

func (b *Blamer) blamePuzzle(turn Turn) Cause {
	if c, ok := b.repairableChange(turn); ok {
		return c.cause()
	}
	changes := b.lastChanges(turn)
	for _, c := range changes {
		if b.Oracle.Hopeful(b.withoutRule(turn, c.Rule)) {
			return c.cause()
		}
	}
	if turn.From.At.Room == turn.To.At.Room && len(changes) > 0 {
		return changes[0].cause()
	}
	return b.Passage(turn, b.firstRepair(turn))
}

// Passage returns the cause for a turn that moves a player who lacks something.
func (b *Blamer) Passage(turn Turn, lacking machine.Var) Cause {
	cause := Cause{Kind: ByPassage, Rule: turn.Mover, Var: lacking, From: turn.From.At.Room, To: turn.To.At.Room}
	cause.Resource = nameOf(b.timerThatFires(cause))
	return cause
}

func (c Change) cause() Cause { return Cause{Kind: ByChange, Rule: c.Rule, Var: c.Var} }

func (b *Blamer) repairs(turn Turn, v machine.Var) bool { return len(b.Oracle.Repairs(turn.To, v)) > 0 }

// repairableChange returns the likeliest change of a variable that would repair the state.
func (b *Blamer) repairableChange(turn Turn) (Change, bool) {
	for _, c := range b.lastChanges(turn) {
		if b.repairs(turn, c.Var) {
			return c, true
		}
	}
	return Change{}, false
}

// lastChanges returns the last change of each variable that a turn leaves changed, other than
// a resource. An object or a marker comes before a counter, the player's doing before the
// game's, an object before a marker, and then the later change first.
func (b *Blamer) lastChanges(turn Turn) []Change {
	var last []Change
	for _, c := range slices.Backward(turn.Changes) {
		listed := slices.ContainsFunc(last, func(other Change) bool { return other.Var == c.Var })
		if !listed && turn.From.Values[c.Var] != turn.To.Values[c.Var] && !b.IsResource(c.Var) {
			last = append(last, c)
		}
	}
	rank := func(c Change) int {
		rank := map[machine.Kind]int{machine.Flag: 1, machine.Number: 4}[b.Model.World().Variables[c.Var].Kind]
		if b.Model.Automatic(c.Rule) {
			rank += 2
		}
		return rank
	}
	slices.SortStableFunc(last, func(x, y Change) int { return rank(x) - rank(y) })
	return last
}

// IsResource reports whether a variable is part of a resource.
func (b *Blamer) IsResource(v machine.Var) bool {
	return slices.ContainsFunc(b.Resources, func(r learn.Resource) bool { return slices.Contains(r.Vars, v) })
}

// withoutRule returns the state after a turn, with one rule's changes undone.
func (b *Blamer) withoutRule(turn Turn, rule machine.RuleID) State {
	undone := State{turn.To.At, slices.Clone(turn.To.Values)}
	for _, c := range slices.Backward(turn.Changes) {
		if c.Rule == rule {
			undone.Values[c.Var] = c.Old
		}
	}
	return undone
}

// Lacks returns the variables that a player can be said to lack, in the order in which they are preferred.
func (b *Blamer) Lacks() []machine.Var {
	var lacks []machine.Var
	for _, kind := range []machine.Kind{machine.Place, machine.Flag, machine.Number} {
		for i := range b.Model.World().Variables {
			v := machine.Var(i)
			if _, kept := b.Model.Level(v); kept && b.Model.World().Variables[v].Kind == kind && !b.IsResource(v) {
				lacks = append(lacks, v)
			}
		}
	}
	return lacks
}

func (b *Blamer) firstRepair(turn Turn) machine.Var {
	for _, v := range b.Lacks() {
		if b.repairs(turn, v) {
			return v
		}
	}
	return learn.NoVar
}
