package statuses

import (
	"fmt"
	"slices"

	"awstest/internal/text"
)

// explainActions reports each action that has the command's verb, on an entity that can go by its first name.
// An action for which test returns nothing has not failed.
func (t turn) explainActions(c command, test func(*action) string) {
	named := map[*entity]bool{}
	for _, meaning := range c.first.candidates {
		named[meaning.entity] = true
	}
	for _, a := range t.actions {
		if a.verb != c.verb || !named[a.status.owner] {
			continue
		}
		if c.preposition != a.preposition || a.second != nil && a.second.noun != c.second.text {
			t.s.Missed(a.rule, "it is for other words", false)
		} else if failed := test(a); failed != "" {
			t.s.Missed(a.rule, failed, true)
		}
	}
}

func (t turn) explainName(c command, w *word, trouble string) {
	if t.s.WantsReasons() {
		t.explainCommand(c, text.Quote(w.text)+" "+trouble)
	}
}

// explainCommand gives one reason for the failure of every rule that could have answered a command.
func (t turn) explainCommand(c command, reason string) {
	t.explainActions(c, func(*action) string { return reason })
	for _, meaning := range c.first.candidates {
		switch {
		case c.does("take") && meaning.kind == thing && !meaning.carried:
			t.s.Missed(meaning.takeRule, reason, true)
		case c.does("drop") && meaning.carried:
			t.s.Missed(meaning.dropRule, reason, true)
		}
	}
}

// explainMissing says why nothing that goes by a name is within reach.
func (t turn) explainMissing(c command, w *word) {
	if !t.s.WantsReasons() {
		return
	}
	trouble := "is not in sight"
	if len(w.candidates) > 0 {
		switch e := w.candidates[0].entity; {
		case !t.isHere(e) && !t.isCarried(e):
			trouble += " (it is " + t.placeLabel(t.s.Get(e.placeVar)) + ")"
		case !t.isVisible(e):
			trouble += " (it is invisible)"
		case t.status(e).noun != w.text:
			trouble += " (it is now called " + text.Quote(t.status(e).noun) + ")"
		}
	}
	t.explainName(c, w, trouble)
}

// explainPossibility says that a possibility's status is not the current one.
func (t turn) explainPossibility(p *possibility) {
	if t.s.WantsReasons() {
		t.s.Missed(p.rule, t.otherStatus(p.status), true)
	}
}

func (t turn) explainRefusal(c command) {
	if t.s.WantsReasons() {
		t.explainCommand(c, t.refusal(c))
	}
}

func (t turn) refusal(c command) string {
	reason := t.storedPossibility(t.vars.reason)
	return fmt.Sprintf("%s is impossible while %s is %s (%s)",
		text.Quote(c.verb.text), text.Quote(reason.status.owner.name.text), reason.status.name.text, reason.clause.at)
}

func (t turn) explainUnmatched(c command, matched *actionGroup) {
	if !t.s.WantsReasons() {
		return
	}
	t.explainActions(c, func(a *action) string {
		switch {
		case matched != nil && a.status == matched.first && a.second == matched.second:
			return ""
		case !c.canMatch():
			return "no action answers to a name that came from a location or a word file, " +
				"or to the names of two characters"
		case a.status.owner != t.found(c, 0):
			return text.Quote(c.first.text) + " here means " + text.Quote(t.found(c, 0).name.text)
		case !t.has(a.status):
			return t.otherStatus(a.status)
		case a.second.owner != t.found(c, 1):
			return text.Quote(c.second.text) + " here means " + text.Quote(t.found(c, 1).name.text)
		}
		return t.otherStatus(a.second)
	})
}

func (t turn) explainEffect(e *effect) {
	if t.s.WantsReasons() {
		rule := e.rule
		if !e.clause.present() {
			rule = e.action.rule
		}
		t.s.Missed(rule, t.otherStatus(e.when), true)
	}
}

func (t turn) otherStatus(wanted *status) string {
	return fmt.Sprintf("%s has status %s, not %s",
		text.Quote(wanted.owner.name.text), text.Quote(t.status(wanted.owner).name.text), text.Quote(wanted.name.text))
}

func (t turn) explainOverruled(rules [3]*possibility, decider, reason *possibility) {
	if !t.s.WantsReasons() {
		return
	}
	for _, p := range rules {
		if p != nil && p != decider && p != reason {
			t.s.Missed(p.rule, "the possibility at "+decider.clause.at.String()+" comes first", true)
		}
	}
}

// explainExits says why none of the location's exits in a direction was taken.
func (t turn) explainExits(c command) {
	if !t.s.WantsReasons() {
		return
	}
	for _, st := range t.here().statuses {
		i := slices.IndexFunc(st.exits, func(x *exit) bool { return x.direction == c.first.text })
		switch {
		case i < 0:
		case t.refused():
			t.s.Missed(st.exits[i].rule, t.refusal(c), true)
		case !t.has(st):
			t.s.Missed(st.exits[i].rule, t.otherStatus(st), true)
		default:
			t.s.Missed(st.exits[i].rule, "it needs the verb "+text.Quote(st.exits[i].verb.text), true)
		}
	}
}
