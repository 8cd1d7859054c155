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

// inStage returns the part of a link that a stage takes.
func (p *Proof) inStage(l *link, s stage) stagedLink {
	if l.staged[s].known {
		return l.staged[s]
	}
	leftOut := p.winds
	if s == noTicking {
		leftOut = p.ticks
	}
	isLeftOut := func(edge *learn.Move) bool { return slices.ContainsFunc(edge.Changes, leftOut) }
	l.staged[s] = l.staged[everyMove]
	if slices.ContainsFunc(l.edges, isLeftOut) {
		l.staged[s] = stagedLink{known: true}
		if edges := slices.DeleteFunc(slices.Clone(l.edges), isLeftOut); len(edges) > 0 {
			l.staged[s].usable, l.staged[s].relation = true, p.relation(edges)
		}
	}
	return l.staged[s]
}

// schedule is the order in which a fixpoint takes the links of one strongly connected part of the map.
//
// It tours the part with the moves of one stage, and takes the other moves only when nothing else is left to do.
// Long turns come after those, and the links that leave the part last of all.
type schedule struct {
	*tour
	stage                   stage
	follow                  func(*link, *diagram.Relation)
	unstaged, long, leaving postponed
}

// fixpoint calls follow for the links of each point that has grown, until none has.
func (p *Proof) fixpoint(first stage, grown []bool, d direction, follow func(*link, *diagram.Relation)) {
	for p.Err() == nil {
		part, found := p.firstGrownPart(grown, d)
		if !found {
			return
		}
		s := &schedule{follow: follow}
		s.tour = &tour{Proof: p, part: part, direction: d, grown: grown, follow: s.take}
		s.finish(first)
	}
}

func (s *schedule) finish(first stage) {
	// A timer that is wound or ticks all the time would take a round for each turn.
	const maxRounds = 6
	for s.isUnfinished() {
		for round := 1; s.isUnfinished(); round++ {
			s.stage = first
			if round > maxRounds {
				s.stage = everyMove
			}
			s.saturate()
			s.catchUp(&s.unstaged)
		}
		s.catchUp(&s.long)
	}
	s.catchUp(&s.leaving)
}

func (s *schedule) take(l *link) {
	from, to := l.end(!s.direction), l.end(s.direction)
	switch {
	case s.partOf(to) != s.part:
		s.leaving.add(l)
	case s.inLongTurn[to] && !s.inLongTurn[from]:
		s.long.add(l)
	default:
		part := s.inStage(l, s.stage)
		if part.usable {
			s.follow(l, part.relation)
		}
		if !part.whole {
			s.unstaged.add(l)
		}
	}
}

// postponed is a set of links.
type postponed map[*link]bool

func (p *postponed) add(l *link) {
	if *p == nil {
		*p = postponed{}
	}
	(*p)[l] = true
}

// catchUp follows some postponed links with all their moves, and empties the set.
func (s *schedule) catchUp(links *postponed) {
	for rank := 0; rank < len(s.rooms) && len(*links) > 0; rank++ {
		if !s.isInPart(rank) {
			continue
		}
		for _, point := range s.rooms[rank] {
			for _, l := range s.linksAt(point, s.direction) {
				if (*links)[l] {
					s.follow(l, l.relation())
				}
			}
		}
		s.maybeCollect()
	}
	clear(*links)
}
