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

// variableAllocator finds what actions can change, and makes a variable for each such thing.
type variableAllocator struct {
	*game
	work int
}

// allocateVariables chooses the rooms, the objects and the variables.
func (g *game) allocateVariables() error {
	for _, t := range g.tests {
		t.mayPass = t.selects()
	}
	g.findRooms()
	g.nameThings()
	alloc := &variableAllocator{game: g}
	for _, holder := range g.holders() {
		for _, content := range holder.initially {
			if content.declared {
				alloc.slot(holder, content)
			}
		}
	}
	for _, a := range g.actions {
		alloc.action(a)
		if alloc.exhausted() {
			return g.src.errorf(a.from,
				"the game's rooms have more things and stats that can change than the limit of %d; "+
					"restrict actions such as this one to some rooms", maxVariables)
		}
	}
	alloc.addPlayerVariables()
	alloc.sortSlots()
	return nil
}

func (alloc *variableAllocator) exhausted() bool {
	return alloc.work > maxLayoutWork || len(alloc.world.Variables) > maxVariables
}

func (alloc *variableAllocator) action(a *action) {
	alloc.allow(a.onPlayer, alloc.player)
	if a.onPlace == nil || a.onPlace.kind == nothing {
		return
	}
	for _, room := range alloc.placesOf(a) {
		alloc.work++
		if room.room != notRoom {
			alloc.allow(a.onPlace, room)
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
func (alloc *variableAllocator) allow(c *change, holder *thing) {
	alloc.work++
	if c == nil || alloc.exhausted() {
		return
	}
	switch c.kind {
	case setting:
		alloc.statVariable(holder, c.stat)
	case giving:
		if _, ok := holder.slotOf[c.thing]; !ok {
			alloc.slot(holder, c.thing)
			alloc.slotVariable(holder, c.thing, 0)
		}
	case taking:
		alloc.work += len(holder.initially)
		for _, content := range holder.initially {
			if content.declared && c.test.mayPass.has(content) && holder.slotOf[content] == fixed {
				alloc.slotVariable(holder, content, 1)
			}
		}
	case branching, sequence:
		if c.kind == sequence || c.test.mayPass.has(holder) {
			alloc.allow(c.first, holder)
		}
		alloc.allow(c.second, holder)
	}
}

// addPlayerVariables gives the player a variable for every object and stat, since a scenario can set any of them.
func (alloc *variableAllocator) addPlayerVariables() {
	for _, t := range alloc.things {
		// A thing that nothing can hold and whose stats are read is the author's table of numbers.
		if !t.containable && (t.room != notRoom || t.statsRead) {
			continue
		}
		alloc.objects = append(alloc.objects, t)
		if v, ok := alloc.player.slotOf[t]; !ok {
			alloc.slotVariable(alloc.player, t, 0)
		} else if v == fixed {
			alloc.slotVariable(alloc.player, t, 1)
		}
	}
	for _, s := range alloc.stats {
		if _, ok := alloc.player.stats[s]; ok {
			alloc.statVariable(alloc.player, s)
		}
	}
}

func (alloc *variableAllocator) slot(holder, content *thing) {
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

func (alloc *variableAllocator) slotVariable(holder, content *thing, initial int) {
	variable := machine.Variable{
		Name: content.called, Label: carriedLabel, Kind: machine.Place, Initial: initial, Values: absentOrPresent,
	}
	if holder != alloc.player {
		variable.Name, variable.Label, variable.Lying = content.called+" in "+holder.called, presentLabel, present
	}
	holder.setSlot(content, alloc.world.AddVariable(variable))
}

func carriedLabel(value int) string { return [...]string{"not carried", "carried"}[value&1] }
func presentLabel(value int) string { return [...]string{"absent", "present"}[value&1] }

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
		Initial: g.bigNumbers.store(holder.initial(s)),
		Label:   func(value int) string { return g.bigNumbers.load(value).String() },
	}
	if holder == g.player {
		variable.Noun, variable.Key, variable.Name = "stat", s.id, fmt.Sprintf(`the player's stat "%s"`, s.id)
	}
	if holder.variables == nil {
		holder.variables = map[*stat]*statVariable{}
	}
	holder.variables[s] = &statVariable{v: g.world.AddVariable(variable)}
	return holder.variables[s]
}

func (alloc *variableAllocator) sortSlots() {
	for _, holder := range alloc.holders() {
		for content, v := range holder.slotOf {
			holder.slots = append(holder.slots, slot{content, v})
			if holder != alloc.player && alloc.player.canHold(holder) {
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
