package learn

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"awstest/explorer/internal/parallel"
	"awstest/internal/machine"
)

// Config says what to learn.
type Config struct {
	Game machine.Game
	// At and Variables are where exploration starts, and Won says that the goal was reached before.
	At        machine.Point
	Variables []int
	Won       bool
	Goal      *machine.Goal // nil for none

	// Ignore holds the words never to type.
	Ignore []machine.Choice
	// Follow, if set, says which shortcuts and restarts to follow.
	Follow  func(rule machine.RuleID, room int32) bool
	Monitor Monitor
	// TypeShortcuts follows the other shortcuts too, each through a [Key.Detour].
	TypeShortcuts bool
	// TrackMessages carries the last message from point to point, for games that end some rules after it.
	TrackMessages bool

	// Relaxed follows every outcome of what is not known, where an exact model has a gap.
	// Forget lists variables for a relaxed model to leave out, so that each test of them goes both ways.
	Relaxed bool
	Forget  []machine.Var
	// Opaque lists variables of a relaxed model whose tests are learned, but not their changes.
	// Such a model is only good for [Model.Slice], which shows whether they matter.
	Opaque []machine.Var
	// Known gives values to try when the interpreter reads a variable that has too many to try all.
	Known map[machine.Var]machine.Set
	// Interpret learns nothing beforehand: MovesFrom runs the interpreter on each
	// position. That is slow, and not for several goroutines, but needs no value
	// to be foreseen, and sees computed text.
	Interpret bool
	// Keep lists variables to track, although their format says that no rule depends on them.
	Keep []machine.Var

	Workers int
	// Memory is about how many bytes the moves may take.
	Memory int64
}

// ErrTooLarge says that the game has more moves than memory allows.
var ErrTooLarge = errors.New("the game has too many moves to learn")

// variable is how the learner treats one of the game's variables.
type variable struct {
	slot      int // its place among those that live for one turn, or -1
	ignored   bool
	forgotten bool
	opaque    bool // and so also forgotten
	unsteady  bool // see Hypothetical
	domain    machine.Set
	known     machine.Set
}

// learner is what every path of one pass shares. It does not change during the pass.
type learner struct {
	Config
	world     *machine.World
	variables []variable
	// listening and dropped are the variables of a turn as it begins, and once the command no longer matters.
	listening, dropped []cell
	encodedDropped     string
	wordSlots          []int
	isGoal             []bool
	wantsText          bool

	scratches sync.Pool
	spellings spellings
	shared    *Shared
	// saves is what the passes before this one have shown of saved games.
	saves saveFacts
}

var everything = machine.Range(machine.Min, machine.Max)

func newLearner(config Config) *learner {
	world := config.Game.World()
	l := &learner{Config: config, world: world, spellings: spellings{known: map[*machine.Set]spelling{}}}
	l.variables, l.isGoal = make([]variable, len(world.Variables)), make([]bool, len(world.Texts))
	describes := slices.ContainsFunc(config.Monitor.AvoidTexts, func(text machine.TextID) bool {
		return world.Texts[text].Kind == machine.Description
	})
	if goal := config.Goal; goal != nil {
		l.wantsText = config.Interpret && goal.Computed()
		for _, text := range goal.Texts {
			l.isGoal[text] = !l.wantsText || goal.Phrase == ""
			describes = describes || world.Texts[text].Kind == machine.Description
		}
	}
	for i := range world.Variables {
		v, declared := machine.Var(i), &world.Variables[i]
		start := machine.SetOf(config.Variables[v])
		info := variable{slot: -1, domain: everything, known: start.Union(config.Known[v])}
		info.opaque = slices.Contains(config.Opaque, v)
		info.forgotten = info.opaque || slices.Contains(config.Forget, v)
		if declared.PerTurn() {
			info.slot = len(l.dropped)
			l.addToTurn(v, declared)
		} else {
			info.ignored = l.leavesOut(declared, describes) && !slices.Contains(config.Keep, v)
			if declared.Values != nil && !info.forgotten {
				info.domain = declared.Values.Union(start)
			}
		}
		l.variables[v] = info
	}
	l.encodedDropped = encodeTurn(l.dropped)
	return l
}

