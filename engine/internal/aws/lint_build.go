package aws

import (
	"fmt"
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

// checkStrings finds the texts and words that aws2c cannot write into C as they are.
func (l *linter) checkStrings() {
	for _, flaw := range l.textFlaws {
		if flaw.refused {
			l.refuse(flaw.line, flaw.identity, "%s; %s", flaw.how, flaw.fix)
		} else if l.possible().mayPrint(flaw.text) {
			l.warn(kindMiscompiled, flaw.line, flaw.identity, "%s; %s", flaw.how, flaw.fix)
		}
	}
	for _, w := range l.words {
		if strings.ContainsAny(w.text, " \t") {
			l.refuse(w.line, "space "+w.text,
				"aws2c cannot read %s, which is more than one word; enter one", quoted(w.text))
		}
	}
}
