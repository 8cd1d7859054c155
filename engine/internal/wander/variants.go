package wander

import (
	"slices"

	"awstest/internal/machine"
)

// This file finds the commands that fit one pattern and still play differently, because actions read the INP variables.

// reads reports whether a field tests a variable, or uses its value.
func (f *field) reads(n int) bool {
	through := operand{n: n, indirect: true}
	return f.a == through || f.b == through || f.subject == 'v' && f.operator != '=' && !f.a.indirect && f.a.n == n
}

func (a *action) reads(n int) bool {
	reads := func(f field) bool { return f.reads(n) }
	return slices.ContainsFunc(a.tests, reads) || slices.ContainsFunc(a.results, reads)
}

func (a *action) readsInput() bool { return slices.ContainsFunc(inputVariables[:], a.reads) }

// readsWords reports whether the action can tell a command from the same command with one more word.
func (a *action) readsWords() bool {
	return slices.ContainsFunc(inputVariables[:commandLength+1], a.reads)
}

// readersOf returns the actions that read the INP variables and that a command reaches.
func (c *caterer) readersOf(words []int) []*action {
	if c.work >= mostWork {
		return nil
	}
	var actions []*action
	for _, p := range c.inputReaders {
		if c.work++; p.missing(words) < 0 && (len(actions) == 0 || actions[len(actions)-1] != p.action) {
			actions = append(actions, p.action)
		}
	}
	return actions
}

// offerWithNumbers offers a command with each number that matters to it, and adds numbers that it lacks and actions read.
func (c *caterer) offerWithNumbers(words []string, roots []int, cost int) {
	readers := c.readersOf(roots)
	reads := func(n int) bool { return slices.ContainsFunc(readers, func(a *action) bool { return a.reads(n) }) }
	hasFirst, hasSecond := slices.Contains(words, "N1"), slices.Contains(words, "N2")
	if !hasFirst && !hasSecond {
		c.offer(words, [2]int{}, cost)
	}
	second := hasSecond || reads(inpN2)
	if !second && !hasFirst && !reads(inpN1) {
		return
	}
	if words = slices.Clip(words); !hasFirst {
		words = append(words, "N1")
	}
	firsts := c.numbersFor(inpN1, readers)
	for _, x := range firsts {
		if !hasSecond {
			c.offer(words, [2]int{x}, cost)
		}
	}
	if !second {
		return
	}
	if !hasSecond {
		words = append(words, "N2")
	}
	for _, y := range c.numbersFor(inpN2, readers) {
		for _, x := range firsts {
			if c.work < mostWork || x == firsts[0] {
				c.offer(words, [2]int{x, y}, cost)
			}
		}
	}
}

// widest is the greatest range in which every number is tried.
const widest = 40

// numbersFor returns the values of INP_N1 or INP_N2 to try on some actions.
func (c *caterer) numbersFor(n int, actions []*action) []int {
	var direct, derived []int
	flows := false
	for _, a := range actions {
		derived = append(derived, c.solutions(a, n)...)
		for _, f := range a.fields() {
			switch {
			case !f.reads(n):
			case !f.a.indirect && !f.b.indirect && f.compares():
				direct = append(direct, boundary(f.operator, f.b.n)...)
			default:
				flows, derived = true, append(derived, c.derivedNumbers(&f, n)...)
			}
		}
	}
	numbers := append([]int{1}, direct...)
	if flows && len(direct) > 0 {
		// A number that is both bounded and used is tried throughout a small range, and outside the bounds is refused.
		if lo, hi := slices.Min(direct), slices.Max(direct); hi-lo <= widest {
			numbers = slices.AppendSeq(numbers, machine.Range(lo, hi).All())
			derived = slices.DeleteFunc(derived, func(x int) bool { return hi-lo > 2 && x > hi })
		}
	}
	numbers = sortedOnce(append(numbers, derived...))
	c.work += len(numbers)
	// The plainest number comes first, so that it is the one that Spell picks.
	return append([]int{1}, slices.DeleteFunc(numbers, func(x int) bool { return x == 1 || x != int(int32(x)) })...)
}

// boundary returns a number on each side of a comparison.
func boundary(operator byte, x int) []int {
	if operator == '<' {
		return []int{x - 1, x}
	}
	return []int{x, x + 1}
}

// derivedNumbers returns numbers to try where a field uses one without comparing it to a constant.
func (c *caterer) derivedNumbers(f *field, n int) []int {
	through := operand{n: n, indirect: true}
	var numbers []int
	switch {
	case f.is("c?"):
		return []int{0, 100}
	case f.a == through && f.subject == 'v':
		for _, v := range f.targets {
			if len(c.compared[v]) > 0 || len(f.targets) < variableCount {
				numbers = append(numbers, int(v))
			}
		}
	case f.a == through || f.aboutObject() || slices.Contains(f.targets, curLoc):
		for _, l := range c.locations {
			numbers = append(numbers, l.number)
		}
	case f.subject != 'v':
		numbers = []int{0, 2}
		if l := c.numbered[f.a.n]; l != nil && !f.a.indirect {
			numbers = append(numbers, c.landmarks(f.targets[0], f)...)
			for _, b := range l.states {
				numbers = append(numbers, b.state)
			}
		}
	case f.b.indirect && f.b != through && isVariable(f.b.n):
		numbers = c.landmarks(machine.Var(f.b.n), f)
	default:
		for _, v := range f.targets {
			numbers = append(numbers, c.landmarks(v, f)...)
		}
	}
	return numbers
}

