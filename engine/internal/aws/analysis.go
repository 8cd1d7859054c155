package aws

import (
	"maps"
	"slices"

	"awstest/internal/machine"
)

// valueAnalysis finds, without playing, the rooms that the player may enter, the values that each variable may take,
// and the actions that may be carried out. What it leaves out never happens. What it includes may still never happen,
// because it does not know which values can occur together, except within one rule.
// It does assume that the player enters no room numbered as the places of carried and worn objects are.
//
// It is an abstract interpretation with a worklist. It starts from the first values, tries each rule on the sets
// found so far, and tries a rule again when a set that it has read grows. If that takes too long for the size of the
// game, it lets every variable have any value.
type valueAnalysis struct {
	*game
	// hiders returns the conditions that must all have failed for a rule to be tried.
	hiders func(*ruleSummary) []formula
	// roomSet and objectSet hold the numbers that are defined.
	roomSet, objectSet machine.Set

	values map[varID]machine.Set
	// begun says, for each rule, how many of its actions may be begun.
	begun []int
	// printed holds the numbers of the messages that those may print.
	printed machine.Set
	loads

	current *task
	readers map[varID][]*task
	// outside holds the tasks that wait for the player to enter a room.
	outside map[int][]*task
	// The tasks for nouns are many and seldom lead anywhere new, so they wait until there are no others.
	queue, nounQueue []*task
	stepsLeft        int
}

// task is the work of trying one rule. A rule that names an object by the noun has a task for each object.
type task struct {
	*ruleSummary
	written formula
	// nouns are those that the task is about, or nil for all.
	nouns         machine.Set
	queued, fires bool
}

// The analysis may take leastSteps, and stepsPerPart more for each rule, room and object.
// Published games take about 20 for each. One rule may take stepsPerRule at a time.
const (
	leastSteps   = 50_000
	stepsPerPart = 30
	stepsPerRule = 1000
)

func (l *linter) newValueAnalysis() *valueAnalysis {
	a := &valueAnalysis{
		game: l.game, hiders: l.possibleHiders, objectSet: machine.SetOf(l.objectNumbers...),
		values: map[varID]machine.Set{}, begun: make([]int, len(l.rules)),
		readers: map[varID][]*task{}, outside: map[int][]*task{},
		stepsLeft: leastSteps + stepsPerPart*(len(l.rules)+len(l.rooms)+len(l.objects)),
	}
	var numbers []int
	for _, r := range l.rooms {
		numbers = append(numbers, r.number)
	}
	a.roomSet = machine.SetOf(numbers...)
	a.setFirstValues()
	return a
}

// assumeAnything returns an analysis that has done no work, and takes every value and every action to be possible.
func (l *linter) assumeAnything() *valueAnalysis {
	a := l.newValueAnalysis()
	a.allowEverything(nil)
	for id, r := range l.rules {
		a.begun[id] = len(r.actions)
	}
	return a
}

func (l *linter) analyseValues() *valueAnalysis {
	a := l.newValueAnalysis()
	for _, o := range l.summaries {
		if !l.dead[o.rule] {
			a.addTasks(o)
		}
	}
	for len(a.queue)+len(a.nounQueue) > 0 && a.stepsLeft > 0 {
		a.runQueue()
	}
	if a.stepsLeft <= 0 {
		a.allowEverything(l.summaries)
	}
	a.current = nil
	a.findPrinted()
	return a
}

func (a *valueAnalysis) findPrinted() {
	var numbers []machine.Set
	for id := range a.rules {
		for _, begun := range a.liveActions(id) {
			if begun.op == opMessage || begun.op == opMessageNoLF {
				numbers = append(numbers, a.anywhere().evaluate(begun.args[0]))
			}
		}
	}
	a.printed = unionOf(numbers)
}

