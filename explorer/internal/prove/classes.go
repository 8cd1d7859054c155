package prove

import (
	"context"
	"slices"

	"awstest/explorer/internal/diagram"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/internal/machine"
)

// Classes sorts every losing turn by its cause. With an error, it has only some of the classes.
// Resources are those of the real game, whether or not the model has forgotten them.
//
// It takes the prompts one at a time. It finds a losing turn from there, asks for its cause,
// takes out the turns that have that cause, and goes on until none is left. So a turn
// leaves the set only by being covered, and one cause cannot hide another.
func (l *Losses) Classes(ctx context.Context, resources []learn.Resource) ([]loss.Class, error) {
	l.bind(ctx)
	if !l.Any() {
		return nil, nil
	}
	f := &classFinder{Losses: l, blamer: &loss.Blamer{Model: l.model, Oracle: l, Resources: resources}}
	for _, part := range l.byResource() {
		if isEmpty(part.sets) {
			continue
		}
		if l.model.Points[0].Kind == learn.MidTurn {
			f.search(0, l.store.Intersect(l.hopeful.sets[0], l.store.Single(l.model.Start)), part)
		}
		for point := range l.points(learn.Waiting) {
			f.search(point, l.hopeful.sets[point], part)
			l.maybeCollect()
		}
	}
	return f.list.Classes, l.Err()
}

type classFinder struct {
	*Losses
	blamer *loss.Blamer
	list   loss.List
}

// promptSearch is the search for the classes of the turns from one prompt into some lost states.
type promptSearch struct {
	*classFinder
	lostSet
	// covered holds the changes that are known causes, and shortcutsCovered says that the shortcuts are.
	covered          map[ruleChange]bool
	shortcutsCovered bool
	// innocent holds the variables whose changes were looked at and not blamed.
	innocent map[machine.Var]bool
	// explained holds the lost states to which only known causes lead.
	explained pointSets
}

type ruleChange struct {
	rule machine.RuleID
	v    machine.Var
}

func (f *classFinder) search(source int32, states diagram.Set, part lostSet) {
	s := &promptSearch{classFinder: f, lostSet: part, explained: pointSets{}}
	s.covered, s.innocent = map[ruleChange]bool{}, map[machine.Var]bool{}
	for states != diagram.Empty && f.Err() == nil {
		g := f.newTurnGraph(source, states, s.uncovered)
		ends := pointSets{}
		for _, point := range g.ends.points() {
			ends.add(f.store, point, f.store.Minus(f.store.Intersect(g.ends[point], part.sets[point]), s.explained[point]))
		}
		losing := g.coneTo(ends)
		if len(ends) == 0 || f.Err() != nil {
			return
		}
		states = losing.passing[source]
		// Changes come before passages, since a thief may wait behind a door that is known to be one-way.
		if !s.coverShortcuts(g, losing) && !s.coverSpending(g, losing) && !s.coverChanges(g, losing) {
			// Turns that stay in the room come first, so that what happens by itself is not blamed on a passage.
			point := ends.points()[0]
			if ends[source] != diagram.Empty {
				point = source
			}
			s.coverEnd(g, point, ends)
		}
	}
}

// uncovered returns the part of an edge in which it does nothing that is a known cause, or nil.
func (s *promptSearch) uncovered(edge *learn.Move) *learn.Move {
	if s.shortcutsCovered && s.model.Points[edge.To].Detour {
		return nil
	}
	for i := 0; edge != nil && len(s.covered) > 0 && i < len(edge.Changes); i++ {
		switch c := edge.Changes[i]; {
		case !c.Writes() || !s.covered[ruleChange{c.Rule, s.model.Levels[c.Level].Var}]:
		case c.Op == learn.Assign:
			edge = s.guarded(edge, i, machine.SetOf(c.X))
		default:
			edge = nil
		}
	}
	return edge
}

