package wander

import (
	"slices"

	"awstest/internal/machine"
)

// This file decides where the explorer needs commands such as "drop all".
// Usually they do just what one command for each object does.

// allPlan has, for each view, the verbs with which "all" can differ from one command for each object.
type allPlan struct {
	verbs map[*view][]allVerb
	// offered is the least importance at which those commands are offered. If it is above needed, none is.
	offered importance
	// orderVaries says that the order of some objects depends on the route by which the player met them.
	orderVaries bool
}

type allVerb struct {
	word       int
	importance importance
	// nameless says that it is the one way to name an object for this verb.
	nameless bool
}

func (e *enumerator) planAll() allPlan {
	plan := allPlan{verbs: map[*view][]allVerb{}, offered: forSideMessages}
	var steps [needed + 1]int
	for _, v := range e.views[1:] {
		scripts := e.scripts(v)
		e.view, e.patterns = v, patternsOf(scripts[:]...)
		for _, word := range e.verbsForAll() {
			verb := e.rateAll(word)
			if verb.importance != notNeeded {
				plan.verbs[v] = append(plan.verbs[v], verb)
			}
			if !verb.nameless {
				steps[verb.importance] += len(e.objects)
			}
		}
	}
	late := 0
	for _, o := range e.objects {
		if e.words.entries[o.word].late {
			late++
		}
	}
	plan.orderVaries = late > 1
	switch {
	case steps[needed] > e.limits.allSteps:
		plan.offered = needed + 1
	case steps[needed]+steps[forSideMessages] > e.limits.allSteps:
		plan.offered = needed
	}
	return plan
}

// verbsForAll returns the first words that can give an "all" a meaning of its own.
func (e *enumerator) verbsForAll() []int {
	if len(e.objects) == 0 {
		return nil
	}
	verbs := []int{wordTake, wordDrop, wordLook, e.filler}
	for _, p := range e.patterns {
		others := slices.DeleteFunc(p.required(), func(word int) bool { return e.namesObject[word] })
		if len(others) == 0 {
			verbs = append(verbs, p.required()...)
		} else if len(others) == 1 {
			verbs = append(verbs, others[0])
		}
	}
	return slices.DeleteFunc(sortedDistinct(verbs), func(word int) bool {
		leavesGame := []int{wordQuit, wordSave, wordRestore, wordInitialize, e.wordInit}
		return !e.canType(word) || word == wordN2 || slices.Contains(leavesGame, word)
	})
}

// rateAll compares a verb and "all" with one command for each object. An "all" runs one command,
// called a part, for each object, but nothing is described until the end. So been counters rise less, and
// if a part moves the player or changes the location's state, the next part still has the old actions.
func (e *enumerator) rateAll(word int) allVerb {
	if e.outOfWork() {
		return allVerb{word: word, importance: needed}
	}
	patterns := e.withObjects(word)
	verb := allVerb{word: word, importance: needed}
	verb.nameless = slices.ContainsFunc(e.nameless, func(object int) bool {
		return isHandling(word) || slices.ContainsFunc(patterns, func(p *pattern) bool {
			rewrite := p.action.rewrite()
			handles := rewrite != nil && isHandling(rewrite.a.n)
			return handles || slices.Contains(p.words, object) || p.action.readsWords()
		})
	})
	if verb.nameless {
		return verb
	}
	verb.importance = e.importanceOf(func(counts relevance) bool {
		inert := func(p *pattern) bool { return !e.changes(p.action, counts) }
		acting := slices.DeleteFunc(slices.Clone(patterns), inert)
		own := slices.ContainsFunc(acting, func(p *pattern) bool { return slices.Contains(p.words, word) })
		switch {
		case len(e.objects) < 2:
			return false
		case !own && word != e.filler && !e.isBuiltin(word) && !e.blocksAnother(patterns, word, counts):
			// The filler does the same.
			return false
		case slices.ContainsFunc(acting, e.leavesView):
			return e.isBuiltin(word) || !e.repeatsToNoEffect(patterns, acting, counts)
		}
		return e.describingCounts(counts) && (len(acting) > 0 || isHandling(word) && len(patterns) > 0)
	})
	return verb
}

