package stage

import (
	"cmp"
	"maps"
	"slices"

	"awstest/internal/machine"
)

// reading is a stat of the player, or of things in general.
type reading struct {
	stat     *stat
	ofPlayer bool
}

// usage finds what depends on each stat, so that the explorer can leave out those that are only shown.
type usage struct {
	use   map[reading]machine.Use
	feeds map[reading][]reading // those that a stat is computed from
	// described is the use of what a description tests.
	described machine.Use
}

func (g *game) markUses() {
	u := &usage{use: map[reading]machine.Use{}, feeds: map[reading][]reading{}, described: machine.ForDescriptions}
	if g.thingsMayFail || g.view.root.mayFail ||
		slices.ContainsFunc(g.actions, func(a *action) bool { return a.narration.root.mayFail }) {
		u.described = machine.ForRules
	}
	for _, a := range g.actions {
		u.test(a.condition, false, machine.ForRules)
		u.change(a.onPlayer, true)
		u.change(a.onPlace, false)
		u.passage(a.narration.root, false, machine.ForRules)
	}
	for _, c := range g.classes {
		u.passage(c.description, false, u.described)
	}
	u.passage(g.player.description, true, u.described)
	u.passage(g.view.root, false, u.described)
	u.spread()

	// A stat that the player is only asked about can still be set by a scenario.
	for _, s := range g.stats {
		if _, read := u.use[reading{s, true}]; read && g.player.variables[s] == nil {
			g.world.Variables[g.statVariable(g.player, s).v].Values = machine.SetOf(0)
		}
	}
	for _, holder := range g.holders() {
		for s, variable := range holder.variables {
			use, read := u.use[reading{s, holder == g.player}]
			if !read {
				use = machine.Unread
			}
			g.world.Variables[variable.v].Use = use
		}
	}
}

// mark records a use, and reports whether it matters more than those known.
func (u *usage) mark(r reading, use machine.Use) bool {
	if known, ok := u.use[r]; ok && known <= use {
		return false
	}
	u.use[r] = use
	return true
}

// spread passes each use on to the stats that feed it.
func (u *usage) spread() {
	queue := slices.SortedFunc(maps.Keys(u.feeds),
		func(a, b reading) int { return cmp.Compare(a.stat.firstSet, b.stat.firstSet) })
	for i := 0; i < len(queue); i++ {
		use, read := u.use[queue[i]]
		if !read {
			use = machine.Unread
		}
		for _, source := range u.feeds[queue[i]] {
			if u.mark(source, use) {
				queue = append(queue, source)
			}
		}
	}
}

func readings(x *expression, player bool) (list []reading) {
	x.walk(func(x *expression) {
		if x.stat != nil {
			list = append(list, reading{x.stat, x.kind == playerStat || x.kind == ownStat && player})
		}
	})
	return list
}

func (u *usage) test(t *test, player bool, use machine.Use) {
	switch t.kind {
	case compares:
		for _, r := range append(readings(t.value, player), reading{t.stat, player}) {
			u.mark(r, use)
		}
	case contains, ofPlayer, ofLocation:
		u.test(t.left, t.kind == ofPlayer, use)
	case either, both:
		u.test(t.left, player, use)
		u.test(t.right, player, use)
	}
}

func (u *usage) change(whole *change, player bool) {
	whole.walk(func(c *change) {
		switch c.kind {
		case setting:
			target := reading{c.stat, player}
			u.feeds[target] = append(u.feeds[target], readings(c.value, player)...)
			u.divisors(c.value, player)
		case taking, branching:
			u.test(c.test, player && c.kind == branching, machine.ForRules)
		}
	})
}

// divisors decide whether the game breaks, even if nothing reads the quotient.
func (u *usage) divisors(x *expression, player bool) {
	for i, operand := range x.operands {
		if i == 0 || !divides(x.operators[i-1]) {
			u.divisors(operand, player)
			continue
		}
		for _, r := range readings(operand, player) {
			u.mark(r, machine.ForRules)
		}
	}
}

func (u *usage) passage(p *passage, player bool, use machine.Use) {
	switch p.kind {
	case itsValue:
		u.mark(reading{p.stat, player}, machine.Unread)
	case conditional:
		u.test(p.test, player, use)
	case listing:
		player, use = false, u.described
	case aboutPlayer, aboutLocation:
		player = p.kind == aboutPlayer
	}
	for _, part := range p.parts {
		u.passage(part, player, use)
	}
}