// guarded returns an edge that also needs one of its changes to start from some values, or nil if it cannot.
func (p *Proof) guarded(edge *learn.Move, change int, values machine.Set) *learn.Move {
	narrowed := &learn.Move{To: edge.To, Mover: edge.Mover, Changes: slices.Clone(edge.Changes)}
	c := &narrowed.Changes[change]
	if c.Guard != nil {
		values = values.Intersect(c.Guard)
	}
	c.Guard = values.Intersect(p.model.Levels[c.Level].Values)
	if len(c.Guard) == 0 {
		return nil
	}
	return narrowed
}

// record notes the cause of a turn, and reports whether it is a change that was not covered yet.
func (s *promptSearch) record(path turnPath) (isNewChange bool) {
	if s.Err() != nil {
		return false
	}
	turn := loss.TurnOf(s.model, path.from, path.edges)
	cause := s.blamer.Blame(turn, s.wanting)
	if cause.Kind == loss.ByPassage {
		return false // These are recorded by coverEnd, once no change is left to blame.
	}
	s.list.Add(s.class(cause, path), turn)
	if change := (ruleChange{cause.Rule, cause.Var}); cause.Kind == loss.ByChange && !s.covered[change] {
		s.covered[change] = true
		return true
	}
	return false
}

func (s *promptSearch) recordAll(paths []turnPath) (anyNewChange bool) {
	for _, path := range paths {
		anyNewChange = s.record(path) || anyNewChange
	}
	return anyNewChange
}

func (s *promptSearch) coverShortcuts(g *turnGraph, losing cone) (found bool) {
	paths := pathsThrough(g, losing, func(_ int32, edge *learn.Move) (*learn.Move, machine.RuleID) {
		if to := s.model.Points[edge.To]; to.Detour {
			return edge, to.Rule
		}
		return nil, machine.NoRule
	})
	s.recordAll(paths)
	s.shortcutsCovered = true
	return len(paths) > 0
}

func (s *promptSearch) wantsTime() bool { return s.wanting != nil && !s.wanting.Total }

// coverSpending finds the commands that use up a timer: the one that is wanting, or else any.
func (s *promptSearch) coverSpending(g *turnGraph, losing cone) (found bool) {
	for _, timer := range s.model.Resources() {
		if timer.Total || s.wanting != nil && s.wanting.Vars[0] != timer.Vars[0] {
			continue
		}
		spentFrom := func(c learn.Change) machine.Set {
			switch {
			case s.model.Automatic(c.Rule) || c.Op == learn.Shift && c.X < 0 != timer.Falls:
				return nil
			case c.Op == learn.Shift:
				return everything
			case timer.Falls:
				return machine.Range(c.X+1, machine.Max)
			}
			return machine.Range(machine.Min, c.X-1)
		}
		for _, v := range timer.Vars {
			found = s.recordAll(s.pathsChanging(g, losing, v, spentFrom)) || found
		}
	}
	return found
}

var everything = machine.Range(machine.Min, machine.Max)

// pathsChanging returns a turn for each rule that changes a variable from one of the values that a function gives.
func (s *promptSearch) pathsChanging(g *turnGraph, c cone, v machine.Var, from func(learn.Change) machine.Set) []turnPath {
	level, _ := s.model.Level(v)
	return pathsThrough(g, c, func(_ int32, edge *learn.Move) (*learn.Move, machine.RuleID) {
		i := slices.IndexFunc(edge.Changes, func(c learn.Change) bool { return c.Level == level && c.Writes() })
		if i < 0 {
			return nil, machine.NoRule
		}
		return s.guarded(edge, i, from(edge.Changes[i])), edge.Changes[i].Rule
	})
}

