package witness

import (
	"context"
	"slices"
	"sort"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
)

// Deviations looks for lost states close to a winning route. At each of its prompts it types each command that
// changes something, and then goes on along the route. On a winning route the lamp is lit and the load is right,
// so these are routes that work, however many resources the game has.
//
// It returns one route for each pair of the command added and the command that loses.
func (f *Finder) Deviations(
	ctx context.Context, route []learn.Command, lost func(loss.State) bool,
) (found [][]learn.Command) {
	seen := map[[2]string]bool{}
	p, trial := f.NewPlayer(), f.NewPlayer()
	for i := range p.playAlong(route) {
		if i+1 == len(route) || ctx.Err() != nil {
			break
		}
		// The route is tried with each extra command, and without its next one.
		for _, rest := range append(f.insertions(ctx, p, route[i+1:]), route[i+2:]) {
			trial.CopyFrom(p)
			for j, command := range rest {
				goesOn := trial.Play(1, command)
				if !goesOn {
					break
				}
				if !lost(trial.State) {
					continue
				}
				if pair := [2]string{rest[0].Phrase, command.Phrase}; !seen[pair] {
					seen[pair], found = true, append(found, slices.Concat(route[:i+1], rest[:j+1]))
				}
				break
			}
		}
	}
	return found
}

// Mishaps is [Finder.Deviations] for a test that is slow. It tests only the routes that no longer win,
// and returns one for each command added.
func (f *Finder) Mishaps(
	ctx context.Context, route []learn.Command, lost func(loss.State) bool,
) (found [][]learn.Command) {
	seen, end := map[string]bool{}, &f.After(route).Moment
	p := f.NewPlayer()
	for i := range p.playAlong(route) {
		if i+1 == len(route) {
			break
		}
		for _, rest := range f.insertions(ctx, p, route[i+1:]) {
			if ctx.Err() != nil || seen[rest[0].Phrase] || f.Finishes(p.State, rest, end) {
				continue
			}
			if commands := f.UntilLost(slices.Concat(route[:i+1], rest), lost); commands != nil {
				seen[rest[0].Phrase], found = true, append(found, commands)
			}
		}
	}
	return found
}

// UntilLost returns some commands up to their first lost state, or nil if the last is not lost. It asks about few states.
func (f *Finder) UntilLost(commands []learn.Command, lost func(loss.State) bool) []learn.Command {
	states := f.States(commands)
	if len(states) == 0 || !lost(states[len(states)-1]) {
		return nil
	}
	return commands[:1+sort.Search(len(states), func(i int) bool { return lost(states[i]) })]
}

// Finishes reports whether some commands lead from a state to the goal, or to an ending like that of another route.
func (f *Finder) Finishes(from loss.State, commands []learn.Command, end *Moment) bool {
	p := f.NewPlayer()
	p.Place(from)
	for _, command := range commands {
		goesOn := p.Play(1, command)
		if !goesOn {
			break
		}
	}
	return p.EndsLike(end)
}

// insertions returns the rest of a route after each command that changes the player's state in a different way.
func (f *Finder) insertions(ctx context.Context, p *Player, rest []learn.Command) (longer [][]learn.Command) {
	from, located := f.Model.Locate(p.At, p.Values)
	if !located {
		return nil
	}
	for _, edges := range f.Model.Choices(from) {
		if ctx.Err() != nil {
			return nil
		}
		to := f.Model.Points[edges[len(edges)-1].To]
		if to.Final() || !slices.ContainsFunc(edges, (*learn.Move).Writes) && to.At.Room == p.At.Room {
			continue
		}
		trace := learn.Trace{Positions: []learn.Position{from}, Then: f.Model.MovesLike(from, edges)}
		longer = append(longer, append(f.Model.Commands(trace)[1:], rest...))
	}
	return longer
}

// Approach leaves a route at each of its prompts, the last first, and heads for a losing turn of some class.
// It returns the first such commands that reach a target, or nil.
func (f *Finder) Approach(ctx context.Context, route []learn.Command, class loss.Class, t Target) []learn.Command {
	for i, state := range slices.Backward(f.States(route)) {
		if ctx.Err() != nil {
			break
		}
		if way := class.Approach(state); way != nil {
			if commands := f.Cut(slices.Concat(route[:i+1], way), t); commands != nil {
				return commands
			}
		}
	}
	return nil
}
