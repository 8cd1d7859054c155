package stage

import (
	"slices"
	"strings"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// The phases of a turn. A point's Rule is an action, and its Item a line of a narration.
const (
	// checking evaluates condition Item of those that may fail. The authors' engine evaluates every condition,
	// whatever is typed.
	checking int32 = iota
	// trying tests the condition of an action whose name was typed.
	trying
	// acting prints the action's description, and then carries it out.
	acting
	// viewing prints the description of the game state.
	viewing
)

func (g *game) Start(_ machine.State, room int32) machine.Point {
	return machine.Point{Room: room, Phase: viewing}
}

func (g *game) Step(s machine.State, at machine.Point) machine.Point {
	t := g.turns.Get().(*turn)
	*t = turn{game: g, s: s, here: g.rooms[at.Room], edits: t.edits[:0]}
	var next machine.Point
	switch at.Phase {
	case checking:
		next = t.check(at)
	case trying:
		next = t.try(g.actions[at.Rule])
	case acting:
		next = t.act(g.actions[at.Rule], int(at.Item))
	default:
		next = t.show(int(at.Item))
	}
	if t.fault != "" {
		next = s.Break(at, t.fault)
	}
	t.s = nil
	g.turns.Put(t)
	return next
}

func (t *turn) point(phase int32, rule machine.RuleID, item int) machine.Point {
	return machine.Point{Room: t.here.room, Phase: phase, Rule: int32(rule), Item: int32(item)}
}

func (t *turn) stop(stop machine.Stop) machine.Point {
	return machine.Point{Room: t.here.room, Stop: stop}
}

func (t *turn) check(at machine.Point) machine.Point {
	if int(at.Item) < len(t.mayFail) {
		t.available(t.mayFail[at.Item])
		return t.point(checking, 0, int(at.Item)+1)
	}
	typed := t.commands[t.s.Get(commandVar)]
	t.s.DropWords()
	return t.nextCandidate(typed.first, typed.phrase)
}

// available tests an action's condition, and blames the action if that breaks the game.
func (t *turn) available(a *action) bool {
	passed := t.passes(a.condition, referent{})
	if t.fault != "" {
		t.s.Fired(a.rule)
	}
	return passed && t.fault == ""
}

// nextCandidate goes to the first action, from a on, that could answer a name in this room.
func (t *turn) nextCandidate(a *action, name string) machine.Point {
	for ; a != nil; a = a.next {
		if a.condition.mayPass.has(t.here) {
			return t.point(trying, a.rule, 0)
		}
		t.miss(a)
	}
	if strings.HasPrefix(name, "help") {
		t.help()
	} else {
		t.s.Say(t.refusalText, refusal)
	}
	t.s.Print("\n")
	return t.stop(machine.Prompt)
}

func (t *turn) try(a *action) machine.Point {
	if t.available(a) {
		t.s.Fired(a.rule)
		return t.point(acting, a.rule, 0)
	}
	if t.fault != "" {
		return machine.Point{}
	}
	t.miss(a)
	return t.nextCandidate(a.next, a.name)
}

func (t *turn) help() {
	t.s.Say(t.helpText, helpHeading+"\n")
	if !t.s.WantsText() {
		return
	}
	var names []string
	for _, a := range t.actions {
		if a.condition.mayPass.has(t.here) && t.available(a) {
			names = append(names, a.name)
		}
		if t.fault != "" {
			return
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		t.s.Print(name + "\n")
	}
}

func (t *turn) act(a *action, line int) machine.Point {
	line = t.narrate(&a.narration, line, true)
	if line < len(a.narration.lines) || t.fault != "" {
		return t.point(acting, a.rule, line)
	}
	t.s.Print("\n")
	switch {
	case a.ends && a.name == "quit":
		return t.stop(machine.Quit)
	case a.ends:
		return t.stop(machine.Exit)
	}
	t.plan(a.onPlayer, referent{t.player, true})
	t.plan(a.onPlace, referent{t.here, true})
	if t.fault == "" {
		t.commit()
	}
	if a.destination != nil {
		t.here = a.destination
	}
	return t.point(viewing, 0, 0)
}

func (t *turn) show(line int) machine.Point {
	line = t.narrate(&t.view, line, false)
	switch {
	case t.fault != "":
		t.s.Fired(t.viewRule)
	case line < len(t.view.lines):
		return t.point(viewing, 0, line)
	default:
		t.s.Print("\n")
	}
	return t.stop(machine.Prompt)
}

// miss says which part of an action's condition failed.
func (t *turn) miss(a *action) {
	if !t.s.WantsReasons() {
		return
	}
	// Explaining must not use up the turn's own allowance, or break the game.
	aside := turn{game: t.game, s: t.s, here: t.here}
	for _, r := range a.condition.requirements() {
		it := referent{thing: t.here}
		if r.ofPlayer {
			it.thing = t.player
		}
		if !aside.passes(r.test, it) {
			t.s.Missed(a.rule, t.spell(r)+aside.currentValue(r.test, it), true)
			return
		}
	}
}

// spell returns a requirement in the author's words.
func (g *game) spell(r requirement) string {
	words := g.src.asExpanded(r.span)
	first := r.test
	for first.kind == either || first.kind == both {
		first = first.left
	}
	switch {
	case first.kind == ofPlayer || first.kind == ofLocation:
		return words
	case r.ofPlayer:
		return "the player " + words
	}
	return "the current location " + words
}

// currentValue says how things stand, for a test that failed.
func (t *turn) currentValue(test *test, it referent) string {
	switch {
	case test.kind == compares:
		return " (" + test.stat.id + " is " + text.Clip(t.resolve(t.stat(it, test.stat)).String(), 60) + ")"
	case it.thing == t.here && (test.kind == isThing || test.kind == isClass):
		return " (the location is " + t.here.id + ")"
	case test.kind == contains && !test.negated && test.left.kind == isThing && !test.left.negated:
		return " (" + test.left.thing.id + " is " + t.whereabouts(test.left.thing) + ")"
	}
	return ""
}

// whereabouts names the first holder that has a thing.
func (t *turn) whereabouts(content *thing) string {
	if holds(t.s, t.player, content) {
		return "carried"
	}
	for _, holder := range t.things {
		if holds(t.s, holder, content) {
			return "in " + holder.id
		}
	}
	return "nowhere"
}
