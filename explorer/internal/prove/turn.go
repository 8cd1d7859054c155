package prove

import (
	"maps"
	"slices"

	"awstest/explorer/internal/diagram"
	"awstest/explorer/internal/learn"
)

// pointSets holds a set for some points. A collection does not keep them.
type pointSets map[int32]diagram.Set

func (s pointSets) points() []int32 { return slices.Sorted(maps.Keys(s)) }

// add reports whether a point's set grew.
func (s pointSets) add(store *diagram.Store, point int32, more diagram.Set) bool {
	set := store.Union(s[point], more)
	if set == s[point] || set == diagram.Empty {
		return false
	}
	s[point] = set
	return true
}

// turnGraph is every way in which one turn can go from some states at one point.
type turnGraph struct {
	*Proof
	source int32
	// passing holds the states at the source and in the middle of the turn, and ends those at the prompts after it.
	passing, ends pointSets
	// links holds the links that are taken, by the point that they leave.
	links map[int32][]*turnLink
}

// turnLink is a link with only some of its edges.
type turnLink struct {
	from, to int32
	edges    []*learn.Move
	relation *diagram.Relation
}

// newTurnGraph plays a turn. Narrow returns what is left of an edge to take, or nil.
func (p *Proof) newTurnGraph(source int32, states diagram.Set, narrow func(*learn.Move) *learn.Move) *turnGraph {
	g := &turnGraph{Proof: p, source: source, passing: pointSets{source: states}, ends: pointSets{},
		links: map[int32][]*turnLink{}}
	for due := []int32{source}; len(due) > 0 && p.Err() == nil; {
		from := due[0]
		due = due[1:]
		if _, made := g.links[from]; !made {
			g.links[from] = p.narrowLinks(from, narrow)
		}
		for _, k := range g.links[from] {
			image := p.store.Image(g.passing[from], k.relation)
			if g.endsTurn(k.to) {
				g.ends.add(p.store, k.to, image)
			} else if g.passing.add(p.store, k.to, image) {
				due = insertSorted(due, k.to)
			}
		}
	}
	return g
}

func insertSorted(points []int32, point int32) []int32 {
	if i, found := slices.BinarySearch(points, point); !found {
		return slices.Insert(points, i, point)
	}
	return points
}

func (g *turnGraph) endsTurn(point int32) bool { return g.model.Points[point].Kind == learn.Waiting }

func (p *Proof) narrowLinks(from int32, narrow func(*learn.Move) *learn.Move) (links []*turnLink) {
	for _, k := range p.out[from] {
		if p.model.Points[k.to].Final() || !p.Reached(k.to) {
			continue
		}
		var edges []*learn.Move
		for _, edge := range k.edges {
			if narrowed := narrow(edge); narrowed != nil {
				edges = append(edges, narrowed)
			}
		}
		if slices.Equal(edges, k.edges) {
			links = append(links, &turnLink{from, k.to, edges, k.relation()})
		} else if len(edges) > 0 {
			links = append(links, &turnLink{from, k.to, edges, p.relation(edges)})
		}
	}
	return links
}

// cone is some states of a turn graph, with all those from which the turn can come to them.
type cone struct{ passing, ends pointSets }

// after returns the states of a cone that a link to a point may lead to.
func (g *turnGraph) after(c cone, point int32) diagram.Set {
	if g.endsTurn(point) {
		return c.ends[point]
	}
	return c.passing[point]
}

// coneOf completes a cone.
func (g *turnGraph) coneOf(c cone) cone {
	points := g.passing.points()
	for grew := true; grew && g.Err() == nil; {
		grew = false
		for _, from := range slices.Backward(points) {
			for _, k := range g.links[from] {
				grew = c.passing.add(g.store, from, g.store.Preimage(g.passing[from], k.relation, g.after(c, k.to))) || grew
			}
		}
	}
	return c
}

func (g *turnGraph) coneTo(ends pointSets) cone { return g.coneOf(cone{pointSets{}, ends}) }

// turnPath is one turn: where it starts, and the edges that it takes.
type turnPath struct {
	from  learn.Position
	edges []*learn.Move
}

// anyPath returns a turn that leads through a cone to a state that it was made from.
func (g *turnGraph) anyPath(c cone, arrived func(learn.Position) bool) turnPath {
	from := g.pick(g.source, c.passing[g.source], nil)
	return turnPath{from, g.descend(c, from, arrived, map[string]bool{})}
}

func (g *turnGraph) atPrompt(at learn.Position) bool { return g.endsTurn(at.Point) }

// descend returns edges that lead within a cone to a position that passes a test, by depth-first search.
func (g *turnGraph) descend(
	c cone, from learn.Position, arrived func(learn.Position) bool, seen map[string]bool,
) []*learn.Move {
	for _, k := range g.links[from.Point] {
		for _, edge := range k.edges {
			if !edge.Enabled(from.Values) {
				continue
			}
			next := g.model.Apply(edge, from.Values)
			if !g.store.Has(g.after(c, k.to), next.Values) || seen[next.Key()] {
				continue
			}
			if arrived(next) {
				return []*learn.Move{edge}
			}
			seen[next.Key()] = true
			if rest := g.descend(c, next, arrived, seen); rest != nil {
				return append([]*learn.Move{edge}, rest...)
			}
		}
	}
	return nil
}

// pathsThrough returns turns into a cone that each take an edge of interest, one for each key.
// Narrow returns the part of an edge from a point that is of interest, or nil, and its key.
func pathsThrough[Key comparable](
	g *turnGraph, c cone, narrow func(int32, *learn.Move) (*learn.Move, Key),
) (paths []turnPath) {
	done := map[Key]bool{}
	for _, from := range c.passing.points() {
		for _, k := range g.links[from] {
			for _, edge := range k.edges {
				edge, key := narrow(from, edge)
				if edge == nil || done[key] {
					continue
				}
				taking := g.store.Preimage(c.passing[from], g.relation([]*learn.Move{edge}), g.after(c, k.to))
				if taking != diagram.Empty && g.Err() == nil {
					done[key], paths = true, append(paths, g.pathThrough(c, g.pick(from, taking, nil), edge))
				}
			}
		}
	}
	return paths
}

// pathThrough returns a turn into a cone that takes an edge from a position.
func (g *turnGraph) pathThrough(c cone, at learn.Position, edge *learn.Move) turnPath {
	path := turnPath{from: at}
	if at.Point != g.source {
		before := g.coneOf(cone{pointSets{at.Point: g.store.Single(at.Values)}, nil})
		if g.Err() != nil {
			return path
		}
		path = g.anyPath(before, func(other learn.Position) bool { return other.Key() == at.Key() })
	}
	path.edges = append(path.edges, edge)
	if next := g.model.Apply(edge, at.Values); !g.atPrompt(next) {
		path.edges = append(path.edges, g.descend(c, next, g.atPrompt, map[string]bool{})...)
	}
	return path
}
