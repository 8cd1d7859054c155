package statuses

import (
	"regexp"
	"strings"

	"awstest/internal/text"
)

// clauseGrammar is the grammar of one sort of phrase clause.
type clauseGrammar struct {
	what, example string
	pattern       *regexp.Regexp
}

// newClauseGrammar compiles a grammar in which NAME and TEXT are captured, and a space stands for any white space or none.
func newClauseGrammar(what, example, grammar string) clauseGrammar {
	expand := strings.NewReplacer("NAME", `([a-z.][a-z. ]*)`, "TEXT", `\(([^()]*)\)`, " ", `\s*`)
	return clauseGrammar{what, example, regexp.MustCompile(`^\s*` + expand.Replace(grammar) + `\s*$`)}
}

var (
	exitForm    = newClauseGrammar("an exit", `"garden" or "tower ( fly )"`, `NAME (?:\( NAME \))?`)
	ruleForm    = newClauseGrammar("a possibility", `"fly ( Too low. ) !important"`, `NAME (?:TEXT)? (!important)?`)
	inheritForm = newClauseGrammar("an inherited possibility", `"( initial ) fly"`, `\( NAME \) NAME`)
	headForm    = newClauseGrammar("an action", `"open . ( It creaks. )" or "hit . ( with ) ( hammer ) initial"`,
		`NAME \. (?:\( NAME \) \( NAME \) NAME)? (?:TEXT)?`)
	effectForm = newClauseGrammar("a consequence", `". -> open" or "( key ) initial -> visible => hall ( It falls. )"`,
		`(?:\.|\( NAME \) NAME) (?:-> NAME)? (?:=> NAME)? (?:TEXT)?`)
)

// parts returns what a grammar captures in a clause, trimmed, or nil if the clause is malformed.
func (l *linker) parts(f clauseGrammar, clause scalar) []string {
	match := f.pattern.FindStringSubmatch(clause.text)
	if match == nil {
		l.fail(clause.at,
			"%s is not %s; write it like %s, with names of a-z, dots and spaces, and no parentheses inside a text",
			text.Quote(clause.text), f.what, f.example)
		return nil
	}
	for i := range match {
		match[i] = strings.TrimSpace(match[i])
	}
	return match[1:]
}

func lineIn(clause scalar, text string) *line {
	if text == "" {
		return nil
	}
	return &line{scalar: scalar{text, clause.at}}
}

func (l *linker) linkExit(x *exit) {
	parts := l.parts(exitForm, x.clause)
	if parts == nil {
		return
	}
	x.to = l.destination(l.player, parts[0], x.clause)
	if parts[1] != "" {
		x.verb = l.wordNamed("verb", parts[1], x.clause)
	}
}

func (l *linker) linkPossibility(p *possibility) {
	if p.key == "inherit" {
		l.inherit(p)
	} else if parts := l.parts(ruleForm, p.clause); parts != nil {
		p.verb, p.text = l.wordNamed("verb", parts[0], p.clause), lineIn(p.clause, parts[1])
		p.allows, p.important = p.key == "possible", parts[2] != ""
	}
	if p.verb == nil {
		return
	}
	p.index, l.possibilities = len(l.possibilities), append(l.possibilities, p)
	p.hiddenBy = l.ruleFor[statusVerb{p.status, p.verb}]
	if p.hiddenBy != nil {
		return
	}
	owner := p.status.owner
	if owner.possibilities == nil {
		owner.possibilities = map[*word][]*possibility{}
	}
	owner.possibilities[p.verb] = append(owner.possibilities[p.verb], p)
	l.ruleFor[statusVerb{p.status, p.verb}], p.verb.hasPossibilities = p, true
}

func (l *linker) inherit(p *possibility) {
	parts := l.parts(inheritForm, p.clause)
	if parts == nil {
		return
	}
	from, verb := l.statusOf(p.status.owner, parts[0], p.clause), l.wordNamed("verb", parts[1], p.clause)
	statusName, verbName := text.Quote(parts[0]), text.Quote(parts[1])
	if from == nil || verb == nil {
		return
	}
	switch model := l.ruleFor[statusVerb{from, verb}]; {
	case from.index >= p.status.index:
		l.fail(p.clause.at, "the status %s does not come before this one; inherit from an earlier status", statusName)
	case model == nil:
		l.fail(p.clause.at, "the status %s has no possibility for %s; "+
			"add one there, or write the rule here", statusName, verbName)
	default:
		p.verb, p.allows, p.important, p.text = verb, model.allows, model.important, model.text
	}
}

func (l *linker) linkAction(a *action) {
	l.actions = append(l.actions, a)
	l.linkText(&a.transition)
	l.linkText(&a.finale)
	parts := l.parts(headForm, a.head)
	if parts == nil {
		return
	}
	a.verb = l.wordNamed("verb", parts[0], a.head)
	if parts[1] != "" {
		a.preposition = l.wordNamed("preposition", parts[1], a.head)
		a.second = l.entityIn(a.status.owner, parts[2], parts[3], a.head)
	}
	if text := lineIn(a.head, parts[4]); len(a.consequences) == 0 {
		a.effects = []*effect{{action: a, when: a.status, text: text}}
	} else if text != nil {
		l.fail(a.head.at,
			"an action cannot have both a text and consequences; move the text to the end of a consequence")
	}
	for _, clause := range a.consequences {
		e := &effect{clause: clause, action: a, when: a.status}
		l.linkEffect(e)
		a.effects = append(a.effects, e)
	}
	a.effects[0].transition, a.effects[0].finale = a.transition.namedText, a.finale.namedText
}

func (l *linker) linkEffect(e *effect) {
	parts := l.parts(effectForm, e.clause)
	if parts == nil {
		return
	}
	if parts[0] != "" {
		e.when = l.entityIn(e.when.owner, parts[0], parts[1], e.clause)
		if e.when == nil {
			return
		}
	}
	target, next, to := e.when.owner, parts[2], parts[3]
	target.changes, e.text = append(target.changes, e), lineIn(e.clause, parts[4])
	if target.kind == location {
		if next == "" {
			l.fail(e.clause.at, "a consequence for a location needs a new status; "+
				"add \"-> %s\" to keep the one it has", e.when.name.text)
			return
		}
		e.becomes, e.ignoresMove = l.statusOf(target, next, e.clause), to != ""
		return
	}
	e.shows, e.hides = next == "visible", next == "invisible"
	if next != "" && !e.shows && !e.hides {
		e.becomes = l.statusOf(target, next, e.clause)
	}
	if to != "" {
		e.to = l.destination(target, to, e.clause)
	}
}
