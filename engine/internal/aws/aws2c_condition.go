package aws

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"awstest/internal/text"
)

// aws2c turns `a OR b AND c` into the C `if (a || b) if (c)`, which is right.
// But to save bytes it writes some runs of tests as one call, wherever they stand.
// When a run crosses an AND, that AND binds tighter than the ORs on either side:
// `a OR VERB 1 AND NOUN 2 OR b` becomes `if (a || verb_and_noun(1, 2) || b)`.

// translation is a condition as aws2c compiles it. It holds if each clause has an operand that holds.
type translation struct {
	clauses []clause
	// written is the rule's own condition. In both, a test of chance always passes.
	written []piece
	// unsure says that the clauses test a value that aws2c's options change, in ways that are not followed.
	// Those tests always pass too.
	unsure  bool
	outline func() *outline
}

// clause is one C `if`. Each operand is a small condition of its own.
type clause [][]piece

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
	return len(r.actions) == 1 && r.actions[0].op == opMessage && all[max(len(all)-2, 0):].begin("AT", "AND", "SET?", "THEN")
}

// translateCondition finds the departures in a rule's condition, and keeps its translation if there are any.
func (g *game) translateCondition(r *rule) {
	made := &translation{outline: sync.OnceValue(func() *outline { return newOutline(r, 0) })}
	var current clause
	var opened tests // those of the current clause
	for rest := r.tests(); len(rest) > 0; {
		run := rest[:rest.run()]
		if len(run) == 1 && (rest.begin("VERB", "OR") || rest.begin("NOUN", "OR")) {
			r.refuse(fmt.Sprintf("aws2c cannot compile %s followed by OR %s", rest[0].keyword, rest[1].keyword),
				"write a rule for each")
		}
		if len(rest) == 2 && len(opened) > 0 && r.isRoomRemark() {
			// The call stands for the whole of the rule's end, so the tests before it have no say.
			r.depart(departure{when: onDisagreement, fix: "put the test of the marker first",
				how: fmt.Sprintf("aws2c ignores %s in this rule, and needs %s", opened.written(), rest[:1].written())})
			current = nil
		}
		rest = rest[len(run):]
		r.noteEscape(opened, run, rest)
		current, opened = append(current, g.translateRun(r, made, run)), append(opened, run...)
		if run[len(run)-1].joint != "OR" {
			made.clauses, current, opened = append(made.clauses, current), nil, nil
		}
	}
	if !slices.ContainsFunc(r.departures, func(d departure) bool { return !d.refused }) {
		return
	}
	for _, p := range r.condition {
		if p.all(func(d *decision) bool { return !d.draws() }) {
			made.written = append(made.written, p)
		}
	}
	r.translation, g.changesConditions = made, true
}

func (ts tests) written() string {
	var parts []string
	for _, t := range ts {
		parts = append(parts, write(t.keyword, t.args), t.joint)
	}
	return text.Clip(strings.Join(parts[:len(parts)-1], " "), 60)
}

// noteEscape adds a departure if a run crosses an AND, and its clause has other tests before or after it.
func (r *rule) noteEscape(before, run, after tests) {
	crossing := slices.IndexFunc(run[:len(run)-1], func(t test) bool { return t.joint == "AND" })
	if crossing < 0 || slices.ContainsFunc(r.departures, func(d departure) bool { return d.fix == escapeFix }) {
		return
	}
	var escaping string
	switch {
	case len(before) > 0:
		escaping = before.written() + " without " + run[crossing+1:crossing+2].written()
	case run[len(run)-1].joint == "OR":
		last := slices.IndexFunc(after, func(t test) bool { return t.joint != "OR" })
		escaping = after[:last+1].written() + " whatever the verb"
	default:
		return
	}
	r.depart(departure{when: onDisagreement, fix: escapeFix, how: "aws2c lets an OR escape its AND, and fires this rule on " + escaping})
}

const escapeFix = "put the tests of the verb last, or write a rule for each"

func (g *game) translateRun(r *rule, made *translation, run tests) []piece {
	operand := []piece{nil}
	for i, t := range run {
		// The call for a verb, a noun and an object takes the object's number whole.
		whole := i == 2 && run[1].keyword == "NOUN"
		last := len(operand) - 1
		operand[last] = append(operand[last], g.translateDecision(r, made, t, whole))
		if t.joint == "AND" && i < len(run)-1 {
			operand = append(operand, nil)
		}
	}
	return operand
}

