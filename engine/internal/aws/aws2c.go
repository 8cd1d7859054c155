package aws

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// Games are shipped through the aws2c compiler, which refuses some rules and
// gets others wrong. awstest plays them as the format describes, and says so.

// departure is one way in which aws2c treats a rule differently.
type departure struct {
	refused   bool   // or else miscompiled
	how, mend string // a clause each
	// quiet marks one that makes no difference when the rule fires, only when it does not.
	quiet bool
	// catches is a condition under which aws2c fires the rule, if it has one that the rule as written lacks.
	catches []piece
}

// compiler is what aws2c does differently in one game.
type compiler struct {
	// overreaches says that aws2c fires some rule when it should not.
	overreaches bool
	// hides says that the player may enter a room and not see it described.
	hides bool
}

var refusedKeywords = strings.Fields(`ADVEGT ADVELT TURNEQ TURNGT TURNLT CONNCORREQ CONNCORRGT CONNCORRLT WEIGEQ WEIGGT WEIGLT
	ISWEREABLE ISNOTWEREABLE ISCARRSOME ISCARRNOTH ISWEARSOME ISWEARNOTH TURN CONN CONNCORR RAND
	DESC SUBC LIST FIND NORDEST NORDOVEST SUDEST SUDOVEST CLS COLOR FCOLO BCOLO`)

var miscompiledKeywords = map[string]departure{
	"ISMOVABLE":     {how: "aws2c swaps ISMOVABLE and ISNOTMOVABLE", mend: "test the noun instead"},
	"ISNOTMOVABLE":  {how: "aws2c swaps ISMOVABLE and ISNOTMOVABLE", mend: "test the noun instead"},
	"ISNOTWEARABLE": {how: "in aws2c ISNOTWEARABLE is never true", mend: "put a rule with ISWEARABLE first instead"},
	"ADJENO":        {how: "in aws2c ADJENO gives the adverb", mend: "test the adjective with ADJE instead"},
	"PRIN":          {how: "aws2c's PRIN prints only plain numbers correctly, and leaves out the line feed", mend: "print a message instead"},
	"PRINNOLF":      {how: "aws2c's PRINNOLF prints only plain numbers correctly, and adds a line feed", mend: "print a message instead"},
	"GETALL":        {how: "aws2c's GETALL looks only at the last object, and normally takes nothing", mend: "GET each object in a rule of its own"},
	"RAMSAVE":       {how: "aws2c ignores RAMSAVE", mend: "use SAVE"},
	"RAMLOAD":       {how: "aws2c ignores RAMLOAD", mend: "use LOAD"},
}

// findDepartures fills in the departures of each rule.
func (g *game) findDepartures() {
	const largestByte = 255
	bytesSuffice := !slices.ContainsFunc(g.objects, func(o object) bool { return o.number > largestByte })
	closed := map[int]bool{}
	for i, r := range g.rules {
		r.departures = slices.Concat(r.keywordDepartures(), r.refusedOr(), r.escapingOr())
		if r.section == local && i > 0 && g.rules[i-1].section == local && g.rules[i-1].room != r.room {
			if closed[g.rules[i-1].room] = true; closed[r.room] {
				r.departures = append(r.departures, departure{refused: true,
					how: fmt.Sprintf("aws2c cannot compile the local rules of room %d in separate runs", r.room), mend: "move this rule next to the others"})
			}
		}
		large := 0
		r.eachNumber(func(kind byte, n int) {
			if kind == anObject && n > largestByte && g.objectIndex.has(n&largestByte) {
				large = n
			}
		})
		if bytesSuffice && large != 0 {
			r.departures = append(r.departures, departure{how: fmt.Sprintf("aws2c may cut object %d down to object %d", large, large&largestByte), mend: "define it, or correct the number"})
		}
		g.overreaches = g.overreaches || slices.ContainsFunc(r.departures, func(d departure) bool { return d.catches != nil })
	}
	for a := range g.actionsWith(opSet, opReset) {
		which := a.args[0]
		g.hides = g.hides || !which.isNumber() || a.op == opReset && which.number == markerDaylight || a.op == opSet && which.number == markerDescribed
	}
}

func (r *rule) keywordDepartures() []departure {
	var keywords []string
	for _, p := range r.condition {
		for _, d := range p {
			keywords = append(keywords, d.keyword)
		}
	}
	for _, a := range r.actions {
		keywords = append(keywords, a.keyword)
	}
	r.eachExpr(func(e *expr) { keywords = append(keywords, functionNames[e.function]) })
	slices.Sort(keywords)
	var found []departure
	for _, keyword := range slices.Compact(keywords) {
		if d, wrong := miscompiledKeywords[keyword]; wrong {
			if strings.HasSuffix(keyword, "MOVABLE") {
				d.catches = r.withMovableSwapped()
			}
			found = append(found, d)
		} else if slices.Contains(refusedKeywords, keyword) {
			found = append(found, departure{refused: true, how: "aws2c cannot compile " + keyword, mend: "write the rule without it"})
		}
	}
	return slices.CompactFunc(found, func(a, b departure) bool { return a.how == b.how })
}

func (r *rule) withMovableSwapped() []piece {
	var swapped []piece
	for _, p := range r.condition {
		p = slices.Clone(p)
		for i := range p {
			p[i].negated = p[i].negated != (p[i].left.function == fnMovable)
		}
		swapped = append(swapped, p)
	}
	return swapped
}

