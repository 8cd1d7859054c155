package compare

import (
	"slices"

	"awstest/internal/machine"
)

// recorder is the [machine.State] of one game for one step. It changes nothing, and records what the step would do.
type recorder struct {
	*productStep
	side int

	to     machine.Point
	writes []write
	text   []byte
	said   []machine.TextID
	rules  []machine.RuleID
	files  []fileUse
	// rolls are the draws that it asked for. Those past the product step's have not been made.
	rolls   []machine.Options
	guessed int
	gap     string
	// waits says that the game had finished its turn already.
	waits, dropsWords bool
}

// write is a change to a variable of the product.
type write struct {
	v  machine.Var
	op operation
	x  int
}

type operation uint8

const (
	adds operation = iota
	assigns
	havocs
)

func (w write) apply(s machine.State) {
	switch w.op {
	case adds:
		s.Add(w.v, w.x)
	case assigns:
		s.Set(w.v, w.x)
	case havocs:
		s.Havoc(w.v)
	}
}

type fileUse struct {
	name  string
	loads bool
}

// stepGame runs the next step of one game.
func (t *productStep) stepGame(side int) *recorder {
	r := &recorder{productStep: t, side: side, to: t.from.at[side]}
	r.waits = !t.from.notStarted[side] && !r.to.MidTurn()
	if r.waits {
		return r
	}
	if t.from.notStarted[side] && t.from.hears[side] {
		r.hear(t.from.typed)
	}
	r.to = t.games[side].Step(r, r.to)
	return r
}

func (r *recorder) hear(phrase string) {
	for _, v := range r.commands.slots[r.side] {
		r.Set(v, r.worlds[r.side].Variables[v].Initial)
	}
	r.games[r.side].Hear(r, r.from.at[r.side], phrase)
}

// written returns what the step has done so far to a variable of the product.
func (r *recorder) written(v machine.Var) write {
	if i := slices.IndexFunc(r.writes, func(w write) bool { return w.v == v }); i >= 0 {
		return r.writes[i]
	}
	return write{v: v}
}

func (r *recorder) record(w write) {
	r.writes = append(slices.DeleteFunc(r.writes, func(other write) bool { return other.v == w.v }), w)
}

// slot returns the product's word that stands for a variable, or -1 if none does or the game has overwritten it.
func (r *recorder) slot(v machine.Var) int {
	joint := r.joint[r.side][v]
	if r.world.Variables[joint].Initial != unset || r.written(joint).op != adds || r.perTurnValue(joint) != unset {
		return -1
	}
	return slices.Index(r.commands.slots[r.side], v)
}

func (r *recorder) has(v machine.Var, values machine.Set) bool {
	if slot := r.slot(v); slot >= 0 {
		return r.perTurnHas(machine.Var(slot), r.commands.encode(r.side, slot, values))
	}
	w := r.written(r.joint[r.side][v])
	values = r.renumbered[r.side][v].ofSet(values)
	switch {
	case w.op == assigns:
		return values.Has(w.x)
	case w.op == havocs:
		return r.Guess()
	case w.x != 0:
		values = values.Shift(-w.x)
	}
	return r.test(question{w.v, values})
}

func (r *recorder) In(v machine.Var, lo, hi int) bool {
	return lo <= hi && r.has(v, machine.Range(lo, hi))
}
func (r *recorder) Either(v machine.Var, a, b int) bool { return r.has(v, machine.SetOf(a, b)) }

func (r *recorder) Read(v machine.Var) (int, bool) {
	if slot := r.slot(v); slot >= 0 {
		return r.commands.decode(r.side, slot, r.perTurnValue(machine.Var(slot))), true
	}
	w := r.written(r.joint[r.side][v])
	x, known := 0, w.op == assigns
	if w.op == adds {
		x, known = r.value(w.v)
	}
	return r.renumbered[r.side][v].undo(x + w.x), known
}

func (r *recorder) Get(v machine.Var) int {
	x, known := r.Read(v)
	if !known {
		variable := &r.worlds[r.side].Variables[v]
		r.Gap("every value that " + variable.Name + " can take")
		return variable.Initial
	}
	return x
}

