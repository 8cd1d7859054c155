package explorer_test

import (
	"fmt"
	"testing"

	"awstest/explorer"
)

func TestFaults(t *testing.T) {
	t.Parallel()
	checkBehaviours(t, []behaviour{{
		name: "an endless loop", game: keyGame + "hall > cellar\nhigh: IF AT cellar THEN WAIT ENDIF spin",
		verdicts: "yes none", findings: []string{"game-fault at spin in cellar: down"}, says: []string{"never ends"},
	}, {
		name: "an endless loop through two rooms",
		game: keyGame + `hall > cellar
			high: IF AT cellar THEN GOTO tower ENDIF spin
			high: IF AT tower THEN GOTO cellar ENDIF spin`,
		verdicts: "yes none", findings: []string{"game-fault at spin in *: down"},
	}, {
		name: "an endless loop that only luck reaches",
		game: keyGame + `study: IF VERB dig AND PROB 1 THEN SET 1 WAIT ENDIF
			high: IF SET? 1 THEN WAIT ENDIF spin`,
		verdicts: "yes none", findings: []string{"game-fault at spin in study: north, dig [0]"},
	}, {
		name: "an endless loop that comes late",
		game: `hall: IF VERB use THEN MESS won EXIT ENDIF
			high: IF TURNGT 40 THEN WAIT ENDIF spin`,
		verdicts: "yes none", findings: []string{"game-fault at spin in hall: *"},
	}, {
		name: "a long turn that ends is no fault",
		game: keyGame + `hall: IF VERB push THEN CSET 1 500 WAIT ENDIF
			high: IF CTRGT 1 0 THEN DECR 1 WAIT ENDIF`,
		verdicts: "yes none",
	}, {
		name: "a loop that luck ends is no fault", game: keyGame + "high: IF AT study AND PROB 90 THEN WAIT ENDIF",
		verdicts: "yes none",
	}, {
		name:     "an endless loop in the opening",
		game:     "high: IF THEN WAIT ENDIF spin\nhall: IF VERB use THEN MESS won EXIT ENDIF",
		verdicts: "no none",
		findings: []string{
			"game-fault at spin in hall", "unwinnable-game at won", "unreachable-message at won",
			"dead-rule at  in hall", "dead-rule at north", "dead-rule at south", "dead-rule at down", "dead-rule at quit",
		},
	}, {
		name: "a rule leads to an undefined room, and play goes on", game: keyGame +
			"study: IF VERB jump THEN GOTO 9 ENDIF leap",
		verdicts: "yes none", findings: []string{"game-fault at leap in 9: north, jump"},
	}, {
		name:     "an exit leads to an undefined room",
		game:     "hall = study\nstudy > 9\nstudy: IF VERB use THEN MESS won EXIT ENDIF",
		verdicts: "yes none", findings: []string{"game-fault at study in 9: north, down"},
		says: []string{"room 9, which is not defined"},
	}, {
		name: "an exit to an undefined room that a rule stops", game: keyGame +
			"study > 9\nstudy: IF VERB down THEN WAIT ENDIF",
		verdicts: "yes none",
	}, {
		name: "an exit to room -1", game: "hall > -1\nhall: IF VERB use THEN MESS won EXIT ENDIF",
		verdicts: "yes found", findings: []string{"game-fault at hall in -1: down", "dead-end at hall in -1: down"},
	}, {
		name: "an endless loop that counts",
		game: keyGame + `hall > cellar
			high: IF AT cellar THEN INCR 1 WAIT ENDIF spin
			hall: IF VERB pull AND CTRLT 1 5 THEN DECR 1 WAIT ENDIF`,
		verdicts: "yes none", findings: []string{"game-fault at spin in cellar: down"},
	}})
}

func TestDivisionByZero(t *testing.T) {
	game := openText(t, "share.stage", `A place is described by its name.
Location kitchen is a place named "Kitchen".
The player has stats guests = 2 and slices = 0 and is described by "" and starts in kitchen.
The game state is described by "".
Action "send home" is available when the player has guests > 0,
  modifies the player by setting its guests to its guests - 1, modifies the current location by doing nothing, and is described by "One leaves.".
Action "share" is available when the player has slices = 0, modifies the player by setting its slices to 12 / its guests,
  modifies the current location by doing nothing, and is described by "You cut.".
Action "serve" is available when the player has slices > 0, ends the game, and is described by "All are fed.".
`)
	for _, method := range everyMethod {
		options := explorer.Options{Win: "text:All are fed.", Method: method}
		result := explore(t, game, options)
		checkPromises(t, result, options)
		var got []string
		for _, f := range result.Findings {
			if f.Kind == "game-fault" {
				got = append(got, fmt.Sprint(f.Line, " ", f.Commands, " ", f.Message))
			}
		}
		checkList(t, string(method), []string{"7 [send home send home share] *by zero*"}, got)
		if verdictsOf(result) != "yes found" || !result.Complete {
			t.Errorf("%s: the verdicts are %q (complete: %t)", method, verdictsOf(result), result.Complete)
		}
	}
}
