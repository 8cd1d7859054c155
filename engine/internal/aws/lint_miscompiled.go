package aws

import (
	"slices"
	"strings"

	"awstest/internal/findings"
	"awstest/internal/machine"
)

// checkCompiledRule reports what aws2c refuses in a rule, and what it miscompiles if play may come to that.
// Play is that of the game as written: whatever happens only after another difference goes away with that one.
func (l *linter) checkCompiledRule(o *ruleSummary) {
	disagreements := l.disagreements(o)
	for _, d := range o.discrepancies {
		example, disagrees := disagreements[d.how]
		foretold := byWarning(l.at(o.line).String() + ": ")
		if d.when == inLayout { // Play does not warn of white space.
			foretold = &findings.Foretelling{Rules: []machine.Source{l.at(o.line)}}
		}
		switch {
		case d.refused:
			l.warnRule(kindRefused, o.rule, d.how, "%s; %s", d.how, d.fix).Severity = l.buildSeverity()
		case example != "":
			l.warnRule(kindMiscompiled, o.rule, d.how, "%s; that matters if the rule is tried with %s; %s",
				d.how, example, d.fix).Foretells = foretold
		case disagrees || d.actionsBegun > 0 && d.actionsBegun <= l.possible().begun[o.id]:
			l.warnRule(kindMiscompiled, o.rule, d.how, "%s; %s", d.how, d.fix).Foretells = foretold
		}
	}
}

// disagreements returns the discrepancies of a rule's condition that may change whether it fires, each by its `how`.
// The values are examples of when they do, or are empty.
func (l *linter) disagreements(o *ruleSummary) map[string]string {
	if o.translation == nil {
		return nil
	}
	example, disagrees := l.disagreement(o, o.translation.compiled)
	if !disagrees {
		return nil
	}
	alone, together := map[string]string{}, map[string]string{}
	for _, d := range o.discrepancies {
		if !d.inCondition {
			continue
		}
		together[d.how] = example
		if example, disagrees := l.disagreement(o, o.translation.only(d)); disagrees {
			alone[d.how] = example
		}
	}
	if len(alone) == 0 {
		return together
	}
	return alone
}

// disagreement reports whether a rule may be tried in a situation in which its condition and another reading of it
// give different answers.
func (l *linter) disagreement(o *ruleSummary, other formula) (example string, disagrees bool) {
	possible, x := l.possible(), splitter{stepsPerRule}
	// As compiled, the rule may fire with any words, in any room that it belongs to.
	tried := *o
	tried.needs = map[operand]machine.Set{}
	start := []situation{possible.anywhere()}
	if o.section == local {
		tried.needs[roomOperand] = machine.SetOf(o.room)
		start = start[0].within(varRoom, tried.rooms())
	}
	firing, idle := x.split(start, o.translation.written)
	_, lost := x.split(firing, other)
	extra, _ := x.split(idle, other)
	exact := x.steps > 0
	x.steps = stepsPerRule
	for _, s := range slices.Concat(extra, lost) {
		if len(possible.unhidden(&x, &tried, []situation{s})) > 0 {
			if exact {
				example = o.outcomesText(s)
			}
			return example, true
		}
	}
	return "", false
}

// outcomesText says how a rule's own tests went in a situation, such as "NOUN 1 and AT 2 true, and VERB 3 false".
func (r *rule) outcomesText(s situation) string {
	const maxLength = 200
	tests := map[bool][]string{}
	for d := range r.decisions() {
		if i := slices.IndexFunc(s.outcomes, func(o testOutcome) bool { return o.test == d }); i >= 0 {
			if written, passed := sourceText(d.keyword, d.args), s.outcomes[i].passed; !slices.Contains(tests[passed], written) {
				tests[passed] = append(tests[passed], written)
			}
		}
	}
	var parts []string
	if passing := tests[true]; len(passing) > 0 {
		parts = append(parts, strings.Join(passing, " and ")+" true")
	}
	if failing := tests[false]; len(failing) > 0 {
		parts = append(parts, strings.Join(failing, " and ")+" false")
	}
	if sentence := strings.Join(parts, ", and "); len(sentence) <= maxLength {
		return sentence
	}
	return ""
}