// leavesOut reports whether a variable makes no difference to reaching the goal, as far as its format knows.
func (l *learner) leavesOut(declared *machine.Variable, goalIsDescription bool) bool {
	if l.wantsText {
		return declared.Use == machine.Unread && declared.Kind == machine.Number
	}
	return declared.Use == machine.Unread || declared.Use == machine.ForDescriptions && !goalIsDescription
}

// tracks reports whether a variable lives from turn to turn, and is not left out.
func (l *learner) tracks(v machine.Var) bool {
	return l.variables[v].slot < 0 && !l.variables[v].ignored
}

func (l *learner) addToTurn(v machine.Var, declared *machine.Variable) {
	initial := cell{v: v, op: Assign, x: declared.Initial}
	l.dropped = append(l.dropped, initial)
	if declared.Kind == machine.Scratch {
		l.listening = append(l.listening, initial)
		return
	}
	offered := declared.Values
	for _, ignored := range l.Ignore {
		if rest := offered.Minus(ignored.Values); ignored.Var == v && len(rest) > 0 {
			offered = rest
		}
	}
	if len(offered) == 0 {
		offered = machine.SetOf(declared.Initial)
	}
	l.wordSlots = append(l.wordSlots, len(l.listening))
	l.listening = append(l.listening, cell{v: v, guard: offered})
}

func (l *learner) hasWords(turn []cell) bool {
	return len(l.wordSlots) > 0 && turn[l.wordSlots[0]].guard != nil
}

func (l *learner) follows(rule machine.RuleID, room int32) bool {
	return l.Follow != nil && l.Follow(rule, room)
}

// Learn returns the model of a game. The variables that are computed from forgotten
// ones are added to its Config.Opaque if that has any, and otherwise to its Config.Forget.
func Learn(ctx context.Context, config Config) (*Model, error) { return newLearner(config).learn(ctx) }

func (l *learner) learn(ctx context.Context) (*Model, error) {
	if l.Interpret {
		return l.interpreted(), nil
	}
	// A format only guesses the values and uses of its variables. Where the moves show it wrong, they are learned again.
	for pass := 0; ; pass++ {
		m := l.newModel()
		if err := m.learnAll(ctx); err != nil {
			return nil, err
		}
		analysis := m.analyseValues()
		corrections := []bool{l.widen(analysis, pass), l.reviewSaves(m.saveUses), l.keepNeeded(m), l.trackMessages(m)}
		if !slices.Contains(corrections, true) {
			m.finish(analysis)
			return m, nil
		}
	}
}

// mostWidenings is the number of passes that add to a wrong guess at a variable's values. The next gives the guess up.
const mostWidenings = 2

// widen makes room for the values that the analysis found, and reports whether it had to.
func (l *learner) widen(a *valueAnalysis, pass int) (widened bool) {
	for v := range l.variables {
		info := &l.variables[v]
		switch {
		case a.havocked[v] && len(l.Opaque) > 0:
			info.forgotten, info.opaque, info.domain = true, true, everything
			l.Opaque = append(slices.Clip(l.Opaque), machine.Var(v))
		case a.havocked[v]:
			info.forgotten, info.domain = true, everything
			l.Forget = append(slices.Clip(l.Forget), machine.Var(v))
		case info.domain.Covers(a.values[v]):
			continue
		case pass < mostWidenings:
			info.domain = info.domain.Union(a.values[v])
		default:
			info.domain = everything
		}
		if info.domain.Size() > mostValues {
			info.domain = everything
		}
		widened = true
	}
	return widened
}

// keepNeeded tracks the variables that were left out and turned out to matter, and reports whether there were any.
func (l *learner) keepNeeded(m *Model) (found bool) {
	for _, point := range m.Points {
		if point.Kind == Unsupported && point.Var != NoVar && l.variables[point.Var].ignored {
			l.variables[point.Var].ignored, l.Keep, found = false, append(slices.Clip(l.Keep), point.Var), true
		}
	}
	return found
}

// trackMessages turns TrackMessages on if the endings are to be told apart and one lacks its message.
// It reports whether it did.
func (l *learner) trackMessages(m *Model) bool {
	nameless := func(p *Point) bool { return p.Kind == Ending && !p.Quitting && p.Last == machine.NoText }
	if l.Goal != nil || l.TrackMessages || !slices.ContainsFunc(m.Points, nameless) {
		return false
	}
	l.TrackMessages = true
	return true
}

