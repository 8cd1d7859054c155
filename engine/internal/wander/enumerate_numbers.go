package wander

import (
	"cmp"
	"math"
	"slices"

	"awstest/internal/machine"
)

// This file chooses the numbers to type. Numbers that are only compared fall into equivalence classes,
// and one of each is enough. Where arithmetic is done on them, a small class is offered whole. Of a
// large one, the numbers that the arithmetic turns into tested values are offered, and the rest guessed.

const (
	// widestClass is the most numbers that are offered one by one.
	widestClass = 128
	// maxHints is how many numbers are worked out for a larger class.
	maxHints = 16
)

// numberUse is what a world does with a number, from some field or variable on.
type numberUse struct {
	// spans are the ranges that some test distinguishes from the numbers outside them.
	spans []machine.Span
	// computed says that any two numbers may play differently, and hints are then the likeliest to matter.
	computed bool
	hints    []int
}

func (u *numberUse) include(other *numberUse) {
	u.spans = append(u.spans, other.spans...)
	u.hints = append(u.hints, other.hints...)
	u.computed = u.computed || other.computed
}

func (u *numberUse) compareWith(operator byte, x int) {
	lo, hi, _ := passingRange(operator, x)
	u.spans = append(u.spans, machine.Span{Lo: lo, Hi: hi})
}

func (u *numberUse) distinguish(values machine.Set) {
	for x := range values.All() {
		u.compareWith('?', x)
	}
}

// classify returns something that is equal for the numbers that play alike.
func (u *numberUse) classify(x int) []int {
	if u.computed {
		return []int{x}
	}
	var inside []int
	for i, span := range u.spans {
		if span.Lo <= x && x <= span.Hi {
			inside = append(inside, i)
		}
	}
	return append(inside, -1)
}

// classes cuts the 32-bit numbers at the ends of the spans. The class nearest to 1 comes first.
func (u *numberUse) classes() []machine.Span {
	cuts := []int{math.MinInt32, math.MaxInt32 + 1}
	for _, span := range u.spans {
		for _, cut := range []int{span.Lo, span.Hi + 1} {
			cuts = append(cuts, min(max(cut, math.MinInt32), math.MaxInt32+1))
		}
	}
	cuts = sortedDistinct(cuts)
	var classes []machine.Span
	for i := range cuts[1:] {
		classes = append(classes, machine.Span{Lo: cuts[i], Hi: cuts[i+1] - 1})
	}
	slices.SortFunc(classes, func(a, b machine.Span) int { return compareSimplicity(simplestIn(a), simplestIn(b)) })
	return classes
}

// simplestIn returns the number of a class that a player would most likely type.
func simplestIn(class machine.Span) int { return min(max(1, class.Lo), class.Hi) }

// compareSimplicity orders numbers 1, 2, 3 and so on, and then 0, -1, -2.
func compareSimplicity(a, b int) int {
	if a > 0 && b > 0 {
		return cmp.Compare(a, b)
	}
	return cmp.Compare(b, a)
}

// boundaryValues returns the numbers that are worth arriving at: the hints, and the ends of the spans.
func (u *numberUse) boundaryValues() []int {
	var numbers []int
	for _, span := range u.spans {
		for _, end := range []int{span.Lo, span.Hi} {
			if machine.Min < end && end < machine.Max {
				numbers = append(numbers, end)
			}
		}
	}
	return firstDistinct(append(numbers, u.hints...), 4*maxHints)
}

// firstDistinct returns the first few different numbers of a list.
func firstDistinct(numbers []int, most int) (first []int) {
	for _, x := range numbers {
		if len(first) < most && !slices.Contains(first, x) {
			first = append(first, x)
		}
	}
	return first
}

// offerWithNumbers offers a command with each number that the actions which it reaches tell apart.
func (e *enumerator) offerWithNumbers(d draft, words []draftWord, reached []*action) {
	var uses [2]numberUse
	classes := [2][]machine.Span{{{}}, {{}}}
	count := 0
	for _, word := range words {
		if isNumberWord(word.root) && count < len(uses) {
			uses[count] = e.useInActions(reached, inpN1+count)
			classes[count] = uses[count].classes()
			count++
		}
	}
	for _, second := range classes[1] {
		for _, first := range classes[0] {
			e.offerClasses(d, words, [2]machine.Span{first, second}, &uses)
			if e.outOfWork() {
				return
			}
		}
	}
}

