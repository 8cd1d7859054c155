package wander

import (
	"slices"

	"awstest/internal/machine"
)

// influence tells the variables that decide the course of a game from those that only choose messages.
// The explorer tracks both, but a command that it is not offered can be ignored if it changes only the
// second kind, unless one of those messages is the goal.
type influence struct {
	g        *game
	decisive map[machine.Var]bool
}

// relevance says whether changes to a variable count.
type relevance func(machine.Var) bool

func (inf *influence) tracked(v machine.Var) bool {
	return v == curLoc || inf.g.variable(v).Use != machine.Unread
}

func (inf *influence) isTested(v machine.Var) bool { return inf.g.alwaysMatters(v) }

func (inf *influence) isDecisive(v machine.Var) bool { return inf.decisive[v] }

func (g *game) findInfluence() *influence {
	inf := &influence{g, map[machine.Var]bool{curLoc: true, maxCarry: true}}
	for _, l := range g.locations {
		inf.decisive[l.state] = true
	}
	for _, v := range inputVariables {
		inf.decisive[machine.Var(v)] = true
	}
	inf.decisive[locView] = inf.isTested(lastViewed)
	for _, v := range g.watched {
		inf.decisive[v] = true
	}
	// Few worlds need more rounds. After the last, every variable that is tested counts as decisive.
	const rounds = 20
	for range rounds {
		if !inf.grow() {
			inf.listSideMessages()
			return inf
		}
	}
	for v := range g.world.Variables {
		inf.decisive[machine.Var(v)] = inf.isTested(machine.Var(v))
	}
	return inf
}

// grow marks what decisive actions read, and reports whether any of that was new.
func (inf *influence) grow() (grew bool) {
	mark := func(variables ...machine.Var) {
		for _, v := range variables {
			grew = grew || !inf.decisive[v]
			inf.decisive[v] = true
		}
	}
	// An action that only prints can still keep a decisive one from firing, if it fits the same words.
	needed := map[int]bool{wordAny: true, wordTake: true, wordDrop: true, wordN1: true, wordN2: true}
	for _, o := range inf.g.objects {
		needed[o.word] = true
	}
	inf.g.eachAction(func(a *action, _ *location) {
		for _, p := range a.patterns {
			for _, word := range p.words {
				needed[word] = needed[word] || inf.changes(a, inf.isDecisive)
			}
		}
	})
	blocks := func(p pattern) bool {
		return !slices.ContainsFunc(p.words, func(word int) bool { return !needed[word] })
	}
	inf.g.eachAction(func(a *action, _ *location) {
		if inf.changes(a, inf.isDecisive) || !a.continues() && slices.ContainsFunc(a.patterns, blocks) {
			mark(a.variablesRead()...)
		}
	})
	for _, l := range inf.g.locations {
		if inf.decisive[numPlaces] {
			mark(l.been)
		}
		if inf.decisive[l.been] {
			mark(brevity)
		}
	}
	return grew
}

// listSideMessages notes the messages that depend on a variable which is not decisive.
func (inf *influence) listSideMessages() {
	inf.g.eachAction(func(a *action, _ *location) {
		isSide := func(v machine.Var) bool { return !inf.decisive[v] }
		if a.message != nil && slices.ContainsFunc(a.variablesRead(), isSide) {
			inf.g.sideMessages = append(inf.g.sideMessages, a.message)
		}
	})
}

// changes reports whether firing an action changes anything that counts.
func (inf *influence) changes(a *action, counts relevance) bool {
	return a.destination != operand{} || a.world != "" || slices.ContainsFunc(a.results, func(r field) bool {
		return r.aboutObject() || r.is("c=") || r.canFault() || slices.ContainsFunc(r.targets, counts)
	})
}

// describingCounts reports whether one description more or less changes anything that counts.
func (inf *influence) describingCounts(counts relevance) bool {
	return counts(numMoves) || counts(numPlaces) ||
		slices.ContainsFunc(inf.g.locations, func(l *location) bool { return counts(l.been) })
}

// notices reports whether a field reads variable v in a way that the explorer could notice.
func (inf *influence) notices(f *field, v int) bool {
	return f.reads(v) && (f.isTest() || f.aboutObject() || f.canFault() || slices.ContainsFunc(f.targets, inf.tracked))
}

func (inf *influence) actionNotices(a *action, v int) bool {
	notices := func(f field) bool { return inf.notices(&f, v) }
	return slices.ContainsFunc(a.tests, notices) || slices.ContainsFunc(a.results, notices)
}
