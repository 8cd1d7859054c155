package stage

import (
	"cmp"
	"slices"

	"awstest/internal/text"
)

func (p *parser) declaration() {
	at := p.at
	var id token
	switch {
	case p.attempt(func() bool { return p.words("Action") && p.atString() }):
		p.action(at)
	case p.classHead("A", &id) || p.classHead("An", &id):
		p.classBody(id)
	case p.words("Thing"):
		p.thingBody(at)
	case p.words("The player"):
		p.playerBody(at)
	case p.words("The game state is described by"):
		if p.view.root != nil {
			earlier := p.lineAt(p.view.root.at)
			p.failAt(at, "the game state is already described at line %d; keep one description", earlier)
		}
		p.view.root = p.description(false)
		p.view.root.at = at
		p.need(".")
	default:
		p.explainMacros()
		p.fail()
	}
}

// explainMacros notes how far the text goes towards being a macro, since a macro with a mistake in it is not expanded.
func (p *parser) explainMacros() {
	for _, m := range []*macro{locationMacro, movingMacro, takingMacro, quitMacro} {
		p.attempt(func() bool {
			for _, element := range m.pattern {
				switch {
				case element == idSlot && p.id(new(token), aThing):
				case element == stringSlot && p.atString():
					p.needString()
				case element == idSlot || element == stringSlot || !p.words(element):
					return false
				}
			}
			p.expect(expectation{text: "a declaration"})
			return false
		})
	}
}

func (p *parser) lineAt(at int) int { return p.program.src.place(at).Line }

func (p *parser) classHead(article string, id *token) bool {
	return p.attempt(func() bool {
		return p.words(article) && p.id(id, aClass) && (p.ahead("has stat") || p.ahead("is described by"))
	})
}

func (p *parser) classBody(id token) {
	c := p.classCalled(id.text)
	if c.declared {
		p.problem(id.at, "the class %s is already declared at line %d; rename one of them",
			text.Quote(c.id), p.lineAt(c.at))
	}
	c.declared, c.at = true, id.at
	p.classes = append(p.classes, c)
	if p.words("has") {
		c.stats = p.statList()
		p.need("and")
	}
	p.need("is described by")
	c.describedBy = p.description(true)
	p.need(".")
}

func (p *parser) thingBody(at int) {
	id := p.needID(aThing)
	t := p.thingCalled(id.text)
	if t.declared {
		p.problem(id.at, "the thing %s is already declared at line %d; rename one of them",
			text.Quote(t.id), p.lineAt(t.at))
	}
	t.declared, t.at, t.order = true, at, len(p.things)
	p.things = append(p.things, t)
	p.need("is")
	t.class = p.needClass(false)
	t.class.members = append(t.class.members, t)
	if p.words("named") {
		t.name = p.needString()
	}
	if p.words("with") {
		t.stats = p.statList()
	}
	if p.words("that contains") {
		t.initially = p.thingList(".", true)
	}
	p.need(".")
}

func (p *parser) playerBody(at int) {
	if !p.ahead("has") && !p.ahead("is described by") && !p.ahead("starts in") {
		p.at = at
		p.explainMacros()
		p.fail()
	}
	if p.player != nil {
		p.failAt(at, "the player is already declared at line %d; keep one declaration", p.lineAt(p.player.at))
	}
	p.player = &thing{at: at, room: notRoom, describedBy: &description{kind: literal}}
	if p.ahead("has stat") {
		p.need("has")
		p.player.stats = p.statList()
		p.need("and")
	}
	if p.words("has") {
		p.player.initially = p.thingList("and", false)
		p.need("and")
	}
	if p.words("is described by") {
		p.player.describedBy = p.description(true)
		p.need("and")
	}
	p.need("starts in")
	p.start = p.needThing()
	p.need(".")
}

// list reads `X and X` or `X, X, and X`, and returns the number of items, or 0.
func (p *parser) list(item func() bool) int {
	if !item() {
		return 0
	}
	if p.words("and") {
		if item() {
			return 2
		}
		return 0
	}
	for count := 2; p.words(","); count++ {
		// An item that only starts with "and" is followed by a comma.
		if count > 2 && p.attempt(func() bool { return p.atWord("and") && p.words("and") && item() }) {
			return count
		}
		if !item() {
			break
		}
	}
	return 0
}

// atWord reports whether a whole word comes next.
func (p *parser) atWord(word string) (found bool) {
	p.attempt(func() bool {
		var id token
		found = p.ahead(word) && p.id(&id, "") && id.text == word
		return false
	})
	return found
}

func (p *parser) statList() map[*stat]number {
	at, stats := p.at, map[*stat]number{}
	item := func() bool {
		var id token
		if !p.id(&id, aStat) || !p.words("=") {
			return false
		}
		s := p.statCalled(id.text)
		if _, twice := stats[s]; twice {
			p.remark(id.at, duplicateStat, s.id,
				"the stat %s is given twice, and only the second value counts; remove one", text.Quote(s.id))
		}
		s.declared, stats[s] = true, p.needInteger()
		return true
	}
	if p.attempt(func() bool { return p.words("stat") && item() }) {
		return stats
	}
	p.need("stats")
	count := p.list(item)
	switch {
	case count == 0:
		p.fail()
	case count > 2:
		p.refused(at, "a list of three or more stats",
			"give two here and the others in the class, or set them in an action")
	}
	return stats
}

// thingList reads what something starts with. The list is tried first, because `things` is also `thing s`.
func (p *parser) thingList(follower string, tolerated bool) []*thing {
	at := p.at
	var ids []token
	item := func() bool {
		var id token
		ok := p.id(&id, aThing)
		if ok {
			ids = append(ids, id)
		}
		return ok
	}
	if p.attempt(func() bool { return p.words("things") && p.list(item) > 0 && p.ahead(follower) }) {
		p.refused(at, "a list of things", "start with one thing, and give the others in an action")
	} else {
		p.need("thing")
		ids = []token{p.needID(aThing)}
	}
	var things []*thing
	for _, id := range ids {
		things = append(things, p.mentionThing(id, tolerated))
	}
	slices.SortFunc(things, func(a, b *thing) int { return cmp.Compare(a.id, b.id) })
	return slices.Compact(things)
}

func (p *parser) action(at int) {
	a := &action{name: p.needString()}
	if !p.words("is available when") {
		p.ahead("is always available")
		p.fail()
	}
	a.condition = p.condition()
	p.need(",")
	a.ends = p.words("ends the game")
	if !a.ends {
		p.need("modifies the player by")
		a.onPlayer = p.change()
		p.need(", modifies the current location by")
		a.onPlace = p.change()
		if p.words("before setting the current location to") {
			a.destination = p.needThing()
		}
	}
	p.need(", and is described by")
	a.narration.root = p.description(false)
	p.need(".")
	a.span = span{at, p.end}
	p.actions = append(p.actions, a)
}