// offerClasses offers a command whose numbers are in two classes.
func (e *enumerator) offerClasses(d draft, words []draftWord, classes [2]machine.Span, uses *[2]numberUse) {
	sample, ok := e.spell(d, words, [2]int{simplestIn(classes[0]), simplestIn(classes[1])})
	if !ok {
		return
	}
	if classes == [2]machine.Span{} {
		e.add(d, sample)
		return
	}
	_, computed := e.signature(&sample.input)
	firsts, allFirsts := uses[0].members(classes[0], computed[0])
	seconds, allSeconds := uses[1].members(classes[1], computed[1])
	for _, y := range seconds {
		for _, x := range firsts {
			if e.outOfWork() && (x != firsts[0] || y != seconds[0]) {
				return
			}
			o, _ := e.spell(d, words, [2]int{x, y})
			kept := e.add(d, o)
			if kept && (!allFirsts || !allSeconds) {
				e.unoffered.otherNumbers[o.input] = true
			}
		}
	}
}

// members returns the numbers of a class to offer, and whether they stand for all of it.
func (u *numberUse) members(class machine.Span, computed bool) (numbers []int, complete bool) {
	numbers = []int{simplestIn(class)}
	switch {
	case !computed:
		return numbers, true
	case class.Hi-class.Lo < widestClass:
		return slices.SortedFunc(machine.Set{class}.All(), compareSimplicity), true
	}
	for _, x := range u.hints {
		if class.Lo <= x && x <= class.Hi {
			numbers = append(numbers, x)
		}
	}
	return firstDistinct(numbers, maxHints), false
}

func (e *enumerator) useInActions(actions []*action, n int) (use numberUse) {
	for _, a := range actions {
		for _, f := range a.fields() {
			if e.notices(&f, n) {
				use.include(e.useInField(&f, n))
			}
		}
		use.hints = append(use.hints, undoAction(a, n, use.boundaryValues())...)
	}
	return use
}

// useInVariable returns what the whole world does with a number that is in a variable.
func (e *enumerator) useInVariable(v machine.Var) *numberUse {
	if use, known := e.numberUses[v]; known {
		return use
	}
	use := &numberUse{}
	// A number that is copied round in a circle is not followed.
	e.numberUses[v] = &numberUse{computed: true}
	e.addBuiltinUse(use, v)
	var computing []*action
	e.eachAction(func(a *action, _ *location) {
		e.work++
		if a.destination == (operand{n: int(v), indirect: true}) {
			e.addBuiltinUse(use, curLoc)
		}
		for _, f := range a.fields() {
			if e.notices(&f, int(v)) {
				use.include(e.useInField(&f, int(v)))
			}
		}
		if slices.ContainsFunc(a.results, func(r field) bool { return r.computes(v) }) {
			computing = append(computing, a)
		}
	})
	// Each round works back through one more action.
	for range min(len(computing), 4) {
		wanted := use.boundaryValues()
		for _, a := range computing[:min(len(computing), maxHints)] {
			use.hints = append(use.hints, undoAction(a, int(v), wanted)...)
		}
	}
	use.spans = slices.Compact(use.spans)
	e.numberUses[v] = use
	return use
}

// addBuiltinUse adds what the interpreter itself does with a variable.
func (e *enumerator) addBuiltinUse(use *numberUse, v machine.Var) {
	switch v {
	case curLoc, locView:
		use.distinguish(e.anyLocation())
	case objView:
		use.compareWith('?', 0)
	case maxCarry:
		for limit := range e.objects {
			use.compareWith('>', limit)
		}
	case brevity:
		// 0 shows every short description and 1 every long one. Others only change how far been counters go.
		use.distinguish(machine.SetOf(0, 1))
		use.computed = slices.ContainsFunc(e.locations, func(l *location) bool { return e.decisive[l.been] })
	case numCarry, numMoves, numPlaces:
		use.computed = true
	}
	for _, l := range e.locations {
		use.computed = use.computed || v == l.been
		if v == l.state {
			for _, b := range l.states {
				use.compareWith('?', b.state)
			}
		}
	}
}

