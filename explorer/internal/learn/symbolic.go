package learn

import (
	"slices"

	"awstest/internal/machine"
)

// cell is what a path knows of a variable. The variable began with a value in
// guard, and has since been changed by op and x, last of all by rule.
type cell struct {
	v     machine.Var
	op    Op
	rule  machine.RuleID
	x     int
	guard machine.Set
	older *cell
}

// only returns the value that the variable has now, if there is just one.
func (c *cell) only() (int, bool) {
	if c.op == Shift && c.guard.Single() {
		return c.guard[0].Lo + c.x, true
	}
	return c.x, c.op == Assign
}

func (c *cell) equal(other *cell) bool {
	return c.v == other.v && c.op == other.op && c.x == other.x && slices.Equal(c.guard, other.guard)
}

// event is a fact that a path shows, or a number that it draws.
type event struct {
	fact  Fact // or -1 for a draw
	draw  int
	older *event
}

// pathKey is the part of a path that two paths must share to be stepped together.
type pathKey struct {
	at          machine.Point
	won         bool
	leaving     leaving
	unsupported bool
	// loaded says that the turn has tried to load a game that may have been saved.
	loaded bool
}

// path is one way through the interpreter. Its lists are shared with the paths that it forked from.
type path struct {
	pathKey
	cells  *cell
	events *event
	turn   []cell        // the Word and Scratch variables
	words  []machine.Set // the commands, once the words have been dropped
	swaps  []swap        // those that are put off until the step is over
	last   machine.TextID
	// rule is the last rule that the path fired. Actor is the rule that changes are
	// put down to, which may have fired before the point at which the path began.
	rule, actor machine.RuleID
	shortcut    machine.RuleID
	// needed and gap say why an unsupported path cannot be followed.
	needed machine.Var
	gap    string
	spoken string
	// pauses says that an opaque variable has a new value, so that the next test of it must be in a new move.
	pauses bool
}

// choice is a fork within a step: the branch being taken, of how many.
type choice struct{ taken, of int }

// symbolicState is the [machine.State] of the learner. It runs a step once for each sequence of choices.
type symbolicState struct {
	*learner
	path
	memory *scratch
	// concrete, if set, gives every variable that lives between turns.
	concrete []int
	choices  []choice
	made     int
	ownsTurn bool
	frozen   path // the path as it was when it became unsupported

	// tested lists the variables that this run of the step has looked at.
	tested []machine.Var
	// readUnknown says that it has read a forgotten one, and readOpaque an opaque one.
	readUnknown, readOpaque bool
	// readLeftOut lists the variables that it has read and that are left out of the state.
	readLeftOut []machine.Var
	unread      unreadCheck
	notes       *notes
}

// mostValues is the most values that reading a variable or drawing may fork on.
const mostValues = 1024

// each runs step on a path once for each way that it can go, and gives each result to visit, until that returns false.
func (s *symbolicState) each(from *path, step func(), visit func(*path) bool) {
	s.choices = s.choices[:0]
	s.unread.reset()
	for more := true; more; more = s.nextChoice() {
		s.path, s.made, s.ownsTurn = *from, 0, false
		s.tested, s.readUnknown, s.readOpaque, s.readLeftOut = s.tested[:0], false, false, s.readLeftOut[:0]
		step()
		if s.unsupported {
			s.path = s.frozen
		}
		if s.keepsPath(from) && !visit(&s.path) {
			return
		}
	}
}

// nextChoice backtracks to the latest fork that has a branch left, and reports whether there is one.
func (s *symbolicState) nextChoice() bool {
	n := len(s.choices)
	for n > 0 && s.choices[n-1].taken+1 == s.choices[n-1].of {
		n--
	}
	s.choices = s.choices[:n]
	if n > 0 {
		s.choices[n-1].taken++
	}
	return n > 0
}

func (s *symbolicState) choose(of int) int {
	if s.unsupported || of == 1 {
		return 0
	}
	if s.made == len(s.choices) {
		s.choices = append(s.choices, choice{0, of})
	}
	s.made++
	return s.choices[s.made-1].taken
}

// giveUp marks the path as unsupported. The step runs on, but nothing that it does counts.
func (s *symbolicState) giveUp(needed machine.Var, gap string) {
	if !s.unsupported {
		s.unsupported, s.needed, s.gap, s.ownsTurn = true, needed, gap, false
		s.frozen = s.path
	}
}

func (s *symbolicState) giveUpOn(v machine.Var) {
	s.giveUp(v, "every value that "+s.world.Variables[v].Name+" can take")
}

func (s *symbolicState) Gap(reason string) { s.giveUp(NoVar, reason) }

