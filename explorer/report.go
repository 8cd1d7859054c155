package explorer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"awstest/engine"
	"awstest/explorer/internal/diagnose"
	"awstest/explorer/internal/diagram"
	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/search"
	"awstest/explorer/internal/verdict"
	"awstest/explorer/internal/witness"
	"awstest/internal/findings"
	"awstest/internal/machine"
)

// report turns evidence into a result. Solving is the context that the evidence was gathered under.
func report(solving, ctx context.Context, q question, found *attempt, shortcuts shortcutPlay) *Result {
	plain := &found.Evidence
	v := verdict.From(plain)
	r := newResult(q, plain)
	r.setReachability(q, v)
	if plain.Under != nil {
		wider := diagnose.Wider{Shortcuts: shortcuts.evidence, Unignored: reachUnignored(solving, q, plain),
			Ignored: q.Ignore}
		r.diagnose(ctx, q, found, wider)
	}
	r.Passages, r.Assumptions = passages(q.world, plain), assumptions(q, plain)
	r.Findings = findings.Tidy(r.Findings)
	if !r.Complete {
		r.Stopped = r.whyStopped(solving, q, plain, shortcuts.evidence())
	}
	for _, gap := range plain.Gaps() {
		if gap.Reason != "" && !r.Decided() {
			r.Gaps = append(r.Gaps, gap.Reason)
		}
	}
	if q.KeepProof {
		r.verdicts = v
	}
	return r
}

func newResult(q question, plain *evidence.Evidence) *Result {
	r := &Result{
		Schema: 1, Game: q.origin.Game.Path(), Goal: q.goal.spec, GoalGuessed: q.goal.guessed, After: q.origin.Later(),
		Winnable: Unknown, UnwinnableStates: Unknown, States: "0", Method: "proof",
		Learning:    plain.Under == nil && plain.Learning,
		Walkthrough: Route{Commands: []string{}, Draws: []int{}},
		Endings:     []Ending{}, Findings: []engine.Finding{}, Rooms: []Room{}, Resources: []Resource{},
		Routes: map[string]Route{}, Explored: q.origin.Game, Solution: q.Solution, Time: q.Time,
	}
	if plain.Searched || q.Method == Search {
		r.Method = "search"
	}
	if plain.Over != nil && plain.Over != evidence.Space(plain.Under) {
		r.Method += " and relaxed proof"
	}
	if len(q.goal.doubts) > 0 {
		r.Candidates = slices.Clone(q.goal.doubts)
	}
	return r
}

func (r *Result) setReachability(q question, v *verdict.Verdicts) {
	reachability, entered := v.Reachability(), map[int32]bool{}
	if q.origin.Later() {
		for _, turn := range q.From.Transcript() {
			for _, room := range turn.Rooms {
				entered[room] = true
			}
		}
	}
	for _, room := range q.world.Rooms {
		reached := Verdict(reachability.Room(room.Number))
		if entered[room.Number] {
			reached = Yes
		}
		r.Rooms = append(r.Rooms, Room{room.ID(), room.Title, reached})
	}
	for fact := range learn.Fact(len(q.world.Rules) + len(q.world.Texts)) {
		if int(fact) < len(q.world.Rules) {
			r.Rules = append(r.Rules, Verdict(reachability.Fact(fact)))
		} else {
			r.Texts = append(r.Texts, Verdict(reachability.Fact(fact)))
		}
	}
}

