package aws

import (
	"math"

	"awstest/internal/machine"
)

// outcome is what follows an action.
type outcome uint8

const (
	carryOn  outcome = iota
	cutShort         // the rest of the rule and of the pass is skipped
	stepDone         // the action has set the next point
)

// act carries out a rule's actions from one of them on.
func (t *turn) act(r *rule, from int) {
	for i := from; i < len(r.actions); i++ {
		switch t.do(&r.actions[i], i) {
		case cutShort:
			t.endPass()
			return
		case stepDone:
			return
		}
	}
	t.at.Rule++
}

func (t *turn) do(a *action, position int) outcome {
	s := t.s
	switch a.op {
	case opSet, opReset:
		if n := t.value(a.args[0]); inBank(n) {
			s.Set(markerVar(n), boolToInt(a.op == opSet))
		}
	case opAssign, opIncrease, opDecrease, opAdd, opSubtract, opMaxWeight, opMaxSize:
		return t.changeCounter(a)
	case opGet:
		return t.refuse(t.get(t.objectAt(a.args[0])))
	case opDrop:
		return t.refuse(t.drop(t.objectAt(a.args[0]), int(t.at.Room)))
	case opWear:
		return t.refuse(t.wear(t.objectAt(a.args[0])))
	case opUnwear:
		return t.refuse(t.unwear(t.objectAt(a.args[0])))
	case opGetAll, opDropAll, opSendAll:
		t.beginLoop(a, position)
		return stepDone
	case opSwap:
		s.Swap(placeVar(t.objectAt(a.args[0])), placeVar(t.objectAt(a.args[1])))
	case opTo:
		v := placeVar(t.objectAt(a.args[0]))
		place, known := t.read(a.args[1])
		t.assign(v, place, known)
	case opBring:
		s.Set(placeVar(t.objectAt(a.args[0])), int(t.at.Room))
	case opGoto:
		t.goTo(t.value(a.args[0]))
		return cutShort
	case opFind:
		if place := s.Get(placeVar(t.objectAt(a.args[0]))); place != nowhere && place != carried && place != worn {
			t.goTo(place)
		}
	case opConnect:
		room, direction, to := t.roomIndex.index(t.value(a.args[0])), t.value(a.args[1])-1, t.value(a.args[2])
		if 0 <= direction && direction < directions {
			s.Set(varID(t.exitVariables.index(room*directions+direction)), to)
		}
	case opLook:
		s.Set(markerVar(markerDescribed), 0)
	case opOkay:
		return t.refuse(messageOkay)
	case opWait:
		return cutShort
	case opExit:
		machine.NoteInterlude(s, exitQuestion)
		t.at = machine.Point{Room: t.at.Room, Stop: machine.Exit}
		return stepDone
	case opQuit:
		machine.NoteInterlude(s, confirmation)
		t.at = machine.Point{Room: t.at.Room, Stop: machine.Quit}
		return stepDone
	case opRestart:
		machine.NoteInterlude(s, confirmation)
		s.Restart()
		t.reset()
		return cutShort
	case opResetAll:
		t.reset()
	case opSave, opRAMSave:
		t.noteFileQuestion(a, nil)
		// The playthrough reports a save that fails.
		_ = s.Save(t.slot(a), machine.Point{Room: t.at.Extra})
	case opLoad, opRAMLoad:
		// A load that works clears this marker too, so the LOOK is no change to the loaded game.
		if t.looksAfter(position) {
			s.Set(markerVar(markerDescribed), 0)
		}
		saved, err := t.load(t.slot(a))
		t.noteFileQuestion(a, err)
		if err == nil {
			t.goTo(int(saved.Room))
		}
	default:
		if a.op < directions {
			t.move(int(a.op))
		} else {
			t.show(a)
		}
	}
	return carryOn
}

// looksAfter reports whether the rule at work goes on from an action to LOOK, with only plain messages between.
func (t *turn) looksAfter(position int) bool {
	for _, a := range t.rules[t.lists[t.at.Item][t.at.Rule]].actions[position+1:] {
		if a.op != opLineFeed && (a.op != opMessage && a.op != opMessageNoLF || !a.args[0].isNumber()) {
			return a.op == opLook
		}
	}
	return false
}

// refuse prints a message and cuts the pass short, unless there is no message.
func (t *turn) refuse(message int) outcome {
	if message == 0 {
		return carryOn
	}
	t.sayLine(message)
	return cutShort
}

// assign sets a variable to a value that the explorer may have forgotten.
func (t *turn) assign(v varID, x int, known bool) {
	if known {
		t.s.Set(v, x)
	} else {
		t.s.Havoc(v)
	}
}

// changeCounter carries out an action on a counter.
func (t *turn) changeCounter(a *action) outcome {
	const largest = 1 << 50
	which, value := a.counterAndValue()
	s, n := t.s, t.value(which)
	x, known := t.read(value)
	v := counterVar(n)
	switch {
	case !inBank(n):
	case a.assigns() || !known:
		t.assign(v, x, known)
	case x > largest || x < -largest:
		t.at = s.Break(t.at, "a counter grows too large to hold")
		return stepDone
	case a.op == opIncrease || a.op == opAdd:
		s.Add(v, x)
	case s.In(v, x, machine.Max):
		s.Add(v, -x)
	case a.op == opSubtract:
		s.Set(v, 0)
	}
	return carryOn
}

func (t *turn) move(direction int) {
	to := t.exit(int(t.at.Room), direction)
	t.warnIfExitDiffers(direction, to)
	if to != 0 {
		t.goTo(to)
	} else {
		t.sayLine(messageNoWay)
	}
}

func (t *turn) goTo(room int) {
	t.at.Extra = int32(min(max(room, math.MinInt32), math.MaxInt32))
	t.s.Set(markerVar(markerDescribed), 0)
}

func (t *turn) reset() {
	for v := varMarkers; int(v) < len(t.world.Variables); v++ {
		t.s.Set(v, t.world.Variables[v].Initial)
	}
	t.at.Extra = int32(t.start)
}

// slot returns the name that an action saves or loads under.
func (t *turn) slot(a *action) string {
	if a.op == opRAMSave || a.op == opRAMLoad {
		return ""
	}
	return t.saveName
}
