package wander

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// spellWord returns what to type for a root, with N1 and N2 left as they are.
func (g *game) spellWord(word int) string {
	if isNumberWord(word) {
		return g.words.entries[word].text
	}
	return g.words.entry(word).spelling
}

// spellPattern returns the words to type for a pattern: the author's own, where they can be typed.
func (g *game) spellPattern(p *pattern) []string {
	var words []string
	for i, word := range p.words {
		if word != wordAny {
			words = append(words, cmp.Or(p.spelling(i), g.spellWord(word)))
		}
	}
	// In second place, "all" would be expanded before any action was tried.
	if required := p.required(); len(required) > 1 && required[1] == wordAll {
		words[0], words[1] = words[1], words[0]
	}
	return words
}

// spellAction returns an action in words, for reports.
func (g *game) spellAction(a *action) string {
	var patterns, tests, effects []string
	for _, p := range a.patterns {
		patterns = append(patterns, `"`+strings.Join(p.written, " ")+`"`)
	}
	for _, f := range a.tests {
		tests = append(tests, g.spellField(&f))
	}
	for _, f := range a.results {
		effects = append(effects, g.spellField(&f))
	}
	if a.message != nil {
		effects = append(effects, `say "`+text.Clip(a.message.String(), 60)+`"`)
	}
	switch to := a.destination; {
	case a.world != "":
		effects = append(effects, "start the world "+a.world)
	case to.indirect || to.n > 0:
		effects = append(effects, "go to "+g.spellLocation(to))
	case to.n < 0:
		effects = append(effects, "end the game")
	}
	if a.continuation != "" {
		effects = append(effects, "keep searching")
	} else if len(effects) == 0 {
		effects = append(effects, "do nothing")
	}
	spelled := "on " + strings.Join(patterns, " or ")
	if len(tests) > 0 {
		spelled += ", if " + strings.Join(tests, " and ")
	}
	return spelled + ": " + strings.Join(effects, "; ")
}

// wordings has a sentence for each field, with its two operands.
var wordings = map[string]string{
	"o?": "%s is in %s", "o~": "%s is not in %s", "o+": "put %s in %s", "o-": "remove %s from %s",
	"t?": "%s is carried in %s", "t~": "%s is not carried in %s", "t+": "carry %s if in %s", "t-": "lose %s if in %s",
	"?": "%s is %s", "~": "%s is not %s", "<": "%s is below %s", ">": "%s is above %s",
	"=": "set %s to %s", "+": "raise %s by %s", "-": "lower %s by %s", "*": "multiply %s by %s", "/": "divide %s by %s",
}

func (g *game) spellField(f *field) string {
	switch {
	case f.is("c?"):
		return "a chance of " + g.spellOperand(f.a) + " in 100 comes up"
	case f.is("c="):
		return `read the command as "` + f.written[2:] + `"`
	case f.aboutObject() && f.b == operand{}:
		return strings.NewReplacer("carried in here", "carried", " if in here", "", " in here", " here").
			Replace(fmt.Sprintf(wordings[f.written[:2]], g.spellOperand(f.a), "here"))
	case f.aboutObject():
		return fmt.Sprintf(wordings[f.written[:2]], g.spellOperand(f.a), g.spellLocation(f.b))
	}
	subject := "variable " + g.spellOperand(f.a)
	switch {
	case f.subject == 's':
		subject = "the state of " + g.spellLocation(f.a)
	case f.subject == 'b':
		subject = "the been counter of " + g.spellLocation(f.a)
	case !f.a.indirect && isVariable(f.a.n):
		subject = g.variable(machine.Var(f.a.n)).Name
	}
	return fmt.Sprintf(wordings[string(f.operator)], subject, g.spellOperand(f.b))
}

func (g *game) spellOperand(o operand) string {
	switch {
	case o.indirect:
		return "%" + variableKey(o.n) + "%"
	case o.word:
		return `"` + text.Clip(g.words.entry(g.words.displayEntry(o.n)).text, 60) + `"`
	}
	return strconv.Itoa(o.n)
}

func (g *game) spellLocation(o operand) string {
	if !o.indirect && g.defined(o.n) {
		if title := g.numbered[o.n].title(); !strings.HasPrefix(title, "location ") {
			return fmt.Sprintf("location %d (%s)", o.n, text.Clip(title, 40))
		}
	}
	return "location " + g.spellOperand(o)
}