// diagnose finds the routes and the findings, and then asks for the verdicts that they and the evidence allow.
func (r *Result) diagnose(ctx context.Context, q question, found *attempt, wider diagnose.Wider) {
	plain := &found.Evidence
	v, d := verdict.From(plain), diagnose.New(q.origin, plain)
	r.States = plain.Under.Count().String()
	win := r.findWin(ctx, d, q, found)

	traps, witnessed := d.Traps(ctx, diagnose.TrapOptions{Accepts: q.Accepts, With: wider.Shortcuts})
	witnessed.Win = win != nil
	r.Winnable, r.UnwinnableStates = Verdict(v.Won(witnessed)), Verdict(v.Stuck(witnessed))
	if r.Winnable == No {
		r.WinsWith = winningShortcuts(q, wider.Shortcuts())
		r.add(d.UnwinnableGame(ctx, q.config.Goal, r.WinsWith))
	}
	if r.Winnable != Unknown {
		r.add(traps...)
	}
	faults, allFaults := d.Faults(ctx)
	r.add(faults...)
	r.setEndings(ctx, d, q, plain, win)
	if r.Winnable == Yes && q.goal.parsed != nil {
		if f, ok := d.AmbiguousGoal(q.goal.parsed); ok {
			r.add(f)
		}
	}
	r.add(d.Unreached(ctx, wider)...)
	if q.Suite {
		r.setSuite(ctx, d, plain.Under, win)
	}

	allShortcutTraps := true
	if typed := wider.Shortcuts(); typed != nil && win != nil {
		traps, allShortcutTraps = findShortcutTraps(ctx, q, plain, typed)
		r.add(traps...)
	}

	for _, resource := range plain.Resources {
		r.Resources = append(r.Resources, Resource{q.world.Variables[resource.Vars[0]].Name,
			Verdict(v.Strands(resource, witnessed))})
	}
	witnessed.Missed = witnessed.Missed || !allShortcutTraps || !allFaults && v.Exact()
	r.AllCauses, r.Complete = v.AllCauses(witnessed), v.Complete(witnessed) && ctx.Err() == nil
}

// findShortcutTraps returns the traps that only a shortcut leads into, and reports whether it has them all.
func findShortcutTraps(ctx context.Context, q question, plain, typed *evidence.Evidence) ([]diagnose.Finding, bool) {
	if typed.Under == nil {
		return nil, false
	}
	traps, witnessed := diagnose.New(q.origin, typed).Traps(ctx, diagnose.TrapOptions{Accepts: q.Accepts, Without: plain})
	witnessed.Win = true
	for _, losses := range plain.Losses {
		for _, class := range losses.Classes {
			witnessed.Causes[class.Cause] = true
		}
	}
	return traps, verdict.From(typed).AllCauses(witnessed)
}

// winningShortcuts returns the shortcuts on a way to win, if play with them has one.
func winningShortcuts(q question, typed *evidence.Evidence) []string {
	if typed == nil || typed.Under == nil {
		return nil
	}
	d := diagnose.New(q.origin, typed)
	for i, point := range d.Model.Points {
		if point.Won && typed.Under.Reached(int32(i)) {
			wins := witness.Target{Holds: func(m *witness.Moment) bool { return m.Won }}
			return d.ShortcutsIn(d.Shorten(context.Background(), d.Model.Commands(typed.Under.ToPoint(int32(i))), wins))
		}
	}
	return nil
}

// findWin sets the walkthrough, and returns its commands or nil. It takes the author's solution, or else
// tries the first few ways of winning and keeps the one that needs least luck.
func (r *Result) findWin(ctx context.Context, d *diagnose.Diagnoser, q question, plain *attempt) (win []learn.Command) {
	const mostTried = 3
	if verdict.From(&plain.Evidence).Winnable() != verdict.Yes {
		return nil
	}
	tried := 0
	for i, point := range d.Model.Points {
		if !plain.Won(&point.Key) || !plain.Under.Reached(int32(i)) {
			continue
		}
		target := witness.Target{Holds: func(m *witness.Moment) bool { return m.Won }}
		if d.Model.Config.Goal == nil {
			target = endingTarget(q.world, &point.Key)
		}
		commands := q.knownWin(d, &point.Key, target)
		if commands == nil && tried == 0 {
			commands = d.Cut(plain.wins.short(), target)
		}
		if commands == nil {
			commands = d.Shorten(ctx, d.Model.Commands(plain.Under.ToPoint(int32(i))), target)
		}
		if route, ok := d.Verify(commands, target); ok && (win == nil || len(route.Draws) < len(r.Walkthrough.Draws)) {
			r.Walkthrough, win = routeOf(route), commands
		}
		tried++
		if tried == mostTried || win != nil && len(r.Walkthrough.Draws) == 0 {
			break
		}
	}
	return win
}

