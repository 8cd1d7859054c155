package wander

import "slices"

// This file decides where the explorer needs commands such as "drop lamp key".
// Usually they do just what one command for each object does.

// importanceOf rates a kind of command, given a test of whether it can change the variables that count.
func (e *enumerator) importanceOf(differs func(relevance) bool) importance {
	switch {
	case differs(e.isDecisive):
		return needed
	case differs(e.isTested):
		return forSideMessages
	}
	return notNeeded
}

// withObjects returns the patterns in scope that a verb followed by objects can come to, even by way of c=.
func (e *enumerator) withObjects(verb int) []*pattern {
	words := sortedDistinct([]int{wordAny, verb})
	lacking := func(word int) bool { return !slices.Contains(words, word) && !e.namesObject[word] }
	for {
		e.work += len(e.patterns) / 4
		patterns := slices.DeleteFunc(slices.Clone(e.patterns), func(p *pattern) bool {
			return slices.ContainsFunc(p.words, lacking)
		})
		before := len(words)
		for _, p := range patterns {
			if rewrite := p.action.rewrite(); rewrite != nil {
				words = sortedDistinct(append(words, rewrite.a.n, rewrite.b.n))
			}
		}
		if len(words) <= before {
			return patterns
		}
	}
}

// importanceOfLists says whether take or drop with several objects can differ from one command for each. It can
// if each turn costs something, or if an action that guards one object can be got round with another.
func (e *enumerator) importanceOfLists(verb int) importance {
	if len(e.objects) < 2 {
		return notNeeded
	}
	patterns := e.withObjects(verb)
	rewritten := slices.ContainsFunc(e.patterns, func(p *pattern) bool {
		return p.action.keepsLaterWords() && p.action.rewrite().a.n == verb
	})
	return e.importanceOf(func(counts relevance) bool {
		return slices.ContainsFunc(patterns, func(p *pattern) bool {
			a := p.action
			if a.continues() {
				return e.changes(a, counts)
			}
			return rewritten || a.readsWords() || a.testsWhatIsCarried(p.required())
		})
	})
}

func (e *enumerator) offersLists(n importance) bool {
	return n == needed && e.level >= withLists || n == forSideMessages && e.level >= withAllLists
}

// offerLists completes a draft with take and drop, and each choice of two or more objects.
func (e *enumerator) offerLists(d draft) {
	var choose func(verb int, chosen, rest []int)
	choose = func(verb int, chosen, rest []int) {
		if len(chosen) > 1 {
			e.arrange(d.withVerb(verb, chosen...))
		}
		for i := 0; i < len(rest) && len(chosen) < commandLength-1 && !e.overLimit(); i++ {
			e.work++
			choose(verb, append(slices.Clip(chosen), rest[i]), rest[i+1:])
		}
	}
	for _, verb := range []int{wordTake, wordDrop} {
		if e.level >= withLists && e.offersLists(e.importanceOfLists(verb)) {
			choose(verb, nil, e.typableObjects())
		}
	}
}
