package witness

import (
	"context"
	"encoding/binary"
	"slices"

	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// longestDetour is the most commands that a detour adds. It ends the search in a game that counts its turns.
const longestDetour = 200

// detourer searches on the interpreter for a way round the turns that its finder's monitor avoids.
// The search is best first: the states in which most has been done come first.
type detourer struct {
	*Finder
	target Target
	// rests holds the ends of the route that may be rejoined, by the room in which they begin.
	rests map[int32][][]learn.Command
	open  queue[*visit]
	// seen holds a key for each visit, which is made in the buffer key from the variables in telling.
	seen    map[string]bool
	key     []byte
	telling []machine.Var
	// best holds the most progress that has been seen in each room.
	best  map[int32]int
	trial *Player
	turns int
	// longest is the length of the longest route that is tried.
	longest int
	found   []learn.Command
}

// visit is a prompt that the monitor allows. It follows another by one command, or else is the first.
type visit struct {
	before  *visit
	command learn.Command
	// length is the number of commands that lead there.
	length int
	// player is set once the visit is taken up. Most never are.
	player *Player
	// novel says that no earlier visit to the room had made as much progress.
	novel           bool
	progress, order int
}

// commands returns those that lead to a visit, and then some more.
func (v *visit) commands(more []learn.Command) []learn.Command {
	commands := make([]learn.Command, v.length, v.length+len(more))
	for ; v != nil; v = v.before {
		commands[v.length-1] = v.command
	}
	return append(commands, more...)
}

func isMorePromising(a, b *visit) bool {
	switch {
	case a.novel != b.novel:
		return a.novel
	case a.novel && a.progress != b.progress:
		return a.progress > b.progress
	}
	return a.order < b.order
}

// Detour returns commands that reach the target of a route and that the monitor allows, or nil. They leave that
// route or another at some prompt, and may rejoin it up to its command with the index latest.
// It gives up after playing so many turns.
func (f *Finder) Detour(
	ctx context.Context, route []learn.Command, latest int, other []learn.Command, t Target, maxTurns int,
) []learn.Command {
	d := &detourer{Finder: f, target: t, trial: f.NewPlayer(), longest: max(len(route), len(other)) + longestDetour}
	d.rests, d.seen, d.best = map[int32][][]learn.Command{}, map[string]bool{}, map[int32]int{}
	d.open.less, d.telling = isMorePromising, tellingVariables(f.Model)
	p := f.NewPlayer()
	for i, command := range route[:min(latest+1, len(route))] {
		if i > 0 {
			d.rests[p.At.Room] = append(d.rests[p.At.Room], route[i:])
		}
		p.Play(i, command)
	}
	for _, commands := range [][]learn.Command{route, other} {
		var last *visit
		p := f.NewPlayer()
		for i := 0; i < len(commands) && p.Play(i, commands[i]); i++ {
			last = &visit{before: last, command: commands[i], length: i + 1, player: f.NewPlayer()}
			last.player.CopyFrom(p)
			d.add(p, *last)
		}
	}
	for d.open.Len() > 0 && d.found == nil && d.turns < maxTurns && ctx.Err() == nil {
		next := d.open.take()
		if next.player == nil {
			next.player = f.NewPlayer()
			next.player.CopyFrom(next.before.player)
			next.player.Play(1, next.command)
		}
		d.rejoin(next)
		d.expand(next)
	}
	return d.found
}

// add queues a visit to the prompt that a player has come to, if that is new.
func (d *detourer) add(p *Player, next visit) {
	key := d.key[:0]
	for _, n := range [...]int32{p.At.Room, int32(p.At.Stop), p.At.Rule} {
		key = binary.AppendVarint(key, int64(n))
	}
	for _, v := range d.telling {
		key = binary.AppendVarint(key, int64(p.Values[v]))
	}
	if d.key = key; d.seen[string(key)] {
		return
	}
	progress := 1
	for _, v := range d.telling {
		if variable := &p.world.Variables[v]; variable.Use == machine.ForRules && isProgress(variable, p.Values[v]) {
			progress++
		}
	}
	next.novel, next.progress, next.order = progress > d.best[p.At.Room], progress, len(d.seen)
	d.seen[string(key)], d.best[p.At.Room] = true, max(d.best[p.At.Room], progress)
	d.open.add(new(next))
}

// tellingVariables returns those that tell one visit to a prompt from another.
func tellingVariables(model *learn.Model) (telling []machine.Var) {
	for i, variable := range model.World().Variables {
		v := machine.Var(i)
		if !variable.PerTurn() && (variable.Use != machine.Unread || slices.Contains(model.Config.Keep, v)) {
			telling = append(telling, v)
		}
	}
	return telling
}

// isProgress reports whether a value is a marker that has changed, or an object that has been taken or used.
func isProgress(variable *machine.Variable, x int) bool {
	isFact := variable.Kind == machine.Flag || variable.Kind == machine.Place
	return isFact && x != variable.Initial && !variable.Lying.Has(x)
}

// try plays some commands from a prompt, and reports whether play goes on after them.
func (d *detourer) try(from *visit, commands ...learn.Command) (goesOn bool) {
	d.trial.CopyFrom(from.player)
	for i, command := range commands {
		d.turns++
		goesOn = d.trial.Play(1, command)
		if d.found == nil && !d.trial.Avoided && d.target.Holds(&d.trial.Moment) {
			d.found = from.commands(commands[:i+1])
		}
		if !goesOn || d.found != nil {
			return false
		}
	}
	return true
}

func (d *detourer) rejoin(from *visit) {
	for _, rest := range slices.Backward(d.rests[from.player.At.Room]) {
		d.try(from, rest...)
	}
}

// expand tries, for each thing that can be done at a prompt, the most natural command for it that the monitor allows.
func (d *detourer) expand(from *visit) {
	position, located := d.Model.Locate(from.player.At, from.player.Values)
	if !located || from.length > d.longest {
		return
	}
	for _, moves := range d.byOutcome(position) {
		slices.SortStableFunc(moves, func(a, b *learn.Move) int {
			return d.Model.Cost(position.Point, a) - d.Model.Cost(position.Point, b)
		})
		for _, move := range moves {
			phrase, cost := d.Model.Spell(position.Point, move)
			command := learn.Command{Phrase: phrase, Draws: move.Draws, Odd: cost >= machine.OddPhrase}
			if d.try(from, command) {
				d.add(d.trial, visit{before: from, command: command, length: from.length + 1})
			}
			if !d.trial.Avoided || d.found != nil {
				break
			}
		}
	}
}

// byOutcome groups the commands at a position by the position that they lead to and the last rule that they fire,
// which may change what the model leaves out. Each move that ends the game is a group of its own.
func (d *detourer) byOutcome(from learn.Position) (groups [][]*learn.Move) {
	type outcome struct {
		position string
		rule     machine.RuleID
	}
	index := map[outcome]int{}
	for _, move := range d.Model.MovesFrom(from) {
		if move.Words == nil {
			continue
		}
		key := outcome{d.Model.Apply(move, from.Values).Key(), d.Model.LastRule(move)}
		if _, known := index[key]; !known || d.Model.Points[move.To].Final() {
			index[key], groups = len(groups), append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], move)
	}
	return groups
}
