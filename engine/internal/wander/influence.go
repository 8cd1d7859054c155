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

func (n *influence) tracked(v machine.Var) bool {
	return v == curLoc || n.g.variable(v).Use != machine.Unread
}

func (n *influence) isTested(v machine.Var) bool { return n.g.alwaysMatters(v) }

func (n *influence) isDecisive(v machine.Var) bool { return n.decisive[v] }

func (g *game) findInfluence() *influence {
	n := &influence{g, map[machine.Var]bool{curLoc: true, maxCarry: true}}
	for _, l := range g.locations {
		n.decisive[l.state] = true
	}
	for _, v := range inputVariables {
		n.decisive[machine.Var(v)] = true
	}
	n.decisive[locView] = n.isTested(lastViewed)
	for _, v := range g.watched {
		n.decisive[v] = true
	}
	// Few worlds need more rounds. After the last, every variable that is tested counts as decisive.
	const rounds = 20
	for range rounds {
		if !n.grow() {
			n.listSideMessages()
			return n
		}
	}
	for v := range g.world.Variables {
		n.decisive[machine.Var(v)] = n.isTested(machine.Var(v))
	}
	return n
}

// grow marks what decisive actions read, and reports whether any of that was new.
func (n *influence) grow() (grew bool) {
	mark := func(variables ...machine.Var) {
		for _, v := range variables {
			grew = grew || !n.decisive[v]
			n.decisive[v] = true
		}
	}
	// An action that only prints can still keep a decisive one from firing, if it fits the same words.
	needed := map[int]bool{wordAny: true, wordTake: true, wordDrop: true, wordN1: true, wordN2: true}
	for _, o := range n.g.objects {
		needed[o.word] = true
	}
	n.g.eachAction(func(a *action, _ *location) {
		for _, p := range a.patterns {
			for _, word := range p.words {
				needed[word] = needed[word] || n.changes(a, n.isDecisive)
			}
		}
	})
	blocks := func(p pattern) bool {
		return !slices.ContainsFunc(p.words, func(word int) bool { return !needed[word] })
	}
	n.g.eachAction(func(a *action, _ *location) {
		if n.changes(a, n.isDecisive) || !a.continues() && slices.ContainsFunc(a.patterns, blocks) {
			mark(a.variablesRead()...)
		}
	})
	for _, l := range n.g.locations {
		if n.decisive[numPlaces] {
			mark(l.been)
		}
		if n.decisive[l.been] {
			mark(brevity)
		}
	}
	return grew
}

// listSideMessages notes the messages that depend on a variable which is not decisive.
func (n *influence) listSideMessages() {
	n.g.eachAction(func(a *action, _ *location) {
		isSide := func(v machine.Var) bool { return !n.decisive[v] }
		if a.message != nil && slices.ContainsFunc(a.variablesRead(), isSide) {
			n.g.sideMessages = append(n.g.sideMessages, a.message)
		}
	})
}

// changes reports whether firing an action changes anything that counts.
func (n *influence) changes(a *action, counts relevance) bool {
	return a.destination != operand{} || a.world != "" || slices.ContainsFunc(a.results, func(r field) bool {
		return r.aboutObject() || r.is("c=") || r.canFault() || slices.ContainsFunc(r.targets, counts)
	})
}

// describingCounts reports whether one description more or less changes anything that counts.
func (n *influence) describingCounts(counts relevance) bool {
	return counts(numMoves) || counts(numPlaces) ||
		slices.ContainsFunc(n.g.locations, func(l *location) bool { return counts(l.been) })
}

// notices reports whether a field reads variable v in a way that the explorer could notice.
func (n *influence) notices(f *field, v int) bool {
	return f.reads(v) && (f.isTest() || f.aboutObject() || f.canFault() || slices.ContainsFunc(f.targets, n.tracked))
}

func (n *influence) actionNotices(a *action, v int) bool {
	notices := func(f field) bool { return n.notices(&f, v) }
	return slices.ContainsFunc(a.tests, notices) || slices.ContainsFunc(a.results, notices)
}
