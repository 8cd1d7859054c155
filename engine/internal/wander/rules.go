package wander

import (
	"fmt"
	"slices"
	"strings"

	"awstest/internal/machine"
)

// This file lists the actions and built-in verbs as the World's Rules, each with its role.

func (g *game) listRules() {
	forms := map[int][]string{}
	for _, e := range g.words.entries {
		if typable(e.text) {
			forms[e.root] = append(forms[e.root], e.text)
		}
	}
	g.eachAction(func(a *action, l *location) {
		rule := machine.Rule{
			Source: a.source, Text: a.written, Spelled: g.spellAction(a), Comment: a.comment,
			Ends: !a.destination.indirect && a.destination.n < 0,
		}
		if l != nil {
			rule.Local, rule.Room = true, int32(l.number)
		} else {
			rule.Role = g.role(a)
		}
		if rule.Role != machine.Ordinary {
			rule.Command = strings.Join(g.spellPattern(&a.patterns[0]), " ")
			for _, p := range a.patterns {
				for _, word := range p.words {
					rule.Words = append(rule.Words, forms[word]...)
				}
			}
		}
		if a.namesCurLoc {
			rule.Differs = "the original program does not know the name CUR_LOC; write 100"
		}
		a.rule = g.world.AddRule(rule)
	})
	g.listBuiltins(forms)
}

// listBuiltins takes the ways of typing each root.
func (g *game) listBuiltins(forms map[int][]string) {
	g.builtins = map[int]machine.RuleID{}
	roles := map[int]machine.Role{
		wordQuit: machine.Quitting, wordSave: machine.Housekeeping, wordRestore: machine.Housekeeping,
		wordInitialize: machine.Housekeeping, g.wordInit: machine.Housekeeping,
	}
	verbs := []int{
		wordDrop, wordInventory, wordQuit, wordSave, wordTake, wordRestore, wordLook, wordInitialize, wordHistory,
		g.wordInit,
	}
	for _, verb := range verbs {
		name := g.words.entries[verb].text
		what := "the built-in verb " + name
		g.builtins[verb] = g.world.AddRule(machine.Rule{
			Source: machine.Source{File: g.miscPath}, Text: what, Spelled: what,
			Role: roles[verb], Words: forms[verb], Command: name, Builtin: true,
		})
	}
	for i, o := range g.objects {
		onObject := func(verb string) machine.RuleID {
			what := fmt.Sprintf("the built-in verb %s, on %q", verb, g.world.Objects[i].Name)
			return g.world.AddBuiltin(g.world.Objects[i].Source, what)
		}
		o.taking, o.dropping = onObject("take"), onObject("drop")
	}
}

// role returns the role of a global action.
func (g *game) role(a *action) machine.Role {
	if len(a.tests) > 0 || len(a.patterns) == 0 ||
		slices.ContainsFunc(a.patterns, func(p pattern) bool { return p.fitsAnyCommand() }) {
		return machine.Ordinary
	}
	teleports := slices.ContainsFunc(a.results, func(r field) bool {
		return r.is("v=") && r.a == operand{n: curLoc} && !r.goesBack()
	})
	switch {
	case a.world != "":
		return machine.Housekeeping
	case a.destination.indirect:
		return machine.Ordinary
	case a.destination.n < 0:
		return machine.Quitting
	case slices.ContainsFunc(a.patterns, func(p pattern) bool { return slices.Contains(p.words, wordQuit) }):
		// The location that it leads to asks whether to leave.
		return machine.Ordinary
	case a.destination.n > 0 && g.leadsOn(a.destination.n) || teleports:
		return machine.Shortcut
	}
	return machine.Ordinary
}

// leadsOn reports whether an action of a location takes the player to another, or ends the game.
// If none does, the location is how the world shows a death, and going there is no shortcut.
func (g *game) leadsOn(number int) bool {
	leaves := func(a *action) bool {
		return a.moves() && a.destination != operand{n: number} || a.destination.n < 0
	}
	return g.defined(number) && slices.ContainsFunc(g.numbered[number].blocks(), func(b *block) bool {
		return slices.ContainsFunc(b.actions, leaves)
	})
}
