package diagnose

import (
	"context"
	"slices"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/explorer/internal/verdict"
	"awstest/explorer/internal/witness"
	"awstest/internal/findings"
	"awstest/internal/machine"
)

// TrapOptions say which traps to report, and how.
type TrapOptions struct {
	// Accepts, if set, reports whether the author has accepted a finding.
	Accepts func(findings.Finding) bool
	// Without, if set, is the evidence of play without shortcuts. Only the causes that it lacks are then reported.
	Without *evidence.Evidence
	// With, if set, returns the evidence of play with shortcuts, which may show that one would get the player out.
	With func() *evidence.Evidence
}

// lossClass is a class of losing turns, with the oracle that calls them lost.
type lossClass struct {
	loss.Class
	oracle loss.Oracle
}

// trap is a finding being put together.
type trap struct {
	Finding
	cause loss.Cause
	blame blame
	// shown is the cover that the route shows, and classes holds the classes behind each cover.
	shown   findings.Cover
	classes map[findings.Cover][]lossClass
	// fatalRule is the rule of the losing turn, or NoRule if that only takes a plain exit.
	fatalRule machine.RuleID
	// fatal holds the line that answers for the losing turn, if that is not the line blamed.
	fatal []findings.Related
	// from is the room that a plain exit leaves, if one is to blame.
	from findings.RoomID
}

// Traps returns a finding for each cause of losing, and for each dead end, and says what their routes have shown.
func (d *Diagnoser) Traps(ctx context.Context, options TrapOptions) ([]Finding, verdict.Witnessed) {
	witnessed := verdict.Witnessed{Causes: map[loss.Cause]bool{}}
	if !d.verdicts.TrustsLosses() {
		return nil, witnessed
	}
	var traps []*trap
	var suspected []Finding
	groups := d.byCause(options.Without)
	routes := d.firstRoutes(ctx, groups)
	for i, classes := range groups {
		var t *trap
		switch {
		case routes[i] != nil:
			t = d.newTrap(classes[0], routes[i], options)
		case ctx.Err() == nil || len(traps) == 0:
			t = d.firstWitnessedTrap(ctx, classes, false, options)
		}
		if t == nil {
			witnessed.Missed, suspected = true, append(suspected, d.suspectedTrap(classes[0].Class))
			continue
		}
		witnessed.Causes[t.cause] = true
		d.addCovers(t, classes)
		traps = append(traps, t)
	}
	traps = d.merge(traps)
	var found []Finding
	for _, t := range traps {
		all := d.routeToUnaccepted(ctx, t, options)
		witnessed.Missed = witnessed.Missed || !all
		found = append(found, t.Finding)
	}
	if options.Without == nil {
		deadEnds, all := d.deadEnds(ctx, found, options)
		found, witnessed.Missed = append(found, deadEnds...), witnessed.Missed || !all && d.verdicts.Exact()
	}
	for _, f := range suspected {
		if !slices.ContainsFunc(found, func(other Finding) bool { return other.HasID(f.ID) }) {
			found = append(found, f)
		}
	}
	return found, witnessed
}

// byCause groups the classes of losing turns, leaving out the causes that other evidence has too.
func (d *Diagnoser) byCause(without *evidence.Evidence) (groups [][]lossClass) {
	known, lacking := map[loss.Cause]bool{}, map[loss.Cause]bool{}
	if without != nil {
		for _, losses := range without.Losses {
			for _, class := range losses.Classes {
				known[d.generalize(class.Cause)] = true
			}
		}
	}
	index := map[loss.Cause]int{}
	for _, losses := range d.evidence.Losses {
		for _, class := range losses.Classes {
			if known[d.generalize(class.Cause)] {
				continue
			}
			if _, listed := index[class.Cause]; !listed {
				index[class.Cause], groups = len(groups), append(groups, nil)
			}
			groups[index[class.Cause]] = append(groups[index[class.Cause]], lossClass{class, losses.Oracle})
			if class.Kind == loss.ByPassage && class.Var != learn.NoVar {
				lacking[d.generalize(class.Cause)] = true
			}
		}
	}
	// To take a passage without two things is no other cause than to take it without one.
	return slices.DeleteFunc(groups, func(group []lossClass) bool { return lacking[group[0].Cause] })
}