// blocksAnother reports whether an action for a verb can end the search before one that changes something.
func (e *enumerator) blocksAnother(patterns []*pattern, verb int, counts relevance) bool {
	i := slices.IndexFunc(patterns, func(p *pattern) bool {
		return slices.Contains(p.words, verb) && !p.action.continues()
	})
	changes := func(p *pattern) bool { return e.changes(p.action, counts) }
	return i >= 0 && slices.ContainsFunc(patterns[:i], changes) && slices.ContainsFunc(patterns[i:], changes)
}

// leavesView reports whether an action can make the loaded view out of date, or change the command.
func (e *enumerator) leavesView(p *pattern) bool {
	a := p.action
	return a.moves() || a.overwritesInput() || a.changes(e.view.location.state)
}

// repeatsToNoEffect reports whether a second part of an "all" must fire the same actions as the first,
// and leave all as the first left it. That is so of a plain exit.
func (e *enumerator) repeatsToNoEffect(patterns, acting []*pattern, counts relevance) bool {
	written := map[machine.Var]bool{curLoc: true}
	for _, p := range acting {
		for _, r := range p.action.results {
			idempotent := r.operator == '=' && (!r.b.indirect || r.goesBack())
			if r.aboutObject() || r.is("c=") || !idempotent && slices.ContainsFunc(r.targets, counts) {
				return false
			}
			for _, v := range r.targets {
				written[v] = true
			}
		}
	}
	// Nothing after the last of the acting patterns makes a difference.
	last := slices.Index(patterns, acting[len(acting)-1])
	return !slices.ContainsFunc(patterns[:last+1], func(p *pattern) bool {
		a := p.action
		if a.continues() && !slices.Contains(acting, p) {
			return false
		}
		unsteady := func(f field) bool {
			return f.subject == 'c' || f.subject == 'o' || f.subject == 't' && f.b != operand{}
		}
		return a.readsInput() || slices.ContainsFunc(a.tests, unsteady) ||
			slices.ContainsFunc(p.words, func(word int) bool { return e.namesObject[word] }) ||
			slices.ContainsFunc(a.variablesRead(), func(v machine.Var) bool { return written[v] })
	})
}

// offerAll offers the commands with "all" that the plan allows in this view, and leaves the others to guesses.
func (e *enumerator) offerAll(plan allPlan) {
	for _, verb := range plan.verbs[e.view] {
		offered := verb.importance >= plan.offered || verb.nameless
		if offered {
			phrase := e.spellWord(verb.word) + " all"
			if verb.word == wordN1 {
				phrase = e.spellNumber(0) + " all"
			}
			in := e.words.parseAll(phrase)
			e.batch = append(e.batch, offer{in, phrase, in.count + unusual})
		}
		if !offered || plan.orderVaries {
			e.unoffered.leaveOut(verb.importance)
		}
	}
}

// findObjectNames notes the words that "all" can put after a verb, and the objects that only it can name.
func (e *enumerator) findObjectNames() {
	e.namesObject = map[int]bool{}
	for _, o := range e.objects {
		e.namesObject[o.word] = true
		for _, word := range e.wordsInName(o) {
			e.namesObject[word] = true
		}
		if e.words.entries[o.word].spelling == "" && e.isNamedByAll(o) {
			e.nameless = append(e.nameless, o.word)
		}
	}
}

// wordsInName returns the words that the part of an "all" for an object has after its verb.
func (g *game) wordsInName(o *object) []int {
	in := g.words.parseAll(g.words.entries[g.words.displayEntry(o.word)].text)
	return in.commandWords()
}

// isNamedByAll reports whether the part of an "all" for an object names that object.
func (g *game) isNamedByAll(o *object) bool { return slices.Contains(g.wordsInName(o), o.word) }
