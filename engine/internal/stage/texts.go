package stage

import (
	"strings"
	"unicode"

	"awstest/internal/machine"
	"awstest/internal/text"
)

const (
	helpHeading = "Available actions:"
	refusal     = `Unrecognized action. Please try again or enter "help" to show options.`
)

// textRange is the texts from first to last, which may be none.
type textRange struct{ first, last machine.TextID }

func (r textRange) wanted(s machine.State) bool { return r.first <= r.last && s.Wants(r.first, r.last) }

func (g *game) nextText() machine.TextID { return machine.TextID(len(g.world.Texts)) }

func (g *game) registerTexts() {
	g.helpText = g.world.AddText(machine.Stock, helpHeading, machine.Source{File: g.src.path})
	g.refusalText = g.world.AddText(machine.Stock, refusal, machine.Source{File: g.src.path})
	first := g.nextText()
	for _, t := range g.holders() {
		t.nameText = machine.NoText
		if t.name != "" {
			t.nameText = g.world.AddText(machine.Description, t.name, g.src.place(t.at))
		}
	}
	g.nameTexts = textRange{first, g.nextText() - 1}
	g.register(g.player.describedBy, machine.Description)
	g.thingsMayFail = g.player.describedBy.mayFail
	for _, c := range g.classes {
		g.register(c.describedBy, machine.Description)
		g.thingsMayFail = g.thingsMayFail || c.describedBy.mayFail
		for _, t := range c.members {
			t.describedBy = c.describedBy
		}
	}
	g.thingTexts = textRange{first, g.nextText() - 1}
	g.thingsMayFail = g.findEndless() || g.thingsMayFail
	g.register(g.view.root, machine.Description)
	g.view.compile(g.view.root, aboutLocation)
	for _, a := range g.actions {
		// Help lists the names of actions.
		g.world.Fragments = append(g.world.Fragments, a.name)
		kind := machine.Message
		if g.src.macroAt(a.from) == takingMacro {
			kind = machine.Stock
		}
		g.register(a.narration.root, kind)
		a.narration.compile(a.narration.root, aboutLocation)
	}
}

// register numbers the strings of a description, and sums up what its parts hold.
func (g *game) register(p *description, kind machine.TextKind) {
	p.texts.first = g.nextText()
	switch {
	case p.kind == listing:
		kind = machine.Description
	case p.kind == conditional:
		p.mayFail = p.test.mayFail
	case p.kind == literal && strings.TrimSpace(p.text) != "":
		// Punctuation cannot name an ending, and nobody misses it.
		if kind == machine.Message && !strings.ContainsFunc(p.text, isWordy) {
			kind = machine.Stock
		}
		g.world.AddText(kind, p.text, g.src.place(p.at))
	}
	p.names, p.usesDescription = p.kind == itsName, p.kind == itsDescription
	for _, part := range p.parts {
		g.register(part, kind)
		p.names = p.names || part.names
		p.usesDescription = p.usesDescription || part.usesDescription
		p.mayFail = p.mayFail || part.mayFail
	}
	p.texts.last = g.nextText() - 1
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// findEndless reports whether describing some thing may pass a limit, because of what it can contain.
// It is a depth-first search for a cycle, which also measures depth and size.
func (g *game) findEndless() (mayFail bool) {
	type measure struct {
		depth, size int
		open        bool
	}
	measures := map[*thing]measure{}
	var visit func(t *thing, depth int) measure
	visit = func(t *thing, depth int) measure {
		m, seen := measures[t]
		if m.open && g.endless == nil {
			g.endless = t
		}
		mayFail = mayFail || m.open || depth > text.MaxDepth
		if seen || depth > text.MaxDepth || !t.describedBy.usesDescription {
			return m
		}
		measures[t] = measure{open: true}
		for _, slot := range t.slots {
			inner := visit(slot.thing, depth+1)
			m.depth, m.size = max(m.depth, inner.depth+1), min(m.size+inner.size+1, maxWork)
		}
		measures[t], mayFail = m, mayFail || m.depth >= text.MaxDepth || m.size > maxWork/20
		return m
	}
	for _, t := range g.holders() {
		visit(t, 0)
	}
	return mayFail
}

// narration is the description of an action or of the game state, laid out
// flat. A step can then stop between two conditionals, whose outcomes would otherwise multiply.
type narration struct {
	root  *description
	lines []line
}

// line is a description to print, a conditional to test, or a jump if it has no passage.
type line struct {
	*description
	subject descriptionKind // aboutPlayer or aboutLocation
	// otherwise is where a conditional goes if its test fails, and after is the first line past it, or a jump's target.
	otherwise, after int
}

func (n *narration) compile(p *description, subject descriptionKind) {
	switch p.kind {
	case joined:
		for _, part := range p.parts {
			n.compile(part, subject)
		}
	case aboutPlayer, aboutLocation:
		n.compile(p.parts[0], p.kind)
	case conditional:
		fork := len(n.lines)
		n.lines = append(n.lines, line{description: p, subject: subject})
		n.compile(p.parts[0], subject)
		jump := len(n.lines)
		n.lines = append(n.lines, line{})
		n.compile(p.parts[1], subject)
		n.lines[fork].otherwise, n.lines[fork].after, n.lines[jump].after = jump+1, len(n.lines), len(n.lines)
	default:
		n.lines = append(n.lines, line{description: p, subject: subject})
	}
}
