package aws

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// The functions in this file warn, during play, when the game that aws2c builds would do something else.
// They act only if the state wants differences. None of them draws, or changes a variable that rules test.

// A lint finding foretells the warnings that have one of these in them, or those that begin with its rule's line.
const (
	warningStaleExits = "in the dark aws2c uses the exits of the last room described"
	warningNoDarkness = "with aws2c -l there is no darkness"
	warningNoLimit    = "aws2c -w checks no "
	warningBelowZero  = "the total weight or size carried is below zero"
)

func (t *turn) differs(line int, format string, args ...any) {
	t.s.Differs(t.file.at(line).String() + ": " + fmt.Sprintf(format, args...))
}

// warnIfMistranslated compares a rule's condition as written and as compiled, just before the rule is tried.
// It does so for each way in which the tests of chance could go, without drawing.
func (t *turn) warnIfMistranslated(r *rule) {
	const maxDraws = 6
	if !t.s.WantsDifferences() {
		return
	}
	// Luck has a bit for each test of chance, which is set if that fails.
	made, luck := r.translation, 0
	passes := func(d *decision) bool {
		if i := slices.Index(made.draws, d); i >= 0 {
			return luck>>i&1 == 0
		}
		return d.compare == chance || t.compares(d) != d.negated
	}
	if (made.unsure || len(made.draws) > maxDraws) && made.compiled.holds(passes) {
		t.s.Gap(fmt.Sprintf("how the shipped game decides the rule at line %d", r.line))
		t.differs(r.line, "%s, so the shipped game may decide otherwise here", r.describeCondition())
		return
	}
	fires, skips := "fires it", "does not fire it"
	if len(made.draws) > 0 {
		fires, skips = "may fire it", "may not fire it"
	}
	for ; luck < 1<<min(len(made.draws), maxDraws); luck++ {
		switch here, shipped := made.written.holds(passes), made.compiled.holds(passes); {
		case shipped && !here:
			t.differs(r.line, "%s, so the shipped game %s here", r.describeCondition(), fires)
			return
		// A discrepancy that shows on every firing has its warning already.
		case here && !shipped && r.describe(onDisagreement) != "":
			t.differs(r.line, "%s, so the shipped game %s here", r.describe(onDisagreement), skips)
			return
		}
	}
}

// warnIfMisheard warns of the words of a phrase that the compiled game takes for others, or does not know.
func (t *turn) warnIfMisheard(phrase string) {
	if t.compiledWords == nil || !t.s.WantsDifferences() {
		return
	}
	for spelling := range strings.FieldsFuncSeq(phrase, splitsWords) {
		if taken, differs := t.misheard(spelling); differs {
			entry := cmp.Or(t.entries[text.UpperASCII(spelling)], taken)
			t.differs(entry.line, "%s", t.mishearing(spelling, taken))
		}
	}
}

// warnIfSeparatorLost warns when the word that ended a phrase is one that the compiled game loses.
// Split has removed it, so any separator of the game's may have been typed.
func (t *turn) warnIfSeparatorLost() {
	if _, more := t.s.Typed(); !more || t.compiledWords == nil || !t.s.WantsDifferences() {
		return
	}
	var lost *word
	for i := range t.words {
		if w := &t.words[i]; w.kind == separator {
			if _, differs := t.misheard(w.text); !differs {
				return
			}
			lost = w
		}
	}
	if lost != nil {
		t.warnIfMisheard(lost.text)
	}
}

// warnIfNoWordWorks does for the learner what warnIfMisheard does in play. The learner has the codes
// of words but no phrase, so it is warned of a code only if the compiled game mishears all its synonyms.
func (t *turn) warnIfNoWordWorks() {
	if len(t.lostMeanings) == 0 || !t.s.WantsDifferences() {
		return
	}
	for slot, kind := range slotTypes {
		for _, m := range t.lostMeanings {
			if phrase, _ := t.s.Typed(); phrase == "" && m.kind == kind && is(t.s, varID(slot), m.code) {
				t.warnIfMisheard(t.spellings[m][0])
				return
			}
		}
	}
}

// watchesLight reports whether a warning may depend on whether the room has been described.
func (t *turn) watchesLight() bool {
	return (t.skipsDescriptions || t.options.noLight || t.printsDifferently()) && t.s.WantsDifferences()
}

// noteLeaving remembers the room whose exits aws2c goes on using, until another is described.
func (t *turn) noteLeaving() {
	if t.skipsDescriptions && t.at.Extra != t.at.Room && t.s.WantsDifferences() && t.lastDescribed() == 0 {
		t.s.Set(t.staleExits, t.roomIndex.index(int(t.at.Room))+1)
	}
}

