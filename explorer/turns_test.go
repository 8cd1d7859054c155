package explorer_test

import (
	"fmt"
	"testing"

	"awstest/explorer"
)

func TestEveryLoopIsFound(t *testing.T) {
	checkBehaviours(t, []behaviour{{
		name: "two endless loops in one room",
		game: keyGame + `hall: IF VERB push THEN SET 1 WAIT ENDIF
			hall: IF VERB pull THEN SET 2 WAIT ENDIF
			high: IF SET? 1 THEN WAIT ENDIF first
			high: IF SET? 2 THEN WAIT ENDIF second`,
		verdicts: "yes none", findings: []string{"game-fault at first in hall: push", "game-fault at second in hall: pull"},
	}, {
		name: "a restart in the opening", game: "high: IF THEN RESTART ENDIF spin\nhall: IF VERB use THEN MESS won EXIT ENDIF",
		verdicts: "no none",
		findings: []string{
			"game-fault at spin in hall", "unwinnable-game at won", "unreachable-message at won",
			"dead-rule at  in hall", "dead-rule at north", "dead-rule at south", "dead-rule at down", "dead-rule at quit",
		},
	}})
}

func TestManyChancesInOneTurn(t *testing.T) {
	game := keyGame
	for marker := 1; marker <= 24; marker++ {
		game += sketch(fmt.Sprintf("high: IF RES? %d AND PROB 50 THEN SET %[1]d ENDIF\n", marker))
	}
	if result := explore(t, game.draft().open(t), explorer.Options{Win: won}); verdictsOf(result) != "yes none" {
		t.Errorf("got %q, stopped by %q", verdictsOf(result), result.Stopped)
	}
}
