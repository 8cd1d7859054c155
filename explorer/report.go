package explorer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"awstest/engine"
	"awstest/explorer/internal/diagram"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/prove"
	"awstest/explorer/internal/search"
	"awstest/internal/findings"
	"awstest/internal/machine"
)

// report turns what is known into a result.
func (x *exploration) report() *Result {
	x.result = &Result{
		Schema: 1, Game: x.game.Path(), Goal: x.goalSpec(), GoalGuessed: x.guessed != nil, After: x.after(),
		Winnable: Unknown, UnwinnableStates: Unknown, States: "0", Method: x.method(),
		Walkthrough: Route{Commands: []string{}, Draws: []int{}},
		Endings:     []Ending{}, Assumptions: []string{}, Findings: []engine.Finding{}, Rooms: []Room{}, Passages: []Passage{},
		Routes: map[string]Route{}, Explored: x.game, Resources: []Resource{}, Solution: x.Solution, Time: x.Time,
	}
	r := x.result
	if x.seen != nil {
		r.States = x.seen.Count().String()
		x.reportWin()
		allLosses := x.reportUnwinnable()
		allFaults := x.reportFaults()
		x.reportEndings()
		r.Complete = x.exact && allLosses && allFaults && r.Winnable != Unknown && r.UnwinnableStates != Unknown && x.stopped == nil
		if x.Suite {
			x.makeSuite()
		}
	}
	x.reportUnreached()
	x.reportPassages()
	x.reportAssumptions()
	if r.Complete = r.Complete && x.ctx.Err() == nil; !r.Complete {
		r.Stopped = x.whyStopped()
	}
	r.Findings = findings.Tidy(r.Findings)
	return r
}

func (x *exploration) method() string {
	_, proved := x.seen.(*prove.Proof)
	method := "search"
	if proved || x.seen == nil && x.Method != Search {
		method = "proof"
	}
	if x.bound != nil {
		method += " and relaxed proof"
	}
	return method
}

func (x *exploration) whyStopped() string {
	switch err := x.stopped; {
	case errors.Is(x.exploring.Err(), context.Canceled):
		return "interrupted"
	case errors.Is(err, search.ErrStates):
		return "states"
	case errors.Is(err, search.ErrMemory) || errors.Is(err, diagram.ErrMemory) || errors.Is(err, learn.ErrTooLarge):
		return "memory"
	case x.exploring.Err() != nil:
		return "time"
	case x.exact && !x.hasGoal():
		return "goal"
	}
	return "limit"
}

// addFinding adds a finding, with its route if it has one.
func (x *exploration) addFinding(f engine.Finding, route *Route) {
	if route != nil {
		for n, id := 2, f.ID; x.result.Routes[f.ID].Commands != nil; n++ {
			f.ID = fmt.Sprintf("%s-%d", id, n)
		}
		f.Commands, f.Draws, x.result.Routes[f.ID] = route.Commands, route.Draws, *route
	}
	x.result.Findings = append(x.result.Findings, f)
}

// reportWin settles whether the game can be won.
func (x *exploration) reportWin() {
	switch x.winnable() {
	case Yes:
		x.reportWalkthrough()
	case No:
		x.result.Winnable = No
		goal, source, from := x.config.Goal, machine.Source{File: x.game.Path()}, "from the start"
		if goal.Room != nil {
			source = goal.Room.Source
		} else {
			source = cmp.Or(x.world.Texts[goal.Texts[0]].Source, source)
		}
		f := findings.New("unwinnable-game", findings.Error, source, "", goal.Spec)
		var route *Route
		if p, err := x.play(x.prefix); x.after() && err == nil {
			route, from = &Route{x.prefix.Commands, x.prefix.Draws, p.Transcript(), 0, 0}, "after "+x.given()
		}
		f.Message = fmt.Sprintf("the game cannot be won: no commands lead to the goal %s %s", goal.Spec, from)
		x.addFinding(f, route)
	}
}

// reportWalkthrough tries the first few ways of winning, and keeps the one that needs least luck.
func (x *exploration) reportWalkthrough() {
	const mostTried = 3
	r, tried := x.result, 0
	for i, point := range x.seen.Model().Points {
		if !x.isWin(&point.Key) || !x.seen.Reached(int32(i)) {
			continue
		}
		commands, route, ok := x.routeToWin(int32(i))
		if ok && (x.winning == nil || len(route.Draws) < len(r.Walkthrough.Draws)) {
			r.Winnable, r.Walkthrough, x.winning = Yes, route, commands
		}
		if tried++; tried == mostTried || x.winning != nil && len(r.Walkthrough.Draws) == 0 {
			return
		}
	}
}

func (x *exploration) routeToWin(point int32) ([]learn.Command, Route, bool) {
	if x.guess == nil {
		return x.route(x.seen.ToPoint(point), target{holds: func(m *moment) bool { return m.won }})
	}
	t := x.endingTarget(&x.seen.Model().Points[point].Key)
	if route, ok := x.verify(x.guess.commands, t); ok && point == x.guess.point {
		return x.guess.commands, route, true
	}
	return x.route(x.seen.ToPoint(point), t)
}

// reportUnwinnable settles whether there are unwinnable states, and reports whether it has every cause.
func (x *exploration) reportUnwinnable() (all bool) {
	r := x.result
	if r.Winnable == No {
		// Then every state is unwinnable, and one finding says so.
		if r.UnwinnableStates = None; x.seen.Count().Sign() > 0 {
			r.UnwinnableStates = Found
		}
	}
	if x.losses == nil || r.Winnable == Unknown {
		return false
	}
	if !x.losses.Any() {
		if x.allLosses {
			r.UnwinnableStates = None
		}
		return x.allLosses
	}
	before := len(r.Findings)
	if all = x.reportLosses(r.Winnable == Yes); len(r.Findings) > before {
		r.UnwinnableStates = Found
	}
	return all && x.allLosses
}

func (x *exploration) reportEndings() {
	x.findEndings()
	for _, e := range x.endings {
		e.Win = x.isWin(&e.key)
		x.result.Endings = append(x.result.Endings, e.Ending)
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
	slices.SortStableFunc(x.result.Endings, func(a, b Ending) int { return cmp.Or(order(a)-order(b), a.Line-b.Line) })
}
