package compare

import (
	"slices"
	"sync"

	"awstest/internal/findings"
	"awstest/internal/machine"
)

// product is the product of two games: a [machine.Game] that gives each command to both,
// and fires a [mark] wherever they part. So the solver can explore it like any other game.
//
// The two share each variable that they have in common, which keeps the product as small as
// one game. If they give one of them different values, the old game's value stands.
type product struct {
	*editions
	world    machine.World
	commands *commands
	// joint gives the product's variable for each variable of each game.
	joint [2][]machine.Var
	// shared says which of the product's variables both games use.
	shared []bool
	// domains are the values that each is supposed to have. A step that leaves them fires the mark of allValues.
	domains []machine.Set
	// heard is 1 if real play has parsed the command already.
	heard  machine.Var
	first  pair
	policy policy

	// allowsOtherRooms lets the games go on in different rooms, as long as they say the same.
	allowsOtherRooms bool

	pivots sync.Map // from a situation to a *question
	lock   sync.RWMutex
	pairs  []pair
	pairID map[pair]int32
}

// policy says what follows a turn that visibly differs, and gives a shared variable different values.
// A turn that does so unseen always marks the variable, so that it can be split.
type policy uint8

const (
	// followOld goes on with the old game's value. That finds the most, but a route may fail in the new game.
	followOld policy = iota
	// stopThere ends play, so that every route is one of both real games.
	stopThere
	// splitToo marks the variable. That makes the product exact in the end, and may double its variables.
	splitToo
)

// pair is a control point of the product.
type pair struct {
	at [2]machine.Point
	// notStarted says that a game has still to take the first step of the turn.
	notStarted [2]bool
	// hears says that it must first parse the typed phrase, and dropped that it has no more use for the words.
	hears, dropped [2]bool
	typed          string
	// differed says that the turn has shown a difference.
	differed bool
	// diverged lists, as runes, the shared variables that the turn has given different values without showing it.
	diverged string
	// lonePauses counts the pauses that one game has passed without the other.
	lonePauses int8
}

// maxLonePauses is the number of pauses after which a game is taken to be in a loop that the other is not in.
const maxLonePauses = 8

// These pseudo-variables stand for assumptions that the product makes. Splitting one gives its assumption up.
const (
	// theRoom is split to let the games go on in different rooms.
	theRoom = -1
	// allValues is split to stop trusting what the formats guess of their variables' values.
	allValues = -2
)

// unset is the value of a game's own copy of a word, until the game writes to it.
const unset = machine.Min + 1

// newLockstep joins two games. Each keeps its own copy of the old game's variables that are split.
func newLockstep(e *editions, c *commands, split map[machine.Var]bool, p policy) *product {
	l := &product{editions: e, commands: c, policy: p, allowsOtherRooms: split[theRoom], pairID: map[pair]int32{}}
	old := e.worlds[before]
	l.world = machine.World{Format: old.Format, Idle: old.Idle, First: old.First, Rooms: old.Rooms}
	l.world.Variables, l.shared = slices.Clone(c.variables), make([]bool, len(c.variables))
	l.heard = l.add(machine.Variable{Name: "the command's being parsed", Kind: machine.Scratch})
	for side, world := range e.worlds {
		row := machine.NewRow(world)
		l.first.at[side] = e.games[side].Start(row, world.First)
		for v, variable := range world.Variables {
			renumbered := e.renumbered[side][v]
			variable.Initial, variable.Values = renumbered.of(row.Values[v]), renumbered.ofSet(variable.Values)
			twin := e.variableTwin[side][v]
			if side == after && twin >= 0 && !split[machine.Var(twin)] && l.canShare(l.joint[before][twin], variable) {
				l.share(l.joint[before][twin], variable)
				l.joint[side] = append(l.joint[side], l.joint[before][twin])
				continue
			}
			if variable.Kind == machine.Word {
				variable = machine.Variable{Name: variable.Name, Kind: machine.Scratch, Initial: unset}
			}
			l.joint[side] = append(l.joint[side], l.add(variable))
		}
	}
	l.domains = slices.Repeat([]machine.Set{everything}, len(l.shared))
	for v, variable := range l.world.Variables {
		if variable.Values != nil && variable.Kind != machine.Number && !variable.PerTurn() && !split[allValues] {
			l.domains[v] = variable.Values.Union(machine.SetOf(variable.Initial))
		}
	}
	l.declareRules()
	return l
}

func (l *product) add(variable machine.Variable) machine.Var {
	l.world.Variables, l.shared = append(l.world.Variables, variable), append(l.shared, false)
	return machine.Var(len(l.shared) - 1)
}

// canShare reports whether a variable of the product can stand for one of the new game too.
func (l *product) canShare(v machine.Var, variable machine.Variable) bool {
	joint := &l.world.Variables[v]
	return !variable.PerTurn() && !joint.PerTurn() && joint.Initial == variable.Initial
}

