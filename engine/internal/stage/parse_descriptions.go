package stage

import "strings"

// description reads parts joined by `+`: those of a thing's description, or else those of an action's.
// Neighbouring strings become one text, so that a goal can span them.
func (p *parser) description(ofThing bool) *description {
	p.descend()
	defer p.ascend()
	whole := &description{kind: joined, at: p.at}
	var run strings.Builder
	for more := true; more; more = p.words("+") {
		part := p.part(ofThing)
		if n := len(whole.parts); part.kind != literal || n == 0 || whole.parts[n-1].kind != literal {
			whole.parts = append(whole.parts, part)
			run.Reset()
		}
		if part.kind == literal {
			run.WriteString(part.text)
			whole.parts[len(whole.parts)-1].text = run.String()
		}
	}
	return whole
}

func (p *parser) part(ofThing bool) *description {
	part := &description{at: p.at}
	switch {
	case p.atString():
		part.text = p.needString()
	case p.words("if"):
		p.conditional(part, ofThing)
	case !ofThing:
		p.need("description by")
		part.kind, part.parts = aboutPlayer, []*description{p.subDescription()}
		p.need("of the")
		if !p.words("player") {
			p.need("current location")
			part.kind = aboutLocation
		}
	case p.words("its name"):
		part.kind = itsName
	case p.words("the value of its"):
		part.kind, part.stat = itsValue, p.needReadStat()
	default:
		p.listing(part)
	}
	return part
}

func (p *parser) conditional(part *description, ofThing bool) {
	part.kind = conditional
	if ofThing && p.words("it") {
		part.test = p.predicate()
	} else {
		part.test = p.condition()
	}
	p.need("then")
	yes := p.description(ofThing)
	p.need(", but")
	part.parts = []*description{yes, p.description(ofThing)}
	p.need("otherwise")
}

func (p *parser) listing(part *description) {
	p.need("for each contained thing ,")
	each := p.subDescription()
	p.need(", separated by")
	separator := &description{at: p.at}
	if !p.words("String") {
		p.refused(p.at, `a separator without the word "String"`, `write: separated by String "..."`)
	}
	separator.text = p.needString()
	part.kind, part.parts = listing, []*description{each, separator}
}

func (p *parser) subDescription() *description {
	at := p.at
	if p.words("its description") {
		return &description{kind: itsDescription, at: at}
	}
	return p.description(true)
}
