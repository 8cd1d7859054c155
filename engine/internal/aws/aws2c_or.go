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

// test is a decision and the keyword that follows it: AND, OR or THEN.
type test struct {
	decision
	joint string
	// alone says that it has no alternative.
	alone bool
}

type tests []test

func (r *rule) tests() (all tests) {
	for _, p := range r.condition {
		for _, d := range p {
			all = append(all, test{d, "OR", len(p) == 1})
		}
		all[len(all)-1].joint = "AND"
	}
	if len(all) > 0 {
		all[len(all)-1].joint = "THEN"
	}
	return all
}

// begin reports whether the tests start with some keywords, with the joints between them.
func (ts tests) begin(pattern ...string) bool {
	for i, wanted := range pattern {
		if i/2 >= len(ts) {
			return false
		}
		found := ts[i/2].joint
		if i%2 == 0 {
			found = sameToCompiler(ts[i/2].keyword)
		}
		if found != wanted {
			return false
		}
	}
	return true
}

func sameToCompiler(keyword string) string {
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

// run returns how many of the tests aws2c writes as one call.
func (ts tests) run() int {
	actorHasOwnCall := func() bool {
		verb, actor := ts[0].right, ts[1].right
		return verb.isNumber() && (verb.number == 70 || verb.number == 75) &&
			actor.isNumber() && 0 <= actor.number && actor.number <= largestByte
	}
	switch {
	case ts.begin("VERB", "AND", "NOUN", "OR"):
		return 1
	case ts.begin("VERB", "AND", "NOUN", "AND", "AVAI"), ts.begin("VERB", "OR", "VERB", "AND", "NOUN"),
		ts.begin("VERB", "AND", "ACTOR", "AND", "AVAI") && actorHasOwnCall():
		return 3
	case ts.begin("VERB", "AND", "NOUN"), ts.begin("VERB", "AND", "ACTOR"),
		ts.begin("VERB", "OR", "VERB"), ts.begin("NOUN", "OR", "NOUN"):
		return 2
	}
	return 1
}

// isRoomRemark reports whether a rule ends `AT r AND SET? m THEN MESS x ENDIF`, which aws2c also writes as one call.
func (r *rule) isRoomRemark() bool {
	all := r.tests()
	lastTwo := all[max(len(all)-2, 0):]
	return len(r.actions) == 1 && r.actions[0].op == opMessage && lastTwo.begin("AT", "AND", "SET?", "THEN")
}

// groupTests returns a condition as aws2c writes it: a list of C `if`s, each with the runs that are its alternatives.
// It notes a departure if that does not build, or means something else.
func (r *rule) groupTests() (groups [][]tests) {
	var group []tests
	var before tests // those of the group so far
	var slip *departure
	for rest := r.tests(); len(rest) > 0; {
		run := rest[:rest.run()]
		if len(run) == 1 && (rest.begin("VERB", "OR") || rest.begin("NOUN", "OR")) {
			r.refuse(fmt.Sprintf("aws2c cannot compile %s followed by OR %s", rest[0].keyword, rest[1].keyword),
				"write a rule for each")
		}
		if len(rest) == 2 && len(before) > 0 && r.isRoomRemark() {
			// The call stands for the whole of the rule's end, so the alternatives before it have no say.
			group, slip = nil, &departure{when: onDisagreement, fix: "put the test of the marker first",
				how: fmt.Sprintf("aws2c ignores %s in this rule, and needs %s", before.written(), run.written())}
		}
		rest = rest[len(run):]
		if slip == nil {
			slip = escape(before, run, rest)
		}
		group, before = append(group, run), append(before, run...)
		if run[len(run)-1].joint != "OR" {
			groups, group, before = append(groups, group), nil, nil
		}
	}
	if slip != nil && r.mayDisagreeWith(groups) {
		r.depart(*slip)
	}
	return groups
}

func (ts tests) written() string {
	var parts []string
	for _, t := range ts {
		parts = append(parts, write(t.keyword, t.args), t.joint)
	}
	return text.Clip(strings.Join(parts[:len(parts)-1], " "), 60)
}

// escape returns a departure if a run crosses an AND, and has alternatives before or after it.
func escape(before, run, after tests) *departure {
	crossing := slices.IndexFunc(run[:len(run)-1], func(t test) bool { return t.joint == "AND" })
	var escaping string
	switch {
	case crossing < 0:
		return nil
	case len(before) > 0:
		escaping = before.written() + " without " + run[crossing+1:crossing+2].written()
	case run[len(run)-1].joint == "OR":
		last := slices.IndexFunc(after, func(t test) bool { return t.joint != "OR" })
		escaping = after[:last+1].written() + " whatever the verb"
	default:
		return nil
	}
	return &departure{when: onDisagreement, fix: "put the tests of the verb last, or write a rule for each",
		how: "aws2c lets an OR escape its AND, and fires this rule on " + escaping}
}

// mayDisagreeWith reports whether some outcome of a rule's tests satisfies its condition and not the groups,
// or the reverse. It tries, for each subject of a test, the values on either side of every bound.
func (r *rule) mayDisagreeWith(groups [][]tests) bool {
	all := r.tests()
	if len(all) > mostTests {
		return true
	}
	claims, samples := map[*expr]claim{}, map[subject][]int{}
	for _, t := range all {
		c := claimOf(&t.decision)
		claims[t.left] = c
		for _, span := range c.values {
			samples[c.subject] = append(samples[c.subject], span.Lo, span.Hi, max(span.Lo-1, 0), span.Hi+1)
		}
	}
	if r.section == local {
		samples[roomSubject] = []int{r.room}
	}
	const mostTried = 4096
	combinations := 1
	for s, values := range samples {
		samples[s] = slices.Compact(slices.Sorted(slices.Values(values)))
		combinations *= len(samples[s])
		if combinations > mostTried {
			return true
		}
	}
	subjects, chosen := slices.Collect(maps.Keys(samples)), map[subject]int{}
	passes := func(t test) bool { return claims[t.left].values.Has(chosen[claims[t.left].subject]) }
	holds := func(ts tests) bool { return ts.hold(passes) }
	fails := func(runs []tests) bool { return !slices.ContainsFunc(runs, holds) }
	for n := range combinations {
		for _, s := range subjects {
			chosen[s], n = samples[s][n%len(samples[s])], n/len(samples[s])
		}
		if holds(all) == slices.ContainsFunc(groups, fails) {
			return true
		}
	}
	return false
}

// hold reports whether some tests hold as the format reads them, with OR binding tighter than AND.
func (ts tests) hold(passes func(test) bool) bool {
	passed := false
	for i, t := range ts {
		passed = passed || passes(t)
		if t.joint != "OR" || i == len(ts)-1 {
			if !passed {
				return false
			}
			passed = false
		}
	}
	return true
}