func (a *valueAnalysis) setFirstValues() {
	for v, variable := range a.world.Variables {
		a.values[varID(v)] = machine.SetOf(variable.Initial)
		if variable.Kind == machine.Word {
			a.values[varID(v)] = variable.Values
		}
	}
	a.values[varRoom], a.values[markerVar(markerDescribed)] = machine.SetOf(a.start), machine.Range(0, 1)
	// The clocks have moved on once before the first rule is tried.
	a.values[counterVar(counterTurn)] = machine.Range(1, machine.Max)
	for n := firstCountdown; n <= bankSize; n++ {
		a.values[counterVar(n)] = machine.Range(machine.Min, -1)
	}
	a.startLoads()
}

func (a *valueAnalysis) addTasks(o *ruleSummary) {
	written := formulaOf(o.condition)
	if !o.namesObjectByNoun() {
		a.enqueue(&task{ruleSummary: o, written: written})
		return
	}
	nouns := a.values[varNoun1].Intersect(o.words(fnNoun1))
	if others := nouns.Minus(a.objectSet); len(others) > 0 {
		a.enqueue(&task{ruleSummary: o, written: written, nouns: others})
	}
	for noun := range nouns.Intersect(a.objectSet).All() {
		if a.stepsLeft <= 0 {
			return
		}
		a.enqueue(&task{ruleSummary: o, written: written, nouns: machine.SetOf(noun)})
	}
}

func (r *rule) namesObjectByNoun() bool {
	return slices.ContainsFunc(r.actions, func(a action) bool {
		return a.movesObject() && slices.ContainsFunc(a.args, func(arg *expr) bool { return arg.function == fnNoun1 })
	})
}

func (a *valueAnalysis) enqueue(tasks ...*task) {
	for _, t := range tasks {
		a.stepsLeft--
		switch {
		case t.queued:
		case t.nouns == nil:
			a.queue = append(a.queue, t)
		default:
			a.nounQueue = append(a.nounQueue, t)
		}
		t.queued = true
	}
}

func (a *valueAnalysis) runQueue() {
	batch := a.queue
	a.queue = nil
	if len(batch) == 0 {
		batch, a.nounQueue = a.nounQueue, nil
	}
	for i := 0; i < len(batch) && a.stepsLeft > 0; i++ {
		batch[i].queued = false
		a.run(batch[i])
	}
}

// allowEverything gives up on the values, and notes what each rule may do with any.
func (a *valueAnalysis) allowEverything(summaries []*ruleSummary) {
	for v := range maps.Keys(a.values) {
		if v == varRoom || v >= varMarkers {
			a.values[v] = everything
		}
	}
	a.readers, a.outside = nil, nil
	for _, o := range summaries {
		a.run(&task{ruleSummary: o, written: formulaOf(o.condition), fires: true})
	}
}

func (a *valueAnalysis) hasGivenUp() bool { return a.readers == nil }

// run tries a rule on the values found so far.
func (a *valueAnalysis) run(t *task) {
	a.current = t
	if t.fires && a.begun[t.id] == len(t.actions) && !t.changesState() {
		return
	}
	if rooms := t.rooms(); rooms.Single() && !a.values[varRoom].Covers(rooms) {
		a.outside[rooms.Lowest()] = append(a.outside[rooms.Lowest()], t)
		return
	}
	start := a.anywhere()
	if t.rooms().Single() {
		start.narrowed[varRoom] = t.rooms()
	}
	if t.nouns != nil {
		start.narrowed[varNoun1] = t.nouns
	}
	x := splitter{stepsPerRule}
	firing, _ := x.split([]situation{start}, t.written)
	// Asking once whether earlier rules hide this one finds most of what there is to find.
	t.fires = t.fires || len(a.unhidden(&x, t.ruleSummary, firing)) > 0
	a.stepsLeft -= stepsPerRule - x.steps
	for i := 0; t.fires && i < len(firing); i++ {
		a.perform(t.ruleSummary, firing[i])
	}
}

func (a *valueAnalysis) anywhere() situation {
	return situation{ever: a, narrowed: map[varID]machine.Set{}, here: map[varID]bool{}}
}