// knownWin returns commands that reach a target and need no shortening, or nil.
func (q *question) knownWin(d *diagnose.Diagnoser, key *learn.Key, target witness.Target) []learn.Command {
	if solution := q.solutionCommands(); solution != nil {
		return d.Cut(solution, target)
	}
	for _, e := range q.goal.endings {
		if e.key == key {
			return e.commands
		}
	}
	return nil
}

func (r *Result) setEndings(
	ctx context.Context, d *diagnose.Diagnoser, q question, plain *evidence.Evidence, win []learn.Command,
) {
	for _, e := range findEndings(ctx, d, plain.Under, append([]ending{{commands: win}}, q.goal.endings...)) {
		e.Win = plain.Won != nil && plain.Won(e.key)
		r.Endings = append(r.Endings, e.Ending)
	}
	order := func(e Ending) int {
		switch {
		case e.Win:
			return 0
		case e.Quitting:
			return 2
		}
		return 1
	}
	slices.SortStableFunc(r.Endings, func(a, b Ending) int { return cmp.Or(order(a)-order(b), a.Line-b.Line) })
	if len(r.Candidates) > 0 {
		for _, e := range r.Endings {
			if !e.Quitting {
				r.Candidates = append(r.Candidates, Candidate{e.Goal, e.Message, e.Source, Yes})
			}
		}
	}
}

func (r *Result) setSuite(ctx context.Context, d *diagnose.Diagnoser, under evidence.States, win []learn.Command) {
	to := func(rule machine.RuleID) []learn.Command {
		return d.Model.Commands(under.ToFact(d.Model.RuleFact(rule)))
	}
	for _, route := range d.Tours(ctx, win, liveRules(under), to) {
		r.Suite = append(r.Suite, routeOf(route))
	}
}

func routeOf(route witness.Route) Route {
	return Route{Commands: route.Commands, Draws: route.Draws, Transcript: route.Transcript, Odd: route.Odd}
}

// add adds findings, with their routes if they have any.
func (r *Result) add(found ...diagnose.Finding) {
	for _, f := range found {
		if f.Route != nil {
			for n, id := 2, f.ID; r.Routes[f.ID].Commands != nil; n++ {
				f.ID = fmt.Sprintf("%s-%d", id, n)
			}
			route := routeOf(*f.Route)
			route.Blamed, route.Fatal = f.Blamed, f.Fatal
			f.Commands, f.Draws, r.Routes[f.ID] = route.Commands, route.Draws, route
		}
		r.Findings = append(r.Findings, f.Finding)
	}
}

func (r *Result) whyStopped(solving context.Context, q question, plain, typed *evidence.Evidence) string {
	err := plain.Stopped
	if typed != nil {
		err = errors.Join(err, typed.Stopped)
	}
	hasNoGoal := q.goal.parsed == nil && q.goal.ending == nil
	switch {
	case errors.Is(solving.Err(), context.Canceled):
		return "interrupted"
	case q.goal.guessed && len(q.goal.doubts) > 0, hasNoGoal && verdict.From(plain).Exact():
		return "goal"
	case r.Decided() && r.Winnable == Yes:
		return "decided"
	}
	return limitMet(solving, err)
}

// limitMet names the part of the budget that ran out, given why the solver stopped.
func limitMet(solving context.Context, err error) string {
	switch {
	case errors.Is(err, search.ErrStates):
		return "states"
	case errors.Is(err, search.ErrMemory) || errors.Is(err, diagram.ErrMemory) || errors.Is(err, learn.ErrTooLarge):
		return "memory"
	case solving.Err() != nil:
		return "time"
	}
	return "limit"
}
