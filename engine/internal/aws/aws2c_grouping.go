package aws

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"awstest/internal/text"
)

// aws2c turns `a OR b AND c` into the C `if (a || b) if (c)`, which is right.
// But to save bytes it writes some runs of tests as one call, wherever they stand.
// When a run crosses an AND, that AND binds tighter than the ORs on either side:
// `a OR VERB 1 AND NOUN 2 OR b` becomes `if (a || verb_and_noun(1, 2) || b)`.

// joinedTest is a decision and the keyword that follows it: AND, OR or THEN.
type joinedTest struct {
	*decision
	operator string
	// alone says that it has no alternative.
	alone bool
}

type testSequence []joinedTest

func (r *rule) tests() (all testSequence) {
	for _, p := range r.condition {
		for i := range p {
			all = append(all, joinedTest{&p[i], "OR", len(p) == 1})
		}
		all[len(all)-1].operator = "AND"
	}
	if len(all) > 0 {
		all[len(all)-1].operator = "THEN"
	}
	return all
}

// startsWith reports whether the tests start with some keywords, with the operators between them.
func (ts testSequence) startsWith(pattern ...string) bool {
	for i, wanted := range pattern {
		if i/2 >= len(ts) {
			return false
		}
		found := ts[i/2].operator
		if i%2 == 0 {
			found = canonicalKeyword(ts[i/2].keyword)
		}
		if found != wanted {
			return false
		}
	}
	return true
}

// canonicalKeyword maps the keywords that aws2c treats alike to one of them.
func canonicalKeyword(keyword string) string {
	switch keyword {
	case "VBNOEQ":
		return "VERB"
	case "ROOMEQ":
		return "AT"
	case "RES?":
		return "SET?"
	}
	return keyword
}

// mergedCount returns how many of the tests aws2c writes as one call.
func (ts testSequence) mergedCount() int {
	actorHasOwnCall := func() bool {
		verb, actor := ts[0].right, ts[1].right
		return verb.isNumber() && (verb.number == 70 || verb.number == 75) &&
			actor.isNumber() && 0 <= actor.number && actor.number <= largestByte
	}
	switch {
	case ts.startsWith("VERB", "AND", "NOUN", "OR"):
		return 1
	case ts.startsWith("VERB", "AND", "NOUN", "AND", "AVAI"), ts.startsWith("VERB", "OR", "VERB", "AND", "NOUN"),
		ts.startsWith("VERB", "AND", "ACTOR", "AND", "AVAI") && actorHasOwnCall():
		return 3
	case ts.startsWith("VERB", "AND", "NOUN"), ts.startsWith("VERB", "AND", "ACTOR"),
		ts.startsWith("VERB", "OR", "VERB"), ts.startsWith("NOUN", "OR", "NOUN"):
		return 2
	}
	return 1
}

// isRoomRemark reports whether a rule ends `AT r AND SET? m THEN MESS x ENDIF`, which aws2c also writes as one call.
func (r *rule) isRoomRemark() bool {
	all := r.tests()
	lastTwo := all[max(len(all)-2, 0):]
	return len(r.actions) == 1 && r.actions[0].op == opMessage && lastTwo.startsWith("AT", "AND", "SET?", "THEN")
}

// groupTests returns a condition as aws2c writes it: a list of C `if`s, each with the runs that are its alternatives.
// It notes a discrepancy if that does not build, or means something else.
func (g *game) groupTests(r *rule) (groups [][]testSequence) {
	var group []testSequence
	var before testSequence // those of the group so far
	var misgrouped *discrepancy
	for rest := r.tests(); len(rest) > 0; {
		run := rest[:rest.mergedCount()]
		if len(run) == 1 && (rest.startsWith("VERB", "OR") || rest.startsWith("NOUN", "OR")) {
			how := fmt.Sprintf("aws2c cannot compile %s followed by OR %s", rest[0].keyword, rest[1].keyword)
			r.refuse(how, "write a rule for each")
		}
		if len(rest) == 2 && len(before) > 0 && r.isRoomRemark() {
			// The call stands for the whole of the rule's end, so the alternatives before it have no say.
			how := fmt.Sprintf("aws2c ignores %s in this rule, and needs %s", before.written(), run.written())
			group, misgrouped = nil, &discrepancy{when: onDisagreement, how: how, fix: "put the test of the marker first"}
		}
		rest = rest[len(run):]
		if misgrouped == nil {
			misgrouped = escapedOr(before, run, rest)
		}
		group, before = append(group, run), append(before, run...)
		if run[len(run)-1].operator != "OR" {
			groups, group, before = append(groups, group), nil, nil
		}
	}
	if misgrouped != nil && g.mayDisagree(r, groups) {
		misgrouped.inCondition, misgrouped.inGrouping = true, true
		r.addDiscrepancy(*misgrouped)
	}
	return groups
}