// generalize returns a cause without what the player lacks, and without the marker that a rule changes.
func (d *Diagnoser) generalize(cause loss.Cause) loss.Cause {
	if cause.Kind == loss.ByPassage || cause.Kind == loss.ByChange && d.world.Variables[cause.Var].Kind != machine.Place {
		cause.Var = learn.NoVar
	}
	return cause
}

// firstWitnessedTrap makes a trap from the first of some classes for which real commands are found, or returns nil.
// SameRoom keeps the route from moving to another room as it is shortened.
func (d *Diagnoser) firstWitnessedTrap(ctx context.Context, classes []lossClass, sameRoom bool, options TrapOptions) *trap {
	const maxTried = 6
	for _, in := range classes[:min(len(classes), maxTried)] {
		if route := d.routeTo(ctx, in, in.Example(), sameRoom); route != nil {
			return d.newTrap(in, route, options)
		}
	}
	return nil
}

func (d *Diagnoser) newTrap(in lossClass, route *losingRoute, options TrapOptions) *trap {
	r, cause := d.replay(route.commands, in.oracle), in.Cause
	b := r.blameFor(cause)
	t := &trap{Finding: r.finding(b, cause, route.Route, options), cause: cause, blame: b, fatalRule: cause.Rule}
	if cause.Kind == loss.ByPassage && r.tookPlainExit() {
		t.fatalRule = machine.NoRule
	}
	t.shown = d.coverOf(loss.Class{Cause: cause, Room: r.room()}, t)
	t.Aliases = r.aliases(t)
	if cause.Kind != loss.ByTime && cause.Kind != loss.ByLeak {
		t.addFatal(d.aboutFatalTurn(r, t.fatalRule))
	}
	if cause.Kind == loss.ByPassage && b.rule == machine.NoRule {
		t.from = d.world.RoomID(cause.From)
	}
	return t
}

// aboutFatalTurn returns the line that answers for the last turn of a route.
func (d *Diagnoser) aboutFatalTurn(r *replay, rule machine.RuleID) findings.Related {
	message := "makes the loss final, " + r.after(r.lastTurn())
	if rule == machine.NoRule {
		return findings.Related{Source: r.withSource(blame{rule: machine.NoRule}).source, Message: message}
	}
	return d.aboutRule(rule, message)
}

func (r *replay) finding(b blame, cause loss.Cause, route witness.Route, options TrapOptions) Finding {
	kind, deadEnd := findings.UnwinnableState, options.Without == nil && r.oracle.DeadEnd(r.state())
	if deadEnd {
		kind = findings.DeadEnd
	} else if options.Without != nil {
		kind = findings.ShortcutTrap
	}
	message := r.sentence(b, cause, deadEnd) + r.aboutShortcuts(cause, options)
	f := Finding{Finding: findings.New(kind, findings.Error, b.source, message, r.identity(b)...), Route: &route}
	f.Room, f.Related = r.world.RoomID(r.room()), r.relatedLines(b)
	f.Blamed, f.Fatal = len(r.Prefix.Commands)+b.turn, len(r.Prefix.Commands)+r.lastTurn()
	if cause.Resource != learn.NoVar {
		f.Resource = r.world.Variables[cause.Resource].Name
	}
	return f
}

