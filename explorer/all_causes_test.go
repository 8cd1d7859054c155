package explorer_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/findings"
	"awstest/internal/machine"
)

// TestAllCausesAgree holds each result that claims to list every cause to the oracle's losing turns.
func TestAllCausesAgree(t *testing.T) {
	const covered = "covered"
	eachSample(t, func(t *testing.T, s *sample) string {
		o, outcome := s.oracle(t), "nothing to cover"
		if o == nil || !o.states[0].winnable {
			return outcome
		}
		for _, method := range s.methods(t) {
			result := s.result(t, method)
			wrong := o.wrongResources(result)
			if result.AllCauses {
				wrong = append(wrong, o.uncovered(t, result)...)
			}
			for _, sentence := range wrong {
				t.Errorf("%s: %s; the findings are %s", method, sentence, messagesOf(result))
			}
			if result.AllCauses && slices.ContainsFunc(result.Findings, strands) {
				outcome = covered
			}
		}
		return outcome
	}, func(t *testing.T, outcomes tally) { outcomes.require(t, covered) })
}

func messagesOf(result *explorer.Result) (all string) {
	for _, f := range result.Findings {
		if strands(f) {
			all += fmt.Sprintf("\n%s, line %d (resource %q): %s %q", f.Kind, f.Line, f.Resource, f.Message, f.Commands)
		}
	}
	return all
}

// uncovered describes the first losing turn that no finding covers, if there is one.
func (o *oracle) uncovered(t *testing.T, result *explorer.Result) []string {
	causes := slices.DeleteFunc(slices.Clone(result.Findings), func(f engine.Finding) bool { return !strands(f) })
	blamed, others := o.resourcesOf(result)
	byBlamed, byOthers := o.newRefills(t, blamed), o.newRefills(t, others)
	byAll := o.newRefills(t, slices.Concat(blamed, others))
	harmless := o.rulesThatCanBeHarmless()
	for from, turn := range o.losingTurns {
		endsWithIt := func(f engine.Finding) bool {
			route := result.Routes[f.ID].Transcript
			return len(route) > 1 && f.Resource != "" && route[len(route)-1].Room == turn.Room &&
				slices.Equal(route[len(route)-1].Rules, turn.Rules)
		}
		switch {
		case slices.ContainsFunc(causes, func(f engine.Finding) bool { return o.blames(f, turn, harmless) }):
		case turn.shortcut && turn.to.plain: // Not only a shortcut leads there.
		case byBlamed.rescue(t, from, turn), slices.ContainsFunc(causes, endsWithIt):
		// A loss for want of several resources together is put down to one of them.
		case len(blamed) > 0 && byAll.rescue(t, from, turn) && !byOthers.rescue(t, from, turn):
		default:
			commands, draws := from.routeThrough(turn)
			return []string{fmt.Sprintf("no finding covers the last turn of %q, with the draws %v", commands, draws)}
		}
	}
	return nil
}

// rulesThatCanBeHarmless returns those that fire in some turn after which the game can still be won.
func (o *oracle) rulesThatCanBeHarmless() map[machine.RuleID]bool {
	harmless := map[machine.RuleID]bool{}
	for _, state := range o.states {
		for _, turn := range state.turns {
			for _, rule := range turn.Rules {
				harmless[rule] = harmless[rule] || turn.to != nil && turn.to.winnable
			}
		}
	}
	return harmless
}

// blames reports whether a finding names a rule that a turn fires, or the room that it enters. The rule that runs
// a timer down fires on every turn and would cover them all, so for a resource only a rule that always harms counts.
func (o *oracle) blames(f engine.Finding, turn *oracleTurn, harmless map[machine.RuleID]bool) bool {
	named := []engine.Source{f.Source}
	for _, related := range f.Related {
		named = append(named, related.Source)
	}
	fires := func(rule machine.RuleID) bool {
		return slices.Contains(named, o.world.Rules[rule].Source) && (f.Resource == "" || !harmless[rule])
	}
	enters := func(number int32) bool {
		room := o.world.Room(number)
		return f.Resource == "" && room != nil && (room.ID() == f.Room || slices.Contains(named, room.Source))
	}
	// In Wander, looking round enters the room afresh.
	isAuthors := func(rule machine.RuleID) bool { return !o.world.Rules[rule].Builtin }
	looks := !slices.ContainsFunc(turn.Rules, isAuthors) && enters(turn.to.position().at.Room)
	return slices.ContainsFunc(turn.Rules, fires) || slices.ContainsFunc(turn.Rooms, enters) || looks
}

// variablesOf returns the counters that the name of a resource mentions.
func (o *oracle) variablesOf(resource string) (found []machine.Var) {
	if resource == "" {
		return nil
	}
	for v, variable := range o.world.Variables {
		if variable.Kind != machine.Number || !strings.Contains(resource, variable.Name) {
			continue
		}
		if regexp.MustCompile(regexp.QuoteMeta(variable.Name) + `(\D|$)`).MatchString(resource) {
			found = append(found, machine.Var(v))
		}
	}
	return found
}

// wrongResources describes each verdict on a resource that the oracle or the findings contradict.
func (o *oracle) wrongResources(result *explorer.Result) (wrong []string) {
	for _, resource := range result.Resources {
		variables := o.variablesOf(resource.Name)
		blamed := slices.ContainsFunc(result.Findings, func(f engine.Finding) bool {
			return strands(f) && f.Kind != findings.ShortcutTrap && f.Resource == resource.Name
		})
		switch {
		case len(variables) == 0:
			wrong = append(wrong, fmt.Sprintf("the resource %q is no counter of the game", resource.Name))
		case blamed && resource.Strands != explorer.Yes:
			wrong = append(wrong, fmt.Sprintf("%+v, but it has a finding", resource))
		// A loss for want of a resource may be part of a finding about the same line.
		case resource.Strands == explorer.Yes && !slices.ContainsFunc(result.Findings, strands):
			wrong = append(wrong, fmt.Sprintf("%+v, but there is no finding", resource))
		case resource.Strands == explorer.No:
			if lost := o.strandedBy(variables); lost != nil {
				wrong = append(wrong, fmt.Sprintf("%+v, but only it stops a win after %q", resource, lost.commands))
			}
		}
	}
	return wrong
}

