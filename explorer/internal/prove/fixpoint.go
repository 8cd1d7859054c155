package prove

import (
	"awstest/explorer/internal/diagram"
)

// flow is a set for each point, which grows, with the history that traces need.
type flow struct {
	sets    []diagram.Set
	history [][]growth
	stamp   int
	grown   []bool
}

// growth is what a point's set was, from one moment on.
type growth struct {
	stamp int
	set   diagram.Set
}

// newFlow returns an empty flow. Only one that is traced keeps its history.
func (p *Proof) newFlow(traced bool) *flow {
	n := len(p.model.Points)
	f := &flow{sets: p.hold(), grown: make([]bool, n)}
	if traced && !p.limits.NoTraces {
		f.history, p.flows = make([][]growth, n), append(p.flows, f)
	}
	return f
}

func (p *Proof) grow(f *flow, point int32, more diagram.Set) {
	set := p.store.Union(f.sets[point], more)
	if set == f.sets[point] || p.Err() != nil {
		return
	}
	f.sets[point], f.grown[point] = set, true
	if f.history != nil {
		f.history[point] = append(f.history[point], growth{f.stamp, set})
		f.stamp++
	}
	if p.rank[point] < 0 {
		p.rankRoom(p.model.Points[point].At.Room)
	}
	if p.out[point] == nil {
		p.makeLinks(point)
	}
}

func (p *Proof) rankRoom(room int32) {
	var points []int32
	for i, point := range p.model.Points {
		if point.At.Room == room {
			points, p.rank[i] = append(points, int32(i)), len(p.rooms)
		}
	}
	p.rooms = append(p.rooms, points)
}

func (p *Proof) makeLinks(from int32) {
	p.out[from] = []*link{}
	byTarget := map[int32]*link{}
	for _, edge := range p.edgesOf(p.model.Points[from]) {
		if byTarget[edge.To] == nil {
			l := &link{from: from, to: edge.To}
			byTarget[edge.To], p.out[from], p.in[edge.To] = l, append(p.out[from], l), append(p.in[edge.To], l)
		}
		byTarget[edge.To].edges = append(byTarget[edge.To].edges, edge)
	}
	for _, l := range p.out[from] {
		l.staged[everyMove] = stagedLink{true, true, true, p.relation(l.edges)}
	}
}

// forward grows the reachable states as far as they go without another shortcut.
func (p *Proof) forward() {
	f := p.reach
	p.fixpoint(noWinding, f.grown, forwards, func(l *link, relation *diagram.Relation) {
		to := p.model.Points[l.to]
		halts := p.limits.Until != nil && p.limits.Until(&to.Key)
		if !to.Final() && !to.Detour || halts {
			p.grow(f, l.to, p.store.Image(f.sets[l.from], relation))
		}
		if halts && f.sets[l.to] != diagram.Empty {
			p.err = ErrReached
		}
	})
	// Nothing follows from a final point, so once is enough.
	for rank := 0; rank < len(p.rooms); rank++ {
		for _, point := range p.rooms[rank] {
			for _, l := range p.out[point] {
				if p.model.Points[l.to].Final() {
					p.grow(f, l.to, p.store.Image(f.sets[point], l.relation()))
				}
			}
		}
		p.maybeCollect()
	}
	clear(f.grown)
}

// backward adds to a flow the states of some sets from which allowed links lead into it.
func (p *Proof) backward(f *flow, within []diagram.Set, allowed func(*link) bool) {
	p.fixpoint(noTicking, f.grown, backwards, func(l *link, relation *diagram.Relation) {
		if f.sets[l.from] != within[l.from] && allowed(l) {
			p.grow(f, l.from, p.store.Preimage(within[l.from], relation, f.sets[l.to]))
		}
	})
}

func anyLink(*link) bool { return true }

// rescues reports whether a way to win may take a link. It may take any but a shortcut.
func (p *Proof) rescues(l *link) bool { return !p.model.Points[l.to].Detour }
