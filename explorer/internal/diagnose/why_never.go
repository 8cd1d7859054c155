package diagnose

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/verdict"
	"awstest/explorer/internal/witness"
	"awstest/internal/findings"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// This file explains why something never happens. It works back through the moves that the
// rules would allow: a rule needs a marker, which another rule would set, which is in a room that...

// placedMove is a hypothetical move, and the room that it starts in.
type placedMove struct {
	room int32
	move *learn.Move
	// rule is the rule of the move that is of interest, or NoRule.
	rule machine.RuleID
}

// link is one reason in a chain of them.
type link struct {
	source machine.Source
	rule   machine.RuleID
	reason string
}

// neverChosen is the reason for a rule that no hypothetical move fires.
const neverChosen = "no command passes its tests, or an earlier rule always answers first"

type chainFinder struct {
	*Diagnoser
	model        *learn.Model
	reachability *verdict.Reachability
	visitedVars  map[machine.Var]bool
	visitedRooms map[int32]bool
}

func (d *Diagnoser) newChainFinder(ctx context.Context) *chainFinder {
	model := d.Hypothetical(ctx, true)
	if model == nil {
		return nil
	}
	return &chainFinder{d, model, d.verdicts.Reachability(), map[machine.Var]bool{}, map[int32]bool{}}
}

// movesWhere returns the hypothetical moves for which a function gives a rule of interest.
func (c *chainFinder) movesWhere(wanted func(room int32, move *learn.Move) (machine.RuleID, bool)) (moves []placedMove) {
	for _, point := range c.model.Points {
		for _, move := range point.Moves {
			if rule, ok := wanted(point.At.Room, move); ok {
				moves = append(moves, placedMove{point.At.Room, move, rule})
			}
		}
	}
	return moves
}

func (c *chainFinder) movesShowing(facts ...learn.Fact) []placedMove {
	return c.movesWhere(func(_ int32, move *learn.Move) (machine.RuleID, bool) {
		rule := machine.NoRule
		for _, fact := range move.Facts {
			if int(fact) < len(c.world.Rules) {
				rule = machine.RuleID(fact)
			}
			if slices.Contains(facts, fact) {
				return rule, true
			}
		}
		return rule, false
	})
}

// valuesOf returns at least the values that play gives a variable: its first, and those from rules that may fire.
func (c *chainFinder) valuesOf(v machine.Var) machine.Set {
	if values, known := c.values[v]; known {
		return values
	}
	values := machine.SetOf(c.Row.Values[v])
	for _, s := range c.movesChanging(v, machine.Range(machine.Min, machine.Max)) {
		change := changeOf(s.move, v)
		switch {
		case s.rule != machine.NoRule && !c.mayFire(s.rule):
		case change.Op != learn.Assign:
			values = machine.Range(machine.Min, machine.Max)
		case !values.Has(change.X):
			values = values.Union(machine.SetOf(change.X))
		}
	}
	if bound := c.verdicts.Bound(); bound != nil && bound.Model().ValuesOf(v) != nil {
		values = values.Intersect(bound.Model().ValuesOf(v))
	}
	c.values[v] = values
	return values
}

func changeOf(move *learn.Move, v machine.Var) *learn.Change {
	for i := range move.Changes {
		if c := &move.Changes[i]; machine.Var(c.Level) == v && c.Writes() {
			return c
		}
	}
	return nil
}

// movesChanging returns the moves that may give a variable one of some values.
func (c *chainFinder) movesChanging(v machine.Var, values machine.Set) []placedMove {
	if c.writers == nil {
		c.writers = movesByVariable(c.model)
	}
	return slices.DeleteFunc(slices.Clone(c.writers[v]), func(s placedMove) bool {
		change := changeOf(s.move, v)
		return change.Op == learn.Assign && !values.Has(change.X)
	})
}