func (t *turn) noteDescribed() {
	if t.skipsDescriptions && t.s.WantsDifferences() {
		t.s.Set(t.staleExits, 0)
	}
}

// load brings back a saved game. The room whose exits aws2c uses is not part of one.
func (t *turn) load(slot string) (machine.Point, error) {
	if !t.skipsDescriptions || !t.s.WantsDifferences() {
		return t.s.Load(slot)
	}
	last := t.lastDescribed()
	saved, err := t.s.Load(slot)
	if err == nil {
		t.s.Set(t.staleExits, last)
	}
	return saved, err
}

// lastDescribed returns the value of staleExits, or 0 if the explorer has forgotten it.
func (t *turn) lastDescribed() int {
	index, known := t.s.Read(t.staleExits)
	if !known {
		return 0
	}
	return index
}

func (t *turn) roomLine() int { return t.rooms[t.roomIndex.index(int(t.at.Room))].line }

// warnIfExitDiffers warns when aws2c would take a move elsewhere. It uses the exits of the last room described.
func (t *turn) warnIfExitDiffers(direction, to int) {
	if t.cutsRoom(to) && t.s.WantsDifferences() {
		t.differs(t.roomLine(), "aws2c cuts the way %s to %s", directionNames[direction], roomCut(to))
	}
	if !t.skipsDescriptions || !t.s.WantsDifferences() {
		return
	}
	index := t.lastDescribed()
	if index < 1 || index > len(t.rooms) {
		return
	}
	last := t.rooms[index-1].number
	other, leads := t.exit(last, direction), "nowhere"
	if other == to {
		return
	} else if other != 0 {
		leads = "to " + t.roomName(other)
	}
	t.differs(t.roomLine(), warningStaleExits+", %s, so in the shipped game %s from %s leads %s",
		t.roomName(last), directionNames[direction], t.roomName(int(t.at.Room)), leads)
}

// warnIfUnlit is called when darkness holds back a description.
func (t *turn) warnIfUnlit() {
	if t.options.noLight && t.s.WantsDifferences() {
		t.differs(t.roomLine(), warningNoDarkness+", so the shipped game describes %s here", t.roomName(int(t.at.Room)))
	}
}

// warnIfWeighedOtherwise warns when aws2c would not agree whether the player has room for an object.
// Refusal is the message with which the game as written refuses, or 0.
func (t *turn) warnIfWeighedOtherwise(o *object, refusal int) {
	below := func(total, more int) bool { return t.s.In(counterVar(total), machine.Min, -more-1) }
	switch {
	case !t.s.WantsDifferences():
	case t.options.noWeights && refusal != 0:
		total := map[int]string{messageTooHeavy: "weight", messageTooBig: "size"}[refusal]
		t.differs(o.line, warningNoLimit+"%s, so the shipped game lets the player take %s", total, quoted(o.name))
	case !t.options.noWeights && refusal == 0 && (below(counterWeight, o.weight) || below(counterSize, o.size)):
		t.differs(o.line, warningBelowZero+", so the shipped game refuses to take %s", quoted(o.name))
	}
}

// wantsText reports whether to make the tests that only choose text. Real play makes them for the warnings too.
// The learner does not, since its paths would double with each object.
func (t *turn) wantsText() bool {
	return t.s.WantsText() || t.misprinted != nil && t.values != nil && t.s.WantsDifferences()
}

// sayText prints one of the game's texts, and warns if the compiled game prints something else for it.
func (t *turn) sayText(id machine.TextID, shown string) {
	t.s.Say(id, shown)
	if t.misprinted != nil && t.s.WantsDifferences() {
		for _, flaw := range t.misprinted[id] {
			t.differs(flaw.line, "%s", flaw.how)
		}
	}
}

// warnIfExitsHidden is called when a room is described.
func (t *turn) warnIfExitsHidden(number int) {
	if !t.hidesExits || !t.s.WantsDifferences() {
		return
	}
	r := &t.rooms[t.roomIndex.index(number)]
	if hidden := t.hiddenExits(r); len(hidden) > 0 && !is(t.s, markerVar(markerListExits), 0) {
		for _, d := range hidden {
			t.differs(r.exitLine(d), "%s, so the shipped game does not list it here", exitLeftOut(d))
		}
	}
}

func exitLeftOut(direction int) string {
	return "aws2c -d leaves out the way " + directionNames[direction]
}