// suspectedTrap returns the finding for a cause of a relaxed game for which no real commands were found.
func (d *Diagnoser) suspectedTrap(class loss.Class) Finding {
	source, identity := d.wholeGame(), []string{d.ruleIdentity(class.Rule), d.world.RoomID(class.To).String()}
	if class.Rule != machine.NoRule {
		source = d.world.Rules[class.Rule].Source
	}
	what := "going from " + d.world.RoomTitle(class.From) + " to " + d.world.RoomTitle(class.To)
	switch class.Kind {
	case loss.ByChange:
		identity[1] = d.world.Variables[class.Var].Name
		what = "this rule's change to " + identity[1] + " in " + d.world.RoomTitle(class.Room)
	case loss.ByLeak:
		identity[1] = d.world.Variables[class.Var].Name
		what = "the weight of " + identity[1] + " that this rule leaves in " + d.world.Variables[class.Resource].Name
	case loss.ByTime:
		identity[1] = d.world.Variables[class.Var].Name
		what = "running out of " + identity[1]
	case loss.ByShortcut:
		what = "this shortcut"
	}
	message := what + " may make the game unwinnable, but no commands that show it were found"
	f := findings.New(findings.UnwinnableState, findings.Error, source, message, identity...)
	f.Certainty, f.Room = verdict.Certainty(verdict.Unknown), d.world.RoomID(class.Room)
	return Finding{Finding: f}
}

// routeToUnaccepted gives a trap that is accepted in part a route to a part that is not. The parts
// for which there is no route are taken out, and it reports whether there were none of those.
func (d *Diagnoser) routeToUnaccepted(ctx context.Context, t *trap, options TrapOptions) (all bool) {
	accepted := func(cover findings.Cover) bool {
		part := t.Finding.Finding
		part.Covers = []findings.Cover{cover}
		return options.Accepts != nil && options.Accepts(part)
	}
	if !accepted(t.shown) {
		return true
	}
	all = true
	for _, cover := range slices.Clone(t.Covers) {
		if accepted(cover) {
			continue
		}
		if len(t.classes[cover]) == 0 {
			return true // It stands for a rule that may do the same harm, which the same route shows.
		}
		if other := d.firstWitnessedTrap(ctx, t.classes[cover], true, options); other != nil {
			other.ID, other.Kind, other.Aliases, other.Covers = t.ID, t.Kind, t.Aliases, t.Covers
			t.Finding = other.Finding
			return true
		}
		t.Covers, all = slices.DeleteFunc(t.Covers, func(c findings.Cover) bool { return c == cover }), false
	}
	return all
}

// deadEnds returns a finding for each room with a dead end that has none yet, and reports whether it has them all.
func (d *Diagnoser) deadEnds(ctx context.Context, known []Finding, options TrapOptions) (found []Finding, all bool) {
	missed := map[int32]bool{}
	for _, losses := range d.evidence.Losses {
		for _, end := range losses.DeadEnds {
			listed := func(f Finding) bool { return f.Kind == findings.DeadEnd && f.Room == d.world.RoomID(end.Room) }
			if slices.ContainsFunc(known, listed) || slices.ContainsFunc(found, listed) {
				continue
			}
			commands, route, ok := d.Route(ctx, end.Example(), witness.Target{Holds: func(m *witness.Moment) bool {
				return !m.Won && m.At.Room == end.Room && losses.Oracle.DeadEnd(m.State)
			}})
			if !ok {
				missed[end.Room] = true
				continue
			}
			delete(missed, end.Room)
			r := d.replay(commands, losses.Oracle)
			cause := loss.Cause{Kind: loss.ByPassage, Rule: machine.NoRule, Var: learn.NoVar, Resource: learn.NoVar}
			f := r.finding(r.blameLastTurn(blame{v: learn.NoVar}), cause, route, options)
			f.Fatal = len(d.Prefix.Commands) + slices.IndexFunc(d.States(commands), losses.Oracle.Lost)
			// A turn that is found later to lose by coming here must not be accepted along with this.
			f.Covers = []findings.Cover{{Subject: "when the game is already lost"}}
			found = append(found, f)
		}
	}
	return found, len(missed) == 0
}
