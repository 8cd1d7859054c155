package aws

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// maxCompared bounds the earlier rules under one key that a rule is compared with, which keeps lint linear.
const maxCompared = 200

// ruleKey is what a rule is indexed by: its room, verb and noun, each of which may be `anyValue`.
type ruleKey struct {
	high             bool
	room, verb, noun int
}

const anyValue = machine.Min

// ruleIndex holds the rules that end a pass, so that a rule is compared only with those that could hide it.
type ruleIndex map[ruleKey][]*ruleSummary

func (s ruleIndex) add(o *ruleSummary) {
	few := func(values machine.Set) []int {
		if values.Size() > 4 {
			return []int{anyValue}
		}
		return slices.Collect(values.All())
	}
	for _, room := range few(o.rooms()) {
		for _, verb := range few(o.words(fnVerb)) {
			for _, noun := range few(o.words(fnNoun1)) {
				key := ruleKey{o.section == high, room, verb, noun}
				s[key] = append(s[key], o)
			}
		}
	}
}

// hider returns the first rule that is tried before one and holds whenever it does, or nil.
func (s ruleIndex) hider(o *ruleSummary) (first *ruleSummary) {
	for _, room := range []int{o.rooms().Lowest(), anyValue} {
		for _, verb := range []int{o.words(fnVerb).Lowest(), anyValue} {
			for _, noun := range []int{o.words(fnNoun1).Lowest(), anyValue} {
				filed := s[ruleKey{o.section == high, room, verb, noun}]
				for _, earlier := range filed[:min(len(filed), maxCompared)] {
					if earlier.before(o) && (first == nil || earlier.before(first)) && o.implies(earlier) {
						first = earlier
					}
				}
			}
		}
	}
	return first
}

func (l *linter) indexRules() {
	l.passEnders = ruleIndex{}
	for _, o := range l.summaries {
		if o.endsPass {
			l.passEnders.add(o)
		} else if slices.ContainsFunc(o.actions, func(a action) bool { return a.op != opNothing && a.op < opMessage }) {
			l.changers = append(l.changers, o)
		}
	}
}

// checkConditions finds the rules that contradict themselves, or that an earlier rule always hides.
func (l *linter) checkConditions() {
	for _, o := range l.summaries {
		if o.impossible() {
			l.dead[o.rule] = true
			l.warnRule("impossible-condition", o.rule, "", "this rule can never fire: %s", o.contradiction())
		} else if hider := l.passEnders.hider(o); hider != nil && !mayIntervene(l.changers, hider, o) {
			l.dead[o.rule] = true
			l.warnRule("hidden-rule", o.rule, "",
				"this rule can never fire: the rule at line %d (%s) always answers first; %s",
				hider.line, hider.conditionText(), howToUnhide(hider, o))
		}
	}
}

// possibleHiders returns the conditions of some earlier rules that must all fail for a rule to be tried.
// It looks for them under the rooms and words that the rule mentions.
func (l *linter) possibleHiders(o *ruleSummary) (conditions []formula) {
	const maxValues, maxHiders = 5, 8
	mentioned := map[function][]int{fnRoom: {anyValue}, fnVerb: {anyValue}, fnNoun1: {anyValue}}
	if rooms := o.rooms(); rooms.Single() {
		mentioned[fnRoom] = append(mentioned[fnRoom], rooms.Lowest())
	}
	for d := range o.decisions() {
		values := mentioned[d.left.function]
		if 0 < len(values) && len(values) < maxValues && d.right.isNumber() && !slices.Contains(values, d.right.number) {
			mentioned[d.left.function] = append(values, d.right.number)
		}
	}
	var hiders []*ruleSummary
	for _, room := range mentioned[fnRoom] {
		for _, verb := range mentioned[fnVerb] {
			for _, noun := range mentioned[fnNoun1] {
				filed := l.passEnders[ruleKey{o.section == high, room, verb, noun}]
				for _, earlier := range filed[:min(len(filed), maxHiders)] {
					if earlier.before(o) && len(hiders) < maxHiders && !slices.Contains(hiders, earlier) {
						hiders = append(hiders, earlier)
					}
				}
			}
		}
	}
	for _, hider := range hiders {
		if !mayIntervene(l.changers, hider, o) {
			conditions = append(conditions, hider.formulaWithRoom())
		}
	}
	return conditions
}

