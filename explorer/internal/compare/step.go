package compare

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"awstest/internal/machine"
)

// productStep works out one step of the product.
//
// Both games run with their text on, and a test that only chooses text would double the
// learner's paths. So once a step has begun on text, its tests get supposed answers, and the
// step is run again with the others. The learner is asked only those that change the outcome.
type productStep struct {
	*product
	s    machine.State
	from pair
	// playing says that s is a real game, which can be asked anything at no cost.
	playing bool
	// muted turns the text off.
	muted bool

	// These are what s has answered.
	known          []question
	forgotten      []machine.Var
	draws          []int
	guesses        [2][]bool
	perTurnAnswers []perTurnAnswer
	// askedInText says that s has just been asked in the middle of supposing, so the run must be repeated.
	askedInText bool

	// The rest is about one run of both games. It supposes firstAnswers, and after those always defaultAnswer.
	firstAnswers  []bool
	defaultAnswer bool
	// inText says that a game has begun to put text together.
	inText   bool
	supposed []supposition
	narrowed []question
	sampled  []machine.Var
}

// question asks whether a variable has one of some values. Without values it asks for the value itself.
type question struct {
	v      machine.Var
	values machine.Set
}

type supposition struct {
	question
	answer bool
}

var everything = machine.Range(machine.Min, machine.Max)

// maxSuppositions is the number of supposed answers in a run up to which every combination is tried.
// A longer run is a list, such as the objects in a room. There each answer is tried after each answer to the
// question before, once with the rest of the list empty and once with it full.
const maxSuppositions = 7

// decide returns what the step does.
func (t *productStep) decide() outcome {
	for {
		o, pivot := t.supposeAll()
		switch {
		case t.askedInText:
		case pivot != nil:
			t.ask(*pivot)
		case o.draw == nil:
			return o
		case o.draw.IsChance && t.s.Chance(o.draw.Percent):
			t.draws = append(t.draws, 0)
		case o.draw.IsChance:
			t.draws = append(t.draws, 99)
		default:
			t.draws = append(t.draws, t.s.Draw(o.draw.Lo, o.draw.Hi))
		}
	}
}

// supposeAll returns the outcome that all supposed answers lead to, or else a question on which it depends.
func (t *productStep) supposeAll() (outcome, *question) {
	t.askedInText = false
	first := t.runBoth(nil, false)
	if len(t.supposed) == 0 || t.askedInText {
		return first, nil
	}
	// The learner comes back to a step once for each way that it can go, so pivots are remembered.
	key := situation{t.from, fmt.Sprint(t.known, t.forgotten, t.draws, t.guesses, t.perTurnAnswers)}
	if pivot, ok := t.pivots.Load(key); ok {
		return first, pivot.(*question)
	}
	answers := len(t.perTurnAnswers) + len(t.guesses[before]) + len(t.guesses[after])
	pivot := t.findPivot(&first)
	if !t.askedInText && answers == len(t.perTurnAnswers)+len(t.guesses[before])+len(t.guesses[after]) {
		t.pivots.Store(key, pivot)
	}
	return first, pivot
}

// situation is a step, with all that the real state has answered in it.
type situation struct {
	from    pair
	answers string
}

// findPivot returns a pivot, which is a supposed question on which the outcome of the latest run depends, or nil.
func (t *productStep) findPivot(first *outcome) *question {
	opening, long := t.supposed[0].question, false
	pivot := t.vary(first, 0, false, map[branch]bool{}, &long)
	if pivot == nil && long && !t.askedInText {
		full := t.runBoth(nil, true)
		pivot = t.vary(&full, 0, true, map[branch]bool{}, &long)
		if pivot == nil && !full.equal(first) {
			return &opening
		}
	}
	return pivot
}

// perTurnAnswer is what the real state said of a variable that lives for one turn.
type perTurnAnswer struct {
	v      machine.Var
	span   machine.Span
	answer bool
}

func (t *productStep) noteAnswer(a perTurnAnswer) {
	if !t.playing && !slices.Contains(t.perTurnAnswers, a) {
		t.perTurnAnswers = append(t.perTurnAnswers, a)
	}
}

// perTurnHas and perTurnValue look at a variable that lives for one turn. Those are never supposed.
func (t *productStep) perTurnHas(v machine.Var, values machine.Set) bool {
	return slices.ContainsFunc(values, func(span machine.Span) bool {
		answer := t.s.In(v, span.Lo, span.Hi)
		t.noteAnswer(perTurnAnswer{v, span, answer})
		return answer
	})
}

func (t *productStep) perTurnValue(v machine.Var) int {
	x := t.s.Get(v)
	t.noteAnswer(perTurnAnswer{v, machine.Span{Lo: x, Hi: x}, true})
	return x
}

// branch is a question, with the question and the answer before it, and the times that its variable has come up.
type branch struct {
	v, previous      machine.Var
	span, spanBefore machine.Span
	answer           bool
	repeats          int
}

func branchAt(path []supposition, i int) branch {
	b := branch{v: path[i].v, span: path[i].firstSpan()}
	if i > 0 {
		b.previous, b.spanBefore, b.answer = path[i-1].v, path[i-1].firstSpan(), path[i-1].answer
	}
	for j := range i {
		if path[j].v == b.v {
			b.repeats++
		}
	}
	return b
}

func (q *question) firstSpan() machine.Span {
	if q.values == nil {
		return machine.Span{}
	}
	return q.values[0]
}

// vary changes each answer of the latest run from an index on, depth first, until one changes the outcome.
func (t *productStep) vary(want *outcome, from int, defaultAnswer bool, tried map[branch]bool, long *bool) *question {
	path := slices.Clone(t.supposed)
	*long = *long || len(path) > maxSuppositions
	var untried []int
	for i := from; i < len(path); i++ {
		b := branchAt(path, i)
		if len(path) <= maxSuppositions || !tried[b] {
			tried[b], untried = true, append(untried, i)
		}
	}
	for _, i := range untried {
		firstAnswers := make([]bool, i+1)
		for j := range firstAnswers {
			firstAnswers[j] = path[j].answer != (j == i)
		}
		got := t.runBoth(firstAnswers, defaultAnswer)
		if t.askedInText || !got.equal(want) {
			return &path[i].question
		}
		if pivot := t.vary(want, i+1, defaultAnswer, tried, long); pivot != nil {
			return pivot
		}
	}
	return nil
}

func (t *productStep) runBoth(firstAnswers []bool, defaultAnswer bool) outcome {
	t.firstAnswers, t.defaultAnswer, t.inText = firstAnswers, defaultAnswer, false
	t.supposed, t.narrowed, t.sampled = t.supposed[:0], t.narrowed[:0], t.sampled[:0]
	runs := [2]*recorder{t.stepGame(before), t.stepGame(after)}
	for _, v := range t.sampled {
		// A number that is not printed is computed with, and then a sample proves nothing.
		digits := strconv.Itoa(sampleOf(v))
		if !strings.Contains(string(runs[before].text)+string(runs[after].text), digits) {
			t.ask(question{v: v})
		}
	}
	if runs[before].gap != "" && runs[before].gap == runs[after].gap && t.onlyHidesText() {
		runs[before].gap, runs[after].gap = "", ""
	}
	return t.align(runs)
}

// onlyHidesText reports whether a step's gap is only about how texts are put together, and both games have the same.
func (t *productStep) onlyHidesText() bool {
	if !t.commands.sameWording {
		return false
	}
	t.muted = true
	defer func() { t.muted = false }()
	return t.stepGame(before).gap == "" && t.stepGame(after).gap == ""
}
