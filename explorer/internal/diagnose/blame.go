package diagnose

import (
	"slices"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/internal/machine"
)

// blame is the line that answers for a lost state, and why.
type blame struct {
	// v is a variable that would make the state winnable if it had another value, or NoVar if there is none.
	v     machine.Var
	value int
	// changed says that the rule gave the variable its value, in the
	// turn. Otherwise they are the rule and turn that lost the game.
	changed bool
	rule    machine.RuleID
	turn    int
	source  machine.Source
	// barredExit is an exit of a dead end that the rule keeps the player from taking.
	barredExit string
}

// blameFor returns the blame for a route whose last turn has a cause.
func (r *replay) blameFor(cause loss.Cause) blame {
	if cause.Kind == loss.ByLeak {
		return r.blameLeak(cause)
	}
	// What the game does by itself may be fatal only because of where the player left an object before.
	if cause.Kind != loss.ByPassage && cause.Kind != loss.ByShortcut && r.Model.Automatic(cause.Rule) {
		b := r.likeliestBlame(r.everyVariable())
		if b.changed && b.v != cause.Var && r.world.Variables[b.v].Kind == machine.Place && !r.Model.Automatic(b.rule) {
			return b
		}
	}
	switch cause.Kind {
	case loss.ByChange:
		b := blame{v: cause.Var, value: r.player.Values[cause.Var], changed: true, rule: cause.Rule, turn: r.lastTurn()}
		return r.withSource(b)
	case loss.ByTime:
		return r.blameTimer(cause.Var)
	case loss.ByShortcut:
		b := r.likeliestBlame(r.everyVariable())
		b.changed, b.rule, b.turn, b.barredExit = false, cause.Rule, r.lastTurn(), ""
		return r.withSource(b)
	}
	var lacking []machine.Var
	if cause.Var != learn.NoVar {
		lacking = append(lacking, cause.Var)
	}
	b := r.likeliestBlame(lacking)
	_, canWinHere := r.oracle.Nearest(r.state())
	// What the game does on the player's coming in is innocent, if the way in explains the loss.
	if !b.changed && b.barredExit == "" && r.tookPlainExit() && r.Model.Automatic(b.rule) &&
		(b.v != learn.NoVar || !canWinHere) {
		b.rule = machine.NoRule
	}
	return r.withSource(b)
}

// blameLeak blames the last time that a leak took its object.
func (r *replay) blameLeak(cause loss.Cause) blame {
	b := blame{v: cause.Var, value: r.player.Values[cause.Var], changed: true, rule: cause.Rule, turn: r.lastTurn()}
	for _, c := range r.changes[cause.Var] {
		if c.rule == cause.Rule {
			b.turn = c.turn
		}
	}
	return r.withSource(b)
}

func (r *replay) everyVariable() (all []machine.Var) {
	for v := range r.world.Variables {
		all = append(all, machine.Var(v))
	}
	return all
}

// withSource gives a blame the place of its rule, or else of the room that the last turn led into.
func (r *replay) withSource(b blame) blame {
	from, here := r.world.Room(r.from), r.world.Room(r.room())
	switch {
	case b.rule != machine.NoRule:
		b.source = r.world.Rules[b.rule].Source
	case here != nil:
		b.source = here.Source
	case from != nil:
		b.source = from.Source
	default:
		b.source = r.wholeGame()
	}
	return b
}

// likeliestBlame asks which of some variables, changed alone, would repair the last state. It prefers undoing
// something to doing something, an object or a marker to a counter, the player's doing to the game's, and then
// what changed last. Ids that authors have accepted depend on this order.
func (r *replay) likeliestBlame(vars []machine.Var) blame {
	best, bestRank, bestStep := blame{v: learn.NoVar}, -1, 0
	for _, v := range vars {
		repairs := r.oracle.Repairs(r.state(), v)
		if len(repairs) == 0 {
			continue
		}
		if b, rank, step := r.blameVariable(v, repairs); rank > bestRank || rank == bestRank && step > bestStep {
			best, bestRank, bestStep = b, rank, step
		}
	}
	if best.changed && r.world.Variables[best.v].Kind == machine.Number {
		best = r.blameTimer(best.v)
	}
	if best.changed && best.rule != machine.NoRule {
		return r.withSource(best)
	}
	return r.blameLastTurn(best)
}

