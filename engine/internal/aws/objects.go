package aws

import "awstest/internal/machine"

// get, drop, wear and unwear return the message with which they fail, or 0.

func (t *turn) get(index int) int {
	o, refusal := t.object(index), 0
	switch {
	case !is(t.s, placeVar(index), int(t.at.Room)):
		return messageNotHere
	case !o.portable:
		return messageFixed
	case t.exceeds(counterWeight, o.weight, counterMaxWeight):
		refusal = messageTooHeavy
	case t.exceeds(counterSize, o.size, counterMaxSize):
		refusal = messageTooBig
	}
	t.warnIfWeighedOtherwise(o, refusal)
	if refusal != 0 {
		return refusal
	}
	t.carry(t.s, index, carried, 1)
	return 0
}

func (t *turn) exceeds(total, more, limit int) bool {
	most, known := t.s.Read(counterVar(limit))
	if !known {
		return t.s.Guess()
	}
	return t.s.In(counterVar(total), most-more+1, machine.Max)
}

func (t *turn) drop(index, place int) int {
	if !is(t.s, placeVar(index), carried) {
		return messageNotCarried
	}
	t.carry(t.s, index, place, -1)
	return 0
}

// carry moves an object into the player's hands or out of them, and keeps the running totals.
func (g *game) carry(s machine.State, index, place, sign int) {
	o := g.object(index)
	s.Set(placeVar(index), place)
	s.Add(counterVar(counterCarried), sign)
	s.Add(counterVar(counterWeight), sign*o.weight)
	s.Add(counterVar(counterSize), sign*o.size)
}

func (t *turn) wear(index int) int {
	switch v := placeVar(index); {
	case t.object(index).wearable && t.s.Either(v, carried, int(t.at.Room)):
		t.s.Set(v, worn)
		t.s.Add(counterVar(counterWorn), 1)
		return 0
	case is(t.s, v, worn):
		return messageWornAlready
	}
	return messageCannot
}

func (t *turn) unwear(index int) int {
	if !is(t.s, placeVar(index), worn) {
		return messageCannot
	}
	t.s.Set(placeVar(index), carried)
	t.s.Add(counterVar(counterWorn), -1)
	return 0
}

// beginLoop starts GETALL, DROPALL or SENDALLROOM. They take a step for each
// object, or the learner's paths would double with each.
func (t *turn) beginLoop(a *action, position int) {
	target := int(t.at.Room)
	if a.op == opSendAll {
		target = t.value(a.args[0])
	}
	if !t.needsWordsAfter(position) {
		t.s.DropWords()
	}
	t.s.Set(varLoopAction, position)
	t.s.Set(varLoopTarget, target)
	t.at.Phase += looping
}

// needsWordsAfter reports whether the turn may still look at the command after one action of the rule at work.
func (t *turn) needsWordsAfter(position int) bool {
	for _, a := range t.rules[t.lists[t.at.Item][t.at.Rule]].actions[position+1:] {
		if a.readsWords() {
			return true
		}
		if a.op == opGoto || a.op == opWait || a.op == opOkay {
			return t.highReadsWords
		}
	}
	return true
}

func (t *turn) loop() {
	s, r := t.s, t.rules[t.lists[t.at.Item][t.at.Rule]]
	position, index := s.Get(varLoopAction), s.Get(varLoopObject)
	switch {
	case index == len(t.objects):
		for _, v := range []varID{varLoopAction, varLoopObject, varLoopTarget} {
			s.Set(v, 0)
		}
		t.at.Phase -= looping
		t.act(r, position+1)
		return
	case r.actions[position].op != opGetAll:
		t.drop(index, s.Get(varLoopTarget))
	case t.objects[index].portable:
		t.get(index)
	}
	s.Set(varLoopObject, index+1)
}