// strandedBy returns a lost state that differs from a winnable one in nothing but some variables, or nil.
func (o *oracle) strandedBy(variables []machine.Var) *oracleState {
	rest := func(state *oracleState) string {
		_, row, at := state.play.Position()
		for _, v := range variables {
			row.Values[v] = 0
		}
		return o.key(row, at)
	}
	winnable := map[string]bool{}
	for _, state := range o.states[1:] {
		if state.winnable {
			winnable[rest(state)] = true
		}
	}
	for _, state := range o.states[1:] {
		if state.plain && !state.winnable && winnable[rest(state)] {
			return state
		}
	}
	return nil
}

// refills decides whether a turn loses only for want of some resources: whether the game could be won after it
// if, before that turn and each later one, they took any small value. A playthrough cannot do so, but a row can.
type refills struct {
	*oracle
	resources []machine.Var
	goal      *machine.Goal
	// rescued holds the lost states that have been searched from, and whether they can be won in that way.
	rescued map[*oracleState]bool
}

// mostRefill is more than any number that a random game compares a resource with, apart from those it never reaches.
const mostRefill = 8

type rowAt struct {
	row *machine.Row
	at  machine.Point
}

func (s *oracleState) position() rowAt {
	_, row, at := s.play.Position()
	return rowAt{row, at}
}

// resourcesOf returns the variables of the resources that have a finding in a result, and those of the others.
func (o *oracle) resourcesOf(result *explorer.Result) (blamed, others []machine.Var) {
	for _, f := range result.Findings {
		if strands(f) {
			// One line is one finding, so a loss for want of a resource may be part of one that needs none.
			_, also, _ := strings.Cut(f.Message, "; sometimes it loses only because of ")
			blamed = slices.Concat(blamed, o.variablesOf(f.Resource), o.variablesOf(also))
		}
	}
	for _, resource := range result.Resources {
		others = append(others, o.variablesOf(resource.Name)...)
	}
	slices.Sort(blamed)
	return slices.Compact(blamed), slices.DeleteFunc(others, func(v machine.Var) bool { return slices.Contains(blamed, v) })
}

func (o *oracle) newRefills(t *testing.T, resources []machine.Var) *refills {
	goal, err := machine.ParseGoal(o.world, o.Goal)
	must(t, err)
	return &refills{oracle: o, resources: resources, goal: goal, rescued: map[*oracleState]bool{}}
}

func (r *refills) rescue(t *testing.T, from *oracleState, turn *oracleTurn) bool {
	if len(r.resources) == 0 {
		return false
	}
	if _, searched := r.rescued[turn.to]; !searched {
		r.rescued[turn.to] = r.canWin(t, turn.to.position())
	}
	if r.rescued[turn.to] || from.play == nil {
		return r.rescued[turn.to]
	}
	// The resource may have done lasting harm as it ran out, during this very turn.
	return slices.ContainsFunc(r.refilled(from.position()), func(refilled rowAt) bool {
		next := r.play(refilled, turn.Input, turn.Draws)
		return next.at.Waiting() && r.canWin(t, next)
	})
}

// canWin searches breadth first, as far as a win or a state that is known to be winnable.
func (r *refills) canWin(t *testing.T, start rowAt) (won bool) {
	var queue []rowAt
	seen := map[string]bool{}
	visit := func(next rowAt) {
		key := r.key(next.row, next.at)
		known := r.byKey[key]
		won = won || known != nil && (known.winnable || r.rescued[known])
		if !seen[key] {
			seen[key], queue = true, append(queue, next)
		}
	}
	visit(start)
	for ; len(queue) > 0 && !won; queue = queue[1:] {
		for _, refilled := range r.refilled(queue[0]) {
			visit(refilled)
		}
		for i := 0; i < len(r.Lines) && !won; i++ {
			for _, next := range r.outcomes(t, queue[0], r.Lines[i]) {
				won = won || r.goal.Reached(&next.row.Log)
				if next.at.Waiting() {
					visit(next)
				}
			}
		}
	}
	return won
}

// refilled returns a state with each value of each resource.
func (r *refills) refilled(from rowAt) (all []rowAt) {
	for _, v := range r.resources {
		for value := range mostRefill + 1 {
			row := from.row.Clone()
			row.Values[v] = value
			all = append(all, rowAt{row, from.at})
		}
	}
	return all
}

func (r *refills) play(from rowAt, line string, draws []int) rowAt {
	row := from.row.Clone()
	row.Dice.Given = draws
	return rowAt{row, row.Answer(r.game.Machine(), from.at, line, false)}
}

// outcomes returns where a line can lead, by turns that are followed.
func (r *refills) outcomes(t *testing.T, from rowAt, line string) (all []rowAt) {
	must(t, r.eachOutcome(nil, func(draws []int) (used int, err error) {
		next := r.play(from, line, draws)
		log := &next.row.Log
		turn := r.classify(engine.Turn{Input: line, Rules: log.Rules, Rewound: log.Left})
		if log.Err == nil && len(log.Draws) == len(draws) && turn.followed() {
			all = append(all, next)
		}
		return len(log.Draws), log.Err
	}))
	return all
}
