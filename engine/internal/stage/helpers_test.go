package stage

import (
	"fmt"
	"slices"
	"testing"

	"awstest/engine/internal/playtest"
	"awstest/internal/machine"
)

const ferry = "../../../testdata/stage/ferry.stage"

// bareGame is four lines of a game that shows nothing on each turn.
const bareGame = `A room is described by its name.
Location hall is a room named "Hall".
The player has stat n = 7 and starts in hall.
The game state is described by "".
`

// does writes an action that is available when a condition holds.
func does(name, condition, onPlayer, onPlace, description string) string {
	return fmt.Sprintf("Action %q is available when %s, modifies the player by %s, "+
		"modifies the current location by %s, and is described by %s.\n",
		name, condition, onPlayer, onPlace, description)
}

const (
	anyTime = "the player is unconditional"
	idly    = "doing nothing"
)

func says(name, description string) string { return does(name, anyTime, idly, idly, description) }

func mustLoad(t testing.TB, source string) *game {
	t.Helper()
	g, err := load("game.stage", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func mustOpen(t testing.TB, path string) *game {
	t.Helper()
	g, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return g.(*game)
}

// search tries every offered command in every state, breadth first, and returns the number of states at a prompt.
func search(t testing.TB, g *game, visit func(from, to *playtest.Player, phrase string)) int {
	t.Helper()
	queue := []*playtest.Player{playtest.Start(g, machine.Silent)}
	seen := map[string]bool{queue[0].State(): true}
	for i := 0; i < len(queue); i++ {
		for _, word := range slices.Collect(g.world.Variables[commandVar].Values.All()) {
			phrase, _ := g.Spell(queue[i].At, []machine.Set{machine.SetOf(word)})
			next := queue[i].Clone()
			next.Enter(phrase)
			visit(queue[i], next, phrase)
			if key := next.State(); next.At.Waiting() && !seen[key] {
				seen[key], queue = true, append(queue, next)
			}
		}
		if len(queue) > 20_000 {
			t.Fatal("the game has too many states")
		}
	}
	return len(queue)
}

func said(s *playtest.Player, goal *machine.Goal) bool {
	return slices.ContainsFunc(s.Row.Log.Texts, func(id machine.TextID) bool { return slices.Contains(goal.Texts, id) })
}

func mustGoal(t testing.TB, g *game, spec string) *machine.Goal {
	t.Helper()
	goal, err := machine.ParseGoal(&g.world, spec)
	if err != nil {
		t.Fatal(err)
	}
	return goal
}

func variableNamed(t testing.TB, g *game, name string) *machine.Variable {
	t.Helper()
	i := slices.IndexFunc(g.world.Variables, func(v machine.Variable) bool { return v.Name == name })
	if i < 0 {
		t.Fatalf("there is no variable %s", name)
	}
	return &g.world.Variables[i]
}