// coverChanges finds the rules that change a variable which would repair the lost state.
func (s *promptSearch) coverChanges(g *turnGraph, losing cone) (found bool) {
	ends := losing.ends
	if s.wantsTime() {
		ends = s.beyondTime(ends)
		losing = g.coneTo(ends)
	}
	differs := func(c learn.Change) machine.Set {
		if c.Op == learn.Assign {
			return everything.Minus(machine.SetOf(c.X))
		}
		return everything
	}
	for _, v := range s.changedIn(g, losing) {
		repairable := s.repairableBy(ends, v)
		if len(repairable) == 0 {
			continue
		}
		if s.recordAll(s.pathsChanging(g, g.coneTo(repairable), v, differs)) {
			return true
		}
		s.innocent[v] = true
	}
	return false
}

// beyondTime returns the lost states that no other value of the timer would repair.
func (s *promptSearch) beyondTime(ends pointSets) pointSets {
	for _, v := range s.wanting.Vars {
		left, repairable := pointSets{}, s.repairableBy(ends, v)
		for _, point := range ends.points() {
			left.add(s.store, point, s.store.Minus(ends[point], repairable[point]))
		}
		ends = left
	}
	return ends
}

func (s *promptSearch) repairableBy(ends pointSets, v machine.Var) pointSets {
	level, _ := s.model.Level(v)
	repairable := pointSets{}
	for _, point := range ends.points() {
		repairable.add(s.store, point, s.store.Near(ends[point], s.hopeful.sets[point], level))
	}
	return repairable
}

// changedIn returns the variables, not yet found innocent, that the links within a cone may change.
func (s *promptSearch) changedIn(g *turnGraph, c cone) []machine.Var {
	changed := map[machine.Var]bool{}
	for from := range c.passing {
		for _, k := range g.links[from] {
			for i := 0; i < len(k.edges) && g.after(c, k.to) != diagram.Empty; i++ {
				for _, change := range k.edges[i].Changes {
					v := s.model.Levels[change.Level].Var
					changed[v] = changed[v] || change.Writes()
				}
			}
		}
	}
	return slices.DeleteFunc(s.blamer.Lacks(), func(v machine.Var) bool { return !changed[v] || s.innocent[v] })
}

// coverEnd covers some of the turns into one prompt, none of which changes a variable that would repair its state.
func (s *promptSearch) coverEnd(g *turnGraph, point int32, ends pointSets) {
	left := ends[point]
	into := g.coneTo(pointSets{point: left})
	if s.Err() != nil {
		return
	}
	path := g.anyPath(into, g.atPrompt)
	if s.record(path) {
		return
	}
	if s.wantsTime() {
		s.explained.add(s.store, point, left)
		return
	}
	for _, v := range s.blamer.Lacks() {
		lacking := s.repairableBy(pointSets{point: left}, v)
		if len(lacking) > 0 {
			s.coverPassages(g, lacking, v)
			left = s.store.Minus(left, lacking[point])
		}
	}
	// What has no repair is looked at again, since some change may be to blame for it.
	if left == ends[point] {
		s.coverPassages(g, pointSets{point: left}, learn.NoVar)
	}
}

// coverPassages records each rule or exit that leads into some lost states, and sets those aside.
func (s *promptSearch) coverPassages(g *turnGraph, ends pointSets, lacking machine.Var) {
	into := g.coneTo(ends)
	paths := pathsThrough(g, into, func(from int32, edge *learn.Move) (*learn.Move, machine.RuleID) {
		if !s.model.Moves(from, edge) {
			return nil, machine.NoRule
		}
		return edge, edge.Mover
	})
	if len(paths) == 0 && s.Err() == nil {
		paths = append(paths, g.anyPath(into, g.atPrompt))
	}
	for i := 0; i < len(paths) && s.Err() == nil; i++ {
		turn := loss.TurnOf(s.model, paths[i].from, paths[i].edges)
		cause := s.blamer.Passage(turn, lacking)
		if s.wanting != nil {
			cause.Resource = s.wanting.Vars[0]
		}
		s.list.Add(s.class(cause, paths[i]), turn)
	}
	for point, set := range ends {
		s.explained.add(s.store, point, set)
	}
}
