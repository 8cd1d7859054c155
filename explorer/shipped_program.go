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
	// chanceDiffered says that chance took the program another way on some route.
	chanceDiffered bool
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

// tour plays the win, and then rounds of tours for as long as they show something new. When the
// known ways to the untested rules all pass a difference, it explores again for ways that do not.
func (t *programTest) tour(ctx context.Context, under evidence.States, win Route) error {
	first := witness.Route{Commands: win.Commands, Draws: win.Draws}
	if len(win.Commands) == 0 {
		first = t.q.origin.Prefix
	}
	err := t.play(ctx, []witness.Route{first})
	for ways, avoided := under, 0; err == nil && ways != nil && len(t.untested) > 0 && ctx.Err() == nil; {
		untested, differences := len(t.untested), len(t.differences)
		err = t.play(ctx, t.plan(ctx, t.avoidingKnown(), ways))
		switch {
		case len(t.untested) < untested || len(t.differences) > differences:
		case differences > avoided:
			ways, avoided = reachForTours(ctx, t.avoidingKnown()), differences
		default:
			ways = nil
		}
	}
	if err != nil || len(t.differences) == 0 {
		return err
	}
	// What lies behind a difference can still be tested, if that is only a difference in words.
	return t.play(ctx, t.plan(ctx, t.q, under))
}

// avoidingKnown returns the question about play that keeps clear of the known differences. One that the
// interpreter foresaw may depend on the state, as a move in the dark does, so its rule is still allowed.
func (t *programTest) avoidingKnown() question {
	q := t.q
	for _, d := range t.differences {
		switch monitor := &q.config.Monitor; {
		case len(d.route.Last().Warnings) == 0 || q.alwaysDiffers(d.route.Last()):
			monitor.AvoidRules = append(slices.Clip(monitor.AvoidRules), d.rule)
		case !monitor.AvoidDifferences:
			q = q.avoidingDifferences()
		}
	}
	return q
}

// reachForTours returns states that play reaches, or nil. It does not pursue the goal.
func reachForTours(ctx context.Context, q question) evidence.States {
	const share = 4 // It may be needed several times.
	q.Time, q.Solution = q.Time/share, nil
	ctx, cancel := context.WithTimeout(ctx, q.Time)
	defer cancel()
	problem := q.problem()
	problem.Won = nil
	return solve.New(problem, q.budget()).Reach(ctx).Under
}

// plan returns tours that fire the untested rules, leaving out those that the question's monitor does not allow.
func (t *programTest) plan(ctx context.Context, q question, under evidence.States) []witness.Route {
	model := under.Model()
	shown := slices.DeleteFunc(slices.Clone(t.untested), func(rule machine.RuleID) bool {
		return !under.Shown(model.RuleFact(rule))
	})
	return q.finderOn(model).Tours(ctx, nil, shown, func(rule machine.RuleID) []learn.Command {
		return model.Commands(under.ToFact(model.RuleFact(rule)))
	})
}

// play takes a few tours at a time, and what they show in order, so that the result does not depend on the workers.
func (t *programTest) play(ctx context.Context, tours []witness.Route) error {
	const atOnce = 4
	for batch := range slices.Chunk(tours, atOnce) {
		batch = slices.DeleteFunc(batch, t.repeatsFailure)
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
			t.record(played)
		}
	}
	return nil
}

// repeatsFailure reports whether a tour begins as a route on which the program has stopped playing.
// Each hang takes a long wait, which is not worth having twice.
func (t *programTest) repeatsFailure(tour witness.Route) bool {
	return slices.ContainsFunc(t.differences, func(d difference) bool {
		n := len(d.route.Commands)
		return d.failure != nil && n <= len(tour.Commands) && slices.Equal(d.route.Commands, tour.Commands[:n])
	})
}

func (t *programTest) record(played trial) {
	t.routes, t.chanceDiffered = t.routes+1, t.chanceDiffered || played.chanceDiffered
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
	finder, commands := t.q.finderOn(model), t.q.commandsOf(routeOf(*d.route))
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
	const tested = "The program was played in step with the game on %s, " +
		"which tested %d of %s that a player can make fire."
	routes, rules := text.Count(t.routes, "route"), text.Count(live, "rule")
	sentences := []string{fmt.Sprintf(tested, routes, live-len(t.untested), rules)}
	if t.chanceDiffered {
		const byChance = "On some routes the program drew other random numbers, and the two parted; that is no difference."
		sentences = append(sentences, byChance)
	}
	if len(t.untested) > 0 {
		const unseen = "The program was not seen to play %s, such as the one at %s, since chance or a difference came first."
		example := t.q.world.Rules[t.untested[0]].Source
		sentences = append(sentences, fmt.Sprintf(unseen, text.Count(len(t.untested), "rule"), example))
	}
	return sentences
}