// solutions returns the typed numbers that an action's arithmetic turns into what a variable is compared with.
// It works backwards through the results, undoing each that has a constant.
func (c *caterer) solutions(a *action, n int) (numbers []int) {
	undone := map[int][]int{}
	for _, r := range slices.Backward(a.results) {
		if r.subject != 'v' || r.a.indirect || !isVariable(r.a.n) || c.work >= mostWork {
			continue
		}
		wanted, computed := undone[r.a.n]
		if !computed {
			wanted = c.compared[machine.Var(r.a.n)]
		}
		switch c.work += len(wanted); {
		case !r.b.indirect:
			undone[r.a.n] = undo(r.operator, r.b.n, wanted)
		case r.b.n == n && computed:
			for _, x := range wanted {
				numbers = append(numbers, x, x+1)
			}
		}
	}
	return numbers
}

// undo returns what a variable must be for a result with a constant to give each of some values, or nearly.
func undo(operator byte, constant int, values []int) (before []int) {
	for _, x := range values {
		switch {
		case operator == '+':
			before = append(before, x-constant)
		case operator == '-':
			before = append(before, x+constant)
		case operator == '*' && constant != 0:
			before = append(before, x/constant)
		case operator == '/':
			before = append(before, x*constant)
		}
	}
	return before
}

// landmarks returns the numbers that matter to a variable which a field compares with a typed number, or computes from one.
func (c *caterer) landmarks(v machine.Var, f *field) []int {
	initial := c.variable(v).Initial
	var numbers []int
	if f.compares() {
		numbers = append(numbers, initial, initial+1, max(initial-1, 0))
		numbers = append(numbers, c.assigned[v]...)
		if values := c.values[v]; values.Size() <= widest {
			numbers = slices.AppendSeq(numbers, values.All())
		}
	}
	for _, x := range c.compared[v] {
		if numbers = append(numbers, x, x+1); f.operator == '+' && x > initial {
			numbers = append(numbers, x-initial)
		} else if f.operator == '-' && x < initial {
			numbers = append(numbers, initial-x)
		}
	}
	if f.operator == '/' {
		numbers = append(numbers, 0, 2)
	}
	if v == maxCarry {
		numbers = append(numbers, len(c.objects))
	}
	return numbers
}

// draft is a command of which some positions are fixed.
type draft struct {
	fixed  [commandLength]int
	length int // at least
}

// offerPositions offers a pattern with the words that tests of INP_W1 to INP_W5 and INP_WC look for.
func (c *caterer) offerPositions(p *pattern) {
	for _, a := range c.readersOf(p.required()) {
		// A wild action that reads words is tried with its own variants, not with those of every pattern.
		if a != p.action && a.patterns[0].wild() {
			continue
		}
		drafts := []draft{{}}
		for _, f := range a.fields() {
			for n := inpW1; n <= inpWC; n++ {
				if f.reads(n) {
					drafts = c.vary(drafts, &f, n)
				}
			}
		}
		for _, d := range drafts {
			c.offerDraft(d, p)
		}
	}
}

// vary returns the drafts, and copies of them in which an INP variable has each value that a field tells apart.
func (c *caterer) vary(drafts []draft, f *field, n int) []draft {
	values := c.wordsFor(f, n)
	for _, d := range drafts {
		for _, x := range values {
			switch varied := d; {
			case c.work >= mostWork:
				return drafts
			case n == inpWC:
				varied.length = max(d.length, min(x, commandLength))
				drafts = append(drafts, varied)
			case d.fixed[n-inpW1] == 0 && c.inReach(x):
				varied.fixed[n-inpW1], varied.length = x, max(d.length, n-inpW1+1)
				drafts = append(drafts, varied)
			}
			c.work++
		}
	}
	return drafts
}

func (c *caterer) wordsFor(f *field, n int) []int {
	constant := !f.a.indirect && !f.b.indirect && f.compares()
	switch {
	case n == inpWC && constant:
		return []int{f.b.n, f.b.n + 1}
	case n == inpWC:
		return []int{2, 3, 4, 5}
	case constant && (f.operator == '?' || f.operator == '~'):
		return []int{f.b.n, c.idle}
	}
	words := []int{c.idle}
	if !f.aboutObject() {
		words = append(words, c.operandWords...)
	}
	for _, o := range c.objects {
		words = append(words, o.word)
	}
	if f.aboutObject() && n == inpW1+1 && c.nameless {
		words = append(words, wordAll)
	}
	return words
}

// inReach reports whether a word can be typed here. The menu withholds a late object until it is known.
func (c *caterer) inReach(word int) bool {
	e := c.words.entry(word)
	return e.root == word && c.spellWord(word) != "" && (!e.late || e.object != nil || c.view != nil && c.view.mentions(word))
}

// offerDraft puts a pattern's words into the free positions of a draft. Repeating a word fills the rest, and fits no further pattern.
func (c *caterer) offerDraft(d draft, p *pattern) {
	roots := d.fixed[:]
	for _, word := range p.required() {
		free := slices.Index(roots, 0)
		switch {
		case slices.Contains(roots, word):
		case free < 0:
			return
		default:
			roots[free], d.length = word, max(d.length, free+1)
		}
	}
	roots = roots[:d.length]
	filler, cost := c.idle, natural
	if i := slices.IndexFunc(roots, func(word int) bool { return word != 0 && word < wordN1 || word > wordAll }); i >= 0 {
		filler = roots[i]
	}
	var words []string
	for i := range roots {
		if roots[i] == 0 || roots[i] == c.idle {
			cost = contrived
		}
		if roots[i] == 0 {
			roots[i] = filler
		}
		words = append(words, c.spellWord(roots[i]))
	}
	c.offerWithNumbers(words, roots, cost)
}
