package witness

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"awstest/explorer/internal/learn"
)

// Distance estimates how far a position is from a target, where it is 0. It is not ok for one that cannot get there.
type Distance func(learn.Position) (distance int, ok bool)

// step is a position that a search has come to, either from another or by some commands.
type step struct {
	learn.Position
	distance, order int
	parent          *step
	commands        []learn.Command
}

func isNearer(a, b *step) bool { return cmp.Or(a.distance-b.distance, a.order-b.order) < 0 }

// Steer yields commands that leave a route at some prompt and lead to a target, by best-first search in the model.
// It looks at no more than so many positions.
func (f *Finder) Steer(
	ctx context.Context, route []learn.Command, distance Distance, limit int,
) iter.Seq[[]learn.Command] {
	return func(yield func([]learn.Command) bool) {
		open := queue[*step]{less: isNearer}
		seen := map[string]bool{}
		add := func(s *step) {
			key, ok := s.Key(), false
			if !seen[key] {
				seen[key], s.order = true, len(seen)
				s.distance, ok = distance(s.Position)
			}
			if ok {
				open.add(s)
			}
		}
		for i, state := range f.States(route) {
			if at, located := f.Model.Locate(state.At, state.Values); located {
				add(&step{Position: at, commands: route[:i+1]})
			}
		}
		for open.Len() > 0 && len(seen) < limit && ctx.Err() == nil {
			from := open.take()
			if from.distance == 0 && !yield(f.commandsTo(from)) {
				return
			}
			for _, edge := range f.Model.EdgesFrom(from.Position) {
				if !f.Model.Points[edge.To].Detour {
					add(&step{Position: f.Model.Apply(edge, from.Values), parent: from})
				}
			}
		}
	}
}

func (f *Finder) commandsTo(s *step) []learn.Command {
	way := []learn.Position{s.Position}
	for s.parent != nil {
		s = s.parent
		way = append(way, s.Position)
	}
	slices.Reverse(way)
	return slices.Concat(s.commands, f.Model.Commands(learn.Trace{Positions: way})[1:])
}
