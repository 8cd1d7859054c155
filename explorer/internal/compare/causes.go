package compare

import (
	"slices"
	"strings"

	"awstest/engine"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// Kind is the kind of thing that changed.
type Kind string

// A Reply is a difference that no line of a rule, text or room accounts for.
const (
	Rule  Kind = "rule"
	Text  Kind = "text"
	Word  Kind = "word"
	Exit  Kind = "exit"
	Start Kind = "start"
	Reply Kind = "reply"
)

// cause is an edit. Many turns may show one, and it is reported once.
type cause struct {
	kind Kind
	// index is that of the rule, text, room or variable in each game, or -1.
	index [2]int
	word  string
}

var nowhere = [2]int{-1, -1}

func withTwin(kind Kind, twin [2][]int, side, index int) cause {
	c := cause{kind: kind}
	c.index[side], c.index[1-side] = index, twin[side][index]
	return c
}

// causeOf takes the mark of a rule, a text or a room.
func (e *editions) causeOf(m mark) cause {
	switch m.part {
	case aRule:
		return withTwin(Rule, e.ruleTwin, m.side, m.index)
	case aText:
		return withTwin(Text, e.textTwin, m.side, m.index)
	}
	isTwin := func(room machine.Room) bool { return e.sameRoom(e.worlds[before].Rooms[m.index].Number, room.Number) }
	return cause{kind: Exit, index: [2]int{m.index, slices.IndexFunc(e.worlds[after].Rooms, isTwin)}}
}

// isEdited reports whether a mark is that of an edited rule or text, or of a room whose exits changed.
func (e *editions) isEdited(m mark) bool {
	switch m.part {
	case aRule:
		return e.ruleEdited[m.side][m.index]
	case aText:
		return e.textEdited[m.side][m.index]
	}
	return m.part == aRoom && m.index >= 0 && e.exitsChanged(e.causeOf(m).index)
}

func (e *editions) exitsChanged(room [2]int) bool {
	same := func(a, b machine.Passage) bool {
		return (e.translation || a.Direction == b.Direction) && e.sameRoom(a.To, b.To)
	}
	return !slices.Contains(room[:], -1) &&
		!slices.EqualFunc(e.worlds[before].Rooms[room[before]].Exits, e.worlds[after].Rooms[room[after]].Exits, same)
}

// blame returns the edits that make the last turn differ.
func (c *comparison) blame(history []moment) []cause {
	now := history[len(history)-1]
	rules := c.editedRules(now, true)
	if words := c.changedIn(now.turns[before].Input); len(words) > 0 && len(rules) == 0 {
		return []cause{{Word, nowhere, words[0]}}
	}
	if len(rules) > 0 {
		return append(rules, c.editedTexts(now, true)...)
	}
	if texts := c.editedTexts(now, true); len(texts) > 0 {
		return texts
	}
	for _, causes := range [][]cause{c.changedRooms(history), c.earlierCauses(history), c.editedTexts(now, false)} {
		if len(causes) > 0 {
			return causes[:1]
		}
	}
	return []cause{c.blameReply(now)}
}

// changedIn returns the changed words of a phrase.
func (c *commands) changedIn(phrase string) []string {
	return slices.DeleteFunc(strings.Fields(text.LowerASCII(phrase)), func(word string) bool {
		_, changed := slices.BinarySearch(c.changed, word)
		return !changed
	})
}

// editedRules returns the edited rules that fired in a turn.
// If visibly is set, it leaves out those that printed the same in both games.
func (c *comparison) editedRules(m moment, visibly bool) (causes []cause) {
	for side, turn := range m.turns {
		for _, rule := range turn.Rules {
			found := c.causeOf(mark{aRule, side, int(rule)})
			if !c.ruleEdited[side][rule] || slices.Contains(causes, found) {
				continue
			}
			ours, theirs := printedFrom(turn, int(rule)), printedFrom(m.turns[1-side], found.index[1-side])
			if !visibly || ours != theirs || m.turns[before].Ended != m.turns[after].Ended {
				causes = append(causes, found)
			}
		}
	}
	return causes
}

// printedFrom returns what a turn printed from when a rule fired until the next did.
func printedFrom(turn engine.Turn, rule int) string {
	i := slices.Index(turn.Rules, machine.RuleID(rule))
	if i < 0 {
		return ""
	}
	offsets := append(slices.Clip(turn.RuleOffsets), len(turn.Output))
	return turn.Output[min(offsets[i], len(turn.Output)):min(offsets[i+1], len(turn.Output))]
}

// editedTexts returns the edited texts of a turn. If inBoth is set, each game must have said its own version.
func (c *comparison) editedTexts(m moment, inBoth bool) (causes []cause) {
	for side, turn := range m.turns {
		others := m.turns[1-side].Texts
		for _, id := range c.unmatched(side, turn.Texts, others) {
			found := c.causeOf(mark{aText, side, int(id)})
			said := !inBoth || slices.Contains(others, machine.TextID(found.index[1-side]))
			if c.textEdited[side][id] && said && !slices.Contains(causes, found) && !c.writtenInRule(found) {
				causes = append(causes, found)
			}
		}
	}
	return causes
}

// writtenInRule reports whether a text is part of an edited rule, which then stands for it.
func (e *editions) writtenInRule(c cause) bool {
	for side, world := range e.worlds {
		if c.index[side] < 0 {
			continue
		}
		content := text.Fold(world.Texts[c.index[side]].Content)
		for i, rule := range world.Rules {
			if e.ruleEdited[side][i] && content != "" && strings.Contains(text.Fold(rule.Text), content) {
				return true
			}
		}
	}
	return false
}

func (e *editions) roomIndexes(at [2]machine.Point) (index [2]int) {
	for side, world := range e.worlds {
		index[side] = slices.IndexFunc(world.Rooms, func(r machine.Room) bool { return r.Number == at[side].Room })
	}
	return index
}

// changedRooms returns the starting room if that changed, or else the rooms of the last turn whose exits did.
func (c *comparison) changedRooms(history []moment) (causes []cause) {
	if first := history[0].at; !c.sameRoom(c.worlds[before].First, c.worlds[after].First) {
		return []cause{{Start, c.roomIndexes(first), "room"}}
	}
	for _, m := range slices.Backward(history[max(len(history)-2, 0):]) {
		index := c.roomIndexes(m.at)
		if c.sameRoom(m.at[before].Room, m.at[after].Room) && c.exitsChanged(index) {
			causes = append(causes, cause{kind: Exit, index: index})
		}
	}
	return causes
}

// earlierCauses returns what first put the games into the different states in which they are now, the latest first.
func (c *comparison) earlierCauses(history []moment) (causes []cause) {
	apart := func(m moment, v int) bool { return !c.sameValue(v, m.values[before][v], m.values[after]) }
	byTurn := map[int][]cause{} // The key is the turn since which a variable has differed, or -1 for the start.
	for v, variable := range c.worlds[before].Variables {
		since := len(history) - 1
		if variable.PerTurn() || c.variableTwin[before][v] < 0 ||
			!apart(history[since], v) && !apart(history[max(since-1, 0)], v) {
			continue
		}
		for since > 0 && apart(history[since-1], v) {
			since--
		}
		if since == 0 && !c.sameValue(v, variable.Initial, machine.NewRow(c.worlds[after]).Values) {
			byTurn[-1] = append(byTurn[-1], withTwin(Start, c.variableTwin, before, v))
		} else if byTurn[since] == nil {
			byTurn[since] = c.causesOfTurn(history[:since+1], len(history))
		}
	}
	for since := len(history) - 1; since >= -1; since-- {
		causes = append(causes, byTurn[since]...)
	}
	// Of several, one that has not been shown yet is the likelier reason why the product led here.
	isNew := func(cause cause) bool { return c.found[cause] == nil }
	if i := slices.IndexFunc(causes, isNew); i > 0 && causes[i].kind == Start && c.moved(causes[i], history) {
		return causes[i:]
	}
	return append(causes, c.editedRules(history[len(history)-1], false)...)
}

// causesOfTurn returns the edits that acted in the last turn of the beginning of a longer history.
func (c *comparison) causesOfTurn(history []moment, whole int) []cause {
	m := history[len(history)-1]
	if causes := c.editedRules(m, false); len(causes) > 0 || len(history) == whole {
		return causes
	}
	if c.differ(m) {
		return c.blame(history)
	}
	return c.earlierCauses(history)
}

// moved reports whether the object with a changed start is in sight in just one of the games.
func (c *comparison) moved(start cause, history []moment) bool {
	var seen [2]bool
	m := history[len(history)-1]
	for side, world := range c.worlds {
		object, row := c.objectOf[side][start.index[side]], machine.NewRow(world)
		row.Values = m.values[side]
		seen[side] = object > 0 && c.games[side].Where(row, m.at[side], object-1) != machine.Elsewhere
	}
	return seen[before] != seen[after]
}

// sameValue reports whether a value of an old variable means what its twin's does.
func (e *editions) sameValue(v, value int, newValues []int) bool {
	twin := e.variableTwin[before][v]
	a, b := e.worlds[before].Variables[v].Show(value), e.worlds[after].Variables[twin].Show(newValues[twin])
	return a == b || value == newValues[twin] && (e.translation || e.numberedAlike)
}

// blameReply names a difference by the first rule that only one game fired, or else by the first that both did.
func (c *comparison) blameReply(m moment) cause {
	for side, turn := range m.turns {
		for _, rule := range turn.Rules {
			if twin := c.ruleTwin[side][rule]; !slices.Contains(m.turns[1-side].Rules, machine.RuleID(twin)) {
				return withTwin(Reply, c.ruleTwin, side, int(rule))
			}
		}
	}
	if rules := m.turns[before].Rules; len(rules) > 0 {
		return withTwin(Reply, c.ruleTwin, before, int(rules[0]))
	}
	return cause{kind: Reply, index: nowhere}
}
