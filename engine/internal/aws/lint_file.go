package aws

import (
	"fmt"
	"slices"
	"strings"

	"awstest/internal/findings"
	"awstest/internal/text"
)

// checkForm warns of the ways of saving a file that awstest takes and aws2c does not.
func (l *linter) checkForm() {
	for _, form := range []struct {
		found, fatal bool
		id, problem  string
	}{
		{l.form.UTF16, true, "utf-16", "the file is in UTF-16, which aws2c cannot read; save it as UTF-8"},
		{l.form.BOM && !l.form.UTF16, true, "bom", "the file starts with a byte-order mark, " +
			"which aws2c takes as part of the first line; save it as UTF-8 without one"},
		{l.form.Windows1252, false, "windows-1252",
			"the file has letters in Windows-1252, which aws2c reads as UTF-8 and garbles; save it as UTF-8"},
		{l.form.CR, true, "cr", "some lines end in a bare carriage return, " +
			"which aws2c does not take for the end of a line; save the file with LF or CR LF"},
	} {
		if form.found {
			l.misread(form.fatal, 1, form.id, form.problem)
		}
	}
}

func (l *linter) misread(fatal bool, line int, identity, message string) {
	finding := l.warn(kindMisread, line, identity, "%s", message)
	if fatal {
		finding.Severity = l.buildSeverity()
	}
}

// groupedOddities are the oddities that get one finding for all their lines.
// Each format is given the text of the first line, and then the list of the other lines.
var groupedOddities = []struct {
	kind       oddityKind
	id, format string
}{
	{respelled, "spelling", "aws2c does not recognise %q%s; write it in capitals, with no spaces around it"},
	{blankLine, "blank", "aws2c may take this blank line%.0s for data%s; remove it"},
	{tabInRule, "tab", "aws2c may not take a tab%.0s for a space between the words of a rule%s; use spaces"},
	{commaByte, "0xe7", "aws2c turns a byte of %q into a comma, and garbles it%s; use another character"},
	{commaInTitle, "title", "the title %q has the byte 0xE7 for a comma, which aws2c leaves as it is%s; type a comma"},
}

func (l *linter) checkOddities() {
	lines, first, fatal := map[oddityKind][]int{}, map[oddityKind]string{}, map[oddityKind]bool{}
	for _, o := range l.oddities {
		if len(lines[o.kind]) == 0 {
			first[o.kind] = o.text
		}
		lines[o.kind], fatal[o.kind] = append(lines[o.kind], o.line), fatal[o.kind] || o.fatal
		switch o.kind {
		case lostToken:
			n, rest, _ := leadingNumber(o.text)
			l.warn("lost-token", o.line, o.text,
				"%s is read as the number %d, and %s is lost; put a space between them", quoted(o.text), n, quoted(rest))
		case missingEndif:
			where := ""
			if o.text != "" {
				where = ", at " + quoted(o.text)
			}
			l.warn("missing-endif", o.line, o.text,
				"this rule stops without ENDIF%s; write ENDIF after its last action", where)
		case wordless:
			l.warn("malformed-word", o.line, o.text, "this dictionary entry has the code %s and a type but no word, "+
				"and can make aws2c lose the last entry; add the word, or remove both lines", text.Clip(o.text, 20))
		case strayType:
			l.warn("malformed-word", o.line, o.text,
				"%s follows the last dictionary entry and belongs to none; remove the line", quoted(o.text))
		}
	}
	for _, m := range groupedOddities {
		if at := lines[m.kind]; len(at) > 0 {
			l.misread(fatal[m.kind], at[0], m.id, fmt.Sprintf(m.format, first[m.kind], alsoAt(at)))
		}
	}
}

// checkLostActions finds actions that are written and can never run.
func (l *linter) checkLostActions() {
	for _, r := range l.rules {
		comment := strings.Fields(strings.ToUpper(r.comment))
		if len(comment) > 0 && slices.Contains(comment, "ENDIF") {
			if _, isAction := actionForms[comment[0]]; isAction {
				const message = "the first ENDIF ends this rule, so %s is only a comment; remove one ENDIF or the other"
				l.warnRule("lost-token", r, "", message, quoted(r.comment))
			}
		}
		cut := slices.IndexFunc(r.actions, action.endsPass)
		// Another WAIT or LOOK is common after GOTO, and would have changed nothing.
		lost := slices.IndexFunc(r.actions[cut+1:], func(a action) bool { return a.op != opWait && a.op != opLook })
		if cut >= 0 && lost >= 0 {
			a, cutter := r.actions[cut+1+lost], r.actions[cut].keyword
			l.warnRule("lost-action", r, "",
				"%s never happens, because %s ends the rule; put it before %[2]s", sourceText(a.keyword, a.args), cutter)
		}
	}
}

var typeNames = [...]string{
	verb: "verb", noun: "noun", adverb: "adverb", adjective: "adjective", actor: "actor", separator: "separator",
}

func (m meaning) String() string { return fmt.Sprint(typeNames[m.kind], " ", m.code) }

func (w *word) meaning() meaning { return meaning{w.kind, w.code} }

func (l *linter) checkDictionary() {
	for i := range l.words {
		w := &l.words[i]
		switch first := l.entries[w.text]; {
		case !w.typeable() && strings.ContainsFunc(w.text, splitsWords):
			const message = "%s can never be typed, since commands are split at spaces and apostrophes; enter one word"
			l.warn("malformed-word", w.line, w.text, message, quoted(w.text))
		case !w.typeable():
			l.warn("malformed-word", w.line, w.text,
				"%s can never be typed, since commands are put into capitals; write it in capitals", quoted(w.text))
		case first == w:
		case first.meaning() == w.meaning():
			l.warn("duplicate-word", w.line, w.text,
				"%s repeats the entry at line %d; remove it", quoted(w.text), first.line).Severity = findings.Advice
		default:
			l.warn("duplicate-word", w.line, w.text+" "+w.meaning().String(), "%s never means %v, because line %d "+
				"makes it %v and only the first entry counts; remove one, or use another word",
				quoted(w.text), w.meaning(), first.line, first.meaning())
		}
	}
}

// checkNumbers finds the rooms, messages and objects whose number is repeated or reserved.
func (l *linter) checkNumbers() {
	repeated := func(what string, number, line, firstLine int) {
		if line != firstLine {
			const message = "%s %d is already defined at line %d, and only that one is found; " +
				"give this one a number of its own"
			l.warn("duplicate-number", line, fmt.Sprint(what, number), message, what, number, firstLine)
		}
	}
	for _, r := range l.rooms {
		repeated("room", r.number, r.line, l.rooms[l.roomIndex.index(r.number)].line)
		if !isRoomNumber(r.number) {
			const message = "a room cannot be number %d, which marks an object as %s; give it another number"
			l.warn("reserved-number", r.line, fmt.Sprint(r.number), message, r.number, l.placeLabel(r.number))
		}
	}
	for _, m := range l.messages {
		repeated("message", m.number, m.line-1, l.messages[l.messageIndex.index(m.number)].line-1)
	}
	for _, o := range l.objects {
		repeated("object", o.number, o.line, l.objects[l.objectIndex.index(o.number)].line)
	}
}

func isRoomNumber(place int) bool { return place != nowhere && place != carried && place != worn }
