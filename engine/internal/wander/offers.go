package wander

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// The cost of a phrase is its number of words, plus one of these.
const (
	natural   = 0
	unnatural = 2
	contrived = 5
)

// mostWork bounds the search for offers beyond the patterns themselves, so that opening a world is always quick.
const mostWork = 500_000

// caterer draws up the commands on offer.
type caterer struct {
	*game
	view    *view // nil while it draws up those for every location
	shelved map[input]bool
	general map[input]bool
	batch   []offer
	numbers map[int]bool
	idle    int // a word that fits no pattern by itself
	work    int
	// compared and assigned are the constants that each variable is compared with and set to.
	compared, assigned map[machine.Var][]int
	// operandWords are the words that fields mention as values.
	operandWords []int
	// nameless says that only "all" can name some object.
	nameless bool
	// inputReaders and leaders are the patterns in reach whose actions read the INP variables, and act and keep searching.
	inputReaders, leaders []pattern
}

// makeOffers draws up the offers and the assumptions behind them. It returns the numbers on offer.
func (g *game) makeOffers() machine.Set {
	c := &caterer{game: g, numbers: map[int]bool{}, shelved: map[input]bool{}}
	g.offers = make([]offer, 1)
	c.survey()
	c.offerPatterns(&g.pre, &g.post)
	c.offerVerbs()
	g.anywhere, c.general = c.shelve(), c.shelved
	readers, leaders := slices.Clip(c.inputReaders), slices.Clip(c.leaders)
	for _, v := range g.views[1:] {
		c.view, c.shelved, c.inputReaders, c.leaders = v, map[input]bool{}, readers, leaders
		c.offerPatterns(&v.own.script, &v.base.script)
		v.shelf = c.shelve()
	}
	numbers := slices.Sorted(maps.Keys(c.numbers))
	c.assume(numbers)
	return machine.SetOf(append(numbers, 0)...)
}

// required returns the words that a command needs in order to fit the pattern.
func (p *pattern) required() []int {
	return slices.DeleteFunc(slices.Clone(p.words), func(word int) bool { return word == wordAny })
}

// spellWord returns what to type for a root, with N1 and N2 left as they are.
func (g *game) spellWord(word int) string {
	if word == wordN1 || word == wordN2 {
		return g.words.entries[word].text
	}
	return g.words.entry(word).spelling
}

// spellPattern returns the words to type for a pattern: the author's own, where they can be typed.
func (g *game) spellPattern(p *pattern) []string {
	var words []string
	for i, word := range p.words {
		switch {
		case word == wordAny:
		case typable(p.written[i]) && !isDirection(word):
			words = append(words, p.written[i])
		default:
			words = append(words, g.spellWord(word))
		}
	}
	// In second place, "all" would be expanded before any action was tried.
	if required := p.required(); len(required) > 1 && required[1] == wordAll {
		words[0], words[1] = words[1], words[0]
	}
	return words
}

// offer adds a command, unless it cannot be typed or is on offer already.
func (c *caterer) offer(words []string, numbers [2]int, cost int) {
	if c.work++; len(words) == 0 || len(words) > commandLength || slices.Contains(words, "") {
		return
	}
	words = slices.Clone(words)
	count := 0
	for i, word := range words {
		if (word == "N1" || word == "N2") && count < len(numbers) {
			words[i] = c.spellNumber(numbers[count])
			count++
		}
	}
	phrase := strings.Join(words, " ")
	in, _ := c.words.parse(phrase, func(int) bool { return true })
	if phrase != strings.ToLower(phrase) || in.count == 0 || c.general[in] || c.shelved[in] {
		return
	}
	for _, n := range numbers[:count] {
		c.numbers[n] = true
	}
	c.shelved[in] = true
	c.batch = append(c.batch, offer{in, phrase, len(words) + cost})
}

// spellNumber writes a number so that it is never one of the world's words.
func (c *caterer) spellNumber(n int) string {
	sign, digits := "", strconv.Itoa(n)
	if n < 0 {
		sign, digits = "-", digits[1:]
	}
	for c.words.indexes[sign+digits] != 0 {
		digits = "0" + digits
	}
	return sign + digits
}

// shelve numbers the offers drawn up since it was last called. Those with one verb lie together, so that sets of them have few spans.
func (c *caterer) shelve() shelf {
	slices.SortStableFunc(c.batch, func(a, b offer) int {
		if a.short() != b.short() {
			return map[bool]int{true: -1, false: 1}[a.short()]
		}
		return cmp.Compare(a.words[0], b.words[0])
	})
	s := shelf{len(c.offers), len(c.offers), len(c.offers) + len(c.batch)}
	c.offers, c.batch = append(c.offers, c.batch...), c.batch[:0]
	for s.firstLong < s.end && c.offers[s.firstLong].short() {
		s.firstLong++
	}
	return s
}

