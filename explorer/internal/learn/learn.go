package learn

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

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
	Follow func(rule machine.RuleID, room int32) bool
	// TrackMessages carries the last message from point to point, for games that end some rules after it.
	TrackMessages bool

	// Forget lists variables to leave out, so that each test of them goes both ways.
	Forget []machine.Var
	// Known gives values to try when the interpreter reads a variable that has too many to try all.
	Known map[machine.Var]machine.Set
	// Interpret learns nothing beforehand: MovesFrom runs the interpreter on each
	// position. That is slow, and not for several goroutines, but needs no value
	// to be foreseen, and sees computed text.
	Interpret bool
	// Printed lists the counters that no rule reads but computed text shows. Play gets stuck for want of any other.
	Printed []machine.Var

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
	domain    machine.Set
	known     machine.Set
}

// learner is what every path of one pass shares. Only its sync.Maps change during the pass.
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
	// storySaves and storyLoads hold the names under which the game saves and loads of its own accord, and checkpoints those in both.
	storySaves, storyLoads sync.Map
	checkpoints            map[string]bool
}

var everything = machine.Range(machine.Min, machine.Max)

func newLearner(config Config) *learner {
	world := config.Game.World()
	l := &learner{Config: config, world: world, variables: make([]variable, len(world.Variables)), isGoal: make([]bool, len(world.Texts))}
	l.checkpoints = map[string]bool{}
	describes := false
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
		info := variable{slot: -1, domain: everything, known: start.Union(config.Known[v]), forgotten: slices.Contains(config.Forget, v)}
		switch {
		case declared.PerTurn():
			info.slot = len(l.dropped)
			l.addToTurn(v, declared)
		case !l.wantsText && (declared.Use == machine.Unread || declared.Use == machine.ForDescriptions && !describes):
			info.ignored = true
		case declared.Use == machine.Unread && declared.Kind == machine.Number && !slices.Contains(config.Printed, v):
			info.ignored = true
		case declared.Values != nil && !info.forgotten:
			info.domain = declared.Values.Union(start)
		}
		l.variables[v] = info
	}
	l.encodedDropped = encodeTurn(l.dropped)
	return l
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

// commands returns what is known of the words typed, or nil if they have been dropped.
func (l *learner) commands(turn []cell) []machine.Set {
	if !l.hasWords(turn) {
		return nil
	}
	words := make([]machine.Set, len(l.wordSlots))
	for i, slot := range l.wordSlots {
		words[i] = turn[slot].guard
	}
	return words
}

func (l *learner) follows(rule machine.RuleID, room int32) bool {
	return l.Follow != nil && l.Follow(rule, room)
}

// Learn returns the model of a game. Its Config.Forget also lists the variables that are computed from forgotten ones.
func Learn(ctx context.Context, config Config) (*Model, error) {
	l := newLearner(config)
	if config.Interpret {
		return l.interpreted(), nil
	}
	// A format only guesses the values of its variables. If the moves leave them, they are learned again.
	for pass := 0; ; pass++ {
		m := l.newModel()
		if err := m.learnAll(ctx); err != nil {
			return nil, err
		}
		s := m.survey()
		if widened := l.widen(s, pass); !l.findCheckpoints() && !widened {
			m.settle(s)
			return m, nil
		}
	}
}

// findCheckpoints reports whether the last pass found any that it did not know.
func (l *learner) findCheckpoints() (found bool) {
	for key := range l.storyLoads.Range {
		name, _ := key.(string)
		if _, saved := l.storySaves.Load(name); saved && !l.checkpoints[name] {
			l.checkpoints[name], found = true, true
		}
	}
	return found
}

// widen makes room for the values that a survey found, and reports whether it had to.
func (l *learner) widen(s *survey, pass int) (widened bool) {
	for v := range l.variables {
		info := &l.variables[v]
		switch {
		case s.blurred[v]:
			info.forgotten, info.domain = true, everything
			l.Forget = append(slices.Clip(l.Forget), machine.Var(v))
		case info.domain.Covers(s.values[v]):
			continue
		case pass < 2:
			info.domain = info.domain.Union(s.values[v])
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

func (l *learner) newModel() *Model {
	m := &Model{Config: l.Config, world: l.world, learner: l, index: map[Key]int32{}, passages: map[Passage]Fact{}}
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
	m.intern(start, l.dropped)
	return m
}

func (m *Model) intern(key Key, turn []cell) int32 {
	point, ok := m.index[key]
	if !ok {
		point = int32(len(m.Points))
		m.index[key] = point
		m.Points = append(m.Points, &Point{Key: key, turn: turn})
	}
	return point
}

// adopt numbers the targets and passages of the moves found from a point.
func (m *Model) adopt(from *Point, found []found) []*Move {
	moves := make([]*Move, len(found))
	for i, move := range found {
		if moves[i] = move.Move; i > 0 && move.target == found[i-1].target {
			move.To = moves[i-1].To
		} else {
			move.To = m.intern(move.key, move.turn)
		}
		if passage := (Passage{from.At.Room, move.key.At.Room}); passage.From != passage.To {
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
	const bytesPerMove, bytesPerChange, widestWave = 400, 100, 256
	var size int64
	for done := 0; done < len(m.Points); {
		wave := m.Points[done:min(len(m.Points), done+widestWave)]
		found := make([][]found, len(wave))
		parallel.Do(m.Config.Workers, len(wave), func(i int) {
			if !wave[i].Final() && ctx.Err() == nil {
				found[i] = m.learner.explore(ctx, wave[i], nil)
			}
		})
		for i, point := range wave {
			point.Moves = m.adopt(point, found[i])
			for _, move := range point.Moves {
				size += bytesPerMove + bytesPerChange*int64(len(move.Changes))
			}
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if size > m.Config.Memory {
			return ErrTooLarge
		}
		done += len(wave)
	}
	m.learnSights()
	return nil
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
