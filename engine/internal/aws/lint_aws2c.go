package aws

import (
	"fmt"
	"slices"

	"awstest/internal/findings"
)

// checkCompiler lists the places where the game that aws2c builds is not the game as written.
func (l *linter) checkCompiler() {
	for _, o := range l.summaries {
		l.checkCompiledRule(o)
	}
	l.checkCompiledDarkness()
	l.checkSkippedDescriptions()
	l.checkCompiledTotals()
	l.checkCompiledExits()
	l.checkCompiledWords()
	// Play does not warn of this, or no win of five commands would count as working in a game that is built so.
	if l.options.noClock && l.hasText(messagePrompt) {
		l.warn(kindMiscompiled, l.messages[l.messageIndex.index(messagePrompt)].line, "prompt",
			"with aws2c -k or -kk, counter 125 stands still, so this message comes before every command, "+
				"not only the first few; make it empty, or leave out that option")
	}
	draws := slices.IndexFunc(l.rules, func(r *rule) bool {
		return slices.ContainsFunc(r.tests(), func(t joinedTest) bool { return t.draws() })
	})
	if draws >= 0 && l.options.given {
		finding := l.warn(kindMiscompiled, l.rules[draws].line, "seed", "aws2c never seeds its random numbers, "+
			"so PROB goes the same way in every game with the same commands; check that this is meant")
		finding.Severity = findings.Advice
	}
}

func byWarning(words string) *findings.Foretelling { return &findings.Foretelling{Warning: words} }

func (l *linter) checkCompiledTotals() {
	if !l.hasAction(opGet) {
		return
	}
	for n, t := range totals {
		if !l.mayMiscount(t) && !l.options.noWeights {
			continue
		}
		if !l.options.noWeights {
			if cause, falls := l.possible().fallBelowZero(n); falls {
				l.warnBelowZero(cause).Foretells = byWarning(warningBelowZero)
				return
			}
		} else if l.possible().mayExceedLimit(n) {
			l.warn(kindMiscompiled, t.line, "no "+t.name, "aws2c -w checks no %s, so the shipped game lets the player "+
				"take an object even when that would pass this limit; leave out -w", t.name).Foretells = byWarning(warningNoLimit + t.name)
		}
	}
}

// mayMiscount is a quick test of whether anything in the game could bring a total below what the player holds.
func (l *linter) mayMiscount(t total) bool {
	gives := func(a action) bool {
		if a.op != opTo && a.op != opSendAll {
			return a.op == opSwap || a.op == opWear
		}
		place := a.args[len(a.args)-1]
		return !place.isNumber() || onPlayer.Has(place.number)
	}
	counts := func(o object) bool { return t.of(&o) != 0 }
	return slices.ContainsFunc(l.rules, func(r *rule) bool { return r.changesCounter(t.counter) }) ||
		slices.ContainsFunc(l.objects, func(o object) bool { return counts(o) && onPlayer.Has(o.place) }) ||
		slices.ContainsFunc(l.objects, counts) && l.firstRuleTo(gives) != nil
}

func (l *linter) warnBelowZero(cause fall) *findings.Finding {
	const refuses = "make the total negative, and aws2c then refuses GET"
	if cause.object == noObject {
		return l.warn(kindMiscompiled, cause.rule.line, "negative", "%s can %s; leave that counter to GET and DROP",
			sourceText(cause.action.keyword, cause.action.args), refuses)
	}
	o := l.object(cause.object)
	line, fix := o.line, "use BRIN and GET, or give it no weight or size"
	if cause.rule != nil {
		line = cause.rule.line
		switch cause.action.op {
		case opWear:
			fix = "test CARR before WEAR"
		case opSwap:
			fix = "DROP what it replaces before the SWAP, or give both the same weight and size"
		}
	}
	return l.warn(kindMiscompiled, line, "negative",
		"%s reaches the player's hands without adding its weight or size, so dropping it can %s; %s",
		quoted(o.name), refuses, fix)
}

func (l *linter) checkCompiledExits() {
	for i, r := range l.rooms {
		for d, to := range r.exits {
			identity := fmt.Sprint("exit ", r.number, " ", d)
			switch {
			case slices.Contains(l.hiddenExits(&r), d) && l.possible().mayEnter(i):
				l.warn(kindMiscompiled, r.exitLine(d), identity,
					"%s; remove it, or leave out -d", exitLeftOut(d))
			case l.cutsRoom(to) && (d < basicDirections || !l.options.sixDirections) && l.possible().mayEnter(i):
				l.warn(kindMiscompiled, r.exitLine(d), identity,
					"aws2c cuts the way %s to %s; use an unused number from 1 to 255",
					directionNames[d], roomCut(to))
			}
		}
	}
}

func (l *linter) checkCompiledWords() {
	for i := range l.words {
		w := &l.words[i]
		// A word that is only lost off the end is the fault of the malformed entry, which has its own finding.
		if taken, differs := l.misheard(w.text); differs && taken != nil && l.entries[w.text] == w && w.typeable() {
			l.warn(kindMiscompiled, w.line, "word "+w.text, "%s (line %d), since both are kept as the same bytes; "+
				"change one of them, or leave out that option", l.mishearing(w.text, taken), taken.line)
		}
	}
}
