package explorer_test

import (
	"testing"

	"awstest/explorer"
)

func TestAGuessedGoalMeansWhatItSays(t *testing.T) {
	checkBehaviours(t, []behaviour{{
		name: "the message of the guessed ending is also printed elsewhere", guess: true,
		game: `key in hall
			hall = study
			hall: IF VERB use AND CARR key THEN MESS won EXIT ENDIF
			study: IF VERB jump THEN MESS won WAIT ENDIF
			study: IF VERB south THEN WAIT ENDIF trap
			low: IF VERB dig THEN SET 1 WAIT ENDIF`,
		verdicts: "yes none", goal: won, findings: []string{"ambiguous-goal at won"},
	}})
}

func TestGuessingAWinThatRestarts(t *testing.T) {
	checkBehaviours(t, []behaviour{{
		name: "a restart after the win, which is guessed", guess: true,
		game: `hall = study
			key in hall
			high: IF RES? 1 THEN SET 1 MESS hello ENDIF
			hall: IF VERB jump THEN MESS died RESTART ENDIF
			study: IF VERB use AND CARR key THEN MESS won RESTART ENDIF`,
		verdicts: "yes none", goal: won, walkthrough: "take key, north, use",
	}, {
		name: "a win that resets before it ends", guess: true,
		game: `key in hall
			hall: IF VERB jump THEN SET 5 MESS died EXIT ENDIF
			hall: IF VERB use AND CARR key THEN SET 1 MESS won RESETALL EXIT ENDIF`,
		verdicts: "yes none", goal: won,
	}})
}

func TestAComputedGoalInATinyGameFinishes(t *testing.T) {
	checkBehaviours(t, []behaviour{{
		name: "two messages", options: explorer.Options{Win: "text:hello. The game says bye", States: 2000},
		game:     "hall = study\nstudy: IF VERB use THEN MESS hello MESS bye EXIT ENDIF",
		verdicts: "yes none", walkthrough: "north, use",
	}})
}

func TestAWalkthroughNeedsLuckOnlyIfItMust(t *testing.T) {
	checkBehaviours(t, []behaviour{{
		name: "a walkthrough that needs no luck is preferred",
		game: `hall: IF VERB dig AND PROB 1 THEN MESS won EXIT ENDIF
			hall: IF VERB use THEN MESS won EXIT ENDIF`,
		verdicts: "yes none", walkthrough: "use",
	}})
}
