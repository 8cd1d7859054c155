package explorer

import (
	"fmt"
	"strings"

	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// sentence says what went wrong, in words that an author can act on.
func (q *inquiry) sentence(s *story, c cause, deadEnd bool) string {
	after := func(turn int) string {
		switch {
		case turn == 0:
			return "from the start"
		case s.commands[turn].Phrase == "":
			return "after a turn passes"
		}
		return fmt.Sprintf("after %q", s.commands[turn].Phrase)
	}
	room := q.world.RoomTitle(s.at.Room)
	var parts []string
	if deadEnd {
		parts = append(parts, fmt.Sprintf("the player can neither leave %s nor end the game", room))
	}
	switch {
	case c.barred != "":
		parts = append(parts, fmt.Sprintf("this rule answers %q", c.barred))
	case c.undone:
		parts = append(parts, q.describeLoss(s, c))
	case c.v != learn.NoVar && deadEnd:
		parts[0] += " while " + q.describe(c.v, c.value)
	case c.v != learn.NoVar:
		parts = append(parts, fmt.Sprintf("there is no way to win from %s while %s", room, q.describe(c.v, c.value)))
	case !deadEnd:
		parts = append(parts, "there is no way to win from "+room+q.describeLastTurn(s))
	}
	if c.undone && s.fatal > c.turn {
		parts = append(parts, "all is lost "+after(s.fatal))
	}
	if deadEnd {
		return "dead end " + after(c.turn) + ": " + strings.Join(parts, "; ")
	}
	return "unwinnable " + after(c.turn) + ": " + strings.Join(parts, "; ")
}

func (q *inquiry) describe(v machine.Var, value int) string {
	variable := &q.world.Variables[v]
	return variable.Name + " is " + variable.Show(value)
}

func (q *inquiry) describeLoss(s *story, c cause) string {
	variable := &q.world.Variables[c.v]
	if variable.Kind == machine.Number {
		return fmt.Sprintf("%s comes to %s, and the game cannot be won from there", variable.Name, variable.Show(c.value))
	}
	if !variable.Lying.Has(c.value) || q.seen.Model().Automatic(c.rule) {
		return q.describe(c.v, c.value) + ", and the game cannot be won that way"
	}
	left := variable.Name + " is left " + variable.Show(c.value)
	if q.canChange(s, c.v) {
		return left + ", and fetching it no longer helps"
	}
	return left + " and cannot be taken again"
}

// canChange reports whether a variable changes in the states that soon follow a story.
func (q *inquiry) canChange(s *story, v machine.Var) (changes bool) {
	const mostPositions = 3000
	model := q.seen.Model()
	level, kept := model.Level(v)
	if from, located := model.Locate(s.at, s.row.Values); kept && located {
		model.Walk(from, mostPositions, func(at learn.Position) bool {
			changes = model.Points[at.Point].InRoom() && at.Values[level] != from.Values[level]
			return !changes
		})
	}
	return changes
}

// describeLastTurn names the first few things that the last turn changed.
func (q *inquiry) describeLastTurn(s *story) string {
	var facts []string
	for v := range q.world.Variables {
		changes := s.changes[machine.Var(v)]
		if n := len(changes); n > 0 && changes[n-1].turn == len(s.commands)-1 && q.world.Variables[v].Kind != machine.Number && len(facts) < 3 {
			facts = append(facts, q.describe(machine.Var(v), s.row.Values[v]))
		}
	}
	if len(facts) == 0 {
		return ""
	}
	return " once " + strings.Join(facts, " and ")
}
