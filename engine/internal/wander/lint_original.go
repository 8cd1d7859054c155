package wander

import (
	"fmt"
	"strings"

	"awstest/internal/findings"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// This file warns where the original Wander program would refuse a world, or play it differently.

// The limits of the original program.
const (
	originalLocations    = 1023
	originalBlocks       = 768
	originalWords        = 765
	originalSynonymRoots = 127
	originalLocal        = 63
	originalPre          = 31
	originalPost         = 99
	originalFields       = 8
	originalLine         = 4095
	originalPatternField = 127
)

func (r *reader) checkForm(file string, form text.Form) {
	var faults []string
	for _, f := range []struct {
		present bool
		name    string
	}{
		{form.UTF16, "UTF-16"}, {form.BOM && !form.UTF16, "a byte-order mark"}, {form.CRLF, "CRLF line ends"},
		{form.CR, "CR line ends"}, {form.CtrlZ, "a final Ctrl-Z"}, {form.Windows1252, "characters outside ASCII"},
	} {
		if f.present {
			faults = append(faults, f.name)
		}
	}
	if len(faults) > 0 {
		extension, listed := strings.ToLower(file[max(0, len(file)-4):]), strings.Join(faults, " and ")
		r.remark("original-file-form", findings.Warning, machine.Source{File: file, Line: 1}, extension,
			"the original program would misread this file, which has %s; save it as ASCII with LF line ends", listed)
	}
}

func (r *reader) checkCurLoc(t *template) {
	if t.namesCurLoc {
		r.remark("original-cur-loc", findings.Warning, t.source, t.String(),
			"the original program prints nothing for %%CUR_LOC%%; write %%100%%")
	}
}

func (r *reader) checkLength(s string, at machine.Source) {
	if len(s) > originalLine {
		r.remark("original-limit", findings.Warning, at, s[:80],
			"this has %d characters, and the original program takes %d; shorten it", len(s), originalLine)
	}
}

func (r *reader) checkActionSize(a *action, l line, patterns string) {
	r.checkLength(l.text, a.source)
	if n := len(a.tests) + len(a.results); n > originalFields {
		r.remarkOn(a, "original-limit",
			"this action has %d tests and results, and the original program takes %d; "+
				"split it in two, and end the first with ,,,", n, originalFields)
	}
	if len(patterns) > originalPatternField {
		r.remarkOn(a, "original-limit",
			"these patterns have %d characters, and the original program takes %d; split the action in two",
			len(patterns), originalPatternField)
	}
}

func (l *linter) checkOriginal() {
	l.eachAction(func(a *action, in *location) {
		if a.namesCurLoc {
			l.onAction(a, in, "original-cur-loc", findings.Warning,
				"the original program does not know the name CUR_LOC, so this action does something else there; write 100")
		}
		if a.world != "" {
			l.onAction(a, in, "original-undefined", findings.Warning,
				"the original program does not pick up the name after w=, and restarts this world instead; "+
					"have the player type init %s", a.world)
		}
		for _, f := range a.fields() {
			if f.aboutObject() && f.a.indirect && f.a.n < curLoc {
				l.onAction(a, in, "original-undefined", findings.Warning,
					"the original program reads another variable in %s; use a special name, such as %%INP_W2%%", f.written)
			}
		}
	})
	for _, o := range l.objects {
		if e := &l.words.entries[o.word]; e.misnamedInOriginal() {
			l.add("original-object-text", findings.Warning, e.source, nil,
				"with flags 8 and 16, the original program uses this text even when the object is carried "+
					"or dropped; use flag 16 alone", e.text)
		}
	}
	if len(l.objects) > 0 {
		l.add("original-already-carried", findings.Advice, machine.Source{File: l.miscPath, Line: 1}, nil,
			`on taking what is already carried, the original program prints only the object's name; `+
				`to answer alike in both, add a pre-action: take t?%INP_W2% m="You have it."`)
	}
	l.checkEmptyViews()
	l.checkLimits()
}

// checkEmptyViews reports the locations without an action line that the player can be led to.
func (l *linter) checkEmptyViews() {
	led := l.destinationsReached()
	for _, v := range l.views[1:] {
		if v.own.lines+v.base.lines == 0 && led[v.location.number] && l.loadable(v) {
			l.add("original-no-actions", findings.Warning, v.own.source, v.location,
				v.own.name+" has no action line, so the original program keeps the actions of the location before; "+
					"add a line that holds only a tab", v.own.name)
		}
	}
}

// destinationsReached returns the locations that a chain of destinations leads to, whatever their tests.
func (l *linter) destinationsReached() map[int]bool {
	pending := []int{int(l.world.First)}
	follow := func(actions []*action) {
		for _, a := range actions {
			if !a.destination.indirect {
				pending = append(pending, a.destination.n)
			}
		}
	}
	follow(l.pre.actions)
	follow(l.post.actions)
	led := map[int]bool{}
	for i := 0; i < len(pending); i++ {
		if number := pending[i]; !led[number] && l.defined(number) {
			led[number] = true
			for _, b := range l.numbered[number].blocks() {
				follow(b.actions)
			}
		}
	}
	return led
}

func (l *linter) checkLimits() {
	over := func(at machine.Source, what string, have, most int) bool {
		if have > most {
			l.add("original-limit", findings.Warning, at, nil,
				fmt.Sprintf("%s is %d, and the original program takes at most %d; reduce it", what, have, most), what)
		}
		return have > most
	}
	misc := machine.Source{File: l.miscPath, Line: 1}
	over(misc, "the number of pre-action patterns", len(l.pre.patterns), originalPre)
	over(misc, "the number of post-action patterns", len(l.post.patterns), originalPost)
	over(misc, "the number of words", len(l.words.indexes), originalWords)
	over(machine.Source{File: l.wrldPath, Line: 1}, "the number of blocks", len(l.views)-1, originalBlocks)
	for index, e := range l.words.entries {
		const what = "the position of this synonym's root among the words"
		if e.root == index {
			continue
		}
		reported := over(e.source, what, e.root, originalSynonymRoots)
		if reported {
			break
		}
	}
	tooHigh := false
	for _, v := range l.views[1:] {
		over(v.own.source,
			"the number of patterns in "+v.own.name, len(v.own.patterns)+len(v.base.patterns), originalLocal)
		tooHigh = tooHigh || over(v.own.source, "the number of this location", v.location.number, originalLocations)
	}
}
