package aws

import (
	"slices"

	"awstest/internal/machine"
)

// This file sums up each rule's condition, so that lint can compare rules.

// subject is what a decision looks at. Decisions with one subject can be compared without playing.
type subject struct {
	function function
	// of is the function's arguments as written, or the whole of a decision that fits no pattern.
	of string
	// seen marks the whereabouts of an object as the player sees them, as against the number of its place.
	seen bool
}

var roomSubject = subject{function: fnRoom}

func subjectOf(f function, n int) subject {
	return subject{function: f, of: write("", []*expr{number(n)})}
}

// claim says that a subject has one of some values. One that depends on a draw is never implied by another.
type claim struct {
	subject subject
	values  machine.Set
	drawn   bool
}

var (
	everything = machine.Range(machine.Min, machine.Max)
	wordCodes  = machine.Range(0, machine.Max)
)

func claimOf(d *decision) claim {
	c := claim{subject: subject{function: d.left.function, of: write("", d.left.args)}, drawn: d.draws()}
	all := everything
	switch seen := d.whereabouts(); {
	case seen != nil:
		c.subject.seen, c.values, all = true, seen, machine.Range(int(machine.Elsewhere), int(machine.Worn))
	case d.compare > lessNotZero || !d.right.isNumber() || c.drawn:
		c.subject = subject{function: fnNumber, of: write(d.keyword, d.args)}
		c.values = machine.SetOf(1)
	default:
		c.values = machine.Range(d.compare.bounds(d.right.number))
		if d.left.isWord() {
			all = wordCodes
		} else if d.left.function >= fnMarker {
			all = machine.Range(0, 1)
		}
	}
	if d.negated {
		c.values = all.Minus(c.values)
	}
	c.values = c.values.Intersect(all)
	return c
}

// whereabouts returns what a decision such as HERE or CARR looks for, or nil for any other.
func (d *decision) whereabouts() machine.Set {
	switch {
	case d.left.function != fnPlace:
	case d.compare == available:
		return machine.SetOf(int(machine.Here), int(machine.Carried))
	case d.compare != equal:
	case d.right.function == fnRoom:
		return machine.SetOf(int(machine.Here))
	case d.right.isNumber() && d.right.number == carried:
		return machine.SetOf(int(machine.Carried))
	case d.right.isNumber() && d.right.number == worn:
		return machine.SetOf(int(machine.Worn))
	}
	return nil
}

// mostTests bounds how much of a condition is relied on, which keeps lint
// linear. Knowing less of a rule only means fewer findings.
const mostTests = 32

// outline is a rule as lint sees it.
type outline struct {
	*rule
	id int
	// pieces is the condition, with one claim for each subject of a piece.
	pieces [][]claim
	// needs holds what must be true for the rule to fire, as far as single subjects show.
	needs map[subject]machine.Set
	// endsPass says that no later rule is tried in a pass in which this one fires.
	endsPass bool
}

func (g *game) outlines() []*outline {
	outlines := make([]*outline, len(g.rules))
	for id, r := range g.rules {
		outlines[id] = newOutline(r, id)
	}
	return outlines
}

func newOutline(r *rule, id int) *outline {
	o := &outline{rule: r, id: id, needs: map[subject]machine.Set{}}
	o.endsPass = slices.ContainsFunc(r.actions, action.endsPass)
	if r.section == local {
		o.needs[roomSubject] = machine.SetOf(r.room)
	}
	for _, p := range r.condition {
		claims := claimsOf(p)
		o.pieces = append(o.pieces, claims)
		if c := claims[0]; len(claims) == 1 && !c.drawn && len(o.pieces) <= mostTests {
			o.needs[c.subject] = o.allows(c.subject).Intersect(c.values)
		}
	}
	return o
}

func claimsOf(p piece) []claim {
	var claims []claim
	var parts [][]machine.Set
	index := map[subject]int{}
	for i := range p {
		c := claimOf(&p[i])
		if _, known := index[c.subject]; !known {
			index[c.subject], claims, parts = len(claims), append(claims, c), append(parts, nil)
		}
		parts[index[c.subject]] = append(parts[index[c.subject]], c.values)
	}
	for i := range claims {
		claims[i].values = unionOf(parts[i])
	}
	return claims
}

// unionOf joins sets by halves, since joining them one by one would take quadratic time.
func unionOf(sets []machine.Set) machine.Set {
	switch len(sets) {
	case 0:
		return nil
	case 1:
		return sets[0]
	}
	return unionOf(sets[:len(sets)/2]).Union(unionOf(sets[len(sets)/2:]))
}

// leavesRule reports whether an action is one after which aws2c reads no more of its rule.
func (a action) leavesRule() bool { return a.op == opGoto || a.op == opQuit || a.op == opExit }

func (a action) endsPass() bool {
	return a.op == opWait || a.op == opOkay || a.op == opRestart || a.leavesRule()
}

// allows returns the values of a subject with which the rule might fire.
func (o *outline) allows(s subject) machine.Set {
	if values, tested := o.needs[s]; tested {
		return values
	}
	return everything
}

func (o *outline) words(slot function) machine.Set {
	return o.allows(subject{function: slot}).Intersect(wordCodes)
}

func (o *outline) rooms() machine.Set { return o.allows(roomSubject) }

// impossible reports whether the condition contradicts itself.
func (o *outline) impossible() bool {
	for _, values := range o.needs {
		if len(values) == 0 {
			return true
		}
	}
	return false
}

// implies reports whether another rule's condition holds whenever this one's does.
func (o *outline) implies(other *outline) bool {
	if !other.rooms().Covers(o.rooms()) {
		return false
	}
	for _, wanted := range other.pieces {
		if !slices.ContainsFunc(wanted, o.ensures) &&
			!slices.ContainsFunc(o.pieces[:min(len(o.pieces), mostTests)], func(p []claim) bool {
				return within(p, wanted)
			}) {
			return false
		}
	}
	return true
}

func (o *outline) ensures(c claim) bool { return !c.drawn && c.values.Covers(o.allows(c.subject)) }

// within reports whether each claim of a piece implies one of another. Very long pieces are not compared.
func within(p, wider []claim) bool {
	return len(p) <= mostTests && !slices.ContainsFunc(p, func(c claim) bool {
		return !slices.ContainsFunc(wider, func(w claim) bool {
			return !w.drawn && w.subject == c.subject && w.values.Covers(c.values)
		})
	})
}

// excludes reports whether the words and the room keep two rules from firing in one pass.
func (o *outline) excludes(other *outline) bool {
	for s, values := range o.needs {
		if s.fixedInPass() && len(values.Intersect(other.allows(s))) == 0 {
			return true
		}
	}
	return false
}

func (s subject) fixedInPass() bool { return s.function <= fnActor || s.function == fnRoom }

// catches reports whether the plainest command for another rule also fits this one's words.
func (o *outline) catches(other *outline) bool {
	for slot := fnVerb; slot <= fnActor; slot++ {
		if codes := other.words(slot); len(codes) == 0 || !o.words(slot).Has(codes.Lowest()) {
			return false
		}
	}
	return true
}

// before reports whether a rule is tried before another in answering a command.
func (o *outline) before(other *outline) bool {
	if o.section == other.section {
		return o.id < other.id
	}
	return o.section == local && other.section == low
}
