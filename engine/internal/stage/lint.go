package stage

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"awstest/engine/internal/lint"
	"awstest/internal/findings"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// The kinds of lint finding. Project files store them.
const (
	engineRefuses   = "engine-refuses"
	fileForm        = "file-form"
	macroInString   = "macro-in-string"
	macroInComment  = "macro-in-comment"
	undefinedThing  = "undefined-thing"
	undefinedClass  = "undefined-class"
	duplicateStat   = "duplicate-stat"
	statNeverSet    = "stat-never-set"
	statNeverRead   = "stat-never-read"
	zeroDivisor     = "division-by-zero"
	selfContaining  = "endless-description"
	hiddenRule      = "hidden-rule"
	neverAvailable  = "never-available"
	neverTaken      = "never-taken"
	awkwardName     = "awkward-name"
	refusedByEngine = "the authors' engine refuses "
)

// remark is a finding that the parser made.
type remark struct {
	at                      int
	kind, identity, message string
}

func (p *parser) remark(at int, kind, identity, format string, args ...any) {
	p.remarks = append(p.remarks, remark{at, kind, identity, fmt.Sprintf(format, args...)})
}

// refused notes something that STAGE's grammar allows and its engine does not.
func (p *parser) refused(at int, what, remedy string) {
	p.remark(at, engineRefuses, what, "%s%s and will not load this game; %s", refusedByEngine, what, remedy)
	p.refusals = append(p.refusals, token{what, at})
}

// refusedWithin says what the authors' engine refuses in a declaration, if anything.
func (g *game) refusedWithin(s span) string {
	i := sort.Search(len(g.refusals), func(i int) bool { return g.refusals[i].at >= s.from })
	if i == len(g.refusals) || g.refusals[i].at >= s.to {
		return ""
	}
	return refusedByEngine + g.refusals[i].text
}

type linter struct {
	*game
	lint.Findings
	values *valueAnalysis
}

func (g *game) Lint() []findings.Finding {
	l := &linter{game: g, values: g.newValueAnalysis()}
	for _, r := range g.remarks {
		l.Warnf(r.kind, g.src.place(r.at), r.identity, "%s", r.message)
	}
	l.form()
	l.macros()
	l.statNames()
	l.actionNames()
	l.unavailableActions()
	l.hiddenActions()
	l.droppedForGood()
	if t := g.endless; t != nil {
		l.Warnf(selfContaining, g.src.place(t.at), t.id,
			"%s can come to be inside itself, and its description includes those of its contents; "+
				"list them by name instead", text.Quote(t.id))
	}
	return l.Findings
}

func (l *linter) form() {
	form := l.src.form
	for _, flaw := range []struct {
		present bool
		what    string
	}{
		{form.UTF16, "UTF-16"},
		{form.BOM && !form.UTF16, "a byte-order mark"},
		{form.Windows1252, "Windows-1252 characters"},
		{form.CtrlZ, "a final Ctrl-Z"},
		{form.CR && strings.Contains(l.src.written, "--"),
			`a "--" comment on a line that ends in a carriage return alone`},
	} {
		if flaw.present {
			l.Warnf(fileForm, machine.Source{File: l.src.path, Line: 1}, flaw.what,
				"the authors' engine misreads %s; save the file as plain UTF-8 with line feeds", flaw.what)
		}
	}
}

func (l *linter) macros() {
	for _, stray := range l.src.strayMacros() {
		at := machine.Source{File: l.src.path, Line: l.src.lineOf(stray.written.from)}
		written := oneLine(l.src.written[stray.written.from:stray.written.to])
		if stray.quoted {
			l.Warnf(macroInString, at, written,
				`%s is a macro, and is expanded even inside a string; `+
					`put \& after its first letter`, text.Quote(written))
		} else {
			l.Warnf(macroInComment, at, written, "the macro in this comment swallows the line break, "+
				"so the comment hides the next line too; use {- -} instead")
		}
	}
}

func (l *linter) statNames() {
	for _, s := range l.stats {
		switch {
		case s.firstRead > 0 && s.firstSet == 0 && !s.declared:
			l.Warnf(statNeverSet, l.src.place(s.firstRead), s.id,
				"nothing has or sets the stat %s, so it is always 0; check the spelling", text.Quote(s.id))
		case s.firstSet > 0 && s.firstRead == 0:
			l.Warnf(statNeverRead, l.src.place(s.firstSet), s.id,
				"the stat %s is set but never tested or shown; check the spelling", text.Quote(s.id))
		}
	}
}

func (l *linter) actionNames() {
	for _, c := range l.commands {
		switch {
		case c.first == nil:
		case !typable(c.phrase):
			l.warnOf(c.first, awkwardName,
				"nobody can type the name of this action, which has a line break in it; remove the break")
		case text.Fold(c.phrase) != c.phrase:
			l.warnOf(c.first, awkwardName,
				"the name of this action has extra white space, which a player must type exactly; remove it")
		}
	}
}