var (
	alwaysTrue = decision{left: number(0), right: number(0)}

	adjectiveAsAdverb = departure{how: "in aws2c ADJENO gives the adverb", fix: "test the adjective with ADJE instead"}
)

// translateDecision returns the test that the compiled game makes for a decision, and notes how it departs.
func (g *game) translateDecision(r *rule, made *translation, t test, wholeObject bool) decision {
	d := t.decision
	if d.draws() {
		return alwaysTrue
	}
	note := func(found departure) {
		found.when, d.direct = onDisagreement, false
		r.depart(found)
	}
	// certain notes a test that passes in the compiled game only when it fails here.
	certain := func(found departure) {
		note(found)
		if t.alone {
			r.depart(found)
		}
	}
	unsure := false
	translate := func(e *expr) *expr {
		if e.function == fnAdjective && e != d.left {
			note(adjectiveAsAdverb)
			return &expr{function: fnAdverb}
		}
		found, frozen := g.frozenBy(e)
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
		made.unsure = true
		return alwaysTrue
	case d.left.function == fnMovable:
		certain(departure{how: "aws2c swaps ISMOVABLE and ISNOTMOVABLE", fix: "test the noun instead"})
		d.negated = !d.negated
	case d.keyword == "ISNOTWEARABLE":
		certain(departure{how: "in aws2c ISNOTWEARABLE is never true", fix: "put a rule with ISWEARABLE first instead"})
		d.left = one
	case d.compare == available && !wholeObject:
		if n, cut := g.cutObjectIn(made.outline, d.left.args[0]); cut {
			note(objectCut(n))
			d.left = &expr{function: fnPlace, args: []*expr{wrap(d.left.args[0], byteRange)}}
		}
	case d.left.function == fnExit && g.options.sixDirections && d.left.args[1].number > basicDirections:
		note(departure{how: "aws2c -d has no diagonal exits, so this rule tests something else", fix: "leave out -d"})
		made.unsure = true
		return alwaysTrue
	case d.left.function == fnExit && g.byteRooms:
		if n, cut := g.exitOutsideByte(&d); cut {
			note(departure{how: "aws2c cuts the exit to " + roomCut(n), fix: "use an unused number from 1 to 255"})
			d.left = wrap(d.left, byteRange)
		}
	case d.compare == greater || d.compare == less || d.compare == lessNotZero:
		if g.isUnsigned(d.left) && g.mayBeNegative(d.right) || g.isUnsigned(d.right) && g.mayBeNegative(d.left) {
			note(departure{how: "in " + write(d.keyword, d.args) + " aws2c takes a number below zero for a huge one",
				fix: "keep the number at 0 or above"})
			d.left, d.right = wrap(d.left, unsignedRange), wrap(d.right, unsignedRange)
		}
	}
	return d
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
func (g *game) cutObjectIn(outline func() *outline, e *expr) (n int, cut bool) {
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
	if !room.isNumber() || !direction.isNumber() || direction.number < 1 || direction.number > directions || !d.right.isNumber() {
		return 0, false
	}
	values := []int{g.rooms[g.roomIndex.index(room.number)].exits[direction.number-1]}
	if v, changes := g.exitVariables.find(g.roomIndex.index(room.number)*directions + direction.number - 1); changes {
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

// frozenBy returns the departure for an expression that reads a marker or counter which an option leaves at 0.
func (g *game) frozenBy(e *expr) (d departure, frozen bool) {
	if e.function != fnCounter && e.function != fnMarker || !e.args[0].isNumber() {
		return d, false
	}
	n, o := e.args[0].number, g.options
	switch {
	case e.function == fnMarker:
		return departure{how: "with aws2c -l, marker 121 starts clear", fix: "leave out -l, or use another marker"},
			o.noLight && n == markerDaylight
	case o.noClock && n >= counterTurn:
		return departure{how: fmt.Sprintf("with aws2c -k or -kk, counter %d stands still", n),
			fix: "leave out that option, or count in a high rule"}, true
	case o.noWeights && (n == counterMaxSize || n == counterMaxWeight):
		return departure{how: fmt.Sprintf("with aws2c -w, counter %d starts at 0", n), fix: "leave out -w"}, true
	case o.noWeights && (n == counterCarried || n == counterWeight || n == counterSize):
		// A total of weights that are all 0 has only the values that rules give it.
		return departure{how: fmt.Sprintf("with aws2c -w, counter %d does not count what is carried", n), fix: "leave out -w"},
			g.world.Variables[counterVar(n)].Values == nil
	}
	return d, false
}
