package aqa

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"awstest/engine/internal/lint"
	"awstest/internal/findings"
)

type linter struct {
	*game
	lint.Findings
}

// lintedRecord is the record that a finding is about.
type lintedRecord struct {
	name, identity   string
	offset, location int
}

func (it *item) linted() lintedRecord {
	return lintedRecord{it.String(), "item " + strconv.Itoa(it.id), it.offset, it.location}
}

func (g *game) Lint() []findings.Finding {
	l := &linter{game: g}
	l.lintCharacters()
	l.lintPlaces()
	for i := range g.things {
		t := &g.things[i]
		l.lintIdentity(t)
		l.lintStatus(t)
		l.lintCommands(t)
		l.lintReach(t)
		l.lintDie(t)
	}
	l.lintDoors()
	if g.winningThing() == nil {
		l.Warn("no-win", g.source(0), `nothing wins the game; give an item the command "get" with the result "win"`)
	}
	return l.Findings
}

// warn reports a sentence that begins with the name of its subject. Detail
// tells the finding from others of its kind about the same record.
func (l *linter) warn(kind string, about lintedRecord, detail, format string, args ...any) {
	f := l.Warn(kind, l.source(about.offset), about.name+" "+fmt.Sprintf(format, args...), about.identity, detail)
	if l.isPlace(about.location) {
		f.Room = findings.NumberedRoom(about.location)
	}
}

func quote(s string) string { return strconv.Quote(clip(s)) }

func (l *linter) lintCharacters() {
	for i := range l.characters {
		c := &l.characters[i]
		about := lintedRecord{c.String(), "character " + strconv.Itoa(c.id), c.offset, c.location}
		switch {
		case i == 0 && c.id != carried:
			l.warn("id-out-of-range", about, "",
				"is the player, whose items are at location %d whatever its id; give it that id", carried)
		case c.id < carried || c.id > 1999:
			l.warn("id-out-of-range", about, "", "has an id that is not a character's; give it one from 1002 to 1999")
		case l.characterByID[c.id] != i:
			l.warn("duplicate-id", about, "", "has the id of %v, so they share their items; give it its own",
				&l.characters[l.characterByID[c.id]])
		}
		if !l.isPlace(c.location) {
			l.warn("undefined-location", about, "",
				"is in place %d, which does not exist, and is never met; give it a place", c.location)
		}
		if i > 0 {
			l.lintName(about, c.name)
		}
	}
}

func (l *linter) lintPlaces() {
	for i := range l.places {
		if p := &l.places[i]; p.id != i+1 {
			l.warn("misnumbered-place", lintedRecord{p.String(), p.String(), p.offset, i + 1}, "",
				"is number %d in the table, and exits go by that number; "+
					"keep the places in the order of their ids, from 1", i+1)
		}
	}
}

func (l *linter) lintName(about lintedRecord, name string) {
	switch {
	case !canBeTyped(name):
		l.warn("untypable-name", about, "", "can never be named in a command, which is put into lower case; "+
			"remove its capitals, leading spaces and line breaks")
	case name == "" || strings.HasSuffix(name, " "):
		l.warn("untypable-name", about, "",
			"can be named only by a command that ends in a space; give it a name that ends in a letter")
	}
}

func (l *linter) lintIdentity(t *thing) {
	about := t.linted()
	if first := l.thingWithID(t.id); first != t {
		l.warn("duplicate-id", about, "",
			"has the id of %v, which doors, keys and containers find instead; give it its own", first.item)
	} else if t.id < firstItemID {
		l.warn("id-out-of-range", about, "", "has an id that is not an item's; give it one from %d up", firstItemID)
	}
	l.lintName(about, t.name)
	// Only open and close look past the first item of a name, and that is all that a door needs.
	hasOtherVerbs := slices.ContainsFunc([]verb{verbGet, verbUse, verbRead, verbMove}, t.lists)
	first := &l.things[l.itemByName[t.name]]
	if first != t && (hasOtherVerbs || !t.isDoor() && t.twin == nil) {
		l.warn("hidden-item", about, "",
			"has the name of item %d, which every command but open and close finds instead; "+
				"rename one of them", first.id)
	}
}

func (l *linter) lintStatus(t *thing) {
	for word := range strings.SplitSeq(t.status, ",") {
		for _, meant := range []string{"gettable", "usable", "container"} {
			word = strings.TrimSpace(word)
			if word != meant && strings.Contains(word, meant) && !strings.Contains(word, " ") {
				l.warn("misread-status", t.linted(), meant,
					"has the status %s, which the engine reads as %q; remove it, or write %[2]q", quote(word), meant)
				return
			}
		}
	}
	if t.state != noVar && statusOf(t.status) == statusOther {
		l.warn("misread-status", t.linted(), "door",
			`has the status %s, so it opens without a key and cannot be locked; `+
				`write just "open", "close" or "locked"`, quote(t.status))
	}
}

