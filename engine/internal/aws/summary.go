package aws

import (
	"slices"

	"awstest/internal/machine"
)

// This file sums up each rule's condition, so that lint can compare rules.

// operand is what a decision looks at. Decisions with the same operand can be compared without playing.
type operand struct {
	function function
	// args is the function's arguments as written, or the whole of a decision that fits no pattern.
	args string
	// seen marks the whereabouts of an object as the player sees them, as against the number of its place.
	seen bool
}

var roomOperand = operand{function: fnRoom}

func operandOf(f function, n int) operand {
	return operand{function: f, args: sourceText("", []*expr{number(n)})}
}

// constraint says that an operand has one of some values. One that depends on a draw is never implied by another.
type constraint struct {
	operand operand
	values  machine.Set
	drawn   bool
}

var (
	everything = machine.Range(machine.Min, machine.Max)
	wordCodes  = machine.Range(0, machine.Max)
)

func constraintOf(d *decision) constraint {
	c := constraint{operand: operand{function: d.left.function, args: sourceText("", d.left.args)}, drawn: d.draws()}
	all := everything
	switch seen := d.whereabouts(); {
	case seen != nil:
		c.operand.seen, c.values, all = true, seen, machine.Range(int(machine.Elsewhere), int(machine.Worn))
	case d.compare > lessNotZero || !d.right.isNumber() || c.drawn:
		c.operand = operand{function: fnNumber, args: sourceText(d.keyword, d.args)}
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
	case d.right.is(carried):
		return machine.SetOf(int(machine.Carried))
	case d.right.is(worn):
		return machine.SetOf(int(machine.Worn))
	}
	return nil
}

// maxTests bounds how much of a condition is relied on, which keeps lint
// linear. Knowing less of a rule only means fewer findings.
const maxTests = 32

// ruleSummary is a rule as lint sees it.
type ruleSummary struct {
	*rule
	id int
	// clauses is the condition, with one constraint for each operand of a clause.
	clauses [][]constraint
	// needs holds what must be true for the rule to fire, as far as the clauses about a single operand show.
	needs map[operand]machine.Set
	// endsPass says that no later rule is tried in a pass in which this one fires.
	endsPass bool
}

func (g *game) summaries() []*ruleSummary {
	summaries := make([]*ruleSummary, len(g.rules))
	for id, r := range g.rules {
		summaries[id] = summarize(r, id)
	}
	return summaries
}

func summarize(r *rule, id int) *ruleSummary {
	o := &ruleSummary{rule: r, id: id, needs: map[operand]machine.Set{}}
	o.endsPass = slices.ContainsFunc(r.actions, action.endsPass)
	if r.section == local {
		o.needs[roomOperand] = machine.SetOf(r.room)
	}
	for _, p := range r.condition {
		constraints := constraintsOf(p)
		o.clauses = append(o.clauses, constraints)
		if c := constraints[0]; len(constraints) == 1 && !c.drawn && len(o.clauses) <= maxTests {
			o.needs[c.operand] = o.allows(c.operand).Intersect(c.values)
		}
	}
	return o
}

func constraintsOf(p clause) []constraint {
	var constraints []constraint
	var parts [][]machine.Set
	index := map[operand]int{}
	for i := range p {
		c := constraintOf(&p[i])
		if _, known := index[c.operand]; !known {
			index[c.operand], constraints, parts = len(constraints), append(constraints, c), append(parts, nil)
		}
		parts[index[c.operand]] = append(parts[index[c.operand]], c.values)
	}
	for i := range constraints {
		constraints[i].values = unionOf(parts[i])
	}
	return constraints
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

// allows returns the values of an operand with which the rule might fire.
func (o *ruleSummary) allows(s operand) machine.Set {
	if values, tested := o.needs[s]; tested {
		return values
	}
	return everything
}

func (o *ruleSummary) words(slot function) machine.Set {
	return o.allows(operand{function: slot}).Intersect(wordCodes)
}

func (o *ruleSummary) rooms() machine.Set { return o.allows(roomOperand) }

// impossible reports whether the condition contradicts itself.
func (o *ruleSummary) impossible() bool {
	for _, values := range o.needs {
		if len(values) == 0 {
			return true
		}
	}
	return false
}

// implies reports whether another rule's condition holds whenever this one's does.
func (o *ruleSummary) implies(other *ruleSummary) bool {
	if !other.rooms().Covers(o.rooms()) {
		return false
	}
	for _, wanted := range other.clauses {
		if !slices.ContainsFunc(wanted, o.ensures) &&
			!slices.ContainsFunc(o.clauses[:min(len(o.clauses), maxTests)], func(p []constraint) bool {
				return subsumedBy(p, wanted)
			}) {
			return false
		}
	}
	return true
}

func (o *ruleSummary) ensures(c constraint) bool {
	return !c.drawn && c.values.Covers(o.allows(c.operand))
}

// subsumedBy reports whether each constraint of a clause implies one of another clause. Very long clauses are not compared.
func subsumedBy(p, wider []constraint) bool {
	return len(p) <= maxTests && !slices.ContainsFunc(p, func(c constraint) bool {
		return !slices.ContainsFunc(wider, func(w constraint) bool {
			return !w.drawn && w.operand == c.operand && w.values.Covers(c.values)
		})
	})
}

// excludes reports whether the words and the room keep two rules from firing in one pass.
func (o *ruleSummary) excludes(other *ruleSummary) bool {
	for s, values := range o.needs {
		if s.fixedInPass() && len(values.Intersect(other.allows(s))) == 0 {
			return true
		}
	}
	return false
}

func (s operand) fixedInPass() bool { return s.function <= fnActor || s.function == fnRoom }

// catches reports whether the plainest command for another rule also fits this one's words.
func (o *ruleSummary) catches(other *ruleSummary) bool {
	for slot := fnVerb; slot <= fnActor; slot++ {
		if codes := other.words(slot); len(codes) == 0 || !o.words(slot).Has(codes.Lowest()) {
			return false
		}
	}
	return true
}

// before reports whether a rule is tried before another in answering a command.
func (o *ruleSummary) before(other *ruleSummary) bool {
	if o.section == other.section {
		return o.id < other.id
	}
	return o.section == local && other.section == low
}
