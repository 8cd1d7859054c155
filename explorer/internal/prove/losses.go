package prove

import (
	"math"
	"slices"

	"awstest/explorer/internal/diagram"
	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// Losses is the reachable states, divided by whether they can win.
type Losses struct {
	*Proof
	// escaping holds the lost states from which the player can leave the room or end the game.
	winning, lost, escaping []diagram.Set

	// turn is one turn on from the winning states. The lost ones among its arrivals are repairable or not.
	turn                    *flow
	repairable, irreparable []diagram.Set
	last                    *diagram.Set
	losing                  map[[2]int32]bool
}

// Solve finds the states that can reach a point at which the game is won. Check Err afterwards.
func (p *Proof) Solve(won func(*learn.Key) bool) *Losses {
	l := &Losses{Proof: p, winning: p.hold(), lost: p.hold(), escaping: p.hold(), losing: map[[2]int32]bool{}}
	for i, point := range p.model.Points {
		if won(&point.Key) {
			l.winning[i] = p.reach.sets[i]
		}
	}
	p.backward(l.winning, p.reach.sets, nil)
	for point := range l.lost {
		l.lost[point] = p.store.Minus(p.reach.sets[point], l.winning[point])
	}
	if l.Any() {
		l.findEscapes()
	}
	return l
}

func (l *Losses) findEscapes() {
	escapes := func(k *link) bool { return l.model.Points[k.to].Escapes(l.model.Points[k.from].At.Room) }
	for point, links := range l.out {
		for _, k := range links {
			if l.escaping[point] != l.lost[point] && escapes(k) {
				l.escaping[point] = l.store.Union(l.escaping[point], l.store.Preimage(l.lost[point], k.relation(), l.reach.sets[k.to]))
			}
		}
		l.tidy()
	}
	l.backward(l.escaping, l.lost, func(k *link) bool { return !escapes(k) })
}

// Any implements [learn.Losses].
func (l *Losses) Any() bool {
	for point := range l.points(learn.Waiting) {
		if l.lost[point] != diagram.Empty {
			return true
		}
	}
	return false
}

// Lost implements [learn.Judge].
func (l *Losses) Lost(at machine.Point, variables []int) bool {
	position, ok := l.model.Locate(at, variables)
	return ok && l.store.Has(l.lost[position.Point], position.Values)
}

// DeadEnd implements [learn.Judge].
func (l *Losses) DeadEnd(at machine.Point, variables []int) bool {
	position, _ := l.model.Locate(at, variables)
	return l.Lost(at, variables) && !l.store.Has(l.escaping[position.Point], position.Values)
}

// Repairs implements [learn.Judge].
func (l *Losses) Repairs(at machine.Point, variables []int, v machine.Var) machine.Set {
	position, located := l.model.Locate(at, variables)
	level, kept := l.model.Level(v)
	if !located || !kept {
		return nil
	}
	return l.store.Alternatives(l.winning[position.Point], position.Values, level)
}

// findLosingTurns takes the winning states one turn on.
func (l *Losses) findLosingTurns() {
	l.turn, l.repairable, l.irreparable = l.newFlow(), l.hold(), l.hold()
	l.turn.arrivals = l.hold()
	for point := range l.points(learn.Waiting) {
		l.grow(l.turn, point, l.winning[point])
	}
	if l.model.Points[0].Kind == learn.MidTurn {
		l.grow(l.turn, 0, l.store.Intersect(l.winning[0], l.store.Single(l.model.Start)))
	}
	for _, history := range l.turn.history {
		for i := range history {
			history[i].stamp = 0
		}
	}
	l.turn.stamp++
	l.forward(l.turn)
	for point := range l.points(learn.Waiting) {
		losing := l.store.Intersect(l.turn.arrivals[point], l.lost[point])
		l.repairable[point] = l.store.Near(losing, l.winning[point], diagram.AnyLevel)
		l.irreparable[point] = l.store.Minus(losing, l.repairable[point])
	}
}

// Next implements [learn.Losses].
func (l *Losses) Next() (learn.Trail, bool) {
	if l.turn == nil {
		l.findLosingTurns()
	}
	for _, sets := range [][]diagram.Set{l.repairable, l.irreparable} {
		for point := range l.points(learn.Waiting) {
			if sets[point] == diagram.Empty || l.Err() != nil {
				continue
			}
			l.last = &sets[point]
			backwards := []learn.Position{l.pick(point, sets[point], nil)}
			for stamp := math.MaxInt; stamp > 0; stamp = l.stampOf(l.turn, backwards[len(backwards)-1]) {
				backwards = append(backwards, l.before(l.turn, backwards[len(backwards)-1], stamp))
			}
			return l.trailTo(backwards...), true
		}
	}
	return learn.Trail{}, false
}

// Explain implements [learn.Losses].
func (l *Losses) Explain(v machine.Var, values machine.Set) {
	level, kept := l.model.Level(v)
	if !kept {
		return
	}
	having := l.store.Join([][]learn.Change{{{Level: level, Guard: values}}})
	for point := range l.points(learn.Waiting) {
		explained := l.store.Near(l.store.Image(l.repairable[point], having), l.winning[point], level)
		if explained != diagram.Empty {
			l.repairable[point] = l.store.Minus(l.repairable[point], explained)
			l.irreparable[point] = l.store.Minus(l.irreparable[point], l.store.Image(l.irreparable[point], having))
		}
	}
	l.tidy()
}

// Dismiss implements [learn.Losses].
func (l *Losses) Dismiss() { *l.last = diagram.Empty }

// Through implements [learn.Losses].
func (l *Losses) Through(point int32, move *learn.Move) (learn.Trail, bool) {
	if !l.canLose(point, move.To) {
		return learn.Trail{}, false
	}
	cases := l.model.Cases(move)
	if len(cases) == 0 {
		return learn.Trail{}, false
	}
	from := l.store.Preimage(l.winning[point], l.store.Join(cases), l.lost[move.To])
	if from == diagram.Empty || l.Err() != nil {
		return learn.Trail{}, false
	}
	trail := l.trailTo(l.pick(point, from, nil))
	trail.Then = move
	return trail, true
}

// canLose reports whether any move between two points loses the game.
func (l *Losses) canLose(from, to int32) bool {
	loses, known := l.losing[[2]int32{from, to}]
	if i := slices.IndexFunc(l.out[from], func(k *link) bool { return k.to == to }); !known && i >= 0 {
		l.tidy()
		loses = l.store.Preimage(l.winning[from], l.out[from][i].relation(), l.lost[to]) != diagram.Empty
		l.losing[[2]int32{from, to}] = loses
	}
	return loses
}

// DeadEnds implements [learn.Losses].
func (l *Losses) DeadEnds() []learn.Trail {
	var trails []learn.Trail
	lastRank := -1
	for point := range l.points(learn.Waiting) {
		if trapped := l.store.Minus(l.lost[point], l.escaping[point]); trapped != diagram.Empty && l.rank[point] != lastRank && l.Err() == nil {
			trails, lastRank = append(trails, l.trailTo(l.pick(point, trapped, nil))), l.rank[point]
		}
	}
	return trails
}
