package learn

import (
	"encoding/binary"
	"slices"

	"awstest/internal/machine"
)

// Trace is a way through the model from its start. Each position follows from
// the one before by moves that pass only through the middle of a turn.
type Trace struct {
	Positions []Position
	// Then are moves to take from the last position, within one turn.
	Then []*Move
}

// Command is a phrase to type, with the draws that its turn needs.
type Command struct {
	Phrase string
	Draws  []int
	// Odd says that no natural phrase does the same.
	Odd bool
}

// Commands returns what to type to follow a trace. The first stands for the opening, and has only draws.
func (m *Model) Commands(trace Trace) []Command {
	commands, prompt := []Command{{}}, int32(0)
	for positions := trace.Positions; len(positions) > 1 || len(positions) == 1 && len(trace.Then) > 0; {
		if m.Points[positions[0].Point].Kind == Waiting {
			commands, prompt = append(commands, Command{}), positions[0].Point
		}
		moves, covered := trace.Then, 1
		if len(positions) > 1 {
			moves, covered = m.link(prompt, positions)
		}
		command := &commands[len(commands)-1]
		for _, move := range moves {
			if move.Words != nil {
				phrase, cost := m.Spell(prompt, move)
				command.Phrase, command.Odd = phrase, cost >= machine.OddPhrase
			}
			command.Draws = append(command.Draws, move.Draws...)
		}
		positions = positions[covered:]
	}
	return commands
}

// MovesLike returns the most natural moves that do what some edges do, by the same rules, in a turn from a position.
func (m *Model) MovesLike(from Position, edges []*Move) []*Move {
	if m.Config.Interpret {
		return edges
	}
	var moves []*Move
	prompt := from.Point
	for _, edge := range edges {
		to := m.Apply(edge, from.Values)
		var best *Move
		for _, move := range m.MovesFrom(from) {
			alike := move.To == edge.To && move.Mover == edge.Mover &&
				slices.Equal(m.Apply(move, from.Values).Values, to.Values)
			if alike && sameRules(move, edge, from, to) && (best == nil || m.Cost(prompt, move) < m.Cost(prompt, best)) {
				best = move
			}
		}
		moves, from = append(moves, best), to
	}
	return moves
}

// sameRules reports whether two moves between the same positions put each change down to the same rule.
func sameRules(a, b *Move, from, to Position) bool {
	return !slices.ContainsFunc(a.Changes, func(c Change) bool {
		same := func(other Change) bool { return other.Level == c.Level && other.Rule == c.Rule }
		return from.Values[c.Level] != to.Values[c.Level] && !slices.ContainsFunc(b.Changes, same)
	})
}

// A command that needs luck is worse than one that does not.
const costOfDraw = 10

// Cost is lower for a more natural move, in a turn that began at a waiting point.
func (m *Model) Cost(prompt int32, move *Move) (cost int) {
	if move.Words != nil {
		_, cost = m.Spell(prompt, move)
	}
	return cost + costOfDraw*len(move.Draws)
}

// These limit the positions in the middle of a turn that are looked at, to link a whole turn and to link one hop.
const fewVisits, manyVisits = 1 << 9, 1 << 14

// link returns the moves from the first position to the end of its turn, and how many positions that passes.
// Taking a turn as a whole finds the most natural command for it. One with too many ways through goes position by position.
func (m *Model) link(prompt int32, positions []Position) (moves []*Move, covered int) {
	end := 1
	for end+1 < len(positions) && m.Points[positions[end].Point].Kind == MidTurn {
		end++
	}
	between := func(from, to int, most int) link {
		l := linker{m, prompt, positions[to], positions[from : to+1], most, map[string]link{}}
		best := l.cheapest(positions[from])
		slices.Reverse(best.moves)
		return best
	}
	if whole := between(0, end, fewVisits); whole.found {
		return whole.moves, end
	}
	for i := range end {
		hop := between(i, i+1, 0)
		if !hop.found {
			hop = between(i, i+1, manyVisits)
		}
		moves = append(moves, hop.moves...)
	}
	return moves, end
}

// linker finds the most natural way to one position.
type linker struct {
	*Model
	prompt int32
	to     Position
	// trace is one way there.
	trace []Position
	most  int // positions to pass through
	known map[string]link
}

type link struct {
	found, spelled bool
	cost           int
	moves          []*Move // the last first
}

func (l *linker) cheapest(from Position) link {
	var best link
	// Most moves only print, and what follows is the same for all those that go to one point.
	var rest link
	printsTo := int32(-1)
	for _, move := range l.MovesFrom(from) {
		if l.strays(move) {
			continue
		}
		if move.Writes() {
			rest, printsTo = l.onward(l.Apply(move, from.Values)), -1
		} else if move.To != printsTo {
			rest, printsTo = l.onward(Position{move.To, from.Values}), move.To
		}
		if !rest.found {
			continue
		}
		way := rest
		way.cost += costOfDraw * len(move.Draws)
		if move.Words != nil && !way.spelled {
			_, cost := l.Spell(l.prompt, move)
			way.cost, way.spelled = way.cost+cost, true
		}
		if !best.found || way.cost < best.cost {
			best, best.moves = way, append(slices.Clip(way.moves), move)
		}
	}
	return best
}

// strays reports whether a move puts an object where the trace never has it. Such a move is seldom undone within a turn.
func (l *linker) strays(move *Move) bool {
	if l.to.Values == nil || l.most == manyVisits {
		return false
	}
	for i := range move.Changes {
		c := &move.Changes[i]
		hasValue := func(at Position) bool { return at.Values[c.Level] == c.X }
		if c.Op == Assign && l.Variable(c.Level).Kind == machine.Place && !slices.ContainsFunc(l.trace, hasValue) {
			return true
		}
	}
	return false
}

func (l *linker) onward(from Position) link {
	if from.Point == l.to.Point && (l.to.Values == nil || slices.Equal(from.Values, l.to.Values)) {
		return link{found: true}
	}
	if l.Points[from.Point].Kind != MidTurn || len(l.known) >= l.most {
		return link{}
	}
	key := from.Key()
	best, visited := l.known[key]
	if !visited {
		l.known[key] = link{}
		best = l.cheapest(from)
		l.known[key] = best
	}
	return best
}

// Key returns a string that only equal positions share.
func (p Position) Key() string {
	key := binary.AppendVarint(make([]byte, 0, 4+len(p.Values)), int64(p.Point))
	for _, x := range p.Values {
		key = binary.AppendVarint(key, int64(x))
	}
	return string(key)
}

// Idle returns the most natural phrase that does nothing at a prompt, whatever the state.
func (m *Model) Idle(at machine.Point) (phrase string, ok bool) {
	prompt, known := m.index[keyAt(Waiting, at)]
	if !known {
		return "", false
	}
	best := 0
	for _, move := range m.Points[prompt].Moves {
		to := m.Points[move.To]
		if len(move.Changes) > 0 || len(move.Draws) > 0 || move.Words == nil || to.Final() || to.At.Room != at.Room {
			continue
		}
		if candidate, cost := m.Spell(prompt, move); !ok || cost < best {
			phrase, best, ok = candidate, cost, true
		}
	}
	return phrase, ok
}
