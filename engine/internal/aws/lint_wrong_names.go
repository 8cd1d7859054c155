package aws

import (
	"fmt"
	"slices"
	"strings"

	"awstest/internal/findings"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// checkWrongObjects finds the rules that make sure of one object, and then handle or destroy another.
func (l *linter) checkWrongObjects() {
	for _, o := range l.summaries {
		tested, ok := o.onlyObjectAtHand()
		if !ok || !l.objectIndex.has(tested) {
			continue
		}
		mentions := map[int]int{}
		o.eachNumber(func(kind byte, n int) { mentions[n] += boolToInt(kind == anObject) })
		for i := range o.actions[:min(len(o.actions), maxTests)] {
			a := &o.actions[i]
			// It is probably intended if the rule mentions either object again.
			if len(a.args) == 0 || !a.args[0].isNumber() || mentions[a.args[0].number] != 1 || mentions[tested] != 1 {
				continue
			}
			if fix := l.wrongObjectFix(o, a, tested); fix != "" {
				l.warnRule("wrong-object", o.rule, "", "this rule tests %s (object %d), but %s acts on %s; %s",
					quoted(l.objects[l.objectIndex.index(tested)].name), tested,
					sourceText(a.keyword, a.args), quoted(l.objects[l.objectIndex.index(a.args[0].number)].name), fix)
				break
			}
		}
	}
}

// wrongObjectFix says how to fix an action on an object that its rule does not test, or nothing if that looks meant.
func (l *linter) wrongObjectFix(o *ruleSummary, a *action, tested int) string {
	other := a.args[0].number
	index, defined := l.objectIndex.find(other)
	switch {
	case !defined:
	case handlingVerbs[a.op] != nil && l.asksForObject(o, tested) && !l.asksForObject(o, other):
		return "check both numbers"
	case a.op == opTo && o.destroys(other) && l.objects[index].portable && o.asksFor(meaning{noun, other}) &&
		len(o.condition)-o.cheapClauses == 1:
		return "test that one too, or the command works wherever it is"
	}
	return ""
}

// onlyObjectAtHand returns the object that a rule needs to be here, carried or worn, if there is just one.
func (o *ruleSummary) onlyObjectAtHand() (object int, ok bool) {
	found := 0
	for _, p := range o.condition {
		if d := &p[0]; len(p) == 1 && d.whereabouts() != nil && !d.negated && d.left.args[0].isNumber() {
			object = d.left.args[0].number
			found++
		}
	}
	return object, found == 1
}

// asksForObject reports whether a rule asks for a noun that has an object's number, or is part of its name.
func (l *linter) asksForObject(o *ruleSummary, object int) bool {
	return slices.ContainsFunc(o.meanings(), func(m meaning) bool {
		names := func(word string) bool { return l.namesObject(word, object) }
		return m.kind == noun && (m.code == object || slices.ContainsFunc(l.spellings[m], names))
	})
}

// checkExitWords finds the directions that descriptions list, and that the player cannot type as they are listed.
func (l *linter) checkExitWords() {
	for a := range l.actionsWith(opReset) {
		if a.args[0].number == markerListExits {
			return
		}
	}
	known := func(word string) bool { return l.entries[text.UpperASCII(word)] != nil }
	for d := range directions {
		message, defined := l.messageIndex.find(messageExits + 1 + d)
		room := slices.IndexFunc(l.rooms, func(r room) bool { return l.mayHaveExit(&r, d) })
		if !defined || room < 0 {
			continue
		}
		listed := &l.messages[message]
		typed := slices.Concat(strings.Fields(listed.text), text.Words(listed.text))
		// A single letter may be meant only as a hint.
		if len(strings.Join(text.Words(listed.text), "")) < 2 || slices.ContainsFunc(typed, l.someRuleAnswers) {
			continue
		}
		problem, fix := "no rule answers that word", "add a rule that moves the player"
		if !slices.ContainsFunc(typed, known) {
			problem, fix = "the dictionary lacks that word", "add it, or list the exit by a word that the game knows"
		}
		number := l.rooms[room].number
		l.warn("untypeable-exit", listed.line, fmt.Sprint(d), "%s lists the exit %s, but %s; %s",
			l.roomName(number), quoted(listed.text), problem, fix).Room = findings.NumberedRoom(number)
	}
}

func (l *linter) mayHaveExit(r *room, direction int) bool {
	if v, changes := l.exitVariable(l.roomIndex.index(r.number), direction); changes {
		return len(l.world.Variables[v].Values.Minus(machine.SetOf(0))) > 0
	}
	return r.exits[direction] != 0
}

// someRuleAnswers reports whether a word passes a test that some rule makes of words of its type.
func (l *linter) someRuleAnswers(spelling string) bool {
	entry := l.entries[text.UpperASCII(spelling)]
	return entry != nil && slices.ContainsFunc(l.summaries, func(o *ruleSummary) bool {
		return slices.ContainsFunc(o.clauses, func(p []constraint) bool {
			return slices.ContainsFunc(p, func(c constraint) bool {
				return c.operand.function <= fnActor && slotTypes[c.operand.function] == entry.kind &&
					c.values.Has(entry.code)
			})
		})
	})
}