func (c *caterer) offerVerbs() {
	c.offer([]string{c.spellWord(c.idle)}, [2]int{}, unnatural)
	for _, verb := range []int{wordLook, wordInventory, wordQuit, wordSave, wordRestore, c.wordInit} {
		c.offer([]string{c.spellWord(verb)}, [2]int{}, natural)
	}
	for _, o := range c.objects {
		if e := &c.words.entries[o.word]; e.root == o.word {
			c.offer([]string{"take", e.spelling}, [2]int{}, natural)
			c.offer([]string{"drop", e.spelling}, [2]int{}, natural)
		}
	}
	// Each part of an "all" is a turn of the search, so all does only what single commands do,
	// apart from naming what cannot be typed, and saving moves and descriptions.
	if c.nameless || len(c.compared[numMoves]) > 0 {
		c.offerAll("take")
		c.offerAll("drop")
	}
}

func (c *caterer) offerAll(verb string) { c.offer([]string{verb, "all"}, [2]int{}, unnatural) }

// hasNameless reports whether only "all" can name some object.
func (g *game) hasNameless() bool {
	return slices.ContainsFunc(g.objects, func(o *object) bool { return g.words.entries[o.word].spelling == "" && g.allNames(o) })
}

// allNames reports whether the part of an "all" for an object names that object.
func (g *game) allNames(o *object) bool {
	in, _ := g.words.parse(g.words.entries[g.words.handled(o.word)].text, func(int) bool { return true })
	return slices.Contains(in.words[:], o.word)
}

// offerPatterns offers what the actions of some scripts can tell apart.
func (c *caterer) offerPatterns(scripts ...*script) {
	var patterns []pattern
	for _, s := range scripts {
		patterns = append(patterns, s.patterns...)
	}
	for _, p := range patterns {
		if p.action.readsInput() {
			c.inputReaders = append(c.inputReaders, p)
		}
		if p.action.mark != "" && len(p.action.results) > 0 && !p.wild() {
			c.leaders = append(c.leaders, p)
		}
	}
	for _, p := range patterns {
		c.offerWithNumbers(c.spellPattern(&p), p.required(), natural)
		if c.work < mostWork {
			c.offerPositions(&p)
			c.offerPairs(&p)
		}
	}
}

// offerPairs joins a pattern to those of actions that keep searching after they change what it tests, as an adverb does.
func (c *caterer) offerPairs(p *pattern) {
	if p.wild() || !p.action.acts() {
		return
	}
	for _, leader := range c.leaders {
		if c.work++; leader.action == p.action || !prepares(leader.action, p.action) {
			continue
		}
		words, roots := c.spellPattern(p), p.required()
		more := c.spellPattern(&leader)
		for i, word := range leader.required() {
			if !slices.Contains(roots, word) {
				words, roots = append(words, more[i]), append(roots, word)
			}
		}
		c.offerWithNumbers(words, roots, contrived)
	}
}

// prepares reports whether a result of one action can change the outcome of a test of another.
func prepares(first, second *action) bool {
	return slices.ContainsFunc(first.results, func(r field) bool {
		return slices.ContainsFunc(second.tests, func(test field) bool {
			if r.aboutObject() {
				return test.aboutObject() && (r.a == test.a || r.a.indirect || test.a.indirect)
			}
			return slices.ContainsFunc(r.targets, func(v machine.Var) bool {
				return slices.Contains(test.targets, v) || test.b == operand{n: int(v), indirect: true}
			})
		})
	})
}

func (c *caterer) assume(numbers []int) {
	assume := func(format string, args ...any) {
		c.world.Assumptions = append(c.world.Assumptions, fmt.Sprintf(format, args...))
	}
	assume(`A command is one action's pattern, or a built-in verb with one object. Two patterns are joined only where the first keeps searching after it changes what the second tests, and "all" is tried only if it is the one way to name some object, or NUM_MOVES is tested.`)
	if len(numbers) > 0 {
		var list []string
		for _, span := range machine.SetOf(numbers...) {
			if list = append(list, strconv.Itoa(span.Lo)); span.Hi > span.Lo {
				list[len(list)-1] += " to " + strconv.Itoa(span.Hi)
			}
		}
		assume("The only numbers typed are those that the actions compare with, and their neighbours: %s.", text.Clip(strings.Join(list, ", "), 300))
	}
	if c.work >= mostWork {
		assume("This world tells too many commands apart: in some locations only the patterns themselves are tried.")
	}
	adds, timed := false, false
	c.eachAction(func(a *action, _ *location) {
		for _, f := range a.fields() {
			adds = adds || f.is("v+")
			timed = timed || slices.ContainsFunc(f.targets, isClock) || f.b.indirect && isClock(machine.Var(f.b.n))
		}
	})
	if adds {
		assume("No variable is raised so often that it wraps round at 32 bits.")
	}
	if timed {
		assume("The clock stands still at noon on Wednesday 9 April 1980.")
	}
}

func isClock(v machine.Var) bool { return nowYear <= v && int(v) < nowYear+len(clock) }
