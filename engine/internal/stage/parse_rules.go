package stage

import (
	"math/big"
	"strings"

	"awstest/internal/text"
)

func (p *parser) condition() *test {
	t := &test{span: span{from: p.at}}
	switch {
	case p.words("the current location"):
		t.kind, t.left = ofLocation, p.predicate()
	case p.words("the player"):
		t.kind, t.left = ofPlayer, p.predicate()
	default:
		p.descend()
		defer p.ascend()
		p.pair(t, p.condition)
	}
	return p.finish(t)
}

func (p *parser) pair(t *test, side func() *test) {
	joiner := "or"
	t.kind = either
	if !p.words("either") {
		p.need("both")
		t.kind, joiner = both, "and"
	}
	t.left = side()
	p.need(joiner)
	t.right = side()
}

func (p *parser) finish(t *test) *test {
	t.to, t.deep = p.end, t.kind == contains
	p.tests = append(p.tests, t)
	for _, side := range []*test{t.left, t.right} {
		if side != nil {
			t.mayFail, t.deep = t.mayFail || side.mayFail, t.deep || side.deep
		}
	}
	return t
}

func (p *parser) predicate() *test {
	p.descend()
	defer p.ascend()
	t := &test{span: span{from: p.at}}
	switch {
	case p.words("is"):
		p.identity(t)
	case p.words("does"):
		t.kind, t.negated = contains, p.words("not")
		p.need("contain something that")
		t.left = p.predicate()
	case p.words("has"):
		t.kind, t.stat, t.relation = compares, p.needReadStat(), p.relation()
		t.value = p.sum()
		t.mayFail = t.value.mayFail
	default:
		p.pair(t, p.predicate)
	}
	return p.finish(t)
}

// identity reads what follows `is`.
func (p *parser) identity(t *test) {
	if p.words("unconditional") {
		return
	}
	t.negated = p.words("not")
	if !p.words("thing") {
		t.kind, t.class = isClass, p.needClass(true)
		return
	}
	if t.negated && p.scanner.src[t.from:p.end] != "is not thing" {
		p.refused(t.from, `this spacing of "is not thing"`, "put exactly one space between the words")
	}
	t.kind, t.thing = isThing, p.needThing()
}

func (p *parser) relation() string {
	at := p.at
	for _, relation := range []string{"=", "/=", "<=", ">=", "<", ">"} {
		if !p.words(relation) {
			continue
		}
		if relation == "<=" || relation == ">=" {
			p.refused(at, text.Quote(relation), "use "+text.Quote(relation[:1])+" and move the bound by 1")
		}
		return relation
	}
	p.fail()
	return ""
}

func (p *parser) change() *change {
	p.descend()
	defer p.ascend()
	c := &change{}
	switch {
	case p.words("doing nothing"):
	case p.words("setting its"):
		id := p.needID(aStat)
		c.kind, c.stat = setting, p.statCalled(id.text)
		if c.stat.firstSet == 0 {
			c.stat.firstSet = id.at
		}
		p.need("to")
		c.value = p.sum()
	case p.words("giving it"):
		c.kind, c.thing = giving, p.needThing()
	case p.words("taking away everything it contains that"):
		c.kind, c.test = taking, p.predicate()
	case p.words("if it"):
		c.kind, c.test = branching, p.predicate()
		p.need("then")
		c.first = p.change()
		p.need(", but")
		c.second = p.change()
		p.need("otherwise")
	default:
		p.need("first")
		c.kind, c.first = sequence, p.change()
		p.need("and then")
		c.second = p.change()
	}
	return c
}

func (p *parser) sum() *expression     { return p.chain("+-", p.product) }
func (p *parser) product() *expression { return p.chain("*/%", p.unary) }

// chain keeps its operands in a list, so that a long sum is not a deep tree.
func (p *parser) chain(operators string, operand func() *expression) *expression {
	from, first := p.at, operand()
	x := first
	for p.rest() != "" && strings.IndexByte(operators, p.rest()[0]) >= 0 {
		if x == first {
			x = &expression{kind: chain, operands: []*expression{first}, mayFail: first.mayFail}
		}
		at, operator := p.at, p.take(1)[0]
		next := operand()
		x.operators, x.operands = append(x.operators, operator), append(x.operands, next)
		x.mayFail = x.mayFail || next.mayFail || divides(operator) && (next.kind != constant || next.number.isZero())
		if divides(operator) && next.kind == constant && next.number.isZero() {
			p.remark(at, zeroDivisor, p.scanner.src[max(from, at-40):p.end],
				"this divides by zero, which ends the game with an error; change the divisor")
		}
	}
	p.expect(expectation{text: "an operator"})
	return x
}

func (p *parser) unary() *expression {
	if !p.words("-") {
		return p.term()
	}
	p.descend()
	defer p.ascend()
	if p.ahead("-") {
		p.refused(p.at, "one minus sign after another", "write -(-x)")
	}
	x := p.unary()
	if x.kind == constant {
		x.number, _ = calculate(number{}, '-', x.number)
		return x
	}
	return &expression{kind: chain, operands: []*expression{{}, x}, operators: []byte{'-'}, mayFail: x.mayFail}
}

func (p *parser) term() *expression {
	if p.words("(") {
		p.descend()
		defer p.ascend()
		x := p.sum()
		p.need(")")
		return x
	}
	if n, ok := p.natural(); ok {
		return &expression{number: n}
	}
	var id token
	switch {
	case p.attempt(func() bool { return p.words("its") && p.atID(aStat) }):
		return &expression{kind: ownStat, stat: p.needReadStat()}
	case p.attempt(func() bool { return p.id(&id, aThing) && p.words("'s") }):
		owner := p.mentionThing(id, false)
		owner.statsRead = true
		return &expression{kind: thingStat, thing: owner, stat: p.needReadStat()}
	}
	p.need("the player 's")
	return &expression{kind: playerStat, stat: p.needReadStat()}
}

func (p *parser) atID(what string) (found bool) {
	p.attempt(func() bool { found = p.id(new(token), what); return false })
	return found
}

func (p *parser) natural() (n number, ok bool) {
	at := p.at
	digits, base, ok := p.digits()
	if !ok {
		return n, false
	}
	// Converting takes more than linear time, so what is too long in any base is refused unread.
	digits = "0" + strings.TrimLeft(digits, "0")
	if len(digits) <= 2*maxDigits {
		x, _ := new(big.Int).SetString(digits, base)
		n, ok = fromBig(x)
		if ok {
			return n, true
		}
	}
	p.failAt(at, "%s; use a smaller one", tooLarge)
	return n, false
}

func (p *parser) needInteger() number {
	negative := p.words("-")
	if !negative {
		p.words("+")
	}
	n, ok := p.natural()
	if !ok {
		p.fail()
	}
	if negative {
		n, _ = calculate(number{}, '-', n)
	}
	return n
}
