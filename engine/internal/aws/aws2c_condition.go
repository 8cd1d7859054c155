package aws

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
)

// translation is a condition as aws2c compiles it.
type translation struct {
	// written is the rule's own condition. Grouped has the same tests, nested as aws2c nests them,
	// and compiled has that nesting and the tests that aws2c makes.
	written, grouped, compiled formula
	// changed holds the tests that aws2c makes differently.
	changed map[*decision]changedTest
	// draws are the tests of chance, as written.
	draws []*decision
	// unsure says that the compiled condition tests a value that aws2c's options change in ways that awstest does not
	// model. Such a test is compiled as one of chance.
	unsure  bool
	summary func() *ruleSummary
}

// changedTest is what aws2c makes of a test, and the `how` of each discrepancy that is the reason.
type changedTest struct {
	compiled *decision
	hows     []string
}

// translateCondition finds the discrepancies in a rule's condition, and keeps its translation if there are any.
func (g *game) translateCondition(r *rule) {
	made := &translation{summary: sync.OnceValue(func() *ruleSummary { return summarize(r, 0) })}
	groups := g.groupTests(r)
	for _, runs := range groups {
		for _, run := range runs {
			for i, t := range run {
				// The call for a verb, a noun and an object takes the object's number whole.
				g.translateDecision(r, made, t, i == 2 && run[1].keyword == "NOUN")
			}
		}
	}
	if !slices.ContainsFunc(r.discrepancies, func(d discrepancy) bool { return d.inCondition }) {
		return
	}
	made.written, made.grouped = formulaOf(r.condition), formulaOfGroups(groups)
	made.compiled = made.grouped.mapped(func(d *decision) *decision { return cmp.Or(made.changed[d].compiled, d) })
	for d := range r.decisions() {
		if d.draws() {
			made.draws = append(made.draws, d)
		}
	}
	r.translation, g.changesConditions = made, true
}

// only returns the condition as it would be compiled if it had no discrepancy but one.
func (t *translation) only(d discrepancy) formula {
	if d.inGrouping {
		return t.grouped
	}
	return t.written.mapped(func(test *decision) *decision {
		if slices.Contains(t.changed[test].hows, d.how) {
			return t.changed[test].compiled
		}
		return test
	})
}

var adjectiveAsAdverb = discrepancy{
	how: "in aws2c ADJENO gives the adverb", fix: "test the adjective with ADJE instead",
}

// translateDecision notes the discrepancies of one test, and what the compiled game tests instead.
func (g *game) translateDecision(r *rule, made *translation, t joinedTest, wholeObject bool) {
	if t.draws() {
		return
	}
	d, hows := *t.decision, []string(nil)
	note := func(found discrepancy) {
		found.when, found.inCondition, d.direct, hows = onDisagreement, true, false, append(hows, found.how)
		r.addDiscrepancy(found)
	}
	// noteOpposite is note for a test that fails in the compiled game whenever it passes here.
	// If the test has no alternative, the discrepancy shows each time that the rule fires.
	noteOpposite := func(found discrepancy) {
		note(found)
		if t.alone {
			found.inCondition = true
			r.addDiscrepancy(found)
		}
	}
	unsure := false
	translate := func(e *expr) *expr {
		if e.function == fnAdjective && e != d.left {
			note(adjectiveAsAdverb)
			return &expr{function: fnAdverb}
		}
		found, frozen := g.disabledByOption(e)
		if !frozen {
			return e
		}
		note(found)
		v, _ := (&turn{game: g}).variable(e)
		unsure = unsure || g.written[v]
		return number(0)
	}
	d.left, d.right = d.left.replace(translate), d.right.replace(translate)
	switch {
	case unsure:
	case d.left.function == fnMovable:
		noteOpposite(discrepancy{how: "aws2c swaps ISMOVABLE and ISNOTMOVABLE", fix: "test the noun instead"})
		d.negated = !d.negated
	case d.keyword == "ISNOTWEARABLE":
		if wearable, _ := g.testsWearable(&d); wearable {
			break // It is never true as written either.
		}
		const fix = "put a rule with ISWEARABLE first instead"
		noteOpposite(discrepancy{how: "in aws2c ISNOTWEARABLE is never true", fix: fix})
		d.left = numberOne
	case d.compare == available && !wholeObject:
		if n, cut := g.cutObjectIn(made.summary, d.left.args[0]); cut {
			note(objectCut(n))
			d.left = &expr{function: fnPlace, args: []*expr{wrap(d.left.args[0], byteRange)}}
		}
	case d.left.function == fnExit && g.options.sixDirections && d.left.args[1].number > basicDirections:
		note(discrepancy{how: "aws2c -d has no diagonal exits, so this rule tests something else", fix: "leave out -d"})
		unsure = true
	case d.left.function == fnExit && g.byteRooms:
		if n, cut := g.exitOutsideByte(&d); cut {
			note(discrepancy{how: "aws2c cuts the exit to " + roomCut(n), fix: "use an unused number from 1 to 255"})
			d.left = wrap(d.left, byteRange)
		}
	case d.compare == greater || d.compare == less || d.compare == lessNotZero:
		if g.isUnsigned(d.left) && g.mayBeNegative(d.right) || g.isUnsigned(d.right) && g.mayBeNegative(d.left) {
			note(discrepancy{how: "in " + sourceText(d.keyword, d.args) + " aws2c takes a number below zero for a huge one",
				fix: "keep the number at 0 or above"})
			d.left, d.right = wrap(d.left, unsignedRange), wrap(d.right, unsignedRange)
		}
	}
	if hows == nil {
		return
	}
	if unsure {
		d, made.unsure = decision{compare: chance, left: number(0), right: number(0)}, true
	}
	if made.changed == nil {
		made.changed = map[*decision]changedTest{}
	}
	made.changed[t.decision] = changedTest{&d, hows}
}