func movesByVariable(model *learn.Model) map[machine.Var][]placedMove {
	writers := map[machine.Var][]placedMove{}
	for _, point := range model.Points {
		for _, move := range point.Moves {
			for _, change := range move.Changes {
				if v := machine.Var(change.Level); change.Writes() {
					writers[v] = append(writers[v], placedMove{point.At.Room, move, change.Rule})
				}
			}
		}
	}
	return writers
}

// unmetGuards returns the guards of a move that need a value which play never gives.
func (c *chainFinder) unmetGuards(move *learn.Move) (guards []learn.Change) {
	for _, change := range move.Changes {
		if len(change.Guard.Intersect(c.valuesOf(machine.Var(change.Level)))) == 0 {
			guards = append(guards, change)
		}
	}
	return guards
}

// why returns the chain of reasons for which none of some moves is taken, down to the first broken link.
func (c *chainFinder) why(moves []placedMove) []link {
	var best *placedMove
	var unmet []learn.Change
	for i, s := range moves {
		if c.reachability.Room(s.room) == verdict.No {
			continue
		}
		if guards := c.unmetGuards(s.move); best == nil || len(guards) < len(unmet) {
			best, unmet = &moves[i], guards
		}
	}
	switch {
	case len(moves) == 0:
		return nil
	case best == nil:
		first := c.linkAt(moves[0], "it is tried only in "+c.world.RoomTitle(moves[0].room)+", which is never reached")
		return append([]link{first}, c.whyNotIn(moves[0].room)...)
	case len(unmet) == 0:
		return []link{c.linkAt(*best, "its tests never all hold at once, or an earlier rule always answers first")}
	}
	v := machine.Var(unmet[0].Level)
	variable, wanted := &c.world.Variables[v], unmet[0].Guard
	needs := "it needs " + variable.Name + " to be " + variable.Show(nearestTo(wanted, c.Row.Values[v]))
	producers := slices.DeleteFunc(c.movesChanging(v, wanted), func(s placedMove) bool { return c.needsItself(s.move, v) })
	if len(producers) == 0 {
		return []link{c.linkAt(*best, needs+", and no rule brings that about")}
	}
	chain := []link{c.linkAt(*best, needs+", which never happens")}
	if c.visitedVars[v] {
		return chain
	}
	c.visitedVars[v] = true
	return append(chain, c.why(producers)...)
}

// needsItself reports whether a move changes a variable only from
// values that it never has, as taking off does a coat never worn.
func (c *chainFinder) needsItself(move *learn.Move, v machine.Var) bool {
	testsIt := func(guard learn.Change) bool { return machine.Var(guard.Level) == v }
	return slices.ContainsFunc(c.unmetGuards(move), testsIt) && c.world.Variables[v].Kind != machine.Place
}

func nearestTo(values machine.Set, x int) int {
	if above := values.Intersect(machine.Range(x, machine.Max)); len(above) > 0 {
		return above.Lowest()
	}
	return values.Highest()
}

// whyNotIn explains an unreachable room, by the passages from reached rooms into those that lead to it.
func (c *chainFinder) whyNotIn(room int32) []link {
	if c.visitedRooms[room] {
		return nil
	}
	leading, farthest := map[int32]bool{room: true}, room
	for grew := true; grew; {
		grew = false
		for _, passage := range c.model.Passages {
			if leading[passage.To] && !leading[passage.From] && c.reachability.Room(passage.From) == verdict.No {
				leading[passage.From], farthest, grew = true, passage.From, true
			}
		}
	}
	maps.Copy(c.visitedRooms, leading)
	entries := c.movesWhere(func(from int32, move *learn.Move) (machine.RuleID, bool) {
		return move.Mover, !leading[from] && leading[c.model.Points[move.To].At.Room]
	})
	if len(entries) > 0 {
		return c.why(entries)
	}
	reason := "nothing leads into " + c.world.RoomTitle(farthest) + " from the rooms that can be reached"
	return []link{c.linkAt(placedMove{room: farthest, rule: machine.NoRule}, reason)}
}