// formulaWithRoom returns a rule's condition, and for a local rule the test of its room.
func (r *rule) formulaWithRoom() formula {
	if r.section != local {
		return formulaOf(r.condition)
	}
	inRoom := clause{{left: &expr{function: fnRoom}, right: number(r.room)}}
	return formulaOf(append([]clause{inRoom}, r.condition...))
}

// conditionText returns a rule's condition as written.
func (r *rule) conditionText() string {
	words := strings.Fields(r.text)
	then := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, "THEN") })
	return text.Clip(strings.Join(words[:max(then, 0)], " "), 500)
}

func howToUnhide(hider, hidden *ruleSummary) string {
	if hider.section != hidden.section || hider.implies(hidden) {
		return "remove one of them, or make them differ"
	}
	return "move this one above it"
}

// mayIntervene reports whether a rule between two others may change what the first of them tested.
func mayIntervene(changers []*ruleSummary, first, second *ruleSummary) bool {
	testsState := slices.ContainsFunc(first.clauses, func(p []constraint) bool {
		return slices.ContainsFunc(p, func(c constraint) bool { return !c.operand.fixedInPass() })
	})
	if first.section == second.section {
		from, _ := slices.BinarySearchFunc(changers, first.id, func(o *ruleSummary, id int) int { return o.id - id })
		to, _ := slices.BinarySearchFunc(changers, second.id, func(o *ruleSummary, id int) int { return o.id - id })
		changers = changers[from:to]
	}
	return testsState && (len(changers) > maxCompared || slices.ContainsFunc(changers, func(o *ruleSummary) bool {
		return first.before(o) && o.before(second) && !o.excludes(second)
	}))
}

func (o *ruleSummary) contradiction() string {
	switch {
	case len(o.words(fnNoun1)) == 0:
		return "no first noun passes all its tests; NOUN tests only the first noun, so use NO2EQ for the second, " +
			"or OR for either"
	case len(o.rooms()) == 0 && o.section == local:
		return fmt.Sprintf("it belongs to room %d, which its condition rules out; correct one of them", o.room)
	}
	return "its tests cannot all be true at once; check for an AND that should be OR"
}

// checkMarkers finds the markers and counters that rules test and nothing changes.
func (l *linter) checkMarkers() {
	changed := map[varID]bool{
		markerVar(markerDescribed): true, markerVar(markerDaylight): true, markerVar(markerListExits): true,
	}
	for n := counterWorn; n <= bankSize; n++ {
		changed[counterVar(n)] = n != counterScore
	}
	for a := range l.actionsWith(opSet) {
		for v := range variablesNamedBy(varMarkers, a.args[0]) {
			changed[v] = true
		}
	}
	for a := range l.actionsWith(opAssign, opIncrease, opDecrease, opAdd, opSubtract) {
		for v := range variablesNamedBy(varCounters, a.args[0]) {
			changed[v] = true
		}
	}
	tests := map[varID][]int{}
	for _, r := range l.rules {
		for d := range r.decisions() {
			if d.direct && varMarkers <= d.variable && d.variable < varPlaces && !changed[d.variable] {
				tests[d.variable] = append(tests[d.variable], r.line)
			}
		}
	}
	for _, v := range slices.Sorted(maps.Keys(tests)) {
		name, lines := l.world.Variables[v].Name, tests[v]
		l.neverChanged[v] = lines[0]
		if v < varCounters {
			l.warn("marker-never-set", lines[0], name,
				"%s is tested here%s, but no rule sets it, so it is always clear; "+
					"SET it somewhere, or remove the test", name, alsoAt(lines))
		} else {
			l.warn("counter-never-changed", lines[0], name, "%s is tested here%s, but no rule changes it, "+
				"so it is always 0; change it somewhere, or remove the test", name, alsoAt(lines))
		}
	}
}
