package prove

import (
	"slices"

	"awstest/explorer/internal/diagram"
	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// stage says which moves a fixpoint takes.
//
// Most of the work of a proof is scattering the objects over the rooms. While a
// timer runs, how far they have got is tied to its value, and such sets are
// large. So going forwards, the objects are scattered before any timer is
// wound up; and going backwards, before any has ticked.
type stage int

const (
	everyMove stage = iota
	noWinding
	noTicking
	stages
)

func (p *Proof) isCounter(c learn.Change) bool {
	v := p.model.Variable(c.Level)
	return v.Kind == machine.Number && !v.Bookkeeping
}

func (p *Proof) winds(c learn.Change) bool {
	return c.Op == learn.Assign && c.X != 0 && p.isCounter(c)
}

func (p *Proof) ticks(c learn.Change) bool { return c.Op == learn.Shift && c.X != 0 && p.isCounter(c) }

// inStages saturates with the moves of one stage, and takes the others only when nothing else is left to do.
// Long turns come last of all.
func (p *Proof) inStages(first stage, grown []bool, d direction, follow func(*link, *diagram.Relation)) {
	followAll := func(l *link) { follow(l, l.relation()) }
	p.longTurnsLast(grown, d, followAll, func(postponed func(*link) bool) {
		// A timer that is wound or ticks all the time would take a round for each turn.
		const maxRounds = 6
		rounds := 0
		p.inRounds(grown, d, followAll, func(postpone func(*link)) {
			stage := first
			if rounds++; rounds > maxRounds {
				stage = everyMove
			}
			p.saturate(grown, d, func(l *link) {
				if postponed(l) {
					return
				}
				if l.usable[stage] {
					follow(l, l.staged[stage])
				}
				if !l.usable[stage] || l.staged[stage] != l.relation() {
					postpone(l)
				}
			})
		})
	})
}

// longTurnsLast runs a fixpoint that asks of each link whether it is postponed. Those into long turns are.
func (p *Proof) longTurnsLast(grown []bool, d direction, follow func(*link), fixpoint func(func(*link) bool)) {
	p.inRounds(grown, d, follow, func(postpone func(*link)) {
		fixpoint(func(l *link) bool {
			enters := p.inLongTurn[l.end(d)] && !p.inLongTurn[l.end(!d)]
			if enters {
				postpone(l)
			}
			return enters
		})
	})
}

// inRounds runs a fixpoint and then follows the links that it has postponed, until no set grows.
func (p *Proof) inRounds(grown []bool, d direction, follow func(*link), fixpoint func(postpone func(*link))) {
	for slices.Contains(grown, true) && p.Err() == nil {
		postponed := map[*link]bool{}
		fixpoint(func(l *link) { postponed[l] = true })
		for rank := 0; rank < len(p.rooms); rank++ {
			for _, point := range p.rooms[rank] {
				for _, l := range p.linksAt(point, d) {
					if postponed[l] {
						follow(l)
					}
				}
			}
			p.maybeCollect()
		}
	}
}