func (r *replay) blameVariable(v machine.Var, repairs machine.Set) (b blame, rank, step int) {
	kind, changes := r.world.Variables[v].Kind, r.changes[v]
	b = blame{v: v, value: r.player.Values[v]}
	// An object's earlier places are often no repair as they stand: in the hand it would also count towards a weight.
	b.changed = slices.ContainsFunc(changes, func(c change) bool {
		return (repairs.Has(c.old) || kind == machine.Place) && (c.turn > 0 || len(r.commands) == 1)
	})
	if !b.changed {
		return b, map[machine.Kind]int{machine.Place: 2, machine.Flag: 1}[kind], 0
	}
	last := changes[len(changes)-1]
	b.rule, b.turn = last.rule, last.turn
	switch {
	case kind == machine.Number:
		return b, 3, last.step
	case r.Model.Automatic(b.rule):
		return b, 4, last.step
	}
	return b, 5, last.step
}

// blameTimer blames a counter's value. If it ticks, that is on the rule by which the player set it
// running, or else on one that acts when it runs out. Otherwise it is on the rule that last changed it.
func (r *replay) blameTimer(v machine.Var) blame {
	b := blame{v: v, value: r.player.Values[v], changed: true, rule: machine.NoRule, turn: r.lastTurn()}
	changes := r.changes[v]
	run := len(changes) - 1
	if run >= 0 {
		b.rule, b.turn = changes[run].rule, changes[run].turn
	}
	for run > 0 && changes[run-1].rule == b.rule {
		run--
	}
	switch {
	case !r.Model.Automatic(b.rule):
	case run > 0 && !r.Model.Automatic(changes[run-1].rule):
		b.rule, b.turn = changes[run-1].rule, changes[run-1].turn
	default:
		b.rule = r.ruleOfTimer(v, b.rule)
	}
	return r.withSource(b)
}

// ruleOfTimer returns the rule that ends the game when a timer runs
// out, or else the one that makes it tick, or else any that tests it.
func (r *replay) ruleOfTimer(v machine.Var, ticker machine.RuleID) machine.RuleID {
	tester := ticker
	for _, rule := range r.testersOf(r.timerVariables(v)) {
		if r.world.Rules[rule].Ends && r.Model.Automatic(rule) {
			return rule
		}
		if tester == machine.NoRule {
			tester = rule
		}
	}
	return tester
}

// resourceOf returns the resource that a variable is part of, or nil.
func (d *Diagnoser) resourceOf(v machine.Var) *learn.Resource {
	for i, r := range d.evidence.Resources {
		if slices.Contains(r.Vars, v) {
			return &d.evidence.Resources[i]
		}
	}
	return nil
}

func (d *Diagnoser) timerVariables(v machine.Var) []machine.Var {
	if r := d.resourceOf(v); r != nil {
		return r.Vars
	}
	return []machine.Var{v}
}

// testersOf returns the rules that test one of some variables, and that play may fire.
func (d *Diagnoser) testersOf(vars []machine.Var) (rules []machine.RuleID) {
	for rule := range machine.RuleID(len(d.world.Rules)) {
		if d.Model.TestsAny(rule, vars) && d.mayFire(rule) {
			rules = append(rules, rule)
		}
	}
	return rules
}

func (d *Diagnoser) mayFire(rule machine.RuleID) bool {
	bound := d.verdicts.Bound()
	return bound == nil || bound.Shown(d.Model.RuleFact(rule))
}

func (r *replay) tookPlainExit() bool {
	from := r.world.Room(r.from)
	plain := from != nil && slices.ContainsFunc(from.Exits, func(exit machine.Passage) bool { return exit.To == r.room() })
	return plain && r.room() != r.from && (r.mover == machine.NoRule || !r.world.Rules[r.mover].Local)
}

// blameLastTurn blames the rule that answers for the last turn, or else the room that it led into by a plain exit.
func (r *replay) blameLastTurn(b blame) blame {
	b.turn, b.rule = r.lastTurn(), r.actor
	rules := r.player.Log().Rules
	switch {
	case r.room() != r.from && !r.tookPlainExit():
		b.rule = r.mover
	case r.room() == r.from && b.rule == machine.NoRule && len(rules) > 0:
		b.rule = rules[0]
	}
	if b.v == learn.NoVar && r.oracle != nil {
		b = r.blameBarrier(b)
	}
	return r.withSource(b)
}

// blameBarrier blames the rule that stops the player from taking a plain exit out of a dead end, if one does.
func (r *replay) blameBarrier(b blame) blame {
	room := r.world.Room(r.room())
	if room == nil || r.room() == r.from || !r.oracle.DeadEnd(r.state()) {
		return b
	}
	trial := r.NewPlayer()
	for _, exit := range room.Exits {
		trial.CopyFrom(r.player)
		trial.Play(1, learn.Command{Phrase: exit.Direction})
		known := len(r.Model.Config.Game.Meanings(exit.Direction)) > 0
		if known && len(trial.Rules) > 0 && !r.world.Rules[trial.Rules[0]].Builtin {
			b.rule, b.barredExit = trial.Rules[0], exit.Direction
			break
		}
	}
	return b
}