// refusedOr finds an OR after VERB or NOUN that goes on to something else.
func (r *rule) refusedOr() []departure {
	for _, p := range r.condition {
		for i := 1; i < len(p); i++ {
			first, second := p[i-1].keyword, p[i].keyword
			if first == "VERB" && p[i].left.function != fnVerb || first == "NOUN" && second != "NOUN" {
				return []departure{{refused: true, how: fmt.Sprintf("aws2c cannot compile %s followed by OR %s", first, second), mend: "write a rule for each"}}
			}
		}
	}
	return nil
}

// escapingOr finds where aws2c glues a test of the verb to the NOUN, ACTOR or AVAI after
// it, so that the other alternatives on either side of that AND are enough on their own.
func (r *rule) escapingOr() []departure {
	for i := 1; i < len(r.condition); i++ {
		left, right := r.condition[i-1], r.condition[i]
		glued := gluedVerbs(left)
		if glued == 0 || !slices.Contains([]string{"NOUN", "ACTOR", "AVAI"}, right[0].keyword) {
			continue
		}
		if glued == 1 && right[0].keyword == "NOUN" && len(right) > 1 {
			continue // aws2c sees this OR coming, and leaves a single verb alone.
		}
		escaping := slices.Concat(left[:len(left)-glued], right[1:])
		if len(escaping) == 0 {
			continue
		}
		var tests []string
		for _, d := range escaping {
			tests = append(tests, write(d.keyword, d.args))
		}
		without := "whatever the verb"
		if len(left) > glued {
			tests, without = tests[:len(left)-glued], "without "+write(right[0].keyword, right[0].args)
		}
		return []departure{{
			quiet: true, catches: slices.Concat(r.condition[:i-1], []piece{escaping}, r.condition[i+1:]),
			how:  fmt.Sprintf("aws2c lets an OR escape its AND, and fires this rule on %s %s", text.Clip(strings.Join(tests, " OR "), 60), without),
			mend: "put the tests of the verb last, or write a rule for each",
		}}
	}
	return nil
}

// gluedVerbs returns how many tests at the end of a piece aws2c glues to what follows. It takes verbs in pairs.
func gluedVerbs(p piece) int {
	glued := 0
	for _, d := range p {
		switch {
		case glued == 1 && (d.keyword == "VERB" || d.keyword == "VBNOEQ"):
			glued = 2
		case d.keyword == "VERB":
			glued = 1
		default:
			glued = 0
		}
	}
	return glued
}

// differs returns what aws2c does differently when a rule fires, or nothing.
func (r *rule) differs() string {
	var hows []string
	for _, d := range r.departures {
		if !d.quiet {
			hows = append(hows, d.how)
		}
	}
	return strings.Join(hows, "; ")
}

// compilerAssumptions tells the explorer's reader that its verdicts are not about the shipped game.
func (g *game) compilerAssumptions() []string {
	var lines []string
	for _, r := range g.rules {
		if len(r.departures) > 0 {
			lines = append(lines, strconv.Itoa(r.line))
		}
	}
	var assumptions []string
	if len(lines) > 0 {
		assumptions = append(assumptions, fmt.Sprintf("aws2c would refuse or miscompile %s (%s %s), played here as the format describes; `awstest lint` says how.",
			text.Count(len(lines), "rule"), map[bool]string{true: "line", false: "lines"}[len(lines) == 1], some(lines)))
	}
	if g.hides && (&linter{game: g, outlines: g.outlines()}).darkMove() != nil {
		assumptions = append(assumptions, "In the dark the player uses the exits of the current room; aws2c uses those of the last room described.")
	}
	return assumptions
}

// warnIfCaught warns when aws2c would fire a rule that is about to be tried in vain. It draws nothing.
func (t *turn) warnIfCaught(r *rule) {
	if !t.s.WantsText() || slices.ContainsFunc(r.condition, func(p piece) bool { return !p.all(func(d *decision) bool { return !d.draws() }) }) {
		return
	}
	for _, d := range r.departures {
		if d.catches != nil && t.holds(d.catches) && !t.holds(r.condition) {
			t.s.Differs(fmt.Sprintf("%v: %s, so the shipped game fires it here", t.file.at(r.line), d.how))
		}
	}
}

// describedNote names the note that holds the last room described.
const describedNote = "described"

func (t *turn) noteDescribed() {
	if t.hides && t.s.WantsText() {
		t.s.Notes().Keep(describedNote, []string{strconv.Itoa(int(t.at.Room))})
	}
}

// warnIfLost warns when aws2c, which takes the exits from the last room described, would go elsewhere.
func (t *turn) warnIfLost(direction, to int) {
	if !t.hides || !t.s.WantsText() {
		return
	}
	for _, note := range t.s.Notes()[describedNote] {
		last, err := strconv.Atoi(note)
		if err != nil || t.exit(last, direction) == to {
			continue
		}
		leads := "nowhere"
		if other := t.exit(last, direction); other != 0 {
			leads = "to " + t.roomName(other)
		}
		t.s.Differs(fmt.Sprintf("%v: in the dark aws2c uses the exits of the last room described, %s, so in the shipped game %s from %s leads %s",
			t.file.at(t.rooms[t.roomIndex.index(int(t.at.Room))].line), t.roomName(last), directionNames[direction], t.roomName(int(t.at.Room)), leads))
	}
}

// warnIfNegative warns when aws2c would take a negative running total for a huge one.
func (t *turn) warnIfNegative(o *object) {
	if t.s.WantsText() && (t.s.In(counterVar(counterWeight), machine.Min, -o.weight-1) || t.s.In(counterVar(counterSize), machine.Min, -o.size-1)) {
		t.s.Differs(fmt.Sprintf("%v: the total weight or size carried is below zero, so the shipped game refuses to take %s", t.file.at(o.line), quoted(o.name)))
	}
}
