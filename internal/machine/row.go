package machine

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
)

// Detail is how much of a turn a [Row] records.
type Detail uint8

// Each level of detail includes the one before.
const (
	Silent Detail = iota
	WithText
	WithReasons
)

// Miss is a rule that was tried and did not fire.
type Miss struct {
	Rule RuleID
	Test string
	Near bool
}

// Log is what has happened since [Row.Begin].
type Log struct {
	Output   []byte
	Spoken   []byte // Output, with a NUL in place of each echo of the player
	Rules    []RuleID
	Texts    []TextID
	Rooms    []int32 // each room entered, even in passing
	Draws    []int
	Misses   []Miss
	Warnings []string
	// These are kept only with text. RuleOffsets has the length of Output as each of Rules fired,
	// and Options has, for each of Draws, the numbers that could have come instead.
	RuleOffsets []int
	Options     []Options
	Interludes  []Interlude
	// Fault is why the game broke, and Culprit the rule that broke it.
	Fault   string
	Culprit RuleID
	// Left says that the game restarted or tried to load a saved game. Restarted says that it was a restart.
	Left, Restarted bool
	// Err is a failure that is not the game's: a draw that does not fit, or a save that was not written.
	Err error
}

// Options are the numbers that one random draw could give, from Lo to Hi.
// In a percentage test (IsChance), all that matters is whether the number is below Percent.
type Options struct {
	Lo, Hi   int
	IsChance bool
	Percent  int
}

// Others yields one number for each outcome that the draw did not have.
func (o Options) Others(drawn int) iter.Seq[int] {
	return func(yield func(int) bool) {
		if o.IsChance {
			other := o.Lo
			if drawn < o.Percent {
				other = o.Hi
			}
			if other < o.Percent != (drawn < o.Percent) {
				yield(other)
			}
			return
		}
		for x := o.Lo; x <= o.Hi; x++ {
			if x != drawn && !yield(x) {
				return
			}
		}
	}
}

// Saved is a saved game.
type Saved struct {
	Values []int
	Notes  Notes
	At     Point
}

// Store keeps saved games.
type Store interface {
	Save(world *World, name string, saved Saved) error
	Load(world *World, name string) (Saved, error)
}

// Row is the [State] of real play: a value for each variable.
type Row struct {
	Values []int
	Dice   Dice
	Detail Detail
	Store  Store // nil saves nothing
	Log    Log
	// Watchful asks for the warnings of a turn even when its text is not wanted.
	Watchful bool
	// MostSteps, if not 0, stands in for MaxSteps.
	MostSteps int

	world    *World
	perTurn  []Var
	notes    Notes
	phrase   string
	more     bool
	restarts int
}

// NewRow returns the initial state of a world.
func NewRow(world *World) *Row {
	r := &Row{notes: Notes{}}
	values := make([]int, len(world.Variables))
	for v := range world.Variables {
		values[v] = world.Variables[v].Initial
	}
	r.Adopt(world, values)
	r.Begin()
	return r
}

// Adopt makes the row hold the variables of a world.
func (r *Row) Adopt(world *World, values []int) {
	r.world, r.Values, r.perTurn = world, values, nil
	for v := range world.Variables {
		if world.Variables[v].PerTurn() {
			r.perTurn = append(r.perTurn, Var(v))
		}
	}
}

// Clone returns an independent copy with an empty log.
func (r *Row) Clone() *Row {
	c := &Row{}
	c.CopyFrom(r)
	return c
}

// CopyFrom makes r a copy of another row, with an empty log, in the memory that r has.
func (r *Row) CopyFrom(other *Row) {
	values, log := r.Values, r.Log
	*r = *other
	r.Values, r.Log, r.notes = append(values[:0], other.Values...), log, nil
	if len(other.notes) > 0 {
		r.notes = maps.Clone(other.notes)
	}
	r.Begin()
}

// Begin empties the log, and keeps its memory.
func (r *Row) Begin() {
	l := &r.Log
	l.Output, l.Spoken, l.Rules, l.Texts, l.Rooms = l.Output[:0], l.Spoken[:0], l.Rules[:0], l.Texts[:0], l.Rooms[:0]
	l.Draws, l.Misses, l.Warnings = l.Draws[:0], l.Misses[:0], l.Warnings[:0]
	l.RuleOffsets, l.Options, l.Interludes = l.RuleOffsets[:0], l.Options[:0], l.Interludes[:0]
	l.Fault, l.Culprit, l.Left, l.Restarted, l.Err = "", NoRule, false, false, nil
}

