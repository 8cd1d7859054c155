package explorer

import (
	"context"
	"fmt"
	"slices"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/parallel"
	"awstest/explorer/internal/solve"
	"awstest/explorer/internal/witness"
	"awstest/internal/findings"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// programTest plays tours on a real program, until each live rule has been seen to agree or to differ.
//
// After one difference the program may be in another state, so that later ones are only its consequences.
// The rules that a tour has left untested get new tours, which keep clear of the rules known to differ.
type programTest struct {
	q question
	// untested holds the live rules whose turn the program has not yet been seen to play.
	untested []machine.RuleID
	// differences came first on their routes. Later ones came after another, and do not look like its consequence.
	differences, later []difference
	routes             int
	// parted says that chance took the program another way on some route.
	parted bool
}

// testProgram adds a finding for each rule that the program plays differently.
func (r *Result) testProgram(ctx context.Context, q question, plain *evidence.Evidence) error {
	if plain.Under == nil {
		return nil // Nothing is decided, and the result says why.
	}
	t := &programTest{q: q, untested: liveRules(plain.Under)}
	live := len(t.untested)
	err := t.tour(ctx, plain.Under, r.Walkthrough)
	if ctx.Err() != nil {
		r.leaveOpen(ctx, "The test of the program was interrupted.")
	} else if err != nil {
		return err
	}
	for _, d := range t.later {
		if slices.Contains(t.untested, d.rule) || d.failure != nil {
			t.note(d)
		}
	}
	for _, d := range t.differences {
		r.add(t.shorten(ctx, plain.Under.Model(), d).finding(&q))
	}
	r.Findings = findings.Tidy(r.Findings)
	r.Assumptions = append(r.Assumptions, t.summary(live)...)
	if slices.ContainsFunc(t.differences, func(d difference) bool { return d.failure != nil }) {
		r.leaveOpen(ctx, "The program stopped playing on some routes, so it could not be tested to their end.")
	}
	return nil
}

// liveRules returns the author's rules that ordinary play fires.
func liveRules(under evidence.States) (live []machine.RuleID) {
	for i, rule := range under.Model().World().Rules {
		isPlay := rule.Role != machine.Shortcut && rule.Role != machine.Housekeeping
		if id := machine.RuleID(i); !rule.Builtin && isPlay && under.Shown(under.Model().RuleFact(id)) {
			live = append(live, id)
		}
	}
	return live
}

// tour plays rounds of tours for as long as they show something new. When the known
// ways to the untested rules all pass a difference, it explores again for ways that do not.
func (t *programTest) tour(ctx context.Context, under evidence.States, win Route) error {
	first := t.q.commandsOf(win.Transcript)
	if len(first) == 0 {
		first = []learn.Command{{}}
	}
	for avoided := 0; ctx.Err() == nil; first = nil {
		untested, differences := len(t.untested), len(t.differences)
		if err := t.play(ctx, t.plan(ctx, under, first)); err != nil || len(t.untested) == 0 {
			return err
		}
		if len(t.untested) < untested || len(t.differences) > differences {
			continue
		}
		narrow := t.narrowed()
		if len(narrow.config.Monitor.AvoidRules) == avoided {
			break
		}
		avoided = len(narrow.config.Monitor.AvoidRules)
		if under = reachForTours(ctx, narrow); under == nil {
			break
		}
	}
	return nil
}

// narrowed returns the question about play that fires no rule which is known to differ.
func (t *programTest) narrowed() question {
	q := t.q
	q.config.Monitor.AvoidRules = nil
	for _, d := range t.differences {
		if d.rule != machine.NoRule {
			q.config.Monitor.AvoidRules = append(q.config.Monitor.AvoidRules, d.rule)
		}
	}
	return q
}

// reachForTours returns states that play reaches, or nil. It does not insist on deciding whether the goal is among them.
func reachForTours(ctx context.Context, q question) evidence.States {
	ctx, cancel := context.WithTimeout(ctx, q.Time)
	defer cancel()
	q.Solution = nil
	problem := q.problem()
	problem.Won = nil
	return solve.New(problem, q.budget()).Reach(ctx).Under
}

// plan returns tours that fire the untested rules. One that cannot keep clear of the differences is left out.
func (t *programTest) plan(ctx context.Context, under evidence.States, first []learn.Command) []witness.Route {
	model, narrow := under.Model(), t.narrowed()
	shown := slices.DeleteFunc(slices.Clone(t.untested), func(rule machine.RuleID) bool {
		return !under.Shown(model.RuleFact(rule))
	})
	return narrow.finderOn(model).Tours(ctx, first, shown, func(rule machine.RuleID) []learn.Command {
		return model.Commands(under.ToFact(model.RuleFact(rule)))
	})
}

// play takes a few tours at a time, and what they show in order, so that the result does not depend on the workers.
func (t *programTest) play(ctx context.Context, tours []witness.Route) error {
	const atOnce = 4
	for batch := range slices.Chunk(tours, atOnce) {
		batch = slices.DeleteFunc(batch, t.isDoomed)
		if len(batch) == 0 {
			continue
		}
		if t.q.Progress != nil {
			t.q.Progress("playing the program: " + text.Count(len(t.untested), "rule") + " to go")
		}
		trials := make([]trial, len(batch))
		parallel.Do(t.q.Workers, len(batch), func(i int) { trials[i] = playOnProgram(ctx, &t.q, batch[i]) })
		for _, played := range trials {
			if played.err != nil {
				return played.err
			}
			t.takeIn(played)
		}
	}
	return nil
}

// isDoomed reports whether a tour begins as a route on which the program has stopped playing.
// Each hang takes a long wait, which is not worth having twice.
func (t *programTest) isDoomed(tour witness.Route) bool {
	return slices.ContainsFunc(t.differences, func(d difference) bool {
		n := len(d.route.Commands)
		return d.failure != nil && n <= len(tour.Commands) && slices.Equal(d.route.Commands, tour.Commands[:n])
	})
}

func (t *programTest) takeIn(played trial) {
	t.routes, t.parted = t.routes+1, t.parted || played.parted
	t.untested = slices.DeleteFunc(t.untested, func(rule machine.RuleID) bool { return played.agreed[rule] })
	for _, d := range played.differences {
		if d.follows == nil {
			t.note(d)
		} else {
			t.later = append(t.later, d)
		}
	}
}

// note keeps a difference, if it is the first of its rule.
func (t *programTest) note(d difference) {
	if !slices.ContainsFunc(t.differences, func(known difference) bool { return known.isLike(&t.q, d) }) {
		t.differences = append(t.differences, d)
	}
	t.untested = slices.DeleteFunc(t.untested, func(rule machine.RuleID) bool { return rule == d.rule })
}

// shorten returns the same difference on a shorter route, if the program shows it there too.
func (t *programTest) shorten(ctx context.Context, model *learn.Model, d difference) difference {
	finder, commands := t.q.finderOn(model), t.q.commandsOf(d.route.Transcript)
	if d.rule == machine.NoRule || len(commands) < 2 {
		return d
	}
	end := finder.After(commands)
	target := witness.Target{Holds: func(m *witness.Moment) bool {
		return slices.Contains(m.Rules, d.rule) && m.At == end.At && m.Before.At == end.Before.At
	}}
	_, route, ok := finder.Route(ctx, commands, target)
	if !ok || len(route.Commands) >= len(d.route.Commands) {
		return d
	}
	for _, again := range playOnProgram(ctx, &t.q, route).differences {
		if again.isLike(&t.q, d) && (again.follows == nil || d.follows != nil) {
			return again
		}
	}
	return d
}

// summary returns sentences that say how much of the game the program was tested on.
func (t *programTest) summary(live int) []string {
	sentences := []string{fmt.Sprintf("The program was played in step with the game on %s, which tested %d of %s.",
		text.Count(t.routes, "route"), live-len(t.untested), text.Count(live, "live rule"))}
	if t.parted {
		sentences = append(sentences,
			"On some routes the program drew other random numbers, and the two parted; that is no difference.")
	}
	if len(t.untested) > 0 {
		sentences = append(sentences, fmt.Sprintf("The program was not seen to play %s, such as the one at %s, "+
			"since chance or a difference came first.",
			text.Count(len(t.untested), "rule"), t.q.world.Rules[t.untested[0]].Source))
	}
	return sentences
}
