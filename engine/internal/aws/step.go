package aws

import "awstest/internal/machine"

// The phases of a turn. A pass tries a list of rules in order: Point.Item is the list's index in ruleLists,
// and Point.Rule the position in it. Point.Extra is the room that the player will be in when the pass ends.
const (
	phaseCommand int32 = iota
	phaseTitle
	phaseCycle
	phaseHigh
	phaseLocal
	phaseLow
	// looping is added to the phase of a pass while an action goes through the objects.
	looping = 8
)

// turn is what one step works with.
type turn struct {
	*game
	s  machine.State
	at machine.Point
	// values are the variables of s, where real play may read them directly, and otherwise nil. See fast.go.
	values []int
}

func (g *game) Step(s machine.State, at machine.Point) machine.Point {
	t := turn{game: g, s: s, at: at}
	t.step()
	return t.at
}

func (t *turn) step() {
	t.at.Stop = machine.Running
	switch t.at.Phase {
	case phaseCommand:
		t.warnIfNoWordWorks()
		t.begin(phaseLocal, &t.localByRoom, int(t.at.Room), noRules)
	case phaseTitle:
		t.sayText(t.titleText, t.world.Texts[t.titleText].Content)
		t.endPass()
	case phaseCycle:
		t.cycle()
	case phaseHigh, phaseLocal, phaseLow:
		t.pass()
	default:
		t.loop()
	}
}

// begin starts a pass over the short list that an index has for a room or a verb. It takes the list
// `otherwise` if there is none, or if the rules that cannot fire must be tried too, to explain or warn of them.
func (t *turn) begin(phase int32, index *numberIndex, key, otherwise int) {
	list, listed := index.find(key)
	if !listed || otherwise != noRules && (t.s.WantsReasons() || t.changesConditions && t.s.WantsDifferences()) {
		list = otherwise
	}
	t.at.Phase, t.at.Item, t.at.Rule = phase, int32(list), 0
}

// endPass starts the cycle again. This is the only moment at which the player moves.
func (t *turn) endPass() {
	if !t.highReadsWords {
		t.s.DropWords()
	}
	t.noteLeaving()
	t.at = machine.Point{Room: t.at.Extra, Stop: machine.Pause, Phase: phaseCycle, Extra: t.at.Extra}
}

// cycle describes the room if that is due, moves the clocks on, and starts on the high rules.
func (t *turn) cycle() {
	s := t.s
	if t.testsDescribed || s.Wants(t.firstRoomText, t.firstObjectText-1) || t.watchesLight() {
		switch {
		case !is(s, markerVar(markerDescribed), 0):
		case !t.lit():
			t.warnIfUnlit()
		default:
			t.describe(int(t.at.Room))
			t.noteDescribed()
			s.Set(markerVar(markerDescribed), 1)
		}
	}
	s.Add(counterVar(counterTurn), 1)
	for n := firstCountdown; n <= bankSize; n++ {
		s.Add(counterVar(n), -1)
	}
	t.begin(phaseHigh, &t.highByRoom, int(t.at.Room), allHigh)
}

func (t *turn) lit() bool {
	return is(t.s, markerVar(markerDaylight), 1) || is(t.s, markerVar(markerLamp), 1)
}

// pass tries the next rule that the words and the room allow.
func (t *turn) pass() {
	// The learner runs a step again for each way it can go, so a step skips only so many rules.
	const maxSkipped = 16
	list, explain := t.lists[t.at.Item], t.values == nil && t.s.WantsReasons()
	for range maxSkipped {
		if int(t.at.Rule) == len(list) {
			t.afterPass()
			return
		}
		id := list[t.at.Rule]
		if t.values != nil && t.prefilters[id].rejects(t.values) {
			t.at.Rule++
			continue
		}
		r := t.rules[id]
		if r.translation != nil {
			t.warnIfMistranslated(r)
		}
		switch {
		case !explain && !t.holds(r.ordered[:r.cheapClauses]):
			t.at.Rule++
			continue
		case explain && t.holdsOrExplain(id) || !explain && t.holds(r.ordered[r.cheapClauses:]):
			t.s.Fired(id)
			t.act(r, 0)
		default:
			t.at.Rule++
		}
		return
	}
}

// afterPass goes on from a pass that was not cut short.
func (t *turn) afterPass() {
	s := t.s
	switch t.at.Phase {
	case phaseHigh:
		if t.wantsText() {
			s.Print("\n")
			if _, more := s.Typed(); !more && s.In(counterVar(counterTurn), machine.Min, 4) {
				t.sayLine(messagePrompt)
			}
		}
		t.at = machine.Point{Room: t.at.Room, Stop: machine.Prompt, Extra: t.at.Extra}
	case phaseLocal:
		t.begin(phaseLow, &t.lowByVerb, s.Get(varVerb), allLow)
	case phaseLow:
		if is(s, varVerb, 0) {
			t.sayLine(messageNoVerb)
		} else {
			t.sayLine(messageCannot)
		}
		t.endPass()
	}
}
