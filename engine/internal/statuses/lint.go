package statuses

import (
	"fmt"
	"slices"

	"awstest/engine/internal/lint"
	"awstest/internal/findings"
	"awstest/internal/text"
)

// linter finds what is suspect in a story without playing it.
type linter struct {
	*game
	lint.Findings
	// typeable says of each word whether it has a spelling that the parser takes for it.
	typeable []bool
}

func (g *game) Lint() []findings.Finding {
	l := &linter{game: g, Findings: slices.Clone(g.remarks)}
	for _, w := range g.words {
		l.typeable = append(l.typeable, len(g.spellings(w)) > 0)
	}
	l.checkWords()
	for _, e := range g.entities() {
		if e.holder == nil {
			l.checkNouns(e)
			l.checkStatuses(e)
			l.checkHandling(e)
		}
	}
	for _, p := range g.possibilities {
		l.checkPossibility(p)
	}
	for _, a := range g.actions {
		l.checkAction(a)
	}
	for _, group := range g.groups {
		l.checkEffects(group)
	}
	l.checkTexts()
	return l.Findings
}

// warnIn warns of a clause that is listed under a status.
func (l *linter) warnIn(kind string, st *status, clause scalar, format string, args ...any) {
	finding := l.Warn(kind, clause.at, fmt.Sprintf(format, args...), st.owner.name.text, st.name.text, clause.text)
	if st.owner.kind == location {
		finding.Room = findings.NamedRoom(st.owner.name.text)
	}
}

// canType reports whether a text is the main spelling of a word of a class that can be typed somehow.
func (l *linter) canType(text string, c class) bool {
	w := l.mainWord(text, c)
	return w != nil && l.typeable[w.index]
}

func (l *linter) checkWords() {
	for _, w := range l.words {
		if clash := l.table[w.text].clash; clash.present() {
			l.Warn("ambiguous-word", clash.at,
				fmt.Sprintf("this synonym makes %s ambiguous, though it is a word of its own at %s; remove the synonym",
					text.Quote(w.text), w.at), w.text)
		}
		if w.class == zeroAction || w.class == directionAction && !w.travels() ||
			w.class == commandWord && !slices.Contains(knownMetaCommands, w.text) {
			l.Warn("silent-word", w.at,
				fmt.Sprintf("a player who types %s gets no answer at all; "+
					"make it a synonym of a word that works, or remove it", text.Quote(w.text)), w.text)
		}
	}
	for _, e := range l.skipped {
		winner := l.table[e.text].word
		for _, synonym := range e.synonyms {
			if meaning := l.table[synonym.text]; meaning.word != winner && !meaning.clash.present() {
				l.Warn("lost-synonym", synonym.at,
					fmt.Sprintf("the synonym %s is ignored, because %s is already a word at %s; list the synonym there",
						text.Quote(synonym.text), text.Quote(e.text), winner.at), e.text, synonym.text)
			}
		}
	}
}

func (l *linter) checkNouns(e *entity) {
	seen := map[string]bool{}
	for _, st := range e.statuses {
		if seen[st.noun] || l.canType(st.noun, name) {
			continue
		}
		seen[st.noun] = true
		at, cause := e.word.at, "a name is at most three words, not a number, and not ambiguous"
		if st.word != nil {
			at = st.word.at
		}
		if w := l.table[st.noun].word; w.text != st.noun {
			cause = fmt.Sprintf("it is already a synonym of %s at %s", text.Quote(w.text), w.at)
		} else if w.class != name {
			cause = fmt.Sprintf("it is already one of the %s at %s", sections[w.class], w.at)
		}
		l.Warn("unusable-name", at, fmt.Sprintf("the player cannot call %s %s: %s; choose another word",
			text.Quote(e.name.text), text.Quote(st.noun), cause), e.name.text, st.noun)
	}
}

func (l *linter) checkStatuses(e *entity) {
	entered := map[*status]bool{e.statuses[0]: true}
	for _, change := range e.changes {
		entered[change.becomes] = entered[change.becomes] || change.becomes != change.when
	}
	for _, st := range e.statuses {
		if !entered[st] {
			l.warnIn("unused-status", st, st.name,
				"no consequence gives %s the status %s; add one, or remove the status",
				text.Quote(e.name.text), text.Quote(st.name.text))
		}
		for _, x := range st.exits {
			if cause := l.whyClosed(x); cause != "" {
				l.warnIn("unusable-exit", st, scalar{x.direction, x.clause.at}, "this exit can never be taken: %s", cause)
			}
		}
	}
}

func (l *linter) whyClosed(x *exit) string {
	switch {
	case !l.canType(x.direction, direction):
		return text.Quote(x.direction) + " is not one of the directions that can be typed; add it to verbs.yml"
	case x.verb != nil && x.verb.text != "go" && !x.verb.travels():
		return "only the directionActions go and fly move the player; use one of them, with " +
			text.Quote(x.verb.text) + " as a synonym"
	}
	return ""
}

