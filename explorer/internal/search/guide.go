package search

import (
	"slices"

	"awstest/internal/machine"
)

// guide picks the states that promise most, as best-first width search does. It has two views of a state: one sees every
// level, and the other only those that the goal seems to need, so that a game full of toys cannot distract it.
// They take turns.
type guide struct {
	levels []guidedLevel
	// atoms numbers the (level, value) pairs that are told apart. The facts come first, so that sets of them are short.
	atoms []int
	views []*noveltyView
	// unfinished are states within a turn, which come first and are never rated.
	unfinished []id
	// idler is where a player who only waits has got to, after so many turns.
	idler  id
	idled  int
	traits []trait
	age    uint64
}

type guidedLevel struct {
	first int // where it begins in the guide's atoms
	kind  machine.Kind
	start int
	// lying are the places where it makes no difference that an object is, and testedPlaces those where it does.
	lying, testedPlaces machine.Set
	// isFact says that the level's values are facts, as a timer's are not.
	isFact bool
}

// trait is a level in which a state differs from the start.
type trait struct {
	level, atom int
	// progress is 0 for the value of a timer.
	progress int
}

// A level with many values has atoms for the small ones, and shares a few among the rest.
const (
	smallValues   = 192
	sharedValues  = 64
	maxFactValues = 4
)

func (s *Search) newGuide() *guide {
	g := &guide{idler: s.start}
	testedPlaces := s.valuesTestedFromAfar()
	var isFact []bool // by atom
	for i := range s.model.Levels {
		variable := s.model.Variable(int32(i))
		level := guidedLevel{first: len(isFact), kind: variable.Kind, start: s.model.Start[i]}
		level.testedPlaces = testedPlaces[i].Intersect(variable.Lying)
		level.lying = variable.Lying.Minus(level.testedPlaces)
		level.isFact = variable.Kind != machine.Number || s.model.Levels[i].Values.Size() <= maxFactValues
		g.levels = append(g.levels, level)
		isFact = append(isFact, level.facts(&s.packing.levels[i])...)
	}
	var facts int
	g.atoms, facts = numberFactsFirst(isFact)
	g.views = []*noveltyView{newNoveltyView(nil, len(g.atoms), facts)}
	if needed := s.model.Needed(); slices.Contains(needed, true) && slices.Contains(needed, false) {
		g.views = append(g.views, newNoveltyView(needed, len(g.atoms), facts))
	}
	return g
}

// facts reports, for each of a level's atoms, whether it can be a fact about a state.
func (l *guidedLevel) facts(f *field) []bool {
	isFact := slices.Repeat([]bool{l.isFact}, int(min(f.mask, smallValues+sharedValues-1))+1)
	if f.table != nil && f.mask < smallValues+sharedValues {
		for code := range isFact {
			isFact[code] = l.isFact && code < len(f.table) && l.isTrait(f.table[code])
		}
	}
	return isFact
}

func (l *guidedLevel) isTrait(x int) bool { return x != l.start && !l.lying.Has(x) }

func numberFactsFirst(isFact []bool) (numbers []int, facts int) {
	numbers = make([]int, len(isFact))
	last := len(isFact) - 1
	for i := range numbers {
		if isFact[i] {
			numbers[i], facts = facts, facts+1
		} else {
			numbers[i], last = last, last-1
		}
	}
	return numbers, facts
}

// valuesTestedFromAfar returns, for each level, the values that moves single out in more than one room.
// Any rule may ask whether an object is here, but one that asks whether it is in the trophy case means it.
func (s *Search) valuesTestedFromAfar() []machine.Set {
	const maxSingled = 2
	tested, firstRoom := make([]machine.Set, len(s.model.Levels)), map[[2]int]int32{}
	for _, point := range s.model.Points {
		for _, edge := range point.Edges {
			for _, c := range edge.Changes {
				if size := c.Guard.Size(); size > maxSingled || 2*size >= s.model.Levels[c.Level].Values.Size() {
					continue
				}
				for x := range c.Guard.All() {
					if room, ok := firstRoom[[2]int{int(c.Level), x}]; !ok {
						firstRoom[[2]int{int(c.Level), x}] = point.At.Room
					} else if room != point.At.Room && !tested[c.Level].Has(x) {
						tested[c.Level] = tested[c.Level].Union(machine.SetOf(x))
					}
				}
			}
		}
	}
	return tested
}

