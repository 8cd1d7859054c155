package wander

import (
	"cmp"
	"slices"
	"strings"

	"awstest/internal/findings"
	"awstest/internal/machine"
)

// lastLocation is the highest number of a location. The original program stops at 1023.
const lastLocation = 1_000_000

// block is a location's base block, or the block for one of its states.
type block struct {
	script
	name        string // as in its header: #12.3
	state       int
	source      machine.Source
	short, long *template // nil if empty
}

// location is a number that has blocks, or that actions use for its state or its been counter.
type location struct {
	number      int
	base        *block
	states      []*block
	views       []*view // one for each state block, then one for the base block alone
	state, been machine.Var
	// hasIndirectExit says that an action of the location takes its destination from a variable, when it is loaded.
	hasIndirectExit bool
	// The Texts of its descriptions run from firstText to lastText.
	firstText, lastText machine.TextID
}

// view is what loading a location brings in: a state's block over the base block.
type view struct {
	id        int32
	location  *location
	own, base *block // base is empty if there is only one block
	// offers are the commands for the explorer that the game's globalOffers lack.
	offers    offerRange
	index     commandIndex
	unoffered *unoffered
}

func (l *location) blocks() []*block {
	if l.base == nil {
		return l.states
	}
	return append([]*block{l.base}, l.states...)
}

func (v *view) short() *template { return cmp.Or(v.own.short, v.base.short) }
func (v *view) long() *template  { return cmp.Or(v.own.long, v.base.long) }

// location returns the location with a number, and makes it if there is none.
func (g *game) location(number int) *location {
	if g.numbered[number] == nil {
		g.numbered[number] = &location{number: number}
		g.locations = append(g.locations, g.numbered[number])
	}
	return g.numbered[number]
}

// defined reports whether a location has a block.
func (g *game) defined(number int) bool {
	l := g.numbered[number]
	return l != nil && len(l.views) > 0
}

func isHeader(physical string) bool {
	return strings.HasPrefix(physical, "#") && startsWithDigit(physical[1:])
}

// readWrld finds headers by physical line, whatever quotes are open there, and reads a block from each.
func (r *reader) readWrld() {
	r.file, r.inLocations = r.wrldPath, true
	rest := r.world.Sources[r.file]
	// Blocks overlap where a quote runs on. The budget keeps reading linear.
	budget := 4*len(rest) + 1<<20
	var header line
	readTo, strayed := 1, false
	for number := 1; rest != ""; number++ {
		physical, after, _ := strings.Cut(rest, "\n")
		here := line{text: physical, number: number}
		switch {
		case isHeader(physical):
			if number < readTo {
				r.remark("open-quote", findings.Warning, r.at(header), header.text,
					"a quote in this block is still open at the header on line %d, which becomes part of its text; "+
						"close the quote", number)
			}
			s := &scanner{rest, number}
			r.readBlock(s)
			budget -= len(rest) - len(s.rest)
			if budget < 0 {
				r.refuse(here,
					"quotes or backslashes run on through too many blocks; close the quote that is open here")
				return
			}
			header, readTo, strayed = here, s.number, false
			if s.rest == "" {
				readTo++
			}
		case number >= readTo && !strayed && strings.Trim(physical, " \t\"") != "" && physical[0] != ':':
			strayed = true
			r.remark("ignored-text", findings.Warning, r.at(here), physical,
				"this line belongs to no block, and is ignored: an empty or unindented line ends a block's actions; "+
					"remove that line, or start this one with a colon")
		}
		rest = after
	}
	if len(r.locations) == 0 {
		r.refuse(line{number: 1}, "there is no location; start one with a line such as #1 Hall")
	}
}

func (r *reader) readBlock(s *scanner) {
	header, _ := s.next()
	name, short, _ := strings.Cut(header.text, " ")
	_, state, hasState := strings.Cut(name, ".")
	number := r.number(header, name[1:])
	b := &block{name: plain(name), state: r.number(header, state), source: r.at(header)}
	longAt := r.at(line{number: s.number})
	long := s.paragraph()
	var actions []line
	for l, ok := s.nextIf(line.indented); ok; l, ok = s.nextIf(line.indented) {
		actions = append(actions, l)
	}
	if !r.attachBlock(b, number, hasState, header) {
		return
	}
	b.short, b.long = r.description(short, b.source), r.description(long, longAt)
	for _, l := range actions {
		r.compile(&b.script, l)
	}
}

// attachBlock gives a block to its location, unless the block can never be loaded.
func (r *reader) attachBlock(b *block, number int, hasState bool, header line) bool {
	if number < 0 || number > lastLocation {
		r.refuse(header, "the location's number is above the limit of %d; use a lower one", lastLocation)
		return false
	}
	if number == 0 || b.state != int(int8(b.state)) {
		r.remark("ignored-text", findings.Warning, b.source, b.name,
			"this block is never used: locations start at 1, and states run from -128 to 127; renumber it")
		return false
	}
	l := r.location(number)
	var first *block
	if !hasState {
		first = l.base
	} else if i := slices.IndexFunc(l.states, func(other *block) bool { return other.state == b.state }); i >= 0 {
		first = l.states[i]
	}
	switch {
	case first != nil:
		r.remark("duplicate-location", findings.Warning, b.source, b.name,
			"%s is already defined at line %d, so this block is ignored; "+
				"renumber or remove it", b.name, first.source.Line)
	case hasState:
		l.states = append(l.states, b)
	default:
		l.base = b
	}
	return first == nil
}

func (r *reader) description(s string, at machine.Source) *template {
	if s == "" {
		return nil
	}
	t := r.template(s, at)
	r.checkCurLoc(t)
	r.checkLength(s, at)
	return t
}

// makeViews pairs each state block with its base block.
func (g *game) makeViews() {
	none := &block{}
	g.views = []*view{nil}
	for _, l := range g.locations {
		add := func(own, base *block) {
			v := &view{id: int32(len(g.views)), location: l, own: own, base: base}
			g.views, l.views = append(g.views, v), append(l.views, v)
		}
		for _, b := range l.states {
			add(b, cmp.Or(l.base, none))
		}
		if l.base != nil {
			add(l.base, none)
		}
	}
}

// viewIn returns what loading the location in a state brings in, or nil.
func (l *location) viewIn(state int) *view {
	for i, b := range l.states {
		if b.state == state {
			return l.views[i]
		}
	}
	return l.baseView()
}

func (l *location) baseView() *view {
	if l.base == nil {
		return nil
	}
	return l.views[len(l.states)]
}

// scripts returns what a command is tried against while a view is loaded, in order.
func (g *game) scripts(v *view) [4]*script {
	return [4]*script{&g.pre, &v.own.script, &v.base.script, &g.post}
}

// eachAction visits the actions in file order. The location of a global one is nil.
func (g *game) eachAction(visit func(*action, *location)) {
	for _, a := range slices.Concat(g.pre.actions, g.post.actions) {
		visit(a, nil)
	}
	for _, l := range g.locations {
		for _, b := range l.blocks() {
			for _, a := range b.actions {
				visit(a, l)
			}
		}
	}
}
