package aws

import (
	"fmt"
	"slices"
	"strconv"

	"awstest/internal/findings"
	"awstest/internal/machine"
)

// checkDeadRules finds the rules that wait for a marker, a counter or an object which keeps its first value,
// because every rule that would change it is dead too. It is a worklist algorithm: it starts with the rules that
// need no change, then adds those that need only the changes made by these, and so on. The rest are dead.
func (l *linter) checkDeadRules() {
	awaited := make([][]varID, len(l.summaries))
	missing := make([]int, len(l.summaries))
	waiting := map[varID][]*ruleSummary{}
	var revived []*ruleSummary
	for _, o := range l.summaries {
		awaited[o.id] = l.awaitedBy(o)
		for _, v := range awaited[o.id] {
			waiting[v] = append(waiting[v], o)
		}
		missing[o.id] = len(awaited[o.id]) + boolToInt(l.dead[o.rule])
		if missing[o.id] == 0 {
			revived = append(revived, o)
		}
	}
	for i := 0; i < len(revived); i++ {
		for _, v := range l.changedBy(revived[i].rule, waiting) {
			for _, o := range waiting[v] {
				missing[o.id]--
				if missing[o.id] == 0 {
					revived = append(revived, o)
				}
			}
			delete(waiting, v)
		}
	}
	changers := map[varID][]int{}
	for _, r := range l.rules {
		for _, v := range l.changedBy(r, waiting) {
			changers[v] = append(changers[v], r.line)
		}
	}
	for _, o := range l.summaries {
		unchanged := slices.IndexFunc(awaited[o.id], func(v varID) bool { return waiting[v] != nil })
		if unchanged >= 0 && !l.dead[o.rule] {
			v := awaited[o.id][unchanged]
			l.explainDead(o, v, slices.Compact(changers[v]))
		}
	}
}

// awaitedBy returns the variables that a rule must change before this one can fire.
func (l *linter) awaitedBy(o *ruleSummary) (awaited []varID) {
	for _, p := range o.condition[:min(len(o.condition), maxTests)] {
		v, ok := l.testedBy(&p[0])
		if ok && !slices.Contains(awaited, v) && p.all(func(d *decision) bool { return l.failsAtFirst(d, v) }) {
			awaited = append(awaited, v)
		}
	}
	return awaited
}

// testedBy returns the marker, counter or place that a decision names by its number.
func (l *linter) testedBy(d *decision) (v varID, ok bool) {
	if d.left.function == fnPlace && d.left.args[0].isNumber() {
		return placeVar(l.objectIndex.index(d.left.args[0].number)), true
	}
	return d.variable, d.direct && d.variable >= varMarkers
}

// failsAtFirst reports whether a decision tests a variable, and fails for as long as no rule has changed that.
func (l *linter) failsAtFirst(d *decision, v varID) bool {
	if tested, ok := l.testedBy(d); !ok || tested != v {
		return false
	}
	initial := l.world.Variables[v].Initial
	values := machine.SetOf(initial)
	switch {
	case v >= varPlaces && (initial != nowhere || l.roomIndex.has(nowhere)):
		return false // The player may move it.
	case v >= varPlaces && d.whereabouts() != nil:
		values = machine.SetOf(int(machine.Elsewhere))
	case !d.direct:
		return false
	case v < varPlaces && v >= counterVar(firstCountdown):
		values = machine.Range(machine.Min, -1)
	case v == markerVar(markerDescribed), v == counterVar(counterTurn), l.world.Variables[v].Total:
		return false // The engine changes it.
	}
	return len(constraintOf(d).values.Intersect(values)) == 0
}

// changedBy returns those of some variables that a rule may change from their first value.
func (l *linter) changedBy(r *rule, among map[varID][]*ruleSummary) (changed []varID) {
	add := func(first, last varID) {
		if first == last && among[first] != nil {
			changed = append(changed, first)
		} else if first != last {
			for v := range among {
				if first <= v && v <= last {
					changed = append(changed, v)
				}
			}
		}
	}
	addBank := func(first varID, which *expr) {
		for v := range variablesNamedBy(first, which) {
			add(v, v)
		}
	}
	for _, a := range r.actions {
		counter, _ := a.counterAndValue()
		switch {
		case counter != nil:
			addBank(varCounters, counter)
		case a.op == opSet || a.op == opReset:
			for v := range variablesNamedBy(varMarkers, a.args[0]) {
				if l.world.Variables[v].Initial != boolToInt(a.op == opSet) {
					add(v, v)
				}
			}
		case a.op == opResetAll:
			add(counterVar(firstCountdown), counterVar(bankSize))
		case a.op == opTo && a.args[1].is(nowhere):
		case a.op == opTo || a.op == opBring || a.op == opSwap:
			for _, object := range a.args[:1+boolToInt(a.op == opSwap)] {
				if v := placeVar(l.objectIndex.index(object.number)); object.isNumber() {
					add(v, v)
				} else {
					add(varPlaces, placeVar(len(l.objects)))
				}
			}
		}
	}
	return changed
}

// explainDead reports a rule that waits in vain for a variable, which the rules at some lines would change.
func (l *linter) explainDead(o *ruleSummary, v varID, changers []int) {
	variable := &l.world.Variables[v]
	state := fmt.Sprintf("%s is always %s", variable.Name, variable.Show(variable.Initial))
	if v >= varPlaces {
		state = variable.Name + " is always nowhere"
	} else if v >= counterVar(firstCountdown) {
		state = variable.Name + " counts down from the start, and so is always below 0"
	}
	var others []string
	for _, line := range changers {
		if line != o.line && len(others) <= maxCompared {
			others = append(others, strconv.Itoa(line))
		}
	}
	severity, cause := findings.Warning, "no other rule changes that; add one, or remove this rule"
	if len(others) > 0 {
		severity, cause = findings.Advice, "the rules that would change that never fire either (line "+firstFew(others)+")"
	} else if first, reported := l.neverChanged[v]; reported {
		if first == o.line {
			return
		}
		severity = findings.Advice
	}
	l.warnRule("never-true", o.rule, "", "this rule can never fire: %s, and %s", state, cause).Severity = severity
}