func (r *recorder) Set(v machine.Var, x int) {
	r.record(write{r.joint[r.side][v], assigns, r.renumbered[r.side][v].of(x)})
}

func (r *recorder) Havoc(v machine.Var) { r.record(write{v: r.joint[r.side][v], op: havocs}) }

func (r *recorder) Add(v machine.Var, d int) {
	w := r.written(r.joint[r.side][v])
	if len(r.renumbered[r.side][v]) > 0 {
		r.Set(v, r.Get(v)+d)
	} else if w.op != havocs && d != 0 {
		r.record(write{w.v, w.op, w.x + d})
	}
}

func (r *recorder) Copy(to, from machine.Var) {
	x, known := r.Read(from)
	r.setOrHavoc(to, x, known)
}

func (r *recorder) Swap(a, b machine.Var) {
	x, knowsX := r.Read(a)
	y, knowsY := r.Read(b)
	r.setOrHavoc(a, y, knowsY)
	r.setOrHavoc(b, x, knowsX)
}

func (r *recorder) setOrHavoc(v machine.Var, x int, known bool) {
	if known {
		r.Set(v, x)
	} else {
		r.Havoc(v)
	}
}

// Guess is not shared with the other game, which may be guessing at something else.
func (r *recorder) Guess() bool {
	if r.guessed == len(r.guesses[r.side]) {
		r.guesses[r.side] = append(r.guesses[r.side], r.s.Guess())
	}
	r.guessed++
	return r.guesses[r.side][r.guessed-1]
}

func (r *recorder) roll(options machine.Options) int {
	r.rolls = append(r.rolls, options)
	if len(r.rolls) > len(r.draws) {
		return options.Hi
	}
	return min(max(r.draws[len(r.rolls)-1], options.Lo), options.Hi)
}

func (r *recorder) Chance(percent int) bool {
	return r.roll(machine.Options{Hi: 99, IsChance: true, Percent: percent}) < percent
}

func (r *recorder) Draw(lo, hi int) int { return r.roll(machine.Options{Lo: lo, Hi: max(lo, hi)}) }

func (r *recorder) Say(text machine.TextID, shown string) {
	r.said = append(r.said, text)
	if r.translation {
		shown = r.textNames[r.side][text] + "\n"
	}
	r.text = append(r.text, shown...)
}

func (r *recorder) Print(shown string) {
	if r.translation {
		shown = digitsOf(shown)
	}
	r.text = append(r.text, shown...)
}

func (r *recorder) Echo(shown string) {
	if !r.translation {
		r.Print(shown)
	}
}

func (r *recorder) WantsText() bool {
	r.inText = !r.playing
	return !r.muted
}

func (r *recorder) Typed() (string, bool) {
	if r.playing {
		return r.s.Typed()
	}
	return r.from.typed, false
}

func (r *recorder) Save(name string, _ machine.Point) error {
	r.files = append(r.files, fileUse{name, false})
	return nil
}

func (r *recorder) Load(name string) (machine.Point, error) {
	r.files = append(r.files, fileUse{name, true})
	return machine.Point{}, machine.ErrNoSave
}

func (r *recorder) Break(at machine.Point, _ string) machine.Point {
	return machine.Point{Room: at.Room, Stop: machine.Broken}
}

func (r *recorder) Wants(_, _ machine.TextID) bool      { return r.WantsText() }
func (r *recorder) Gap(reason string)                   { r.gap = reason }
func (r *recorder) DropWords()                          { r.dropsWords = true }
func (r *recorder) Fired(rule machine.RuleID)           { r.rules = append(r.rules, rule) }
func (r *recorder) Notes() machine.Notes                { return nil }
func (r *recorder) WantsReasons() bool                  { return false }
func (r *recorder) WantsDifferences() bool              { return false }
func (r *recorder) Missed(machine.RuleID, string, bool) {}
func (r *recorder) Differs(string)                      {}
func (r *recorder) Restart()                            {}