// formulaOfGroups returns the formula for what groupTests returns. Within a run, OR binds tighter than AND.
func formulaOfGroups(groups [][]testSequence) (all formula) {
	for _, runs := range groups {
		alternatives := formula{or: true}
		for _, run := range runs {
			call := formula{parts: []formula{{or: true}}}
			for i, t := range run {
				last := &call.parts[len(call.parts)-1]
				last.parts = append(last.parts, formula{test: t.decision})
				if t.operator == "AND" && i < len(run)-1 {
					call.parts = append(call.parts, formula{or: true})
				}
			}
			alternatives.parts = append(alternatives.parts, call)
		}
		all.parts = append(all.parts, alternatives)
	}
	return all
}

func (ts testSequence) written() string {
	var parts []string
	for _, t := range ts {
		parts = append(parts, sourceText(t.keyword, t.args), t.operator)
	}
	return text.Clip(strings.Join(parts[:len(parts)-1], " "), 60)
}

// escapedOr returns a discrepancy if a run crosses an AND, and has alternatives before or after it.
func escapedOr(before, run, after testSequence) *discrepancy {
	crossing := slices.IndexFunc(run[:len(run)-1], func(t joinedTest) bool { return t.operator == "AND" })
	var escaping string
	switch {
	case crossing < 0:
		return nil
	case len(before) > 0:
		escaping = before.written() + " without " + run[crossing+1:crossing+2].written()
	case run[len(run)-1].operator == "OR":
		last := slices.IndexFunc(after, func(t joinedTest) bool { return t.operator != "OR" })
		escaping = after[:last+1].written() + " whatever the verb"
	default:
		return nil
	}
	return &discrepancy{when: onDisagreement, fix: "put the tests of the verb last, or write a rule for each",
		how: "aws2c lets an OR escape its AND, and fires this rule on " + escaping}
}

// mayDisagree reports whether a rule's condition as written and as aws2c groups it can give different answers.
// It is a truth table: for each thing tested, it tries the values on either side of every bound.
func (g *game) mayDisagree(r *rule, groups [][]testSequence) bool {
	all := r.tests()
	if len(all) > maxTests {
		return true
	}
	constraints, samples := map[*decision]constraint{}, map[operand][]int{}
	for i, t := range all {
		c := constraintOf(t.decision)
		if c.drawn {
			c.operand.args = fmt.Sprint(i) // Two draws are independent, even if they are written alike.
		}
		constraints[t.decision] = c
		if wearable, known := g.testsWearable(t.decision); known {
			samples[c.operand] = []int{boolToInt(wearable)}
			continue
		}
		for _, span := range c.values {
			samples[c.operand] = append(samples[c.operand], span.Lo, span.Hi, max(span.Lo-1, 0), span.Hi+1)
		}
	}
	if r.section == local {
		samples[roomOperand] = []int{r.room}
	}
	const maxTried = 4096
	combinations := 1
	for s, values := range samples {
		samples[s] = slices.Compact(slices.Sorted(slices.Values(values)))
		combinations *= len(samples[s])
		if combinations > maxTried {
			return true
		}
	}
	operands, chosen := slices.Collect(maps.Keys(samples)), map[operand]int{}
	passes := func(d *decision) bool { return constraints[d].values.Has(chosen[constraints[d].operand]) }
	written, grouped := formulaOf(r.condition), formulaOfGroups(groups)
	for n := range combinations {
		for _, s := range operands {
			chosen[s], n = samples[s][n%len(samples[s])], n/len(samples[s])
		}
		if written.holds(passes) != grouped.holds(passes) {
			return true
		}
	}
	return false
}
