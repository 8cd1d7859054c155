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

// fixed is one of the World's Texts.
type fixed struct {
	id      machine.TextID
	content string
}

// stock holds the interpreter's own texts.
type stock struct {
	opening, notUnderstood, done, tooMuch, cannot, wouldLike, wandered, saving, restoring fixed
	// These are chosen by tests that only choose text, so they count as descriptions.
	what, notNow, notHere, emptyHanded, carrying fixed
}

// build turns what the reader found into a World.
func (g *game) build() error {
	g.makeViews()
	g.declare()
	if first := g.numbered[int(g.world.First)]; first == nil || first.viewIn(0) == nil {
		return text.Errorf(g.wrldPath, 1, "the game starts in location %[1]d, which has no block; add one headed #%[1]d", g.world.First)
	}
	if err := g.checkWork(); err != nil {
		return err
	}
	g.findTargets()
	g.values = g.forecast(g.makeOffers())
	g.settleUses()
	g.settleValues()
	g.placePauses()
	g.listTexts()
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

func (g *game) addText(kind machine.TextKind, content string, at machine.Source) fixed {
	g.world.Texts = append(g.world.Texts, machine.Text{Kind: kind, Content: content, Source: at})
	return fixed{machine.TextID(len(g.world.Texts) - 1), content}
}

func (g *game) listTexts() {
	misc := machine.Source{File: g.miscPath}
	reply := func(content string) fixed { return g.addText(machine.Stock, content, misc) }
	chosen := func(content string) fixed { return g.addText(machine.Description, content, misc) }
	g.stock = stock{
		opening: reply(g.opening), notUnderstood: reply("I don't understand \""), done: reply("Done\n"),
		tooMuch: reply("You can't carry anything more; perhaps you should drop something.\n"),
		cannot:  reply("Can't "), wouldLike: reply("I'd like to "), wandered: reply("You wandered to "),
		saving: reply("Saving the current environment under the name \""), restoring: reply("Restoring from the file \""),
		what: chosen(" what?\n"), notNow: chosen("You can't do that now.\n"), notHere: chosen("You can't do that here.\n"),
		emptyHanded: chosen("You're empty-handed\n"), carrying: chosen("You are carrying "),
	}
	for _, o := range g.objects {
		e, handled := g.words.entry(o.word), g.words.entry(g.words.handled(o.word))
		o.carrying = g.addText(machine.Description, handled.indefinite()+"\n", e.source)
		o.dropped = g.addText(machine.Stock, handled.text+" dropped.\n", e.source)
		o.inHand = g.addText(machine.Stock, "You're already carrying "+handled.definite()+"!\n", e.source)
	}
	g.firstShown = machine.TextID(len(g.world.Texts))
	for _, o := range g.objects {
		e := g.words.entry(o.word)
		o.listed = g.addText(machine.Description, e.listed()+".\n", e.source)
	}
	for _, l := range g.locations {
		l.firstText = machine.TextID(len(g.world.Texts))
		for _, b := range l.blocks() {
			g.register(b.short, machine.Description)
			g.register(b.long, machine.Description)
		}
		l.lastText = machine.TextID(len(g.world.Texts) - 1)
	}
	g.eachAction(func(a *action, _ *location) { g.register(a.message, machine.Message) })
}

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
		rule := machine.Rule{Source: a.source, Text: a.written, Spelled: g.spellAction(a), Ends: !a.destination.indirect && a.destination.n < 0}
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
		return r.is("v=") && r.a == operand{n: curLoc} && r.b != operand{n: prevLoc, indirect: true}
	})
	switch {
	case a.world != "":
		return machine.Housekeeping
	case a.destination.indirect:
		return machine.Ordinary
	case a.destination.n < 0:
		return machine.Quitting
	case a.destination.n > 0 || teleports:
		return machine.Shortcut
	}
	return machine.Ordinary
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
