package wander

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"awstest/internal/machine"
)

// This file says why an action did not fire. It runs only when reasons are wanted.

// missedWords gives the reason, once, for an action none of whose patterns fits.
func (t *turn) missedWords(p *pattern, missing int, words []int) {
	if !t.s.WantsReasons() {
		return
	}
	all := p.action.patterns
	isFirst := &p.words[0] == &all[0].words[0]
	if !isFirst || slices.ContainsFunc(all, func(p pattern) bool { return p.fits(words) }) {
		return
	}
	lacked := strconv.Quote(p.written[missing])
	switch p.words[missing] {
	case wordN1:
		lacked = "a number"
	case wordN2:
		lacked = "a second number"
	}
	t.s.Missed(p.action.rule, "the command lacks "+lacked, false)
}

// explain returns a test that failed, as it is written, and the facts that made it fail.
func (t *turn) explain(f *field) string {
	n, _ := t.value(f.a)
	var facts []string
	switch v, exists := t.subject(f, n); {
	case f.is("c?"):
		facts = append(facts, "the chance did not come up")
	case f.aboutObject():
		facts = t.objectFacts(f, n)
	case exists:
		facts = append(facts, t.variableFact(v))
	default:
		facts = append(facts, fmt.Sprintf("there is no location %d", n))
	}
	if f.b.indirect && isVariable(f.b.n) {
		facts = append(facts, t.variableFact(machine.Var(f.b.n)))
	}
	return fmt.Sprintf("%s (%s)", f.written, strings.Join(facts, ", and "))
}

func (t *turn) objectFacts(f *field, word int) []string {
	e := t.words.entry(word)
	switch {
	case e.text == "":
		return []string{"no object is named"}
	case e.object == nil || t.is(e.object.place, nowhere):
		return []string{fmt.Sprintf("%q is nowhere", e.text)}
	}
	facts := []string{t.variableFact(e.object.place)}
	if _, place := t.objectAndPlace(f); place != t.room {
		facts = append(facts, "the player is "+t.placeLabel(t.room))
	}
	return facts
}

func (t *turn) variableFact(v machine.Var) string {
	x, _ := t.s.Read(v)
	if v < variableCount {
		x, _ = t.value(operand{n: int(v), indirect: true})
	}
	shown := t.variable(v).Show(x)
	switch isWord := inpW1 <= v && v < inpWC; {
	case isWord && x == 0:
		shown = "missing"
	case isWord && isNumberWord(x):
		shown = "a number"
	case isWord:
		shown = strconv.Quote(t.words.entry(x).text)
	}
	return t.variable(v).Name + " is " + shown
}
