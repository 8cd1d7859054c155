package aws

import (
	"slices"

	"awstest/internal/machine"
)

// ruleLists holds the lists of rules that a pass goes through. So that a turn
// tries few rules, the high ones are also listed by room and the low ones by verb.
type ruleLists struct {
	lists [][]machine.RuleID
	// These give an index into lists.
	highByRoom, lowByVerb, localByRoom numberIndex
	highReadsWords                     bool
	prefilters                         []prefilter // by rule
}

// The first lists.
const (
	noRules = iota
	allHigh
	allLow
)

// maxListed bounds the work of listing, which would otherwise grow with the square of a game's size.
const maxListed = 1 << 22

func (g *game) compileRules() {
	g.lists = make([][]machine.RuleID, allLow+1)
	for id, r := range g.rules {
		g.compileCondition(r)
		list := map[section]int{high: allHigh, low: allLow}[r.section]
		if r.section == local {
			g.localByRoom.add(r.room, len(g.lists))
			list = g.localByRoom.index(r.room)
			if list == len(g.lists) {
				g.lists = append(g.lists, nil)
			}
		}
		g.lists[list] = append(g.lists[list], machine.RuleID(id))
		g.highReadsWords = g.highReadsWords || r.section == high && r.readsWords()
	}
	if len(g.rooms)*len(g.lists[allHigh]) < maxListed {
		for _, r := range g.rooms {
			g.listWhere(&g.highByRoom, allHigh, fnRoom, r.number)
		}
	}
	if verbs := g.codes(verb); verbs.Size()*len(g.lists[allLow]) < maxListed {
		for code := range verbs.All() {
			g.listWhere(&g.lowByVerb, allLow, fnVerb, code)
		}
	}
}

// listWhere lists the rules that can fire when the room or the verb has a value.
func (g *game) listWhere(index *numberIndex, all int, subject function, value int) {
	possible := func(d decision) bool {
		if d.left.function != subject || !d.right.isNumber() {
			return true
		}
		lo, hi := d.compare.bounds(d.right.number)
		return (lo <= value && value <= hi) != d.negated
	}
	fails := func(p clause) bool { return !slices.ContainsFunc(p, possible) }
	var list []machine.RuleID
	for _, id := range g.lists[all] {
		if r := g.rules[id]; !slices.ContainsFunc(r.ordered[:r.cheapClauses], fails) {
			list = append(list, id)
		}
	}
	index.add(value, len(g.lists))
	g.lists = append(g.lists, list)
}

// compileCondition puts the tests of words and rooms first, since they fail
// most often and tell the explorer nothing about the state. None moves across a draw.
func (g *game) compileCondition(r *rule) {
	var slow []clause
	drawn := false
	for _, p := range r.condition {
		for i := range p {
			g.compileDecision(&p[i])
			drawn = drawn || p[i].draws()
		}
		if !drawn && p.all(func(d *decision) bool { return d.testsWord() || d.testsRoom() }) {
			r.ordered = append(r.ordered, p)
		} else {
			slow = append(slow, p)
		}
	}
	r.cheapClauses = len(r.ordered)
	r.ordered = append(r.ordered, slow...)
}

func (g *game) compileDecision(d *decision) {
	constant := !slices.ContainsFunc(d.left.args, func(arg *expr) bool { return !arg.isNumber() })
	if !constant || !d.right.isNumber() || d.compare > lessNotZero || d.left.function == fnNoun2 ||
		d.left.function == fnExitHere {
		return
	}
	if v, ok := (&turn{game: g}).variable(d.left); ok {
		d.direct, d.variable = true, v
		d.lo, d.hi = d.compare.bounds(d.right.number)
	}
}

// bounds returns the range of values for which the comparison with x holds.
func (c comparison) bounds(x int) (lo, hi int) {
	switch c {
	case greater:
		return x + 1, machine.Max
	case less:
		return machine.Min, x - 1
	case lessNotZero:
		return 1, x - 1
	}
	return x, x
}

func (p clause) all(test func(*decision) bool) bool {
	for i := range p {
		if !test(&p[i]) {
			return false
		}
	}
	return true
}

func (d *decision) draws() bool {
	return d.compare == chance || d.left.uses(isRandom) || d.right.uses(isRandom)
}

func (d *decision) testsWord() bool {
	return d.left.isWord() && (d.right.isNumber() || d.right.isWord())
}
func (d *decision) testsRoom() bool { return d.left.function == fnRoom && d.right.isNumber() }

// testsOnlyWords reports whether a rule depends on the command and on nothing else.
func (r *rule) testsOnlyWords() bool {
	return len(r.condition) > 0 &&
		!slices.ContainsFunc(r.condition, func(p clause) bool { return !p.all((*decision).testsWord) })
}

func (r *rule) readsWords() bool {
	for d := range r.decisions() {
		if d.left.uses((*expr).isWord) || d.right.uses((*expr).isWord) {
			return true
		}
	}
	return slices.ContainsFunc(r.actions, action.readsWords)
}

func (a action) readsWords() bool {
	return a.echoesNoun() || slices.ContainsFunc(a.args, func(arg *expr) bool { return arg.uses((*expr).isWord) })
}