func (l *learner) newModel() *Model {
	m := &Model{Config: l.Config, world: l.world, learner: l, index: map[Key]int32{}, passages: map[Passage]Fact{}}
	m.Rules = make([]RuleInfo, len(l.world.Rules))
	start := keyAt(MidTurn, l.At)
	start.Won = l.Won || l.Goal != nil && l.Goal.Room != nil && l.Goal.Room.Number == l.At.Room
	switch {
	case l.At.Over():
		start.Kind = Ending
	case l.At.Waiting() && start.Won:
		start.Kind = CutShort
	case l.At.Waiting():
		start.Kind = Waiting
	}
	m.intern(&target{key: start, turn: l.dropped, actor: machine.NoRule})
	return m
}

// intern returns the number of a control point, which it adds if it is new.
func (m *Model) intern(t *target) int32 {
	point, ok := m.index[t.key]
	if !ok {
		point = int32(len(m.Points))
		m.index[t.key] = point
		m.Points = append(m.Points, &Point{Key: t.key, turn: t.turn, actor: t.actor, resume: t.resume})
	}
	return point
}

// adopt numbers the targets and passages of the moves found from a point.
func (m *Model) adopt(from *Point, found []found) []*Move {
	moves := make([]*Move, len(found))
	for i, move := range found {
		moves[i] = move.Move
		switch {
		case i > 0 && move.target == found[i-1].target:
			move.To = moves[i-1].To
		case move.key.Detour && !m.Config.TypeShortcuts:
			move.To = m.intern(&target{key: keyAt(Abandoned, machine.Point{Room: from.At.Room}), actor: machine.NoRule})
		default:
			move.To = m.intern(move.target)
		}
		if passage := (Passage{from.At.Room, m.Points[move.To].At.Room}); passage.From != passage.To {
			if _, known := m.passages[passage]; !known {
				m.passages[passage] = m.PassageFact(len(m.Passages))
				m.Passages = append(m.Passages, passage)
			}
			move.Facts = append(move.Facts, m.passages[passage])
		}
	}
	return moves
}

// learnAll learns points in waves, in parallel, and numbers their targets in a fixed order.
func (m *Model) learnAll(ctx context.Context) error {
	const widestWave = 256
	allowance := &allowance{ctx: ctx}
	allowance.bytes.Store(m.Config.Memory)
	tally, settings := newRuleTally(len(m.Rules)), m.learner.settings()
	for done := 0; done < len(m.Points); {
		wave := m.Points[done:min(len(m.Points), done+widestWave)]
		lessons := make([]*lesson, len(wave))
		parallel.Do(m.Config.Workers, len(wave), func(i int) {
			if !wave[i].Final() && allowance.err() == nil {
				lessons[i] = m.learner.study(allowance, wave[i], settings)
			}
		})
		if err := allowance.err(); err != nil {
			return err
		}
		for i, lesson := range lessons {
			if lesson != nil {
				wave[i].Moves = m.adopt(wave[i], lesson.moves)
				tally.add(wave[i].At.Room, lesson.rules)
				m.Guesses, m.saveUses = m.Guesses || lesson.guesses, m.saveUses|lesson.saveUses
			}
		}
		done += len(wave)
	}
	m.Rules = tally.infos
	m.findAutomaticRules()
	m.learnSights()
	return nil
}

// allowance is the time and memory that learning has left.
type allowance struct {
	ctx   context.Context
	bytes atomic.Int64
}

func (a *allowance) spend(move *Move) {
	const bytesPerMove, bytesPerChange, bytesPerFact = 400, 100, 4
	a.bytes.Add(-int64(bytesPerMove + bytesPerChange*len(move.Changes) + bytesPerFact*len(move.Facts)))
}

func (a *allowance) err() error {
	if a.bytes.Load() < 0 && a.ctx.Err() == nil {
		return ErrTooLarge
	}
	return a.ctx.Err()
}

func (m *Model) learnSights() {
	byRoom := map[int32]int{}
	for _, point := range m.Points {
		byRoom[point.At.Room] = 0
	}
	rooms := slices.Sorted(maps.Keys(byRoom))
	sights := make([][]*Move, len(rooms))
	parallel.Do(m.Config.Workers, len(rooms), func(i int) { sights[i] = m.learner.sights(m, rooms[i], nil) })
	for _, point := range m.Points {
		if i, _ := slices.BinarySearch(rooms, point.At.Room); point.InRoom() {
			point.Sights = sights[i]
		}
	}
}