func (g *guide) size() (bytes int64) {
	if g != nil {
		for _, v := range g.views {
			bytes += v.size()
		}
	}
	return bytes
}

// Guide expands a few of the most promising states.
func (s *Search) Guide() error {
	const each, maxUnfinished = 2, 64
	if s.guide == nil {
		s.guide = s.newGuide()
	}
	for i := range s.shards {
		for sh := &s.shards[i]; sh.rated < sh.count; sh.rated++ {
			if state := id(sh.rated*shards + i); s.isOpen(state) && s.isWaiting(state) {
				s.guide.rate(s, state)
			} else if s.isOpen(state) {
				s.guide.unfinished = append(s.guide.unfinished, state)
			}
		}
	}
	n := min(len(s.guide.unfinished), maxUnfinished)
	round := slices.Clone(s.guide.unfinished[:n])
	s.guide.unfinished = s.guide.unfinished[n:]
	idler := s.idle()
	if idler != noState && !slices.Contains(round, idler) {
		round = append(round, idler)
	}
	for _, v := range s.guide.views {
		for _, queue := range []*ranking{&v.greedy, &v.broad} {
			for full := len(round) + each; len(round) < full && len(*queue) > 0; {
				state := queue.pop()
				if s.isOpen(state) && !slices.Contains(round, state) {
					round = append(round, state)
				}
			}
		}
	}
	return s.expand(round)
}

// idle returns the next state of a player who only waits, if that is still to be expanded.
// Nothing is novel about the minutes of a clock, but a game may end when it strikes.
func (s *Search) idle() id {
	const longestWait = 5000
	g := s.guide
	for ; g.idler != noState && !s.isOpen(g.idler) && g.idled < longestWait; g.idled++ {
		from := g.idler
		g.idler = noState
		for _, to := range s.successors(from) {
			if s.isWaiting(to) && (!s.isWaiting(from) || s.onlyTimePasses(from, to)) {
				g.idler = to
				break
			}
		}
	}
	if g.idled == longestWait {
		g.idler = noState
	}
	return g.idler
}

func (s *Search) onlyTimePasses(from, to id) bool {
	for i := range s.guide.levels {
		f := &s.packing.levels[i]
		if s.guide.levels[i].kind != machine.Number && f.code(s.state(from)) != f.code(s.state(to)) {
			return false
		}
	}
	return s.pointOf(from) == s.pointOf(to)
}

func (g *guide) rate(s *Search, number id) {
	state := s.state(number)
	g.traits = g.traits[:0]
	for i := range g.levels {
		level, f := &g.levels[i], &s.packing.levels[i]
		if x := f.get(state); level.isTrait(x) {
			g.traits = append(g.traits, trait{i, g.atoms[level.atom(f, state, x)], level.progress(x)})
		}
	}
	g.age++
	for _, v := range g.views {
		v.rate(number, s.points[s.pointOf(number)].room, g.traits, g.age)
	}
}

func (l *guidedLevel) atom(f *field, state []uint64, x int) int {
	switch {
	case f.mask < smallValues+sharedValues:
		return l.first + int(f.code(state))
	case uint(x+smallValues/4) < smallValues:
		return l.first + x + smallValues/4
	}
	return l.first + smallValues + int(uint(x)%sharedValues)
}

// progress is what a value other than the first is worth. An object held, worn or gone counts twice.
func (l *guidedLevel) progress(x int) int {
	switch {
	case !l.isFact:
		return 0
	case l.kind != machine.Place:
		return 1
	case l.testedPlaces.Has(x):
		return 3
	}
	return 2
}