func (c *chainFinder) linkAt(s placedMove, reason string) link {
	source := c.wholeGame()
	if s.rule != machine.NoRule {
		source = c.world.Rules[s.rule].Source
	} else if room := c.world.Room(s.room); room != nil {
		source = room.Source
	}
	return link{source, s.rule, reason}
}

// whyDead returns a clause that says why a rule never fires: as lint does, or else by what it needs.
func (d *Diagnoser) whyDead(ctx context.Context, rule machine.RuleID) string {
	for _, f := range d.lintAt(d.world.Rules[rule].Source) {
		if reason, ok := strings.CutPrefix(f.Message, "this rule can never fire: "); ok {
			reason, _, _ = strings.Cut(reason, "; ")
			return " (" + reason + ")"
		}
	}
	c := d.newChainFinder(ctx)
	if c == nil {
		return ""
	}
	if chain := c.why(c.movesShowing(d.Model.RuleFact(rule))); len(chain) > 0 {
		return " (" + chain[0].reason + ")"
	}
	return " (" + neverChosen + ")"
}

// UnwinnableGame returns the finding for a goal that is never reached. WinsWith are shortcuts with which it would be.
func (d *Diagnoser) UnwinnableGame(ctx context.Context, goal *machine.Goal, winsWith []string) Finding {
	source := d.wholeGame()
	if goal.Room != nil {
		source = goal.Room.Source
	} else if len(goal.Texts) > 0 {
		source = cmp.Or(d.world.Texts[goal.Texts[0]].Source, source)
	}
	f := Finding{Finding: findings.New(findings.UnwinnableGame, findings.Error, source, "", goal.Spec)}
	from := "from the start"
	if p, err := d.Replay(d.Prefix); d.Later() && err == nil {
		f.Route = &witness.Route{Commands: d.Prefix.Commands, Draws: d.Prefix.Draws, Transcript: p.Transcript()}
		from = "after " + d.Given()
	}
	f.Message = fmt.Sprintf("the game cannot be won: no commands lead to the goal %s %s", goal.Spec, from)
	if len(winsWith) > 0 {
		word, _, _ := strings.Cut(winsWith[0], " ")
		advice := "if players are meant to type it, add --follow " + word
		f.Message = fmt.Sprintf("the game cannot be won without %s, a shortcut; %s", quoted(winsWith, " and "), advice)
		return f
	}
	if chain := d.brokenChain(ctx, goal); len(chain) > 0 {
		first := chain[len(chain)-1]
		place := text.Clip(shortPlace(first.source), 80)
		f.Message += fmt.Sprintf("; the first broken link is at %s: %s", place, first.reason)
		for _, l := range chain {
			f.Related = append(f.Related, d.aboutLink(l))
		}
		f.Related = append(f.Related, d.lintOn(source, f.Related)...)
	}
	return f
}

func shortPlace(source machine.Source) string {
	source.File = filepath.Base(source.File)
	return source.String()
}

func (d *Diagnoser) aboutLink(l link) findings.Related {
	if l.rule == machine.NoRule {
		return findings.Related{Source: l.source, Message: l.reason}
	}
	return d.aboutRule(l.rule, "is needed to win, but "+l.reason)
}

// brokenChain returns the reasons for which a goal is not reached from the start.
func (d *Diagnoser) brokenChain(ctx context.Context, goal *machine.Goal) []link {
	c := d.newChainFinder(ctx)
	if c == nil {
		return nil
	}
	if goal.Room != nil {
		return c.whyNotIn(goal.Room.Number)
	}
	var facts []learn.Fact
	for _, text := range goal.Texts {
		facts = append(facts, d.Model.TextFact(text))
	}
	if chain := c.why(c.movesShowing(facts...)); len(chain) > 0 {
		return chain
	}
	for id, rule := range d.world.Rules {
		if slices.ContainsFunc(rule.Prints, func(text machine.TextID) bool { return slices.Contains(goal.Texts, text) }) {
			return []link{{rule.Source, machine.RuleID(id), neverChosen}}
		}
	}
	return nil
}
