package wander

import (
	"slices"
	"sort"

	"awstest/internal/machine"
)

// This file over-approximates all commands at once, for a world in which some that matter are not on offer.
//
// Whatever its words, a command is a series of small steps: an action fires, or an object is
// taken or dropped. So the interpreter guesses such steps, in any number and order. Two things
// keep it close to real play. A step is not taken while an earlier action is sure to answer instead.
// And once the player has left, only the further parts of an "all" can follow, which share one verb.
//
// The point's Rule holds that verb, or anyVerb.

const anyVerb = 0

// guessedStep is an action's pattern, or else a built-in verb with its object, if it takes one.
type guessedStep struct {
	pattern *pattern
	verb    int
	object  *object
	// verbs are its words that are in no object's name. A part of an "all" has only one such word.
	verbs []int
	// guards are earlier actions that every command for the step fits, and that would end the search.
	guards []*action
}

// maxGuards bounds the paths that one step costs the learner. Leaving out a guard only allows more.
const maxGuards = 6

func (g *game) guessedSteps(v *view) (steps []guessedStep) {
	scripts := g.scripts(v)
	patterns := patternsOf(scripts[:]...)
	var rewritten []int
	for _, a := range actionsOf(patterns) {
		if rewrite := a.rewrite(); rewrite != nil {
			rewritten = append(rewritten, rewrite.b.n)
		}
	}
	verbs := func(words ...int) []int {
		canFollowVerb := func(word int) bool { return g.namesObject[word] || slices.Contains(rewritten, word) }
		return slices.DeleteFunc(sortedDistinct(words), canFollowVerb)
	}
	for i, p := range patterns {
		words := p.required()
		step := guessedStep{pattern: p, verbs: verbs(words...)}
		if p.action.local || !p.fitsAnyCommand() {
			step.guards = g.guards(patterns[:i], words)
		}
		steps = append(steps, step)
	}
	look := []int{wordLook}
	steps = append(steps, guessedStep{verb: wordLook, verbs: look, guards: g.guards(patterns, look)})
	for _, o := range g.objects {
		if e := &g.words.entries[o.word]; e.root != o.word || e.spelling == "" && !g.isNamedByAll(o) {
			continue
		}
		for _, verb := range []int{wordTake, wordDrop} {
			guards := g.guards(patterns, []int{verb, o.word})
			// Other objects of the same command may have moved since the guards were tried.
			guards = slices.DeleteFunc(guards, func(a *action) bool { return a.testsWhatIsCarried([]int{o.word}) })
			steps = append(steps, guessedStep{verb: verb, object: o, verbs: verbs(verb), guards: guards})
		}
	}
	return steps
}

// guards returns actions that would have answered a command with some words, had their tests held.
// If the search gets past all the patterns, those tests have failed, and nothing since has changed that.
func (g *game) guards(patterns []*pattern, words []int) (guards []*action) {
	var between []*action
	for _, p := range slices.Backward(patterns) {
		a := p.action
		switch {
		case a.replacesCommand(), a.continues() && a.moves():
			return guards
		case a.continues():
			between = append(between, a)
		case len(guards) < maxGuards && p.fits(words) && g.hasStableTests(a) && !slices.ContainsFunc(between, a.dependsOn):
			guards = append(guards, a)
		}
	}
	return guards
}

// hasStableTests reports whether an action's tests depend on nothing but facts that a relaxed proof keeps.
func (g *game) hasStableTests(a *action) bool {
	isCounter := func(v machine.Var) bool { return g.variable(v).Kind == machine.Number && v != curLoc }
	return !a.readsInput() && !slices.ContainsFunc(a.tests, func(f field) bool {
		return f.subject == 'c' || f.a.indirect || f.b.indirect || slices.ContainsFunc(f.targets, isCounter)
	})
}

// beginGuessing starts on a command of which nothing is known.
func (t *turn) beginGuessing() machine.Point {
	if gap := t.view.unoffered.gap; gap != "" {
		t.s.Gap(gap)
	}
	if !t.s.Guess() {
		return t.notOffered()
	}
	t.s.DropWords()
	t.flags |= guessing
	return t.guessAgain(anyVerb)
}

func (t *turn) guessAgain(verb int) machine.Point {
	t.setInput(input{})
	t.rule = int32(verb)
	return t.next(machine.Pause, guessingStep)
}