func (l *product) share(v machine.Var, variable machine.Variable) {
	joint := &l.world.Variables[v]
	if joint.Values != nil {
		joint.Values = joint.Values.Union(variable.Values)
	}
	joint.Use, l.shared[v] = min(joint.Use, variable.Use), true
}

// declareRules gives the product the old game's rules, and then one for each mark.
func (l *product) declareRules() {
	for _, rule := range l.worlds[before].Rules {
		if rule.Role == machine.Shortcut {
			rule.Role = machine.Ordinary // A player can type it, so it is followed.
		}
		rule.Prints = nil
		l.world.Rules = append(l.world.Rules, rule)
	}
	l.world.Rules = append(l.world.Rules, make([]machine.Rule, len(l.marks))...)
}

func (l *product) ruleOf(m mark) machine.RuleID {
	return machine.RuleID(len(l.worlds[before].Rules) + l.markIndex[m])
}

func (l *product) point(p pair, stop machine.Stop) machine.Point {
	l.lock.Lock()
	defer l.lock.Unlock()
	id, known := l.pairID[p]
	if !known {
		id = int32(len(l.pairs))
		l.pairID[p], l.pairs = id, append(l.pairs, p)
	}
	return machine.Point{Room: p.at[before].Room, Stop: stop, Item: id}
}

func (l *product) pairAt(at machine.Point) pair {
	l.lock.RLock()
	defer l.lock.RUnlock()
	return l.pairs[at.Item]
}

func (l *product) World() *machine.World { return &l.world }

func (l *product) Start(machine.State, int32) machine.Point {
	return l.point(l.first, machine.Running)
}

func (l *product) Step(s machine.State, at machine.Point) machine.Point {
	t := &productStep{product: l, s: s, from: l.pairAt(at)}
	_, t.playing = s.(*machine.Row)
	if at.Waiting() {
		offered := t.beginTurn()
		if !offered {
			return machine.Point{Room: at.Room, Stop: machine.Unoffered}
		}
	}
	return t.commit(t.decide())
}

// beginTurn settles how each game learns of the command. It reports whether the command is on offer.
func (t *productStep) beginTurn() bool {
	t.from.notStarted = [2]bool{true, true}
	if t.s.In(t.heard, 1, 1) || t.commands.sharesWords(t.from.at) {
		return true
	}
	driver := t.s.Get(t.commands.driver)
	if !t.perTurnHas(0, t.commands.offered[driver]) || t.stepGame(driver).to.Stop == machine.Unoffered {
		return false
	}
	t.from.hears[1-driver] = true
	t.from.typed = t.commands.phrase(driver, t.from.at[driver], t.s.Get(0))
	return true
}

// commit carries out an outcome on the product's state.
func (t *productStep) commit(o outcome) machine.Point {
	s := t.s
	if o.gap != "" {
		s.Gap(o.gap)
	}
	for _, m := range o.marks {
		s.Fired(t.ruleOf(m))
	}
	for _, rule := range o.rules {
		s.Fired(rule)
	}
	for _, use := range o.files {
		// The learner only notes these, to tell whether loading leaves a gap.
		if use.loads {
			_, _ = s.Load(use.name)
		} else {
			_ = s.Save(use.name, machine.Point{})
		}
	}
	for _, w := range o.writes {
		if domain := t.domains[w.v]; !domain.Covers(everything) && (w.op != assigns || !domain.Has(w.x)) {
			s.Fired(t.ruleOf(mark{aVariable, before, allValues}))
		}
		w.apply(s)
	}
	if o.to.dropped == [2]bool{true, true} && t.from.dropped != o.to.dropped {
		s.DropWords()
	}
	if o.stop == machine.Exit || o.stop == machine.Unoffered {
		return machine.Point{Room: t.from.at[before].Room, Stop: o.stop}
	}
	return t.point(o.to, o.stop)
}

func (l *product) Split(line string) []string { return []string{line} }

func (l *product) Hear(s machine.State, at machine.Point, phrase string) {
	t := &productStep{product: l, s: s, from: l.pairAt(at), playing: true}
	for side, typed := range l.commands.inBoth(t.from.at, phrase) {
		r := &recorder{productStep: t, side: side}
		r.hear(typed)
		for _, w := range r.writes {
			w.apply(s)
		}
	}
	s.Set(l.heard, 1)
}

func (l *product) Spell(at machine.Point, words []machine.Set) (string, int) {
	return l.commands.spell(l.pairAt(at).at, words)
}

// The product has no words, objects or faults of its own.

func (l *product) Meanings(string) []machine.Choice                   { return nil }
func (l *product) Give(machine.State, int)                            {}
func (l *product) Trace(machine.State, machine.Point) ([]byte, error) { return []byte("{}"), nil }
func (l *product) Lint() []findings.Finding                           { return nil }
func (l *product) Where(machine.State, machine.Point, int) machine.Whereabouts {
	return machine.Elsewhere
}
