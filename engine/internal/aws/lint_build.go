package aws

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"awstest/internal/findings"
)

// The kinds of finding about aws2c.
const (
	kindRefused     = "aws2c-refuses"
	kindMiscompiled = "aws2c-miscompiles"
	kindMisread     = "aws2c-misreads"
)

// buildSeverity is that of a game that does not build: an error, for those who ship it through aws2c.
func (g *game) buildSeverity() findings.Severity {
	if g.options.given {
		return findings.Error
	}
	return findings.Warning
}

func (l *linter) refuse(line int, identity, format string, args ...any) {
	l.warn(kindRefused, line, identity, format, args...).Severity = l.buildSeverity()
}

// checkBuild finds what, outside the rules, keeps aws2c or the C compiler from building the game.
func (l *linter) checkBuild() {
	l.checkStrings()
	if l.options.namedMessages {
		l.checkEngineMessages()
	}
	// These options name a C variable after each number.
	repeated := func(what string, number, line, firstLine int, option string) {
		if line != firstLine || number < 0 {
			const message = "aws2c %s needs a number of its own, and not below 0, for each %s; renumber this one"
			l.refuse(line, fmt.Sprint(what, number), message, option, what)
		}
	}
	if l.options.namedMessages || l.options.compressed {
		for _, m := range l.messages {
			repeated("message", m.number, m.line-1, l.messages[l.messageIndex.index(m.number)].line-1, "-m or -c")
		}
	}
	if l.options.compressed {
		for _, r := range l.rooms {
			repeated("room", r.number, r.line, l.rooms[l.roomIndex.index(r.number)].line, "-c")
		}
		for _, o := range l.objects {
			repeated("object", o.number, o.line, l.objects[l.objectIndex.index(o.number)].line, "-c")
		}
	}
}

// checkEngineMessages finds the missing messages that the compiled game refers to, whether or not it ever prints them.
func (l *linter) checkEngineMessages() {
	compiles := func(op opcode) bool {
		return slices.ContainsFunc(l.rules, func(r *rule) bool {
			return slices.ContainsFunc(r.compiledActions(), func(a action) bool { return a.op == op })
		})
	}
	listed := directions
	if l.options.sixDirections {
		listed = basicDirections
	}
	var missing []string
	need := func(needed bool, first, last int) {
		for n := first; needed && n <= last; n++ {
			if !l.messageIndex.has(n) {
				missing = append(missing, fmt.Sprint(n))
			}
		}
	}
	need(compiles(opOkay), messageOkay, messageOkay)
	need(!l.options.noWeights, messageTooHeavy, messageTooBig)
	need(true, messageFixed, messageCannot)
	need(true, messagePrompt, messagePrompt)
	need(compiles(opInventory), messageWorn, messageWorn)
	need(compiles(opWear), messageWornAlready, messageWornAlready)
	need(true, messageExits, messageExits+listed)
	need(true, messageSeen, messageSeen)
	need(compiles(opInventory), messageInventory, messageEmptyHanded)
	if len(missing) > 0 {
		const message = "aws2c -m cannot build the game without the engine's messages; add %s, empty if need be"
		l.refuse(l.messagesLine, "engine messages", message, strings.Join(missing, ", "))
	}
}

// nameLine is the line of the header that names the game. The author, the date and the description follow it.
const nameLine = 8

// checkStrings finds the texts that aws2c writes into C strings without the escapes that they need.
func (l *linter) checkStrings() {
	for i, s := range []string{l.name, l.author, l.date, l.about} {
		l.checkProse(nameLine+i, fmt.Sprint("header ", i), s)
	}
	if l.hasAction(opSave, opLoad) && strings.Contains(l.name, `"`) {
		l.checkString(nameLine, "saved name", l.name)
	}
	for _, r := range l.rooms {
		l.checkProse(r.line+1, fmt.Sprint("room ", r.number), r.description)
		switch identity := fmt.Sprint("title ", r.number); {
		case l.options.compressed:
			l.checkProse(r.line+3, identity, r.title)
		case strings.Contains(r.title, "\n"):
			l.warn(kindMiscompiled, r.line+3, identity+" ^M", "aws2c prints ^M in a title as it is; remove it")
			fallthrough
		default:
			l.checkString(r.line+3, identity, r.title)
		}
	}
	for _, m := range l.messages {
		l.checkProse(m.line, fmt.Sprint("message ", m.number), m.text)
	}
	for _, o := range l.objects {
		l.checkProse(o.line+2, fmt.Sprint("object ", o.number), o.name)
	}
	for _, w := range l.words {
		if strings.ContainsAny(w.text, " \t") {
			l.refuse(w.line, "space "+w.text,
				"aws2c cannot read %s, which is more than one word; enter one", quoted(w.text))
		} else if !l.options.hashedWords && !l.options.packedWords {
			l.checkString(w.line, "word "+w.text, w.text)
		}
	}
}

var escapeProse = strings.NewReplacer(`"`, `\"`, "\n", `\n`)

// checkProse checks a text in which aws2c escapes quotes and line breaks, but not backslashes.
func (l *linter) checkProse(line int, identity, prose string) {
	switch {
	case !strings.Contains(prose, `\`):
	case !l.options.compressed:
		l.checkString(line, identity, escapeProse.Replace(prose))
	case strings.Contains(prose, `\n`):
		l.warn(kindMiscompiled, line, identity, `the shipped game prints \n as a line break; write ^M`)
	}
}

// cString matches what C takes between two quotes. Two more quotes side by side only join two strings.
var cString = regexp.MustCompile(`^([^"\\]|"\s*"|\\[^xuU]|\\x[[:xdigit:]]|\\u[[:xdigit:]]{4}|\\U[[:xdigit:]]{8})*$`)

// checkString checks a text as it stands between the quotes of a C string.
func (l *linter) checkString(line int, identity, literal string) {
	if !strings.ContainsAny(literal, `"\`) {
		return
	}
	culprit, fix := "a backslash", "write / instead"
	if !strings.Contains(literal, `\`) {
		culprit, fix = "a double quote", "write ' instead"
	}
	if cString.MatchString(literal) {
		l.warn(kindMiscompiled, line, identity,
			"aws2c copies this text into C, where %s is not printed as it is; %s", culprit, fix)
	} else {
		l.refuse(line, identity, "aws2c copies this text into C, where %s stops the build; %s", culprit, fix)
	}
}