func (r *Row) In(v Var, lo, hi int) bool   { x := r.Values[v]; return lo <= x && x <= hi }
func (r *Row) Either(v Var, a, b int) bool { x := r.Values[v]; return x == a || x == b }
func (r *Row) Get(v Var) int               { return r.Values[v] }
func (r *Row) Read(v Var) (int, bool)      { return r.Values[v], true }
func (r *Row) Havoc(Var)                   {}
func (r *Row) Gap(string)                  {}
func (r *Row) Guess() bool                 { return false }
func (r *Row) Set(v Var, x int)            { r.Values[v] = x }
func (r *Row) Add(v Var, d int)            { r.Values[v] += d }
func (r *Row) Copy(to, from Var)           { r.Values[to] = r.Values[from] }
func (r *Row) Swap(a, b Var)               { r.Values[a], r.Values[b] = r.Values[b], r.Values[a] }
func (r *Row) WantsText() bool             { return r.Detail >= WithText }
func (r *Row) Wants(_, _ TextID) bool      { return r.Detail >= WithText }
func (r *Row) WantsReasons() bool          { return r.Detail >= WithReasons }
func (r *Row) Typed() (string, bool)       { return r.phrase, r.more }
func (r *Row) Restart()                    { r.Log.Left, r.Log.Restarted, r.restarts = true, true, r.restarts+1 }

func (r *Row) Fired(rule RuleID) {
	r.Log.Rules = append(r.Log.Rules, rule)
	if r.WantsText() {
		r.Log.RuleOffsets = append(r.Log.RuleOffsets, len(r.Log.Output))
	}
}

func (r *Row) Notes() Notes {
	if r.notes == nil {
		r.notes = Notes{}
	}
	return r.notes
}

func (r *Row) DropWords() {
	for _, v := range r.perTurn {
		r.Values[v] = r.world.Variables[v].Initial
	}
}

func (r *Row) Chance(percent int) bool {
	return r.roll(Options{Hi: 99, IsChance: true, Percent: percent}) < percent
}

func (r *Row) Draw(lo, hi int) int { return r.roll(Options{Lo: lo, Hi: max(lo, hi)}) }

func (r *Row) roll(options Options) int {
	given, lo, hi := r.Dice.Given, options.Lo, options.Hi
	x, ok := r.Dice.roll(lo, hi, options.IsChance)
	if r.WantsText() {
		r.Log.Options = append(r.Log.Options, options)
	}
	if !ok && r.Log.Err == nil {
		r.Log.Err = fmt.Errorf("the draw %d does not fit: the game needs a number from %d to %d here", given[0], lo, hi)
	}
	r.Log.Draws = append(r.Log.Draws, x)
	return x
}

func (r *Row) Say(text TextID, shown string) {
	r.Log.Texts = append(r.Log.Texts, text)
	r.Print(shown)
}

func (r *Row) Print(shown string) {
	if r.Detail >= WithText && len(r.Log.Output) < maxOutput {
		r.Log.Output = append(r.Log.Output, shown...)
		r.Log.Spoken = append(r.Log.Spoken, shown...)
	}
}

func (r *Row) Echo(shown string) {
	if r.Detail >= WithText && len(r.Log.Output) < maxOutput {
		r.Log.Output = append(r.Log.Output, shown...)
		r.Log.Spoken = append(r.Log.Spoken, 0)
	}
}

func (r *Row) Missed(rule RuleID, test string, near bool) {
	r.Log.Misses = append(r.Log.Misses, Miss{rule, test, near})
}

func (r *Row) WantsDifferences() bool { return r.Watchful || r.WantsText() }

func (r *Row) Differs(how string) {
	if !slices.Contains(r.Log.Warnings, how) {
		r.Log.Warnings = append(r.Log.Warnings, how)
	}
}

func (r *Row) Break(at Point, cause string) Point {
	r.Log.Fault = cause
	if n := len(r.Log.Rules); n > 0 {
		r.Log.Culprit = r.Log.Rules[n-1]
	}
	return Point{Room: at.Room, Stop: Broken}
}

func (r *Row) Save(name string, at Point) error {
	if r.Store == nil {
		return nil
	}
	err := r.Store.Save(r.world, name, Saved{slices.Clone(r.Values), maps.Clone(r.notes), at})
	if err != nil {
		r.Log.Err = err
	}
	return err
}

func (r *Row) Load(name string) (Point, error) {
	r.Log.Left = true
	if r.Store == nil {
		return Point{}, ErrNoSave
	}
	saved, err := r.Store.Load(r.world, name)
	if err != nil {
		if !errors.Is(err, ErrNoSave) {
			r.Log.Err = err
		}
		return Point{}, err
	}
	for v, x := range saved.Values {
		if !r.world.Variables[v].PerTurn() {
			r.Values[v] = x
		}
	}
	r.notes = maps.Clone(saved.Notes)
	return saved.At, nil
}