func (l *linter) checkHandling(e *entity) {
	if e.kind != thing {
		return
	}
	// An invisible thing can still do its work through its possibilities.
	if e.sightVar != noVariable && !l.world.Variables[e.sightVar].Values.Has(1) && len(e.possibilities) == 0 {
		l.Warn("never-visible", e.name.at, text.Quote(e.name.text)+
			` is invisible, and no consequence shows it; add one with "-> visible"`, e.name.text)
	}
	carried := l.world.Variables[e.placeVar].Values.Has(l.player.inventory.number)
	if carried && e.droppable && !e.takeable && l.canType("drop", oneAction) {
		l.Warn("cannot-retake", e.name.at, text.Quote(e.name.text)+
			` can be dropped but not taken again; add "takeable: true" or "droppable: false"`, e.name.text)
	}
}

func (l *linter) checkPossibility(p *possibility) {
	switch c := p.verb.class; {
	case p.hiddenBy != nil:
		l.warnIn("repeated-possibility", p.status, p.clause,
			"this status already has a possibility for %s, at line %d, and that one counts; remove one",
			text.Quote(p.verb.text), p.hiddenBy.clause.at.Line)
	case c != direction && c != oneAction && c != twoAction && !p.verb.travels():
		l.warnIn("unusable-possibility", p.status, p.clause,
			"possibilities are never consulted for %s, which is one of the %s; "+
				"use a direction, go, fly, or a verb that takes a name", text.Quote(p.verb.text), sections[c])
	case p.status.owner.kind == character && p.status.owner != l.player:
		l.warnIn("unusable-possibility", p.status, p.clause,
			"only the main character's possibilities are consulted; "+
				"move this one to a location, a thing or the main character")
	}
}

func (l *linter) checkAction(a *action) {
	if cause := l.whyUnusable(a); cause != "" {
		l.warnIn("unusable-action", a.status, a.head, "this action can never answer: %s", cause)
	}
}

func (l *linter) whyUnusable(a *action) string {
	owner := a.status.owner
	c := command{sentence: oneName, verb: a.verb, first: l.mainWord(a.status.noun, name)}
	if a.second != nil {
		c.sentence, c.second = twoNames, l.mainWord(a.second.noun, name)
	}
	switch {
	case a.second == nil && a.verb.class != oneAction:
		return text.Quote(a.verb.text) + " is not one of the oneActions; use a verb that takes one name"
	case a.second != nil && a.verb.class != twoAction:
		return text.Quote(a.verb.text) + " is not one of the twoActions; use a verb that takes two names"
	case a.second != nil && a.preposition.class != preposition:
		return text.Quote(a.preposition.text) + " is not one of the prepositions; use one that is"
	case c.does("take") && !owner.takeable:
		return text.Quote(owner.name.text) + " is not a takeable thing; make it one, or use another verb"
	case c.does("drop") && !owner.droppable:
		return text.Quote(owner.name.text) + " is not a droppable thing; make it one, or use another verb"
	case c.first == nil || a.second != nil && c.second == nil || c.canMatch():
		// A noun that is no name is reported where it is declared.
		return ""
	}
	for _, w := range []*word{c.first, c.second} {
		if w != nil && w.origin != thing && w.origin != character {
			return fmt.Sprintf("the word %s belongs to a %s, at %s; use a thing with a word of its own",
				text.Quote(w.text), w.origin, w.at)
		}
	}
	return "both of its names are those of characters; make one a thing"
}

// checkEffects follows the statuses that are certain once a group of actions has matched.
func (l *linter) checkEffects(group *actionGroup) {
	known := map[*entity]*status{group.first.owner: group.first}
	if group.second != nil {
		known[group.second.owner] = group.second
	}
	for _, e := range group.effects {
		clause, now := e.clause, known[e.when.owner]
		if !clause.present() {
			clause = e.action.head
		}
		if e.ignoresMove {
			l.warnIn("ignored-move", group.first, clause,
				`a location cannot be moved, so "=>" does nothing here; remove it`)
		}
		switch {
		case now != nil && now != e.when:
			l.warnIn("unusable-consequence", group.first, clause,
				"this never applies: by then %s has status %s, not %s; name that status, or change the order",
				text.Quote(now.owner.name.text), text.Quote(now.name.text), text.Quote(e.when.name.text))
		case now != nil && e.becomes != nil:
			known[now.owner] = e.becomes
		}
	}
}

func (l *linter) checkTexts() {
	for _, p := range l.namedTexts {
		if !p.used {
			l.Warn("unused-text", p.name.at, "the text "+text.Quote(p.name.text)+
				" is not the intro, a transition or a finale; use it, or remove it", p.name.text)
		}
	}
	ends := len(l.player.withFinale) > 0 ||
		slices.ContainsFunc(l.locations, func(e *entity) bool { return len(e.withFinale) > 0 }) ||
		slices.ContainsFunc(l.actions, func(a *action) bool { return a.finale.present() })
	if !ends {
		l.Warn("no-finale", l.at, "the story can never end; "+
			"give a finale to an action, or to a status of a location or of the main character")
	}
}