func (s *symbolicState) cell(v machine.Var) cell {
	info := &s.variables[v]
	switch {
	case info.slot >= 0:
		return s.turn[info.slot]
	case info.ignored:
		return cell{v: v, op: Assign, x: s.Variables[v]}
	}
	for c := s.cells; c != nil; c = c.older {
		if c.v == v {
			return *c
		}
	}
	if s.concrete != nil {
		return cell{v: v, op: Assign, x: s.concrete[v], rule: machine.NoRule}
	}
	return cell{v: v, guard: info.domain, rule: machine.NoRule}
}

// look is cell for a step that is about to use the value.
func (s *symbolicState) look(v machine.Var) cell {
	s.finishSwapOf(v)
	info := &s.variables[v]
	if info.slot < 0 {
		s.tested = append(s.tested, v)
	}
	if info.ignored && s.WantsText() {
		s.giveUpOn(v) // The text would show a counter that is being left out.
	}
	return s.cell(v)
}

func (s *symbolicState) store(c cell) {
	switch info := &s.variables[c.v]; {
	case info.slot >= 0:
		if !s.ownsTurn {
			s.turn, s.ownsTurn = s.memory.cells.clone(s.turn), true
		}
		s.turn[info.slot] = c
	case !info.ignored:
		c.older = s.cells
		s.cells = s.memory.cells.add(c)
	}
}

// test forks on whether a variable is now in some spans, which it may overwrite.
func (s *symbolicState) test(v machine.Var, spans machine.Set) bool {
	c := s.look(v)
	switch {
	case s.variables[v].ignored:
		return spans.Has(c.x) != s.variesUnread(v)
	case s.variables[v].unsteady:
		return s.choose(2) == 0
	case c.op == Assign:
		return spans.Has(c.x)
	case c.op == havoc:
		s.readUnknown, s.readOpaque = s.readUnknown || s.tracks(v), s.readOpaque || s.variables[v].opaque
		return s.Guess()
	}
	meets := false
	for i, span := range spans {
		spans[i] = machine.Span{Lo: machine.Plus(span.Lo, -c.x), Hi: machine.Plus(span.Hi, -c.x)}
		meets = meets || c.guard.Meets(spans[i].Lo, spans[i].Hi)
	}
	if !meets || spans.Covers(c.guard) {
		return meets
	}
	inside := s.choose(2) == 0
	if parts := s.memory.split(c.guard, spans); inside {
		c.guard = parts.inside
	} else {
		c.guard = parts.outside
	}
	s.store(c)
	return inside
}

func (s *symbolicState) In(v machine.Var, lo, hi int) bool {
	return lo <= hi && s.test(v, machine.Set{{Lo: lo, Hi: hi}})
}

func (s *symbolicState) Either(v machine.Var, a, b int) bool {
	a, b = min(a, b), max(a, b)
	if b-a <= 1 {
		return s.In(v, a, b)
	}
	return s.test(v, machine.Set{{Lo: a, Hi: a}, {Lo: b, Hi: b}})
}

// Get forks on every value. If there are too many, it forks on those that are known to occur and gives up on the rest.
func (s *symbolicState) Get(v machine.Var) int {
	c, info := s.look(v), &s.variables[v]
	if info.ignored && s.variesUnread(v) {
		return c.x + 1
	}
	if x, ok := c.only(); ok {
		return x
	}
	if c.op == havoc {
		s.Gap(unknownNumber)
		return s.Variables[v]
	}
	values, others := c.guard, 0
	unbounded := info.slot < 0 && info.domain.Size() > mostValues && !s.world.Variables[v].Spare
	if unbounded && values.Size() > mostValues/8 {
		values = values.Intersect(info.known)
		if !values.Covers(c.guard) {
			others = 1
		}
	}
	n := s.choose(values.Size() + others)
	for _, span := range values {
		if n <= span.Hi-span.Lo {
			c.guard = machine.Range(span.Lo+n, span.Lo+n)
			s.store(c)
			return span.Lo + n + c.x
		}
		n -= span.Hi - span.Lo + 1
	}
	s.store(cell{v: v, guard: c.guard.Minus(values)})
	s.giveUpOn(v)
	return s.Variables[v]
}

func (s *symbolicState) Read(v machine.Var) (int, bool) {
	c, info := s.look(v), &s.variables[v]
	if info.ignored {
		s.readLeftOut = append(s.readLeftOut, v)
	}
	if x, ok := c.only(); ok || c.op == havoc || info.forgotten {
		s.readUnknown, s.readOpaque = s.readUnknown || !ok, s.readOpaque || !ok && info.opaque
		return x, ok && !info.ignored
	}
	return s.Get(v), true
}

// write stores a cell whose value has changed.
func (s *symbolicState) write(c cell) {
	if s.tracks(c.v) {
		s.checkWriteAfterLoad(c.v)
		c.rule = s.actor
	}
	s.store(c)
}

