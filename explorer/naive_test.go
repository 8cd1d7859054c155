package explorer_test

import (
	"fmt"
	"slices"

	"awstest/internal/machine"
)

// naive is the independent check on the prover and the search. It types every
// command in every state with every outcome of chance, on the interpreter as it
// plays, text and all. It shares nothing with the learner, and keeps every variable in a state.
type naive struct {
	game  machine.Game
	world *machine.World
	goal  *machine.Goal

	states []naiveState
	index  map[string]int
	rooms  map[int32]bool
	rules  map[machine.RuleID]bool
	texts  map[machine.TextID]bool
	// opening holds the states that the opening leads to.
	opening          naiveState
	cutShort, broken bool
}

type naiveState struct {
	row           *machine.Row
	at            machine.Point
	next          []int
	wins, escapes bool
}

// luckyRow is a row whose draws come from a script. It notes each draw that the script lacked.
type luckyRow struct {
	*machine.Row
	script  []int
	used    int
	options [][]int
}

func (r *luckyRow) draw(options ...int) int {
	if r.used == len(r.script) {
		r.script, r.options = append(r.script, options[0]), append(r.options, options[1:])
	}
	r.used++
	return r.script[r.used-1]
}

func (r *luckyRow) Chance(percent int) bool { return r.draw(99, 0) < percent }
func (r *luckyRow) Draw(lo, hi int) int {
	return r.draw(slices.Collect(machine.Range(lo, max(lo, hi)).All())...)
}

// searchNaively returns nil if the game has more than so many states, or a turn that is too long.
func searchNaively(game machine.Game, goal *machine.Goal, most int) *naive {
	n := &naive{
		game: game, world: game.World(), goal: goal, index: map[string]int{},
		rooms: map[int32]bool{}, rules: map[machine.RuleID]bool{}, texts: map[machine.TextID]bool{},
	}
	n.opening.row = machine.NewRow(n.world)
	n.opening.at = game.Start(n.opening.row, n.world.First)
	if !n.play(&n.opening, "") {
		return nil
	}
	commands := map[machine.Point][]string{}
	for i := 0; i < len(n.states); i++ {
		state := n.states[i]
		if commands[state.at] == nil {
			commands[state.at] = n.everyCommand(state.at)
		}
		for _, command := range commands[state.at] {
			if !n.play(&state, command) || len(n.states) > most {
				return nil
			}
		}
		n.states[i] = state
	}
	return n
}

func (n *naive) everyCommand(at machine.Point) []string {
	choices := [][]machine.Set{nil}
	for _, variable := range n.world.Variables {
		if variable.Kind != machine.Word {
			continue
		}
		var longer [][]machine.Set
		for _, words := range choices {
			for x := range variable.Values.All() {
				longer = append(longer, append(slices.Clone(words), machine.SetOf(x)))
			}
		}
		choices = longer
	}
	var commands []string
	for _, words := range choices {
		phrase, _ := n.game.Spell(at, words)
		commands = append(commands, phrase)
	}
	slices.Sort(commands)
	return slices.Compact(commands)
}

// play tries a command with every sequence of draws.
func (n *naive) play(from *naiveState, command string) bool {
	const mostSteps, mostDraws = 5000, 10
	for scripts := [][]int{nil}; len(scripts) > 0; scripts = scripts[1:] {
		r := &luckyRow{Row: from.row.Clone(), script: scripts[0]}
		r.Detail, r.Log.Rooms = machine.WithText, nil
		at := from.at
		if at.Waiting() {
			r.Listen(n.game, at, command, false)
		} else {
			r.Log.Rooms = append(r.Log.Rooms, at.Room)
		}
		for steps := 0; steps == 0 || at.MidTurn(); steps++ {
			room := at.Room
			if at = n.game.Step(r, at); steps == mostSteps || r.used > mostDraws || at.Stop == machine.Switch {
				return false
			}
			if at.Room != room {
				r.Log.Rooms = append(r.Log.Rooms, at.Room)
			}
		}
		for i, options := range r.options {
			for _, x := range options {
				scripts = append(scripts, append(slices.Clone(r.script[:len(scripts[0])+i]), x))
			}
		}
		n.arrive(from, r.Row, at)
	}
	return true
}

func (n *naive) arrive(from *naiveState, row *machine.Row, at machine.Point) {
	role := machine.Ordinary
	for _, rule := range row.Log.Rules {
		if n.rules[rule] = true; role != machine.Shortcut {
			role = n.world.Rules[rule].Role
		}
	}
	if role == machine.Shortcut || row.Log.Left {
		return
	}
	for _, text := range row.Log.Texts {
		n.texts[text] = true
	}
	for _, room := range row.Log.Rooms {
		n.rooms[room], from.escapes = true, true
		n.broken = n.broken || n.world.Room(room) == nil
	}
	n.broken = n.broken || at.Stop == machine.Broken
	from.escapes = from.escapes || at.Over() && role != machine.Quitting
	if n.goal.Reached(&row.Log) {
		from.wins, n.cutShort = true, n.cutShort || at.Waiting()
		return
	}
	if at.Over() {
		return
	}
	row.DropWords()
	key := n.key(at, row.Values)
	if _, known := n.index[key]; !known {
		n.index[key], n.states = len(n.states), append(n.states, naiveState{row: row, at: at})
	}
	from.next = append(from.next, n.index[key])
}

// key leaves out only the counters that run for ever, and only once they are far past anything that the generated games test.
func (n *naive) key(at machine.Point, values []int) string {
	const far = 6
	key := fmt.Append(nil, at)
	for v, x := range values {
		if variable := &n.world.Variables[v]; variable.Use == machine.Unread && variable.Kind == machine.Number {
			continue
		} else if variable.Name == "counter 125" {
			x = min(x, far)
		}
		key = append(key, byte(x), byte(x>>8), byte(x>>16))
	}
	return string(key)
}

// closure returns the states that pass a test or lead to one that does.
func (n *naive) closure(test func(*naiveState) bool) []bool {
	marked := make([]bool, len(n.states))
	for grew := true; grew; {
		grew = false
		for i := len(n.states) - 1; i >= 0; i-- {
			if state := &n.states[i]; !marked[i] && (test(state) || slices.ContainsFunc(state.next, func(j int) bool { return marked[j] })) {
				marked[i], grew = true, true
			}
		}
	}
	return marked
}