// guessStep takes one step of a guessed command, or ends it.
func (t *turn) guessStep() machine.Point {
	steps := t.index().steps(t.game, t.view, int(t.rule))
	i := t.pick(len(steps) + 1)
	if i == len(steps) {
		return t.executed(t.has(asksDescription) || t.s.Guess())
	}
	step := &steps[i]
	if slices.ContainsFunc(step.guards, t.testsHold) {
		return t.notOffered()
	}
	switch {
	case step.pattern != nil:
		return t.guessAction(step)
	case step.verb == wordLook:
		t.look()
	case t.canHandle(step.verb, step.object):
		t.s.Fired(t.builtins[step.verb])
		t.handle(step.verb, []*object{step.object})
	default:
		return t.notOffered()
	}
	return t.afterGuessed(step)
}

func (t *turn) testsHold(a *action) bool {
	return !slices.ContainsFunc(a.tests, func(f field) bool { return !t.holds(&f) })
}

func (t *turn) guessAction(step *guessedStep) machine.Point {
	a := step.pattern.action
	t.guessWordsFor(a)
	if !t.passes(step.pattern) && t.fault == "" {
		return t.notOffered()
	}
	if t.fault == "" {
		at, over := t.carryOut(a)
		if over {
			return at
		}
	}
	if !a.continues() && (a.moves() || a.changes(t.view.location.state)) {
		t.flags |= asksDescription
	}
	switch rewrite := a.rewrite(); {
	case a.overwritesInput() || rewrite != nil && !t.has(asksDescription):
		return t.guessAgain(anyVerb)
	case rewrite != nil:
		return t.guessAgain(rewrite.a.n)
	case t.onlyGoesBack(step):
		return t.executed(true)
	}
	return t.afterGuessed(step)
}

// onlyGoesBack reports whether a step returns to the location before, and further parts could do nothing
// there that a later guessed command cannot. Otherwise there would be a point for every pair of locations.
func (t *turn) onlyGoesBack(step *guessedStep) bool {
	a := step.pattern.action
	if a.continues() || len(a.results) != 1 || !a.results[0].goesBack() || len(step.verbs) != 1 {
		return false
	}
	return !slices.ContainsFunc(t.index().steps(t.game, t.view, step.verbs[0]), func(other guessedStep) bool {
		if other.pattern == nil {
			return true
		}
		b := other.pattern.action
		aboutHere := slices.ContainsFunc(b.tests, func(f field) bool { return f.aboutObject() || f.reads(curLoc) })
		return b != a && b.acts() &&
			(b.local || b.moves() && aboutHere || slices.Contains(b.variablesRead(), prevLoc))
	})
}

// guessWordsFor guesses the parts of the command that an action reads.
func (t *turn) guessWordsFor(a *action) {
	var in input
	for n := inpW1; n <= inpWC; n++ {
		switch {
		case !a.hasField(func(f *field) bool { return f.reads(n) }):
		case n == inpWC:
			in.count = t.guess(machine.Range(1, commandLength))
		default:
			*in.slot(n) = t.guess(machine.SetOf(t.view.unoffered.tested[n-inpW1]...).Union(machine.SetOf(0)))
		}
	}
	t.setInput(in)
}

// afterGuessed goes on after a step. If the view is out of date, the step was in a part of an "all", or was the last.
func (t *turn) afterGuessed(step *guessedStep) machine.Point {
	// Fixing the verb costs the learner a point, which only a step that ends its part with a change is worth.
	minor := step.pattern != nil && (step.pattern.action.continues() || !step.pattern.action.acts())
	switch {
	case !t.has(asksDescription) || len(step.verbs) == 0 || minor:
		return t.guessAgain(int(t.rule))
	case len(step.verbs) == 1:
		return t.guessAgain(step.verbs[0])
	}
	return t.executed(true)
}

// guess picks any of some values.
func (t *turn) guess(values machine.Set) int {
	i := t.pick(values.Size())
	for _, span := range values {
		if i <= span.Hi-span.Lo {
			return span.Lo + i
		}
		i -= span.Hi - span.Lo + 1
	}
	return 0
}

// pick guesses a number from 0 to n-1, by bisection.
func (t *turn) pick(n int) int {
	return sort.Search(n-1, func(int) bool { return t.s.Guess() })
}
