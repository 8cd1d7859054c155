package stage

import (
	"cmp"
	"fmt"
	"slices"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// Every portable thing can lie in every room, so a short file can describe a vast state.
const (
	maxVariables  = 1_000_000
	maxLayoutWork = 50_000_000
)

// layout finds what actions can change.
type layout struct {
	*game
	work int
}

// layOut chooses the rooms, the objects and the variables.
func (g *game) layOut() error {
	for _, t := range g.tests {
		t.mayPass = t.selects()
	}
	g.findRooms()
	g.nameThings()
	l := &layout{game: g}
	for _, holder := range g.holders() {
		for _, content := range holder.initially {
			if content.declared {
				l.slot(holder, content)
			}
		}
	}
	for _, a := range g.actions {
		l.action(a)
		if l.exhausted() {
			return g.src.errorf(a.from,
				"the game's rooms have more things and stats that can change than the limit of %d; "+
					"restrict actions such as this one to some rooms", maxVariables)
		}
	}
	l.addPlayerVariables()
	l.sortSlots()
	return nil
}

func (l *layout) exhausted() bool {
	return l.work > maxLayoutWork || len(l.world.Variables) > maxVariables
}

func (l *layout) action(a *action) {
	l.allow(a.onPlayer, l.player)
	if a.onPlace == nil || a.onPlace.kind == nothing {
		return
	}
	for _, room := range l.placesOf(a) {
		l.work++
		if room.room != notRoom {
			l.allow(a.onPlace, room)
		}
	}
}

// holders returns the things and the player.
func (g *game) holders() []*thing { return append(slices.Clip(g.things), g.player) }

// placesOf returns at least the rooms in which an action can be available, and perhaps things that are not rooms.
func (g *game) placesOf(a *action) []*thing {
	if a.condition.mayPass.all {
		return g.rooms
	}
	return a.condition.mayPass.things
}

// findRooms takes as rooms the things that can be the location, and those that the author treats as if they could.
func (g *game) findRooms() {
	isRoom := map[*thing]bool{g.start: true}
	for _, a := range g.actions {
		isRoom[a.destination] = true
		for _, r := range a.condition.requirements() {
			if r.kind == isThing && !r.negated && !r.ofPlayer {
				isRoom[r.thing] = true
			}
		}
	}
	for _, t := range g.things {
		if isRoom[t] || g.src.macroAt(t.at) == locationMacro {
			t.room, g.rooms = int32(len(g.rooms)), append(g.rooms, t)
		}
	}
}

// nameThings calls each thing by its name, or by its id if the name would not tell it apart.
func (g *game) nameThings() {
	users := map[string]int{}
	for _, t := range g.things {
		t.called = text.Quote(t.name)
		users[t.called]++
	}
	for _, t := range g.things {
		if t.called == `""` || users[t.called] > 1 {
			t.called = t.id
		}
	}
}

// allow makes variables for all that a change can do to a holder.
func (l *layout) allow(c *change, holder *thing) {
	l.work++
	if c == nil || l.exhausted() {
		return
	}
	switch c.kind {
	case setting:
		l.statVariable(holder, c.stat)
	case giving:
		if _, ok := holder.slotOf[c.thing]; !ok {
			l.slot(holder, c.thing)
			l.slotVariable(holder, c.thing, 0)
		}
	case taking:
		l.work += len(holder.initially)
		for _, content := range holder.initially {
			if content.declared && c.test.mayPass.has(content) && holder.slotOf[content] == fixed {
				l.slotVariable(holder, content, 1)
			}
		}
	case branching, sequence:
		if c.kind == sequence || c.test.mayPass.has(holder) {
			l.allow(c.first, holder)
		}
		l.allow(c.second, holder)
	}
}

// addPlayerVariables gives the player a variable for every object and stat, since a scenario can set any of them.
func (l *layout) addPlayerVariables() {
	for _, t := range l.things {
		// A thing that nothing can hold and whose stats are read is the author's table of numbers.
		if !t.containable && (t.room != notRoom || t.statsRead) {
			continue
		}
		l.objects = append(l.objects, t)
		if v, ok := l.player.slotOf[t]; !ok {
			l.slotVariable(l.player, t, 0)
		} else if v == fixed {
			l.slotVariable(l.player, t, 1)
		}
	}
	for _, s := range l.stats {
		if _, ok := l.player.stats[s]; ok {
			l.statVariable(l.player, s)
		}
	}
}

func (l *layout) slot(holder, content *thing) {
	holder.setSlot(content, fixed)
	content.containable = true
}

func (t *thing) setSlot(content *thing, v machine.Var) {
	if t.slotOf == nil {
		t.slotOf = map[*thing]machine.Var{}
	}
	t.slotOf[content] = v
}

var absentOrPresent, present = machine.Range(0, 1), machine.SetOf(1)

func (l *layout) slotVariable(holder, content *thing, initial int) {
	variable := machine.Variable{
		Name: content.called, Label: carriedLabel, Kind: machine.Place, Initial: initial, Values: absentOrPresent,
	}
	if holder != l.player {
		variable.Name, variable.Label, variable.Lying = content.called+" in "+holder.called, presentLabel, present
	}
	holder.setSlot(content, l.add(variable))
}

func carriedLabel(value int) string { return [...]string{"not carried", "carried"}[value&1] }
func presentLabel(value int) string { return [...]string{"absent", "present"}[value&1] }

func (g *game) add(variable machine.Variable) machine.Var {
	g.world.Variables = append(g.world.Variables, variable)
	return machine.Var(len(g.world.Variables) - 1)
}

// statVariable is a stat of one holder that can change.
type statVariable struct {
	v machine.Var
	// alwaysSmall says that it never holds a handle, so that it can be added to in place.
	alwaysSmall bool
}

func (g *game) statVariable(holder *thing, s *stat) *statVariable {
	if known := holder.variables[s]; known != nil {
		return known
	}
	variable := machine.Variable{
		Name: fmt.Sprintf(`the stat "%s" of %s`, s.id, holder.called), Kind: machine.Number,
		Initial: g.handles.store(holder.initial(s)),
		Label:   func(value int) string { return g.handles.load(value).String() },
	}
	if holder == g.player {
		variable.Noun, variable.Key, variable.Name = "stat", s.id, fmt.Sprintf(`the player's stat "%s"`, s.id)
	}
	if holder.variables == nil {
		holder.variables = map[*stat]*statVariable{}
	}
	holder.variables[s] = &statVariable{v: g.add(variable)}
	return holder.variables[s]
}

func (l *layout) sortSlots() {
	for _, holder := range l.holders() {
		for content, v := range holder.slotOf {
			holder.slots = append(holder.slots, slot{content, v})
			if holder != l.player && l.player.canHold(holder) {
				content.within = append(content.within, holder)
			}
		}
		slices.SortFunc(holder.slots, func(a, b slot) int { return cmp.Compare(a.thing.id, b.thing.id) })
	}
}

func (t *thing) canHold(content *thing) bool {
	_, ok := t.slotOf[content]
	return ok
}