func (l *linter) lintCommands(t *thing) {
	for word := range strings.SplitSeq(t.commands, ",") {
		word = strings.TrimSpace(word)
		if word != "" && word != "n/a" &&
			!slices.ContainsFunc(itemVerbs, func(v verb) bool { return v.String() == word }) {
			l.warn("unknown-command", t.linted(), "",
				"lists the command %s, which the engine does not have; "+
					"use get, use, read, move, open or close", quote(word))
			break
		}
	}
	if strings.Count(strings.TrimRight(t.results, ";"), ";") > strings.Count(t.commands, ",") {
		l.warn("extra-result", t.linted(), "", "has more results than commands, and the last is never used; "+
			"list its command, or take the semicolon out of a message")
	}
	for _, v := range []verb{verbGet, verbUse, verbRead, verbMove} {
		if t.lists(v) {
			l.lintResult(t, v)
		}
	}
}

func (l *linter) lintResult(t *thing, v verb) {
	r := t.result(v)
	blank := r.whole == "" || r.whole == "n/a"
	switch kind := t.actions[v].kind; {
	case kind == kindSay && r.dropped != "":
		l.warn("cut-message", t.linted(), v.String(),
			"has a comma in its message for %v, so %s is never printed; take the comma out", v, quote(r.dropped))
	case kind != "", blank && v == verbGet && t.hasInitialStatus("gettable"):
	case blank:
		l.warn("silent-command", t.linted(), v.String(),
			`lists %v, but has no result for it, so the player gets no reply; add one that begins "say,"`, v)
	default:
		l.warn("unknown-result", t.linted(), v.String(),
			"has a result of the kind %s for %v, which the engine ignores; begin it with \"%s\"",
			quote(r.kind), v, strings.Join(resultKindsFor[v], `" or "`))
	}
}

// lintReach looks for items that are not where, or not what, their commands need.
func (l *linter) lintReach(t *thing) {
	about, held := t.linted(), t.location == carried || l.characterByID[t.location] > 0
	get, use := t.actions[verbGet], t.actions[verbUse]
	where := l.locationLabel(t.location)
	wanted := t.hasInitialStatus("gettable") || get != nil && get.kind == kindWin
	switch {
	case !held && t.container == nil && !l.isPlace(t.location):
		l.warn("undefined-location", about, "",
			"is at location %d, which is no place or character, and nothing can bring it into play; "+
				"give it a place", t.location)
	case wanted && t.location != carried && held && !l.dicePlayers[t.location]:
		l.warn("out-of-reach", about, "",
			"is %s, who has no die, so it can never be won; give them a die, or move it", where)
	case wanted && !held && !l.withinReach(t.item):
		l.warn("out-of-reach", about, "",
			"is %s, and get looks only into containers that lie in a place; move one of them", where)
	case wanted && !held && get == nil:
		l.warn("out-of-reach", about, "", `is gettable, but does not list the command "get"; add it`)
	case get != nil && get.kind == kindWin && held:
		l.warn("out-of-reach", about, "",
			"wins only when it is picked up, but is %s and can never be put down; put it in a place", where)
	case t.lists(verbUse) && use.kind != "" && !held && !t.hasInitialStatus("usable") && !l.portable(t.item):
		l.warn("unusable-item", about, "", `has a result for use, but can be neither carried nor used where it is; `+
			`add the status "usable" or "gettable"`)
	}
}

func (l *linter) lintDie(t *thing) {
	r := t.result(verbUse)
	switch {
	case r.kind != kindRoll:
		if t.isDie() && len(l.dicePlayers) > 0 && l.portable(t.item) {
			l.warn("accidental-die", t.linted(), "",
				`has "die" in its name, so a dice game rolls it; rename it, or give it a result like "roll,1,6"`)
		}
	case r.whole[rollLength-2] != ',' || len(strings.TrimSpace(r.whole)) > rollLength:
		l.warn("bad-die", t.linted(), "",
			`has the result %s, but the engine reads one character for each bound; `+
				`write one like "roll,1,6"`, quote(r.whole))
	case t.high == adjustable && t.low > highestBound:
		l.warn("bad-die", t.linted(), "",
			"asks for a maximum from %d to %d, so the question never ends; lower its minimum", t.low, highestBound)
	case t.high != adjustable && t.low > t.high:
		l.warn("bad-die", t.linted(), "", "has its minimum above its maximum, where the editions disagree; swap them")
	case t.low == adjustable && t.high != adjustable && t.high < highestBound:
		l.warn("bad-die", t.linted(), "", "lets the player choose a minimum above its maximum of %d, "+
			"where the editions disagree; make the maximum %d", t.high, highestBound)
	}
}
