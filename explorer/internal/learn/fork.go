package learn

import (
	"slices"

	"awstest/internal/machine"
)

// cell is what a path knows of a variable: it began with a value in guard, and has since been changed by op and x.
type cell struct {
	v     machine.Var
	op    Op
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

type event struct {
	fact  Fact // or -1 for a draw
	draw  int
	older *event
}

// leaving says how far a path is still followed after a command that is not.
type leaving uint8

const (
	staying      leaving = iota
	leavingLater         // to the next pause, so that what the rule goes on to print counts as printed
	leavingNow
	restarting // by a rule of the story, which is as good as an ending
)

// marks are the part of a path that two paths must share to meet at a point.
type marks struct {
	at      machine.Point
	won     bool
	leaving leaving
	stuck   bool
}

// path is one way through the interpreter. Its lists are shared with the paths that it forked from.
type path struct {
	marks
	cells  *cell
	events *event
	turn   []cell        // the Word and Scratch variables
	words  []machine.Set // the commands, once the words have been dropped
	last   machine.TextID
	rule   machine.RuleID
	wanted machine.Var // the variable whose value a stuck path needed
	spoken string
}

// choice is a fork within a step: the branch being taken, of how many.
type choice struct{ taken, of int }

// forker is the [machine.State] of the learner. It runs a step once for each sequence of choices.
type forker struct {
	*learner
	path
	// concrete, if set, gives every variable that lives between turns.
	concrete []int
	choices  []choice
	made     int
	ownsTurn bool
	frozen   path // the path as it was when it got stuck

	// These are room for making a move.
	changes []Change
	facts   []Fact
	listed  []bool
}

// mostValues is the most values that reading a variable or drawing may fork on.
const mostValues = 1024

// each runs step on a path once for each way that it can go, and gives each result to visit, until that returns false.
func (f *forker) each(from *path, step func(), visit func(*path) bool) {
	f.choices = f.choices[:0]
	for {
		f.path, f.made, f.ownsTurn = *from, 0, false
		if step(); f.stuck {
			f.path = f.frozen
		}
		if !visit(&f.path) {
			return
		}
		n := len(f.choices)
		for n > 0 && f.choices[n-1].taken+1 == f.choices[n-1].of {
			n--
		}
		if n == 0 {
			return
		}
		f.choices = f.choices[:n]
		f.choices[n-1].taken++
	}
}

func (f *forker) choose(of int) int {
	if f.stuck || of == 1 {
		return 0
	}
	if f.made == len(f.choices) {
		f.choices = append(f.choices, choice{0, of})
	}
	f.made++
	return f.choices[f.made-1].taken
}

// stick gives up on the path. The step runs on, but nothing that it does counts.
func (f *forker) stick(v machine.Var) {
	if !f.stuck {
		f.stuck, f.wanted, f.ownsTurn = true, v, false
		f.frozen = f.path
	}
}

func (f *forker) cell(v machine.Var) cell {
	info := &f.variables[v]
	switch {
	case info.slot >= 0:
		return f.turn[info.slot]
	case info.ignored:
		return cell{v: v, op: Assign, x: f.Variables[v]}
	}
	for c := f.cells; c != nil; c = c.older {
		if c.v == v {
			return *c
		}
	}
	if f.concrete != nil {
		return cell{v: v, op: Assign, x: f.concrete[v]}
	}
	return cell{v: v, guard: info.domain}
}

// look is cell for a step that is about to use the value. Text that shows a counter which is being left out cannot be known.
func (f *forker) look(v machine.Var) cell {
	if f.wantsText && f.variables[v].ignored {
		f.stick(v)
	}
	return f.cell(v)
}

func (f *forker) store(c cell) {
	switch info := &f.variables[c.v]; {
	case info.slot >= 0:
		if !f.ownsTurn {
			f.turn, f.ownsTurn = slices.Clone(f.turn), true
		}
		f.turn[info.slot] = c
	case !info.ignored:
		f.cells = &cell{c.v, c.op, c.x, c.guard, f.cells}
	}
}

// test forks on whether a variable is now in some spans, which it may overwrite.
func (f *forker) test(v machine.Var, spans machine.Set) bool {
	c := f.look(v)
	switch c.op {
	case Assign:
		return spans.Has(c.x)
	case blur:
		return f.Guess()
	}
	meets := false
	for i, span := range spans {
		spans[i] = machine.Span{Lo: machine.Plus(span.Lo, -c.x), Hi: machine.Plus(span.Hi, -c.x)}
		meets = meets || c.guard.Meets(spans[i].Lo, spans[i].Hi)
	}
	if !meets || spans.Covers(c.guard) {
		return meets
	}
	inside := f.choose(2) == 0
	if inside {
		c.guard = c.guard.Intersect(spans)
	} else {
		c.guard = c.guard.Minus(spans)
	}
	f.store(c)
	return inside
}

func (f *forker) In(v machine.Var, lo, hi int) bool {
	return lo <= hi && f.test(v, machine.Set{{Lo: lo, Hi: hi}})
}

func (f *forker) Either(v machine.Var, a, b int) bool {
	if a, b = min(a, b), max(a, b); b-a <= 1 {
		return f.In(v, a, b)
	}
	return f.test(v, machine.Set{{Lo: a, Hi: a}, {Lo: b, Hi: b}})
}

// Get forks on every value. If there are too many it forks on those that are known to occur, and is stuck on the rest.
func (f *forker) Get(v machine.Var) int {
	c := f.look(v)
	if x, ok := c.only(); ok {
		return x
	}
	if c.op == blur {
		f.stick(NoVar)
		return f.Variables[v]
	}
	values, others := c.guard, 0
	if info := &f.variables[v]; info.slot < 0 && values.Size() > mostValues/8 && info.domain.Size() > mostValues {
		if values = values.Intersect(info.known); !values.Covers(c.guard) {
			others = 1
		}
	}
	n := f.choose(values.Size() + others)
	for _, span := range values {
		if n <= span.Hi-span.Lo {
			c.guard = machine.Range(span.Lo+n, span.Lo+n)
			f.store(c)
			return span.Lo + n + c.x
		}
		n -= span.Hi - span.Lo + 1
	}
	f.store(cell{v: v, guard: c.guard.Minus(values)})
	f.stick(v)
	return f.Variables[v]
}

func (f *forker) Read(v machine.Var) (int, bool) {
	c, info := f.look(v), &f.variables[v]
	if x, ok := c.only(); ok || c.op == blur || info.forgotten {
		return x, ok && !info.ignored
	}
	return f.Get(v), true
}

func (f *forker) change(v machine.Var, op Op, x int) {
	if c := f.cell(v); c.op != op || c.x != x {
		c.op, c.x = op, x
		f.store(c)
	}
}

func (f *forker) Set(v machine.Var, x int) { f.change(v, Assign, x) }
func (f *forker) Gap(string)               { f.stick(NoVar) }

func (f *forker) Havoc(v machine.Var) {
	if info := &f.variables[v]; len(f.Forget) == 0 && !info.ignored && info.slot < 0 {
		f.stick(NoVar)
	}
	f.change(v, blur, 0)
}

func (f *forker) Guess() bool {
	if len(f.Forget) == 0 {
		f.stick(NoVar)
	}
	return f.choose(2) == 0
}

func (f *forker) Add(v machine.Var, d int) {
	if c := f.cell(v); c.op != blur && d != 0 {
		c.x += d
		f.store(c)
	}
}

func (f *forker) DropWords() {
	if words := f.commands(f.turn); words != nil {
		f.words = words
	}
	f.turn, f.ownsTurn = f.dropped, false
}

func (f *forker) drew(x int) int {
	f.events = &event{-1, x, f.events}
	return x
}

func (f *forker) Chance(percent int) bool {
	if percent >= 100 || percent > 0 && f.choose(2) == 1 {
		return f.drew(0) < percent
	}
	return f.drew(99) < percent
}

func (f *forker) Draw(lo, hi int) int {
	if hi-lo >= mostValues {
		f.stick(NoVar)
	}
	return f.drew(lo + f.choose(max(hi-lo, 0)+1))
}

func (f *forker) Fired(rule machine.RuleID) {
	f.rule, f.events = rule, &event{Fact(rule), 0, f.events}
	switch role := f.world.Rules[rule].Role; {
	case role == machine.Shortcut && !f.follows(rule, f.at.Room):
		f.leaving = max(f.leaving, leavingLater)
	case role == machine.Quitting:
		// What was said before does not make one quitting differ from another.
		f.last = machine.NoText
	}
}

func (f *forker) Say(text machine.TextID, shown string) {
	f.events = &event{Fact(len(f.world.Rules) + int(text)), 0, f.events}
	if f.leaving == staying {
		f.won = f.won || f.isGoal[text]
		if f.world.Texts[text].Kind == machine.Message {
			f.last = text
		}
	}
	f.Print(shown)
}

func (f *forker) Print(shown string) {
	const mostSpoken = 1 << 16
	if f.wantsText && f.leaving == staying && len(f.spoken) < mostSpoken {
		f.spoken += shown
	}
}

func (f *forker) Wants(first, last machine.TextID) bool {
	if f.wantsText || f.Goal == nil {
		return f.wantsText
	}
	return slices.ContainsFunc(f.Goal.Texts, func(text machine.TextID) bool { return first <= text && text <= last })
}

func (f *forker) Echo(string)                         { f.Print("\x00") }
func (f *forker) WantsText() bool                     { return f.wantsText }
func (f *forker) Typed() (string, bool)               { return "", true }
func (f *forker) Notes() machine.Notes                { return nil }
func (f *forker) WantsReasons() bool                  { return false }
func (f *forker) Missed(machine.RuleID, string, bool) {}
func (f *forker) Differs(string)                      {}

func (f *forker) Break(at machine.Point, _ string) machine.Point {
	return machine.Point{Room: at.Room, Stop: machine.Broken}
}

func (f *forker) Save(name string, _ machine.Point) error {
	if f.rule != machine.NoRule && f.world.Rules[f.rule].Role == machine.Ordinary {
		f.storySaves.Store(name, true)
	}
	return nil
}

// Load is not followed if the player asks for it. A game that loads of its own accord finds
// nothing, and goes on; but if its own rules may have saved, there is no telling what it finds.
func (f *forker) Load(name string) (machine.Point, error) {
	switch {
	case f.hasWords(f.turn) || f.rule == machine.NoRule || f.world.Rules[f.rule].Role != machine.Ordinary:
		f.leaving = max(f.leaving, leavingLater)
	case f.Interpret || f.checkpoints[name]:
		f.stick(NoVar)
	default:
		f.storyLoads.Store(name, true)
	}
	return machine.Point{}, machine.ErrNoSave
}

func (f *forker) Restart() {
	switch {
	case f.leaving != staying || f.rule != machine.NoRule && f.follows(f.rule, f.at.Room):
	case f.rule != machine.NoRule && f.world.Rules[f.rule].Role == machine.Ordinary && !f.world.Rules[f.rule].Builtin:
		f.leaving = restarting
	default:
		f.leaving = leavingNow
	}
}