func (s *symbolicState) assign(v machine.Var, op Op, x int) {
	s.finishSwapOf(v)
	if c := s.cell(v); c.op != op || c.x != x {
		c.op, c.x = op, x
		s.write(c)
	}
}

func (s *symbolicState) Set(v machine.Var, x int) { s.assign(v, Assign, x) }

func (s *symbolicState) Add(v machine.Var, d int) {
	s.finishSwapOf(v)
	if c := s.cell(v); c.op != havoc && d != 0 {
		c.x += d
		s.write(c)
	}
}

const unknownNumber = "what the game does with every number that a player could type"

func (s *symbolicState) Havoc(v machine.Var) {
	// What a kept variable is computed from must be kept too.
	if len(s.readLeftOut) > 0 && slices.Contains(s.Keep, v) {
		s.giveUpOn(s.readLeftOut[0])
	}
	if s.tracks(v) && !s.variables[v].opaque {
		s.noteGuess()
	}
	s.assign(v, havoc, 0)
	s.pauses = s.pauses || s.variables[v].opaque
}

func (s *symbolicState) Guess() bool {
	s.noteGuess()
	// No guard would show that the outcome depends on the opaque variable.
	s.notes.guesses = s.notes.guesses || s.readOpaque
	return s.choose(2) == 0
}

// noteGuess is called when the step works with a value that it does not know. An exact model has a gap there.
func (s *symbolicState) noteGuess() {
	switch {
	case !s.Relaxed:
		s.Gap(unknownNumber)
	case !s.readUnknown:
		s.notes.guesses = true
	}
}

// commands returns what is known of the words typed, or nil if they have been dropped.
func (s *symbolicState) commands(turn []cell) []machine.Set {
	if !s.hasWords(turn) {
		return nil
	}
	words := s.memory.words.take(len(s.wordSlots))
	for i, slot := range s.wordSlots {
		words[i] = turn[slot].guard
	}
	return words
}

func (s *symbolicState) DropWords() {
	if words := s.commands(s.turn); words != nil {
		s.words = words
	}
	s.turn, s.ownsTurn = s.dropped, false
}

func (s *symbolicState) record(fact Fact, draw int) {
	s.events = s.memory.events.add(event{fact, draw, s.events})
}

func (s *symbolicState) drew(x int) int {
	s.record(-1, x)
	return x
}

func (s *symbolicState) Chance(percent int) bool {
	if percent >= 100 || percent > 0 && s.choose(2) == 1 {
		return s.drew(0) < percent
	}
	return s.drew(99) < percent
}

func (s *symbolicState) Draw(lo, hi int) int {
	if hi-lo >= mostValues {
		s.Gap("a random number with so many values")
	}
	return s.drew(lo + s.choose(max(hi-lo, 0)+1))
}

func (s *symbolicState) Fired(rule machine.RuleID) {
	s.rule, s.actor = rule, rule
	s.record(Fact(rule), 0)
	s.noteTests(rule)
	s.monitorRule(rule)
	switch role := s.world.Rules[rule].Role; {
	case role == machine.Shortcut && !s.follows(rule, s.at.Room):
		s.takeShortcut(rule)
	case role == machine.Quitting:
		// What was said before does not make one quitting differ from another.
		s.last = machine.NoText
	}
}

func (s *symbolicState) Say(text machine.TextID, shown string) {
	s.record(Fact(len(s.world.Rules)+int(text)), 0)
	s.monitorText(text)
	if s.leaving == staying {
		s.won = s.won || s.isGoal[text]
		if s.world.Texts[text].Kind == machine.Message {
			s.last = text
		}
	}
	s.Print(shown)
}

func (s *symbolicState) Print(shown string) {
	const mostSpoken = 1 << 16
	if s.wantsText && s.leaving == staying && len(s.spoken) < mostSpoken {
		s.spoken += shown
	}
}

func (s *symbolicState) Wants(first, last machine.TextID) bool {
	among := func(text machine.TextID) bool { return first <= text && text <= last }
	return s.wantsText || s.Goal != nil && slices.ContainsFunc(s.Goal.Texts, among) ||
		slices.ContainsFunc(s.Monitor.AvoidTexts, among)
}

// WantsText is false once the goal has been printed, since the rest of the text cannot matter.
func (s *symbolicState) WantsText() bool { return s.wantsText && !s.won && !s.spells(s.spoken) }

func (s *symbolicState) Echo(string)                         { s.Print("\x00") }
func (s *symbolicState) Typed() (string, bool)               { return "", true }
func (s *symbolicState) Notes() machine.Notes                { return nil }
func (s *symbolicState) WantsReasons() bool                  { return false }
func (s *symbolicState) Missed(machine.RuleID, string, bool) {}

func (s *symbolicState) Break(at machine.Point, _ string) machine.Point {
	return machine.Point{Room: at.Room, Stop: machine.Broken}
}
