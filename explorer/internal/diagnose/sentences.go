package diagnose

import (
	"fmt"
	"strings"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// sentence says what went wrong, in words that an author can act on.
func (r *replay) sentence(b blame, cause loss.Cause, deadEnd bool) string {
	room := r.world.RoomTitle(r.room())
	opening, parts := "unwinnable ", []string(nil)
	if deadEnd {
		opening, parts = "dead end ", append(parts, fmt.Sprintf("the player can neither leave %s nor end the game", room))
	}
	switch {
	case b.barredExit != "":
		parts = append(parts, fmt.Sprintf("this rule answers %q", b.barredExit))
	case b.changed:
		parts = append(parts, r.describeChange(b, cause))
	case b.v != learn.NoVar && deadEnd:
		parts[0] += " while " + r.describe(b.v)
	case b.v != learn.NoVar:
		parts = append(parts, fmt.Sprintf("there is no way to win from %s while %s", room, r.describe(b.v)))
	case !deadEnd:
		parts = append(parts, "there is no way to win from "+room+r.describeLastTurn())
	}
	if missing := r.missingObject(b); missing != learn.NoVar {
		parts = append(parts, "the player needs "+r.world.Variables[missing].Name+", which is "+r.show(missing))
	}
	if b.changed && b.turn < r.lastTurn() {
		parts = append(parts, "all is lost "+r.after(r.lastTurn()))
	}
	if r.commands[b.turn].Odd && cause.Kind != loss.ByTime {
		parts = append(parts, "no natural phrase does this, only an odd one")
	}
	when := r.after(b.turn)
	if cause.Kind == loss.ByTime && r.Model.Automatic(b.rule) {
		when = "after " + text.Count(len(r.Prefix.Commands)+b.turn, "turn")
	} else if cause.Kind == loss.ByShortcut {
		when = fmt.Sprintf("after the shortcut %q", r.commands[b.turn].Phrase)
	}
	return opening + when + ": " + strings.Join(parts, "; ")
}

func (r *replay) after(turn int) string {
	switch {
	case turn == 0:
		return "from the start"
	case r.commands[turn].Phrase == "":
		return "after a turn passes"
	}
	return fmt.Sprintf("after %q", r.commands[turn].Phrase)
}

func (r *replay) show(v machine.Var) string { return r.world.Variables[v].Show(r.player.Values[v]) }

func (r *replay) describe(v machine.Var) string {
	return r.world.Variables[v].Name + " is " + r.show(v)
}

const noRoom = "leaves no room for what must be carried"

func (r *replay) describeChange(b blame, cause loss.Cause) string {
	variable, resource := &r.world.Variables[b.v], r.resourceOf(cause.Resource)
	switch {
	case cause.Kind == loss.ByLeak:
		return fmt.Sprintf("this rule takes %s away but leaves its weight in %s, which comes to %s and %s",
			variable.Name, r.world.Variables[cause.Resource].Name, r.show(cause.Resource), noRoom)
	case variable.Kind == machine.Number:
		return fmt.Sprintf("%s comes to %s, and the game cannot be won from there", variable.Name, r.show(b.v))
	case resource != nil && b.v == cause.Var:
		return r.describe(b.v) + r.describeShortage(resource)
	case !variable.Lying.Has(b.value) || r.Model.Automatic(b.rule):
		return r.describe(b.v) + ", and the game cannot be won that way"
	case r.canChange(b.v):
		return variable.Name + " is left " + r.show(b.v) + ", and fetching it no longer helps"
	}
	return variable.Name + " is left " + r.show(b.v) + " and cannot be taken again"
}

func (r *replay) describeShortage(resource *learn.Resource) string {
	v := resource.Vars[0]
	name := r.world.Variables[v].Name
	if !resource.Total {
		return ", and the game cannot be won that way because of " + name
	}
	if r.changedInLastTurn(v) {
		return fmt.Sprintf(", which brings %s to %s and %s", name, r.show(v), noRoom)
	}
	return fmt.Sprintf(", but %s still counts it and stays at %s, which %s", name, r.show(v), noRoom)
}

// canChange reports whether a variable changes in the states that soon follow.
func (r *replay) canChange(v machine.Var) (changes bool) {
	const maxPositions = 3000
	level, kept := r.Model.Level(v)
	if from, located := r.Model.Locate(r.player.At, r.player.Values); kept && located {
		r.Model.Walk(from, maxPositions, func(at learn.Position) bool {
			changes = r.Model.Points[at.Point].InRoom() && at.Values[level] != from.Values[level]
			return !changes
		})
	}
	return changes
}

// describeLastTurn names the first few things that the last turn changed.
func (r *replay) describeLastTurn() string {
	const maxNamed = 3
	var facts []string
	for _, v := range r.everyVariable() {
		if r.changedInLastTurn(v) && r.world.Variables[v].Kind != machine.Number && len(facts) < maxNamed {
			facts = append(facts, r.describe(v))
		}
	}
	if len(facts) == 0 {
		return ""
	}
	return " once " + strings.Join(facts, " and ")
}

// missingObject returns an object that the nearest winnable state has
// elsewhere, if the blame names no variable that is to blame alone.
func (r *replay) missingObject(b blame) machine.Var {
	if b.v != learn.NoVar && (b.changed || r.world.Variables[b.v].Kind == machine.Place) {
		return learn.NoVar
	}
	if nearest, ok := r.oracle.Nearest(r.state()); ok {
		for _, v := range r.everyVariable() {
			variable := &r.world.Variables[v]
			if variable.Kind == machine.Place && nearest.Values[v] != r.player.Values[v] &&
				!r.isHeld(v, r.player.Values[v]) {
				return v
			}
		}
	}
	return learn.NoVar
}
