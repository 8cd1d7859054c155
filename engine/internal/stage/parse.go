package stage

import (
	"fmt"
	"slices"
	"strings"

	"awstest/internal/text"
)

// parser reads the expanded text. The alternatives of the grammar differ
// within a few tokens, so it never backs out of anything nested and takes linear time.
type parser struct {
	scanner
	*program
	depth int

	classByID map[string]*class
	thingByID map[string]*thing
	statByID  map[string]*stat
	mentions  []mention
	problems  []*text.Error
}

// mention is a use of a thing or a class, which may be declared later.
type mention struct {
	at    int
	thing *thing
	class *class
	// tolerated says that the authors' engine loads the game even if it is never declared.
	tolerated bool
}

// syntaxError is what the parser panics with, to leave its recursion.
type syntaxError struct{ *text.Error }

func parse(src *source) (prog *program, err error) {
	p := &parser{
		scanner: scanner{src: src.expanded}, program: &program{src: src},
		classByID: map[string]*class{}, thingByID: map[string]*thing{}, statByID: map[string]*stat{},
	}
	defer func() {
		switch stopped := recover().(type) {
		case nil:
		case syntaxError:
			prog, err = nil, stopped.Error
		default:
			panic(stopped)
		}
	}()
	for p.skip(); p.rest() != ""; {
		p.declaration()
	}
	switch {
	case p.player == nil:
		p.failAt(p.at,
			`expected "The player" before the end of the file; add a line such as: The player starts in hall.`)
	case p.view.root == nil:
		p.failAt(p.at, `expected "The game state is described by" before the end of the file; `+
			`add it, with the text to show on each turn`)
	}
	return p.program, p.checkMentions()
}

// failAt stops reading. A macro out of place is a likely cause that the author cannot see, so it is named.
func (p *parser) failAt(at int, format string, args ...any) {
	src := p.program.src
	err := src.errorf(at, format, args...)
	for _, stray := range slices.Backward(src.strayMacros()) {
		if !stray.quoted && stray.expanded.from <= at {
			line := src.lineOf(stray.written.from)
			err.Message += fmt.Sprintf(" (the macro in the comment on line %d hides the line after it)", line)
			break
		}
	}
	panic(syntaxError{err})
}

// fail stops reading, with all that could have come at the furthest place reached.
func (p *parser) fail() {
	if strings.HasPrefix(p.scanner.src[p.furthest:], "{-") {
		p.failAt(p.furthest, `expected "-}" to close this comment; add one for each "{-"`)
	}
	var choices []string
	for _, e := range p.expected {
		if e.phrase {
			e.text = `"` + strings.NewReplacer(" ,", ",", " '", "'").Replace(e.text) + `"`
		}
		choices = append(choices, e.text)
	}
	wanted := choices[len(choices)-1]
	if others := choices[:len(choices)-1]; len(others) > 0 {
		wanted = strings.Join(others, ", ") + " or " + wanted
	}
	p.failAt(p.furthest, "found %s; expected %s", p.program.src.found(p.furthest), wanted)
}

func (p *parser) need(phrase string) {
	if !p.words(phrase) {
		p.fail()
	}
}

// descend enters a nested construct. The caller defers ascend.
func (p *parser) descend() {
	if p.depth > text.MaxDepth {
		p.failAt(p.at, "this is nested more deeply than the limit of %d levels; split it up", text.MaxDepth)
	}
	p.depth++
}

func (p *parser) ascend() { p.depth-- }

const (
	aThing = "the id of a thing"
	aClass = "the id of a class"
	aStat  = "the name of a stat"
)

func (p *parser) needID(what string) (t token) {
	if !p.id(&t, what) {
		p.fail()
	}
	return t
}

func (p *parser) atString() bool {
	if strings.HasPrefix(p.rest(), `"`) {
		return true
	}
	p.expect(expectation{text: "a string"})
	return false
}

func (p *parser) needString() string {
	if !p.atString() {
		p.fail()
	}
	value, n, flaw := unquote(p.rest())
	if flaw != "" {
		p.failAt(p.at+n, "%s", flaw)
	}
	p.take(n)
	return value
}

func (p *parser) thingCalled(id string) *thing {
	if p.thingByID[id] == nil {
		p.thingByID[id] = &thing{id: id, room: notRoom}
	}
	return p.thingByID[id]
}

func (p *parser) classCalled(id string) *class {
	if p.classByID[id] == nil {
		p.classByID[id] = &class{id: id}
	}
	return p.classByID[id]
}

func (p *parser) statCalled(id string) *stat {
	if p.statByID[id] == nil {
		p.statByID[id] = &stat{id: id}
		p.stats = append(p.stats, p.statByID[id])
	}
	return p.statByID[id]
}

func (p *parser) mentionThing(id token, tolerated bool) *thing {
	t := p.thingCalled(id.text)
	p.mentions = append(p.mentions, mention{at: id.at, thing: t, tolerated: tolerated})
	return t
}

func (p *parser) needThing() *thing { return p.mentionThing(p.needID(aThing), false) }

// needClass reads an article and a class.
func (p *parser) needClass(tolerated bool) *class {
	if !p.words("an") {
		p.need("a")
	}
	id := p.needID(aClass)
	c := p.classCalled(id.text)
	p.mentions = append(p.mentions, mention{at: id.at, class: c, tolerated: tolerated})
	return c
}

func (p *parser) needReadStat() *stat {
	id := p.needID(aStat)
	s := p.statCalled(id.text)
	if s.firstRead == 0 {
		s.firstRead = id.at
	}
	return s
}

// problem records a fault that does not stop the reading. Only the first few are shown, so only those are located.
func (p *parser) problem(at int, format string, args ...any) {
	const maxLocated = 20
	if len(p.problems) >= maxLocated {
		p.problems = append(p.problems, p.problems[0])
		return
	}
	p.problems = append(p.problems, p.program.src.errorf(at, format, args...))
}

// checkMentions reports each id that is used and never declared, once.
func (p *parser) checkMentions() error {
	reported := map[mention]bool{}
	for _, m := range p.mentions {
		at := m.at
		m.at = 0
		if reported[m] || m.thing != nil && m.thing.declared || m.class != nil && m.class.declared {
			continue
		}
		reported[m] = true
		switch {
		case m.thing != nil && m.tolerated:
			p.remark(at, undefinedThing, m.thing.id,
				"there is no thing %s, so nothing is put here; "+
					"declare it, or check the spelling", text.Quote(m.thing.id))
		case m.thing != nil:
			p.problem(at, "there is no thing %s; declare it, or check the spelling", text.Quote(m.thing.id))
		case m.tolerated:
			p.remark(at, undefinedClass, m.class.id,
				"there is no class %s, so nothing is one; declare it, or check the spelling", text.Quote(m.class.id))
		default:
			p.problem(at, "there is no class %s; declare it, or check the spelling", text.Quote(m.class.id))
		}
	}
	var problems text.Problems
	for _, err := range p.problems {
		problems.Add(err)
	}
	return problems.Err()
}
