package wander

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"awstest/internal/findings"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// build turns what the reader found into a World.
func (g *game) build(limits offerLimits) error {
	g.makeViews()
	g.declare()
	if first := g.numbered[int(g.world.First)]; first == nil || first.viewIn(0) == nil {
		return text.Errorf(g.wrldPath, 1, "the game starts in location %[1]d, which has no block; add one headed #%[1]d", g.world.First)
	}
	if err := g.checkWork(); err != nil {
		return err
	}
	g.findTargets()
	g.settleUses()
	g.values = g.forecast(g.makeOffers(limits))
	g.settleValues()
	g.placePauses()
	g.listTexts()
	g.listFragments()
	g.listAssumptions()
	g.listRules()
	g.listRooms()
	return nil
}

// checkWork refuses a world whose analysis would take minutes: a field such as s=%5%.1 can be about every location.
func (g *game) checkWork() (err error) {
	const most = 5_000_000
	work := 0
	g.eachAction(func(a *action, _ *location) {
		for _, f := range a.fields() {
			if f.a.indirect && !f.aboutObject() {
				work += max(len(g.locations), variableCount)
			}
		}
		if work > most && err == nil {
			err = text.Errorf(a.source.File, a.source.Line, "too many fields pick their variable or location with %%...%%; use numbers in some of them")
		}
	})
	return err
}

// World implements [machine.Game].
func (g *game) World() *machine.World { return &g.world }

func (g *game) addRule(rule machine.Rule) machine.RuleID {
	g.world.Rules = append(g.world.Rules, rule)
	return machine.RuleID(len(g.world.Rules) - 1)
}

func (g *game) listRules() {
	forms := map[int][]string{}
	for _, e := range g.words.entries {
		if typable(e.text) {
			forms[e.root] = append(forms[e.root], e.text)
		}
	}
	g.eachAction(func(a *action, l *location) {
		rule := machine.Rule{Source: a.source, Text: a.written, Spelled: g.spellAction(a), Comment: a.comment, Ends: !a.destination.indirect && a.destination.n < 0}
		if l != nil {
			rule.Local, rule.Room = true, int32(l.number)
		} else if rule.Role = g.role(a); rule.Role != machine.Ordinary {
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
		a.rule = g.addRule(rule)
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
	for _, verb := range []int{wordDrop, wordInventory, wordQuit, wordSave, wordTake, wordRestore, wordLook, wordInitialize, wordHistory, g.wordInit} {
		name := g.words.entries[verb].text
		g.builtins[verb] = g.addRule(machine.Rule{
			Source: machine.Source{File: g.miscPath}, Text: "the built-in verb " + name, Spelled: "the built-in verb " + name,
			Role: roles[verb], Words: forms[verb], Command: name, Builtin: true,
		})
	}
	for i, o := range g.objects {
		onObject := func(verb string) machine.RuleID {
			what := fmt.Sprintf("the built-in verb %s, on %q", verb, g.world.Objects[i].Name)
			return g.addRule(machine.Rule{Source: g.world.Objects[i].Source, Text: what, Spelled: what, Builtin: true})
		}
		o.taking, o.dropping = onObject("take"), onObject("drop")
	}
}

// role returns the role of a global action.
func (g *game) role(a *action) machine.Role {
	if len(a.tests) > 0 || len(a.patterns) == 0 || slices.ContainsFunc(a.patterns, func(p pattern) bool { return p.wild() }) {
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

func (g *game) listRooms() {
	for _, l := range g.locations {
		// A location that only lends its descriptions through LOC_VIEW is scenery, and nobody is meant to enter it.
		scenery := g.values[locView].Has(l.number) && g.variable(locView).Values != nil && !g.values[curLoc].Has(l.number)
		if len(l.views) == 0 || scenery {
			continue
		}
		v := cmp.Or(l.viewIn(0), l.views[0])
		g.world.Rooms = append(g.world.Rooms, machine.Room{
			Number: int32(l.number), Title: l.title(), Description: v.long().String(), Exits: g.exits(v), Source: l.blocks()[0].source,
		})
	}
}

func (l *location) title() string {
	for _, b := range l.blocks() {
		if title := text.Fold(b.short.String()); title != "" {
			return title
		}
	}
	return fmt.Sprintf("location %d", l.number)
}

// exits returns the ways out of a view that need only a command.
func (g *game) exits(v *view) []machine.Passage {
	var exits []machine.Passage
	answered := map[string]bool{}
	for _, a := range slices.Concat(v.own.actions, v.base.actions) {
		if len(a.tests) > 0 {
			continue
		}
		var compass, others []string
		for _, p := range a.patterns {
			switch phrase := strings.Join(g.spellPattern(&p), " "); {
			case answered[phrase] || phrase == "":
			case len(p.words) == 1 && isDirection(p.words[0]):
				compass, answered[phrase] = append(compass, phrase), a.mark == ""
			default:
				others, answered[phrase] = append(others, phrase), a.mark == ""
			}
		}
		if len(compass) == 0 {
			compass = others[:min(len(others), 1)]
		}
		for _, direction := range compass {
			if !a.destination.indirect && g.defined(a.destination.n) {
				exits = append(exits, machine.Passage{Direction: direction, To: int32(a.destination.n)})
			}
		}
	}
	return exits
}

func (l *location) id() findings.RoomID {
	if l == nil {
		return findings.RoomID{}
	}
	return findings.NumberedRoom(l.number)
}
