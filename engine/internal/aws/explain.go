package aws

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// holdsOrExplain tries a rule's condition in source order, and reports the clause at which it fails.
func (t *turn) holdsOrExplain(id machine.RuleID) bool {
	r := t.rules[id]
	for _, p := range r.condition {
		if t.clauseHolds(p) {
			continue
		}
		var tests, facts []string
		for i := range p {
			tests = append(tests, sourceText(p[i].keyword, p[i].args))
			if fact := t.fact(&p[i]); fact != "" && !slices.Contains(facts, fact) {
				facts = append(facts, fact)
			}
		}
		reason := strings.Join(tests, " OR ")
		if len(facts) > 0 {
			reason += " (" + strings.Join(facts, "; ") + ")"
		}
		t.s.Missed(id, reason, t.wordsFit(r))
		return false
	}
	return true
}

// wordsFit reports whether a rule tests the words, and the command passes those tests.
func (t *turn) wordsFit(r *rule) bool {
	tested := false
	for _, p := range r.condition {
		if p.all((*decision).testsWord) {
			tested = true
			if !t.clauseHolds(p) {
				return false
			}
		}
	}
	return tested
}

// fact says what a decision found.
func (t *turn) fact(d *decision) string {
	switch {
	case d.compare == chance || d.left.uses(isRandom):
		return "by chance"
	case d.left.function == fnRoom:
		return "the player is in " + t.roomName(int(t.at.Room))
	case d.left.isWord():
		name, code := t.world.Variables[d.left.function].Name, t.value(d.left)
		if code == 0 {
			return name + " is missing"
		}
		return fmt.Sprintf("%s is %d, %s", name, code, t.spellMeaning(slotTypes[d.left.function], code))
	}
	if v, ok := t.variable(d.left); ok && v >= varMarkers {
		variable := &t.world.Variables[v]
		return variable.Name + " is " + variable.Show(t.s.Get(v))
	}
	return ""
}

// spelled returns a rule with words in place of its numbers.
func (g *game) spelled(r *rule) string {
	parts := []string{"IF"}
	for i, p := range r.condition {
		for j, d := range p {
			if j > 0 {
				parts = append(parts, "OR")
			} else if i > 0 {
				parts = append(parts, "AND")
			}
			namesThing := d.compare == equal || d.compare == available
			parts = append(parts, g.spell(d.keyword, d.args, decisionForms[d.keyword].signature, namesThing))
		}
	}
	parts = append(parts, "THEN")
	for _, a := range r.actions {
		parts = append(parts, g.spell(a.keyword, a.args, actionForms[a.keyword].signature, true))
	}
	return strings.Join(append(parts, "ENDIF"), " ")
}

// sourceText returns a keyword with its arguments as the source has them. With no signature, spell never uses its game.
func sourceText(keyword string, args []*expr) string {
	return (*game)(nil).spell(keyword, args, "", false)
}

// spell returns a keyword with its arguments. Those that the signature
// describes are spelled; the last only if it names a thing, and is not a bound.
func (g *game) spell(keyword string, args []*expr, signature string, spellLast bool) string {
	parts := []string{keyword}
	for i, arg := range args {
		switch {
		case !arg.isNumber():
			name := functionNames[arg.function]
			inner := ""
			if signature != "" {
				inner = functionForms[name].signature
			}
			parts = append(parts, g.spell(name, arg.args, inner, true))
		case signature != "" && (spellLast || i < len(args)-1):
			parts = append(parts, g.spellNumber(signature[i], arg.number))
		default:
			parts = append(parts, strconv.Itoa(arg.number))
		}
	}
	return strings.Join(parts, " ")
}

var functionNames = func() map[function]string {
	names := map[function]string{}
	for name, form := range functionForms {
		names[form.function] = name
	}
	return names
}()

var argumentWords = map[byte]wordType{aVerb: verb, aNoun: noun, anAdverb: adverb, anAdjective: adjective, anActor: actor}

func (g *game) spellNumber(kind byte, n int) string {
	spelling := ""
	if wordKind, isWord := argumentWords[kind]; isWord {
		spelling = g.spellMeaning(wordKind, n)
	} else if i, defined := g.objectIndex.find(n); kind == anObject && defined {
		spelling = g.objects[i].name
	} else if i, defined := g.messageIndex.find(n); kind == aMessage && defined {
		spelling = g.messages[i].text[:min(len(g.messages[i].text), 400)]
	} else if _, defined := g.roomIndex.find(n); kind == aRoom && (defined || n == nowhere || n == carried || n == worn) {
		spelling = strings.TrimPrefix(g.placeLabel(n), "in ")
	} else if kind == aDirection && 1 <= n && n <= directions {
		spelling = directionNames[n-1]
	}
	if spelling == "" {
		return strconv.Itoa(n)
	}
	return `"` + text.Clip(spelling, 40) + `"`
}

// spellMeaning lists the first few words for a code.
func (g *game) spellMeaning(kind wordType, code int) string {
	spellings := g.spellings[meaning{kind, code}]
	return strings.Join(spellings[:min(len(spellings), 3)], "/")
}
