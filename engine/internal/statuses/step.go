package statuses

import (
	"strings"

	"awstest/internal/machine"
)

// The phases of a turn. A command consults the possibilities and looks for its
// names, in an order that depends on its verb; then come effects and the end of the turn.
const (
	opening int32 = iota + 1
	askingLocation
	askingThings // Item counts the things that have a possibility for the verb
	askingPlayer
	consulted
	findingFirst // Item counts the name's candidates
	findingSecond
	namesFound
	applyingEffects // Rule is the group of actions, Item counts its effects, and Extra is the pendingText
	viewing         // Item counts the parts of the view, and Rule is 1 in the opening
	closing

	// refresh is added to the phase applyingEffects once the view is to be shown again.
	refresh int32 = 1 << 8
)

const cannot = "You cant do that."

// turn is what one step works with.
type turn struct {
	*game
	s  machine.State
	at machine.Point
}

func (g *game) Step(s machine.State, at machine.Point) machine.Point {
	t := turn{g, s, at}
	if at.Waiting() {
		return t.begin(t.command())
	}
	switch at.Phase &^ refresh {
	case opening:
		return t.open()
	case askingLocation:
		return t.askLocation(t.command().verb)
	case askingThings:
		return t.askThing(t.command().verb)
	case askingPlayer:
		return t.askPlayer(t.command().verb)
	case consulted:
		return t.proceed(t.command())
	case findingFirst:
		return t.find(t.command(), 0)
	case findingSecond:
		return t.find(t.command(), 1)
	case namesFound:
		return t.act(t.command())
	case applyingEffects:
		return t.applyEffect()
	case viewing:
		return t.refreshView()
	case closing:
		return t.close(false)
	}
	return t.prompt()
}

// noteGaps says what the explorer is not shown. It follows a command no further
// than a gap, so only the offer that stands for all other commands has any.
func (t turn) noteGaps() {
	switch {
	case !t.s.In(t.vars.command, t.catchAllOffer, t.catchAllOffer):
	case t.unspelled != "":
		t.s.Gap(t.unspelled)
	case t.s.WantsText():
		// The goal is computed. Most refused commands are not offered, and
		// the learner does not know which views and transitions were seen.
		t.s.Gap("every way in which this story's replies can be put together")
	}
}

func (t turn) begin(c command) machine.Point {
	t.noteGaps()
	switch c.sentence {
	case ungrammatical:
		t.reply("I can't understand.")
	case unknownWord:
		t.reportBadWords()
		return t.endTurn()
	case metaCommand:
		return t.runMetaCommand(c)
	case oneName, twoNames, movement:
		if c.sentence == oneName && !c.verb.builtin() {
			return t.next(findingFirst)
		}
		return t.consult(c.verb)
	}
	return t.prompt()
}

// proceed goes on once the possibilities have been consulted.
func (t turn) proceed(c command) machine.Point {
	switch {
	case c.sentence == movement:
		return t.move(c)
	case t.s.Get(t.vars.found[0]) > 0:
		return t.conclude(c)
	case t.refused():
		t.explainRefusal(c)
		t.reply(cannot)
		return t.endTurn()
	}
	return t.next(findingFirst)
}

func (t turn) reportBadWords() {
	if !t.s.WantsText() {
		return
	}
	var unknown, ambiguous []string
	for _, token := range t.typed() {
		if token.unknown {
			unknown = append(unknown, token.typed)
		} else if token.clash.present() {
			ambiguous = append(ambiguous, token.typed)
		}
	}
	if len(unknown) > 0 {
		t.s.Print(`I do not understand the following words: "`)
		t.s.Echo(strings.Join(unknown, ", "))
		t.reply(`"`)
	} else if len(ambiguous) > 0 {
		t.s.Print(`"`)
		t.s.Echo(ambiguous[0])
		t.reply(`" is ambiguous, please specify.`)
	}
}

func (t turn) move(c command) machine.Point {
	if t.refused() {
		t.reply(cannot)
		t.sayReason()
		t.explainExits(c)
		return t.endTurn()
	}
	for _, x := range t.status(t.here()).exits {
		if x.direction != c.first.text || !x.admits(c) {
			continue
		}
		t.s.Fired(x.rule)
		t.reply("You go ", c.verb.text, ".")
		if c.verb != c.first {
			t.sayReason()
		}
		t.s.DropWords()
		t.at.Room = int32(x.to.number)
		return t.afterEffects(true, 0)
	}
	t.explainExits(c)
	t.reply("You cant go in that direction.")
	return t.endTurn()
}

// admits reports whether an exit can be taken with a command's verb. A direction on its own counts as "go".
func (x *exit) admits(c command) bool {
	return x.verb == nil || x.verb == c.verb && c.verb != c.first || x.verb.text == "go" && c.verb == c.first
}

func (t turn) next(phase int32) machine.Point { return machine.Point{Room: t.at.Room, Phase: phase} }

// again goes round a phase's loop once more.
func (t turn) again() machine.Point {
	t.at.Stop = machine.Running
	t.at.Item++
	return t.at
}

// endTurn goes to the end of a turn in which nothing has happened.
func (t turn) endTurn() machine.Point {
	t.s.DropWords()
	return t.next(closing)
}

// prompt waits for the next command, and skips whatever is left of the turn.
func (t turn) prompt() machine.Point { return t.stop(machine.Prompt) }

func (t turn) stop(how machine.Stop) machine.Point {
	t.s.DropWords()
	return machine.Point{Room: t.at.Room, Stop: how}
}

// reply prints one line of the engine's own.
func (t turn) reply(parts ...string) {
	if t.s.WantsText() {
		for _, part := range parts {
			t.s.Print(part)
		}
		t.s.Print("\n")
	}
}

func (t turn) say(id machine.TextID) { t.s.Say(id, t.shown[id]) }

func (t turn) here() *entity { return t.locations[t.at.Room] }

// status forks the learner on each of an entity's statuses. Prefer has.
func (t turn) status(e *entity) *status {
	if len(e.statuses) == 1 {
		return e.statuses[0]
	}
	return e.statusAt(t.s.Get(e.statusVar))
}

// has reports whether a status is its owner's current one.
func (t turn) has(st *status) bool {
	return len(st.owner.statuses) == 1 || t.s.In(st.owner.statusVar, st.index, st.index)
}

func (t turn) isHere(e *entity) bool {
	return e == t.player || t.s.In(e.placeVar, int(t.at.Room), int(t.at.Room))
}

func (t turn) isCarried(e *entity) bool {
	return t.s.In(e.placeVar, t.player.inventory.number, t.player.inventory.number)
}

func (t turn) isVisible(e *entity) bool { return e.sightVar == noVariable || !t.s.In(e.sightVar, 0, 0) }
