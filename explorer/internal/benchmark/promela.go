package main

import (
	"context"
	"fmt"
	"math/bits"
	"runtime"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/explorer"
	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// extraStates is how many states SPIN stores that are no prompt: one before the opening, and one for all endings.
const extraStates = 2

// learnMoves learns a game as the explorer does when only a password leads out of the opening room.
func learnMoves(path, win string) (*learn.Model, error) {
	opened, err := engine.Open(path)
	if err != nil {
		return nil, err
	}
	game, world := opened.Machine(), opened.Machine().World()
	goal, err := machine.ParseGoal(world, win)
	if err != nil {
		return nil, err
	}
	row := machine.NewRow(world)
	start := game.Start(row, world.First)
	opening := row.Clone().Run(game, start).Room
	return learn.Learn(context.Background(), learn.Config{
		Game: game, At: start, Variables: row.Values, Goal: goal,
		Follow: func(rule machine.RuleID, room int32) bool {
			return world.Rules[rule].Role == machine.Shortcut && room == opening
		},
		Workers: runtime.GOMAXPROCS(0), Memory: explorer.DefaultMemory,
	})
}

// unsimplify gives a model an edge for each of its moves, even those that differ only in what they print.
func unsimplify(model *learn.Model) {
	for _, point := range model.Points {
		point.Edges = nil
		for _, move := range point.Moves {
			for _, changes := range model.Cases(move) {
				point.Edges = append(point.Edges, &learn.Move{To: move.To, Changes: changes})
			}
		}
	}
}

// promela writes a model as one process, with a label for each control point.
// SPIN then finds a point's edges without testing any other's. The points
// within a turn lie in one atomic sequence, so their states are not stored.
type promela struct {
	strings.Builder
	model *learn.Model
	// values are those of each level. A variable holds its value's rank among them, in as few bits as will do.
	values []machine.Set
}

func exportPromela(model *learn.Model) (string, error) {
	p := &promela{model: model}
	if err := p.declare(); err != nil {
		return "", err
	}
	// The way straight to the end makes that state count once, whether or not the game has an ending.
	fmt.Fprintf(p, "\nactive proctype play() {\n\tif\n\t:: atomic { skip; goto %s }\n"+
		"\t:: atomic { skip; goto ending }\n\tfi;\n", p.label(0))
	p.points(learn.Waiting, "atomic { %s }")
	p.WriteString("atomic { skip;\n")
	p.points(learn.MidTurn, "%s")
	p.WriteString("stuck:\n\tassert(false);\nending:\n\tskip;\n\td_step { skip")
	for level := range model.Levels {
		fmt.Fprintf(p, "; v%d = 0", level)
	}
	p.WriteString(" }\n};\nend:\n\tfalse\n}\n")
	return p.String(), nil
}

func (p *promela) declare() error {
	const mostValues = 1 << 30
	shifted := make([]bool, len(p.model.Levels))
	for _, point := range p.model.Points {
		for _, edge := range point.Edges {
			for _, c := range edge.Changes {
				shifted[c.Level] = shifted[c.Level] || c.Op == learn.Shift && c.Writes()
			}
		}
	}
	for i, level := range p.model.Levels {
		name, values := p.model.Variable(int32(i)).Name, level.Values
		if values.Lowest() < -mostValues || values.Highest() > mostValues {
			return fmt.Errorf("%s has no bounds, so it fits no variable of Promela", name)
		}
		if shifted[i] { // Without gaps, a shift of the value is a shift of the rank.
			values = machine.Range(values.Lowest(), values.Highest())
		}
		p.values = append(p.values, values)
		width := max(bits.Len(uint(values.Size()-1)), 1)
		fmt.Fprintf(p, "unsigned v%d : %d = %d;\n", i, width, p.rank(int32(i), p.model.Start[i]))
	}
	return nil
}

// rank counts the values of a level that are less than x.
func (p *promela) rank(level int32, x int) int {
	return p.values[level].Intersect(machine.Range(machine.Min, x-1)).Size()
}

func (p *promela) label(point int32) string {
	switch key := p.model.Points[point].Key; {
	case key.Kind == learn.Waiting:
		// SPIN allows play to stop only at a label that begins so.
		return fmt.Sprint("end_prompt", point)
	case key.Kind == learn.MidTurn:
		return fmt.Sprint("turn", point)
	case key.Kind == learn.Unsupported && !key.Won:
		return "stuck"
	}
	return "ending"
}

// points writes the points of one kind, with each edge in a frame.
func (p *promela) points(kind learn.Kind, frame string) {
	for i, point := range p.model.Points {
		if point.Kind != kind {
			continue
		}
		var options []string
		for _, edge := range point.Edges {
			// A command that ends the game at once leads to no prompt, so SPIN is spared it.
			if to := p.label(edge.To); kind == learn.MidTurn || to != "ending" {
				options = append(options, fmt.Sprintf(frame, p.statement(edge)+"; goto "+to))
			}
		}
		if len(options) == 0 {
			options = []string{"false"}
		}
		fmt.Fprintf(p, "%s:\n\tif\n\t:: %s\n\tfi;\n", p.label(int32(i)), strings.Join(options, "\n\t:: "))
	}
}

// statement returns an edge's guard and changes. SPIN merges them into one transition, which is no slower than a d_step.
func (p *promela) statement(edge *learn.Move) string {
	var tests, writes []string
	for _, c := range edge.Changes {
		if c.Guard != nil {
			tests = append(tests, p.test(c.Level, c.Guard))
		}
		if c.Op == learn.Assign {
			writes = append(writes, fmt.Sprintf("v%d = %d", c.Level, p.rank(c.Level, c.X)))
		} else if c.Writes() {
			writes = append(writes, fmt.Sprintf("v%d = v%[1]d + (%d)", c.Level, c.X))
		}
	}
	guard := "true"
	if len(tests) > 0 {
		guard = strings.Join(tests, " && ")
	}
	return strings.Join(slices.Insert(writes, 0, guard), "; ")
}

// test returns the shortest comparisons that say that a level has one of some values.
func (p *promela) test(level int32, guard machine.Set) string {
	var ranks machine.Set
	for _, span := range guard.Intersect(p.values[level]) {
		ranks = ranks.Union(machine.Range(p.rank(level, span.Lo), p.rank(level, span.Hi)))
	}
	last := p.values[level].Size() - 1
	if others := machine.Range(0, last).Minus(ranks); others.Single() {
		return fmt.Sprintf("v%d != %d", level, others.Lowest())
	}
	var tests []string
	for _, span := range ranks {
		switch {
		case span.Lo == span.Hi:
			tests = append(tests, fmt.Sprintf("v%d == %d", level, span.Lo))
		case span.Lo == 0:
			tests = append(tests, fmt.Sprintf("v%d <= %d", level, span.Hi))
		case span.Hi == last:
			tests = append(tests, fmt.Sprintf("v%d >= %d", level, span.Lo))
		default:
			tests = append(tests, fmt.Sprintf("v%d >= %d && v%[1]d <= %[3]d", level, span.Lo, span.Hi))
		}
	}
	return "(" + strings.Join(tests, " || ") + ")"
}