func (l *linter) warnOf(a *action, kind, format string, args ...any) {
	l.Warnf(kind, l.src.place(a.from), a.name+" "+l.src.asExpanded(a.condition.span), format, args...)
}

// unavailableActions finds conditions that ask for what nothing in the game brings about.
func (l *linter) unavailableActions() {
	obtainable := l.given(func(a *action) *change { return a.onPlayer })
	for _, t := range l.player.initially {
		obtainable[t] = true
	}
	placed := l.given(func(a *action) *change { return a.onPlace })
	for _, room := range l.rooms {
		for _, t := range room.initially {
			placed[t] = true
		}
	}
	for _, a := range l.actions {
		for _, r := range a.condition.requirements() {
			if why := l.impossible(r, obtainable, placed); why != "" {
				l.warnOf(a, neverAvailable,
					"%s is never available here: it needs that %s, but %s; "+
						"correct the condition, or add what is missing",
					text.Quote(a.name), text.Printable(text.Clip(l.spell(r), 120)), why)
				break
			}
		}
	}
}

// given returns the things that one of the two changes of some action gives.
func (l *linter) given(side func(*action) *change) map[*thing]bool {
	given := map[*thing]bool{}
	for _, a := range l.actions {
		side(a).walk(func(c *change) {
			if c.kind == giving {
				given[c.thing] = true
			}
		})
	}
	return given
}

// impossible says why a requirement can never be met, if that is plain to see.
func (l *linter) impossible(r requirement, obtainable, placed map[*thing]bool) string {
	switch {
	case r.negated:
	case r.ofPlayer && (r.kind == isThing || r.kind == isClass):
		return "the player is no thing and has no class"
	case r.kind == contains && r.ofPlayer && noneOf(r.left.mayPass, obtainable):
		return "nothing gives the player such a thing"
	case r.kind == contains && !r.ofPlayer && noneOf(r.left.mayPass, placed):
		return "nothing puts such a thing in a location"
	case r.kind == compares && r.ofPlayer && (r.stat.declared || r.stat.firstSet > 0):
		if !l.values.assume(r.test, l.player, true, facts{}) {
			return "the stat never has such a value"
		}
	}
	return ""
}

// noneOf is false of an empty candidate set, whose undefined class is a finding already.
func noneOf(s candidateSet, things map[*thing]bool) bool {
	return len(s.things) > 0 && len(s.things) <= longSelection &&
		!slices.ContainsFunc(s.things, func(t *thing) bool { return things[t] })
}

// hiddenActions finds actions that ask for all that an earlier one of the same name does.
func (l *linter) hiddenActions() {
	type rival struct {
		*action
		needs []string
	}
	for _, c := range l.commands {
		// An action is filed under its first need, so that only likely pairs are compared.
		earlier := map[string][]rival{}
		for a := c.first; a != nil && c.first.next != nil; a = a.next {
			needs, implied := l.needs(a)
			var hider *action
			for need := range implied {
				for _, r := range earlier[need][:min(len(earlier[need]), longSelection)] {
					if (hider == nil || r.rule < hider.rule) &&
						!slices.ContainsFunc(r.needs, func(n string) bool { return !implied[n] }) {
						hider = r.action
					}
				}
			}
			if hider != nil {
				l.warnOf(a, hiddenRule, "this %s is never chosen: the one at line %d comes first and is available "+
					"whenever it is; swap them, or narrow that one",
					text.Quote(a.name), l.src.place(hider.from).Line)
			}
			earlier[needs[0]] = append(earlier[needs[0]], rival{a, needs})
		}
	}
}

// needs returns an action's requirements in a form that can be compared, and all that they imply. The empty
// need always holds.
func (l *linter) needs(a *action) (needs []string, implied map[string]bool) {
	implied = map[string]bool{"": true}
	for _, r := range a.condition.requirements() {
		need := l.spell(r)
		if !r.ofPlayer && !r.negated && r.kind == isClass {
			need = "in a " + r.class.id
		}
		if !r.ofPlayer && !r.negated && r.kind == isThing {
			implied["in a "+r.thing.class.id] = true
		}
		needs, implied[need] = append(needs, need), true
	}
	return append(needs, ""), implied
}

// droppedForGood finds things that the player can drop and never pick up.
func (l *linter) droppedForGood() {
	obtainable := l.given(func(a *action) *change { return a.onPlayer })
	for _, a := range l.actions {
		if !strings.HasPrefix(strings.ToLower(a.name), "drop ") {
			continue
		}
		a.onPlace.walk(func(c *change) {
			if c.kind == giving && !obtainable[c.thing] && l.world.Variables[l.player.slotOf[c.thing]].Initial == 1 {
				l.warnOf(a, neverTaken,
					"%s can be dropped, but no action gives it back to the player; "+
						"add one that takes it", text.Quote(c.thing.title()))
			}
		})
	}
}
