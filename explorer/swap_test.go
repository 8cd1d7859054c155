package explorer_test

import (
	"fmt"
	"strings"
	"testing"

	"awstest/engine"
	"awstest/explorer"
	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// corridor returns a game of rooms in a row, with a key in the first and a coin in the last. Both can be
// dropped anywhere. Praying, in any room, does some actions. Using the coin in the first room wins.
func corridor(t *testing.T, rooms int, praying string) *engine.Game {
	var b strings.Builder
	b.WriteString("AWS|VERSIONE|3.0|0|7|7|0|Corridor|awstest|2026||1||0|0|1|FALSE|0|0|CONDIZIONIHI|CONDIZIONILOW|" +
		"IF VERB 1 THEN NORD WAIT ENDIF|IF VERB 2 THEN SUD WAIT ENDIF|" +
		"IF VERB 3 THEN GET NO1 WAIT ENDIF|IF VERB 4 THEN DROP NO1 WAIT ENDIF|" +
		"IF VERB 5 AND RES? 1 THEN " + praying + " ENDIF|IF VERB 6 AND AT 1 AND CARR 2 THEN MESS 1 EXIT ENDIF|" +
		"CONDIZIONILOCALI|DIZIONARIO|NORTH|1|VERBO|SOUTH|2|VERBO|TAKE|3|VERBO|DROP|4|VERBO|PRAY|5|VERBO|USE|6|VERBO|" +
		"KEY|1|NOME|COIN|2|NOME|LOCAZIONI|")
	for n := 1; n <= rooms; n++ {
		fmt.Fprintf(&b, "%d|A room.||Room %[1]d|%d|%d|0|0|0|0|0|0|0|0|", n, (n+1)%(rooms+1), n-1)
	}
	fmt.Fprintf(&b, "MESSAGGI|1|You win.|OGGETTI|1||key|0|0|1|FALSE|FALSE|2||coin|0|0|%d|FALSE|FALSE|FINEDATI|", rooms)
	return openText(t, "corridor.aws", strings.ReplaceAll(b.String(), "|", "\n"))
}

// pairwise is a game without its spare variable, so that the learner swaps by pairs of values.
type pairwise struct{ machine.Game }

func (p pairwise) World() *machine.World {
	world := *p.Game.World()
	world.Variables = world.Variables[:len(world.Variables)-1]
	return &world
}

func countMoves(t *testing.T, game machine.Game) (moves int) {
	row := machine.NewRow(game.World())
	config := learn.Config{Game: game, At: game.Start(row, 1), Variables: row.Values, Workers: 1, Memory: 1 << 30}
	model, err := learn.Learn(t.Context(), config)
	must(t, err)
	for _, point := range model.Points {
		moves += len(point.Moves)
	}
	return moves
}

func TestSwapTakesMovesForEachValueAndNotEachPair(t *testing.T) {
	const rooms = 24
	idle := countMoves(t, corridor(t, rooms, "WAIT").Machine())
	game := corridor(t, rooms, "SWAP 1 2 WAIT").Machine()
	copies, pairs := countMoves(t, game)-idle, countMoves(t, pairwise{game})-idle
	t.Logf("in each room, a swap takes %d moves as copies and %d by pairs", copies/rooms, pairs/rooms)
	if copies > 4*rooms*rooms || pairs < rooms*rooms*rooms {
		t.Errorf("a swap takes %d moves as copies and %d by pairs", copies, pairs)
	}
}

// reachedByPlaying counts the ways in which the player, the objects and marker 1 can stand at a prompt.
func reachedByPlaying(t *testing.T, game *engine.Game) int {
	start, err := game.Start(engine.Setup{})
	must(t, err)
	interpreter, row, at := start.Position()
	type position struct {
		row *machine.Row
		at  machine.Point
	}
	seen := map[string]bool{}
	for queue := []position{{row, at}}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		key := []int{int(from.at.Room)}
		for v, x := range from.row.Values {
			if variable := &interpreter.World().Variables[v]; variable.Kind == machine.Place ||
				variable.Name == "marker 1" {
				key = append(key, x)
			}
		}
		if seen[fmt.Sprint(key)] {
			continue
		}
		seen[fmt.Sprint(key)] = true
		for _, command := range []string{"north", "south", "take key", "take coin", "drop key", "drop coin", "pray"} {
			next := from.row.Clone()
			next.Detail = machine.Silent
			queue = append(queue, position{next, next.Answer(interpreter, from.at, command, false)})
		}
	}
	return len(seen)
}

func TestSwapInManyRooms(t *testing.T) {
	for praying, unwinnable := range map[string]explorer.Verdict{
		"SWAP 1 2 WAIT":              explorer.None,
		"SET 1 SWAP 1 2 GOTO 2":      explorer.None,
		"SET 1 SWAP 1 2 TO 1 0 WAIT": explorer.None, // The key goes, from where the coin was.
		"SET 1 SWAP 1 2 TO 2 0 WAIT": explorer.Found,
	} {
		t.Run(praying, func(t *testing.T) {
			game := corridor(t, 9, praying)
			want := fmt.Sprint(reachedByPlaying(t, game))
			for _, method := range []explorer.Method{explorer.Prove, explorer.Search} {
				result := explore(t, game, explorer.Options{Win: won, Method: method, Workers: 1})
				if !result.Complete || result.Winnable != explorer.Yes || result.UnwinnableStates != unwinnable {
					t.Errorf("%s: winnable %s, unwinnable %s, gaps %q", method, result.Winnable, result.UnwinnableStates,
						result.Gaps)
				}
				if fmt.Sprint(result.States) != want {
					t.Errorf("%s counts %s states, and play reaches %s", method, result.States, want)
				}
			}
		})
	}
}

func TestSwapIsBlamedForALoss(t *testing.T) {
	// The coin is lost only by a swap with the key, once that is gone.
	game := corridor(t, 9, "SET 1 SWAP 1 2 WAIT ENDIF\nIF VERB 6 AND AT 2 THEN TO 1 0 WAIT")
	result := explore(t, game, explorer.Options{Win: won, Workers: 1})
	var messages []string
	for _, finding := range result.Findings {
		if finding.Kind == "unwinnable-state" {
			messages = append(messages, finding.Message)
		}
	}
	if len(messages) != 1 || !strings.Contains(messages[0], `"coin"`) || strings.Contains(messages[0], "being swapped") {
		t.Errorf("the losses are %q", messages)
	}
}