// useInField returns what a field, and all that follows from it, does with the number in variable n.
func (e *enumerator) useInField(f *field, n int) *numberUse {
	use, through := &numberUse{}, operand{n: n, indirect: true}
	switch {
	case f.a != through:
	case f.is("c?"):
		use.compareWith('>', 0)
		use.compareWith('>', 99)
	case f.aboutObject():
		for _, o := range e.objects {
			use.compareWith('?', o.word)
		}
	case f.subject == 'v':
		use.spans = append(use.spans, machine.Span{Lo: 0, Hi: variableCount - 1})
		for _, v := range f.targets {
			use.compareWith('?', int(v))
		}
	default:
		use.distinguish(e.anyLocation())
	}
	if slices.Contains(f.targets, machine.Var(n)) {
		if f.compares() {
			e.addComparison(use, f.operator, f.b)
		} else if f.operator != '=' {
			use.computed = true
		}
	}
	if f.b == through {
		e.addUseAsOperand(use, f)
	}
	e.work += len(use.spans) / 8
	return use
}

// addUseAsOperand adds what a field does with a number that is its second operand.
func (e *enumerator) addUseAsOperand(use *numberUse, f *field) {
	if f.aboutObject() {
		use.distinguish(e.anyLocation())
	}
	if f.operator == '/' {
		use.compareWith('?', 0)
	}
	for _, v := range f.targets {
		switch {
		case f.compares():
			e.addComparison(use, mirrored[f.operator], operand{n: int(v), indirect: true})
		case !e.tracked(v):
		case f.operator == '=':
			use.include(e.useInVariable(v))
		default:
			use.computed = true
			for _, wanted := range e.useInVariable(v).boundaryValues() {
				use.hints = append(use.hints, solve(f.operator, e.variable(v).Initial, wanted)...)
			}
		}
	}
}

// addComparison adds a comparison with an operand, whatever its value may be.
func (e *enumerator) addComparison(use *numberUse, operator byte, other operand) {
	values := e.valuesOf(other)
	if values.Size() <= 2*widestClass {
		for x := range values.All() {
			use.compareWith(operator, x)
		}
		return
	}
	use.computed = true
	v := machine.Var(other.n)
	near := []int{e.variable(v).Initial}
	e.eachAction(func(a *action, _ *location) {
		e.work++
		x, known := near[0], false
		for _, r := range a.results {
			if slices.Contains(r.targets, v) && !r.b.indirect {
				x, known = calculate(&r, x, r.b.n), true
			}
		}
		if known {
			near = append(near, x)
		}
	})
	for _, x := range firstDistinct(near, maxHints) {
		use.hints = append(use.hints, x, x+1, max(x-1, 0))
	}
}

// solve returns the operands with which an operation turns a value into a wanted one, or nearly.
func solve(operator byte, from, wanted int) []int {
	switch {
	case operator == '+':
		return []int{wanted - from}
	case operator == '-':
		return []int{from - wanted}
	case operator == '*' && from != 0:
		return []int{wanted / from, wanted/from + 1}
	case operator == '/' && wanted != 0:
		return []int{from / wanted, from/wanted + 1}
	}
	return nil
}

// undoAction returns what variable n must be for an action's arithmetic to give each of some values, or nearly.
func undoAction(a *action, n int, wanted []int) (before []int) {
	for _, r := range slices.Backward(a.results) {
		if r.b.indirect || !r.computes(machine.Var(n)) {
			continue
		}
		before = nil
		for _, x := range wanted {
			before = append(before, undo(r.operator, r.b.n, x)...)
		}
		wanted = firstDistinct(before, 4*maxHints)
	}
	return before
}

func undo(operator byte, constant, x int) []int {
	switch {
	case operator == '+':
		return []int{x - constant}
	case operator == '-':
		return []int{x + constant}
	case operator == '/':
		return []int{x * constant}
	case constant == 0:
		return nil
	case x%constant == 0:
		return []int{x / constant}
	}
	return []int{x / constant, x/constant + 1}
}