// unhidden returns the parts of the first of some situations in which no earlier rule is sure to have answered.
func (a *valueAnalysis) unhidden(x *splitter, o *ruleSummary, situations []situation) []situation {
	if len(situations) == 0 {
		return nil
	}
	hiders := a.hiders(o)
	for _, s := range situations {
		left := []situation{s}
		for _, hider := range hiders {
			_, left = x.split(left, hider)
		}
		if len(left) > 0 {
			return left
		}
	}
	return nil
}

// read returns the values that a variable may take, and has the current task run again if they grow.
func (a *valueAnalysis) read(v varID) machine.Set {
	readers := a.readers[v]
	if a.current != nil && !a.hasGivenUp() && (len(readers) == 0 || readers[len(readers)-1] != a.current) {
		a.readers[v] = append(readers, a.current)
	}
	return a.values[v]
}

// grow adds to the values that a variable may take.
func (a *valueAnalysis) grow(v varID, more machine.Set) {
	old := a.values[v]
	if old.Covers(more) {
		return
	}
	a.stepsLeft -= len(old) / 16
	a.values[v] = old.Union(more)
	a.enqueue(a.readers[v]...)
	delete(a.readers, v)
	if v != varRoom {
		return
	}
	entered := more.Minus(old)
	if entered.Size() > len(a.outside) {
		entered = entered.Intersect(machine.SetOf(slices.Collect(maps.Keys(a.outside))...))
	}
	for room := range entered.All() {
		a.enqueue(a.outside[room]...)
		delete(a.outside, room)
	}
}

// indexesOf returns the indexes of the rooms or objects with some numbers. An undefined number stands for the first.
func (a *valueAnalysis) indexesOf(numbers machine.Set, index *numberIndex, defined machine.Set) (indexes []int) {
	if numbers.Single() {
		return []int{index.index(numbers.Lowest())}
	}
	for n := range numbers.Intersect(defined).All() {
		indexes = append(indexes, index.index(n))
	}
	if !defined.Covers(numbers) && !slices.Contains(indexes, 0) {
		indexes = append(indexes, 0)
	}
	a.stepsLeft -= len(indexes) / 16
	return indexes
}

// exits returns where a direction, counted from 0, may lead from the room with an index.
func (a *valueAnalysis) exits(room, direction int) machine.Set {
	if v, changes := a.exitVariable(room, direction); changes {
		return a.read(varID(v))
	}
	return machine.SetOf(a.rooms[room].exits[direction])
}

// exitsFrom returns the rooms to which a direction, counted from 0, may lead from some rooms.
func (a *valueAnalysis) exitsFrom(rooms machine.Set, direction int) machine.Set {
	var targets []machine.Set
	for _, room := range a.indexesOf(rooms, &a.roomIndex, a.roomSet) {
		targets = append(targets, a.exits(room, direction))
	}
	return unionOf(targets).Minus(machine.SetOf(0))
}

// mayEnter reports whether the player may ever be in the room with an index.
func (a *valueAnalysis) mayEnter(room int) bool {
	entered, number := a.values[varRoom], a.rooms[room].number
	return a.roomIndex.index(number) == room && entered.Has(number) || room == 0 && !a.roomSet.Covers(entered)
}

// mayPrint is false only for a room's text or an author's message that is never printed.
func (a *valueAnalysis) mayPrint(id machine.TextID) bool {
	switch {
	case id == machine.NoText || id >= a.firstObjectText:
		return true
	case id >= a.firstRoomText:
		return a.mayEnter(int(id - a.firstRoomText))
	}
	n := a.messages[id].number
	return a.messageIndex.index(n) == int(id) && (a.printed.Has(n) || messageOkay <= n && n <= messageEmptyHanded)
}

// liveActions returns those of a rule's actions that may be begun.
func (a *valueAnalysis) liveActions(rule int) []action { return a.rules[rule].actions[:a.begun[rule]] }

// firstLiveRuleTo returns the first rule that may carry out an action which passes a test, or nil.
func (a *valueAnalysis) firstLiveRuleTo(test func(action) bool) *rule {
	for id, r := range a.rules {
		if slices.ContainsFunc(a.liveActions(id), test) {
			return r
		}
	}
	return nil
}