// testsWearable reports whether the object that a decision asks about can be worn.
// That is known only if the decision is such a test, and gives the object's number.
func (g *game) testsWearable(d *decision) (wearable, known bool) {
	if d.left.function != fnWearable || !d.left.args[0].isNumber() {
		return false, false
	}
	i, defined := g.objectIndex.find(d.left.args[0].number)
	return defined && g.objects[i].wearable, defined
}

// The numbers of values that C's unsigned char and unsigned int have.
const (
	byteRange     = 1 << 8
	unsignedRange = 1 << 32
)

func wrap(e *expr, size int) *expr { return &expr{function: fnWrapped, number: size, args: []*expr{e}} }

// replace returns an expression with a function applied to each of its parts, from the outside in.
func (e *expr) replace(with func(*expr) *expr) *expr {
	if replaced := with(e); replaced != e || len(e.args) == 0 {
		return replaced
	}
	copied := &expr{function: e.function, number: e.number}
	for _, arg := range e.args {
		copied.args = append(copied.args, arg.replace(with))
	}
	return copied
}

// isUnsigned reports whether an expression has the type unsigned int in aws2c's C.
func (g *game) isUnsigned(e *expr) bool {
	switch e.function {
	case fnVerb, fnNoun1, fnNoun2, fnPlace, fnWeight:
		return true
	case fnRoom, fnExit:
		return !g.byteRooms
	}
	return false
}

// cutObjectIn returns a number that an object's expression can have, and that means another object in a byte.
func (g *game) cutObjectIn(outline func() *ruleSummary, e *expr) (n int, cut bool) {
	if e.isNumber() || !e.isWord() || !g.byteObjects {
		return e.number, e.isNumber() && g.cutsObject(e.number)
	}
	codes := g.world.Variables[e.function].Values
	if codes.Highest() <= largestByte {
		return 0, false
	}
	for code := range codes.Intersect(outline().words(e.function)).All() {
		if g.cutsObject(code) {
			return code, true
		}
	}
	return 0, false
}

// exitOutsideByte returns a value of an exit for which a test of it goes the other way in a byte.
func (g *game) exitOutsideByte(d *decision) (n int, cut bool) {
	room, direction := d.left.args[0], d.left.args[1]
	if !room.isNumber() || !direction.isNumber() || direction.number < 1 || direction.number > directions ||
		!d.right.isNumber() {
		return 0, false
	}
	values := []int{g.rooms[g.roomIndex.index(room.number)].exits[direction.number-1]}
	if v, changes := g.exitVariable(g.roomIndex.index(room.number), direction.number-1); changes {
		values = slices.Collect(g.world.Variables[v].Values.All())
	}
	lo, hi := d.compare.bounds(d.right.number)
	for _, x := range values {
		if inByte := x & largestByte; (lo <= x && x <= hi) != (lo <= inByte && inByte <= hi) {
			return x, true
		}
	}
	return 0, false
}

// disabledByOption reports whether an expression reads a marker or counter that one of aws2c's options leaves at 0.
func (g *game) disabledByOption(e *expr) (d discrepancy, frozen bool) {
	if e.function != fnCounter && e.function != fnMarker || !e.args[0].isNumber() {
		return d, false
	}
	n, o := e.args[0].number, g.options
	switch {
	case e.function == fnMarker:
		d = discrepancy{how: "with aws2c -l, marker 121 starts clear", fix: "leave out -l, or use another marker"}
		return d, o.noLight && n == markerDaylight
	case o.noClock && n >= counterTurn:
		how := fmt.Sprintf("with aws2c -k or -kk, counter %d stands still", n)
		return discrepancy{how: how, fix: "leave out that option, or count in a high rule"}, true
	case o.noWeights && (n == counterMaxSize || n == counterMaxWeight):
		return discrepancy{how: fmt.Sprintf("with aws2c -w, counter %d starts at 0", n), fix: "leave out -w"}, true
	case o.noWeights && (n == counterCarried || n == counterWeight || n == counterSize):
		// A total of weights that are all 0 has only the values that rules give it.
		how := fmt.Sprintf("with aws2c -w, counter %d does not count what is carried", n)
		return discrepancy{how: how, fix: "leave out -w"}, g.world.Variables[counterVar(n)].Values == nil
	}
	return d, false
}
