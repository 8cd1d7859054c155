package statuses

import "awstest/internal/machine"

// consult asks the location, the things carried and the player about a verb, and goes on at the phase consulted.
func (t turn) consult(verb *word) machine.Point {
	if !verb.hasPossibilities {
		return t.next(consulted)
	}
	return t.next(askingLocation)
}

func (t turn) askLocation(verb *word) machine.Point {
	t.storePossibility(t.vars.byLocation, t.possibilityOf(t.here(), verb))
	return t.next(askingThings)
}

func (t turn) askThing(verb *word) machine.Point {
	if int(t.at.Item) == len(verb.thingsWithPossibility) {
		return t.next(askingPlayer)
	}
	if e := verb.thingsWithPossibility[t.at.Item]; t.isCarried(e) {
		if p := t.possibilityOf(e, verb); p != nil {
			t.storePossibility(t.vars.byThing, p)
			return t.next(askingPlayer)
		}
	}
	return t.again()
}

func (t turn) askPlayer(verb *word) machine.Point {
	byLocation, byThing := t.storedPossibility(t.vars.byLocation), t.storedPossibility(t.vars.byThing)
	rules := [...]*possibility{byLocation, byThing, t.possibilityOf(t.player, verb)}
	t.storePossibility(t.vars.byLocation, nil)
	t.storePossibility(t.vars.byThing, nil)
	decider, reason := decide(rules)
	if decider == nil {
		return t.next(consulted)
	}
	if reason != decider {
		t.s.Fired(reason.rule)
	}
	t.s.Fired(decider.rule)
	t.explainOverruled(rules, decider, reason)
	t.storePossibility(t.vars.reason, reason)
	if !decider.allows {
		t.s.Set(t.vars.refused, 1)
	}
	return t.next(consulted)
}

// decide takes the rules of the location, a thing and the player, any of which may be nil.
// It returns the one that settles the matter and the one whose text is given: a
// player who cannot fly is told that, and not that the ceiling is low.
func decide(rules [3]*possibility) (decider, reason *possibility) {
	for _, p := range rules {
		if p != nil && (decider == nil || p.important && !decider.important) {
			decider = p
		}
	}
	if byThing := rules[1]; decider == nil || decider.allows || byThing != nil && byThing.allows {
		return decider, decider
	}
	for _, p := range rules {
		if p != nil && !p.allows {
			reason = p
		}
	}
	return decider, reason
}

func (t turn) possibilityOf(e *entity, verb *word) *possibility {
	for _, p := range e.possibilities[verb] {
		if t.has(p.status) {
			return p
		}
		t.explainPossibility(p)
	}
	return nil
}

func (t turn) storePossibility(v machine.Var, p *possibility) {
	if p == nil {
		t.s.Set(v, 0)
	} else {
		t.s.Set(v, p.index+1)
	}
}

func (t turn) storedPossibility(v machine.Var) *possibility {
	if n := t.s.Get(v); n > 0 {
		return t.possibilities[n-1]
	}
	return nil
}

func (t turn) refused() bool { return t.s.In(t.vars.refused, 1, 1) }

func (t turn) sayReason() {
	if p := t.storedPossibility(t.vars.reason); p != nil && p.text != nil {
		t.say(p.text.id)
	}
}
