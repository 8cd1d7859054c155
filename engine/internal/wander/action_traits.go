package wander

import (
	"slices"
	"strings"

	"awstest/internal/machine"
)

// This file answers questions about actions, patterns and fields, without playing them.

func (o operand) isInput() bool { return o.indirect && isInput(o.n) }

func (f *field) is(kind string) bool { return f.subject == kind[0] && f.operator == kind[1] }

func (f *field) isTest() bool { return strings.IndexByte("?~<>", f.operator) >= 0 }

func (f *field) compares() bool { return f.isTest() && !f.aboutObject() && f.subject != 'c' }

func (f *field) comparesWithConstant() bool { return f.compares() && !f.a.indirect && !f.b.indirect }

func (f *field) aboutObject() bool { return f.subject == 'o' || f.subject == 't' }

// picksObjectWith reports whether a field uses variable n only to say which object it is about.
func (f *field) picksObjectWith(n int) bool {
	through := operand{n: n, indirect: true}
	return f.aboutObject() && f.a == through && f.b != through
}

func (f *field) goesBack() bool {
	return f.is("v=") && f.a == operand{n: curLoc} && f.b == operand{n: prevLoc, indirect: true}
}

// computes reports whether a field does arithmetic on a variable.
func (f *field) computes(v machine.Var) bool {
	return !f.isTest() && f.operator != '=' && slices.Contains(f.targets, v)
}

// canFault reports whether a field may divide by zero, or pick a variable that does not exist.
func (f *field) canFault() bool {
	return f.subject == 'v' && (f.mayMiss || f.operator == '/' && f.b.indirect)
}

// reads reports whether a field tests variable n, or uses its value.
func (f *field) reads(n int) bool {
	through := operand{n: n, indirect: true}
	return f.a == through || f.b == through || f.operator != '=' && slices.Contains(f.targets, machine.Var(n))
}

// readsWords reports whether a field can tell a command from the same command with one more word.
func (f *field) readsWords() bool {
	return slices.ContainsFunc(inputVariables[:commandLength+1], f.reads)
}

func (a *action) fields() []field { return slices.Concat(a.tests, a.results) }

func (a *action) hasField(wanted func(*field) bool) bool {
	for _, fields := range [...][]field{a.tests, a.results} {
		for i := range fields {
			if wanted(&fields[i]) {
				return true
			}
		}
	}
	return false
}

func (a *action) readsWords() bool { return a.hasField((*field).readsWords) }

func (a *action) readsInput() bool {
	return a.hasField(func(f *field) bool { return slices.ContainsFunc(inputVariables[:], f.reads) })
}

// overwritesInput reports whether a v field of the action can change an INP variable.
func (a *action) overwritesInput() bool {
	return a.hasField(func(f *field) bool {
		return !f.isTest() && slices.ContainsFunc(f.targets, func(v machine.Var) bool { return isInput(int(v)) })
	})
}

// variablesRead returns the variables that decide whether the action fires, and what it does.
func (a *action) variablesRead() (read []machine.Var) {
	operands := []operand{a.destination}
	for _, f := range a.fields() {
		operands = append(operands, f.a, f.b)
		if f.isTest() {
			read = append(read, f.targets...)
		}
	}
	for _, o := range operands {
		if o.indirect && isVariable(o.n) {
			read = append(read, machine.Var(o.n))
		}
	}
	return read
}

// acts reports whether firing the action does more than print.
func (a *action) acts() bool {
	return len(a.results) > 0 || a.destination != operand{} || a.world != ""
}

// changes reports whether a result of the action can be about a variable.
func (a *action) changes(v machine.Var) bool {
	return slices.ContainsFunc(a.results, func(r field) bool { return slices.Contains(r.targets, v) })
}

// moves reports whether the action can put the player in a location.
func (a *action) moves() bool {
	return a.destination.indirect || a.destination.n > 0 || a.changes(curLoc)
}

// dependsOn reports whether a result of another action can change how a test of this one comes out.
func (a *action) dependsOn(other *action) bool {
	return slices.ContainsFunc(a.tests, func(test field) bool {
		movesIt := func(r field) bool { return r.aboutObject() && (r.a == test.a || r.a.indirect) }
		return slices.ContainsFunc(test.targets, other.changes) ||
			test.aboutObject() && slices.ContainsFunc(other.results, movesIt)
	})
}

// testsWhatIsCarried reports whether the action's tests can tell that some object was taken or dropped.
// The objects that some words name do not count.
func (a *action) testsWhatIsCarried(except []int) bool {
	return slices.ContainsFunc(a.tests, func(f field) bool {
		atHand := f.subject == 'o' && f.b == operand{}
		return f.reads(numCarry) || f.aboutObject() && !atHand && (f.a.indirect || !slices.Contains(except, f.a.n))
	})
}

// continues reports whether the search can go on after the action has fired.
func (a *action) continues() bool {
	return a.continuation != "" && a.world == "" && (a.destination.indirect || a.destination.n >= 0)
}

// rewrite returns the action's last c= field, or nil.
func (a *action) rewrite() *field {
	for i := len(a.results) - 1; i >= 0; i-- {
		if a.results[i].is("c=") {
			return &a.results[i]
		}
	}
	return nil
}

// replacesCommand reports whether the search can go on after the action with other words than were typed.
func (a *action) replacesCommand() bool {
	return a.continues() && (a.rewrite() != nil || a.overwritesInput())
}

func (s *script) replacesCommand() bool {
	return slices.ContainsFunc(s.actions, (*action).replacesCommand)
}

// keepsLaterWords reports whether the search goes on with two new words, and the command's own from the third on.
func (a *action) keepsLaterWords() bool {
	rewrite := a.rewrite()
	return a.continues() && rewrite != nil && rewrite.b.n != 0
}

// readsInput reports whether an action of the view's own blocks reads the INP variables.
func (v *view) readsInput() bool {
	return slices.ContainsFunc(slices.Concat(v.own.actions, v.base.actions), (*action).readsInput)
}

// fitsAnyCommand reports whether every command fits the pattern.
func (p *pattern) fitsAnyCommand() bool { return p.fits(nil) }

func (p *pattern) fits(words []int) bool { return p.missing(words) < 0 }

// missing returns the position of the first word of the pattern that is not among some words, or -1.
func (p *pattern) missing(words []int) int {
	for i, word := range p.words {
		if word != wordAny && !slices.Contains(words, word) {
			return i
		}
	}
	return -1
}

// required returns the words that a command needs in order to fit the pattern.
func (p *pattern) required() []int {
	return slices.DeleteFunc(slices.Clone(p.words), func(word int) bool { return word == wordAny })
}

// spelling returns a word as the author wrote it, or nothing if its root is better to type.
func (p *pattern) spelling(i int) string {
	if typable(p.written[i]) && !isDirection(p.words[i]) {
		return p.written[i]
	}
	return ""
}

func actionsOf(patterns []*pattern) (actions []*action) {
	for _, p := range patterns {
		actions = append(actions, p.action)
	}
	return slices.Compact(actions)
}
