package wander

import (
	"slices"

	"awstest/internal/machine"
)

// This file lists all that a world can print.

// staticText is one of the World's Texts.
type staticText struct {
	id      machine.TextID
	content string
}

// stock holds the interpreter's own texts.
type stock struct {
	opening, notUnderstood, done, tooMuch, cannot, wouldLike, wandered, saving, restoring staticText
	// These are chosen by tests that only choose text, so they count as descriptions.
	what, notNow, notHere, emptyHanded, carrying staticText
}

func (g *game) addText(kind machine.TextKind, content string, at machine.Source) staticText {
	return staticText{g.world.AddText(kind, content, at), content}
}

func (g *game) listTexts() {
	misc := machine.Source{File: g.miscPath}
	reply := func(content string) staticText { return g.addText(machine.Stock, content, misc) }
	chosen := func(content string) staticText { return g.addText(machine.Description, content, misc) }
	g.stock = stock{
		opening: reply(g.opening), notUnderstood: reply("I don't understand \""), done: reply("Done\n"),
		tooMuch: reply("You can't carry anything more; perhaps you should drop something.\n"),
		cannot:  reply("Can't "), wouldLike: reply("I'd like to "), wandered: reply("You wandered to "),
		saving:    reply("Saving the current environment under the name \""),
		restoring: reply("Restoring from the file \""),
		what:      chosen(" what?\n"),
		notNow:    chosen("You can't do that now.\n"), notHere: chosen("You can't do that here.\n"),
		emptyHanded: chosen("You're empty-handed\n"), carrying: chosen("You are carrying "),
	}
	for _, o := range g.objects {
		e, handled := g.words.entry(o.word), g.words.entry(g.words.displayEntry(o.word))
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
			g.addTemplateTexts(b.short, machine.Description)
			g.addTemplateTexts(b.long, machine.Description)
		}
		l.lastText = machine.TextID(len(g.world.Texts) - 1)
	}
	g.eachAction(func(a *action, _ *location) { g.addTemplateTexts(a.message, machine.Message) })
}

// The interpreter's words that are no Texts, since they are printed only round something else.
const (
	unfinished    = "\" ...\n"
	partSeparator = " --- "
	onePlaceIn    = " place in "
	placesIn      = " places in "
	movesEnd      = " moves.\n"
	butEnd        = ", but ...\n"
	alsoCarrying  = "             and "
	cannotOpen    = "\" Can't open \""
	sorryEnd      = "\", sorry\n"
	savedOn       = "\" saved " + clockText + "\n...\n"
	noSuchWorld   = "Can't open miscfile "
)

func (g *game) listFragments() {
	fragments := []string{
		unfinished, partSeparator, onePlaceIn, placesIn, movesEnd, butEnd, alsoCarrying,
		cannotOpen, sorryEnd, savedOn, noSuchWorld, g.complaints,
		// The explorer is not offered every command that gets these replies, so it cannot rule them out.
		g.stock.notUnderstood.content, g.stock.what.content,
	}
	// "VERB what?" can show any root, and a part of an "all" shows a root and an object.
	for index, e := range g.words.entries {
		if e.root == index {
			fragments = append(fragments, e.text)
		}
	}
	for _, o := range g.objects {
		fragments = append(fragments, g.words.entries[g.words.displayEntry(o.word)].text)
	}
	for _, l := range g.locations {
		for _, b := range l.blocks() {
			fragments = append(fragments, b.warnings...)
		}
	}
	g.world.Fragments = slices.DeleteFunc(sortedDistinct(fragments), func(s string) bool { return s == "" })
}
